//! The files and folders of a class, seen alike on disk and in a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::archive::Zip;
use super::listing::Part;
use super::{Error, Opener, names, paths};
use crate::results::Trouble;
use crate::sites::{Entry, Kind, moodle};
use crate::units::Bytes;

/// A file or folder of a class, or the class itself.
#[derive(Clone)]
pub(super) struct Item<'a> {
    pub name: String,
    /// Inside a zip, the zip's path and then the entry's.
    pub path: PathBuf,
    pub is_folder: bool,
    /// What it holds, each with its path below it.
    pub parts: Vec<(String, Part)>,
    /// The class's canonical path.
    root: &'a Path,
    opener: &'a Opener<'a>,
    /// Whether the teacher made it, so that the links in it may be followed.
    is_class: bool,
}

impl<'a> Item<'a> {
    /// The folder or zip at `path`, whose canonical path is `root`.
    pub fn class(path: &Path, root: &'a Path, opener: &'a Opener<'a>) -> Result<Self, Error> {
        let name = name_of(root);
        let parts = if root.is_dir() {
            fs::read_dir(root).map_err(unreadable(path))?;
            vec![(String::new(), Part::Disk(path.to_owned()))]
        } else if root.is_file() && paths::extension(&name_of(path)) == "zip" {
            members(File::open(root).map_err(unreadable(path))?)
                .map_err(|trouble| Error::Archive { path: path.to_owned(), trouble })?
        } else {
            return Err(Error::NotAClass(path.to_owned()));
        };
        let name = if root.is_dir() { name } else { paths::stem(&name).to_owned() };
        Ok(Self {
            name,
            path: path.to_owned(),
            is_folder: true,
            parts,
            root,
            opener,
            is_class: true,
        })
    }

    /// Whether it is in a zip.
    pub fn is_zipped(&self) -> bool {
        matches!(self.parts.first(), Some((_, Part::Member(..))))
    }

    fn child(&self, name: &str, path: PathBuf, is_folder: bool) -> Self {
        Self { name: name.to_owned(), path, is_folder, parts: Vec::new(), is_class: false, ..*self }
    }

    fn on_disk(&self, folder: &Path) -> Vec<Self> {
        // A folder that cannot be listed is reported when its submission is opened.
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_excluded = |path: &Path| {
            path.canonicalize().is_ok_and(|real| self.opener.excludes(self.root, &real))
        };
        let child = |path: PathBuf| {
            let is_folder = path.is_dir() && (self.is_class || !path.is_symlink());
            let parts = vec![(String::new(), Part::Disk(path.clone()))];
            Self { parts, ..self.child(&name_of(&path), path, is_folder) }
        };
        let mut items: Vec<_> =
            paths.filter(|path| !is_excluded(path) && !is_report(path)).map(child).collect();
        items.sort_by(|a, b| a.path.cmp(&b.path));
        items
    }

    fn in_zip(&self, parts: &[(String, Part)]) -> Vec<Self> {
        let mut items = BTreeMap::new();
        for (path, part) in parts.iter().filter(|(path, _)| !path.is_empty()) {
            let (name, below) = path.split_once('/').unwrap_or((path, ""));
            let is_folder = name.len() < path.len();
            let new = || self.child(name, self.path.join(name), is_folder);
            items
                .entry((name, is_folder))
                .or_insert_with(new)
                .parts
                .push((below.to_owned(), part.clone()));
        }
        items.into_values().collect()
    }
}

/// Each entry's path, which for a folder ends in `/`.
fn members(file: File) -> Result<Vec<(String, Part)>, Trouble> {
    let zip = Zip::new(file)?;
    let part = |index| {
        let member = zip.member(index)?;
        // An entry that escapes is listed with its owner, whom `open` then flags.
        let names: Vec<&str> = paths::parts(&member.name).filter(|part| *part != "..").collect();
        let end = if member.is_folder && !names.is_empty() { "/" } else { "" };
        Ok((names.join("/") + end, Part::Member(zip.clone(), index)))
    };
    (0..zip.len()).map(part).collect()
}

impl Entry for Item<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> Kind {
        match &self.name {
            _ if self.is_folder => Kind::Folder,
            name if names::is_archive(name) => Kind::Archive,
            name if self.opener.is_source(name) => Kind::Source,
            _ => Kind::Other,
        }
    }

    fn children(&self) -> Vec<Self> {
        let mut items = match self.parts.as_slice() {
            [(_, Part::Disk(folder))] if self.is_folder => self.on_disk(folder),
            // The download itself, left in a folder.
            [(_, Part::Disk(file))] if paths::extension(&self.name) == "zip" && file.is_file() => {
                let parts = File::open(file).ok().and_then(|file| members(file).ok());
                self.in_zip(&parts.unwrap_or_default())
            }
            parts => self.in_zip(parts),
        };
        items.retain(|item| !names::is_litter("", &item.name));
        items
    }

    fn text(&self, limit: Bytes) -> Result<String, String> {
        let read = |from: &mut dyn Read| {
            let mut bytes = Vec::new();
            from.take(limit.0 + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
            if bytes.len() as u64 > limit.0 {
                return Err(format!("it is larger than {limit}"));
            }
            Ok(crate::text::decode(&bytes).into_owned())
        };
        match self.parts.as_slice() {
            [(_, Part::Disk(path))] if path.is_file() => {
                read(&mut File::open(path).map_err(|error| error.to_string())?)
            }
            [(_, Part::Member(zip, index))] => {
                read(&mut zip.clone().read(*index).map_err(|trouble| trouble.to_string())?)
            }
            _ => Err("it is not a file".to_owned()),
        }
    }
}

pub(super) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Unreadable { path: path.to_owned(), cause }
}

pub(super) fn name_of(path: &Path) -> String {
    crate::text::decode_name(path.file_name().unwrap_or(path.as_os_str()).as_encoded_bytes())
}

/// Whether an earlier `--html` wrote this folder, or an earlier `--moodle` this zip.
pub fn is_report(path: &Path) -> bool {
    if name_of(path).ends_with("-feedback.zip") && path.is_file() {
        let zip = File::open(path).ok().and_then(|file| Zip::new(file).ok());
        return zip.is_some_and(|zip| zip.comment() == moodle::FEEDBACK_COMMENT.as_bytes());
    }
    let (index, mut head) = (path.join("index.html"), Vec::new());
    path.join("students").is_dir()
        && index.is_file()
        && File::open(index).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok()
        && String::from_utf8_lossy(&head).contains(" · cotejo</title>")
}
