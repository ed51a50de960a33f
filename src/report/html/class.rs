//! The teacher's page: the class as a grid, and what stands out in it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use askama::Template;

use super::attention::{self, Linked, link};
use super::folder::page_path;
use super::{Card, marking, partial, verdict_class};
use crate::report::feedback;
use crate::report::locale::Locale;
use crate::report::tone::Tone;
use crate::report::visible::visible;
use crate::report::words::code;
use crate::results::sheet::fold;
use crate::results::{Command, Level, Notice, ProblemResult, Results, SubmissionResult, Verdict};
use crate::text::natural_order;

/// Every verdict that a search can name.
const VERDICTS: [Verdict; 9] = [
    Verdict::Accepted,
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
    Verdict::CompileError,
    Verdict::Missing,
    Verdict::GraderError,
];
const BINS: usize = 10;
const CASES_SHOWN: usize = 8;
const OUTPUTS_SHOWN: usize = 12;

/// The page's scripts, in the order in which they need each other. Browsers load no modules from disk.
const SCRIPT: &str = concat!(
    include_str!("../../../templates/desk/page.js"),
    include_str!("../../../templates/desk/rows.js"),
    include_str!("../../../templates/desk/store.js"),
    include_str!("../../../templates/desk/totals.js"),
    include_str!("../../../templates/desk/grid.js"),
    include_str!("../../../templates/desk/reuse.js"),
    include_str!("../../../templates/desk/code.js"),
    include_str!("../../../templates/desk/marks.js"),
    include_str!("../../../templates/desk/saving.js"),
    include_str!("../../../templates/desk/desk.js"),
);

#[derive(Template)]
#[template(path = "class.html")]
pub(super) struct Page<'a> {
    l: Locale,
    results: &'a Results,
    marked: bool,
    /// Each submission and its place in the results, by name whatever the accents and case.
    rows: Vec<(usize, &'a SubmissionResult)>,
    matters: Vec<Linked<'a>>,
    findings: Vec<Card<'a>>,
    /// What the desk works from.
    data: String,
}

struct Cell {
    tone: Tone,
    text: String,
    /// What it sorts by.
    value: f64,
    /// The commonest failure among its cases.
    failure: Option<Verdict>,
    /// What a search or a measurement found.
    finding: Option<String>,
    /// Its cases in order, as runs of one verdict.
    strip: Vec<(Verdict, usize)>,
    title: String,
}

/// A bar of a chart, with its length in percent.
struct Bar {
    label: String,
    figure: String,
    length: usize,
}

impl<'a> Page<'a> {
    pub(super) fn new(results: &'a Results, l: Locale) -> io::Result<Self> {
        let mut rows: Vec<_> = results.submissions.iter().enumerate().collect();
        let names: Vec<String> = rows.iter().map(|(_, it)| fold(&it.name)).collect();
        rows.sort_by(|(a, _), (b, _)| natural_order(&names[*a], &names[*b]));
        Ok(Self {
            l,
            results,
            marked: results.command.runs_cases(),
            rows,
            matters: attention::matters(results, l),
            findings: attention::findings(results, l),
            data: marking::data(results, l)?,
        })
    }

    /// The headline numbers, each with its label.
    fn figures(&self) -> Vec<(String, &'static str)> {
        let (l, all, max) = (self.l, &self.results.submissions, self.results.max_score());
        let mut figures = vec![(all.len().to_string(), l.pick("Submissions", "Entregas"))];
        if let Some((mean, median)) = self.results.mean_and_median().filter(|_| self.marked) {
            let full = all.iter().filter(|it| it.score >= Some(max)).count();
            let open = all.iter().filter(|it| it.final_score().is_none()).count();
            figures.extend([
                (l.out_of(Some(mean), max), l.pick("Mean", "Promedio")),
                (l.mark(median, max), l.pick("Median", "Mediana")),
                (full.to_string(), l.pick("Full marks", "Con nota máxima")),
                (open.to_string(), l.pick("No final mark", "Sin nota final")),
            ]);
        }
        figures
    }

    fn distribution(&self) -> Vec<Bar> {
        let max = self.results.max_score();
        let mut counts = [0; BINS];
        for score in self.results.submissions.iter().filter_map(|it| it.score) {
            counts[((score / max * BINS as f64 + 1e-9) as usize).min(BINS - 1)] += 1;
        }
        let tallest = counts.into_iter().max().unwrap_or(0).max(1);
        let bars = counts.into_iter().enumerate().map(|(bin, count)| Bar {
            label: self.l.number(max * bin as f64 / BINS as f64),
            figure: count.to_string(),
            length: count * 100 / tallest,
        });
        bars.collect()
    }

    fn most_failed(&self) -> Vec<Bar> {
        let bars = self.results.most_failed().into_iter().take(CASES_SHOWN).map(|runs| Bar {
            label: runs.info.name.to_string(),
            figure: format!("{} / {}", runs.failures.len(), runs.ran),
            length: runs.failures.len() * 100 / runs.ran,
        });
        bars.collect()
    }

    fn shared_outputs(&self) -> Vec<(Card<'a>, Vec<(&'a str, String)>)> {
        let l = self.l;
        let groups = self.results.shared_outputs().into_iter().take(OUTPUTS_SHOWN).map(|group| {
            let mut section = feedback::case(group.info, group.result, l);
            section.title = l.submissions(group.names.len());
            let case = &*group.info.name;
            let problem = attention::problem_of(self.results, case);
            let links = group.names.into_iter().map(|name| (name, link(name, problem, Some(case))));
            (Card { l, section, open: false }, links.collect())
        });
        groups.collect()
    }

    /// The verdicts that the grid shows by their own code.
    fn verdicts(&self) -> BTreeSet<Verdict> {
        let verdicts = self.results.cases().map(|case| case.verdict);
        verdicts.filter(|&verdict| verdict != Verdict::GraderError).collect()
    }

    /// The codes of the verdicts that a search finds `submission` by.
    fn codes(&self, submission: &SubmissionResult) -> String {
        let found = submission.problems.iter().filter_map(|it| it.counterexample.as_ref());
        let verdicts = submission.cases().map(|case| case.verdict);
        let verdicts: BTreeSet<Verdict> = verdicts.chain(found.map(|it| it.verdict)).collect();
        verdicts.into_iter().map(code).collect::<Vec<_>>().join(" ")
    }

    fn warnings(&self) -> Vec<&'a Notice> {
        self.results.notices.iter().filter(|notice| notice.level == Level::Warning).collect()
    }

    fn has_findings(&self) -> bool {
        self.results.submissions.iter().flat_map(|it| &it.problems).any(|it| it.has_finding())
    }

    fn cell(&self, problem: &ProblemResult) -> Cell {
        let l = self.l;
        let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
        for case in problem.cases.iter().filter(|case| case.verdict.is_failed_run()) {
            *counts.entry(case.verdict).or_default() += 1;
        }
        let runs = problem.cases.chunk_by(|a, b| a.verdict == b.verdict);
        let (tone, text, title) = match self.marked {
            true => (
                Tone::of_mark(problem.score, problem.max_score, problem.pending),
                l.cell(problem),
                l.outcome(problem),
            ),
            false => (Tone::of_probe(problem), l.probe_cell(problem), String::new()),
        };
        let exponent = problem.growth.as_ref().and_then(|growth| growth.exponent);
        let value = match self.marked {
            true => problem.score.unwrap_or(-1.0),
            false => exponent.unwrap_or(f64::from(tone == Tone::Good)),
        };
        let commonest = counts.iter().max_by_key(|(_, count)| **count).map(|(verdict, _)| *verdict);
        // While points are pending, the cell's text does not say that the build failed.
        let unbuilt = problem.build_failure().map(|_| Verdict::CompileError);
        let commonest = commonest.or(unbuilt.filter(|&it| self.marked && text != code(it)));
        Cell {
            tone,
            text,
            value,
            failure: commonest.filter(|&verdict| verdict != Verdict::GraderError),
            finding: (self.marked && problem.has_finding()).then(|| l.finding_cell(problem)),
            strip: runs.map(|run| (run[0].verdict, run.len())).collect(),
            title,
        }
    }
}
