//! Makes a finding a case: at once for `--save`, or later by its id, for `cotejo save`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cache::{Cache, Key, KeyBuilder};
use crate::corpus::{NewCase, NewInput, ProblemSpec, WriteError, write_case};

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

    /// Writes it as a case of `spec` in `folder`, unless it is there already. Returns its path.
    pub fn write(&self, spec: &ProblemSpec, folder: &Path) -> Result<PathBuf, WriteError> {
        let folder = folder.join(format!("{}-stress-{}", spec.name, self.id()));
        let case = NewCase {
            kind: spec.kind,
            problem: Some(&spec.name),
            options: &spec.options,
            description: Some("Found by cotejo stress"),
            input: NewInput::Text(&self.input),
            expected: Some(&self.answer),
        };
        match write_case(&folder, &case) {
            Ok(()) | Err(WriteError::Exists(_)) => Ok(folder),
            Err(error) => Err(error),
        }
    }
}
