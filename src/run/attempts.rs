//! Keeps a student who sent their files in several attempts from a zero: only the latest is graded.

use std::path::Path;

use super::grader::Grader;
use super::prepare::PreparedProblem;
use crate::results::{PossibleProgram, ProblemResult, State, Uncertainty, Verdict};
use crate::submission::{Submission, is_named_for};

/// The state that replaces that of `found`, if it fails as a program with a file missing does,
/// and an earlier attempt has a file that is not another problem's.
pub(super) fn look_back(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    found: &ProblemResult,
    submission: &Submission,
) -> Option<State> {
    // A helper that is run alone does not crash: it prints nothing.
    let passes_nothing = !found.cases.is_empty()
        && found.cases.len() == problem.cases.len()
        && found.nearly_passed() == 0
        && found
            .cases
            .iter()
            .all(|case| matches!(case.verdict, Verdict::RuntimeError | Verdict::WrongAnswer));
    let lacks_a_file = found.is_missing() || found.build_failure().is_some() || passes_nothing;
    let is_anothers = |file: &str| {
        let mut others = grader.context.corpus.all_problems.iter().filter(|it| **it != found.name);
        others.any(|other| is_named_for(Path::new(file), other))
    };
    let files = submission.left_behind.iter().filter(|file| !is_anothers(file));
    let mut possible: Vec<_> = files
        .map(|file| PossibleProgram::untried(file.clone(), Uncertainty::EarlierAttempt))
        .collect();
    if !lacks_a_file || possible.is_empty() || found.chosen_file.is_some() {
        return None;
    }
    possible.extend(found.program().map(|program| PossibleProgram {
        file: program.file.clone(),
        why: Uncertainty::Candidate,
        result: Some(Box::new(found.clone())),
    }));
    Some(State::Undecided(possible))
}

/// Adds to `submission` the files of its earlier attempts that the teacher has `chosen`. The earlier files that are
/// named for none of the `problems` come too, since a program may need them.
pub(super) fn restore(submission: &mut Submission, chosen: &[&str], problems: &[String]) {
    if !submission.left_behind.iter().any(|file| chosen.contains(&file.as_str())) {
        return;
    }
    let is_helper = |file: &&String| {
        !submission.is_earlier_archive(file)
            && !problems.iter().any(|it| is_named_for(Path::new(file), it))
    };
    let files = submission
        .left_behind
        .iter()
        .filter(|file| chosen.contains(&file.as_str()) || is_helper(file));
    let files: Vec<String> = files.cloned().collect();
    submission.restore(&files);
}
