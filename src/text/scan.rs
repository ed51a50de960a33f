//! Reads the words and numbers of a line, and rejects whatever else is there.
//!
//! Each reader first tries the usual spelling, eight bytes at a time. Anything else (a tab, a sign, capitals, the last
//! bytes of the input, a mistake) goes to a plain reader, which alone decides what is an error.

use std::hint::select_unpredictable;

use super::fault::{Fault, InputError};
use super::machine::line_end;

/// One in each byte of a word.
const EACH: u64 = u64::MAX / 255;
const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// A position in an input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

/// A piece of an input, in half the bytes of a `&str`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    /// Its offsets in the input.
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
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
        self.skip_lines();
        let at = self.at;
        Ok((self.integer(what, least.into(), u32::MAX.into())? as u32, at))
    }

    /// An unsigned 32-bit integer.
    #[inline(always)]
    pub(crate) fn unsigned(&mut self, what: &'static str) -> Result<u32, Fault> {
        Ok(self.integer(what, 0, u32::MAX.into())? as u32)
    }

    /// A signed 32-bit integer.
    #[inline(always)]
    pub(crate) fn signed(&mut self, what: &'static str) -> Result<i32, Fault> {
        Ok(self.integer(what, i32::MIN.into(), i32::MAX.into())? as i32)
    }

    /// An integer from `least` to `most`.
    #[inline(always)]
    pub(crate) fn integer(
        &mut self,
        what: &'static str,
        least: i64,
        most: i64,
    ) -> Result<i64, Fault> {
        let within = |value| (least..=most).contains(&value).then_some(value);
        self.number(within, move || format!("{what} (a whole number from {least} to {most})"))
    }

    /// An integer that `make` accepts.
    #[inline(always)]
    pub(crate) fn number<T>(
        &mut self,
        make: impl FnOnce(i64) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<T, Fault> {
        let start = self.at;
        let value = self.usual_number().or_else(|| {
            let (value, end) = any_number(self.text, start)?;
            self.at = end;
            Some(value)
        });
        match value.and_then(make) {
            Some(value) => Ok(value),
            None => Err(InputError::word(self.text, word_at(self.text, start).0, expected())),
        }
    }

    /// The meaning of one of `words`, in any letter case. List the commonest first.
    #[inline(always)]
    pub(crate) fn keyword<T: Copy>(
        &mut self,
        words: &[(&str, T)],
        expected: &'static str,
    ) -> Result<T, Fault> {
        if let Some((start, window)) = self.window() {
            let eight = word_of(&window[..8]);
            let (mut len, mut meaning) = (0, words[0].1);
            for &(word, its_meaning) in words.iter().take(3).filter(|(word, _)| word.len() <= 8) {
                let same = eight & (u64::MAX >> (64 - 8 * word.len())) == word_of(word.as_bytes());
                len = select_unpredictable(same, word.len(), len);
                meaning = select_unpredictable(same, its_meaning, meaning);
            }
            if len > 0 && is_space(window[len]) {
                self.at = start + len;
                return Ok(meaning);
            }
        }
        let (meaning, end) = any_keyword(self.text, self.at, words, expected)?;
        self.at = end;
        Ok(meaning)
    }

    /// The rest of the line, without the blanks around it. It may not be empty.
    #[inline(always)]
    pub(crate) fn rest(&mut self, expected: &'static str) -> Result<Span, Fault> {
        let bytes = self.text.as_bytes();
        let mut end = line_end(bytes, self.at);
        self.skip_blanks();
        let start = std::mem::replace(&mut self.at, end);
        if start == end {
            return Err(InputError::word(self.text, start, expected));
        }
        while is_space(bytes[end - 1]) {
            end -= 1;
        }
        Ok(Span { start: start as u32, len: (end - start) as u32 })
    }

    /// Checks that the line holds no more, and moves to the next word of the input.
    #[inline(always)]
    pub(crate) fn end_line(&mut self) -> Result<(), Fault> {
        if let Some(&[b'\n', b'!'..=u8::MAX]) = self.text.as_bytes().get(self.at..self.at + 2) {
            self.at += 1;
            return Ok(());
        }
        self.skip_blanks();
        if self.peek().is_some_and(|byte| !is_space(byte)) {
            return Err(InputError::word(self.text, self.at, "the end of the line"));
        }
        self.skip_lines();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn skip_lines(&mut self) {
        while self.peek().is_some_and(is_space) {
            self.at += 1;
        }
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        while matches!(self.peek(), Some(b' ' | b'\t')) {
            self.at += 1;
        }
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// The 16 bytes that follow at most one space, and their offset.
    #[inline(always)]
    fn window(&self) -> Option<(usize, &'a [u8; 16])> {
        let ahead: &[u8; 17] = self.text.as_bytes().get(self.at..)?.first_chunk()?;
        if ahead[0] == b' ' {
            Some((self.at + 1, ahead.last_chunk()?))
        } else {
            // Not a conditional move: the processor guesses right here, and so need not wait for the byte.
            std::hint::cold_path();
            Some((self.at, ahead.first_chunk()?))
        }
    }

    /// Up to 15 digits and then a space or a line's end.
    #[inline(always)]
    fn usual_number(&mut self) -> Option<i64> {
        let (start, window) = self.window()?;
        let (mut value, mut len) = leading_digits(word_of(&window[..8]));
        if len == 8 {
            let (low, more) = leading_digits(word_of(&window[8..]));
            value = value * POWERS.get(more)? + if more == 0 { 0 } else { low };
            len += more;
        }
        if len == 0 || !is_space(window[len]) {
            return None;
        }
        self.at = start + len;
        Some(value as i64)
    }
}

#[inline(always)]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// Up to eight bytes as a word, the first in the lowest place.
#[inline(always)]
fn word_of(bytes: &[u8]) -> u64 {
    let mut padded = [0; 8];
    padded[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(padded)
}

/// The value and the count of the digits that `word` starts with. The value means nothing if there are none.
#[inline(always)]
fn leading_digits(word: u64) -> (u64, usize) {
    let digits = word ^ (EACH * b'0' as u64);
    // Adding 0x76 sets the top bit of any byte above 9. A carry spoils only the bytes after one that is no digit.
    let others = (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80);
    let len = others.trailing_zeros() / 8;
    // Push out what follows the digits, then join neighbours: into pairs, fours and all eight.
    let ones = digits.wrapping_shl(64 - 8 * len);
    let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, len as usize)
}

/// Where the next word of the line starts and ends.
fn word_at(text: &str, at: usize) -> (usize, usize) {
    let mut scanner = Scanner { text, at };
    scanner.skip_blanks();
    let start = scanner.at;
    (start, start + text.as_bytes()[start..].iter().take_while(|byte| !is_space(**byte)).count())
}

#[cold]
fn any_number(text: &str, at: usize) -> Option<(i64, usize)> {
    let (start, end) = word_at(text, at);
    Some((text[start..end].parse().ok()?, end))
}

#[cold]
fn any_keyword<T: Copy>(
    text: &str,
    at: usize,
    words: &[(&str, T)],
    expected: &str,
) -> Result<(T, usize), Fault> {
    let (start, end) = word_at(text, at);
    match words.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text[start..end])) {
        Some(&(_, meaning)) => Ok((meaning, end)),
        None => Err(InputError::word(text, start, expected)),
    }
}
