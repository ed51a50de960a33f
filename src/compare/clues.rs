//! Patterns in a wrong output that name its cause. A clue is given only if it explains the output, since a false one misleads.

use super::locate::{Offsets, first_difference};
use super::prompts::without_prompts;
use super::slips::{is_zero_width, same_but_for_spacing};
use super::word::{count_lines, is_blank, is_space, line_start, skip, trim_end};
use super::{Clue, Mode, Rule, Spacing, matches, window};

/// What a wrong output says about its cause. Nothing for a right one, or for one that is simply wrong.
pub fn clues(expected: &str, actual: &[u8], rule: &Rule) -> Vec<Clue> {
    let Some(offsets) = first_difference(expected.as_bytes(), actual, rule) else {
        return Vec::new();
    };
    if is_empty(actual) && !is_empty(expected.as_bytes()) {
        return vec![Clue::NoOutput];
    }
    let Some(text) = as_text(expected, actual) else { return vec![Clue::NotText] };
    let in_order = Rule { mode: Mode::Lines, ..*rule };
    let offsets = match rule.mode {
        Mode::Unordered => {
            first_difference(expected.as_bytes(), actual, &in_order).unwrap_or(offsets)
        }
        _ => offsets,
    };
    let passes = |looser: Rule| looser != *rule && matches(expected, actual, &looser);
    spacing(expected, text, rule, offsets)
        .or_else(|| passes(Rule { ignore_case: true, ..*rule }).then_some(Clue::OnlyLetterCase))
        .or_else(|| passes(Rule { mode: Mode::Unordered, ..*rule }).then_some(Clue::Reordered))
        .or_else(|| prompt(expected, text, rule))
        .or_else(|| length(expected.as_bytes(), actual, offsets))
        .or_else(|| overflow(expected.as_bytes(), actual, offsets))
        .into_iter()
        .collect()
}

fn is_empty(text: &[u8]) -> bool {
    text.iter().all(|&byte| is_space(byte))
}

/// The output, if it is UTF-8 with no control character that the answer lacks.
fn as_text<'a>(expected: &str, actual: &'a [u8]) -> Option<&'a str> {
    let controls = |text: &[u8]| {
        let found = text.iter().filter(|&&byte| byte < b' ' && !is_space(byte));
        found.fold(0u32, |set, byte| set | 1 << byte)
    };
    str::from_utf8(actual).ok().filter(|_| controls(actual) & !controls(expected.as_bytes()) == 0)
}

fn spacing(expected: &str, actual: &str, rule: &Rule, offsets: Offsets) -> Option<Clue> {
    if !same_but_for_spacing(expected, actual, rule) {
        return None;
    }
    let gap = |text: &'_ str, at: usize| -> Vec<char> {
        let rest = text[text.floor_char_boundary(at)..].chars();
        rest.take_while(|&c| c.is_whitespace() || is_zero_width(c)).take(256).collect()
    };
    let (wanted, found) = (gap(expected, offsets.expected), gap(actual, offsets.actual));
    let count = |gap: &[char], wanted: char| gap.iter().filter(|&&c| c == wanted).count();
    let differ = |character: char| count(&wanted, character) != count(&found, character);
    let starts_line = line_start(actual.as_bytes(), offsets.actual) == offsets.actual;
    Some(Clue::OnlySpacing(if wanted.iter().chain(&found).any(|c| !c.is_ascii()) {
        Spacing::NoBreakSpace
    } else if differ('\n') || found.first() == Some(&'\r') {
        Spacing::LineBreak
    } else if starts_line && wanted.is_empty() {
        Spacing::LeadingSpace
    } else if differ('\t') {
        Spacing::Tab
    } else {
        Spacing::Spaces
    }))
}

fn prompt(expected: &str, actual: &str, rule: &Rule) -> Option<Clue> {
    let same = |expected: &str, actual: &str| matches(expected, actual.as_bytes(), rule);
    let (_, first) = without_prompts(expected, actual, same)?;
    Some(Clue::Prompt(window::cut(first.as_bytes(), 0)))
}

fn length(expected: &[u8], actual: &[u8], offsets: Offsets) -> Option<Clue> {
    // Half a line, as in `12` for `123`, is a wrong line and not a missing one.
    let lines_left = |text: &[u8], at: usize| {
        let at = skip(text, at, is_blank);
        let whole = text.get(at) == Some(&b'\n') || is_empty(&text[line_start(text, at)..at]);
        let rest = trim_end(&text[at..]);
        whole.then(|| count_lines(rest.strip_prefix(b"\n").filter(|_| at > 0).unwrap_or(rest)))
    };
    if is_empty(&actual[offsets.actual..]) {
        lines_left(expected, offsets.expected).map(|missing| Clue::StopsEarly { missing })
    } else if is_empty(&expected[offsets.expected..]) {
        lines_left(actual, offsets.actual).map(|extra| Clue::ExtraOutput { extra })
    } else {
        None
    }
}

fn overflow(expected: &[u8], actual: &[u8], offsets: Offsets) -> Option<Clue> {
    let (right, printed) =
        (integer_at(expected, offsets.expected)?, integer_at(actual, offsets.actual)?);
    let wrapped: [i128; 4] = [
        (right as i32).into(),
        (right as u32).into(),
        (right as i64).into(),
        (right as u64).into(),
    ];
    // Zero is too common a wrong answer to be evidence.
    (i32::try_from(right).is_err()
        && printed != right
        && printed != 0
        && wrapped.contains(&printed))
    .then(|| Clue::Overflow { expected: right.to_string(), actual: printed.to_string() })
}

fn integer_at(text: &[u8], at: usize) -> Option<i128> {
    let numeric = |byte: u8| byte.is_ascii_digit() || byte == b'-';
    let start = text[..at].iter().rposition(|&byte| !numeric(byte)).map_or(0, |before| before + 1);
    str::from_utf8(&text[start..skip(text, at, numeric)]).ok()?.parse().ok()
}
