//! What a language must say about itself.

use std::path::{Path, PathBuf};

use super::build::Product;
use super::error::Error;
use super::find::Toolchain;
use super::host::Host;
use super::workspace::Workspace;
use crate::corpus::LanguageSpec;
use crate::results::{BuildFailure, judge::Symptom};
use crate::sandbox::Profile;
use crate::units::Bytes;

/// One programming language.
pub(super) trait Language: Send + Sync {
    /// Its name in `[language.NAME]`.
    fn name(&self) -> &str;

    /// The extensions of its entry files, in lower case.
    fn extensions(&self) -> Vec<String>;

    /// Finds its tools. This runs them outside the sandbox, so that shims such as pyenv's resolve.
    fn find(&self, spec: &LanguageSpec) -> Result<Toolchain, Error>;

    /// Builds the staged sources into the workspace's output folder.
    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error>;

    /// How to start what `build` made.
    fn launch(&self, start: &Start<'_>) -> Launch;

    /// A file name and a program that prints `ok`, which tell a broken toolchain from a broken submission.
    fn sample(&self) -> Option<(&'static str, &'static str)>;

    /// What a failed program's standard error shows about the cause.
    fn symptom(&self, _stderr: &str) -> Option<Symptom> {
        None
    }

    /// The module that a failed program's standard error says could not be found.
    fn missing_module<'a>(&self, _stderr: &'a str) -> Option<&'a str> {
        None
    }

    /// The text that starts a crash report whose first lines, not its last, say what happened.
    fn crash_heading(&self) -> Option<&'static str> {
        None
    }

    /// Whether it can be built with the sanitizers.
    fn has_sanitizers(&self) -> bool {
        false
    }
}

/// What [`Language::launch`] needs to know.
pub(super) struct Start<'a> {
    pub host: &'a Host,
    pub toolchain: &'a Toolchain,
    /// The folder with the build's files.
    pub folder: &'a Path,
    pub main: &'a str,
    /// Whether it was linked statically.
    pub standalone: bool,
    /// The memory limit.
    pub memory: Bytes,
    /// Whether to start it in a faster way than the plain command, if there is one.
    pub optimised: bool,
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
    /// What it gains over the plain command. `None` if it is the plain command.
    pub gain: Option<Gain>,
}

/// Where an optimised run saves time. It is given up once it has taken longer than that can pay for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gain {
    /// In starting, in reading its input and in filling memory.
    Overhead,
    /// In any run of a few seconds.
    ShortRuns,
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
            gain: None,
        }
    }
}
