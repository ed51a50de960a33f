//! Tries the programs that no problem took on a problem that passes no case, in case one is only misnamed.

use super::choose::{Candidate, Programs};
use super::grader::Grader;
use super::prepare::{PreparedCase, PreparedProblem};
use super::{cases, parallel};
use crate::results::{PossibleProgram, ProblemResult, State, Uncertainty, Verdict};
use crate::toolchain::Program;

/// The most programs that are tried. The teacher is told of the rest.
const MOST_TRIED: usize = 12;
/// A program that hits a limit on this many of the smallest cases, and passes none, is not tried further.
const MOST_LIMITS: usize = 2;

/// The state that replaces that of `found`, if any. The mark waits if `found` passes no case and a program that no problem took does,
/// or if a file that cannot be run may be the real one.
///
/// `found` is usually a missing program. It can also be the course's empty template, left beside the student's own file.
pub(super) fn look_for(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    found: &ProblemResult,
    programs: &Programs<'_>,
) -> Option<State> {
    let passes_nothing =
        found.cases.len() == problem.cases.len() && found.passed().0 + found.nearly_passed() == 0;
    if !passes_nothing
        || found.is_undecided()
        || found.grader_failed()
        || found.chosen_file.is_some()
    {
        return None;
    }
    let unclaimed = programs.unclaimed(problem);
    let can_try = !problem.cases.is_empty();
    let (tried, rest) =
        unclaimed.split_at(if can_try { unclaimed.len().min(MOST_TRIED) } else { 0 });
    let outcomes = parallel::map(tried, |candidate| try_one(grader, problem, candidate));
    let mut possible = Vec::new();
    let mut untried: Vec<String> = rest.iter().map(|it| it.label.clone()).collect();
    for (candidate, outcome) in tried.iter().zip(outcomes) {
        let (file, why) = (candidate.label.clone(), Uncertainty::Misnamed);
        match outcome {
            Outcome::Passes(result) => {
                possible.push(PossibleProgram { file, why, result: Some(result) })
            }
            Outcome::Unknown => untried.push(file),
            Outcome::PassesNothing => {}
        }
    }
    possible.extend(programs.unrunnable(problem));
    if possible.is_empty() {
        return found.is_missing().then_some(State::Missing { unclaimed: untried });
    }
    possible.extend(found.program().map(|program| PossibleProgram {
        file: program.file.clone(),
        why: Uncertainty::Misnamed,
        result: Some(Box::new(found.clone())),
    }));
    Some(State::Undecided(possible))
}

enum Outcome {
    Passes(Box<ProblemResult>),
    PassesNothing,
    /// The grader could not build it.
    Unknown,
}

fn try_one(grader: &Grader<'_>, problem: &PreparedProblem<'_>, candidate: &Candidate) -> Outcome {
    let cases = problem.all();
    match grader.tools.builder.build(&candidate.build) {
        Ok(Ok(program)) if passes_any(grader, &program, &cases) => {
            Outcome::Passes(grader.examine(problem, candidate, &cases).result.into())
        }
        Ok(_) => Outcome::PassesNothing,
        Err(_) => Outcome::Unknown,
    }
}

fn passes_any(grader: &Grader<'_>, program: &Program, cases: &[&PreparedCase<'_>]) -> bool {
    let mut smallest_first = cases.to_vec();
    smallest_first.sort_by_key(|case| case.input_size());
    let mut limits = 0;
    // Batches that double in size read the cache a few times, however many cases there are.
    let mut rest = &smallest_first[..];
    while !rest.is_empty() && limits < MOST_LIMITS {
        let done = cases.len() - rest.len();
        let batch = rest.split_off(..done.clamp(1, rest.len())).unwrap_or_default();
        for case in cases::judge(grader, program, batch) {
            if case.verdict == Verdict::Accepted {
                return true;
            }
            limits += usize::from(case.verdict.is_limit());
        }
    }
    false
}
