//! Makes cotejo's copy of the sources build here as it did on the student's machine. Lines keep their numbers.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::scan::{self, Include};
use super::{names, paths};
use crate::results::Note;

/// Further includes are rewritten without a note.
const MAX_NOTES: usize = 1_000;
/// An include is looked for in this many folders at most.
const MAX_FOLDERS: usize = 12;

/// The standard headers that Windows also finds as `<Math.h>` or `<String>`.
const STANDARD_HEADERS: &str = "algorithm assert.h bits/stdc++.h cassert cctype cfloat climits cmath cstddef \
    cstdint cstdio cstdlib cstring ctime ctype.h deque float.h fstream iomanip iostream limits limits.h list map \
    math.h queue set sstream stack stdbool.h stddef.h stdint.h stdio.h stdlib.h string string.h time.h vector";

/// A path as it is on Windows once every archive in it has been unpacked where it lies.
pub fn loose_path(path: &str) -> String {
    let folders = paths::parts(paths::folder(path)).filter(|part| !names::is_archive(part));
    paths::fold(&folders.chain([paths::file_name(path)]).collect::<Vec<_>>().join("/"))
}

/// Each [`loose_path`] that `include`, in `file`, may name: beside the file, and then from the folders that an IDE
/// would search, which are those above it and their `include`.
fn loose_targets(file: &str, include: &Include) -> Vec<String> {
    if !include.quoted {
        return Vec::new();
    }
    let (file, is_standard) = (loose_path(file), is_standard(&spelled_for_here(&include.name)));
    let above = paths::upwards(&file, "");
    let folders = above.flat_map(|folder| [folder.to_owned(), paths::child(folder, "include")]);
    // The system's header comes before a namesake in another folder.
    let is_local = is_standard || paths::parts(&include.name).next() == Some("..");
    let targets = folders.take(if is_local { 1 } else { MAX_FOLDERS });
    let targets = targets.filter_map(|folder| paths::resolve(&folder, &include.name));
    targets.map(|target| paths::fold(&target)).collect()
}

fn spelled_for_here(header: &str) -> String {
    header.replace('\\', "/").to_ascii_lowercase()
}

fn is_standard(name: &str) -> bool {
    STANDARD_HEADERS.split(' ').any(|header| header == name)
}

/// The [`loose_path`] of everything that a quoted include names.
pub fn included(files: &BTreeMap<String, String>) -> BTreeSet<String> {
    let mut targets = BTreeSet::new();
    for (file, text) in files {
        targets.extend(
            scan::includes(file, text).iter().flat_map(|include| loose_targets(file, include)),
        );
    }
    targets
}

/// Rewrites what only works on Windows or macOS, and says what it changed.
pub fn adapt(files: &mut BTreeMap<String, String>) -> Vec<Note> {
    let mut alike: HashMap<String, Vec<String>> = HashMap::new();
    for file in files.keys() {
        alike.entry(loose_path(file)).or_default().push(file.clone());
    }
    let mut notes = Vec::new();
    for (file, text) in files {
        if paths::extension(file) == "py" {
            declare_utf8(text);
        }
        let mut adapted = String::new();
        let mut copied = 0;
        for include in scan::includes(file, text) {
            let Some((spelling, found)) = respell(file, &include, &alike) else { continue };
            // A name that is continued on a second line is left alone, to keep the line numbers.
            if spelling == include.name || text[include.span.clone()].contains('\n') {
                continue;
            }
            adapted += &text[copied..include.span.start];
            adapted += &spelling;
            copied = include.span.end;
            if notes.len() == MAX_NOTES {
                continue;
            }
            notes.push(Note::Include {
                file: file.clone(),
                line: include.line,
                found: if found == include.name { spelling } else { found },
                written: include.name,
            });
        }
        if copied > 0 {
            *text = adapted + &text[copied..];
        }
    }
    notes
}

/// How `include` must be written here, and the file that it then finds.
fn respell(
    file: &str,
    include: &Include,
    alike: &HashMap<String, Vec<String>>,
) -> Option<(String, String)> {
    let Some(candidates) = loose_targets(file, include).iter().find_map(|target| alike.get(target))
    else {
        let name = spelled_for_here(&include.name);
        let is_standard = is_standard(&name);
        // In quotes, `"Queue"` or `"String.h"` is more likely a file that the student forgot to send.
        let is_system = if include.quoted {
            is_standard && name.contains('/')
        } else {
            is_standard || name.starts_with("sys/")
        };
        return is_system.then(|| (name.clone(), name));
    };
    let folder = paths::folder(file);
    let exact = paths::resolve(folder, &include.name).filter(|path| candidates.contains(path));
    // `other/../list.h` needs a folder `other`, which this copy lacks if it held no source.
    let climbs_back =
        paths::parts(&include.name).skip_while(|part| *part == "..").any(|part| part == "..");
    if exact.is_some() && !include.name.contains('\\') && !climbs_back {
        return None;
    }
    let nearest = || {
        candidates.iter().min_by_key(|path| (*path == file, usize::MAX - paths::shared(file, path)))
    };
    let found = exact.or_else(|| nearest().cloned())?;
    // A `String.h` that includes "string.h" means the system's, wherever it was that it built.
    let spelling = paths::relative(folder, &found);
    (found != file && !spelling.contains(['"', '\n'])).then_some((spelling, found))
}

/// Corrects a `# coding: latin-1` line, since the text is UTF-8 by now.
fn declare_utf8(text: &mut String) {
    let mut start = 0;
    for line in text.split_inclusive('\n').take(2) {
        let mut markers = line.match_indices("coding").map(|(at, word)| &line[at + word.len()..]);
        let value = markers
            .find_map(|rest| rest.strip_prefix([':', '=']))
            .map(|rest| rest.trim_start_matches([' ', '\t']));
        if let Some(value) = value.filter(|_| line.trim_start().starts_with('#')) {
            let after =
                value.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_.".contains(c));
            let end = start + line.len();
            let name = end - value.len()..end - after.len();
            return text.replace_range(name, "utf-8");
        }
        start += line.len();
    }
}
