//! A corpus given as a zip.

use std::io::{self, BufReader};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs};

use zip::ZipArchive;

use super::files::{self, File, Sort};
use super::names;
use super::packed::{Member, Zip, copy_entry, has_extension};
use crate::sandbox::Scratch;
use crate::text::{MAX_INPUT, decode_name};
use crate::units::Bytes;

/// The most that a corpus's zip may unpack to, and the most entries that it may have.
const MAX_UNPACKED: Bytes = Bytes::gib(4);
const MAX_ENTRIES: usize = 1_000_000;

/// A corpus's zip. Its settings and programs are unpacked into a temporary folder that lives as long as this value.
///
/// Its inputs and answers stay in the zip, because making many thousands of files can take minutes.
pub struct Archive {
    /// The zip, as the user named it.
    pub path: PathBuf,
    /// The folder that stands for the zip. It has the zip's name without `.zip`.
    pub(super) folder: PathBuf,
    /// Each file that stays in the zip, with the path that it would have in `folder`.
    pub(super) members: Vec<(PathBuf, Member)>,
    _scratch: Scratch,
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl Archive {
    /// The zip that `path` is or leads into.
    pub(super) fn holding(path: &Path) -> Option<&Path> {
        path.ancestors().find(|path| has_extension(path, "zip") && path.is_file())
    }

    /// `named` is the path that the user gave inside the zip. If it is a file, it is unpacked.
    pub(super) fn open(path: &Path, named: &Path) -> io::Result<Self> {
        let zip = ZipArchive::new(BufReader::new(fs::File::open(path)?))?;
        let entries = entries(&zip)?;
        let (zip, scratch) = (Arc::new(Mutex::new(zip)), Scratch::new()?);
        let folder = scratch.path().join(path.file_stem().unwrap_or_default());
        fs::create_dir(&folder)?;
        // A `case.toml` may name any file, so beside one all are unpacked.
        let is_described = entries.iter().any(|(_, file, _)| file.sort == Sort::Description);
        let (mut made, mut members) = (folder.clone(), Vec::new());
        for (index, file, size) in entries {
            let target = folder.join(&file.path);
            let mut place = || {
                if let Some(parent) = target.parent().filter(|parent| *parent != made) {
                    fs::create_dir_all(parent)?;
                    made = parent.to_owned();
                }
                if !is_described && file.path != named && is_only_a_half(&file) {
                    let member =
                        Member { path: path.join(&file.path), zip: zip.clone(), index, size };
                    members.push((target.clone(), member));
                    return Ok(());
                }
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                copy_entry(&mut zip, index, size, &mut fs::File::create_new(&target)?)
            };
            place().map_err(|it| io::Error::other(format!("{}: {it}", file.path.display())))?;
        }
        Ok(Self { path: path.to_owned(), folder, members, _scratch: scratch })
    }

    /// `text`, with each path into the temporary folder written as one into the zip.
    pub fn shown(&self, text: &str) -> String {
        text.replace(&*self.folder.to_string_lossy(), &self.path.to_string_lossy())
    }
}

/// Whether nothing but a case's input or answer could need this file.
fn is_only_a_half(file: &File) -> bool {
    let is_number = file.name().bytes().all(|byte| byte.is_ascii_digit());
    file.sort == Sort::Data
        && (is_number || file.looks_like_half())
        && !file.folder().split('/').any(files::is_work_folder)
}

/// Each file's index, name and size. All that the zip's directory can show to be wrong is refused here, unread.
fn entries(zip: &Zip) -> io::Result<Vec<(usize, File, u64)>> {
    if zip.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!("it has more than {MAX_ENTRIES} entries")));
    }
    let (mut found, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let name = decode_name(entry.name_raw()).replace('\\', "/");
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
            let relative = names::of_path(&path);
            found.push((index, File::new(path, &relative, None), entry.size()));
            continue;
        };
        return Err(io::Error::other(format!("{} {fault}", name.escape_debug())));
    }
    if total > MAX_UNPACKED.0 {
        let message =
            format!("it unpacks to more than the limit of {MAX_UNPACKED}; unpack it first");
        return Err(io::Error::other(message));
    }
    Ok(found)
}
