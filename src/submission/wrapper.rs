//! Tells a folder that wraps a whole class from the folder of a class's only team.

use super::choose::{is_called_a_version, resembles};
use super::{Opener, Submission, class, names, paths};

/// Fewer folders that solve one problem could as well be one team's attempts.
const LEAST_TEAMS: usize = 3;
/// Folders that divide one team's work by its role or its language.
const PARTS_OF_A_PROJECT: &str =
    "src source include lib test tests pruebas build bin c cpp c++ java python py rust";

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
    let is_an_archive = |entry: &Submission| names::is_archive(&entry.path.to_string_lossy());
    let are_teams = inner.len() > 1
        && !inner.iter().any(is_a_problem)
        && (inner.iter().all(is_an_archive) || solve_one_problem(&inner, problems, opener));
    are_teams.then_some(inner)
}

/// Whether [`LEAST_TEAMS`] of `entries` each have a source that is named for the same problem.
fn solve_one_problem(entries: &[Submission], problems: &[String], opener: &Opener) -> bool {
    let mut solvers = vec![0; problems.len()];
    let is_a_part =
        |name: &str| PARTS_OF_A_PROJECT.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    let teams = entries.iter().filter(|it| !is_called_a_version(&it.name) && !is_a_part(&it.name));
    teams.filter_map(|entry| entry.open(opener).ok()).any(|sources| {
        let programs = || {
            sources.files.keys().filter(|file| opener.extensions.contains(&paths::extension(file)))
        };
        let names = || programs().flat_map(|file| paths::parts(file)).map(paths::stem);
        for (problem, count) in problems.iter().zip(&mut solvers) {
            *count += usize::from(names().any(|name| resembles(name, problem)));
        }
        solvers.contains(&LEAST_TEAMS)
    })
}
