//! Writes an input: single spaces, and a line feed after each line.

use super::formula::Number;
use super::model::Loop;
use super::words::{Words, is_word};

/// Starts a word, after a space unless it is `joined` to the last or first on its line.
#[inline]
pub(super) fn start(out: &mut String, joined: bool) {
    if !joined && out.as_bytes().last().is_some_and(|last| *last != b'\n') {
        out.push(' ');
    }
}

#[inline]
pub(super) fn word(out: &mut String, joined: bool, text: &str) {
    start(out, joined);
    out.push_str(text);
}

#[inline]
pub(super) fn value(out: &mut String, value: Number, places: Option<u32>, words: &Words) {
    match (places, i64::try_from(value)) {
        (Some(0), Ok(small)) => out.push_str(itoa::Buffer::new().format(small)),
        _ if is_word(value) => out.push_str(words.text(value)),
        _ => out.push_str(&number(value, places.unwrap_or(0))),
    }
}

pub(super) fn number(value: Number, places: u32) -> String {
    let places = places as usize;
    let mut text = format!("{:0width$}", value.unsigned_abs(), width = places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    if value < 0 {
        text.insert(0, '-');
    }
    text
}

pub(super) fn sentinel(out: &mut String, each: &Loop) {
    for text in &each.sentinel {
        word(out, false, text);
    }
    if !each.is_list && !each.sentinel.is_empty() {
        out.push('\n');
    }
}

/// Whether a row that was just written would be read as the loop's sentinel.
#[inline]
pub(super) fn is_sentinel(row: &str, each: &Loop) -> bool {
    !each.sentinel.is_empty()
        && row.lines().next().unwrap_or("").split_whitespace().eq(&each.sentinel)
}
