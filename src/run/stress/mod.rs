//! `stress`: searches generated inputs for one that a program fails, shrinks it, and groups programs that fail alike.

mod probe;
mod search;

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::class::{Class, Pass, Seat};
use super::queue::{Queue, lock};
use super::roster::Entries;
use super::trials::Trials;
use super::{Context, Error, Event, explore, notice};
use crate::cache::KeyBuilder;
use crate::corpus::{NewCase, NewInput, WriteError, write_case};
use crate::problem::Problem;
use crate::results::{Command, Counterexample, Level, Results, Verdict};
use crate::toolchain::Program;
use probe::{Failure, Probe};

/// How long a search lasts unless the user says otherwise.
pub const SEARCH_SECONDS: f64 = 5.0;
/// About how many runs one search makes.
pub(super) const RUNS: usize = 1000;

/// Searches each program for `--seconds`.
pub fn stress(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    explore::command(context, entries, Command::Stress, RUNS, |class, trials| {
        let searched = Mutex::default();
        let wanted = vec![true; trials.len()];
        let searching = Searching { class, trials, wanted: &wanted, searched: Some(&searched) };
        class.visit(&searching);
        let mut searched: Vec<Searched<'_>> = std::mem::take(&mut lock(&searched));
        searched.sort_by_key(|each| (each.seat.problem, each.seat.member));
        for programs in searched.chunk_by_mut(|a, b| a.seat.problem == b.seat.problem) {
            let problem = &class.problems[programs[0].seat.problem];
            share_findings(problem, programs);
            record(class, problem, programs);
        }
    })
}

/// Searches the programs for the `wanted` problems. No program gets another's findings, so that a mark does not depend
/// on who else is in the class or the shard.
pub(super) fn for_rubric(class: &Class<'_>, trials: &[Trials<'_>], wanted: &[bool]) {
    class.visit(&Searching { class, trials, wanted, searched: None });
}

struct Searching<'c, 's> {
    class: &'c Class<'c>,
    trials: &'c [Trials<'c>],
    wanted: &'c [bool],
    /// Where programs wait for each other's findings.
    searched: Option<&'s Mutex<Vec<Searched<'c>>>>,
}

struct Searched<'c> {
    seat: Seat<'c>,
    program: Program,
    failure: Option<Failure>,
}

impl<'c> Pass<'c> for Searching<'c, '_> {
    fn steps(&self, problem: usize) -> Option<usize> {
        self.wanted[problem].then_some(10)
    }

    fn built(&'c self, _queue: &Queue<'c>, seat: Seat<'c>, program: Program) {
        let (problem, options) = (&self.class.problems[seat.problem], self.class.context.options);
        let search =
            || search::search(Probe::new(problem, &program), options.seconds, options.seed);
        let outcome = match (&self.trials[seat.problem].distrust, self.searched) {
            (Some(distrust), _) => Err(distrust.clone()),
            (None, Some(_)) => search().map_err(|error| error.to_string()),
            (None, None) => explore::remembered(self.class, problem, &program, || {
                let found = search()?;
                let is_slow = found.1.as_ref().is_some_and(Failure::is_slow);
                Ok((found, !is_slow))
            })
            .map_err(|error| error.to_string()),
        };
        match outcome {
            Ok((search, failure)) => {
                let counterexample = failure.as_ref().map(|failure| Counterexample {
                    hidden: self.trials[seat.problem].hides(&failure.input),
                    ..failure.counterexample(1)
                });
                seat.update(|result| {
                    (result.search, result.counterexample) = (Some(search), counterexample)
                });
                if let Some(searched) = self.searched {
                    lock(searched).push(Searched { seat, program, failure });
                }
            }
            Err(error) => seat.fail(error),
        }
        self.class.announce(Event::Done(10));
    }
}

/// Tries the findings, smallest first, on each program that has none as small, and gives it the first that it fails.
fn share_findings(problem: &Problem<'_>, programs: &mut [Searched<'_>]) {
    let mut tried: Vec<String> = Vec::new();
    loop {
        let findings = programs.iter().filter_map(|each| each.failure.as_ref());
        let untried =
            findings.filter(|failure| !failure.unstable && !tried.contains(&failure.input));
        let Some(finding) = untried.min_by_key(|failure| failure.rank()).cloned() else { return };
        let could_gain = |each: &&mut Searched<'_>| {
            each.failure.as_ref().is_none_or(|own| !own.unstable && own.rank() > finding.rank())
        };
        programs.par_iter_mut().filter(could_gain).for_each(|each| {
            match Probe::new(problem, &each.program).confirm(&finding) {
                Ok(failure) => each.failure = failure.or(each.failure.take()),
                Err(error) => each.seat.fail(error),
            }
        });
        tried.push(finding.input);
    }
}

/// Numbers the groups, and saves each distinct finding if that was asked for.
fn record(class: &Class<'_>, problem: &Problem<'_>, programs: &[Searched<'_>]) {
    let mut groups: BTreeMap<(&str, Verdict, &str), usize> = BTreeMap::new();
    for Searched { seat, failure, .. } in programs {
        let Some(failure) = failure else { continue };
        let next = groups.len() + 1;
        let mut counterexample = failure.counterexample(
            *groups
                .entry((&failure.input, failure.verdict, &failure.evidence.output_digest))
                .or_insert(next),
        );
        if let Some(folder) = &class.context.options.save {
            let spec = &problem.spec;
            let folder = folder.join(format!(
                "{}-stress-{}",
                spec.name,
                &KeyBuilder::new("finding").bytes(&failure.input).finish().short()[..8]
            ));
            let case = NewCase {
                kind: spec.kind,
                problem: Some(&spec.name),
                options: &spec.options,
                description: Some("Found by cotejo stress"),
                input: NewInput::Text(&failure.input),
                expected: Some(&failure.expected),
            };
            match write_case(&folder, &case) {
                Ok(()) | Err(WriteError::Exists(_)) => {
                    counterexample.saved = Some(folder.display().to_string())
                }
                Err(error) => class.notify(notice(Level::Error, None, error)),
            }
        }
        seat.update(|result| result.counterexample = Some(counterexample));
    }
}
