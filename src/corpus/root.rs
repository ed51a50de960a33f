//! From the path that the user gave to the corpus's root and its `cotejo.toml`.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::archive::Archive;
use super::{groups, kattis, names, words};

/// Notepad adds `.txt` to a new file's name, and Explorer hides it.
const CONFIG_NAMES: [&str; 3] = ["cotejo.toml", "cotejo.toml.txt", "Cotejo.toml"];

/// Where a corpus is. Paths are relative if the user's was, as far as the working folder allows.
#[derive(Debug)]
pub(super) struct Place {
    pub root: PathBuf,
    /// The root folder's own name.
    pub name: String,
    /// The name of the folder above the root.
    pub parent_name: String,
    pub snapshots: PathBuf,
    pub config: Option<PathBuf>,
    /// The working folder's `cotejo.toml`, if the corpus has another.
    pub other_config: Option<PathBuf>,
    /// The Kattis package that `folder` lies in.
    pub package: Option<PathBuf>,
    /// The folder to search: the root or one inside it.
    pub folder: PathBuf,
    /// The file or folder that a pair must have a half in, if the user named less than `folder`.
    pub only: Option<PathBuf>,
}

pub(super) fn is_root_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("cases") || name.eq_ignore_ascii_case("tests")
}

pub(super) fn is_config_name(name: &str) -> bool {
    CONFIG_NAMES.contains(&name)
}

fn name_of(path: &Path) -> String {
    path.file_name().map(names::of_path).unwrap_or_default()
}

fn config_in(folder: &Path) -> Option<PathBuf> {
    CONFIG_NAMES.iter().map(|name| folder.join(name)).find(|file| file.symlink_metadata().is_ok())
}

/// `folder` and those above it, as far as one that holds a `cotejo.toml` or is a repository's top.
fn upwards(folder: &Path) -> impl Iterator<Item = &Path> {
    std::iter::successors(Some(folder), |folder| {
        folder.parent().filter(|_| config_in(folder).is_none() && !folder.join(".git").exists())
    })
}

/// Links are kept, because the name of a link called `cases` counts. Only the system can resolve `..`.
fn absolute(path: &Path) -> io::Result<PathBuf> {
    let path =
        std::path::absolute(if path.as_os_str().is_empty() { Path::new(".") } else { path })?;
    match path.ancestors().find(|part| part.ends_with(Component::ParentDir)) {
        Some(up) => {
            Ok(up.canonicalize()?.iter().chain(path.iter().skip(up.iter().count())).collect())
        }
        None => Ok(path.components().collect()),
    }
}

/// The `cotejo.toml` of a corpus whose root is `root`. A `cases` folder that is a repository of its own has it just above.
fn config_of(root: &Path, within: impl Fn(&&Path) -> bool) -> Option<PathBuf> {
    let above = root.parent().filter(|_| is_root_name(&name_of(root)));
    upwards(root).chain(above).filter(within).find_map(config_in)
}

/// The folder to search for `path`, which is higher up if the other halves or groups of its cases may lie beside it.
fn searched<'a>(folder: &'a Path, root: &'a Path) -> &'a Path {
    let is_shared = |folder: &&Path| {
        let name = name_of(folder);
        let is_group = folder.parent() == Some(root) && groups::may_have_siblings(&name);
        is_group || !words::find(&name, usize::MAX).is_empty()
    };
    let inside = folder.ancestors().take_while(|folder| *folder != root);
    inside.filter(is_shared).last().and_then(Path::parent).unwrap_or(folder)
}

/// The path need not exist. If it is in the folder of an unpacked zip, nothing is looked for between that and the zip.
pub(super) fn locate(given: &Path, zip: Option<&Archive>) -> io::Result<Place> {
    locate_from(given, zip, false)
}

/// As [`locate`], for a path in a folder that holds only one half of each pair. The root is above that folder.
pub(super) fn locate_half(given: &Path, zip: Option<&Archive>) -> io::Result<Place> {
    locate_from(given, zip, true)
}

fn locate_from(given: &Path, zip: Option<&Archive>, is_half: bool) -> io::Result<Place> {
    let path = absolute(given)?;
    let within = |folder: &&Path| zip.is_none_or(|zip| folder.starts_with(&zip.folder));
    let is_file = path.metadata().is_ok_and(|file| !file.is_dir());
    let mut folder = path.parent().filter(|_| is_file).unwrap_or(&path);
    if is_half {
        folder = folder.parent().filter(within).unwrap_or(folder);
    }
    let named = upwards(folder).filter(within).find(|folder| is_root_name(&name_of(folder)));
    let root = named.unwrap_or(folder);
    let folder = searched(folder, root);
    let is_settings = is_config_name(&name_of(&path)) || name_of(&path) == "problem.yaml";
    let only = Some(&*path).filter(|&path| path != folder && !is_settings);
    let mut data = folder.ancestors().filter(|folder| folder.ends_with("data"));
    let package =
        data.find_map(|data| data.parent().filter(within).filter(|it| kattis::is_package(it)));

    let working = std::env::current_dir().ok();
    let beside_zip = zip.map(|zip| absolute(&zip.path)).transpose()?;
    let config = config_of(root, within)
        .or_else(|| upwards(beside_zip.as_deref()?.parent()?).find_map(config_in))
        .or_else(|| upwards(working.as_deref()?).find_map(config_in));
    let is_used = |file: &PathBuf| {
        config.as_ref().is_some_and(|used| used.canonicalize().ok() == file.canonicalize().ok())
    };
    let other_config = working.as_deref().and_then(config_in).filter(|file| !is_used(file));

    let here = working.filter(|here| {
        given.is_relative()
            && root.starts_with(here)
            && package.is_none_or(|it| it.starts_with(here))
    });
    let shown = |path: &Path| match here.as_ref().and_then(|here| path.strip_prefix(here).ok()) {
        Some(inside) if here.as_deref() == Some(root) => {
            Path::new(".").join(inside).components().collect()
        }
        Some(inside) => inside.to_owned(),
        None => path.to_owned(),
    };
    let mut snapshots = root.parent().unwrap_or(root).join("snapshots");
    if let Some(zip) = zip.filter(|_| !snapshots.exists()) {
        snapshots = zip.path.with_file_name("snapshots");
    }
    Ok(Place {
        root: shown(root),
        name: name_of(root),
        parent_name: root.parent().filter(within).map_or(name_of(root), name_of),
        snapshots: shown(&snapshots),
        config: config.as_deref().map(shown),
        other_config: other_config.as_deref().map(shown),
        package: package.map(shown),
        folder: shown(folder),
        only: only.map(shown),
    })
}

/// Where the corpus of an unpacked zip starts: in its one folder, if that only wraps it.
pub(super) fn start_of(zip: &Archive) -> PathBuf {
    let tops = zip.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let members = zip.members.iter().map(|(path, _)| path);
    let loose = members.filter(|path| path.parent() == Some(&zip.folder)).cloned();
    let tops: Vec<_> = tops.chain(loose).filter(|path| !names::is_litter(path)).collect();
    let own = name_of(&zip.folder);
    match tops.as_slice() {
        [top] if top.is_dir() && (name_of(top) == own || !is_root_name(&own)) => {
            let name = name_of(top);
            let is_part = name == "data" || groups::of_folder(&name).is_some();
            if is_part { zip.folder.clone() } else { top.clone() }
        }
        _ => zip.folder.clone(),
    }
}
