//! The machine that one command builds and runs on: its executor, scratch folder and cache.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, RwLock};

use tempfile::TempDir;

use super::artifact;
use super::error::Error;
use super::settings::Settings;
use super::shared::Shared;
use crate::cache::{Cache, Key};
use crate::sandbox::{self, Executor, Job, Machine, Outcome, Scratch};

/// What every build and run of a command shares.
pub(super) struct Host {
    pub settings: Settings,
    executor: Arc<dyn Executor>,
    pub cache: Cache,
    pub scratch: Arc<Scratch>,
    pub shared: Shared,
    /// About how many programs will be built.
    programs: AtomicUsize,
    /// Jobs share this lock; one that must run alone takes it whole.
    turn: RwLock<()>,
    started: AtomicU64,
    ended: AtomicU64,
}

impl Host {
    pub fn new(
        mut settings: Settings,
        executor: Arc<dyn Executor>,
        scratch: Arc<Scratch>,
        cache: Cache,
    ) -> Self {
        let own = Cache::location().into_iter().chain([scratch.path().to_owned()]);
        let hidden = settings.hidden.into_iter().chain(own);
        settings.hidden = hidden.filter_map(|path| path.canonicalize().ok()).collect();
        Self {
            settings,
            executor,
            cache,
            scratch,
            shared: Shared::default(),
            programs: 1.into(),
            turn: RwLock::default(),
            started: 0.into(),
            ended: 0.into(),
        }
    }

    /// The conditions under which every job runs.
    pub fn machine(&self) -> &Machine {
        self.executor.machine()
    }

    /// Says about how many programs will be built.
    pub fn expect(&self, programs: usize) {
        self.programs.store(programs, SeqCst);
    }

    /// About how many programs will be built.
    pub fn programs(&self) -> usize {
        self.programs.load(SeqCst)
    }

    /// Runs a tool that reads no input, beside any other job.
    pub fn execute(&self, job: &Job) -> Result<Outcome, Error> {
        let (mut outcome, _) = self.take_turn(job, &mut io::empty(), false)?;
        outcome.suspect.take().map_or(Ok(outcome), |limit| Err(limit.into()))
    }

    /// Runs `job`, and also says whether another job ran meanwhile.
    /// If it is to run `alone`, it first waits for the jobs that are running, and others wait for it.
    pub fn take_turn(
        &self,
        job: &Job,
        input: &mut dyn Read,
        alone: bool,
    ) -> Result<(Outcome, bool), sandbox::Error> {
        let _turn = (alone.then(|| self.turn.write()), (!alone).then(|| self.turn.read()));
        let ended_before = self.ended.load(SeqCst);
        self.started.fetch_add(1, SeqCst);
        let outcome = self.executor.run(job, input);
        let overlapped = self.started.load(SeqCst) > ended_before + 1;
        self.ended.fetch_add(1, SeqCst);
        Ok((outcome?, overlapped))
    }

    /// A new folder with the files that [`artifact::pack`] read.
    pub fn unpack(&self, packed: &[u8]) -> io::Result<TempDir> {
        let folder = self.scratch.folder()?;
        artifact::unpack(packed, folder.path()).map(|()| folder)
    }

    /// The shared files under `key`, from the cache or else from `make`, which returns them packed.
    /// While one thread gets them ready, the others go without.
    pub fn shared_files(
        &self,
        key: Key,
        make: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<Arc<TempDir>> {
        self.shared.get_or_make(key, || {
            let made = || make().inspect(|packed| self.cache.put_bytes(key, packed));
            self.unpack(&self.cache.bytes(key).or_else(made)?).ok()
        })
    }
}
