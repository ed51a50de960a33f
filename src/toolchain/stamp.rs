//! Notices, without reading them, that a toolchain's files have changed, so that no stale verdict is recalled.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::cache::{Key, KeyBuilder};

/// What a package manager touches when it installs a header or a library.
const SYSTEM: [&str; 4] =
    ["/usr/include", "/usr/local/include", "/usr/local/lib", "/etc/ld.so.cache"];

/// Changes when one of `installed` or of the system's library folders is replaced, or gains or loses an entry.
///
/// They hold too many files to look inside on every run. A `bin` folder is passed over, since any program changes it.
pub(super) fn of_installation(installed: &[PathBuf]) -> Key {
    let all = SYSTEM.iter().map(Path::new).chain(installed.iter().map(PathBuf::as_path));
    digest(all.filter(|path| !path.ends_with("bin")))
}

/// Changes with any file under `granted` and outside `hidden`, because a teacher edits those in place.
pub(super) fn of_contents(granted: &[PathBuf], hidden: &[PathBuf]) -> Key {
    let entries = granted.iter().filter_map(|root| root.canonicalize().ok()).flat_map(|root| {
        let walk = WalkDir::new(root).same_file_system(true).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| !hidden.iter().any(|secret| secret == entry.path())).flatten()
    });
    digest(entries.filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path))
}

fn digest(paths: impl Iterator<Item = impl AsRef<Path>>) -> Key {
    let mut key = KeyBuilder::new("stamp");
    for path in paths {
        let file = path.as_ref().metadata().ok();
        key.bytes(path.as_ref().as_os_str().as_encoded_bytes());
        key.value(&file.map(|file| (file.len(), file.modified().ok())));
    }
    key.finish()
}
