//! The one model that every command fills and every report reads. Pure: no files, no processes, no printing.

mod attention;
mod evidence;
mod marks;
mod model;
mod query;
mod rubric;
mod status;
mod stored;
mod students;

pub use attention::{Attention, Concerned, NearMiss, Topic};
pub use evidence::*;
pub use marks::handed_back;
pub use model::*;
pub use rubric::*;
pub use stored::FormatError;
