//! Tells a folder that wraps a whole class from the folder of a class's only team.

use std::collections::BTreeSet;

use super::entry::resembles;
use super::{Entry, Opener, Sources, Submission, class, names, paths};

/// The submissions inside `only`, a class's one entry, if it holds several students' work on `problems`.
pub fn class_inside(
    only: &Submission,
    problems: &[String],
    opener: &Opener,
) -> Option<Vec<Submission>> {
    if only.id.is_some() || !only.path.is_dir() {
        return None;
    }
    let inner = class(&only.path, opener).ok()?;
    if inner.iter().any(|entry| entry.id.is_some()) {
        return Some(inner);
    }
    let is_a_problem = |entry: &Submission| problems.iter().any(|it| resembles(&entry.name, it));
    if inner.len() < 2 || inner.iter().any(is_a_problem) {
        return None;
    }
    let find = |sources: &Sources, problem: &str, alone| {
        sources.entry(problem, None, problems, alone, opener.extensions)
    };
    let solve_the_same = || {
        let mut solved = BTreeSet::new();
        inner.iter().filter_map(|entry| entry.open(opener).ok()).any(|sources| {
            problems
                .iter()
                .any(|it| find(&sources, it, false) != Entry::Missing && !solved.insert(it))
        })
    };
    let have_rival_mains = || {
        let ([problem], Ok(sources)) = (problems, only.open(opener)) else { return false };
        let Entry::Ambiguous(files) = find(&sources, problem, true) else { return false };
        let folders = files.iter().filter_map(|file| paths::parts(paths::folder(file)).next());
        folders.collect::<BTreeSet<_>>().len() > 1
    };
    let are_archives = inner.iter().all(|entry| names::is_archive(&entry.path.to_string_lossy()));
    (are_archives || solve_the_same() || have_rival_mains()).then_some(inner)
}
