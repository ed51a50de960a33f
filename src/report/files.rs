//! Reports into files, whole or not at all, and results back out of them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::results::{FormatError, Results};
use crate::units::Bytes;

/// The largest results file that [`load`] reads.
const MAX_RESULTS: Bytes = Bytes::gib(1);

/// Writes the results in their stored format.
pub fn json(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, results)?;
    writeln!(out)?;
    out.flush()
}

/// Puts what `write` writes at `path`, making its folder. The old file stays until the new one is whole.
///
/// `-` is standard output. A device or a pipe is written in place, and a link is followed.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let stream = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write(&mut out)?;
        out.flush()
    };
    if path == Path::new("-") || path == Path::new("/dev/stdout") {
        return stream(&mut io::stdout().lock());
    }
    let old = fs::metadata(path).ok();
    // These name a descriptor, which may be a log that the shell has open: replacing it would lose the log.
    let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    if is_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
        return stream(&mut OpenOptions::new().append(true).open(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".cotejo-")
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    stream(draft.as_file_mut())?;
    draft.persist(&path).map(drop).map_err(|failed| failed.error)
}

/// Why a results file could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The system would not read it.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// It is past the limit.
    #[error("{} is larger than {MAX_RESULTS}, the limit for a results file", .0.display())]
    TooLarge(PathBuf),
    /// It holds something else.
    #[error("{}: {}", .0.display(), .1)]
    Format(PathBuf, FormatError),
}

/// Reads results that [`json`] wrote.
pub fn load(path: &Path) -> Result<Results, LoadError> {
    let unreadable = |error| LoadError::Read(path.to_owned(), error);
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    // A pipe has no size to ask for, so the read is capped too.
    if file.metadata().map_err(unreadable)?.len() > MAX_RESULTS.0
        || file.take(MAX_RESULTS.0 + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64
            > MAX_RESULTS.0
    {
        return Err(LoadError::TooLarge(path.to_owned()));
    }
    Results::from_json(&crate::text::decode(&bytes))
        .map_err(|e| LoadError::Format(path.to_owned(), e))
}
