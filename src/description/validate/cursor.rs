//! Steps through an input's words and lines, however they are spaced.

use crate::description::formula::{LARGEST, Number};

#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Nothing of this line has been read, so it may be a blank one to pass over.
    pub fresh: bool,
}

#[inline(always)]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        // Old Windows editors end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        Self { text, at: text.len() - text.trim_start_matches('\u{feff}').len(), fresh: true }
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    fn skip(&mut self, skipped: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&skipped) {
            self.at += 1;
        }
    }

    /// Moves to the next word, which is on this line unless the line is fresh.
    #[inline(always)]
    pub fn seek(&mut self) {
        let fresh = std::mem::take(&mut self.fresh);
        self.skip(|byte| byte == b' ' || byte == b'\t' || fresh && is_space(byte));
    }

    #[inline(always)]
    pub fn at_end_of_line(&mut self) -> bool {
        self.skip(|byte| byte == b' ' || byte == b'\t');
        self.peek().is_none_or(is_space)
    }

    pub fn at_end_of_input(mut self) -> bool {
        self.skip(is_space);
        self.peek().is_none()
    }

    /// Passes the end of the line, if it is there. A line of no words may be missing.
    #[inline(always)]
    pub fn end_line(&mut self) -> bool {
        if !self.at_end_of_line() {
            return self.fresh;
        }
        self.at += usize::from(self.peek() == Some(b'\r'));
        self.at += usize::from(self.peek() == Some(b'\n'));
        self.fresh = true;
        true
    }

    /// Whether `word` is here, and is followed by a space or by `stop`. With no `stop`, anything may follow.
    #[inline(always)]
    pub fn sees(&self, word: &str, stop: Option<u8>) -> bool {
        let rest = &self.text.as_bytes()[self.at..];
        // Byte by byte: words are short, and most differ at once.
        rest.len() >= word.len()
            && word.bytes().zip(rest).all(|(a, b)| a == *b)
            && stop.is_none_or(|stop| {
                rest.get(word.len()).is_none_or(|&next| is_space(next) || next == stop)
            })
    }

    /// Passes these words, if they are next.
    pub fn take_words(&mut self, words: &[String], whole_line: bool) -> bool {
        let mut ahead = *self;
        let all = words.iter().all(|word| {
            ahead.seek();
            let seen = ahead.sees(word, Some(b' '));
            ahead.at += word.len();
            seen
        });
        let taken = all && (!whole_line || ahead.end_line());
        if taken {
            *self = ahead;
        }
        taken
    }

    #[inline(always)]
    pub fn word(&mut self, stop: u8) -> &'a str {
        let start = self.at;
        self.skip(|byte| !is_space(byte) && byte != stop);
        &self.text[start..self.at]
    }

    /// Words and the spaces between them, up to the end of the line or to `stop`.
    pub fn phrase(&mut self, stop: u8) -> &'a str {
        let start = self.at;
        self.skip(|byte| byte != b'\n' && byte != b'\r' && (byte != stop || stop == b' '));
        self.text[start..self.at].trim_end_matches([' ', '\t'])
    }

    /// A number with at most so many decimals, in units of the last. It moves only if there is one.
    #[inline(always)]
    pub fn number(&mut self, places: u32, stop: u8) -> Option<Number> {
        let (mut ahead, mut value) = (*self, 0_u64);
        while let Some(digit) = ahead.peek().filter(u8::is_ascii_digit) {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            ahead.at += 1;
        }
        if places == 0 && (1..=19).contains(&(ahead.at - self.at)) && ahead.at_boundary(stop) {
            self.at = ahead.at;
            return Some(value.into());
        }
        self.any_number(places, stop)
    }

    #[inline(always)]
    fn at_boundary(&self, stop: u8) -> bool {
        self.peek().is_none_or(|next| is_space(next) || next == stop)
    }

    fn any_number(&mut self, places: u32, stop: u8) -> Option<Number> {
        let mut ahead = *self;
        let negative = ahead.peek() == Some(b'-');
        ahead.at += usize::from(negative || ahead.peek() == Some(b'+'));
        let (mut value, mut digits, mut decimals): (Number, _, Option<u32>) = (0, 0_usize, None);
        loop {
            match ahead.peek() {
                Some(b'0') if decimals == Some(places) => {}
                Some(digit @ b'0'..=b'9') if decimals != Some(places) && value <= LARGEST => {
                    value = value * 10 + Number::from(digit - b'0');
                    (digits, decimals) = (digits + 1, decimals.map(|so_far| so_far + 1));
                }
                Some(b'.') if places > 0 && decimals.is_none() => decimals = Some(0),
                _ => break,
            }
            ahead.at += 1;
        }
        let value = value.checked_mul(10_i128.pow(places - decimals.unwrap_or(0)))?;
        (digits > 0 && value <= LARGEST && ahead.at_boundary(stop)).then(|| {
            self.at = ahead.at;
            if negative { -value } else { value }
        })
    }
}
