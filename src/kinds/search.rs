//! What all shrinkers share: keeping the best input so far, cutting pieces out of it, and lowering its numbers.
//!
//! Every question costs a run of a student's program, so large steps come first and no input is asked about twice.

use std::collections::HashSet;
use std::ops::Range;

use super::about::Settings;
use super::kind::{Fails, Kind};

/// An input as values.
pub(super) trait Draft: Clone {
    fn render(&self) -> String;
}

pub(super) struct Search<'a, D> {
    kind: &'a dyn Kind,
    fails: Fails<'a>,
    /// The smallest input that is known to fail.
    pub(super) best: D,
    text: String,
    /// Whether the first input kept to the statement's bounds, so that all must.
    bounded: bool,
    /// The inputs that were tried.
    asked: HashSet<blake3::Hash>,
    /// Whether this round has found a better input.
    gained: bool,
    out_of_time: bool,
}

impl<'a, D: Draft> Search<'a, D> {
    /// Repeats `round` on `draft`, the values of `input`, until it gains nothing, and gives the best input.
    pub(super) fn run(
        kind: &'a dyn Kind,
        input: &str,
        draft: Option<D>,
        fails: Fails<'a>,
        round: fn(&mut Self),
    ) -> String {
        let (Some(best), Some(bounded)) = (draft, within_bounds(kind, input)) else {
            return input.to_owned();
        };
        let asked = HashSet::from([blake3::hash(input.as_bytes())]);
        let mut search = Self {
            kind,
            fails,
            best,
            text: input.to_owned(),
            bounded,
            asked,
            gained: true,
            out_of_time: false,
        };
        while std::mem::take(&mut search.gained) && !search.out_of_time {
            round(&mut search);
        }
        search.text
    }

    pub(super) fn gained(&self) -> bool {
        self.gained
    }

    /// Changes a copy of the best input, and keeps it if it is valid and still fails. Says whether the best input now has the change.
    pub(super) fn attempt(&mut self, change: impl FnOnce(&mut D)) -> bool {
        if self.out_of_time {
            return false;
        }
        let mut draft = self.best.clone();
        change(&mut draft);
        let text = draft.render();
        if text == self.text {
            self.best = draft;
            return true;
        }
        // An earlier best input is refused too, which rules out going round in circles.
        if !self.asked.insert(blake3::hash(text.as_bytes())) {
            return false;
        }
        if !within_bounds(self.kind, &text).is_some_and(|within| within || !self.bounded) {
            return false;
        }
        let answer = (self.fails)(&text);
        self.out_of_time = answer.is_none();
        if answer == Some(true) {
            (self.best, self.text) = (draft, text);
            self.gained = true;
        }
        answer == Some(true)
    }

    /// Tries `cut` on halves of the `len` parts, then on quarters and so on down to single parts, last first.
    pub(super) fn cut(&mut self, len: impl Fn(&D) -> usize, cut: impl Fn(&mut D, Range<usize>)) {
        let mut size = len(&self.best);
        loop {
            size = size.min(len(&self.best)).div_ceil(2);
            let mut end = len(&self.best);
            while end > 0 && !self.out_of_time {
                let start = end.saturating_sub(size);
                self.attempt(|draft| cut(draft, start..end));
                end = start.min(len(&self.best));
            }
            if size <= 1 {
                return;
            }
        }
    }

    /// Tries `change` on each of the `len` parts, last first.
    pub(super) fn each(&mut self, len: impl Fn(&D) -> usize, change: impl Fn(&mut D, usize)) {
        for index in (0..len(&self.best)).rev() {
            if index < len(&self.best) {
                self.attempt(|draft| change(draft, index));
            }
        }
    }

    /// Lowers one column of numbers towards `least`: all to it, or else to their ranks, which keeps every comparison.
    pub(super) fn level(&mut self, least: u32, column: impl Fn(&mut D) -> Vec<&mut u32>) {
        if !self
            .attempt(|draft| column(draft).into_iter().for_each(|value| *value = least.min(*value)))
        {
            self.attempt(|draft| rank(column(draft), least));
        }
    }

    /// Lowers each number of a column as far as it goes, by bisection.
    pub(super) fn lower(&mut self, least: u32, column: impl Fn(&mut D) -> Vec<&mut u32>) {
        let values: Vec<u32> = column(&mut self.best).into_iter().map(|value| *value).collect();
        for (index, value) in values.into_iter().enumerate() {
            self.bisect(least, value, |draft, lower| *column(draft)[index] = lower);
        }
    }

    /// Lowers one number, now `value`, that `set` changes.
    pub(super) fn bisect(&mut self, mut least: u32, mut value: u32, set: impl Fn(&mut D, u32)) {
        let mut next = least;
        while least < value && !self.out_of_time {
            if self.attempt(|draft| set(draft, next)) {
                value = next;
            } else {
                least = next + 1;
            }
            next = least + value.saturating_sub(least) / 2;
        }
    }
}

/// Replaces numbers by their ranks, counted from `least`. None grows.
pub(super) fn rank(values: Vec<&mut u32>, least: u32) {
    let mut distinct: Vec<u32> =
        values.iter().map(|value| **value).filter(|value| *value >= least).collect();
    distinct.sort_unstable();
    distinct.dedup();
    for value in values {
        if let Ok(rank) = distinct.binary_search(value) {
            *value = least + rank as u32;
        }
    }
}

/// `None` if the input is not valid.
fn within_bounds(kind: &dyn Kind, input: &str) -> Option<bool> {
    Some(kind.solve(input, &Settings::new(), &mut std::io::sink()).ok()?.out_of_bounds().is_empty())
}
