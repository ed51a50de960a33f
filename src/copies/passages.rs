//! The passages that match in two programs, by greedy tiling: the longest first, and no token twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::features;
use super::program::Program;

/// The shortest passage, in tokens: a little more than a usual statement.
pub(super) const RUN: usize = 10;
/// A run is tried against this many equal ones at most, which keeps repetitive code linear.
const MOST_TRIED: usize = 8;

/// A passage, by the index of its first token in each program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    pub starts: [usize; 2],
    pub length: usize,
}

impl Tile {
    pub fn atoms(&self, side: usize) -> Range<usize> {
        self.starts[side]..self.starts[side] + self.length
    }
}

/// The hash of each run of [`RUN`] tokens of a program.
pub(super) struct Runs {
    /// By the index of the run's first token.
    pub hashes: Vec<u64>,
    /// The starts of the runs that lie within one file, in the order of their hashes.
    sorted: Vec<u32>,
    /// Whether the run at each index lies within one file.
    is_whole: Vec<bool>,
}

impl Runs {
    pub fn new(program: &Program) -> Self {
        let hashes: Vec<u64> = features::runs(&program.atoms, RUN).collect();
        let files: Vec<usize> = program.atoms.iter().map(|it| program.file_of(it.line)).collect();
        let is_whole: Vec<bool> = files.windows(RUN).map(|run| run[0] == run[RUN - 1]).collect();
        let mut sorted: Vec<u32> =
            (0..hashes.len() as u32).filter(|&at| is_whole[at as usize]).collect();
        sorted.sort_unstable_by_key(|&at| (hashes[at as usize], at));
        Self { hashes, sorted, is_whole }
    }

    fn get(&self, at: usize) -> Option<u64> {
        self.is_whole.get(at).is_some_and(|is_whole| *is_whole).then(|| self.hashes[at])
    }

    /// Each hash, in order, with the starts of its runs.
    pub fn distinct(&self) -> impl Iterator<Item = (u64, &[u32])> {
        let hash = |at: &u32| self.hashes[*at as usize];
        self.sorted.chunk_by(move |a, b| hash(a) == hash(b)).map(move |same| (hash(&same[0]), same))
    }
}

/// The passages of two programs, in the order of the first.
pub(super) fn tiles(a: &Runs, b: &Runs) -> Vec<Tile> {
    let mut queue: BinaryHeap<_> =
        matches(a, b).into_iter().map(|tile| (tile.length, Reverse(tile.starts))).collect();
    let mut taken = [a, b].map(|runs| vec![false; runs.hashes.len() + RUN]);
    let mut tiles = Vec::new();
    while let Some((length, Reverse(starts))) = queue.pop() {
        let is_free = |at: &usize| !taken[0][starts[0] + at] && !taken[1][starts[1] + at];
        let mut at = 0;
        while at < length {
            let free = (at..length).take_while(is_free).count();
            if free == length {
                let tile = Tile { starts, length };
                (0..2).for_each(|side| taken[side][tile.atoms(side)].fill(true));
                tiles.push(tile);
                break;
            }
            // What longer passages have left of this one waits its turn.
            queue.extend((free >= RUN).then(|| (free, Reverse(starts.map(|start| start + at)))));
            at += free + 1;
        }
    }
    tiles.sort_unstable();
    tiles
}

/// The stretches that are equal in both and cannot be made longer. They may overlap.
fn matches(a: &Runs, b: &Runs) -> Vec<Tile> {
    let are_equal = |x: usize, y: usize| a.get(x).is_some_and(|hash| Some(hash) == b.get(y));
    let mut found = Vec::new();
    let mut theirs = b.distinct().peekable();
    for (hash, starts) in a.distinct() {
        while theirs.next_if(|(other, _)| *other < hash).is_some() {}
        let Some((_, others)) = theirs.next_if(|(other, _)| *other == hash) else { continue };
        for (rank, &x) in starts.iter().enumerate() {
            let first =
                rank.saturating_sub(MOST_TRIED / 2).min(others.len().saturating_sub(MOST_TRIED));
            for &y in others[first..].iter().take(MOST_TRIED) {
                let (x, y) = (x as usize, y as usize);
                if !are_equal(x.wrapping_sub(1), y.wrapping_sub(1)) {
                    let more = (1..).take_while(|step| are_equal(x + step, y + step)).count();
                    found.push(Tile { starts: [x, y], length: RUN + more });
                }
            }
        }
    }
    found
}
