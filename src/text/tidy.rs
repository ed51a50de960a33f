//! Reads a tidy line, as programs write them: single spaces, plain digits and keywords as listed.
//!
//! One look at the line finds the end of every word, and each word is then read whole, not a byte at a time. It never
//! judges: at anything else it gives up, and the [`Scanner`](super::scan::Scanner) reads that line from its start.

use std::hint::select_unpredictable;

use super::machine::{EACH, at_most, prefetch};
use super::scan::{Keywords, Line, Span, is_blank, line_end};

/// Words must end within this many bytes of the line's start.
const REACH: usize = 48;
/// Bytes that are at hand, so that no load needs a check.
const WINDOW: usize = 96;

/// The line is not tidy, and may or may not be valid.
pub(crate) struct Untidy;

pub(super) struct TidyLine<'a> {
    bytes: &'a [u8],
    /// The line's offset.
    base: usize,
    window: &'a [u8; WINDOW],
    /// A bit for each place in the window, not yet passed, where a word may end.
    ends: u64,
    /// The place after the byte that ended the last word.
    next: usize,
    /// That byte.
    separator: u8,
}

impl<'a> TidyLine<'a> {
    #[inline(always)]
    pub(super) fn at(bytes: &'a [u8], base: usize) -> Result<Self, Untidy> {
        let window: &[u8; WINDOW] =
            bytes.get(base..).and_then(<[u8]>::first_chunk).ok_or(Untidy)?;
        prefetch(bytes, base + 512);
        let ends = at_most(&window[..REACH], b' ') | u64::MAX << REACH;
        Ok(Self { bytes, base, window, ends, next: 0, separator: b' ' })
    }

    /// Checks that the line ends here, and gives the offset after its end.
    #[inline(always)]
    pub(super) fn finish(self) -> Result<usize, Untidy> {
        let after = self.base + self.next;
        match self.separator {
            b'\n' => Ok(after),
            b'\r' if self.bytes.get(after) == Some(&b'\n') => Ok(after + 1),
            _ => Err(Untidy),
        }
    }

    /// The place and the length of the next word.
    #[inline(always)]
    fn word(&mut self) -> Result<(usize, usize), Untidy> {
        if self.separator != b' ' {
            return Err(Untidy);
        }
        let (start, end) = (self.next, self.ends.trailing_zeros() as usize);
        self.ends &= self.ends.wrapping_sub(1);
        (self.next, self.separator) = (end + 1, self.window[end]);
        Ok((start, end - start))
    }

    /// From one to eight bytes, moved to the top of a word, after `flip` is applied to each.
    #[inline(always)]
    fn load(&self, start: usize, len: usize, flip: u8) -> Result<u64, Untidy> {
        let eight =
            self.window[start..].first_chunk().filter(|_| (1..=8).contains(&len)).ok_or(Untidy)?;
        Ok((u64::from_le_bytes(*eight) ^ (EACH * u64::from(flip))) << (64 - 8 * len))
    }

    /// The value of one to eight digits.
    #[inline(always)]
    fn digits(&self, start: usize, len: usize) -> Result<i64, Untidy> {
        let ones = self.load(start, len, b'0')?;
        // Adding 0x76 sets the top bit of any byte above 9.
        if (ones.wrapping_add(EACH * 0x76) | ones) & (EACH * 0x80) != 0 {
            return Err(Untidy);
        }
        // Join neighbours: into pairs, fours and all eight.
        let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        Ok((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
    }
}

impl Line for TidyLine<'_> {
    type Error = Untidy;

    #[inline(always)]
    fn number<T>(
        &mut self,
        make: impl FnOnce(i64) -> Option<T>,
        _: impl FnOnce() -> String,
    ) -> Result<T, Untidy> {
        let (start, len) = self.word()?;
        let value = match self.digits(start, len) {
            Ok(value) => value,
            Err(_) if len > 8 => {
                self.digits(start, len - 8)? * 100_000_000 + self.digits(start + len - 8, 8)?
            }
            Err(_) if len > 1 && self.window[start] == b'-' => -self.digits(start + 1, len - 1)?,
            Err(untidy) => return Err(untidy),
        };
        make(value).ok_or(Untidy)
    }

    #[inline(always)]
    fn keyword<T: Copy, const N: usize>(&mut self, keywords: &Keywords<T, N>) -> Result<T, Untidy> {
        let (start, len) = self.word()?;
        let word = self.load(start, len, 0)?;
        // No branch for each word: which one comes is a coin's toss.
        let (mut meaning, mut nearest) = (keywords.usual[0].1, keywords.packed[0]);
        for at in 1..N {
            meaning =
                select_unpredictable(word == keywords.packed[at], keywords.usual[at].1, meaning);
            nearest = select_unpredictable(word == keywords.packed[at], word, nearest);
        }
        if word == nearest { Ok(meaning) } else { Err(Untidy) }
    }

    #[inline(always)]
    fn rest(&mut self, _: &'static str) -> Result<Span, Untidy> {
        let start = self.base + self.next;
        let end = line_end(self.bytes, self.base);
        if self.separator != b' '
            || start == end
            || is_blank(self.bytes[start])
            || is_blank(self.bytes[end - 1])
        {
            return Err(Untidy);
        }
        (self.next, self.separator) = (end + 1 - self.base, *self.bytes.get(end).ok_or(Untidy)?);
        Ok(Span::new(start, end))
    }
}
