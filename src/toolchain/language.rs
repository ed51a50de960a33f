//! What a language must say about itself.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Error;
use super::bench::Bench;
use super::workshop::Workshop;
use crate::cache::{Key, KeyBuilder};
use crate::corpus::LanguageSpec;
use crate::results::{BuildFailure, Note, judge::Symptom};
use crate::sandbox::Profile;
use crate::submission::Sources;
use crate::units::Bytes;

/// One programming language.
pub(super) trait Language: Send + Sync {
    /// Its name in `[language.NAME]`.
    fn name(&self) -> &str;

    /// The extensions of its entry files, in lower case.
    fn extensions(&self) -> Vec<String>;

    /// Finds its tools. This runs them outside the sandbox, so that shims such as pyenv's resolve.
    fn find(&self, spec: &LanguageSpec) -> Result<Toolchain, Error>;

    /// Builds the staged sources into the bench's output folder.
    fn build(&self, bench: &Bench<'_>) -> Result<Result<Product, BuildFailure>, Error>;

    /// How to start what `build` made.
    fn launch(&self, start: &Start<'_>) -> Launch;

    /// A file name and a program that prints `ok`, which tell a broken toolchain from a broken submission.
    fn sample(&self) -> Option<(&'static str, &'static str)>;

    /// What a failed program's standard error shows about the cause.
    fn symptom(&self, _stderr: &str) -> Option<Symptom> {
        None
    }

    /// The text that starts a crash report whose first lines, not its last, say what happened.
    fn crash_heading(&self) -> Option<&'static str> {
        None
    }

    /// Whether it can be built with [`Variant::Sanitized`].
    fn has_sanitizers(&self) -> bool {
        false
    }
}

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

/// One program to build.
#[derive(Clone)]
pub struct Build {
    /// The submission's files.
    pub sources: Arc<Sources>,
    /// The one that is handed to the compiler.
    pub entry: String,
    /// How.
    pub variant: Variant,
}

impl Build {
    /// A plain build of a program that is one file.
    pub(super) fn of_text(name: &str, text: &str) -> Self {
        let mut sources = Sources::default();
        sources.add(name.to_owned(), text.to_owned());
        Self { sources: Arc::new(sources), entry: name.to_owned(), variant: Variant::Plain }
    }

    /// The same program, built another way.
    pub fn with(&self, variant: Variant) -> Self {
        Self { variant, ..self.clone() }
    }

    /// A hash of its sources.
    pub fn digest(&self) -> Key {
        let mut key = KeyBuilder::new("sources");
        for (name, text) in &self.sources.files {
            key.bytes(name).bytes(text);
        }
        key.finish()
    }
}

/// The ways to build one program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub enum Variant {
    /// As it is judged.
    Plain,
    /// With AddressSanitizer and UBSan.
    Sanitized,
    /// As if it included these standard headers too.
    WithHeaders(Vec<String>),
}

/// What a build made, besides its files.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Product {
    /// What to start: a file in the output folder, or a class.
    pub main: String,
    /// Whether it needs no shared library.
    pub standalone: bool,
    /// What was adapted.
    pub notes: Vec<Note>,
    /// Helpers of which one was taken for no better reason than its name's order.
    pub rivals: Vec<String>,
}

impl Product {
    /// A product that starts at `main`.
    pub fn at(main: &str) -> Self {
        Self { main: main.to_owned(), ..Self::default() }
    }
}

/// What [`Language::launch`] needs to know.
pub(super) struct Start<'a> {
    pub workshop: &'a Workshop,
    pub toolchain: &'a Toolchain,
    /// Changes with the toolchain.
    pub identity: Key,
    /// The folder with the build's files.
    pub folder: &'a Path,
    pub main: &'a str,
    /// The memory limit.
    pub memory: Bytes,
    /// Whether to favour a short run over a long one.
    pub quick: bool,
}

impl Start<'_> {
    /// The path of the file to start.
    pub fn main_file(&self) -> String {
        self.folder.join(self.main).display().to_string()
    }
}

/// How to start a program.
pub(super) struct Launch {
    pub command: Vec<String>,
    pub environment: Vec<String>,
    /// What it reads besides its toolchain and its own files.
    pub read: Vec<PathBuf>,
    pub profile: Profile,
    /// Memory for the runtime itself, on top of the limit.
    pub overhead: Bytes,
    /// Whether `quick` made a difference, so that a long run should be repeated without it.
    pub hurried: bool,
}

impl Launch {
    /// Just `command`.
    pub fn new(command: Vec<String>, profile: Profile) -> Self {
        Self {
            command,
            environment: Vec::new(),
            read: Vec::new(),
            profile,
            overhead: Bytes(0),
            hurried: false,
        }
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
