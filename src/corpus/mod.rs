//! TOML files and file pairs into validated descriptions of cases, and their snapshots. Runs nothing.

mod case;
mod config;
mod document;
mod export;
mod init;
mod language;
mod load;
mod model;
mod names;
mod pairs;
mod problem;
mod root;
mod rubric;
pub mod schema;
pub mod snapshot;
mod tables;
mod walk;
mod write;

pub use export::{ExportFormat, Exported, export};
pub use init::{Started, init};
pub use load::{LoadError, Selection};
pub use model::*;
pub use walk::MAX_CASES;
pub use write::{NewCase, NewInput, WriteError, write_case};
