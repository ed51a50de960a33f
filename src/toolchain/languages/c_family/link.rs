//! Links a compiled entry file, with the submission's other sources if it turns out to need them.

use super::library::Library;
use super::{Dialect, driver, linker};
use crate::results::BuildFailure;
use crate::toolchain::build::Product;
use crate::toolchain::find::words;
use crate::toolchain::workspace::{Step, Workspace};
use crate::toolchain::{Error, Feature};

pub(super) const PROGRAM: &str = "program";

/// Makes the program from `object`.
pub(super) fn program(
    dialect: &Dialect,
    workspace: &Workspace<'_>,
    object: &str,
) -> Result<Result<Product, BuildFailure>, Error> {
    let own_tmpfile = own_tmpfile(dialect, workspace)?;
    let objects: Vec<&str> = [object].into_iter().chain(own_tmpfile.as_deref()).collect();
    let (linked, standalone) = link_quickly(workspace, &objects)?;
    if linked.succeeded {
        Ok(Ok(Product { standalone, ..Product::at(PROGRAM) }))
    } else if linked.log.to_lowercase().contains("undefined") {
        Library { dialect, workspace, objects: &objects }.complete(linked)
    } else {
        Ok(Err(linked.failure()))
    }
}

/// An object with a `tmpfile` that works in the sandbox, if the sources may call it.
fn own_tmpfile(dialect: &Dialect, workspace: &Workspace<'_>) -> Result<Option<String>, Error> {
    if !workspace.build.sources.files.values().any(|text| text.contains("tmpfile")) {
        return Ok(None);
    }
    let [source, object] =
        ["c", "o"].map(|extension| format!("{}/tmpfile.{extension}", Workspace::WORK));
    workspace.stage(&source, include_str!("tmpfile.c"))?;
    Ok(dialect.compile(workspace, &source, &object, None)?.succeeded.then_some(object))
}

/// Links statically if it may, or else plainly, so that an error is always a plain link's. Also says which it did.
pub(super) fn link_quickly(
    workspace: &Workspace<'_>,
    inputs: &[&str],
) -> Result<(Step, bool), Error> {
    if let Some(arguments) = linker::static_arguments(workspace) {
        let step = link(workspace, inputs, &arguments)?;
        if step.succeeded {
            return Ok((step, true));
        }
    }
    Ok((link(workspace, inputs, &[])?, false))
}

fn link(workspace: &Workspace<'_>, inputs: &[&str], arguments: &[String]) -> Result<Step, Error> {
    // Inputs first: the teacher's flags may name libraries.
    let mut command = driver(workspace);
    command.splice(1..1, words(inputs));
    command.extend_from_slice(arguments);
    command.extend(words(&["-lm", "-pthread", "-o", &format!("{}/{PROGRAM}", Workspace::OUT)]));
    // The linker writes the same bytes with huge pages, in three quarters of the time.
    let huge_pages = workspace.host.settings.uses(Feature::HugePages).then_some(linker::HUGE_PAGES);
    workspace.run_with(command, Some(linker::HUGE_PAGE_SETTINGS.as_ref()), huge_pages)
}
