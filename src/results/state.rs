//! What became of one submission's program for one problem. Marks and reports all start from this.

use serde::{Deserialize, Serialize};

use super::state_fields::StateFields;
use super::{BuildFailure, ProblemResult, ProgramInfo};

/// How far a program came on the way from the submission to its verdicts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "StateFields", into = "StateFields")]
pub enum State {
    /// The submission has no program for the problem. The mark is 0.
    Missing {
        /// Programs that no problem took, and that were not tried on this one.
        unclaimed: Vec<String>,
    },
    /// One of these files may be the program, and cotejo cannot know. The mark waits for the teacher.
    Undecided(Vec<PossibleProgram>),
    /// The program does not build. The mark is 0.
    NotBuilt(ProgramInfo, BuildFailure),
    /// The program built, and was run.
    Ran(ProgramInfo),
    /// The grader failed, with this message and its remedy. There is no mark.
    GraderFailed(Option<ProgramInfo>, String),
    /// In `check`, the problem's own reference took the place of a program.
    Reference,
}

/// A file that may be a submission's program for a problem.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PossibleProgram {
    /// Its path inside the submission. A marks file chooses it by this name.
    pub file: String,
    /// Why it was not simply taken.
    pub why: Uncertainty,
    /// How it did, if it was tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Box<ProblemResult>>,
}

/// Why a [`PossibleProgram`] was not simply taken as the program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Uncertainty {
    /// Other files have as good a claim.
    Candidate,
    /// It is not named for the problem.
    Misnamed,
    /// It is an archive that is damaged or encrypted.
    Unopened,
    /// Only an earlier attempt has it.
    EarlierAttempt,
    /// It is a notebook.
    Notebook,
    /// It is a source that was saved as a text file, such as `main.cpp.txt`.
    TextFile,
    /// It has the problem's name, and may be a program that was saved as `sum`, `sum.txt` or `sum.docx`.
    OtherExtension,
    /// It is in this language, which the course has not set up.
    LanguageNotSetUp(String),
    /// It is in this language, which `languages` does not list.
    LanguageNotAllowed(String),
    /// It needs this version of its language, such as `Java 25`.
    NeedsNewer(String),
}

impl Default for State {
    fn default() -> Self {
        Self::Missing { unclaimed: Vec::new() }
    }
}

impl PossibleProgram {
    /// One that was not run.
    pub fn untried(file: String, why: Uncertainty) -> Self {
        Self { file, why, result: None }
    }
}

impl ProblemResult {
    /// The program that was chosen.
    pub fn program(&self) -> Option<&ProgramInfo> {
        match &self.state {
            State::Ran(program) | State::NotBuilt(program, _) => Some(program),
            State::GraderFailed(program, _) => program.as_ref(),
            State::Missing { .. } | State::Undecided(_) | State::Reference => None,
        }
    }

    /// Why the program did not build.
    pub fn build_failure(&self) -> Option<&BuildFailure> {
        if let State::NotBuilt(_, failure) = &self.state { Some(failure) } else { None }
    }

    /// Why the grader could not judge the program.
    pub fn error(&self) -> Option<&str> {
        if let State::GraderFailed(_, message) = &self.state { Some(message) } else { None }
    }

    /// The files that may be the program. Empty unless the state is [`State::Undecided`].
    pub fn possible_programs(&self) -> &[PossibleProgram] {
        if let State::Undecided(files) = &self.state { files } else { &[] }
    }

    /// Whether the mark waits for the teacher to say which file is the program.
    pub fn is_undecided(&self) -> bool {
        matches!(self.state, State::Undecided(_))
    }

    /// Whether the submission has nothing that could be this problem's program.
    pub fn is_missing(&self) -> bool {
        matches!(self.state, State::Missing { .. })
    }

    /// The results of the possible programs that were tried.
    pub(super) fn tried_mut(&mut self) -> impl Iterator<Item = &mut ProblemResult> {
        let files = if let State::Undecided(files) = &mut self.state { files } else { &mut [][..] };
        files.iter_mut().filter_map(|file| file.result.as_deref_mut())
    }
}
