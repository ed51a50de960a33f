//! Holds a submission against the course's rules: its languages, and the form of a hand-in.

use super::grader::Grader;
use super::prepare::PreparedProblem;
use crate::corpus::ProblemSpec;
use crate::results::{Breach, ProblemResult};
use crate::submission::{Submission, is_at_top};
use crate::toolchain::Tools;

/// The stray files that a remark names.
const STRAYS_NAMED: usize = 20;

/// Each extension that a program for `problem` may not have, with the name of its language.
pub(super) fn barred(problem: &ProblemSpec, tools: &Tools) -> Vec<(String, String)> {
    let barred = |extension: String| {
        let language = tools.languages.language_of(&format!("a.{extension}"))?.to_owned();
        (!problem.languages.as_ref()?.contains(&language)).then_some((extension, language))
    };
    tools.languages.extensions().into_iter().filter_map(barred).collect()
}

/// The remark on those of a hand-in's `files` that the course does not take.
pub(super) fn stray_files(grader: &Grader<'_>, files: &[String]) -> Option<Breach> {
    let form = grader.context.corpus.defaults.form.as_ref()?;
    let strays = form.strays(files);
    (!strays.is_empty()).then(|| Breach::StrayFiles {
        count: strays.len(),
        files: strays.into_iter().take(STRAYS_NAMED).cloned().collect(),
        allowed: form.files.clone().unwrap_or_default(),
    })
}

/// Adds the hand-in's breaches to `result`. One file that the user named is no hand-in.
pub(super) fn note_form(
    problem: &PreparedProblem<'_>,
    submission: &Submission,
    stray: Option<&Breach>,
    result: &mut ProblemResult,
) {
    let applies = problem.checks.rules && submission.lone_file().is_none();
    if let Some(form) = problem.problem.spec.form.as_ref().filter(|_| applies) {
        result.set_form(stray, &|file| form.programs_at_top && !is_at_top(file));
    }
}
