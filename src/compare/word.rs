//! Lines and words, and when two of them count as the same under a tolerance or without letter case.

use super::Rule;

/// Whether `byte` is ignored at the end of a line.
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// Whether `byte` separates words.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The offset of the first byte from `at` on that is not `skipped`.
pub(super) fn skip(text: &[u8], at: usize, skipped: impl Fn(u8) -> bool) -> usize {
    text[at..].iter().position(|&byte| !skipped(byte)).map_or(text.len(), |count| at + count)
}

/// The offset at which the line holding `at` starts.
pub(super) fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1)
}

/// The offset of the end of the line holding `at`.
pub(super) fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |count| at + count)
}

/// How many lines `text` has; the last may lack its end.
pub(super) fn count_lines(text: &[u8]) -> usize {
    let open = text.last().is_some_and(|&byte| byte != b'\n');
    memchr::memchr_iter(b'\n', text).count() + usize::from(open)
}

/// `text` without the blanks and blank lines at its end.
pub(super) fn trim_end(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| !is_blank(byte) && byte != b'\n');
    &text[..last.map_or(0, |last| last + 1)]
}

/// The lines that count, trimmed, each with its offset.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let text = trim_end(text);
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        (start < text.len()).then(|| {
            next = line_end(text, start) + 1;
            (start, trim_end(&text[start..next - 1]))
        })
    })
}

/// The words of a line and the runs of spacing between them, in turn.
pub(super) fn pieces(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.chunk_by(|&a, &b| is_space(a) == is_space(b))
}

/// The offsets of the first pieces that differ in two lines.
pub(super) fn first_different_piece(
    expected: &[u8],
    actual: &[u8],
    rule: &Rule,
) -> Option<(usize, usize)> {
    let (mut wanted, mut found) = (pieces(expected), pieces(actual));
    let mut at = (0, 0);
    loop {
        match (wanted.next(), found.next()) {
            (None, None) => return None,
            (Some(e), Some(a)) if same(e, a, rule) => at = (at.0 + e.len(), at.1 + a.len()),
            _ => return Some(at),
        }
    }
}

/// Whether the word `actual` counts as `expected`.
pub(super) fn same(expected: &[u8], actual: &[u8], rule: &Rule) -> bool {
    expected == actual
        || rule.tolerance.is_some_and(|tolerance| close(expected, actual, tolerance))
        || match rule.foreign {
            Some(foreign) => foreign.same_word(expected, actual, rule.ignore_case),
            None => rule.ignore_case && same_letters(expected, actual),
        }
}

fn same_letters(expected: &[u8], actual: &[u8]) -> bool {
    expected.eq_ignore_ascii_case(actual)
        || matches!((str::from_utf8(expected), str::from_utf8(actual)), (Ok(e), Ok(a)) if fold(e).eq(fold(a)))
}

/// The characters of `text` with letter case taken out.
pub(super) fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

/// The value of a word that is a finite number, which rules out `nan` and `inf`.
pub(super) fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Whether a word is a number that a tolerance applies to.
pub(super) fn is_decimal(word: &[u8]) -> bool {
    word.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')) && number(word).is_some()
}

/// How far a number may be from `expected`.
pub(super) fn allowed_error(expected: f64, tolerance: f64) -> f64 {
    // In binary, 0.500001 is a little more than 1e-6 from 0.5; the second term forgives that rounding.
    tolerance * expected.abs().max(1.0) + 4.0 * f64::EPSILON * (expected.abs() + tolerance)
}

fn close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let (Some(wanted), Some(found)) = (number(expected), number(actual)) else { return false };
    if is_decimal(expected) {
        return (wanted - found).abs() <= allowed_error(wanted, tolerance);
    }
    // An integer is compared as text, since a double drops digits. C++ prints as `5` the double that Python prints as `5.0`.
    let unsigned = if expected == b"0" { actual.strip_prefix(b"-") } else { None };
    matches!(
        unsigned.unwrap_or(actual).strip_prefix(expected),
        Some([b'.', zeros @ ..]) if zeros.iter().all(|&digit| digit == b'0')
    )
}
