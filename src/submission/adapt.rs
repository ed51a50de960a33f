//! What reading sources from another machine takes: the other files that they include, and Python's `coding` line.

use std::collections::{BTreeMap, BTreeSet};

use super::scan::{self, Include};
use super::{names, paths};

/// An included file that is no source is looked for in this many folders at most.
const MAX_FOLDERS: usize = 12;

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
    let file = loose_path(file);
    let above = paths::upwards(&file, "");
    let folders = above.flat_map(|folder| [folder.to_owned(), paths::child(folder, "include")]);
    let is_local = paths::parts(&include.name).next() == Some("..");
    let targets = folders.take(if is_local { 1 } else { MAX_FOLDERS });
    let targets = targets.filter_map(|folder| paths::resolve(&folder, &include.name));
    targets.map(|target| paths::fold(&target)).collect()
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

/// Corrects each `# coding: latin-1` line, since the texts are UTF-8 by now.
pub fn declare_utf8(files: &mut BTreeMap<String, String>) {
    let scripts = files.iter_mut().filter(|(file, _)| paths::extension(file) == "py");
    scripts.for_each(|(_, text)| correct_coding(text));
}

fn correct_coding(text: &mut String) {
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
