//! Chooses among a student's attempts, for the sites that keep them all.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Kind, Student, stem};

/// How deep an attempt's folders are searched for work.
const MAX_DEPTH: usize = 12;

/// One attempt, or one file of it.
pub(super) struct Attempt<E, Order> {
    /// The same in all of one student's attempts, and in nobody else's.
    pub owner: String,
    /// Empty if the download does not tell.
    pub assignment: String,
    /// Greater in a later attempt, and equal in the files of one.
    pub order: Order,
    pub work: Student<E>,
}

/// Each owner's latest attempt. One who has several assignments gets a folder for each, and no time.
pub(super) fn latest<E: Entry, Order: Ord>(attempts: Vec<Attempt<E, Order>>) -> Vec<Student<E>> {
    let assignments: BTreeSet<String> = attempts.iter().map(|it| it.assignment.clone()).collect();
    let mut owners: BTreeMap<String, BTreeMap<String, BTreeMap<Order, Student<E>>>> =
        BTreeMap::new();
    for Attempt { owner, assignment, order, mut work } in attempts {
        let files = std::mem::take(&mut work.files);
        let earlier = owners.entry(owner).or_default().entry(assignment).or_default();
        earlier.entry(order).or_insert(work).files.extend(files);
    }
    let of_owner = |own: BTreeMap<String, BTreeMap<Order, Student<E>>>| {
        let chosen = own.into_iter().filter_map(|(assignment, attempts)| {
            let mut work = choose(attempts.into_values().collect())?;
            for (name, _) in work.files.iter_mut().filter(|_| assignments.len() > 1) {
                *name = format!("{assignment}/{name}").trim_matches('/').to_owned();
            }
            Some(work)
        });
        chosen.reduce(|mut all, work| {
            all.files.extend(work.files);
            all.left_behind.extend(work.left_behind);
            Student { handed_in: None, ..all }
        })
    };
    owners.into_values().filter_map(of_owner).collect()
}

/// The last attempt that has code. A report or a comment that was sent afterwards replaces nothing.
fn choose<E: Entry>(mut attempts: Vec<Student<E>>) -> Option<Student<E>> {
    if attempts.len() < 2 {
        return attempts.pop();
    }
    let code: Vec<_> = attempts.iter().map(code_of).collect();
    let last = code.iter().rposition(|files| !files.is_empty()).unwrap_or(code.len() - 1);
    let mut chosen = attempts.swap_remove(last);
    // An archive may hold any of the earlier files.
    if code[last].iter().all(|(_, entry)| entry.kind() == Kind::Source) {
        let key = |name: &str| stem(name).to_lowercase();
        let kept: BTreeSet<_> = code[last].iter().map(|(name, _)| key(name)).collect();
        let earlier = code[..last].iter().flatten().filter(|(name, _)| !kept.contains(&key(name)));
        // A later version of a file replaces an earlier one.
        let lost: BTreeMap<_, _> = earlier.cloned().collect();
        chosen.left_behind = lost.into_iter().collect();
    }
    Some(chosen)
}

/// An attempt's sources and archives, each under its name without its folders.
fn code_of<E: Entry>(attempt: &Student<E>) -> Vec<(String, E)> {
    let mut found = Vec::new();
    let mut unseen: Vec<_> =
        attempt.files.iter().map(|(name, entry)| (name.clone(), entry.clone(), 0)).collect();
    while let Some((name, entry, depth)) = unseen.pop() {
        match entry.kind() {
            Kind::Folder if depth < MAX_DEPTH => unseen.extend(
                entry.children().into_iter().map(|it| (it.name().to_owned(), it, depth + 1)),
            ),
            Kind::Source | Kind::Archive => found.push((name, entry)),
            Kind::Folder | Kind::Other => {}
        }
    }
    found
}
