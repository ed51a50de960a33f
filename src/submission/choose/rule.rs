//! The one rule that chooses between files, whatever they are wanted for and in any language.

use std::collections::BTreeSet;

/// How well a file's name and place fit what is wanted, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It has the problem's name, or it is where the language's own tools would find it.
    Named,
    /// It could serve.
    Possible,
    /// It could serve, but it seems to belong to another program.
    Foreign,
}

/// The signs that the student did not mean a file to be graded. Fewer are better.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    /// It is a unit test or an editor's leftover.
    pub is_scrap: bool,
    /// How many parts of its path call it a backup.
    pub backup_marks: usize,
    /// It is a notebook, or the like.
    pub cannot_run: bool,
}

/// One file's claim to be the one that the student meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub fit: Fit,
    pub standing: Standing,
    /// It is a program that reads no input, as an untouched template is.
    pub is_template: bool,
}

impl Claim {
    /// A claim wins only if it is better in fit or in standing, and worse in nothing.
    ///
    /// Reading input wins nothing by itself, because a problem may have no input.
    fn beats(&self, other: &Self) -> bool {
        self.fit <= other.fit
            && self.standing <= other.standing
            && self.is_template <= other.is_template
            && (self.fit, self.standing) != (other.fit, other.standing)
    }
}

/// The rivals that no other beats, the likeliest first. Equals keep their order.
pub fn unbeaten<T>(mut rivals: Vec<(Claim, T)>) -> Vec<T> {
    let claims: BTreeSet<Claim> = rivals.iter().map(|(claim, _)| *claim).collect();
    rivals.retain(|(claim, _)| !claims.iter().any(|other| other.beats(claim)));
    rivals.sort_by_key(|(claim, _)| (claim.is_template, claim.standing, claim.fit));
    rivals.into_iter().map(|(_, rival)| rival).collect()
}
