//! What a case gives a program besides its input: arguments, and files in its working folder.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use super::teacher_program::{TeacherProgram, Use};
use super::{Error, Solver};
use crate::cache::{Key, KeyBuilder};
use crate::corpus::WorkFile;
use crate::toolchain::{Call, Input, Tools};

/// A case's arguments and files, ready for any number of runs.
#[derive(Default)]
pub struct Given {
    arguments: Vec<String>,
    files: Vec<GivenFile>,
}

struct GivenFile {
    name: String,
    /// The file in the corpus, or a cleaned copy of it.
    path: PathBuf,
    _copy: Option<TempPath>,
    content: Key,
}

impl Given {
    /// Only arguments.
    pub fn arguments(arguments: &[String]) -> Self {
        Self { arguments: arguments.to_vec(), files: Vec::new() }
    }

    /// Reads each file once. One that has to be cleaned is copied to the scratch folder.
    pub fn new(arguments: &[String], files: &[WorkFile], tools: &Tools) -> io::Result<Self> {
        let load = |file: &WorkFile| {
            let bytes = file.read()?;
            let mut copy = None;
            if file.is_text() {
                let mut cleaned = NamedTempFile::new_in(tools.scratch().path())?;
                cleaned.write_all(&bytes)?;
                copy = Some(cleaned.into_temp_path());
            }
            let path = copy.as_deref().unwrap_or(&file.path).canonicalize()?;
            let content = KeyBuilder::new("given file").bytes(&bytes).finish();
            Ok(GivenFile { name: file.name.clone(), path, _copy: copy, content })
        };
        let files = files.iter().map(|file| {
            let named = |error| format!("cannot use {}: {error}", file.path.display());
            load(file).map_err(|error: io::Error| io::Error::other(named(error)))
        });
        Ok(Self { files: files.collect::<io::Result<_>>()?, ..Self::arguments(arguments) })
    }

    /// Adds all that a program can see of them to `key`. No arguments and no files add nothing.
    pub fn add_to<'k>(&self, key: &'k mut KeyBuilder) -> &'k mut KeyBuilder {
        if !self.arguments.is_empty() || !self.files.is_empty() {
            key.value(&self.arguments);
        }
        self.files.iter().fold(key, |key, file| key.bytes(&file.name).key(file.content))
    }

    /// What `run` makes of `call` with these arguments and files.
    pub fn with<T>(&self, call: Call<'_>, run: impl FnOnce(&Call<'_>) -> T) -> T {
        let files: Vec<_> =
            self.files.iter().map(|it| (&*it.name, Input::File(&it.path))).collect();
        run(&Call { arguments: &self.arguments, files: &files, ..call })
    }
}

/// The teacher's reference, with one case's arguments and files.
pub(super) struct GivenReference<'a> {
    pub program: Arc<TeacherProgram<'a>>,
    pub arguments: Vec<String>,
    pub files: Vec<WorkFile>,
}

impl GivenReference<'_> {
    fn given(&self) -> Result<Given, Error> {
        Ok(Given::new(&self.arguments, &self.files, self.program.tools()?)?)
    }
}

impl Solver for GivenReference<'_> {
    fn solve(&self, input: &str, usage: Use) -> Result<String, Error> {
        self.program.output(&self.given()?, input, usage)
    }

    fn identity(&self) -> Result<Key, Error> {
        let mut key = KeyBuilder::new("reference of a case");
        Ok(self.given()?.add_to(key.key(self.program.key()?)).finish())
    }
}
