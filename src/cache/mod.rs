//! Builds and runs, by content.
//!
//! Nothing here can fail a run. Every entry carries a checksum and is written whole, so one that is missing, cut
//! short or being removed by another grader is a miss, and the work is done again.

mod journal;
mod key;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use journal::Journal;
pub use key::{Key, KeyBuilder};

use crate::units::Bytes;

/// The most that the cache keeps. The entries that were used longest ago go first.
pub const CAPACITY: Bytes = Bytes::gib(2);

/// A hash of cotejo's own sources, from `build.rs`. Another build's verdicts might differ.
const BUILD: &str = env!("COTEJO_BUILD");
/// The one folder that cotejo fills and trims, so that `COTEJO_CACHE_DIR` may name a folder with other things in it.
const ENTRIES: &str = "cotejo-entries";
/// How stale an entry's time of last use may get, so that most reads write nothing.
const TOUCH_AFTER: Duration = Duration::from_secs(3600);

/// A folder of entries, or nothing at all.
#[derive(Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    capacity: u64,
    written: AtomicU64,
    failure: OnceLock<String>,
}

impl Cache {
    /// `COTEJO_CACHE_DIR`, or `cotejo` in the user's cache folder.
    pub fn location() -> Option<PathBuf> {
        let chosen = std::env::var_os("COTEJO_CACHE_DIR")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("cotejo")))
    }

    /// The cache in `folder`, which only this user may read.
    pub fn at(folder: &Path, capacity: Bytes) -> Self {
        let folder = folder.join(ENTRIES);
        let mut cache = Self::default();
        cache.capacity = capacity.0;
        let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder);
        cache.folder = Some(folder);
        cache.record(made.map(|()| 0));
        cache
    }

    /// Why entries could not be kept, if any could not.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// The bytes kept under `key`.
    pub fn bytes(&self, key: Key) -> Option<Vec<u8>> {
        let mut bytes = self.read(key)?;
        let length = bytes.len().checked_sub(blake3::OUT_LEN)?;
        (blake3::hash(&bytes[..length]) == bytes[length..]).then(|| {
            bytes.truncate(length);
            bytes
        })
    }

    /// Keeps `bytes` under `key`.
    pub fn put_bytes(&self, key: Key, bytes: &[u8]) {
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return };
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            file.write_all(blake3::hash(bytes).as_bytes())?;
            file.persist(path)?;
            Ok(bytes.len())
        };
        self.record(write());
    }

    /// The value kept under `key`.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        serde_json::from_slice(&self.bytes(key)?).ok()
    }

    /// Keeps `value` under `key`.
    pub fn put(&self, key: Key, value: &impl Serialize) {
        self.put_bytes(key, &serde_json::to_vec(value).expect("cached values are plain data"));
    }

    fn path(&self, key: Key) -> Option<PathBuf> {
        let name = KeyBuilder::new(BUILD).key(key).finish();
        Some(self.folder.as_ref()?.join(name.to_string()))
    }

    fn read(&self, key: Key) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(key)?).ok()?;
        if file.metadata().ok()?.modified().ok()?.elapsed().is_ok_and(|age| age > TOUCH_AFTER) {
            let _ = file.set_modified(SystemTime::now());
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Notes the outcome of a write, and trims the cache after each eighth of its capacity.
    fn record(&self, written: io::Result<usize>) {
        match (written, &self.folder) {
            (Ok(bytes), _) => {
                let (before, step) = (
                    self.written.fetch_add(bytes as u64, Ordering::Relaxed),
                    self.capacity / 8 + 1,
                );
                if before / step != (before + bytes as u64) / step {
                    self.trim();
                }
            }
            (Err(error), Some(folder)) => {
                let place = folder.parent().unwrap_or(folder).display();
                self.failure.get_or_init(|| {
                    format!("cannot write the cache in {place}: {error}; results are unaffected, but a regrade will redo this work. Set COTEJO_CACHE_DIR to move it")
                });
            }
            (Err(_), None) => {}
        }
    }

    fn trim(&self) {
        let listed = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut entries: Vec<_> = listed
            .filter_map(|entry| {
                let file = entry.metadata().ok()?;
                Some((file.modified().ok()?, file.len().next_multiple_of(4096), entry.path()))
            })
            .collect();
        entries.sort_unstable();
        let mut total: u64 = entries.iter().map(|&(_, size, _)| size).sum();
        for (_, size, path) in entries {
            if total <= self.capacity {
                break;
            }
            let _ = fs::remove_file(path);
            total -= size;
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.written.get_mut() > 0 {
            self.trim();
        }
    }
}

#[cfg(test)]
mod tests;
