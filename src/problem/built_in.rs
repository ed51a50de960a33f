//! A built-in kind as each of a problem's parts.

use std::time::Instant;

use super::Error;
use super::inputs::{Generator, Shrinker};
use super::judge::{Comparison, Decider, Output};
use super::solver::Solver;
use super::teacher_program::Use;
use crate::cache::{Key, KeyBuilder};
use crate::compare::{self, Rule};
use crate::kinds::{Fails, Kind, Meaning, OutOfBounds, Recipe, Settings, SolveError, Solved};
use crate::results::{Evidence, Hint};

pub(super) struct BuiltIn {
    pub kind: &'static dyn Kind,
    pub options: Settings,
}

impl BuiltIn {
    fn answer<'i>(&self, input: &'i str) -> Result<(String, Solved<'i>), Error> {
        let mut answer = Vec::new();
        match self.kind.solve(input, &self.options, &mut answer) {
            Ok(solved) => Ok((String::from_utf8(answer).expect("kinds write text"), solved)),
            Err(SolveError::Input(fault)) => Err(fault.into()),
            Err(SolveError::Options(fault)) => Err(fault.into()),
            Err(SolveError::Write(fault)) => Err(fault.into()),
        }
    }

    fn key(&self) -> Key {
        KeyBuilder::new("kind").value(&(self.kind.name(), &self.options)).finish()
    }
}

impl Solver for BuiltIn {
    fn solve(&self, input: &str, _: Use) -> Result<String, Error> {
        Ok(self.answer(input)?.0)
    }

    fn solve_and_check(&self, input: &str, _: Use) -> Result<(String, Vec<OutOfBounds>), Error> {
        self.answer(input).map(|(answer, solved)| (answer, solved.out_of_bounds()))
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(self.key())
    }
}

impl Generator for BuiltIn {
    fn generate(&self, recipe: &Recipe, _: Use) -> Result<String, Error> {
        Ok(self.kind.generate(recipe)?)
    }

    fn profiles(&self) -> Vec<Option<String>> {
        self.kind.about().profiles.iter().map(|profile| Some(profile.name.to_owned())).collect()
    }

    fn scale_profiles(&self) -> Vec<Option<String>> {
        vec![Some(self.kind.about().scale_profile.to_owned())]
    }

    /// A statement may leave size 1 open: `streets` does not say what the mean of no streets is.
    fn min_size(&self) -> u64 {
        2
    }

    fn max_size(&self) -> Option<u64> {
        Some(self.kind.about().max_size)
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(self.key())
    }
}

impl Shrinker for BuiltIn {
    fn shrink(&self, input: &str, fails: Fails<'_>, _: Option<Instant>) -> String {
        self.kind.shrink(input, &self.options, fails)
    }
}

/// A kind compares as usual, and also knows other outputs that are right or that show a known mistake.
impl Decider for BuiltIn {
    fn rejection(&self, output: &Output<'_, '_>, rule: &Rule) -> Result<Option<Evidence>, Error> {
        let Some(evidence) = Comparison.rejection(output, rule)? else { return Ok(None) };
        let variants = self.kind.variants(output.expected, &self.options);
        let printed = variants.iter().find(|it| compare::matches(&it.output, output.actual, rule));
        Ok(match printed.map(|variant| variant.meaning) {
            Some(Meaning::AlsoRight) => None,
            Some(Meaning::TruncatedMean) => {
                Some(Evidence { hints: vec![Hint::TruncatedMean], ..evidence })
            }
            None => Some(evidence),
        })
    }

    fn other_answers(&self, expected: &str) -> Vec<String> {
        let variants = self.kind.variants(expected, &self.options).into_iter();
        variants.filter(|it| it.meaning == Meaning::AlsoRight).map(|it| it.output).collect()
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(self.key())
    }
}
