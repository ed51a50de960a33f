//! Kruskal's algorithm for a minimum spanning tree.
//!
//! 1. Sort the streets from best to worst.
//! 2. Put each neighbourhood in a group of its own.
//! 3. Go through the streets in order. Keep a street if its ends are in different groups, and join those groups.
//!    A street with both ends in one group would close a cycle, so it is left out.
//!
//! This is right because the best street that leaves a group is always in some minimum spanning tree. A city of B
//! neighbourhoods is connected exactly when B - 1 streets are kept.

use super::city::{City, CityError, Labels, Street};
use super::groups::Groups;
use super::mean::Rounding;
use crate::tuning::Sorted;

/// The streets to repair.
#[derive(Debug)]
pub struct Repairs {
    pub(super) chosen: Sorted<Street>,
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
        rounding.divide(self.conditions, self.chosen.len() as u64)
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
    kruskal(city)
}

pub(super) fn kruskal(city: City) -> Result<Repairs, CityError> {
    let City { neighbourhoods, streets, labels } = city;
    if neighbourhoods > labels.count.max(1) {
        return Err(CityError::Unreached { reached: labels.count });
    }

    let mut streets = Sorted::by_key(streets, Street::key);
    let mut groups = Groups::new(labels.index_limit());
    let (mut distance, mut conditions) = (0, 0);
    let keep = |groups: &mut Groups, street: &Street| {
        let joined = groups.join(street.from as usize, street.to as usize);
        if joined {
            distance += u64::from(street.distance);
            conditions += u64::from(street.condition);
        }
        joined
    };
    streets.retain(|street| labels.indexed(street), &mut groups, keep);

    if streets.len() + 1 < neighbourhoods {
        return Err(disconnected(streets.unsorted(), &labels, groups));
    }
    Ok(Repairs { chosen: streets, distance, conditions })
}

/// Names the first street that is not in the same group as the very first.
fn disconnected(streets: &[Street], labels: &Labels, mut groups: Groups) -> CityError {
    let mut group_of = |street: &Street| groups.root(labels.indexed(*street).from as usize);
    let first_group = group_of(&streets[0]);
    let street = streets.iter().position(|street| group_of(street) != first_group);
    let street = street.expect("a city in pieces has a street in each");
    CityError::Disconnected { street, from: streets[0].from, to: streets[street].from }
}
