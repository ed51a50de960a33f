//! Builds output text quickly.

use std::io::{self, Write};

use super::scan::Span;
use crate::tuning::simd::EACH_BYTE;
use crate::tuning::try_pipeline;

const EIGHT_DIGITS: u64 = 100_000_000;

/// The four digits of each number below 10,000, one in each byte and the first in the lowest.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        table[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    table
};

/// Text under construction. Each method returns the writer, so that a line reads as one chain.
#[derive(Debug, Default)]
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    #[inline(always)]
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.push_first(text.as_bytes(), text.len())
    }

    /// One ASCII character.
    #[inline(always)]
    pub(crate) fn ascii(&mut self, code: u8) -> &mut Self {
        self.push_first(&[code & 0x7F], 1)
    }

    /// `true` or `false`.
    #[inline(always)]
    pub(crate) fn boolean(&mut self, value: bool) -> &mut Self {
        const WORDS: [[u8; 8]; 2] = [*b"false   ", *b"true    "];
        self.push_first(&WORDS[usize::from(value)], 5 - usize::from(value))
    }

    /// A piece of `input`.
    #[inline(always)]
    pub(crate) fn span(&mut self, input: &str, span: Span) -> &mut Self {
        let range = span.range();
        self.push_first(&input.as_bytes()[range.clone()], range.len())
    }

    #[inline(always)]
    pub(crate) fn signed(&mut self, value: i32) -> &mut Self {
        self.push_first(b"-", usize::from(value < 0)).number(value.unsigned_abs())
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, value: impl Into<u64>) -> &mut Self {
        let value = value.into();
        if value >= EIGHT_DIGITS {
            let mut buffer = itoa::Buffer::new();
            return self.text(buffer.format(value));
        }
        let (high, low) = (value as usize / 10_000, value as usize % 10_000);
        let digits = u64::from(FOUR_DIGITS[high]) | u64::from(FOUR_DIGITS[low]) << 32;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        let spelt = (digits >> (8 * zeros)) | (EACH_BYTE * u64::from(b'0'));
        self.push_first(&spelt.to_le_bytes(), 8 - zeros as usize)
    }

    pub(crate) fn into_string(self) -> String {
        String::from_utf8(self.0).expect("a writer takes only text")
    }

    /// Appends the first `len` of `bytes`. Copying them all and keeping some needs no branch on `len`.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn push_first(&mut self, bytes: &[u8], len: usize) -> &mut Self {
        let start = self.0.len();
        if self.0.capacity() - start < bytes.len() {
            // By value: were the vector's address passed on, its length could not stay in a register.
            self.0 = with_room(std::mem::take(&mut self.0), bytes.len());
        }
        // SAFETY: there is room for `bytes` after `start`, and the new length covers only bytes that were written.
        unsafe {
            self.0.as_mut_ptr().add(start).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            self.0.set_len(start + len.min(bytes.len()));
        }
        self
    }
}

#[cold]
#[inline(never)]
fn with_room(mut bytes: Vec<u8>, room: usize) -> Vec<u8> {
    bytes.reserve(room.max(256));
    bytes
}

/// Prints batches on several threads, and writes them in order.
pub(crate) fn write_batches<J>(
    out: &mut dyn Write,
    batches: impl ExactSizeIterator<Item = J> + Send,
    print: impl Fn(J, &mut Writer) + Sync,
) -> io::Result<()> {
    let print = |batch, buffer: &mut Writer| {
        // A local writer can live in registers.
        let mut writer = std::mem::take(buffer);
        writer.0.clear();
        print(batch, &mut writer);
        *buffer = writer;
    };
    try_pipeline(batches, print, |writer| out.write_all(&writer.0))
}
