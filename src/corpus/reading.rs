//! Reads all of a corpus's cases: pairs and `case.toml` files, VPL's files, and what packages add.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;

use super::document::{Document, notice};
use super::entries::{self, Entry};
use super::files::{File, Sort};
use super::kattis::CaseSettings;
use super::model::{Answer, BrokenCase, Case, Corpus, Input, Stated};
use super::surroundings::{Surroundings, vpl_folder};
use super::vpl::{self, Sharing};
use super::{case, walk};
use crate::results::{Criterion, Item, Level, Notice};
use crate::text;

impl Corpus {
    /// Fills in the cases, and takes from `left` the files that they use after all.
    ///
    /// Returns the names of the cases of which one failure loses all of their problem's points.
    pub(super) fn read_cases(
        &mut self,
        around: &Surroundings<'_>,
        entries: &[Entry<'_>],
        vpl: &[&File],
        left: &mut Vec<&File>,
    ) -> HashSet<String> {
        let is_refused =
            |file: &File| around.package(&file.path).is_some_and(|it| it.package.is_err());
        let (described, pairs): (Vec<_>, Vec<_>) = (entries.iter())
            .filter(|entry| !is_refused(entry.first()))
            .partition(|entry| !entry.descriptions.is_empty());
        self.add(around, &described);

        // A file that a `case.toml` names belongs to that case.
        let named =
            if pairs.is_empty() && left.is_empty() { None } else { Some(self.named_files()) };
        let (named, beside) = named.unwrap_or_default();
        let is_named = |file: &File| {
            !named.is_empty() && file.path.canonicalize().is_ok_and(|real| named.contains(&real))
        };
        let is_own_case = |entry: &&Entry<'_>| match entry.first() {
            input if input.is_usual_input() => !beside.contains(&input.path),
            other => !is_named(other),
        };
        self.add(around, &pairs.into_iter().filter(is_own_case).collect::<Vec<_>>());
        left.retain(|file| !is_refused(file) && !is_named(file));

        self.apply_packages(around);
        let all_or_nothing = self.add_vpl(around, vpl);
        self.cases.par_sort_by(|a, b| text::natural_order(&a.name, &b.name));
        self.broken.sort_by(|a, b| text::natural_order(&a.name, &b.name));
        all_or_nothing
    }

    fn add(&mut self, around: &Surroundings<'_>, entries: &[&Entry<'_>]) {
        let (cases, broken): (Vec<_>, Vec<_>) = entries
            .par_iter()
            .map(|entry| case::read(entry, around))
            .partition_map(|read| read.map_or_else(Either::Right, Either::Left));
        if self.cases.is_empty() {
            self.cases = cases;
        } else {
            self.cases.extend(cases);
        }
        self.broken.extend(broken);
    }

    /// The real paths of the files that the cases use, and the inputs that lie in their case's own folder.
    fn named_files(&self) -> (HashSet<PathBuf>, HashSet<PathBuf>) {
        let real = self
            .cases
            .par_iter()
            .flat_map_iter(|case| case.used_files().flat_map(Path::canonicalize));
        let beside = self.cases.iter().filter_map(|case| match &case.input {
            Input::Stated(Stated::File(file)) if file.parent() == case.file.parent() => {
                Some(file.clone())
            }
            _ => None,
        });
        (real.collect(), beside.collect())
    }

    /// A package that cannot be judged stands as one broken case, so that its problem gets no marks.
    fn apply_packages(&mut self, around: &Surroundings<'_>) {
        if around.listing.packages.is_empty() {
            return;
        }
        let others = around.listing.files.iter().filter(|file| file.sort == Sort::Other);
        let others: HashSet<&Path> = others.map(|file| file.path.as_path()).collect();
        let (mut settings, mut faults) = (CaseSettings::default(), Vec::new());
        let mut filled = HashSet::new();
        for case in &mut self.cases {
            let Some(found) = around.package(&case.file) else { continue };
            let Ok(package) = &found.package else { continue };
            filled.insert(&found.name);
            if let Err(fault) = settings.apply(case, package, |path| others.contains(path)) {
                faults.push((&found.name, fault));
            }
        }
        for found in around.listing.packages.iter().filter(|it| around.is_chosen(&it.folder)) {
            match &found.package {
                Err(fault) => faults.push((&found.name, fault.clone())),
                Ok(_) if filled.contains(&found.name) || !around.is_whole() => {}
                Ok(_) => faults.push((
                    &found.name,
                    notice(Level::Error, &found.folder, "has no cases in `data`"),
                )),
            }
        }
        let mut refused = HashSet::new();
        for (name, fault) in faults.into_iter().filter(|(name, _)| refused.insert(*name)) {
            self.broken.push(BrokenCase {
                name: name.as_str().into(),
                problem: Some(name.clone()),
                fault,
            });
        }
        self.cases.retain(|case| !refused.contains(&case.problem));
    }

    fn add_vpl(&mut self, around: &Surroundings<'_>, files: &[&File]) -> HashSet<String> {
        let mut all_or_nothing = HashSet::new();
        let cases = self.cases.iter().take_while(|_| !files.is_empty());
        let mut taken: HashSet<String> = cases.map(|case| case.name.to_string()).collect();
        for file in files {
            let folder = vpl_folder(file);
            let spec = around.config.spec(around.problem((&folder, false), &file.path));
            let read = Document::read(&file.path).and_then(|document| {
                let fault = |fault| document.notice(Level::Error, fault);
                let room = walk::MAX_CASES.saturating_sub(self.cases.len());
                let cases = vpl::read(&document, room).map_err(fault)?;
                // A rubric in cotejo.toml says how the points are shared, whatever the file does.
                match vpl::sharing(&cases, spec.rubric.points) {
                    Err(why) if spec.rubric.items.is_empty() => Err(fault(why)),
                    sharing => Ok((cases, sharing.ok())),
                }
            });
            let (cases, sharing) = match read {
                Ok(read) => read,
                Err(fault) => {
                    let (name, problem) = (file.stem.as_str().into(), Some(spec.name.clone()));
                    self.broken.push(BrokenCase { name, problem, fault });
                    continue;
                }
            };
            for (index, own) in cases.into_iter().enumerate() {
                let name = entries::unique(format!("{folder}{}", label(&own.title, index)), &taken);
                let (input, answer) = (Input::Stated(own.input), Answer::Stated(own.answer));
                let mut case = around.case((&name, false), &file.path, &spec, input, answer);
                (case.compare, case.arguments) = (own.compare, own.arguments);
                case.limits.time_ms = own.time_ms.unwrap_or(case.limits.time_ms);
                match &sharing {
                    Some(Sharing::Weights(weights)) => case.points = weights[index],
                    Some(Sharing::AllOrNothing) => drop(all_or_nothing.insert(name.clone())),
                    None => {}
                }
                taken.insert(name);
                self.cases.push(case);
            }
        }
        all_or_nothing
    }

    /// Gives the problem of each of those cases a rubric that says so, unless it has one.
    pub(super) fn mark_all_or_nothing(&mut self, marked: &HashSet<String>) -> Result<(), Notice> {
        for spec in
            self.problems.iter_mut().filter(|it| !marked.is_empty() && it.rubric.items.is_empty())
        {
            let own = self.cases.iter().filter(|case| case.problem == spec.name);
            let (strict, others): (Vec<&Case>, Vec<_>) =
                own.partition(|it| marked.contains(&*it.name));
            let Some(first) = strict.first() else { continue };
            if !others.is_empty() {
                let message = "each of its cases takes 100% of the grade, and the problem has other cases too; give the problem a rubric";
                return Err(notice(Level::Error, &first.file, message));
            }
            let names = strict.iter().map(|case| case.name.to_string()).collect();
            let by = Criterion::Cases { names, all_or_nothing: true };
            spec.rubric.items =
                vec![Item { name: spec.name.clone(), weight: 1.0, extra: false, by }];
        }
        Ok(())
    }
}

/// A VPL case's title as the last part of its name, or else its number.
fn label(title: &str, index: usize) -> String {
    let plain = |letter: char| if letter == '/' || letter.is_control() { '-' } else { letter };
    match title.trim_start_matches('.') {
        "" => (index + 1).to_string(),
        title => super::names::composed(title).chars().take(100).map(plain).collect(),
    }
}
