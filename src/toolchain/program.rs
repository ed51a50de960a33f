//! A program that has built, and the two ways to run it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::build::{Build, Variant};
use super::call::{Call, Effort, Run};
use super::compile::{self, Executable, Record};
use super::error::Error;
use super::host::Host;
use super::registry::InstalledLanguage;
use super::runner::Runner;
use super::{health, variation};
use crate::cache::{Key, KeyBuilder};

/// A program that has built. If the build was recalled, its files are only fetched when it has to run.
pub struct Program {
    host: Arc<Host>,
    installed: Arc<InstalledLanguage>,
    build: Build,
    record: Record,
    executable: OnceLock<Result<Executable, Error>>,
    /// Where that was linked statically, the files for plain runs. Most programs that pass never need them.
    plain: OnceLock<Result<Executable, Error>>,
    /// Whether one of its failures was repeated, to see if its output varies.
    was_repeated: AtomicBool,
}

impl Program {
    pub(super) fn new(
        host: Arc<Host>,
        installed: Arc<InstalledLanguage>,
        build: Build,
        record: Record,
        executable: Option<Executable>,
    ) -> Self {
        let executable = executable.map_or_else(OnceLock::new, |ready| Ok(ready).into());
        Self {
            host,
            installed,
            build,
            record,
            executable,
            plain: OnceLock::new(),
            was_repeated: false.into(),
        }
    }

    /// Changes with anything in the program, its runtime, its sandbox or the machine.
    pub fn identity(&self) -> Key {
        let machine = self.host.machine();
        let conditions = (&machine.description, machine.fixed_addresses, self.time_factor());
        KeyBuilder::new("program on this machine")
            .key(self.record.identity)
            .value(&conditions)
            .finish()
    }

    /// What its language multiplies every time limit by.
    pub fn time_factor(&self) -> f64 {
        self.installed.time_factor
    }

    /// The time that it gets in a call whose limit is `stated_ms`.
    pub fn time_limit_ms(&self, stated_ms: u64) -> u64 {
        self.installed.time_limit_ms(stated_ms)
    }

    /// What it was built from.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// The first warnings of its build, each as the compiler's one line.
    pub fn warnings(&self) -> &[String] {
        &self.record.product.warnings
    }

    /// Runs it with the plain command. A failure is only returned once its toolchain is known to be whole.
    pub fn run(&self, call: &Call<'_>) -> Result<Run, Error> {
        let run = self.runner(self.plain_executable()?).run(call)?;
        if run.facts.stop.is_none() && !run.facts.succeeded() && !call.status_is_answer {
            health::verify(&self.host, &self.installed)?;
            health::verify_modules(&self.installed, &self.build, &run.stderr)?;
        }
        Ok(run)
    }

    /// Runs it for a verdict, and returns the run with the failure that `judge` finds in it, if any.
    ///
    /// This is the only way to an optimised run. Such a run stands only if it passes, well within the limits. Every
    /// other outcome is decided by a plain run, so no optimisation can cost a mark.
    pub fn run_and_judge<Failure, E: From<Error>>(
        &self,
        call: &Call<'_>,
        mut judge: impl FnMut(&Run) -> Result<Option<Failure>, E>,
    ) -> Result<(Run, Option<Failure>), E> {
        if self.build.variant == Variant::Plain
            && let Some(run) = self.runner(self.executable()?).run_optimised(call)?
            && matches!(judge(&run), Ok(None))
        {
            return Ok((run, None));
        }
        let run = self.run(call)?;
        let failure = judge(&run)?;
        Ok((run, failure))
    }

    /// Whether another run of `call` prints or ends otherwise than `failed`. Only one failure of a program is repeated.
    ///
    /// It may wait some seconds for the clock, so a search does not ask.
    pub fn varies(&self, call: &Call<'_>, failed: &Run) -> Result<bool, Error> {
        let once = Call { effort: Effort::Once, ..*call };
        Ok(self.build.variant == Variant::Plain
            && variation::is_worth_repeating(failed)
            && !self.was_repeated.swap(true, Ordering::Relaxed)
            && variation::varies(&self.build, failed, || self.run(&once))?)
    }

    fn runner<'a>(&'a self, executable: &'a Executable) -> Runner<'a> {
        Runner {
            host: &self.host,
            installed: &self.installed,
            executable,
            variant: &self.build.variant,
        }
    }

    fn executable(&self) -> Result<&Executable, Error> {
        let restore = || compile::restore(&self.host, &self.installed, &self.build, &self.record);
        self.executable.get_or_init(restore).as_ref().map_err(Error::clone)
    }

    fn plain_executable(&self) -> Result<&Executable, Error> {
        let Self { host, installed, build, record, .. } = self;
        if !record.product.standalone {
            return self.executable();
        }
        let link = || compile::plain(host, installed, build, record, self.executable()?);
        self.plain.get_or_init(link).as_ref().map_err(Error::clone)
    }
}
