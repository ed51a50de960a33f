//! Finds the structure of the inputs: which lines repeat, and what shape each row has.
//!
//! The search runs on a few small inputs. What it finds is then checked on all of them.

mod outline;
mod search;
mod shape;

use std::ops::Range;

pub(super) use outline::{Count, Place, Reading, Repeat, Step, loops_around, rows_in_scope};
use search::{Found, countable, search, shape_of};
pub(super) use shape::{List, Shape, Words};

use super::lines::{Line, Lines};

/// How many inputs the search starts with.
const SAMPLE: usize = 9;

pub(super) struct Structure<'a> {
    pub steps: Vec<Step<'a>>,
    /// The shape of each step that is a row.
    pub shapes: Vec<Option<Shape<'a>>>,
    pub reading: Reading,
    /// The inputs that follow it, by their place among all.
    pub fitting: Vec<usize>,
}

impl<'a> Structure<'a> {
    /// The structure of all the inputs or, failing that, of at least three in four: real tests have mistakes.
    pub fn find(lines: &Lines<'a>) -> Option<Self> {
        let all: Vec<_> = (0..lines.inputs.len()).collect();
        let mut sample = sample(lines);
        let mut best: Option<Self> = None;
        let mut consider = |steps: &[Step<'a>]| {
            let fits = |&input: &usize| Self::check(lines, steps, vec![input], false).is_some();
            let fitting: Vec<_> = all.iter().copied().filter(fits).collect();
            let misfit = all.iter().copied().filter(|input| fitting.binary_search(input).is_err());
            let misfit = misfit.min_by_key(|&input| lines.inputs[input].len());
            let to_beat = best.as_ref().map_or(0, |best| best.fitting.len());
            if fitting.len() * 4 >= all.len() * 3 && fitting.len() > to_beat {
                best = Self::check(lines, steps, fitting, true).or(best.take());
            }
            misfit
        };
        let first_sample = sample.clone();
        let mut to_the_end = None;
        for _ in 0..3 {
            let Some(steps) = outline(lines, &sample) else { break };
            if let Some(structure) = Self::check(lines, &steps, all.clone(), true) {
                if !steps.contains(&Step::Open(Repeat::ToTheEnd)) {
                    return Some(structure);
                }
                // Reading to the end also fits a counted list that one test gets wrong.
                to_the_end = Some(structure);
                break;
            }
            let Some(misfit) = consider(&steps).filter(|misfit| !sample.contains(misfit)) else {
                break;
            };
            sample.push(misfit);
            sample.sort_unstable();
        }
        // A mistake may be in the sample itself, so each part of it is tried without the others.
        let parts = first_sample.len() / 2;
        for part in (0..parts).filter(|_| all.len() >= 4) {
            let part: Vec<_> = first_sample.iter().copied().skip(part).step_by(parts).collect();
            let is_worth_trying = |steps: &Vec<Step>| to_the_end.is_none() || is_counted(steps);
            if let Some(steps) = outline(lines, &part).filter(is_worth_trying) {
                consider(&steps);
            }
        }
        best.or(to_the_end)
    }

    /// Reads `fitting` by an outline, and finds each row's shape from all of its lines.
    ///
    /// One input alone is too little to judge by, so unless `is_whole` its rows may be empty or loose.
    fn check(
        lines: &Lines<'a>,
        steps: &[Step<'a>],
        fitting: Vec<usize>,
        is_whole: bool,
    ) -> Option<Self> {
        let inputs = ranges(lines, &fitting);
        let reading = Reading::of(steps, &lines.all, &inputs).ok().filter(Reading::is_complete)?;
        let (mut shapes, mut fields) = (vec![None; steps.len()], vec![0; steps.len()]);
        for row in (0..steps.len()).filter(|&row| steps[row] == Step::Row) {
            let seen: Vec<_> = reading.spans[row].iter().cloned().flatten().collect();
            match shape_of(steps, &fields, row, &lines.all, &reading, &seen) {
                Some((shape, _)) => (fields[row], shapes[row]) = (countable(&shape), Some(shape)),
                None if is_whole || seen.len() > 20 => return None,
                None => {}
            }
        }
        let structure = Self { steps: steps.to_vec(), shapes, reading, fitting };
        (!is_whole || !structure.explains_nothing(&lines.all, &inputs)).then_some(structure)
    }

    /// Whether it reads to the end of the file only because the real structure was not found.
    fn explains_nothing(&self, lines: &[Line], inputs: &[Range<usize>]) -> bool {
        let Some(open) = self.steps.iter().position(|&step| step == Step::Open(Repeat::ToTheEnd))
        else {
            return false;
        };
        let is_ragged =
            |shape: &Shape| matches!(shape, Shape::Plain(Words { list: Some(List::ToTheEnd), .. }));
        if self.shapes[open..].iter().flatten().any(is_ragged) {
            return true;
        }
        // A block that nearly never repeats only covers up for a few inputs with lines to spare.
        let passes = self.reading.passes(open);
        let usual = usize::from(self.steps[open + 2] != Step::Close);
        if passes.len() >= 4
            && passes.iter().filter(|&&passes| passes <= usual).count() * 4 >= passes.len() * 3
        {
            return true;
        }
        // A number at the top that grows with the file counts something, in a way that was not understood.
        let long: Vec<_> = inputs.iter().filter(|input| input.len() >= 6).collect();
        let follows_length = |line: usize, word: usize| {
            let is_near = |input: &&&Range<usize>| {
                let number = lines[input.start + line].integer(word).unwrap_or(0);
                (input.len() as i64 / 5..=input.len() as i64 * 2).contains(&number.max(0))
            };
            long.iter().filter(is_near).count() * 4 >= long.len() * 3
        };
        let is_count = |place| {
            self.steps.iter().any(|step| {
                matches!(step, Step::Open(Repeat::Times(count)) if count.places().contains(&place))
            })
        };
        let has_counts = (0..3).any(|word| is_count(Place { row: open + 1, word }))
            || (0..3).any(|word| is_count(Place { row: 0, word }));
        long.len() >= 2 && !has_counts && (0..6).any(|at| follows_length(at / 3, at % 3))
    }
}

/// Whether the inputs' own numbers say where they end.
fn is_counted(steps: &[Step]) -> bool {
    let is_count = |step: &Step| matches!(step, Step::Open(Repeat::Times(Count::Linear { .. })));
    steps.iter().any(is_count) && !steps.contains(&Step::Open(Repeat::ToTheEnd))
}

/// The smallest inputs and a few of other sizes, since tiny ones fit many outlines by chance.
fn sample(lines: &Lines) -> Vec<usize> {
    let mut by_size: Vec<_> = (0..lines.inputs.len()).collect();
    let text = |&input: &usize| lines.all[lines.inputs[input].clone()].iter().map(|line| line.text);
    by_size.sort_by_cached_key(|input| text(input).map(str::len).sum::<usize>());
    by_size.dedup_by(|a, b| text(a).eq(text(b)));
    let is_small = |input: &usize| text(input).map(str::len).sum::<usize>() <= 200_000;
    by_size.truncate(by_size.partition_point(is_small).max(3));
    let last = by_size.len() - 1;
    let mut sample: Vec<_> = (0..SAMPLE).map(|at| by_size[at * last / (SAMPLE - 1)]).collect();
    sample.sort_unstable();
    sample.dedup();
    sample
}

fn ranges(lines: &Lines, inputs: &[usize]) -> Vec<Range<usize>> {
    inputs.iter().map(|&input| lines.inputs[input].clone()).collect()
}

/// The best outline for some inputs. Among outlines that are about as simple, the numbers decide.
fn outline<'a>(lines: &Lines<'a>, sample: &[usize]) -> Option<Vec<Step<'a>>> {
    let inputs = ranges(lines, sample);
    let mut found = search(&lines.all, &inputs);
    found.truncate(12);
    let score =
        |found: &Found| 3.0 * f64::from(found.cost) + bits(&found.steps, &lines.all, &inputs);
    let scores: Vec<_> =
        found.iter().map(|it| if found.len() > 1 { score(it) } else { 0.0 }).collect();
    let best = (0..found.len()).min_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
    Some(found.swap_remove(best).steps)
}

/// About how many bits it takes to write the numbers down, row by row.
///
/// `N`, `K` and `N` numbers have the same lines as `N`, `N` numbers and `K`. But a `K` that is taken for one of the
/// numbers widens their range.
fn bits(steps: &[Step], lines: &[Line], inputs: &[Range<usize>]) -> f64 {
    let shortest = inputs.iter().map(Range::len).min().unwrap_or(0);
    let mut bits = 0.0;
    for input in inputs.iter().filter(|input| input.len() <= shortest.max(2000)) {
        let Ok(reading) = Reading::of(steps, lines, std::slice::from_ref(input)) else { continue };
        for row in (0..steps.len()).filter(|&row| steps[row] == Step::Row) {
            for word in 0..4 {
                let numbers = reading.spans[row].iter().cloned().flatten();
                let numbers = numbers.filter_map(|at| lines[at].integer(word)).map(|n| n as f64);
                let (count, low, high) = numbers
                    .fold((0.0, f64::MAX, f64::MIN), |(n, l, h), x| (n + 1.0, l.min(x), h.max(x)));
                if count > 0.0 {
                    bits += (high.abs() + 2.0).log2() + (count - 1.0) * (high - low + 1.0).log2();
                }
            }
        }
    }
    bits
}
