//! An outline says which lines of an input repeat, and how often. It says nothing of what they hold.

use std::ops::Range;

use crate::draft::lines::Line;

/// A word of a row. The row is named by its place among the outline's steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::draft) struct Place {
    pub row: usize,
    pub word: usize,
}

/// How many times a block repeats, or how long a list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draft) enum Count {
    Fixed(usize),
    /// `times * of + plus`.
    Linear {
        of: Place,
        times: i64,
        plus: i64,
    },
    Product(Place, Place),
    /// 0 if the number is 0, and otherwise 1: the lines that a list of that length takes.
    OneIfAny(Place),
}

impl Count {
    /// Every count that could be made of the numbers at `places`, with its cost: the less usual, the higher.
    pub fn candidates(places: &[Place]) -> Vec<(Self, u32)> {
        let forms = [(1, 0, 0), (1, -1, 12), (1, 1, 22), (2, 0, 22)];
        let mut counts = Vec::new();
        for (times, plus, cost) in forms {
            counts.extend(places.iter().map(|&of| (Self::Linear { of, times, plus }, cost)));
        }
        for (at, &first) in places.iter().enumerate() {
            counts.extend(places[at..].iter().take(2).map(|&by| (Self::Product(first, by), 24)));
        }
        counts
    }

    pub fn places(self) -> Vec<Place> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Linear { of, .. } | Self::OneIfAny(of) => vec![of],
            Self::Product(first, second) => vec![first, second],
        }
    }

    pub fn value(self, number_at: impl Fn(Place) -> Option<i64>) -> Option<usize> {
        let value = match self {
            Self::Fixed(count) => return Some(count),
            Self::Linear { of, times, plus } => {
                number_at(of)?.checked_mul(times)?.checked_add(plus)
            }
            Self::OneIfAny(of) => Some(number_at(of)?.min(1)),
            Self::Product(first, second) => number_at(first)?.checked_mul(number_at(second)?),
        };
        value?.try_into().ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draft) enum Repeat<'a> {
    Times(Count),
    /// Up to a line with this text.
    Until(&'a str),
    ToTheEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draft) enum Step<'a> {
    Row,
    /// Starts a block, whose first step is always a row. So each pass reads a line, and reading ends.
    Open(Repeat<'a>),
    Close,
}

/// Which lines each step has read.
pub(in crate::draft) struct Reading {
    /// For a row, its lines. For a block, the lines of each run through all its passes. In order.
    pub spans: Vec<Vec<Range<usize>>>,
    /// The unread lines of each input that came to the outline's last step.
    pub rests: Vec<Range<usize>>,
    /// How many steps were taken.
    pub work: usize,
}

impl Reading {
    /// Follows the outline through `inputs`, which are in order. `None` if one of them does not fit.
    ///
    /// A block that is not closed yet is read once, so that the search can try an outline step by step.
    pub fn of(steps: &[Step], lines: &[Line], inputs: &[Range<usize>]) -> Result<Self, usize> {
        let reading = Self { spans: vec![Vec::new(); steps.len()], rests: Vec::new(), work: 0 };
        let mut reader = Reader { steps, lines, rest: 0..0, reading };
        for input in inputs {
            reader.rest = input.clone();
            match reader.read(0..steps.len()) {
                Some(true) => reader.reading.rests.push(reader.rest.clone()),
                Some(false) => {}
                None => return Err(reader.reading.work),
            }
        }
        Ok(reader.reading)
    }

    pub fn is_complete(&self) -> bool {
        self.rests.iter().all(Range::is_empty)
    }

    /// How many passes each run through a block made. Each pass reads the block's first row once.
    pub fn passes(&self, block: usize) -> Vec<usize> {
        let rows = &self.spans[block + 1];
        let passes = self.spans[block].iter().map(|run| {
            let later = &rows[rows.partition_point(|span| span.end <= run.start)..];
            let inside = later.iter().take_while(|span| span.start < run.end);
            inside.map(|span| span.end.min(run.end) - span.start.max(run.start)).sum()
        });
        passes.collect()
    }

    /// The number at `place`, as it was last read at or before the line `at`.
    pub fn number(&self, lines: &[Line], place: Place, at: usize) -> Option<i64> {
        let spans = &self.spans[place.row];
        let span = &spans[spans.partition_point(|span| span.start <= at).checked_sub(1)?];
        lines[at.min(span.end - 1)].integer(place.word)
    }
}

struct Reader<'a> {
    steps: &'a [Step<'a>],
    lines: &'a [Line<'a>],
    rest: Range<usize>,
    reading: Reading,
}

impl Reader<'_> {
    /// `Some(false)` if the input skips a block that is not closed yet.
    fn read(&mut self, mut steps: Range<usize>) -> Option<bool> {
        while let Some(step) = steps.next() {
            self.reading.work += 1;
            let Step::Open(repeat) = self.steps[step] else {
                self.take(step, 1)?;
                continue;
            };
            let count = match repeat {
                Repeat::Times(count) => Some(self.count(count).filter(|&n| n <= self.rest.len())?),
                _ => None,
            };
            let start = self.rest.start;
            let Some(close) = closing(self.steps, step) else {
                if count == Some(0) || self.is_over(repeat) {
                    return Some(false);
                }
                continue;
            };
            match count {
                Some(count) if close == step + 2 => self.take(step + 1, count)?,
                Some(count) => (0..count).try_for_each(|_| self.read(step + 1..close).map(drop))?,
                None if repeat == Repeat::ToTheEnd && close == step + 2 => {
                    self.take(step + 1, self.rest.len())?;
                }
                None => {
                    while !self.is_over(repeat) {
                        self.read(step + 1..close)?;
                    }
                }
            }
            self.reading.spans[step].push(start..self.rest.start);
            if let Repeat::Until(_) = repeat {
                self.rest.start += 1;
            }
            steps.start = close + 1;
        }
        Some(true)
    }

    fn count(&self, count: Count) -> Option<usize> {
        count.value(|at| self.lines[self.reading.spans[at.row].last()?.end - 1].integer(at.word))
    }

    fn is_over(&self, repeat: Repeat) -> bool {
        match repeat {
            Repeat::Times(_) => false,
            Repeat::Until(end) => !self.rest.is_empty() && self.lines[self.rest.start].text == end,
            Repeat::ToTheEnd => self.rest.is_empty(),
        }
    }

    fn take(&mut self, row: usize, count: usize) -> Option<()> {
        if count > self.rest.len() {
            return None;
        }
        let taken = self.rest.start..self.rest.start + count;
        self.rest.start = taken.end;
        match self.reading.spans[row].last_mut() {
            Some(last) if last.end == taken.start => last.end = taken.end,
            _ if count == 0 => {}
            _ => self.reading.spans[row].push(taken),
        }
        Some(())
    }
}

/// The step that closes the block opened at `open`.
pub(in crate::draft) fn closing(steps: &[Step], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..steps.len()).find(|&at| {
        match steps[at] {
            Step::Open(_) => depth += 1,
            Step::Close => depth -= 1,
            Step::Row => {}
        }
        depth == 0
    })
}

/// The blocks that repeat the step `at`, outermost first. One that only leaves out an empty list does not.
pub(in crate::draft) fn loops_around(steps: &[Step], at: usize) -> Vec<usize> {
    let mut blocks = blocks_around(steps, at);
    blocks.retain(|&open| !matches!(steps[open], Step::Open(Repeat::Times(Count::OneIfAny(_)))));
    blocks
}

/// The blocks around the step `at`, outermost first.
pub(super) fn blocks_around(steps: &[Step], at: usize) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, step) in steps[..at].iter().enumerate() {
        match step {
            Step::Open(_) => open.push(index),
            Step::Close => drop(open.pop()),
            Step::Row => {}
        }
    }
    open
}

/// The earlier rows that have one current line at the step `at`: those that no closed block holds.
pub(in crate::draft) fn rows_in_scope(steps: &[Step], at: usize) -> Vec<usize> {
    let around = blocks_around(steps, at);
    (0..at)
        .filter(|&row| steps[row] == Step::Row && around.starts_with(&blocks_around(steps, row)))
        .collect()
}
