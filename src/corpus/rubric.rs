//! A problem's rubric, validated, and the patterns that pick out its cases.

use wildmatch::WildMatch;

use super::document::Fault;
use super::model::ProblemSpec;
use super::names;
use super::schema::{At, By, ItemTable, List, slashed};
use crate::results::{Criterion, Item};

/// Patterns for cases' names.
#[derive(Debug)]
pub(super) struct Patterns {
    key: At<List>,
    compiled: Vec<WildMatch>,
}

impl Patterns {
    pub fn new(key: At<List>) -> Self {
        let compile = |text: &String| {
            WildMatch::new_case_insensitive(names::composed(&slashed(text)).trim_end_matches('/'))
        };
        Self { compiled: key.0.iter().map(compile).collect(), key }
    }

    pub fn is_empty(&self) -> bool {
        self.compiled.is_empty()
    }

    pub fn matches(&self, case: &str) -> bool {
        self.compiled.iter().any(|pattern| fits(pattern, case))
    }

    /// A pattern that fits nothing is a slip, which would show a hidden case or misplace marks.
    pub fn check(&self, cases: &[&str]) -> Result<(), Fault> {
        let idle =
            self.compiled.iter().position(|pattern| !cases.iter().any(|case| fits(pattern, case)));
        match (idle, cases.first()) {
            (Some(idle), Some(example)) => Err(self.key.fault(format!(
                "`{}` matches none of this problem's cases, which have names such as `{example}`",
                self.key.0[idle].escape_debug()
            ))),
            _ => Ok(()),
        }
    }
}

/// Tries the name with and without its top folder, and each folder that the case is in.
fn fits(pattern: &WildMatch, case: &str) -> bool {
    let inner = case.split_once('/').map(|(_, inner)| inner);
    // Only a whole name keeps its top folder: `*1` must not take all of `ejercicio1`.
    let top = case.len() - inner.map_or(0, str::len);
    let mut ends =
        case.match_indices('/').map(|(end, _)| end).chain([case.len()]).filter(|&end| end >= top);
    ends.any(|end| {
        pattern.matches(&case[..end]) || inner.is_some() && pattern.matches(&case[top..end])
    })
}

/// The items, whose groups of cases are still empty, and each one's patterns.
pub(super) fn validate(
    tables: Vec<ItemTable>,
    problem: &ProblemSpec,
) -> Result<(Vec<Item>, Vec<Option<Patterns>>), Fault> {
    let (mut items, mut groups) = (Vec::<Item>::new(), Vec::new());
    let weightless = tables.first().map(|table| {
        table.name.fault("a rubric needs an item that has some weight and is not `extra`")
    });
    for table in tables {
        if items.iter().any(|item| item.name.to_lowercase() == table.name.0.to_lowercase()) {
            return Err(table.name.fault("another item of this rubric has this name"));
        }
        items.push(Item {
            by: criterion(&table, problem)?,
            name: table.name.into_inner().0,
            weight: table.weight.map_or(1.0, |weight| weight.0),
            extra: table.extra.unwrap_or(false),
        });
        groups.push(table.cases.map(Patterns::new));
    }
    match weightless {
        Some(fault) if items.iter().all(|item| item.extra || item.weight == 0.0) => Err(fault),
        _ => Ok((items, groups)),
    }
}

fn criterion(table: &ItemTable, problem: &ProblemSpec) -> Result<Criterion, Fault> {
    if let Some(cases) = table.cases.as_ref().filter(|cases| cases.0.is_empty()) {
        return Err(cases.fault("this names no case; leave `cases` out to mean all of them"));
    }
    let all_or_nothing = table.all_or_nothing.as_deref().is_some_and(|&all| all);
    let cases = Criterion::Cases { names: Vec::new(), all_or_nothing };
    let Some(by) = &table.by else { return Ok(cases) };
    if **by != By::Cases && (table.cases.is_some() || table.all_or_nothing.is_some()) {
        return Err(by.fault("`cases` and `all_or_nothing` go only with by = \"cases\""));
    }
    let needs = |key| Err(by.fault(format!("this item needs the problem to have {key}")));
    let own = problem.kind.is_none();
    match **by {
        By::Complexity | By::Stress
            if own && problem.generator.is_none() && problem.input.is_none() =>
        {
            needs("a `kind`, an `input` or a `generator`")
        }
        By::Complexity if own && problem.complexity.is_none() => needs("a `complexity`"),
        By::Complexity | By::Stress if own && problem.reference.is_none() => needs("a `reference`"),
        By::Imports if problem.allowed_imports.is_none() => needs("`allowed_imports`"),
        By::HandIn if problem.form.is_none() => {
            Err(by.fault("this item needs a [hand_in] table that says what the form is"))
        }
        By::Cases => Ok(cases),
        By::Complexity => Ok(Criterion::Complexity),
        By::Memory => Ok(Criterion::Memory),
        By::Stress => Ok(Criterion::Stress),
        By::Imports => Ok(Criterion::Imports),
        By::HandIn => Ok(Criterion::HandIn),
        By::Manual => Ok(Criterion::Manual),
    }
}
