//! `cotejo.toml`, validated.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{Document, Fault, notice};
use super::kattis::{self, TimeLimit};
use super::language;
use super::model::{LanguageSpec, ProblemSpec};
use super::names;
use super::problem::{self, Problem};
use super::rules::{self, Form};
use super::schema::ConfigFile;
use crate::results::{Deadline, Level, Notice, Rubric};

/// What a problem is worth unless `cotejo.toml` says.
const POINTS: f64 = 10.0;

#[derive(Debug)]
pub(super) struct Config {
    /// Empty if there is no file.
    pub document: Document,
    pub defaults: ProblemSpec,
    pub problems: BTreeMap<String, Problem>,
    /// The problem of each Kattis package, before its table changes it.
    packages: BTreeMap<String, ProblemSpec>,
    pub languages: BTreeMap<String, LanguageSpec>,
    pub locale: Option<&'static str>,
    pub marks: Option<PathBuf>,
    pub deadline: Option<Deadline>,
    pub students_copy: bool,
}

impl Config {
    pub fn read(path: Option<&Path>, packages: &[kattis::Found]) -> Result<Self, Notice> {
        let mut folders = BTreeMap::new();
        for found in packages {
            if let Some(twin) = folders.insert(&found.name, &found.folder) {
                let message =
                    format!("is a package of the same name as {}; rename one", twin.display());
                return Err(notice(Level::Error, &found.folder, message));
            }
        }
        let document = path.map(Document::read).transpose()?.unwrap_or_default();
        match Self::validate(&document, packages) {
            Ok(config) => Ok(Self { document, ..config }),
            Err(fault) => Err(document.notice(Level::Error, fault)),
        }
    }

    fn validate(document: &Document, packages: &[kattis::Found]) -> Result<Self, Fault> {
        let file: ConfigFile = document.parse()?;
        let folder = document.folder();

        let table = file.defaults.unwrap_or_default();
        let (mut defaults, states_time) = (ProblemSpec::default(), table.states_time());
        table.apply(&mut defaults.limits, &mut defaults.compare);
        defaults.limits.output = table.output.map_or(defaults.limits.output, |size| size.0);
        defaults.allowed_imports = table.allowed_imports.map(|list| list.0);
        let added: Vec<String> =
            file.language.iter().flatten().map(|it| it.0.to_string()).collect();
        let allowed = |key: Option<&_>| key.map(|key| rules::languages(key, &added)).transpose();
        if let (Some(_), Some(again)) = (&file.languages, &table.languages) {
            return Err(
                again.fault("`languages` is also at the top of the file; keep one of the two")
            );
        }
        defaults.languages = allowed(table.languages.as_ref().or(file.languages.as_ref()))?;
        defaults.form = file.hand_in.map(Form::validate).transpose()?;
        defaults.rubric =
            Rubric { points: table.points.map_or(POINTS, |points| points.0), ..Rubric::default() };
        table.forgive.iter().for_each(|forgive| forgive.apply(&mut defaults.rubric));

        let of_package =
            |found: &kattis::Found| (found.name.clone(), found.spec(&defaults, states_time));
        let packages: BTreeMap<_, _> = packages.iter().map(of_package).collect();

        let mut problems = BTreeMap::new();
        for (name, table) in file.problem.unwrap_or_default() {
            let base = packages.get(&names::composed(&name)).unwrap_or(&defaults);
            let states_time = table.states_time();
            let languages = allowed(table.languages.as_ref())?;
            let mut problem = problem::validate(name, table, base, document)?;
            problem.spec.languages = languages.or(problem.spec.languages);
            if let Some(package) = problem.spec.package.as_mut().filter(|_| states_time) {
                Arc::make_mut(package).time = TimeLimit::Stated(problem.spec.limits.time_ms);
            }
            if let Some(twin) = problems.insert(problem.spec.name.clone(), problem) {
                return Err(twin.heading.fault("there is another table for this problem"));
            }
        }
        let mut languages = BTreeMap::new();
        for (name, table) in file.language.unwrap_or_default() {
            let spec = language::validate(table, folder).map_err(|why| name.fault(why))?;
            languages.insert(name.into_inner(), spec);
        }
        Ok(Self {
            document: Document::default(),
            defaults,
            problems,
            packages,
            languages,
            locale: file.locale.map(|locale| locale.0),
            students_copy: file.students_copy.unwrap_or(false),
            deadline: file.late.map(|late| late.validate()).transpose()?,
            marks: file.marks.map(|path| names::resolve(folder, &path.0)),
        })
    }

    /// Whether a problem of that name has a table or is a built-in kind.
    pub fn knows(&self, name: &str) -> bool {
        self.problems.contains_key(name) || self.spec(name).kind.is_some()
    }

    /// The problem's table, or its package, or the defaults.
    pub fn spec(&self, name: &str) -> Cow<'_, ProblemSpec> {
        match self.problems.get(name) {
            Some(problem) => Cow::Borrowed(&problem.spec),
            None => Cow::Owned(self.packages.get(name).unwrap_or(&self.defaults).named(name)),
        }
    }
}
