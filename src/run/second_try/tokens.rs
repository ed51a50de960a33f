//! Finds and replaces a few tokens in a source, however they are spaced. Lines keep their numbers.
//!
//! Comments and strings are not skipped. A false match costs one second try that does not pass.

use std::ops::Range;

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Each place where `text` has the tokens of `pattern`, which spaces separate.
pub(super) fn find<'a>(text: &'a str, pattern: &'a str) -> impl Iterator<Item = Range<usize>> {
    let first = pattern.split(' ').next().unwrap_or_default();
    text.match_indices(first).filter_map(move |(start, _)| {
        let mut end = start;
        for token in pattern.split(' ') {
            let rest = text[end..].trim_start();
            let (before, after) = (&text[..text.len() - rest.len()], rest.strip_prefix(token)?);
            if token.starts_with(is_word)
                && (before.ends_with(is_word) || after.starts_with(is_word))
            {
                return None;
            }
            end = text.len() - after.len();
        }
        Some(start..end)
    })
}

pub(super) fn has(text: &str, pattern: &str) -> bool {
    find(text, pattern).next().is_some()
}

/// Puts `new`, which is one line, at each place that [`find`] gives.
pub(super) fn replace(text: &mut String, pattern: &str, new: &str) {
    let (mut result, mut copied) = (String::new(), 0);
    for place in find(text, pattern) {
        let Some(before) = text.get(copied..place.start) else { continue };
        result.extend([before, new]);
        result.extend(text[place.clone()].matches('\n'));
        copied = place.end;
    }
    *text = result + &text[copied..];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_tokens_match_across_spaces_and_keep_the_lines() {
        let mut text = "avoid main(); voidmain(); void main2();\nvoid\n main () {}".to_owned();
        replace(&mut text, "void main (", "int x(");
        assert_eq!(text, "avoid main(); voidmain(); void main2();\nint x(\n) {}");
    }
}
