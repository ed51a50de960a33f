//! Puts a corpus together: finds it, reads its cases in parallel, and keeps those selected.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::config::Config;
use super::document::notice;
use super::entries::{self, Entry};
use super::files::{File, Sort};
use super::model::Corpus;
use super::root::{self, Place};
use super::surroundings::Surroundings;
use super::{kattis, names, unused, walk, words};
use crate::kinds::{SettingError, Settings};
use crate::results::{Level, Notice};

/// Which cases to keep, and what the command line changes in them.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Only these problems; all if empty.
    pub problems: Vec<String>,
    /// Only cases whose name holds this text; if it is a case's whole name, only that case.
    pub filter: Option<String>,
    /// Options for each kind that has them. They beat the files'.
    pub options: Settings,
    /// Whether cases are about to be added, so that a pattern in `cotejo.toml` may match none yet.
    pub incomplete: bool,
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

impl LoadError {
    fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Path { path: path.to_owned(), cause }
    }
}

impl Corpus {
    /// The cases at `path`: a corpus's root or zip, a folder inside it, a case's folder or one of a case's files.
    ///
    /// Inputs and answers are not read.
    ///
    /// # Errors
    /// See [`LoadError`].
    pub fn load(path: &Path, selection: &Selection) -> Result<Self, LoadError> {
        let Some(zip) = Archive::holding(path) else { return Self::read(path, None, selection) };
        let inner = path.strip_prefix(zip).unwrap_or(path);
        let archive = Archive::open(zip, inner).map_err(LoadError::at(zip))?;
        let start = if path == zip { root::start_of(&archive) } else { archive.folder.join(inner) };
        // Messages and results name the zip, since the temporary folder will be gone.
        let rename = |notice: &mut Notice| {
            notice.file = notice.file.as_deref().map(|file| archive.shown(file));
            notice.message = archive.shown(&notice.message);
        };
        let mut corpus = Self::read(&start, Some(&archive), selection).map_err(|mut error| {
            match &mut error {
                LoadError::Invalid(notice) => rename(notice),
                LoadError::Path { path: inner, .. } => path.clone_into(inner),
                _ => {}
            }
            error
        })?;
        let faults = corpus.broken.iter_mut().map(|case| &mut case.fault);
        corpus.notices.iter_mut().chain(faults).for_each(rename);
        for case in &mut corpus.cases {
            case.file = archive.shown(&case.file.to_string_lossy()).into();
        }
        Ok(Self { archive: Some(archive), ..corpus })
    }

    fn read(path: &Path, zip: Option<&Archive>, selection: &Selection) -> Result<Self, LoadError> {
        path.metadata().map_err(LoadError::at(path))?;
        let mut place = root::locate(path, zip).map_err(LoadError::at(path))?;
        let mut listing = walk::list(&place, zip).map_err(LoadError::Invalid)?;
        if words::is_half_folder(&place.name) && entries::gather(&listing.files).0.is_empty() {
            place = root::locate_half(path, zip).map_err(LoadError::at(path))?;
            listing = walk::list(&place, zip).map_err(LoadError::Invalid)?;
        }
        let (mut entries, mut left) = entries::gather(&listing.files);
        let cases: HashSet<&str> = entries.iter().map(|entry| &*entry.name).collect();
        left.extend(unused::overlooked(&listing.files, |name| cases.contains(name)));
        let mut vpl: Vec<_> = listing.files.iter().filter(|it| it.sort == Sort::Vpl).collect();
        if let Some(inner) = inner_root(&place, entries.iter().map(Entry::first).chain(vpl.clone()))
            && listing.packages.iter().all(|package| package.folder.starts_with(&inner))
        {
            return Self::read(&inner, zip, selection);
        }
        let config =
            Config::read(place.config.as_deref(), &listing.packages).map_err(LoadError::Invalid)?;
        let around = Surroundings::new(&place, &config, &listing, &entries, &vpl);
        let is_named = |file: &File| place.only.as_ref().is_none_or(|it| file.path.starts_with(it));
        entries.retain(|entry| entry.files().any(is_named));
        left.retain(|file| is_named(file));
        vpl.retain(|file| is_named(file));

        let mut corpus = Self { notices: listing.notices.clone(), ..Self::empty(&place, &config) };
        let all_or_nothing = corpus.read_cases(&around, &entries, &vpl, &mut left);
        if corpus.cases.len() + corpus.broken.len() > walk::MAX_CASES {
            return Err(LoadError::Invalid(walk::too_many(&place)));
        } else if corpus.cases.is_empty() && corpus.broken.is_empty() {
            corpus.why_empty = Some(unused::why_empty(&place, &listing.files));
        }
        corpus.place_broken();
        let unused = unused::find(&left, &around, &corpus);

        let lone_case = entries.iter().any(|entry| entry.name.is_empty());
        let everything = place.folder == place.root && place.only.is_none() && !lone_case;
        corpus.problems = corpus.specs(&config);
        corpus.report_other_config(&place, &config).map_err(LoadError::Invalid)?;
        if selection.incomplete {
            // The tables may name the cases that are to come.
        } else if everything {
            corpus.check_tables(&config).map_err(LoadError::Invalid)?;
        } else if place.folder != place.root || place.only.is_some() {
            // What fits nothing here is either a slip or meant for cases elsewhere. The whole corpus tells which.
            let known = corpus.notices.len();
            if corpus.check_tables(&config).is_err() {
                Self::read(&place.root, zip, &Selection::default())?;
            }
            corpus.notices.truncate(known);
        }
        corpus.filtered = !everything || selection.filter.is_some();
        corpus.whole = !corpus.filtered && selection.problems.is_empty();
        let wanted = corpus.select(selection)?;
        corpus.lone_files = unused::lone_files(&unused, &wanted);
        corpus.notices.extend(unused::warnings(unused, wanted));
        for package in &listing.packages {
            if corpus.problem(&package.name).is_some() {
                corpus.notices.extend(package.warnings.iter().cloned());
            }
        }
        corpus.set_options(&selection.options, false)?;
        corpus.finish_problems(config);
        corpus.mark_all_or_nothing(&all_or_nothing).map_err(LoadError::Invalid)?;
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
        if Archive::holding(path).is_some() || kattis::is_package(path) {
            let corpus = Self::load(path, &Selection::default())?;
            return Ok(Self { cases: Vec::new(), broken: Vec::new(), whole: false, ..corpus });
        }
        let place = root::locate(path, None).map_err(LoadError::at(path))?;
        let config = Config::read(place.config.as_deref(), &[]).map_err(LoadError::Invalid)?;
        let mut corpus = Self::empty(&place, &config);
        corpus.problems = corpus.specs(&config);
        corpus.report_other_config(&place, &config).map_err(LoadError::Invalid)?;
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
            deadline: config.deadline.clone(),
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

    /// The working folder's `cotejo.toml` is never skipped in silence, and not at all if it hides cases of this corpus.
    fn report_other_config(&mut self, place: &Place, config: &Config) -> Result<(), Notice> {
        let (Some(skipped), Some(used)) = (&place.other_config, &place.config) else {
            return Ok(());
        };
        // The teacher tries the students' copy from the course's folder, and it has no hidden case to show.
        if config.students_copy {
            return Ok(());
        }
        let message = format!("is not read, because these cases have their own {}", used.display());
        let other = Config::read(Some(skipped), &[])?;
        let hides = |name: &String| other.problems.get(name).is_some_and(|it| it.hidden.is_some());
        if let Some(case) = self.cases.iter().find(|case| !case.hidden && hides(&case.problem)) {
            let remedy = "Keep one of the two files, or run cotejo from another folder";
            let message = format!("{message}, and it hides cases of `{}`. {remedy}", case.problem);
            return Err(notice(Level::Error, skipped, message));
        }
        self.notices.push(notice(Level::Warning, skipped, message));
        Ok(())
    }
}

/// The `cases` or `tests` folder that holds every case, if the user named the folder around it.
fn inner_root<'a>(place: &Place, mut cases: impl Iterator<Item = &'a File>) -> Option<PathBuf> {
    let top = cases.next()?.path.strip_prefix(&place.root).ok()?.iter().next()?;
    let inner = place.root.join(top);
    let outside = !root::is_root_name(&place.name) && place.only.is_none();
    (outside && root::is_root_name(top.to_str()?) && cases.all(|it| it.path.starts_with(&inner)))
        .then_some(inner)
}
