//! Pairs off the lines of two outputs in any order.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use super::Rule;
use super::locate::Offsets;
use super::word::{self, lines};

/// A line that the output lacks and one that it has too many, if there is either.
pub(super) fn unmatched(expected: &[u8], actual: &[u8], rule: &Rule) -> Option<Offsets> {
    let (missing, surplus) = match rule.tolerance {
        None => by_counting(expected, actual, rule),
        Some(tolerance) => by_matching(expected, actual, rule, tolerance),
    };
    missing.or(surplus).map(|_| Offsets {
        expected: missing.unwrap_or(expected.len()),
        actual: surplus.unwrap_or(actual.len()),
    })
}

fn folded<'a>(text: &'a [u8], rule: &Rule) -> Cow<'a, [u8]> {
    match rule.ignore_case.then(|| str::from_utf8(text)) {
        Some(Ok(text)) => word::fold(text).collect::<String>().into_bytes().into(),
        _ => text.into(),
    }
}

/// The table holds only the answer's lines, so a flood of output costs no memory.
fn by_counting(expected: &[u8], actual: &[u8], rule: &Rule) -> (Option<usize>, Option<usize>) {
    let mut unmatched_count = HashMap::<_, usize>::with_capacity(word::count_lines(expected));
    for (_, line) in lines(expected) {
        *unmatched_count.entry(folded(line, rule)).or_default() += 1;
    }
    let mut surplus = None;
    for (at, line) in lines(actual) {
        match unmatched_count.get_mut(&*folded(line, rule)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => surplus = surplus.or(Some(at)),
        }
    }
    if unmatched_count.values().all(|&count| count == 0) {
        return (None, surplus);
    }
    let missing = lines(expected).find(|(_, line)| unmatched_count[&*folded(line, rule)] > 0);
    (missing.map(|(at, _)| at), surplus)
}

/// A line, placed so that those which could match it lie close by.
struct Line<'a> {
    at: usize,
    text: &'a [u8],
    /// A hash of what a matching line must have exactly.
    words: u64,
    /// A weighted sum of its other numbers.
    sum: f64,
    /// How far from that the sum of a matching line can be.
    margin: f64,
}

impl<'a> Line<'a> {
    /// `decimal` holds the columns in which some line of the answer has a decimal number.
    fn new(
        (at, text): (usize, &'a [u8]),
        decimal: &BTreeSet<usize>,
        rule: &Rule,
        tolerance: f64,
    ) -> Self {
        let (mut words, mut sum, mut margin) = (DefaultHasher::new(), 0.0, 0.0);
        for (column, piece) in word::pieces(text).enumerate() {
            match word::number(piece) {
                None => words.write(&folded(piece, rule)),
                // Adding zero turns -0 into 0.
                Some(value) if !decimal.contains(&column) => {
                    words.write_u64((value + 0.0).to_bits())
                }
                Some(value) => {
                    // On this scale a large number's error is no wider than a small one's, and hides no other column.
                    // Unrelated weights keep the points of a grid apart.
                    let (size, weight) = (value.abs().min(1e150), (column as f64 + 2.0).sqrt());
                    let error = word::allowed_error(size, tolerance);
                    sum += weight * size.asinh().copysign(value);
                    let spread = (size + error).asinh() - (size - error).asinh();
                    margin +=
                        weight * spread + 8.0 * f64::EPSILON * (sum.abs() + weight * size.asinh());
                }
            }
        }
        Self { at, text, words: words.finish(), sum, margin }
    }

    fn candidates(&self, sorted: &[Self]) -> Range<usize> {
        let words = self.words;
        sorted.partition_point(|line| (line.words, line.sum) < (words, self.sum - self.margin))
            ..sorted
                .partition_point(|line| (line.words, line.sum) <= (words, self.sum + self.margin))
    }
}

/// Being close is not transitive, so sorting both sides is not enough: this is a bipartite matching.
fn by_matching(
    expected: &[u8],
    actual: &[u8],
    rule: &Rule,
    tolerance: f64,
) -> (Option<usize>, Option<usize>) {
    let count = lines(expected).count();
    let columns = lines(expected).flat_map(|(_, line)| word::pieces(line).enumerate());
    let mut decimal = BTreeSet::new();
    decimal.extend(columns.filter(|(_, piece)| word::is_decimal(piece)).map(|(column, _)| column));
    // One line more than the answer has is enough to show a surplus.
    let [wanted, found] = [expected, actual].map(|text| {
        let mut all: Vec<_> = lines(text)
            .take(count + 1)
            .map(|line| Line::new(line, &decimal, rule, tolerance))
            .collect();
        all.sort_by(|a, b| a.words.cmp(&b.words).then(a.sum.total_cmp(&b.sum)));
        all
    });
    let mut matching = Matching {
        free: (0..found.len()).collect(),
        taken: BTreeSet::new(),
        owner: vec![0; found.len()],
        wanted: &wanted,
        found: &found,
        rule,
    };
    let missing = (0..count).find(|&line| !matching.place(line));
    // After a failure, a free line is a surplus only if the lines not yet placed have no use for it.
    for line in missing.map_or(count, |line| line + 1)..count {
        matching.take_free(line);
    }
    let surplus = matching.free.iter().map(|&line| found[line].at).min();
    (missing.filter(|_| found.len() <= count).map(|line| wanted[line].at), surplus)
}

struct Matching<'a> {
    wanted: &'a [Line<'a>],
    found: &'a [Line<'a>],
    rule: &'a Rule,
    free: BTreeSet<usize>,
    taken: BTreeSet<usize>,
    /// For each taken line of the output, the answer's line that has it.
    owner: Vec<usize>,
}

impl Matching<'_> {
    fn fitting<'s>(
        &'s self,
        line: usize,
        among: &'s BTreeSet<usize>,
    ) -> impl Iterator<Item = usize> {
        let line = &self.wanted[line];
        let fits = |&other: &usize| {
            word::first_different_piece(line.text, self.found[other].text, self.rule).is_none()
        };
        among.range(line.candidates(self.found)).copied().filter(fits)
    }

    fn take_free(&mut self, line: usize) -> bool {
        let Some(partner) = self.fitting(line, &self.free).next() else { return false };
        self.free.remove(&partner);
        self.taken.insert(partner);
        self.owner[partner] = line;
        true
    }

    /// Finds `line` a partner, by a breadth-first search for lines that can give theirs up.
    fn place(&mut self, line: usize) -> bool {
        if self.take_free(line) {
            return true;
        }
        // For each line reached: the partner that it would give up, and who would get it.
        let mut handovers = HashMap::new();
        let mut queue = VecDeque::from([line]);
        let mut placed = false;
        while let Some(mut current) = queue.pop_front() {
            placed = self.take_free(current);
            if placed {
                while let Some(&(partner, receiver)) = handovers.get(&current) {
                    self.owner[partner] = receiver;
                    current = receiver;
                }
                break;
            }
            for partner in self.fitting(current, &self.taken).collect::<Vec<_>>() {
                self.taken.remove(&partner);
                handovers.insert(self.owner[partner], (partner, current));
                queue.push_back(self.owner[partner]);
            }
        }
        self.taken.extend(handovers.values().map(|&(partner, _)| partner));
        placed
    }
}
