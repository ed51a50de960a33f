//! Many small entries in one file, such as one program's runs: a file for each would cost more than a small run.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cache, Key, KeyBuilder};

/// Entries that are read together and added one at a time.
///
/// Each is a line, `CHECKSUM KEY JSON`, added by a single append. So graders can share the file, an interrupted
/// one keeps what it finished, and a damaged line loses only itself.
pub struct Journal<'a> {
    cache: &'a Cache,
    name: Key,
    found: HashMap<Box<[u8]>, Box<[u8]>>,
    file: OnceLock<Option<File>>,
}

impl Cache {
    /// Reads the journal called `name`.
    pub fn journal(&self, name: Key) -> Journal<'_> {
        let bytes = self.read(name).unwrap_or_default();
        let entries = bytes.split(|&byte| byte == b'\n').filter_map(|line| {
            let (sum, entry) = line.split_at(memchr::memchr(b' ', line)?);
            let (key, value) = entry[1..].split_at(memchr::memchr(b' ', &entry[1..])?);
            (checksum(&entry[1..]).as_bytes() == sum).then(|| (key.into(), value.into()))
        });
        Journal { cache: self, name, found: entries.collect(), file: OnceLock::new() }
    }
}

impl Journal<'_> {
    /// The value that `key` had when the journal was read.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        serde_json::from_slice(self.found.get(key.to_string().as_bytes())?).ok()
    }

    /// Keeps `value` under `key`.
    pub fn put(&self, key: Key, value: &impl Serialize) {
        let file = self.file.get_or_init(|| {
            let opened =
                File::options().create(true).append(true).open(self.cache.path(self.name)?);
            opened.map_err(|error| self.cache.record(Err(error))).ok()
        });
        if let Some(mut file) = file.as_ref() {
            let entry = format!(
                "{key} {}",
                serde_json::to_string(value).expect("cached values are plain data")
            );
            // The line break comes first, to end any line that was cut short.
            let line = format!("\n{} {entry}", checksum(entry.as_bytes()));
            self.cache.record(file.write_all(line.as_bytes()).map(|()| line.len()));
        }
    }
}

fn checksum(entry: &[u8]) -> String {
    KeyBuilder::new("line").bytes(entry).finish().short()
}
