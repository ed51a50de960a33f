//! Who is judged and on what: lists the submissions, and chooses the problems in play.

use std::path::{Path, PathBuf};

use super::{Context, Error};
use crate::corpus::ProblemSpec;
use crate::results::{ProblemResult, SubmissionResult};
use crate::submission::{self, Opener, Submission, is_named_for};
use crate::toolchain::Workshop;

/// Where the submissions are.
#[derive(Debug, Clone, Copy)]
pub enum Entries<'a> {
    /// Each entry of this folder or zip is one.
    Class(&'a PathBuf),
    /// Each of these paths is one.
    Named(&'a [PathBuf]),
}

impl Entries<'_> {
    pub(super) fn paths(&self) -> &[PathBuf] {
        match self {
            Self::Class(path) => std::slice::from_ref(path),
            Self::Named(paths) => paths,
        }
    }

    /// Keeps the problems that lone files are named for, if that is all there is.
    pub(super) fn narrow(&self, problems: &mut Vec<ProblemSpec>) -> Result<(), Error> {
        let Self::Named(paths) = self else { return Ok(()) };
        let listed = submission::named(paths)?;
        let Some(files) = listed.iter().map(Submission::lone_file).collect::<Option<Vec<_>>>()
        else {
            return Ok(());
        };
        let solves = |file: &Path, spec: &ProblemSpec| {
            let stem = |entry: &String| {
                Path::new(entry).file_stem().map(|stem| stem.to_string_lossy().into_owned())
            };
            is_named_for(
                file,
                &spec.entry.as_ref().and_then(stem).unwrap_or_else(|| spec.name.clone()),
            )
        };
        match files.iter().find(|file| !problems.iter().any(|spec| solves(file, spec))) {
            None => problems.retain(|spec| files.iter().any(|file| solves(file, spec))),
            Some(file) if problems.len() > 1 => {
                return Err(Error::WhichProblem(
                    file.to_path_buf(),
                    problems.iter().map(|spec| spec.name.clone()).collect(),
                ));
            }
            Some(_) => {}
        }
        Ok(())
    }
}

/// The submissions, and what opening one takes.
pub(super) struct Roster<'a> {
    /// Those of every shard.
    pub all: Vec<Submission>,
    workshop: &'a Workshop,
    extensions: Vec<String>,
    exclude: Vec<PathBuf>,
}

impl<'a> Roster<'a> {
    pub fn new(
        context: Context<'_>,
        entries: Entries<'_>,
        workshop: &'a Workshop,
    ) -> Result<Self, Error> {
        let own = crate::cache::Cache::location().into_iter().chain([workshop
            .sandbox()
            .scratch()
            .path()
            .to_owned()]);
        let exclude = context
            .teachers_files()
            .into_iter()
            .chain(own.filter_map(|path| path.canonicalize().ok()))
            .collect();
        let mut roster =
            Self { all: Vec::new(), workshop, extensions: workshop.extensions(), exclude };
        roster.all = match entries {
            Entries::Class(path) => roster.with_opener(|opener| submission::class(path, opener))?,
            Entries::Named(paths) => submission::named(paths)?,
        };
        Ok(roster)
    }

    /// The extensions that an entry file can have.
    pub fn extensions(&self) -> &[String] {
        &self.extensions
    }

    pub fn with_opener<T>(&self, work: impl FnOnce(&Opener<'_>) -> T) -> T {
        let unpack = |archive: &Path, into: &Path| self.workshop.unpack_archive(archive, into);
        let scratch = self.workshop.sandbox().scratch().path();
        work(&Opener {
            extensions: &self.extensions,
            unpack: &unpack,
            scratch,
            exclude: &self.exclude,
        })
    }

    /// Files that were named one by one, each for another problem, are one student's work.
    pub fn join_lone_files(&self, results: &mut Vec<SubmissionResult>) {
        let solvers = |at: usize| {
            results.iter().filter(|result| result.problems[at].program.is_some()).count()
        };
        let are_parts = results.len() > 1
            && results.len() == self.all.len()
            && self.all.iter().all(|submission| submission.lone_file().is_some())
            && results
                .iter()
                .all(|result| result.problems.iter().any(|problem| problem.program.is_some()))
            && (0..results[0].problems.len()).all(|at| solvers(at) == 1);
        if are_parts {
            for part in results.split_off(1) {
                results[0].name += &format!(", {}", part.name);
                let solved = results[0]
                    .problems
                    .iter_mut()
                    .zip(part.problems)
                    .filter(|(_, part)| part.program.is_some());
                solved.for_each(|(whole, own)| {
                    *whole = ProblemResult { path: Some(part.path.clone()), ..own }
                });
            }
        }
    }
}
