//! A case's input and answer as clean text, whether it states them or the problem makes them.

use crate::corpus::snapshot::{self, Snapshots, State};
use crate::corpus::{Answer, Case, Input, Stated};
use crate::problem::{Problem, Use};

pub(super) fn read(stated: &Stated) -> Result<String, String> {
    stated.read().map_err(|error| match stated {
        Stated::File(path) | Stated::Member(crate::corpus::Member { path, .. }) => {
            format!("cannot read {}: {error}", path.display())
        }
        Stated::Inline { .. } => error.to_string(),
    })
}

/// `problem` is the one [for this case](Problem::for_case).
pub(super) fn input(problem: &Problem<'_>, case: &Case) -> Result<String, String> {
    match &case.input {
        Input::Stated(stated) => read(stated),
        Input::Generated(recipe) => problem
            .generator()
            .and_then(|generator| generator.generate(recipe, Use::Again))
            .map_err(|error| error.to_string()),
    }
}

/// A case's input and answer: the stated one, or else the reference's if its snapshot agrees.
pub fn texts(
    problem: &Problem<'_>,
    case: &Case,
    snapshots: &Snapshots<'_>,
) -> Result<(String, String), String> {
    let problem = problem.for_case(case);
    let input = input(&problem, case)?;
    if let Answer::Stated(stated) = &case.answer {
        return Ok((input, read(stated)?));
    }
    let answer = problem.solver().and_then(|solver| solver.solve(&input, Use::Again));
    let answer = answer.map_err(|error| error.to_string())?;
    if snapshots.has(case) && snapshots.state(case, &snapshot::pin(&answer)) != State::Matches {
        return Err("the reference's output is not the snapshot's; run `cotejo check`".to_owned());
    }
    Ok((input, answer))
}
