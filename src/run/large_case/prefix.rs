//! Finds the line of an input at which a program prints a given line, by running it on the input's first lines. Pure.

/// The first line of `input`, from 1, after which the program has printed `wanted` lines of its whole `output`.
///
/// `run` gives what the program prints on a shorter input, or `None` to give up. There is an answer only for a program
/// that prints as it reads: what it prints on every shorter input must be the start of `output`.
pub(super) fn line_that_prints(
    input: &str,
    output: &str,
    wanted: usize,
    mut run: impl FnMut(&str) -> Option<String>,
) -> Option<usize> {
    let (lines, output): (Vec<&str>, Vec<&str>) =
        (input.lines().collect(), output.lines().collect());
    let count = Count::find(&lines);
    // With `low` lines the program has not printed it yet, and with `high` lines it has.
    let (mut low, mut high) = (count.map_or(0, |count| count.line + 1), lines.len());
    while wanted <= output.len() && high - low > 1 {
        let middle = low.midpoint(high);
        let printed = run(&first_lines(&lines[..middle], count))?;
        let printed: Vec<&str> = printed.lines().collect();
        if !output.starts_with(&printed) {
            return None;
        }
        *if printed.len() >= wanted { &mut high } else { &mut low } = middle;
    }
    // A program that prints only at the end of a whole input says nothing about any one line.
    (wanted <= output.len() && high < lines.len()).then_some(high)
}

/// A number near the top that says how many lines follow its own.
#[derive(Clone, Copy)]
struct Count {
    line: usize,
    word: usize,
}

impl Count {
    fn find(lines: &[&str]) -> Option<Self> {
        lines.iter().take(3).enumerate().find_map(|(line, text)| {
            let word = text
                .split_whitespace()
                .position(|word| word.parse() == Ok(lines.len() - line - 1))?;
            Some(Self { line, word })
        })
    }
}

/// `lines` as an input, with their count lowered to match.
fn first_lines(lines: &[&str], count: Option<Count>) -> String {
    let (mut lines, lowered) = (
        lines.to_vec(),
        count.map(|Count { line, word }| {
            let (mut words, rest): (Vec<&str>, _) =
                (lines[line].split_whitespace().collect(), (lines.len() - line - 1).to_string());
            words[word] = &rest;
            (line, words.join(" "))
        }),
    );
    if let Some((line, text)) = &lowered {
        lines[*line] = text;
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::line_that_prints;

    const INPUT: &str = "6\nadd 5\nask 5\nadd 7\nadd 1\nask 7\nadd 2\n";

    fn operations(input: &str) -> Vec<&str> {
        let (count, rest) = input.split_once('\n').unwrap();
        assert_eq!(count.parse(), Ok(rest.lines().count()));
        rest.lines().collect()
    }

    #[test]
    fn a_program_that_answers_as_it_reads_has_a_line_for_each_answer() {
        let run = |input: &str| {
            Some(
                operations(input)
                    .iter()
                    .filter_map(|it| it.strip_prefix("ask "))
                    .map(|it| format!("{it}\n"))
                    .collect(),
            )
        };
        assert_eq!(
            [1, 2, 3].map(|wanted| line_that_prints(INPUT, "5\n7\n", wanted, run)),
            [Some(3), Some(6), None]
        );
    }

    #[test]
    fn a_program_that_needs_the_whole_input_has_none() {
        let run = |input: &str| Some(format!("{}\n", operations(input).len()));
        assert_eq!(line_that_prints(INPUT, "6\n", 1, run), None);
    }
}
