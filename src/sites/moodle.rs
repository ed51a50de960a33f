//! Moodle: `Full Name_123_assignsubmission_file`, then nothing, `_`, or `_` and a file's name.
//!
//! The number is a participant's id, or in a group assignment the group's.

use std::collections::BTreeMap;

use super::{Entry, Student, is_number};

/// The comment of a zip of feedback files that cotejo wrote.
pub const FEEDBACK_COMMENT: &str = "Feedback files by cotejo";

/// Whose an entry is, and what its author called it.
#[derive(Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub student: &'a str,
    /// The default group has none.
    pub id: Option<&'a str>,
    /// Empty for a folder that holds the student's files.
    pub file: &'a str,
}

/// Reads an entry's name.
pub fn label(entry: &str) -> Option<Label<'_>> {
    let (owner, plugin) = entry.split_once("_assignsubmission_")?;
    let (student, id) = match owner.rsplit_once('_').filter(|(_, id)| is_number(id)) {
        Some(("", id)) => (id, Some(id)),
        Some((student, id)) => (student, Some(id)),
        None => (owner, None),
    };
    let file = match plugin.split_once('_') {
        Some((_, file)) => file,
        // The student's folder, zipped again.
        None if plugin.contains('.') => plugin,
        None => "",
    };
    (!student.is_empty()).then_some(Label { student, id, file })
}

pub(super) fn take<E: Entry>(entries: &mut Vec<E>) -> Vec<Student<E>> {
    let mut students = BTreeMap::new();
    entries.retain(|entry| {
        let Some(Label { student, id, file }) = label(entry.name()) else { return true };
        let owner = students.entry((student.to_owned(), id.map(str::to_owned)));
        let owner = owner.or_insert_with(|| Student::new(student, id, entry));
        owner.files.push((file.to_owned(), entry.clone()));
        false
    });
    students.into_values().collect()
}

/// A person's name as it stands in a download: without `_`, and without what Moodle bars from file names.
pub fn person_as_written(name: &str) -> String {
    let is_kept = |c: &char| !c.is_control() && !"&<>\"`|':\\/".contains(*c);
    name.replace('_', " ").chars().filter(is_kept).collect()
}

/// A group's name as it stands in a download. Moodle escapes it as HTML first, so `&` leaves `amp;`.
pub fn group_as_written(name: &str) -> String {
    let plain = name.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    person_as_written(&plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
}

/// The name under which an uploaded zip gives `file` to a participant. Moodle splits it at each `_`,
/// goes by the id alone, and skips names that start with `.` or `~`.
pub fn feedback_entry(name: &str, participant: &str, file: &str) -> String {
    let name: String = person_as_written(name).chars().take(60).collect();
    let name = name.trim_start_matches(['.', '~', ' ']);
    let name = if name.is_empty() { "Participant" } else { name };
    format!("{name}_{participant}_assignsubmission_file_{file}")
}
