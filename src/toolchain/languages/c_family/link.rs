//! Links a compiled entry file, with the submission's other sources if it turns out to need them.

use super::library::Library;
use super::linker::LinkOptions;
use super::{Dialect, driver};
use crate::results::BuildFailure;
use crate::toolchain::Error;
use crate::toolchain::build::Product;
use crate::toolchain::find::words;
use crate::toolchain::workspace::{Step, Workspace};

pub(super) const PROGRAM: &str = "program";

/// Makes the program from `object`.
pub(super) fn program(
    dialect: &Dialect,
    workspace: &Workspace<'_>,
    object: &str,
) -> Result<Result<Product, BuildFailure>, Error> {
    let own_tmpfile = own_tmpfile(dialect, workspace)?;
    let objects: Vec<&str> = [object].into_iter().chain(own_tmpfile.as_deref()).collect();
    let (linked, standalone) = link_quickly(dialect, workspace, &objects)?;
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

/// Links with the options, or else without, so that an error is always a plain link's. Also says if the program is static.
pub(super) fn link_quickly(
    dialect: &Dialect,
    workspace: &Workspace<'_>,
    inputs: &[&str],
) -> Result<(Step, bool), Error> {
    let options = LinkOptions::choose(dialect, workspace);
    let step = link(workspace, inputs, &options)?;
    if step.succeeded || options.arguments.is_empty() {
        return Ok((step, options.standalone));
    }
    Ok((link(workspace, inputs, &LinkOptions::default())?, false))
}

pub(super) fn link(
    workspace: &Workspace<'_>,
    inputs: &[&str],
    options: &LinkOptions,
) -> Result<Step, Error> {
    // Inputs first: the teacher's flags may name libraries.
    let mut command = driver(workspace);
    command.splice(1..1, words(inputs));
    command.extend_from_slice(&options.arguments);
    command.extend(words(&["-lm", "-pthread", "-o", &format!("{}/{PROGRAM}", Workspace::OUT)]));
    workspace.run(command, None)
}
