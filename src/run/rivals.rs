//! Before lost marks stand, tries the other programs that the student may have meant.
//!
//! A rival is a program that no problem took, the chosen program with another version of a helper, or a program that is
//! named for another problem and is of no use there. A rival never gets the mark: if it does better, the mark waits.

use super::choose::Programs;
use super::grader::Grader;
use super::prepare::{PreparedCase, PreparedProblem};
use super::{cases, parallel};
use crate::results::{
    CaseResult, Decided, Note, PossibleProgram, ProblemResult, State, Uncertainty, Verdict,
};
use crate::submission::Candidate;
use crate::toolchain::{Build, Program};

/// The most rivals that are tried on a problem that passes no case. The teacher is told of the rest.
const MOST_TRIED: usize = 12;
/// The most that are tried against a program that passes some.
const MOST_TRIED_AGAINST: usize = 4;
/// A program that hits a limit on this many of the smallest cases, and passes none, is not tried further.
const MOST_LIMITS: usize = 2;
/// A rival must pass one of this many cases, the smallest, of those that the chosen program passes.
const FIRST_CASES: usize = 2;

/// The entries of the programs that were run for the problem of `result`, and passed none of its cases.
pub(super) fn useless(result: &ProblemResult) -> Vec<String> {
    let losers = result.notes.iter().flat_map(|note| match note {
        Note::Chosen { others, by: Decided::OnlyOnePasses, .. } => &others[..],
        _ => &[],
    });
    let chosen = match &result.state {
        State::Ran(program) if !result.cases.is_empty() && reach(result) == 0 => {
            Some(&program.file)
        }
        _ => None,
    };
    losers.chain(chosen).cloned().collect()
}

/// The state that replaces that of `found`, if a rival does better, or if `found` passes no case and a file that cannot
/// be run may be the real one. `useless` holds what [`useless`] gives for all the problems.
pub(super) fn look_for(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    found: &ProblemResult,
    programs: &Programs<'_>,
    useless: &[String],
) -> Option<State> {
    let passes_nothing = reach(found) == 0;
    let loses_marks =
        problem.checks.rivals && found.cases.iter().any(|case| case.verdict.is_failure());
    if !(passes_nothing || loses_marks)
        || found.cases.len() != problem.cases.len()
        || found.is_undecided()
        || found.grader_failed()
        || found.chosen_file.is_some()
    {
        return None;
    }
    let trial = Trial::new(grader, problem, found);
    let rivals = programs.rivals(problem);
    let most = match passes_nothing {
        _ if problem.cases.is_empty() => 0,
        true => MOST_TRIED,
        false => MOST_TRIED_AGAINST,
    };
    let (tried, rest) = rivals.split_at(rivals.len().min(most));
    let borrowed =
        if passes_nothing && most > 0 { programs.borrowed(problem, useless) } else { Vec::new() };
    // Another problem's program may pass some case by chance, or never end, so it gets the smallest case only.
    let smallest = &trial.failed[..trial.failed.len().min(1)];
    let all = tried.iter().map(|rival| (rival, &trial.failed[..]));
    let all: Vec<_> = all.chain(borrowed.iter().map(|rival| (rival, smallest))).collect();
    let outcomes = parallel::map(&all, |(rival, cases)| trial.run(rival, cases));

    let why = if found.is_missing() { Uncertainty::Misnamed } else { Uncertainty::Candidate };
    let with_result = |file: &String, result| PossibleProgram {
        file: file.clone(),
        why: why.clone(),
        result: Some(result),
    };
    let mut possible = Vec::new();
    let mut untried: Vec<String> = rest.iter().map(|it| it.label.clone()).collect();
    for ((rival, _), outcome) in all.iter().zip(outcomes) {
        match outcome {
            Outcome::Better(result) => possible.push(with_result(&rival.label, result)),
            Outcome::Unknown => untried.push(rival.label.clone()),
            Outcome::NoBetter => {}
        }
    }
    if passes_nothing {
        possible.extend(programs.unrunnable(problem));
    }
    if found.is_missing() && possible.is_empty() {
        possible = programs.with_other_extension(problem);
    }
    if possible.is_empty() {
        return found.is_missing().then_some(State::Missing { unclaimed: untried });
    }
    possible
        .extend(found.program().map(|program| with_result(&program.file, Box::new(found.clone()))));
    Some(State::Undecided(possible))
}

/// How many cases it passes, or nearly passes.
fn reach(result: &ProblemResult) -> usize {
    result.passed().0 + result.nearly_passed()
}

enum Outcome {
    Better(Box<ProblemResult>),
    NoBetter,
    /// The grader could not build it or run it.
    Unknown,
}

/// What a rival must beat.
struct Trial<'a> {
    grader: &'a Grader<'a>,
    problem: &'a PreparedProblem<'a>,
    found: &'a ProblemResult,
    /// The cases that `found` passes, the smallest first.
    passed: Vec<&'a PreparedCase<'a>>,
    /// The others, likewise.
    failed: Vec<&'a PreparedCase<'a>>,
}

impl<'a> Trial<'a> {
    fn new(
        grader: &'a Grader<'a>,
        problem: &'a PreparedProblem<'a>,
        found: &'a ProblemResult,
    ) -> Self {
        let mut cases: Vec<_> = problem.cases.iter().zip(&found.cases).collect();
        cases.sort_by_key(|(case, _)| case.input_size());
        let with = |passes: bool| {
            let chosen = cases.iter().filter(|(_, it)| (it.verdict == Verdict::Accepted) == passes);
            chosen.map(|(case, _)| *case).collect()
        };
        Self { grader, problem, found, passed: with(true), failed: with(false) }
    }

    /// Examines `rival` in full only if it passes, or nearly passes, one of `cases`.
    fn run(&self, rival: &Candidate, cases: &[&PreparedCase<'_>]) -> Outcome {
        let first = &self.passed[..self.passed.len().min(FIRST_CASES)];
        match self.grader.tools.builder.build(&Build::of(rival)) {
            Err(_) => return Outcome::Unknown,
            // A second try may get it to build.
            Ok(Err(_)) => {}
            Ok(Ok(program)) => {
                for cases in [first, cases].into_iter().filter(|cases| !cases.is_empty()) {
                    if let Err(outcome) = self.passes_any(&program, cases) {
                        return outcome;
                    }
                }
            }
        }
        let result = self.grader.examine(self.problem, rival, &self.problem.all()).result;
        let scores_more = result.score.zip(self.found.score).is_some_and(|(its, own)| its > own);
        if scores_more && reach(&result) > 0 || reach(&result) > reach(self.found) {
            Outcome::Better(result.into())
        } else {
            Outcome::NoBetter
        }
    }

    /// `Ok` if `program` passes or nearly passes one of `cases`.
    fn passes_any(&self, program: &Program, cases: &[&PreparedCase<'_>]) -> Result<(), Outcome> {
        let is_near =
            |case: &CaseResult| case.evidence.as_ref().is_some_and(|it| !it.passes_with.is_empty());
        let (mut limits, mut outcome) = (0, Outcome::NoBetter);
        // Batches that double in size read the cache a few times, however many cases there are.
        let mut rest = cases;
        while !rest.is_empty() && limits < MOST_LIMITS {
            let done = cases.len() - rest.len();
            let batch = rest.split_off(..done.clamp(1, rest.len())).unwrap_or_default();
            for (case, result) in batch.iter().zip(cases::judge(self.grader, program, batch)) {
                if result.verdict == Verdict::Accepted || is_near(&result) {
                    return Ok(());
                }
                if result.verdict == Verdict::GraderError && case.ready.is_ok() {
                    outcome = Outcome::Unknown;
                }
                limits += usize::from(result.verdict.is_limit());
            }
        }
        Err(outcome)
    }
}
