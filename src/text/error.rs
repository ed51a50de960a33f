//! Says where an input went wrong and what is there.

/// The most characters of a user's text that an error repeats.
const SHOWN: usize = 60;

/// The first place at which an input stops having an answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", self.message())]
pub struct InputError {
    /// The line, from 1.
    pub line: usize,
    /// What is there: quoted text, cut short and with invisible characters escaped, or a phrase such as `the end of the input`.
    pub found: String,
    /// What should be there.
    pub expected: String,
}

/// An [`InputError`] in a box, so that the scanner's results fit in registers.
pub(crate) type Fault = Box<InputError>;

impl InputError {
    /// The error without its line, for a caller that shows the place in its own way.
    pub fn message(&self) -> String {
        format!("expected {}, found {}", self.expected, self.found)
    }

    /// An error about the word that starts at the offset `at`, or the lack of one.
    #[cold]
    pub(crate) fn word(text: &str, at: usize, expected: impl Into<String>) -> Fault {
        let word = text[at..].split([' ', '\t', '\r', '\n']).next().unwrap_or_default();
        let found = match (word, line_around(text, at)) {
            ("", "") => "the end of the input".to_owned(),
            ("", line) => format!("the end of the line {}", quote(line)),
            (word, _) => quote(word),
        };
        Box::new(Self { line: line_at(text, at), found, expected: expected.into() })
    }

    /// An error about the whole line that holds the offset `at`.
    #[cold]
    pub(crate) fn whole_line(text: &str, at: usize, expected: impl Into<String>) -> Fault {
        Box::new(Self {
            line: line_at(text, at),
            found: quote(line_around(text, at)),
            expected: expected.into(),
        })
    }
}

/// The line, from 1, that holds the offset `at`. LF, CRLF and a lone CR each end a line.
pub(crate) fn line_at(text: &str, at: usize) -> usize {
    let bytes = text.as_bytes();
    let lone =
        memchr::memchr_iter(b'\r', &bytes[..at]).filter(|cr| bytes.get(cr + 1) != Some(&b'\n'));
    1 + memchr::memchr_iter(b'\n', &bytes[..at]).count() + lone.count()
}

fn line_around(text: &str, at: usize) -> &str {
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr2(b'\r', b'\n', before).map_or(0, |end| end + 1);
    let end = memchr::memchr2(b'\r', b'\n', after).map_or(text.len(), |end| at + end);
    text[start..end].trim_matches([' ', '\t'])
}

fn quote(text: &str) -> String {
    let end = text.char_indices().nth(SHOWN).map_or(text.len(), |(at, _)| at);
    format!("`{}{}`", text[..end].escape_debug(), if end < text.len() { "…" } else { "" })
}
