//! One submission's page. It is given only what its author may see.

use askama::Template;

use super::commented::{self, CommentedFile};
use super::{Card, partial, verdict_class};
use crate::report::feedback;
use crate::report::locale::Locale;
use crate::report::scorecard::{MarkLine, marks, whole};
use crate::report::tone::Tone;
use crate::report::visible::visible;
use crate::results::{ProblemInfo, ProblemResult, Results, SubmissionResult};

/// Of a problem's failed cases, how many are told in full, and how many of those start unfolded.
const FAILURES_SHOWN: usize = 25;
const FAILURES_OPEN: usize = 2;

#[derive(Template)]
#[template(path = "student.html")]
pub(super) struct Page<'a> {
    l: Locale,
    results: &'a Results,
    submission: &'a SubmissionResult,
    marked: bool,
    whole: Vec<MarkLine<'a>>,
    unusable: Option<Card<'a>>,
    problems: Vec<Problem<'a>>,
}

struct Problem<'a> {
    result: &'a ProblemResult,
    tone: Tone,
    mark: String,
    outcome: String,
    marks: Vec<MarkLine<'a>>,
    files: Vec<CommentedFile<'a>>,
    cards: Vec<Card<'a>>,
    /// How many failed cases have no card.
    untold: usize,
}

impl<'a> Page<'a> {
    pub(super) fn new(results: &'a Results, submission: &'a SubmissionResult, l: Locale) -> Self {
        let marked = results.command.runs_cases();
        let problems = results.problems_of(submission).filter(|_| submission.unusable.is_none());
        Self {
            l,
            results,
            submission,
            marked,
            whole: whole(submission, l),
            unusable: feedback::unusable(submission, l)
                .or_else(|| feedback::remarks(submission, l))
                .map(|section| Card { l, section, open: true }),
            problems: problems
                .map(|(info, result)| Problem::new(results, info, result, l))
                .collect(),
        }
    }

    /// The compilers of this submission's programs, each with its flags.
    fn toolchains(&self) -> Vec<String> {
        let programs = || self.submission.problems.iter().filter_map(ProblemResult::program);
        let all = self.results.setup.languages.iter();
        let used = all.filter(|(name, _)| programs().any(|program| program.language == **name));
        used.map(|(_, it)| format!("{} {}", it.version, it.flags.join(" "))).collect()
    }
}

impl<'a> Problem<'a> {
    fn new(
        results: &'a Results,
        info: &'a ProblemInfo,
        result: &'a ProblemResult,
        l: Locale,
    ) -> Self {
        let open = |section| Card { l, section, open: true };
        let mut failed = feedback::failed_cases(info, result);
        let mut cards: Vec<Card> = feedback::obstacle(result, l).map(open).into_iter().collect();
        cards.extend(failed.by_ref().take(FAILURES_SHOWN).enumerate().map(|(at, (info, case))| {
            Card { l, section: feedback::case(info, case, l), open: at < FAILURES_OPEN }
        }));
        cards.extend(feedback::measurements(info, result, l).into_iter().map(open));
        let files = commented::files(&results.code, result);
        let mut marks = marks(info, result, l);
        marks.retain(|it| !it.mark.is_empty() || !files.iter().any(|file| file.shows(it.reason)));
        let ProblemResult { score, max_score, pending, .. } = *result;
        let (tone, mark, outcome) = match results.command.runs_cases() {
            true => (
                Tone::of_mark(score, max_score, pending),
                l.standing(score, max_score, pending),
                l.outcome(result),
            ),
            false => (Tone::of_probe(result), String::new(), l.probe_cell(result)),
        };
        Self { result, tone, mark, outcome, marks, files, cards, untold: failed.count() }
    }
}
