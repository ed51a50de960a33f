//! What the grader asks of an executor, and what it gets back.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::units::Bytes;

/// The most that a program may keep in its scratch folder.
pub(super) const DISK: Bytes = Bytes::mib(256);
/// The most files and folders that it may keep there.
pub(super) const FILES: u64 = 10_000;
/// The most threads that it may have, over all its processes.
pub(super) const THREADS: u64 = 256;

/// One program to run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    /// The program's absolute path, then its arguments. No shell is involved.
    pub command: Vec<String>,
    /// `NAME=value` pairs. Nothing is inherited; `HOME` and `TMPDIR` are the scratch folder.
    pub environment: Vec<String>,
    /// The working folder; `None` is the scratch folder.
    pub folder: Option<PathBuf>,
    /// Files to copy into the scratch folder first: each one's relative path there, and its source.
    pub files: Vec<(String, PathBuf)>,
    /// The files and folders that it may read and execute.
    pub read: Vec<PathBuf>,
    /// The folders that it may write, besides its scratch folder.
    pub write: Vec<PathBuf>,
    /// What sort of program it is.
    pub profile: Profile,
    /// When it is stopped.
    pub caps: Caps,
}

/// What a sort of program needs beyond reading, writing and starting threads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Profile {
    /// Nothing. One allocation far past this limit stops it, touched or not.
    Native(Bytes),
    /// A virtual machine or an interpreter, which may reserve vast address ranges.
    Runtime,
    /// As `Runtime`, and LeakSanitizer may stop the program's threads to scan them.
    Sanitized,
    /// As `Runtime`, and it may start processes.
    Build,
}

/// The points at which a program is stopped.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Caps {
    /// CPU time.
    pub cpu: Duration,
    /// More CPU time, for as long as the program qualifies for it.
    pub extension: Extension,
    /// Time on the clock, less the time spent waiting for a core.
    pub wall: Duration,
    /// Resident memory, the stack included.
    pub memory: Bytes,
    /// The size of standard output, of standard error, and of any one file.
    pub output: Bytes,
}

/// CPU time on top of a cap, which depends on how the run is going.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Extension {
    /// None.
    None,
    /// This much, if the program is [open to interference](Facts::is_open_to_interference).
    IfSlowed(Duration),
    /// A millisecond for each MiB that the program has filled, up to this much.
    WhileGrowing(Duration),
}

impl Caps {
    /// The cap on CPU time of a program with this peak memory, which `waited` for a core during `wall`.
    pub(super) fn cpu_for(&self, memory: Bytes, waited: Duration, wall: Duration) -> Duration {
        match self.extension {
            Extension::IfSlowed(more) if is_open_to_interference(memory, waited, wall) => {
                self.cpu + more
            }
            Extension::WhileGrowing(most) => {
                self.cpu + most.min(Duration::from_millis(memory.0 >> 20))
            }
            Extension::IfSlowed(_) | Extension::None => self.cpu,
        }
    }

    /// The most that [`cpu_for`](Self::cpu_for) can be.
    pub(super) fn most_cpu(&self) -> Duration {
        self.cpu_for(Bytes(u64::MAX), Duration::ZERO, Duration::ZERO)
    }
}

/// A program this small works from its own core's cache, since most of its size is the system's libraries.
const FITS_IN_A_CORE: Bytes = Bytes::mib(6);

fn is_open_to_interference(memory: Bytes, waited: Duration, wall: Duration) -> bool {
    memory > FITS_IN_A_CORE || shared_its_core(waited, wall)
}

fn shared_its_core(waited: Duration, wall: Duration) -> bool {
    waited > wall / 10
}

/// What happened.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Facts {
    /// How the program ended. Read `stop` first: the sandbox's own kill looks like a crash.
    pub end: End,
    /// The cap that it passed, if any.
    pub stop: Option<Stop>,
    /// Its CPU time, user and system.
    pub cpu: Duration,
    /// Its time on the clock.
    pub wall: Duration,
    /// The part of that time in which it was ready to run, and the machine was busy with something else.
    pub waited: Duration,
    /// Its peak resident memory.
    pub memory: Bytes,
}

impl Facts {
    /// Whether it took turns on a core with other work, the grader's or not.
    pub fn shared_its_core(&self) -> bool {
        shared_its_core(self.waited, self.wall)
    }

    /// Whether other work could slow it even on independent cores: it shared its own, or needs the common cache.
    pub fn is_open_to_interference(&self) -> bool {
        is_open_to_interference(self.memory, self.waited, self.wall)
    }

    /// Whether it ended by itself with status 0, within every cap.
    pub fn succeeded(&self) -> bool {
        self.stop.is_none() && self.end == End::Status(0)
    }
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// It exited with this status.
    Status(i32),
    /// It crashed.
    Crash(Crash),
    /// It was killed: at a cap, or else by the system or a person.
    Killed,
}

impl End {
    /// The usual name of the signal, unless it exited. Results use these names on every system.
    pub fn signal(self) -> Option<String> {
        let name = match self {
            Self::Status(_) => return None,
            Self::Killed => "SIGKILL",
            Self::Crash(Crash::InvalidAccess) => "SIGSEGV",
            Self::Crash(Crash::Abort) => "SIGABRT",
            Self::Crash(Crash::Arithmetic) => "SIGFPE",
            Self::Crash(Crash::IllegalInstruction) => "SIGILL",
            Self::Crash(Crash::BusError) => "SIGBUS",
            Self::Crash(Crash::Trap) => "SIGTRAP",
            Self::Crash(Crash::Terminated) => "SIGTERM",
            Self::Crash(Crash::BrokenPipe) => "SIGPIPE",
            Self::Crash(Crash::Alarm) => "SIGALRM",
            Self::Crash(Crash::BadSystemCall) => "SIGSYS",
            Self::Crash(Crash::Other(number)) => return Some(number.to_string()),
        };
        Some(name.to_owned())
    }
}

/// Why a program crashed, whatever number the system gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    /// It used memory that is not its own.
    InvalidAccess,
    /// It called `abort`, as a failed assertion or an uncaught exception does.
    Abort,
    /// It divided an integer by zero.
    Arithmetic,
    /// It reached an instruction that the processor refuses.
    IllegalInstruction,
    /// It used an address with nothing behind it.
    BusError,
    /// It reached a breakpoint.
    Trap,
    /// It was asked to end.
    Terminated,
    /// It wrote to a closed pipe.
    BrokenPipe,
    /// Its own timer ran out.
    Alarm,
    /// It made a forbidden system call.
    BadSystemCall,
    /// Anything else, by the system's own number.
    Other(i32),
}

/// A cap that a program passed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// CPU time.
    Cpu,
    /// Time on the clock.
    Wall,
    /// Resident memory.
    Memory,
    /// Resident memory, most of it stack.
    Stack,
    /// One allocation far past the limit.
    Allocation,
    /// Standard output.
    Stdout,
    /// Standard error.
    Stderr,
    /// The size or number of its files.
    Disk,
    /// The number of its threads.
    Threads,
}
