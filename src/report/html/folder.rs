//! Where each submission's files go in the folder of pages, and which old ones must go.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use crate::results::{Results, SubmissionResult};

const HASH_LENGTH: usize = 12;

/// The page that is safe to send to the submission's author.
pub(super) fn page_path(submission: &SubmissionResult) -> String {
    format!("students/{}.html", stem(submission))
}

/// The script from which the teacher's page reads the submission's code and evidence.
pub(super) fn desk_path(submission: &SubmissionResult) -> String {
    format!("teacher/{}.js", stem(submission))
}

/// A name that is safe on any system and in a link. The hash keeps namesakes apart, and
/// means that a typing slip does not open a classmate's page.
fn stem(submission: &SubmissionResult) -> String {
    let words = crate::results::sheet::fold(&submission.name);
    let slug: String =
        words.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).take(40).collect();
    let slug = slug.trim_matches('-');
    let hash = blake3::hash(submission.name.as_bytes()).to_hex();
    format!("{}-{}", if slug.is_empty() { "x" } else { slug }, &hash[..HASH_LENGTH])
}

fn is_stem(name: &str) -> bool {
    name.rsplit_once('-').is_some_and(|(_, hash)| {
        hash.len() == HASH_LENGTH && hash.bytes().all(|b| b.is_ascii_hexdigit())
    })
}

/// Removes what an earlier run wrote and this one will not replace. It may show a case that is now hidden.
///
/// Files that cotejo did not name are the teacher's own, and stay.
pub(super) fn remove_outdated(results: &Results, dir: &Path) -> io::Result<()> {
    let current: HashSet<String> = results.submissions.iter().map(stem).collect();
    for (folder, extension) in [("students", ".html"), ("teacher", ".js")] {
        for entry in fs::read_dir(dir.join(folder)).into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name();
            let stem = name.to_str().and_then(|name| name.strip_suffix(extension));
            if stem.is_some_and(|stem| is_stem(stem) && !current.contains(stem)) {
                fs::remove_file(entry.path())?;
            }
        }
    }
    // `cotejo copies` writes its one page here too. Only a grading writes the two together.
    let pair = ["copies.html", "copies-anonymous.html"].map(|name| dir.join(name));
    if results.copies.is_none() && pair.iter().all(|page| page.is_file()) {
        pair.iter().try_for_each(fs::remove_file)?;
    }
    Ok(())
}
