//! A submission as it is listed, before anything is read, and the steps that open it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Zip;
use super::collect::Collector;
use super::{Opener, Sources, adapt, lone, names, paths, platform};
use crate::results::Trouble;

/// How long a chain of includes may be among files that have no source extension.
const MAX_PASSES: usize = 4;

/// One student's or team's work. Nothing is unpacked until [`Submission::open`].
#[derive(Debug, Clone)]
pub struct Submission {
    /// Unique among those listed with it.
    pub name: String,
    /// The id that Moodle or Canvas gave it.
    pub id: Option<String>,
    /// Whether Canvas marked it late.
    pub late: bool,
    /// Its file or folder. Inside a class zip, the zip's path and then the entry's.
    pub path: PathBuf,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone)]
pub(super) enum Origin {
    /// A file that the user named, with the canonical paths of all that were named with it.
    Lone(Arc<[PathBuf]>),
    /// Files and folders, each with its name inside the submission.
    Parts { parts: Vec<(String, Part)>, canvas: bool },
}

#[derive(Debug, Clone)]
pub(super) enum Part {
    Disk(PathBuf),
    Member(Zip, usize),
}

impl Submission {
    /// The source file, if the user named one file and not a folder or an archive.
    pub fn lone_file(&self) -> Option<&Path> {
        matches!(self.origin, Origin::Lone(_)).then_some(&self.path)
    }

    /// Reads the sources into memory, as they must be to build here.
    pub fn open(&self, opener: &Opener) -> Result<Sources, Trouble> {
        let mut sources = match &self.origin {
            Origin::Lone(named) => lone::read(&self.path, named, opener)?,
            Origin::Parts { parts, canvas } => {
                let mut sources = read_parts(parts, opener)?;
                if *canvas {
                    undo_resubmission(&mut sources);
                }
                sources
            }
        };
        adapt::declare_utf8(&mut sources.files);
        Ok(sources)
    }
}

/// Reads the sources; then again, in the rare case that they include a file that was passed over.
fn read_parts(parts: &[(String, Part)], opener: &Opener) -> Result<Sources, Trouble> {
    let mut wanted = BTreeSet::new();
    let mut passes = 0;
    loop {
        let mut collector = Collector::new(opener, &wanted);
        for (name, part) in parts {
            match part {
                Part::Disk(path) => collector.path(path, name)?,
                Part::Member(zip, index) => collector.member(&mut zip.clone(), *index, name)?,
            }
        }
        let Collector { files, skipped, unread, refused, unopened, .. } = collector;
        let has_program =
            files.keys().any(|file| opener.extensions.contains(&paths::extension(file)));
        if let Some((_, trouble)) = unopened.first().filter(|_| !has_program) {
            return Err(trouble.clone());
        }
        let unopened = unopened.into_iter().map(|(name, _)| name).collect();
        if let Some(link) = refused.filter(|_| files.is_empty()) {
            return Err(Trouble::Link(link));
        }
        passes += 1;
        if skipped.is_empty() || passes == MAX_PASSES {
            return Ok(Sources { unopened, ..tidy(files, &unread) });
        }
        let included = adapt::included(&files);
        if included.is_disjoint(&skipped) {
            return Ok(Sources { unopened, ..tidy(files, &unread) });
        }
        wanted.extend(included);
    }
}

/// Drops the names of archives that hold everything, and any file whose name a folder also has.
fn tidy(mut files: BTreeMap<String, String>, unread: &BTreeSet<String>) -> Sources {
    let is_folder = |path: &String| {
        let inside = format!("{path}/");
        files.range(inside.clone()..).next().is_some_and(|(next, _)| next.starts_with(&inside))
    };
    let clashes: BTreeSet<String> = files.keys().filter(|path| is_folder(path)).cloned().collect();
    files.retain(|path, _| !clashes.contains(path));

    let first = paths::folder(files.keys().chain(unread).next().map_or("", String::as_str));
    let common = files.keys().map(|path| paths::shared(first, path)).min().unwrap_or(usize::MAX);
    let folders: Vec<&str> = paths::parts(first).take(common).collect();
    let wrapping = folders.iter().rposition(|name| names::is_archive(name)).map_or(0, |at| at + 1);
    let unwrapped = |path: &String| paths::skip(path, wrapping.min(paths::shared(first, path)));
    Sources {
        unread: unread.iter().map(unwrapped).collect(),
        files: files.iter().map(|(path, text)| (unwrapped(path), text.clone())).collect(),
        ..Sources::default()
    }
}

/// Gives `List-1.h` its name back. The student may have written the suffix, as in `ejercicio-1.cpp`,
/// so the name that came still counts for finding an entry, and a name that is in use stays.
fn undo_resubmission(sources: &mut Sources) {
    let included = adapt::included(&sources.files);
    let mut claims: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for path in sources.files.keys().filter(|path| !included.contains(&adapt::loose_path(path))) {
        if let Some(original) = platform::before_resubmission(path) {
            claims.entry(original).or_default().push(path.clone());
        }
    }
    for (original, claimants) in claims {
        if let [path] = claimants.as_slice()
            && !sources.files.contains_key(&original)
            && let Some(text) = sources.files.remove(path)
        {
            sources.files.insert(original.clone(), text);
            sources.aliases.insert(original, path.clone());
        }
    }
}
