//! Bytes into text and back: reading, decoding, the shared scanner and the writer.

mod decode;
mod source;

pub use decode::{clean, decode};
pub use source::{MAX_INPUT, Source, read};
