//! One submission's code and evidence, uncensored, as a script that the teacher's page loads when it is opened.
//!
//! It is a script because a page that is opened from disk may not read any other sort of file.

use std::collections::HashMap;
use std::io;

use askama::Template;
use serde::Serialize;

use super::{Card, listing, marking, verdict_class};
use crate::report::feedback;
use crate::report::locale::Locale;
use crate::report::tone::Tone;
use crate::report::visible::visible;
use crate::results::{CaseInfo, CaseResult, ProblemInfo, ProblemResult, Results, SubmissionResult};

/// Of a program's failed cases, how many are told in full. Every case has a row in the table.
const FAILURES_SHOWN: usize = 200;

/// `Work` in `templates/desk/types.d.ts`.
#[derive(Serialize)]
struct Work<'a> {
    name: &'a str,
    /// For each problem, one for each of its [`marking::versions`].
    problems: Vec<Vec<Shown<'a>>>,
}

#[derive(Serialize)]
struct Shown<'a> {
    code: &'a str,
    /// Its place in the markup.
    evidence: usize,
    /// Each file's path, and its place in the markup.
    files: Vec<(&'a str, usize)>,
}

pub(super) fn write(
    results: &Results,
    submission: &SubmissionResult,
    l: Locale,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut work = Work { name: &submission.name, problems: Vec::new() };
    // Each distinct file, and each version's evidence. Users' text in it is escaped already.
    let mut markup: Vec<String> = Vec::new();
    let mut places: HashMap<(&str, &str), usize> = HashMap::new();
    for (info, problem) in results.problems_of(submission) {
        let mut shown = Vec::new();
        for (_, version) in marking::versions(problem) {
            let files = version.program().into_iter().flat_map(|it| results.code.files(it));
            let files = files.map(|(path, text)| {
                let place = places.entry((path, text)).or_insert_with(|| {
                    let lines = listing::lines(path, text);
                    markup.push(lines.iter().flat_map(|it| ["<li>", it]).collect());
                    markup.len() - 1
                });
                (path, *place)
            });
            let files = files.collect();
            shown.push(Shown { code: marking::digest(version), evidence: markup.len(), files });
            markup.push(Evidence::new(submission, info, version, l).render()?);
        }
        work.problems.push(shown);
    }
    write!(out, "receiveWork({},", marking::script_json(&work)?)?;
    out.write_all(&serde_json::to_vec(&markup)?)?;
    out.write_all(b");\n")
}

#[derive(Template)]
#[template(path = "evidence.html")]
struct Evidence<'a> {
    l: Locale,
    outcome: String,
    cards: Vec<Card<'a>>,
    /// How many failed cases have no card.
    untold: usize,
    /// Empty unless the program ran.
    cases: Vec<(&'a CaseInfo, &'a CaseResult)>,
}

impl<'a> Evidence<'a> {
    fn new(
        submission: &'a SubmissionResult,
        info: &'a ProblemInfo,
        problem: &'a ProblemResult,
        l: Locale,
    ) -> Self {
        let obstacle = feedback::unusable(submission, l).or_else(|| feedback::obstacle(problem, l));
        let cases = info.pair(problem).filter(|_| obstacle.is_none()).collect();
        // Findings come before the cases, so that a link from the class's list lands on them.
        let sections = obstacle.into_iter().chain(feedback::measurements(info, problem, l));
        let mut cards: Vec<Card> =
            sections.map(|section| Card { l, section, open: true }).collect();
        let mut failed = feedback::failed_cases(info, problem);
        cards.extend(failed.by_ref().take(FAILURES_SHOWN).enumerate().map(|(at, (info, case))| {
            Card { l, section: feedback::case(info, case, l), open: at == 0 }
        }));
        let outcome =
            if problem.cases.is_empty() { l.probe_cell(problem) } else { l.outcome(problem) };
        Self { l, outcome, cards, untold: failed.count(), cases }
    }
}
