//! Files that speed up every build, such as a precompiled header. They are made once, from no student's files.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use tempfile::TempDir;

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

    /// The folder under `key`, which `make` makes the first time. While it does, other threads go without.
    pub fn get_or_make(
        &self,
        key: Key,
        make: impl FnOnce() -> Option<TempDir>,
    ) -> Option<Arc<TempDir>> {
        match self.cell(key) {
            (cell, true) => cell.get_or_init(|| make().map(Arc::new)).clone(),
            (cell, false) => cell.get()?.clone(),
        }
    }
}
