//! Single values of the TOML files. Each checks itself as it is read, so that the parser points at it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use crate::corpus::document::Fault;
use crate::units::{self, Bytes, Complexity};

/// A value and its place in the file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(in crate::corpus) struct At<T> {
    spanned: toml::Spanned<T>,
}

impl<T> At<T> {
    pub fn start(&self) -> usize {
        self.spanned.span().start
    }

    pub fn into_inner(self) -> T {
        self.spanned.into_inner()
    }

    pub fn fault(&self, message: impl fmt::Display) -> Fault {
        Fault { span: Some(self.spanned.span()), message: message.to_string() }
    }

    /// A fault at this value if `path`, which it names, is not a regular file.
    pub fn require_file(&self, path: &Path) -> Result<(), Fault> {
        let why = match path.metadata() {
            Ok(file) if file.is_file() => return Ok(()),
            Ok(_) => "not a regular file".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(self.fault(format!("cannot use {}: {why}", path.display())))
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.spanned.get_ref()
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// Spells any string, number or boolean as text.
struct AsText;

impl Visitor<'_> for AsText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_i64<E>(self, value: i64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_u64<E>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_f64<E>(self, value: f64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_str<E>(self, value: &str) -> Result<String, E> {
        Ok(value.to_owned())
    }
}

/// Declares a value by its type, its JSON Schema and the function that reads it from text.
macro_rules! value {
    ($name:ident($inner:ty), $schema:tt, $read:expr) => {
        #[derive(Debug, Clone)]
        pub(in crate::corpus) struct $name(pub $inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $read(from.deserialize_any(AsText)?.as_str()).map(Self).map_err(de::Error::custom)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

value!(Scalar(String), { "type": ["string", "number", "boolean"] }, str::parse::<String>);
value!(Time(u64), { "type": ["string", "number"], "examples": ["10s", "500ms"] }, units::parse_time_ms);
value!(Size(Bytes), { "type": "string", "examples": ["256MiB", "4GiB"] }, str::parse::<Bytes>);
value!(Growth(Complexity), { "type": "string", "examples": ["n log n", "n^2"] }, str::parse::<Complexity>);
value!(Count(u64), { "type": ["integer", "string"], "minimum": 0 }, count);
value!(Points(f64), { "type": "number", "minimum": 0 }, points);
value!(Tolerance(f64), { "type": "number", "minimum": 0, "exclusiveMaximum": 1 }, tolerance);
value!(Name(String), { "type": "string", "minLength": 1 }, name);
value!(Locale(&'static str), { "enum": ["en", "es"] }, locale);
value!(FilePath(PathBuf), { "type": "string", "minLength": 1 }, path);

fn count(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 0 or more, such as 100_000")
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|points| (0.0..=1e9).contains(points));
    points.map(f64::abs).ok_or("expected a number from 0 to 1_000_000_000")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..1.0).contains(tolerance));
    tolerance.ok_or("expected a tolerance of 0 or more and under 1, such as 1e-6")
}

fn name(text: &str) -> Result<String, &'static str> {
    let name = text.trim();
    if name.is_empty() || name.len() > 200 || name.contains(char::is_control) {
        return Err("expected a name of one line, up to 200 bytes");
    }
    Ok(crate::corpus::names::composed(name))
}

fn locale(text: &str) -> Result<&'static str, &'static str> {
    let language = text.split(['_', '-', '.']).next().unwrap_or(text);
    let known = ["en", "es"].into_iter().find(|known| known.eq_ignore_ascii_case(language));
    known.ok_or("expected \"en\" or \"es\"")
}

fn path(text: &str) -> Result<PathBuf, &'static str> {
    if text.trim().is_empty() {
        return Err("expected a file's path");
    }
    Ok(slashed(text).into())
}

/// A path typed on Windows, with `/`. TOML has read the `\n` of `"staff\new.cpp"` as a line break, which this undoes.
pub(in crate::corpus) fn slashed(text: &str) -> String {
    [
        ("\\", "/"),
        ("\n", "/n"),
        ("\t", "/t"),
        ("\r", "/r"),
        ("\x08", "/b"),
        ("\x0c", "/f"),
        ("\x1b", "/e"),
    ]
    .into_iter()
    .fold(text.to_owned(), |text, (typed, meant)| text.replace(typed, meant))
}

/// A list, which may be written as its one item.
#[derive(Debug, Clone, Default)]
pub(in crate::corpus) struct List(pub Vec<String>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Items;
        impl<'de> Visitor<'de> for Items {
            type Value = Vec<Scalar>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a list of strings")
            }

            fn visit_str<E: de::Error>(self, item: &str) -> Result<Self::Value, E> {
                Ok(vec![Scalar(item.to_owned())])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
            }
        }
        Ok(Self(from.deserialize_any(Items)?.into_iter().map(|item| item.0).collect()))
    }
}

impl JsonSchema for List {
    fn schema_name() -> Cow<'static, str> {
        "List".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}

/// Command-line arguments.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings, such as [\"-n\", \"2.5\"]")]
pub(in crate::corpus) enum Arguments {
    Line(Argument),
    List(Vec<Argument>),
}

/// A string or a whole number. Any other number would lose its spelling.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(in crate::corpus) enum Argument {
    Text(String),
    Number(i64),
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}
