//! Canvas: flat files, each named for its owner and numbered.
//!
//! | Entry | It is |
//! |---|---|
//! | `name[_LATE]_<user>_<attachment>_main.cpp` | An upload |
//! | `[LATE_]anon_<code>_<attachment>_main.cpp` | The same, in anonymous grading |
//! | `name[_LATE]_<user>_text.html`, `…_link.html` | Text or an address, in place of a file |
//! | `name<user>_question_<question>_<attachment>_main.cpp` | An upload in a quiz |

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Kind, Student, is_header, is_number, stem};

/// Whose an entry is, and what its author called it.
struct Label<'a> {
    student: &'a str,
    id: &'a str,
    late: bool,
    /// Greater in a later upload. Text and links have none.
    attachment: Option<u64>,
    file: &'a str,
}

fn label(entry: &str) -> Option<Label<'_>> {
    anonymous(entry).or_else(|| quiz(entry)).or_else(|| named(entry))
}

/// Reads what follows the owner.
fn upload<'a>(student: &'a str, id: &'a str, late: bool, rest: &'a str) -> Option<Label<'a>> {
    if matches!(rest, "text.html" | "link.html") {
        return Some(Label { student, id, late, attachment: None, file: rest });
    }
    let (attachment, file) = rest.split_once('_').filter(|(number, _)| is_number(number))?;
    let attachment = Some(attachment.parse().ok()?);
    (!file.is_empty()).then_some(Label { student, id, late, attachment, file })
}

fn anonymous(entry: &str) -> Option<Label<'_>> {
    let on_time = entry.strip_prefix("LATE_");
    let name = on_time.unwrap_or(entry);
    let (code, rest) = name.strip_prefix("anon_")?.split_once('_')?;
    let is_code = code.len() == 5 && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
    upload(&name[.."anon_".len() + code.len()], code, on_time.is_some(), rest).filter(|_| is_code)
}

fn quiz(entry: &str) -> Option<Label<'_>> {
    let (owner, rest) = entry.split_once("_question_")?;
    let (student, id) = owner.split_at(owner.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (question, rest) = rest.split_once('_')?;
    // An upload whose own name has the word is not a quiz's.
    let fits = is_number(id) && is_number(question) && named(&format!("{owner}_x")).is_none();
    let student = student.trim_end_matches('_');
    upload(student, id, false, rest).filter(|_| fits && is_name(student))
}

fn named(entry: &str) -> Option<Label<'_>> {
    let mut readings = entry.match_indices('_').filter_map(|(at, _)| {
        let (id, rest) = entry[at + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
        let owner = &entry[..at];
        let on_time = ["_LATE", "_late", "-late"].iter().find_map(|mark| owner.strip_suffix(mark));
        let student = on_time.unwrap_or(owner);
        // Nothing is left of a name that was all symbols.
        let student =
            if student.is_empty() { id } else { Some(student).filter(|it| is_name(it))? };
        upload(student, id, on_time.is_some(), rest)
    });
    let first = readings.next()?;
    // In `grupo_1_101_9001_main.cpp`, the short number ends the group's name.
    let is_better = |next: &Label| {
        first.id.len() < 3 && next.id.len() >= 3 && next.id.parse().ok() == first.attachment
    };
    Some(readings.next().filter(is_better).unwrap_or(first))
}

/// Canvas writes names in lower case. `Obligatorio_123456_234567_v2.zip` is a team's own name for its
/// file, and so is a list of student numbers; but a group may be called `7` or `2b`.
fn is_name(name: &str) -> bool {
    !name.contains(char::is_uppercase)
        && (name.contains(char::is_alphabetic) || is_number(name) && name.len() <= 3)
}

/// Whether these files are Canvas's, and not a course's own scheme such as `lab_2_1041_surname.zip`,
/// where joining files by their first number would make one student of many.
fn is_download(labels: &[(Label, Kind)]) -> bool {
    let uploads: Vec<_> = labels.iter().filter(|(it, _)| it.attachment.is_some()).collect();
    let distinct: BTreeSet<_> = uploads.iter().map(|(it, _)| (it.id, it.attachment)).collect();
    let students: BTreeSet<_> = labels.iter().map(|(it, _)| it.student).collect();
    let archives = labels.iter().filter(|(_, kind)| *kind == Kind::Archive);
    let archives: BTreeSet<_> = archives
        .map(|(it, _)| (it.id, before_resubmission(it.file).unwrap_or_else(|| it.file.to_owned())))
        .collect();
    let senders: BTreeSet<_> = archives.iter().map(|(id, _)| id).collect();
    // In `hw_1_1041_ana.py` and `hw_2026_1042_bob.py`, the first number is the assignment's.
    let is_assignment = |id: &str| id.len() < 3 || id.len() == 4 && id.starts_with("20");
    let ids: BTreeSet<_> = uploads.iter().map(|(it, _)| it.id).collect();
    let joins_students = ids.len() < uploads.len()
        && ids.iter().all(|id| is_assignment(id))
        && !are_one_program(uploads.iter().map(|(it, _)| it.file));
    distinct.len() == uploads.len()
        && (students.len() > 1 || senders.len() == archives.len() && !joins_students)
}

/// Whether these are a program and its parts, as `main.cpp`, `list.cpp` and `list.h` are.
fn are_one_program<'a>(files: impl Iterator<Item = &'a str>) -> bool {
    let (headers, others): (Vec<_>, Vec<_>) = files.partition(|file| is_header(file));
    let modules: BTreeSet<_> = headers.into_iter().map(stem).collect();
    !modules.is_empty() && others.iter().filter(|file| !modules.contains(stem(file))).count() == 1
}

pub(super) fn take<E: Entry>(entries: &mut Vec<E>) -> Vec<Student<E>> {
    fn of_file<E: Entry>(entry: &E) -> Option<Label<'_>> {
        label(entry.name()).filter(|_| entry.kind() != Kind::Folder)
    }
    let labels: Vec<_> = entries.iter().filter_map(|it| Some((of_file(it)?, it.kind()))).collect();
    if !is_download(&labels) {
        return Vec::new();
    }
    let own: Vec<E> = entries.extract_if(.., |entry| of_file(entry).is_some()).collect();
    let mut uploads: Vec<_> = own.iter().filter_map(|it| Some((of_file(it)?, it))).collect();
    uploads.sort_by_key(|(label, _)| label.attachment);
    let mut students = BTreeMap::new();
    for (Label { student, id, late, file, .. }, entry) in uploads {
        let new = || Student { numbers_copies: true, ..Student::new(student, Some(id), entry) };
        let owner = students.entry((student, id)).or_insert_with(new);
        owner.late |= late;
        owner.files.push((file.to_owned(), entry.clone()));
    }
    students.into_values().collect()
}

/// `main.cpp` for `main-1.cpp`, which is what Canvas calls a file that is sent a second time.
pub fn before_resubmission(file: &str) -> Option<String> {
    let stem = stem(file);
    let stem = stem.strip_suffix(".tar").unwrap_or(stem);
    let (first, count) = stem.rsplit_once('-')?;
    (!first.is_empty() && is_number(count)).then(|| format!("{first}{}", &file[stem.len()..]))
}
