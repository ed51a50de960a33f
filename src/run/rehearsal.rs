//! Tries the teacher's marks on a class that has no verdicts yet, so that a mistake in them shows before the work.

use super::roster::Roster;
use super::{Context, Error};
use crate::corpus::ProblemSpec;
use crate::results::Decisions;

pub(super) fn rehearse(
    context: Context<'_>,
    roster: &Roster<'_>,
    specs: &[ProblemSpec],
) -> Result<Decisions, Error> {
    let Some((path, marks)) = &context.options.marks else { return Ok(Decisions::default()) };
    let names: Vec<&str> = roster.all.iter().map(|it| &*it.name).collect();
    let problems: Vec<_> = specs.iter().map(ProblemSpec::info).collect();
    marks
        .resolve(&names, &problems, !context.corpus.whole)
        .map_err(|error| Error::Marks(path.clone(), error))
}
