//! Finds the slips that alone make an output wrong: the answer is there, but it is not written as the rule demands.

use std::borrow::Cow;

use super::prompts::without_prompts;
use super::{Mode, Rule, matches};

/// A way to write the right answer wrongly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slip {
    Spacing,
    LetterCase,
    Prompts,
    /// Accented letters are in Windows-1252, not UTF-8.
    Encoding,
}

/// The fewest slips that explain why `actual` is not the answer. `None` if it is right, or is wrong in more than these.
pub(crate) fn slips(expected: &str, actual: &[u8], rule: &Rule) -> Option<Vec<Slip>> {
    use Slip::{LetterCase, Prompts, Spacing};
    const FEWEST_FIRST: [&[Slip]; 8] = [
        &[],
        &[Spacing],
        &[LetterCase],
        &[Prompts],
        &[Spacing, LetterCase],
        &[Spacing, Prompts],
        &[LetterCase, Prompts],
        &[Spacing, LetterCase, Prompts],
    ];
    let (text, encoding) = match str::from_utf8(actual) {
        Ok(text) => (Cow::Borrowed(text), None),
        Err(_) => (crate::text::decode(actual), Some(Slip::Encoding)),
    };
    let found =
        FEWEST_FIRST.into_iter().find(|slips| is_right_but(slips, expected, &text, rule))?;
    let all: Vec<Slip> = found.iter().copied().chain(encoding).collect();
    (!all.is_empty()).then_some(all)
}

fn is_right_but(slips: &[Slip], expected: &str, actual: &str, rule: &Rule) -> bool {
    let rule = Rule { ignore_case: rule.ignore_case || slips.contains(&Slip::LetterCase), ..*rule };
    let same = |expected: &str, actual: &str| {
        matches(expected, actual.as_bytes(), &rule)
            || slips.contains(&Slip::Spacing) && same_but_for_spacing(expected, actual, &rule)
    };
    if slips.contains(&Slip::Prompts) {
        without_prompts(expected, actual, same).is_some_and(|(rest, _)| same(expected, &rest))
    } else {
        same(expected, actual)
    }
}

/// Whether two texts have the same words, however they are spaced.
pub(super) fn same_but_for_spacing(expected: &str, actual: &str, rule: &Rule) -> bool {
    let fold = |(character, parted): (char, bool)| {
        let lower = character.to_lowercase().next().filter(|_| rule.ignore_case);
        (lower.unwrap_or(character), parted)
    };
    matches(expected, actual.as_bytes(), &Rule { mode: Mode::Tokens, ..*rule })
        || visible(expected).map(fold).eq(visible(actual).map(fold))
        || rule.mode == Mode::Unordered
            && matches(&single_spaced(expected), single_spaced(actual).as_bytes(), rule)
}

/// The lines that are not blank, with one space between words.
fn single_spaced(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

pub(super) fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The characters that show. Each comes with whether a space before it separates two words or numbers.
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

#[cfg(test)]
mod tests {
    use super::Slip::*;
    use super::*;

    #[test]
    fn the_fewest_slips_are_named() {
        let rows: [(&str, &[u8], &[Slip]); 9] = [
            ("1 2\n", b" 1  2\n", &[Spacing]),
            ("Total: 5\n", b"total:5", &[Spacing, LetterCase]),
            ("SÍ\n", "sí\n".as_bytes(), &[LetterCase]),
            ("5\n", b"First: Second: 5\n", &[Prompts]),
            ("5\n", b"Ingrese un numero 5\nPress Enter to exit", &[Prompts]),
            ("Total: 5\n", b"a: b: Total: 5\n", &[Prompts]),
            ("YES 1\nNO 2\n", b"n?\n\nyes  1\nn? no 2\n", &[Spacing, LetterCase, Prompts]),
            ("año\n", b"a\xF1o\n", &[Encoding]),
            ("año\n", b"N: A\xD1O\n", &[LetterCase, Prompts, Encoding]),
        ];
        for (expected, actual, wanted) in rows {
            let found = slips(expected, actual, &Rule::default());
            assert_eq!(found.as_deref(), Some(wanted), "{}", actual.escape_ascii());
        }
    }

    #[test]
    fn slips_combine_with_the_rule() {
        let close = Rule { tolerance: Some(1e-3), ..Rule::default() };
        assert_eq!(slips("0.5\n", b"x: 0.5001\n", &close), Some(vec![Prompts]));
        let unordered = Rule { mode: Mode::Unordered, ..Rule::default() };
        assert_eq!(slips("1 2\n3 4\n", b" 3 4\n1  2\n", &unordered), Some(vec![Spacing]));
        let exact = Rule { mode: Mode::Exact, ..Rule::default() };
        assert_eq!(slips("1\n", b"1 ", &exact), Some(vec![Spacing]));
    }

    #[test]
    fn a_right_or_a_wrong_answer_has_none() {
        for (expected, actual) in [
            ("5\n", "5\n"),
            ("5\n", "N: 6\n"),
            ("5\n", ""),
            ("5\n", "4\n5\n"),
            ("12 3\n", "1 23\n"),
            ("Total: 5\n", "Sum: 5\n"),
            // Printing every possible answer behind a prompt earns nothing.
            ("NO\n", "Enter YES\nEnter NO\n"),
            ("NO\n", "Enter: YES\nEnter: NO\n"),
            ("NO\n", "Enter YES\nn: NO\nEnter MAYBE\nYES\n"),
        ] {
            assert_eq!(slips(expected, actual.as_bytes(), &Rule::default()), None, "{actual:?}");
        }
    }
}
