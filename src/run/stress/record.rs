//! Writes what a search of the class found into its results, and keeps each finding so that it can become a case.

use std::collections::BTreeMap;

use super::probe::shown;
use super::{Searched, Side};
use crate::results::{self, Dispute, Level};
use crate::run::grader::{Graded, Grader};
use crate::run::notice;
use crate::run::prepare::PreparedProblem;
use crate::run::save::FoundCase;

/// Gives each submission its search and its finding, numbering those that fail alike. Returns the disputes.
pub(in crate::run) fn record(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    Searched { found, submissions }: Searched,
    class: &mut [Graded],
) -> Vec<Dispute> {
    let (options, spec) = (grader.context.options, &problem.problem.spec);
    let case = |input: &str, answer: &str| FoundCase {
        problem: spec.name.clone(),
        input: input.to_owned(),
        answer: answer.to_owned(),
    };
    let keep = |case: &FoundCase| options.cache.then(|| case.keep(grader.tools.cache()));
    let mut groups = BTreeMap::new();
    for ((search, failure), members) in found.programs.iter().zip(&submissions) {
        let counterexample = failure.as_ref().map(|failure| {
            let mut counterexample = failure.counterexample(problem);
            let (alike, next) = (
                (&failure.input, failure.verdict, &failure.evidence.output_digest),
                groups.len() + 1,
            );
            counterexample.group = *groups.entry(alike).or_insert(next);
            let Some(answer) = &failure.expected else { return counterexample };
            let case = case(&failure.input, answer);
            counterexample.id = keep(&case);
            match options.save.as_ref().map(|folder| case.write(spec, folder)).transpose() {
                Ok(saved) => counterexample.saved = saved.map(|it| it.display().to_string()),
                Err(error) => class[members[0]].notices.push(notice(Level::Error, None, error)),
            }
            counterexample
        });
        for &member in members {
            let result = &mut class[member].result.problems[problem.index];
            (result.search, result.counterexample) = (Some(search.clone()), counterexample.clone());
        }
    }
    let dispute = |(input, sides): &(String, Vec<Side>)| {
        let side = |Side { outcome, programs }: &Side| {
            let members = programs.iter().flat_map(|&program| &submissions[program]);
            results::Side {
                submissions: members.map(|&member| class[member].result.name.clone()).collect(),
                output: outcome.as_deref().ok().map(shown),
                verdict: outcome.as_ref().err().copied(),
                id: outcome.as_ref().ok().and_then(|answer| keep(&case(input, answer))),
            }
        };
        let mut sides: Vec<_> = sides.iter().map(side).collect();
        sides.sort_by_key(|side| std::cmp::Reverse(side.submissions.len()));
        Dispute { input: shown(input), sides }
    };
    found.disputes.iter().map(dispute).collect()
}
