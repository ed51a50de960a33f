//! JUnit XML: a suite for each submission, and a test for each case.

use std::io::{self, Write};

use super::feedback::{self, Section};
use super::locale::Locale;
use super::screen::Screen;
use super::tone::Tone;
use super::visible::{markup, markup_lines};
use crate::results::{
    Criterion, Level, ProblemInfo, ProblemResult, Results, SubmissionResult, Verdict,
};

/// GitLab refuses a file over 30 MB, so past this many bytes of details failures give only their verdict.
const DETAIL_BUDGET: usize = 15 << 20;

struct Test {
    name: String,
    seconds: f64,
    /// The child element, if it did not pass: `failure`, `error` or `skipped`.
    element: Option<&'static str>,
    message: String,
    details: String,
}

impl Test {
    fn new(
        name: impl Into<String>,
        element: Option<&'static str>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            seconds: 0.0,
            element,
            message: message.into(),
            details: String::new(),
        }
    }
}

/// Writes JUnit XML, in which the grader's own failures are errors and a student's are failures.
pub fn junit(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    // The root's totals come first, so the suites are gone through twice, the first time without details.
    let mut totals = Counts::default();
    suites(results, l, 0, |_, tests| {
        totals.add(tests);
        Ok(())
    })?;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="cotejo" {totals}>"#)?;
    suites(results, l, DETAIL_BUDGET, |name, tests| write_suite(name, tests, out))?;
    writeln!(out, "</testsuites>")
}

fn suites(
    results: &Results,
    l: Locale,
    mut budget: usize,
    mut each: impl FnMut(&str, &[Test]) -> io::Result<()>,
) -> io::Result<()> {
    for submission in &results.submissions {
        let mut describe = |section: Section| {
            let details = if budget > 0 { Screen::body(l, &section) } else { String::new() };
            budget = budget.saturating_sub(markup_lines(&details).len());
            details
        };
        let mut tests = Vec::new();
        for (info, problem) in results.problems_of(submission) {
            if results.command.runs_cases() {
                tests.extend(cases(submission, info, problem, l, &mut describe));
                tests.extend(measured_items(info, problem, l));
            } else {
                tests.push(probe(submission, info, problem, l, &mut describe));
            }
        }
        each(&submission.name, &tests)?;
    }
    let notices = l.notices_and_solutions(results);
    let faults = notices.iter().filter(|notice| notice.level != Level::Warning);
    let mut tests: Vec<Test> = (faults.zip(1..))
        .map(|(notice, number)| {
            let element = if notice.level == Level::Error { "error" } else { "failure" };
            let (name, details) = (format!("{} {number}", l.level(notice.level)), l.notice(notice));
            let first_line = details.lines().next().unwrap_or_default().to_owned();
            Test { details, ..Test::new(name, Some(element), first_line) }
        })
        .collect();
    if results.judged_nothing() {
        tests.push(Test::new("cotejo", Some("error"), l.summary(results)));
    }
    if tests.is_empty() { Ok(()) } else { each("cotejo", &tests) }
}

fn cases(
    submission: &SubmissionResult,
    info: &ProblemInfo,
    problem: &ProblemResult,
    l: Locale,
    describe: &mut dyn FnMut(Section) -> String,
) -> Vec<Test> {
    let mut obstacle = feedback::unusable(submission, l).or_else(|| feedback::obstacle(problem, l));
    let tests = info.pair(problem).map(|(info, case)| {
        let element = match case.verdict {
            Verdict::Accepted => None,
            Verdict::Skipped => Some("skipped"),
            Verdict::GraderError => Some("error"),
            _ => Some("failure"),
        };
        let mut test = Test::new(&*case.name, element, l.verdict(case.verdict));
        test.seconds = case.wall_ms / 1000.0;
        if case.verdict.is_failure() {
            test.details =
                describe(obstacle.take().unwrap_or_else(|| feedback::case(info, case, l)));
        }
        test
    });
    let mut tests: Vec<Test> = tests.collect();
    // They are about the whole program, so they are said once.
    if let Some(first) = tests.iter_mut().find(|test| test.element == Some("failure")) {
        for section in super::near_miss::sections(info, problem, l) {
            let headline = section.headline();
            let details = describe(section);
            if !details.is_empty() {
                first.details += &format!("\n{headline}\n{details}");
            }
        }
    }
    tests
}

/// The rubric's items that a measurement decides, which no case would show.
fn measured_items(info: &ProblemInfo, problem: &ProblemResult, l: Locale) -> Vec<Test> {
    let items = info.rubric.items.iter().zip(&problem.items);
    let measured =
        items.filter(|(item, _)| !matches!(item.by, Criterion::Cases { .. } | Criterion::Manual));
    let tests = measured.map(|(item, mark)| {
        let element = match Tone::of_mark(mark.score, mark.max_score, 0.0) {
            Tone::Good => None,
            Tone::Bad if !item.extra => Some("failure"),
            _ => Some("skipped"),
        };
        Test::new(
            format!("{}: {}", info.name, item.name),
            element,
            l.out_of(mark.score, mark.max_score),
        )
    });
    tests.collect()
}

fn probe(
    submission: &SubmissionResult,
    info: &ProblemInfo,
    problem: &ProblemResult,
    l: Locale,
    describe: &mut dyn FnMut(Section) -> String,
) -> Test {
    let element = match Tone::of_probe(problem) {
        _ if problem.grader_failed() => Some("error"),
        Tone::Good => None,
        Tone::Bad => Some("failure"),
        Tone::Plain if submission.problems.iter().all(ProblemResult::is_missing) => Some("failure"),
        Tone::Open | Tone::Plain => Some("skipped"),
    };
    let details = feedback::problem(info, problem, l).map(describe).collect();
    Test { details, ..Test::new(&info.name, element, l.probe_cell(problem)) }
}

#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
    seconds: f64,
}

impl Counts {
    fn add(&mut self, tests: &[Test]) {
        let with = |element| tests.iter().filter(|test| test.element == Some(element)).count();
        self.tests += tests.len();
        self.failures += with("failure");
        self.errors += with("error");
        self.skipped += with("skipped");
        tests.iter().for_each(|test| self.seconds += test.seconds);
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { tests, failures, errors, skipped, seconds } = self;
        write!(
            f,
            r#"tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{seconds:.3}""#
        )
    }
}

fn write_suite(name: &str, tests: &[Test], out: &mut dyn Write) -> io::Result<()> {
    let mut counts = Counts::default();
    counts.add(tests);
    let suite = markup(name);
    writeln!(out, r#"  <testsuite name="{suite}" {counts}>"#)?;
    for Test { name, seconds, element, message, details } in tests {
        write!(
            out,
            r#"    <testcase classname="{suite}" name="{}" time="{seconds:.3}""#,
            markup(name)
        )?;
        match element {
            Some(element) => writeln!(
                out,
                ">\n      <{element} message=\"{}\">{}</{element}>\n    </testcase>",
                markup(message),
                markup_lines(details)
            )?,
            None => writeln!(out, "/>")?,
        }
    }
    writeln!(out, "  </testsuite>")
}
