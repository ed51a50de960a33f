//! What every case gets from the folders, the package and the `cotejo.toml` around it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use super::entries::Entry;
use super::files::File;
use super::groups::{self, Layout, Named};
use super::kattis::Found;
use super::model::{Answer, Case, Input, ProblemSpec};
use super::root::Place;
use super::walk::Listing;

pub(super) struct Surroundings<'a> {
    place: &'a Place,
    pub config: &'a Config,
    pub listing: &'a Listing,
    packages: HashMap<&'a Path, &'a Found>,
    layout: Layout,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        place: &'a Place,
        config: &'a Config,
        listing: &'a Listing,
        entries: &[Entry<'_>],
        vpl: &[&File],
    ) -> Self {
        let packages = listing.packages.iter().map(|found| (&*found.folder, found)).collect();
        let mut around = Self { place, config, listing, packages, layout: Layout::default() };
        let loose = entries.iter().filter(|entry| around.package(&entry.first().path).is_none());
        let in_vpl: Vec<_> = vpl.iter().map(|file| vpl_folder(file)).collect();
        let names = loose.map(Entry::named).chain(in_vpl.iter().map(|name| (name.as_str(), false)));
        around.layout = Layout::new(names, &place.name, |name| config.problems.contains_key(name));
        around
    }

    /// Whether every file of the folder that was searched counts.
    pub fn is_whole(&self) -> bool {
        self.place.only.is_none() && self.place.package.is_none()
    }

    /// Whether the path that the user named is in `folder`, or holds it.
    pub fn is_chosen(&self, folder: &Path) -> bool {
        self.place.only.as_ref().is_none_or(|it| it.starts_with(folder) || folder.starts_with(it))
    }

    /// The package that holds the file at `path`.
    pub fn package(&self, path: &Path) -> Option<&'a Found> {
        let mut folders = path.ancestors().take_while(|_| !self.packages.is_empty());
        folders.find_map(|folder| self.packages.get(folder).copied())
    }

    /// The full name of a case, which is the root's if the case is the root itself.
    pub fn name(&self, name: &str) -> Arc<str> {
        if name.is_empty() { &self.place.name } else { name }.into()
    }

    /// The problem of a case that names none: its package's, its top folder's, or else the root's.
    pub fn problem<'n>(&'n self, case: Named<'n>, path: &Path) -> &'n str {
        if let Some(package) = self.package(path) {
            return &package.name;
        }
        match self.layout.problem(case) {
            Some(folder) => folder,
            None if case.1 && self.config.knows(case.0) => case.0,
            None if self.place.name == "data" && self.layout.has_groups() => {
                &self.place.parent_name
            }
            None => &self.place.name,
        }
    }

    /// A case with all that its problem gives it.
    pub fn case(
        &self,
        named: Named<'_>,
        file: &Path,
        spec: &ProblemSpec,
        input: Input,
        answer: Answer,
    ) -> Case {
        let (name, tables) = (self.name(named.0), &self.config.problems);
        let in_group =
            || groups::is_hidden(named, &self.place.name, &spec.name, |it| tables.contains_key(it));
        let in_package = || spec.package.as_ref().is_some_and(|package| package.is_secret(file));
        let hidden = match tables.get(&spec.name).and_then(|problem| problem.hidden.as_ref()) {
            // `hidden = []` shows every case.
            Some(patterns) if patterns.is_empty() => false,
            patterns => patterns.is_some_and(|it| it.matches(&name)) || in_group() || in_package(),
        };
        Case {
            name,
            file: file.to_owned(),
            problem: spec.name.clone(),
            kind: spec.kind,
            options: spec.options.clone(),
            description: None,
            reference_only: matches!(answer, Answer::Error(_)),
            input,
            answer,
            arguments: Vec::new(),
            files: Vec::new(),
            validator_arguments: Default::default(),
            points: 1.0,
            hidden,
            limits: spec.limits,
            compare: spec.compare,
        }
    }
}

/// What the names of a VPL file's cases start with: its folder, and its own name unless that is the usual one.
pub(super) fn vpl_folder(file: &File) -> String {
    if file.name().eq_ignore_ascii_case("vpl_evaluate") {
        file.stem[..file.start].to_owned()
    } else {
        format!("{}/", file.stem)
    }
}
