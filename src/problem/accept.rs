//! Decides whether an output is right, and gathers the evidence if it is not.

use std::borrow::Cow;
use std::io;

use super::{Error, Problem, checker};
use crate::cache::KeyBuilder;
use crate::compare::{self, Rule};
use crate::corpus::Case;
use crate::kinds::{self, Kind, Meaning, Settings};
use crate::results::{Evidence, Hint, Verdict, judge};
use crate::toolchain::Run;

/// What a case may set differently from its problem.
#[derive(Debug, Clone, Copy)]
pub struct Terms<'a> {
    /// The built-in kind.
    pub kind: Option<&'static str>,
    /// Its options.
    pub options: &'a Settings,
    /// How outputs are compared.
    pub compare: Rule,
}

impl<'a> Terms<'a> {
    /// Those of `case`.
    pub fn of(case: &'a Case) -> Self {
        Self { kind: case.kind, options: &case.options, compare: case.compare }
    }

    pub(super) fn built_in(self) -> Option<&'static dyn Kind> {
        self.kind.and_then(kinds::find)
    }
}

/// Gives an input's text, which only a checker needs.
type LazyInput<'i> = &'i dyn Fn() -> io::Result<Cow<'i, str>>;

impl Problem<'_> {
    /// `None` if `actual` is right; else the evidence that it is wrong.
    pub fn fault<'i>(
        &self,
        terms: Terms<'_>,
        input: LazyInput<'i>,
        expected: &str,
        actual: &[u8],
    ) -> Result<Option<Evidence>, Error> {
        let rule = &terms.compare;
        let mut evidence = Evidence::default();
        if let Some((checker, protocol)) = &self.checker {
            let Some(message) =
                checker::rejection(checker, *protocol, &input()?, expected, actual)?
            else {
                return Ok(None);
            };
            evidence.message = message;
            evidence.hints.push(Hint::OtherAnswers);
        } else if compare::matches(expected, actual, rule) {
            return Ok(None);
        } else {
            let variants = terms
                .built_in()
                .map(|kind| kind.variants(expected, terms.options))
                .unwrap_or_default();
            match variants
                .iter()
                .find(|variant| compare::matches(&variant.output, actual, rule))
                .map(|variant| variant.meaning)
            {
                Some(Meaning::AlsoRight) => return Ok(None),
                Some(Meaning::TruncatedMean) => evidence.hints.push(Hint::TruncatedMean),
                None => evidence
                    .hints
                    .extend(compare::clues(expected, actual, rule).into_iter().map(Hint::Output)),
            }
        }
        evidence.difference = compare::difference(expected, actual, rule);
        evidence.output_digest = KeyBuilder::new("output").bytes(actual).finish().short();
        Ok(Some(evidence))
    }

    /// The verdict on a student's `run`, with the evidence unless it is accepted.
    pub fn judge<'i>(
        &self,
        terms: Terms<'_>,
        input: LazyInput<'i>,
        expected: &str,
        run: &Run,
    ) -> Result<Option<(Verdict, Evidence)>, Error> {
        let output_fault = || self.fault(terms, input, expected, &run.stdout()?);
        let mut failure = match judge::failure(&run.facts, run.symptom) {
            None => output_fault()?.map(|evidence| (Verdict::WrongAnswer, evidence)),
            // A checker that chokes on half an output must not turn a crash into the grader's error.
            Some((verdict, mut evidence)) => {
                if evidence.exit.is_some() && matches!(output_fault(), Ok(None)) {
                    evidence.hints.push(Hint::RightThenCrash);
                }
                Some((verdict, evidence))
            }
        };
        if let Some((_, evidence)) = &mut failure {
            evidence.stderr = run.stderr_excerpt();
        }
        Ok(failure)
    }
}
