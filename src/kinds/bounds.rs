//! Collects the statement's bounds that an input breaks.

use std::ops::RangeInclusive;

use super::kind::OutOfBounds;
use crate::text::line_at;

/// The first breach of each bound.
pub(super) struct Breaches<'a> {
    input: &'a str,
    found: Vec<(&'static str, OutOfBounds)>,
}

impl<'a> Breaches<'a> {
    pub(super) fn new(input: &'a str) -> Self {
        Self { input, found: Vec::new() }
    }

    /// Notes `value` if it is outside `bounds`. `at` gives its offset.
    #[inline]
    pub(super) fn range(
        &mut self,
        name: &'static str,
        value: u32,
        bounds: RangeInclusive<u64>,
        at: impl Fn() -> usize,
    ) {
        if !bounds.contains(&value.into()) {
            let (least, most) = bounds.into_inner();
            self.note(name, at, || {
                format!("{name} is {value}, outside the statement's {least} to {most}")
            });
        }
    }

    /// Notes a breach, unless the bound of that name has one already.
    pub(super) fn note(
        &mut self,
        name: &'static str,
        at: impl Fn() -> usize,
        message: impl Fn() -> String,
    ) {
        if self.found.iter().all(|(noted, _)| *noted != name) {
            self.found
                .push((name, OutOfBounds { line: line_at(self.input, at()), message: message() }));
        }
    }

    pub(super) fn into_list(self) -> Vec<OutOfBounds> {
        self.found.into_iter().map(|(_, breach)| breach).collect()
    }
}
