//! Files that speed up every build or run, such as a precompiled header. They are made once, from no student's files.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use tempfile::TempDir;

use super::Workshop;
use crate::cache::Key;

/// Each holds `None` if the files could not be made.
type Cell = Arc<OnceLock<Option<Arc<TempDir>>>>;

/// The folders that one command has asked for.
#[derive(Default)]
pub(super) struct Shared(Mutex<HashMap<Key, Cell>>);

impl Shared {
    /// The cell for `key`, and whether this is the first time that it is asked for.
    fn cell(&self, key: Key) -> (Cell, bool) {
        let mut cells = self.0.lock().expect("no panic holds this lock");
        let is_first = !cells.contains_key(&key);
        (cells.entry(key).or_default().clone(), is_first)
    }

    /// The folder, only if it is ready.
    pub fn ready(&self, key: Key) -> Option<Arc<TempDir>> {
        self.0.lock().expect("no panic holds this lock").get(&key)?.get()?.clone()
    }
}

impl Workshop {
    /// The folder of files under `key`, from the cache or else from `make`, which returns them packed.
    pub(super) fn shared_waiting(
        &self,
        key: Key,
        make: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<Arc<TempDir>> {
        let fetch = || {
            let made = || make().inspect(|packed| self.cache().put_bytes(key, packed));
            self.unpack(&self.cache().bytes(key).or_else(made)?).ok().map(Arc::new)
        };
        self.shared.cell(key).0.get_or_init(fetch).clone()
    }

    /// The same, but while one thread gets it ready, the others go without.
    pub(super) fn shared(
        &self,
        key: Key,
        make: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<Arc<TempDir>> {
        if self.shared.cell(key).1 {
            self.shared_waiting(key, make)
        } else {
            self.shared.ready(key)
        }
    }
}
