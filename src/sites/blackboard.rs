//! Blackboard: `Lab 1_user_attempt_2026-03-01-10-15-00_main.cpp` for each file of each attempt.
//!
//! Each attempt also has a receipt, whose name ends at the time with `.txt`. It gives the student's
//! name, and the names that their files had before Blackboard replaced spaces and accents.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::DateTime;

use super::attempts::{self, Attempt};
use super::{Entry, Student};
use crate::results::HandIn;
use crate::units::Bytes;

/// The word before the time, which is in the site's language.
const ATTEMPT: &str = "attempt intento intent tentativa tentative tentativo versuch poging";
const TIME_LENGTH: usize = "2026-03-01-10-15-00".len();
/// A receipt also holds whatever the student typed.
const MAX_RECEIPT: Bytes = Bytes::mib(8);

struct Label<'a> {
    /// The assignment, `_` and the user. Both may hold `_` themselves.
    owner: &'a str,
    time: DateTime,
    /// `None` for a receipt.
    file: Option<&'a str>,
}

fn label(entry: &str) -> Option<Label<'_>> {
    entry.match_indices('_').find_map(|(at, _)| {
        let (time, rest) = entry[at + 1..].split_at_checked(TIME_LENGTH)?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?;
        let (owner, word) = entry[..at].rsplit_once('_')?;
        let file = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
        let is_attempt = ATTEMPT.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        (is_attempt && !owner.is_empty()).then_some(Label { owner, time, file })
    })
}

/// What the receipts say. Their headings are translated, so only the places of their lines count.
#[derive(Default)]
struct Receipts {
    /// For each owner, the full name and the user.
    people: HashMap<String, (String, String)>,
    /// For each entry, the name that its author gave it.
    originals: HashMap<String, String>,
}

impl Receipts {
    fn add(&mut self, owner: &str, text: &str) {
        fn value(line: &str) -> &str {
            line.split_once(':').map_or("", |(_, value)| value.trim())
        }
        // `Name: Ana A (ana1)`
        let person = value(text.trim_start().lines().next().unwrap_or_default());
        if let Some((name, user)) = person.strip_suffix(')').and_then(|it| it.rsplit_once('('))
            && !name.trim().is_empty()
            && owner.ends_with(&format!("_{user}"))
        {
            self.people.insert(owner.to_owned(), (name.trim().to_owned(), user.to_owned()));
        }
        // `Original filename: árbol.h`, and below it `Filename: ` with the entry.
        for (original, entry) in text.lines().map(value).zip(text.lines().map(value).skip(1)) {
            let original = original.rsplit(['/', '\\']).next().unwrap_or_default();
            let is_own = label(entry).is_some_and(|label| label.owner == owner);
            if is_own && !original.trim_matches('.').is_empty() {
                self.originals.insert(entry.to_owned(), original.to_owned());
            }
        }
    }
}

/// The assignments' names, each with its `_`: those that the receipts show, or else what all owners start with.
fn assignments<'a>(owners: &BTreeSet<&'a str>, receipts: &Receipts) -> BTreeSet<&'a str> {
    let shown = |owner: &&'a str| owner.strip_suffix(&receipts.people.get(*owner)?.1);
    let mut names: BTreeSet<&str> = owners.iter().filter_map(shown).collect();
    if let (true, Some(first), Some(last)) = (names.is_empty(), owners.first(), owners.last()) {
        let starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        names.extend(starts.into_iter().find(|start| last.starts_with(start)));
    }
    names
}

pub(super) fn take<E: Entry>(entries: &mut Vec<E>) -> Vec<Student<E>> {
    let own: Vec<E> = entries.extract_if(.., |entry| label(entry.name()).is_some()).collect();
    let labels: Vec<_> = own.iter().filter_map(|it| Some((label(it.name())?, it))).collect();
    let mut receipts = Receipts::default();
    for (label, entry) in labels.iter().filter(|(label, _)| label.file.is_none()) {
        // Without its receipt, an attempt still has its user and its files.
        receipts.add(label.owner, &entry.text(MAX_RECEIPT).unwrap_or_default());
    }
    let assignments = assignments(&labels.iter().map(|(it, _)| it.owner).collect(), &receipts);
    let attempt = |&(Label { owner, time, file }, entry): &(Label, &E)| {
        let (name, user) = match receipts.people.get(owner) {
            Some((name, user)) => (name.as_str(), user.as_str()),
            None => {
                let user = assignments.iter().rev().find_map(|start| owner.strip_prefix(start));
                let user = user.or_else(|| owner.rsplit('_').next()).filter(|it| !it.is_empty());
                (user.unwrap_or(owner), user.unwrap_or(owner))
            }
        };
        let original = receipts.originals.get(entry.name()).map(String::as_str);
        let files = file.map(|file| (original.unwrap_or(file).to_owned(), entry.clone()));
        Attempt {
            owner: user.to_owned(),
            assignment: owner[..owner.len() - user.len()].trim_end_matches('_').to_owned(),
            order: time,
            work: Student {
                handed_in: Some(HandIn::Local(time)),
                files: files.into_iter().collect(),
                ..Student::new(name, Some(user), entry)
            },
        }
    };
    attempts::latest(labels.iter().map(attempt).collect())
}
