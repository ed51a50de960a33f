//! Tries the teacher's marks on a class that has no verdicts yet, so that a mistake in them shows before the work.

use super::roster::Roster;
use super::{Context, Error, Found};
use crate::corpus::ProblemSpec;
use crate::results::{Command, ProblemResult, Results, SubmissionResult};

/// Results that hold only the teacher's marks, for every shard's submissions. See [`Results::adopt_marks`].
pub(super) fn rehearse(
    context: Context<'_>,
    roster: &Roster<'_>,
    specs: &[ProblemSpec],
) -> Result<Option<Results>, Error> {
    let Some((path, marks)) = &context.options.marks else { return Ok(None) };
    let blank =
        |spec: &ProblemSpec| ProblemResult { name: spec.name.clone(), ..Default::default() };
    let submissions = roster.all.iter().map(|submission| SubmissionResult {
        name: submission.name.clone(),
        problems: specs.iter().map(blank).collect(),
        ..Default::default()
    });
    let found = Found {
        problems: specs.iter().map(ProblemSpec::info).collect(),
        submissions: submissions.collect(),
        notices: Vec::new(),
    };
    let mut results = context.results(Command::Grade, found, None, &[]);
    results.notices.clear();
    results.apply(marks).map_err(|error| Error::Marks(path.clone(), error))?;
    Ok(Some(results))
}
