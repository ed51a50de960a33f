//! TOML files and file pairs into validated descriptions of cases, and their snapshots. Runs nothing.

mod model;

pub use model::*;
