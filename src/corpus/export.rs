//! Writes cases for other tools: as plain pairs, or as the zip that HackerRank takes.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::mem::ManuallyDrop;
use std::path::{Component, Path};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::write::{WriteError, make_parent, scratch_file, scratch_folder};

/// The form of an export.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportFormat {
    /// A folder of `NAME.in` and `NAME.out`.
    Pairs,
    /// A flat zip of `input000.txt` and `output000.txt`, numbered in order.
    HackerRank,
}

/// The texts of one case.
#[derive(Debug, Clone)]
pub struct Exported {
    /// Its name; each `/` makes a folder.
    pub name: String,
    /// Its input.
    pub input: String,
    /// Its answer.
    pub answer: String,
}

/// Writes `cases` to the folder or zip `to`, holding one at a time, and counts them.
///
/// # Errors
/// The first case's error, or a file that exists already. Either way `to` is left as it was.
pub fn export<E: From<WriteError>>(
    to: &Path,
    format: ExportFormat,
    cases: impl IntoIterator<Item = Result<Exported, E>>,
) -> Result<usize, E> {
    match format {
        ExportFormat::Pairs => pairs(to, cases.into_iter()),
        ExportFormat::HackerRank => zip(to, cases.into_iter()),
    }
}

fn refuse_existing(path: &Path) -> Result<(), WriteError> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(WriteError::Exists(path.to_owned())))
}

fn pairs<E: From<WriteError>>(
    to: &Path,
    cases: impl Iterator<Item = Result<Exported, E>>,
) -> Result<usize, E> {
    // An existing folder may be on another file system than its parent, which a rename cannot cross.
    let near = if to.is_dir() { to.join("pairs") } else { to.to_owned() };
    let scratch = scratch_folder(&near).map_err(WriteError::at(to))?;
    let mut moves = Vec::new();
    for case in cases {
        let case = case?;
        for (extension, text) in [("in", &case.input), ("out", &case.answer)] {
            let name = format!("{}.{extension}", case.name);
            let (draft, target) = (scratch.path().join(&name), to.join(&name));
            refuse_existing(&target)?;
            let write = || {
                if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))) {
                    return Err(io::Error::new(
                        ErrorKind::InvalidInput,
                        "the name leads out of the folder",
                    ));
                }
                make_parent(&draft)?;
                fs::File::create_new(&draft)?.write_all(text.as_bytes())
            };
            write().map_err(WriteError::at(&target))?;
            moves.push((draft, target));
        }
    }
    for (draft, target) in &moves {
        make_parent(target)
            .and_then(|_| fs::rename(draft, target))
            .map_err(WriteError::at(target))?;
    }
    Ok(moves.len() / 2)
}

fn zip<E: From<WriteError>>(
    to: &Path,
    cases: impl Iterator<Item = Result<Exported, E>>,
) -> Result<usize, E> {
    refuse_existing(to)?;
    let draft = scratch_file(to).map_err(WriteError::at(to))?;
    // Dropped after a failure, it would try to finish, and print what went wrong.
    let mut archive = ManuallyDrop::new(ZipWriter::new(draft.as_file()));
    let mut count = 0;
    for case in cases {
        let case = case?;
        for (half, text) in [("input", case.input), ("output", case.answer)] {
            let started =
                archive.start_file(format!("{half}{count:03}.txt"), SimpleFileOptions::default());
            let written =
                started.map_err(io::Error::from).and_then(|()| archive.write_all(text.as_bytes()));
            written.map_err(WriteError::at(to))?;
        }
        count += 1;
    }
    let finished = ManuallyDrop::into_inner(archive).finish().map(drop).map_err(io::Error::from);
    finished.and_then(|()| Ok(draft.persist_noclobber(to)?)).map_err(WriteError::at(to))?;
    Ok(count)
}
