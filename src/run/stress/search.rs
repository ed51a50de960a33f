//! One program's search: which inputs to try in the time, and how much of it goes to shrinking.

use std::time::{Duration, Instant};

use super::probe::{Failure, Probe};
use crate::kinds::Recipe;
use crate::problem::{Error, Use};
use crate::results::Search;

/// Each profile is tried at each of these in turn. A JVM gets through about three of them in five seconds.
const SMALL_SIZES: [u64; 12] = [6, 24, 2, 12, 60, 1, 4, 16, 3, 8, 36, 100];
/// A search that has found nothing tries this many, however short its time or busy the machine.
const FEWEST_INPUTS: usize = 12;
/// Large inputs start here and grow tenfold, up to the statement's bound.
const FIRST_LARGE: u64 = 1000;
/// The part of the time that goes to large inputs while nothing has been found.
const LARGE_SHARE: f64 = 0.4;
/// No right program takes this long on a small input.
const LONG_PATIENCE: Duration = Duration::from_millis(1500);
/// A finding this short will hardly get shorter, once a few shrinkings in a row have not improved on it.
const SHORT_LINES: usize = 5;
const ENOUGH_SHRINKINGS: usize = 4;

/// Searches for `seconds`, and returns the smallest failure.
pub(super) fn search(
    probe: Probe<'_>,
    seconds: f64,
    seed: u64,
) -> Result<(Search, Option<Failure>), Error> {
    let (started, budget) = (Instant::now(), Duration::from_secs_f64(seconds));
    let problem = probe.problem;
    let generator = problem.generator()?;
    let profiles = generator.profiles();
    let mut searcher = Searcher {
        probe,
        deadline: started + budget,
        best: None,
        validated: Err(String::new()),
        slowest: Duration::ZERO,
        floor: generator.min_size(),
        ceiling: problem.inputs.max_size().unwrap_or(FIRST_LARGE),
    };
    let (mut small, mut large, mut spent_on_large, mut largest_size, mut fruitless) =
        (0, 0, Duration::ZERO, 0, 0);

    while searcher.best.is_none() && small < FEWEST_INPUTS || Instant::now() < searcher.deadline {
        let begun = Instant::now();
        let go_large = searcher.best.is_none()
            && small >= (2 * profiles.len()).max(SMALL_SIZES.len())
            && spent_on_large < started.elapsed().mul_f64(LARGE_SHARE);
        let (size, profile) = match go_large {
            true => (searcher.large_size(large), large / 3 % profiles.len()),
            false => (searcher.small_size(small / profiles.len()), small % profiles.len()),
        };
        let number = seed.wrapping_mul(1_000_000).wrapping_add((small + large) as u64);
        let recipe = Recipe {
            size,
            seed: number & (u64::MAX >> 11),
            profile: profiles[profile].clone(),
            ..Recipe::default()
        };
        let failure = searcher.try_recipe(&recipe, go_large)?;
        largest_size = largest_size.max(size);
        if go_large {
            (large, spent_on_large) = (large + 1, spent_on_large + begun.elapsed());
        } else {
            small += 1;
        }
        if let Some(failure) = failure {
            // A failure found at the last moment is still worth shrinking.
            let grace = if searcher.best.is_none() { budget / 2 } else { Duration::ZERO };
            let shrunk =
                searcher.shrink(failure, &recipe, searcher.deadline.max(Instant::now() + grace))?;
            if searcher.best.as_ref().is_none_or(|best| shrunk.rank() < best.rank()) {
                (searcher.best, fruitless) = (Some(shrunk), 0);
            } else {
                fruitless += 1;
            }
            if fruitless >= ENOUGH_SHRINKINGS
                && searcher.best.as_ref().is_some_and(|best| best.rank().1 <= SHORT_LINES)
            {
                break;
            }
        }
    }
    // A validator that rejects everything would hide every finding.
    searcher.validated.map_err(Error::NothingValid)?;
    let failure =
        searcher.best.take().map(|best| searcher.probe.settle(best)).transpose()?.flatten();
    let seconds = (started.elapsed().as_secs_f64() * 100.0).round() / 100.0;
    Ok((Search { inputs: searcher.probe.runs, largest_size, seed, seconds }, failure))
}

struct Searcher<'a> {
    probe: Probe<'a>,
    deadline: Instant,
    best: Option<Failure>,
    /// The validator's last objection, until it has accepted some input.
    validated: Result<(), String>,
    /// The longest that a small input has taken to pass.
    slowest: Duration,
    /// The smallest size that is allowed.
    floor: u64,
    /// The largest size that is allowed, and that the program has not been too slow for.
    ceiling: u64,
}

impl Searcher<'_> {
    fn small_size(&self, round: usize) -> u64 {
        let size = SMALL_SIZES[round % SMALL_SIZES.len()].min(self.ceiling);
        let size = match &self.best {
            // Without a shrinker, a smaller input can only come from a smaller size.
            Some(best) if !self.probe.problem.inputs.can_shrink() => {
                let found_at = best.origin.1;
                if round.is_multiple_of(2) {
                    size.min(found_at)
                } else {
                    (found_at - found_at.div_ceil(2 << (round % 7 / 2))).max(1)
                }
            }
            _ => size,
        };
        size.max(self.floor)
    }

    /// Rises tenfold to the ceiling, and starts again.
    fn large_size(&self, step: usize) -> u64 {
        let steps = (self.ceiling.div_ceil(FIRST_LARGE).max(2) - 1).ilog10() as usize + 2;
        (FIRST_LARGE * 10u64.pow((step % steps) as u32)).min(self.ceiling)
    }

    /// How long a small input may take before the program is suspected of looping.
    fn patience(&self) -> Duration {
        match self.best {
            Some(ref best) if best.is_slow() => self.short_patience(),
            _ => self.short_patience().max(LONG_PATIENCE),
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

    fn try_recipe(&mut self, recipe: &Recipe, is_large: bool) -> Result<Option<Failure>, Error> {
        let problem = self.probe.problem;
        let input = problem.generator()?.generate(recipe, Use::Once)?;
        if self.validated.is_err() {
            self.validated = problem.inputs.objection(&input)?.map_or(Ok(()), Err);
            if self.validated.is_err() {
                return Ok(None);
            }
        }
        let left = self.deadline.saturating_duration_since(Instant::now());
        let patience = if is_large { self.patience().max(left / 2) } else { self.patience() };
        let Some(failure) = self.probe.test(&input, recipe, patience)? else {
            self.slowest =
                self.slowest.max(if is_large { Duration::ZERO } else { self.probe.last_cpu });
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
            self.ceiling =
                (recipe.size / 4).max(SMALL_SIZES[SMALL_SIZES.len() - 1]).min(self.ceiling);
        }
        Ok((!is_only_slow).then_some(failure))
    }

    fn shrink(
        &mut self,
        failure: Failure,
        recipe: &Recipe,
        deadline: Instant,
    ) -> Result<Failure, Error> {
        let (problem, input, limit) = (
            self.probe.problem,
            failure.input.clone(),
            Duration::from_millis(self.probe.problem.spec.limits.time_ms),
        );
        let is_small = recipe.size < FIRST_LARGE;
        let mut smallest = failure;
        let mut trouble = None;
        problem.inputs.shrink(&input, &mut |candidate| {
            (Instant::now() < deadline).then_some(())?;
            let patience = if is_small { self.short_patience() } else { limit };
            let tested =
                problem.inputs.objection(candidate).and_then(|objection| match objection {
                    Some(_) => Ok(None),
                    None => self.probe.test(candidate, recipe, patience),
                });
            // Slowness is kept apart from other failures, since it is not yet confirmed.
            match tested {
                Ok(Some(failure)) if failure.is_slow() == smallest.is_slow() => smallest = failure,
                Ok(_) | Err(Error::Input(_) | Error::Refused { role: "reference", .. }) => {
                    return Some(false);
                }
                Err(error) => {
                    trouble = Some(error);
                    return None;
                }
            }
            Some(true)
        });
        trouble.map_or(Ok(smallest), Err)
    }
}
