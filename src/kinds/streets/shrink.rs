//! Makes a failing input of `streets` smaller, keeping the city connected and free of new loops and parallel streets.

use std::collections::HashSet;
use std::ops::Range;

use super::Street;
use super::format::{open, write_street};
use super::groups::Groups;
use crate::kinds::kind::{Fails, Kind};
use crate::kinds::search::{Draft, Search, rank};
use crate::text::Writer;

/// A city whose streets name their ends by place in `labels`.
#[derive(Clone)]
struct Map {
    labels: Vec<u32>,
    streets: Vec<Street>,
    /// Whether labels follow their ranks as neighbourhoods go. Labels above B would turn any fault into that of a table of size B.
    renumber: bool,
}

const COLUMNS: [fn(&mut Street) -> &mut u32; 3] =
    [|street| &mut street.distance, |street| &mut street.condition, |street| &mut street.flow];

pub(super) fn shrink(kind: &dyn Kind, input: &str, fails: Fails<'_>) -> String {
    Search::run(kind, input, Map::read(input), fails, |search| {
        search.attempt(|map| map.renumber = true);
        search.cut(
            |map| map.labels.len(),
            |map, range| map.reduce(|map| map.remove_neighbourhoods(range)),
        );
        search.cut(|map| map.streets.len(), Map::remove_spare_streets);
        search.cut(|map| map.streets.len(), |map, range| map.reduce(|map| map.merge_ends(range)));

        search.attempt(|map| rank(map.column(|street| &mut street.id), 1));
        for column in COLUMNS {
            search.level(1, |map| map.column(column));
        }
        // Lowering numbers one by one costs many runs, so it waits until nothing else gains.
        if !search.gained() {
            for column in COLUMNS {
                search.lower(1, |map| map.column(column));
            }
            if !search.best.renumber {
                search.lower(1, |map| map.labels.iter_mut().collect());
            }
        }
    })
}

impl Map {
    fn read(input: &str) -> Option<Self> {
        let mut streets = open(input).ok()?.1.collect().ok()?;
        let mut labels: Vec<u32> =
            streets.iter().flat_map(|street| [street.from, street.to]).collect();
        labels.sort_unstable();
        labels.dedup();
        rank(ends(&mut streets), 0);
        Some(Self { labels, streets, renumber: false })
    }

    fn column(&mut self, column: fn(&mut Street) -> &mut u32) -> Vec<&mut u32> {
        self.streets.iter_mut().map(column).collect()
    }

    /// Makes a change to the streets and drops the neighbourhoods that are left without one.
    ///
    /// It does nothing if no street would stay: the statement has no mean for that city.
    fn reduce(&mut self, change: impl FnOnce(&Self) -> Vec<Street>) {
        let mut streets = change(self);
        if !streets.is_empty() {
            let used: HashSet<u32> = ends(&mut streets).into_iter().map(|end| *end).collect();
            self.labels = self
                .labels
                .iter()
                .zip(0..)
                .filter(|(_, at)| used.contains(at))
                .map(|(label, _)| *label)
                .collect();
            rank(ends(&mut streets), 0);
            self.streets = streets;
        }
    }

    /// The streets of the largest piece that is left without some neighbourhoods.
    fn remove_neighbourhoods(&self, range: Range<usize>) -> Vec<Street> {
        let mut streets = self.streets.clone();
        streets.retain(|street| {
            !range.contains(&(street.from as usize)) && !range.contains(&(street.to as usize))
        });
        let mut groups = self.joined_by(&streets);
        let mut sizes = vec![0; self.labels.len()];
        for street in &streets {
            sizes[groups.root(street.from as usize)] += 1;
        }
        let largest = (0..sizes.len()).max_by_key(|root| sizes[*root]);
        streets.retain(|street| Some(groups.root(street.from as usize)) == largest);
        streets
    }

    /// Removes some streets, except those without which the city would fall apart.
    fn remove_spare_streets(&mut self, range: Range<usize>) {
        let mut groups =
            self.joined_by(self.streets[..range.start].iter().chain(&self.streets[range.end..]));
        self.streets
            .extract_if(range, |street| !groups.join(street.from as usize, street.to as usize))
            .for_each(drop);
    }

    /// The streets that are left once the two ends of each of some streets are one. Of parallel ones, the best stays.
    fn merge_ends(&self, range: Range<usize>) -> Vec<Street> {
        let mut groups = self.joined_by(&self.streets[range]);
        let mut streets = self.streets.clone();
        for end in ends(&mut streets) {
            *end = groups.root(*end as usize) as u32;
        }
        let pair = |street: &Street| (street.from.min(street.to), street.from.max(street.to));
        let mut kept: Vec<usize> =
            (0..streets.len()).filter(|at| streets[*at].from != streets[*at].to).collect();
        kept.sort_by_key(|at| (pair(&streets[*at]), streets[*at].key()));
        kept.dedup_by_key(|at| pair(&streets[*at]));
        kept.sort_unstable();
        kept.into_iter().map(|at| streets[at]).collect()
    }

    fn joined_by<'a>(&self, streets: impl IntoIterator<Item = &'a Street>) -> Groups {
        let mut groups = Groups::new(self.labels.len());
        for street in streets {
            groups.join(street.from as usize, street.to as usize);
        }
        groups
    }
}

fn ends(streets: &mut [Street]) -> Vec<&mut u32> {
    streets.iter_mut().flat_map(|street| [&mut street.from, &mut street.to]).collect()
}

impl Draft for Map {
    fn render(&self) -> String {
        let mut labels = self.labels.clone();
        if self.renumber {
            rank(labels.iter_mut().collect(), 1);
        }
        let mut writer = Writer::default();
        writer
            .number(labels.len().max(1) as u64)
            .text("\n")
            .number(self.streets.len() as u64)
            .text("\n");
        for street in &self.streets {
            let (from, to) = (labels[street.from as usize], labels[street.to as usize]);
            write_street(&mut writer, &Street { from, to, ..*street });
        }
        writer.into_string()
    }
}
