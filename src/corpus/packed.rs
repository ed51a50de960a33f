//! Reads inputs and answers that are compressed with gzip or lie in a zip. Neither may unpack past the limit.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::text::{self, MAX_INPUT};
use crate::units::Bytes;

/// A gzip file that unpacks to more is measured before any more of it is kept.
const UNMEASURED: Bytes = Bytes::mib(32);

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The bytes of an input or an answer, unpacked if its name ends in `.gz`.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    unpacked(path, text::read(path)?)
}

fn unpacked(path: &Path, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if !has_extension(path, "gz") {
        return Ok(bytes);
    }
    gunzip(&bytes, MAX_INPUT).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge | ErrorKind::OutOfMemory => error,
        kind => io::Error::new(kind, format!("not a whole gzip file: {error}")),
    })
}

fn gunzip(packed: &[u8], limit: u64) -> io::Result<Vec<u8>> {
    let (mut reader, mut bytes) = (MultiGzDecoder::new(packed).take(limit + 1), Vec::new());
    reader.by_ref().take(UNMEASURED.0).read_to_end(&mut bytes)?;
    let start = bytes.len() as u64;
    let rest = io::copy(&mut BufReader::with_capacity(1 << 16, reader), &mut io::sink())?;
    if start + rest > limit {
        let message = format!("it unpacks to more than the limit of {}", Bytes(limit));
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    if rest > 0 {
        bytes.clear();
        bytes.try_reserve_exact((start + rest) as usize)?;
        MultiGzDecoder::new(packed).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub(super) type Zip = ZipArchive<BufReader<fs::File>>;

/// Copies an entry, and no more of it than the size that the zip states.
pub(super) fn copy_entry(
    zip: &mut Zip,
    index: usize,
    size: u64,
    to: &mut impl Write,
) -> io::Result<()> {
    if io::copy(&mut zip.by_index(index)?.take(size + 1), to)? != size {
        return Err(io::Error::other("its size is not the one that the zip states"));
    }
    Ok(())
}

/// An input or an answer that is read from the corpus's zip when it is needed.
#[derive(Clone)]
pub struct Member {
    /// The zip's path, and then its own.
    pub path: PathBuf,
    pub(super) zip: Arc<Mutex<Zip>>,
    pub(super) index: usize,
    pub(super) size: u64,
}

impl Member {
    /// As [`read`].
    pub(super) fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.size as usize + 1)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        copy_entry(&mut zip, self.index, self.size, &mut bytes)?;
        drop(zip);
        unpacked(&self.path, bytes)
    }
}

impl fmt::Debug for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Member {}

#[cfg(test)]
mod tests {
    use flate2::{Compression, write::GzEncoder};

    use super::*;

    #[test]
    fn gzip_is_read_up_to_the_limit_across_its_members() {
        let mut member = GzEncoder::new(Vec::new(), Compression::fast());
        member.write_all(&[b'7'; 1 << 20]).unwrap();
        let packed = member.finish().unwrap().repeat(33);
        assert!(gunzip(&packed, 33 << 20).unwrap() == vec![b'7'; 33 << 20]);
        assert_eq!(gunzip(&packed, (33 << 20) - 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}
