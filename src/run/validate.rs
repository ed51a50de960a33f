//! Asks a problem's validators about each case's input, for the teacher who grades without running `check` first.

use super::prepare::{PreparedProblem, Ready};
use super::{notice, parallel};
use crate::cache::KeyBuilder;
use crate::problem;
use crate::results::{Level, Notice};
use crate::toolchain::Tools;

/// Notes each objection in its case's information. A validator that cannot run costs no mark, and gives a warning.
pub(super) fn note_objections(prepared: &mut PreparedProblem<'_>, tools: &Tools) -> Option<Notice> {
    match objections(prepared, tools) {
        Ok(objections) => {
            let cases = prepared.info.cases.iter_mut().zip(objections);
            cases.for_each(|(case, objection)| case.objection = objection);
            None
        }
        Err(error) => {
            let message =
                format!("the inputs of `{}` were not validated: {error}", prepared.info.name);
            Some(notice(Level::Warning, None, message))
        }
    }
}

fn objections(
    prepared: &PreparedProblem<'_>,
    tools: &Tools,
) -> Result<Vec<Option<String>>, problem::Error> {
    let inputs = &prepared.problem.inputs;
    let Some(validators) = inputs.validators_identity()? else { return Ok(Vec::new()) };
    let journal = tools.cache().journal(KeyBuilder::new("objections").key(validators).finish());
    let objection = |ready: &Ready<'_>| {
        if let Some(known) = journal.get(ready.identity) {
            return Ok(known);
        }
        // The last line of a stack trace is the one that says what is wrong.
        let found = inputs.objection(&ready.input.read()?)?;
        let found = found.map(|said| said.lines().last().unwrap_or_default().to_owned());
        journal.put(ready.identity, &found);
        Ok(found)
    };
    let all =
        parallel::map(&prepared.cases, |case| case.ready.as_ref().map_or(Ok(None), objection));
    all.into_iter().collect()
}
