//! Keeps the cases that the command line chose, and sets its options in them.

use std::collections::BTreeSet;
use std::path::Path;

use super::load::{LoadError, Selection};
use super::model::{BrokenCase, Corpus};
use super::names;
use crate::kinds::{self, Settings};
use crate::text;

impl Corpus {
    /// Drops what is not selected, and returns the test for a case's name and problem.
    pub(super) fn select(
        &mut self,
        selection: &Selection,
    ) -> Result<impl Fn(&str, Option<&str>) -> bool + use<>, LoadError> {
        let problems: Vec<_> =
            selection.problems.iter().map(|name| names::composed(name)).collect();
        self.all_problems = self.problems.iter().map(|spec| spec.name.clone()).collect();
        if !problems.is_empty() {
            let mut specs = Vec::new();
            for name in &problems {
                specs.push(self.problem_or_kind(name).ok_or_else(|| {
                    LoadError::UnknownProblem {
                        name: name.clone(),
                        known: self.problems.iter().map(|spec| spec.name.clone()).collect(),
                    }
                })?);
            }
            specs.sort_by(|a, b| text::natural_order(&a.name, &b.name));
            specs.dedup_by(|a, b| a.name == b.name);
            self.problems = specs;
        }
        let filter = selection.filter.as_deref().map(names::composed).unwrap_or_default();
        let is_name = self.cases.iter().any(|case| *case.name == *filter);
        // A case too broken to tell its problem may belong to any.
        let wanted = move |case: &str, problem: Option<&str>| {
            let chosen = |name| problems.is_empty() || problems.iter().any(|other| other == name);
            let fits = if is_name { case == filter } else { case.contains(&filter) };
            fits && problem.is_none_or(chosen)
        };
        self.cases.retain(|case| wanted(&case.name, Some(&case.problem)));
        self.broken.retain(|case: &BrokenCase| wanted(&case.name, case.problem.as_deref()));
        Ok(wanted)
    }

    /// Gives a problem and all of its cases this time limit.
    pub fn set_time_limit(&mut self, problem: &str, time_ms: u64) {
        let specs = self.problems.iter_mut().filter(|spec| spec.name == problem);
        let cases = self.cases.iter_mut().filter(|case| case.problem == problem);
        let limits = specs.map(|spec| &mut spec.limits).chain(cases.map(|case| &mut case.limits));
        limits.for_each(|limits| limits.time_ms = time_ms);
    }

    /// The error for a command that has no cases to work on. `given` is the path that the user named.
    pub fn no_cases(&self, given: &Path) -> String {
        match &self.why_empty {
            Some(why) => format!("{} has no cases. {why}", given.display()),
            None if self.whole => {
                format!("{} has no cases that submissions can get", given.display())
            }
            None => format!("{} has no cases among those chosen", given.display()),
        }
    }

    /// With `any_kind`, a kind that no problem has is in play too.
    pub(super) fn set_options(
        &mut self,
        options: &Settings,
        any_kind: bool,
    ) -> Result<(), LoadError> {
        self.options.clone_from(options);
        let kinds = kinds::all().iter().filter(|_| any_kind);
        let mut spare: Vec<_> = kinds.map(|kind| self.defaults.named(kind.name())).collect();
        for (key, value) in options {
            let one = Settings::from([(key.clone(), value.clone())]);
            let (mut known, mut used) = (BTreeSet::new(), false);
            let problems = self
                .problems
                .iter_mut()
                .chain(&mut spare)
                .map(|spec| (spec.kind, &mut spec.options));
            for (kind, options) in
                problems.chain(self.cases.iter_mut().map(|case| (case.kind, &mut case.options)))
            {
                let Some(kind) = kind.and_then(kinds::find) else { continue };
                let names = || kind.about().options.iter().map(|option| option.name);
                known.extend(names());
                if names().any(|name| name == key) {
                    kind.check_options(&one).map_err(LoadError::Option)?;
                    options.extend(one.clone());
                    used = true;
                }
            }
            if !used {
                return Err(LoadError::UnknownOption {
                    name: key.clone(),
                    known: Vec::from_iter(known),
                });
            }
        }
        Ok(())
    }
}
