//! The `forgive` table: for each second try, the share of what it recovers that a student gets.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::values::Scalar;
use crate::corpus::names;
use crate::results::{Rubric, SecondTry};

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(in crate::corpus) struct Forgive {
    shares: BTreeMap<Name, Share>,
}

impl Forgive {
    /// Sets the shares that this table names, and leaves the others.
    pub fn apply(&self, rubric: &mut Rubric) {
        rubric.forgive.extend(self.shares.iter().map(|(name, share)| (name.0, share.0)));
        rubric.forgive.retain(|_, share| *share > 0.0);
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Name(SecondTry);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        let known = SecondTry::ALL.map(SecondTry::name);
        let found = SecondTry::ALL.into_iter().find(|it| it.name() == name);
        found.map(Self).ok_or_else(|| Error::custom(names::unknown("second try", &name, &known)))
    }
}

/// From 0 to 1. It must be written with `%`, since a bare `1` could mean all or a hundredth.
#[derive(Debug)]
struct Share(f64);

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Scalar(text) = Scalar::deserialize(from)?;
        let number = text.trim().strip_suffix('%').map(|number| number.trim().replace(',', "."));
        let percent = number.and_then(|number| number.parse::<f64>().ok());
        let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
        let expected = || Error::custom(r#"expected a share from "0%" to "100%", such as "80%""#);
        percent.map(|percent| Self(percent / 100.0)).ok_or_else(expected)
    }
}

impl JsonSchema for Forgive {
    fn schema_name() -> Cow<'static, str> {
        "Forgive".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "propertyNames": { "enum": SecondTry::ALL.map(SecondTry::name) },
            "additionalProperties": { "type": "string", "pattern": "%\\s*$", "examples": ["80%"] }
        })
    }
}
