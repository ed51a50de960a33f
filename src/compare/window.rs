//! Cuts the few lines that show a difference out of outputs of any size.

use std::fmt::Write;

use super::locate::{Offsets, first_difference};
use super::word::{count_lines, line_end, line_start, trim_end};
use super::{Difference, Mode, Rule, Window};

/// Lines kept before the one that differs.
const BEFORE: usize = 2;
/// Lines kept from the one that differs.
const FROM: usize = 5;
/// Characters kept of a line.
const WIDTH: usize = 120;
/// Characters kept before a difference that lies far along its line.
const LEAD: usize = 40;

/// Where `actual` first fails to be the answer; `None` exactly when it [`matches`](super::matches).
pub fn difference(expected: &str, actual: &[u8], rule: &Rule) -> Option<Difference> {
    let mut offsets = first_difference(expected.as_bytes(), actual, rule)?;
    let inside = offsets.expected - expected.floor_char_boundary(offsets.expected);
    offsets = Offsets {
        expected: offsets.expected - inside,
        actual: offsets.actual.saturating_sub(inside),
    };
    let wanted = Side::new(expected.as_bytes(), offsets.expected, rule.mode);
    let found = Side::new(actual, offsets.actual, rule.mode);
    let (wanted, found) = (wanted.after_last_line(&found), found.after_last_line(&wanted));
    Some(Difference {
        line: found.line(),
        column: found.column() + 1,
        expected: wanted.window(&found),
        actual: found.window(&wanted),
    })
}

/// What counts of one output, and the offset of the difference: past the end for a line that it lacks.
#[derive(Clone, Copy)]
struct Side<'a> {
    text: &'a [u8],
    at: usize,
    mode: Mode,
}

impl<'a> Side<'a> {
    fn new(text: &'a [u8], at: usize, mode: Mode) -> Self {
        Self { text: if mode == Mode::Exact { text } else { trim_end(text) }, at, mode }
    }

    fn at_newline(&self) -> bool {
        self.text.get(self.at) == Some(&b'\n')
    }

    fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    /// Where one output ends with a line and the other goes on, the next line is what differs.
    fn after_last_line(self, other: &Self) -> Self {
        let moves = match self.mode {
            Mode::Exact => false,
            Mode::Lines if self.at == 0 || other.at == 0 => false,
            Mode::Lines => {
                self.at_end() && other.at_newline() || self.at_newline() && other.at_end()
            }
            Mode::Tokens => false,
            Mode::Unordered => self.at_end() && self.at > 0,
        };
        Self { at: self.at + usize::from(moves), ..self }
    }

    fn before(&self) -> &'a [u8] {
        &self.text[..self.at.min(self.text.len())]
    }

    fn past_end(&self) -> bool {
        self.at > self.text.len() && !self.text.is_empty()
    }

    fn line(&self) -> usize {
        memchr::memchr_iter(b'\n', self.before()).count() + 1 + usize::from(self.past_end())
    }

    /// How many characters of its line come before the difference.
    fn column(&self) -> usize {
        let before = self.before();
        let line = &before[line_start(before, before.len())..];
        if self.past_end() { 0 } else { characters(line).count() }
    }

    fn window(&self, other: &Self) -> Window {
        let (before, from) = if self.mode == Mode::Unordered { (0, 1) } else { (BEFORE, FROM) };
        let (line, total_lines) = (self.line(), count_lines(self.text));
        let first_line = line.saturating_sub(before).max(1);
        let skipped = memchr::memchr_iter(b'\n', self.text).take(first_line - 1).last();
        let mut start = skipped.map_or(0, |newline| newline + 1);
        let mut lines = Vec::new();
        for number in first_line..(line + from).min(total_lines + 1) {
            let end = line_end(self.text, start);
            let text = &self.text[start..end];
            let text = if self.mode == Mode::Exact { text } else { trim_end(text) };
            let mut shown = cut(text, if number == line { self.column() } else { 0 });
            let alone = self.mode == Mode::Exact && self.at_newline() && other.at_end();
            if number == line && alone {
                shown.push('↵');
            }
            lines.push(shown);
            start = end + 1;
        }
        Window { first_line, lines, total_lines }
    }
}

/// Each character of `text`, or each byte where it is not UTF-8.
fn characters(text: &[u8]) -> impl Iterator<Item = Result<char, u8>> {
    text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err))
    })
}

/// At most [`WIDTH`] characters of `line`, among them the one at `column`.
pub(super) fn cut(line: &[u8], column: usize) -> String {
    let from = if column + LEAD < WIDTH { 0 } else { column - LEAD };
    let mut shown = String::from(if from > 0 { "…" } else { "" });
    let mut rest = characters(line).skip(from);
    for character in rest.by_ref().take(WIDTH) {
        match character {
            Ok(character) => shown.push(character),
            Err(byte) => _ = write!(shown, "\\x{byte:02X}"),
        }
    }
    shown.extend(rest.next().map(|_| '…'));
    shown
}
