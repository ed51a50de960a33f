//! Finding a language's tools on this machine.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Serialize;

use super::error::Error;

/// A language's tools on this machine.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Toolchain {
    /// The compiler, or the interpreter if there is none.
    pub compiler: String,
    /// The program that runs what was built, if it does not run by itself.
    pub runtime: Option<String>,
    /// One line that names its version.
    pub version: String,
    /// The flags for every build.
    pub flags: Vec<String>,
    /// What it reads besides the system's own libraries. A new entry in one of these folders empties its cache.
    pub read: Vec<PathBuf>,
}

impl Toolchain {
    /// Whether its compiler is clang, which does not take all of gcc's flags.
    pub(super) fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }
}

/// The path of `tool` on the PATH.
pub(super) fn locate(tool: &str, remedy: &str) -> Result<String, Error> {
    let found = which::which(tool).ok().and_then(|path| std::path::absolute(path).ok());
    let missing = || Error::Missing { tool: tool.to_owned(), remedy: remedy.to_owned() };
    found.map(|path| path.display().to_string()).ok_or_else(missing)
}

/// All that a tool prints when asked about itself.
pub(super) fn ask(language: &str, tool: &str, arguments: &[&str]) -> Result<String, Error> {
    let broken = |log: String| Error::Broken {
        language: language.to_owned(),
        log: format!("{tool}: {log}"),
    };
    let mut command = Command::new(tool);
    let output = command.args(arguments).env("LC_ALL", "C.UTF-8").stdin(Stdio::null()).output();
    let output = output.map_err(|error| broken(error.to_string()))?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(printed) } else { Err(broken(printed)) }
}

/// Owned copies of `words`.
pub(super) fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
