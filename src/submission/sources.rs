//! An opened submission.

use std::collections::BTreeMap;

/// A submission's sources, in memory.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sources {
    /// Clean UTF-8 text with LF line ends, by a relative path with `/` and without `..`.
    pub files: BTreeMap<String, String>,
    /// The damaged or encrypted archives that lay beside these files.
    pub unopened: Vec<String>,
    /// The notebooks, and the sources in languages that are not set up, which were not read.
    pub(super) unread: Vec<String>,
    /// The file that the user named, if it was one file.
    pub(super) lone: Option<String>,
    /// Another name that a file may have had before Moodle or Canvas changed it.
    pub(super) aliases: BTreeMap<String, String>,
}
