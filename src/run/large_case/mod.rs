//! Narrows down a failure on a long input: shrinks the input, or names the line that led to the first wrong line.

mod prefix;

use std::time::{Duration, Instant};

use super::cases::{self, Outcome};
use super::grader::Grader;
use super::prepare::{PreparedCase, PreparedProblem, Ready};
use crate::cache::KeyBuilder;
use crate::corpus::Case;
use crate::problem::{self, Error, Problem, Use};
use crate::results::{CaseResult, Evidence, Narrowed, Verdict};
use crate::text;
use crate::toolchain::{Call, Effort, Input, Program, Run};
use crate::units::Limits;

/// How long each of the two ways may take.
const TIME: Duration = Duration::from_secs(4);
/// A shrunk input or output that is longer than this is no help.
const MOST_BYTES: usize = 4000;

/// Adds to one of `verdicts` the part of its input that shows the failure.
///
/// That is the smallest open case with a wrong answer or a crash. If it is short, the student has an example already.
pub(super) fn narrow(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
    cases: &[&PreparedCase<'_>],
    verdicts: &mut [CaseResult],
) {
    let failed = cases.iter().zip(verdicts).filter(|(case, result)| {
        !case.info.hidden && matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
    });
    let Some((case, result)) = failed.min_by_key(|(case, _)| case.input_size()) else { return };
    let (Some(_), Some(evidence)) = (&case.info.long_input, &mut result.evidence) else { return };
    let Ok(identity) = problem.problem.identity() else { return };
    let purpose = format!("narrowed {}", KeyBuilder::new("narrowing").key(identity).finish());
    let (verdict, cpu_ms) = (result.verdict, result.cpu_ms);
    let mut narrowed = cases::run_each(grader, &purpose, program, &[case], |ready| {
        // A part of the input takes less time than the whole, unless the cut made the program loop.
        let limits =
            Limits { time_ms: ready.limits.time_ms.min(2 * cpu_ms as u64 + 200), ..ready.limits };
        let failed = FailedCase { program, ready, limits, verdict, evidence };
        let value = match failed.shrink(grader, problem)? {
            None if verdict == Verdict::WrongAnswer => failed.line()?,
            shrunk => shrunk,
        };
        Ok(Outcome { value, is_repeatable: true })
    });
    // This only adds to the evidence, so its own failure is no reason to withhold a mark.
    evidence.narrowed = narrowed.pop().and_then(Result::ok).flatten().map(Box::new);
}

struct FailedCase<'a> {
    program: &'a Program,
    ready: &'a Ready<'a>,
    limits: Limits,
    verdict: Verdict,
    evidence: &'a Evidence,
}

impl FailedCase<'_> {
    fn run(&self, input: &str) -> Result<Run, Error> {
        let call = Call::on(Input::Text(input), self.limits, Effort::Once);
        Ok(self.ready.given.with(call, |call| self.program.run(call))?)
    }

    /// A short input that fails alike. A wrong answer needs a reference to tell.
    fn shrink(
        &self,
        grader: &Grader<'_>,
        prepared: &PreparedProblem<'_>,
    ) -> Result<Option<Narrowed>, Error> {
        let problem = prepared.problem.for_case(self.ready.case).into_owned();
        if problem.solver.is_none() && self.verdict != Verdict::RuntimeError {
            return Ok(None);
        }
        // The student will see the result, so a draft may learn from the open cases only.
        let ready = prepared.cases.iter().flat_map(|case| &case.ready);
        let open: Vec<Case> =
            ready.map(|it| it.case).filter(|case| !case.hidden).cloned().collect();
        let problem = problem.or_drafted(&open, grader.tools.cache());

        let mut smallest = None;
        let minimal = problem.inputs.shrink_until(
            &self.ready.input.read()?,
            Instant::now() + TIME,
            |input| {
                let failure = self.fails_alike(&problem, input)?;
                Ok(failure.map(|texts| smallest = Some((input.to_owned(), texts))).is_some())
            },
        )?;
        Ok(smallest.and_then(|(input, (expected, actual))| {
            let is_short =
                [&input, &actual].into_iter().chain(&expected).all(|it| it.len() <= MOST_BYTES);
            (is_short && !prepared.hides(&input)).then_some(Narrowed::Shrunk {
                input,
                expected,
                actual,
                minimal,
            })
        }))
    }

    /// The answer and the output on `input`, if the program fails it as it fails the case.
    fn fails_alike(
        &self,
        problem: &Problem<'_>,
        input: &str,
    ) -> Result<Option<(Option<String>, String)>, Error> {
        let expected = match problem.solver.as_ref().map(|solver| solver.solve(input, Use::Once)) {
            Some(Err(error)) if error.is_rejected_input() => return Ok(None),
            solved => solved.transpose()?,
        };
        let run = self.run(input)?;
        let failure = match &expected {
            Some(expected) => problem.judge.run(&|| Ok(input.into()), expected, &run)?,
            None => problem::crash(&run),
        };
        if !failure
            .is_some_and(|(verdict, it)| verdict == self.verdict && it.exit == self.evidence.exit)
        {
            return Ok(None);
        }
        Ok(Some((expected, text::clean(&run.stdout()?).into_owned())))
    }

    /// The input line at which the program prints its first wrong line.
    fn line(&self) -> Result<Option<Narrowed>, Error> {
        let Some(difference) = &self.evidence.difference else { return Ok(None) };
        let (input, deadline) = (self.ready.input.read()?, Instant::now() + TIME);
        let output = |input: &str| {
            let run = (Instant::now() < deadline).then(|| self.run(input).ok())??;
            Some(text::clean(&run.stdout().ok()?).into_owned())
        };
        let number = output(&input)
            .and_then(|whole| prefix::line_that_prints(&input, &whole, difference.line, output));
        Ok(number.map(|number| {
            let line = input.lines().nth(number - 1).unwrap_or_default();
            Narrowed::Line { number, text: line[..line.floor_char_boundary(MOST_BYTES)].to_owned() }
        }))
    }
}
