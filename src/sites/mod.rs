//! What a course site's download means: its entries in, and its students with their files out.
//!
//! Each site's rules are in a file of their own. They see a download only through [`Entry`], so a zip
//! and the folder that it unpacks to give the same students.

mod attempts;
mod blackboard;
mod brightspace;
pub mod canvas;
mod dates;
mod gradescope;
pub mod moodle;
mod teams;
#[cfg(test)]
mod tests;
mod unknown;

pub use unknown::{Unknown, unknown};

use crate::results::HandIn;
use crate::units::Bytes;

/// How many folders may wrap a download.
const MAX_WRAPPERS: usize = 4;

/// A file or folder of a download.
pub trait Entry: Clone {
    /// Its name, without the folders above it.
    fn name(&self) -> &str;
    fn kind(&self) -> Kind;
    /// What a folder holds, without litter. A file holds nothing.
    fn children(&self) -> Vec<Self>;
    /// A file's text, or why it cannot be had within `limit`.
    fn text(&self, limit: Bytes) -> Result<String, String>;
}

/// What an [`Entry`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Folder,
    Archive,
    /// A source or a header.
    Source,
    Other,
}

/// One student's or group's work.
#[derive(Debug, Clone)]
pub struct Student<E> {
    pub name: String,
    /// What tells them from a namesake.
    pub id: Option<String>,
    pub late: bool,
    pub handed_in: Option<HandIn>,
    /// The entry that stands for their work in messages.
    pub place: E,
    /// Each file or folder, under the name that they gave it. A folder that holds all of it has no name.
    pub files: Vec<(String, E)>,
    /// Whether the site numbers a file that is sent again, as in `main-1.cpp`. `files` then has the oldest first.
    pub numbers_copies: bool,
    /// The sources and archives that only their earlier attempts have, by name.
    pub left_behind: Vec<(String, E)>,
}

impl<E: Entry> Student<E> {
    fn new(name: &str, id: Option<&str>, place: &E) -> Self {
        Self {
            name: name.to_owned(),
            id: id.map(str::to_owned),
            late: false,
            handed_in: None,
            place: place.clone(),
            files: Vec::new(),
            numbers_copies: false,
            left_behind: Vec::new(),
        }
    }
}

/// A class's entries, sorted out.
#[derive(Debug)]
pub struct Download<E> {
    pub students: Vec<Student<E>>,
    /// The entries that no site made, such as work that came by email.
    pub others: Vec<E>,
}

/// Why a known site's download cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// This file says whose each folder is, and it cannot be used for this reason.
    #[error("{0} cannot be read: {1}; export the submissions again")]
    Metadata(String, String),
    /// This entry's date is in a form that cotejo does not know.
    #[error(
        "the date in `{0}` cannot be read, so the latest attempt is not known; write it as `2026-03-01 2115`"
    )]
    Date(String),
    /// The day and the month of this entry could be either way round, and that decides an attempt.
    #[error(
        "in `{0}` the day cannot be told from the month, so the latest attempt is not known; remove the earlier attempts, or write the dates as `2026-03-01 2115`"
    )]
    DayOrMonth(String),
}

/// The students in `class`, a folder, looking inside the folders that only wrap a download.
/// Where no site's rules fit, there are none, and `others` is what `class` holds.
pub fn read<E: Entry>(class: &E) -> Result<Download<E>, Error> {
    let top = class.children();
    let (mut folder, mut entries) = (class.clone(), top.clone());
    for _ in 0..=MAX_WRAPPERS {
        let download = read_folder(&folder, entries)?;
        if !download.students.is_empty() {
            return Ok(download);
        }
        let mut work = download.others.into_iter().filter(|entry| entry.kind() != Kind::Other);
        let (Some(only), None) = (work.next(), work.next()) else { break };
        (entries, folder) = (only.children(), only);
    }
    Ok(Download { students: Vec::new(), others: top })
}

/// Each site takes the entries that it made, and leaves the rest to the next.
fn read_folder<E: Entry>(folder: &E, mut entries: Vec<E>) -> Result<Download<E>, Error> {
    let mut students = moodle::take(&mut entries);
    students.extend(blackboard::take(&mut entries));
    students.extend(brightspace::take(&mut entries)?);
    students.extend(gradescope::take(&mut entries)?);
    students.extend(canvas::take(&mut entries));
    students.extend(teams::take(folder, &mut entries));
    Ok(Download { students, others: entries })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_header(name: &str) -> bool {
    name.ends_with(".h") || name.ends_with(".hpp")
}

/// A file's name up to its last dot.
fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
