//! Links a compiled entry file, with the submission's other sources if it turns out to need them.

use tempfile::TempDir;

use super::levers::Levers;
use super::library::Library;
use super::{Dialect, driver};
use crate::results::BuildFailure;
use crate::toolchain::Error;
use crate::toolchain::bench::{Bench, Step};
use crate::toolchain::language::{Product, words};

pub(super) const PROGRAM: &str = "program";

/// Makes the program from `object`.
pub(super) fn program(
    dialect: &Dialect,
    bench: &Bench<'_>,
    object: &str,
) -> Result<Result<Product, BuildFailure>, Error> {
    let own_tmpfile = own_tmpfile(dialect, bench)?;
    let objects: Vec<&str> = [object].into_iter().chain(own_tmpfile.as_deref()).collect();
    let (linked, standalone) = link_quickly(dialect, bench, &objects)?;
    if linked.succeeded {
        Ok(Ok(Product { standalone, ..Product::at(PROGRAM) }))
    } else if linked.log.to_lowercase().contains("undefined") {
        Library { dialect, bench, objects: &objects }.complete(linked)
    } else {
        Ok(Err(linked.failure()))
    }
}

/// An object with a `tmpfile` that works in the sandbox, if the sources may call it.
fn own_tmpfile(dialect: &Dialect, bench: &Bench<'_>) -> Result<Option<String>, Error> {
    if !bench.build.sources.files.values().any(|text| text.contains("tmpfile")) {
        return Ok(None);
    }
    let [source, object] =
        ["c", "o"].map(|extension| format!("{}/tmpfile.{extension}", Bench::WORK));
    bench.stage(&source, include_str!("tmpfile.c"))?;
    Ok(dialect.compile(bench, &source, &object, None)?.succeeded.then_some(object))
}

/// Links with the levers, or else without, so that an error is always a plain link's. Also says if the program is static.
pub(super) fn link_quickly(
    dialect: &Dialect,
    bench: &Bench<'_>,
    inputs: &[&str],
) -> Result<(Step, bool), Error> {
    let levers = Levers::choose(dialect, bench);
    let step = link(bench, inputs, &levers)?;
    if step.succeeded || levers.arguments.is_empty() {
        return Ok((step, levers.standalone));
    }
    Ok((link(bench, inputs, &Levers::default())?, false))
}

pub(super) fn link(bench: &Bench<'_>, inputs: &[&str], levers: &Levers) -> Result<Step, Error> {
    // Inputs first: the teacher's flags may name libraries.
    let mut command = driver(bench);
    command.splice(1..1, words(inputs));
    command.extend_from_slice(&levers.arguments);
    command.extend(words(&["-lm", "-pthread", "-o", &format!("{}/{PROGRAM}", Bench::OUT)]));
    bench.run(command, levers.shared.as_deref().map(TempDir::path))
}
