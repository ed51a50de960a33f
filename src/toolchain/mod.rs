//! Languages, builds and runs: from a submission's sources to the facts of a run.
//!
//! Other modules start at [`Tools`]. Its builder turns a [`Build`] into a [`Program`], which runs a [`Call`].
//! Nothing here calls rayon, so every lock may be taken from inside a parallel iterator.
//!
//! | Layer, from the bottom | Files |
//! |---|---|
//! | Plain data | `error`, `settings`, `build`, `call` |
//! | The machine | `host`, `workspace`, `find`, `access` |
//! | Languages | `language`, `languages`, `registry` |
//! | Building and running | `compile`, `retry`, `runner`, `health`, `variation` |
//! | What callers hold | `program`, `builder`, `tools` |
//!
//! A built-in language is one file in `languages` and one line in its list. It says how to find its tools, build and
//! launch. Caching and confinement are done for it.

mod access;
mod artifact;
mod bsdtar;
mod build;
mod builder;
mod call;
mod compile;
mod error;
#[cfg(test)]
pub mod fake;
mod find;
mod health;
mod host;
mod language;
mod languages;
mod program;
mod registry;
mod retry;
mod runner;
mod sanitizer;
mod settings;
mod shared;
mod stamp;
mod symbolize;
#[cfg(test)]
mod tests;
mod tools;
mod variation;
mod workspace;

pub use build::{Build, Variant};
pub use call::{Call, Effort, Input, Run};
pub use error::Error;
pub use program::Program;
pub use settings::{Feature, Settings};
pub use tools::{LazyTools, Tools};
