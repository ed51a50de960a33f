//! The commands' work, from cases and submissions to results. Prints nothing. Start reading at `grader.rs`.

mod add_cases;
mod attempts;
mod cases;
mod check;
mod choose;
mod code;
mod copies;

mod deep;
mod explore;
mod grade;
mod grader;
mod job;
mod large_case;
mod listing;
mod memory;
mod outputs;
mod parallel;
mod prepare;
mod rivals;
mod rules;
mod save;
mod scale;
mod second_try;
mod settle;
mod solutions;
mod stress;
mod text_store;
mod texts;
mod time_limit;
mod validate;

use std::path::{Path, PathBuf};

pub use add_cases::{Added, answer_lone_inputs, generate_cases};
pub use check::check;
pub use copies::{Request, gather};
pub use grade::grade;
pub use listing::Entries;
pub use save::FoundCase;
pub use scale::scale;
pub use stress::stress;
pub use texts::texts;
pub use time_limit::derive_time_limits;

use crate::cache::{self, Cache};
use crate::corpus::{BrokenCase, Case, Corpus, ProblemSpec};
use crate::results::{
    CaseInfo, Command, FORMAT, Level, ManualMarks, MarksError, Notice, ProblemInfo, Results, Setup,
    Shard, SubmissionResult,
};
use crate::toolchain::{self, Feature, LazyTools, Settings, Tools};
use crate::{problem, submission};

/// What the command line chose.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The corpus, as the user named it.
    pub cases: PathBuf,
    /// The problems that the user chose; none is all.
    pub problems: Vec<String>,
    /// Which part of how many, from 1.
    pub shard: Option<(u32, u32)>,
    /// Whether warnings about the corpus are failures.
    pub strict: bool,
    /// Whether the cache is used.
    pub cache: bool,
    /// Whether programs are confined.
    pub sandbox: bool,
    /// The features that are off.
    pub without: Vec<Feature>,
    /// `check`: whether snapshots are rewritten.
    pub update: bool,
    /// Whether memory errors are looked for even where no rubric asks.
    pub sanitize: bool,
    /// `grade`: whether every program is also searched, measured and run under the sanitizers.
    pub deep: bool,
    /// How long each stress search lasts, if the user said.
    pub seconds: Option<f64>,
    /// The seed of searches and measurements.
    pub seed: u64,
    /// Where a search saves its findings.
    pub save: Option<PathBuf>,
    /// Where the whole output on each failed case is saved.
    pub save_output: Option<PathBuf>,
    /// The reports that will be written, which are no submissions.
    pub outputs: Vec<PathBuf>,
    /// Whether the results hold the text of the programs, for the pages to show.
    pub keep_code: bool,
    /// `grade`: the teacher's own marks, and the roster.
    pub marks: ManualMarks,
}

/// How far the work has come.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    /// This many more steps are known to be needed.
    Planned(usize),
    /// This many are done.
    Done(usize),
}

/// Why a command has no results at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The sandbox or the disk failed.
    #[error(transparent)]
    Tools(#[from] toolchain::Error),
    /// The submissions cannot be listed.
    #[error(transparent)]
    Submissions(#[from] submission::Error),
    /// The chosen problem cannot do what was asked.
    #[error(transparent)]
    Problem(#[from] problem::Error),
    /// The snapshots cannot be listed.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Snapshots(PathBuf, std::io::Error),
    /// One file was given, and nothing says what it solves.
    #[error("which problem does {} solve? Name the file after it, or pass --problem with one of: {}", .0.display(), .1.join(", "))]
    WhichProblem(PathBuf, Vec<String>),
    /// `--problem` names none.
    #[error("there is no problem `{}`; there are: {}", .0, .1.join(", "))]
    NoSuchProblem(String, Vec<String>),
    /// The teacher's marks do not fit the class or the rubrics.
    #[error(transparent)]
    Marks(#[from] MarksError),
    /// There is nothing to judge with.
    #[error("{0}")]
    Nothing(String),
}

/// One command's corpus and choices.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The cases and configuration.
    pub corpus: &'a Corpus,
    /// The choices.
    pub options: &'a Options,
    /// Hears of progress, from any thread.
    pub events: &'a (dyn Fn(Event) + Sync),
}

impl Context<'_> {
    /// The sandbox, cache and compilers. Programs cannot read `hidden`.
    pub fn tools(&self, hidden: &[PathBuf]) -> LazyTools {
        let (options, languages) = (self.options, self.corpus.languages.clone());
        let hidden = self.teachers_files().into_iter().chain(hidden.iter().cloned()).collect();
        let settings = Settings {
            jobs: rayon::current_num_threads(),
            confined: options.sandbox,
            without: options.without.clone(),
            hidden,
        };
        let location = Cache::location().filter(|_| options.cache);
        LazyTools::new(Box::new(move || {
            Tools::new(
                settings,
                &languages,
                location.map(|folder| Cache::at(&folder, cache::CAPACITY)).unwrap_or_default(),
            )
        }))
    }

    /// The canonical paths of the corpus, the teacher's programs and the reports.
    fn teachers_files(&self) -> Vec<PathBuf> {
        let corpus = self.corpus;
        let programs = corpus.problems.iter().flat_map(ProblemSpec::programs);
        let all = [&corpus.root, &corpus.snapshots]
            .into_iter()
            .chain(&corpus.config)
            .chain(&corpus.marks);
        let packages = corpus.problems.iter().flat_map(|spec| &spec.package);
        all.chain(programs)
            .chain(packages.map(|package| &package.folder))
            .chain(corpus.archive.as_ref().map(|archive| &archive.path))
            .chain(&self.options.outputs)
            .filter_map(|path| Path::new(".").join(path).canonicalize().ok())
            .collect()
    }

    fn announce(&self, event: Event) {
        (self.events)(event);
    }

    /// Whether the item at `index` of some list is this shard's.
    fn owns(&self, index: usize) -> bool {
        self.options.shard.is_none_or(|(part, parts)| index % parts as usize + 1 == part as usize)
    }

    /// Finishes a command's results. `names` are those of all shards' submissions.
    fn results(
        &self,
        command: Command,
        found: Found,
        tools: Option<&Tools>,
        names: &[&str],
    ) -> Results {
        let Found { problems, submissions, notices: found } = found;
        let mut notices = self.corpus.notices.clone();
        for notice in notices
            .iter_mut()
            .filter(|notice| self.options.strict && notice.level == Level::Warning)
        {
            notice.level = Level::Error;
        }
        notices.extend(found);
        notices.extend(
            tools
                .and_then(|tools| tools.cache().failure())
                .map(|cause| notice(Level::Warning, None, cause)),
        );
        let setup = Setup {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            cases: self.options.cases.display().to_string(),
            sandbox: tools.map(|tools| tools.protections().names()).unwrap_or_default(),
            languages: tools.map(|tools| tools.languages.used()).unwrap_or_default(),
            locale: self.corpus.locale.clone(),
            deadline: self.corpus.deadline.clone().filter(|_| command == Command::Grade),
            options: self.corpus.options.clone(),
            unconfined: !self.options.sandbox,
            partial: !self.corpus.whole,
            filtered: self.corpus.filtered,
            deep: self.options.deep,
            seconds: self.options.seconds,
        };
        let shard = self.options.shard.map(|(index, count)| Shard {
            index,
            count,
            job: job::hash(*self, command, &problems, names),
        });
        let mut results = Results {
            format: FORMAT,
            command,
            setup,
            shard,
            problems,
            submissions,
            notices,
            absent: Vec::new(),
            copies: None,
            code: Default::default(),
        };
        results.mark();
        results
    }
}

/// What a command adds to [`Context::results`].
struct Found {
    problems: Vec<ProblemInfo>,
    submissions: Vec<SubmissionResult>,
    notices: Vec<Notice>,
}

fn notice(level: Level, file: Option<&Path>, message: impl ToString) -> Notice {
    Notice {
        level,
        file: file.map(|file| file.display().to_string()),
        line: None,
        message: message.to_string(),
    }
}

/// A case as results list it, without what only its text can tell.
fn case_info(case: &Case) -> CaseInfo {
    CaseInfo {
        name: case.name.clone(),
        file: case.file.display().to_string(),
        description: case.description.clone(),
        points: case.points,
        hidden: case.hidden,
        limits: case.limits,
        compare: case.compare,
        input: None,
        long_input: None,
        arguments: case.arguments.clone(),
        files: case.files.iter().map(|file| file.name.clone()).collect(),
        flaw: None,
        objection: None,
        digest: String::new(),
    }
}

/// A case that could not be read. It counts as hidden, since it may have been meant to be.
fn broken_case_info(case: &BrokenCase) -> CaseInfo {
    CaseInfo {
        name: case.name.clone(),
        file: case.fault.file.clone().unwrap_or_default(),
        description: None,
        points: 1.0,
        hidden: true,
        limits: Default::default(),
        compare: Default::default(),
        input: None,
        long_input: None,
        arguments: Vec::new(),
        files: Vec::new(),
        flaw: None,
        objection: None,
        digest: String::new(),
    }
}

/// Gives `info` its input to show beside a failure: all of it, or its start.
fn show_input(info: &mut CaseInfo, input: &str) {
    info.long_input = crate::results::LongInput::of(input);
    info.input = info.long_input.is_none().then(|| input.to_owned());
}

/// Milliseconds, to the microsecond.
fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
