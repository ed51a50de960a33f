//! Results into what people and other programs read: one file for each format.
//!
//! Every report is a pure function of [`Results`](crate::results::Results) and a [`Locale`]. `words`
//! puts typed facts into a language, `feedback` arranges them into sections, and a format only lays
//! sections out and escapes them.

#[macro_use]
mod locale;
mod large_case;

mod changes;
mod commands;
pub mod copies;
mod csv;
mod diff;
mod download;
mod feedback;
mod files;
mod findings;
mod github;
mod gradescope;
mod handout;
mod html;
mod junit;
mod markdown;
mod marks_file;
mod moodle;
mod near_miss;
mod pending;
mod progress;
mod scorecard;
mod screen;
mod terminal;
mod tone;
mod visible;
mod words;

pub use self::csv::csv;
pub use changes::changes;
pub(crate) use changes::changes_without_hashes;
pub(crate) use download::unknown_download;
pub use files::{LoadError, json, load, save};
pub use github::github_annotations;
pub use gradescope::{gradescope, gradescope_failure, is_gradescope};
pub use handout::handout;
pub use html::html;
pub use junit::junit;
pub use locale::{Locale, UnknownLocale};
pub use markdown::markdown;
pub use marks_file::marks_file;
pub use moodle::{
    Filled, WorksheetError, check_worksheet, moodle, moodle_reminder, moodle_summary,
};
pub use pending::{Split, pending};
pub use progress::Progress;
pub use screen::plain;
pub use terminal::{TerminalOptions, terminal};
