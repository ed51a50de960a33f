//! A build's files as one run of bytes, which is what the cache keeps and what names the program.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::sandbox::Scratch;

/// Every regular file under `folder`, as its name, a zero, its length and its bytes. A link is not followed, since a
/// build could point one at any file.
pub(super) fn pack(folder: &Path) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).map_err(io::Error::other)?;
            let length = entry.metadata()?.len();
            write!(packed, "{}\0", name.display())?;
            packed.extend(length.to_le_bytes());
            packed.reserve(length as usize);
            File::open(entry.path())?.take(length).read_to_end(&mut packed)?;
        }
    }
    Ok(packed)
}

/// Writes what [`pack`] read into `folder`.
pub(super) fn unpack(mut packed: &[u8], folder: &Path) -> io::Result<()> {
    while !packed.is_empty() {
        let (name, bytes, rest) = first_file(packed).ok_or(io::ErrorKind::InvalidData)?;
        write(folder, name, bytes)?;
        packed = rest;
    }
    Ok(())
}

fn first_file(packed: &[u8]) -> Option<(&str, &[u8], &[u8])> {
    let (name, rest) = packed.split_at(memchr::memchr(0, packed)?);
    let (length, rest) = rest[1..].split_first_chunk()?;
    let (bytes, rest) = rest.split_at_checked(u64::from_le_bytes(*length) as usize)?;
    Some((std::str::from_utf8(name).ok()?, bytes, rest))
}

/// Writes one file under `folder`, executable, with the folders above it.
pub(super) fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let path = folder.join(name);
    if name.contains('/') {
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
    }
    Scratch::write_executable(&path, bytes)
}
