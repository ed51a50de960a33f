//! Kruskal's algorithm: go through the streets from best to worst, and keep each one that joins two parts of the city.

use super::groups::Groups;
use super::mean::Rounding;
use crate::kinds::numbering::Numbering;
use crate::kinds::sort::{Batch, Ranked};
use crate::text::pipeline;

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

/// The streets to repair.
#[derive(Debug)]
pub struct Repairs {
    pub(super) chosen: Ranked<Street>,
    distance: u64,
    conditions: u64,
}

impl Repairs {
    /// The chosen streets, the best first. O(1) each.
    pub fn streets(&self) -> impl Iterator<Item = Street> {
        self.chosen.iter()
    }

    /// The sum of their distances. O(1).
    pub fn total_distance(&self) -> u64 {
        self.distance
    }

    /// The mean of their conditions, or 0 if there are none. O(1).
    pub fn mean_condition(&self, rounding: Rounding) -> u64 {
        rounding.divide(self.conditions, self.chosen.order.len() as u64)
    }
}

/// The minimum spanning tree of a city of so many neighbourhoods, whatever their labels. O(L α(B)) on average.
///
/// # Errors
/// If the streets name too many or too few neighbourhoods, or leave the city in pieces.
///
/// ```
/// use cotejo::kinds::streets::{Rounding, Street, solve};
///
/// let street = |from, to, id, distance| Street { from, to, id, distance, flow: 100, condition: id };
/// let repairs = solve(3, &[street(1, 2, 1, 9), street(2, 3, 2, 4), street(1, 3, 3, 2)])?;
/// assert_eq!(repairs.streets().map(|street| street.id).collect::<Vec<_>>(), [3, 2]);
/// assert_eq!(repairs.total_distance(), 6);
/// assert_eq!(repairs.mean_condition(Rounding::HalfEven), 2);
/// # Ok::<(), cotejo::kinds::streets::CityError>(())
/// ```
pub fn solve(neighbourhoods: u32, streets: &[Street]) -> Result<Repairs, CityError> {
    let mut city = City::new(neighbourhoods, streets.len());
    for street in streets {
        city.add(*street)?;
    }
    city.into_repairs()
}

/// The streets that were read so far.
pub(super) struct City {
    neighbourhoods: usize,
    labels: Numbering,
    /// For each index of `labels`, whether a street ends there.
    reached: Vec<bool>,
    reached_count: usize,
    streets: Vec<Street>,
}

impl City {
    /// `streets` is about how many will come.
    pub(super) fn new(neighbourhoods: u32, streets: usize) -> Self {
        // A table with a few entries for each street is cheap, and spares most labels the hashing.
        let labels = Numbering::new((neighbourhoods as usize).max(1 << 20).min(4 * streets) + 1);
        let (reached, streets) = (vec![false; labels.len()], Vec::with_capacity(streets));
        Self { neighbourhoods: neighbourhoods as usize, labels, reached, reached_count: 0, streets }
    }

    #[inline]
    pub(super) fn add(&mut self, street: Street) -> Result<(), CityError> {
        for label in [street.from, street.to] {
            let index = self.labels.assign(label);
            if index == self.reached.len() {
                self.reached.push(false);
            }
            self.reached_count += usize::from(!std::mem::replace(&mut self.reached[index], true));
        }
        if self.reached_count > self.neighbourhoods {
            return Err(CityError::TooManyLabels { street: self.streets.len() });
        }
        self.streets.push(street);
        Ok(())
    }

    pub(super) fn into_repairs(self) -> Result<Repairs, CityError> {
        if self.neighbourhoods > self.reached_count.max(1) {
            return Err(CityError::Unreached { reached: self.reached_count });
        }
        let index = |label| {
            self.labels.get(label).expect("every label was numbered when its street was added")
        };
        let ranked = Ranked::by_key(self.streets, Street::key);
        let mut groups = Groups::new(self.labels.len());
        let needed = self.neighbourhoods.saturating_sub(1);
        let (mut chosen, mut distance, mut conditions) = (Vec::with_capacity(needed), 0, 0);

        // Other threads fetch the next streets, and put indices for their labels, while this one decides.
        let fetch = |batch: Batch<'_, Street>, streets: &mut Vec<Street>| {
            *streets = batch.fetch();
            for street in streets {
                (street.from, street.to) = (index(street.from) as u32, index(street.to) as u32);
            }
        };
        let mut places = ranked.order.iter();
        pipeline(ranked.batches(), fetch, |streets| {
            for (at, (street, place)) in streets.iter().zip(&mut places).enumerate() {
                if let Some(later) = streets.get(at + 12) {
                    groups.expect(later.from as usize);
                    groups.expect(later.to as usize);
                }
                if groups.join(street.from as usize, street.to as usize) {
                    chosen.push(*place);
                    distance += u64::from(street.distance);
                    conditions += u64::from(street.condition);
                }
            }
        });

        if chosen.len() < needed {
            let from = ranked.items[0].from;
            let apart =
                |street: &Street| groups.root(index(street.from)) != groups.root(index(from));
            let street =
                ranked.items.iter().position(apart).expect("a city in pieces has a street in each");
            return Err(CityError::Disconnected { street, from, to: ranked.items[street].from });
        }
        Ok(Repairs { chosen: Ranked { order: chosen, ..ranked }, distance, conditions })
    }
}
