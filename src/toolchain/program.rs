//! A program that has built, and the two ways to run it.

use std::sync::{Arc, OnceLock};

use super::build::Build;
use super::call::{Call, Run};
use super::compile::{self, Executable, Record};
use super::error::Error;
use super::health;
use super::host::Host;
use super::registry::InstalledLanguage;
use super::runner::Runner;
use crate::cache::Key;

/// A program that has built. If the build was recalled, its files are only fetched when it has to run.
pub struct Program {
    host: Arc<Host>,
    installed: Arc<InstalledLanguage>,
    build: Build,
    record: Record,
    executable: OnceLock<Result<Executable, Error>>,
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
        Self { host, installed, build, record, executable }
    }

    /// Changes with anything in the program, its runtime or its sandbox.
    pub fn identity(&self) -> Key {
        self.record.identity
    }

    /// What it was built from.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// The first warnings of its build, each as the compiler's one line.
    pub fn warnings(&self) -> &[String] {
        &self.record.product.warnings
    }

    /// Runs it with the plain command. A failure is only returned once its toolchain is known to work.
    pub fn run(&self, call: &Call<'_>) -> Result<Run, Error> {
        let run = self.runner()?.run(call)?;
        if run.facts.stop.is_none() && !run.facts.succeeded() && !call.status_is_answer {
            health::verify(&self.host, &self.installed)?;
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
        if let Some(run) = self.runner()?.run_optimised(call)?
            && matches!(judge(&run), Ok(None))
        {
            return Ok((run, None));
        }
        let run = self.run(call)?;
        let failure = judge(&run)?;
        Ok((run, failure))
    }

    fn runner(&self) -> Result<Runner<'_>, Error> {
        let Self { host, installed, build, record, .. } = self;
        let restore = || compile::restore(host, installed, build, record);
        let executable = self.executable.get_or_init(restore).as_ref().map_err(Error::clone)?;
        Ok(Runner { host, installed, executable, variant: &build.variant })
    }
}
