//! The languages of one command. A language's tools are looked for only when a program first needs them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::error::Error;
use super::find::Toolchain;
use super::host::Host;
use super::language::Language;
use super::{access, stamp};
use crate::cache::{Key, KeyBuilder};
use crate::corpus::LanguageSpec;
use crate::results::LanguageInfo;

/// Every language that a command knows, installed or not.
pub struct Languages {
    host: Arc<Host>,
    entries: Vec<Entry>,
}

struct Entry {
    language: Arc<dyn Language>,
    spec: LanguageSpec,
    installed: OnceLock<Result<Arc<InstalledLanguage>, Error>>,
}

/// A language whose tools were found.
pub(super) struct InstalledLanguage {
    pub language: Arc<dyn Language>,
    pub toolchain: Toolchain,
    /// What its tools and programs may read.
    pub readable: Vec<PathBuf>,
    /// Changes with the tools, their libraries and flags, the features and the sandbox.
    pub identity: Key,
    /// What every time limit is multiplied by for its programs.
    pub time_factor: f64,
    /// Whether its sample program works, once that has been tried.
    pub health: OnceLock<Result<(), Error>>,
}

impl InstalledLanguage {
    /// The time that its programs get where the limit is `stated_ms`.
    pub fn time_limit_ms(&self, stated_ms: u64) -> u64 {
        ((stated_ms as f64 * self.time_factor).round() as u64).max(1)
    }

    /// The error for tools that fail on a right program.
    pub fn broken(&self, log: String) -> Error {
        Error::Broken { language: self.language.name().to_owned(), log }
    }
}

impl Languages {
    pub(super) fn new(
        host: Arc<Host>,
        languages: Vec<Arc<dyn Language>>,
        specs: &BTreeMap<String, LanguageSpec>,
    ) -> Self {
        let entries = languages.into_iter().map(|language| {
            let spec = specs.get(language.name()).cloned().unwrap_or_default();
            Entry { language, spec, installed: OnceLock::new() }
        });
        Self { host, entries: entries.collect() }
    }

    /// The extensions of entry files, in all languages.
    pub fn extensions(&self) -> Vec<String> {
        self.entries.iter().flat_map(|entry| entry.language.extensions()).collect()
    }

    /// The name of the language that `file` is in.
    pub fn language_of(&self, file: &str) -> Option<&str> {
        self.entry_for(file).map(|entry| entry.language.name())
    }

    /// Whether `file` can be built with the sanitizers.
    pub fn can_sanitize(&self, file: &str) -> bool {
        self.entry_for(file).is_some_and(|entry| entry.language.has_sanitizers())
    }

    /// The toolchains that were used so far.
    pub fn used(&self) -> BTreeMap<String, LanguageInfo> {
        let found = self.entries.iter().filter_map(|entry| entry.installed.get()?.as_ref().ok());
        let describe = |installed: &Arc<InstalledLanguage>| {
            let Toolchain { version, flags, .. } = installed.toolchain.clone();
            (installed.language.name().to_owned(), LanguageInfo { version, flags })
        };
        found.map(describe).collect()
    }

    /// The tools for `file`.
    pub(super) fn find_for(&self, file: &str) -> Result<Arc<InstalledLanguage>, Error> {
        self.find(self.entry_for(file).ok_or_else(|| Error::UnknownLanguage(file.to_owned()))?)
    }

    /// Each language's name, with its tools.
    pub(super) fn find_all(
        &self,
    ) -> impl Iterator<Item = (&str, Result<Arc<InstalledLanguage>, Error>)> {
        self.entries.iter().map(|entry| (entry.language.name(), self.find(entry)))
    }

    fn entry_for(&self, file: &str) -> Option<&Entry> {
        let extension = Path::new(file).extension()?.to_string_lossy().to_lowercase();
        self.entries.iter().find(|entry| entry.language.extensions().contains(&extension))
    }

    fn find(&self, entry: &Entry) -> Result<Arc<InstalledLanguage>, Error> {
        let (Entry { language, spec, .. }, settings) = (entry, &self.host.settings);
        let find = || {
            let mut toolchain = language.find(spec)?;
            if let Some(flags) = &spec.flags {
                toolchain.flags.clone_from(flags);
            }
            let tools = toolchain.runtime.iter().chain([&toolchain.compiler]);
            toolchain.read.extend(tools.map(PathBuf::from));
            let granted = spec.read.as_deref().unwrap_or_default();
            let mut identity = KeyBuilder::new("toolchain");
            let machine = self.host.machine();
            identity.value(&(
                &toolchain,
                spec,
                machine.protections.names(),
                &machine.inherited_limits,
            ));
            // A feature is turned off to rule it out, so nothing that was found with it may be recalled.
            identity.value(&settings.without);
            identity.key(stamp::of_installation(&toolchain.read));
            identity.key(stamp::of_contents(granted, &settings.hidden));
            toolchain.read.extend_from_slice(granted);
            Ok(Arc::new(InstalledLanguage {
                language: language.clone(),
                readable: access::readable(&toolchain.read, &settings.hidden),
                toolchain,
                identity: identity.finish(),
                time_factor: spec.time_factor.unwrap_or(1.0),
                health: OnceLock::new(),
            }))
        };
        entry.installed.get_or_init(find).clone()
    }
}
