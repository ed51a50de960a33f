//! A submission's files, each scanned once, and the tables in which they are looked up.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::naming::{self, Name};
use super::rule::Standing;

use crate::submission::scan::{self, Facts, Place};
use crate::submission::{Sources, paths};

/// One source, scanned.
#[derive(Debug)]
pub struct File {
    pub path: String,
    pub text: String,
    pub name: Name,
    pub facts: Facts,
}

impl File {
    pub fn new(path: String, text: String) -> Arc<Self> {
        let facts = (scan::language_or_c(&path).scan)(Place { file: &path, floor: "" }, &text);
        Arc::new(Self { name: Name::new(paths::stem(&path)), path, text, facts })
    }

    /// Whether it is a C or C++ source, and not a header.
    pub fn can_be_linked(&self) -> bool {
        scan::language_or_c(&self.path).linked.contains(&&*paths::extension(&self.path))
    }
}

/// Files by something that they have.
#[derive(Debug, Default)]
pub struct Table(HashMap<String, Vec<Arc<File>>>);

impl Table {
    fn add(&mut self, key: String, file: &Arc<File>) {
        self.0.entry(key).or_default().push(file.clone());
    }

    pub fn get(&self, key: &str) -> impl Iterator<Item = &File> + use<'_> {
        self.0.get(key).into_iter().flatten().map(Arc::as_ref)
    }
}

/// One submission, ready to be asked for its programs.
#[derive(Debug, Default)]
pub struct Index {
    pub(super) files: BTreeMap<String, Arc<File>>,
    /// By file name, in lower case.
    pub(super) by_file_name: Table,
    /// By each of [`Name::keys`].
    pub(super) by_name: Table,
    /// By the full name of each Java class that they declare, and by `package.*`.
    pub(super) by_class: Table,
    /// The C and C++ sources, by each symbol that they export.
    pub(super) by_symbol: Table,
    /// The folders that have a program in them or below them.
    program_folders: HashSet<String>,
    /// What is known of the submission besides its files.
    pub(super) sources: Sources,
}

impl Index {
    /// Scans every file.
    pub fn new(mut sources: Sources) -> Self {
        let files = std::mem::take(&mut sources.files).into_iter();
        Self::of_files(
            files.map(|(path, text)| (path.clone(), File::new(path, text))).collect(),
            sources,
        )
    }

    pub(super) fn of_files(files: BTreeMap<String, Arc<File>>, sources: Sources) -> Self {
        let mut index = Self { sources, ..Self::default() };
        for (path, file) in &files {
            let Facts { java, symbols, starts, .. } = &file.facts;
            index.by_file_name.add(paths::fold(paths::file_name(path)), file);
            file.name.keys.iter().for_each(|key| index.by_name.add(key.clone(), file));
            let package = java.package.iter().map(|_| "*");
            for class in java.types.iter().map(String::as_str).chain(package) {
                index.by_class.add(java.full_name(class), file);
            }
            if file.can_be_linked() {
                symbols
                    .exported
                    .iter()
                    .for_each(|symbol| index.by_symbol.add(symbol.clone(), file));
            }
            if *starts {
                index.program_folders.extend(paths::upwards(path, "").map(str::to_owned));
            }
        }
        Self { files, ..index }
    }

    pub(super) fn file(&self, path: &str) -> Option<&File> {
        self.files.get(path).map(Arc::as_ref)
    }

    /// What the path of `file` says against it. A folder for which `is_exempt` holds is no backup, whatever its name.
    pub(super) fn standing(&self, path: &str, is_exempt: impl Fn(&str) -> bool) -> Standing {
        // `deep_copy.py` is no backup unless there is a `deep`.
        let original = self.file(path).and_then(|file| file.name.backup_of.as_ref());
        let is_backup = original.is_some_and(|key| self.by_name.get(key).nth(1).is_some());
        let folders = naming::backup_folders(path).filter(|folder| !is_exempt(folder));
        Standing {
            is_scrap: naming::is_leftover(path),
            backup_marks: folders.count() + usize::from(is_backup),
            cannot_run: false,
        }
    }

    /// Whether `file` lies in a folder that has a program of its own, and that `entry` is not in.
    pub(super) fn lies_with_another_program(&self, entry: &str, file: &str) -> bool {
        let shared = paths::shared(paths::folder(entry), paths::folder(file));
        let folders: Vec<&str> = paths::parts(paths::folder(file)).take(shared + 1).collect();
        folders.len() > shared && self.program_folders.contains(&folders.join("/"))
    }
}
