//! Reads a formula, a range or a rule into a tree that still holds the teacher's names.

use crate::description::error::{Mistake, Place};
use crate::description::formula::{LARGEST, Number, Operator};

const MOST_OPERANDS: usize = 50;
pub(super) const MOST_PLACES: u32 = 18;

/// Each sign, and the usual way to write it. Longer ones come first.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 33] = [
    ("...", ".."), ("..=", ".."), ("..", ".."), ("…", ".."), ("<=", "<="), ("≤", "<="), (">=", ">="), ("≥", ">="),
    ("==", "=="), ("!=", "!="), ("<>", "!="), ("≠", "!="), ("**", "^"), ("&&", "and"), ("||", "or"),
    ("=", "=="), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("*", "*"), ("×", "*"), ("·", "*"),
    ("⋅", "*"), ("/", "/"), ("%", "%"), ("^", "^"), ("(", "("), (")", ")"), (",", ","), ("|", "|"),
];

#[derive(Debug, Clone)]
pub(super) struct Syntax<'a> {
    pub place: Place,
    pub form: Form<'a>,
}

#[derive(Debug, Clone)]
pub(super) enum Form<'a> {
    /// In units of its last decimal place, and the count of those places.
    Number(Number, u32),
    Name(&'a str),
    Quoted(&'a str),
    Call(&'a str, Vec<Syntax<'a>>),
    Binary(Operator, Vec<Syntax<'a>>),
}

impl<'a> Syntax<'a> {
    pub fn is_condition(&self) -> bool {
        matches!(self.form, Form::Binary(operator, _) if operator.is_condition())
    }

    pub fn name(&self) -> Option<&'a str> {
        match self.form {
            Form::Name(name) => Some(name),
            _ => None,
        }
    }
}

pub(super) fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_numeric()) && text.chars().all(in_name)
}

pub(super) fn formula(text: &str, place: Place) -> Result<Syntax<'_>, Mistake> {
    let mut parser = Parser::new(text, place);
    let syntax = parser.binary(0)?;
    parser.finish().map(|()| syntax)
}

/// `least..most`, or one formula for both.
pub(super) fn range(text: &str, place: Place) -> Result<[Syntax<'_>; 2], Mistake> {
    let mut parser = Parser::new(text, place);
    let least = parser.binary(0)?;
    let most = if parser.take("..") { parser.binary(0)? } else { least.clone() };
    parser.finish().map(|()| [least, most])
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    start: Place,
    operands: usize,
}

/// The signs that join two operands, from the loosest.
const LEVELS: [&[(&str, Operator)]; 5] = {
    use Operator::*;
    [
        &[("or", Or)],
        &[("and", And)],
        &[("<", Less), ("<=", AtMost), (">", Less), (">=", AtMost), ("==", Equal), ("!=", Differs)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};
const COMPARISONS: usize = 2;

impl<'a> Parser<'a> {
    fn new(text: &'a str, start: Place) -> Self {
        Self { text, at: 0, start, operands: 0 }
    }

    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn place(&mut self) -> Place {
        self.rest();
        self.start.plus(self.at)
    }

    fn word(&mut self) -> &'a str {
        self.rest().split(|c| !in_name(c)).next().unwrap_or("")
    }

    fn take(&mut self, wanted: &str) -> bool {
        let (rest, word) = (self.rest(), self.word());
        let (written, meant) =
            SIGNS.into_iter().find(|(sign, _)| rest.starts_with(sign)).unwrap_or((word, word));
        self.at += if meant == wanted { written.len() } else { 0 };
        meant == wanted
    }

    fn unexpected<T>(&mut self, expected: &str) -> Result<T, Mistake> {
        let found = match (self.rest().chars().next(), self.word()) {
            (None, _) => "nothing".to_owned(),
            (Some(sign), "") => format!("`{}`", sign.escape_debug()),
            (_, word) => format!("`{word}`"),
        };
        self.place().refuse(format!("expected {expected} in `{}`, found {found}", self.text.trim()))
    }

    fn finish(&mut self) -> Result<(), Mistake> {
        if self.rest().is_empty() { Ok(()) } else { self.unexpected("a sign such as `*` or `..`") }
    }

    fn binary(&mut self, level: usize) -> Result<Syntax<'a>, Mistake> {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        let mut whole = self.binary(level + 1)?;
        // In `a < b < c`, the operand that the next comparison shares.
        let mut shared: Option<Syntax<'a>> = None;
        while let Some(&(sign, operator)) = signs.iter().find(|(sign, _)| self.take(sign)) {
            let right = self.binary(level + 1)?;
            let pair = |left, right| {
                if sign.starts_with('>') {
                    join(operator, right, left)
                } else {
                    join(operator, left, right)
                }
            };
            let next = (level == COMPARISONS).then(|| right.clone());
            whole = match std::mem::replace(&mut shared, next) {
                Some(middle) => join(Operator::And, whole, pair(middle, right)?)?,
                None => pair(whole, right)?,
            };
        }
        Ok(whole)
    }

    fn signed(&mut self) -> Result<Syntax<'a>, Mistake> {
        let place = self.place();
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return place.refuse("this formula is too long; split it into several rules");
        }
        if self.take("-") {
            return join(
                Operator::Subtract,
                Syntax { place, form: Form::Number(0, 0) },
                self.signed()?,
            );
        }
        self.take("+");
        let base = Syntax { place, form: self.operand()? };
        if self.take("^") { join(Operator::Power, base, self.signed()?) } else { Ok(base) }
    }

    fn operand(&mut self) -> Result<Form<'a>, Mistake> {
        let (rest, word) = (self.rest(), self.word());
        if self.take("(") {
            let inner = self.binary(0)?;
            return if self.take(")") { Ok(inner.form) } else { self.unexpected("`)`") };
        }
        if let Some(quoted) =
            super::closing(rest).and_then(|length| super::unquote(&rest[..length]))
        {
            self.at += quoted.len() + 2;
            return Ok(Form::Quoted(quoted));
        }
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            return self.number();
        }
        if !is_name(word) {
            return self.unexpected("a number or a name");
        }
        self.at += word.len();
        if !self.take("(") {
            return Ok(Form::Name(word));
        }
        let mut arguments = vec![numeric(self.binary(0)?)?];
        while self.take(",") {
            arguments.push(numeric(self.binary(0)?)?);
        }
        if self.take(")") { Ok(Form::Call(word, arguments)) } else { self.unexpected("`,` or `)`") }
    }

    /// Such as `12`, `100_000`, `0.50` or `2e5`.
    fn number(&mut self) -> Result<Form<'a>, Mistake> {
        let place = self.place();
        let mut digits = |marks: &[&str]| {
            let rest = &self.text[self.at..];
            let after = marks.iter().find_map(|mark| rest.strip_prefix(mark))?;
            let run = after
                .split(|c: char| !c.is_ascii_digit() && c != '_')
                .next()
                .filter(|run| !run.is_empty())?;
            self.at += rest.len() - after.len() + run.len();
            Some(run.replace('_', ""))
        };
        let [whole, decimals, exponent] =
            [&[""][..], &["."], &["e", "E"]].map(|marks| digits(marks).unwrap_or_default());
        if self.text[self.at..]
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return place
                .refuse("write a number without separators of thousands, as in 1000000 or 10^6");
        }
        let (places, exponent) =
            (decimals.len() as u32, format!("0{exponent}").parse().unwrap_or(u32::MAX));
        let value = format!("{whole}{decimals}").parse::<Number>().ok();
        let value = value.and_then(|value| {
            value.checked_mul(10_i128.checked_pow(exponent.saturating_sub(places))?)
        });
        match value.filter(|value| *value <= LARGEST && places <= MOST_PLACES) {
            Some(value) => Ok(Form::Number(value, places.saturating_sub(exponent))),
            None => place.refuse(format!("a number has at most 30 digits, and {MOST_PLACES} decimals; use a pattern for longer ones")),
        }
    }
}

fn numeric(syntax: Syntax<'_>) -> Result<Syntax<'_>, Mistake> {
    if syntax.is_condition() {
        syntax.place.refuse("expected a number here, found a comparison")
    } else {
        Ok(syntax)
    }
}

fn join<'a>(
    operator: Operator,
    left: Syntax<'a>,
    right: Syntax<'a>,
) -> Result<Syntax<'a>, Mistake> {
    let place = if left.place.offset < right.place.offset { left.place } else { right.place };
    let check = |side: Syntax<'a>| match operator {
        Operator::And | Operator::Or if side.is_condition() => Ok(side),
        Operator::And | Operator::Or => {
            side.place.refuse("`and` and `or` join comparisons, such as `a < b`")
        }
        _ => numeric(side),
    };
    Ok(Syntax { place, form: Form::Binary(operator, vec![check(left)?, check(right)?]) })
}
