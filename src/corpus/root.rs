//! From the path that the user gave to the corpus's root and its `cotejo.toml`.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::names;

/// Notepad adds `.txt` to a new file's name, and Explorer hides it.
const CONFIG_NAMES: [&str; 3] = ["cotejo.toml", "cotejo.toml.txt", "Cotejo.toml"];

/// Where a corpus is. Paths are relative if the user's was, as far as the working folder allows.
#[derive(Debug)]
pub(super) struct Place {
    pub root: PathBuf,
    /// The root folder's own name.
    pub name: String,
    pub snapshots: PathBuf,
    pub config: Option<PathBuf>,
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

/// Whether a folder of this name holds one half of HackerRank's pairs.
pub(super) fn is_half_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case("input") || name.eq_ignore_ascii_case("output")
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

/// The path need not exist.
pub(super) fn locate(given: &Path) -> io::Result<Place> {
    let path = absolute(given)?;
    let is_file = path.metadata().is_ok_and(|file| !file.is_dir());
    let mut folder = path.parent().filter(|_| is_file).unwrap_or(&path);
    if is_half_folder(&name_of(folder)) && !folder.join("case.toml").exists() {
        folder = folder.parent().unwrap_or(folder);
    }
    let only = Some(&*path).filter(|&path| path != folder && !is_config_name(&name_of(path)));
    let root = upwards(folder).find(|folder| is_root_name(&name_of(folder))).unwrap_or(folder);

    let here = std::env::current_dir().ok().filter(|_| given.is_relative());
    let here = here.filter(|here| root.starts_with(here));
    let shown = |path: &Path| match here.as_ref().and_then(|here| path.strip_prefix(here).ok()) {
        Some(inside) if here.as_deref() == Some(root) => {
            Path::new(".").join(inside).components().collect()
        }
        Some(inside) => inside.to_owned(),
        None => path.to_owned(),
    };
    Ok(Place {
        root: shown(root),
        name: name_of(root),
        snapshots: shown(&root.parent().unwrap_or(root).join("snapshots")),
        config: upwards(root).find_map(config_in).map(|file| shown(&file)),
        folder: shown(folder),
        only: only.map(shown),
    })
}
