//! The integration tests, as one binary.

mod corpus;
mod kinds;
mod queue;
mod report;
mod text;
