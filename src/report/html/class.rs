//! The teacher's page: the class as a grid, and what stands out in it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use askama::Template;

use super::{Card, page_path, verdict_class};
use crate::report::feedback;
use crate::report::locale::Locale;
use crate::report::tone::Tone;
use crate::report::visible::visible;
use crate::report::words::{Matter, code};
use crate::results::{ProblemResult, Results, Verdict};

const BINS: usize = 10;
const CASES_SHOWN: usize = 8;
const OUTPUTS_SHOWN: usize = 12;

#[derive(Template)]
#[template(path = "class.html")]
pub(super) struct Page<'a> {
    l: Locale,
    results: &'a Results,
    marked: bool,
    /// The path of each submission's page, by its name.
    pages: HashMap<&'a str, String>,
    matters: Vec<Matter<'a>>,
}

struct Cell {
    tone: Tone,
    text: String,
    /// What it sorts by.
    value: f64,
    /// The commonest failure among its cases.
    failure: Option<Verdict>,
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
    pub(super) fn new(results: &'a Results, l: Locale) -> Self {
        let pages = results.submissions.iter().map(|it| (&*it.name, page_path(it))).collect();
        let mut matters = l.matters(results);
        matters.extend(results.failing_alike().into_iter().map(|(problem, names)| Matter {
            title: l.alike(problem, names.len()),
            blocking: false,
            message: "",
            link: None,
            entries: names.into_iter().map(|name| (name, String::new())).collect(),
        }));
        Self { l, results, marked: results.command.runs_cases(), pages, matters }
    }

    fn page(&self, name: &str) -> &str {
        self.pages.get(name).map_or("", String::as_str)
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

    fn shared_outputs(&self) -> Vec<(Card<'a>, Vec<&'a str>)> {
        let l = self.l;
        let groups = self.results.shared_outputs().into_iter().take(OUTPUTS_SHOWN).map(|group| {
            let mut section = feedback::case(group.info, group.result, l);
            section.title = l.submissions(group.names.len());
            (Card { l, section, open: false }, group.names)
        });
        groups.collect()
    }

    /// The verdicts that the grid shows by their own code.
    fn verdicts(&self) -> BTreeSet<Verdict> {
        let verdicts = self.results.cases().map(|case| case.verdict);
        verdicts.filter(|&verdict| verdict != Verdict::GraderError).collect()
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
        Cell {
            tone,
            text,
            value,
            failure: commonest.filter(|&verdict| verdict != Verdict::GraderError),
            strip: runs.map(|run| (run[0].verdict, run.len())).collect(),
            title,
        }
    }
}
