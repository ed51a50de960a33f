//! Where each language's comments and literals begin and end.

use super::Kind;

/// The lexical rules of a language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// C and C++.
    C,
    Java,
    Python,
    Rust,
}

impl Syntax {
    /// The rules for a file of this name. Any other file may be there because a C source includes it.
    pub fn of(path: &str) -> Self {
        match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => Self::C,
        }
    }

    /// The length of the blanks that `text` starts with. A line end is a token, unless Python continues the line.
    #[inline]
    pub(super) fn blanks(self, text: &str) -> usize {
        let mut at = 0;
        loop {
            at += match text.as_bytes()[at..] {
                [b' ' | b'\t' | b'\r' | 0x0B | 0x0C, ..] => 1,
                [b'\\', b'\n', ..] if self == Self::Python => 2,
                [0x80..=0xFF, ..] => match text[at..].chars().next() {
                    Some(c) if c.is_whitespace() => c.len_utf8(),
                    _ => return at,
                },
                _ => return at,
            };
        }
    }

    /// The kind and length of the token that `text` starts with, if it is not empty.
    #[inline]
    pub(super) fn token(self, text: &str) -> Option<(Kind, usize)> {
        Some(match (self, text.as_bytes()) {
            (_, []) => return None,
            (_, [b'\n', ..]) => (Kind::LineEnd, 1),
            (_, [b'0'..=b'9', ..]) => (Kind::Number, self.number(text.as_bytes())),
            (_, [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80..=0xFF, ..]) => {
                let length = word(text);
                let raw = self.raw_string(text, length);
                raw.map_or((Kind::Word, length), |length| (Kind::Quoted, length))
            }
            (Self::Python, [b'#', ..]) => (Kind::Comment, line(text)),
            (Self::Python, [b'/', ..]) => (Kind::Mark, 1),
            (_, [b'/', b'/', ..]) => (Kind::Comment, line(text)),
            (Self::Rust, [b'/', b'*', ..]) => (Kind::Comment, nested_comment(text)),
            (_, [b'/', b'*', ..]) => (Kind::Comment, through(text, 2, "*/")),
            (Self::Java | Self::Python, [b'"', b'"', b'"', ..])
            | (Self::Python, [b'\'', b'\'', b'\'', ..]) => (Kind::Quoted, quoted(text, 3, true)),
            (_, [b'"', ..]) => (Kind::Quoted, quoted(text, 1, self == Self::Rust)),
            (Self::Rust, [b'\'', next, ..]) if *next != b'\\' => match text.char_indices().nth(2) {
                Some((at, '\'')) => (Kind::Quoted, at + 1),
                // A lifetime.
                _ => (Kind::Mark, 1),
            },
            (_, [b'\'', ..]) => (Kind::Quoted, quoted(text, 1, false)),
            _ => (Kind::Mark, 1),
        })
    }

    /// The apostrophes of C++'s `1'000'000` open no character, and the dots of `0..n` are no fraction.
    fn number(self, text: &[u8]) -> usize {
        let is_part = |at: &usize| match text[*at..] {
            [b'\'', ..] => self == Self::C,
            [b'.', b'0'..=b'9', ..] => true,
            _ => text[*at].is_ascii_alphanumeric() || text[*at] == b'_',
        };
        (0..text.len()).take_while(is_part).count()
    }

    /// The length of the raw string at the start of `text`, if its first word, of `prefix` bytes, opens one.
    #[inline]
    fn raw_string(self, text: &str, prefix: usize) -> Option<usize> {
        if !matches!(text.as_bytes().get(prefix), Some(b'"' | b'#')) {
            return None;
        }
        let (word, rest) = text.split_at(prefix);
        let (inside, closer) = match (self, word) {
            (Self::C, "R" | "LR" | "uR" | "UR" | "u8R") => {
                let inside = rest.strip_prefix('"')?;
                let delimiter = &inside[..inside.bytes().take(17).position(|byte| byte == b'(')?];
                (!delimiter.contains(['"', ' ', '\n']))
                    .then(|| (inside, format!("){delimiter}\"")))?
            }
            (Self::Rust, "r" | "br" | "cr") => {
                let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
                (rest[hashes.len()..].strip_prefix('"')?, format!("\"{hashes}"))
            }
            _ => return None,
        };
        Some(through(text, text.len() - inside.len(), &closer))
    }
}

#[inline]
fn word(text: &str) -> usize {
    let is_part = |c: char| {
        c.is_ascii_alphanumeric() || c == '_' || c == '$' || !(c.is_ascii() || c.is_whitespace())
    };
    text.find(|c| !is_part(c)).unwrap_or(text.len())
}

fn line(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The length of `text` through the first `closer` at or after `from`; all of it if there is none.
fn through(text: &str, from: usize, closer: &str) -> usize {
    text[from..].find(closer).map_or(text.len(), |at| from + at + closer.len())
}

/// A literal that opens with `quotes` quotes, with backslash escapes. Unless `multiline`, an unclosed one ends with its line.
fn quoted(text: &str, quotes: usize, multiline: bool) -> usize {
    let (bytes, mut at) = (text.as_bytes(), quotes);
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 2,
            b'\n' if !multiline => return at,
            byte if byte == bytes[0] && bytes[at..].starts_with(&bytes[..quotes]) => {
                return at + quotes;
            }
            _ => at += 1,
        }
    }
    text.len()
}

fn nested_comment(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < text.len() {
        match &text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}
