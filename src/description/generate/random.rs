//! Random choices in integer arithmetic, so that no platform and no update of a crate changes an input.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::description::formula::Number;

/// A point in `0..1`, in units of 2^-64.
pub(super) type Fraction = u64;

pub(super) struct Random(Pcg64Mcg);

/// The number that is `fraction` of the way through `least..=most`.
#[inline(always)]
pub(super) fn along(least: Number, most: Number, fraction: Fraction) -> Number {
    let (count, fraction) = ((most - least + 1) as u128, u128::from(fraction));
    least + ((count >> 64) * fraction + ((u128::from(count as u64) * fraction) >> 64)) as Number
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    #[inline(always)]
    pub fn fraction(&mut self) -> Fraction {
        self.0.next_u64()
    }

    #[inline(always)]
    pub fn within(&mut self, least: Number, most: Number) -> Number {
        along(least, most, self.fraction())
    }

    /// An index into so many things.
    #[inline(always)]
    pub fn index(&mut self, count: usize) -> usize {
        ((u128::from(self.fraction()) * count as u128) >> 64) as usize
    }

    /// True `times` out of `total`.
    #[inline(always)]
    pub fn chance(&mut self, times: usize, total: usize) -> bool {
        self.index(total) < times
    }

    #[inline]
    pub fn choose<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.index(from.len())]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.index(at + 1)));
    }
}
