//! Splits source text into words, literals and punctuation. Each language says what its comments and literals are.

/// A word, a literal, a line end or one mark of punctuation.
#[derive(Debug, Clone, Copy, Default)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the source.
    pub at: usize,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        !self.text.starts_with(|c: char| c.is_ascii_digit())
            && !self.text.is_empty()
            && self.text.chars().all(is_word_char)
    }
}

/// A stretch of text, by its length, that the usual rules must not split.
pub enum Span {
    Ignored(usize),
    Literal(usize),
}

/// Recognises a [`Span`] at the start of a text.
pub type Syntax = fn(&str) -> Option<Span>;

pub struct Lexer<'a> {
    source: &'a str,
    pub at: usize,
    syntax: Syntax,
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || !(c.is_ascii() || c.is_whitespace())
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Self {
        Self { source, at: 0, syntax }
    }

    /// Passes blanks and comments, but no line end, and returns what is left.
    pub fn rest(&mut self) -> &'a str {
        loop {
            let rest =
                self.source[self.at..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
            self.at = self.source.len() - rest.len();
            match (self.syntax)(rest) {
                Some(Span::Ignored(length)) => self.at += length,
                _ => return rest,
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.rest();
        let first = rest.chars().next()?;
        let length = match (self.syntax)(rest) {
            Some(Span::Literal(length)) => length,
            _ if is_word_char(first) => rest.find(|c| !is_word_char(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let token = Token { text: &rest[..length], at: self.at };
        self.at += length;
        Some(token)
    }
}

/// The tokens of a source. Past either end there is an empty one, so patterns need no bounds checks.
pub struct Tokens<'a>(Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    pub fn new(tokens: impl Iterator<Item = Token<'a>>) -> Self {
        Self(tokens.collect())
    }

    /// For a language in which line ends mean nothing.
    pub fn free_form(source: &'a str, syntax: Syntax) -> Self {
        Self::new(Lexer::new(source, syntax).filter(|token| token.text != "\n"))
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

pub fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The length of `text` through the first `closer` at or after `from`; all of it if there is none.
pub fn through(text: &str, from: usize, closer: &str) -> usize {
    text[from..].find(closer).map_or(text.len(), |at| from + at + closer.len())
}

/// A `//` or `/* */` comment.
pub fn slash_comment(text: &str) -> Option<Span> {
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(Span::Ignored(line_length(text))),
        [b'/', b'*', ..] => Some(Span::Ignored(through(text, 2, "*/"))),
        _ => None,
    }
}

/// A literal between two of `quote`, with backslash escapes. Unless `multiline`, an unclosed one ends with its line.
pub fn quoted(text: &str, quote: &str, multiline: bool) -> Option<Span> {
    let mut inside = text.strip_prefix(quote)?.char_indices();
    while let Some((at, c)) = inside.next() {
        let at = quote.len() + at;
        match c {
            '\\' => drop(inside.next()),
            '\n' if !multiline => return Some(Span::Literal(at)),
            _ if text[at..].starts_with(quote) => return Some(Span::Literal(at + quote.len())),
            _ => {}
        }
    }
    Some(Span::Literal(text.len()))
}

/// A string or character on one line.
pub fn simple_literal(text: &str) -> Option<Span> {
    quoted(text, "\"", false).or_else(|| quoted(text, "'", false))
}
