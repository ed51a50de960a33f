//! The one handle through which other modules build and run programs.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::builder::Builder;
use super::error::Error;
use super::host::Host;
use super::language::Language;
use super::registry::Languages;
use super::settings::{Feature, Settings};
use super::{bsdtar, languages};
use crate::cache::Cache;
use crate::corpus::LanguageSpec;
use crate::results::Trouble;
use crate::sandbox::{Machine, Protections, Sandbox, Scratch, Wanted};

/// [`Tools`] that are set up when first needed, so that a command which runs no program needs no sandbox.
pub type LazyTools =
    LazyLock<Result<Tools, Error>, Box<dyn FnOnce() -> Result<Tools, Error> + Send>>;

/// The builder, languages, cache and scratch folder of one command.
pub struct Tools {
    /// Turns sources into programs.
    pub builder: Builder,
    /// Says which language a file is in.
    pub languages: Arc<Languages>,
    host: Arc<Host>,
}

impl Tools {
    /// Starts the sandbox. No toolchain is looked for yet.
    pub fn new(
        settings: Settings,
        specs: &BTreeMap<String, LanguageSpec>,
        cache: Cache,
    ) -> Result<Self, Error> {
        let scratch = Arc::new(Scratch::new().map_err(|error| Error::System(error.to_string()))?);
        let wanted = Wanted {
            confined: settings.confined,
            namespaces: settings.uses(Feature::Namespaces),
            scoped_signals: settings.uses(Feature::ScopedSignals),
        };
        let sandbox = Arc::new(Sandbox::new(wanted, scratch.clone())?);
        Ok(Self::on(Host::new(settings, sandbox, scratch, cache), languages::all(specs)?, specs))
    }

    pub(super) fn on(
        host: Host,
        languages: Vec<Arc<dyn Language>>,
        specs: &BTreeMap<String, LanguageSpec>,
    ) -> Self {
        let host = Arc::new(host);
        let languages = Arc::new(Languages::new(host.clone(), languages, specs));
        Self { builder: Builder::new(host.clone(), languages.clone()), languages, host }
    }

    /// The cache.
    pub fn cache(&self) -> &Cache {
        &self.host.cache
    }

    /// The grader's own temporary folder. Programs see none of it unless their call says so.
    pub fn scratch(&self) -> &Scratch {
        &self.host.scratch
    }

    /// The protections in force.
    pub fn protections(&self) -> Protections {
        self.machine().protections
    }

    /// The conditions under which every program runs.
    pub fn machine(&self) -> &Machine {
        self.host.machine()
    }

    /// Fills the empty folder `into` from an archive that is not a zip.
    pub fn unpack_archive(&self, archive: &Path, into: &Path) -> Result<(), Trouble> {
        bsdtar::unpack(&self.host, archive, into)
    }
}
