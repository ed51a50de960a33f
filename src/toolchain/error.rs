//! The failures that are the grader's own.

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
    /// A program failed, and a limit from the grader's own shell may be the cause.
    #[error(transparent)]
    Inherited(#[from] crate::sandbox::InheritedLimit),
    /// A program imports a module that is neither installed nor among its files.
    #[error(
        "the module `{module}` is not installed, and is not where the program looks for it: install it for {tool} (not with --user), or else give the mark yourself"
    )]
    MissingModule {
        /// Its name.
        module: String,
        /// The interpreter.
        tool: String,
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
