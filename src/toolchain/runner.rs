//! Runs a built program under a case's limits, again if the machine may have decided the outcome.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use super::build::Variant;
use super::call::{Call, Effort, Input, Run};
use super::compile::Executable;
use super::error::Error;
use super::host::Host;
use super::language::{Gain, Launch, Start};
use super::registry::InstalledLanguage;
use super::retry::{self, Attempt, Decision};
use super::{sanitizer, symbolize};
use crate::sandbox::{Caps, End, Extension, Job, Outcome, Profile, Stop};
use crate::units::Bytes;

/// The most that an optimised run may take, and so the most that one can waste.
const LONGEST_OPTIMISED_RUN: Duration = Duration::from_secs(3);
/// What a program may spend, besides on its input and its memory, while its time is mostly overhead.
const STARTING: Duration = Duration::from_millis(10);
/// The speed of a program that does little but read and print in a slow way.
const BYTES_READ_A_MILLISECOND: u64 = 10_000;
const STDERR_READ: Bytes = Bytes::kib(256);

/// One program's files, and the machine and tools that run them.
pub(super) struct Runner<'a> {
    pub host: &'a Host,
    pub installed: &'a InstalledLanguage,
    pub executable: &'a Executable,
    pub variant: &'a Variant,
}

impl Runner<'_> {
    /// Runs it with the plain command.
    pub fn run(&self, call: &Call<'_>) -> Result<Run, Error> {
        let (mut job, _files) = self.job(call, self.launch(call, false))?;
        let (limit, wanted) = (job.caps.cpu, job.caps.memory);
        let mut alone = call.effort == Effort::Alone || self.host.settings.jobs <= 1;
        let independent_cores = self.host.machine().independent_cores;
        loop {
            job.caps.memory = wanted.min(self.memory_share(alone));
            let rationed = job.caps.memory < wanted;
            let attempt =
                Attempt { limit, effort: call.effort, alone, rationed, independent_cores };
            (job.caps.cpu, job.caps.extension) = attempt.cpu_cap();
            let (mut outcome, overlapped) = self.execute(&job, call.input, alone)?;
            let answered = call.status_is_answer && matches!(outcome.facts.end, End::Status(_));
            if let Some(limit) = outcome.suspect.take().filter(|_| !answered) {
                return Err(limit.into());
            }
            match retry::decide(&attempt, &outcome.facts, overlapped) {
                Decision::RepeatAlone => alone = true,
                Decision::MachineTooSmall => {
                    let (has, limit) = (job.caps.memory, call.limits.memory);
                    return Err(Error::SmallMachine { has, limit });
                }
                decision => {
                    if outcome.facts.cpu > limit {
                        outcome.facts.stop.get_or_insert(Stop::Cpu);
                    }
                    return self.finish(outcome, decision == Decision::Settled);
                }
            }
        }
    }

    /// Runs it in its language's faster way, if there is one. Only a run that ends well within the limits is returned.
    pub fn run_optimised(&self, call: &Call<'_>) -> Result<Option<Run>, Error> {
        let launch = self.launch(call, true);
        let Some(gain) = launch.gain else { return Ok(None) };
        let (mut job, _files) = self.job(call, launch)?;
        let most = (job.caps.cpu / 2).min(LONGEST_OPTIMISED_RUN);
        job.caps.cpu = match gain {
            Gain::ShortRuns => most,
            Gain::Overhead => {
                let reading = Duration::from_millis(call.input.size()? / BYTES_READ_A_MILLISECOND);
                most.min(STARTING + reading)
            }
        };
        (job.caps.extension, job.caps.wall) =
            (Extension::WhileGrowing(most - job.caps.cpu), most * 2);
        job.caps.memory = Bytes(job.caps.memory.0 / 2).min(self.memory_share(false));
        let (outcome, _) = self.execute(&job, call.input, false)?;
        outcome.facts.succeeded().then(|| self.finish(outcome, true)).transpose()
    }

    /// Most programs use far less memory than the limit. So all start at once with a share of the machine, and only
    /// one that outgrows its share needs the machine to itself.
    fn memory_share(&self, alone: bool) -> Bytes {
        let jobs = if alone { 1 } else { self.host.settings.jobs.max(1) };
        Bytes(self.host.machine().memory.0 / jobs as u64)
    }

    fn launch(&self, call: &Call<'_>, optimised: bool) -> Launch {
        self.installed.language.launch(&Start {
            host: self.host,
            toolchain: &self.installed.toolchain,
            folder: self.executable.folder.path(),
            main: &self.executable.product.main,
            standalone: self.executable.product.standalone,
            memory: call.limits.memory,
            optimised,
        })
    }

    /// The job at the call's own limits, and the temporary files that it needs until it ends.
    fn job(&self, call: &Call<'_>, launch: Launch) -> Result<(Job, Vec<TempPath>), Error> {
        let Launch { mut command, mut environment, mut read, mut profile, overhead, .. } = launch;
        command.extend_from_slice(call.arguments);
        environment
            .extend(["PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C.UTF-8"].map(String::from));
        if *self.variant == Variant::Sanitized {
            profile = Profile::Sanitized;
            environment.extend(sanitizer::ENVIRONMENT.map(String::from));
        }
        if !self.executable.product.standalone {
            read.extend_from_slice(&self.installed.readable);
        }
        read.push(self.executable.folder.path().to_owned());

        let mut temporary = Vec::new();
        let on_disk = |&(name, content): &(&str, Input<'_>)| -> io::Result<(String, PathBuf)> {
            let source = match content {
                Input::File(path) => std::path::absolute(path)?,
                Input::Text(text) => {
                    let mut file = NamedTempFile::new_in(self.host.scratch.path())?;
                    file.write_all(text.as_bytes())?;
                    temporary.push_mut(file.into_temp_path()).to_path_buf()
                }
            };
            Ok((name.to_owned(), source))
        };
        let files = call.files.iter().map(on_disk).collect::<io::Result<_>>()?;
        let write = call.exchange.map(Path::to_owned).into_iter().collect();

        let cpu = Duration::from_millis(self.installed.time_limit_ms(call.limits.time_ms));
        let memory = Bytes(call.limits.memory.0.saturating_add(overhead.0));
        let caps = Caps {
            cpu,
            extension: Extension::None,
            wall: cpu * 2 + Duration::from_secs(1),
            memory,
            output: call.limits.output,
        };
        Ok((
            Job { command, environment, folder: None, files, read, write, profile, caps },
            temporary,
        ))
    }

    fn execute(&self, job: &Job, input: Input<'_>, alone: bool) -> Result<(Outcome, bool), Error> {
        Ok(match input {
            Input::Text(text) => self.host.take_turn(job, &mut text.as_bytes(), alone),
            Input::File(path) => self.host.take_turn(job, &mut File::open(path)?, alone),
        }?)
    }

    fn finish(&self, outcome: Outcome, settled: bool) -> Result<Run, Error> {
        let mut stderr = String::from_utf8_lossy(&outcome.stderr_tail(STDERR_READ.0)?).into_owned();
        if !stderr.is_empty() {
            stderr = stderr.replace(&format!("{}/", self.executable.folder.path().display()), "");
        }
        if *self.variant == Variant::Sanitized {
            let Executable { folder, product } = self.executable;
            stderr = symbolize::report(self.host, folder.path(), &product.main, &stderr)
                .unwrap_or(stderr);
        }
        let (language, facts) = (&self.installed.language, outcome.facts);
        let symptom = if facts.succeeded() { None } else { language.symptom(&stderr) };
        let crash_heading = language.crash_heading();
        Ok(Run { facts, settled, symptom, stderr, crash_heading, outcome })
    }
}
