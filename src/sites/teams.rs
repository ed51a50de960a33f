//! Microsoft Teams, from the class's SharePoint: `Submitted files/Full Name/Assignment/Version 2/…`.
//!
//! It gives no id and no time. Drafts are beside it, in `Working files`.

use super::attempts::{self, Attempt};
use super::{Entry, Kind, Student};
use crate::results::sheet::fold;

const SUBMITTED: [&str; 5] = [
    "submitted files",
    "archivos enviados",
    "archivos entregados",
    "archivos presentados",
    "arquivos enviados",
];
const WORKING: [&str; 4] =
    ["working files", "archivos de trabajo", "archivos en curso", "arquivos de trabalho"];

fn is_called<E: Entry>(entry: &E, names: &[&str]) -> bool {
    entry.kind() == Kind::Folder && names.contains(&&*fold(entry.name()))
}

fn version<E: Entry>(entry: &E) -> Option<u32> {
    let name = fold(entry.name());
    let (word, number) = name.split_once(' ')?;
    number
        .parse()
        .ok()
        .filter(|_| entry.kind() == Kind::Folder && matches!(word, "version" | "versao"))
}

/// The numbered versions in `folder`, if it holds nothing else.
fn versions<E: Entry>(folder: &E) -> Option<Vec<(u32, E)>> {
    let all = folder.children().into_iter().map(|entry| Some((version(&entry)?, entry)));
    all.collect::<Option<_>>().filter(|_| folder.kind() == Kind::Folder)
}

/// Whether these are students' folders that were downloaded without the one above them.
fn are_students<E: Entry>(entries: &[E]) -> bool {
    let mut found = false;
    let mut assignments =
        entries.iter().filter(|it| it.kind() == Kind::Folder).flat_map(E::children);
    assignments.all(|it| versions(&it).inspect(|all| found |= !all.is_empty()).is_some()) && found
}

pub(super) fn take<E: Entry>(folder: &E, entries: &mut Vec<E>) -> Vec<Student<E>> {
    if let Some(at) = entries.iter().position(|entry| is_called(entry, &SUBMITTED)) {
        let submitted = entries.remove(at);
        entries.retain(|entry| !is_called(entry, &WORKING));
        entries.extend(submitted.children());
    } else if !is_called(folder, &SUBMITTED) && !are_students(entries) {
        return Vec::new();
    }
    let students: Vec<E> = entries.extract_if(.., |entry| entry.kind() == Kind::Folder).collect();
    attempts::latest(students.iter().flat_map(attempts_of).collect())
}

fn attempts_of<E: Entry>(student: &E) -> Vec<Attempt<E, u32>> {
    let attempt = |assignment: &str, order: u32, entry: &E| {
        let file = if entry.kind() == Kind::Folder { "" } else { entry.name() };
        Attempt {
            owner: student.name().to_owned(),
            assignment: assignment.to_owned(),
            order,
            work: Student {
                files: vec![(file.to_owned(), entry.clone())],
                ..Student::new(student.name(), None, entry)
            },
        }
    };
    let mut attempts = Vec::new();
    for entry in student.children() {
        match (version(&entry), versions(&entry).filter(|all| !all.is_empty())) {
            (Some(number), _) => attempts.push(attempt("", number, &entry)),
            (None, Some(all)) => {
                attempts.extend(all.iter().map(|(number, it)| attempt(entry.name(), *number, it)));
            }
            (None, None) if entry.kind() == Kind::Folder => {
                attempts.push(attempt(entry.name(), 0, &entry));
            }
            (None, None) => attempts.push(attempt("", 0, &entry)),
        }
    }
    if attempts.is_empty() {
        attempts.push(attempt("", 0, student));
    }
    attempts
}
