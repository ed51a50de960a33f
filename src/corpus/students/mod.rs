//! Writes the students' copy of a corpus.
//!
//! The teacher's settings are never copied. Every key is written anew from the validated model, by name, so a comment
//! or a key that is added later stays out unless `settings` lists it. The copy is read back before it is kept.

mod settings;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::load::Selection;
use super::model::{Case, Corpus, ProblemSpec};
use super::write::{WriteError, make_parent, scratch_file, scratch_folder};
use crate::text;

/// Why the students' copy was not written.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    /// The system refused, or something is there already.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A file that students need is one that they may not see.
    #[error("{user} uses {}, which students may not see; keep the two apart", secret.display())]
    Secret {
        /// What needs it.
        user: String,
        /// The teacher's file.
        secret: PathBuf,
    },
    /// A checker, which students get, has a helper in common with a program that solves a problem.
    #[error(
        "the checker of `{problem}` uses {helper}, which is also part of {}, and students could read it; \
         give the checker a file of its own, with only what it needs",
        solution.display()
    )]
    SharedHelper {
        /// The checker's problem.
        problem: String,
        /// The helper's name.
        helper: String,
        /// The reference or solution that uses it.
        solution: PathBuf,
    },
    /// The next command would read the copy's cases as the teacher's.
    #[error(
        "the copy would lie among your cases, and be taken for some of them; choose another place"
    )]
    AmongCases,
    /// The copy would not judge as the corpus does.
    #[error("the copy would not judge as your cases do: {0}")]
    Unfaithful(String),
}

/// The sources of a checker or of a problem's drivers: each one's relative path and text. A checker starts at the first.
pub type Sources = Vec<(String, String)>;

/// A copy that is being written. Nothing is at its destination until it is [kept](Self::keep).
pub struct StudentsCopy<'a> {
    corpus: &'a Corpus,
    to: &'a Path,
    draft: TempDir,
    problems: Table,
    /// The cases so far, by their names in the copy.
    cases: HashMap<String, &'a Case>,
    /// The teacher's own files, by their [`words`].
    secrets: HashMap<String, PathBuf>,
    /// The reference or solution that uses each helper, by the helper's [`words`].
    helpers: HashMap<String, PathBuf>,
}

impl<'a> StudentsCopy<'a> {
    /// Starts a copy for the folder or zip `to`. `course` has every problem, exported or not, whose programs are secret.
    ///
    /// # Errors
    /// `to` exists and is not an empty folder, lies among the cases, or cannot be written.
    pub fn new(
        corpus: &'a Corpus,
        course: &[&ProblemSpec],
        to: &'a Path,
    ) -> Result<Self, CopyError> {
        let is_free = to.symlink_metadata().is_err()
            || !is_zip(to) && to.read_dir().is_ok_and(|mut inside| inside.next().is_none());
        if !is_free {
            return Err(WriteError::Exists(to.to_owned()).into());
        } else if lies_in(to, &corpus.root).map_err(WriteError::at(to))? {
            return Err(CopyError::AmongCases);
        }
        let draft = scratch_folder(to).map_err(WriteError::at(to))?;
        let paths = course.iter().copied().flat_map(secret_programs).chain(&corpus.marks);
        // A solution may be a folder.
        let files = paths.chain(&corpus.config).flat_map(WalkDir::new).flatten();
        let read = |path: PathBuf| Some((words(&text::read(&path).ok()?), path));
        let secrets = files
            .map(DirEntry::into_path)
            .filter_map(read)
            .filter(|(words, _)| !words.is_empty())
            .collect();
        let (problems, cases, helpers) = Default::default();
        Ok(Self { corpus, to, draft, problems, cases, secrets, helpers })
    }

    /// Notes that `text` is a file of `solution`, so that no checker takes it to students.
    pub fn note_helper(&mut self, solution: &Path, text: &str) {
        self.helpers.entry(words(text.as_bytes())).or_insert_with(|| solution.to_owned());
    }

    /// Whether students get `case`.
    pub fn takes(case: &Case) -> bool {
        !case.hidden && !case.reference_only
    }

    /// Adds a problem's table, with the teacher's programs that judging it needs.
    ///
    /// # Errors
    /// One of those programs holds a reference or a solution, or a part of one.
    pub fn add_problem(
        &mut self,
        spec: &ProblemSpec,
        checker: &Sources,
        drivers: &Sources,
    ) -> Result<(), CopyError> {
        let place = |role: &str, sources: &Sources| {
            let write = |(name, text): &(String, String)| {
                let path = format!("judge/{}/{role}/{name}", spec.name);
                let user = format!("the {role} of `{}`", spec.name);
                self.write_teachers(&path, text.as_bytes(), user).map(|()| path)
            };
            sources.iter().map(write).collect::<Result<Vec<_>, _>>()
        };
        let (checker_paths, driver_paths) = (place("checker", checker)?, place("driver", drivers)?);
        // The teacher lists each file of a driver, and so has chosen to give it.
        let given: Vec<_> = drivers.iter().map(|(_, text)| words(text.as_bytes())).collect();
        for (helper, text) in checker.iter().skip(1) {
            let words = words(text.as_bytes());
            let is_open = words.is_empty() || given.contains(&words);
            if let Some(solution) = self.helpers.get(&words).filter(|_| !is_open).cloned() {
                let (problem, helper) = (spec.name.clone(), helper.clone());
                return Err(CopyError::SharedHelper { problem, helper, solution });
            }
        }
        let table = settings::problem(self.corpus, spec, checker_paths.first(), driver_paths);
        self.problems.insert(spec.name.clone(), table.into());
        Ok(())
    }

    /// Adds a case: a plain pair, or a folder with a `case.toml` if it has settings of its own.
    ///
    /// # Errors
    /// A file cannot be read or written, or the case needs what a copy cannot say.
    pub fn add_case(&mut self, case: &'a Case, input: &str, answer: &str) -> Result<(), CopyError> {
        let name = name_in_copy(case);
        let spec = self.corpus.problem(&case.problem).expect("every case has its problem");
        if spec.checker.is_some() && !case.validator_arguments.output.is_empty() {
            let why = format!("{} passes arguments to its package's output validator", case.name);
            return Err(CopyError::Unfaithful(why));
        }
        let mut table = settings::case(case, spec);
        // Kept outside `cases`, where one named like `1.in` would be taken for a case.
        let (mut tops, up) = (BTreeSet::new(), "../".repeat(name.split('/').count() + 1));
        for file in &case.files {
            let bytes = file.read().map_err(WriteError::at(&file.path))?;
            let user = format!("the case {}", case.name);
            self.write_teachers(&format!("files/{name}/{}", file.name), &bytes, user)?;
            tops.extend(file.name.split('/').next().map(|top| format!("{up}files/{name}/{top}")));
        }
        if !tops.is_empty() {
            table.insert("files".into(), Value::from(Vec::from_iter(tops)));
        }
        if table.is_empty() {
            self.write(&format!("cases/{name}.in"), input.as_bytes())?;
            self.write(&format!("cases/{name}.out"), answer.as_bytes())?;
        } else {
            table.insert("problem".into(), case.problem.as_str().into());
            self.write(&format!("cases/{name}/case.toml"), table.to_string().as_bytes())?;
            self.write(&format!("cases/{name}/input.txt"), input.as_bytes())?;
            self.write(&format!("cases/{name}/expected.txt"), answer.as_bytes())?;
        }
        self.cases.insert(name, case);
        Ok(())
    }

    /// Writes `cotejo.toml`, and returns the copy as a student's cotejo will read it.
    ///
    /// # Errors
    /// It does not read back with the same cases, limits and comparisons.
    pub fn finish(&mut self, locale: Option<&str>) -> Result<Corpus, CopyError> {
        let config = settings::course(self.corpus, locale, std::mem::take(&mut self.problems));
        self.write("cotejo.toml", config.to_string().as_bytes())?;
        let root = self.draft.path().join("cases");
        fs::create_dir_all(&root).map_err(WriteError::at(self.to))?;
        let copy = Corpus::load(&root, &Selection::default())
            .map_err(|error| CopyError::Unfaithful(error.to_string()))?;
        let terms = |case: &Case| {
            let files: BTreeSet<_> = case.files.iter().map(|file| file.name.clone()).collect();
            let given = (case.arguments.clone(), files);
            (case.problem.clone(), case.limits, case.compare, case.points, case.hidden, given)
        };
        let read: HashMap<&str, _> = copy.cases.iter().map(|it| (&*it.name, terms(it))).collect();
        let differs =
            |(name, case): &(&String, &&Case)| read.get(name.as_str()) != Some(&terms(case));
        match self.cases.iter().filter(differs).min_by_key(|(name, _)| *name) {
            None => Ok(copy),
            Some((_, case)) => {
                Err(CopyError::Unfaithful(format!("{} reads differently", case.name)))
            }
        }
    }

    /// Adds `page` as `README.md`, and moves the whole copy to its destination.
    ///
    /// # Errors
    /// The destination cannot be written.
    pub fn keep(self, page: &str) -> Result<(), CopyError> {
        self.write("README.md", page.as_bytes())?;
        let kept = match is_zip(self.to) {
            true => zip(self.draft.path(), self.to),
            false => fs::rename(self.draft.path(), self.to).map(|()| drop(self.draft.keep())),
        };
        Ok(kept.map_err(WriteError::at(self.to))?)
    }

    /// Writes one of the teacher's files, which `user` needs, unless it is a secret one under any name.
    fn write_teachers(&self, name: &str, bytes: &[u8], user: String) -> Result<(), CopyError> {
        match self.secrets.get(&words(bytes)) {
            Some(secret) => Err(CopyError::Secret { user, secret: secret.clone() }),
            None => self.write(name, bytes),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), CopyError> {
        let write = || {
            if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(io::Error::new(
                    ErrorKind::InvalidInput,
                    "the name leads out of the folder",
                ));
            }
            let path = self.draft.path().join(name);
            make_parent(&path)?;
            io::Write::write_all(&mut fs::File::create_new(path)?, bytes)
        };
        Ok(write().map_err(WriteError::at(&self.to.join(name)))?)
    }
}

/// All of a problem's programs but those that judge with, or check, what students have anyway.
fn secret_programs(spec: &ProblemSpec) -> impl Iterator<Item = &PathBuf> {
    let checker = spec.checker.iter().map(|(path, _)| path);
    let open: Vec<_> = checker.chain(&spec.drivers).chain(&spec.validator).collect();
    let in_package = spec.package.iter().flat_map(|it| &it.solutions).map(|it| &it.program.path);
    spec.programs()
        .filter(move |path| !open.contains(path))
        .chain(&spec.reference)
        .chain(in_package)
}

/// A file's words, which its line ends and encoding do not change. Includes are left out, since they may be respelled.
fn words(bytes: &[u8]) -> String {
    let text = text::clean(bytes);
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("#include"));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// A case's name with its problem as the top folder, which is what gives a pair its problem.
fn name_in_copy(case: &Case) -> String {
    let folder = format!("{}/", case.problem);
    format!("{folder}{}", case.name.strip_prefix(&folder).unwrap_or(&case.name))
}

/// Whether `path`, which need not exist, is in `folder` once links and `..` are followed.
fn lies_in(path: &Path, folder: &Path) -> io::Result<bool> {
    let (path, folder) = (std::path::absolute(path)?, Path::new(".").join(folder).canonicalize()?);
    let real = path.ancestors().find_map(|above| above.canonicalize().ok());
    Ok(real.is_some_and(|real| real.starts_with(folder)))
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn zip(folder: &Path, to: &Path) -> io::Result<()> {
    let draft = scratch_file(to)?;
    // Dropped after a failure, it would try to finish, and print what went wrong.
    let mut archive = std::mem::ManuallyDrop::new(ZipWriter::new(draft.as_file()));
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).map_err(io::Error::other)?;
            archive.start_file(name.to_string_lossy(), SimpleFileOptions::default())?;
            io::copy(&mut fs::File::open(entry.path())?, &mut *archive)?;
        }
    }
    std::mem::ManuallyDrop::into_inner(archive).finish()?;
    Ok(draft.persist_noclobber(to).map(drop)?)
}
