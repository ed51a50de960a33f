//! Finds the first place where two outputs differ. The verdict, the diff and the clues all start here.

use super::word::{self, is_blank, is_space, line_end, line_start, skip, trim_end};
use super::{Mode, Rule, unordered};

/// A byte offset in each output. One at the output's end means that it has nothing to offer there.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    pub expected: usize,
    pub actual: usize,
}

pub(super) fn first_difference(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Spot> {
    if expected == actual {
        return None;
    }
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

/// Runs over what is identical without looking for lines, and stops to think only where bytes differ.
fn by_lines(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Spot> {
    let exact = rule.mode == Mode::Exact;
    let (expected, actual) =
        if exact { (expected, actual) } else { (trim_end(expected), trim_end(actual)) };
    let (mut e, mut a) = (0, 0);
    loop {
        let common = common_prefix(&expected[e..], &actual[a..]);
        let spot = Spot { expected: e + common, actual: a + common };
        e = skip(expected, spot.expected, |byte| !exact && is_blank(byte));
        a = skip(actual, spot.actual, |byte| !exact && is_blank(byte));
        if !(ends_line(expected, e) && ends_line(actual, a)) {
            if rule.tolerance.is_none() && !rule.ignore_case {
                return Some(spot);
            }
            let start = (line_start(expected, spot.expected), line_start(actual, spot.actual));
            (e, a) = (line_end(expected, e), line_end(actual, a));
            let [wanted, found] = [&expected[start.0..e], &actual[start.1..a]]
                .map(|line| if exact { line } else { trim_end(line) });
            if let Some(at) = word::diverge(wanted, found, rule) {
                return Some(within_words(expected, start.0 + at.0, actual, start.1 + at.1));
            }
        }
        match (e < expected.len(), a < actual.len()) {
            (false, false) => return None,
            (true, true) => (e, a) = (e + 1, a + 1),
            _ => return Some(Spot { expected: e, actual: a }),
        }
    }
}

fn by_words(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Spot> {
    let (mut e, mut a) = (0, 0);
    loop {
        let start = (skip(expected, e, is_space), skip(actual, a, is_space));
        e = skip(expected, start.0, |byte| !is_space(byte));
        a = skip(actual, start.1, |byte| !is_space(byte));
        if !word::same(&expected[start.0..e], &actual[start.1..a], rule) {
            return Some(within_words(expected, start.0, actual, start.1));
        }
        if e == start.0 {
            return None;
        }
    }
}

/// Moves past what two differing words share, so that the difference shows even in a long one.
fn within_words(expected: &[u8], e: usize, actual: &[u8], a: usize) -> Spot {
    let common = common_prefix(&expected[e..], &actual[a..]);
    Spot { expected: e + common, actual: a + common }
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
