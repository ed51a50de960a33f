//! Reads one file that the user named, with the helpers that it reaches on disk.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use super::collect::{Collector, unreadable};
use super::scan::{self, Place};
use super::{Opener, Sources, paths};
use crate::results::Trouble;
use crate::sites::moodle;

pub fn read(path: &Path, named: &[PathBuf], opener: &Opener) -> Result<Sources, Trouble> {
    let real = path.canonicalize().map_err(|error| unreadable(&path.to_string_lossy(), error))?;
    // Helpers may lie above the file, so names start at the disk's root until all are known.
    let entry = inner_name(&real.with_file_name(path.file_name().unwrap_or_default()));
    let home = paths::folder(&entry);
    let nothing_more = BTreeSet::new();
    let mut collector = Collector::new(opener, &nothing_more);
    collector.source_file(&real, &entry)?;

    let mut disk = Disk::default();
    let mut pending = vec![entry.clone()];
    while let Some(file) = pending.pop() {
        let language = scan::language_or_c(&file);
        let needs =
            (language.scan)(Place { file: &file, floor: home }, &collector.files[&file]).needs;
        let mut candidates: Vec<String> = needs.into_iter().flat_map(|need| need.files).collect();
        for extension in language.linked {
            let twin = format!("{}.{extension}", paths::stem(&file));
            if !language.linked.contains(&paths::extension(&file).as_str()) {
                candidates
                    .extend([paths::folder(&file), home].map(|folder| paths::child(folder, &twin)));
            }
        }
        for candidate in candidates.iter().filter(|name| opener.is_source(name)) {
            let Some(found) = disk.find(candidate, language.ignores_case) else { continue };
            let name = inner_name(&found);
            let barred =
                named.iter().any(|other| found.starts_with(other) && !real.starts_with(other))
                    || opener.excludes(&real, &found);
            if !barred && !collector.files.contains_key(&name) {
                collector.source_file(&found, &name)?;
                pending.push(name);
            }
        }
    }

    let files = collector.files;
    let common =
        files.keys().map(|file| paths::shared(home, paths::folder(file))).min().unwrap_or(0);
    let entry = paths::skip(&entry, common);
    let files = files.into_iter().map(|(file, text)| (paths::skip(&file, common), text)).collect();
    let mut sources = Sources { files, ..Sources::default() };
    if let Some(label) = moodle::label(paths::file_name(&entry)) {
        sources.aliases.insert(entry.clone(), label.file.to_owned());
    }
    sources.lone = Some(entry);
    Ok(sources)
}

fn inner_name(absolute: &Path) -> String {
    paths::skip(&paths::nfc(&absolute.to_string_lossy()), 0)
}

/// The entries of one folder, by their folded names.
type Listing = HashMap<String, Vec<(OsString, FileType)>>;

/// Looks files up, listing each folder once.
#[derive(Default)]
struct Disk(HashMap<PathBuf, Listing>);

impl Disk {
    /// The regular file at `name`, from the root, if no link is on the way to it.
    fn find(&mut self, name: &str, ignore_case: bool) -> Option<PathBuf> {
        let mut path = PathBuf::from("/");
        let mut is_file = false;
        for part in paths::parts(name) {
            let listing = self.0.entry(path.clone()).or_insert_with(|| list(&path));
            let (found, kind) = match listing.get(&paths::fold(part)).map(Vec::as_slice) {
                Some([only]) if ignore_case => only.clone(),
                Some(several) => {
                    let is_exact =
                        |name: &OsString| paths::nfc(&name.to_string_lossy()) == paths::nfc(part);
                    several.iter().find(|(name, _)| is_exact(name))?.clone()
                }
                // A folder may be entered and yet not listed, as `/home` often is.
                None if listing.is_empty() => {
                    (part.into(), fs::symlink_metadata(path.join(part)).ok()?.file_type())
                }
                None => return None,
            };
            if kind.is_symlink() {
                return None;
            }
            is_file = kind.is_file();
            path.push(found);
        }
        is_file.then_some(path)
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Ok(kind) = entry.file_type() {
            let name = entry.file_name();
            listing.entry(paths::fold(&name.to_string_lossy())).or_default().push((name, kind));
        }
    }
    listing
}
