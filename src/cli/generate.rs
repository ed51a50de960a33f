//! `gen --into`: adds a case for each size and profile to a corpus.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use super::making::say;
use super::output::complain;
use crate::corpus::Destination;
use crate::kinds::Recipe;
use crate::problem::Problem;
use crate::report::plain;
use crate::run::{self, Added};

/// The `--profile` that stands for every one.
pub(super) const ALL: &str = "all";

/// `base` has the seed and the settings.
pub(super) fn into(
    folder: &Path,
    problem: &Problem<'_>,
    base: &Recipe,
    sizes: &[u64],
    named: &[String],
) -> Status {
    problem.solver()?;
    let mut profiles = problem.generator()?.profiles();
    if named.is_empty() {
        profiles.truncate(1);
    } else if named != [ALL] {
        profiles = named.iter().cloned().map(Some).collect();
    }
    let recipes = |&size: &u64| -> Vec<Recipe> {
        profiles.iter().cloned().map(|profile| Recipe { size, profile, ..base.clone() }).collect()
    };
    // Every mistake in the request shows before anything is written.
    for recipe in sizes.iter().flat_map(recipes) {
        problem.spec.check_recipe(&recipe)?;
        if let Some(largest) = problem.spec.max_size.filter(|&largest| recipe.size > largest) {
            return Err(format!("the size {} is over `max_size`, {largest}", recipe.size).into());
        }
    }
    let destination = Destination::new(folder, &problem.spec)?;
    let note = |label: &str, why: &str| writeln!(io::stdout(), "left out {label}: {}", plain(why));
    let mut status = 0;
    for size in sizes {
        let (mut has_case, mut failure) = (false, None);
        for (label, added) in run::generate_cases(problem, &recipes(size), &destination) {
            has_case |= matches!(added, Ok(Added::Wrote(_) | Added::Kept(_)));
            match added {
                Ok(Added::Wrote(path)) => say("wrote", &path)?,
                Ok(Added::Kept(path)) => say("left as it was:", &path)?,
                Ok(Added::Same(other)) => note(&label, &format!("the same input as {other}"))?,
                // Among all profiles, some may not fit the statement.
                Ok(Added::Invalid(why)) if named == [ALL] => note(&label, &why)?,
                Ok(Added::Invalid(why)) => {
                    complain(&format!("{label} was not written: {why}"));
                    status = super::TROUBLE;
                }
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        if let Some(error) = failure {
            return Err(error.into());
        } else if !has_case && status == 0 {
            complain(&format!("no valid input of size {size} could be made"));
            status = super::TROUBLE;
        }
    }
    Ok(status)
}
