//! Gradescope's `results.json`, which the student reads.

use std::io::{self, Write};

use serde::Serialize;

use super::feedback;
use super::locale::Locale;
use super::scorecard::scorecard;
use super::screen::Screen;
use super::visible::visible;
use crate::results::{
    ProblemInfo, ProblemResult, Results, Review, SubmissionResult, Verdict, handed_back,
};

#[derive(Serialize)]
struct Report {
    /// Left out when the grader failed: Gradescope then shows an error, and not a zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    execution_time: u64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

impl Test {
    fn new(name: &str, passed: Option<bool>, mark: Option<(f64, f64)>, output: String) -> Self {
        Self {
            name: visible(name).into_owned(),
            score: mark.map(|(score, max)| handed_back(score, max)),
            max_score: mark.map(|(_, max)| handed_back(max, max)),
            status: passed.map(|passed| if passed { "passed" } else { "failed" }),
            output,
            output_format: "text",
            visibility: "visible",
        }
    }
}

/// Writes one submission's marks and feedback, with only the verdict of each hidden case.
///
/// # Errors
/// `InvalidInput`, before anything is written, unless the results are the marks of exactly one submission.
pub fn gradescope(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let count = results.submissions.len();
    if count != 1 || !results.command.runs_cases() {
        let why = format!(
            "a Gradescope report is the marks of one submission, from `cotejo test PATH`; these results hold {count}"
        );
        return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
    }
    results.for_each_student(|results, submission| {
        let tests =
            results.problems_of(submission).flat_map(|(info, p)| tests(submission, info, p, l));
        let waits = submission.review.waits || submission.waits_for_lateness();
        let report = Report {
            score: submission
                .score
                .filter(|_| !waits)
                .map(|score| handed_back(score, submission.max_score)),
            execution_time: (submission.cases().map(|case| case.wall_ms).sum::<f64>() / 1000.0)
                .ceil() as u64,
            output: Screen::capture(l, |screen| overview(results, submission, screen)),
            output_format: "text",
            tests: tests.collect(),
        };
        serde_json::to_writer_pretty(&mut *out, &report)?;
        writeln!(out)
    })
}

/// Writes a report with no score, for a run that has no results. `cause` must be fit for the student to read.
pub fn gradescope_failure(cause: Option<&str>, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let mut output = tr!(
        l,
        "The grader did not finish, so this submission has no mark yet. Tell your teacher, who can see why in the autograder's output.",
        "El corrector no terminó, así que esta entrega aún no tiene nota. Conviene avisar al docente, que puede ver la causa en la salida del corrector."
    );
    output
        .extend(cause.into_iter().flat_map(str::lines).map(|line| format!("\n{}", visible(line))));
    let report =
        Report { score: None, execution_time: 0, output, output_format: "text", tests: Vec::new() };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

/// Whether a file's bytes are a report for Gradescope, by cotejo or by the script that calls it.
pub fn is_gradescope(file: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Value>(file).is_ok_and(|report| {
        ["score", "tests", "output"].iter().any(|key| report.get(key).is_some())
    })
}

/// The marks, and whatever is not about one case.
fn overview(
    results: &Results,
    submission: &SubmissionResult,
    screen: &mut Screen,
) -> io::Result<()> {
    let l = screen.locale;
    scorecard(results, submission, screen)?;
    let problems = results.problems_to_tell(submission);
    let sections = problems.flat_map(|(info, problem)| {
        feedback::obstacle(problem, l).into_iter().chain(feedback::measurements(info, problem, l))
    });
    let whole = feedback::unusable(submission, l).or_else(|| feedback::remarks(submission, l));
    whole.into_iter().chain(sections).try_for_each(|section| {
        screen.blank()?;
        screen.section(&section)
    })
}

/// The items carry the points if there are any; else the cases do.
fn tests(
    submission: &SubmissionResult,
    info: &ProblemInfo,
    problem: &ProblemResult,
    l: Locale,
) -> Vec<Test> {
    // The tests carry points only where they add up to the mark.
    let is_untouched = |review: &Review| !review.waits && review.deducted == 0.0;
    let scored = submission.score.is_some()
        && submission.manual.is_none()
        && submission.late_penalty.is_none()
        && problem.manual.is_none()
        && is_untouched(&submission.review)
        && is_untouched(&problem.review);
    let items = problem.items.iter().map(|item| {
        let passed = item.score.map(|score| score >= item.max_score);
        let mark = item.score.filter(|_| scored).map(|score| (score, item.max_score));
        let output = match (&item.manual, item.score) {
            (Some(manual), _) => manual.reason.clone(),
            (None, Some(_)) => String::new(),
            (None, None) => tr!(l, "pending", "pendiente"),
        };
        Test::new(&format!("{}: {}", info.name, item.name), passed, mark, output)
    });
    let counted = || info.pair(problem).filter(|(_, case)| case.verdict != Verdict::Skipped);
    let points: f64 = counted().map(|(case, _)| case.points).sum();
    let by_case = scored
        && problem.items.is_empty()
        && problem.pending == 0.0
        && points > 0.0
        && problem.review.accepted().next().is_none();
    let cases = counted().map(|(about, case)| {
        let passed = case.verdict == Verdict::Accepted;
        let worth = problem.max_score * about.points / points;
        let output = match passed {
            true => l.verdict(case.verdict).to_owned(),
            false => Screen::capture(l, |screen| screen.section(&feedback::case(about, case, l))),
        };
        Test::new(
            &case.name,
            Some(passed),
            by_case.then_some((f64::from(passed) * worth, worth)),
            output,
        )
    });
    items.chain(cases).collect()
}
