//! Bounds that are other values: ids up to `N`, a `K` that is at most `N`, a count that is tied to another.

use super::{Ceiling, Facts, Role, Rule, Term, all_differ, distinct as different};
use crate::draft::columns::{Column, Kind, Table};
use crate::draft::structure::Count;

/// Marks the columns that the layout uses as counts or lengths.
pub(super) fn counts(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        let places = table.count_of(column).map(Count::places).unwrap_or_default();
        let counts = places.into_iter().filter_map(|place| table.find(place, column.branch));
        if let Some(length) = column.length.filter(|length| length.plus <= -length.times) {
            facts.need(length.of, 2);
        }
        for count in counts
            .chain(column.length.map(|length| length.of))
            .chain(table.counted_blocks(index).map(|_| index))
        {
            facts.about[count].role = Role::Count;
        }
    }
}

/// Gives each column the earlier number that bounds it most tightly, if any.
pub(super) fn ceilings(table: &Table, facts: &mut Facts) {
    // Lists come first, since a number that bounds a list is a count, and single values are bound by counts.
    for of_lists in [true, false] {
        for (index, column) in table.columns.iter().enumerate() {
            if column.kind != Kind::Whole
                || column.least < -1
                || facts.about[index].ceiling.is_some()
            {
                continue;
            }
            let candidates = table.numbers_before(column).into_iter().filter_map(|number| {
                let bound = &table.columns[number];
                let is_list = column.is_list || column.blocks.len() > bound.blocks.len();
                let is_count = facts.about[number].role.is_count();
                // Within a block, `l <= r` is a comparison, and only a count is a bound.
                let is_in_block = !is_list && bound.is_repeated();
                if (is_list || is_in_block) != of_lists || (is_in_block && !is_count) {
                    return None;
                }
                let fit = Fit::of(column, bound)?;
                let is_believed = match (is_list, is_count) {
                    (true, _) => fit.follows(),
                    (false, true) => !facts.about[index].role.is_count() || fit.groups >= 3,
                    (false, false) => fit.groups >= 5 && column.most >= bound.least,
                };
                is_believed.then_some((number, fit, (is_in_block, is_list || is_count)))
            });
            let best = candidates.max_by(|a, b| {
                a.2.cmp(&b.2).then(a.1.tightness.total_cmp(&b.1.tightness)).then(b.0.cmp(&a.0))
            });
            if let Some((number, fit, _)) = best {
                adopt(table, facts, index, number, &fit);
                if of_lists {
                    facts.about[number].role = Role::Count;
                }
            }
        }
    }
}

fn adopt(table: &Table, facts: &mut Facts, index: usize, number: usize, fit: &Fit) {
    let (column, bound) = (&table.columns[index], &table.columns[number]);
    let is_count = facts.about[index].role.is_count();
    let would_have_shown = fit.chances >= 5.0;
    // Ids from 1 go up to their count even if no test has the last one, and that id is the one that finds faults.
    let is_below = !fit.reaches
        && !is_count
        && (column.least <= 0 || fit.just_below * 4 >= fit.groups.max(4) * 3);
    let plus = -i64::from(is_below);
    facts.about[index].ceiling = Some(Ceiling { of: number, plus });
    if column.least > 1 && !is_count {
        let least = if would_have_shown && column.least == 2 { 2 } else { 1 };
        facts.about[index].least = Some(least);
    }
    facts.need(
        number,
        facts.about[index].least.unwrap_or(column.least).min(2 - i64::from(is_count)) - plus,
    );
    if is_count && bound.least < bound.most && column.after(bound).all(|(a, b)| a == b) {
        facts.about[index].at_least.push(Term::plus(number, 0));
    }
}

/// How a column's values lie under an earlier number.
struct Fit {
    /// How many times that number was read with values after it.
    groups: usize,
    /// How near the largest value comes to it on average, from 0 to 1.
    tightness: f64,
    /// The same where the number is largest, if there are enough values there to tell.
    at_largest: Option<f64>,
    reaches: bool,
    /// How many times the largest value was one less than the number.
    just_below: usize,
    /// How often any one value would have come, had they been drawn evenly.
    chances: f64,
}

impl Fit {
    /// `None` if a value is above the number.
    fn of(column: &Column, bound: &Column) -> Option<Self> {
        let groups = bound.lines.iter().enumerate().map(|(at, &line)| {
            let end = bound.lines.get(at + 1).map_or(usize::MAX, |&next| next as usize);
            (bound.values[at], &column.values[column.within(&(line as usize..end))])
        });
        Self::under(groups, column.least <= 0)
    }

    fn under<'v>(groups: impl Iterator<Item = (i64, &'v [i64])>, from_zero: bool) -> Option<Self> {
        let mut fit = Self {
            groups: 0,
            tightness: 0.0,
            at_largest: None,
            reaches: false,
            just_below: 0,
            chances: 0.0,
        };
        let (mut weights, mut largest) = (0.0, 0);
        for (limit, values) in groups {
            let Some(&most) = values.iter().max() else { continue };
            if most > limit {
                return None;
            }
            let nearness = ((most as f64 + f64::from(from_zero)) / limit.max(1) as f64).min(1.0);
            let weight = values.len().min(10) as f64;
            fit.groups += 1;
            fit.tightness += weight * nearness;
            weights += weight;
            fit.reaches |= most == limit;
            fit.just_below += usize::from(most == limit - 1);
            fit.chances += values.len() as f64 / limit.max(1) as f64;
            if values.len() >= 5 && limit > largest {
                (largest, fit.at_largest) = (limit, Some(nearness));
            }
        }
        fit.tightness /= weights;
        (fit.groups > 0).then_some(fit)
    }

    /// Whether the values grow with the number, and do not just happen to be small.
    fn follows(&self) -> bool {
        self.tightness >= 0.4 && self.at_largest.is_none_or(|nearness| nearness >= 0.3)
    }
}

/// Whether no value of `column` is above `ceiling`.
pub(super) fn is_under(table: &Table, column: &Column, ceiling: Ceiling) -> bool {
    column
        .after(&table.columns[ceiling.of])
        .all(|(limit, value)| value <= limit.saturating_add(ceiling.plus))
}

/// Ids may come before the count that they lie under. Then it is the count that is bound by them.
pub(super) fn later_counts(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        let about = &facts.about[index];
        let is_free =
            about.ceiling.is_none() && about.numbered.is_none() && about.role == Role::Plain;
        if !is_free || column.kind != Kind::Whole || column.least < 0 || !column.is_repeated() {
            continue;
        }
        let later =
            table.columns.iter().enumerate().skip(index + 1).filter_map(|(count, bound)| {
                if !facts.about[count].role.is_count()
                    || bound.is_repeated()
                    || bound.least == bound.most
                {
                    return None;
                }
                let groups = table.inputs.iter().map(|input| &column.values[column.within(input)]);
                let fit = Fit::under(bound.values.iter().copied().zip(groups), column.least == 0)?;
                (fit.follows() && fit.tightness >= 0.6).then_some((count, fit))
            });
        if let Some((count, fit)) = later.max_by(|a, b| a.1.tightness.total_cmp(&b.1.tightness)) {
            let plus = i64::from(column.least == 0 && !fit.reaches);
            facts.about[count].at_least.push(Term::Largest(index, plus));
            facts.about[index].least = Some(column.least.min(1));
        }
    }
}

/// A number after a list, which is at most its length, may be at most the number of different ids in it.
pub(super) fn distinct(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        let Some(ceiling) = facts.about[index].ceiling.filter(|_| !column.is_repeated()) else {
            continue;
        };
        let ids = table.columns[..index].iter().enumerate().find(|&(other, ids)| {
            let is_id = facts.about[other].ceiling.is_some()
                || (ids.kind == Kind::Word && ids.place.word == 0);
            let runs = || table.inputs.iter().map(|input| &ids.values[ids.within(input)]);
            is_id
                && !facts.is_edge_end(other)
                && table.counter_of(ids) == Some(ceiling.of)
                && !runs().all(all_differ)
                && runs()
                    .zip(&column.values)
                    .all(|(run, &most)| most <= different(run).len() as i64)
        });
        facts.about[index].at_most.extend(ids.map(|(ids, _)| Term::Distinct(ids)));
    }
}

/// Keeps counts that multiply from all being at their largest at once, where no input has that.
pub(super) fn totals(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        if facts.about[index].role.is_count() && column.is_number() && column.blocks.len() == 1 {
            let runs = table.runs(column);
            let sum = |run: &&[i64]| run.iter().fold(0i64, |sum, &count| sum.saturating_add(count));
            let most = runs.iter().map(sum).max().unwrap_or(0);
            let rows = runs.iter().map(|run| run.len()).max().unwrap_or(0) as i64;
            if most >= 1000 && most < column.most.saturating_mul(rows) / 4 {
                facts.rules.push(Rule::SumAtMost(index, most));
            }
        }
        let across = column
            .length
            .map(|length| length.of)
            .or_else(|| table.counter_of(column).filter(|_| column.is_list));
        let down = column.blocks.last().and_then(|&block| {
            (0..index).find(|&count| table.counted_blocks(count).any(|counted| counted == block))
        });
        if let (Some(across), Some(down)) = (across, down) {
            let [first, second] = [down.min(across), down.max(across)].map(|at| &table.columns[at]);
            let most = second.after(first).map(|(a, b)| a.saturating_mul(b)).max().unwrap_or(0);
            let is_grid = first.blocks == second.blocks && across != down;
            if is_grid && most >= 1000 && most < first.most.saturating_mul(second.most) / 4 {
                facts.rules.push(Rule::ProductAtMost(down, across, most));
            }
        }
    }
}

/// Lets counts go down to 1, or to what their rules need. Tests seldom do, and faults often show there.
pub(super) fn least_counts(table: &Table, facts: &mut Facts) {
    for (about, column) in facts.about.iter_mut().zip(&table.columns) {
        // A small number that never changes may be a constant of the format.
        let is_constant =
            column.least == column.most && column.most <= 4 && column.values.len() > 2;
        if about.role.is_count() && !is_constant {
            about.least = Some(about.least.unwrap_or(1).max(1).min(column.least));
        } else if about.ceiling.is_none() && !column.is_repeated() {
            about.least = None;
        }
        about.least = about.least.map(|least| least.min(column.least));
    }
}
