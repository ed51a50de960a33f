//! Compiles a teacher's text into a model: the layout first, then values, counts and rules, then what the generator should know.

mod layout;
mod pattern;
mod roles;
mod rules;
mod scope;
mod syntax;
mod values;

use super::Source;
use super::error::{Mistake, Part, Place};
use super::formula::LARGEST;
use super::model::{Model, Name, Role};

/// Limits far above any statement's. They keep compiling quick, and its recursion shallow.
const MOST_ENTRIES: usize = 200;
const LONGEST_TEXT: usize = 10_000;
const DEEPEST: usize = 10;

pub(super) fn parse(source: &Source) -> Result<Model, Mistake> {
    check_lengths(source)?;
    let mut model = Model::default();
    for (index, (name, text)) in source.values.iter().enumerate() {
        let place = Place::start(Part::Name(index));
        if !syntax::is_name(name) {
            return place.refuse(format!(
                "`{name}` cannot be a name: use letters, digits and `_`, and start with a letter"
            ));
        }
        if find_name(&model, name).is_some() {
            return place.refuse(format!("`{name}` is in `values` twice"));
        }
        add_name(&mut model, name, text, Place::start(Part::Value(index)));
    }
    let pending = layout::read(&mut model, &source.layout)?;
    values::compile(&mut model, source.values.len())?;
    layout::resolve(&mut model, pending)?;
    rules::compile(&mut model, &source.rules)?;
    roles::assign(&mut model, source.size.as_deref())?;
    Ok(model)
}

fn check_lengths(source: &Source) -> Result<(), Mistake> {
    let values = source
        .values
        .iter()
        .enumerate()
        .map(|(index, (_, text))| (index, Part::Value(index), text));
    let rules =
        source.rules.iter().enumerate().map(|(index, text)| (index, Part::Rule(index), text));
    for (index, part, text) in values.chain(rules).chain([(0, Part::Layout, &source.layout)]) {
        if index >= MOST_ENTRIES {
            return Place::start(part).refuse(format!(
                "a description has at most {MOST_ENTRIES} values and {MOST_ENTRIES} rules"
            ));
        }
        if text.len() > LONGEST_TEXT {
            return Place::start(part)
                .refuse(format!("this is longer than the limit of {LONGEST_TEXT} bytes"));
        }
    }
    Ok(())
}

fn find_name(model: &Model, name: &str) -> Option<usize> {
    model.names.iter().position(|known| known.name == name)
}

fn add_name(model: &mut Model, name: &str, text: &str, place: Place) -> usize {
    let (text, place) = trim(text, place);
    model.names.push(Name {
        name: name.into(),
        text: text.into(),
        place,
        places: Some(0),
        span: (LARGEST, -LARGEST),
        tracked: false,
        role: Role::Plain,
    });
    model.names.len() - 1
}

/// A text without the spaces around it, and where that starts.
fn trim(text: &str, place: Place) -> (&str, Place) {
    (text.trim(), place.plus(text.len() - text.trim_start().len()))
}

/// Splits at each separator that is outside brackets and quotes, and gives each piece with its offset.
fn split_outside(text: &str, separates: impl Fn(char) -> bool) -> Vec<(usize, &str)> {
    let (mut pieces, mut start, mut closed) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        if at < closed {
            continue;
        }
        if separates(c) {
            pieces.push((start, &text[start..at]));
            start = at + c.len_utf8();
        } else if text[at + c.len_utf8()..].starts_with(|next| !separates(next)) {
            closed = closing(&text[at..]).map_or(0, |length| at + length);
        }
    }
    pieces.push((start, &text[start..]));
    pieces
}

/// The length of the bracket or quotation that `text` starts with, if it starts with one that is closed.
fn closing(text: &str) -> Option<usize> {
    let open = text.chars().next()?;
    let close = ['"', '\'', ')', ']', '}']
        [['"', '\'', '(', '[', '{'].iter().position(|known| *known == open)?];
    let mut depth = 1;
    text.char_indices().skip(1).find_map(|(at, c)| {
        depth += if c == close { -1 } else { i32::from(c == open) };
        (depth == 0).then_some(at + 1)
    })
}

/// What is between the quotes, if `text` is one quotation.
fn unquote(text: &str) -> Option<&str> {
    (text.starts_with(['"', '\'']) && closing(text) == Some(text.len()))
        .then(|| &text[1..text.len() - 1])
}
