//! The view of `grade`: the class as a table, then what needs the teacher.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::table::{self, Column};
use super::{cases, findings, notices, summary};
use crate::report::locale::Locale;
use crate::report::scorecard::scorecard;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, padding, style};
use crate::report::tone::Tone;
use crate::report::words::Matter;
use crate::results::Results;

const ENTRIES_SHOWN: usize = 12;

pub(super) fn class(results: &Results, verbose: bool, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    for submission in results.submissions.iter().filter(|_| verbose) {
        screen.line(&[(FAINT, "── "), (STRONG, &submission.name)])?;
        cases::details(results, submission, false, screen)?;
        if submission.reviews().any(|(.., review)| !review.remarks.is_empty()) {
            scorecard(results, submission, screen)?;
            screen.blank()?;
        }
    }
    if !results.submissions.is_empty() {
        let (names, problems, total) = columns(results, l);
        table::draw(names, problems, total, &l.legend(results), screen)?;
    }
    if results.setup.deep {
        findings::findings(results, screen)?;
    }
    let matters = l.matters(results);
    for matter in &matters {
        attention(matter, if verbose { usize::MAX } else { ENTRIES_SHOWN }, screen)?;
    }
    if !matters.is_empty() {
        screen.blank()?;
    }
    notices(results, screen)?;
    if !results.setup.deep {
        screen.line(&[(
            FAINT,
            l.pick(
                "Add --deep to look for faults that these cases miss.",
                "Con --deep se buscan fallos que estos casos no detectan.",
            ),
        )])?;
    }
    summary(results, screen)
}

fn columns(results: &Results, l: Locale) -> (Column, Vec<Column>, Column) {
    let rows = || results.submissions.iter();
    let names = Column::of_names(results, l, l.pick("mean", "promedio"));
    let problems = results.problems.iter().enumerate().map(|(index, info)| {
        let cells = rows().map(|submission| match submission.problems.get(index) {
            Some(problem) => {
                let colour = match Tone::of_mark(problem.score, problem.max_score, problem.pending)
                {
                    Tone::Bad if problem.score > Some(0.0) => PLAIN,
                    tone => style(tone),
                };
                (colour, l.cell(problem))
            }
            None => (PLAIN, String::new()),
        });
        Column::new(&info.name, cells, l.mean_cell(results, Some(index)))
    });
    let max = results.max_score();
    let totals = rows().map(|s| (STRONG, l.total_cell(s)));
    let foot = l.mean_cell(results, None);
    (names, problems.collect(), Column::new(&format!("total/{}", l.number(max)), totals, foot))
}

fn attention(matter: &Matter, most: usize, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    let colour = style(if matter.blocking { Tone::Bad } else { Tone::Open });
    let names = l.some_of(&matter.names(), most);
    if matter.only_names() && matter.message.is_empty() {
        let colon = if matter.title.ends_with('?') { "" } else { ":" };
        return screen.paragraph(
            (colour, "! "),
            colour.bold(),
            &format!("{}{colon} {names}", matter.title),
        );
    }
    screen.paragraph((colour, "! "), colour.bold(), &matter.title)?;
    for line in matter.message.lines() {
        screen.line(&[(FAINT, "  │ "), (PLAIN, line)])?;
    }
    if matter.only_names() {
        return screen.paragraph((PLAIN, "  "), PLAIN, &names);
    }
    let most = if matter.blocking { usize::MAX } else { most };
    let shown = &matter.entries[..matter.entries.len().min(most)];
    let width = shown.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(30);
    for (name, detail) in shown {
        screen.paragraph((PLAIN, &format!("  {name}{}  ", padding(name, width))), PLAIN, detail)?;
    }
    match matter.entries.len() - shown.len() {
        0 => Ok(()),
        more => screen.line(&[(
            FAINT,
            &tr!(l, "  and {more} more: see --html", "  y {more} más: ver --html"),
        )]),
    }
}
