//! Counts the submissions that have each run of tokens, in any of their files.

use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;

use super::passages::{RUN, Runs};
use super::program::Program;
use super::{Work, features, normal};
use crate::lexer::Syntax;

/// What each submission has in any of its files.
pub(super) struct Holdings<'a> {
    pub works: &'a [Work],
    /// The hashes of each submission's runs, which may repeat.
    runs: Vec<Vec<u64>>,
    /// How many submissions have each detail that may be a clue. It is counted only if some pair needs it.
    pub details: OnceLock<HashMap<u64, usize>>,
}

impl<'a> Holdings<'a> {
    pub fn new(works: &'a [Work]) -> Self {
        let of_work = |work: &Work| {
            let mut runs = Vec::new();
            for file in &work.files {
                let (atoms, _) = normal::read(&file.text, Syntax::of(&file.path), 0);
                runs.extend(features::runs(&normal::simplify(&atoms), RUN));
            }
            runs
        };
        Self { works, runs: works.par_iter().map(of_work).collect(), details: OnceLock::new() }
    }
}

/// How many submissions have a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub all: u32,
    /// Those in the family of the program that has it.
    pub kin: u32,
}

/// The submissions, in sets whose programs are nearly the same. Most sets have one member.
pub(super) struct Families {
    members: Vec<Vec<usize>>,
    /// The index of each submission's family.
    pub of: Vec<usize>,
}

impl Families {
    pub fn new(members: Vec<Vec<usize>>) -> Self {
        let mut of = vec![0; members.iter().map(Vec::len).sum()];
        for (family, members) in members.iter().enumerate() {
            members.iter().for_each(|&owner| of[owner] = family);
        }
        Self { members, of }
    }

    /// The size of a submission's family.
    pub fn size(&self, owner: usize) -> usize {
        self.members[self.of[owner]].len()
    }
}

/// A run's count so far, while submissions are added one family after another.
#[derive(Default)]
struct Tally {
    count: Count,
    /// The submission that was added last.
    last: Option<u32>,
}

/// The count of each run, by program and by the start of the run.
pub(super) fn count(
    programs: &[Program],
    runs: &[Runs],
    holdings: &Holdings,
    families: &Families,
) -> Vec<Vec<Count>> {
    let program_of = |owner: &usize| programs.binary_search_by_key(owner, |it| it.owner).ok();
    let mut tallies: HashMap<u64, Tally> = HashMap::default();
    let mut counts: Vec<Vec<Count>> = vec![Vec::new(); programs.len()];
    for (family, members) in families.members.iter().enumerate() {
        for &owner in members {
            // Leaving out unused code makes runs that no file has.
            let own = program_of(&owner).into_iter().flat_map(|at| &runs[at].hashes);
            for &hash in holdings.runs[owner].iter().chain(own) {
                let Tally { count, last } = tallies.entry(hash).or_default();
                let before = last.replace(owner as u32).map(|before| before as usize);
                if before != Some(owner) {
                    let is_kin = before.is_some_and(|before| families.of[before] == family);
                    *count =
                        Count { all: count.all + 1, kin: if is_kin { count.kin + 1 } else { 1 } };
                }
            }
        }
        for at in members.iter().filter_map(program_of) {
            counts[at] = runs[at].hashes.iter().map(|hash| tallies[hash].count).collect();
        }
    }
    counts.par_iter_mut().zip(runs).for_each(|(counts, runs)| {
        for (count, hash) in counts.iter_mut().zip(&runs.hashes) {
            count.all = tallies[hash].count.all;
        }
    });
    counts
}
