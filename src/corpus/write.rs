//! Writes a case folder; and whole files, so that no reader ever sees half of one.

use std::borrow::Cow;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};
use toml::Value;

use crate::kinds::{Recipe, Settings};

/// The most bytes of text that go in `case.toml` itself.
const INLINE: usize = 2048;
/// The dot keeps unfinished files out of the search for cases.
const SCRATCH_PREFIX: &str = ".cotejo-";

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Something is there already.
    #[error("{} already exists, and was left as it is", .0.display())]
    Exists(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl WriteError {
    /// The error for a failure at `path`.
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            ErrorKind::AlreadyExists | ErrorKind::DirectoryNotEmpty
                if path.symlink_metadata().is_ok() =>
            {
                Self::Exists(path.to_owned())
            }
            _ => Self::Io { path: path.to_owned(), cause },
        }
    }
}

/// Makes the folder that `path` is in.
pub(super) fn make_parent(path: &Path) -> io::Result<&Path> {
    let parent =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map(|()| parent)
}

/// An empty file that can be renamed to `path`, with the permissions of any new file.
pub(super) fn scratch_file(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix(SCRATCH_PREFIX)
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(make_parent(path)?)
}

/// An empty folder that can be renamed to `path`.
pub(super) fn scratch_folder(path: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(make_parent(path)?)
}

/// A file that holds `text` and can be renamed to `path`.
pub(super) fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut file = scratch_file(path)?;
    file.write_all(text.as_bytes()).map(|()| file)
}

/// A case to write.
#[derive(Debug, Clone)]
pub struct NewCase<'a> {
    /// Its kind.
    pub kind: Option<&'a str>,
    /// Its problem, left out if that is its kind's name.
    pub problem: Option<&'a str>,
    /// The kind's options.
    pub options: &'a Settings,
    /// What it is about.
    pub description: Option<&'a str>,
    /// Its input.
    pub input: NewInput<'a>,
    /// Its answer; without one, the snapshot pins the reference's.
    pub expected: Option<&'a str>,
}

/// The input of a [`NewCase`].
#[derive(Debug, Clone, Copy)]
pub enum NewInput<'a> {
    /// This text.
    Text(&'a str),
    /// What the generator makes of this.
    Recipe(&'a Recipe),
}

/// Writes the folder `dir`, whole or not at all. Short text goes in `case.toml`, and long text beside it.
///
/// # Errors
/// [`WriteError::Exists`] unless `dir` is absent or an empty folder.
pub fn write_case(dir: &Path, case: &NewCase<'_>) -> Result<(), WriteError> {
    if dir.is_symlink() || dir.is_file() {
        return Err(WriteError::Exists(dir.to_owned()));
    }
    let write = || {
        let scratch = scratch_folder(dir)?;
        for (name, text) in files(case) {
            fs::write(scratch.path().join(name), text.as_bytes())?;
        }
        // A rename replaces no folder but an empty one.
        fs::rename(scratch.path(), dir).map(|()| drop(scratch.keep()))
    };
    write().map_err(WriteError::at(dir))
}

fn files<'a>(case: &NewCase<'a>) -> Vec<(String, Cow<'a, str>)> {
    let (mut toml, mut files) = (String::new(), Vec::new());
    let problem = case.problem.filter(|&problem| Some(problem) != case.kind);
    for (key, text) in
        [("kind", case.kind), ("problem", problem), ("description", case.description)]
    {
        toml.extend(text.map(|text| format!("{key} = {}\n", Value::from(text))));
    }
    if !case.options.is_empty() {
        toml += &format!("options = {}\n", table(case.options.clone()));
    }
    let input = match case.input {
        NewInput::Text(text) => Some(text),
        NewInput::Recipe(recipe) => {
            let numbers = [("size", recipe.size), ("seed", recipe.seed)]
                .map(|(key, n)| (key.into(), n.to_string()));
            let profile = recipe.profile.clone().map(|profile| ("profile".into(), profile));
            toml += &format!(
                "generate = {}\n",
                table(numbers.into_iter().chain(profile).chain(recipe.settings.clone()))
            );
            None
        }
    };
    for (key, text) in [("input", input), ("expected", case.expected)] {
        match text {
            Some(text) if text.len() <= INLINE => {
                toml += &format!("{key} = {}\n", Value::from(text))
            }
            Some(text) => files.push((format!("{key}.txt"), text.into())),
            None => {}
        }
    }
    files.push(("case.toml".to_owned(), toml.into()));
    files
}

/// An inline table in the order given, with numbers and booleans bare.
fn table(entries: impl IntoIterator<Item = (String, String)>) -> String {
    let entry = |(key, text): (String, String)| {
        let bare = text.parse::<i64>().map(Value::from).or(text.parse::<bool>().map(Value::from));
        let value =
            bare.ok().filter(|value| value.to_string() == text).unwrap_or(Value::String(text));
        toml::Table::from_iter([(key, value)]).to_string().trim_end().to_owned()
    };
    format!("{{ {} }}", entries.into_iter().map(entry).collect::<Vec<_>>().join(", "))
}
