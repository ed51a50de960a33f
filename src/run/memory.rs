//! Looks for memory errors, by running a program's cases again under the sanitizers. No verdict depends on it.

use std::collections::BTreeMap;

use super::cases::{self, Outcome};
use super::grader::Grader;
use super::notice;
use super::prepare::{PreparedCase, PreparedProblem};
use crate::problem::Problem;
use crate::results::{CaseResult, Finding, Level, Notice, Verdict};
use crate::toolchain::{self, Call, Effort, Program, Tools, Variant};
use crate::units::{Bytes, Limits};

/// The most findings kept for one program.
const MOST: usize = 20;

/// Why memory could not be checked.
pub(super) enum Error {
    /// The sanitizers do not work on this machine. The verdicts still stand.
    NoSanitizers(Notice),
    /// The grader failed on a run.
    Run(String),
}

/// The memory errors of `plain`, which got `verdicts` on `cases`. With `None` it could not be checked, and a rubric's
/// item goes to the teacher.
pub(super) fn examine(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    plain: &Program,
    cases: &[&PreparedCase<'_>],
    verdicts: &[CaseResult],
) -> Result<Option<Vec<Finding>>, Error> {
    // A run that passed a limit would only do so again, more slowly.
    let ended = |it: Verdict| {
        matches!(it, Verdict::Accepted | Verdict::WrongAnswer | Verdict::RuntimeError)
    };
    let cases = cases.iter().zip(verdicts).filter(|(_, result)| ended(result.verdict));
    let mut cases: Vec<&PreparedCase<'_>> = cases.map(|(case, _)| *case).collect();
    // A finding names the first case that shows it, and a student can only be told an open one.
    cases.sort_by_key(|case| case.info.hidden);
    if cases.is_empty() {
        return Ok(None);
    }
    let built = sanitized(grader.tools, plain)
        .map_err(|error| Error::NoSanitizers(notice(Level::Error, None, error)))?;
    let Some(program) = built else { return Ok(None) };
    let outcomes = findings(grader, problem, &program, &cases);
    let mut first_cases = None;
    for (case, outcome) in cases.iter().zip(outcomes) {
        let Some(findings) = outcome.map_err(Error::Run)? else { continue };
        let first_cases: &mut BTreeMap<_, _> = first_cases.get_or_insert_default();
        for finding in findings {
            first_cases.entry(finding).or_insert(&case.info.name);
        }
    }
    Ok(first_cases.map(|found| {
        let found = found.into_iter().take(MOST);
        found.map(|(finding, case)| Finding { case: Some(case.to_string()), ..finding }).collect()
    }))
}

/// What a sanitized `program` reports on each of `cases`. `None` if a limit stopped it before it reported anything.
pub(super) fn findings(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
    cases: &[&PreparedCase<'_>],
) -> Vec<Result<Option<Vec<Finding>>, String>> {
    let files = students_files(&problem.problem, program);
    cases::run_each(grader, "memory errors", program, cases, |case| {
        let call = Call::on(case.input.as_input(), with_room(case.limits), Effort::Once);
        let run = case.given.with(call, |call| program.run(call))?;
        let (findings, ended) = (run.findings(&files), run.facts.stop.is_none());
        // A run that was stopped never looked for leaks.
        Ok(Outcome {
            value: (ended || !findings.is_empty()).then_some(findings),
            is_repeatable: ended,
        })
    })
}

/// `plain` built again with the sanitizers, if its language has them and it builds so.
pub(super) fn sanitized(
    tools: &Tools,
    plain: &Program,
) -> Result<Option<Program>, toolchain::Error> {
    let build = plain.build();
    if !tools.languages.can_sanitize(&build.entry) {
        return Ok(None);
    }
    tools.builder.verify_sanitizers(&build.entry)?;
    Ok(tools.builder.build(&build.with(Variant::Sanitized))?.ok())
}

/// The files in which to place a finding. One under the teacher's driver belongs in the student's code if it can.
pub(super) fn students_files<'p>(problem: &Problem<'_>, program: &'p Program) -> Vec<&'p str> {
    let build = program.build();
    let driver = (!problem.spec.drivers.is_empty()).then_some(&build.entry);
    build.sources.files.keys().filter(|file| Some(*file) != driver).map(String::as_str).collect()
}

/// An unoptimised, instrumented program is several times slower and larger.
pub(super) fn with_room(limits: Limits) -> Limits {
    let memory = Bytes(limits.memory.0.saturating_mul(3).saturating_add(Bytes::mib(512).0));
    Limits {
        time_ms: limits.time_ms.saturating_mul(3).max(5000),
        memory,
        output: limits.output.max(Bytes::mib(16)),
    }
}
