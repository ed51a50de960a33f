//! Links a compiled entry file, with the submission's other sources if it turns out to need them.

use tempfile::TempDir;

use super::levers::Levers;
use super::{C, CPP, Dialect, driver};
use crate::results::{BuildFailure, Note};
use crate::submission::{Claim, Helper};
use crate::toolchain::Error;
use crate::toolchain::bench::{Bench, Step};
use crate::toolchain::language::{Product, locate, words};

/// The most other sources that are tried.
const MOST_HELPERS: usize = 100;
const PROGRAM: &str = "program";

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
        with_helpers(dialect, bench, &objects, linked)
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
fn link_quickly(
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

fn link(bench: &Bench<'_>, inputs: &[&str], levers: &Levers) -> Result<Step, Error> {
    // Inputs first: the teacher's flags may name libraries.
    let mut command = driver(bench);
    command.splice(1..1, words(inputs));
    command.extend_from_slice(&levers.arguments);
    command.extend(words(&["-lm", "-pthread", "-o", &format!("{}/{PROGRAM}", Bench::OUT)]));
    bench.run(command, levers.shared.as_deref().map(TempDir::path))
}

/// Offers the linker the other sources as a library, from which it takes only what the program needs. So a second
/// copy of a helper, or an unfinished file that nothing uses, does no harm.
fn with_helpers(
    dialect: &Dialect,
    bench: &Bench<'_>,
    objects: &[&str],
    mut last: Step,
) -> Result<Result<Product, BuildFailure>, Error> {
    let is_c = |path: &str| path.to_lowercase().ends_with(".c");
    let mut helpers = bench.build.sources.helpers(&bench.build.entry);
    helpers.retain(|helper| dialect.name == CPP.name || is_c(helper.path));
    helpers.truncate(MOST_HELPERS);

    let (library, mut members, mut broken) =
        (format!("{}/helpers.a", Bench::WORK), Vec::new(), None);
    let inputs = [objects, &[&library]].concat();
    let mut failed: Vec<&Helper<'_>> = Vec::new();
    for group in helpers.chunk_by(|a, b| a.claim == b.claim) {
        let mut archive =
            vec![locate("ar", "install binutils")?, "rcs".to_owned(), library.clone()];
        for helper @ &Helper { path, claim, .. } in group {
            // An old copy is no stand-in for a file that does not compile.
            if failed.iter().any(|newer| helper.yields_to(newer)) {
                continue;
            }
            // `g++ *.c` takes a `.c` file for C++ and an IDE takes it for C, so the library offers both.
            let is_mixed = dialect.name == CPP.name && is_c(path);
            let (known, mut failure) = (members.len(), None);
            for dialect in [dialect].into_iter().chain(is_mixed.then_some(&C)) {
                let member = format!("helper{}.o", members.len());
                let step =
                    dialect.compile(bench, path, &format!("{}/{member}", Bench::WORK), None)?;
                if step.succeeded {
                    archive.push(format!("{}/{member}", Bench::WORK));
                    members.push((member, path));
                } else if !step.is_worth_retrying() {
                    return Ok(Err(step.failure()));
                } else {
                    failure.get_or_insert(step);
                }
            }
            if members.len() == known {
                failed.push(helper);
                broken = broken.or(failure.filter(|_| claim != Claim::Unrelated));
            }
        }
        if archive.len() == 3 || !bench.run(archive, None)?.succeeded {
            continue;
        }
        // Asked twice, the linker names the members that it takes.
        let (traced, standalone) =
            link_quickly(dialect, bench, &[&inputs[..], &["-Wl,-t,-t"]].concat())?;
        if traced.succeeded {
            let taken = members
                .iter()
                .filter(|(member, _)| traced.log.contains(member))
                .map(|(_, path)| (*path).to_owned());
            return Ok(Ok(Product {
                standalone,
                notes: vec![Note::Linked(taken.collect())],
                ..Product::at(PROGRAM)
            }));
        }
        last = link(bench, &inputs, &Levers::default())?;
    }
    Ok(Err(broken.map_or_else(|| last.failure(), |step| dialect.failure(&step))))
}
