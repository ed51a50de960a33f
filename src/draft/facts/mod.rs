//! What holds of the values in every input, and is unlikely to hold by chance.
//!
//! The two mistakes do not weigh the same. A missed rule lets the generator write inputs that the statement forbids, and
//! right programs look wrong. An invented rule only hides faults. So a rule that statements often have is kept whenever
//! the inputs agree with it. The exceptions are those that would hide the most: unique values and keys, and order.
//! They need inputs that would probably have broken them.

mod graphs;
mod keys;
mod limits;
mod series;

use super::columns::Table;

/// A value is at most `of + plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ceiling {
    pub of: usize,
    pub plus: i64,
}

/// A formula of other columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    /// `times * column + plus`.
    Linear {
        column: usize,
        times: i64,
        plus: i64,
    },
    Distinct(usize),
    /// The largest value so far, plus a number.
    Largest(usize, i64),
    /// How many different edges the vertices allow.
    Pairs {
        vertices: usize,
        is_directed: bool,
        has_loops: bool,
    },
}

impl Term {
    fn plus(column: usize, plus: i64) -> Self {
        Self::Linear { column, times: 1, plus }
    }

    pub fn column(self) -> usize {
        let (Self::Linear { column, .. }
        | Self::Distinct(column)
        | Self::Largest(column, _)
        | Self::Pairs { vertices: column, .. }) = self;
        column
    }
}

/// What an operation needs of its key, and does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    New,
    Add,
    Old,
    Drop,
}

/// What a column is for. It gives the column its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Plain,
    /// It says how many of something there are, so it may go down to 1.
    Count,
    Vertices,
    Edges,
    From,
    To,
    Id,
}

impl Role {
    pub fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::Vertices | Self::Edges)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct About {
    pub role: Role,
    pub ceiling: Option<Ceiling>,
    /// Its least value, where that is not the least one seen.
    pub least: Option<i64>,
    pub at_least: Vec<Term>,
    pub at_most: Vec<Term>,
    /// It is the number of its row, plus this.
    pub numbered: Option<i64>,
    /// It is one of the earlier values of this column.
    pub among: Option<usize>,
    /// It holds the same sort of thing as this column, and has the same range.
    pub like: Option<usize>,
    pub key: Option<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Compare(usize, &'static str, usize),
    Unique(Vec<usize>),
    Sorted {
        column: usize,
        descending: bool,
    },
    Graph {
        property: &'static str,
        vertices: usize,
        ends: [usize; 2],
    },
    /// A column says how many lines of a row have this keyword.
    Tally {
        row: usize,
        branch: usize,
        total: usize,
    },
    SumAtMost(usize, i64),
    ProductAtMost(usize, usize, i64),
}

/// The keywords of a row that need something to be there.
#[derive(Clone, Debug)]
pub(super) struct NotEmpty {
    pub row: usize,
    pub adding: Vec<usize>,
    pub removing: Vec<usize>,
    pub guarded: Vec<usize>,
}

pub(super) struct Facts {
    /// One for each column.
    pub about: Vec<About>,
    pub rules: Vec<Rule>,
    pub not_empty: Vec<NotEmpty>,
}

impl Facts {
    pub fn of(table: &Table) -> Self {
        let about = vec![About::default(); table.columns.len()];
        let mut facts = Self { about, rules: Vec::new(), not_empty: Vec::new() };
        limits::counts(table, &mut facts);
        limits::ceilings(table, &mut facts);
        keys::operations(table, &mut facts);
        keys::references(table, &mut facts);
        series::numbered(table, &mut facts);
        graphs::edges(table, &mut facts);
        series::comparisons(table, &mut facts);
        series::unique_and_sorted(table, &mut facts);
        limits::later_counts(table, &mut facts);
        limits::distinct(table, &mut facts);
        limits::totals(table, &mut facts);
        limits::least_counts(table, &mut facts);
        facts
    }

    /// Says that the column `count` is never below `least`, though counts go down to 1.
    fn need(&mut self, count: usize, least: i64) {
        let known = &mut self.about[count].least;
        *known = Some(known.map_or(least, |known| known.max(least)));
    }

    fn is_edge_end(&self, column: usize) -> bool {
        matches!(self.about[column].role, Role::From | Role::To)
    }
}

/// Whether nothing comes twice.
fn all_differ<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items.windows(2).all(|pair| pair[0] != pair[1])
}

pub(super) fn distinct(values: &[i64]) -> Vec<i64> {
    let mut values = values.to_vec();
    values.sort_unstable();
    values.dedup();
    values
}
