//! The one model that every command fills and every report reads. Pure: no files, no processes, no printing.

mod evidence;
mod model;
mod rubric;

pub use evidence::*;
pub use model::*;
pub use rubric::*;
