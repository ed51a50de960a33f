//! Joins `cotejo.toml`'s tables with the cases that were found.

use std::collections::{BTreeMap, BTreeSet};

use super::config::Config;
use super::document::{Fault, notice};
use super::model::{Case, Corpus, ProblemSpec};
use crate::results::{Criterion, Level, Notice};
use crate::text;

impl Corpus {
    /// Every problem with a table or a case. One with no kind of its own takes the kind that all its cases name.
    pub(super) fn specs(&self, config: &Config) -> Vec<ProblemSpec> {
        let mut kinds = BTreeMap::<&str, BTreeSet<_>>::new();
        for case in &self.cases {
            kinds.entry(&case.problem).or_default().insert(case.kind);
        }
        for name in config.problems.keys().chain(self.broken.iter().flat_map(|case| &case.problem))
        {
            kinds.entry(name).or_default();
        }
        let mut specs: Vec<_> = kinds
            .into_iter()
            .map(|(name, kinds)| {
                let spec = config.spec(name).into_owned();
                let shared = kinds.first().filter(|_| kinds.len() == 1).copied().flatten();
                ProblemSpec { kind: spec.kind.or(shared), ..spec }
            })
            .collect();
        specs.sort_by(|a, b| text::natural_order(&a.name, &b.name));
        specs
    }

    /// The names of a problem's cases, broken ones included.
    fn names_in(&self, problem: &str, keep: impl Fn(&Case) -> bool) -> Vec<&str> {
        let valid = self.cases.iter().filter(|case| case.problem == problem && keep(case));
        let broken = self.broken.iter().filter(|case| case.problem.as_deref() == Some(problem));
        valid.map(|case| &*case.name).chain(broken.map(|case| &*case.name)).collect()
    }

    /// Holds the tables against the cases that were read.
    pub(super) fn check_tables(&mut self, config: &Config) -> Result<(), Notice> {
        let invalid = |fault| config.document.notice(Level::Error, fault);
        for (name, problem) in &config.problems {
            let mut all = self.names_in(name, |_| true);
            if all.is_empty() {
                let names = self.problems.iter().map(|spec| spec.name.as_str());
                let others = names.filter(|other| !config.problems.contains_key(*other));
                let Some(other) = slip_for(name, others) else { continue };
                let fault = problem
                    .heading
                    .fault(format!("no case belongs to this problem; did you mean `{other}`?"));
                // Going on would show the hidden cases, or mark without the table.
                if problem.hidden.is_some() && !config.students_copy
                    || other.to_lowercase() == name.to_lowercase()
                {
                    return Err(invalid(fault));
                }
                self.notices.push(config.document.notice(Level::Warning, fault));
                continue;
            }
            let unplaced =
                || self.broken.iter().filter(|case| case.problem.is_none()).map(|case| &*case.name);
            all.extend(unplaced());
            let mut graded = self.names_in(name, |case| !case.reference_only);
            graded.extend(unplaced());
            let hidden = problem.hidden.iter().map(|patterns| patterns.check(&all));
            let groups = problem.groups.iter().flatten().map(|patterns| patterns.check(&graded));
            let Some(fault) = hidden.chain(groups).find_map(Result::err) else { continue };
            if !config.students_copy {
                let mut notice = invalid(fault);
                notice.message += "\nIn a copy for students, which lacks such cases, put `students_copy = true` at the top.";
                return Err(notice);
            }
            let message =
                format!("names cases of `{name}` that are not here, so the final mark may differ");
            self.notices.push(notice(Level::Warning, &config.document.path, message));
        }
        Ok(())
    }

    /// Gives each rubric item its selected cases, and warns of the selected problems' absent programs.
    pub(super) fn finish_problems(&mut self, mut config: Config) {
        let mut specs = std::mem::take(&mut self.problems);
        for spec in &mut specs {
            let Some(problem) = config.problems.remove(&spec.name) else { continue };
            let warn = |fault: Fault| config.document.notice(Level::Warning, fault);
            if config.students_copy && spec.kind.is_none() {
                // Stated answers judge without them, and whatever does need one says so.
                spec.reference.take_if(|file| !file.exists());
                spec.generator.take_if(|file| !file.exists());
            } else {
                self.notices.extend(problem.absent.into_iter().map(warn));
            }
            let graded = self.names_in(&spec.name, |case| !case.reference_only);
            for (item, patterns) in spec.rubric.items.iter_mut().zip(&problem.groups) {
                if let Criterion::Cases { names, .. } = &mut item.by {
                    let fits = |case: &&&str| {
                        patterns.as_ref().is_none_or(|patterns| patterns.matches(case))
                    };
                    *names = graded.iter().filter(fits).map(|&case| case.to_owned()).collect();
                }
            }
        }
        self.problems = specs;
    }
}

/// The problem that a table's name is a slip for. `ejercicio5` is no slip for `ejercicio4`.
fn slip_for<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let number =
        |name: &str| name.matches(char::is_numeric).collect::<String>().parse::<u64>().ok();
    text::nearest(name, others.filter(|other| number(other) == number(name)))
}
