//! Reads the words and numbers of a line, however it is spaced, and says what is wrong with one that does not fit.

use super::error::{Fault, InputError};
use crate::tuning::prefetch;
use crate::tuning::simd::at_most;

/// The values of one line, from left to right. A kind says once what its lines hold, in these terms.
pub(crate) trait Line {
    type Error;

    /// An integer that `make` accepts.
    fn number<T>(
        &mut self,
        make: impl FnOnce(i64) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<T, Self::Error>;

    /// The meaning of one of some words, in any letter case.
    fn keyword<T: Copy, const N: usize>(
        &mut self,
        keywords: &Keywords<T, N>,
    ) -> Result<T, Self::Error>;

    /// The rest of the line, without the blanks around it. It may not be empty.
    fn rest(&mut self, expected: &'static str) -> Result<Span, Self::Error>;

    /// An integer from `least` to `most`.
    #[inline(always)]
    fn integer(&mut self, what: &'static str, least: i64, most: i64) -> Result<i64, Self::Error> {
        let within = |value| (least..=most).contains(&value).then_some(value);
        self.number(within, move || format!("{what} (a whole number from {least} to {most})"))
    }

    /// An unsigned 32-bit integer.
    #[inline(always)]
    fn unsigned(&mut self, what: &'static str) -> Result<u32, Self::Error> {
        Ok(self.integer(what, 0, u32::MAX.into())? as u32)
    }

    /// A signed 32-bit integer.
    #[inline(always)]
    fn signed(&mut self, what: &'static str) -> Result<i32, Self::Error> {
        Ok(self.integer(what, i32::MIN.into(), i32::MAX.into())? as i32)
    }
}

/// The words that may stand at some place, and what each means.
pub(crate) struct Keywords<T: 'static, const N: usize> {
    pub(super) usual: [(&'static str, T); N],
    /// Each usual word as a number, with its first byte in the lowest place.
    pub(super) packed: [u64; N],
    rare: &'static [(&'static str, T)],
    expected: &'static str,
}

impl<T, const N: usize> Keywords<T, N> {
    /// The usual words have at most eight bytes, and are the fastest to read.
    pub(crate) const fn new(
        expected: &'static str,
        usual: [(&'static str, T); N],
        rare: &'static [(&'static str, T)],
    ) -> Self {
        let mut packed = [0; N];
        let mut at = 0;
        while at < N {
            let mut bytes = [0; 8];
            bytes.split_at_mut(usual[at].0.len()).0.copy_from_slice(usual[at].0.as_bytes());
            packed[at] = u64::from_le_bytes(bytes);
            at += 1;
        }
        Self { usual, packed, rare, expected }
    }
}

/// A piece of an input, in half the bytes of a `&str`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, len: (end - start) as u32 }
    }

    /// Starts to load it from memory, for a use that comes soon.
    #[inline(always)]
    pub(crate) fn prefetch(self, input: &str) {
        prefetch(input.as_bytes(), self.range().start);
        prefetch(input.as_bytes(), self.range().end);
    }

    /// Its offsets in the input.
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// A position in an input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Scanner<'a> {
    /// Starts at the top of `text`, past any byte-order mark.
    pub(crate) fn new(text: &'a str) -> Result<Self, Fault> {
        if u32::try_from(text.len()).is_err() {
            let (found, expected) =
                (format!("{} bytes", text.len()), "less than 4 GiB of text".to_owned());
            return Err(Box::new(InputError { line: 1, found, expected }));
        }
        Ok(Self { text, at: text.len() - text.trim_start_matches('\u{feff}').len() })
    }

    /// A number of the header, on this line or a later one, and its offset.
    pub(crate) fn header(&mut self, what: &'static str, least: u32) -> Result<(u32, usize), Fault> {
        self.skip(is_space);
        let at = self.at;
        Ok((self.integer(what, least.into(), u32::MAX.into())? as u32, at))
    }

    /// Checks that the line holds no more, and moves to the next word of the input.
    pub(super) fn end_line(&mut self) -> Result<(), Fault> {
        match self.word() {
            (_, "") => self.skip(is_space),
            (start, _) => return Err(InputError::word(self.text, start, "the end of the line")),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, skipped: impl Fn(u8) -> bool) {
        while self.text.as_bytes().get(self.at).is_some_and(|byte| skipped(*byte)) {
            self.at += 1;
        }
    }

    /// The next word of the line, which is empty at its end, and its offset.
    #[inline]
    fn word(&mut self) -> (usize, &'a str) {
        self.skip(is_blank);
        let start = self.at;
        self.skip(|byte| !is_space(byte));
        (start, &self.text[start..self.at])
    }
}

impl Line for Scanner<'_> {
    type Error = Fault;

    fn number<T>(
        &mut self,
        make: impl FnOnce(i64) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<T, Fault> {
        let (start, word) = self.word();
        word.parse()
            .ok()
            .and_then(make)
            .ok_or_else(|| InputError::word(self.text, start, expected()))
    }

    fn keyword<T: Copy, const N: usize>(&mut self, keywords: &Keywords<T, N>) -> Result<T, Fault> {
        let (start, word) = self.word();
        let found = keywords
            .usual
            .iter()
            .chain(keywords.rare)
            .find(|(keyword, _)| keyword.eq_ignore_ascii_case(word));
        found
            .map(|(_, meaning)| *meaning)
            .ok_or_else(|| InputError::word(self.text, start, keywords.expected))
    }

    fn rest(&mut self, expected: &'static str) -> Result<Span, Fault> {
        self.skip(is_blank);
        let start = self.at;
        self.at = line_end(self.text.as_bytes(), start);
        match self.text[start..self.at].trim_end_matches([' ', '\t']) {
            "" => Err(InputError::word(self.text, start, expected)),
            rest => Ok(Span::new(start, start + rest.len())),
        }
    }
}

#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[inline(always)]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// The offset of the first CR or LF at or after `at`, or else the length.
#[inline(always)]
pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    // Most lines end within 128 bytes, where memchr's call and loop would cost more than its search.
    if let Some(block) = bytes[at..].first_chunk::<128>() {
        let (near, far) = (at_most(&block[..64], b'\r'), at_most(&block[64..], b'\r'));
        let first = (u128::from(near) | u128::from(far) << 64).trailing_zeros() as usize;
        if matches!(block.get(first), Some(b'\n' | b'\r')) {
            return at + first;
        }
    }
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end)
}
