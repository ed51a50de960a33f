//! [`Tools`] for unit tests, with no compiler and no process.

use std::sync::Arc;

use super::build::Product;
use super::error::Error;
use super::find::{Toolchain, words};
use super::host::Host;
use super::language::{Gain, Language, Launch, Start};
use super::settings::Settings;
use super::tools::Tools;
use super::workspace::Workspace;
use crate::cache::Cache;
use crate::corpus::LanguageSpec;
use crate::results::BuildFailure;
use crate::sandbox::fake::{Behaviour, Fake};
use crate::sandbox::{Profile, Scratch};

/// Tools for two jobs at once, and their executor. `script` gets a program's source and its input.
///
/// The only language has the extension `fake`. A source that starts with `error` does not build. One that starts with
/// `fast` has an optimised launch, in which `script` sees `optimised ` before the source.
pub fn tools(
    cache: Cache,
    script: impl Fn(&str, &str) -> Behaviour + Send + Sync + 'static,
) -> (Tools, Arc<Fake>) {
    let executor = Arc::new(Fake::new(move |job, input| script(&job.command[0], input)));
    let settings = Settings { jobs: 2, ..Settings::default() };
    let host = Host::new(settings, executor.clone(), Arc::new(Scratch::new().unwrap()), cache);
    (Tools::on(host, vec![Arc::new(FakeLanguage)], &Default::default()), executor)
}

/// Its program is its entry file's text, which also serves as its command.
struct FakeLanguage;

impl Language for FakeLanguage {
    fn name(&self) -> &str {
        "fake"
    }

    fn extensions(&self) -> Vec<String> {
        words(&["fake"])
    }

    fn find(&self, _spec: &LanguageSpec) -> Result<Toolchain, Error> {
        Ok(Toolchain::default())
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        let source = &workspace.build.sources.files[&workspace.build.entry];
        Ok(match source.starts_with("error") {
            true => Err(BuildFailure { log: source.clone(), ..BuildFailure::default() }),
            false => Ok(Product::at(source)),
        })
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        let optimised = start.optimised && start.main.starts_with("fast");
        let command = format!("{}{}", if optimised { "optimised " } else { "" }, start.main);
        Launch {
            gain: optimised.then_some(Gain::ShortRuns),
            ..Launch::new(vec![command], Profile::Runtime)
        }
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        None
    }
}
