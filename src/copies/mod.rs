//! Finds programs that are more alike than independent work usually is. Pure: it reads no file and builds nothing.
//!
//! 1. `program` puts each program's tokens in a `normal` form, without its `unused` code and the template.
//! 2. `scores` gives every pair a score, from the `features` that the two share and how rare those are.
//! 3. `standing` takes each program's nearest neighbours, finds the `passages` that match, and asks
//!    whether the rest of the class explains them. A score alone cannot tell a copy from lecture code.
//! 4. `clues` adds the rare details that a pair has in common, for the person who decides.

mod anonymous;
mod census;
mod clues;
mod features;
mod hash;
mod model;
mod normal;
mod partition;
mod passages;
mod program;
mod scores;
mod standing;
#[cfg(test)]
mod tests;
mod unused;
mod vocabulary;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use anonymous::Aliases;
use census::Holdings;
pub use model::{Clue, ClueKind, Copies, Listing, Match, Pair, Passage, Short, Source, Span};
use partition::Partition;
use program::{Program, Template};
use standing::{Examined, Likeness};

/// How many of a problem's closest pairs [`Class::closest`] adds.
const CLOSEST: usize = 10;

/// What to compare.
#[derive(Debug, Default)]
pub struct Class {
    /// The problems' names. One empty name stands for whole submissions.
    pub problems: Vec<String>,
    /// The submissions, with unique names. Those of the past come last.
    pub works: Vec<Work>,
    /// Code that the teacher gave out.
    pub template: Vec<Source>,
    /// Whether to give evidence for the closest pairs too, though they do not stand out.
    pub closest: bool,
}

/// One submission.
#[derive(Debug, Default)]
pub struct Work {
    /// Its name.
    pub name: String,
    /// Whether it is of an earlier term or a known solution. Two such are not compared.
    pub past: bool,
    /// All of its sources. Even one that no program uses shows what the class was given.
    pub files: Vec<Source>,
    /// For each problem, the indices of its program's files; none if it has no program.
    pub programs: Vec<Vec<usize>>,
}

/// The score of two programs.
#[derive(Debug, Clone, Copy)]
pub struct Scored {
    /// The index of one work.
    pub a: u32,
    /// The index of a later one.
    pub b: u32,
    /// The index of the problem.
    pub problem: u32,
    /// From 0, for nothing in common, to 1.
    pub score: f32,
}

/// Compares the programs of each problem, and tells `each` the score of every pair.
pub fn compare(class: &Class, mut each: impl FnMut(Scored)) -> Copies {
    let template = Template::new(&class.template);
    let holdings = Holdings::new(&class.works);
    let mut copies = Copies::default();
    for work in &class.works {
        match (work.programs.iter().all(Vec::is_empty), work.past) {
            (true, false) => copies.left_out.push(work.name.clone()),
            (true, true) => {}
            (false, false) => copies.submissions += 1,
            (false, true) => copies.past += 1,
        }
    }
    let mut pairs: BTreeMap<(usize, usize), Vec<Match>> = BTreeMap::new();
    for (problem, name) in class.problems.iter().enumerate() {
        let programs: Vec<Program> = (class.works.par_iter().enumerate())
            .filter(|(_, work)| !work.programs[problem].is_empty())
            .map(|(owner, work)| Program::new(owner, work, problem, &template))
            .collect();
        let present = programs.partition_point(|program| !program.work.past);
        let Examined { scores, mut alike, is_short } =
            standing::examine(&programs, present, &holdings);
        for (a, b, score) in scores.all() {
            let [a, b] = [a, b].map(|at| programs[at].owner as u32);
            each(Scored { a, b, problem: problem as u32, score });
        }
        let short = programs[..present].iter().zip(is_short).filter(|(_, is_short)| *is_short);
        let short: Vec<String> = short.map(|(program, _)| program.work.name.clone()).collect();
        if !short.is_empty() {
            copies.short.push(Short { problem: name.clone(), submissions: short });
        }
        copies.programs += present;

        let mut rank = 0..;
        alike.retain(|it| it.stands_out || class.closest && rank.next() < Some(CLOSEST));
        let clues = clues::find(&programs, &alike, &holdings, &template);
        let mut listed = BTreeMap::new();
        for (likeness, clues) in alike.iter().zip(clues) {
            let listings = likeness.programs.map(|at| {
                *listed.entry(at).or_insert_with(|| {
                    copies.listings.push(programs[at].listing());
                    copies.listings.len() - 1
                })
            });
            let both = likeness.programs.map(|at| &programs[at]);
            let found = evidence(name, likeness, both, listings, clues);
            pairs.entry((both[0].owner, both[1].owner)).or_default().push(found);
        }
    }
    copies.groups = groups(&class.works, &pairs);
    copies.pairs =
        pairs.into_iter().map(|(owners, matches)| pair(class, owners, matches)).collect();
    copies.pairs.sort_by(|a, b| {
        b.standing().count().cmp(&a.standing().count()).then(b.score.total_cmp(&a.score))
    });
    copies
}

fn evidence(
    problem: &str,
    likeness: &Likeness,
    programs: [&Program; 2],
    listings: [usize; 2],
    clues: Vec<Clue>,
) -> Match {
    let passages = likeness.tiles.iter().zip(&likeness.common).map(|(tile, &common)| Passage {
        spans: [0, 1].map(|side| programs[side].span(tile.atoms(side))),
        tokens: tile.length,
        common,
    });
    Match {
        problem: problem.to_owned(),
        score: rounded(likeness.score),
        stands_out: likeness.stands_out,
        shares: likeness.shares.map(rounded),
        listings,
        passages: joined(passages),
        clues,
    }
}

/// Joins passages that follow each other in both programs, so that one edit does not make two of one.
fn joined(passages: impl Iterator<Item = Passage>) -> Vec<Passage> {
    let follows = |before: &Span, next: &Span| {
        before.file == next.file && (before.first..=before.last + 2).contains(&next.first)
    };
    let mut joined: Vec<Passage> = passages.collect();
    joined.dedup_by(|next, before| {
        let is_one = before.common == next.common
            && before.spans.iter().zip(&next.spans).all(|(before, next)| follows(before, next));
        if is_one {
            before.tokens += next.tokens;
            for (before, next) in before.spans.iter_mut().zip(next.spans) {
                before.last = before.last.max(next.last);
            }
        }
        is_one
    });
    joined
}

/// A score or a share, to the four decimals that reports give.
pub fn rounded(share: f32) -> f64 {
    (f64::from(share) * 1e4).round() / 1e4
}

fn pair(class: &Class, (a, b): (usize, usize), matches: Vec<Match>) -> Pair {
    let score = matches.iter().map(|found| found.score).fold(0.0, f64::max);
    let (a, b) = (&class.works[a], &class.works[b]);
    Pair { a: a.name.clone(), b: b.name.clone(), past: b.past, score, matches }
}

/// The sets of three or more submissions that are joined by pairs that stand out, largest first.
fn groups(works: &[Work], pairs: &BTreeMap<(usize, usize), Vec<Match>>) -> Vec<Vec<String>> {
    let mut partition = Partition::new(works.len());
    for (&(a, b), matches) in pairs {
        if matches.iter().any(|found| found.stands_out) {
            partition.join(a, b);
        }
    }
    let mut groups = partition.sets();
    groups.retain(|members| members.len() > 2);
    groups.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0]));
    let names = |members: Vec<usize>| members.iter().map(|&at| works[at].name.clone()).collect();
    groups.into_iter().map(names).collect()
}
