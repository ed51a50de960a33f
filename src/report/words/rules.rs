//! Breaches of the course's rules, in words.

use crate::report::locale::Locale;
use crate::results::{Breach, SubmissionResult};

/// A language's name as people write it.
pub(in crate::report) fn language_name(language: &str) -> &str {
    match language {
        "c" => "C",
        "cpp" => "C++",
        "java" => "Java",
        "python" => "Python",
        "rust" => "Rust",
        other => other,
    }
}

impl Locale {
    /// What is wrong with the form of a hand-in, a sentence for each rule. Each names up to `most` files.
    pub(in crate::report) fn remarks(
        self,
        submission: &SubmissionResult,
        most: usize,
    ) -> Vec<String> {
        let (mut remarks, mut misplaced) = (Vec::new(), Vec::new());
        for breach in submission.breaches() {
            match breach {
                Breach::NotAtTop(file) => misplaced.push(file.as_str()),
                Breach::StrayFiles { files, count, allowed } => {
                    let shown = &files[..files.len().min(most)];
                    let (names, allowed) = (shown.join(", "), allowed.join(", "));
                    let names = match count.saturating_sub(shown.len()) {
                        0 => names,
                        more => tr!(self, "{names} and {more} more", "{names} y {more} más"),
                    };
                    remarks.push(tr!(
                        self,
                        "It may hold only {allowed}, and it has {names}.",
                        "Solo puede contener {allowed}, y tiene {names}."
                    ));
                }
            }
        }
        if !misplaced.is_empty() {
            remarks.push(tr!(
                self,
                "Programs must be at its top, not in a folder: {}.",
                "Los programas deben estar en la raíz, no en una carpeta: {}.",
                self.some_of(&misplaced, most)
            ));
        }
        remarks
    }
}
