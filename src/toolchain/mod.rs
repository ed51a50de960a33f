//! Languages and builds: from a submission's sources to a program that the sandbox can run.
//!
//! A built-in language is one file in `languages` and one line in its list. It says how to find its tools, build and
//! launch; caching, staging and confinement are the [`Workshop`]'s.

mod access;
mod artifact;
mod bench;
mod bsdtar;
mod language;
mod languages;
mod program;
mod sanitizer;
mod shared;
mod stamp;
mod workshop;

use std::sync::{Arc, LazyLock};

pub use language::{Build, Variant};
pub use program::{Call, Effort, Input, Program, Run};
pub use workshop::{Plan, Workshop};

/// A [`Workshop`] that is set up when first needed, so that a command which runs no program needs no sandbox.
pub type Tools = LazyLock<
    Result<Arc<Workshop>, Error>,
    Box<dyn FnOnce() -> Result<Arc<Workshop>, Error> + Send>,
>;

/// A failure of the grader or its tools. It is never the student's, and is never cached.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// A compiler or interpreter is not installed.
    #[error("{tool} is not on the PATH: {remedy}")]
    Missing {
        /// Its name.
        tool: String,
        /// How to get it.
        remedy: String,
    },
    /// A toolchain fails even on a program that is known to be right.
    #[error(
        "the {language} toolchain does not work here; check its flags, and run `cotejo doctor`:\n{log}"
    )]
    Broken {
        /// Its language.
        language: String,
        /// What it printed.
        log: String,
    },
    /// A table sets the flags of a language that does not exist.
    #[error(
        "cotejo.toml: [language.{name}] is no built-in language; {advice} A new one needs `extensions` and `run`"
    )]
    NotBuiltIn {
        /// The table's name.
        name: String,
        /// The nearest name, or all of them.
        advice: String,
    },
    /// No language has this file's extension.
    #[error("{0} is in no language that cotejo knows; add one with [language.NAME] in cotejo.toml")]
    UnknownLanguage(String),
    /// A program was within its memory limit when the machine had no more to give.
    #[error(
        "the program outgrew the {has} that this machine can spare, and the limit is {limit}: lower `memory` in cotejo.toml, or use a larger machine"
    )]
    SmallMachine {
        /// What the machine can spare.
        has: crate::units::Bytes,
        /// The case's limit.
        limit: crate::units::Bytes,
    },
    /// The sandbox or the disk failed.
    #[error("{0}")]
    System(String),
}

impl From<crate::sandbox::Error> for Error {
    fn from(error: crate::sandbox::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::System(format!(
            "cannot use the scratch folder in {}: {error}",
            std::env::temp_dir().display()
        ))
    }
}

/// Something that makes grading faster or safer, and that can be turned off to show that it changes no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
pub enum Lever {
    /// C++'s `<iostream>` and Java's own classes, prepared once for the whole class.
    Precompiling,
    /// gold or mold, where installed.
    FastLinker,
    /// Static linking, for programs that run many times.
    StaticLinking,
    /// C++'s `cin` reading the C library's buffer in place.
    QuickInput,
    /// The JVM's quick compiler alone, for short runs.
    QuickJit,
    /// The sandbox's namespaces.
    Namespaces,
    /// Landlock's rule for signals, in place of seccomp's.
    ScopedSignals,
}
