//! Finds out what a program that lost marks would score without a slip.

use super::cases;
use super::choose::Candidate;
use super::grader::Grader;
use super::prepare::PreparedCase;
use crate::results::{Hint, ProblemResult, State, Verdict};
use crate::toolchain::Variant;

/// A compiler may name one missing header only once another is there.
const HEADER_ROUNDS: usize = 3;

/// Adds to `result`, which `candidate` got on `cases`, what it would score on a second try.
pub(super) fn add_near_misses(
    grader: &Grader<'_>,
    candidate: &Candidate,
    cases: &[&PreparedCase<'_>],
    result: &mut ProblemResult,
) {
    let State::NotBuilt(_, failure) = &mut result.state else { return };
    let (mut headers, mut hints) = (Vec::new(), failure.hints.clone());
    for _ in 0..HEADER_ROUNDS {
        let known = headers.len();
        for hint in hints {
            if let Hint::MissingHeader(header) = hint
                && !headers.contains(&header)
            {
                headers.push(header);
            }
        }
        if headers.len() == known {
            return;
        }
        match grader
            .tools
            .builder
            .build(&candidate.build.with(Variant::WithHeaders(headers.clone())))
        {
            Ok(Ok(program)) => {
                let verdicts = cases::judge(grader, &program, cases);
                let passed = verdicts.iter().filter(|case| case.verdict == Verdict::Accepted);
                failure.would_pass = Some(passed.map(|case| case.name.to_string()).collect());
                failure.hints = headers.into_iter().map(Hint::MissingHeader).collect();
                return;
            }
            Ok(Err(next)) => hints = next.hints,
            Err(_) => return,
        }
    }
}
