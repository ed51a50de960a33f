//! The comparisons of other judges, so that cases written for them give the same verdicts here.

use serde::{Deserialize, Serialize};

use super::word::number;

/// The error that VPL allows in a decimal number.
const VPL_TOLERANCE: f64 = 1e-4;

/// Another judge's comparison.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Foreign {
    /// Kattis's default validator. A tolerance applies to integers too, and only A to Z have a letter case.
    Kattis {
        /// The absolute error allowed.
        absolute: Option<f64>,
        /// The relative error allowed. A number within either will do.
        relative: Option<f64>,
    },
    /// VPL's "numbers": only the output's numbers count.
    VplNumbers {
        /// Whether other numbers may come first.
        at_end: bool,
    },
    /// VPL's "text": the output's last words count, without punctuation or letter case.
    VplWords,
    /// VPL's "exact text": all counts but one line end at the end.
    VplText {
        /// Whether other text may come first.
        at_end: bool,
    },
}

impl Foreign {
    /// The verdict on a whole output. `None` if it follows from comparing word by word.
    pub(super) fn accepts(self, expected: &[u8], actual: &[u8]) -> Option<bool> {
        Some(match self {
            Self::Kattis { .. } => return None,
            Self::VplNumbers { at_end } => {
                let wanted = vpl_numbers(expected).count();
                let Some(extra) = vpl_numbers(actual).count().checked_sub(wanted) else {
                    return Some(false);
                };
                let mut both = vpl_numbers(expected).zip(vpl_numbers(actual).skip(extra));
                (at_end || extra == 0) && both.all(|(wanted, found)| wanted.admits(found))
            }
            Self::VplWords => {
                let mut found = vpl_words(actual).rev();
                let mut wanted = vpl_words(expected).rev();
                wanted.all(|word| found.next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
            }
            Self::VplText { at_end } => {
                let shortened = actual.strip_suffix(b"\n").filter(|_| !expected.ends_with(b"\n"));
                let actual = shortened.unwrap_or(actual);
                actual == expected || at_end && actual.ends_with(expected)
            }
        })
    }

    /// Whether a word that is spelled otherwise counts as `expected`.
    pub(super) fn same_word(self, expected: &[u8], actual: &[u8], ignore_case: bool) -> bool {
        if let Self::Kattis { absolute, relative } = self
            && absolute.or(relative).is_some()
            && let Some(wanted) = number(expected)
        {
            let allowed = [absolute, relative.map(|relative| relative * wanted.abs())];
            let is_close =
                |found: f64| allowed.iter().flatten().any(|&it| (wanted - found).abs() <= it);
            return number(actual).is_some_and(is_close);
        }
        ignore_case && expected.eq_ignore_ascii_case(actual)
    }
}

#[derive(Clone, Copy)]
enum Number {
    Integer(i64),
    Decimal(f64),
}

impl Number {
    /// Whether `found` will do for this number. For an integer, only the same integer will.
    fn admits(self, found: Self) -> bool {
        let (wanted, found) = match (self, found) {
            (Self::Integer(wanted), Self::Integer(found)) => return wanted == found,
            (Self::Integer(_), Self::Decimal(_)) => return false,
            (Self::Decimal(wanted), Self::Integer(found)) => (wanted, found as f64),
            (Self::Decimal(wanted), Self::Decimal(found)) => (wanted, found),
        };
        (wanted - found).abs() < VPL_TOLERANCE * if wanted == 0.0 { 1.0 } else { wanted.abs() }
    }
}

/// The numbers in `text`, wherever they stand. `e` goes on with a number, and never starts one.
fn vpl_numbers(text: &[u8]) -> impl Iterator<Item = Number> {
    text.split(|byte| !matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E')).filter_map(
        |run| {
            let run = str::from_utf8(run).ok()?.trim_start_matches(['e', 'E']);
            run.parse().map(Number::Integer).ok().or_else(|| run.parse().map(Number::Decimal).ok())
        },
    )
}

fn vpl_words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let parts = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    parts.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::Foreign::{self, *};
    use crate::compare::{Mode, Rule, difference, matches};

    #[track_caller]
    fn check(rule: Rule, expected: &str, right: &[&str], wrong: &[&str]) {
        for actual in right.iter().chain(wrong) {
            let is_right = right.contains(actual);
            assert_eq!(matches(expected, actual.as_bytes(), &rule), is_right, "{actual:?}");
            assert_eq!(difference(expected, actual.as_bytes(), &rule).is_none(), is_right);
        }
    }

    fn rule(mode: Mode, foreign: Foreign) -> Rule {
        Rule { mode, foreign: Some(foreign), ..Rule::default() }
    }

    #[test]
    fn kattis_keeps_its_two_tolerances_apart_and_applies_them_to_integers() {
        let within = |absolute, relative| rule(Mode::Tokens, Kattis { absolute, relative });
        check(within(Some(0.5), None), "100\n", &["100.5", "1e2", "+99.5"], &["101", "nan", "x"]);
        check(within(None, Some(0.1)), "100 0\n", &["109\n0.0"], &["111 0", "100 0.001", "100"]);
        check(within(Some(0.1), Some(0.1)), "0 50 inf\n", &["0.1 54 inf"], &["0 50 1e999"]);
        check(within(None, None), "1.0\n", &[" 1.0"], &["1.00", "1"]);
        let any_case = Rule { ignore_case: true, ..within(None, None) };
        check(any_case, "Sí año\n", &["sí\nAñO"], &["SÍ año"]);
        let spaced = Rule { mode: Mode::Exact, ..within(Some(0.5), None) };
        check(spaced, "a 1\n", &["a 1.2\n"], &["a  1\n", "a 1", "a 1 \n", "a 1\n\n", "A 1\n"]);
    }

    #[test]
    fn vpl_has_three_comparisons() {
        let numbers = |at_end| rule(Mode::Tokens, VplNumbers { at_end });
        let right = ["Ingrese n: el total es 7, y la media=0.50001", "7\n.5"];
        check(numbers(false), "7 0.5\n", &right, &["7.0 0.5", "1 7 0.5", "7 0.501", "7", ""]);
        check(numbers(true), "7\n", &["paso 1: 7"], &["7 1", "-7"]);
        let words = rule(Mode::Tokens, VplWords);
        check(words, "Es primo\n", &["n? ES, PRIMO!", "no es primo"], &["primo", "es primo ya"]);
        let text = |at_end| rule(Mode::Exact, VplText { at_end });
        check(text(false), "a b", &["a b", "a b\n"], &["a b \n", "A b", "a b\n\n", "> a b"]);
        check(text(true), "a b\n", &["> a b\n"], &["> a b", "a b\n."]);
    }
}
