//! `case.toml` and `cotejo.toml` as they are written, and their JSON Schemas. The doc comments here are what an editor shows.

mod files;
mod forgive;
mod late;
mod values;

pub(super) use files::*;
pub(super) use values::*;

/// The JSON Schema of `case.toml`.
pub fn case() -> serde_json::Value {
    of::<CaseFile>()
}

/// The JSON Schema of `cotejo.toml`.
pub fn config() -> serde_json::Value {
    of::<ConfigFile>()
}

/// Draft 7 is the one that editors' TOML plug-ins all read.
fn of<T: schemars::JsonSchema>() -> serde_json::Value {
    schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<T>()
        .into()
}
