//! The tables of `case.toml` and `cotejo.toml`, key by key.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::forgive::Forgive;
use super::values::*;
use crate::compare::{Foreign, Mode, Rule};
use crate::corpus::model::{LanguageSpec, Protocol};
use crate::corpus::solutions::SolutionsTable;
use crate::units::Limits;

/// Declares a table that also has the keys for limits and comparison. `#[serde(flatten)]` would lose their places.
macro_rules! judged_table {
    ($(#[$meta:meta])* struct $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, expecting = "a table")]
        pub(in crate::corpus) struct $name {
            $($fields)*
            /// The CPU time of one run; a bare number is seconds.
            time: Option<Time>,
            /// The memory of one run.
            memory: Option<Size>,
            /// What the comparison of outputs ignores.
            compare: Option<Mode>,
            /// The absolute or relative error allowed in decimal numbers.
            tolerance: Option<Tolerance>,
            /// Whether the comparison ignores letter case.
            ignore_case: Option<bool>,
            /// The comparison of another judge, which `export --students` writes for Kattis and VPL cases.
            compare_like: Option<Foreign>,
        }

        impl $name {
            #[allow(dead_code, reason = "a case's own time is never asked for")]
            pub fn states_time(&self) -> bool {
                self.time.is_some()
            }

            /// Overrides whatever this table sets.
            pub fn apply(&self, limits: &mut Limits, rule: &mut Rule) {
                limits.time_ms = self.time.as_ref().map_or(limits.time_ms, |time| time.0);
                limits.memory = self.memory.as_ref().map_or(limits.memory, |size| size.0);
                // Naming a comparison replaces a package's own, with its flags.
                if self.compare.is_some() && rule.foreign.is_some() {
                    *rule = Rule::default();
                }
                rule.mode = self.compare.unwrap_or(rule.mode);
                rule.tolerance = self.tolerance.as_ref().map(|error| error.0).or(rule.tolerance);
                rule.ignore_case = self.ignore_case.unwrap_or(rule.ignore_case);
                rule.foreign = self.compare_like.or(rule.foreign);
            }
        }
    };
}

/// A kind's options, by name.
pub(in crate::corpus) type Options = BTreeMap<String, At<Scalar>>;

judged_table! {
    /// One test case of cotejo.
    struct CaseFile {
        /// The built-in problem that solves it.
        pub kind: Option<At<Name>>,
        /// The problem that it belongs to; by default its kind, or else its top folder.
        pub problem: Option<At<Name>>,
        /// What it is about.
        pub description: Option<String>,
        /// The kind's options.
        pub options: Option<Options>,
        /// The input. Without this, `input_file` or `generate`, it is input.txt.
        pub input: Option<At<String>>,
        /// The file that holds the input, from this folder.
        pub input_file: Option<At<FilePath>>,
        /// How the problem's generator makes the input.
        pub generate: Option<At<Generate>>,
        /// The answer. Without this, `expected_file` or `error`, it is expected.txt, or else the reference's output.
        pub expected: Option<At<String>>,
        /// The file that holds the answer, from this folder.
        pub expected_file: Option<At<FilePath>>,
        /// The program's command-line arguments: a list, or one line that is divided at its spaces.
        pub args: Option<At<Arguments>>,
        /// Files and folders, from this folder, that the program finds in its working folder.
        pub files: Option<At<List>>,
        /// Text in the message with which the reference must reject the input.
        pub error: Option<At<String>>,
        /// Its weight among its problem's cases; 1 by default.
        pub points: Option<Points>,
        /// Whether students see only its verdict.
        pub hidden: Option<bool>,
        /// Whether only `check` runs it, and submissions never get it.
        pub reference_only: Option<bool>,
    }
}

/// The recipe of a generated input. Other keys are the generator's own settings.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(expecting = "a table such as { size = 1000, seed = 1 }")]
pub(in crate::corpus) struct Generate {
    /// How large.
    pub size: Count,
    /// The seed; 0 by default.
    pub seed: Option<Count>,
    /// The named shape of the input.
    pub profile: Option<String>,
    #[serde(flatten)]
    pub settings: BTreeMap<String, Scalar>,
}

/// The configuration of a cotejo corpus. Paths start from this file's folder.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::corpus) struct ConfigFile {
    /// The language of what students read.
    pub locale: Option<Locale>,
    /// The CSV file of the teacher's own marks.
    pub marks: Option<FilePath>,
    /// The deadline, and what `grade` takes off for missing it.
    pub late: Option<super::late::Late>,
    /// Whether this is the students' copy, which lacks the hidden cases and the teacher's programs.
    pub students_copy: Option<bool>,
    /// The same as `languages` in [defaults].
    pub languages: Option<At<List>>,
    /// The form that a hand-in must have.
    pub hand_in: Option<HandInTable>,
    /// What every problem gets unless it says otherwise.
    pub defaults: Option<Defaults>,
    /// Changes to built-in languages, and new ones, by name.
    #[schemars(with = "Option<BTreeMap<String, LanguageSpec>>")]
    pub language: Option<BTreeMap<At<String>, LanguageSpec>>,
    /// The problems, by name.
    #[schemars(with = "Option<BTreeMap<String, ProblemTable>>")]
    pub problem: Option<BTreeMap<At<String>, ProblemTable>>,
}

judged_table! {
    /// What every problem gets unless it says otherwise.
    struct Defaults {
        /// What a problem is worth; 10 by default.
        pub points: Option<Points>,
        /// The standard output of one run, or twice the answer if that is more.
        pub output: Option<Size>,
        /// The only languages that students may use, such as ["cpp", "java"].
        pub languages: Option<At<List>>,
        /// The only system headers and modules that students may use.
        pub allowed_imports: Option<List>,
        /// For each sort of near miss, the share of the lost points that students get back, as in { spacing = "80%" }.
        pub forgive: Option<Forgive>,
    }
}

judged_table! {
    /// What a student writes one program for.
    struct ProblemTable {
        /// The built-in problem that solves and generates it, or "none".
        pub kind: Option<At<Name>>,
        /// The kind's options.
        pub options: Option<Options>,
        /// The name of the students' file, if not the problem's.
        pub entry: Option<FilePath>,
        /// The teacher's solution.
        pub reference: Option<At<FilePath>>,
        /// The teacher's programs, by the verdict that `check` requires of them.
        pub solutions: Option<SolutionsTable>,
        /// A description of the input, from which cotejo validates, generates and shrinks inputs.
        pub input: Option<InputTable>,
        /// The teacher's program that prints an input, called with SIZE SEED.
        pub generator: Option<At<FilePath>>,
        /// The shapes of input that the generator can make. It is then called with SIZE SEED PROFILE.
        pub profiles: Option<At<List>>,
        /// The teacher's program that exits with 0 or 42 if its input is valid.
        pub validator: Option<At<FilePath>>,
        /// The teacher's program that judges an output.
        pub checker: Option<Checker>,
        /// The teacher's `main`, built against the student's files: one for each language, then the files that it uses.
        pub driver: Option<At<List>>,
        /// The bound on its time.
        pub complexity: Option<Growth>,
        /// The largest size that the statement allows.
        pub max_size: Option<At<Count>>,
        /// What it is worth.
        pub points: Option<Points>,
        /// Patterns, with * and ?, for the cases of which students see only the verdict.
        pub hidden: Option<At<List>>,
        /// The items that divide its points.
        pub rubric: Option<Vec<ItemTable>>,
        /// The standard output of one run, or twice the answer if that is more.
        pub output: Option<Size>,
        /// The only languages that students may use, such as ["cpp", "java"].
        pub languages: Option<At<List>>,
        /// The only system headers and modules that students may use.
        pub allowed_imports: Option<List>,
        /// For each sort of near miss, the share of the lost points that students get back, as in { spacing = "80%" }.
        pub forgive: Option<Forgive>,
    }
}

/// The form that a hand-in must have. A breach is a remark, and costs points only through a rubric item.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `files` or `programs_at_top`")]
pub(in crate::corpus) struct HandInTable {
    /// The only files that it may hold: extensions, names and patterns, such as ["*.cpp", "*.h", "report.pdf"].
    pub files: Option<At<List>>,
    /// Whether each program must lie at its top, and not in a folder.
    pub programs_at_top: Option<bool>,
}

/// A description of a problem's input.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `layout` and `values`")]
pub(in crate::corpus) struct InputTable {
    /// A line for each line of input. `repeat N` and `one of` take an indented block, and `a[N]` is N values on one line.
    pub layout: At<String>,
    /// What each value may be: a range such as "1..10^5", a choice such as "yes | no", or a pattern such as "[a-z]{1,10}".
    #[schemars(with = "Option<BTreeMap<String, Scalar>>")]
    pub values: Option<BTreeMap<At<String>, At<Scalar>>>,
    /// What must hold between values, such as "u != v", "unique(id)" or "connected(V, u, v)".
    pub rules: Option<Vec<At<String>>>,
    /// The value that is the input's size; its first count by default.
    pub size: Option<At<String>>,
}

/// A program that judges an output.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { program = \"check.cpp\", protocol = \"testlib\" }"
)]
pub(in crate::corpus) struct Checker {
    /// Its source file.
    pub program: At<FilePath>,
    /// How it is called and what its exit status means.
    pub protocol: Protocol,
}

/// One item of a rubric.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[problem.NAME.rubric]] table")]
pub(in crate::corpus) struct ItemTable {
    /// Its name, unique in the problem.
    pub name: At<Name>,
    /// Its share of the problem's points; 1 by default.
    pub weight: Option<Points>,
    /// What meets it; its cases by default.
    pub by: Option<At<By>>,
    /// Patterns, with * and ?, for its cases; all of the problem's by default.
    pub cases: Option<At<List>>,
    /// Whether one failed case loses the whole item.
    pub all_or_nothing: Option<At<bool>>,
    /// Whether it is extra credit, on top of the problem's points.
    pub extra: Option<bool>,
}

/// What meets an item of a rubric.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::corpus) enum By {
    /// A group of cases.
    Cases,
    /// Measured growth within the bound.
    Complexity,
    /// No memory errors.
    Memory,
    /// No failure in a stress search.
    Stress,
    /// No forbidden imports.
    Imports,
    /// A hand-in of the form that [hand_in] asks for.
    HandIn,
    /// The teacher's reading of the code.
    Manual,
}
