//! Reads a zip in place, so that many threads can share one class download without holding it in memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use zip::result::ZipError;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use crate::results::Trouble;

/// An open zip. Clones share its directory and read independently.
#[derive(Debug, Clone)]
pub struct Zip(ZipArchive<SharedFile>);

/// What a zip's directory says of one entry.
pub struct Member {
    /// As stored, in NFC. It may be absolute, or hold `..` or backslashes.
    pub name: String,
    pub is_folder: bool,
    pub is_link: bool,
}

impl Zip {
    pub fn new(file: File) -> Result<Self, Trouble> {
        ZipArchive::new(SharedFile { file: Arc::new(file), position: 0 }).map(Self).map_err(damaged)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn comment(&self) -> &[u8] {
        self.0.comment()
    }

    pub fn member(&self, index: usize) -> Result<Member, Trouble> {
        let entry = self.0.by_index_data(index).map_err(damaged)?;
        let name = crate::text::decode_name(entry.name_raw());
        Ok(Member { is_folder: name.ends_with(['/', '\\']), is_link: entry.is_symlink(), name })
    }

    pub fn read(&mut self, index: usize) -> Result<impl Read, Trouble> {
        let entry = self.0.by_index_data(index).map_err(damaged)?;
        if entry.encrypted() {
            return Err(Trouble::Encrypted);
        }
        if !SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
            let remedy = "the zip is not compressed with Deflate; unpack it first, as with 7-Zip";
            return Err(Trouble::Unreadable(remedy.to_owned()));
        }
        self.0.by_index(index).map_err(damaged)
    }
}

fn damaged(error: ZipError) -> Trouble {
    Trouble::Damaged(error.to_string())
}

/// A file with a position of its own; `File::try_clone` would share one among threads.
#[derive(Debug, Clone)]
struct SharedFile {
    file: Arc<File>,
    position: u64,
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.file.metadata()?.len().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
