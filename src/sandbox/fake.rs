//! An executor for unit tests. It starts no process and reads no clock: a closure says what each job does.

use std::io::{self, Read};
use std::sync::Mutex;
use std::time::Duration;

use super::executor::{Error, Executor, Machine, Outcome, Stream};
use super::job::{End, Facts, Job, Stop};
use crate::units::Bytes;

/// What a program would do if nothing stopped it.
#[derive(Debug, Clone)]
pub struct Behaviour {
    pub stdout: String,
    pub stderr: String,
    pub end: End,
    pub cpu: Duration,
    /// Its time waiting for a core.
    pub waited: Duration,
    pub memory: Bytes,
}

impl Behaviour {
    /// Prints `stdout` and exits with status 0, at once.
    pub fn prints(stdout: &str) -> Self {
        Self {
            stdout: stdout.to_owned(),
            stderr: String::new(),
            end: End::Status(0),
            cpu: Duration::from_millis(1),
            waited: Duration::ZERO,
            memory: Bytes::mib(1),
        }
    }
}

/// From a job and its input to what the program does.
type Script = dyn Fn(&Job, &str) -> Behaviour + Send + Sync;

/// Applies each job's caps on CPU time and memory to what its script says, and remembers the jobs.
pub struct Fake {
    script: Box<Script>,
    jobs: Mutex<Vec<Job>>,
    machine: Machine,
}

impl Fake {
    /// The memory of the machine that it pretends to be.
    pub const MEMORY: Bytes = Bytes::gib(16);

    pub fn new(script: impl Fn(&Job, &str) -> Behaviour + Send + Sync + 'static) -> Self {
        let machine = Machine { memory: Self::MEMORY, ..Machine::default() };
        Self { script: Box::new(script), jobs: Mutex::default(), machine }
    }

    /// The jobs so far, in the order that they started.
    pub fn jobs(&self) -> Vec<Job> {
        self.jobs.lock().unwrap().clone()
    }
}

impl Executor for Fake {
    fn run(&self, job: &Job, input: &mut dyn Read) -> Result<Outcome, Error> {
        self.jobs.lock().unwrap().push(job.clone());
        let Behaviour { stdout, stderr, end, cpu, waited, memory } =
            (self.script)(job, &io::read_to_string(input)?);
        let cap = job.caps.cpu_for(memory, waited, cpu + waited);
        let stop = if memory > job.caps.memory {
            Some(Stop::Memory)
        } else {
            (cpu > cap).then_some(Stop::Cpu)
        };
        let (cpu, memory) = (cpu.min(cap), memory.min(job.caps.memory));
        let end = if stop.is_some() { End::Killed } else { end };
        let facts = Facts { end, stop, cpu, wall: cpu + waited, waited, memory };
        Ok(Outcome { facts, suspect: None, stdout: Box::new(stdout), stderr: Box::new(stderr) })
    }

    fn machine(&self) -> &Machine {
        &self.machine
    }
}

impl Stream for String {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn part(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        Ok(self.as_bytes()[start as usize..][..length as usize].to_vec())
    }
}
