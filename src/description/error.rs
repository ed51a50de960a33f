//! What is wrong with a description, or with an input, and where.

/// One of the texts of a [`Source`](super::Source).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The layout.
    Layout,
    /// The name of the value at this index.
    Name(usize),
    /// What the value at this index may be.
    Value(usize),
    /// The rule at this index.
    Rule(usize),
    /// The size's name.
    Size,
    /// None of them: the profile or size that was asked for.
    Request,
}

/// What is wrong with a description.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    /// The text that holds it.
    pub part: Part,
    /// Its offset in that text, in bytes.
    pub offset: usize,
    /// What is wrong, in the teacher's own names.
    pub message: String,
}

/// The first place at which an input departs from its description.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Fault {
    /// The line, from 1.
    pub line: usize,
    /// The value, and the bound or rule that it breaks.
    pub message: String,
}

/// A byte of the teacher's text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub part: Part,
    pub offset: usize,
}

impl Place {
    pub fn start(part: Part) -> Self {
        Self { part, offset: 0 }
    }

    pub fn plus(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { part: self.part, offset: self.offset, message: message.into() }
    }

    pub fn refuse<T>(self, message: impl Into<String>) -> Result<T, Mistake> {
        Err(self.mistake(message))
    }
}

/// The end of a message about an unknown name: the known one that it is most like, if any.
pub(super) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    crate::text::nearest(name, known)
        .map(|near| format!("; did you mean `{near}`?"))
        .unwrap_or_default()
}
