//! How a [`State`] is stored in a results file: as a few optional fields of the problem.

use serde::{Deserialize, Serialize};

use super::{BuildFailure, PossibleProgram, ProgramInfo, State, Uncertainty};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StateFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<ProgramInfo>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unclaimed: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unopened: Vec<String>,
    /// The files of the three lists above and those that cannot be run, each with its reason and its result.
    /// The first release wrote only the lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<PossibleProgram>,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<BuildFailure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl From<State> for StateFields {
    fn from(state: State) -> Self {
        let none = Self::default();
        match state {
            State::Reference => none,
            State::Missing { unclaimed } => Self { unclaimed, ..none },
            State::Ran(program) => Self { program: Some(program), ..none },
            State::NotBuilt(program, failure) => {
                Self { program: Some(program), build: Some(failure), ..none }
            }
            State::GraderFailed(program, error) => Self { program, error: Some(error), ..none },
            State::Undecided(undecided) => {
                let files = |why: Uncertainty| {
                    undecided.iter().filter(|it| it.why == why).map(|it| it.file.clone()).collect()
                };
                Self {
                    candidates: files(Uncertainty::Candidate),
                    unclaimed: files(Uncertainty::Misnamed),
                    unopened: files(Uncertainty::Unopened),
                    undecided,
                    ..none
                }
            }
        }
    }
}

/// [`State::Reference`] has no field of its own. It follows from the command: see `Results::from_json`.
impl From<StateFields> for State {
    fn from(fields: StateFields) -> Self {
        let StateFields { program, candidates, unclaimed, unopened, undecided, build, error } =
            fields;
        if let Some(error) = error {
            Self::GraderFailed(program, error)
        } else if !undecided.is_empty() {
            Self::Undecided(undecided)
        } else if !candidates.is_empty() || !unopened.is_empty() {
            let lists = [
                (candidates, Uncertainty::Candidate),
                (unopened, Uncertainty::Unopened),
                (unclaimed, Uncertainty::Misnamed),
            ];
            let files = lists.into_iter().flat_map(|(files, why)| {
                files.into_iter().map(move |file| PossibleProgram::untried(file, why.clone()))
            });
            Self::Undecided(files.collect())
        } else if let Some(failure) = build {
            Self::NotBuilt(program.unwrap_or_default(), failure)
        } else {
            program.map_or(Self::Missing { unclaimed }, Self::Ran)
        }
    }
}
