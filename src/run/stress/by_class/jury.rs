//! The programs of one problem, run on the same inputs. Each runs an input at most once.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::vote::{Outcome, Tally};
use crate::problem::{self, Error, Problem};
use crate::results::Verdict;
use crate::run::stress::Entrant;
use crate::run::stress::probe::within;
use crate::toolchain::{Call, Effort, Input};

/// Once this many have voted on an input, no further program is run just for its vote.
const ENOUGH_VOTES: usize = 9;
/// How long a program may take before any of its times is known.
const FIRST_PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Jury<'a> {
    pub problem: &'a Problem<'a>,
    pub entrants: &'a [Entrant<'a>],
    records: Vec<Mutex<Record>>,
    /// Every different output, kept once for the whole class.
    outputs: Mutex<HashSet<Arc<str>>>,
}

/// What one program has done so far.
#[derive(Default)]
struct Record {
    outcomes: HashMap<Arc<str>, Outcome>,
    /// Its longest normal run.
    slowest: Option<Duration>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Jury<'a> {
    pub fn new(problem: &'a Problem<'a>, entrants: &'a [Entrant<'a>]) -> Self {
        let record = |it: &Entrant<'_>| Record { slowest: it.start_up, ..Record::default() }.into();
        Self {
            problem,
            entrants,
            records: entrants.iter().map(record).collect(),
            outputs: Mutex::default(),
        }
    }

    /// How many inputs `program` has run.
    pub fn runs(&self, program: usize) -> u64 {
        lock(&self.records[program]).outcomes.len() as u64
    }

    pub fn slowest(&self, program: usize) -> Option<Duration> {
        lock(&self.records[program]).slowest
    }

    /// How `program` ends on `input`. It is stopped well past its usual time, so a time limit is only a suspicion.
    pub fn outcome(&self, program: usize, input: &Arc<str>) -> Result<Outcome, Error> {
        if let Some(known) = self.known(program, input) {
            return Ok(known);
        }
        let usual = self.slowest(program);
        self.run(
            program,
            input,
            usual.map_or(FIRST_PATIENCE, |it| it * 4 + Duration::from_millis(50)),
        )
    }

    /// Gives each program that was stopped early on `input` a few seconds more.
    pub fn wait_longer(&self, input: &Arc<str>) -> Result<(), Error> {
        for program in 0..self.entrants.len() {
            if self.entrants[program].voter.is_some()
                && self.known(program, input) == Some(Outcome::Failed(Verdict::TimeLimit))
            {
                let usual = self.slowest(program).unwrap_or_default();
                self.run(program, input, usual * 4 + Duration::from_secs(2))?;
            }
        }
        Ok(())
    }

    fn known(&self, program: usize, input: &str) -> Option<Outcome> {
        lock(&self.records[program]).outcomes.get(input).cloned()
    }

    fn run(&self, program: usize, input: &Arc<str>, patience: Duration) -> Result<Outcome, Error> {
        let call =
            Call::on(Input::Text(input), within(self.problem.spec.limits, patience), Effort::Once);
        let run = self.entrants[program].program.run(&call)?;
        let outcome = match problem::crash(&run) {
            Some((verdict, _)) => Outcome::Failed(verdict),
            None => {
                let output: Arc<str> = crate::text::clean(&run.stdout()?).into();
                let mut outputs = lock(&self.outputs);
                outputs.insert(output.clone());
                Outcome::Output(outputs.get(&output).cloned().unwrap_or(output))
            }
        };
        let mut record = lock(&self.records[program]);
        if let Outcome::Output(_) = outcome {
            record.slowest = record.slowest.max(Some(run.facts.cpu));
        }
        record.outcomes.insert(input.clone(), outcome.clone());
        Ok(outcome)
    }

    /// Whether two outcomes are the same by the problem's own comparison or checker, whichever is taken as the answer.
    pub fn agree(&self, input: &str, one: &Outcome, other: &Outcome) -> Result<bool, Error> {
        let (Outcome::Output(one), Outcome::Output(other)) = (one, other) else {
            return Ok(one == other);
        };
        let accepts = |expected: &str, actual: &str| {
            match self.problem.judge.output(&|| Ok(input.into()), expected, actual.as_bytes()) {
                Ok(rejection) => Ok(rejection.is_none()),
                // A checker may refuse an answer that is worse than the output.
                Err(Error::Refused { .. }) => Ok(false),
                Err(error) => Err(error),
            }
        };
        Ok(one == other || accepts(one, other)? && accepts(other, one)?)
    }

    /// The outcomes on `input` that are already known.
    pub fn known_tally(&self, input: &str) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        for program in 0..self.entrants.len() {
            if let Some(outcome) = self.known(program, input) {
                self.add(&mut tally, input, program, outcome)?;
            }
        }
        Ok(tally)
    }

    /// The outcomes on `input`, after running it on enough voters.
    pub fn vote(&self, input: &Arc<str>) -> Result<Tally, Error> {
        let mut tally = self.known_tally(input)?;
        for (program, entrant) in self.entrants.iter().enumerate() {
            let asked: usize = tally.groups.iter().map(|group| group.weight()).sum();
            if asked < ENOUGH_VOTES && entrant.voter.is_some() && tally.group_of(program).is_none()
            {
                self.add(&mut tally, input, program, self.outcome(program, input)?)?;
            }
        }
        Ok(tally)
    }

    fn add(
        &self,
        tally: &mut Tally,
        input: &str,
        program: usize,
        outcome: Outcome,
    ) -> Result<(), Error> {
        tally.add(program, self.entrants[program].voter, outcome, |a, b| self.agree(input, a, b))
    }
}
