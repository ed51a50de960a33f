//! A city: its streets, and the check that they name as many neighbourhoods as it should have.

use super::groups::Groups;
use crate::tuning::{IdMap, Prefetch, prefetch};

/// A street between two neighbourhoods.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Street {
    /// The label of one end.
    pub from: u32,
    /// The label of the other end.
    pub to: u32,
    /// Its id.
    pub id: u32,
    /// Its length.
    pub distance: u32,
    /// The vehicles that it takes in an hour.
    pub flow: u32,
    /// Its state, where lower is better.
    pub condition: u32,
}

impl Street {
    /// The lower key is the better street: shorter, then in better condition, then with more flow, then by id.
    pub(super) fn key(&self) -> [u32; 4] {
        [self.distance, self.condition, u32::MAX - self.flow, self.id]
    }
}

/// Why a city has no answer. Streets are counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CityError {
    /// A street names one neighbourhood more than the city has.
    #[error("street {street} names one neighbourhood too many")]
    TooManyLabels {
        /// Its place in the input.
        street: usize,
    },
    /// Some neighbourhood has no street.
    #[error("the streets reach only {reached} neighbourhoods")]
    Unreached {
        /// How many have one.
        reached: usize,
    },
    /// The city is in pieces.
    #[error("no route joins neighbourhoods {from} and {to}")]
    Disconnected {
        /// The place in the input of the first street that cannot be reached from the very first.
        street: usize,
        /// An end of the very first street.
        from: u32,
        /// An end of the other.
        to: u32,
    },
}

/// The streets that were read so far.
pub(super) struct City {
    /// How many it should have.
    pub(super) neighbourhoods: usize,
    pub(super) streets: Vec<Street>,
    pub(super) labels: Labels,
}

impl City {
    /// A city with no streets yet. `streets` is about how many will come.
    pub(super) fn new(neighbourhoods: u32, streets: usize) -> Self {
        let neighbourhoods = neighbourhoods as usize;
        let labels = Labels { seen: IdMap::for_ids(2 * streets, neighbourhoods), count: 0 };
        Self { neighbourhoods, streets: Vec::with_capacity(streets), labels }
    }

    #[inline]
    pub(super) fn add(&mut self, street: Street) -> Result<(), CityError> {
        self.labels.add(street.from);
        self.labels.add(street.to);
        if self.labels.count > self.neighbourhoods {
            return Err(CityError::TooManyLabels { street: self.streets.len() });
        }
        self.streets.push(street);
        Ok(())
    }
}

/// The labels of the neighbourhoods that have a street. A label can be any number, so each also gets a small index.
pub(super) struct Labels {
    seen: IdMap<()>,
    /// How many different ones there are.
    pub(super) count: usize,
}

impl Labels {
    #[inline]
    fn add(&mut self, label: u32) {
        let is_new = self.seen.insert(label, ()).is_none();
        self.count += usize::from(is_new);
    }

    /// One more than the highest index.
    pub(super) fn index_limit(&self) -> usize {
        self.seen.index_limit()
    }

    /// The street with indices in place of its two labels.
    #[inline]
    pub(super) fn indexed(&self, street: Street) -> Street {
        Street { from: self.seen.index(street.from), to: self.seen.index(street.to), ..street }
    }
}

impl Prefetch<Street> for Groups {
    #[inline]
    fn prefetch(&self, indexed: &Street) {
        prefetch(&self.parents, indexed.from as usize);
        prefetch(&self.parents, indexed.to as usize);
    }
}
