//! Makes a finding a case: at once for `--save`, or later by its id, for `cotejo save`.

use std::error::Error;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cache::{Cache, Key, KeyBuilder};
use crate::corpus::{Destination, ProblemSpec, WriteError};

/// An input that a search found, with its answer.
#[derive(Serialize, Deserialize)]
pub struct FoundCase {
    /// The problem's name.
    pub problem: String,
    pub(super) input: String,
    pub(super) answer: String,
}

fn key(id: &str) -> Key {
    KeyBuilder::new("found case").bytes(id).finish()
}

impl FoundCase {
    fn id(&self) -> String {
        KeyBuilder::new("id").value(self).finish().short()[..8].to_owned()
    }

    /// Keeps it in the cache, and returns its id.
    pub(super) fn keep(&self, cache: &Cache) -> String {
        let id = self.id();
        if Self::find(cache, &id).is_none() {
            cache.put(key(&id), self);
        }
        id
    }

    /// The one that a search kept under `id`.
    pub fn find(cache: &Cache, id: &str) -> Option<Self> {
        cache.get(key(id))
    }

    /// Writes it as a case of `spec` in `folder`, in the layout of the cases there, unless it is there already.
    /// Returns its path.
    pub fn write(&self, spec: &ProblemSpec, folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
        let (to, label) = (Destination::new(folder, spec)?, format!("stress-{}", self.id()));
        match to.add(&label, "Found by cotejo stress", &self.input, &self.answer) {
            Ok(path) | Err(WriteError::Exists(path)) => Ok(path),
            Err(error) => Err(error.into()),
        }
    }
}
