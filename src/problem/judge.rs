//! What decides whether an output is right, and gathers the evidence if it is not.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use super::Error;
use crate::cache::{Key, KeyBuilder};
use crate::compare::{self, Clue, Rule, Slip};
use crate::results::{Evidence, Habit, Hint, SecondTry, Verdict, judge};
use crate::toolchain::Run;

/// Gives an input's text. Only a checker needs it, so a large one is not read for a comparison.
type LazyInput<'f, 'i> = &'f dyn Fn() -> io::Result<Cow<'i, str>>;

/// Judges a problem's outputs.
#[derive(Clone)]
pub struct Judge<'a> {
    pub(super) decider: Arc<dyn Decider + 'a>,
    rule: Rule,
}

/// What a program printed, with the input and the right answer.
pub(super) struct Output<'f, 'i> {
    pub input: LazyInput<'f, 'i>,
    pub expected: &'f str,
    pub actual: &'f [u8],
}

/// The step of judging that differs between problems.
pub(super) trait Decider: Send + Sync {
    /// `None` if the output is right; else the hints and messages on why it is not.
    fn rejection(&self, output: &Output<'_, '_>, rule: &Rule) -> Result<Option<Evidence>, Error>;

    /// The outputs that it accepts as well as `expected`, if it can list them.
    fn other_answers(&self, _expected: &str) -> Vec<String> {
        Vec::new()
    }

    /// Changes whenever its decisions could.
    fn identity(&self) -> Result<Key, Error>;
}

/// The usual [`Decider`]: the output must match the answer.
pub(super) struct Comparison;

impl Decider for Comparison {
    fn rejection(&self, output: &Output<'_, '_>, rule: &Rule) -> Result<Option<Evidence>, Error> {
        let Output { expected, actual, .. } = *output;
        Ok((!compare::matches(expected, actual, rule)).then(|| Evidence {
            hints: compare::clues(expected, actual, rule).into_iter().map(Hint::Output).collect(),
            ..Evidence::default()
        }))
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(KeyBuilder::new("comparison").finish())
    }
}

impl Judge<'_> {
    pub(super) fn by_comparison(rule: Rule) -> Self {
        Self { decider: Arc::new(Comparison), rule }
    }

    /// `None` if `actual` is right; else the evidence that it is wrong.
    pub fn output(
        &self,
        input: LazyInput<'_, '_>,
        expected: &str,
        actual: &[u8],
    ) -> Result<Option<Evidence>, Error> {
        let rejection = self.decider.rejection(&Output { input, expected, actual }, &self.rule)?;
        Ok(rejection.map(|evidence| Evidence {
            difference: compare::difference(expected, actual, &self.rule),
            output_digest: KeyBuilder::new("output").bytes(actual).finish().short(),
            ..evidence
        }))
    }

    /// `None` if a student's `run` is accepted; else its verdict, with the evidence.
    pub fn run(
        &self,
        input: LazyInput<'_, '_>,
        expected: &str,
        run: &Run,
    ) -> Result<Option<(Verdict, Evidence)>, Error> {
        let wrong_output = || {
            let actual = run.stdout()?;
            let evidence = self.output(input, expected, &actual)?;
            Ok::<_, Error>(evidence.map(|evidence| self.with_slips(evidence, expected, &actual)))
        };
        let mut failure = match judge::failure(&run.facts, run.symptom) {
            None => wrong_output()?.map(|evidence| (Verdict::WrongAnswer, evidence)),
            Some((verdict, mut evidence)) => {
                // A checker that fails on half an output must not turn a crash into the grader's error.
                if evidence.exit.is_some()
                    && let Ok(wrong) = wrong_output()
                {
                    note_crash_after_answer(&mut evidence, wrong, &run.stderr_excerpt());
                }
                Some((verdict, evidence))
            }
        };
        if let Some((_, evidence)) = &mut failure {
            evidence.stderr = run.stderr_excerpt();
        }
        Ok(failure)
    }

    /// Adds the second tries with which the wrong output `actual` would pass. They need no further run.
    fn with_slips(&self, mut evidence: Evidence, expected: &str, actual: &[u8]) -> Evidence {
        let slips_from = |answer: &str| compare::slips(answer, actual, &self.rule);
        let from_others =
            || self.decider.other_answers(expected).iter().find_map(|it| slips_from(it));
        let Some(slips) = slips_from(expected).or_else(from_others) else { return evidence };
        if slips.contains(&Slip::Encoding) {
            evidence.hints.retain(|hint| *hint != Hint::Output(Clue::NotText));
            evidence.hints.push(Hint::Habit(Habit::OneByteLetters));
        }
        evidence.passes_with.push(SecondTry::for_slips(&slips));
        evidence
    }

    /// Changes with whatever decides if an output is accepted, besides the input and the answer.
    pub fn identity(&self) -> Result<Key, Error> {
        Ok(KeyBuilder::new("judge").key(self.decider.identity()?).value(&self.rule).finish())
    }
}

/// How `run` failed whatever it printed: by a crash or a limit. For inputs whose answer nobody knows.
pub fn crash(run: &Run) -> Option<(Verdict, Evidence)> {
    let (verdict, evidence) = judge::failure(&run.facts, run.symptom)?;
    Some((verdict, Evidence { stderr: run.stderr_excerpt(), ..evidence }))
}

/// Notes in the evidence of a `crash` that the output before it was right, or was `wrong` only by some slips.
fn note_crash_after_answer(crash: &mut Evidence, wrong: Option<Evidence>, stderr: &str) {
    /// How Python and Java say that there is no more input.
    const END_OF_INPUT: [&str; 3] = ["EOFError", "java.util.Scanner.throwFor", "No line found"];
    let slips = match wrong.map(|wrong| wrong.passes_with.into_iter().next()) {
        None => Vec::new(),
        Some(Some(slips)) => slips,
        Some(None) => return,
    };
    if END_OF_INPUT.iter().any(|sign| stderr.contains(sign)) {
        crash.hints.push(Hint::ReadPastEnd);
    } else if slips.is_empty() {
        crash.hints.push(Hint::RightThenCrash);
    }
    let tries = slips.into_iter().chain([SecondTry::CrashAfterAnswer]);
    crash.passes_with.push(SecondTry::together(tries));
}
