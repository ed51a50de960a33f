//! One face for built-in kinds and a teacher's own programs: solve, generate, accept.

mod accept;
mod checker;
mod helper;
mod shrink;

use std::path::PathBuf;

pub use accept::Terms;
pub(crate) use helper::open_source;

use crate::cache::{Key, KeyBuilder};
use crate::corpus::{ProblemSpec, Protocol};
use crate::kinds::{self, InputError, Kind, OutOfBounds, Recipe, SettingError, SolveError};
use crate::sandbox::End;
use crate::toolchain::{self, LazyTools};
use crate::units::Complexity;
use helper::Helper;

/// Why a problem could not answer. It is never a student's fault.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// A built-in kind rejects the input.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A wrong option or generator setting.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// One of the teacher's programs ended by itself with an error, which is how a reference rejects an input.
    #[error("the {role} {} failed ({how}): {said}", path.display())]
    Refused {
        /// `reference`, `generator`, `checker` or `validator`.
        role: &'static str,
        /// Its source.
        path: PathBuf,
        /// Its status or signal.
        how: String,
        /// The end of its standard error.
        said: String,
    },
    /// One of them cannot be read, does not build or passes a limit.
    #[error("the {role} {} {fault}", path.display())]
    Unusable {
        /// As above.
        role: &'static str,
        /// Its source.
        path: PathBuf,
        /// What is wrong, as the rest of a sentence.
        fault: String,
    },
    /// The validator accepts nothing that the generator makes.
    #[error("the validator rejects every generated input: {0}")]
    NothingValid(String),
    /// The problem has no such program.
    #[error("the problem `{problem}` has no {role}: give it a `kind` or a `{role}` in cotejo.toml")]
    Lacks {
        /// The problem.
        problem: String,
        /// `reference` or `generator`.
        role: &'static str,
    },
    /// The grader failed.
    #[error(transparent)]
    Tools(#[from] toolchain::Error),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Tools(error.into())
    }
}

/// Whether what a teacher's program prints is worth keeping in the cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// It is for a case, and will be asked for again.
    Again,
    /// It is for one step of a search.
    Once,
}

/// A problem, with the teacher's programs built as they are needed.
pub struct Problem<'a> {
    /// What the corpus says of it.
    pub spec: ProblemSpec,
    reference: Option<Helper<'a>>,
    generator: Option<Helper<'a>>,
    validator: Option<Helper<'a>>,
    checker: Option<(Helper<'a>, Protocol)>,
}

impl<'a> Problem<'a> {
    /// Nothing is built yet.
    pub fn new(spec: ProblemSpec, tools: &'a LazyTools) -> Self {
        let helper = |role, path: &PathBuf| Helper::new(role, path.clone(), spec.limits, tools);
        Self {
            reference: spec.reference.as_ref().map(|path| helper("reference", path)),
            generator: spec.generator.as_ref().map(|path| helper("generator", path)),
            validator: spec.validator.as_ref().map(|path| helper("validator", path)),
            checker: spec
                .checker
                .as_ref()
                .map(|(path, protocol)| (helper("checker", path), *protocol)),
            spec,
        }
    }

    /// The terms for inputs that belong to no case.
    pub fn terms(&self) -> Terms<'_> {
        Terms { kind: self.spec.kind, options: &self.spec.options, compare: self.spec.compare }
    }

    /// Whether [`solve`](Self::solve) can answer under `terms`.
    pub fn has_reference(&self, terms: Terms<'_>) -> bool {
        self.reference.is_some() || terms.kind.is_some()
    }

    /// Fails unless it can both make inputs and solve them.
    pub fn can_explore(&self) -> Result<(), Error> {
        match (self.spec.kind, &self.generator, &self.reference) {
            (None, None, _) => Err(self.lacks("generator")),
            (None, _, None) => Err(self.lacks("reference")),
            _ => Ok(()),
        }
    }

    /// The reference's answer. The teacher's own reference comes before the kind's.
    pub fn solve(&self, terms: Terms<'_>, input: &str, usage: Use) -> Result<String, Error> {
        self.solve_noting(terms, input, usage, None)
    }

    /// As [`solve`](Self::solve), adding to `notes` each bound of the statement that the input breaks.
    pub fn solve_noting(
        &self,
        terms: Terms<'_>,
        input: &str,
        usage: Use,
        notes: Option<&mut Vec<OutOfBounds>>,
    ) -> Result<String, Error> {
        if let Some(reference) = &self.reference {
            return reference.output(&[], input, usage);
        }
        let mut answer = Vec::new();
        match terms.built_in().ok_or_else(|| self.lacks("reference"))?.solve(
            input,
            terms.options,
            &mut answer,
        ) {
            Ok(solved) => notes.into_iter().for_each(|notes| notes.extend(solved.out_of_bounds())),
            Err(SolveError::Input(fault)) => return Err(fault.into()),
            Err(SolveError::Options(fault)) => return Err(fault.into()),
            Err(SolveError::Write(fault)) => return Err(fault.into()),
        }
        Ok(String::from_utf8(answer).expect("kinds write text"))
    }

    /// An input. The teacher's own generator comes before the kind's, and gets only the size and the seed.
    pub fn generate(&self, terms: Terms<'_>, recipe: &Recipe, usage: Use) -> Result<String, Error> {
        match &self.generator {
            Some(generator) => {
                generator.output(&[recipe.size.to_string(), recipe.seed.to_string()], "", usage)
            }
            None => {
                Ok(terms.built_in().ok_or_else(|| self.lacks("generator"))?.generate(recipe)?)
            }
        }
    }

    /// Why the teacher's validator rejects `input`, if there is one and it does.
    pub fn objection(&self, input: &str) -> Result<Option<String>, Error> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = validator.run(&[], input, None)?;
        Ok((!matches!(run.facts.end, End::Status(0 | 42))).then(|| run.stderr_excerpt()))
    }

    /// The kind whose generator makes this problem's inputs, unless the teacher's does.
    pub fn generating_kind(&self) -> Option<&'static dyn Kind> {
        self.spec.kind.filter(|_| self.generator.is_none()).and_then(kinds::find)
    }

    /// The largest size that the statement allows, if that is known.
    pub fn max_size(&self) -> Option<u64> {
        self.spec.max_size.or(self.generating_kind().map(|kind| kind.about().max_size))
    }

    /// The bound on its time, if it has one.
    pub fn complexity(&self) -> Option<Complexity> {
        self.spec.complexity.or(self.terms().built_in().map(|kind| kind.about().complexity))
    }

    /// Changes with whatever decides if an output is accepted, besides the input and the answer.
    pub fn judging_identity(&self, terms: Terms<'_>) -> Result<Key, Error> {
        let mut key = KeyBuilder::new("judging");
        key.value(&(terms.kind, terms.options, terms.compare));
        if let Some((checker, protocol)) = &self.checker {
            key.value(protocol).key(checker.identity()?);
        }
        Ok(key.finish())
    }

    /// Changes with the teacher's reference.
    pub fn solving_identity(&self) -> Result<Option<Key>, Error> {
        self.reference.as_ref().map(Helper::identity).transpose()
    }

    /// Changes with whatever decides the outcome of a search or a measurement.
    pub fn exploring_identity(&self) -> Result<Key, Error> {
        let mut key = KeyBuilder::new("exploring");
        key.key(self.judging_identity(self.terms())?).value(&(
            self.spec.limits,
            self.max_size(),
            self.complexity(),
        ));
        for helper in [&self.reference, &self.generator, &self.validator] {
            key.value(&helper.as_ref().map(Helper::identity).transpose()?);
        }
        Ok(key.finish())
    }

    fn lacks(&self, role: &'static str) -> Error {
        Error::Lacks { problem: self.spec.name.clone(), role }
    }
}
