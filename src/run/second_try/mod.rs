//! Finds out why a program lost marks, and whether it would pass on the student's machine.
//!
//! The evidence of a failure suggests [`Change`]s to the build. A failed case that passes with them keeps their second
//! tries in `passes_with`. No verdict changes, and a second try that the grader cannot make is left out.
//!
//! The tries that only read an output more leniently need no run. The judge notes those, on changed programs too, and
//! that is how the two sorts combine. Builds and runs go through the cache, so a regrade repeats none.

mod change;
mod crash;
mod suggest;
mod tokens;
mod warnings;
mod windows;

use std::collections::HashMap;

use self::change::Change;
use self::suggest::Suspect;
use super::cases;
use super::grader::Grader;
use super::prepare::{PreparedCase, PreparedProblem};
use crate::results::{BuildFailure, CaseResult, Hint, ProblemResult, SecondTry, State, Verdict};
use crate::toolchain::{Build, Program};

/// A compiler may show one obstacle only once another is gone.
const BUILD_ROUNDS: usize = 5;
/// A change that helps on none of this many cases, the cheapest, is not tried on the others.
const PROBES: usize = 2;

/// Adds near misses, warnings and the place of a crash to `result`, which `build` got on `cases`.
///
/// `warnings` are the compiler's, if the program built.
pub(super) fn explain(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    build: &Build,
    warnings: &[String],
    cases: &[&PreparedCase<'_>],
    result: &mut ProblemResult,
) {
    let program = FailedProgram { grader, problem, build, cases };
    match &mut result.state {
        State::Ran(_) if result.cases.iter().any(|case| case.verdict.is_failure()) => {
            let warnings = warnings::parse(warnings, &build.sources.files);
            let suspects = suggest::from_sources(build, &warnings, &problem.info.rubric);
            program.try_suspects(&[], &suspects, &mut result.cases);
            let (open, hidden) = program.open_and_hidden(&result.cases);
            result.warnings = warnings::that_explain(warnings, &open, &hidden);
            if result.memory.is_none() {
                crash::locate(grader, problem, build, cases, &mut result.cases);
            }
        }
        State::NotBuilt(_, failure) => {
            let Some((changes, built)) = program.make_it_build(failure) else { return };
            let mut verdicts = cases::judge(grader, &built, cases);
            let warnings = warnings::parse(built.warnings(), &build.sources.files);
            let suspects = suggest::from_sources(build, &warnings, &problem.info.rubric);
            program.try_suspects(&changes, &suspects, &mut verdicts);
            result.warnings =
                warnings::that_explain(warnings, &program.open_and_hidden(&verdicts).0, &[]);

            if changes.iter().all(|change| matches!(change, Change::Header(_))) {
                let passed = verdicts.iter().filter(|case| case.verdict == Verdict::Accepted);
                failure.would_pass = Some(passed.map(|case| case.name.to_string()).collect());
            }
            let verdicts: HashMap<_, _> = verdicts.iter().map(|it| (&it.name, it)).collect();
            for case in &mut result.cases {
                if let Some(again) = verdicts.get(&case.name) {
                    keep_if_better(case, again, &changes, &[]);
                }
            }
        }
        _ => {}
    }
}

/// A program that lost marks, and the cases that it was judged on.
struct FailedProgram<'a> {
    grader: &'a Grader<'a>,
    problem: &'a PreparedProblem<'a>,
    build: &'a Build,
    cases: &'a [&'a PreparedCase<'a>],
}

impl FailedProgram<'_> {
    fn build_with(&self, changes: &[Change]) -> Option<Result<Program, BuildFailure>> {
        self.grader.tools.builder.build(&change::apply(self.build, changes)).ok()
    }

    /// Of `verdicts`, those of the open cases, and what a student may know of the hidden ones.
    fn open_and_hidden<'v>(
        &self,
        verdicts: &'v [CaseResult],
    ) -> (Vec<&'v CaseResult>, Vec<Verdict>) {
        let with = |hidden| {
            verdicts.iter().zip(self.cases).filter(move |(_, it)| it.info.hidden == hidden)
        };
        (with(false).map(|(it, _)| it).collect(), with(true).map(|(it, _)| it.verdict).collect())
    }

    /// Makes the changes that the compiler's errors suggest, until it builds. `failure` gets the hints that proved useful.
    fn make_it_build(&self, failure: &mut BuildFailure) -> Option<(Vec<Change>, Program)> {
        let (mut changes, mut last) = (Vec::new(), failure.clone());
        let mut built = None;
        for _ in 0..BUILD_ROUNDS {
            let more = suggest::from_errors(self.build, &last, &changes);
            if more.is_empty() {
                break;
            }
            changes.extend(more);
            match self.build_with(&changes)? {
                Ok(program) => built = Some(program),
                Err(next) => last = next,
            }
            if built.is_some() {
                break;
            }
        }
        failure.hints.retain(|hint| !matches!(hint, Hint::MissingHeader(_)));
        if built.is_some() {
            failure.hints.extend(changes.iter().filter_map(Change::hint));
        } else if suggest::an_error_is_gone(&failure.log, &last.log) {
            // Only a build that succeeds shows which standard a program is written in.
            let certain = changes.iter().filter(|it| it.second_try() != SecondTry::Dialect);
            failure.hints.extend(certain.filter_map(Change::hint));
        }
        Some((changes, built?))
    }

    /// Tries each suspect, and then each combination, on the failed cases that it may explain.
    ///
    /// `verdicts` are those of the program with the changes `base`.
    fn try_suspects(&self, base: &[Change], suspects: &[Suspect], verdicts: &mut [CaseResult]) {
        let mut unexplained: Vec<usize> = (0..verdicts.len()).collect();
        // Open cases come first, so that what a student is told about them never depends on a hidden one.
        unexplained.sort_by_key(|&at| {
            let case = self.cases[at];
            (case.info.hidden, verdicts[at].verdict.is_limit(), case.input_size())
        });
        for combination in suggest::combinations(suspects) {
            let suits = |at: &usize| combination.iter().all(|it| it.may_explain(&verdicts[*at]));
            let failed: Vec<usize> = unexplained.iter().copied().filter(suits).collect();
            let changes: Vec<Change> =
                combination.iter().flat_map(|it| it.changes.clone()).collect();
            let explained = self.try_changes(base, &changes, &failed, verdicts);
            unexplained.retain(|at| explained.binary_search(at).is_err());
        }
    }

    /// Builds with `changes` too, and runs the `failed` cases, the cheapest first. Gives those that do better, in order.
    fn try_changes(
        &self,
        base: &[Change],
        changes: &[Change],
        failed: &[usize],
        verdicts: &mut [CaseResult],
    ) -> Vec<usize> {
        let Some(first) = failed.first() else { return Vec::new() };
        let Some(Ok(program)) = self.build_with(&[base, changes].concat()) else {
            return Vec::new();
        };
        let probes = match failed.get(PROBES - 1) {
            Some(at) if !verdicts[*at].verdict.is_limit() => PROBES,
            _ => 1,
        };
        let hints: Vec<Hint> = changes.iter().filter_map(Change::hint).collect();
        let mut better = Vec::new();
        let mut run = |chosen: &[usize]| {
            let cases: Vec<_> = chosen.iter().map(|&at| self.cases[at]).collect();
            for (&at, again) in chosen.iter().zip(cases::judge(self.grader, &program, &cases)) {
                if keep_if_better(&mut verdicts[at], &again, changes, &hints) {
                    better.push(at);
                }
            }
            !better.is_empty()
        };
        // Where a mark depends on the outcome, it must not depend on which cases happen to be the cheapest.
        let tries: Vec<SecondTry> = changes.iter().map(Change::second_try).collect();
        let is_forgiven = self.problem.info.rubric.forgiven_share(&tries) > 0.0;
        let first_helps = run(&[*first]);
        if first_helps || is_forgiven {
            run(&failed[1..]);
        } else if run(&failed[1..probes]) {
            run(&failed[probes..]);
        }
        better.sort_unstable();
        better
    }
}

/// If `again`, the result of `case` with `changes`, passes or nearly does, notes that in `case` and says so.
///
/// `hints` then replace those that only guessed at the cause.
fn keep_if_better(
    case: &mut CaseResult,
    again: &CaseResult,
    changes: &[Change],
    hints: &[Hint],
) -> bool {
    let still_needed = match &again.evidence {
        _ if again.verdict == Verdict::Accepted => vec![Vec::new()],
        Some(evidence) => evidence.passes_with.clone(),
        None => Vec::new(),
    };
    let known = case.evidence.as_ref().map_or(&[][..], |evidence| &evidence.passes_with);
    let mut better: Vec<Vec<SecondTry>> = still_needed
        .into_iter()
        .map(|rest| SecondTry::together(changes.iter().map(Change::second_try).chain(rest)))
        .filter(|tries| !known.iter().any(|fewer| fewer.iter().all(|it| tries.contains(it))))
        .collect();
    if better.is_empty() || case.verdict == Verdict::GraderError {
        return false;
    }
    let evidence = case.evidence.get_or_insert_default();
    better.append(&mut evidence.passes_with);
    evidence.passes_with = better;
    evidence.hints = hints.to_vec();
    // The changed program may have shown further habits.
    let habits = again.hints().iter().filter(|hint| matches!(hint, Hint::Habit(_)));
    evidence.hints.extend(habits.filter(|hint| !hints.contains(hint)).cloned());
    true
}
