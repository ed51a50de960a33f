//! Builds folders and archives for the tests of this module.

mod choosing;
mod classes;

mod library_names;
mod mutations;
mod opening;
mod scanning;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::{Candidate, Error, Index, Opener, Sources, Submission};
use crate::results::Trouble;

const MAIN: &str = "int main() {}\n";

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| (*text).to_owned()).collect()
}

fn extensions() -> Vec<String> {
    strings(&["c", "cpp", "java", "py", "rs", "go"])
}

fn sources(files: &[(&str, &str)]) -> Sources {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), (*text).to_owned())).collect();
    Sources { files, ..Sources::default() }
}

/// The likeliest program that starts at `entry`.
fn program(sources: Sources, entry: &str) -> Candidate {
    Index::new(Sources { lone: Some(entry.to_owned()), ..sources }).lone_program().unwrap()
}

fn starts(file: &str, text: &str) -> bool {
    let place = super::scan::Place { file, floor: "" };
    (super::scan::language_or_c(file).scan)(place, text).starts
}

fn paths(sources: &Sources) -> Vec<&str> {
    sources.files.keys().map(String::as_str).collect()
}

fn zip<T: AsRef<[u8]>>(entries: &[(&str, T)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Replaces every `old` in `bytes` by `new`, which is as long.
fn patch(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for at in memchr::memmem::find_iter(&bytes.clone(), old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

/// Stands in for `bsdtar`: a pretend `.rar` holds the one path that follows its magic number.
fn unpack(archive: &Path, folder: &Path) -> Result<(), Trouble> {
    match fs::read_to_string(archive).unwrap().strip_prefix("Rar!") {
        Some("link") => std::os::unix::fs::symlink(archive, folder.join("link")).unwrap(),
        Some(name) => fs::write(folder.join(name), MAIN).unwrap(),
        None => return Err(Trouble::NeedsBsdtar(archive.display().to_string())),
    }
    Ok(())
}

struct Desk {
    root: TempDir,
    scratch: TempDir,
    extensions: Vec<String>,
    exclude: Vec<PathBuf>,
}

impl Desk {
    fn new() -> Self {
        let folder = || TempDir::new().unwrap();
        Self { root: folder(), scratch: folder(), extensions: extensions(), exclude: Vec::new() }
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (path, text) in files {
            desk.write(path, text);
        }
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.root.path().canonicalize().unwrap().join(path)
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    fn opener(&self) -> Opener<'_> {
        Opener {
            extensions: &self.extensions,
            unpack: &unpack,
            scratch: self.scratch.path(),
            exclude: &self.exclude,
        }
    }

    fn class(&self, path: &str) -> Result<Vec<Submission>, Error> {
        super::class(&self.path(path), &self.opener())
    }

    fn open(&self, path: &str) -> Result<Sources, Trouble> {
        let opened = super::named(&[self.path(path)]).unwrap()[0].open(&self.opener());
        assert_eq!(
            fs::read_dir(self.scratch.path()).unwrap().count(),
            0,
            "temporary files are left"
        );
        opened
    }
}
