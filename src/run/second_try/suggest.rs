//! From the evidence of a failure to the changes that are worth a build. It runs nothing.

use std::collections::BTreeSet;

use super::change::{Change, UNSYNC};
use super::warnings::Suspicious;
use super::{tokens, windows};
use crate::results::{BuildFailure, CaseResult, Exit, Habit, Hint, Rubric, SecondTry, Verdict};
use crate::toolchain::Build;

/// Each standard of C++, and words of gcc and clang that point to it. The first that fits is tried.
const STANDARDS: [(&str, &[&str]); 3] = [
    (
        "C++20",
        &[
            "++20",
            "++2a",
            "named ‘contains’",
            "named 'contains'",
            "starts_with",
            "ends_with",
            "ranges",
            "‘span’",
            "‘<=>’",
        ],
    ),
    ("C++14", &["is ambiguous", "ISO C++17 does not allow"]),
    ("C++17", &["++17", "++1z", "++14"]),
];

/// Errors that Visual C++, or a C compiler, does not give.
const NOT_STANDARD: [&str; 2] = ["extra qualification", "invalid conversion from ‘void*’"];

const CPP_EXTENSIONS: [&str; 4] = ["cpp", "cc", "cxx", "c++"];

fn has_extension(build: &Build, extensions: &[&str]) -> bool {
    let extension = build.entry.rsplit('.').next().unwrap_or_default();
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

fn is_c_family(build: &Build) -> bool {
    has_extension(build, &["c"]) || has_extension(build, &CPP_EXTENSIONS)
}

/// The changes that may get past the errors of `failure`, besides those that were `made` for it.
pub(super) fn from_errors(build: &Build, failure: &BuildFailure, made: &[Change]) -> Vec<Change> {
    if !is_c_family(build) {
        return Vec::new();
    }
    // Lines with a gutter quote the student's code.
    let messages =
        || failure.log.lines().filter(|line| !line.contains(" | ") && !line.contains("warning: "));
    let says = |signs: &[&str]| messages().any(|line| signs.iter().any(|sign| line.contains(sign)));
    let entry = build.sources.files.get(&build.entry).map_or("", String::as_str);
    let is_cpp = !has_extension(build, &["c"]) || made.contains(&Change::Allow(Habit::CppInCFile));

    let mut habits = Vec::new();
    if !is_cpp
        && ["< iostream >", "using namespace", "std ::"].iter().any(|it| tokens::has(entry, it))
    {
        // Its errors as C say nothing more.
        return vec![Change::Allow(Habit::CppInCFile)];
    }
    for line in messages().filter(|it| it.contains("error") || it.contains("undefined reference")) {
        let words = line.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
        let is_absent = line.contains("No such file") || line.contains("file not found");
        for word in words {
            if is_absent && windows::contents(word).is_some() && !is_own_file(build, word) {
                habits.push(Habit::WindowsHeader(word.to_owned()));
            } else if windows::is_name(word) {
                habits.push(Habit::WindowsName(word.to_owned()));
            }
        }
    }
    if says(&["must return"]) && tokens::has(entry, "void main (") {
        habits.push(Habit::VoidMain);
    }
    if says(&["initializer-string"]) && !entry.is_ascii() {
        habits.push(Habit::OneByteLetters);
    }
    if is_cpp && says(&NOT_STANDARD) {
        habits.push(Habit::NonStandard);
    }
    let headers = failure.hints.iter().filter_map(|hint| match hint {
        Hint::MissingHeader(header) => Some(Change::Header(header.clone())),
        _ => None,
    });
    let mut changes: Vec<Change> = Vec::new();
    for change in headers.chain(habits.into_iter().map(Change::Allow)) {
        if !made.contains(&change) && !changes.contains(&change) {
            changes.push(change);
        }
    }
    // Another standard changes the most, so it waits until nothing else is left to try.
    let has_standard = made.iter().any(|it| matches!(it, Change::Allow(Habit::Standard(_))));
    if changes.is_empty() && is_cpp && !has_standard {
        let standard = STANDARDS.iter().find(|(_, signs)| says(signs));
        changes
            .extend(standard.map(|(name, _)| Change::Allow(Habit::Standard((*name).to_owned()))));
    }
    changes
}

/// An error starts with the file that has it, which may be the student's own `stdafx.h`.
fn is_own_file(build: &Build, name: &str) -> bool {
    build.sources.files.keys().any(|path| path.rsplit('/').next() == Some(name))
}

/// Whether some line that had an error in the log `before` has none in the log `after`.
pub(super) fn an_error_is_gone(before: &str, after: &str) -> bool {
    fn places(log: &str) -> BTreeSet<Vec<&str>> {
        let errors = log.lines().filter(|line| line.contains("error: ") && !line.contains(" | "));
        errors.map(|line| line.splitn(3, ':').take(2).collect()).collect()
    }
    !places(before).is_subset(&places(after))
}

/// The changes of one second try that the sources of a program suggest.
pub(super) struct Suspect {
    pub changes: Vec<Change>,
    /// Whether it is tried on any failure. Otherwise a case must show a sign of it.
    is_likely: bool,
}

impl Suspect {
    /// Whether this is worth trying on `case`.
    pub fn may_explain(&self, case: &CaseResult) -> bool {
        let Some(evidence) =
            case.evidence.as_ref().filter(|_| case.verdict != Verdict::GraderError)
        else {
            return false;
        };
        // An output that is right but for its form needs no other explanation, except that `%I64d` pads with spaces.
        let pads = self.changes.contains(&Change::Allow(Habit::I64Format));
        let only_form =
            |tries: &Vec<SecondTry>| !pads && !tries.contains(&SecondTry::CrashAfterAnswer);
        let shows = |change: &Change| match change {
            Change::NoOptimisation => {
                matches!(evidence.exit, Some(Exit::Signal(_)))
                    || evidence.hints.contains(&Hint::StackOverflow)
            }
            Change::Allow(Habit::VoidMain) => matches!(evidence.exit, Some(Exit::Status(_))),
            Change::Allow(Habit::SeveralReaders) => {
                ["NoSuchElementException", "null", "NullPointer"]
                    .iter()
                    .any(|it| evidence.stderr.contains(it))
            }
            _ => false,
        };
        !evidence.passes_with.iter().any(only_form)
            && (self.is_likely || self.changes.iter().any(shows))
    }
}

/// What may make a program that builds fail here and not on the student's machine. There are three at most.
pub(super) fn from_sources(
    build: &Build,
    warnings: &[Suspicious],
    rubric: &Rubric,
) -> Vec<Suspect> {
    let texts = || build.sources.files.values();
    let has =
        |patterns: &[&str]| texts().any(|text| patterns.iter().any(|it| tokens::has(text, it)));
    let allow = |habits: Vec<Habit>, is_likely| Suspect {
        changes: habits.into_iter().map(Change::Allow).collect(),
        is_likely,
    };
    let mut suspects = Vec::new();
    if has_extension(build, &["java"]) {
        // Even one `new Scanner(System.in)` makes several, if it is in a loop or a method.
        let readers: usize = texts().map(|text| tokens::find(text, "( System . in").count()).sum();
        suspects.extend((readers > 0).then(|| allow(vec![Habit::SeveralReaders], readers > 1)));
    } else if is_c_family(build) {
        let mut habits = Vec::new();
        habits.extend(texts().any(|text| text.contains("%I64")).then_some(Habit::I64Format));
        habits.extend(has(&["fflush ( stdin )"]).then_some(Habit::FlushStdin));
        let is_likely = !habits.is_empty();
        // In C++ it does not build, and so was dealt with before.
        habits.extend(
            (has_extension(build, &["c"]) && has(&["void main ("])).then_some(Habit::VoidMain),
        );
        suspects.extend((!habits.is_empty()).then(|| allow(habits, is_likely)));

        let mixes = has(&["cout"]) && has(&["printf", "puts", "putchar"])
            || has(&["cin"]) && has(&["scanf", "getchar", "fgets"]);
        suspects.extend((mixes && has(&UNSYNC)).then(|| allow(vec![Habit::UnsyncedStreams], true)));

        // Much undefined behaviour gets no warning. Where a mark depends on this try, it needs no evidence.
        let is_likely = warnings.iter().any(|warning| warning.depends_on_optimisation)
            || rubric.forgiven_share(&[SecondTry::Optimisation]) > 0.0;
        suspects.push(Suspect { changes: vec![Change::NoOptimisation], is_likely });
    }
    suspects
}

/// Every choice of one or more of `suspects`, the smallest first.
pub(super) fn combinations(suspects: &[Suspect]) -> Vec<Vec<&Suspect>> {
    let mut all = vec![Vec::new()];
    for suspect in suspects {
        let with: Vec<_> =
            all.iter().map(|others: &Vec<_>| [&others[..], &[suspect]].concat()).collect();
        all.extend(with);
    }
    all.sort_by_key(Vec::len);
    all.split_off(1)
}
