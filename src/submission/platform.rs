//! The decoration that Moodle and Canvas put on the names in a download.

use std::collections::BTreeSet;

use super::{names, paths};

/// Whose an entry is, and what its author called it.
#[derive(Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub student: &'a str,
    pub id: &'a str,
    pub late: bool,
    /// Empty for a folder that holds the student's files.
    pub file: &'a str,
    /// Canvas's number for this one file.
    pub attachment: Option<&'a str>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `Full Name_123_assignsubmission_file`, then nothing, `_`, or `_` and a file's name.
pub fn moodle(entry: &str) -> Option<Label<'_>> {
    let (owner, plugin) = entry.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = match plugin.split_once('_') {
        Some((_, file)) => file,
        // The student's folder, zipped again.
        None if plugin.contains('.') => plugin,
        None => "",
    };
    let student = if student.is_empty() { id } else { student };
    Some(Label { student, id, late: false, file, attachment: None })
}

/// Reads `name[_LATE]_<user id>_<attachment id>_<file name>`.
pub fn canvas(entry: &str) -> Option<Label<'_>> {
    entry.match_indices('_').find_map(|(at, _)| {
        let mut fields = entry[at + 1..].splitn(3, '_');
        let id = fields.next().filter(|id| is_number(id))?;
        let attachment = fields.next().filter(|id| is_number(id))?;
        let file = fields.next().filter(|file| !file.is_empty())?;
        let owner = &entry[..at];
        let on_time = owner.strip_suffix("_LATE").or_else(|| owner.strip_suffix("_late"));
        let student = on_time.unwrap_or(owner);
        // Canvas writes names in lower case; `Obligatorio_123456_234567_v2.zip` is a team's own name.
        (student.starts_with(char::is_alphabetic) && !student.contains(char::is_uppercase))
            .then_some(Label {
                student,
                id,
                late: on_time.is_some(),
                file,
                attachment: Some(attachment),
            })
    })
}

/// Whether these files are Canvas's, and not a course's own scheme such as `lab_2_1041_surname.zip`,
/// where joining files by their first number would make one student of many.
pub fn is_canvas_download<'a>(files: impl Iterator<Item = &'a str>) -> bool {
    let labels: Vec<Label> = files.filter_map(canvas).collect();
    let students: BTreeSet<_> = labels.iter().map(|label| label.student).collect();
    let uploads: BTreeSet<_> = labels.iter().map(|label| (label.id, label.attachment)).collect();
    let archives: Vec<_> = labels.iter().filter(|label| names::is_archive(label.file)).collect();
    let senders: BTreeSet<_> = archives.iter().map(|label| label.id).collect();
    uploads.len() == labels.len() && (students.len() > 1 || senders.len() == archives.len())
}

/// `main.cpp` for `main-1.cpp`, which is what Canvas calls a file that is sent a second time.
pub fn before_resubmission(file: &str) -> Option<String> {
    let stem = paths::stem(file);
    let (first, count) = stem.rsplit_once('-')?;
    (!first.is_empty() && is_number(count) && !file.contains('/'))
        .then(|| format!("{first}{}", &file[stem.len()..]))
}
