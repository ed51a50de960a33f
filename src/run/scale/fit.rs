//! Timings into a growth rate and a call on the bound, with a wide band in between where it makes none. Pure.

use crate::results::{Doubt, Growth, Point};
use crate::units::Complexity;

/// The largest sizes, this many, decide: growth is a matter of what happens last.
pub(super) const POINTS: usize = 4;
/// The smaller sizes are only noise around the start-up.
const POINTS_SHOWN: usize = 6;
/// Fewer than this say nothing.
const FEWEST_POINTS: usize = 3;
/// A time counts once it passes the start-up by this much, and by this part of the start-up.
const LEAST_MS: f64 = 1.5;
const LEAST_OF_STARTUP: f64 = 0.15;
/// Up to this much more in the exponent than the bound's is within it. Caches alone add about that.
const WITHIN: f64 = 0.35;
/// Growth this far under the bound's is mostly a runtime warming up.
const WARMING_UP: f64 = 0.25;
/// From this much more, it is beyond the bound.
const BEYOND: f64 = 0.5;
/// A program that takes less than this for each step that the bound allows could be within it, and missing the cache
/// at every step.
const CACHE_MISS_MS: f64 = 100e-6;
/// Nor is anything accused on a run shorter than this.
const ACCUSING_MS: f64 = 100.0;

/// Fits `points`, the first of which is a tiny input that shows the start-up cost.
pub(super) fn growth(points: &[Point], bound: Option<Complexity>) -> Growth {
    let startup_ms = points.iter().map(|point| point.cpu_ms).reduce(f64::min).unwrap_or(0.0);
    let net = |point: &Point| (point.size as f64, point.cpu_ms - startup_ms);
    let counts = |&(_, time): &(f64, f64)| time >= LEAST_MS.max(startup_ms * LEAST_OF_STARTUP);
    let mut timed: Vec<(f64, f64)> =
        points.iter().rev().map(net).take_while(counts).take(POINTS).collect();
    timed.reverse();
    let (exponent, call) = match (timed.len() >= FEWEST_POINTS, bound) {
        (false, _) => (None, Err(Doubt::TooFewPoints)),
        (true, None) => (Some(slope(&timed)), Err(Doubt::NoBound)),
        (true, Some(bound)) => {
            (Some(slope(&timed)), is_within(&timed, bound).ok_or(Doubt::Unclear))
        }
    };
    let exponent = exponent.map(|exponent| (exponent * 100.0).round() / 100.0);
    Growth {
        exponent,
        within_bound: call.as_ref().ok().copied(),
        bound,
        doubt: call.err(),
        startup_ms,
        points: points[points.len().saturating_sub(POINTS_SHOWN)..].to_vec(),
        ..Growth::default()
    }
}

fn is_within(timed: &[(f64, f64)], bound: Complexity) -> Option<bool> {
    let steps = |size: f64| size.powf(bound.power) * size.log2().powi(bound.logs.into());
    let per_step: Vec<(f64, f64)> =
        timed.iter().map(|&(size, time)| (size, time / steps(size))).collect();
    let doublings: Vec<f64> = per_step.windows(2).map(slope).collect();
    let [.., before_last, last] = doublings[..] else { return None };
    let (late, (_, longest), (_, cost)) =
        ((before_last + last) / 2.0, timed[timed.len() - 1], per_step[per_step.len() - 1]);
    // A JIT compiler's own work fades as the input grows, and can hide a square that shows only in the last doubling.
    let is_speeding_up = last > -WARMING_UP && last - before_last > WARMING_UP;
    let may_be_masked = slope(&per_step) < -WARMING_UP && is_speeding_up;
    if slope(&per_step) <= WITHIN && late <= WITHIN && last < BEYOND && !may_be_masked {
        Some(true)
    } else if late >= BEYOND
        && before_last.min(last) > WITHIN
        && longest >= ACCUSING_MS
        && cost >= CACHE_MISS_MS
    {
        // One jump is a cache running out; two in a row, at this cost, is the algorithm.
        Some(false)
    } else {
        None
    }
}

/// The least-squares slope on logarithmic axes.
fn slope(points: &[(f64, f64)]) -> f64 {
    let logs: Vec<(f64, f64)> = points.iter().map(|(x, y)| (x.ln(), y.ln())).collect();
    let mean = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    logs.iter().map(|(x, y)| (x - mean) * y).sum::<f64>()
        / logs.iter().map(|(x, _)| (x - mean).powi(2)).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(time: impl Fn(f64) -> f64) -> Growth {
        let sizes = [2, 3125, 6250, 12_500, 25_000, 50_000, 100_000];
        growth(
            &sizes.map(|size| Point { size, cpu_ms: time(size as f64) }),
            Some(Complexity::N_LOG_N),
        )
    }

    #[test]
    fn start_up_does_not_hide_a_square() {
        let growth = fitted(|n| 80.0 + n * n * 2e-7);
        assert_eq!((growth.exponent, growth.within_bound), (Some(2.0), Some(false)));
    }

    #[test]
    fn n_and_n_log_n_are_both_within() {
        assert_eq!(fitted(|n| 1.0 + n * 1e-3).within_bound, Some(true));
        assert_eq!(fitted(|n| 1.0 + n * n.log2() * 1e-4).within_bound, Some(true));
    }

    #[test]
    fn a_cache_running_out_accuses_nobody() {
        let growth = fitted(|n| 1.0 + n * if n > 60_000.0 { 8e-3 } else { 1e-3 });
        assert_eq!((growth.within_bound, growth.doubt), (None, Some(Doubt::Unclear)));
    }

    #[test]
    fn a_square_behind_a_jit_compilers_work_is_not_called_within() {
        let growth = fitted(|n| 43.0 + 4.0 * n.powf(0.38) + n * n * 3.7e-8);
        assert_eq!((growth.within_bound, growth.doubt), (None, Some(Doubt::Unclear)));
        assert_eq!(fitted(|n| 43.0 + 4.0 * n.powf(0.38) + n * 1e-3).within_bound, Some(true));
    }

    #[test]
    fn a_program_too_quick_to_time_gets_no_call() {
        let growth = fitted(|n| 1.0 + n * 1e-5);
        assert_eq!((growth.exponent, growth.doubt), (None, Some(Doubt::TooFewPoints)));
    }
}
