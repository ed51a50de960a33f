//! A package's YAML files, read as plain values.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::corpus::document::notice;
use crate::results::{Level, Notice};
use crate::text;
use crate::units::Bytes;

/// Far more than any package's settings.
const MAX_SETTINGS: Bytes = Bytes::mib(1);

/// The text of a small file of a package, if there is such a file.
pub(super) fn text_of(path: &Path) -> Result<Option<String>, Notice> {
    let fail = |message| notice(Level::Error, path, message);
    match path.metadata() {
        Err(_) if !path.is_symlink() => Ok(None),
        Ok(file) if file.len() > MAX_SETTINGS.0 => {
            Err(fail(format!("larger than the limit of {MAX_SETTINGS}")))
        }
        _ => match text::read(path) {
            Ok(bytes) => Ok(Some(text::clean(&bytes).into_owned())),
            Err(error) => Err(fail(format!("cannot be read: {error}"))),
        },
    }
}

/// A file of keys. One that is absent or empty has none.
pub(super) struct Yaml {
    path: PathBuf,
    value: Value,
}

impl Yaml {
    pub fn read(path: PathBuf) -> Result<Self, Notice> {
        let mut yaml = Self { path, value: Value::Null };
        if let Some(text) = text_of(&yaml.path)? {
            yaml.value = serde_saphyr::from_str(&text)
                .map_err(|error| yaml.fault(format!("is not valid YAML: {error}")))?;
        }
        match yaml.value {
            Value::Null | Value::Object(_) => Ok(yaml),
            _ => Err(yaml.fault("must hold keys, each written as `key: value`")),
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Notice {
        notice(Level::Error, &self.path, message)
    }

    /// The value of a key such as `limits.memory`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        key.split('.').try_fold(&self.value, Value::get).filter(|value| !value.is_null())
    }

    /// The keys at the top, or those under `key`.
    pub fn keys(&self, key: Option<&str>) -> impl Iterator<Item = &str> {
        let table = key.map_or(Some(&self.value), |key| self.get(key)).and_then(Value::as_object);
        table.into_iter().flat_map(|table| table.keys()).map(String::as_str)
    }

    /// The words of a string, or the items of a list.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>, Notice> {
        self.get(key).map(|value| self.words_of(key, value)).transpose()
    }

    pub fn words_of(&self, key: &str, value: &Value) -> Result<Vec<String>, Notice> {
        let spelled = |value: &Value| match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            _ => Err(self.fault(format!("`{key}` must be a string or a list of strings"))),
        };
        match value {
            Value::Array(items) => items.iter().map(spelled).collect(),
            _ => Ok(spelled(value)?.split_whitespace().map(Into::into).collect()),
        }
    }

    /// A number over 0 and up to `most`.
    pub fn number(&self, key: &str, most: f64) -> Result<Option<f64>, Notice> {
        let read = |value: &Value| {
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
            number.filter(|&number| number > 0.0 && number <= most).ok_or_else(|| {
                self.fault(format!(
                    "`{key}` must be a number over 0 and up to {most}, with no unit"
                ))
            })
        };
        self.get(key).map(read).transpose()
    }
}
