//! Shrinks an input of an unknown format by cutting lines out of it.

use std::time::Instant;

use super::inputs::Shrinker;
use crate::kinds::Fails;

/// How many of the first lines may hold a count of the others.
const HEADER_LINES: usize = 2;

pub(super) struct CutLines;

impl Shrinker for CutLines {
    fn shrink(&self, input: &str, fails: Fails<'_>, _: Option<Instant>) -> String {
        cut_lines(input, fails)
    }
}

/// Removes runs of lines, halving their length whenever none can go, until no single line can.
fn cut_lines(input: &str, fails: Fails<'_>) -> String {
    let mut lines: Vec<String> = input.lines().map(str::to_owned).collect();
    let text = |lines: &[String]| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>();
    let mut length = lines.len().div_ceil(2);
    while length > 0 {
        let (mut end, before) = (lines.len(), lines.len());
        while end > 0 {
            let start = end.saturating_sub(length);
            for candidate in without(&lines, start, end) {
                match fails(&text(&candidate)) {
                    None => return text(&lines),
                    Some(false) => continue,
                    Some(true) => lines = candidate,
                }
                break;
            }
            end = start;
        }
        if length > 1 || lines.len() == before {
            length = (length / 2).min(lines.len());
        }
    }
    text(&lines)
}

/// `lines` without `start..end`: first with each header number that could count them lowered to match, then as it is.
fn without(lines: &[String], start: usize, end: usize) -> Vec<Vec<String>> {
    let rest = [&lines[..start], &lines[end..]].concat();
    let mut candidates = Vec::new();
    for (row, header) in rest.iter().enumerate().take(HEADER_LINES.min(start)) {
        let words: Vec<&str> = header.split(' ').collect();
        for (column, word) in words.iter().enumerate().take(4) {
            if let Some(count) =
                word.parse().ok().filter(|count| (end - start..lines.len()).contains(count))
            {
                let (mut words, lowered) = (words.clone(), (count - (end - start)).to_string());
                words[column] = &lowered;
                let mut candidate = rest.clone();
                candidate[row] = words.join(" ");
                candidates.push(candidate);
            }
        }
    }
    candidates.push(rest);
    candidates
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_go_and_their_count_follows() {
        let input = "7 8\n3\n1\n40\n5\n9\n2\n60\n5\n";
        let mut fails = |text: &str| {
            let mut lines = text.lines();
            let count = lines.next().and_then(|header| header.strip_prefix("7 ")?.parse().ok());
            let numbers: Vec<&str> = lines.collect();
            Some(count == Some(numbers.len()) && numbers.contains(&"40") && numbers.contains(&"60"))
        };
        assert_eq!(super::cut_lines(input, &mut fails), "7 2\n40\n60\n");
    }
}
