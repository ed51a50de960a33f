//! All the inputs of a problem as one list of lines, each with a summary that is quick to compare.
//!
//! A line's place in the list is its position everywhere else in this module. Blank lines are left out.

use std::ops::Range;

use super::NoDraft;

/// Drafting takes up to 80 bytes for each word, so this bounds its memory.
pub(super) const MAX_WORDS: usize = 16_000_000;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without blanks at either end.
    pub text: &'a str,
    /// How many words it has.
    pub width: u32,
    /// A bit for each word that is not a number. The last bit stands for all the words from there on.
    pub non_numbers: u32,
    /// The first later line that differs in `width` or `non_numbers`, or the end of the input.
    pub alike_until: u32,
}

impl<'a> Line<'a> {
    pub fn words(&self) -> std::str::SplitAsciiWhitespace<'a> {
        self.text.split_ascii_whitespace()
    }

    pub fn first(&self) -> &'a str {
        self.words().next().unwrap_or_default()
    }

    pub fn last(&self) -> &'a str {
        self.words().next_back().unwrap_or_default()
    }

    pub fn integer(&self, word: usize) -> Option<i64> {
        self.words().nth(word)?.parse().ok()
    }
}

pub(super) struct Lines<'a> {
    pub all: Vec<Line<'a>>,
    /// The lines of each input.
    pub inputs: Vec<Range<usize>>,
}

impl<'a> Lines<'a> {
    pub fn of(inputs: &[&'a str]) -> Result<Self, NoDraft> {
        let mut lines = Self { all: Vec::new(), inputs: Vec::new() };
        let mut words = 0;
        for input in inputs {
            let start = lines.all.len();
            for text in input.lines().map(str::trim_ascii).filter(|text| !text.is_empty()) {
                let mut line = Line { text, width: 0, non_numbers: 0, alike_until: 0 };
                for word in line.words() {
                    line.non_numbers |= u32::from(decimals(word).is_none()) << line.width.min(31);
                    line.width += 1;
                    words += 1;
                    if words > MAX_WORDS {
                        return Err(NoDraft::TooLarge);
                    }
                }
                lines.all.push(line);
            }
            let end = lines.all.len();
            for at in (start..end).rev() {
                let line = lines.all[at];
                let alike =
                    |next: &&Line| (next.width, next.non_numbers) == (line.width, line.non_numbers);
                lines.all[at].alike_until =
                    lines.all.get(at + 1).filter(alike).map_or(at as u32 + 1, |n| n.alike_until);
            }
            lines.inputs.push(start..end);
        }
        Ok(lines)
    }
}

/// How many digits follow the point, if the word is a number: `-12` has none and `0.50` has two.
pub(super) fn decimals(word: &str) -> Option<usize> {
    let digits = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
    let word = word.strip_prefix('-').unwrap_or(word).as_bytes();
    match word.iter().position(|byte| !byte.is_ascii_digit()) {
        None => (!word.is_empty()).then_some(0),
        Some(point) => (point > 0 && word[point] == b'.' && digits(&word[point + 1..]))
            .then(|| word.len() - point - 1),
    }
}
