//! Finds the files that a problem's program could start from. The rule chooses among them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::driver::Misfit;
use super::index::{File, Index};
use super::naming::{self, Problems};
use super::program::Program;
use super::rule::{self, Claim, Fit, Standing};
use super::{Candidate, Choice, MAX_CANDIDATES, Wanted, why_unrunnable};
use crate::results::{PossibleProgram, Uncertainty};
use crate::submission::{paths, scan};

/// The most files that are weighed as the entry for one problem, the best named first.
const MAX_ENTRIES: usize = 200;

/// The most programs that are offered for a problem that has none.
const MAX_UNCLAIMED: usize = 32;

const TEST_LIBRARIES: [&str; 7] =
    ["unittest", "pytest", "org.junit", "org.testng", "gtest/", "catch", "doctest.h"];

/// What a path says about the problem that is wanted, the most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    /// The file has its name.
    File,
    /// A folder above the file has.
    Folder,
    /// It is named for no problem.
    Free,
    /// It is named for another.
    Taken,
}

/// One search for one problem's entry.
struct Search<'a> {
    index: &'a Index,
    wanted: &'a Wanted<'a>,
    problems: Problems<'a>,
}

impl Index {
    /// The programs that the student may have meant for a problem.
    pub fn choose(&self, wanted: &Wanted) -> Choice {
        let search = Search::new(self, wanted);
        if let Some(named) = wanted.named {
            return search.teachers_choice(named);
        }
        let mut rivals = search.entries();
        let has_none = rivals.is_empty();
        rivals.extend(search.unread(has_none));
        let entries = rule::unbeaten(rivals);
        let unrunnable: Vec<_> = entries.iter().filter_map(|path| search.obstacle(path)).collect();
        if !unrunnable.is_empty() {
            return Choice::Unrunnable(unrunnable.into_iter().take(MAX_CANDIDATES).collect());
        }
        match search.choice(&entries) {
            Choice::Missing if !self.sources.unopened.is_empty() => {
                let unopened =
                    |it: &String| PossibleProgram::untried(it.clone(), Uncertainty::Unopened);
                Choice::Unrunnable(self.sources.unopened.iter().map(unopened).collect())
            }
            choice => choice,
        }
    }

    /// The programs that are named for no problem and are in none of `choices`, the likeliest for `wanted` first.

    pub fn unclaimed(&self, choices: &[Choice], wanted: &Wanted) -> Vec<Candidate> {
        let search = Search::new(self, wanted);
        let taken: Vec<&Candidate> = (choices.iter())
            .flat_map(|choice| if let Choice::Candidates(all) = choice { &all[..] } else { &[] })
            .collect();
        let is_free = |file: &&File| {
            search.naming(&file.path) == Naming::Free
                && self.sources.lone.is_none()
                && search.obstacle(&file.path).is_none()
                && !taken.iter().any(|candidate| candidate.entry == file.path)
        };
        let files = self.files.values().map(Arc::as_ref).filter(|file| search.can_stand_in(file));
        let mut free: Vec<&File> = files.filter(is_free).collect();
        let name = wanted.entry.map_or(wanted.problem, paths::stem);
        free.sort_by_cached_key(|file| Reverse(naming::likeness(&file.path, name)));
        free.truncate(MAX_ENTRIES);
        let mut claims: Vec<_> = free
            .iter()
            .map(|file| (search.claim(Fit::Possible, &self.likeliest(file)), *file))
            .collect();
        claims.retain(|(claim, file)| {
            let is_older = |other: &File| search.standing(&other.path) < claim.standing;
            let original = file.name.backup_of.as_ref().unwrap_or(&file.name.keys[0]);
            !claim.standing.is_scrap && !self.by_name.get(original).any(is_older)
        });
        claims.sort_by_key(|(claim, file)| {
            (!naming::likeness(&file.path, name).0, claim.is_template, claim.standing)
        });
        let all = claims
            .iter()
            .flat_map(|(_, file)| self.candidates(file, &[], wanted).unwrap_or_default());
        let all = all.filter(|candidate| !taken.iter().any(|it| it.is_copy_of(candidate)));
        distinct(all, MAX_UNCLAIMED)
    }

    /// The files that cannot be run and may hold the problem's program, even if another was chosen for it.
    pub fn unrunnable(&self, wanted: &Wanted) -> Vec<PossibleProgram> {
        let search = Search::new(self, wanted);
        let paths = search.entries().into_iter().chain(search.unread(true));
        let live = paths.filter(|(claim, _)| claim.standing.backup_marks == 0);
        live.filter_map(|(_, path)| search.obstacle(path)).take(MAX_CANDIDATES).collect()
    }
}

/// The first `most` of `candidates` that are no exact copy of an earlier one.
pub fn distinct(candidates: impl Iterator<Item = Candidate>, most: usize) -> Vec<Candidate> {
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        if !kept.iter().any(|earlier| earlier.is_copy_of(&candidate)) {
            kept.push(candidate);
        }
        if kept.len() == most {
            break;
        }
    }
    kept
}

impl<'a> Search<'a> {
    fn new(index: &'a Index, wanted: &'a Wanted<'a>) -> Self {
        let names = wanted.all_problems.iter().map(String::as_str).chain([wanted.problem]);
        Self { index, wanted, problems: Problems::new(names) }
    }

    fn naming(&self, path: &str) -> Naming {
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
            None if owners.iter().all(|owner| *owner == problem) => Naming::Free,
            _ => Naming::Taken,
        }
    }

    fn has_entry_extension(&self, path: &str) -> bool {
        self.wanted.extensions.contains(&paths::extension(path))
    }

    /// Whether `file` could be the program although it lacks the name.
    fn can_stand_in(&self, file: &File) -> bool {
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

    fn standing(&self, path: &str) -> Standing {
        // A problem may be called `copy-list`.
        self.index.standing(path, |folder| naming::key(folder) == naming::key(self.wanted.problem))
    }

    fn claim(&self, fit: Fit, program: &Program) -> Claim {
        let entry = program.entry;
        let mut names =
            entry.facts.needs.iter().flat_map(|need| need.system.iter().chain(&need.symbols));
        let uses_test_library =
            names.any(|name| TEST_LIBRARIES.iter().any(|it| name.starts_with(it)));
        let is_template = !program.reads_input();
        let is_test = match naming::is_called_a_test(&entry.path) {
            true => uses_test_library || is_template && program.files.len() > 1,
            false => uses_test_library && is_template,
        };
        let mut standing = self.standing(&entry.path);
        standing.is_scrap |= is_test;
        standing.cannot_run = self.obstacle(&entry.path).is_some();
        Claim { fit, standing, is_template }
    }

    /// Each source that the program could start from, with its claim.
    fn entries(&self) -> Vec<(Claim, &'a str)> {
        let Self { index, wanted, .. } = *self;
        let lone = index.sources.lone.as_ref();
        let mut files: Vec<(Naming, &File)> =
            index.files.values().map(|file| (self.naming(&file.path), &**file)).collect();
        files.retain(|(naming, file)| {
            *naming != Naming::Taken
                && lone.is_none_or(|lone| {
                    *lone == file.path || *naming == Naming::File && wanted.entry.is_some()
                })
        });
        files.sort_by_cached_key(|(naming, file)| {
            (
                *naming,
                self.standing(&file.path),
                paths::parts(&file.path).count(),
                file.name.keys.len(),
            )
        });
        let named: HashSet<&str> =
            files.iter().filter(|it| it.0 == Naming::File).map(|it| &*it.1.path).collect();
        // A header is the entry only if `entry` names it and no source.
        let takes_header =
            wanted.entry.is_some() && !named.iter().any(|path| self.has_entry_extension(path));
        let is_admitted = |naming| naming != Naming::Free || wanted.alone;
        let has_starter =
            files.iter().any(|(naming, file)| is_admitted(*naming) && self.can_stand_in(file));
        files.retain(|(naming, file)| match naming {
            Naming::File => takes_header || self.has_entry_extension(&file.path),
            // With no `main` anywhere, the compiler will say what is wrong.
            _ if !has_starter && named.is_empty() && wanted.entry.is_none() => {
                self.has_entry_extension(&file.path)
            }
            _ => self.can_stand_in(file) && (named.is_empty() || wanted.drivers.is_empty()),
        });
        files.truncate(MAX_ENTRIES);
        let programs: Vec<(Naming, Program)> =
            files.into_iter().map(|(naming, file)| (naming, index.likeliest(file))).collect();

        // In `ej1/ej1.cpp` both names agree, which outweighs `ej1/trial.cpp` and `ej2/ej1.cpp`.
        let housing = |program: &Program| self.problems.of_folder(&program.entry.path);
        let names_agree = programs.iter().any(|(naming, program)| {
            *naming == Naming::File
                && housing(program) == Some(wanted.problem)
                && starts(program.entry)
        });
        let fit = |naming: Naming, program: &Program| match naming {
            Naming::File
                if names_agree && housing(program).is_some_and(|it| it != wanted.problem) =>
            {
                Some(Fit::Possible)
            }
            Naming::File => Some(Fit::Named),
            // A `main` that uses the named file stands for it.
            _ if program.files.keys().any(|path| named.contains(path)) => Some(Fit::Named),
            Naming::Folder if !names_agree => Some(Fit::Named),
            _ => is_admitted(naming).then_some(Fit::Possible),
        };
        let mut claims: Vec<(Claim, &Program)> = (programs.iter())
            .filter_map(|(naming, program)| {
                Some((self.claim(fit(*naming, program)?, program), program))
            })
            .collect();
        let used: HashSet<&str> = (claims.iter())
            .filter(|(claim, _)| !claim.standing.is_scrap)
            .flat_map(|(_, program)| {
                program.files.keys().copied().filter(|path| *path != program.entry.path)
            })
            .collect();
        // A file without a `main` is only a part, if there is a whole that is as good.
        let runs = |program: &Program| {
            starts(program.entry)
                || program.entry.can_be_linked() && program.files.values().any(|it| it.facts.starts)
        };
        let wholes: Vec<Claim> =
            claims.iter().filter(|(_, program)| runs(program)).map(|(claim, _)| *claim).collect();
        claims.retain(|(claim, program)| {
            let is_used = used.contains(&*program.entry.path);
            match wanted.drivers.is_empty() {
                true => {
                    runs(program)
                        || !(is_used && claim.fit != Fit::Named
                            || wholes.iter().any(|whole| {
                                whole.fit <= claim.fit && whole.standing <= claim.standing
                            }))
                }
                false => !is_used || named.contains(&*program.entry.path),
            }
        });
        claims.sort_by_key(|(_, program)| used.contains(&*program.entry.path));
        claims.into_iter().map(|(claim, program)| (claim, &*program.entry.path)).collect()
    }

    /// The claims of the files that were not read. With `is_last_resort`, one without the problem's name counts too,
    /// if it is a notebook, which may hold every problem, or if the student wrote nothing else.
    fn unread(&self, is_last_resort: bool) -> Vec<(Claim, &'a str)> {
        let has_programs = self.index.files.values().any(|file| self.can_stand_in(file));
        let claim = |path: &'a String| {
            let is_notebook = why_unrunnable(path) == Some(Uncertainty::Notebook);
            let may_be_any = is_last_resort && (!has_programs || is_notebook);
            let fit = match self.naming(path) {
                Naming::File | Naming::Folder => Fit::Named,
                Naming::Free if self.wanted.alone || may_be_any => Fit::Possible,
                _ => return None,
            };
            let standing = Standing { cannot_run: true, ..self.standing(path) };
            // Only its name, or a notebook's kind, is a reason to think that it holds more than a program that runs.
            let is_template = fit != Fit::Named && !is_notebook;
            Some((Claim { fit, standing, is_template }, &**path))
        };
        self.index.sources.unread.iter().filter_map(claim).collect()
    }

    fn obstacle(&self, path: &str) -> Option<PossibleProgram> {
        let why = match self.index.file(path) {
            Some(file) => {
                file.facts.java.is_compact.then(|| Uncertainty::NeedsNewer("Java 25".to_owned()))
            }
            None => why_unrunnable(path),
        };
        Some(PossibleProgram::untried(path.to_owned(), why?))
    }

    fn choice(&self, entries: &[&str]) -> Choice {
        let mut refused = Vec::new();
        let files = entries.iter().filter_map(|path| self.index.file(path));
        let all = files.flat_map(|file| {
            let candidates = self.index.candidates(file, entries, self.wanted);
            candidates.map_err(|why| refused.push(why)).unwrap_or_default()
        });
        let candidates = distinct(all, MAX_CANDIDATES + 1);
        // A script in a language without a driver is no rival to a file that has one.
        refused.retain(|misfit| candidates.is_empty() || !matches!(misfit, Misfit::NoDriver(_)));
        match refused.first() {
            Some(misfit) => Choice::Failed(misfit.to_string()),
            None if candidates.is_empty() => Choice::Missing,
            None => Choice::Candidates(candidates),
        }
    }

    fn teachers_choice(&self, named: &str) -> Choice {
        let named = paths::nfc(&paths::skip(named.trim(), 0));
        let is_its_entry = |path: &&String| {
            named.strip_prefix(*path).is_some_and(|rest| {
                rest.is_empty() || rest.starts_with(" + ") || rest.starts_with(" (")
            })
        };
        let unknown = || {
            Choice::Failed(format!(
                "the marks file chooses {named}, and this submission has no such program"
            ))
        };
        let paths = self.index.files.keys().chain(&self.index.sources.unread);
        let Some(entry) = paths.filter(is_its_entry).max_by_key(|path| path.len()) else {
            return unknown();
        };
        if let Some(obstacle) = self.obstacle(entry) {
            return Choice::Unrunnable(vec![obstacle]);
        }
        if !self.has_entry_extension(entry) && self.wanted.drivers.is_empty() {
            return unknown();
        }
        let choice = self.choice(&[entry]);
        let Choice::Candidates(all) = &choice else { return choice };
        match all.iter().find(|candidate| candidate.label == named) {
            Some(chosen) => Choice::Candidates(vec![chosen.clone()]),
            None if named == *entry => choice,
            None => unknown(),
        }
    }
}

/// Whether a program can start at `file`. In a language that the teacher added, any file may.
fn starts(file: &File) -> bool {
    file.facts.starts || scan::language(&file.path).is_none()
}
