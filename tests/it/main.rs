//! The integration tests, as one binary.

mod kinds;
mod queue;
mod text;
