//! The view of `grade`: the class as a table, then what needs the teacher.

use std::io;
use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{cases, notices, summary};
use crate::report::locale::Locale;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, padding, style};
use crate::report::tone::Tone;
use crate::report::visible::{clip, visible};
use crate::report::words::Matter;
use crate::results::Results;

/// The header comes again after this many rows, so that one is always on the screen.
const ROWS_PER_HEADER: usize = 40;
const ENTRIES_SHOWN: usize = 12;

pub(super) fn class(results: &Results, verbose: bool, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    for submission in results.submissions.iter().filter(|_| verbose) {
        screen.line(&[(FAINT, "── "), (STRONG, &submission.name)])?;
        cases::details(results, submission, false, screen)?;
    }
    if !results.submissions.is_empty() {
        table(results, screen)?;
    }
    let matters = l.matters(results);
    for matter in &matters {
        attention(matter, if verbose { usize::MAX } else { ENTRIES_SHOWN }, screen)?;
    }
    if !matters.is_empty() {
        screen.blank()?;
    }
    notices(results, screen)?;
    summary(results, screen)
}

/// A header, a cell for each submission, and the mean.
struct Column {
    cells: Vec<(Style, String)>,
}

impl Column {
    fn new(head: &str, body: impl Iterator<Item = (Style, String)>, foot: String) -> Self {
        let head = (STRONG, visible(head).into_owned());
        Self { cells: [head].into_iter().chain(body).chain([(FAINT, foot)]).collect() }
    }

    fn width(&self) -> usize {
        self.cells.iter().map(|(_, text)| text.width()).max().unwrap_or(0)
    }
}

fn table(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    let (names, mut columns, total) = columns(results, l);
    let needed = |columns: &[Column], gap| columns.iter().map(|c| c.width() + gap).sum::<usize>();
    let room = screen.width.saturating_sub(total.width() + 2);
    let mut key = Vec::new();
    if names.width() + needed(&columns, 2) > room {
        key = shorten_headers(&mut columns);
    }
    let gap = if names.width() + needed(&columns, 2) > room { 1 } else { 2 };
    let name_width = names.width().min(room.saturating_sub(needed(&columns, gap)).max(16));

    for band in bands(&columns, room.saturating_sub(name_width), gap) {
        let band: Vec<_> = columns[band].iter().map(|c| (c, c.width() + gap)).collect();
        let band = [band, vec![(&total, total.width() + 2)]].concat();
        let last = names.cells.len() - 1;
        for row in 0..=last {
            let again = row > 1 && row < last && (row - 1) % ROWS_PER_HEADER == 0;
            for row in again.then_some(0).into_iter().chain([row]) {
                let name = fit(&names.cells[row].1, name_width);
                let mut cells = vec![(names.cells[row].0, padding(&name, name_width))];
                cells[0].1.insert_str(0, &name);
                for (column, width) in &band {
                    let (style, text) = &column.cells[row];
                    cells.push((*style, padding(text, *width) + text));
                }
                screen.line(&cells.iter().map(|(s, text)| (*s, &**text)).collect::<Vec<_>>())?;
            }
        }
        screen.blank()?;
    }
    for line in [key.join(", "), l.legend(results)].iter().filter(|line| !line.is_empty()) {
        screen.paragraph((PLAIN, ""), FAINT, line)?;
        screen.blank()?;
    }
    Ok(())
}

fn columns(results: &Results, l: Locale) -> (Column, Vec<Column>, Column) {
    let rows = || results.submissions.iter();
    let names = rows().map(|submission| (PLAIN, visible(&submission.name).into_owned()));
    let names = Column::new(l.pick("submission", "entrega"), names, tr!(l, "mean", "promedio"));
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

/// Cuts the middle of a name, since classmates' names often differ only at one end.
fn fit(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let tail = name.char_indices().rev().take(width / 3).last().map_or("", |(at, _)| &name[at..]);
    format!("{}{tail}", clip(name, width - tail.width()))
}

/// Shortens `ejercicio7` to `7`, or else numbers the long headers, and returns the key to them.
fn shorten_headers(columns: &mut [Column]) -> Vec<String> {
    let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let names: Vec<String> = columns.iter().map(|column| column.cells[0].1.clone()).collect();
    let common = names.first().map(|name| stem(name)).unwrap_or_default();
    let numbered = names.iter().all(|name| stem(name) == common && *name != common);
    let mut key = Vec::new();
    for (index, (column, name)) in columns.iter_mut().zip(&names).enumerate() {
        if numbered {
            column.cells[0].1 = name[common.len()..].to_owned();
        } else if name.width() > 6 {
            column.cells[0].1 = format!("#{}", index + 1);
            key.push(format!("#{} = {name}", index + 1));
        }
    }
    if numbered && !common.is_empty() {
        key.push(format!("N = {common}N"));
    }
    key
}

/// Splits the columns into runs that fit in `room`, each to be a table of its own.
fn bands(columns: &[Column], room: usize, gap: usize) -> Vec<Range<usize>> {
    let (mut bands, mut start, mut used) = (Vec::new(), 0, 0);
    for (index, column) in columns.iter().enumerate() {
        let width = column.width() + gap;
        if used + width > room && index > start {
            bands.push(start..index);
            (start, used) = (index, 0);
        }
        used += width;
    }
    bands.push(start..columns.len());
    bands
}

fn attention(matter: &Matter, most: usize, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    let colour = style(if matter.blocking { Tone::Bad } else { Tone::Open });
    screen.paragraph((colour, "! "), colour.bold(), &matter.title)?;
    for line in matter.message.lines() {
        screen.line(&[(FAINT, "  │ "), (PLAIN, line)])?;
    }
    if matter.only_names() {
        return screen.paragraph((PLAIN, "  "), PLAIN, &l.some_of(&matter.names(), most));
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
