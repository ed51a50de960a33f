//! A submission as it is listed, before anything is read, and the steps that open it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Zip;
use super::collect::Collector;
use super::{Opener, Sources, adapt, lone, names, paths, resubmission};
use crate::results::{HandIn, Trouble};

/// How long a chain of includes may be among files that have no source extension.
const MAX_PASSES: usize = 4;

/// One student's or team's work. Nothing is unpacked until [`Submission::open`].
#[derive(Debug, Clone)]
pub struct Submission {
    /// Unique among those listed with it.
    pub name: String,
    /// The id that the course site gave it.
    pub id: Option<String>,
    /// Whether Canvas marked it late.
    pub late: bool,
    /// When it was handed in, if the course site's download tells.
    pub handed_in: Option<HandIn>,
    /// The sources and archives that only its earlier attempts have.
    pub left_behind: Vec<String>,
    /// Where each of those is.
    pub(super) earlier: Vec<(String, Part)>,
    /// Its file or folder. Inside a class zip, the zip's path and then the entry's.
    pub path: PathBuf,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone)]
pub(super) enum Origin {
    /// A file that the user named, with the canonical paths of all that were named with it.
    Lone(Arc<[PathBuf]>),
    /// Files and folders, each with its name inside the submission.
    Parts(Vec<(String, Part)>),
    /// Files, oldest first, from a site that numbers a file which is sent again.
    Uploads { parts: Vec<(String, Part)>, problems: Arc<[String]> },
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

    /// Tells it what students call the problems' files, so that `ej-1.cpp` is not taken for an old `ej.cpp`.
    pub fn set_problems(&mut self, names: &Arc<[String]>) {
        if let Origin::Uploads { problems, .. } = &mut self.origin {
            problems.clone_from(names);
        }
    }

    /// Whether it comes from Canvas, which marks the late ones, and is not marked.
    pub fn is_on_time(&self) -> bool {
        matches!(self.origin, Origin::Uploads { .. }) && !self.late
    }

    /// Whether `file` is an archive of an earlier attempt.
    pub fn is_earlier_archive(&self, file: &str) -> bool {
        names::is_archive(file) && self.earlier.iter().any(|(name, _)| name == file)
    }

    /// Makes these of the files that were [left behind](Self::left_behind) part of it.
    pub fn restore(&mut self, files: &[String]) {
        if let Origin::Parts(parts) = &mut self.origin {
            parts.extend(self.earlier.iter().filter(|(name, _)| files.contains(name)).cloned());
            self.left_behind.retain(|file| !files.contains(file));
        }
    }

    /// Reads the sources into memory, as they must be to build here.
    pub fn open(&self, opener: &Opener) -> Result<Sources, Trouble> {
        let mut sources = match &self.origin {
            Origin::Lone(named) => lone::read(&self.path, named, opener)?,
            Origin::Parts(parts) => read_parts(parts, opener)?,
            Origin::Uploads { parts, problems } => read_uploads(parts, problems, opener)?,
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
        let Collector { files, skipped, unread, seen, refused, unopened, .. } = collector;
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
            return Ok(Sources { unopened, ..tidy(files, &unread, &seen) });
        }
        let included = adapt::included(&files);
        if included.is_disjoint(&skipped) {
            return Ok(Sources { unopened, ..tidy(files, &unread, &seen) });
        }
        wanted.extend(included);
    }
}

/// Drops the names of archives that hold everything, and any file whose name a folder also has.
fn tidy(
    mut files: BTreeMap<String, String>,
    unread: &BTreeSet<String>,
    seen: &BTreeSet<String>,
) -> Sources {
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
        // Moodle adds this page to the files of a student who also typed a text.
        handed_in: seen.iter().filter(|it| *it != "onlinetext.html").map(unwrapped).collect(),
        files: files.iter().map(|(path, text)| (unwrapped(path), text.clone())).collect(),
        ..Sources::default()
    }
}

/// Reads the latest of each upload, with `List-1.h` called `List.h` again. The name that came still counts for finding an entry.
fn read_uploads(
    uploads: &[(String, Part)],
    problems: &[String],
    opener: &Opener,
) -> Result<Sources, Trouble> {
    // An archive may be an old one that does not open, and names inside it are never numbered.
    let loose: Vec<_> =
        uploads.iter().filter(|(name, _)| !names::is_archive(name)).cloned().collect();
    let included = adapt::included(&read_parts(&loose, opener)?.files);
    let sent: Vec<&str> = uploads.iter().map(|(name, _)| name.as_str()).collect();
    let originals = resubmission::original_names(&sent, &included, problems);
    let kept =
        originals.into_iter().zip(uploads).filter_map(|(name, upload)| Some((name?, upload)));
    let (mut parts, mut aliases) = (Vec::new(), BTreeMap::new());
    for (original, (sent, part)) in kept {
        aliases.extend((original != *sent).then(|| (original.clone(), sent.clone())));
        parts.push((original, part.clone()));
    }
    Ok(Sources { aliases, ..read_parts(&parts, opener)? })
}
