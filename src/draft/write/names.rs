//! Gives each column the name that a statement would probably use.

use crate::draft::columns::{Kind, Table};
use crate::draft::facts::{Facts, Role};
use crate::draft::structure::{Shape, Step};

/// The name of each column. The keys of one row's operations share theirs.
pub(super) fn names(table: &Table, facts: &Facts) -> Vec<String> {
    let keywords: Vec<_> = (table.structure.shapes.iter().flatten())
        .flat_map(|shape| if let Shape::Keywords(branches) = shape { &branches[..] } else { &[] })
        .map(|(keyword, _)| *keyword)
        .collect();
    let mut names: Vec<String> = Vec::new();
    for (index, (column, about)) in table.columns.iter().zip(&facts.about).enumerate() {
        if shared_with(facts, index).is_some() {
            names.push(String::new());
            continue;
        }
        let usual: &[&str] = match (about.role, column.kind) {
            (Role::Count, _) if counts_inputs(table, facts, index) => &["T"],
            (Role::Count, _) => &["N", "M", "Q", "P"],
            (Role::Vertices, _) => &["V"],
            (Role::Edges, _) => &["E"],
            (Role::From, _) if about.numbered.is_none() => &["u"],
            (Role::To, _) => &["v"],
            (Role::Id | Role::From, Kind::Word) => &["key"],
            (Role::Id | Role::From, _) => &["id"],
            (_, Kind::Text) => &["text"],
            (_, Kind::Word) if column.length.is_some() && column.is_repeated() => &["cells"],
            (_, Kind::Word) => &["word"],
            _ if column.is_repeated() => &["a", "b", "c", "d", "e", "f", "g", "h"],
            _ => &["K", "X", "Y", "Z"],
        };
        let numbered = (2..).map(|number| format!("{}{number}", usual[0]));
        let mut candidates = usual.iter().map(|name| (*name).to_owned()).chain(numbered);
        names.extend(
            candidates.find(|name| !names.contains(name) && !keywords.contains(&name.as_str())),
        );
    }
    for index in 0..names.len() {
        if let Some(leader) = shared_with(facts, index) {
            names[index] = names[leader].clone();
        }
    }
    names
}

/// The column whose name this one has.
pub(super) fn shared_with(facts: &Facts, column: usize) -> Option<usize> {
    facts.about[column].like.filter(|_| facts.about[column].role == Role::Id)
}

/// Whether the column says how many inputs the file holds: all the rest is its block, which starts with counts of its own.
pub(super) fn counts_inputs(table: &Table, facts: &Facts, column: usize) -> bool {
    let steps = &table.structure.steps;
    let is_alone = table.columns.iter().skip(1).all(|other| other.blocks.first() == Some(&1));
    let has_counts =
        table.columns.iter().zip(&facts.about).skip(1).any(|(_, about)| about.role.is_count());
    column == 0
        && is_alone
        && has_counts
        && steps.iter().filter(|step| **step == Step::Row).count() > 2
}
