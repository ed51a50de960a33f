//! The evidence: one page with no script that it depends on, which prints on its own.

use std::io::{self, Write};
use std::path::Path;

use askama::Template;

use super::words::percent;
use crate::copies::{Aliases, Clue, Copies, Match, Pair, Span};
use crate::report::files::save;
use crate::report::locale::Locale;
use crate::report::visible::visible;
use crate::results::{Results, SubmissionResult, Verdict};

/// The page's name in a folder of reports.
pub const PAGE: &str = "copies.html";
const ANONYMOUS_PAGE: &str = "copies-anonymous.html";

/// Sources are shown for the first pairs, up to about this many lines, so that a browser can open the page.
const MOST_LINES: usize = 60_000;
/// Passages take this many colours in turn.
const COLOURS: usize = 6;
const CASES_SHOWN: usize = 6;

/// Writes the evidence of `cotejo copies`.
pub fn page(copies: &Copies, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    Page::new(copies, l).write_into(out)
}

/// Writes a grading's evidence into its folder of reports, with names and without.
pub(in crate::report) fn pages(results: &Results, l: Locale, dir: &Path) -> io::Result<()> {
    let Some(copies) = &results.copies else { return Ok(()) };
    let mut named = Page::new(copies, l);
    for (pair, outputs) in copies.pairs.iter().zip(&mut named.outputs) {
        *outputs = pair.matches.iter().map(|it| same_outputs(results, pair, &it.problem)).collect();
    }
    named.anonymous_page = Some(ANONYMOUS_PAGE);
    save(&dir.join(PAGE), |out| named.write_into(out))?;
    let unnamed = Aliases::new(results.submissions.iter().map(|it| &*it.name)).apply(copies);
    let unnamed = Page { copies: &unnamed, anonymous_page: None, ..named };
    save(&dir.join(ANONYMOUS_PAGE), |out| unnamed.write_into(out))
}

/// The cases on which a pair prints one wrong output that few others print, each with the number of those.
fn same_outputs(results: &Results, pair: &Pair, problem: &str) -> Vec<(String, usize)> {
    let Some(at) = results.problems.iter().position(|info| info.name == problem) else {
        return Vec::new();
    };
    let digest = |submission: &'_ SubmissionResult, case: usize| -> Option<String> {
        let case = submission.problems.get(at)?.cases.get(case)?;
        let digest = &case.evidence.as_ref()?.output_digest;
        (case.verdict == Verdict::WrongAnswer && !digest.is_empty()).then(|| digest.clone())
    };
    let (both, others): (Vec<_>, Vec<_>) =
        results.submissions.iter().partition(|it| it.name == pair.a || it.name == pair.b);
    let [a, b] = both[..] else { return Vec::new() };
    let shared = results.problems[at].cases.iter().enumerate().filter_map(|(case, info)| {
        let output = Some(digest(a, case)?).filter(|it| digest(b, case).as_ref() == Some(it));
        output.as_ref()?;
        let alike = others.iter().filter(|other| digest(other, case) == output).count();
        (alike * 4 <= others.len()).then(|| (info.name.to_string(), alike))
    });
    let mut shared: Vec<_> = shared.collect();
    shared.sort_by_key(|(_, alike)| *alike);
    shared.truncate(CASES_SHOWN);
    shared
}

#[derive(Template)]
#[template(path = "copies.html")]
struct Page<'a> {
    l: Locale,
    copies: &'a Copies,
    /// How many of the pairs have their sources shown.
    shown: usize,
    /// By pair and match: the cases with the same wrong output.
    outputs: Vec<Vec<Vec<(String, usize)>>>,
    anonymous_page: Option<&'static str>,
}

/// One of two programs side by side.
struct Pane<'a> {
    owner: String,
    share: String,
    files: Vec<(&'a str, Vec<Line>)>,
}

#[derive(Default)]
struct Line {
    text: String,
    /// Its class in the style sheet.
    class: String,
    /// The numbers of the passages that start on it.
    starts: Vec<usize>,
}

impl<'a> Page<'a> {
    fn new(copies: &'a Copies, l: Locale) -> Self {
        let mut lines = 0;
        let fits = |pair: &&Pair| {
            let has_room = lines < MOST_LINES;
            let listings = pair.matches.iter().flat_map(|found| found.listings);
            let files = listings.flat_map(|at| &copies.listings[at].files);
            lines += files.map(|file| file.text.lines().count()).sum::<usize>();
            has_room
        };
        let shown = copies.pairs.iter().take_while(fits).count();
        let outputs = copies.pairs.iter().map(|it| vec![Vec::new(); it.matches.len()]).collect();
        Self { l, copies, shown, outputs, anonymous_page: None }
    }

    fn panes(&self, pair: &Pair, found: &Match) -> [Pane<'a>; 2] {
        [(0, pair.a.clone()), (1, self.l.partner(pair))].map(|(side, owner)| {
            let line = |text: &str| Line {
                text: visible(&text.replace('\t', "    ")).into_owned(),
                ..Line::default()
            };
            let files = self.copies.listings[found.listings[side]].files.iter();
            let mut files: Vec<(&str, Vec<Line>)> =
                files.map(|file| (&*file.path, file.text.lines().map(line).collect())).collect();
            for (passage, number) in found.passages.iter().zip(1..) {
                let Span { file, first, last } = passage.spans[side];
                let Some((_, lines)) = files.get_mut(file) else { continue };
                let within = first.saturating_sub(1)..last.min(lines.len());
                for (line, at) in lines.get_mut(within).into_iter().flatten().zip(first..) {
                    line.starts.extend((at == first).then_some(number));
                    line.class = match passage.common {
                        true => "common".to_owned(),
                        false => format!("m{}", number % COLOURS),
                    };
                }
            }
            Pane { owner, share: percent(found.shares[side]), files }
        })
    }

    /// Where each program has a clue.
    fn places(&self, found: &Match, clue: &Clue) -> [String; 2] {
        [0, 1].map(|side| {
            let Span { file, first, .. } = clue.spans[side];
            let file = self.copies.listings[found.listings[side]].files.get(file);
            format!("{}:{first}", file.map_or("", |file| &file.path))
        })
    }
}
