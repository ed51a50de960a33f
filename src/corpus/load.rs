//! Puts a corpus together: finds it, reads its cases in parallel, and keeps those selected.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;

use super::config::Config;
use super::document::notice;
use super::model::{Answer, BrokenCase, Case, Corpus, Input, Stated};
use super::pairs::{self, Part, Role};
use super::root::{self, Place};
use super::{case, names, walk};
use crate::kinds::{self, SettingError, Settings};
use crate::results::{Level, Notice};
use crate::text;

/// Which cases to keep, and what the command line changes in them.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Only these problems; all if empty.
    pub problems: Vec<String>,
    /// Only cases whose name holds this text; if it is a case's whole name, only that case.
    pub filter: Option<String>,
    /// Options for each kind that has them. They beat the files'.
    pub options: Settings,
}

/// Why there is no corpus at all. A broken case is not such a reason.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The path cannot be opened.
    #[error("cannot open the cases at {}: {cause}", path.display())]
    Path {
        /// The path as given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// `cotejo.toml` is wrong, or the corpus is past a limit.
    #[error("{}", located(.0))]
    Invalid(Notice),
    /// `--problem` names no problem.
    #[error("{}", names::unknown("problem", name, &known.iter().map(String::as_str).collect::<Vec<_>>()))]
    UnknownProblem {
        /// The name as given.
        name: String,
        /// The corpus's problems.
        known: Vec<String>,
    },
    /// `--set` has a key that no kind in play has.
    #[error("--set: {}", names::unknown("option", name, known))]
    UnknownOption {
        /// The key as given.
        name: String,
        /// The options of the kinds in play.
        known: Vec<&'static str>,
    },
    /// `--set` has a value that is not allowed.
    #[error("--set: {0}")]
    Option(SettingError),
}

/// A message that quotes a line names its file already.
fn located(notice: &Notice) -> String {
    match &notice.file {
        Some(file) if notice.line.is_none() => format!("{file}: {}", notice.message),
        _ => notice.message.clone(),
    }
}

impl Corpus {
    /// The cases at `path`: a corpus's root, a folder inside it, a case's folder or one of a case's files.
    ///
    /// The files that cases name are not read.
    ///
    /// # Errors
    /// See [`LoadError`].
    pub fn load(path: &Path, selection: &Selection) -> Result<Self, LoadError> {
        let unreachable = |cause| LoadError::Path { path: path.to_owned(), cause };
        path.metadata().map_err(unreachable)?;
        let place = root::locate(path).map_err(unreachable)?;
        let mut listing = walk::list(&place).map_err(LoadError::Invalid)?;
        if let Some(inner) = inner_root(&place, &listing.parts) {
            return Self::load(&inner, selection);
        }
        let config = Config::read(place.config.as_deref()).map_err(LoadError::Invalid)?;

        let mut groups = pairs::group(&mut listing.parts);
        if groups.len() > walk::MAX_CASES {
            return Err(LoadError::Invalid(walk::too_many(&place)));
        }
        if let Some(only) = &place.only {
            groups.retain(|parts| parts.iter().any(|part| part.path.starts_with(only)));
        }
        let (whole, halves): (Vec<_>, Vec<_>) = groups.into_iter().partition(|parts| {
            parts[0].role == Role::Description || parts[0].role != parts[parts.len() - 1].role
        });
        let mut corpus = Self { notices: listing.notices, ..Self::empty(&place, &config) };
        (corpus.cases, corpus.broken) = whole
            .par_iter()
            .map(|parts| case::read(parts, &place, &config))
            .partition_map(|read| read.map_or_else(Either::Right, Either::Left));
        corpus.cases.par_sort_by(|a, b| text::natural_order(&a.name, &b.name));
        corpus.broken.sort_by(|a, b| text::natural_order(&a.name, &b.name));
        corpus.place_broken();
        let halves = corpus.claim_named_files(halves);

        let lone_case = whole.iter().any(|parts| parts[0].case.is_empty());
        let everything = place.folder == place.root && place.only.is_none() && !lone_case;
        corpus.problems = corpus.specs(&config);
        if everything {
            corpus.check_tables(&config).map_err(LoadError::Invalid)?;
        } else if place.folder != place.root || place.only.is_some() {
            // What fits nothing here is either a slip or meant for cases elsewhere. The whole corpus tells which.
            let known = corpus.notices.len();
            if corpus.check_tables(&config).is_err() {
                Self::load(&place.root, &Selection::default())?;
            }
            corpus.notices.truncate(known);
        }
        corpus.filtered = !everything || selection.filter.is_some();
        corpus.whole = !corpus.filtered && selection.problems.is_empty();
        let wanted = corpus.select(selection)?;
        for part in halves {
            if wanted(&part.case, Some(case::folder_problem(part, &place, &config))) {
                let lacks = if part.role == Role::Input { "answer" } else { "input" };
                let message =
                    format!("is half a pair and was left out: its {lacks} file is missing");
                corpus.notices.push(notice(Level::Warning, &part.path, message));
            }
        }
        corpus.set_options(&selection.options, false)?;
        corpus.finish_problems(config);
        Ok(corpus)
    }

    /// As [`Corpus::settings`], with `options` set in each kind that has them.
    ///
    /// # Errors
    /// A wrong `cotejo.toml` or option.
    pub fn settings_with(path: &Path, options: &Settings) -> Result<Self, LoadError> {
        let mut corpus = Self::settings(path)?;
        corpus.set_options(options, true).map(|()| corpus)
    }

    /// The `cotejo.toml` that applies at `path`, which need not exist, and no cases.
    ///
    /// # Errors
    /// A wrong `cotejo.toml`.
    pub fn settings(path: &Path) -> Result<Self, LoadError> {
        let place =
            root::locate(path).map_err(|cause| LoadError::Path { path: path.to_owned(), cause })?;
        let config = Config::read(place.config.as_deref()).map_err(LoadError::Invalid)?;
        let mut corpus = Self::empty(&place, &config);
        corpus.problems = corpus.specs(&config);
        Ok(corpus)
    }

    fn empty(place: &Place, config: &Config) -> Self {
        Self {
            root: place.root.clone(),
            snapshots: place.snapshots.clone(),
            config: place.config.clone(),
            defaults: config.defaults.clone(),
            languages: config.languages.clone(),
            locale: config.locale.map(Into::into),
            marks: config.marks.clone(),
            ..Self::default()
        }
    }

    /// A case too broken to name its problem belongs to its top folder's, if other cases have that problem.
    fn place_broken(&mut self) {
        for case in self.broken.iter_mut().filter(|case| case.problem.is_none()) {
            let top = case.name.split_once('/').map(|(top, _)| top);
            let is_problem = |top: &&str| self.cases.iter().any(|other| other.problem == *top);
            case.problem = top.filter(is_problem).map(Into::into);
        }
    }

    /// A file that a `case.toml` names belongs to that case. Returns the halves of pairs that none names.
    fn claim_named_files<'a>(&mut self, halves: Vec<&'a [Part]>) -> Vec<&'a Part> {
        let is_pair = |case: &Case| matches!(&case.input, Input::Stated(Stated::File(file)) if *file == case.file);
        if halves.is_empty() && !self.cases.iter().any(is_pair) {
            return Vec::new();
        }
        let (mut beside, mut named) = (HashSet::new(), HashSet::new());
        for case in self.cases.iter().filter(|case| !is_pair(case)) {
            if let Input::Stated(Stated::File(file)) = &case.input {
                named.extend(file.canonicalize());
                beside.extend((file.parent() == case.file.parent()).then(|| file.clone()));
            }
            if let Answer::Stated(Stated::File(file)) = &case.answer {
                named.extend(file.canonicalize());
            }
        }
        self.cases.retain(|case| !beside.contains(&case.file));
        let is_named =
            |part: &Part| part.path.canonicalize().is_ok_and(|file| named.contains(&file));
        halves.into_iter().flatten().filter(|part| !is_named(part)).collect()
    }

    /// Drops what is not selected, and returns the test for a case's name and problem.
    fn select(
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

    /// With `any_kind`, a kind that no problem has is in play too.
    fn set_options(&mut self, options: &Settings, any_kind: bool) -> Result<(), LoadError> {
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

/// The `cases` or `tests` folder that holds every case, if the user named the folder around it.
fn inner_root(place: &Place, parts: &[Part]) -> Option<PathBuf> {
    let top = parts.first()?.path.strip_prefix(&place.root).ok()?.iter().next()?;
    let inner = place.root.join(top);
    let outside = !root::is_root_name(&place.name) && place.only.is_none();
    (outside
        && root::is_root_name(top.to_str()?)
        && parts.iter().all(|part| part.path.starts_with(&inner)))
    .then_some(inner)
}
