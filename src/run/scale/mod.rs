//! `scale`: times a program on doubling sizes of its worst profile, and compares the growth with the bound.
//!
//! Timing every profile at every size would take minutes. So the first profile is climbed until a run is long enough to
//! time, all profiles are tried at that one size, and only the slowest is measured in full.

mod fit;
mod samples;

use super::cases::Outcome;
use super::grader::{Checks, Grader};
use super::listing::Entries;
use super::prepare::{PreparedProblem, limits_for};
use super::{Context, Error, explore, milliseconds};
use crate::kinds::Recipe;
use crate::problem::{self, Problem};
use crate::results::{Command, Doubt, Growth, Point, Results, Verdict};
use crate::toolchain::{Call, Effort, Program};
use crate::units::Limits;
pub(super) use samples::Samples;

/// The largest size for a problem that states no `max_size`.
const DEFAULT_MAX_SIZE: u64 = 1 << 19;
/// The size whose time is taken for the program's start-up.
const TINY: u64 = 2;
/// Profiles are compared once a run takes this much more than the start-up.
const COMPARED_MS: f64 = 8.0;
/// A profile this many times slower than the first is measured in its place.
const WORSE: f64 = 1.5;
/// The CPU time that one program may spend on comparing profiles.
const COMPARING_MS: f64 = 4000.0;
/// Sizes stop growing after a run this long.
const LONG_ENOUGH_MS: f64 = 700.0;
/// No run lasts longer than this, whatever the problem allows.
const LONGEST_MS: f64 = 8000.0;
/// The CPU time that one program may spend on repeating its measurements, with a bound to hold it to and without.
const REPEATS_MS: [f64; 2] = [3000.0, 1000.0];

/// Measures each program.
pub fn scale(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    let checks = |_: &Problem<'_>| Checks { scale: true, ..Checks::default() };
    explore::command(context, entries, Command::Scale, checks, |_, _, _| {})
}

/// Measures one program.
pub(super) fn examine(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
) -> Result<Growth, String> {
    let (seed, samples) = (grader.context.options.seed, &problem.samples);
    explore::find_or_recall(grader, problem, "growth", program.identity(), || {
        let growth = Scaling { problem: &problem.problem, samples, program, seed }.measure()?;
        // Even "cannot tell" is kept, so that a regrade with nothing changed changes no mark.
        let timed_out =
            matches!(growth.doubt, Some(Doubt::Failed { verdict: Verdict::TimeLimit, .. }));
        Ok(Outcome { value: growth, is_repeatable: !(timed_out && problem.checks.scale) })
    })
}

/// One program being measured.
struct Scaling<'a> {
    problem: &'a Problem<'a>,
    samples: &'a Samples<'a>,
    program: &'a Program,
    seed: u64,
}

/// The times on one profile, by rising size.
struct Series {
    profile: Option<String>,
    points: Vec<Point>,
    /// The size at which the program failed, and how.
    failure: Option<(u64, Verdict)>,
}

/// Why a size gave no time.
enum Miss {
    Invalid,
    Failed(Verdict),
}

impl Series {
    fn new(profile: Option<String>) -> Self {
        Self { profile, points: Vec::new(), failure: None }
    }

    /// The time of the last run, less the start-up.
    fn net_ms(&self) -> f64 {
        if let [first, .., last] = self.points[..] { last.cpu_ms - first.cpu_ms } else { 0.0 }
    }

    fn is_long_enough(&self) -> bool {
        self.points.len() > fit::POINTS
            && self.points.last().is_some_and(|it| it.cpu_ms > LONG_ENOUGH_MS)
    }
}

impl Scaling<'_> {
    fn measure(&self) -> Result<Growth, problem::Error> {
        let (generator, bound) = (self.problem.generator()?, self.problem.complexity);
        let mut profiles = generator.scale_profiles().into_iter();
        let mut series = Series::new(profiles.next().flatten());
        let others: Vec<_> = profiles.collect();
        let mut failed = None;
        if !others.is_empty() {
            self.climb(&mut series, |it| {
                it.net_ms() > COMPARED_MS.max(it.points[0].cpu_ms / 2.0) || it.is_long_enough()
            })?;
            if series.failure.is_none() {
                let worse;
                (worse, failed) = self.compare(&series, others)?;
                series = worse.unwrap_or(series);
            }
        }
        self.climb(&mut series, Series::is_long_enough)?;
        if series.failure.is_none() {
            self.refine(&mut series)?;
        }

        let mut growth = fit::growth(&series.points, bound);
        // Being too slow is the worse finding. A failure on another profile is reported only without it.
        let failed =
            failed.filter(|_| series.failure.is_none() && growth.within_bound != Some(false));
        if let Some((size, verdict)) = failed.as_ref().unwrap_or(&series).failure {
            (growth.within_bound, growth.doubt) = (None, Some(Doubt::Failed { size, verdict }));
        }
        let profile = failed.unwrap_or(series).profile.unwrap_or_default();
        Ok(Growth { profile, drafted: generator.is_draft(), ..growth })
    }

    /// Adds larger sizes to `series` until it is `enough`, the program fails, or the sizes run out.
    fn climb(
        &self,
        series: &mut Series,
        enough: impl Fn(&Series) -> bool,
    ) -> Result<(), problem::Error> {
        let largest = self.problem.inputs.max_size().unwrap_or(DEFAULT_MAX_SIZE);
        let tiny = TINY.max(self.problem.generator()?.min_size()).min(largest);
        let sizes = (0..64).rev().map(|halvings| largest >> halvings).filter(|&size| size > tiny);
        let done = series.points.last().map(|point| point.size);
        for size in [tiny].into_iter().chain(sizes).filter(|&size| Some(size) > done) {
            if series.failure.is_some() || !series.points.is_empty() && enough(series) {
                break;
            }
            // While the time is nearly all start-up, every other size is enough.
            if let [first, .., last] = series.points[..]
                && last.cpu_ms < first.cpu_ms * 1.2 + 0.5
                && size < last.size * 3
                && size * 16 < largest
            {
                continue;
            }
            match self.time(&series.profile, size, LONGEST_MS, Effort::Once)? {
                Ok(cpu_ms) => series.points.push(Point { size, cpu_ms }),
                Err(Miss::Invalid) => {}
                Err(Miss::Failed(Verdict::TimeLimit)) if series.points.len() > 1 => break,
                Err(Miss::Failed(verdict)) => series.failure = Some((size, verdict)),
            }
        }
        Ok(())
    }

    /// Tries `profiles` at the last size of `first`. Returns the slowest if it is clearly slower, and one that fails.
    fn compare(
        &self,
        first: &Series,
        profiles: Vec<Option<String>>,
    ) -> Result<(Option<Series>, Option<Series>), problem::Error> {
        let [start_up, .., last] = first.points[..] else { return Ok((None, None)) };
        let patience_ms = last.cpu_ms + first.net_ms().max(COMPARED_MS) * 20.0;
        let mut worst_ms = start_up.cpu_ms + (first.net_ms() * WORSE).max(COMPARED_MS);
        let (mut worst, mut failed, mut spent_ms) = (None, None, 0.0);
        for profile in profiles {
            match self.time(&profile, last.size, patience_ms, Effort::Once)? {
                Ok(cpu_ms) => {
                    spent_ms += cpu_ms;
                    if cpu_ms > worst_ms {
                        (worst, worst_ms) = (Some(Series::new(profile)), cpu_ms);
                    }
                }
                Err(Miss::Invalid) => {}
                Err(Miss::Failed(Verdict::TimeLimit)) => {
                    return Ok((Some(Series::new(profile)), failed));
                }
                Err(Miss::Failed(verdict)) => {
                    failed.get_or_insert(Series {
                        failure: Some((last.size, verdict)),
                        ..Series::new(profile)
                    });
                }
            }
            // With a bound, a profile that was skipped could hide the fault that costs a mark.
            if spent_ms > COMPARING_MS && self.problem.complexity.is_none() {
                break;
            }
        }
        Ok((worst, failed))
    }

    /// Repeats the runs that decide the fit. Noise only ever adds time, so the least of a few is the program's own.
    fn refine(&self, series: &mut Series) -> Result<(), problem::Error> {
        let bound = self.problem.complexity;
        let round_ms: f64 = series.points.iter().rev().take(fit::POINTS).map(|it| it.cpu_ms).sum();
        for _ in 0..((REPEATS_MS[usize::from(bound.is_none())] / round_ms) as usize).min(3) {
            self.repeat(series, Effort::Once)?;
        }
        // Before it accuses anybody, or gives up, it looks again with the machine to itself.
        let first = fit::growth(&series.points, bound);
        if first.within_bound == Some(false) || first.doubt == Some(Doubt::Unclear) {
            self.repeat(series, Effort::Alone)?;
        }
        Ok(())
    }

    /// Measures again the start-up and the points that decide the fit.
    fn repeat(&self, series: &mut Series, effort: Effort) -> Result<(), problem::Error> {
        let first_fitted = series.points.len().saturating_sub(fit::POINTS);
        for (index, point) in series.points.iter_mut().enumerate() {
            if (index == 0 || index >= first_fitted)
                && let Ok(cpu_ms) = self.time(&series.profile, point.size, LONGEST_MS, effort)?
            {
                point.cpu_ms = point.cpu_ms.min(cpu_ms);
            }
        }
        Ok(())
    }

    /// One plain run, stopped after `patience_ms`. Its output is checked if the problem has a reference.
    fn time(
        &self,
        profile: &Option<String>,
        size: u64,
        patience_ms: f64,
        effort: Effort,
    ) -> Result<Result<f64, Miss>, problem::Error> {
        let recipe =
            Recipe { size, seed: self.seed, profile: profile.clone(), ..Recipe::default() };
        let Some(sample) = self.samples.get(self.problem, &recipe)? else {
            return Ok(Err(Miss::Invalid));
        };
        let answer = sample.answer.as_ref().map(|answer| answer.read()).transpose()?;
        let limits = limits_for(self.problem.spec.limits, answer.as_deref().unwrap_or_default());
        let limits =
            Limits { time_ms: limits.time_ms.min(patience_ms.min(LONGEST_MS) as u64), ..limits };
        let run = self.program.run(&Call::on(sample.input.as_input(), limits, effort))?;
        let failure = match &answer {
            Some(answer) => self.problem.judge.run(&|| sample.input.read(), answer, &run)?,
            None => problem::crash(&run),
        };
        Ok(failure
            .map_or(Ok(milliseconds(run.facts.cpu)), |(verdict, _)| Err(Miss::Failed(verdict))))
    }
}
