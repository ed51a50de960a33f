//! Finds the simplest outlines that fit some inputs: a best-first search that adds one step at a time.
//!
//! Each step has a cost, and so has each row whose lines are unlike each other. The costs rank what statements usually
//! do. They do not grow with the inputs, or a large input would pay for any accident, such as a first line of its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::outline::{Count, Place, Reading, Repeat, Step, blocks_around, closing, rows_in_scope};
use super::shape::{List, Row, Shape, Words};
use crate::draft::lines::Line;

const ROW: u32 = 10;
const COUNTED: u32 = 4;
/// For a block of more than one row.
const BLOCK: u32 = 15;
/// For a list that may have no items, and so no line.
const MAY_BE_EMPTY: u32 = 10;
const SENTINEL: u32 = 22;
const TO_THE_END: u32 = 34;
const FIXED: u32 = 36;
/// Outlines that cost this little more than the best are returned too.
pub(super) const CLOSE_ENOUGH: u32 = 11;

const MAX_STEPS: usize = 40;
const MAX_DEPTH: usize = 3;
/// In steps taken and words looked at. It bounds the search's time and memory, and is the same on every machine.
const BUDGET: usize = 6_000_000;
/// A row's shape is judged by about this many of its lines.
const GLANCE: usize = 240;

/// An outline that reads all the inputs.
pub(super) struct Found<'a> {
    pub steps: Vec<Step<'a>>,
    pub cost: u32,
}

#[derive(Clone, Default)]
struct Partial<'a> {
    steps: Vec<Step<'a>>,
    /// For each step, its own cost and that of its shape.
    costs: Vec<(u32, u32)>,
    /// For each step, how many of its first words are fields that could be counts.
    fields: Vec<usize>,
}

impl Partial<'_> {
    fn cost(&self) -> u32 {
        self.costs.iter().map(|(step, shape)| step + shape).sum()
    }
}

/// One more step to try after a partial outline.
struct Move<'a> {
    after: usize,
    step: Step<'a>,
    cost: u32,
}

struct Search<'s, 'a> {
    lines: &'s [Line<'a>],
    inputs: &'s [Range<usize>],
    partials: Vec<Partial<'a>>,
    moves: Vec<Move<'a>>,
    /// The least that each move can cost in all, and its place in `moves`.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    found: Vec<Found<'a>>,
    work: usize,
}

/// The cheapest outlines, best first.
pub(super) fn search<'a>(lines: &[Line<'a>], inputs: &[Range<usize>]) -> Vec<Found<'a>> {
    let (partials, moves, queue, found) = Default::default();
    let mut search = Search { lines, inputs, partials, moves, queue, found, work: 0 };
    search
        .offer(Partial::default(), &Reading { spans: Vec::new(), rests: inputs.to_vec(), work: 0 });
    while let Some(Reverse((cost, next))) = search.queue.pop() {
        if search.work > BUDGET || cost > search.limit() {
            break;
        }
        let Move { after, step, cost } = search.moves[next];
        if let Some((partial, reading)) = search.extend(&search.partials[after].clone(), step, cost)
        {
            search.offer(partial, &reading);
        }
    }
    let limit = search.limit();
    search.found.retain(|found| found.cost <= limit);
    search.found.sort_by_key(|found| found.cost);
    search.found
}

impl<'a> Search<'_, 'a> {
    fn limit(&self) -> u32 {
        self.found.iter().map(|found| found.cost + CLOSE_ENOUGH).min().unwrap_or(u32::MAX)
    }

    /// Adds a step, if the inputs allow it. A block opens together with its first row.
    fn extend(
        &mut self,
        partial: &Partial<'a>,
        step: Step<'a>,
        cost: u32,
    ) -> Option<(Partial<'a>, Reading)> {
        let mut next = partial.clone();
        let end = next.steps.len();
        let changed = match step {
            Step::Close => *blocks_around(&next.steps, end).last()?,
            _ => end,
        };
        next.steps.push(step);
        next.costs.push((cost, 0));
        if let Step::Open(_) = step {
            next.steps.push(Step::Row);
            next.costs.push((ROW, 0));
        }
        next.fields.resize(next.steps.len(), 0);
        let reading = Reading::of(&next.steps, self.lines, self.inputs);
        self.work += 40 + reading.as_ref().map_or_else(|work| *work, |reading| reading.work);
        let reading = reading.ok()?;
        for row in (changed..next.steps.len()).filter(|&row| next.steps[row] == Step::Row) {
            let seen = glance(self.lines, &reading.spans[row]);
            self.work += seen.iter().map(|&at| 1 + self.lines[at].text.len() / 16).sum::<usize>();
            let is_first_pass = blocks_around(&next.steps, row)
                .iter()
                .any(|&open| closing(&next.steps, open).is_none());
            let shape = shape_of(&next.steps, &next.fields, row, self.lines, &reading, &seen);
            (next.fields[row], next.costs[row].1) = match shape {
                Some((shape, cost)) if is_first_pass => (countable(&shape), cost.min(8)),
                Some((shape, cost)) => (countable(&shape), cost),
                // The first lines of a block are too few to show its keywords.
                None if is_first_pass && !seen.is_empty() => (0, 8),
                None => return None,
            };
        }
        Some((next, reading))
    }

    /// Keeps a partial outline if it is complete, and otherwise queues each step that could follow.
    fn offer(&mut self, partial: Partial<'a>, reading: &Reading) {
        let rests = &reading.rests;
        let end = partial.steps.len();
        let around = blocks_around(&partial.steps, end);
        let so_far = partial.cost();
        if around.is_empty() && rests.iter().all(Range::is_empty) {
            let cost = so_far + self.doubt(&partial.steps);
            self.found.push(Found { steps: partial.steps, cost });
            return;
        }
        let mut moves = Vec::new();
        if !around.is_empty() {
            moves.push((Step::Close, 0));
        }
        let is_one_list = end >= 2
            && matches!(partial.steps[end - 2], Step::Open(Repeat::Times(Count::OneIfAny(_))));
        if end < MAX_STEPS && !is_one_list && rests.iter().any(|rest| !rest.is_empty()) {
            let block = if around.last().is_some_and(|&open| open + 2 == end) { BLOCK } else { 0 };
            moves.push((Step::Row, ROW + block));
            if around.len() < MAX_DEPTH {
                let repeats = self.repeats(&partial, around.is_empty(), reading).into_iter();
                moves.extend(repeats.map(|(repeat, cost)| (Step::Open(repeat), cost + block)));
            }
        }
        for (step, cost) in moves {
            let first_row = if let Step::Open(_) = step { ROW } else { 0 };
            self.queue.push(Reverse((so_far + cost + first_row, self.moves.len())));
            self.moves.push(Move { after: self.partials.len(), step, cost });
            self.work += 4;
        }
        self.partials.push(partial);
    }

    /// Any input of like lines can be read to its end, so each input that a count explains speaks against that.
    fn doubt(&self, steps: &[Step]) -> u32 {
        let Some(open) = steps.iter().position(|&step| step == Step::Open(Repeat::ToTheEnd)) else {
            return 0;
        };
        let has_counts = steps[open + 1..].iter().any(|step| matches!(step, Step::Open(_)));
        (self.inputs.len().min(5) as u32 - 1) * if has_counts { 10 } else { 22 }
    }

    /// The blocks that could start where `reading` stopped.
    fn repeats(
        &self,
        partial: &Partial<'a>,
        is_outermost: bool,
        reading: &Reading,
    ) -> Vec<(Repeat<'a>, u32)> {
        let places = counts_in_scope(&partial.steps, &partial.fields, partial.steps.len());
        let used: Vec<Place> = (partial.steps.iter())
            .flat_map(|step| match step {
                Step::Open(Repeat::Times(count)) => count.places(),
                _ => Vec::new(),
            })
            .collect();
        let mut repeats = Vec::new();
        for (count, cost) in Count::candidates(&places) {
            let place = count.places()[0];
            let is_older = places.last().is_some_and(|last| last.row != place.row);
            let unusual = 2 * u32::from(used.contains(&place)) + u32::from(is_older);
            repeats.push((Repeat::Times(count), COUNTED + cost + unusual));
        }
        let is_ever_zero = |place: &&Place| {
            let lines = reading.spans[place.row].iter().cloned().flatten();
            lines.take(GLANCE).any(|at| self.lines[at].integer(place.word) == Some(0))
        };
        let lengths = places.iter().rev().take(3).filter(is_ever_zero);
        repeats.extend(lengths.map(|&place| (Repeat::Times(Count::OneIfAny(place)), MAY_BE_EMPTY)));
        let rests = &reading.rests;
        if let Some(rest) = rests.iter().filter(|rest| !rest.is_empty()).min_by_key(|r| r.len()) {
            let alike = |rest: &Range<usize>| match rest.is_empty() {
                true => 0,
                false => self.lines[rest.start].alike_until as usize - rest.start,
            };
            if alike(rest) > 2 && rests.iter().all(|other| alike(other) == alike(rest)) {
                repeats.push((Repeat::Times(Count::Fixed(alike(rest))), FIXED));
            }
            let ahead = rest.clone().take(200).chain([rest.end - 1]);
            let mut ends: Vec<_> = ahead.map(|at| self.lines[at].text).collect();
            ends.retain(|text| is_sentinel(text));
            ends.sort_unstable();
            ends.dedup();
            repeats.extend(ends.into_iter().take(6).map(|end| (Repeat::Until(end), SENTINEL)));
        }
        if is_outermost {
            repeats.push((Repeat::ToTheEnd, TO_THE_END));
        }
        repeats
    }
}

/// Whether a line looks like the end of a list: `0`, `-1 -1`, `#` or `FIN`.
fn is_sentinel(text: &str) -> bool {
    const WORDS: [&str; 8] = ["end", "fin", "exit", "quit", "stop", "salir", "eof", "done"];
    text.len() <= 20
        && (text.split(' ').all(|word| word == "0" || word == "-1")
            || text.bytes().all(|byte| b"#*-=.$".contains(&byte) && byte == text.as_bytes()[0])
            || WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)))
}

/// A few of the lines in `spans`: those at their ends, where a wrong count shows, and those after a change of kind.
fn glance(lines: &[Line], spans: &[Range<usize>]) -> Vec<usize> {
    let share = (GLANCE / spans.len().max(1)).max(2);
    let mut seen = Vec::new();
    for span in spans.iter().step_by(spans.len().div_ceil(GLANCE).max(1)) {
        let mut at = span.start;
        for taken in 1..=share {
            if at >= span.end - 1 {
                break;
            }
            seen.push(at);
            let is_uniform = lines[span.start].alike_until as usize >= span.end;
            at = match (is_uniform, taken > share / 2) {
                (true, _) if taken > 1 => span.end,
                (_, true) => lines[at].alike_until as usize,
                _ => at + 1,
            };
        }
        seen.push(span.end - 1);
    }
    seen
}

/// The shape of the row at `step`, judged by its lines at `seen`.
pub(super) fn shape_of<'a>(
    steps: &[Step],
    fields: &[usize],
    step: usize,
    lines: &[Line<'a>],
    reading: &Reading,
    seen: &[usize],
) -> Option<(Shape<'a>, u32)> {
    seen.first()?;
    let counts = &counts_in_scope(steps, fields, step);
    let is_repeated = !blocks_around(steps, step).is_empty();
    if let Some(Step::Open(Repeat::Times(Count::OneIfAny(of)))) =
        step.checked_sub(1).map(|open| steps[open])
    {
        let is_length = |&at: &usize| reading.number(lines, of, at) == Some(lines[at].width.into());
        let list = Some(List::Counted(Count::Linear { of, times: 1, plus: 0 }));
        return seen.iter().all(is_length).then_some((Shape::Plain(Words { fields: 0, list }), 0));
    }
    Row { step, lines, reading, counts, is_repeated }.shape(seen)
}

/// How many of a row's first words could be counts.
pub(super) fn countable(shape: &Shape) -> usize {
    match shape {
        Shape::Plain(words) => words.fields.min(6),
        Shape::Keywords(_) | Shape::Text => 0,
    }
}

/// The last few fields before the step `at` that it could use as a count.
fn counts_in_scope(steps: &[Step], fields: &[usize], at: usize) -> Vec<Place> {
    let rows = rows_in_scope(steps, at).into_iter();
    let mut places: Vec<_> =
        rows.flat_map(|row| (0..fields[row]).map(move |word| Place { row, word })).collect();
    if places.len() > 10 {
        // The sizes that come first are often used last.
        places.drain(4..places.len() - 6);
    }
    places
}
