//! Names for content.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A hash of everything that decides some result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(pub(super) [u8; blake3::OUT_LEN]);

impl Key {
    /// Enough of it to tell things apart in a report.
    pub fn short(self) -> String {
        blake3::Hash::from(self.0).to_hex()[..12].to_owned()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        blake3::Hash::from(self.0).fmt(f)
    }
}

/// Collects the fields of a [`Key`]. Each is prefixed by its length, so no two lists of fields run together.
pub struct KeyBuilder(blake3::Hasher);

impl KeyBuilder {
    /// Starts a key for one `purpose`, which keeps it apart from all others.
    pub fn new(purpose: &str) -> Self {
        let mut builder = Self(blake3::Hasher::new());
        builder.bytes(purpose);
        builder
    }

    /// Adds text or bytes.
    pub fn bytes(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        self.0.update(&(field.as_ref().len() as u64).to_le_bytes()).update(field.as_ref());
        self
    }

    /// Adds a small value.
    pub fn value(&mut self, field: &impl Serialize) -> &mut Self {
        self.bytes(serde_json::to_vec(field).expect("key fields are plain data"))
    }

    /// Adds another key.
    pub fn key(&mut self, field: Key) -> &mut Self {
        self.bytes(field.0)
    }

    /// The key of the fields so far.
    pub fn finish(&self) -> Key {
        Key(self.0.finalize().into())
    }
}
