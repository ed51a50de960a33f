//! Pins the reference's outputs in insta's `.snap` files.
//!
//! insta reads them, but its macros do not judge: they run cargo, panic on a mismatch and obey the environment.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::model::{Case, Corpus};
use super::names;
use super::write::{WriteError, draft};
use crate::text;

/// An output within both of these is shown whole.
const SHORT_LINES: usize = 60;
const SHORT_BYTES: usize = 4096;
/// Lines shown from each end of a long output, and characters shown of each.
const END_LINES: usize = 5;
const WIDTH: usize = 120;
/// How a summary starts. An output that starts so is summarised too, so that the two are never confused.
const SUMMARY: &str = "[output: ";
/// Far more than [`pin`] ever returns.
const MAX_SNAPSHOT: u64 = 1 << 20;

/// What the snapshot of `output` holds. Different outputs give different texts.
///
/// A short, plain output stands for itself. A long one gets its size, hash, first and last lines, and so does one
/// that insta would alter: it trims the end, folds CRLF and overlooks leading blank lines and `---`.
pub fn pin(output: &str) -> String {
    let count = output.lines().count();
    let short = count <= SHORT_LINES && output.len() <= SHORT_BYTES;
    let is_odd = |c: char| c.is_control() && c != '\n' && c != '\t';
    let body = output.trim_end();
    let ends_plainly = output.is_empty() || !body.is_empty() && &output[body.len()..] == "\n";
    let starts_plainly = !["\n", "---", SUMMARY].iter().any(|start| output.starts_with(start));
    if short && ends_plainly && starts_plainly && !output.contains(is_odd) {
        return body.to_owned();
    }
    let hash = blake3::hash(output.as_bytes());
    let mut text = format!("{SUMMARY}{} bytes, {count} lines, blake3 {hash}]", output.len());
    let mut shown: Vec<_> =
        output.lines().take(if short { count } else { 2 * END_LINES }).collect();
    if shown.len() < count {
        shown.truncate(END_LINES);
        shown.push("…");
        shown.extend(output.lines().rev().take(END_LINES).collect::<Vec<_>>().into_iter().rev());
    }
    for line in shown {
        let mut rest =
            line.chars().map(|c| if is_odd(c) { char::REPLACEMENT_CHARACTER } else { c });
        text.push('\n');
        text.extend(rest.by_ref().take(WIDTH));
        text.extend(rest.next().map(|_| '…'));
    }
    text.trim_end().to_owned()
}

/// The name of a case's snapshot, as insta's macros take it; the file is this with `.snap`.
///
/// `/` becomes `__`, as in insta. A name that this would confuse with another, or that no file could have, gets a hash.
pub fn name(case: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. /".contains(c);
    let flat = case.replace('/', "__");
    let ambiguous = ["__", "_/", "/_"].iter().any(|part| case.contains(part));
    if case.chars().all(is_plain) && !ambiguous && flat.len() <= 200 {
        return flat;
    }
    let start = flat[..flat.floor_char_boundary(100)].replace(|c| !is_plain(c), "-");
    format!("{start}~{}", &blake3::hash(case.as_bytes()).to_hex()[..16])
}

/// How a case's snapshot stands to its output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    /// There is none.
    Absent,
    /// It holds the output.
    Matches,
    /// It holds this instead, to be compared with [`pin`]'s text.
    Drifted(String),
    /// It is no snapshot, for this reason.
    Unreadable(String),
}

/// A corpus's folder of snapshots, as it was when opened.
#[derive(Debug)]
pub struct Snapshots<'a> {
    corpus: &'a Corpus,
    /// The name of the corpus's root folder.
    root: String,
    files: HashSet<String>,
}

impl<'a> Snapshots<'a> {
    /// Lists the folder, so that a case without a snapshot costs no system call.
    ///
    /// # Errors
    /// The folder exists and cannot be listed.
    pub fn open(corpus: &'a Corpus) -> io::Result<Self> {
        let files = match fs::read_dir(&corpus.snapshots) {
            Err(error) if error.kind() == ErrorKind::NotFound => HashSet::new(),
            listing => listing?
                .map(|entry| Ok(names::of_path(entry?.file_name())))
                .collect::<io::Result<_>>()?,
        };
        let root =
            std::path::absolute(&corpus.root)?.file_name().map(names::of_path).unwrap_or_default();
        Ok(Self { corpus, root, files })
    }

    /// The case's `.snap` file, which may not exist.
    pub fn path(&self, case: &Case) -> PathBuf {
        self.corpus.snapshots.join(name(&case.name) + ".snap")
    }

    /// Whether the case has a snapshot.
    pub fn has(&self, case: &Case) -> bool {
        self.files.contains(&(name(&case.name) + ".snap"))
    }

    /// Compares the case's snapshot with `pinned`, which comes from [`pin`].
    pub fn state(&self, case: &Case, pinned: &str) -> State {
        if !self.has(case) {
            return State::Absent;
        }
        match read(&self.path(case)).map(|snapshot| snapshot.as_text().map(ToString::to_string)) {
            Ok(Some(old)) if old == pinned => State::Matches,
            Ok(Some(old)) => State::Drifted(old),
            Ok(None) => State::Unreadable("it holds no text".to_owned()),
            Err(error) => State::Unreadable(error.to_string()),
        }
    }

    /// Writes `pinned` as the case's snapshot, and removes a pending one.
    ///
    /// # Errors
    /// The system's.
    pub fn accept(&self, case: &Case, pinned: &str) -> Result<(), WriteError> {
        self.write(&self.path(case), case, pinned)?;
        self.clear_pending(case)
    }

    /// Writes `pinned` as the case's `.snap.new`, for `cargo insta review`, and returns that file.
    ///
    /// # Errors
    /// The system's.
    pub fn propose(&self, case: &Case, pinned: &str) -> Result<PathBuf, WriteError> {
        let path = self.path(case).with_extension("snap.new");
        self.write(&path, case, pinned).map(|()| path)
    }

    /// Removes the case's `.snap.new` if an earlier run left one. Call it when the snapshot matches.
    ///
    /// # Errors
    /// The system's.
    pub fn clear_pending(&self, case: &Case) -> Result<(), WriteError> {
        let file = name(&case.name) + ".snap.new";
        let path = self.corpus.snapshots.join(&file);
        match self.files.contains(&file).then(|| fs::remove_file(&path)) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                Err(WriteError::at(&path)(error))
            }
            _ => Ok(()),
        }
    }

    /// The snapshots that no case has, in natural order. None unless the corpus is [whole](Corpus::whole).
    pub fn orphans(&self) -> Vec<PathBuf> {
        if !self.corpus.whole || self.files.is_empty() {
            return Vec::new();
        }
        let cases = self.corpus.cases.iter().map(|case| &case.name);
        let owned: HashSet<_> = cases
            .chain(self.corpus.broken.iter().map(|case| &case.name))
            .map(|case| name(case))
            .collect();
        let is_orphan =
            |file: &&String| file.strip_suffix(".snap").is_some_and(|name| !owned.contains(name));
        let mut files: Vec<_> = self.files.iter().filter(is_orphan).collect();
        files.sort_by(|a, b| text::natural_order(a, b));
        let paths = files.into_iter().map(|file| self.corpus.snapshots.join(file));
        paths.filter(|path| !self.is_neighbours(path)).collect()
    }

    /// Two corpora side by side share the folder.
    fn is_neighbours(&self, path: &Path) -> bool {
        let Ok(snapshot) = read(path) else { return false };
        let source = snapshot.metadata().source().unwrap_or_default();
        let elsewhere = source.split_once('/').is_some_and(|(top, _)| top != self.root);
        elsewhere && self.corpus.snapshots.with_file_name(source).exists()
    }

    fn write(&self, path: &Path, case: &Case, pinned: &str) -> Result<(), WriteError> {
        let inside = case.file.strip_prefix(&self.corpus.root).unwrap_or(&case.file);
        // A JSON string is a YAML string, whatever the file's name.
        let source = serde_json::Value::from(format!("{}/{}", self.root, names::of_path(inside)));
        let text = format!("---\nsource: {source}\nexpression: output\n---\n{pinned}\n");
        let saved = draft(path, &text).and_then(|file| Ok(file.persist(path)?));
        saved.map(drop).map_err(WriteError::at(path))
    }
}

fn read(path: &Path) -> Result<insta::Snapshot, Box<dyn std::error::Error>> {
    let file = fs::metadata(path)?;
    if !file.is_file() || file.len() > MAX_SNAPSHOT {
        return Err("not a regular file of up to 1 MiB".into());
    }
    insta::Snapshot::from_file(path)
}
