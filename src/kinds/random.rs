//! The generators' random numbers. Ranges and shuffles are defined here, so that no update of a crate changes an input.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(super) struct Random(Pcg64Mcg);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number in `0..count`.
    #[inline]
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.scaled(count as u64) as usize
    }

    /// A number in `least..=most`.
    #[inline]
    pub(super) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.scaled(u64::from(most - least) + 1) as u32
    }

    /// A number at either end of `least..=most`, or next to it.
    pub(super) fn extreme(&mut self, least: u32, most: u32) -> u32 {
        self.pick(&[
            least,
            least,
            most.min(least + 1),
            least.max(most.saturating_sub(1)),
            most,
            most,
        ])
    }

    #[inline]
    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    #[inline]
    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` different numbers in `1..=most`, in random order. `most` is one of them.
    pub(super) fn distinct(&mut self, count: u32, most: u32) -> Vec<u32> {
        // One from each of `count` equal stretches, which needs no memory of the ones taken.
        let edge = |index: u32| (u64::from(index) * u64::from(most) / u64::from(count)) as u32;
        let mut numbers: Vec<u32> =
            if count == most {
                (1..=count).collect()
            } else {
                (1..=count)
                    .map(|nth| {
                        if nth == count { most } else { self.between(edge(nth - 1) + 1, edge(nth)) }
                    })
                    .collect()
            };
        self.shuffle(&mut numbers);
        numbers
    }

    #[inline]
    fn scaled(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }
}
