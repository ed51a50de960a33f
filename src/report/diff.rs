//! The windows around a first difference into rows to show, with the differing words marked.

use similar::{Algorithm, DiffTag, TextDiff, capture_diff_slices};

use super::visible::{clip, visible};
use crate::compare::{Difference, Mode, Rule, Window};

/// Bounds on what is compared, far above any window that cotejo writes: diffing is quadratic.
const MAX_LINES: usize = 100;
const MAX_COLUMNS: usize = 600;

/// Whose line a row shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Both,
    Expected,
    Actual,
}

impl Side {
    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Both => " ",
            Self::Expected => "-",
            Self::Actual => "+",
        }
    }
}

/// One line of a diff.
#[derive(Debug)]
pub(super) struct Row {
    pub side: Side,
    pub number: usize,
    /// Visible text, each piece with whether it differs.
    pub pieces: Vec<(bool, String)>,
}

pub(super) fn rows(difference: &Difference, rule: Rule) -> Vec<Row> {
    let Difference { expected, actual, line, .. } = difference;
    let (old, new) = (lines(expected, rule), lines(actual, rule));
    // Lines before the first difference match under the rule, even where their text differs.
    let agreed = match rule.mode {
        Mode::Lines | Mode::Exact if expected.first_line == actual.first_line => {
            line.saturating_sub(actual.first_line).min(old.len()).min(new.len())
        }
        _ => 0,
    };
    let keys = |lines: &[String]| -> Vec<String> {
        let key = |line: &String| if rule.ignore_case { line.to_lowercase() } else { line.clone() };
        lines[agreed..].iter().map(key).collect()
    };
    let mut ops = capture_diff_slices(Algorithm::Myers, &keys(&old), &keys(&new));
    // After a missing line the windows end at different places, which is not a second difference.
    let goes_on = |w: &Window| w.first_line.saturating_add(w.lines.len()) <= w.total_lines;
    let is_edge = |tag| match tag {
        DiffTag::Delete => goes_on(actual),
        DiffTag::Insert => goes_on(expected),
        DiffTag::Equal | DiffTag::Replace => false,
    };
    if ops.len() > 2 && ops.last().is_some_and(|op| is_edge(op.tag())) {
        ops.pop();
    }

    let row = |side, at: usize, pieces| {
        let window = if side == Side::Expected { expected } else { actual };
        Row { side, number: window.first_line.saturating_add(at), pieces }
    };
    let same = |at: usize| row(Side::Both, at, vec![(false, visible(&new[at]).into_owned())]);
    let mut rows: Vec<Row> = (0..agreed).map(same).collect();
    for op in ops {
        let (tag, olds, news) = op.as_tag_tuple();
        let (mut olds, mut news) = (olds.map(|at| at + agreed), news.map(|at| at + agreed));
        if tag == DiffTag::Equal {
            rows.extend(news.map(same));
            continue;
        }
        loop {
            let (left, right) = (olds.next(), news.next());
            let (wanted, got) = match (left, right) {
                (None, None) => break,
                (Some(left), Some(right)) => mark_words(&old[left], &new[right]),
                (Some(left), None) => (unpaired(&old[left]), Vec::new()),
                (None, Some(right)) => (Vec::new(), unpaired(&new[right])),
            };
            rows.extend(left.map(|at| row(Side::Expected, at, wanted)));
            rows.extend(right.map(|at| row(Side::Actual, at, got)));
        }
    }
    rows
}

fn lines(window: &Window, rule: Rule) -> Vec<String> {
    let ignored = |c| rule.mode != Mode::Exact && matches!(c, ' ' | '\t' | '\r');
    let lines = window.lines.iter().take(MAX_LINES);
    lines.map(|line| clip(line.trim_end_matches(ignored), MAX_COLUMNS).into_owned()).collect()
}

type Pieces = Vec<(bool, String)>;

fn unpaired(line: &str) -> Pieces {
    vec![piece(line.trim().is_empty(), if line.is_empty() { "⏎" } else { line })]
}

fn piece(differs: bool, text: &str) -> (bool, String) {
    let text = visible(text);
    (differs, if differs { text.replace(' ', "·") } else { text.into_owned() })
}

fn mark_words(old: &str, new: &str) -> (Pieces, Pieces) {
    if old.is_empty() || new.is_empty() {
        return (unpaired(old), unpaired(new));
    }
    let diff = TextDiff::from_words(old, new);
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for op in diff.ops() {
        let (tag, olds, news) = op.as_tag_tuple();
        let old: String = olds.filter_map(|at| diff.old_slice(at)).collect();
        let new: String = news.filter_map(|at| diff.new_slice(at)).collect();
        for (pieces, text) in [(&mut left, old), (&mut right, new)] {
            if !text.is_empty() {
                pieces.push(piece(tag != DiffTag::Equal, &text));
            }
        }
    }
    (left, right)
}
