//! Why something failed, as typed data that a report can put into any language.

use serde::{Deserialize, Serialize};

use super::{Habit, SecondTry};
use crate::compare::{Clue, Difference};
use crate::units::Bytes;

/// What is known about one failed run. Its size is bounded.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// Where the output first differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    /// How the program ended, if not with status 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Exit>,
    /// The time limit that it passed, if its language has a time factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language_time_ms: Option<u64>,
    /// The end of its standard error.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The likely causes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<Hint>,
    /// What the checker told the student; or, for a grader error and in `check`, what went wrong.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// What the checker told the teacher alone. It may give the answer away.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub teacher_message: String,
    /// The part of a long input that shows the failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub narrowed: Option<Box<super::Narrowed>>,
    /// The file to which `--save-output` wrote the whole output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved_output: Option<String>,
    /// A short hash of a wrong output, equal where outputs are equal.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output_digest: String,
    /// Each set of second tries with which the case passes. The first names the cause best.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passes_with: Vec<Vec<SecondTry>>,
}

/// How a program ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exit {
    /// It returned this status.
    Status(i32),
    /// This signal, such as `SIGSEGV`, ended it.
    Signal(String),
}

/// A likely cause of a failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    /// A pattern in the output.
    Output(Clue),
    /// A mean was truncated instead of rounded.
    TruncatedMean,
    /// A checker judged the output, so the answer beside it may be only one of several.
    OtherAnswers,
    /// The output was right, and the program failed afterwards.
    RightThenCrash,
    /// The output was right, and the program then waited for more input, as if for a key.
    ReadPastEnd,
    /// The sanitizers traced a crash to this place.
    CrashSite(Finding),
    /// The program does this, and does better once that is made up for.
    Habit(Habit),
    /// The stack outgrew its limit.
    StackOverflow,
    /// The program was waiting, not computing.
    Idle,
    /// Standard error, not standard output, passed the limit.
    StderrFlood,
    /// The program's files passed the disk limit.
    DiskFull,
    /// Another run on the same input printed something else.
    Unrepeatable,
    /// The program started too many threads.
    TooManyThreads,
    /// A name was used without this standard header.
    MissingHeader(String),
    /// The build passed its own time or memory limit.
    BuildLimit,
    /// `check`: the output is not the snapshot's; `--update` accepts it.
    SnapshotDrift,
    /// `check`: the case has neither an answer nor a snapshot; `--update` writes one.
    NoSnapshot,
}

/// A failed build.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BuildFailure {
    /// The compiler's first errors.
    pub log: String,
    /// The likely causes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<Hint>,
    /// The cases that pass once the missing headers are added. `None` if that does not make it build.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub would_pass: Option<Vec<String>>,
}

/// How a program was chosen, or what was adapted in cotejo's own copy so that it builds here.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    /// An include with backslashes or another letter case.
    Include {
        /// The file that has it.
        file: String,
        /// Its line, from 1.
        line: usize,
        /// The path as written.
        written: String,
        /// The file that was used.
        found: String,
    },
    /// Other sources were needed at link time.
    Linked(Vec<String>),
    /// These classes, from other folders, hid the library's own, so it was built without them.
    LeftOut(Vec<String>),
    /// Several files could be the program, and running them all left no doubt about the mark.
    Chosen {
        /// The one that was judged.
        file: String,
        /// The others.
        others: Vec<String>,
        /// Why no doubt was left.
        by: Decided,
    },
}

/// How running the candidates settled which one to judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decided {
    /// They all score the same.
    SameScore,
    /// Only one passes any case.
    OnlyOnePasses,
}

/// A warning of the compiler's that may explain a failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// The student's file.
    pub file: String,
    /// The line in it, from 1.
    pub line: usize,
    /// The compiler's words.
    pub message: String,
}

/// Why a submission could not be opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    /// The archive is cut short or corrupt.
    #[error("the archive is damaged: {0}")]
    Damaged(String),
    /// The archive needs a password.
    #[error("the archive is encrypted")]
    Encrypted,
    /// This entry would land outside the archive's folder.
    #[error("the entry {0} points outside the archive")]
    UnsafePath(String),
    /// This entry is a link or a special file.
    #[error("{0} is a link or a special file")]
    Link(String),
    /// It unpacks to more than this.
    #[error("it unpacks to more than {0}")]
    TooLarge(Bytes),
    /// It has more entries than this.
    #[error("it has more than {0} entries")]
    TooManyEntries(usize),
    /// Archives are nested deeper than this.
    #[error("its archives are nested more than {0} deep")]
    TooDeep(usize),
    /// This archive needs `bsdtar`, which is not installed.
    #[error("{0} needs bsdtar: install libarchive-tools")]
    NeedsBsdtar(String),
    /// The system would not read it.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
}

/// A fault beside the verdict, at a place in the student's code.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The forbidden import, or the sanitizer's own name for the fault, such as `heap-use-after-free`.
    pub what: String,
    /// The library's name that was used, if the forbidden header was not itself included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The student's file, if the report names one.
    pub file: Option<String>,
    /// The line in it, from 1.
    pub line: Option<usize>,
    /// The case that showed it: the first that is not hidden, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
}

/// The sorts of [`Finding`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// Memory that was never freed.
    Leak,
    /// A read, write or free of memory that the program does not own.
    InvalidAccess,
    /// Other undefined behaviour, such as a signed overflow.
    Undefined,
    /// A header or module outside `allowed_imports`.
    ForbiddenImport,
}
