//! A table with a row for each submission and a column for each problem, cut to fit the terminal.

use std::io;
use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::report::locale::Locale;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, padding};
use crate::report::visible::{clip, visible};
use crate::results::Results;

/// The header comes again after this many rows, so that one is always on the screen.
const ROWS_PER_HEADER: usize = 40;

/// A header, a cell for each submission, and a footer.
pub(super) struct Column {
    cells: Vec<(Style, String)>,
}

impl Column {
    pub fn new(head: &str, body: impl Iterator<Item = (Style, String)>, foot: String) -> Self {
        let head = (STRONG, visible(head).into_owned());
        Self { cells: [head].into_iter().chain(body).chain([(FAINT, foot)]).collect() }
    }

    /// The first column: the submissions' names.
    pub fn of_names(results: &Results, l: Locale, foot: &str) -> Self {
        let names = results.submissions.iter().map(|it| (PLAIN, visible(&it.name).into_owned()));
        Self::new(l.pick("submission", "entrega"), names, foot.to_owned())
    }

    fn width(&self) -> usize {
        self.cells.iter().map(|(_, text)| text.width()).max().unwrap_or(0)
    }
}

pub(super) fn draw(
    names: Column,
    mut columns: Vec<Column>,
    total: Column,
    legend: &str,
    screen: &mut Screen,
) -> io::Result<()> {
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
    for line in [&key.join(", "), legend].iter().filter(|line| !line.is_empty()) {
        screen.paragraph((PLAIN, ""), FAINT, line)?;
        screen.blank()?;
    }
    Ok(())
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
