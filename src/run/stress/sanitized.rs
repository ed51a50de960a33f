//! Runs small generated inputs under the sanitizers, for memory errors that do not show in the output.

use std::time::Instant;

use super::search::Budget;
use crate::problem::{Error, Problem};
use crate::results::{FindingKind, MemoryError};
use crate::run::memory;
use crate::toolchain::{Call, Effort, Input, Program, Tools};

/// How many inputs are tried, at most.
const MOST_INPUTS: usize = 60;
/// The part of the search's time that this may add.
const SHARE: f64 = 0.15;

/// The first error of `plain` on some of `inputs`, which come smallest first. A leak does not count.
pub(super) fn search(
    problem: &Problem<'_>,
    tools: &Tools,
    plain: &Program,
    inputs: &[&str],
    budget: Budget,
) -> Result<Option<MemoryError>, Error> {
    // Sanitizers that do not work here are reported by `--sanitize` and `doctor`.
    let Ok(Some(program)) = memory::sanitized(tools, plain) else { return Ok(None) };
    let files = memory::students_files(problem, plain);
    let deadline = Instant::now() + budget.time.mul_f64(SHARE);
    for input in inputs.iter().step_by(inputs.len() / MOST_INPUTS + 1) {
        let limits = super::probe::within(memory::with_room(problem.spec.limits), budget.time);
        let findings =
            program.run(&Call::on(Input::Text(input), limits, Effort::Once))?.findings(&files);
        if let Some(finding) = findings.into_iter().find(|it| it.kind != FindingKind::Leak) {
            return Ok(Some(MemoryError { input: super::probe::shown(input), finding }));
        }
        if Instant::now() > deadline {
            break;
        }
    }
    Ok(None)
}
