//! Turns the names in a formula into indexes, by what is known at its place in the layout.

use super::find_name;
use super::syntax::{Form, MOST_PLACES, Syntax};
use crate::description::error::{Mistake, suggestion};
use crate::description::formula::{Formula, Operator};
use crate::description::model::{Block, Domain, Duty, Key, Model, Position, Total};

pub(super) const SUMMARIES: [&str; 5] = ["min", "max", "sum", "distinct", "count"];
const FUNCTIONS: [&str; 7] = ["min", "max", "sum", "distinct", "count", "abs", "length"];
const MOST_TOTALS: usize = 1000;

/// A formula and its decimal places, or `None` for a word.
type Typed = (Formula, Option<u32>);

pub(super) struct Scope<'a> {
    pub model: &'a mut Model,
    at: Position,
}

/// Whether a value at `source` can have been read when `at` is reached: earlier, or in an earlier row.
pub(super) fn can_precede(source: &Position, at: &Position) -> bool {
    source.order < at.order || source.loops().next_back().is_some_and(|index| at.is_in(index))
}

/// The loops that hold all of these, from the outermost.
pub(super) fn shared_loops(positions: &[&Position]) -> Vec<usize> {
    let loops = positions.iter().take(1).flat_map(|first| first.loops());
    loops.filter(|index| positions.iter().all(|position| position.is_in(*index))).collect()
}

/// The loop whose start makes `user` forget the values at `sources`. So each of several inputs in a file has its own.
pub(super) fn home(sources: &[&Position], user: &Position) -> Option<usize> {
    let shared = shared_loops(sources);
    let left = shared.iter().find(|index| !user.is_in(**index));
    let depth = sources
        .first()?
        .blocks
        .iter()
        .position(|block| Some(*block) == shared.last().map(|last| Block::Loop(*last)));
    let deeper = |source: &Position| match source.blocks.get(depth.map_or(0, |depth| depth + 1)) {
        Some(Block::Loop(index)) => Some(*index),
        _ => None,
    };
    let side_by_side =
        deeper(sources[0]).filter(|_| sources.iter().all(|source| deeper(source).is_some()));
    left.copied().or(side_by_side).or(shared.last().copied())
}

pub(super) fn add_set(model: &mut Model, home: Option<usize>) -> usize {
    if let Some(home) = home {
        model.loops[home].sets.push(model.sets);
    }
    model.sets += 1;
    model.sets - 1
}

pub(super) fn add_total(model: &mut Model, total: Total, home: Option<usize>) -> usize {
    if let Some(home) = home {
        model.loops[home].totals.push(model.totals.len());
    }
    model.totals.push(total);
    model.totals.len() - 1
}

/// Where a value or a literal word stands in the layout.
pub(super) fn appearances<'m>(model: &'m Model, word: &str) -> Vec<&'m Position> {
    match find_name(model, word) {
        Some(name) => model.fields_of(name).map(|field| &field.position).collect(),
        None => model
            .literals
            .iter()
            .filter(|literal| literal.text == word)
            .map(|literal| &literal.position)
            .collect(),
    }
}

pub(super) fn scale(formula: Formula, by_places: u32) -> Formula {
    match by_places {
        0 => formula,
        _ => {
            Formula::binary(Operator::Multiply, formula, Formula::Constant(10_i128.pow(by_places)))
        }
    }
}

impl<'a> Scope<'a> {
    pub fn new(model: &'a mut Model, at: Position) -> Self {
        Self { model, at }
    }

    pub fn condition(&mut self, syntax: &Syntax<'_>) -> Result<Formula, Mistake> {
        if !syntax.is_condition() {
            return syntax.place.refuse("expected a comparison, such as `a <= b`");
        }
        Ok(self.typed(syntax)?.0)
    }

    pub fn number(&mut self, syntax: &Syntax<'_>) -> Result<(Formula, u32), Mistake> {
        match self.typed(syntax)? {
            _ if syntax.is_condition() => {
                syntax.place.refuse("expected a number here, found a comparison")
            }
            (formula, Some(places)) => Ok((formula, places)),
            (_, None) => syntax.place.refuse(
                "this is a word, and a number is needed here; words compare with `==` and `!=`",
            ),
        }
    }

    pub fn whole(&mut self, syntax: &Syntax<'_>) -> Result<Formula, Mistake> {
        match self.number(syntax)? {
            (formula, 0) => Ok(formula),
            _ => syntax.place.refuse("this has decimals, and a whole number is needed here"),
        }
    }

    fn typed(&mut self, syntax: &Syntax<'_>) -> Result<Typed, Mistake> {
        match &syntax.form {
            Form::Number(value, places) => Ok((Formula::Constant(*value), Some(*places))),
            Form::Quoted(word) => Ok((Formula::Constant(self.model.words.number(word)), None)),
            Form::Name(name) => self.name(name, syntax),
            Form::Binary(operator, sides) => self.binary(*operator, sides),
            Form::Call(function, arguments) => self.call(function, arguments, syntax),
        }
    }

    fn name(&mut self, text: &str, syntax: &Syntax<'_>) -> Result<Typed, Mistake> {
        let model = &mut *self.model;
        let Some(name) = find_name(model, text) else {
            if text == "row" || text == "column" {
                let around = self
                    .at
                    .loops()
                    .rfind(|index| model.loops[*index].is_list == (text == "column"));
                let needs = if text == "row" { "a `repeat`" } else { "a list such as `a[N]`" };
                let index = around.ok_or_else(|| {
                    syntax.place.mistake(format!("`{text}` has a meaning only inside {needs}"))
                })?;
                return Ok((Formula::Row(index), Some(0)));
            }
            let word = model.words.number(text);
            let offers = |domain: &Domain| matches!(domain, Domain::Choice { words, .. } if words.contains(&word));
            if model.fields.iter().any(|field| offers(&field.domain)) {
                return Ok((Formula::Constant(word), None));
            }
            return Err(self.unknown(text, syntax));
        };
        if !model.fields_of(name).any(|field| field.position.leads_to(&self.at)) {
            return syntax.place.refuse(if model.fields_of(name).any(|field| field.position.order < self.at.order) {
                format!("`{text}` belongs to another block, so it has no single value here; use a total such as `max({text})`")
            } else {
                format!("`{text}` is not known yet at this point of the input; put the bound on `{text}`, or write it as a rule")
            });
        }
        model.names[name].tracked = true;
        Ok((Formula::Value(name), model.names[name].places))
    }

    pub fn unknown(&self, text: &str, syntax: &Syntax<'_>) -> Mistake {
        let near = suggestion(text, self.model.names.iter().map(|known| known.name.as_str()));
        syntax.place.mistake(format!("`{text}` is not in `values`{near}"))
    }

    fn binary(&mut self, operator: Operator, sides: &[Syntax<'_>]) -> Result<Typed, Mistake> {
        use Operator::*;
        if matches!(operator, And | Or | Equal | Differs) {
            let ((a, a_places), (b, b_places)) = (self.typed(&sides[0])?, self.typed(&sides[1])?);
            let (a_places, b_places) = a_places.zip(b_places).unwrap_or((0, 0));
            let places = a_places.max(b_places);
            return Ok((
                Formula::binary(operator, scale(a, places - a_places), scale(b, places - b_places)),
                Some(0),
            ));
        }
        let (mut a, mut places) = self.number(&sides[0])?;
        for side in &sides[1..] {
            let (b, b_places) =
                if operator == Power { (self.whole(side)?, 0) } else { self.number(side)? };
            let most = places.max(b_places);
            (a, places) = match (operator, &b) {
                (Divide | Remainder, Formula::Constant(0)) => {
                    return side.place.refuse("this divides by zero");
                }
                (Power, Formula::Constant(..0)) => {
                    return side.place.refuse("write a small number with decimals, as in 0.001");
                }
                (Power, &Formula::Constant(times)) => {
                    (Formula::binary(Power, a, b), places * times.min(99) as u32)
                }
                (Power, _) if places > 0 => {
                    return side.place.refuse("a decimal's exponent must be a plain number");
                }
                (Multiply | Power, _) => (Formula::binary(operator, a, b), places + b_places),
                (Divide, _) => (Formula::binary(Divide, scale(a, b_places), b), places),
                _ => (
                    Formula::binary(operator, scale(a, most - places), scale(b, most - b_places)),
                    most,
                ),
            };
            if places > MOST_PLACES {
                return side.place.refuse(format!("this has more than {MOST_PLACES} decimals"));
            }
        }
        Ok((a, Some(if operator.is_condition() { 0 } else { places })))
    }

    fn call(
        &mut self,
        function: &str,
        arguments: &[Syntax<'_>],
        syntax: &Syntax<'_>,
    ) -> Result<Typed, Mistake> {
        match (function, arguments) {
            ("min", [_, _, ..]) => self.binary(Operator::Min, arguments),
            ("max", [_, _, ..]) => self.binary(Operator::Max, arguments),
            ("abs", [inner]) => {
                let (inner, places) = self.number(inner)?;
                Ok((Formula::binary(Operator::Distance, inner, Formula::Constant(0)), Some(places)))
            }
            ("length" | "len", [inner]) => match self.typed(inner)? {
                (Formula::Value(name), None) => Ok((Formula::Length(name), Some(0))),
                _ => inner.place.refuse("`length` takes the name of a word"),
            },
            (_, [inner @ Syntax { form: Form::Name(word) | Form::Quoted(word), .. }])
                if SUMMARIES.contains(&function) =>
            {
                self.summary(function, word, inner)
            }
            _ if FUNCTIONS.contains(&function) => {
                syntax.place.refuse(format!("`{function}` takes one name, as in `{function}(x)`"))
            }
            _ if find_name(self.model, function).is_some() => {
                syntax.place.refuse(format!("write `*` after `{function}` to multiply"))
            }
            _ => syntax.place.refuse(format!(
                "`{function}` is not a function; a formula may use {}",
                FUNCTIONS.join(", ")
            )),
        }
    }

    /// Sets up a running total, or a set, of the earlier appearances of a value or a word.
    pub fn summary(
        &mut self,
        function: &str,
        word: &str,
        syntax: &Syntax<'_>,
    ) -> Result<Typed, Mistake> {
        let name = find_name(self.model, word);
        let mut sources = appearances(self.model, word);
        if sources.is_empty() || name.is_none() && function != "count" {
            return Err(self.unknown(word, syntax));
        }
        sources.retain(|source| can_precede(source, &self.at));
        if sources.is_empty() {
            return syntax
                .place
                .refuse(format!("no `{word}` comes before this point of the input"));
        }
        if self.model.totals.len() + self.model.sets > MOST_TOTALS {
            return syntax.place.refuse(format!("a description has at most {MOST_TOTALS} totals"));
        }
        let (home, model) = (home(&sources, &self.at), &mut *self.model);
        let places = name.and_then(|name| model.names[name].places);
        let total = match function {
            "distinct" => None,
            "count" => Some(Total::Count),
            _ if places.is_none() => {
                return syntax
                    .place
                    .refuse(format!("`{word}` is a word, and `{function}` needs numbers"));
            }
            "sum" => Some(Total::Sum),
            "min" => Some(Total::Min),
            _ => Some(Total::Max),
        };
        let index = match total {
            Some(total) => add_total(model, total, home),
            None => add_set(model, home),
        };
        for field in model
            .fields
            .iter_mut()
            .filter(|field| Some(field.name) == name && can_precede(&field.position, &self.at))
        {
            field.duties.push(if total.is_some() {
                Duty::Total(index)
            } else {
                Duty::Key(Key::Add, index)
            });
            model.names[field.name].tracked = true;
        }
        for literal in
            model.literals.iter_mut().filter(|literal| name.is_none() && literal.text == word)
        {
            literal.counts.push(index);
        }
        Ok(match total {
            None => (Formula::Distinct(index), Some(0)),
            Some(Total::Count) => (Formula::Total(index), Some(0)),
            Some(_) => (Formula::Total(index), places),
        })
    }
}
