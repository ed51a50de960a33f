//! Checks a folder of test cases, and grades a whole class against it.

mod cache;
pub mod cli;
pub mod compare;
pub mod corpus;
pub mod kinds;
mod problem;
pub mod queue;
pub mod report;
pub mod results;
mod run;
mod sandbox;
pub mod submission;
pub mod text;
mod toolchain;
pub mod units;
