//! What runs a job: the sandbox, or a fake in unit tests. Nothing here is particular to one operating system.

use std::io::{self, Read};

use super::job::{Facts, Job};
use crate::units::Bytes;

/// Runs jobs, from any number of threads.
pub trait Executor: Send + Sync {
    /// Runs `job` to its end, with a private copy of `input` as its standard input.
    fn run(&self, job: &Job, input: &mut dyn Read) -> Result<Outcome, Error>;

    /// What it found out about the machine.
    fn machine(&self) -> &Machine;
}

/// The conditions under which every job runs.
#[derive(Debug, Clone, Default)]
pub struct Machine {
    /// The protections in force.
    pub protections: Protections,
    /// The memory that all running programs together can count on.
    pub memory: Bytes,
    /// The limits that the grader itself is under, and cannot lift.
    pub inherited_limits: Vec<InheritedLimit>,
    /// Whether a program gets the same addresses on every run.
    pub fixed_addresses: bool,
    /// Whether a busy core leaves the others as fast as before: none shares its hardware, and their speed is fixed.
    pub independent_cores: bool,
    /// The processor, the size of the memory and the kernel, in words. They decide a program's time.
    pub description: String,
}

/// A limit that came from the grader's shell or service.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[error(
    "cotejo was started with a hard limit on {what} of {value}, which can make a right program fail: start it from a shell or service without `ulimit {option}`"
)]
pub struct InheritedLimit {
    /// What it limits.
    pub what: &'static str,
    /// The option of `ulimit` that sets it.
    pub option: &'static str,
    /// Its value, with its unit.
    pub value: String,
}

/// The executor's own failure. It is never the program's.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system lacks what confinement needs.
    #[error(
        "the sandbox cannot start: {0}\nRun `cotejo doctor` for a remedy, or pass --no-sandbox if you trust every program."
    )]
    Unavailable(String),
    /// The program never ran.
    #[error("cannot start {program}: {cause}")]
    Start {
        /// Its path.
        program: String,
        /// What the system said.
        cause: String,
    },
    /// A launcher, or a file for the program's streams, failed.
    #[error("the sandbox failed: {0}")]
    Io(#[from] io::Error),
}

/// The protections in force.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Protections {
    /// The kernel's Landlock version, if Landlock and seccomp apply.
    pub landlock: Option<u32>,
    /// Whether programs also get their own user, process, mount and IPC namespaces.
    pub namespaces: bool,
}

impl Protections {
    /// Their names, for results and cache keys.
    pub fn names(&self) -> Vec<String> {
        let confined = self.landlock.is_some();
        let all = [("landlock", confined), ("seccomp", confined), ("namespaces", self.namespaces)];
        all.into_iter().filter(|&(_, on)| on).map(|(name, _)| name.to_owned()).collect()
    }
}

/// What a finished program wrote to one stream. It may be large, so it is read only when asked for.
pub(super) trait Stream: Send + Sync {
    /// Its length in bytes.
    fn size(&self) -> io::Result<u64>;

    /// `length` bytes from `start`, all within its size.
    fn part(&self, start: u64, length: u64) -> io::Result<Vec<u8>>;
}

/// A finished job. Nothing can write to its streams any more.
pub struct Outcome {
    /// What happened.
    pub facts: Facts,
    /// The inherited limit that may be why it failed.
    pub suspect: Option<InheritedLimit>,
    pub(super) stdout: Box<dyn Stream>,
    pub(super) stderr: Box<dyn Stream>,
}

impl Outcome {
    /// All of standard output.
    pub fn stdout(&self) -> io::Result<Vec<u8>> {
        self.stdout.part(0, self.stdout.size()?)
    }

    /// The first `length` bytes of standard error, then those of standard output.
    pub fn heads(&self, length: u64) -> io::Result<Vec<u8>> {
        let head = |stream: &dyn Stream| stream.part(0, stream.size()?.min(length));
        Ok([head(&*self.stderr)?, head(&*self.stdout)?].concat())
    }

    /// The last `length` bytes of standard error.
    pub fn stderr_tail(&self, length: u64) -> io::Result<Vec<u8>> {
        let size = self.stderr.size()?;
        self.stderr.part(size.saturating_sub(length), size.min(length))
    }
}
