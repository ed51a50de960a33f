//! The built-in problems: parse, solve, generate and shrink. Nothing here opens a file or prints.

mod about;
mod error;
mod kind;

pub use about::{About, Profile, Recipe, Setting, Settings, Values};
pub use error::{InputError, SettingError, SolveError};
pub use kind::{Fails, Kind, Meaning, OutOfBounds, Solved, Variant};

/// Every built-in kind, by name.
pub fn all() -> &'static [&'static dyn Kind] {
    &[]
}

/// The kind of that name.
pub fn find(name: &str) -> Option<&'static dyn Kind> {
    all().iter().copied().find(|kind| kind.name() == name)
}
