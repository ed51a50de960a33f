//! The fast path of the scanner. It reads a simple line, as programs write them: single spaces, plain digits and keywords as listed.
//!
//! One look at the line finds the end of every word, and each word is then read whole, not a byte at a time. It reports
//! no errors: at anything else it gives up, and the [`Scanner`](super::scan::Scanner) reads that line from its start.

use std::hint::select_unpredictable;

use super::scan::{Keywords, Line, Span, is_blank, line_end};
use crate::tuning::prefetch;
use crate::tuning::simd::{at_most, last_digits};

/// Words must end within this many bytes of the line's start.
const MAX_WORDS_BYTES: usize = 48;
/// A number is loaded with the bytes before it, so the window opens this far before the line.
const BEFORE: usize = 16;
/// Bytes that are at hand, so that no load needs a check.
const WINDOW: usize = BEFORE + 80;

/// The line is not simple, and may or may not be valid.
pub(crate) struct NotSimple;

pub(super) struct FastLine<'a> {
    bytes: &'a [u8],
    /// The line's offset.
    base: usize,
    window: &'a [u8; WINDOW],
    /// A bit for each place in the line, not yet passed, where a word may end.
    ends: u64,
    /// The place after the byte that ended the last word.
    next: usize,
    /// That byte.
    separator: u8,
}

impl<'a> FastLine<'a> {
    #[inline(always)]
    pub(super) fn at(bytes: &'a [u8], base: usize) -> Result<Self, NotSimple> {
        let window: &[u8; WINDOW] = bytes
            .get(base.wrapping_sub(BEFORE)..)
            .and_then(<[u8]>::first_chunk)
            .ok_or(NotSimple)?;
        prefetch(bytes, base + 512);
        let ends =
            at_most(&window[BEFORE..][..MAX_WORDS_BYTES], b' ') | u64::MAX << MAX_WORDS_BYTES;
        Ok(Self { bytes, base, window, ends, next: 0, separator: b' ' })
    }

    /// Checks that the line ends here, and gives the offset after its end.
    #[inline(always)]
    pub(super) fn finish(self) -> Result<usize, NotSimple> {
        let after = self.base + self.next;
        match self.separator {
            b'\n' => Ok(after),
            b'\r' if self.bytes.get(after) == Some(&b'\n') => Ok(after + 1),
            _ => Err(NotSimple),
        }
    }

    /// The place and the length of the next word.
    #[inline(always)]
    fn word(&mut self) -> Result<(usize, usize), NotSimple> {
        if self.separator != b' ' {
            return Err(NotSimple);
        }
        let (start, end) = (self.next, self.ends.trailing_zeros() as usize);
        self.ends &= self.ends.wrapping_sub(1);
        (self.next, self.separator) = (end + 1, self.window[BEFORE + end]);
        Ok((start, end - start))
    }
}

impl Line for FastLine<'_> {
    type Error = NotSimple;

    #[inline(always)]
    fn number<T>(
        &mut self,
        make: impl FnOnce(i64) -> Option<T>,
        _: impl FnOnce() -> String,
    ) -> Result<T, NotSimple> {
        let (start, len) = self.word()?;
        let lane = self.window[start + len..].first_chunk::<BEFORE>().ok_or(NotSimple)?;
        let value = match last_digits(lane, len) {
            Some(value) => value as i64,
            None => {
                std::hint::cold_path();
                let digits = last_digits(lane, len.wrapping_sub(1))
                    .filter(|_| self.window[BEFORE + start] == b'-');
                -(digits.ok_or(NotSimple)? as i64)
            }
        };
        make(value).ok_or(NotSimple)
    }

    #[inline(always)]
    fn keyword<T: Copy, const N: usize>(
        &mut self,
        keywords: &Keywords<T, N>,
    ) -> Result<T, NotSimple> {
        let (start, len) = self.word()?;
        let eight =
            u64::from_le_bytes(*self.window[BEFORE + start..].first_chunk().ok_or(NotSimple)?);
        let opens = |at: usize| {
            eight & (u64::MAX >> (64 - 8 * keywords.usual[at].0.len())) == keywords.packed[at]
        };
        // The processor cannot predict which word comes. So there is no branch for each, and the choice does not wait for `len`.
        let (mut meaning, mut its_len) = (
            keywords.usual[0].1,
            select_unpredictable(opens(0), keywords.usual[0].0.len(), usize::MAX),
        );
        for at in 1..N {
            meaning = select_unpredictable(opens(at), keywords.usual[at].1, meaning);
            its_len = select_unpredictable(opens(at), keywords.usual[at].0.len(), its_len);
        }
        if len == its_len { Ok(meaning) } else { Err(NotSimple) }
    }

    #[inline(always)]
    fn rest(&mut self, _: &'static str) -> Result<Span, NotSimple> {
        let start = self.base + self.next;
        let end = line_end(self.bytes, self.base);
        if self.separator != b' '
            || start == end
            || is_blank(self.bytes[start])
            || is_blank(self.bytes[end - 1])
        {
            return Err(NotSimple);
        }
        (self.next, self.separator) = (end + 1 - self.base, *self.bytes.get(end).ok_or(NotSimple)?);
        Ok(Span::new(start, end))
    }
}
