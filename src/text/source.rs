//! Gets the bytes of a file or a stream, up to a limit.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::ops::Deref;
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use memmap2::{Mmap, MmapOptions};

use crate::tuning::use_huge_pages;

/// The most bytes that one input may have: 1 GiB.
pub const MAX_INPUT: u64 = 1 << 30;

/// Below this size, copying a file is cheaper than mapping it.
const WORTH_MAPPING: u64 = 1 << 16;

/// Reads a regular file whole.
///
/// # Errors
/// Besides the system's: anything but a regular file, without waiting on a FIFO; a file past [`MAX_INPUT`]; lack of memory.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "not a regular file"));
    }
    copy(file, metadata.len())
}

/// The bytes of one input: mapped if it is a large file, and copied otherwise.
///
/// It is for a process that solves one input and exits: a large one also switches the process to huge pages.
/// Never use it on a file that a student's program can write, because cutting a mapped file short kills its reader.
#[derive(Debug)]
pub struct Source(Held);

#[derive(Debug)]
enum Held {
    Mapped(Mmap),
    Copied(Vec<u8>),
}

impl Source {
    /// Opens a file, a pipe or a device.
    ///
    /// # Errors
    /// Besides the system's: input past [`MAX_INPUT`], and lack of memory.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::for_solving(File::open(path)?)
    }

    /// Takes what is left of standard input.
    ///
    /// # Errors
    /// As for [`Source::open`].
    pub fn stdin() -> io::Result<Self> {
        Self::for_solving(io::stdin().as_fd().try_clone_to_owned()?.into())
    }

    fn for_solving(file: File) -> io::Result<Self> {
        Self::from_file(file).inspect(|source| use_huge_pages(2 * source.len()))
    }

    #[allow(unsafe_code)]
    fn from_file(mut file: File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        let (mut start, mut size) = (0, 0);
        if metadata.is_file() {
            start = file.stream_position()?;
            size = within_limit(metadata.len().saturating_sub(start))?;
        }
        // A larger pipe lets its writer and this reader work at the same time. On anything else the call just fails.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
        if size >= WORTH_MAPPING {
            // SAFETY: the mapping is read-only, and the type's contract keeps out files that others write meanwhile.
            if let Ok(map) = unsafe { MmapOptions::new().offset(start).map(&file) } {
                return Ok(Self(Held::Mapped(map)));
            }
        }
        copy(file, size).map(|bytes| Self(Held::Copied(bytes)))
    }
}

impl Deref for Source {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Held::Mapped(map) => map,
            Held::Copied(bytes) => bytes,
        }
    }
}

fn copy(file: File, expected: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(within_limit(expected)? as usize)?;
    file.take(MAX_INPUT + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

fn within_limit(size: u64) -> io::Result<u64> {
    if size > MAX_INPUT {
        return Err(io::Error::new(ErrorKind::FileTooLarge, "larger than the limit of 1 GiB"));
    }
    Ok(size)
}
