//! Links a compiled entry file, with the submission's other sources if it turns out to need them.

use super::dialect::Dialect;
use super::library::Library;
use super::linker::{PROGRAM, link_quickly};
use crate::results::BuildFailure;
use crate::toolchain::build::Product;
use crate::toolchain::error::Error;
use crate::toolchain::workspace::Workspace;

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
