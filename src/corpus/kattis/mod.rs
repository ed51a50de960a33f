//! Problem packages in the Kattis format: what a package states, and what it asks for that cotejo cannot do.

mod flags;
mod metadata;
mod programs;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(super) use flags::CaseSettings;

use super::model::{ProblemSpec, Protocol};
use super::names;
use crate::compare::Rule;
use crate::results::Notice;
use crate::units::Bytes;

/// The folders of `data` whose files test the validators, and never a submission.
const NOT_CASES: [&str; 8] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "invalid_answer",
    "valid_output",
    "bad",
    "fuzz",
];

/// What a Kattis package says about its problem.
#[derive(Debug, Clone)]
pub struct Package {
    /// Its folder.
    pub folder: PathBuf,
    /// Its time limit, or how to work one out.
    pub time: TimeLimit,
    /// The programs of `submissions/`, by folder and then by name.
    pub solutions: Vec<Solution>,
    /// The programs of `input_validators/`. Each must exit with 42 on every input.
    pub input_validators: Vec<Program>,
    /// The program that judges outputs, unless the default comparison does.
    pub output_validator: Option<Program>,
    /// The Kattis codes of the languages that it allows; `None` allows all.
    pub languages: Option<Vec<String>>,
    /// The output validator's arguments for an input that belongs to no case.
    pub output_arguments: Vec<String>,
    pub(super) memory: Option<Bytes>,
    pub(super) output: Option<Bytes>,
    pub(super) compare: Rule,
}

impl Package {
    /// Whether the case in `file` is one of the package's and no sample.
    pub(super) fn is_secret(&self, file: &Path) -> bool {
        file.strip_prefix(&self.folder).is_ok_and(|inner| !inner.starts_with("data/sample"))
    }
}

/// How a package gives its time limit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TimeLimit {
    /// The package or `cotejo.toml` states it, in milliseconds.
    Stated(u64),
    /// It follows from the accepted solutions' times. Until it is worked out, cases carry the default limit.
    Derived(Timing),
}

/// How a time limit follows from the solutions' times.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    /// The limit is at least the slowest accepted run times this.
    pub multiplier: f64,
    /// A solution that is meant to be too slow should need the limit times this.
    pub margin: f64,
    /// The limit is a multiple of this many milliseconds.
    pub resolution_ms: u64,
}

impl Timing {
    /// The limit in milliseconds, given the slowest run of an accepted solution.
    pub fn limit_ms(&self, slowest_ms: f64) -> u64 {
        let steps = (slowest_ms * self.multiplier / self.resolution_ms as f64).ceil();
        (steps as u64).max(1).saturating_mul(self.resolution_ms)
    }
}

/// A program of a package: one file, or a folder of them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program {
    /// The file or folder.
    pub path: PathBuf,
}

impl Program {
    /// Its name without an extension, by which a package gives it arguments.
    pub fn name(&self) -> String {
        self.path.file_stem().map(names::of_path).unwrap_or_default()
    }
}

/// A program of `submissions/`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    /// The program.
    pub program: Program,
    /// What its folder says that it gets.
    pub expected: Expected,
}

/// The verdict that a folder of `submissions/` stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expected {
    /// `accepted`: it passes every case.
    Accepted,
    /// `wrong_answer`: it is wrong on some case, and is never too slow and never crashes.
    WrongAnswer,
    /// `time_limit_exceeded`: it is too slow on some case.
    TimeLimit,
    /// `run_time_error`: it crashes or runs out of memory on some case.
    RuntimeError,
    /// A folder of this other name, such as `rejected` or `slow_accepted`.
    Other(String),
}

/// The arguments that a package gives its validators for one case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ValidatorArguments {
    /// For the output validator, after the three that it always gets.
    pub output: Vec<String>,
    /// For the input validators, by name. The empty name stands for all.
    input: BTreeMap<String, Vec<String>>,
}

impl ValidatorArguments {
    /// The arguments of one input validator.
    pub fn input(&self, validator: &Program) -> &[String] {
        let own = self.input.get(&validator.name());
        own.or(self.input.get("")).map_or(&[], Vec::as_slice)
    }
}

/// A package as it was found.
#[derive(Debug)]
pub(super) struct Found {
    /// Its problem's name, which is its folder's.
    pub name: String,
    pub folder: PathBuf,
    /// The package, or why it cannot be judged.
    pub package: Result<Package, Notice>,
    pub warnings: Vec<Notice>,
}

impl Found {
    pub fn read(folder: &Path) -> Self {
        let real = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
        let mut warnings = Vec::new();
        Self {
            name: real.file_name().map(names::of_path).unwrap_or_default(),
            folder: folder.to_owned(),
            package: metadata::read(folder, &mut warnings),
            warnings,
        }
    }

    /// Its problem. What the package states beats `[defaults]`, and a time there beats one that would be worked out.
    pub fn spec(&self, defaults: &ProblemSpec, defaults_state_time: bool) -> ProblemSpec {
        let mut spec = defaults.clone();
        let Ok(mut package) = self.package.clone() else { return spec };
        match package.time {
            TimeLimit::Stated(time_ms) => spec.limits.time_ms = time_ms,
            TimeLimit::Derived(_) if defaults_state_time => {
                package.time = TimeLimit::Stated(spec.limits.time_ms);
            }
            TimeLimit::Derived(_) => {}
        }
        spec.limits.memory = package.memory.unwrap_or(spec.limits.memory);
        spec.limits.output = package.output.unwrap_or(spec.limits.output);
        spec.compare = package.compare;
        spec.checker = package.output_validator.clone().map(|it| (it.path, Protocol::Kattis));
        ProblemSpec { package: Some(package.into()), ..spec }
    }
}

pub(super) fn is_package(folder: &Path) -> bool {
    let has = |name| folder.join(name).exists();
    has("data")
        && (has("problem.yaml")
            || has("data/secret") && (has("domjudge-problem.ini") || has("submissions/accepted")))
}

/// Whether the file or folder at `path` may be or hold cases of the package in `folder`.
pub(super) fn may_hold_cases(folder: &Path, path: &Path) -> bool {
    let mut parts = path.strip_prefix(folder).unwrap_or(path).iter();
    let for_display = matches!(
        path.extension().and_then(|it| it.to_str()),
        Some("interaction" | "statement" | "download")
    );
    parts.next().is_none_or(|top| top == "data")
        && parts.next().is_none_or(|group| NOT_CASES.iter().all(|other| *other != group))
        && !for_display
}
