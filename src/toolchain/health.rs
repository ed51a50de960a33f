//! Tells a broken toolchain from a broken submission.

use super::build::Build;
use super::call::{Call, Effort, Input};
use super::compile::compile;
use super::error::Error;
use super::host::Host;
use super::registry::InstalledLanguage;
use super::runner::Runner;
use crate::units::Limits;

/// Makes sure that a failure is the student's: the language's own sample must build and run.
pub(super) fn verify(host: &Host, installed: &InstalledLanguage) -> Result<(), Error> {
    let check = || {
        let Some((name, text)) = installed.language.sample() else { return Ok(()) };
        let build = Build::of_text(name, text);
        let (_, executable) =
            compile(host, installed, &build)?.map_err(|failure| installed.broken(failure.log))?;
        let runner = Runner { host, installed, executable: &executable, variant: &build.variant };
        let run = runner.run(&Call::on(Input::Text(""), Limits::default(), Effort::Once))?;
        if run.facts.succeeded() && run.stdout()?.trim_ascii() == b"ok" {
            Ok(())
        } else {
            Err(installed.broken(run.stderr))
        }
    };
    installed.health.get_or_init(check).clone()
}
