//! Checks a folder of test cases, and grades a whole class against it.

pub mod compare;
pub mod corpus;
pub mod kinds;
pub mod queue;
pub mod report;
pub mod results;
pub mod sandbox;
pub mod submission;
pub mod text;
pub mod units;
