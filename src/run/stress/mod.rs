//! `stress`: searches generated inputs for one that a program fails, shrinks it, and groups programs that fail alike.

mod probe;
mod search;

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::cases::Outcome;
use super::grader::{Checks, Graded, Grader};
use super::listing::Entries;
use super::prepare::PreparedProblem;
use super::{Context, Error, explore, notice};
use crate::cache::KeyBuilder;
use crate::corpus::{NewCase, NewInput, WriteError, write_case};
use crate::problem::Problem;
use crate::results::{Command, Level, Notice, ProblemResult, Results, Search, State, Verdict};
use crate::toolchain::Program;
pub(super) use probe::Failure;
use probe::Probe;

/// How long a search lasts unless the user says otherwise.
pub const SEARCH_SECONDS: f64 = 5.0;
/// About how many runs one search makes.
pub(super) const RUNS: usize = 1000;

/// Searches each program for `--seconds`.
pub fn stress(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    let checks = Checks { stress: true, ..Checks::default() };
    explore::command(context, entries, Command::Stress, RUNS, checks, compare_class)
}

/// A program that was searched, and the smallest input that it was found to fail.
pub(super) struct Searched {
    pub program: Program,
    pub failure: Option<Failure>,
}

/// Searches one program. It gets no other's findings here, so that a mark does not depend on who else is in the class.
pub(super) fn examine(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
) -> Result<(Search, Option<Failure>), String> {
    let options = grader.context.options;
    explore::find_or_recall(grader, problem, program, || {
        let probe = Probe::new(&problem.problem, program);
        let (search, failure) = search::search(probe, options.seconds, options.seed)?;
        let is_repeatable = !failure.as_ref().is_some_and(Failure::is_slow);
        Ok(Outcome { value: (search, failure), is_repeatable })
    })
}

/// A searched program beside its result.
struct Member<'g> {
    searched: &'g mut Searched,
    result: &'g mut ProblemResult,
    notices: &'g mut Vec<Notice>,
}

/// Tries each finding on the other programs, and groups those that fail alike.
fn compare_class(grader: &Grader<'_>, class: &mut [Graded]) {
    for problem in grader.problems {
        let members = class.iter_mut().filter_map(|Graded { result, searched, notices }| {
            let searched = searched[problem.index].as_mut()?;
            Some(Member { searched, result: &mut result.problems[problem.index], notices })
        });
        let mut members: Vec<Member<'_>> = members.collect();
        share_findings(&problem.problem, &mut members);
        record(grader, problem, &mut members);
    }
}

/// Tries the findings, smallest first, on each program that has none as small, and gives it the first that it fails.
fn share_findings(problem: &Problem<'_>, programs: &mut [Member<'_>]) {
    let mut tried: Vec<String> = Vec::new();
    loop {
        let findings = programs.iter().filter_map(|each| each.searched.failure.as_ref());
        let untried =
            findings.filter(|failure| !failure.unstable && !tried.contains(&failure.input));
        let Some(finding) = untried.min_by_key(|failure| failure.rank()).cloned() else { return };
        let could_gain = |each: &&mut Member<'_>| {
            each.searched
                .failure
                .as_ref()
                .is_none_or(|own| !own.unstable && own.rank() > finding.rank())
        };
        programs.par_iter_mut().filter(could_gain).for_each(|each| {
            match Probe::new(problem, &each.searched.program).confirm(&finding) {
                Ok(failure) => each.searched.failure = failure.or(each.searched.failure.take()),
                Err(error) => {
                    each.result.state =
                        State::GraderFailed(each.result.program().cloned(), error.to_string())
                }
            }
        });
        tried.push(finding.input);
    }
}

/// Numbers the groups, and saves each distinct finding if that was asked for.
fn record(grader: &Grader<'_>, problem: &PreparedProblem<'_>, programs: &mut [Member<'_>]) {
    let mut groups: BTreeMap<(&str, Verdict, &str), usize> = BTreeMap::new();
    for Member { searched, result, notices } in programs {
        let Some(failure) = &searched.failure else { continue };
        let next = groups.len() + 1;
        let mut counterexample = failure.counterexample(
            problem,
            *groups
                .entry((&failure.input, failure.verdict, &failure.evidence.output_digest))
                .or_insert(next),
        );
        if let Some(folder) = &grader.context.options.save {
            let spec = &problem.problem.spec;
            let folder = folder.join(format!(
                "{}-stress-{}",
                spec.name,
                &KeyBuilder::new("finding").bytes(&failure.input).finish().short()[..8]
            ));
            let case = NewCase {
                kind: spec.kind,
                problem: Some(&spec.name),
                options: &spec.options,
                description: Some("Found by cotejo stress"),
                input: NewInput::Text(&failure.input),
                expected: Some(&failure.expected),
            };
            match write_case(&folder, &case) {
                Ok(()) | Err(WriteError::Exists(_)) => {
                    counterexample.saved = Some(folder.display().to_string())
                }
                Err(error) => notices.push(notice(Level::Error, None, error)),
            }
        }
        result.counterexample = Some(counterexample);
    }
}
