//! What helps with a failed case whose input is too long to read.

use serde::{Deserialize, Serialize};

use crate::units::Bytes;

/// The start of an input that is too long to show whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LongInput {
    /// Its size.
    pub bytes: Bytes,
    /// How many lines it has.
    pub lines: usize,
    /// Its first lines. A very long line is cut.
    pub start: String,
}

/// A small part of a long input that shows the failure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Narrowed {
    /// The program fails in the same way on this input, which was shrunk from the case's.
    Shrunk {
        /// The input.
        input: String,
        /// The reference's answer, if the problem has a reference.
        expected: Option<String>,
        /// What the program printed.
        actual: String,
        /// Whether shrinking went on until no step helped.
        minimal: bool,
    },
    /// The program prints its first wrong line on reading this line of the input.
    Line {
        /// The line's number, from 1.
        number: usize,
        /// Its text.
        text: String,
    },
}

impl LongInput {
    /// The most that is shown whole, in bytes and lines.
    const WHOLE: (usize, usize) = (1500, 30);
    /// How much of a longer input is kept, in bytes and lines.
    const START: (usize, usize) = (600, 8);

    /// `None` if `input` is short enough to show whole.
    pub fn of(input: &str) -> Option<Self> {
        let lines = memchr::memchr_iter(b'\n', input.as_bytes()).count()
            + usize::from(!input.ends_with('\n'));
        if input.len() <= Self::WHOLE.0 && lines <= Self::WHOLE.1 {
            return None;
        }
        let head = &input[..input.floor_char_boundary(Self::START.0)];
        let mut start: String = head.split_inclusive('\n').take(Self::START.1).collect();
        if !start.ends_with('\n') {
            start.push('…');
        }
        Some(Self { bytes: Bytes(input.len() as u64), lines, start })
    }
}
