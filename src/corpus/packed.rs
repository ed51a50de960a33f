//! Files compressed with gzip, and a corpus given as a zip. Neither may unpack past the limits.

use std::fs;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::names;
use crate::sandbox::Scratch;
use crate::text::{self, MAX_INPUT};
use crate::units::Bytes;

/// The most that a corpus's zip may unpack to, and the most entries that it may have.
const MAX_UNPACKED: Bytes = Bytes::gib(4);
const MAX_ENTRIES: usize = 1_000_000;
/// A gzip file that unpacks to more is measured before any more of it is kept.
const UNMEASURED: Bytes = Bytes::mib(32);

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The bytes of an input or an answer, unpacked if its name ends in `.gz`.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = text::read(path)?;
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

/// A corpus's zip, unpacked into a temporary folder that lives as long as this value.
pub struct Archive {
    /// The zip, as the user named it.
    pub path: PathBuf,
    /// The folder that stands for the zip. It has the zip's name without `.zip`.
    pub(super) folder: PathBuf,
    _scratch: Scratch,
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl Archive {
    /// The zip that `path` is or leads into.
    pub(super) fn holding(path: &Path) -> Option<&Path> {
        path.ancestors().find(|path| has_extension(path, "zip") && path.is_file())
    }

    pub(super) fn unpack(path: &Path) -> io::Result<Self> {
        let mut zip = ZipArchive::new(BufReader::new(fs::File::open(path)?))?;
        let entries = entries(&zip)?;
        let scratch = Scratch::new()?;
        let folder = scratch.path().join(path.file_stem().unwrap_or_default());
        fs::create_dir(&folder)?;
        let mut made = folder.clone();
        for (index, name, size) in entries {
            let target = folder.join(&name);
            let mut write = || {
                if let Some(parent) = target.parent().filter(|parent| *parent != made) {
                    fs::create_dir_all(parent)?;
                    made = parent.to_owned();
                }
                let mut entry = zip.by_index(index)?.take(size + 1);
                if io::copy(&mut entry, &mut fs::File::create_new(&target)?)? != size {
                    return Err(io::Error::other("its size is not the one that the zip states"));
                }
                Ok(())
            };
            write().map_err(|error| io::Error::other(format!("{}: {error}", name.display())))?;
        }
        Ok(Self { path: path.to_owned(), folder, _scratch: scratch })
    }

    /// `text`, with each path into the temporary folder written as one into the zip.
    pub fn shown(&self, text: &str) -> String {
        text.replace(&*self.folder.to_string_lossy(), &self.path.to_string_lossy())
    }
}

/// Each file's index, path and size. All that the zip's directory can show to be wrong is refused here, unread.
fn entries<R: Read + io::Seek>(zip: &ZipArchive<R>) -> io::Result<Vec<(usize, PathBuf, u64)>> {
    if zip.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!("it has more than {MAX_ENTRIES} entries")));
    }
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let name = names::composed(&entry.name()?).replace('\\', "/");
        let path: PathBuf =
            Path::new(&name).components().filter(|it| *it != Component::CurDir).collect();
        let fault = if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            "leads out of the zip"
        } else if name.ends_with('/') || path.iter().any(|part| part == "__MACOSX") {
            continue;
        } else if entry.is_symlink() {
            "is a link; zip the file that it leads to"
        } else if entry.encrypted() {
            "has a password; unpack the zip first"
        } else if entry.size() > MAX_INPUT {
            "unpacks to more than the limit of 1 GiB"
        } else {
            total += entry.size();
            files.push((index, path, entry.size()));
            continue;
        };
        return Err(io::Error::other(format!("{} {fault}", name.escape_debug())));
    }
    if total > MAX_UNPACKED.0 {
        let message =
            format!("it unpacks to more than the limit of {MAX_UNPACKED}; unpack it first");
        return Err(io::Error::other(message));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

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
