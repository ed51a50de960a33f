//! Builds programs, or recalls from the cache how their builds ended.

use std::sync::{Arc, OnceLock};

use super::build::{Build, Variant};
use super::call::{Call, Effort, Input};
use super::compile::{Record, compile};
use super::error::Error;
use super::find::Toolchain;
use super::health;
use super::host::Host;
use super::program::Program;
use super::registry::Languages;
use super::workspace::Purpose;
use crate::cache::KeyBuilder;
use crate::results::{BuildFailure, Hint};
use crate::units::Limits;

/// Turns sources into programs, from any number of threads.
pub struct Builder {
    host: Arc<Host>,
    languages: Arc<Languages>,
    /// Whether the sanitizers work, once that has been tried.
    sanitizers: OnceLock<Result<(), Error>>,
}

impl Builder {
    pub(super) fn new(host: Arc<Host>, languages: Arc<Languages>) -> Self {
        Self { host, languages, sanitizers: OnceLock::new() }
    }

    /// Says about how many programs will be built, which decides whether precompiling pays.
    pub fn expect(&self, programs: usize) {
        self.host.expect(programs);
    }

    /// The program, or the student's failure to build. The outer error is the grader's own.
    pub fn build(&self, build: &Build) -> Result<Result<Program, BuildFailure>, Error> {
        let (host, installed) = (&self.host, self.languages.find_for(&build.entry)?);
        let key = KeyBuilder::new("build")
            .key(installed.identity)
            .bytes(&build.entry)
            .value(&build.variant)
            .key(build.digest())
            .finish();
        let program = |record, executable| {
            Program::new(host.clone(), installed.clone(), build.clone(), record, executable)
        };
        if let Some(known) = host.cache.get::<Result<Record, BuildFailure>>(key) {
            return Ok(known.map(|record| program(record, None)));
        }
        match compile(host, &installed, build, Purpose::Optimised)? {
            Ok((record, executable)) => {
                host.cache.put(key, &Ok::<_, BuildFailure>(&record));
                Ok(Ok(program(record, Some(executable))))
            }
            Err(failure) => {
                health::verify(host, &installed)?;
                if !failure.hints.contains(&Hint::BuildLimit) {
                    host.cache.put(key, &Err::<Record, _>(&failure));
                }
                Ok(Err(failure))
            }
        }
    }

    /// Every language, with its toolchain if a sample program builds and runs with it.
    pub fn examine(&self) -> Vec<(String, Result<Toolchain, Error>)> {
        let examined = self.languages.find_all().map(|(name, found)| {
            let working = found.and_then(|installed| {
                health::verify(&self.host, &installed).map(|()| installed.toolchain.clone())
            });
            (name.to_owned(), working)
        });
        examined.collect()
    }

    /// Makes sure that a run without findings means something: a program that leaks must be caught.
    pub fn verify_sanitizers(&self, entry: &str) -> Result<(), Error> {
        self.sanitizers.get_or_init(|| self.catch_a_leak(entry)).clone()
    }

    fn catch_a_leak(&self, entry: &str) -> Result<(), Error> {
        const LEAK: &str = "#include <stdlib.h>\nint main(void) {\n  for (int i = 0; i < 9; i++) if (!malloc(64)) return 1;\n  return 0;\n}\n";
        let entry = &format!("leak.{}", entry.rsplit('.').next().unwrap_or_default());
        let build = Build::of_text(entry, LEAK).with(Variant::Sanitized);
        let broken = |log| {
            Error::System(format!(
                "the sanitizers do not work here; install libasan and libubsan:\n{log}"
            ))
        };
        let program = self.build(&build)?.map_err(|failure| broken(failure.log))?;
        let run = program.run(&Call::on(Input::Text(""), Limits::default(), Effort::Once))?;
        if run.findings(&[entry]).is_empty() { Err(broken(run.stderr_excerpt())) } else { Ok(()) }
    }
}
