//! Finds the first place where two outputs differ. The verdict, the diff and the clues all start here.

use super::word::{self, is_blank, is_space, line_end, line_start, skip, trim_end};
use super::{Mode, Rule, unordered};

/// A byte offset in each output. An offset at an output's end means that the other output has something more.
#[derive(Debug, Clone, Copy)]
pub(super) struct Offsets {
    pub expected: usize,
    pub actual: usize,
}

pub(super) fn first_difference(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Offsets> {
    if expected == actual {
        return None;
    }
    match rule.foreign.and_then(|foreign| foreign.accepts(expected, actual)) {
        Some(true) => None,
        Some(false) => by_mode(expected, actual, rule).or(Some(Offsets { expected: 0, actual: 0 })),
        None => by_mode(expected, actual, rule),
    }
}

fn by_mode(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Offsets> {
    // Right outputs nearly always agree line by line, which is the quickest thing to check.
    match rule.mode {
        Mode::Lines | Mode::Exact => by_lines(expected, actual, rule),
        Mode::Tokens => {
            by_lines(expected, actual, rule).and_then(|_| by_words(expected, actual, rule))
        }
        Mode::Unordered => by_lines(expected, actual, rule)
            .and_then(|_| unordered::unmatched(expected, actual, rule)),
    }
}

/// Skips identical bytes without looking for lines. Only where bytes differ does it ask whether the rule allows that.
fn by_lines(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Offsets> {
    let exact = rule.mode == Mode::Exact;
    let (expected, actual) =
        if exact { (expected, actual) } else { (trim_end(expected), trim_end(actual)) };
    let (mut in_expected, mut in_actual) = (0, 0);
    loop {
        let common = common_prefix(&expected[in_expected..], &actual[in_actual..]);
        let offsets = Offsets { expected: in_expected + common, actual: in_actual + common };
        in_expected = skip(expected, offsets.expected, |byte| !exact && is_blank(byte));
        in_actual = skip(actual, offsets.actual, |byte| !exact && is_blank(byte));
        if !(ends_line(expected, in_expected) && ends_line(actual, in_actual)) {
            if rule.tolerance.is_none() && !rule.ignore_case && rule.foreign.is_none() {
                return Some(offsets);
            }
            let start =
                (line_start(expected, offsets.expected), line_start(actual, offsets.actual));
            (in_expected, in_actual) =
                (line_end(expected, in_expected), line_end(actual, in_actual));
            let [wanted, found] = [&expected[start.0..in_expected], &actual[start.1..in_actual]]
                .map(|line| if exact { line } else { trim_end(line) });
            if let Some(at) = word::first_different_piece(wanted, found, rule) {
                return Some(within_words(expected, start.0 + at.0, actual, start.1 + at.1));
            }
        }
        match (in_expected < expected.len(), in_actual < actual.len()) {
            (false, false) => return None,
            (true, true) => (in_expected, in_actual) = (in_expected + 1, in_actual + 1),
            _ => return Some(Offsets { expected: in_expected, actual: in_actual }),
        }
    }
}

fn by_words(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Offsets> {
    let (mut in_expected, mut in_actual) = (0, 0);
    loop {
        let start = (skip(expected, in_expected, is_space), skip(actual, in_actual, is_space));
        in_expected = skip(expected, start.0, |byte| !is_space(byte));
        in_actual = skip(actual, start.1, |byte| !is_space(byte));
        if !word::same(&expected[start.0..in_expected], &actual[start.1..in_actual], rule) {
            return Some(within_words(expected, start.0, actual, start.1));
        }
        if in_expected == start.0 {
            return None;
        }
    }
}

/// Moves past what two differing words share, so that the difference shows even in a long one.
fn within_words(expected: &[u8], in_expected: usize, actual: &[u8], in_actual: usize) -> Offsets {
    let common = common_prefix(&expected[in_expected..], &actual[in_actual..]);
    Offsets { expected: in_expected + common, actual: in_actual + common }
}

fn ends_line(text: &[u8], at: usize) -> bool {
    text.get(at).is_none_or(|&byte| byte == b'\n')
}

/// Compares sixteen bytes at a time, which is about one line of a typical output.
fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let mut count = 0;
    for (l, r) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        match u128::from_le_bytes(*l) ^ u128::from_le_bytes(*r) {
            0 => count += 16,
            bits => return count + bits.trailing_zeros() as usize / 8,
        }
    }
    count + left[count..].iter().zip(&right[count..]).take_while(|(l, r)| l == r).count()
}
