//! Lists the files of cases under a folder. Opens none of them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::document::notice;
use super::names;
use super::pairs::{Part, Role, classify};
use super::root::{Place, is_config_name};
use crate::results::{Level, Notice};

/// The most cases that a corpus may have.
pub const MAX_CASES: usize = 200_000;
/// The most files and folders that are looked at, since links can multiply a small tree without looping.
const MAX_ENTRIES: usize = 5 * MAX_CASES;

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub parts: Vec<Part>,
    pub notices: Vec<Notice>,
}

/// Fails past a limit.
pub(super) fn list(place: &Place) -> Result<Listing, Notice> {
    let mut listing = Listing::default();
    let (mut described, mut inputs) = (0, 0);
    // A single file's other half is at most in a sibling folder.
    let depth = if place.only.is_some() { 2 } else { usize::MAX };
    let entries = WalkDir::new(&place.folder).follow_links(true).max_depth(depth).into_iter();
    let wanted = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_litter(entry.path());
    for (count, entry) in entries.filter_entry(wanted).enumerate() {
        let (path, trouble) = match entry {
            Ok(entry) if entry.file_type().is_dir() => (None, None),
            Ok(entry) if entry.file_type().is_file() => (Some(entry.into_path()), None),
            Ok(entry) => (Some(entry.into_path()), Some("not a regular file".to_owned())),
            Err(error) => listing.failed(place, &error),
        };
        match path.and_then(|path| listing.add(place, path, trouble)) {
            Some(Role::Description) => described += 1,
            Some(Role::Input) => inputs += 1,
            _ => {}
        }
        if count > MAX_ENTRIES || usize::max(described, inputs) > MAX_CASES {
            return Err(too_many(place));
        }
    }
    listing.notices.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(listing)
}

pub(super) fn too_many(place: &Place) -> Notice {
    let message = format!(
        "holds more than the limit of {MAX_CASES} cases or {MAX_ENTRIES} files; name a folder inside it"
    );
    notice(Level::Error, &place.folder, message)
}

/// What editors, version control and macOS leave behind.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

impl Listing {
    fn add(&mut self, place: &Place, path: PathBuf, trouble: Option<String>) -> Option<Role> {
        let relative = names::of_path(path.strip_prefix(&place.root).ok()?);
        if relative.rsplit_once('/').is_some_and(|(_, file)| is_config_name(file)) {
            let message =
                "is not read: cotejo.toml belongs in the corpus's root folder or above it";
            self.notices.push(notice(Level::Warning, &path, message));
        }
        let (case, role, of_folder) = classify(&relative)?;
        self.parts.push(Part { case, role, of_folder, path, trouble });
        Some(role)
    }

    /// Hands back a case's file, which breaks only that case, and reports anything else.
    fn failed(
        &mut self,
        place: &Place,
        error: &walkdir::Error,
    ) -> (Option<PathBuf>, Option<String>) {
        let path = error.path().unwrap_or(&place.folder);
        let (level, message) = match error.io_error() {
            _ if path != place.folder && is_litter(path) => return (None, None),
            None => {
                (Level::Warning, "is a link to a folder above it, and was not followed".to_owned())
            }
            Some(cause) if classify(&names::of_path(path)).is_some() => {
                return (Some(path.to_owned()), Some(cause.to_string()));
            }
            // Cases may be missing, and marks given without them would be wrong.
            Some(cause) if path.is_dir() || !path.is_symlink() => {
                (Level::Error, format!("cannot be listed: {cause}"))
            }
            Some(cause) => (Level::Warning, format!("is a link that leads nowhere: {cause}")),
        };
        self.notices.push(notice(level, path, message));
        (None, None)
    }
}
