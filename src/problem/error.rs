//! The ways in which a problem can fail to answer.

use std::path::PathBuf;

use crate::description::Mistake;
use crate::kinds::{InputError, SettingError};
use crate::toolchain;

/// Why a problem could not answer. It is never a student's fault.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// A built-in kind rejects the input.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A wrong option or generator setting.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A description cannot make the input that was asked for.
    #[error(transparent)]
    Description(#[from] Mistake),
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
    /// The problem has no generator, and its inputs gave no draft that could stand in.
    #[error(
        "the problem `{problem}` has no description of its input, and {why}; write one in cotejo.toml, starting from `cotejo describe {problem}`"
    )]
    NoDraft {
        /// The problem.
        problem: String,
        /// What kept a draft from being made.
        why: &'static str,
    },
    /// Generated inputs would not be what the problem's programs were written for.
    #[error("`{problem}` is not tried on generated inputs: {why}")]
    UnlikeCases {
        /// The problem.
        problem: String,
        /// How they would differ from its cases.
        why: &'static str,
    },
    /// The grader failed.
    #[error(transparent)]
    Tools(#[from] toolchain::Error),
}

impl Error {
    /// Whether one of the teacher's programs or the grader failed, as opposed to one input being impossible.
    pub fn is_of_a_program(&self) -> bool {
        matches!(self, Self::Refused { .. } | Self::Unusable { .. } | Self::Tools(_))
    }

    /// Whether the reference would not solve an input.
    pub fn is_rejected_input(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Refused { role: "reference", .. })
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Tools(error.into())
    }
}
