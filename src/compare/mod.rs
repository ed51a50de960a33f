//! Compares a program's output with the answer, and finds their first difference. Pure, and linear in their size.

mod clues;
mod foreign;
mod locate;
mod prompts;
mod slips;
#[cfg(test)]
mod tests;
mod unordered;
mod window;
mod word;

use serde::{Deserialize, Serialize};

pub use clues::clues;
pub use foreign::Foreign;
pub(crate) use slips::{Slip, slips};
pub use window::difference;

/// Whether a program's raw output is the answer, which is clean LF text.
///
/// ```
/// use cotejo::compare::{Rule, matches};
///
/// assert!(matches("1 2\n", b"1 2 \r\n\r\n", &Rule::default()));
/// assert!(!matches("1 2\n", b"1\n2\n", &Rule::default()));
/// ```
pub fn matches(expected: &str, actual: &[u8], rule: &Rule) -> bool {
    locate::first_difference(expected.as_bytes(), actual, rule).is_none()
}

/// What a comparison ignores.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Ignores CR, spaces and tabs at the end of a line, and blank lines at the end.
    #[default]
    Lines,
    /// Ignores nothing.
    Exact,
    /// Ignores all spacing.
    Tokens,
    /// As `lines`, with the lines in any order.
    Unordered,
}

/// How an output is compared with its answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// What is ignored.
    pub mode: Mode,
    /// The absolute or relative error allowed where the answer has a decimal number. Integers stay exact.
    pub tolerance: Option<f64>,
    /// Whether letter case is ignored.
    pub ignore_case: bool,
    /// The judge that the case was written for, if it compares in a way of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub foreign: Option<Foreign>,
}

/// A few lines of one output, around the first difference.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The number of the first line kept, from 1.
    pub first_line: usize,
    /// The lines, without line ends. A long one is cut around its difference, with `…` at each cut.
    /// A byte that is not UTF-8 is spelled `\xFF`; other invisible characters are left for the report to show.
    /// What the comparison ignores at a line's end is left out, and `↵` is a line end that only this output has.
    /// Under `unordered` there is one line at most: one that the other output lacks.
    pub lines: Vec<String>,
    /// How many lines the whole output has.
    pub total_lines: usize,
}

/// Where two outputs first differ. Its size is bounded, whatever theirs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// The line of the actual output, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The answer around that place.
    pub expected: Window,
    /// The actual output around that place.
    pub actual: Window,
}

/// A pattern in a wrong output that points to its cause.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clue {
    /// Nothing was printed.
    NoOutput,
    /// The words are right and only spacing differs; this is the first such difference.
    OnlySpacing(Spacing),
    /// Only letter case differs.
    OnlyLetterCase,
    /// The right lines, in another order.
    Reordered,
    /// Right as far as it goes, with lines missing at the end.
    StopsEarly {
        /// How many lines are missing.
        missing: usize,
    },
    /// The whole answer, and then more.
    ExtraOutput {
        /// How many lines too many.
        extra: usize,
    },
    /// The whole answer, after this text, which is probably a prompt.
    Prompt(String),
    /// A number is what the right one becomes in a 32-bit (or 64-bit) integer.
    Overflow {
        /// The right number.
        expected: String,
        /// The number printed.
        actual: String,
    },
    /// The output has bytes that are not text.
    NotText,
}

/// The ways in which spacing goes wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spacing {
    /// A line starts with a space.
    LeadingSpace,
    /// A tab stands for a space, or the reverse.
    Tab,
    /// A no-break space, or another invisible character.
    NoBreakSpace,
    /// Lines break in other places, or there is a blank line.
    LineBreak,
    /// Too many or too few spaces.
    Spaces,
}
