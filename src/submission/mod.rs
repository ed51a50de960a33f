//! Folders and archives into named programs. Runs no process, and never changes a student's files.

mod adapt;
mod archive;
mod choose;
mod class;
mod collect;

mod imports;
mod item;
mod listing;
mod lone;
mod names;
mod paths;
mod resubmission;
mod scan;
mod sources;
#[cfg(test)]
mod tests;
mod wrapper;

use std::path::{Path, PathBuf};

pub use choose::{
    Candidate, Choice, Index, MAX_CANDIDATES, Wanted, is_named_for, read_drivers, read_program,
};
pub use class::{class, named, unknown_download};
pub use item::is_report;

pub use listing::Submission;
pub use scan::{JavaShape, java_shape, opening_includes};
pub use sources::Sources;
pub use wrapper::class_inside;

use crate::results::Trouble;

/// What opening a submission needs from its caller.
#[derive(Clone, Copy)]
pub struct Opener<'a> {
    /// The extensions that a program's entry file can have, in lower case and without the dot.
    pub extensions: &'a [String],
    /// Unpacks an archive that is not a zip into an empty folder.
    pub unpack: &'a (dyn Fn(&Path, &Path) -> Result<(), Trouble> + Sync),
    /// A folder for temporary files.
    pub scratch: &'a Path,
    /// Canonical paths that are never part of a submission, unless the user names them or something inside them.
    pub exclude: &'a [PathBuf],
}

impl Opener<'_> {
    /// Whether a file of this name is a source or a header.
    fn is_source(&self, name: &str) -> bool {
        let extension = paths::extension(name);
        self.extensions.contains(&extension) || scan::language(name).is_some()
    }

    /// Whether `path` is excluded from what is read under `root`. Both are canonical.
    fn excludes(&self, root: &Path, path: &Path) -> bool {
        self.exclude.iter().any(|barred| path.starts_with(barred) && !root.starts_with(barred))
    }
}

/// Whether a file of this name is a source, a header or an archive.
pub fn is_work(name: &str) -> bool {
    scan::language(name).is_some() || names::is_archive(name)
}

/// Whether the file at `path` in a submission lies at its top, or at the top of an archive in it.
pub fn is_at_top(path: &str) -> bool {
    let folder = paths::folder(path);
    folder.is_empty() || names::is_archive(folder)
}

/// Why submissions could not be listed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system would not read a path.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The path.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The class's own zip is unusable.
    #[error("cannot use {}: {trouble}", path.display())]
    Archive {
        /// The zip.
        path: PathBuf,
        /// What is wrong with it.
        trouble: Trouble,
    },
    /// The class is a known site's download, and cannot be read as one.
    #[error("cannot use {}: {cause}", path.display())]
    Download {
        /// The class.
        path: PathBuf,
        /// What is wrong with it.
        cause: crate::sites::Error,
    },
    /// The class is some other kind of file.
    #[error("{} is not a folder or a zip of submissions: unpack it first, or use `cotejo test` for one program", .0.display())]
    NotAClass(PathBuf),
    /// The class holds nothing to grade.
    #[error("{} holds no submissions", .0.display())]
    Empty(PathBuf),
}
