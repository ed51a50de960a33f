//! Bytes into text and back: reading, decoding, names, the shared scanner and the writer.

mod decode;
mod error;
mod fast_line;
mod names;
mod records;
mod scan;
mod source;
mod write;

pub use crate::tuning::limit_threads;
pub use decode::{clean, decode};
pub use error::InputError;
pub use source::{MAX_INPUT, Source, read};

pub(crate) use error::{Fault, line_at};
pub(crate) use names::{decode_name, natural_order, nearest};
pub(crate) use records::{Count, Parse, Records};
pub(crate) use scan::{Keywords, Line, Scanner, Span};
pub(crate) use write::{Writer, write_batches};
