//! Splits source text in C, C++, Java, Python or Rust into tokens.
//!
//! It accepts any text, in linear time. It knows no grammar, so a program that does not compile
//! reads as well as one that does.

mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

pub use syntax::Syntax;
pub use tokens::{Lines, Tokens};

/// The sorts of token.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    /// A number, with its fraction and suffix.
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    /// A comment, with its delimiters.
    Comment,
    LineEnd,
    /// One mark of punctuation: `+=` is two tokens.
    #[default]
    Mark,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its offset in the source.
    pub at: usize,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }
}

/// Iterates over the tokens of a source, without its comments.
pub struct Lexer<'a> {
    source: &'a str,
    /// The offset of what is still to be read.
    pub at: usize,
    syntax: Syntax,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Self {
        Self { source, at: 0, syntax }
    }

    /// Every token, comments included.
    pub fn with_comments(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || self.read())
    }

    /// Passes blanks and comments, but no line end, and returns what is left.
    pub fn rest(&mut self) -> &'a str {
        self.at = self.next().map_or(self.source.len(), |token| token.at);
        &self.source[self.at..]
    }

    #[inline]
    fn read(&mut self) -> Option<Token<'a>> {
        self.at += self.syntax.blanks(&self.source[self.at..]);
        let (at, rest) = (self.at, &self.source[self.at..]);
        let (kind, length) = self.syntax.token(rest)?;
        self.at += length;
        Some(Token { kind, text: &rest[..length], at })
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        std::iter::from_fn(|| self.read()).find(|token| token.kind != Kind::Comment)
    }
}
