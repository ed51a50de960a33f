//! The one model that every command fills and every report reads. Pure: no files, no processes, no printing.

mod attention;
mod changes;
mod evidence;
mod findings;
mod hand_in;
pub(crate) mod judge;
mod manual;
mod marks;
mod marks_file;
mod merge;
mod model;
mod names;
mod near_miss;
mod patterns;
mod query;
mod rubric;
pub(crate) mod sheet;
mod state;
mod state_fields;
mod status;
mod stored;
mod students;

pub use attention::{Attention, Concerned, Topic};
pub use changes::{Cause, Change, Mark, ProblemChange, changes};
pub use evidence::*;
pub use findings::*;
pub use hand_in::HandIn;
pub use manual::Decisions;
pub use marks::handed_back;
pub use marks_file::{ManualMarks, MarksError};
pub use merge::MergeError;
pub use model::*;
pub use near_miss::{Habit, NearMiss, SecondTry};
pub use rubric::*;
pub use state::{PossibleProgram, State, Uncertainty};
pub use stored::FormatError;
