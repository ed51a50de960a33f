//! An opened submission.

use std::collections::BTreeMap;
use std::path::Path;

/// A submission's sources, in memory.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sources {
    /// Clean UTF-8 text with LF line ends, by a relative path with `/` and without `..`.
    pub files: BTreeMap<String, String>,
    /// The damaged or encrypted archives that lay beside these files.
    pub unopened: Vec<String>,
    /// The path of every file that was handed in, source or not, apart from litter and the archives themselves.
    pub handed_in: Vec<String>,
    /// The notebooks, and the sources in languages that are not set up, which were not read.
    pub(super) unread: Vec<String>,
    /// The file that the user named, if it was one file.
    pub(super) lone: Option<String>,
    /// Another name that a file may have had before Moodle or Canvas changed it.
    pub(super) aliases: BTreeMap<String, String>,
}

impl Sources {
    /// If the submission is one file, gives it the stem of `entry`. It replaces any neighbour of that name.
    pub fn rename_lone(&mut self, entry: &str) {
        let Some(lone) = &mut self.lone else { return };
        let Some(text) = self.files.remove(lone) else { return };
        let own = Path::new(lone);
        let renamed = own.with_file_name(Path::new(entry).file_name().unwrap_or_default());
        *lone = renamed.with_extension(own.extension().unwrap_or_default()).display().to_string();
        self.files.insert(lone.clone(), text);
    }
}
