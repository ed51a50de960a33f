//! Lists the files under a folder. Opens none of them, but for the settings of Kattis packages.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::archive::Archive;
use super::document::notice;
use super::files::{self, File, Sort};
use super::root::{Place, is_config_name};
use super::{groups, kattis, names};
use crate::results::{Level, Notice};

/// The most cases that a corpus may have.
pub const MAX_CASES: usize = 200_000;
/// The most files and folders that are looked at, since links can multiply a small tree without looping.
const MAX_ENTRIES: usize = 5 * MAX_CASES;

#[derive(Debug)]
pub(super) struct Listing {
    /// By their paths from the root.
    pub files: Vec<File>,
    pub packages: Vec<kattis::Found>,
    pub notices: Vec<Notice>,
}

/// Fails past a limit.
pub(super) fn list(place: &Place, zip: Option<&Archive>) -> Result<Listing, Notice> {
    let mut walk = Walk { place, paths: Vec::new(), packages: Vec::new(), notices: Vec::new() };
    walk.packages.extend(place.package.clone());
    // The other half of a single file is at most one folder deeper.
    let file = place.only.as_ref().filter(|path| !path.is_dir());
    let depth = file.map_or(usize::MAX, |file| {
        file.strip_prefix(&place.folder).map_or(1, |inner| inner.iter().count()) + 1
    });
    let mut entries = WalkDir::new(&place.folder).follow_links(true).max_depth(depth).into_iter();
    for count in 0.. {
        match entries.next() {
            None => break,
            Some(_) if count > MAX_ENTRIES => return Err(too_many(place)),
            Some(Err(error)) => walk.failed(&error),
            Some(Ok(entry)) => {
                let is_folder = entry.file_type().is_dir();
                if !walk.visit(entry) && is_folder {
                    entries.skip_current_dir();
                }
            }
        }
    }
    let Walk { paths, mut packages, mut notices, .. } = walk;
    let mut files: Vec<_> =
        paths.into_par_iter().map(|(path, why)| file_at(place, path, why)).collect();
    let is_listed = |path: &Path| {
        path.strip_prefix(&place.folder).is_ok_and(|inner| !inner.ancestors().any(names::is_litter))
            && packages.iter().all(|it| !path.starts_with(it) || kattis::may_hold_cases(it, path))
    };
    let members = zip.map_or(&[][..], |zip| &zip.members).par_iter();
    files.par_extend(members.filter(|(path, _)| is_listed(path)).map(|(path, member)| File {
        member: Some(member.clone().into()),
        ..file_at(place, path.clone(), None)
    }));
    files.par_sort_unstable_by(|a, b| (&a.stem, &a.path).cmp(&(&b.stem, &b.path)));
    drop_shown_outputs(&mut files, &packages);
    // What lies beside the path that the user named was listed only to find the other halves.
    let is_chosen = |file: &Path| {
        place.only.as_ref().is_none_or(|only| file.starts_with(only) || only.starts_with(file))
    };
    notices.extend(files.iter().filter_map(|file| unread_settings(file, &packages)));
    notices.retain(|notice| notice.file.as_ref().is_none_or(|file| is_chosen(file.as_ref())));
    notices.sort_by(|a, b| a.file.cmp(&b.file));
    packages.sort();
    let packages = packages.iter().map(|folder| kattis::Found::read(folder)).collect();
    Ok(Listing { files, packages, notices })
}

pub(super) fn too_many(place: &Place) -> Notice {
    let message = format!(
        "holds more than the limit of {MAX_CASES} cases or {MAX_ENTRIES} files; name a folder inside it"
    );
    notice(Level::Error, &place.folder, message)
}

fn file_at(place: &Place, path: PathBuf, trouble: Option<String>) -> File {
    let relative = names::of_path(path.strip_prefix(&place.root).unwrap_or(&path));
    File::new(path, &relative, trouble)
}

/// In a package, `1.out` beside `1.ans` is what the statement shows, and no answer.
fn drop_shown_outputs(files: &mut Vec<File>, packages: &[PathBuf]) {
    let in_package = |file: &&File| packages.iter().any(|folder| file.path.starts_with(folder));
    let answers = files.iter().filter(|file| file.stem.ends_with(".ans")).filter(in_package);
    let shown: HashSet<_> = answers.map(|file| file.path.with_extension("out")).collect();
    files.retain(|file| !file.stem.ends_with(".out") || !shown.contains(&file.path));
}

/// The warning for a file of settings that lies where it has no effect.
fn unread_settings(file: &File, packages: &[PathBuf]) -> Option<Notice> {
    let in_package = || packages.iter().any(|folder| file.path.starts_with(folder));
    let why = match file.name() {
        _ if file.sort != Sort::Other && !file.stem.ends_with(".toml") => return None,
        "problem.yaml" if !in_package() => {
            "a Kattis package keeps its cases in `data`, beside this file"
        }
        name if is_config_name(name) && file.start > 0 => {
            "cotejo.toml belongs in the corpus's root folder or above it"
        }
        _ => return None,
    };
    Some(notice(Level::Warning, &file.path, format!("is not read: {why}")))
}

struct Walk<'a> {
    place: &'a Place,
    /// Each file, and why it cannot be read.
    paths: Vec<(PathBuf, Option<String>)>,
    /// The packages' folders, in the order met.
    packages: Vec<PathBuf>,
    notices: Vec<Notice>,
}

impl Walk<'_> {
    /// Whether `path` is litter, or a part of a package that holds no cases.
    fn is_skipped(&self, path: &Path) -> bool {
        let package = self.package_of(path);
        let is_config = || path.file_name().and_then(|it| it.to_str()).is_some_and(is_config_name);
        path != self.place.folder && names::is_litter(path)
            || package.is_some_and(|it| !kattis::may_hold_cases(it, path) && !is_config())
    }

    /// The walk is depth first, so only the last package can hold `path`.
    fn package_of(&self, path: &Path) -> Option<&PathBuf> {
        self.packages.last().filter(|folder| path.starts_with(folder))
    }

    /// Notes a file or a package, and says whether to look inside.
    fn visit(&mut self, entry: DirEntry) -> bool {
        let (kind, is_top, path) = (entry.file_type(), entry.depth() == 0, entry.into_path());
        let name = || path.file_name().unwrap_or_default().to_string_lossy();
        if self.is_skipped(&path) {
            if kind.is_dir() && name().starts_with('.') && groups::of_folder(&name()).is_some() {
                let message = "is not read, because its name starts with a dot; remove the dot to use its cases";
                self.notices.push(notice(Level::Warning, &path, message));
            }
            return false;
        }
        if kind.is_dir() && (is_top || !files::is_work_folder(&name())) {
            if self.package_of(&path).is_none() && kattis::is_package(&path) {
                self.packages.push(path);
            }
            return true;
        }
        let is_special = !kind.is_file() && !kind.is_dir();
        self.paths.push((path, is_special.then(|| "not a regular file".to_owned())));
        false
    }

    /// A case's file breaks only that case. Anything else is reported.
    fn failed(&mut self, error: &walkdir::Error) {
        let path = error.path().unwrap_or(&self.place.folder);
        let is_of_case = || !path.is_dir() && file_at(self.place, path.into(), None).is_of_case();
        let (level, message) = match error.io_error() {
            _ if self.is_skipped(path) => return,
            None => {
                (Level::Warning, "is a link to a folder above it, and was not followed".to_owned())
            }
            Some(cause) if is_of_case() => {
                return self.paths.push((path.to_owned(), Some(cause.to_string())));
            }
            // Cases may be missing, and marks given without them would be wrong.
            Some(cause) if path.is_dir() || !path.is_symlink() => {
                (Level::Error, format!("cannot be listed: {cause}"))
            }
            Some(cause) => (Level::Warning, format!("is a link that leads nowhere: {cause}")),
        };
        self.notices.push(notice(level, path, message));
    }
}
