//! Gradescope's export: a folder `submission_101` for each submission, and `submission_metadata.yml`,
//! which says whose each is. Ruby writes that file, so its keys start with a colon.

use std::collections::HashMap;

use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::Value;

use super::attempts::{self, Attempt};
use super::{Entry, Error, Kind, Student};
use crate::results::HandIn;
use crate::units::Bytes;

const METADATA: &str = "submission_metadata.yml";
/// The file also holds the autograder's output for every attempt.
const MAX_METADATA: Bytes = Bytes::mib(256);

#[derive(Deserialize)]
struct Record {
    #[serde(rename = ":submitters", alias = "submitters")]
    submitters: Option<Vec<Submitter>>,
    /// Text, or a mapping that has it under `utc`.
    #[serde(rename = ":created_at", alias = "created_at")]
    created_at: Option<Value>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    email: Option<String>,
}

impl Record {
    /// What `field` gives for every member of the group, unless one lacks it.
    fn each(&self, field: impl Fn(&Submitter) -> Option<&str>) -> Option<String> {
        let values: Option<Vec<_>> = self.submitters.iter().flatten().map(field).collect();
        Some(values?.join(", ")).filter(|joined| !joined.is_empty())
    }

    /// Reads `2026-03-01 21:15:00.000000000 Z`, or the same with an offset or with no zone.
    fn time(&self) -> Option<HandIn> {
        let value = self.created_at.as_ref()?;
        let text = value.get("utc").unwrap_or(value).as_str()?;
        let text = text.trim().replacen(" UTC", "Z", 1).replacen(" Z", "Z", 1);
        let text = text.replacen(" +", "+", 1).replacen(" -", "-", 1);
        text.parse().map(HandIn::Instant).or_else(|_| text.parse().map(HandIn::Local)).ok()
    }
}

fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

fn records(text: &str) -> Result<HashMap<String, Record>, String> {
    // The file's size is limited already. The limits on what aliases may expand to stay.
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: 2 * MAX_METADATA.0 as usize,
        },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| error.to_string())
}

pub(super) fn take<E: Entry>(entries: &mut Vec<E>) -> Result<Vec<Student<E>>, Error> {
    let Some(metadata) = entries.iter().find(|entry| entry.name() == METADATA) else {
        return Ok(Vec::new());
    };
    let records = (metadata.text(MAX_METADATA).and_then(|text| records(&text)))
        .map_err(|why| Error::Metadata(METADATA.to_owned(), why))?;
    let mut attempts = Vec::new();
    entries.retain(|entry| {
        let Some(record) = records.get(entry.name()) else { return entry.name() != METADATA };
        let name = record.each(|it| filled(&it.name).or(filled(&it.email)));
        let number = entry.name().trim_start_matches("submission_");
        let id = record.each(|it| filled(&it.sid).or(filled(&it.email)));
        let (name, id) = (name.as_deref().unwrap_or(entry.name()), id.as_deref().unwrap_or(number));
        let file = if entry.kind() == Kind::Folder { "" } else { entry.name() };
        let handed_in = record.time();
        attempts.push(Attempt {
            owner: format!("{name} {id} {:?}", record.each(|it| filled(&it.email))),
            assignment: String::new(),
            order: (
                handed_in.map(|it| it.in_zone(&TimeZone::UTC)),
                number.len(),
                number.to_owned(),
            ),
            work: Student {
                handed_in,
                files: vec![(file.to_owned(), entry.clone())],
                ..Student::new(name, Some(id), entry)
            },
        });
        false
    });
    Ok(attempts::latest(attempts))
}
