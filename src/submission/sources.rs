//! An opened submission: which of its files a program uses, and what it takes from the system.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::scan::{self, Need, Place};
use super::{adapt, copies, paths};
use crate::results::{Finding, FindingKind, Note};

/// A submission's sources, in memory.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sources {
    /// Clean UTF-8 text with LF line ends, by a relative path with `/` and without `..`.
    pub files: BTreeMap<String, String>,
    /// What was adapted in this copy.
    pub notes: Vec<Note>,
    /// The damaged or encrypted archives that lay beside these files.
    pub unopened: Vec<String>,
    /// The file that the user named, if it was one file.
    pub(super) lone: Option<String>,
    /// Another name that a file may have had before Moodle or Canvas changed it.
    pub(super) aliases: BTreeMap<String, String>,
}

/// A use of a system header or module.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Import {
    /// Such as `vector`, `java.util.ArrayList`, `heapq` or `std::collections::HashMap`.
    pub name: String,
    /// The file that uses it.
    pub file: String,
    /// Its first use there, from 1.
    pub line: usize,
}

impl Sources {
    /// Adds a file of the teacher's, such as a driver, and adapts its includes to the student's file names.
    pub fn add(&mut self, path: String, text: String) {
        self.files.insert(path, text);
        self.notes.extend(adapt::adapt(&mut self.files));
    }

    /// The file that the user named, if it was one file.
    pub fn lone(&self) -> Option<&str> {
        self.lone.as_deref()
    }

    /// Whether the file defines a `main`, or in Python tests `__name__`.
    pub fn has_main(&self, path: &str) -> bool {
        let text = self.files.get(path);
        scan::language(path).zip(text).is_some_and(|(language, text)| (language.has_main)(text))
    }

    /// Whether another file in its folder has a `main`.
    pub fn lies_beside_a_main(&self, file: &str) -> bool {
        let mut others = self.files.keys().filter(|other| *other != file);
        others.any(|other| paths::folder(other) == paths::folder(file) && self.has_main(other))
    }

    /// `entry` and the submission's own files that it includes, imports or mentions, directly or not.
    pub fn used_by(&self, entry: &str) -> BTreeSet<String> {
        let graph = Graph::new(self);
        let mut used = BTreeSet::new();
        let mut pending = vec![entry];
        while let Some(file) = pending.pop() {
            if self.files.contains_key(file) && used.insert(file.to_owned()) {
                pending.extend(graph.needs(file).iter().flat_map(|need| graph.own(entry, need)));
            }
        }
        used
    }

    /// The files outside `entry`'s folder that declare a class which its program could take from the library instead.
    pub fn hiding_the_library(&self, entry: &str) -> Vec<String> {
        let graph = Graph::new(self);
        let needs = self.used_by(entry).into_iter().flat_map(|file| graph.needs(&file));
        let symbols: BTreeSet<String> =
            needs.filter(|need| need.system.is_some()).flat_map(|need| need.symbols).collect();
        let is_apart = |file: &&str| paths::folder(file) != paths::folder(entry);
        let declaring = symbols.iter().filter_map(|symbol| graph.declared.get(symbol));
        let hiding = declaring.filter(|files| files.iter().all(is_apart)).flatten();
        hiding.map(|file| (*file).to_owned()).collect()
    }

    /// The files that any of `files` uses directly.
    pub(super) fn used_directly(&self, files: &[&str]) -> BTreeSet<&str> {
        let graph = Graph::new(self);
        let mut used = BTreeSet::new();
        for file in files {
            let needs = graph.needs(file);
            used.extend(
                needs.iter().flat_map(|need| graph.own(file, need)).filter(|own| own != file),
            );
        }
        used
    }

    /// The system headers and modules that `files` use, by file and line.
    #[cfg(test)]
    pub(super) fn imports(&self, files: &BTreeSet<String>) -> Vec<Import> {
        self.imports_where(files, |_| true)
    }

    /// The imports of `files` that `allowed` does not cover.
    pub fn forbidden(&self, files: &BTreeSet<String>, allowed: &[String]) -> Vec<Finding> {
        let allowed: Vec<&str> = allowed.iter().map(|name| bare(name)).collect();
        let finding = |Import { name, file, line }| Finding {
            kind: FindingKind::ForbiddenImport,
            what: name,
            file: Some(file),
            line: Some(line),
            case: None,
        };
        self.imports_where(files, |need| !is_allowed(need, &allowed))
            .into_iter()
            .map(finding)
            .collect()
    }

    fn imports_where(&self, files: &BTreeSet<String>, keep: impl Fn(&Need) -> bool) -> Vec<Import> {
        let graph = Graph::new(self);
        let mut imports = Vec::new();
        for file in files {
            let mut needs = graph.needs(file);
            needs.sort_by_key(|need| need.line);
            needs.retain(|need| keep(need) && graph.own(file, need).iter().all(|own| own == file));
            let mut seen = BTreeSet::new();
            for Need { system, line, .. } in needs {
                if let Some(name) = system.filter(|name| seen.insert(name.clone())) {
                    imports.push(Import { name, file: file.clone(), line });
                }
            }
        }
        imports
    }
}

/// A header or module without the brackets, quotes or final wildcard that it may be written with.
fn bare(name: &str) -> &str {
    name.trim_matches(['<', '>', '"', ' ']).trim_end_matches(['*', '.', ':', ';'])
}

/// Whether `name` is `module` or lies under it. The dot of `string.h` does not put it under `string`.
fn is_under(name: &str, module: &str) -> bool {
    name.strip_prefix(module).is_some_and(|rest| {
        rest.is_empty() || (rest.starts_with(['.', ':', '/']) && !matches!(rest, ".h" | ".hpp"))
    })
}

fn is_allowed(need: &Need, allowed: &[&str]) -> bool {
    let covers = |name: &str| allowed.iter().any(|module| is_under(name, module));
    let Some(name) = &need.system else { return true };
    match &need.members {
        _ if covers(name) => true,
        Some(members) => members.iter().all(|member| covers(member)),
        // A wildcard whose uses are not known has the benefit of the doubt.
        None => name.ends_with('*') && allowed.iter().any(|member| is_under(member, bare(name))),
    }
}

/// Answers which of a submission's files meet a [`Need`].
struct Graph<'a> {
    files: &'a BTreeMap<String, String>,
    declared: HashMap<String, Vec<&'a str>>,
}

impl<'a> Graph<'a> {
    fn new(sources: &'a Sources) -> Self {
        let mut declared: HashMap<String, Vec<&str>> = HashMap::new();
        for (file, text) in &sources.files {
            for symbol in (scan::language_or_c(file).declares)(text) {
                declared.entry(symbol).or_default().push(file);
            }
        }
        Self { files: &sources.files, declared }
    }

    fn needs(&self, file: &str) -> Vec<Need> {
        let needs =
            |text: &String| (scan::language_or_c(file).needs)(Place { file, floor: "" }, text);
        self.files.get(file).map(needs).unwrap_or_default()
    }

    /// The files that meet `need`, for the program that starts at `from`.
    fn own(&self, from: &str, need: &Need) -> Vec<&'a str> {
        if need.symbols.is_empty() {
            let found = need.files.iter().filter_map(|file| self.files.get_key_value(file));
            return found.map(|(file, _)| file.as_str()).collect();
        }
        let meant = need.symbols.iter().find_map(|symbol| {
            let files = self.declared.get(symbol)?.iter().copied();
            files.min_by_key(|file| copies::preference(from, file, symbol))
        });
        meant.into_iter().collect()
    }
}
