//! The integration tests, as one binary.

mod commands;
mod copies;
mod corpus;
mod course;
mod exploring;
mod grading;
mod kinds;
mod manual;
mod queue;
mod report;
mod text;
