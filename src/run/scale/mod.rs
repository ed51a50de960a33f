//! `scale`: times a program on doubling sizes, checking its answers, and compares the growth with the bound.

mod fit;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cases::Outcome;
use super::grader::{Checks, Grader};
use super::listing::Entries;
use super::prepare::{PreparedProblem, limits_for};
use super::text_store::{Text, TextStore};
use super::{Context, Error, explore, milliseconds};
use crate::kinds::Recipe;
use crate::problem::{self, Problem, Use};
use crate::results::{Command, Doubt, Growth, Point, Results, Verdict};
use crate::toolchain::{Call, Effort, Program, Tools};
use crate::units::Limits;

/// The largest size for a problem that states no `max_size`.
const DEFAULT_MAX_SIZE: u64 = 1 << 19;
/// The size whose time is taken for the program's start-up.
const TINY: u64 = 2;
/// Sizes stop growing after a run this long.
const LONG_ENOUGH_MS: f64 = 700.0;
/// No run lasts longer than this, whatever the problem allows.
const LONGEST_MS: u64 = 8000;
/// The CPU time that one program may spend on repeating its measurements.
const REPEATS_MS: f64 = 3000.0;

/// Measures each program.
pub fn scale(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    let checks = Checks { scale: true, ..Checks::default() };
    explore::command(context, entries, Command::Scale, 30, checks, |_, _| {})
}

/// Measures one program.
pub(super) fn examine(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
) -> Result<Growth, String> {
    let (seed, samples) = (grader.context.options.seed, &problem.samples);
    explore::find_or_recall(grader, problem, program, || {
        let growth = Scaling { problem: &problem.problem, samples, program, seed }.measure()?;
        // Even "cannot tell" is kept, so that a regrade with nothing changed changes no mark.
        let timed_out =
            matches!(growth.doubt, Some(Doubt::Failed { verdict: Verdict::TimeLimit, .. }));
        Ok(Outcome { value: growth, is_repeatable: !timed_out })
    })
}

/// An input with its answer. `None` if the teacher's validator rejects it.
type Sample = Result<Option<(Text, Text, Limits)>, problem::Error>;

/// One problem's inputs by size, each made once for all programs.
pub(super) struct Samples<'a> {
    store: TextStore<'a>,
    by_size: Mutex<HashMap<u64, Arc<OnceLock<Sample>>>>,
}

impl<'a> Samples<'a> {
    pub fn new(tools: &'a Tools) -> Self {
        Self { store: TextStore::new(tools), by_size: Mutex::default() }
    }
}

/// One program being measured.
struct Scaling<'a> {
    problem: &'a Problem<'a>,
    samples: &'a Samples<'a>,
    program: &'a Program,
    seed: u64,
}

/// Why a size gave no time.
enum Miss {
    Invalid,
    Failed(Verdict),
}

impl Scaling<'_> {
    fn measure(&self) -> Result<Growth, problem::Error> {
        let problem = self.problem;
        let (largest, bound) =
            (problem.inputs.max_size().unwrap_or(DEFAULT_MAX_SIZE), problem.complexity);
        let sizes = (0..64).rev().map(|halvings| largest >> halvings).filter(|&size| size > TINY);
        let mut points: Vec<Point> = Vec::new();
        for size in [TINY.min(largest)].into_iter().chain(sizes) {
            // While the time is nearly all start-up, every other size is enough.
            if let [first, .., last] = points[..]
                && last.cpu_ms < first.cpu_ms * 1.2 + 0.5
                && size < last.size * 3
                && size * 16 < largest
            {
                continue;
            }
            match self.time(size, Effort::Once)? {
                Ok(cpu_ms) => points.push(Point { size, cpu_ms }),
                Err(Miss::Invalid) => {}
                Err(Miss::Failed(Verdict::TimeLimit)) if points.len() > 1 => break,
                Err(Miss::Failed(verdict)) => {
                    let growth = fit::growth(&points, bound);
                    return Ok(Growth {
                        within_bound: None,
                        doubt: Some(Doubt::Failed { size, verdict }),
                        ..growth
                    });
                }
            }
            if points.len() > fit::POINTS
                && points.last().is_some_and(|point| point.cpu_ms > LONG_ENOUGH_MS)
            {
                break;
            }
        }
        // Noise only ever adds time, so the least of a few runs is the program's own.
        let round_ms: f64 = points.iter().rev().take(fit::POINTS).map(|point| point.cpu_ms).sum();
        for _ in 0..((REPEATS_MS / round_ms) as usize).min(3) {
            self.repeat(&mut points, Effort::Once)?;
        }
        // Before it accuses anybody, or gives up, it looks again with the machine to itself.
        let first = fit::growth(&points, bound);
        if first.within_bound == Some(false) || first.doubt == Some(Doubt::Unclear) {
            self.repeat(&mut points, Effort::Alone)?;
        }
        Ok(fit::growth(&points, bound))
    }

    /// Measures again the start-up and the points that decide the fit.
    fn repeat(&self, points: &mut [Point], effort: Effort) -> Result<(), problem::Error> {
        let first_fitted = points.len().saturating_sub(fit::POINTS);
        for (_, point) in
            points.iter_mut().enumerate().filter(|&(index, _)| index == 0 || index >= first_fitted)
        {
            if let Ok(cpu_ms) = self.time(point.size, effort)? {
                point.cpu_ms = point.cpu_ms.min(cpu_ms);
            }
        }
        Ok(())
    }

    fn time(&self, size: u64, effort: Effort) -> Result<Result<f64, Miss>, problem::Error> {
        let problem = self.problem;
        let cell = self
            .samples
            .by_size
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(size)
            .or_default()
            .clone();
        let sample =
            cell.get_or_init(|| self.sample(problem, size)).as_ref().map_err(Clone::clone)?;
        let Some((input, answer, limits)) = sample else { return Ok(Err(Miss::Invalid)) };
        let run = self.program.run(&Call::on(input.as_input(), *limits, effort))?;
        let failure = problem.judge.run(&|| input.read(), &answer.read()?, &run)?;
        Ok(failure
            .map_or(Ok(milliseconds(run.facts.cpu)), |(verdict, _)| Err(Miss::Failed(verdict))))
    }

    fn sample(&self, problem: &Problem<'_>, size: u64) -> Sample {
        let generator = problem.generator()?;
        let profile = generator.scale_profiles().into_iter().next().flatten();
        let recipe = Recipe { size, seed: self.seed, profile, ..Recipe::default() };
        let input = generator.generate(&recipe, Use::Again)?;
        if problem.inputs.objection(&input)?.is_some() {
            return Ok(None);
        }
        let answer = problem.solver()?.solve(&input, Use::Again)?;
        let limits = limits_for(problem.spec.limits, &answer);
        let limits = Limits { time_ms: limits.time_ms.min(LONGEST_MS), ..limits };
        Ok(Some((self.samples.store.keep(input)?, self.samples.store.keep(answer)?, limits)))
    }
}
