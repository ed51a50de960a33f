//! Tokens by their index, for code that looks for patterns.

use super::{Kind, Lexer, Syntax, Token};

/// The tokens of a source. Past either end there is an empty one, so patterns need no bounds checks.
pub struct Tokens<'a>(Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    pub fn new(tokens: impl Iterator<Item = Token<'a>>) -> Self {
        Self(tokens.collect())
    }

    /// For a language in which line ends mean nothing.
    pub fn free_form(source: &'a str, syntax: Syntax) -> Self {
        Self::new(Lexer::new(source, syntax).filter(|token| token.kind != Kind::LineEnd))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, index: usize) -> Token<'a> {
        self.0.get(index).copied().unwrap_or_default()
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.get(index).text
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn matches(&self, index: usize, pattern: &[&str]) -> bool {
        pattern.iter().enumerate().all(|(offset, text)| self.text(index + offset) == *text)
    }

    /// The words of a name such as `a.b.c` or `a.b.*` that starts at `index`, and the index after it.
    pub fn dotted(&self, mut index: usize) -> (Vec<&'a str>, usize) {
        let mut words = Vec::new();
        if self.get(index).is_word() {
            words.push(self.text(index));
            index += 1;
            while self.text(index) == "."
                && (self.get(index + 1).is_word() || self.text(index + 1) == "*")
            {
                words.push(self.text(index + 1));
                index += 2;
            }
        }
        (words, index)
    }
}

/// Turns offsets into line numbers.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(source: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', source.as_bytes()).collect())
    }

    pub fn of(&self, offset: usize) -> usize {
        self.0.partition_point(|end| *end < offset) + 1
    }
}
