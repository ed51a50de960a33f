//! Puts an input's fault into words: its line, the value, and the bound or rule as the teacher wrote it.

use super::{Cursor, Reader};
use crate::description::error::Fault;
use crate::description::formula::{Formula, Number};
use crate::description::graph::Flaw;
use crate::description::model::{Check, Domain, Duty, Field, Key, Literal, Loop, Menu};
use crate::description::print;
use crate::description::words::is_word;
use crate::text::{InputError, line_at};

impl Reader<'_> {
    fn at(&self, at: usize, message: String) -> Box<Fault> {
        Box::new(Fault { line: line_at(self.cursor.text, at), message })
    }

    #[cold]
    pub(super) fn here(&self, message: String) -> Box<Fault> {
        self.at(self.cursor.at, message)
    }

    /// Blames the last line that was read.
    #[cold]
    pub(super) fn behind(&self, message: String) -> Box<Fault> {
        self.at(self.cursor.text[..self.cursor.at].trim_end().len(), message)
    }

    #[cold]
    pub(super) fn expected(&self, what: impl Into<String>) -> Box<Fault> {
        self.here(InputError::word(self.cursor.text, self.cursor.at, what).message())
    }

    #[cold]
    pub(super) fn no_literal(&self, literal: &Literal) -> Box<Fault> {
        let mut fault = self.expected(format!("`{}`", literal.text));
        if literal.text.starts_with(char::is_alphabetic) {
            fault.message +=
                &format!(" (`{}` is not in `values`, so it stands for itself)", literal.text);
        }
        fault
    }

    #[cold]
    pub(super) fn no_branch(&mut self, menu: &Menu) -> Box<Fault> {
        self.cursor.seek();
        let lines: Vec<_> =
            menu.branches.iter().map(|branch| format!("`{}`", branch.quote.text)).collect();
        self.expected(lines.join(" or "))
    }

    #[cold]
    pub(super) fn misfit(&mut self, field: &Field, before: Cursor<'_>) -> Box<Fault> {
        (self.cursor.at, self.cursor.fresh) = (before.at, before.fresh);
        self.cursor.seek();
        let name = &self.model.names[field.name];
        let number = name.places.and_then(|places| { self.cursor }.number(places, field.stop));
        if let (Some(number), Domain::Choice { .. }) = (number, &field.domain) {
            let number = self.show(field.name, number);
            return self.here(format!(
                "`{}` is {number}, outside {}",
                name.name,
                self.allowed(field)
            ));
        }
        let what = match (name.places, field.range()) {
            (Some(0), Some(_)) => "a whole number in ".to_owned(),
            (Some(places), Some(_)) => format!("a number with at most {places} decimals in "),
            _ => String::new(),
        };
        self.expected(format!("`{}` ({what}{})", name.name, self.allowed(field)))
    }

    /// The field's entry in `values`, with what its formulas come to.
    fn allowed(&self, field: &Field) -> String {
        let text = &self.model.names[field.name].text;
        let varies = field.depends_on(&|operand| !matches!(operand, Formula::Constant(_)));
        let (bounds, unit) = match &field.domain {
            Domain::Choice { ranges, .. } if varies => (ranges.iter().collect(), ""),
            Domain::Pattern(pattern) if varies => {
                (Vec::from_iter(pattern.run().map(|run| run.1)), " characters")
            }
            _ => (Vec::new(), ""),
        };
        let worked_out = bounds.into_iter().map(|range| match self.state.bounds(range) {
            (least, most) if least == most => self.show(field.name, least),
            (least, most) => {
                format!("{}..{}", self.show(field.name, least), self.show(field.name, most))
            }
        });
        match worked_out.collect::<Vec<_>>().join(" | ") {
            nothing if nothing.is_empty() => format!("`{text}`"),
            here => format!("`{text}` (here {here}{unit})"),
        }
    }

    fn show(&self, name: usize, value: Number) -> String {
        if is_word(value) {
            let word: String = self.state.words.text(value).chars().take(60).collect();
            return format!("`{}`", word.escape_debug());
        }
        print::number(value, self.model.names[name].places.unwrap_or(0))
    }

    fn state_of(&self, names: impl Iterator<Item = usize>) -> String {
        let each = |name: usize| {
            format!(
                "`{}` is {}",
                self.model.names[name].name,
                self.show(name, self.state.values[name])
            )
        };
        names.map(each).collect::<Vec<_>>().join(" and ")
    }

    /// What follows the subject in a sentence about a broken rule.
    pub(super) fn broken(&self, check: &Check) -> String {
        let mut facts =
            self.state_of((0..self.model.names.len()).filter(|name| check.condition.uses(*name)));
        if let Formula::Binary(_, sides) = &check.condition
            && check.condition.conjuncts().len() == 1
            && let Some(total) =
                sides.iter().find(|side| matches!(side, Formula::Total(_) | Formula::Distinct(_)))
        {
            let and = if facts.is_empty() { "" } else { " and " };
            facts += &format!("{and}it comes to {}", self.state.evaluate(total));
        }
        format!("breaks `{}`{}{facts}", check.quote.text, if facts.is_empty() { "" } else { ": " })
    }

    #[cold]
    pub(super) fn refused(&self, field: &Field, duty: &Duty) -> Box<Fault> {
        let (own, name) =
            (self.state_of([field.name].into_iter()), &self.model.names[field.name].name);
        self.behind(match duty {
            Duty::Check(check) => format!("this line {}", self.broken(check)),
            Duty::Key(Key::New, _) => {
                format!("{own}, which is already present; that breaks `new({name})`")
            }
            Duty::Key(key, _) => {
                let word = if *key == Key::Drop { "drop" } else { "old" };
                format!("{own}, which is not present; that breaks `{word}({name})`")
            }
            Duty::Unique { names, quote, .. } => {
                format!(
                    "{} for the second time; that breaks `{}`",
                    self.state_of(names.iter().copied()),
                    quote.text
                )
            }
            Duty::Sorted { last, quote, .. } => {
                let last = self.show(field.name, self.state.totals[*last].unwrap_or(0));
                format!("{own}, after {last}; that breaks `{}`", quote.text)
            }
            Duty::Total(_) | Duty::Edge(_) => unreachable!("they refuse nothing"),
        })
    }

    #[cold]
    pub(super) fn too_few(
        &mut self,
        index: usize,
        count: Option<Number>,
        row: Cursor<'_>,
    ) -> Box<Fault> {
        let (each, done) = (&self.model.loops[index], self.state.rows[index]);
        let (whole, unit) = if each.is_list { ("line", "values") } else { ("input", "rows") };
        self.cursor.at = row.at;
        self.behind(match count {
            Some(count) => format!(
                "the {whole} ends after {done} of the {count} {unit} of `{}`",
                each.quote.text
            ),
            None => format!("the {whole} ends before `{}` does", each.quote.text),
        })
    }

    #[cold]
    pub(super) fn wrong_count(&self, each: &Loop, field: &Field, rows: Number) -> Box<Fault> {
        self.behind(format!(
            "the count of `{}` is {rows}, outside {}",
            each.quote.text,
            self.allowed(field)
        ))
    }

    #[cold]
    pub(super) fn flawed(&self, flaw: &Flaw<'_>) -> Box<Fault> {
        let message = format!("{}; that breaks `{}`", flaw.what, flaw.rule.text);
        match flaw.at {
            Some(at) => self.at(at, message),
            None => self.behind(message),
        }
    }
}
