//! The questions that a submission answers: its program for a problem, and what else might be.

use std::cmp::Reverse;
use std::sync::Arc;

use super::candidate::distinct;
use super::driver::Misfit;
use super::entries::MAX_ENTRIES;
use super::index::{File, Index};
use super::rule::{self, Fit};
use super::search::{Naming, Search, starts};
use super::{Candidate, Choice, MAX_CANDIDATES, Wanted, naming, why_unrunnable};
use crate::results::{PossibleProgram, Uncertainty};
use crate::submission::paths;

/// The most programs that are offered for a problem that has none.
const MAX_UNCLAIMED: usize = 32;

impl Index {
    /// The programs that the student may have meant for a problem.
    pub fn choose(&self, wanted: &Wanted) -> Choice {
        let search = Search::new(self, wanted);
        wanted.named.map_or_else(|| search.by_the_rule(), |named| search.as_the_teacher_says(named))
    }

    /// The programs to try on a problem whose own lose marks, the likeliest first: those that are in none of
    /// `choices` and are not named for another problem. Backups, tests and leftovers are not among them.
    pub fn unclaimed(&self, choices: &[Choice], wanted: &Wanted) -> Vec<Candidate> {
        let search = Search::new(self, wanted);
        let is_chosen = |file: &File| {
            choices.iter().flat_map(Choice::candidates).any(|it| it.entry == file.path)
        };
        let is_open = |file: &&File| {
            let has_successor = || {
                let original = file.name.backup_of.as_ref().unwrap_or(&file.name.keys[0]);
                self.by_name
                    .get(original)
                    .take(MAX_ENTRIES)
                    .any(|other| !naming::is_put_aside(&other.path))
            };
            let is_offered = match search.naming(&file.path) {
                Naming::Taken => false,
                Naming::Free => !(naming::is_put_aside(&file.path) && has_successor()),
                _ => !naming::is_put_aside(&file.path),
            };
            is_offered && search.obstacle(&file.path).is_none() && !is_chosen(file)
        };
        let files = self.files.values().map(Arc::as_ref).filter(|_| self.sources.lone.is_none());
        let mut open: Vec<&File> =
            files.filter(|file| search.can_stand_in(file)).filter(is_open).collect();
        let name = wanted.entry.map_or(wanted.problem, paths::stem);
        open.sort_by_cached_key(|file| Reverse(naming::likeness(&file.path, name)));
        open.truncate(MAX_ENTRIES);

        let claim = |file| (search.claim(Fit::Possible, &self.likeliest(file)), file);
        let mut claims: Vec<_> =
            open.into_iter().map(claim).filter(|it| !it.0.standing.is_scrap).collect();
        claims.sort_by_cached_key(|(claim, file)| {
            (!naming::likeness(&file.path, name).0, claim.is_template, claim.standing)
        });
        let all = claims
            .iter()
            .flat_map(|(_, file)| self.candidates(file, &[], wanted).unwrap_or_default());
        distinct(all, MAX_UNCLAIMED)
    }

    /// The files that cannot be run or opened and may hold the problem's program, even if another was chosen for it.
    pub fn unrunnable(&self, wanted: &Wanted) -> Vec<PossibleProgram> {
        let search = Search::new(self, wanted);
        let paths = search.entries().into_iter().chain(search.unread(true));
        let all = paths.filter_map(|(_, path)| search.obstacle(path)).chain(self.unopened());
        all.filter(|it| !naming::is_put_aside(&it.file)).take(MAX_CANDIDATES).collect()
    }

    /// The files that have exactly the problem's name, and may be its program under a wrong extension.
    pub fn with_other_extension(&self, wanted: &Wanted) -> Vec<PossibleProgram> {
        let search = Search::new(self, wanted);
        let name = naming::key(wanted.entry.map_or(wanted.problem, paths::stem));
        let headers = self
            .files
            .values()
            .filter(|file| file.facts.starts && !search.has_entry_extension(&file.path));
        let unread = self
            .sources
            .unread
            .iter()
            .filter(|path| why_unrunnable(path) == Some(Uncertainty::OtherExtension));
        let named = headers
            .map(|file| &file.path)
            .chain(unread)
            .filter(|path| naming::key(paths::stem(path)) == name);
        let possible =
            |path: &String| PossibleProgram::untried(path.clone(), Uncertainty::OtherExtension);
        named.map(possible).take(MAX_CANDIDATES).collect()
    }

    /// The programs that start at `entries`, which are named for other problems, made ready for this one.
    pub fn borrowed(&self, entries: &[&str], wanted: &Wanted) -> Vec<Candidate> {
        let files = entries.iter().filter_map(|path| self.file(path));
        let programs = files.filter(|file| self.likeliest(file).reads_input());
        let all = programs.flat_map(|file| self.candidates(file, &[], wanted).unwrap_or_default());
        distinct(all, MAX_CANDIDATES)
    }

    fn unopened(&self) -> Vec<PossibleProgram> {
        let unopened = |it: &String| PossibleProgram::untried(it.clone(), Uncertainty::Unopened);
        self.sources.unopened.iter().map(unopened).collect()
    }
}

impl Search<'_> {
    fn by_the_rule(&self) -> Choice {
        let mut rivals = self.entries();
        rivals.extend(self.unread(rivals.is_empty()));
        let entries = rule::unbeaten(rivals);
        let mut unrunnable: Vec<_> =
            entries.iter().filter_map(|path| self.obstacle(path)).take(MAX_CANDIDATES).collect();
        if entries.is_empty() {
            unrunnable = self.index.unopened();
        }
        if unrunnable.is_empty() { self.choice(&entries) } else { Choice::Unrunnable(unrunnable) }
    }

    /// The programs that start at `entries`.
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

    /// `named` is a candidate's label, or the path of an entry or of a helper that was in doubt.
    fn as_the_teacher_says(&self, named: &str) -> Choice {
        let named = paths::nfc(&paths::skip(named.trim(), 0));
        let own = self.by_the_rule();
        let versions = self.index.with_other_helpers(own.candidates(), &[], self.wanted);
        if let Some(chosen) = versions.iter().find(|it| it.label == named) {
            return Choice::Candidates(vec![chosen.clone()]);
        }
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
        if named == *entry && !self.index.file(entry).is_some_and(starts) {
            let mut users = own.candidates().to_vec();
            users.retain(|it| it.entry != named && it.files.contains_key(&named));
            if users.is_empty() {
                users.extend(
                    versions.into_iter().filter(|it| it.label.ends_with(&format!(" + {named}"))),
                );
            }
            if !users.is_empty() && !self.entries().iter().any(|(_, path)| *path == named) {
                return Choice::Candidates(users);
            }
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
