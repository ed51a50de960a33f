//! Builds output text quickly.

use std::io::{self, Write};

use super::pipeline::try_pipeline;
use super::scan::Span;

const EIGHT_DIGITS: u64 = 100_000_000;

/// Text under construction. Each method returns the writer, so that a line reads as one chain.
#[derive(Debug, Default)]
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    #[inline(always)]
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// One ASCII character.
    #[inline(always)]
    pub(crate) fn ascii(&mut self, code: u8) -> &mut Self {
        self.0.push(code & 0x7F);
        self
    }

    /// `true` or `false`.
    #[inline(always)]
    pub(crate) fn boolean(&mut self, value: bool) -> &mut Self {
        const WORDS: [[u8; 8]; 2] = [*b"false   ", *b"true    "];
        self.prefix(&WORDS[usize::from(value)], 5 - usize::from(value))
    }

    /// A piece of `input`.
    #[inline(always)]
    pub(crate) fn span(&mut self, input: &str, span: Span) -> &mut Self {
        self.0.extend_from_slice(&input.as_bytes()[span.range()]);
        self
    }

    #[inline(always)]
    pub(crate) fn signed(&mut self, value: i32) -> &mut Self {
        self.prefix(b"-", usize::from(value < 0)).number(value.unsigned_abs())
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, value: impl Into<u64>) -> &mut Self {
        let value = value.into();
        if value >= EIGHT_DIGITS {
            return self.long_number(value);
        }
        let digits = eight_digits(value);
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        self.prefix(&spell(digits >> (8 * zeros)), 8 - zeros as usize)
    }

    pub(crate) fn into_string(self) -> String {
        String::from_utf8(self.0).expect("a writer takes only text")
    }

    fn long_number(&mut self, value: u64) -> &mut Self {
        self.number(value / EIGHT_DIGITS).prefix(&spell(eight_digits(value % EIGHT_DIGITS)), 8)
    }

    /// The first `len` of `bytes`. Copying them all and taking some back needs no branch on `len`.
    #[inline(always)]
    fn prefix<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> &mut Self {
        let end = self.0.len() + len;
        self.0.extend_from_slice(bytes);
        self.0.truncate(end);
        self
    }
}

/// The digits of a value below 10^8, one in each byte and the first in the lowest.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    // Halve every group at once: into fours, pairs and digits. The multiplications divide by 100 and by 10.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let high = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = high | ((fours - high * 100) << 16);
    let high = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    high | ((pairs - high * 10) << 8)
}

#[inline(always)]
fn spell(digits: u64) -> [u8; 8] {
    (digits | u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}

/// Prints batches on several threads, and writes them in order.
pub(crate) fn write_batches<J>(
    out: &mut dyn Write,
    batches: impl ExactSizeIterator<Item = J> + Send,
    print: impl Fn(J, &mut Writer) + Sync,
) -> io::Result<()> {
    let print = |batch, writer: &mut Writer| {
        writer.0.clear();
        print(batch, writer);
    };
    try_pipeline(batches, print, |writer| out.write_all(&writer.0))
}
