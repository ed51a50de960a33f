//! The form that a course asks of a hand-in, and the ways in which one departs from it.

use serde::{Deserialize, Serialize};

use super::{ProblemResult, SubmissionResult};

/// One way in which a hand-in lacks the form that the course asks for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Breach {
    /// It holds files of kinds that the course does not take.
    StrayFiles {
        /// The first few.
        files: Vec<String>,
        /// How many there are.
        count: usize,
        /// What the course takes, as the teacher wrote it.
        allowed: Vec<String>,
    },
    /// This program lies in a folder, and not at the top.
    NotAtTop(String),
}

impl ProblemResult {
    /// Records the `stray` files of the hand-in, and whether this program, or each that was tried, `is_misplaced`.
    pub(crate) fn set_form(&mut self, stray: Option<&Breach>, is_misplaced: &dyn Fn(&str) -> bool) {
        self.tried_mut().for_each(|tried| tried.set_form(stray, is_misplaced));
        let misplaced = self.program().map(|it| &it.file).filter(|file| is_misplaced(file));
        let misplaced = misplaced.cloned().map(Breach::NotAtTop);
        self.form = Some(stray.cloned().into_iter().chain(misplaced).collect());
    }
}

impl SubmissionResult {
    /// The breaches of all its problems, each once.
    pub fn breaches(&self) -> Vec<&Breach> {
        let mut all = Vec::new();
        for breach in self.problems.iter().flat_map(|problem| problem.form.iter().flatten()) {
            if !all.contains(&breach) {
                all.push(breach);
            }
        }
        all
    }
}
