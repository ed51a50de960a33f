//! Has a language build a program, and keeps its files in the cache.

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::artifact;
use super::build::{Build, Product};
use super::error::Error;
use super::host::Host;
use super::registry::InstalledLanguage;
use super::workspace::{Purpose, Workspace};
use crate::cache::{Key, KeyBuilder};
use crate::results::BuildFailure;

/// What the cache remembers of a build that succeeded. Its files are kept apart, under `identity`.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// Names the program by its files and runtime, so sources that build to the same thing share their runs.
    pub identity: Key,
    pub product: Product,
}

/// A program's files, laid out to run.
pub(super) struct Executable {
    pub folder: TempDir,
    pub product: Product,
}

/// Builds a program, whatever the cache holds.
pub(super) fn compile(
    host: &Host,
    installed: &InstalledLanguage,
    build: &Build,
    purpose: Purpose<'_>,
) -> Result<Result<(Record, Executable), BuildFailure>, Error> {
    let InstalledLanguage { language, toolchain, identity, readable, .. } = installed;
    let workspace = Workspace::new(host, toolchain, *identity, readable, build, purpose)?;
    let product = match language.build(&workspace)? {
        Ok(product) => product,
        Err(failure) => return Ok(Err(failure)),
    };
    let packed = artifact::pack(&workspace.output_folder())?;
    let identity =
        KeyBuilder::new("program").key(*identity).bytes(&product.main).bytes(&packed).finish();
    host.cache.put_bytes(identity, &packed);
    let executable = Executable { folder: host.unpack(&packed)?, product: product.clone() };
    Ok(Ok((Record { identity, product }, executable)))
}

/// Lays out a recalled build's files, or makes them again if the cache has lost them.
pub(super) fn restore(
    host: &Host,
    installed: &InstalledLanguage,
    build: &Build,
    record: &Record,
) -> Result<Executable, Error> {
    if let Some(packed) = host.cache.bytes(record.identity) {
        return Ok(Executable { folder: host.unpack(&packed)?, product: record.product.clone() });
    }
    let built = compile(host, installed, build, Purpose::Optimised)?;
    Ok(built.map_err(|failure| installed.broken(failure.log))?.1)
}

/// The files for plain runs of the program that `record` names, whose `optimised` files were linked statically.
pub(super) fn plain(
    host: &Host,
    installed: &InstalledLanguage,
    build: &Build,
    record: &Record,
    optimised: &Executable,
) -> Result<Executable, Error> {
    let key = KeyBuilder::new("plain program").key(record.identity).finish();
    if let Some(known) = host.cache.get::<Record>(key)
        && let Some(packed) = host.cache.bytes(known.identity)
    {
        return Ok(Executable { folder: host.unpack(&packed)?, product: known.product });
    }
    let built = compile(host, installed, build, Purpose::Plain(Some(optimised.folder.path())))?;
    let (known, executable) = built.map_err(|failure| {
        Error::System(format!(
            "{} links only statically; grade it with `--without static-linking`:\n{}",
            build.entry, failure.log
        ))
    })?;
    host.cache.put(key, &known);
    Ok(executable)
}
