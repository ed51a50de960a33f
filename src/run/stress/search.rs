//! One program's search against the reference: which inputs to try in the time, and how much of it goes to shrinking.

use std::time::{Duration, Instant};

use super::probe::{Failure, Probe};
use super::schedule::{FIRST_LARGE, Schedule};
use crate::kinds::Recipe;
use crate::problem::Error;
use crate::results::Search;

/// The part of the time that goes to large inputs while nothing has been found.
const LARGE_SHARE: f64 = 0.25;
/// What a large input that is skipped counts for, so that small inputs get their turn.
const SKIPPED_SHARE: f64 = 0.005;
/// The part of the time after which no new input is tried, so that a late finding can still be shrunk.
const SEARCH_SHARE: f64 = 0.85;
/// No right program takes this long on a small input.
const LONG_PATIENCE: Duration = Duration::from_millis(1500);
/// A finding this short will hardly get shorter, once a few shrinkings in a row have not improved on it.
const SHORT_LINES: usize = 5;
const ENOUGH_SHRINKINGS: usize = 4;

/// How much a search may do.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub time: Duration,
    /// It tries this many inputs, even past its time.
    pub fewest_inputs: usize,
    pub seed: u64,
}

/// Searches, and returns the smallest failure.
pub(super) fn search(probe: Probe<'_>, budget: Budget) -> Result<(Search, Option<Failure>), Error> {
    let started = Instant::now();
    let mut searcher = Searcher {
        schedule: Schedule::new(probe.problem, budget.seed)?,
        probe,
        deadline: started + budget.time,
        best: None,
        validated: Err(String::new()),
        slowest: Duration::ZERO,
    };
    let (mut small, mut large, mut largest_size, mut fruitless) = (0, 0, 0, 0);
    let (mut spent_on_large, mut cost_of_a_row) = (Duration::ZERO, Duration::ZERO);

    while searcher.best.is_none() && small < budget.fewest_inputs
        || started.elapsed() < budget.time.mul_f64(SEARCH_SHARE)
    {
        let begun = Instant::now();
        let is_large = searcher.best.is_none()
            && small >= searcher.schedule.first_round()
            && spent_on_large < started.elapsed().mul_f64(LARGE_SHARE);
        let (recipe, patience) = match is_large {
            true => (
                searcher.schedule.large(large),
                budget.time.mul_f64(LARGE_SHARE).min(searcher.time_left()),
            ),
            false => (searcher.small_recipe(small), searcher.patience()),
        };
        // Making and solving an input cannot be interrupted, so one that would not fit in the time is not begun.
        if is_large && cost_of_a_row.mul_f64(recipe.size as f64) > searcher.time_left() {
            large += 1;
            spent_on_large += budget.time.mul_f64(SKIPPED_SHARE);
            continue;
        }
        let failure = searcher.try_recipe(&recipe, patience)?;
        largest_size = largest_size.max(recipe.size);
        if is_large {
            (large, spent_on_large) = (large + 1, spent_on_large + begun.elapsed());
            cost_of_a_row = begun.elapsed().div_f64(recipe.size.max(FIRST_LARGE) as f64);
        } else {
            small += 1;
        }
        let Some(failure) = failure else { continue };
        let shrunk = searcher.shrink(failure, &recipe)?;
        if searcher.best.as_ref().is_none_or(|best| shrunk.rank() < best.rank()) {
            (searcher.best, fruitless) = (Some(shrunk), 0);
        } else {
            fruitless += 1;
        }
        let is_short = searcher.best.as_ref().is_some_and(|best| best.rank().1 <= SHORT_LINES);
        if is_short && fruitless >= ENOUGH_SHRINKINGS {
            break;
        }
    }
    // A validator that rejects everything would hide every finding.
    searcher.validated.map_err(Error::NothingValid)?;
    let failure =
        searcher.best.take().map(|best| searcher.probe.settle(best)).transpose()?.flatten();
    let search = super::summary(
        searcher.probe.problem,
        searcher.probe.runs,
        largest_size,
        budget,
        started.elapsed(),
    );
    Ok((search, failure))
}

struct Searcher<'a> {
    probe: Probe<'a>,
    schedule: Schedule<'a>,
    deadline: Instant,
    best: Option<Failure>,
    /// Why the last input was not valid, until one has been.
    validated: Result<(), String>,
    /// The longest that a small input has taken to pass.
    slowest: Duration,
}

impl Searcher<'_> {
    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn small_recipe(&self, step: usize) -> Recipe {
        let mut recipe = self.schedule.small(step);
        // Without a shrinker, a smaller input can only come from a smaller size.
        if let Some(best) = self.best.as_ref().filter(|_| !self.probe.problem.inputs.can_shrink()) {
            let found_at = best.origin.size;
            recipe.size = match step % 2 {
                0 => recipe.size.min(found_at),
                _ => (found_at - found_at.div_ceil(2 << (step % 7 / 2))).max(1),
            };
        }
        recipe
    }

    /// How long a small input may take before the program is suspected of looping.
    fn patience(&self) -> Duration {
        match self.best {
            Some(ref best) if best.is_slow() => self.short_patience(),
            _ => self.short_patience().max(LONG_PATIENCE.min(self.time_left() / 2)),
        }
    }

    /// The same, where loops are expected and waiting for each would use up the time.
    fn short_patience(&self) -> Duration {
        if self.slowest.is_zero() {
            LONG_PATIENCE / 4
        } else {
            self.slowest * 3 + Duration::from_millis(30)
        }
    }

    fn try_recipe(
        &mut self,
        recipe: &Recipe,
        patience: Duration,
    ) -> Result<Option<Failure>, Error> {
        let (problem, is_large) = (self.probe.problem, recipe.size >= FIRST_LARGE);
        let input = match self.schedule.input(recipe)? {
            Ok(input) => input,
            Err(why) => {
                self.validated = self.validated.clone().or(Err(why));
                return Ok(None);
            }
        };
        if self.validated.is_err() {
            self.validated = problem.inputs.objection(&input)?.map_or(Ok(()), Err);
            if self.validated.is_err() {
                return Ok(None);
            }
        }
        let tested = match self.probe.test(&input, recipe, patience) {
            // A draft may allow what the statement does not, and the reference knows better.
            Err(error) if error.is_rejected_input() && problem.generator()?.is_draft() => {
                return Ok(None);
            }
            tested => tested?,
        };
        let Some(failure) = tested else {
            if !is_large {
                self.slowest = self.slowest.max(self.probe.last_cpu);
            }
            return Ok(None);
        };
        // Only a finding has to be fair, so only now is the validator worth its time.
        if problem.inputs.objection(&input)?.is_some() {
            return Ok(None);
        }
        let is_only_slow = is_large
            && failure.is_slow()
            && patience.as_millis() < problem.spec.limits.time_ms.into();
        if is_only_slow {
            self.schedule.largest = self.schedule.largest.min(recipe.size / 4);
        }
        Ok((!is_only_slow).then_some(failure))
    }

    fn shrink(&mut self, failure: Failure, recipe: &Recipe) -> Result<Failure, Error> {
        let (problem, input) = (self.probe.problem, failure.input.clone());
        let mut smallest = failure;
        let finished = problem.inputs.shrink_until(&input, self.deadline, |candidate| {
            let patience = match recipe.size < FIRST_LARGE {
                true => self.short_patience(),
                false => Duration::MAX,
            };
            // Slowness is kept apart from other failures, since it is not yet confirmed.
            match self.probe.test(candidate, recipe, patience) {
                Ok(Some(failure)) if failure.is_slow() == smallest.is_slow() => {
                    smallest = failure;
                    Ok(true)
                }
                Err(error) if !error.is_rejected_input() => Err(error),
                _ => Ok(false),
            }
        })?;
        Ok(Failure { is_minimal: finished, ..smallest })
    }
}
