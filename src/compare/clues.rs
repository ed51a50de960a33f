//! Patterns in a wrong output that name its cause. A clue is given only if it explains the output, since a false one misleads.

use super::locate::{Offsets, first_difference};
use super::word::{count_lines, is_blank, is_space, line_start, lines, skip, trim_end};
use super::{Clue, Mode, Rule, Spacing, matches, window};

/// How a prompt ends.
const PROMPT_ENDS: &[u8] = b":?>=";
/// How a prompt that lacks such an end starts, in English and Spanish.
const PROMPT_VERBS: [&str; 14] = [
    "enter",
    "input",
    "please",
    "type",
    "ingrese",
    "ingresa",
    "ingresar",
    "introduzca",
    "introduce",
    "digite",
    "digita",
    "escriba",
    "escribe",
    "indique",
];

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
        .or_else(|| prompt(expected.as_bytes(), actual))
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

fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The characters that show, each with whether spacing parts it from the one before in a way that changes the words.
///
/// `Total:5` has the words of `Total: 5`, but `1 23` has not those of `12 3`.
fn visible(text: &str) -> impl Iterator<Item = (char, bool)> {
    let joins = |character: char| character.is_alphanumeric() || character == '.';
    let (mut last, mut spaced) = (' ', false);
    text.chars().filter(|&character| !is_zero_width(character)).filter_map(move |character| {
        if character.is_whitespace() {
            spaced = true;
            return None;
        }
        let parted = std::mem::take(&mut spaced) && joins(last) && joins(character);
        last = character;
        Some((character, parted))
    })
}

fn spacing(expected: &str, actual: &str, rule: &Rule, offsets: Offsets) -> Option<Clue> {
    let by_words = Rule { mode: Mode::Tokens, ..*rule };
    if !matches(expected, actual.as_bytes(), &by_words) && !visible(expected).eq(visible(actual)) {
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

/// The first prompt, if the output is the answer's lines with nothing but prompts before and between them.
fn prompt(expected: &[u8], actual: &[u8]) -> Option<Clue> {
    let mut wanted = lines(expected).map(|(_, line)| line).peekable();
    let mut first = None;
    for (_, line) in lines(actual) {
        let Some(&next) = wanted.peek() else {
            if line.is_empty() || is_prompt(line) { continue } else { return None }
        };
        let added = match line.strip_suffix(next) {
            Some(before) if before.is_empty() || is_prompt_before(before) => {
                wanted.next();
                before
            }
            _ if line.is_empty() || is_prompt(line) => line,
            _ => return None,
        };
        first = first.or((!added.is_empty()).then_some(added));
    }
    let first = first.filter(|_| wanted.peek().is_none())?;
    let end = first.iter().position(|byte| PROMPT_ENDS.contains(byte)).filter(|&end| end > 0);
    Some(Clue::Prompt(window::cut(first[..end.map_or(first.len(), |end| end + 1)].trim_ascii(), 0)))
}

/// Whether text on an answer's line is a prompt, and not the start of a wrong value as in `15` for `5`.
fn is_prompt_before(text: &[u8]) -> bool {
    let parted = text.last().is_some_and(|last| is_blank(*last) || PROMPT_ENDS.contains(last));
    parted && is_prompt(trim_end(text))
}

fn is_prompt(text: &[u8]) -> bool {
    let verb = text.trim_ascii().split(|&byte| is_space(byte)).next().unwrap_or_default();
    let has_words = text.iter().any(u8::is_ascii_alphabetic) || text.starts_with(b">");
    has_words && text.last().is_some_and(|last| PROMPT_ENDS.contains(last))
        || PROMPT_VERBS.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(verb))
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
