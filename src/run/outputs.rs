//! `--save-output`: writes all that a program printed on each open case that it failed.

use std::fs;
use std::path::Path;

use super::grader::{Built, Examined};
use super::prepare::PreparedProblem;
use super::{Context, notice, parallel};
use crate::problem::Error;
use crate::results::{Level, Verdict};
use crate::submission::Submission;
use crate::toolchain::{Call, Effort};

/// Refuses a folder among the cases, where an output could replace an answer.
pub(super) fn check_folder(
    Context { corpus, options, .. }: Context<'_>,
) -> Result<(), super::Error> {
    let Some(folder) = &options.save_output else { return Ok(()) };
    let whole = std::path::absolute(folder).unwrap_or_default();
    let existing = whole.ancestors().find_map(|path| path.canonicalize().ok());
    match existing.zip(corpus.root.canonicalize().ok()) {
        Some((existing, cases)) if existing.starts_with(&cases) => Err(super::Error::Nothing(
            format!("{} is among the cases; give --save-output another folder", folder.display()),
        )),
        _ => Ok(()),
    }
}

/// Saves each output as `folder/SUBMISSION/CASE.txt`, and notes the path in its evidence.
///
/// The cache keeps verdicts and not outputs, so these cases are run again.
pub(super) fn save(
    folder: &Path,
    submission: &Submission,
    problem: &PreparedProblem<'_>,
    examined: &mut Examined,
) {
    let Some(Built { program, .. }) = &examined.built else { return };
    let name = submission.name.replace(['/', '\\', ':'], "_");
    let folder = &folder.join(if name.trim_matches('.').is_empty() { "submission" } else { &name });
    let (cases, verdicts) = (problem.reported(), &mut examined.result.cases);
    let failed = cases.iter().zip(verdicts).filter(|(case, result)| {
        !case.info.hidden
            && result.verdict.is_failed_run()
            && result.verdict != Verdict::GraderError
    });
    let faults = parallel::map(failed, |(case, result)| {
        let (ready, evidence) = (case.ready.as_ref().ok()?, result.evidence.as_mut()?);
        let path = folder.join(format!("{}.txt", case.info.name));
        let call = Call::on(ready.input.as_input(), ready.limits, Effort::Once);
        let output = ready.given.with(call, |call| Ok::<_, Error>(program.run(call)?.stdout()?));
        let written = output.map_err(|error| error.to_string()).and_then(|output| {
            let made = fs::create_dir_all(path.parent().unwrap_or(folder));
            made.and_then(|()| fs::write(&path, output)).map_err(|error| error.to_string())
        });
        match written {
            Ok(()) => evidence.saved_output = Some(path.display().to_string()),
            Err(why) => {
                return Some(notice(
                    Level::Error,
                    Some(&path),
                    format!("cannot save the output: {why}"),
                ));
            }
        }
        None
    });
    examined.notices.extend(faults.into_iter().flatten());
}
