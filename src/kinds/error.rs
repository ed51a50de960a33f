//! What can go wrong in a kind.

use std::fmt::Display;
use std::io;

use crate::text::{Fault, InputError};

/// Why nothing, or not everything, was written.
#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    /// The input has no answer. Nothing was written.
    #[error(transparent)]
    Input(#[from] InputError),
    /// An option is wrong. Nothing was written.
    #[error(transparent)]
    Options(#[from] SettingError),
    /// The answer could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl From<Fault> for SolveError {
    fn from(fault: Fault) -> Self {
        Self::Input(*fault)
    }
}

/// A wrong option, profile, size or generator setting.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// There is no such name.
    #[error("unknown {what} `{}`; {}", name.escape_debug(), advice(*nearest, known))]
    Unknown {
        /// What it was meant to name: an option, a profile or a generator setting.
        what: &'static str,
        /// The name as given.
        name: String,
        /// The known name that is most like it, if any is.
        nearest: Option<&'static str>,
        /// Every known name.
        known: Vec<&'static str>,
    },
    /// The name is known and its value is not allowed.
    #[error("`{name}` must be {expected}, not `{}`", value.escape_debug())]
    Value {
        /// The name.
        name: &'static str,
        /// The value as given.
        value: String,
        /// What it may be.
        expected: String,
    },
}

impl SettingError {
    pub(super) fn unknown(
        what: &'static str,
        name: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Self {
        let known: Vec<_> = known.collect();
        let nearest = crate::text::nearest(name, known.iter().copied());
        Self::Unknown { what, name: name.to_owned(), nearest, known }
    }

    pub(super) fn outside(name: &'static str, value: impl Display, least: u64, most: u64) -> Self {
        Self::Value {
            name,
            value: value.to_string(),
            expected: format!("a whole number from {least} to {most}"),
        }
    }
}

fn advice(nearest: Option<&str>, known: &[&str]) -> String {
    match nearest {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "this kind has none".to_owned(),
        None => format!("this kind has {}", known.join(", ")),
    }
}
