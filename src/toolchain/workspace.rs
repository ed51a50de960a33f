//! The place where one build happens: its folders, and a way to run a tool on them in the sandbox.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::artifact;
use super::build::Build;
use super::error::Error;
use super::find::Toolchain;
use super::host::Host;
use crate::cache::Key;
use crate::results::{BuildFailure, Hint};
use crate::sandbox::{Caps, End, Extension, Job, Profile};
use crate::units::Bytes;

/// What each step of a build may use.
pub(super) const CAPS: Caps = Caps {
    cpu: Duration::from_secs(30),
    extension: Extension::None,
    wall: Duration::from_secs(40),
    memory: Bytes::gib(2),
    output: Bytes::mib(512),
};

const LOG_LINES: usize = 24;
const LOG_COLUMNS: usize = 300;
const MOST_WARNINGS: usize = 50;

/// Which runs a build is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// Optimised runs. If it does not link statically, it serves for plain runs too.
    Optimised,
    /// Plain runs. It may reuse what the optimised build left in this folder.
    Plain(Option<&'a Path>),
}

/// One build's folders. Tools run in `src`, and name the others by relative paths, so that neither a program nor a
/// message depends on where it was built.
pub(super) struct Workspace<'a> {
    pub host: &'a Host,
    pub toolchain: &'a Toolchain,
    /// Changes with the toolchain.
    pub identity: Key,
    pub build: &'a Build,
    pub purpose: Purpose<'a>,
    readable: &'a [PathBuf],
    root: TempDir,
    /// Those of the steps that succeeded.
    warnings: RefCell<Vec<String>>,
}

/// How one tool's run ended.
pub(super) struct Step {
    pub succeeded: bool,
    /// All that it printed, with no path of the workspace.
    pub log: String,
    hit_limit: bool,
}

impl<'a> Workspace<'a> {
    /// The folder for what is kept, as tools see it.
    pub const OUT: &'static str = "../out";
    /// A folder for what is not kept.
    pub const WORK: &'static str = "../work";

    /// Makes the folders, all empty.
    pub fn new(
        host: &'a Host,
        toolchain: &'a Toolchain,
        identity: Key,
        readable: &'a [PathBuf],
        build: &'a Build,
        purpose: Purpose<'a>,
    ) -> io::Result<Self> {
        Ok(Self {
            host,
            toolchain,
            identity,
            build,
            purpose,
            readable,
            root: folders(host)?,
            warnings: RefCell::default(),
        })
    }

    /// Another, empty workspace with the same tools, for something that is shared between students.
    pub fn blank(&self) -> io::Result<Self> {
        Ok(Self { root: folders(self.host)?, warnings: RefCell::default(), ..*self })
    }

    /// The absolute path of the sources.
    pub fn source_folder(&self) -> PathBuf {
        self.root.path().join("src")
    }

    /// The absolute path of what is kept.
    pub fn output_folder(&self) -> PathBuf {
        self.root.path().join("out")
    }

    /// Writes one source file.
    pub fn stage(&self, name: &str, text: &str) -> io::Result<()> {
        artifact::write(&self.source_folder(), name, text.as_bytes())
    }

    /// Writes all the submission's files into `folder`.
    pub fn stage_all(&self, folder: &Path) -> io::Result<()> {
        self.build
            .sources
            .files
            .iter()
            .try_for_each(|(name, text)| artifact::write(folder, name, text.as_bytes()))
    }

    /// Runs a tool, which may also read `shared`.
    pub fn run(&self, command: Vec<String>, shared: Option<&Path>) -> Result<Step, Error> {
        self.run_with(command, shared, None)
    }

    /// The same, with one more `NAME=value` in its environment.
    pub fn run_with(
        &self,
        command: Vec<String>,
        shared: Option<&Path>,
        variable: Option<&str>,
    ) -> Result<Step, Error> {
        let path = std::env::var("PATH").unwrap_or_default();
        let own = self.root.path();
        let mut job = Job {
            command,
            environment: vec![
                format!("PATH={path}"),
                "LC_ALL=C.UTF-8".to_owned(),
                "CCACHE_DISABLE=1".to_owned(),
            ],
            folder: Some(self.source_folder()),
            files: Vec::new(),
            read: self.readable.iter().cloned().chain(shared.map(Path::to_owned)).collect(),
            write: vec![own.to_owned()],
            profile: Profile::Build,
            caps: CAPS,
        };
        job.environment.extend(variable.map(str::to_owned));
        let outcome = self.host.execute(&job)?;
        let facts = outcome.facts;
        let log = String::from_utf8_lossy(&outcome.heads(Bytes::mib(1).0)?).into_owned();
        let killed = facts.end == End::Killed
            || !facts.succeeded() && log.lines().any(reports_a_killed_pass);
        if facts.stop.is_none() && killed {
            return Err(Error::System(format!(
                "{} was killed; the machine may be out of memory",
                job.command[0]
            )));
        }
        if !facts.succeeded() && self.host.scratch.is_full() {
            return Err(io::Error::from(io::ErrorKind::StorageFull).into());
        }
        let log = log.replace(&format!("{}/", self.source_folder().display()), "");
        if facts.succeeded() {
            let found =
                log.lines().filter(|it| it.contains(": warning: ") && it.len() <= 2 * LOG_COLUMNS);
            let mut warnings = self.warnings.borrow_mut();
            let room = MOST_WARNINGS - warnings.len();
            warnings.extend(found.take(room).map(str::to_owned));
        }
        Ok(Step { succeeded: facts.succeeded(), log, hit_limit: facts.stop.is_some() })
    }

    /// The first warnings that its tools gave.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.borrow().clone()
    }
}

/// Whether gcc says that its compiler proper, assembler or linker was killed. A student's error starts with a place.
fn reports_a_killed_pass(line: &str) -> bool {
    line.split_once(": fatal error: ").is_some_and(|(tool, what)| {
        !tool.contains([':', ' '])
            && ["Killed signal terminated", "ld terminated with signal 9 "]
                .iter()
                .any(|sign| what.starts_with(sign))
    })
}

fn folders(host: &Host) -> io::Result<TempDir> {
    let root = host.scratch.folder()?;
    ["src", "out", "work"]
        .iter()
        .try_for_each(|folder| std::fs::create_dir(root.path().join(folder)))?;
    Ok(root)
}

impl Step {
    /// Whether another try could end differently. One that hit a limit would only hit it again.
    pub fn is_worth_retrying(&self) -> bool {
        !self.succeeded && !self.hit_limit
    }

    /// The failure as a student sees it: the first errors, without the warnings before them.
    pub fn failure(&self) -> BuildFailure {
        let lines: Vec<&str> = self.log.lines().collect();
        let first_error =
            lines.iter().position(|line| line.contains("error: ") || line.starts_with("error"));
        let first_error = first_error.unwrap_or(0);
        // The lines just above an error say in which function and include it is. Quoted code has a gutter.
        let is_context = |line: &&&str| {
            !line.contains(" | ") && !line.contains("warning") && !line.contains("note: ")
        };
        let start =
            first_error - lines[..first_error].iter().rev().take(4).take_while(is_context).count();
        let shown = lines[start..].iter().take(LOG_LINES).map(|line| {
            match line.char_indices().nth(LOG_COLUMNS) {
                Some((end, _)) => format!("{}…\n", &line[..end]),
                None => format!("{line}\n"),
            }
        });
        let shown = shown.chain((lines.len() - start > LOG_LINES).then(|| "…\n".to_owned()));
        let hints = self.hit_limit.then_some(Hint::BuildLimit).into_iter().collect();
        BuildFailure { log: shown.collect(), hints, would_pass: None }
    }
}

/// `name` as an argument that no tool takes for an option or a file of options.
pub(super) fn argument(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}
