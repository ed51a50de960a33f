//! Tells a folder that wraps a whole class from the folder of a class's only team.

use super::choose::resembles;
use super::{Opener, Submission, class, names};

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
    let is_a_problem = |entry: &Submission| problems.iter().any(|it| resembles(&entry.name, it));
    // Subfolders could as well be one team's two attempts, so they are left to be reported as equal candidates.
    let is_an_archive = |entry: &Submission| names::is_archive(&entry.path.to_string_lossy());
    let are_teams =
        inner.len() > 1 && inner.iter().all(is_an_archive) && !inner.iter().any(is_a_problem);
    are_teams.then_some(inner)
}
