//! Puts a structure and the facts about it into the words of a description.

mod layout;
mod names;
mod values;
mod words;

use super::columns::Table;
use super::facts::{Facts, Rule, Term};
use super::{Obstacle, Value};

pub(super) struct Writer<'a> {
    table: &'a Table<'a>,
    facts: &'a Facts,
    /// The name of each column.
    names: Vec<String>,
}

/// The parts of a description.
pub(super) struct Written {
    pub layout: String,
    pub values: Vec<Value>,
    pub rules: Vec<String>,
    pub size: Option<String>,
    pub obstacle: Option<Obstacle>,
}

pub(super) fn write(table: &Table, facts: &Facts) -> Written {
    let writer = Writer { table, facts, names: names::names(table, facts) };
    let columns = 0..table.columns.len();
    let mut rules: Vec<_> = facts.rules.iter().map(|rule| writer.rule(rule)).collect();
    rules.extend(columns.clone().flat_map(|index| writer.later_bounds(index)));
    Written {
        layout: writer.layout(),
        values: columns.clone().filter_map(|index| writer.value(index)).collect(),
        rules,
        size: writer.size().map(|column| writer.names[column].clone()),
        obstacle: columns.into_iter().find_map(|index| writer.obstacle(index)),
    }
}

impl Writer<'_> {
    fn rule(&self, rule: &Rule) -> String {
        let name = |column: &usize| self.names[*column].as_str();
        match rule {
            Rule::Compare(a, sign, b) => format!("{} {sign} {}", name(a), name(b)),
            Rule::Unique(columns) => {
                format!("unique({})", columns.iter().map(name).collect::<Vec<_>>().join(", "))
            }
            Rule::Sorted { column, descending: false } => format!("sorted({})", name(column)),
            Rule::Sorted { column, .. } => format!("sorted({}, descending)", name(column)),
            Rule::Graph { property, vertices, ends: [from, to] } => {
                format!("{property}({}, {}, {})", name(vertices), name(from), name(to))
            }
            Rule::Tally { row, branch, total } => {
                format!("count({}) == {}", self.keyword(*row, *branch), name(total))
            }
            Rule::SumAtMost(column, most) => {
                format!("sum({}) <= {}", name(column), number(*most, 0))
            }
            Rule::ProductAtMost(a, b, most) => {
                format!("{} * {} <= {}", name(a), name(b), number(*most, 0))
            }
        }
    }

    /// A bound cannot use a later value, so those that would are rules.
    fn later_bounds(&self, index: usize) -> Vec<String> {
        let about = &self.facts.about[index];
        let bounds = [(">=", &about.at_least), ("<=", &about.at_most)];
        let bounds = bounds
            .into_iter()
            .flat_map(|(sign, terms)| terms.iter().map(move |term| (sign, *term)));
        let later = bounds.filter(|(_, term): &(_, Term)| term.column() > index);
        later
            .map(|(sign, term)| format!("{} {sign} {}", self.names[index], self.term(term)))
            .collect()
    }

    /// The first count that varies and is worth growing, unlike that of the inputs in a file.
    fn size(&self) -> Option<usize> {
        let is_size = |&index: &usize| {
            let (column, about) = (&self.table.columns[index], &self.facts.about[index]);
            about.role.is_count()
                && column.is_number()
                && about.least.is_some_and(|least| least < column.most)
        };
        let counts: Vec<_> = (0..self.table.columns.len()).filter(is_size).collect();
        let is_inner = |&&index: &&usize| !names::counts_inputs(self.table, self.facts, index);
        counts.iter().find(is_inner).or(counts.first()).copied()
    }
}

fn linear(name: &str, times: i64, plus: i64) -> String {
    let product = if times == 1 { name.to_owned() } else { format!("{times}*{name}") };
    if plus == 0 { product } else { format!("{product}{plus:+}") }
}

/// A number with `places` decimals. A large round one is written as statements do: `2*10^5`.
fn number(value: i64, places: u32) -> String {
    let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    if places > 0 {
        let unit = 10u64.pow(places);
        return format!("{sign}{}.{:0width$}", size / unit, size % unit, width = places as usize);
    }
    let zeros =
        size.checked_ilog10().filter(|&zeros| zeros >= 4 && size.is_multiple_of(10u64.pow(zeros)));
    match zeros.map(|zeros| (size / 10u64.pow(zeros), zeros)) {
        Some((1, zeros)) => format!("{sign}10^{zeros}"),
        Some((first, zeros)) => format!("{sign}{first}*10^{zeros}"),
        None => value.to_string(),
    }
}
