//! Near misses: cases that a program fails only through a habit that did no harm on the student's machine.
//!
//! Each failed case keeps the [`SecondTry`]s that make it pass, in [`Evidence::passes_with`](super::Evidence). Its
//! verdict never changes. A mark rises only by the share that [`Rubric::forgive`] gives, or if the teacher accepts it.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{CaseResult, Hint, ProblemResult, Rubric, State, Verdict};
use crate::compare::{Clue, Slip};

/// A way to judge a failed case again, more leniently.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SecondTry {
    /// Ignore spaces and line breaks.
    Spacing,
    /// Ignore letter case.
    LetterCase,
    /// Ignore text such as `Enter a number:`.
    Prompts,
    /// Ignore a crash that comes after the whole answer.
    CrashAfterAnswer,
    /// Add the standard headers that the program uses and does not include.
    MissingHeader,
    /// Supply what only Windows has.
    Windows,
    /// Build with another standard of the language, or build C as C++.
    Dialect,
    /// Build without optimisation.
    Optimisation,
    /// Hand over the input a line at a time, as a keyboard does.
    TypedInput,
}

impl SecondTry {
    /// Every one, in order.
    pub const ALL: [Self; 9] = [
        Self::Spacing,
        Self::LetterCase,
        Self::Prompts,
        Self::CrashAfterAnswer,
        Self::MissingHeader,
        Self::Windows,
        Self::Dialect,
        Self::Optimisation,
        Self::TypedInput,
    ];

    /// Its name in `forgive` and in results files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spacing => "spacing",
            Self::LetterCase => "letter-case",
            Self::Prompts => "prompts",
            Self::CrashAfterAnswer => "crash-after-answer",
            Self::MissingHeader => "missing-header",
            Self::Windows => "windows",
            Self::Dialect => "dialect",
            Self::Optimisation => "optimisation",
            Self::TypedInput => "typed-input",
        }
    }

    /// The tries that overlook `slips` in an output.
    pub(crate) fn for_slips(slips: &[Slip]) -> Vec<Self> {
        let tries = slips.iter().map(|slip| match slip {
            Slip::Spacing => Self::Spacing,
            Slip::LetterCase => Self::LetterCase,
            Slip::Prompts => Self::Prompts,
            Slip::Encoding => Self::Windows,
        });
        Self::together(tries)
    }

    /// `tries` as they are stored: in order, and each once.
    pub(crate) fn together(tries: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut tries: Vec<Self> = tries.into_iter().collect();
        tries.sort_unstable();
        tries.dedup();
        tries
    }
}

/// Something in a program that works on the student's machine and not here.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// It includes this header, such as `conio.h`.
    WindowsHeader(String),
    /// It uses this function or type, such as `scanf_s`.
    WindowsName(String),
    /// Its `main` returns `void`.
    VoidMain,
    /// It reads or prints with `%I64d`.
    I64Format,
    /// It counts on `fflush(stdin)` to drop the rest of a line.
    FlushStdin,
    /// It counts on an accented letter taking one byte.
    OneByteLetters,
    /// It is written in this standard, such as `C++20`.
    Standard(String),
    /// It is C++ in a file named for C.
    CppInCFile,
    /// It is not standard C++, but some compilers take it.
    NonStandard,
    /// It reads the input through several `Scanner`s or readers.
    SeveralReaders,
    /// It mixes C and C++ streams after `sync_with_stdio(false)`.
    UnsyncedStreams,
}

impl Habit {
    /// The try that makes up for it.
    pub fn second_try(&self) -> SecondTry {
        match self {
            Self::WindowsHeader(_)
            | Self::WindowsName(_)
            | Self::VoidMain
            | Self::I64Format
            | Self::FlushStdin
            | Self::OneByteLetters => SecondTry::Windows,
            Self::Standard(_) | Self::CppInCFile | Self::NonStandard => SecondTry::Dialect,
            Self::SeveralReaders | Self::UnsyncedStreams => SecondTry::TypedInput,
        }
    }
}

/// The failed cases of one program that pass with the same second tries.
#[derive(Debug, Clone, PartialEq)]
pub struct NearMiss<'a> {
    /// The tries, all of which are needed.
    pub tries: &'a [SecondTry],
    /// The cases.
    pub cases: Vec<&'a str>,
    /// The share of their points that the rubric or the teacher gives back, from 0 to 1.
    pub forgiven: f64,
}

impl Rubric {
    /// The share that is given back for a case that needs all of `tries`: the product of their shares.
    pub fn forgiven_share(&self, tries: &[SecondTry]) -> f64 {
        tries.iter().map(|it| self.forgive.get(it).copied().unwrap_or(0.0)).product()
    }
}

impl ProblemResult {
    /// The share that this program gets back for a case that needs all of `tries`. A try that the teacher accepted is
    /// forgiven in full, and any other as `rubric` says.
    pub fn forgiven_share(&self, rubric: &Rubric, tries: &[SecondTry]) -> f64 {
        let is_open = |it: &&SecondTry| !self.review.accepted().any(|set| set.contains(it));
        rubric.forgiven_share(&tries.iter().filter(is_open).copied().collect::<Vec<_>>())
    }

    /// Of the sets of tries that make `case` pass, the one that is forgiven most, or else the first.
    pub(super) fn best_tries<'a>(
        &self,
        rubric: &Rubric,
        case: &'a CaseResult,
    ) -> Option<&'a [SecondTry]> {
        let share = |tries: &[SecondTry]| self.forgiven_share(rubric, tries);
        let all = case.evidence.iter().flat_map(|evidence| &evidence.passes_with);
        let best = all.min_by(|a, b| share(b).total_cmp(&share(a)));
        best.map(Vec::as_slice).filter(|tries| !tries.is_empty())
    }

    /// The near misses. No case is in two of them.
    pub fn near_misses(&self, rubric: &Rubric) -> Vec<NearMiss<'_>> {
        if self.state == State::Reference {
            return Vec::new();
        }
        let with_headers = self.build_failure().and_then(|build| build.would_pass.as_ref());
        let with_headers: HashSet<&str> =
            with_headers.into_iter().flatten().map(String::as_str).collect();
        let mut groups: BTreeMap<&[SecondTry], Vec<&str>> = BTreeMap::new();
        for case in self.cases.iter().filter(|case| case.verdict.is_failure()) {
            if let Some(tries) =
                self.best_tries(rubric, case).or_else(|| implied(case, &with_headers))
            {
                groups.entry(tries).or_default().push(&case.name);
            }
        }
        let near_miss = |(tries, cases)| NearMiss {
            tries,
            cases,
            forgiven: self.forgiven_share(rubric, tries),
        };
        groups.into_iter().map(near_miss).collect()
    }

    /// This result as it would be if the cases of `misses` had passed.
    pub(super) fn as_if_passed<'a>(
        &self,
        misses: impl IntoIterator<Item = &'a NearMiss<'a>>,
    ) -> Self {
        let passed: HashSet<&str> = misses.into_iter().flat_map(|it| &it.cases).copied().collect();
        let mut result = self.clone();
        if let State::NotBuilt(program, _) = &self.state {
            result.state = State::Ran(program.clone());
        }
        for case in result.cases.iter_mut().filter(|case| passed.contains(&*case.name)) {
            case.verdict = Verdict::Accepted;
        }
        result
    }
}

/// The near miss of a case in a results file of version 0.1, which has no `passes_with`.
fn implied(case: &CaseResult, with_headers: &HashSet<&str>) -> Option<&'static [SecondTry]> {
    let by_hint = case.hints().iter().find_map(|hint| match hint {
        Hint::Output(Clue::OnlySpacing(_)) => Some(&[SecondTry::Spacing][..]),
        Hint::RightThenCrash => Some(&[SecondTry::CrashAfterAnswer]),
        _ => None,
    });
    by_hint.or(with_headers.contains(&*case.name).then_some(&[SecondTry::MissingHeader]))
}
