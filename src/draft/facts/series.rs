//! What holds along a list or across a row: numbering, order, and values that never repeat.

use foldhash::HashSet;

use super::{Facts, Role, Rule, Term, all_differ, distinct};
use crate::draft::columns::{Column, Kind, Table};

/// A value is taken for unique when chance alone would have repeated it this often.
const MISSING_REPEATS: f64 = 2.5;

pub(super) fn numbered(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        if !column.is_number() || !column.is_repeated() || facts.about[index].role.is_count() {
            continue;
        }
        let runs = table.runs(column);
        let counts_up = |run: &&[i64]| run.iter().copied().eq((column.least..).take(run.len()));
        if (0..=2).contains(&column.least)
            && runs.iter().any(|run| run.len() > 2)
            && runs.iter().all(counts_up)
        {
            facts.about[index].numbered = Some(column.least - 1);
            facts.about[index].role = Role::Id;
            leave_room(table, facts, index);
        }
    }
}

/// Orders between two numbers of a line, and single values that never meet.
pub(super) fn comparisons(table: &Table, facts: &mut Facts) {
    for (second, b) in table.columns.iter().enumerate() {
        for (first, a) in
            table.columns.iter().enumerate().take(second).skip(second.saturating_sub(4))
        {
            if a.kind != b.kind
                || a.is_list
                || (facts.is_edge_end(first) && facts.is_edge_end(second))
            {
                continue;
            }
            let (one, other) = (&facts.about[first], &facts.about[second]);
            let same_things = (one.ceiling.is_some() && one.ceiling == other.ceiling)
                || other.among.is_some_and(|among| {
                    one.among == Some(among) || one.like.unwrap_or(first) == among
                });
            let is_numbering = (one.numbered.is_some() || other.numbered.is_some()) && !same_things;
            let are_plain = !one.role.is_count() && !other.role.is_count() && !is_numbering;
            let is_bound = other.ceiling.is_some_and(|ceiling| ceiling.of == first);
            let are_single = !a.is_repeated() && !b.is_repeated() && first + 1 == second;
            if !are_plain || is_bound || !(a.is_beside(b) || are_single) {
                continue;
            }
            let differ = || same_things && b.values.len() > 2 && b.after(a).all(|(a, b)| a != b);
            let sign = order(a, b, same_things).or_else(|| differ().then_some("!="));
            if let Some(sign) = sign {
                if let Some(ceiling) =
                    other.ceiling.filter(|_| same_things && !sign.ends_with("<=") && sign != ">=")
                {
                    facts.need(ceiling.of, 2);
                }
                facts.rules.push(Rule::Compare(first, sign, second));
            }
        }
    }
}

/// How `a` compares with `b` in every line, if their ranges alone do not explain it.
pub(super) fn order(a: &Column, b: &Column, same_things: bool) -> Option<&'static str> {
    if !a.is_numeric() {
        return None;
    }
    let mut seen = [false; 3];
    for (a, b) in b.after(a) {
        seen[(a.cmp(&b) as i8 + 1) as usize] = true;
        if seen[0] && seen[2] {
            return None;
        }
    }
    // Each `b` against the `a` of another line shows how often chance would break the order.
    let others = a.values.iter().cycle().skip(a.values.len() / 2 + 1);
    let broken = others.zip(&b.values).filter(|(a, b)| if seen[0] { a > b } else { a < b }).count();
    if broken < 4 && !(same_things && b.values.len() >= 6) {
        return None;
    }
    // Ties are rare in a wide range, so their absence says little. Between ids it is often the rule.
    let width = (a.most.max(b.most) as f64 - a.least.min(b.least) as f64).max(1.0);
    let may_tie =
        seen[1] || (!same_things && b.values.len() as f64 / width < 0.5 && a.kind != Kind::Whole);
    match (seen[0], seen[2], may_tie) {
        (true, _, false) => Some("<"),
        (true, _, true) => Some("<="),
        (_, true, false) => Some(">"),
        (_, true, true) => Some(">="),
        _ => Some("=="),
    }
}

pub(super) fn unique_and_sorted(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        let about = &facts.about[index];
        let is_taken = about.numbered.is_some() || about.key.is_some() || about.role.is_count();
        let is_key = column.branch.is_some() && about.role == Role::Id;
        let runs = table.runs(column);
        if is_taken || is_key || runs.iter().all(|run| run.len() < 2) {
            continue;
        }
        // Edges are often listed by their first end, which statements seldom promise.
        if column.is_numeric() && !facts.is_edge_end(index) {
            facts.rules.extend(
                direction(&runs).map(|descending| Rule::Sorted { column: index, descending }),
            );
        }
        let point = next_in_point(table, facts, index);
        if runs.iter().all(|run| all_differ(*run)) {
            let is_target = facts.about.iter().any(|other| other.among == Some(index));
            let is_record_key = column.place.word == 0
                && point.is_none()
                && !facts.is_edge_end(index)
                && table.words_of(column).is_some_and(|words| words.fields > 1);
            let needed = if facts.about[index].ceiling.is_some() { 1.0 } else { MISSING_REPEATS };
            if is_target || is_record_key || expected_repeats(table, column, &runs) >= needed {
                facts.rules.push(Rule::Unique(vec![index]));
                leave_room(table, facts, index);
                continue;
            }
        }
        if let Some(next) = point {
            let others = table.runs(&table.columns[next]);
            if runs.iter().zip(others).all(|(xs, ys)| all_differ(xs.iter().zip(ys))) {
                facts.rules.push(Rule::Unique(vec![index, next]));
            }
        }
    }
}

/// The next column, if the two open their line and look like the coordinates of a point.
fn next_in_point(table: &Table, facts: &Facts, index: usize) -> Option<usize> {
    let (x, y) = (&table.columns[index], table.columns.get(index + 1)?);
    let width = |column: &Column| column.most as f64 - column.least as f64 + 1.0;
    let are_bound =
        facts.about[index].ceiling.is_some() && facts.about[index + 1].ceiling.is_some();
    let are_alike = are_bound || (0.5..=2.0).contains(&(width(x) / width(y)));
    let opens = x.place.word == 0 && y.is_beside(x) && !y.is_list && !facts.is_edge_end(index);
    (opens && x.is_numeric() && x.kind == y.kind && are_alike).then_some(index + 1)
}

/// Whether the runs descend, if all are in order and chance does not explain it.
fn direction(runs: &[&[i64]]) -> Option<bool> {
    let (mut rises, mut falls) = (0, 0);
    for pair in runs.iter().flat_map(|run| run.windows(2)) {
        rises += usize::from(pair[0] < pair[1]);
        falls += usize::from(pair[0] > pair[1]);
        if rises > 0 && falls > 0 {
            return None;
        }
    }
    (rises + falls >= 6).then_some(falls > 0)
}

/// How many repeated values the runs would have, had each value been drawn freely.
pub(super) fn expected_repeats(table: &Table, column: &Column, runs: &[&[i64]]) -> f64 {
    let vocabulary = if column.is_numeric() { 0.0 } else { vocabulary(table, column) };
    let repeats = runs.iter().filter(|run| run.len() > 1).map(|run| {
        let (least, most) =
            run.iter().fold((i64::MAX, i64::MIN), |(l, m), &n| (l.min(n), m.max(n)));
        let count = run.len() as f64;
        // The ends of a short run fall short of the ends of its range.
        let width = (most as f64 - least as f64 + 1.0) * (count + 1.0) / (count - 1.0);
        count * (count - 1.0) / 2.0 / if column.is_numeric() { width } else { vocabulary }
    });
    repeats.sum()
}

/// About how many words there are to draw from: those seen, if the inputs share them, or else all that could be spelt.
fn vocabulary(table: &Table, column: &Column) -> f64 {
    let words = distinct(&column.values);
    if words.len() * 5 <= column.values.len() * 4 {
        return words.len() as f64;
    }
    let texts = || words.iter().map(|&word| table.text(word));
    let letters: HashSet<char> =
        texts().take(1000).flat_map(|text| text.chars().take(100)).collect();
    let mut lengths: Vec<_> = texts().map(str::len).collect();
    lengths.sort_unstable();
    (letters.len().max(2) as f64).powf(lengths[lengths.len() / 2] as f64)
}

/// A column of different values has no more rows than there are values to take.
fn leave_room(table: &Table, facts: &mut Facts, index: usize) {
    let (column, about) = (&table.columns[index], &facts.about[index]);
    let Some(count) = table.counter_of(column).filter(|_| column.branch.is_none()) else { return };
    let room = match (about.ceiling, about.among) {
        (_, Some(among)) => Term::Distinct(among),
        (Some(ceiling), _) if ceiling.of != count => {
            Term::plus(ceiling.of, ceiling.plus + 1 - about.least.unwrap_or(column.least))
        }
        _ => return,
    };
    facts.about[count].at_most.push(room);
}
