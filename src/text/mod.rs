//! Bytes into text and back: reading, decoding, names, the shared scanner and the writer.

mod cores;
mod decode;
mod fault;
mod lanes;
mod memory;
mod names;
mod pipeline;
mod records;
mod scan;
mod source;
mod tidy;
mod write;

pub use decode::{clean, decode};
pub use fault::InputError;
pub use memory::use_huge_pages;
pub use pipeline::limit_threads;
pub use source::{MAX_INPUT, Source, read};

pub(crate) use fault::{Fault, line_at};
pub(crate) use memory::prefetch;
pub(crate) use names::{natural_order, nearest};
pub(crate) use pipeline::pipeline;
pub(crate) use records::{Count, Parse, Records};
pub(crate) use scan::{Keywords, Line, Scanner, Span};
pub(crate) use write::{Writer, write_batches};
