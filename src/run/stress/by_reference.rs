//! Searches a class's programs against the reference, and tries each finding on the others.

use super::probe::{Failure, Probe};
use super::search::{self, Budget};
use super::{Entrant, Found};
use crate::problem::{Error, Problem};
use crate::run::parallel;

pub(super) fn search(
    problem: &Problem<'_>,
    entrants: &[Entrant<'_>],
    budget: Budget,
) -> Result<Found, Error> {
    let searched = parallel::map(entrants, |entrant| {
        search::search(Probe::new(problem, entrant.program), budget)
    });
    let mut programs = searched.into_iter().collect::<Result<Vec<_>, _>>()?;

    // Smallest first, each finding goes to the programs that have none as small.
    let mut tried: Vec<String> = Vec::new();
    loop {
        let findings = programs.iter().filter_map(|(_, failure)| failure.as_ref());
        let untried = findings.filter(|it| !it.unstable && !tried.contains(&it.input));
        let Some(finding) = untried.min_by_key(|failure| failure.rank()).cloned() else {
            return Ok(Found { programs, disputes: Vec::new() });
        };
        let could_gain = |own: &Option<Failure>| {
            own.as_ref().is_none_or(|own| !own.unstable && own.rank() > finding.rank())
        };
        let others = entrants.iter().zip(&mut programs).filter(|(_, (_, own))| could_gain(own));
        let confirmed = parallel::map(others, |(entrant, (_, own))| {
            let failure = Probe::new(problem, entrant.program).confirm(&finding)?;
            *own =
                failure.map(|it| Failure { is_minimal: finding.is_minimal, ..it }).or(own.take());
            Ok(())
        });
        confirmed.into_iter().collect::<Result<(), Error>>()?;
        tried.push(finding.input);
    }
}
