//! Results into what people and other programs read: one file for each format.
//!
//! Every report is a pure function of [`Results`](crate::results::Results) and a [`Locale`]. `words`
//! puts typed facts into a language, `feedback` arranges them into sections, and a format only lays
//! sections out and escapes them.

#[macro_use]
mod locale;

mod diff;
mod feedback;
mod files;
mod progress;
mod screen;
mod terminal;
mod visible;
mod words;

pub use files::{LoadError, json, load, save};
pub use locale::{Locale, UnknownLocale};
pub use progress::Progress;
pub use terminal::{TerminalOptions, terminal};
