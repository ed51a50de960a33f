//! Adds cases to a corpus in the layout that it already has. Nothing is ever overwritten.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::document::notice;
use super::load::{LoadError, Selection};
use super::model::{Corpus, ProblemSpec};
use super::names;
use super::naming::Naming;
use super::write::{self, NewCase, NewInput, WriteError};
use crate::results::Level;

/// Where one problem's new cases go, and in what form.
#[derive(Debug)]
pub struct Destination<'a> {
    spec: &'a ProblemSpec,
    folder: PathBuf,
    /// `None` for folders with a `case.toml`, which can name their problem and options wherever they lie.
    pairs: Option<Naming>,
}

impl<'a> Destination<'a> {
    /// The place for cases of `spec` in `folder`: a corpus's root or a folder inside it, which need not exist.
    ///
    /// # Errors
    /// The corpus cannot be read, or is a zip.
    pub fn new(folder: &Path, spec: &'a ProblemSpec) -> Result<Self, LoadError> {
        if let Some(zip) = Archive::holding(folder) {
            let message = "cases cannot be added to a zip; unpack it first";
            return Err(LoadError::Invalid(notice(Level::Error, zip, message)));
        }
        let here = as_it_stands(folder)?;
        let has_own_options =
            here.problem_or_kind(&spec.name).map(|it| it.options).unwrap_or_default()
                != spec.options;
        let pairs = if has_own_options { None } else { naming(&here, folder, spec)? };
        Ok(Self { spec, folder: folder.to_owned(), pairs })
    }

    /// The file or folder that is in the way of a case called `label`.
    pub fn taken(&self, label: &str) -> Option<PathBuf> {
        let paths = match &self.pairs {
            Some(naming) => <[PathBuf; 2]>::from(naming.paths(label)).to_vec(),
            None => vec![self.case_folder(label)],
        };
        let packed: Vec<_> = paths.iter().map(|path| path.with_added_extension("gz")).collect();
        paths.into_iter().chain(packed).find(|path| path.symlink_metadata().is_ok())
    }

    /// Writes one case, whole or not at all. Returns its input's file, or its folder.
    ///
    /// # Errors
    /// [`WriteError::Exists`] if the label is [taken](Self::taken).
    pub fn add(
        &self,
        label: &str,
        description: &str,
        input: &str,
        answer: &str,
    ) -> Result<PathBuf, WriteError> {
        if let Some(path) = self.taken(label) {
            return Err(WriteError::Exists(path));
        }
        let Some(naming) = &self.pairs else {
            let case = NewCase {
                kind: self.spec.kind,
                problem: Some(&self.spec.name),
                options: &self.spec.options,
                description: Some(description),
                input: NewInput::Text(input),
                expected: Some(answer),
            };
            let folder = self.case_folder(label);
            return write::write_case(&folder, &case).map(|()| folder);
        };
        let (input_file, answer_file) = naming.paths(label);
        write_new(&input_file, input)?;
        write_new(&answer_file, answer).inspect_err(|_| _ = std::fs::remove_file(&input_file))?;
        Ok(input_file)
    }

    fn case_folder(&self, label: &str) -> PathBuf {
        self.folder.join(format!("{}-{label}", self.spec.name))
    }
}

/// Writes a whole file where there is none.
///
/// # Errors
/// [`WriteError::Exists`] if there is one.
pub fn write_new(path: &Path, text: &str) -> Result<(), WriteError> {
    let written = write::draft(path, text).and_then(|it| Ok(it.persist_noclobber(path)?));
    written.map(drop).map_err(WriteError::at(path))
}

/// The cases under `path`, or only the settings if it does not exist.
fn as_it_stands(path: &Path) -> Result<Corpus, LoadError> {
    match Corpus::load(path, &Selection { incomplete: true, ..Selection::default() }) {
        Err(LoadError::Path { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
            Corpus::settings(path)
        }
        loaded => loaded,
    }
}

/// How new pairs in `folder` are named, unless folders suit it better. `here` holds the cases under `folder`.
fn naming(here: &Corpus, folder: &Path, spec: &ProblemSpec) -> Result<Option<Naming>, LoadError> {
    let name = &spec.name;
    let absolute = |path: &Path| std::path::absolute(Path::new(".").join(path)).unwrap_or_default();
    let mut own = here.cases.iter().filter(|case| case.problem == *name).peekable();
    let has_cases = own.peek().is_some();
    if let Some(package) = spec.package.as_ref().filter(|_| !own.any(|case| case.hidden)) {
        let data = absolute(&package.folder.join("data"));
        let is_in_data = absolute(folder).parent().is_some_and(|above| above.starts_with(data));
        let secret = package.folder.join("data/secret");
        return Ok(Some(Naming::usual(if is_in_data { folder } else { &secret }, "ans")));
    } else if has_cases {
        return Ok(here.naming(name, true));
    }

    let (root, target) = (absolute(&here.root), absolute(folder));
    // The user may name the folder that holds `cases` or `tests`.
    let is_root = root.starts_with(&target);
    let loaded = (!is_root).then(|| as_it_stands(&here.root)).transpose()?;
    let whole = loaded.as_ref().unwrap_or(here);
    let mut others = whole.problems.iter().map(|other| &other.name);
    let others_naming = |other: &String| whole.naming(other, true);
    let model = whole.naming(name, true).or_else(|| others.clone().find_map(others_naming));
    if model.is_none() && !whole.cases.is_empty() {
        return Ok(None);
    }
    // Pairs belong to the problem that their top folder is named for, or else to the root's.
    let top = target.strip_prefix(&root).ok().and_then(|inner| inner.iter().next());
    let pairs_folder = if top.or(root.file_name()).is_some_and(|it| names::of_path(it) == *name) {
        folder.to_owned()
    } else if !is_root {
        return Ok(None);
    } else if let Some(alike) = others.find_map(|it| others_naming(it)?.for_problem(it, name)) {
        return Ok(Some(alike));
    } else {
        here.root.join(name)
    };
    let moved = model.and_then(|model| model.moved_to(&pairs_folder));
    Ok(Some(moved.unwrap_or_else(|| Naming::usual(&pairs_folder, "out"))))
}
