//! The score of every pair: the weight of the features that two programs share, over the weight of their own.
//!
//! A feature that `h` of `n` programs hold weighs `ln((n + 1) / h)`, so what everybody writes counts for almost nothing.

use foldhash::HashMap;
use rayon::prelude::*;

use super::features::SORTS;
use super::program::Program;

/// How far the divisor leans to the smaller program, so that added code hides less. A half would give the cosine.
const LEAN: f64 = 0.7;
/// Weights are whole multiples of its inverse, so that sums do not depend on their order.
const SCALE: f64 = 1024.0;
/// Where the usual score is higher than this, nearly the whole class has one source.
const HIGHEST_USUAL: f32 = 0.5;
/// The low bits of a feature's hash make room for the index of its program.
const INDEX_BITS: u32 = 20;

pub(super) struct Scores {
    /// For each program of the class, its score with each later program.
    rows: Vec<Vec<f32>>,
}

impl Scores {
    pub fn get(&self, [a, b]: [usize; 2]) -> f32 {
        self.rows[a][b - a - 1]
    }

    /// The score of unrelated programs. It is the lower quartile, since most of a class may share one source.
    pub fn usual(&self) -> f32 {
        let mut scores = self.rows.concat();
        // With three programs or fewer, every pair may be a copy.
        if scores.len() <= 3 {
            return 0.0;
        }
        let quartile = scores.len() / 4;
        scores.select_nth_unstable_by(quartile, f32::total_cmp).1.min(HIGHEST_USUAL)
    }

    /// Each pair of indices, the lower first, with its score.
    pub fn all(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(a, row)| row.iter().zip(a + 1..).map(move |(&score, b)| (a, b, score)))
    }
}

/// The features of a class, added up by who holds them. So a passage that many share costs no more than one feature.
pub(super) struct Features {
    /// For each program, the weight before rarity of the features that it alone holds.
    own: Vec<u64>,
    /// The same for each set of several programs.
    shared: HashMap<Vec<u32>, u64>,
}

impl Features {
    pub fn new(programs: &[Program]) -> Self {
        let mut all = Self { own: vec![0; programs.len()], shared: HashMap::default() };
        let (mut features, mut holders) = (Vec::new(), Vec::new());
        for sort in &SORTS {
            features.clear();
            for (program, index) in programs.iter().zip(0..) {
                let start = features.len();
                (sort.find)(program, &mut features);
                let found = features[start..].iter_mut();
                found.for_each(|hash| *hash = (*hash >> INDEX_BITS << INDEX_BITS) | index);
            }
            features.sort_unstable();
            features.dedup();
            for feature in features.chunk_by(|a, b| a >> INDEX_BITS == b >> INDEX_BITS) {
                holders.clear();
                holders.extend(feature.iter().map(|it| (it % (1 << INDEX_BITS)) as u32));
                if let [only] = holders[..] {
                    all.own[only as usize] += sort.weight;
                } else if let Some(sum) = all.shared.get_mut(&holders) {
                    *sum += sort.weight;
                } else {
                    all.shared.insert(holders.clone(), sort.weight);
                }
            }
        }
        all
    }

    /// `votes` is what each program counts for as a holder. Those from `present` on are not compared with each other.
    pub fn scores(&self, votes: &[f64], present: usize) -> Scores {
        let class: f64 = votes.iter().sum();
        let weigh = |weight: u64, holders: f64| {
            (SCALE * weight as f64 * ((class + 1.0) / holders.max(1.0)).ln()).ceil() as u64
        };
        let mut totals: Vec<u64> = self.own.iter().map(|&weight| weigh(weight, 1.0)).collect();
        // For each program, the weights that it holds, each with the later programs that hold it too.
        let mut held: Vec<Vec<(u64, &[u32])>> = vec![Vec::new(); votes.len()];
        for (holders, &weight) in &self.shared {
            let weight = weigh(weight, holders.iter().map(|&at| votes[at as usize]).sum());
            for (rank, &at) in holders.iter().enumerate() {
                totals[at as usize] += weight;
                held[at as usize].push((weight, &holders[rank + 1..]));
            }
        }
        let powers = |total: &u64| [LEAN, 1.0 - LEAN].map(|power| (*total as f64).powf(power));
        let powers: Vec<[f64; 2]> = totals.iter().map(powers).collect();
        let row = |a: usize| {
            let mut sums = vec![0_u64; votes.len()];
            for &(weight, later) in &held[a] {
                later.iter().for_each(|&b| sums[b as usize] += weight);
            }
            let score = |b: usize| {
                let (small, large) = if totals[a] < totals[b] { (a, b) } else { (b, a) };
                (sums[b] as f64 / (powers[small][0] * powers[large][1]).max(1.0)) as f32
            };
            (a + 1..votes.len()).map(score).collect()
        };
        Scores { rows: (0..present).into_par_iter().map(row).collect() }
    }
}
