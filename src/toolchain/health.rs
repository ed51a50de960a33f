//! Tells a broken toolchain from a broken submission.

use super::build::Build;
use super::call::{Call, Effort, Input};
use super::compile::compile;
use super::error::Error;
use super::host::Host;
use super::registry::InstalledLanguage;
use super::runner::Runner;
use super::workspace::Purpose;
use crate::units::Limits;

/// Makes sure that a run which failed with `stderr` lacked no module that this machine could have had.
pub(super) fn verify_modules(
    installed: &InstalledLanguage,
    build: &Build,
    stderr: &str,
) -> Result<(), Error> {
    let Some(module) = installed.language.missing_module(stderr) else { return Ok(()) };
    let files = &build.sources.files;
    let is_own = files
        .keys()
        .flat_map(|path| path.split(['/', '.']))
        .any(|part| part.eq_ignore_ascii_case(module));
    // A name that the program made up as it ran may be a hidden case's input.
    let is_imported = files.values().flat_map(|text| text.lines()).any(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        line.contains("import") && words.any(|word| word == module)
    });
    if is_own || !is_imported || module.is_empty() {
        return Ok(());
    }
    Err(Error::MissingModule {
        module: module.to_owned(),
        tool: installed.toolchain.compiler.clone(),
    })
}

/// Makes sure that a failure is the student's: the language's own sample must build and run.
pub(super) fn verify(host: &Host, installed: &InstalledLanguage) -> Result<(), Error> {
    let check = || {
        let Some((name, text)) = installed.language.sample() else { return Ok(()) };
        let build = Build::of_text(name, text);
        let (_, executable) = compile(host, installed, &build, Purpose::Plain(None))?
            .map_err(|failure| installed.broken(failure.log))?;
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
