//! Builds programs, each at most once: finds toolchains when first needed, and keeps what they make in the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::bench::Bench;
use super::language::{Build, Language, Product, Toolchain};
use super::program::{Call, Effort, Input, Program};
use super::shared::Shared;
use super::{Error, Lever, access, artifact, languages, stamp};
use crate::cache::{Cache, Key, KeyBuilder};
use crate::corpus::LanguageSpec;
use crate::results::{BuildFailure, Hint, LanguageInfo};
use crate::sandbox::{Sandbox, Wanted};
use crate::units::{Bytes, Limits};

/// What a command is about to do, which decides what is worth preparing.
#[derive(Debug, Clone, Default)]
pub struct Plan {
    /// About how many times it runs each program.
    pub runs: usize,
    /// How many at once.
    pub jobs: usize,
    /// Whether they are confined.
    pub confined: bool,
    /// The levers that are turned off.
    pub without: Vec<Lever>,
    /// What no program may read, even inside a toolchain's folder.
    pub hidden: Vec<PathBuf>,
}

/// The sandbox, the cache and the languages of one command.
pub struct Workshop {
    pub(super) plan: Plan,
    /// What all running programs together can use.
    pub(super) memory: Bytes,
    /// About how many programs will be built.
    programs: AtomicUsize,
    /// Whether the sanitizers work, once that has been tried.
    pub(super) sanitizers: OnceLock<Result<(), Error>>,
    slots: Vec<Slot>,
    pub(super) shared: Shared,
    cache: Cache,
    sandbox: Sandbox,
}

struct Slot {
    language: Arc<dyn Language>,
    spec: LanguageSpec,
    kit: OnceLock<Result<Arc<Kit>, Error>>,
}

/// A language whose tools were found.
pub(super) struct Kit {
    pub language: Arc<dyn Language>,
    pub toolchain: Toolchain,
    pub readable: Vec<PathBuf>,
    /// Changes with the tools, their libraries and flags, the levers and the sandbox.
    pub identity: Key,
    health: OnceLock<Result<(), Error>>,
}

/// What the cache remembers of a build that succeeded. Its files are kept apart, under `identity`.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// Names the program by its files and runtime, so sources that build to the same thing share their runs.
    pub identity: Key,
    pub product: Product,
}

/// A program's files, laid out to run.
pub(super) struct Installed {
    pub folder: TempDir,
    pub product: Product,
}

impl Workshop {
    /// Starts the sandbox. No toolchain is looked for yet.
    pub fn new(
        mut plan: Plan,
        specs: &BTreeMap<String, LanguageSpec>,
        cache: Cache,
    ) -> Result<Self, Error> {
        let sandbox = Sandbox::new(Wanted {
            confined: plan.confined,
            namespaces: !plan.without.contains(&Lever::Namespaces),
            scoped_signals: !plan.without.contains(&Lever::ScopedSignals),
        })?;
        let own = Cache::location().into_iter().chain([sandbox.scratch().path().to_owned()]);
        plan.hidden = plan
            .hidden
            .into_iter()
            .chain(own)
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let slots = languages::all(specs)?.into_iter().map(|language| {
            let spec = specs.get(language.name()).cloned().unwrap_or_default();
            Slot { language, spec, kit: OnceLock::new() }
        });
        let memory = Bytes(crate::sandbox::machine_memory().0 / 5 * 4);
        Ok(Self {
            plan,
            memory,
            programs: 1.into(),
            sanitizers: OnceLock::new(),
            slots: slots.collect(),
            shared: Shared::default(),
            cache,
            sandbox,
        })
    }

    /// Says about how many programs will be built.
    pub fn expect(&self, programs: usize) {
        self.programs.store(programs, Ordering::Relaxed);
    }

    pub(super) fn programs(&self) -> usize {
        self.programs.load(Ordering::Relaxed)
    }

    /// The sandbox.
    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// The cache.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// The extensions of entry files, in all languages.
    pub fn extensions(&self) -> Vec<String> {
        self.slots.iter().flat_map(|slot| slot.language.extensions()).collect()
    }

    /// The name of the language that `file` is in.
    pub fn language_of(&self, file: &str) -> Option<&str> {
        self.slot(file).ok().map(|slot| slot.language.name())
    }

    /// Whether `file` can be built with the sanitizers.
    pub fn can_sanitize(&self, file: &str) -> bool {
        self.slot(file).is_ok_and(|slot| slot.language.has_sanitizers())
    }

    /// The toolchains that were used so far.
    pub fn used(&self) -> BTreeMap<String, LanguageInfo> {
        let kits = self.slots.iter().filter_map(|slot| slot.kit.get()?.as_ref().ok());
        kits.map(|kit| {
            let Toolchain { version, flags, .. } = kit.toolchain.clone();
            (kit.language.name().to_owned(), LanguageInfo { version, flags })
        })
        .collect()
    }

    /// Every language, with its toolchain if a sample program builds and runs with it.
    pub fn examine(self: &Arc<Self>) -> Vec<(String, Result<Toolchain, Error>)> {
        let examine =
            |slot| self.kit(slot).and_then(|kit| self.verify(&kit).map(|()| kit.toolchain.clone()));
        self.slots.iter().map(|slot| (slot.language.name().to_owned(), examine(slot))).collect()
    }

    /// Builds a program, or recalls how its build ended.
    pub fn build(self: &Arc<Self>, build: &Build) -> Result<Result<Program, BuildFailure>, Error> {
        let kit = self.kit(self.slot(&build.entry)?)?;
        let mut key = KeyBuilder::new("build");
        let key = key
            .key(kit.identity)
            .bytes(&build.entry)
            .value(&build.variant)
            .key(build.digest())
            .finish();
        if let Some(known) = self.cache.get::<Result<Record, BuildFailure>>(key) {
            return Ok(known.map(|record| Program::new(self, kit, build, record, None)));
        }
        match self.compile(&kit, build)? {
            Ok((record, installed)) => {
                self.cache.put(key, &Ok::<_, BuildFailure>(&record));
                Ok(Ok(Program::new(self, kit, build, record, Some(installed))))
            }
            Err(failure) => {
                self.verify(&kit)?;
                if !failure.hints.contains(&Hint::BuildLimit) {
                    self.cache.put(key, &Err::<Record, _>(&failure));
                }
                Ok(Err(failure))
            }
        }
    }

    /// Lays out a recalled build's files, or makes them again if the cache has lost them.
    pub(super) fn fetch(
        &self,
        kit: &Kit,
        build: &Build,
        record: &Record,
    ) -> Result<Installed, Error> {
        match self.cache.bytes(record.identity) {
            Some(packed) => {
                Ok(Installed { folder: self.unpack(&packed)?, product: record.product.clone() })
            }
            None => Ok(self.compile(kit, build)?.map_err(|failure| kit.broken(failure.log))?.1),
        }
    }

    fn compile(
        &self,
        kit: &Kit,
        build: &Build,
    ) -> Result<Result<(Record, Installed), BuildFailure>, Error> {
        let bench = Bench::new(self, kit, build)?;
        let product = match kit.language.build(&bench)? {
            Ok(product) => product,
            Err(failure) => return Ok(Err(failure)),
        };
        let packed = artifact::pack(&bench.output_folder())?;
        let identity = KeyBuilder::new("program")
            .key(kit.identity)
            .bytes(&product.main)
            .bytes(&packed)
            .finish();
        self.cache.put_bytes(identity, &packed);
        let installed = Installed { folder: self.unpack(&packed)?, product: product.clone() };
        Ok(Ok((Record { identity, product }, installed)))
    }

    pub(super) fn unpack(&self, packed: &[u8]) -> std::io::Result<TempDir> {
        let folder = self.sandbox.scratch().folder()?;
        artifact::unpack(packed, folder.path()).map(|()| folder)
    }

    /// Makes sure that a failure is the student's: the language's own sample must build and run.
    pub(super) fn verify(self: &Arc<Self>, kit: &Arc<Kit>) -> Result<(), Error> {
        let check = || {
            let Some((name, text)) = kit.language.sample() else { return Ok(()) };
            let build = Build::of_text(name, text);
            let (record, installed) =
                self.compile(kit, &build)?.map_err(|failure| kit.broken(failure.log))?;
            let program = Program::new(self, kit.clone(), &build, record, Some(installed));
            let run =
                program.attempt(&Call::on(Input::Text(""), Limits::default(), Effort::Once))?;
            if run.facts.succeeded() && run.stdout()?.trim_ascii() == b"ok" {
                Ok(())
            } else {
                Err(kit.broken(run.stderr))
            }
        };
        kit.health.get_or_init(check).clone()
    }

    /// Whether `lever` is on.
    pub(super) fn uses(&self, lever: Lever) -> bool {
        !self.plan.without.contains(&lever)
    }

    fn slot(&self, file: &str) -> Result<&Slot, Error> {
        let extension =
            Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let found = self.slots.iter().find(|slot| slot.language.extensions().contains(&extension));
        found.ok_or_else(|| Error::UnknownLanguage(file.to_owned()))
    }

    fn kit(&self, slot: &Slot) -> Result<Arc<Kit>, Error> {
        let find = || {
            let mut toolchain = slot.language.find(&slot.spec)?;
            if let Some(flags) = &slot.spec.flags {
                toolchain.flags.clone_from(flags);
            }
            let tools = toolchain.runtime.iter().chain([&toolchain.compiler]);
            toolchain.read.extend(tools.map(PathBuf::from));
            let granted = slot.spec.read.as_deref().unwrap_or_default();
            let mut identity = KeyBuilder::new("toolchain");
            identity.value(&(&toolchain, &slot.spec, self.sandbox.protections().names()));
            // A lever is turned off to rule it out, so nothing that was found with it may be recalled.
            identity.value(&self.plan.without);
            identity.key(stamp::of_installation(&toolchain.read));
            identity.key(stamp::of_contents(granted, &self.plan.hidden));
            toolchain.read.extend_from_slice(granted);
            let readable = access::readable(&toolchain.read, &self.plan.hidden);
            let (language, identity) = (slot.language.clone(), identity.finish());
            Ok(Arc::new(Kit { language, toolchain, readable, identity, health: OnceLock::new() }))
        };
        slot.kit.get_or_init(find).clone()
    }
}

impl Kit {
    pub(super) fn broken(&self, log: String) -> Error {
        Error::Broken { language: self.language.name().to_owned(), log }
    }
}
