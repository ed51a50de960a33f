//! Brightspace: a folder `10001-5001 - Full Name - Mar 1, 2026 915 PM` for each attempt, or files whose
//! names go on with ` - main.cpp`. The numbers are the student's or group's, and the assignment's.

use std::collections::HashMap;

use jiff::civil::DateTime;

use super::attempts::{self, Attempt};
use super::dates::{self, First};
use super::{Entry, Error, Kind, Student, is_number, stem};
use crate::results::HandIn;

struct Label<'a> {
    id: &'a str,
    assignment: &'a str,
    name: &'a str,
    date: &'a str,
    /// Empty for a folder.
    file: &'a str,
}

/// The two numbers, and what follows them.
fn numbered(entry: &str) -> Option<(&str, &str, &str)> {
    let (numbers, rest) = entry.split_once(" - ")?;
    let (id, assignment) = numbers.split_once('-')?;
    (is_number(id) && is_number(assignment)).then_some((id, assignment, rest))
}

/// A name and a file may hold ` - ` too, so the date is the first part that reads as one.
fn label<E: Entry>(entry: &E) -> Option<Label<'_>> {
    let (id, assignment, rest) = numbered(entry.name())?;
    rest.match_indices("- ").find_map(|(at, dash)| {
        let (name, tail) = (rest[..at].trim(), &rest[at + dash.len()..]);
        let (date, file) = match tail.split_once(" - ") {
            Some(parts) => parts,
            // The attempt's folder, zipped again.
            None if entry.kind() == Kind::Archive => (stem(tail), tail),
            None => (tail, ""),
        };
        // Windows and macOS number a second folder of one name.
        let date = date.split_once(" (").map_or(date, |(date, _)| date);
        let is_date = [First::Day, First::Month].iter().any(|&it| dates::parse(date, it).is_some());
        (is_date && !name.is_empty()).then_some(Label { id, assignment, name, date, file })
    })
}

pub(super) fn take<E: Entry>(entries: &mut Vec<E>) -> Result<Vec<Student<E>>, Error> {
    let own: Vec<E> = entries.extract_if(.., |entry| label(entry).is_some()).collect();
    let Some(example) = own.first() else { return Ok(Vec::new()) };
    if let Some(odd) = entries
        .iter()
        .find(|entry| numbered(entry.name()).is_some_and(|(_, _, rest)| rest.contains("- ")))
    {
        return Err(Error::Date(odd.name().to_owned()));
    }
    entries.retain(|entry| !entry.name().eq_ignore_ascii_case("index.html"));
    let labels: Vec<_> = own.iter().filter_map(|entry| Some((label(entry)?, entry))).collect();
    match [First::Day, First::Month].map(|first| students(&labels, first)) {
        [Some(students), None] | [None, Some(students)] => Ok(students),
        [Some(one), Some(other)] => one.into_iter().zip(other).map(agreed).collect(),
        [None, None] => Err(Error::DayOrMonth(example.name().to_owned())),
    }
}

/// What holds of a student whether the day or the month comes first.
fn agreed<E: Entry>((one, other): (Student<E>, Student<E>)) -> Result<Student<E>, Error> {
    if !one.files.iter().map(|(_, it)| it.name()).eq(other.files.iter().map(|(_, it)| it.name())) {
        return Err(Error::DayOrMonth(one.place.name().to_owned()));
    }
    Ok(Student { handed_in: one.handed_in.filter(|_| one.handed_in == other.handed_in), ..one })
}

/// `None` if some date cannot be read that way round.
fn students<E: Entry>(labels: &[(Label, &E)], first: First) -> Option<Vec<Student<E>>> {
    // A group's attempts are called `Group 1 - Ana A` and `Group 1 - Bob B`, after who sent each.
    let mut names: HashMap<&str, &str> = HashMap::new();
    for (Label { id, name, .. }, _) in labels {
        let known = names.entry(id).or_insert(name);
        if known != name {
            *known = name.split(" - ").next().unwrap_or(name);
        }
    }
    let attempt = |(label, entry): &(Label, &E)| -> Option<Attempt<E, DateTime>> {
        let time = dates::parse(label.date, first)?;
        Some(Attempt {
            owner: label.id.to_owned(),
            assignment: label.assignment.to_owned(),
            order: time,
            work: Student {
                handed_in: Some(HandIn::Local(time)),
                files: vec![(label.file.to_owned(), (*entry).clone())],
                ..Student::new(names[label.id], Some(label.id), *entry)
            },
        })
    };
    Some(attempts::latest(labels.iter().map(attempt).collect::<Option<_>>()?))
}
