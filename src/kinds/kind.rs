//! What every built-in problem can do.

use std::fmt;
use std::io::Write;

use super::about::{About, Recipe, Settings};
use super::error::{SettingError, SolveError};
use crate::text::Fault;

/// Tells a shrinker whether an input still shows the fault; `None` means that time is up.
pub type Fails<'a> = &'a mut dyn FnMut(&str) -> Option<bool>;

/// A built-in problem.
pub trait Kind: Sync {
    /// Its description.
    fn about(&self) -> &'static About;

    /// Writes the answer to `input`, in few large writes. Nothing is written unless the input is valid.
    ///
    /// # Errors
    /// The input's first fault, a wrong option, or the writer's error.
    fn solve<'a>(
        &self,
        input: &'a str,
        options: &Settings,
        out: &mut dyn Write,
    ) -> Result<Solved<'a>, SolveError>;

    /// Makes a valid input: the same bytes for the same recipe, on any machine.
    ///
    /// # Errors
    /// Those of [`Kind::check_recipe`].
    fn generate(&self, recipe: &Recipe) -> Result<String, SettingError>;

    /// Makes a failing input smaller, until no single step helps or time is up.
    ///
    /// `fails` sees only valid inputs, none twice, and none that leaves the statement's bounds if `input` keeps to them.
    /// An input that is not valid comes back as it is.
    fn shrink(&self, input: &str, options: &Settings, fails: Fails<'_>) -> String;

    /// Other whole outputs that mean something, given the right one.
    fn variants(&self, _expected: &str, _options: &Settings) -> Vec<Variant> {
        Vec::new()
    }

    /// Its name.
    fn name(&self) -> &'static str {
        self.about().name
    }

    /// Checks options without solving anything.
    ///
    /// # Errors
    /// An unknown option, with the nearest name, or a value that is not allowed.
    fn check_options(&self, options: &Settings) -> Result<(), SettingError> {
        self.about().check_options(options)
    }

    /// Checks a recipe without generating anything.
    ///
    /// # Errors
    /// An unknown profile or setting, with the nearest name, or a size or value that is not allowed.
    fn check_recipe(&self, recipe: &Recipe) -> Result<(), SettingError> {
        self.about().check_recipe(recipe)
    }
}

impl fmt::Debug for dyn Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An input that had an answer.
#[derive(Debug, Clone, Copy)]
pub struct Solved<'a> {
    pub(super) input: &'a str,
    pub(super) bounds: fn(&str) -> Result<Vec<OutOfBounds>, Fault>,
}

impl Solved<'_> {
    /// The statement's bounds that the input breaks, each once. It reads the input again, so `solve` alone pays nothing for it.
    pub fn out_of_bounds(&self) -> Vec<OutOfBounds> {
        (self.bounds)(self.input).expect("the input was read once already")
    }
}

/// A bound of the statement, and the first place that breaks it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutOfBounds {
    /// The line, from 1.
    pub line: usize,
    /// The value and its bound.
    pub message: String,
}

impl fmt::Display for OutOfBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// A whole output that is not the reference's, and what printing it means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variant {
    /// The output.
    pub output: String,
    /// What it means.
    pub meaning: Meaning,
}

/// What printing a [`Variant`] means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// The statement allows it too.
    AlsoRight,
    /// It is wrong only in that the mean was truncated, not rounded.
    TruncatedMean,
}
