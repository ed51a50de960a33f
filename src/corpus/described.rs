//! A `[problem.NAME.input]` table, compiled, with any mistake at its place in the file.

use std::ops::Range;

use super::document::Fault;
use super::schema::InputTable;
use crate::description::{Description, Mistake, Part, Source};

/// `file` is the text of `cotejo.toml`. A description that `generates` the problem's inputs must be able to.
pub(super) fn compile(
    table: &InputTable,
    file: &str,
    generates: bool,
) -> Result<Description, Fault> {
    let mut values: Vec<_> = table.values.iter().flatten().collect();
    values.sort_by_key(|(name, _)| name.start());
    let rules = table.rules.as_deref().unwrap_or_default();
    let source = Source {
        layout: table.layout.to_string(),
        values: values.iter().map(|(name, text)| (name.to_string(), text.0.clone())).collect(),
        rules: rules.iter().map(|rule| rule.to_string()).collect(),
        size: table.size.as_ref().map(|size| size.to_string()),
    };
    let locate = |Mistake { part, offset, message }| {
        let whole = match part {
            Part::Name(index) => values[index].0.fault(message),
            Part::Value(index) => values[index].1.fault(message),
            Part::Rule(index) => rules[index].fault(message),
            Part::Size => table.size.as_ref().unwrap_or(&table.layout).fault(message),
            Part::Layout | Part::Request => table.layout.fault(message),
        };
        Fault { span: whole.span.map(|span| word_within(file, span, offset)), ..whole }
    };
    let description = Description::parse(&source).map_err(locate)?;
    if generates {
        description.check_generation().map_err(locate)?;
    }
    Ok(description)
}

/// Where in the file the word is that starts `offset` bytes into the value of the TOML string at `span`.
fn word_within(file: &str, span: Range<usize>, offset: usize) -> Range<usize> {
    let written = &file[span.clone()];
    let Some(quotes) =
        ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| written.starts_with(quotes))
    else {
        return span;
    };
    let (mut rest, mut read) = (&written[quotes.len()..], 0);
    rest = rest.strip_prefix('\n').unwrap_or(rest);
    while read < offset
        && let Some(next) = rest.chars().next()
    {
        let (length, meant) = if next == '\\' && quotes.starts_with('"') {
            escape(rest)
        } else {
            (next.len_utf8(), next.len_utf8())
        };
        (rest, read) = (&rest[length..], read + meant);
    }
    let start = span.end - rest.len();
    start
        ..start
            + rest
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(0)
                .max(rest.ceil_char_boundary(1))
}

/// The bytes of the escape that `text` starts with, and of what it stands for.
fn escape(text: &str) -> (usize, usize) {
    let digits = match text.as_bytes()[1] {
        b'x' => 2,
        b'u' => 4,
        b'U' => 8,
        b' ' | b'\t' | b'\n' => {
            return (text.len() - text[1..].trim_start_matches([' ', '\t', '\n']).len(), 0);
        }
        _ => return (2, 1),
    };
    let meant = u32::from_str_radix(&text[2..2 + digits], 16).ok().and_then(char::from_u32);
    (2 + digits, meant.map_or(1, char::len_utf8))
}
