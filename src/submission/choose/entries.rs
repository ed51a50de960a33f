//! Finds the files that a problem's program could start from, and gives each its claim.

use std::collections::HashSet;

use super::index::File;
use super::program::Program;
use super::rule::{Claim, Fit, Standing};
use super::search::{Naming, Search, starts};
use super::why_unrunnable;
use crate::results::Uncertainty;
use crate::submission::paths;

/// The most files that are weighed as the entry for one problem, the best named first.
pub const MAX_ENTRIES: usize = 200;

impl<'a> Search<'a> {
    /// Each source that the program could start from, with its claim.
    pub fn entries(&self) -> Vec<(Claim, &'a str)> {
        let files = self.files_in_play();
        let named: HashSet<&str> =
            files.iter().filter(|it| it.0 == Naming::File).map(|it| &*it.1.path).collect();
        let programs: Vec<(Naming, Program)> = (self.possible_entries(files, &named).into_iter())
            .map(|(naming, file)| (naming, self.index.likeliest(file)))
            .collect();

        // In `ej1/ej1.cpp` both names agree, which outweighs `ej1/trial.cpp` and `ej2/ej1.cpp`.
        let is_housed = |program: &Program| {
            Some(self.problems.of_folder(&program.entry.path)? == self.wanted.problem)
        };
        let names_agree = programs.iter().any(|(naming, program)| {
            *naming == Naming::File && is_housed(program) == Some(true) && starts(program.entry)
        });
        let fit = |naming: Naming, program: &Program| match naming {
            Naming::File if names_agree && is_housed(program) == Some(false) => Some(Fit::Possible),
            Naming::File | Naming::Partly => Some(Fit::Named),
            // A `main` that uses the named file stands for it.
            _ if program.files.keys().any(|path| named.contains(path)) => Some(Fit::Named),
            Naming::Folder if !names_agree || self.is_partly_named(&program.entry.path) => {
                Some(Fit::Named)
            }
            _ => self.admits(naming).then_some(Fit::Possible),
        };
        let claims = programs.iter().filter_map(|(naming, program)| {
            Some((self.claim(fit(*naming, program)?, program), program))
        });
        self.without_parts(claims.collect(), &named)
    }

    /// Whether a file that is named so may be the program with no other reason.
    fn admits(&self, naming: Naming) -> bool {
        naming != Naming::Free || self.wanted.alone
    }

    /// The files that are not another problem's, the likeliest first.
    fn files_in_play(&self) -> Vec<(Naming, &'a File)> {
        let lone = self.index.sources.lone.as_ref();
        let mut files: Vec<(Naming, &File)> =
            self.index.files.values().map(|file| (self.naming(&file.path), &**file)).collect();
        files.retain(|(naming, file)| {
            let is_asked_for = *naming == Naming::File && self.wanted.entry.is_some();
            *naming != Naming::Taken && lone.is_none_or(|lone| *lone == file.path || is_asked_for)
        });
        files.sort_by_cached_key(|(naming, File { path, name, .. })| {
            (*naming, self.standing(path), paths::parts(path).count(), name.keys.len())
        });
        files
    }

    fn possible_entries(
        &self,
        mut files: Vec<(Naming, &'a File)>,
        named: &HashSet<&str>,
    ) -> Vec<(Naming, &'a File)> {
        let wanted = self.wanted;
        // A header is the entry only if `entry` names it and no source.
        let takes_header =
            wanted.entry.is_some() && !named.iter().any(|path| self.has_entry_extension(path));
        // With no `main` anywhere, any source will do, and the compiler will say what is wrong.
        let takes_any = named.is_empty()
            && wanted.entry.is_none()
            && !files.iter().any(|(naming, file)| self.admits(*naming) && self.can_stand_in(file));
        files.retain(|(naming, file)| match naming {
            Naming::File => takes_header || self.has_entry_extension(&file.path),
            _ if takes_any && (wanted.alone || *naming == Naming::Folder) => {
                self.has_entry_extension(&file.path)
            }
            _ => self.can_stand_in(file) && (named.is_empty() || wanted.drivers.is_empty()),
        });
        files.truncate(MAX_ENTRIES);
        files
    }

    /// Drops the files that are only a part of another program, and puts last those that may be.
    fn without_parts(
        &self,
        mut claims: Vec<(Claim, &Program<'a>)>,
        named: &HashSet<&str>,
    ) -> Vec<(Claim, &'a str)> {
        let mut used = HashSet::new();
        for (_, program) in claims.iter().filter(|(claim, _)| !claim.standing.is_scrap) {
            used.extend(program.files.keys().copied().filter(|path| *path != program.entry.path));
        }
        // In C, an included `main` is the file's own.
        let is_whole = |program: &Program| {
            starts(program.entry)
                || program.entry.can_be_linked() && program.files.values().any(|it| it.facts.starts)
        };
        let wholes: Vec<Claim> = claims.iter().filter(|it| is_whole(it.1)).map(|it| it.0).collect();
        claims.retain(|(claim, program)| {
            let is_used = used.contains(&*program.entry.path);
            if !self.wanted.drivers.is_empty() {
                return !is_used || named.contains(&*program.entry.path);
            }
            let is_as_good =
                |whole: &Claim| whole.fit <= claim.fit && whole.standing <= claim.standing;
            is_whole(program)
                || !(is_used && claim.fit != Fit::Named || wholes.iter().any(is_as_good))
        });
        claims.sort_by_key(|(_, program)| used.contains(&*program.entry.path));
        claims.into_iter().map(|(claim, program)| (claim, &*program.entry.path)).collect()
    }

    /// The claims of the files that were not read. With `is_last_resort`, one without the problem's name counts too,
    /// if it is a notebook, which may hold every problem, or if the student wrote nothing else.
    pub fn unread(&self, is_last_resort: bool) -> Vec<(Claim, &'a str)> {
        let has_programs = self.index.files.values().any(|file| self.can_stand_in(file));
        let claim = |path: &'a String| {
            let why = why_unrunnable(path).filter(|why| *why != Uncertainty::OtherExtension)?;
            let is_notebook = why == Uncertainty::Notebook;
            let may_be_any = is_last_resort && (!has_programs || is_notebook);
            let fit = match self.naming(path) {
                Naming::File | Naming::Folder | Naming::Partly => Fit::Named,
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
}
