//! Decides which pairs stand out.
//!
//! Code that two programs share is explained if outsiders have it too: it is then a template, lecture
//! code or an idiom. Programs that are nearly the same from end to end are a family, and are no
//! outsiders to each other. So ten copies of one solution do not pass for a template.

use rayon::prelude::*;

use super::census::{self, Count, Families, Holdings};
use super::normal::NAME;
use super::partition::Partition;
use super::passages::{self, RUN, Runs, Tile};
use super::program::{FEWEST_TOKENS, Program, covered};
use super::scores::{Features, Scores};

/// Each program is examined with this many of its nearest neighbours.
const NEIGHBOURS: usize = 4;
/// A pair needs this much lift, however long its match is.
const LEAST_LIFT: f32 = 0.25;
/// Short matches come by chance, so the lift that is needed grows by this over the unexplained tokens.
const CHANCE_TOKENS: f32 = 50.0;
/// Renaming lowers the lift and leaves the passages. So the least lift is enough where they cover this share of both
/// programs, have this many unexplained tokens, and at least this many outsiders could have explained them.
const DISGUISED_SHARE: f32 = 0.65;
const DISGUISED_TOKENS: usize = 100;
const DISGUISED_OUTSIDERS: usize = 2;
/// With this lift even names and comments are the same, so it is no matter that others have the structure.
const VERBATIM_LIFT: f32 = 0.85;
/// Code is explained if more than one in this many of the outsiders has it.
const OUTSIDERS_PART: usize = 15;
/// Long twins have at least this score, so a large template that everybody has makes none.
const TWIN_SCORE: f32 = 0.33;
/// At least this share of each twin matches.
const TWIN_SHARE: f32 = 0.8;
/// The shorter of two twins has at most this many tokens outside firm passages.
const TWIN_REST: usize = 100;
/// A passage is firm if it keeps its names or has this many tokens. Others often come by chance.
const FIRM_TILE: usize = 30;
/// Independent programs of this many tokens, about 30 lines, are hardly ever the same from end to end.
const BEYOND_CHANCE: usize = 250;
/// A family is large if it has more than one in this many of the programs.
const LARGE_FAMILY_PART: usize = 10;

/// Two programs that were examined.
pub(super) struct Likeness {
    pub programs: [usize; 2],
    pub score: f32,
    pub tiles: Vec<Tile>,
    /// The share of each program that the tiles cover.
    pub shares: [f32; 2],
    /// For each tile, whether outsiders explain most of it.
    pub common: Vec<bool>,
    /// How many submissions the families of the two have.
    pub kin: usize,
    pub stands_out: bool,
}

/// The findings on one problem.
pub(super) struct Examined {
    pub scores: Scores,
    /// Each program with its nearest neighbours. The highest score comes first.
    pub alike: Vec<Likeness>,
    /// For each program, whether it has too little code of its own to tell.
    pub is_short: Vec<bool>,
}

/// Scores every pair, and examines those that may stand out. The programs from `present` on are of the past.
pub(super) fn examine(programs: &[Program], present: usize, holdings: &Holdings) -> Examined {
    let features = Features::new(programs);
    let mut scores = features.scores(&vec![1.0; programs.len()], present);
    let runs: Vec<Runs> = programs.par_iter().map(Runs::new).collect();
    let mut alike: Vec<Likeness> = (neighbours(programs, &scores).into_par_iter())
        .map(|both| Likeness::new(both, scores.get(both), programs, &runs))
        .collect();

    let mut families = Partition::new(holdings.works.len());
    for likeness in alike.iter().filter(|likeness| likeness.are_twins(programs)) {
        let [a, b] = likeness.programs.map(|at| programs[at].owner);
        families.join(a, b);
    }
    let families = Families::new(families.sets());
    let sizes = programs.iter().map(|program| {
        if program.atoms.len() < BEYOND_CHANCE { 1 } else { families.size(program.owner) }
    });
    if sizes.clone().any(|size| size > 2 && size * LARGE_FAMILY_PART > programs.len()) {
        // A large family makes its own code look common, so score again with one vote for each family.
        scores = features.scores(&sizes.map(|size| 1.0 / size as f64).collect::<Vec<_>>(), present);
        alike.iter_mut().for_each(|likeness| likeness.score = scores.get(likeness.programs));
    }

    let usual = scores.usual();
    let counts = census::count(programs, &runs, holdings, &families);
    let most = (holdings.works.len() / 2).max(2);
    let lacks_own_code = |counts: &Vec<Count>| {
        let is_own = counts.iter().map(|count| ((count.all - count.kin) as usize) < most);
        covered(is_own, RUN).filter(|it| *it).count() < FEWEST_TOKENS
    };
    let mut is_short: Vec<bool> = counts.iter().map(lacks_own_code).collect();
    alike.par_iter_mut().for_each(|likeness| {
        likeness.judge(programs, &families, &counts, usual);
        let is_long = likeness.programs.iter().all(|&at| !is_short[at]);
        likeness.stands_out |=
            is_long && likeness.lift(usual) >= VERBATIM_LIFT && likeness.are_twins(programs);
    });
    alike.sort_by(|a, b| b.score.total_cmp(&a.score));
    let standing = alike.iter().filter(|likeness| likeness.stands_out);
    standing.flat_map(|likeness| likeness.programs).for_each(|at| is_short[at] = false);
    Examined { scores, alike, is_short }
}

/// The pairs of each program with its nearest neighbours, where both are long enough to tell.
fn neighbours(programs: &[Program], scores: &Scores) -> Vec<[usize; 2]> {
    let is_short: Vec<bool> = programs.iter().map(|it| it.atoms.len() < FEWEST_TOKENS).collect();
    let mut nearest: Vec<Vec<(f32, [usize; 2])>> = vec![Vec::new(); programs.len()];
    for (a, b, score) in scores.all().filter(|&(a, b, _)| !is_short[a] && !is_short[b]) {
        for at in [a, b] {
            let list = &mut nearest[at];
            if list.len() < NEIGHBOURS || score > list[NEIGHBOURS - 1].0 {
                list.insert(list.partition_point(|(other, _)| *other >= score), (score, [a, b]));
                list.truncate(NEIGHBOURS);
            }
        }
    }
    let mut pairs: Vec<_> = nearest.into_iter().flatten().map(|(_, pair)| pair).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

impl Likeness {
    fn new(both: [usize; 2], score: f32, programs: &[Program], runs: &[Runs]) -> Self {
        let tiles = passages::tiles(&runs[both[0]], &runs[both[1]]);
        let matched: usize = tiles.iter().map(|tile| tile.length).sum();
        let shares = both.map(|at| matched as f32 / programs[at].atoms.len() as f32);
        Self { programs: both, score, tiles, shares, common: Vec::new(), kin: 2, stands_out: false }
    }

    /// How far the score is from the usual one towards 1.
    fn lift(&self, usual: f32) -> f32 {
        (self.score - usual) / (1.0 - usual)
    }

    /// Whether they are nearly the same from end to end, and not a large template with a little work in each.
    fn are_twins(&self, programs: &[Program]) -> bool {
        if self.shares.iter().any(|share| *share < TWIN_SHARE) {
            return false;
        }
        let [a, b] = self.programs.map(|at| &programs[at].atoms);
        let (mut names, mut renamed, mut firm) = (0, 0, 0);
        for tile in &self.tiles {
            let both = || a[tile.atoms(0)].iter().zip(&b[tile.atoms(1)]);
            let changed = both().filter(|(x, y)| x.shape == NAME && x.text != y.text).count();
            names += both().filter(|(x, _)| x.shape == NAME).count();
            renamed += changed;
            firm += if changed == 0 || tile.length >= FIRM_TILE { tile.length } else { 0 };
        }
        let shorter = a.len().min(b.len());
        // Nobody renames a template.
        let is_disguised = 2 * renamed > names && firm >= BEYOND_CHANCE;
        is_disguised
            || self.score >= TWIN_SCORE + CHANCE_TOKENS / firm as f32 && shorter - firm <= TWIN_REST
    }

    fn judge(
        &mut self,
        programs: &[Program],
        families: &Families,
        counts: &[Vec<Count>],
        usual: f32,
    ) {
        let [a, b] = self.programs.map(|at| programs[at].owner);
        let are_kin = families.of[a] == families.of[b];
        self.kin = families.size(a) + if are_kin { 0 } else { families.size(b) };
        let outsiders = families.of.len() - self.kin;
        // A family's code is explained only if its members are the smaller part of those who have it.
        let enough = (1 + outsiders / OUTSIDERS_PART).max(if are_kin { self.kin } else { 1 });
        let counts = self.programs.map(|at| &counts[at]);
        let mut unexplained = 0;
        for tile in &self.tiles {
            let is_rare = |step: usize| {
                let [a, b] = [0, 1].map(|side| counts[side][tile.starts[side] + step]);
                ((a.all - a.kin - if are_kin { 0 } else { b.kin }) as usize) < enough
            };
            let rare = covered((0..=tile.length - RUN).map(is_rare), RUN).filter(|it| *it).count();
            self.common.push(2 * rare < tile.length);
            unexplained += rare;
        }
        let [own_a, own_b] = counts.map(|counts| {
            // Unless they are one family, the partner is among the others who have a run.
            let limit = enough + usize::from(!are_kin);
            let is_rare = |count: &Count| ((count.all - count.kin) as usize) < limit;
            covered(counts.iter().map(is_rare), RUN).filter(|it| *it).count()
        });
        let is_mostly_alike = self.shares.iter().all(|share| *share >= DISGUISED_SHARE)
            && unexplained >= DISGUISED_TOKENS
            && outsiders >= DISGUISED_OUTSIDERS;
        let chance = if is_mostly_alike { 0.0 } else { CHANCE_TOKENS / unexplained as f32 };
        self.stands_out =
            2 * unexplained >= own_a.min(own_b) && self.lift(usual) >= LEAST_LIFT + chance;
    }
}
