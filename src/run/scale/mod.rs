//! `scale`: times a program on doubling sizes, checking its answers, and compares the growth with the bound.

mod fit;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::class::{Class, Pass, Seat};
use super::queue::{Queue, lock};
use super::roster::Entries;
use super::trials::{Shelf, Text, Trials, limits_for};
use super::{Context, Error, Event, explore, milliseconds};
use crate::kinds::Recipe;
use crate::problem::{self, Problem, Use};
use crate::results::{Command, Doubt, Growth, Point, Results, Verdict};
use crate::toolchain::{Call, Effort, Program};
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
    explore::command(context, entries, Command::Scale, 30, |class, trials| {
        class.visit(&Scaling::new(class, trials, &vec![true; trials.len()], false));
    })
}

/// Measures the programs for the `wanted` problems.
pub(super) fn for_rubric(class: &Class<'_>, trials: &[Trials<'_>], wanted: &[bool]) {
    class.visit(&Scaling::new(class, trials, wanted, true));
}

/// An input with its answer. `None` if the teacher's validator rejects it.
type Sample = Result<Option<(Text, Text, Limits)>, problem::Error>;
type SampleCell = Arc<OnceLock<Sample>>;

struct Scaling<'c> {
    class: &'c Class<'c>,
    trials: &'c [Trials<'c>],
    wanted: &'c [bool],
    remember: bool,
    shelf: Shelf<'c>,
    /// By problem and size, made once for all programs.
    samples: Mutex<HashMap<(usize, u64), SampleCell>>,
}

/// Why a size gave no time.
enum Miss {
    Invalid,
    Failed(Verdict),
}

impl<'c> Pass<'c> for Scaling<'c> {
    fn steps(&self, problem: usize) -> Option<usize> {
        self.wanted[problem].then_some(10)
    }

    fn built(&'c self, _queue: &Queue<'c>, seat: Seat<'c>, program: Program) {
        let measure = || self.measure(seat.problem, &program);
        // Even "cannot tell" is kept, so that a regrade with nothing changed changes no mark.
        let keeping_calls = || {
            let growth = measure()?;
            let timed_out =
                matches!(growth.doubt, Some(Doubt::Failed { verdict: Verdict::TimeLimit, .. }));
            Ok((growth, !timed_out))
        };
        let outcome = match &self.trials[seat.problem].distrust {
            Some(distrust) => Err(distrust.clone()),
            None if self.remember => explore::remembered(
                self.class,
                &self.class.problems[seat.problem],
                &program,
                keeping_calls,
            )
            .map_err(|error| error.to_string()),
            None => measure().map_err(|error| error.to_string()),
        };
        match outcome {
            Ok(growth) => seat.update(|result| result.growth = Some(growth)),
            Err(error) => seat.fail(error),
        }
        self.class.announce(Event::Done(10));
    }
}

impl<'c> Scaling<'c> {
    fn new(
        class: &'c Class<'c>,
        trials: &'c [Trials<'c>],
        wanted: &'c [bool],
        remember: bool,
    ) -> Self {
        Self {
            class,
            trials,
            wanted,
            remember,
            shelf: Shelf::new(class.tools),
            samples: Mutex::default(),
        }
    }

    fn measure(&self, at: usize, program: &Program) -> Result<Growth, problem::Error> {
        let problem = &self.class.problems[at];
        let (largest, bound) =
            (problem.max_size().unwrap_or(DEFAULT_MAX_SIZE), problem.complexity());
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
            match self.time(at, program, size, Effort::Once)? {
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
            self.repeat(at, program, &mut points, Effort::Once)?;
        }
        // Before it accuses anybody, or gives up, it looks again with the machine to itself.
        let first = fit::growth(&points, bound);
        if first.within_bound == Some(false) || first.doubt == Some(Doubt::Unclear) {
            self.repeat(at, program, &mut points, Effort::Alone)?;
        }
        Ok(fit::growth(&points, bound))
    }

    /// Measures again the start-up and the points that decide the fit.
    fn repeat(
        &self,
        at: usize,
        program: &Program,
        points: &mut [Point],
        effort: Effort,
    ) -> Result<(), problem::Error> {
        let first_fitted = points.len().saturating_sub(fit::POINTS);
        for (_, point) in
            points.iter_mut().enumerate().filter(|&(index, _)| index == 0 || index >= first_fitted)
        {
            if let Ok(cpu_ms) = self.time(at, program, point.size, effort)? {
                point.cpu_ms = point.cpu_ms.min(cpu_ms);
            }
        }
        Ok(())
    }

    fn time(
        &self,
        at: usize,
        program: &Program,
        size: u64,
        effort: Effort,
    ) -> Result<Result<f64, Miss>, problem::Error> {
        let problem = &self.class.problems[at];
        let cell = lock(&self.samples).entry((at, size)).or_default().clone();
        let sample =
            cell.get_or_init(|| self.sample(problem, size)).as_ref().map_err(Clone::clone)?;
        let Some((input, answer, limits)) = sample else { return Ok(Err(Miss::Invalid)) };
        let run = program.run(&Call::on(input.as_input(), *limits, effort))?;
        let failure = problem.judge(problem.terms(), &|| input.read(), &answer.read()?, &run)?;
        Ok(failure
            .map_or(Ok(milliseconds(run.facts.cpu)), |(verdict, _)| Err(Miss::Failed(verdict))))
    }

    fn sample(&self, problem: &Problem<'_>, size: u64) -> Sample {
        let profile = problem.generating_kind().map(|kind| kind.about().scale_profile.to_owned());
        let recipe =
            Recipe { size, seed: self.class.context.options.seed, profile, ..Recipe::default() };
        let input = problem.generate(problem.terms(), &recipe, Use::Again)?;
        if problem.objection(&input)?.is_some() {
            return Ok(None);
        }
        let answer = problem.solve(problem.terms(), &input, Use::Again)?;
        let limits = limits_for(problem.spec.limits, &answer);
        let limits = Limits { time_ms: limits.time_ms.min(LONGEST_MS), ..limits };
        Ok(Some((self.shelf.keep(input)?, self.shelf.keep(answer)?, limits)))
    }
}
