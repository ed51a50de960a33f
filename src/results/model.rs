//! The shape of a results file. Field names here are the stored format.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Code, Counterexample, Dispute, Evidence, Finding, Growth, HandIn, ItemResult, LatePenalty,
    ManualMark, Member, Note, Review, Rubric, Search, State, Trouble,
};
use crate::compare::Rule;
use crate::copies::Copies;
use crate::units::Limits;

/// The version of the stored format.
pub const FORMAT: u32 = 1;

/// Everything that one command found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// Always [`FORMAT`] when written.
    pub format: u32,
    /// The command that made them.
    pub command: Command,
    /// What they were measured with.
    pub setup: Setup,
    /// Present when these are one part of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The problems in play, in natural order.
    pub problems: Vec<ProblemInfo>,
    /// The submissions, in natural order. `check` has one, `reference`.
    pub submissions: Vec<SubmissionResult>,
    /// The students on the roster who have no submission.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<super::Enrolled>,
    /// What is wrong with the corpus or the grader, apart from any one submission.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
    /// `grade`: the similar programs of the whole class, for the teacher alone. Of the shards, the first has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copies: Option<Copies>,
    /// The students' files that were built, if a report that can show them was asked for.
    #[serde(default, skip_serializing_if = "Code::is_empty")]
    pub code: Code,
}

/// The commands that produce results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// `cotejo check`.
    Check,
    /// `cotejo test`.
    Test,
    /// `cotejo grade`.
    Grade,
    /// `cotejo stress`.
    Stress,
    /// `cotejo scale`.
    Scale,
}

/// The tools and protections of a run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// cotejo's own version.
    pub version: String,
    /// The corpus as the user named it, for commands that repeat a case.
    pub cases: String,
    /// The sandbox's protections, such as `landlock`, `seccomp` and `namespaces`. Empty without a sandbox.
    pub sandbox: Vec<String>,
    /// The toolchains that were used, by language.
    pub languages: BTreeMap<String, LanguageInfo>,
    /// The locale that `cotejo.toml` asks for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    /// `grade`: the deadline that `cotejo.toml` sets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<super::Deadline>,
    /// What `--set` changed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// Whether `--no-sandbox` was given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfined: bool,
    /// Whether only some of the corpus's problems or cases were chosen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// Whether that choice may have left out some of a chosen problem's cases.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub filtered: bool,
    /// Whether `--deep` was given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deep: bool,
    /// What `--seconds` gave a stress search, unless it is the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

/// One toolchain.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LanguageInfo {
    /// The first line of the compiler's version.
    pub version: String,
    /// The flags it was given.
    pub flags: Vec<String>,
}

/// One part of a run that `--shard` split. `grade` splits by submission, `check` and `test` by case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which part, from 1.
    pub index: u32,
    /// How many parts there are.
    pub count: u32,
    /// A hash of the whole job, equal in parts that belong together.
    pub job: String,
}

/// A problem, as all submissions share it. Every shard lists every case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProblemInfo {
    /// Its name.
    pub name: String,
    /// What it is worth, and for what.
    pub rubric: Rubric,
    /// Its cases, in natural order.
    pub cases: Vec<CaseInfo>,
    /// Generated inputs on which the class does not agree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputes: Vec<Dispute>,
}

/// A case, as all submissions share it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseInfo {
    /// Its path in the corpus, such as `ejercicio4/100`.
    pub name: Arc<str>,
    /// The file that defines it, as a path from where cotejo ran.
    pub file: String,
    /// What it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Its weight among its problem's cases.
    pub points: f64,
    /// Whether students may see only its verdict.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// What a run may use.
    pub limits: Limits,
    /// How outputs are compared.
    pub compare: Rule,
    /// The input, if it is short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// Its size and first lines, if it is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub long_input: Option<super::LongInput>,
    /// The program's command-line arguments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The names of the files in the program's working folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// Damage in its input or answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flaw: Option<super::Flaw>,
    /// What the teacher's validator said, if it rejects the input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objection: Option<String>,
    /// A hash of the input and the answer, which tells a regrade that the case changed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub digest: String,
}

/// One student's or team's results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    /// Unique among the submissions.
    pub name: String,
    /// The mark so far, without pending items. `None` if the grader failed on any part, or the submission is unusable.
    pub score: Option<f64>,
    /// The mark for everything right, without extra credit.
    pub max_score: f64,
    /// The points that still wait for the teacher.
    #[serde(default)]
    pub pending: f64,
    /// The file or folder, as a path from where cotejo ran.
    #[serde(default)]
    pub path: String,
    /// The id that the course site gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Whether Canvas marked it late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// Whether it comes from Canvas, and Canvas did not mark it late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_time: bool,
    /// When the attempt that was graded was handed in, if the course site's download tells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandIn>,
    /// The sources and archives of its earlier attempts that the graded one has no version of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_behind: Vec<String>,
    /// Why it could not be opened. Its cases are then `missing`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unusable: Option<Trouble>,
    /// The teacher's mark for the whole submission, which replaces the sum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual: Option<ManualMark>,
    /// The teacher's comments, penalties and stale marks.
    #[serde(default, skip_serializing_if = "Review::is_empty")]
    pub review: Review,
    /// What lateness costs it. `None` if it was on time, or there is no deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_penalty: Option<LatePenalty>,
    /// Its students, if a roster was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Member>,
    /// One entry for each of [`Results::problems`], in that order.
    pub problems: Vec<ProblemResult>,
}

/// One submission's results on one problem.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemResult {
    /// The problem.
    pub name: String,
    /// The mark so far, without pending items. `None` if the grader failed.
    pub score: Option<f64>,
    /// What the problem is worth.
    pub max_score: f64,
    /// The points that still wait for the teacher.
    #[serde(default)]
    pub pending: f64,
    /// Where its file is, if that was named apart from the submission's `path`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// What became of the program. Unless it ran, its cases have one verdict: `missing`, `compile-error` or `grader-error`.
    #[serde(flatten)]
    pub state: State,
    /// The file that the teacher chose as the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_file: Option<String>,
    /// How the program was chosen, and what was adapted so that it builds here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// The compiler's warnings that may explain the failed cases.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<super::Warning>,
    /// Every case of this shard, in natural order. Empty in `stress` and `scale`.
    pub cases: Vec<CaseResult>,
    /// Memory errors. `None` if they were not looked for, or could not be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<Vec<Finding>>,
    /// Whether [`Results::for_students`] took out memory errors that cost a mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub memory_withheld: bool,
    /// Imports that the course forbids. `None` if it has no such rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imports: Option<Vec<Finding>>,
    /// How the hand-in departs from the form that the course asks for. `None` if that was not checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Vec<super::Breach>>,
    /// How far `stress` looked. `None` if it did not run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<Search>,
    /// The smallest failing input that `stress` found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// What `scale` measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    /// `check`: the teacher's solutions, if the problem lists any. Of the shards, the first has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Box<super::SolutionsCheck>>,
    /// The mark for each item of the rubric, if it has items.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemResult>,
    /// The teacher's mark for the whole problem, which replaces the sum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual: Option<ManualMark>,
    /// The teacher's comments, penalties and stale marks.
    #[serde(default, skip_serializing_if = "Review::is_empty")]
    pub review: Review,
}

/// A program within a submission.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramInfo {
    /// Its entry file, as a path inside the submission.
    pub file: String,
    /// Its language.
    pub language: String,
    /// A hash of all that it was built from.
    pub digest: String,
    /// A hash of the text of the student's own files, which tells that the code changed. The first release has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code_hash: String,
}

/// One program on one case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    /// The case.
    pub name: Arc<str>,
    /// The outcome.
    pub verdict: Verdict,
    /// The program's own CPU time. Zero if it did not run.
    #[serde(default)]
    pub cpu_ms: f64,
    /// The time on the clock.
    #[serde(default)]
    pub wall_ms: f64,
    /// The program's peak resident memory.
    #[serde(default)]
    pub memory_kib: u64,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl CaseResult {
    /// The result for a case on which nothing ran.
    pub fn unmeasured(name: Arc<str>, verdict: Verdict) -> Self {
        Self { name, verdict, cpu_ms: 0.0, wall_ms: 0.0, memory_kib: 0, evidence: None }
    }
}

/// How a case ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The right output, within the limits.
    Accepted,
    /// Another output.
    WrongAnswer,
    /// Too much CPU time, or idle for too long.
    TimeLimit,
    /// Too much memory.
    MemoryLimit,
    /// Too much output.
    OutputLimit,
    /// A signal, or an exit status other than 0.
    RuntimeError,
    /// The program did not build.
    CompileError,
    /// The submission has no program for the problem.
    Missing,
    /// The teacher's or the grader's failure. Never a zero.
    GraderError,
    /// Only in `check`: the problem has no reference to check the case with.
    Skipped,
}

/// Something that the teacher should know about the corpus or the grader.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// How much it matters.
    pub level: Level,
    /// The file that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line in that file, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What is wrong and what to do. It may span lines and quote a hidden case, so students do not see it.
    pub message: String,
}

/// How much a [`Notice`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Leaves the exit status alone.
    Warning,
    /// Exit status 1.
    Failure,
    /// Exit status 2.
    Error,
}
