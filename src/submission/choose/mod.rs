//! Decides which of a submission's files make the program for a problem.
//!
//! An [`Index`] scans each file once. Wherever several files could serve, as the entry, a header, a class, a module or
//! a source to link, each gets a claim, and one rule in `rule.rs` drops the claims that are surely worse. Every way of
//! choosing among those that are left is a [`Candidate`]. Nothing is guessed: the caller runs them.

mod candidate;
mod choice;
mod driver;
mod entries;
mod index;
mod naming;
mod program;
mod providers;
mod rule;
mod search;
mod unrunnable;
mod versions;

pub use candidate::Candidate;
pub use driver::{read_drivers, read_program};
pub use index::Index;
pub(super) use naming::is_called_a_version;
pub use naming::{is_named_for, resembles};
pub(super) use unrunnable::why_unrunnable;

use crate::results::PossibleProgram;

/// The most candidates that are worth running for one problem.
pub const MAX_CANDIDATES: usize = 6;

/// The problem whose program is looked for.
#[derive(Debug, Clone, Copy)]
pub struct Wanted<'a> {
    /// Its name.
    pub problem: &'a str,
    /// The name that its file must have instead, with or without folders and extension.
    pub entry: Option<&'a str>,
    /// The names of all the course's problems.
    pub all_problems: &'a [String],
    /// Whether it is the only problem in play, so that a program of any name may be for it.
    pub alone: bool,
    /// The extensions that an entry file can have, in lower case.
    pub extensions: &'a [String],
    /// Those of them that the course does not allow for this problem, each with the name of its language.
    pub barred: &'a [(String, String)],
    /// The names and texts of the teacher's drivers and of the files that they use, from [`read_drivers`].
    pub drivers: &'a [(String, String)],
    /// What the teacher chose: a candidate's label, or the path of an entry file.
    pub named: Option<&'a str>,
}

/// What a submission has for one problem.
#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    /// One or more different programs, the likeliest first. The list stops at one more than [`MAX_CANDIDATES`], so a
    /// list of that length says that there are too many to try.
    Candidates(Vec<Candidate>),
    /// Files that may be the program, and why each cannot be run.
    Unrunnable(Vec<PossibleProgram>),
    /// Nothing.
    Missing,
    /// The teacher's driver or choice does not fit the submission, for this reason.
    Failed(String),
}

impl Choice {
    /// Its candidates, if it has any.
    pub fn candidates(&self) -> &[Candidate] {
        if let Self::Candidates(all) = self { all } else { &[] }
    }
}
