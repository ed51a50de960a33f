//! Who is judged and on what: lists the submissions, and chooses the problems in play.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::code::KeptCode;
use super::grader::Graded;
use super::{Context, Error, Found, attempts};
use crate::cache::{Key, KeyBuilder};
use crate::corpus::ProblemSpec;
use crate::results::{
    Command, Decisions, Notice, ProblemInfo, ProblemResult, Results, SubmissionResult, Trouble,
};
use crate::submission::{self, Opener, Sources, Submission, is_named_for};
use crate::text::natural_order;
use crate::toolchain::Tools;

/// A folder of one of these names is no student's if it holds a program that the settings name.
const STAFF: &str = "staff teacher teachers docente docentes profesor profesora profesores \
    reference referencia solution solutions solucion solución soluciones";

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
pub(super) struct Listing<'a> {
    /// Those of every shard.
    all: Vec<Submission>,
    /// What the teacher's marks file says of them.
    pub decisions: Decisions,
    /// Their programs' files, as they are built.
    pub code: KeptCode,
    tools: &'a Tools,
    extensions: Vec<String>,
    exclude: Vec<PathBuf>,
    /// A hash of the sources of each submission that has been opened, by its name.
    digests: Mutex<HashMap<String, Key>>,
}

impl<'a> Listing<'a> {
    pub fn new(
        context: Context<'_>,
        entries: Entries<'_>,
        tools: &'a Tools,
        problems: &[ProblemSpec],
    ) -> Result<Self, Error> {
        let own =
            crate::cache::Cache::location().into_iter().chain([tools.scratch().path().to_owned()]);
        let exclude = context
            .teachers_files()
            .into_iter()
            .chain(own.filter_map(|path| path.canonicalize().ok()))
            .collect();
        let mut listing = Self {
            all: Vec::new(),
            decisions: Decisions::default(),
            code: KeptCode::new(context.options),
            tools,
            extensions: tools.languages.extensions(),
            exclude,
            digests: Mutex::default(),
        };
        match entries {
            Entries::Class(path) => listing.list_class(context, path)?,
            Entries::Named(paths) => listing.all = submission::named(paths)?,
        }
        let problems: Vec<_> = problems.iter().map(ProblemSpec::info).collect();
        listing.decisions =
            context.options.marks.resolve(&listing.names(), &problems, !context.corpus.whole)?;
        for submission in &mut listing.all {
            let chosen =
                (0..problems.len()).filter_map(|at| listing.decisions.file(&submission.name, at));
            let chosen: Vec<&str> = chosen.collect();
            attempts::restore(submission, &chosen, &context.corpus.all_problems);
        }
        Ok(listing)
    }

    fn list_class(&mut self, context: Context<'_>, path: &Path) -> Result<(), Error> {
        let corpus = context.corpus;
        let programs = corpus.problems.iter().flat_map(ProblemSpec::programs);
        let programs: Vec<PathBuf> = programs.filter_map(|it| it.canonicalize().ok()).collect();
        let holds = |entry: &Submission, path: &Path| {
            entry.path.canonicalize().is_ok_and(|folder| path.starts_with(folder))
        };
        let is_student = |entry: &Submission| {
            !(STAFF.split(' ').any(|name| entry.name.to_lowercase() == name)
                && programs.iter().any(|program| holds(entry, program)))
        };
        // A student's whole folder may be listed among the solutions.
        let cases = corpus.root.canonicalize().unwrap_or_default();
        let class = path.canonicalize().ok().filter(|class| !cases.starts_with(class));
        self.exclude.retain(|it| {
            !(programs.contains(it) && it.is_dir() && it.parent() == class.as_deref())
        });
        let mut all = self.with_opener(|opener| submission::class(path, opener))?;
        all.retain(is_student);
        if let [only] = all.as_slice()
            && let Some(inner) = self
                .with_opener(|opener| submission::class_inside(only, &corpus.all_problems, opener))
        {
            all = inner.into_iter().filter(is_student).collect();
        }
        // A student whose work serves as the reference has still handed it in.
        self.exclude.retain(|path| {
            !(programs.contains(path)
                && all.iter().any(|entry| holds(entry, path) && !holds(entry, &cases)))
        });
        let entries =
            corpus.problems.iter().filter_map(|spec| Path::new(spec.entry.as_ref()?).file_stem());
        let entries = entries.map(|stem| stem.to_string_lossy().into_owned());
        let names = corpus.all_problems.iter().cloned().chain(entries).collect();
        all.iter_mut().for_each(|submission| submission.set_problems(&names));
        self.all = all;
        Ok(())
    }

    /// The extensions that an entry file can have.
    pub fn extensions(&self) -> &[String] {
        &self.extensions
    }

    fn names(&self) -> Vec<&str> {
        self.all.iter().map(|submission| submission.name.as_str()).collect()
    }

    /// All the submissions, or with `is_split` this shard's share of them.
    pub fn of_this_shard(&self, context: Context<'_>, is_split: bool) -> Vec<&Submission> {
        let own = self.all.iter().enumerate().filter(|&(at, _)| !is_split || context.owns(at));
        own.map(|(_, submission)| submission).collect()
    }

    pub fn open(&self, submission: &Submission) -> Result<Sources, Trouble> {
        let opened = self.with_opener(|opener| submission.open(opener));
        let mut digest = KeyBuilder::new("sources");
        for (path, text) in opened.iter().flat_map(|sources| &sources.files) {
            digest.bytes(path).bytes(text);
        }
        self.digests().insert(submission.name.clone(), digest.finish());
        opened
    }

    /// A hash of a submission's sources. It is opened only if it has not been yet.
    pub fn digest(&self, submission: &Submission) -> Key {
        if !self.digests().contains_key(&submission.name) {
            drop(self.open(submission));
        }
        self.digests()[&submission.name]
    }

    fn digests(&self) -> MutexGuard<'_, HashMap<String, Key>> {
        self.digests.lock().expect("nothing panics while it holds the digests")
    }

    /// The command's results. Each notice is given once, however often it was found.
    pub fn results(
        &self,
        context: Context<'_>,
        command: Command,
        problems: Vec<ProblemInfo>,
        graded: Vec<Graded>,
        mut notices: Vec<Notice>,
    ) -> Results {
        let mut submissions = Vec::new();
        for each in graded {
            submissions.push(each.result);
            notices.extend(each.notices);
        }
        if command != Command::Grade {
            self.join_lone_files(&mut submissions);
        }
        notices.sort_by(|a, b| {
            let [a_file, b_file] = [a, b].map(|it| it.file.as_deref().unwrap_or_default());
            natural_order(a_file, b_file).then(a.message.cmp(&b.message))
        });
        notices.dedup();
        let found = Found { problems, submissions, notices };
        let results = context.results(command, found, Some(self.tools), &self.names());
        Results { code: self.code.take(), ..results }
    }

    fn with_opener<T>(&self, work: impl FnOnce(&Opener<'_>) -> T) -> T {
        let unpack = |archive: &Path, into: &Path| self.tools.unpack_archive(archive, into);
        let scratch = self.tools.scratch().path();
        work(&Opener {
            extensions: &self.extensions,
            unpack: &unpack,
            scratch,
            exclude: &self.exclude,
        })
    }

    /// Files that were named one by one, each for another problem, are one student's work.
    fn join_lone_files(&self, results: &mut Vec<SubmissionResult>) {
        let solvers = |at: usize| {
            results.iter().filter(|result| result.problems[at].program().is_some()).count()
        };
        let are_parts = results.len() > 1
            && results.len() == self.all.len()
            && self.all.iter().all(|submission| submission.lone_file().is_some())
            && results
                .iter()
                .all(|result| result.problems.iter().any(|problem| problem.program().is_some()))
            && (0..results[0].problems.len()).all(|at| solvers(at) == 1);
        if are_parts {
            for part in results.split_off(1) {
                results[0].name += &format!(", {}", part.name);
                let solved = results[0]
                    .problems
                    .iter_mut()
                    .zip(part.problems)
                    .filter(|(_, part)| part.program().is_some());
                solved.for_each(|(whole, own)| {
                    *whole = ProblemResult { path: Some(part.path.clone()), ..own }
                });
            }
        }
    }
}
