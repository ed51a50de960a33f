//! Decides the mark when several files could be the program, from how each of them did.

use super::grader::Examined;
use super::prepare::PreparedProblem;
use crate::results::{Decided, Note, PossibleProgram, ProblemResult, State, Uncertainty};
use crate::submission::{Candidate, MAX_CANDIDATES};

/// The candidates to run, and the rest.
pub(super) fn within_bound(candidates: &[Candidate]) -> (&[Candidate], &[Candidate]) {
    candidates.split_at(candidates.len().min(MAX_CANDIDATES))
}

/// The problem's result, given what was found about each of the `tried` candidates.
pub(super) fn settle(
    problem: &PreparedProblem<'_>,
    tried: &[Candidate],
    mut examined: Vec<Examined>,
    untried: &[Candidate],
) -> Examined {
    if examined.len() == 1 {
        return examined.remove(0);
    }
    let mut labels: Vec<String> = tried.iter().map(|it| it.label.clone()).collect();
    let results: Vec<&ProblemResult> = examined.iter().map(|it| &it.result).collect();
    if results.iter().all(|result| result.grader_failed()) {
        return examined.remove(0);
    }
    if let Some((at, by)) = decide(&results).filter(|_| untried.is_empty()) {
        let (mut chosen, file) = (examined.remove(at), labels.remove(at));
        chosen.result.notes.insert(0, Note::Chosen { file, others: labels, by });
        return chosen;
    }
    let results = examined.into_iter().map(|it| Some(Box::new(it.result)));
    let untried = untried.iter().map(|it| (it.label.clone(), None));
    let possible = labels.into_iter().zip(results).chain(untried);
    let possible = possible.map(|(file, result)| PossibleProgram {
        file,
        why: Uncertainty::Candidate,
        result,
    });
    problem.unrun(State::Undecided(possible.collect())).into()
}

/// Which of the marked `results` stands and why, or `None` if the teacher must choose. They come likeliest first.
fn decide(results: &[&ProblemResult]) -> Option<(usize, Decided)> {
    if results.iter().any(|result| result.score.is_none() || result.cases.is_empty()) {
        return None;
    }
    let passed = |at: usize| results[at].passed().0;
    let with_near_miss = |at: usize| passed(at) + results[at].nearly_passed();
    let all = || 0..results.len();
    let mark = |at: usize| (results[at].score, results[at].pending);
    if all().all(|at| mark(at) == mark(0)) {
        // The one that came furthest gives the most useful feedback.
        let progress = |&at: &usize| (with_near_miss(at), results[at].build_failure().is_none());
        return Some((all().rev().max_by_key(progress)?, Decided::SameScore));
    }
    let mut passing = all().filter(|&at| passed(at) > 0);
    let only = passing.next().filter(|_| passing.next().is_none())?;
    // A final version that only lacks a header must not lose to a draft that passes one case.
    let is_best = all().all(|at| with_near_miss(at) <= with_near_miss(only));
    is_best.then_some((only, Decided::OnlyOnePasses))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{BuildFailure, CaseResult, ProgramInfo, Verdict};

    /// One point for each `a`; `w` is a wrong answer, and `h` a case that only a missing header loses.
    fn result(letters: &str) -> ProblemResult {
        let case = |(at, letter): (usize, char)| {
            let verdict = match letter {
                'a' => Verdict::Accepted,
                'w' => Verdict::WrongAnswer,
                _ => Verdict::CompileError,
            };
            CaseResult::unmeasured(at.to_string().into(), verdict)
        };
        let would_pass = Some(letters.match_indices('h').map(|(at, _)| at.to_string()).collect());
        let state = match letters.contains(['h', 'c']) {
            true => State::NotBuilt(
                ProgramInfo::default(),
                BuildFailure { would_pass, ..Default::default() },
            ),
            false => State::Ran(ProgramInfo::default()),
        };
        let score = Some(letters.matches('a').count() as f64);
        ProblemResult {
            state,
            score,
            cases: letters.char_indices().map(case).collect(),
            ..Default::default()
        }
    }

    #[test]
    fn a_doubt_is_settled_only_where_the_choice_cannot_cost_a_mark() {
        let expected = [
            ("aa aa", Some((0, Decided::SameScore))),
            ("aw wa", Some((0, Decided::SameScore))),
            ("cc ww", Some((1, Decided::SameScore))),
            ("ww hh", Some((1, Decided::SameScore))),
            ("ww cc aw", Some((2, Decided::OnlyOnePasses))),
            ("aa hh", Some((0, Decided::OnlyOnePasses))),
            ("aw aa", None),
            ("aa aa ww", None),
            ("aw hh", None),
            (" ", None),
        ];
        for (candidates, decision) in expected {
            let results: Vec<_> = candidates.split(' ').map(result).collect();
            assert_eq!(decide(&results.iter().collect::<Vec<_>>()), decision, "{candidates}");
        }
    }

    #[test]
    fn a_candidate_that_the_grader_could_not_judge_leaves_the_doubt() {
        let unjudged = ProblemResult { score: None, ..result("ww") };
        assert_eq!(decide(&[&result("aa"), &unjudged]), None);
    }
}
