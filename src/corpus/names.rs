//! Names of cases and problems: their spelling, their order, and the nearest to a mistyped one.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// One spelling for each name, since macOS writes the `ñ` of a file name as two characters.
pub(super) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// A file's name or relative path as text, also when an old zip left it in a Windows code page.
pub(super) fn of_path(path: impl AsRef<OsStr>) -> String {
    composed(&crate::text::decode(path.as_ref().as_encoded_bytes()))
}

/// What editors, version control and macOS leave behind.
pub(super) fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

/// `typed`, from `folder`. As on Windows and macOS, a name may be in another letter case, if only one file fits.
pub(super) fn resolve(folder: &Path, typed: &Path) -> PathBuf {
    let folded = |name: &OsStr| of_path(name).to_lowercase();
    typed.iter().fold(folder.to_owned(), |folder, name| {
        let exact = folder.join(name);
        if exact.symlink_metadata().is_ok() {
            return exact;
        }
        let listed = Path::new(".").join(&folder).read_dir().into_iter().flatten().flatten();
        let mut alike =
            listed.map(|entry| entry.file_name()).filter(|it| folded(it) == folded(name));
        match (alike.next(), alike.next()) {
            (Some(only), None) => folder.join(only),
            _ => exact,
        }
    })
}

/// The message for a name that is not among the `known`.
pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    let advice = match crate::text::nearest(name, known.iter().copied()) {
        Some(other) => format!("; did you mean `{other}`?"),
        None if known.is_empty() || known.len() > 30 => String::new(),
        None => format!("; expected one of: {}", known.join(", ")),
    };
    let shown: String = name.chars().take(60).flat_map(char::escape_debug).collect();
    format!("unknown {what} `{shown}`{advice}")
}
