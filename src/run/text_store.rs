//! Inputs and answers that many runs need: in memory while they fit, and then in the scratch folder.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::{NamedTempFile, TempPath};

use crate::toolchain::{self, Tools};
use crate::units::Bytes;

/// The text that is kept in memory, over all cases. The rest waits in the scratch folder.
const IN_MEMORY: Bytes = Bytes::mib(32);

/// Text that many runs will need.
pub(super) enum Text {
    InMemory(String),
    OnDisk(TempPath),
}

impl Text {
    pub fn read(&self) -> io::Result<Cow<'_, str>> {
        match self {
            Self::InMemory(text) => Ok(text.into()),
            Self::OnDisk(path) => std::fs::read_to_string(path).map(Into::into),
        }
    }

    pub fn as_input(&self) -> toolchain::Input<'_> {
        match self {
            Self::InMemory(text) => toolchain::Input::Text(text),
            Self::OnDisk(path) => toolchain::Input::File(path),
        }
    }
}

/// Decides where each [`Text`] is kept.
pub(super) struct TextStore<'a> {
    tools: &'a Tools,
    used: AtomicU64,
}

impl<'a> TextStore<'a> {
    pub fn new(tools: &'a Tools) -> Self {
        Self { tools, used: AtomicU64::new(0) }
    }

    pub fn keep(&self, mut text: String) -> Result<Text, toolchain::Error> {
        let fits = |used: u64| Some(used + text.len() as u64).filter(|&used| used <= IN_MEMORY.0);
        if self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).is_ok() {
            text.shrink_to_fit();
            return Ok(Text::InMemory(text));
        }
        let mut file = NamedTempFile::new_in(self.tools.scratch().path())?;
        file.write_all(text.as_bytes())?;
        Ok(Text::OnDisk(file.into_temp_path()))
    }
}
