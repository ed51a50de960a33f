//! Reads the sources out of folders and archives, within fixed limits.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::archive::Zip;
use super::{Opener, adapt, choose, names, paths};
use crate::results::Trouble;
use crate::units::Bytes;

const MAX_FILE: Bytes = Bytes::mib(8);
const MAX_SOURCES: Bytes = Bytes::mib(32);
/// For all the archives that are copied out of other archives.
const MAX_INNER_ARCHIVES: Bytes = Bytes::gib(1);
const MAX_ENTRIES: usize = 100_000;
const MAX_NESTING: usize = 5;

/// One pass over one submission.
pub struct Collector<'a> {
    opener: &'a Opener<'a>,
    /// Files to read although they are not sources, by [`adapt::loose_path`].
    wanted: &'a BTreeSet<String>,
    pub files: BTreeMap<String, String>,
    /// The files that were left unread, by [`adapt::loose_path`].
    pub skipped: BTreeSet<String>,
    /// Those of them that hold a program which cannot be run, by name.
    pub unread: BTreeSet<String>,
    /// Every file that was met, read or not.
    pub seen: BTreeSet<String>,
    /// A source that was left out for being a link or a special file.
    pub refused: Option<String>,
    /// The archives that were left out for being damaged or encrypted.
    pub unopened: Vec<(String, Trouble)>,
    source_bytes: u64,
    archive_bytes: u64,
    entries: usize,
    nesting: usize,
}

pub fn unreadable(name: &str, error: impl std::fmt::Display) -> Trouble {
    Trouble::Unreadable(format!("{name}: {error}"))
}

impl<'a> Collector<'a> {
    pub fn new(opener: &'a Opener<'a>, wanted: &'a BTreeSet<String>) -> Self {
        Self {
            opener,
            wanted,
            files: BTreeMap::new(),
            skipped: BTreeSet::new(),
            unread: BTreeSet::new(),
            seen: BTreeSet::new(),
            refused: None,
            unopened: Vec::new(),
            source_bytes: 0,
            archive_bytes: 0,
            entries: 0,
            nesting: 0,
        }
    }

    /// Reads a file or a folder that will be called `name`.
    pub fn path(&mut self, path: &Path, name: &str) -> Result<(), Trouble> {
        let shown = path.display().to_string();
        let real = path.canonicalize().map_err(|error| unreadable(&shown, error))?;
        match (real.is_dir(), real.is_file()) {
            (true, _) => self.folder(&real, name),
            (_, true) => self.file(&real, name),
            _ => Err(Trouble::Link(shown)),
        }
    }

    /// Reads one entry of a zip, which will be called `name`.
    pub fn member(&mut self, zip: &mut Zip, index: usize, name: &str) -> Result<(), Trouble> {
        self.count_entry()?;
        let member = zip.member(index)?;
        if paths::escapes(&member.name) {
            return Err(Trouble::UnsafePath(member.name));
        }
        if member.is_folder || names::is_in_litter(name) {
            Ok(())
        } else if member.is_link {
            Err(Trouble::Link(member.name))
        } else if names::is_archive(name) {
            let copy = self.copy_out(zip.read(index)?, name)?;
            self.archive(copy.path(), name)
        } else if self.wants(name) {
            self.source(zip.read(index)?, name, |error| {
                Trouble::Damaged(format!("{name}: {error}"))
            })
        } else {
            Ok(())
        }
    }

    /// Reads a regular file as a source, whatever its extension.
    pub fn source_file(&mut self, path: &Path, name: &str) -> Result<(), Trouble> {
        let failed = |error| unreadable(name, error);
        self.source(File::open(path).map_err(failed)?, name, failed)
    }

    fn file(&mut self, path: &Path, name: &str) -> Result<(), Trouble> {
        if names::is_archive(name) {
            self.archive(path, name)
        } else if self.wants(name) {
            self.source_file(path, name)
        } else {
            Ok(())
        }
    }

    /// `root` is canonical. Links are followed only on disk, and only while they stay under it.
    fn folder(&mut self, root: &Path, prefix: &str) -> Result<(), Trouble> {
        let unpacked = self.nesting > 0;
        let name_of = |path: &Path| {
            let inner = path.strip_prefix(root).unwrap_or(path);
            let inner: Vec<_> =
                inner.iter().map(|it| crate::text::decode_name(it.as_encoded_bytes())).collect();
            paths::child(prefix, &paths::skip(&inner.join("/"), 0))
        };
        let walk = WalkDir::new(root).min_depth(1).follow_links(!unpacked).sort_by_file_name();
        let mut walk = walk.into_iter();
        while let Some(entry) = walk.next() {
            self.count_entry()?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    // A dangling link or a loop holds nothing.
                    if path.is_symlink() {
                        self.refuse(&name_of(path));
                        continue;
                    }
                    if names::is_in_litter(&name_of(path)) {
                        continue;
                    }
                    let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                    return Err(unreadable(&path.to_string_lossy(), cause));
                }
            };
            let name = name_of(entry.path());
            let is_folder = entry.file_type().is_dir();
            let taken = !names::is_in_litter(&name) && self.admits(root, &entry, &name)?;
            match (taken, is_folder) {
                (true, false) => self.file(entry.path(), &name)?,
                (false, true) => walk.skip_current_dir(),
                _ => {}
            }
        }
        Ok(())
    }

    fn admits(&mut self, root: &Path, entry: &DirEntry, name: &str) -> Result<bool, Trouble> {
        let is_plain = entry.file_type().is_dir() || entry.file_type().is_file();
        if !is_plain && self.nesting > 0 {
            return Err(Trouble::Link(name.to_owned()));
        }
        let real = entry.path().canonicalize().ok().filter(|real| real.starts_with(root));
        match real.filter(|_| is_plain) {
            Some(real) => Ok(!self.opener.excludes(root, &real)),
            None => {
                self.refuse(name);
                Ok(false)
            }
        }
    }

    fn refuse(&mut self, name: &str) {
        if self.opener.is_source(name) || names::is_archive(name) {
            self.refused.get_or_insert_with(|| name.to_owned());
        }
    }

    /// An archive's contents go in a folder of its own name, so a backup never replaces the work beside it.
    fn archive(&mut self, path: &Path, name: &str) -> Result<(), Trouble> {
        if self.nesting == MAX_NESTING {
            return Err(Trouble::TooDeep(MAX_NESTING));
        }
        self.nesting += 1;
        let unpacked = self.unpack(path, name);
        self.nesting -= 1;
        let trouble = match unpacked {
            Err(Trouble::Damaged(why)) if !why.starts_with(name) => {
                Trouble::Damaged(format!("{name}: {why}"))
            }
            Err(trouble @ (Trouble::Damaged(_) | Trouble::Encrypted)) => trouble,
            other => return other,
        };
        // Half of an archive is not what the student handed in.
        let inside = format!("{name}/");
        let read = self.files.range(inside.clone()..).map(|(file, _)| file.clone());
        for file in read.take_while(|file| file.starts_with(&inside)).collect::<Vec<_>>() {
            self.files.remove(&file);
        }
        self.unopened.push((name.to_owned(), trouble));
        Ok(())
    }

    fn unpack(&mut self, path: &Path, name: &str) -> Result<(), Trouble> {
        let failed = |error| unreadable(name, error);
        let mut file = File::open(path).map_err(failed)?;
        let mut magic = Vec::new();
        (&mut file).take(4).read_to_end(&mut magic).map_err(failed)?;
        // Students rename a `.rar` to `.zip` when the form asks for one.
        let renamed =
            magic == b"Rar!" || magic.starts_with(b"7z") || magic.starts_with(b"\x1f\x8b");
        if magic.starts_with(b"PK") || (paths::extension(name) == "zip" && !renamed) {
            let mut zip = Zip::new(file)?;
            for index in 0..zip.len() {
                let inner = paths::skip(&zip.member(index)?.name, 0);
                self.member(&mut zip, index, &paths::child(name, &inner))?;
            }
        } else {
            let folder = tempfile::tempdir_in(self.opener.scratch).map_err(failed)?;
            let root = folder.path().canonicalize().map_err(failed)?;
            (self.opener.unpack)(path, &root).map_err(|trouble| match trouble {
                // `path` may be a temporary copy, whose name would mean nothing to the teacher.
                Trouble::NeedsBsdtar(_) => Trouble::NeedsBsdtar(paths::file_name(name).to_owned()),
                other => other,
            })?;
            self.folder(&root, name)?;
        }
        Ok(())
    }

    fn copy_out(
        &mut self,
        mut from: impl Read,
        name: &str,
    ) -> Result<tempfile::NamedTempFile, Trouble> {
        let failed = |error| unreadable(name, error);
        let mut copy = tempfile::NamedTempFile::new_in(self.opener.scratch).map_err(failed)?;
        let mut buffer = vec![0; 1 << 16];
        // Not `io::copy`, which would blame a full disk on the student's archive.
        loop {
            let count = from
                .read(&mut buffer)
                .map_err(|error| Trouble::Damaged(format!("{name}: {error}")))?;
            self.archive_bytes += count as u64;
            if self.archive_bytes > MAX_INNER_ARCHIVES.0 {
                return Err(Trouble::TooLarge(MAX_INNER_ARCHIVES));
            }
            if count == 0 {
                return Ok(copy);
            }
            copy.write_all(&buffer[..count]).map_err(failed)?;
        }
    }

    fn wants(&mut self, name: &str) -> bool {
        self.seen.extend(paths::can_be_created(name).then(|| name.to_owned()));
        if self.opener.is_source(name) {
            return true;
        }
        let key = adapt::loose_path(name);
        let wanted = self.wanted.contains(&key);
        if !wanted && paths::can_be_created(name) {
            self.skipped.insert(key);
            self.unread.extend(choose::why_unrunnable(name).map(|_| name.to_owned()));
        }
        wanted
    }

    fn source(
        &mut self,
        from: impl Read,
        name: &str,
        failed: impl Fn(io::Error) -> Trouble,
    ) -> Result<(), Trouble> {
        if paths::escapes(name) || !paths::can_be_created(name) {
            return Err(Trouble::UnsafePath(name.chars().take(200).collect()));
        }
        let mut bytes = Vec::new();
        from.take(MAX_FILE.0 + 1).read_to_end(&mut bytes).map_err(failed)?;
        self.source_bytes += bytes.len() as u64;
        if bytes.len() as u64 > MAX_FILE.0 {
            return Err(Trouble::TooLarge(MAX_FILE));
        }
        if self.source_bytes > MAX_SOURCES.0 {
            return Err(Trouble::TooLarge(MAX_SOURCES));
        }
        self.files.insert(name.to_owned(), crate::text::clean(&bytes).into_owned());
        Ok(())
    }

    fn count_entry(&mut self) -> Result<(), Trouble> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES { Err(Trouble::TooManyEntries(MAX_ENTRIES)) } else { Ok(()) }
    }
}
