//! Runs a built program under a case's limits, again if the machine's load may have decided the outcome.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::language::{Build, Start, Variant};
use super::workshop::{Installed, Kit, Record, Workshop};
use super::{Error, Lever, sanitizer};
use crate::cache::Key;
use crate::results::Note;
use crate::results::judge::Symptom;
use crate::sandbox::{Caps, End, Facts, Job, Outcome, Profile, Stop};
use crate::units::{Bytes, Limits};

/// Past this, a run that was tuned to start quickly is repeated with the runtime's full optimiser.
const SHORT_RUN: Duration = Duration::from_secs(3);
const STDERR_READ: Bytes = Bytes::kib(256);
const STDERR_LINES: usize = 10;
const STDERR_BYTES: usize = 1000;

/// A program that has built. If the build was recalled, its files are only fetched when it has to run.
pub struct Program {
    workshop: Arc<Workshop>,
    kit: Arc<Kit>,
    build: Build,
    record: Record,
    installed: OnceLock<Result<Installed, Error>>,
}

/// How much care a run's timing gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Enough for a verdict: a near miss is run again alone.
    Fair,
    /// One run, stopped at the time limit.
    Once,
    /// As `Once`, while nothing else runs.
    Alone,
}

/// A run's standard input.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// This text.
    Text(&'a str),
    /// A copy of this file.
    File(&'a Path),
}

/// One run to make.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    /// What it reads.
    pub input: Input<'a>,
    /// What it may use.
    pub limits: Limits,
    /// How much care its timing gets.
    pub effort: Effort,
    /// Its arguments.
    pub arguments: &'a [String],
    /// A folder that it may read and write, besides its own scratch folder.
    pub exchange: Option<&'a Path>,
}

impl<'a> Call<'a> {
    /// A run without arguments, as students' programs get.
    pub fn on(input: Input<'a>, limits: Limits, effort: Effort) -> Self {
        Self { input, limits, effort, arguments: &[], exchange: None }
    }
}

/// One finished run.
pub struct Run {
    /// What happened. Any time over the limit is [`Stop::Cpu`].
    pub facts: Facts,
    /// Whether it would end the same way on an idle machine.
    pub settled: bool,
    /// What the runtime blamed, if the program failed.
    pub symptom: Option<Symptom>,
    /// The last part of standard error, with no path of this machine.
    pub stderr: String,
    crash_heading: Option<&'static str>,
    outcome: Outcome,
}

impl Program {
    pub(super) fn new(
        workshop: &Arc<Workshop>,
        kit: Arc<Kit>,
        build: &Build,
        record: Record,
        installed: Option<Installed>,
    ) -> Self {
        let installed = installed.map_or_else(OnceLock::new, |installed| Ok(installed).into());
        Self { workshop: workshop.clone(), kit, build: build.clone(), record, installed }
    }

    /// Changes with anything in the program, its runtime or its sandbox.
    pub fn identity(&self) -> Key {
        self.record.identity
    }

    /// What it was built from.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// What was adapted so that it builds.
    pub fn notes(&self) -> &[Note] {
        &self.record.product.notes
    }

    /// The helpers between which the build could only guess. If there are any, it may not be the student's program.
    pub fn rivals(&self) -> &[String] {
        &self.record.product.rivals
    }

    /// Runs it. A failure is only returned as the program's once its toolchain is known to work.
    pub fn run(&self, call: &Call<'_>) -> Result<Run, Error> {
        let run = self.attempt(call)?;
        if run.facts.stop.is_none() && !run.facts.succeeded() && call.exchange.is_none() {
            self.workshop.verify(&self.kit)?;
        }
        Ok(run)
    }

    pub(super) fn attempt(&self, call: &Call<'_>) -> Result<Run, Error> {
        let Call { limits, effort, .. } = *call;
        let fetch = || self.workshop.fetch(&self.kit, &self.build, &self.record);
        let installed = self.installed.get_or_init(fetch).as_ref().map_err(Error::clone)?;
        let limit = Duration::from_millis(limits.time_ms);
        // Neighbours on the same core or cache can slow a program by half, so it gets that long before it is stopped.
        let margin = if effort == Effort::Fair {
            (limit / 2).max(limit.min(Duration::from_secs(1)))
        } else {
            Duration::ZERO
        };
        let (mut quick, mut alone) = (self.workshop.uses(Lever::QuickJit), effort == Effort::Alone);
        loop {
            let (mut job, hurried) = self.job(installed, limits, quick);
            job.command.extend_from_slice(call.arguments);
            job.write.extend(call.exchange.map(Path::to_owned));
            let hurried = hurried && effort == Effort::Fair;
            job.caps.cpu = if hurried {
                limit.min(SHORT_RUN)
            } else if alone {
                limit
            } else {
                limit + margin
            };
            // Most programs use far less than the limit. So all start at once with a share of the machine, and
            // only one that outgrows its share needs the machine to itself.
            let jobs = if alone { 1 } else { self.workshop.plan.jobs.max(1) as u64 };
            let share = Bytes(self.workshop.memory.0 / jobs);
            let rationed = share < job.caps.memory;
            job.caps.memory = job.caps.memory.min(share);
            let outcome = match call.input {
                Input::Text(text) => self.workshop.sandbox().run(&job, &mut text.as_bytes(), alone),
                Input::File(path) => {
                    self.workshop.sandbox().run(&job, &mut File::open(path)?, alone)
                }
            }?;

            let mut facts = outcome.facts;
            let near_miss = facts.stop.is_none() && facts.cpu > limit;
            let killed_from_outside =
                facts.stop.is_none() && facts.end == End::Signal(libc::SIGKILL);
            // A program that was computing, and still ran out the clock, may have been starved of a core.
            let starved = facts.stop == Some(Stop::Wall) && facts.cpu > limit / 10;
            let outgrew = matches!(facts.stop, Some(Stop::Memory | Stop::Stack));
            if hurried && (facts.stop == Some(Stop::Cpu) || outgrew && !rationed) {
                quick = false;
            } else if !alone
                && (rationed && outgrew
                    || effort == Effort::Fair && (near_miss || starved || killed_from_outside))
            {
                alone = true;
            } else if rationed && facts.stop == Some(Stop::Memory) {
                return Err(Error::SmallMachine { has: share, limit: limits.memory });
            } else {
                if near_miss {
                    facts.stop = Some(Stop::Cpu);
                }
                let close_call = facts.stop == Some(Stop::Cpu) && facts.cpu < limit + margin;
                let machine_decided = killed_from_outside || rationed && outgrew;
                let settled = !(close_call || machine_decided) && facts.stop != Some(Stop::Wall);
                return self.finish(installed, outcome, facts, settled);
            }
        }
    }

    fn job(&self, installed: &Installed, limits: Limits, quick: bool) -> (Job, bool) {
        let (workshop, toolchain, folder) =
            (&*self.workshop, &self.kit.toolchain, installed.folder.path());
        let start = Start {
            workshop,
            toolchain,
            identity: self.kit.identity,
            folder,
            main: &installed.product.main,
            memory: limits.memory,
            quick,
        };
        let mut launch = self.kit.language.launch(&start);
        launch
            .environment
            .extend(["PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C.UTF-8"].map(String::from));
        if self.build.variant == Variant::Sanitized {
            launch.profile = Profile::Sanitized;
            launch.environment.extend(sanitizer::ENVIRONMENT.map(String::from));
        }
        if !installed.product.standalone {
            launch.read.extend_from_slice(&self.kit.readable);
        }
        launch.read.push(folder.to_owned());
        let cpu = Duration::from_millis(limits.time_ms);
        let memory = Bytes(limits.memory.0.saturating_add(launch.overhead.0));
        let caps =
            Caps { cpu, wall: cpu * 2 + Duration::from_secs(1), memory, output: limits.output };
        let (command, environment, read, profile) =
            (launch.command, launch.environment, launch.read, launch.profile);
        (
            Job { command, environment, folder: None, read, write: Vec::new(), profile, caps },
            launch.hurried,
        )
    }

    fn finish(
        &self,
        installed: &Installed,
        outcome: Outcome,
        facts: Facts,
        settled: bool,
    ) -> Result<Run, Error> {
        let mut stderr = String::from_utf8_lossy(&outcome.stderr_tail(STDERR_READ.0)?).into_owned();
        if !stderr.is_empty() {
            stderr = stderr.replace(&format!("{}/", installed.folder.path().display()), "");
        }
        let language = &self.kit.language;
        let symptom = if facts.succeeded() { None } else { language.symptom(&stderr) };
        Ok(Run {
            facts,
            settled,
            symptom,
            stderr,
            crash_heading: language.crash_heading(),
            outcome,
        })
    }
}

impl Run {
    /// All of standard output.
    pub fn stdout(&self) -> io::Result<Vec<u8>> {
        self.outcome.stdout()
    }

    /// The few lines of standard error that say most: the start of a crash report, or else the end.
    pub fn stderr_excerpt(&self) -> String {
        let text = self.stderr.trim_end();
        match self.crash_heading.and_then(|heading| text.rfind(heading)) {
            Some(start) => {
                let report = &text[start..text.floor_char_boundary(start + STDERR_BYTES)];
                report.lines().take(STDERR_LINES).collect::<Vec<_>>().join("\n")
            }
            None => {
                let tail =
                    &text[text.ceil_char_boundary(text.len().saturating_sub(STDERR_BYTES))..];
                tail.rmatch_indices('\n')
                    .nth(STDERR_LINES - 1)
                    .map_or(tail, |(at, _)| &tail[at + 1..])
                    .to_owned()
            }
        }
    }
}
