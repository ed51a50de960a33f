//! A TOML file: reads it into a schema type, and points at the place of a fault.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use unicode_width::UnicodeWidthStr;

use super::model::clean_owned;
use super::names;
use crate::results::{Level, Notice};
use crate::text;
use crate::units::Bytes;

/// The largest TOML file. Parsing takes many times a file's size in memory.
const MAX_TOML: Bytes = Bytes::mib(16);
/// Characters quoted on each side of a fault.
const CONTEXT: usize = 60;

/// What is wrong in a document, and at which bytes; none, if it is about the whole.
#[derive(Debug)]
pub(super) struct Fault {
    pub span: Option<Range<usize>>,
    pub message: String,
}

impl Fault {
    pub fn whole(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into() }
    }
}

/// A notice about a file as a whole.
pub(super) fn notice(level: Level, file: &Path, message: impl Into<String>) -> Notice {
    Notice { level, file: Some(file.display().to_string()), line: None, message: message.into() }
}

#[derive(Debug, Default)]
pub(super) struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Notice> {
        let fail = |message| notice(Level::Error, path, message);
        if fs::metadata(path).is_ok_and(|file| file.len() > MAX_TOML.0) {
            return Err(fail(format!(
                "larger than the limit of {MAX_TOML} for TOML; move long text to input.txt and expected.txt"
            )));
        }
        let bytes = text::read(path).map_err(|error| fail(format!("cannot be read: {error}")))?;
        Ok(Self { path: path.to_owned(), text: clean_owned(bytes) })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let parsed = toml::Deserializer::parse(&self.text).map_err(|error| {
            let cause = error.span().and_then(|span| self.typing_slip(span.start));
            Fault { span: error.span(), message: cause.unwrap_or(error.message()).to_owned() }
        })?;
        T::deserialize(parsed).map_err(|error| Fault {
            span: error.span().filter(|span| !span.is_empty()),
            message: reword(error.message()),
        })
    }

    /// The folder that the document's paths start from.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The line of a byte, from 1.
    pub fn line_of(&self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at.min(self.text.len())]).count() + 1
    }

    /// The line of a byte: what comes before it, and the rest.
    fn around(&self, at: usize) -> (&str, &str) {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(at));
        (before.rsplit('\n').next().unwrap_or(""), after.split('\n').next().unwrap_or(""))
    }

    /// The cause of a syntax error, where it is one that the parser's message would not reveal.
    fn typing_slip(&self, at: usize) -> Option<&'static str> {
        let (before, after) = self.around(at);
        let line = [before, after].concat();
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        if line.contains(['“', '”', '‘', '’', '«', '»']) {
            Some(
                "these are curly quotes, as a word processor types them; TOML needs straight ones (\")",
            )
        } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
            Some(
                "this line has a no-break or invisible space, as pasted text often does; type it again",
            )
        } else if before.ends_with('\\')
            || after.starts_with('\\')
            || value.contains("\\u")
            || value.contains("\\U")
        {
            Some(
                "a backslash starts an escape between double quotes; write a path with /, or use single quotes",
            )
        } else if value.contains(',') && value.replace(',', ".").parse::<f64>().is_ok() {
            Some("TOML numbers take a decimal point, and no comma")
        } else {
            None
        }
    }

    /// The fault's message, then its place, its line and a caret.
    pub fn notice(&self, level: Level, fault: Fault) -> Notice {
        let Some(span) = fault.span else { return notice(level, &self.path, fault.message) };
        let (before, after) = self.around(span.start);
        let (line, column) = (self.line_of(span.start), before.chars().count() + 1);
        let quote = |text: &str, skip: usize| -> String {
            let kept = text.chars().skip(skip).take(CONTEXT);
            kept.map(|c| if c.is_control() { ' ' } else { c }).collect()
        };
        let marked = quote(&after[..after.floor_char_boundary(span.len())], 0);
        let (before, after) =
            (quote(before, (column - 1).saturating_sub(CONTEXT)), quote(after, 0));
        let gutter = " ".repeat(line.to_string().len());
        let message = format!(
            "{}\n{gutter}--> {}:{line}:{column}\n{line} | {before}{after}\n{gutter} | {}{}",
            fault.message,
            self.path.display(),
            " ".repeat(before.width()),
            "^".repeat(marked.width().max(1)),
        );
        Notice { line: Some(line), ..notice(level, &self.path, message) }
    }
}

/// Turns serde's list of every known name into the one that was probably meant.
fn reword(message: &str) -> String {
    let unknown =
        [("unknown field `", "key"), ("unknown variant `", "value")].into_iter().find_map(
            |(start, what)| Some((what, message.strip_prefix(start)?.rsplit_once("`, expected")?)),
        );
    let Some((what, (name, list))) = unknown else {
        return message.replace("missing field", "missing key").chars().take(300).collect();
    };
    let known: Vec<&str> = list.split('`').skip(1).step_by(2).collect();
    let synonym = match name {
        "output" | "answer" | "salida" => "expected",
        "output_file" => "expected_file",
        "entrada" => "input",
        _ => "",
    };
    if known.contains(&synonym) {
        return format!("unknown key `{name}`; did you mean `{synonym}`?");
    }
    names::unknown(what, name, &known)
}
