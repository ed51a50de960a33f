//! What one file's name and content say about its being the program for one problem.

use super::index::{File, Index};
use super::naming::{self, Problems};
use super::program::Program;
use super::rule::{Claim, Fit, Standing};
use super::{Wanted, why_unrunnable};
use crate::results::{PossibleProgram, Uncertainty};
use crate::submission::{paths, scan};

const TEST_LIBRARIES: [&str; 7] =
    ["unittest", "pytest", "org.junit", "org.testng", "gtest/", "catch", "doctest.h"];

/// What a path says about the problem that is wanted, the most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// The file has its name.
    File,
    /// A folder above the file has.
    Folder,
    /// Its name has the problem's among other words.
    Partly,
    /// It is named for no problem.
    Free,
    /// It is named for another.
    Taken,
}

/// One search for one problem's entry.
pub struct Search<'a> {
    pub index: &'a Index,
    pub wanted: &'a Wanted<'a>,
    pub problems: Problems<'a>,
}

impl<'a> Search<'a> {
    pub fn new(index: &'a Index, wanted: &'a Wanted<'a>) -> Self {
        let names = wanted.all_problems.iter().map(String::as_str).chain([wanted.problem]);
        Self { index, wanted, problems: Problems::new(names) }
    }

    pub fn naming(&self, path: &str) -> Naming {
        let Wanted { problem, entry, .. } = *self.wanted;
        // `main.cpp.txt` is named as `main.cpp` is.
        let path = if why_unrunnable(path) == Some(Uncertainty::TextFile) {
            &path[..path.len() - ".txt".len()]
        } else {
            path
        };
        let names = || {
            std::iter::once(path).chain(self.index.sources.aliases.get(path).map(String::as_str))
        };
        let owners: Vec<&str> =
            names().filter_map(|name| self.problems.named_by(paths::stem(name))).collect();
        let is_named = match entry {
            Some(entry) => names().any(|name| naming::answers_to(name, entry)),
            None => owners.contains(&problem),
        };
        match self.problems.of_folder(path) {
            _ if is_named => Naming::File,
            Some(owner) if owner == problem => Naming::Folder,
            None if owners.is_empty() && self.is_partly_named(path) => Naming::Partly,
            None if owners.iter().all(|owner| *owner == problem) => Naming::Free,
            _ => Naming::Taken,
        }
    }

    pub fn is_partly_named(&self, path: &str) -> bool {
        self.wanted.entry.is_none() && naming::mentions(path, self.wanted.problem)
    }

    pub fn has_entry_extension(&self, path: &str) -> bool {
        self.wanted.extensions.contains(&paths::extension(path))
    }

    /// Whether `file` could be the program although it lacks the name.
    pub fn can_stand_in(&self, file: &File) -> bool {
        let is_header =
            |path: &str| scan::language(path).is_some() && !self.has_entry_extension(path);
        match self.wanted.entry {
            // A `main` is no stand-in for a header that a driver needs.
            Some(entry) if is_header(entry) => false,
            _ => {
                self.has_entry_extension(&file.path)
                    && (starts(file) || !self.wanted.drivers.is_empty())
            }
        }
    }

    pub fn standing(&self, path: &str) -> Standing {
        // A problem may be called `copy-list`.
        self.index.standing(path, |folder| naming::key(folder) == naming::key(self.wanted.problem))
    }

    pub fn claim(&self, fit: Fit, program: &Program) -> Claim {
        let entry = program.entry;
        let mut names =
            entry.facts.needs.iter().flat_map(|need| need.system.iter().chain(&need.symbols));
        let uses_test_library =
            names.any(|name| TEST_LIBRARIES.iter().any(|it| name.starts_with(it)));
        let is_template = !program.reads_input() && scan::language(&entry.path).is_some();
        let is_test = match naming::is_called_a_test(&entry.path) {
            true => uses_test_library || is_template && program.files.len() > 1,
            false => uses_test_library && is_template,
        };
        let mut standing = self.standing(&entry.path);
        standing.is_scrap |= is_test;
        standing.cannot_run = self.obstacle(&entry.path).is_some();
        Claim { fit, standing, is_template }
    }

    /// Why `path` cannot be run, if it cannot.
    pub fn obstacle(&self, path: &str) -> Option<PossibleProgram> {
        let extension = paths::extension(path);
        let barred = self.wanted.barred.iter().find(|(barred, _)| *barred == extension);
        let why = match (self.index.file(path), barred) {
            // The teacher's choice of a file overrides the rule.
            (_, Some((_, language))) if self.wanted.named.is_none() => {
                Some(Uncertainty::LanguageNotAllowed(language.clone()))
            }
            (Some(file), _) => {
                file.facts.java.is_compact.then(|| Uncertainty::NeedsNewer("Java 25".to_owned()))
            }
            (None, _) => why_unrunnable(path),
        };
        Some(PossibleProgram::untried(path.to_owned(), why?))
    }
}

/// Whether a program can start at `file`. In a language that the teacher added, any file may.
pub fn starts(file: &File) -> bool {
    file.facts.starts || scan::language(&file.path).is_none()
}
