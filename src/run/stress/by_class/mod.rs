//! The class as the judge, where a problem has no reference.
//!
//! Every program runs the same small inputs, each at its own pace. Then the inputs on which programs differ are put to a
//! [vote](vote::Tally). A program that leaves a clear majority has a finding. An input with no clear majority is a
//! dispute, for the teacher to read. With too few programs for a majority, only crashes and hangs are findings.

mod disputes;
mod jury;
mod vote;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::probe::{Failure, Origin, Probe, by_size};
use super::schedule::{FIRST_LARGE, Schedule};
use super::search::Budget;
use super::{Entrant, Found, sanitized};
use crate::problem::{Error, Problem};
use crate::results::{Verdict, Votes};
use crate::run::parallel;
use crate::toolchain::Tools;
use jury::Jury;
use vote::{Outcome, QUORUM, Tally};

/// The part of each program's time that goes to new inputs. The rest is for votes and shrinking.
const SWEEP_SHARE: f64 = 0.6;
/// The most inputs for each second of the budget. A quick program ends early.
const INPUTS_PER_SECOND: f64 = 400.0;
/// One input in this many has the first large size.
const LARGE_EVERY: usize = 40;
/// One input in this many has the first profile, whatever its turn.
const PLAIN_EVERY: usize = 3;
/// How many of a program's odd outcomes are put to a vote, and how many of the others' findings it is given.
const MOST_VOTES: usize = 8;

/// A generated input.
#[derive(Clone)]
struct Sample {
    text: Arc<str>,
    origin: Origin,
    /// Whether its values are as the first profile drew them. That profile uses whole ranges, so they seldom tie.
    is_plain: bool,
}

/// The inputs on which a majority may call another answer wrong. See [`vote::has_steady_core`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    All,
    Plain,
    None,
}

impl Trust {
    fn of(voters: &HashSet<usize>, tallies: &[(&Sample, Tally)]) -> Self {
        let holds = |trust: &Self| {
            let covered = tallies.iter().filter(|(sample, _)| trust.covers(sample));
            vote::has_steady_core(voters, covered.map(|(_, tally)| tally))
        };
        [Self::All, Self::Plain].into_iter().find(holds).unwrap_or(Self::None)
    }

    fn covers(self, sample: &Sample) -> bool {
        self == Self::All || self == Self::Plain && sample.is_plain
    }
}

/// The largest size that a program met, and the time that it took.
type Progress = (u64, Duration);

/// An input that a program seems to fail.
#[derive(Clone)]
struct Suspicion {
    sample: Sample,
    answer: Option<(Arc<str>, Votes)>,
    is_slow: bool,
    is_minimal: bool,
}

impl Suspicion {
    fn rank(&self) -> (bool, (usize, usize, &str)) {
        (self.is_slow, by_size(&self.sample.text))
    }
}

/// Searches all `entrants` together. `shortest_case` is the number of lines of the problem's shortest input.
pub(super) fn search(
    problem: &Problem<'_>,
    tools: &Tools,
    entrants: &[Entrant<'_>],
    budget: Budget,
    shortest_case: usize,
) -> Result<Found, Error> {
    let voters: HashSet<usize> = entrants.iter().filter_map(|entrant| entrant.voter).collect();
    let mut class = Class {
        jury: Jury::new(problem, entrants),
        budget,
        has_quorum: voters.len() >= QUORUM,
        trust: Trust::None,
    };
    let all = || 0..entrants.len();

    let (samples, sweeps) = class.sweep()?;
    let mut tallies = Vec::new();
    for sample in &samples {
        tallies.push((sample, class.jury.known_tally(&sample.text)?));
    }
    class.trust = Trust::of(&voters, &tallies);
    let own = parallel::map(all(), |program| class.suspect(program, &tallies));
    let own = own.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut shared: Vec<&Suspicion> = own.iter().flatten().collect();
    shared.sort_by_key(|suspicion| suspicion.rank());
    shared.dedup_by_key(|suspicion| suspicion.sample.text.clone());
    shared.truncate(MOST_VOTES);

    // A memory error has no vote to support it, so it needs an input that is surely valid: one that the whole class
    // answers alike, and under a draft one that is no shorter than a case.
    let agreed = tallies
        .iter()
        .filter(|(_, it)| matches!(&it.groups[..], [only] if only.output().is_some()));
    let mut agreed: Vec<&str> = agreed.map(|(sample, _)| &*sample.text).collect();
    if problem.generator()?.is_draft() {
        agreed.retain(|input| input.lines().count() >= shortest_case);
    }
    let programs = parallel::map(all(), |program| {
        let failure = class.conclude(program, own[program].as_ref(), &shared)?;
        let (largest, spent) = sweeps[program];
        let mut search = super::summary(problem, class.jury.runs(program), largest, budget, spent);
        if failure.is_none() {
            search.memory_error =
                sanitized::search(problem, tools, entrants[program].program, &agreed, budget)?;
        }
        Ok((search, failure))
    });
    let programs = programs.into_iter().collect::<Result<_, Error>>()?;
    Ok(Found { programs, disputes: class.disputes(&tallies)? })
}

struct Class<'a> {
    jury: Jury<'a>,
    budget: Budget,
    /// Whether there are enough voters for any majority.
    has_quorum: bool,
    trust: Trust,
}

impl Class<'_> {
    /// Runs each program on the same inputs until its time is up. Returns the inputs from the smallest, and how far
    /// each program came.
    fn sweep(&self) -> Result<(Vec<Sample>, Vec<Progress>), Error> {
        let problem = self.jury.problem;
        let mut schedule = Schedule::new(problem, self.budget.seed)?;
        schedule.largest = schedule.largest.min(FIRST_LARGE);
        let first_profile = problem.generator()?.profiles().into_iter().next().flatten();
        let generate = |step: usize| {
            let is_large = step % LARGE_EVERY == LARGE_EVERY - 1;
            let mut recipe =
                if is_large { schedule.large(step / LARGE_EVERY) } else { schedule.small(step) };
            if step % PLAIN_EVERY == 1 {
                recipe.profile.clone_from(&first_profile);
            }
            let is_plain = recipe.profile == first_profile;
            Ok::<_, Error>(match schedule.input(&recipe)? {
                Ok(text) => match problem.inputs.objection(&text)? {
                    None => Ok(Sample { text: text.into(), origin: (&recipe).into(), is_plain }),
                    Some(why) => Err(why),
                },
                Err(why) => Err(why),
            })
        };
        let most = (self.budget.time.as_secs_f64() * INPUTS_PER_SECOND).min(1e6) as usize + 1;
        let inputs: Vec<_> = std::iter::repeat_with(OnceLock::new).take(most).collect();
        let sweeps = parallel::map(0..self.jury.entrants.len(), |program| {
            let (started, mut largest, mut too_large) = (Instant::now(), 0, u64::MAX);
            for (step, input) in inputs.iter().enumerate() {
                let input = input.get_or_init(|| generate(step)).as_ref().map_err(Error::clone)?;
                if let Some(Sample { text, origin, .. }) =
                    input.as_ref().ok().filter(|it| it.origin.size < too_large)
                {
                    largest = largest.max(origin.size);
                    // A program that tries every possibility is rightly slow, and more so on each larger input.
                    if self.jury.outcome(program, text)? == Outcome::Failed(Verdict::TimeLimit)
                        && origin.size > 10
                    {
                        too_large = origin.size;
                    }
                }
                if started.elapsed() > self.budget.time.mul_f64(SWEEP_SHARE) {
                    break;
                }
            }
            Ok((largest, started.elapsed()))
        });
        let sweeps = sweeps.into_iter().collect::<Result<_, Error>>()?;

        let (mut samples, mut objection) = (Vec::new(), None);
        for input in inputs.into_iter().filter_map(OnceLock::into_inner) {
            match input? {
                Ok(sample) => samples.push(sample),
                Err(why) => objection = Some(why),
            }
        }
        if let Some(why) = objection.filter(|_| samples.is_empty()) {
            return Err(Error::NothingValid(why));
        }
        samples.sort_by(|a, b| by_size(&a.text).cmp(&by_size(&b.text)));
        samples.dedup_by(|a, b| a.text == b.text);
        Ok((samples, sweeps))
    }

    /// The smallest input on which the vote goes against `program`, shrunk.
    fn suspect(
        &self,
        program: usize,
        tallies: &[(&Sample, Tally)],
    ) -> Result<Option<Suspicion>, Error> {
        let mut odd = Vec::new();
        for (sample, tally) in tallies {
            let Some(own) = tally.group_of(program) else { continue };
            let is_outvoted = tally.groups.iter().any(|other| {
                !std::ptr::eq(other, own)
                    && other.output().is_some()
                    && other.weight() >= own.weight().max(1)
            });
            if own.output().is_none() || is_outvoted && self.trust.covers(sample) {
                let is_slow = own.outcome == Outcome::Failed(Verdict::TimeLimit);
                // Where the majority is already known, the vote costs nothing and is sure to decide.
                odd.push((tally.majority().is_none(), is_slow, *sample));
            }
        }
        odd.sort_by_key(|&(is_open, is_slow, _)| (is_open, is_slow));
        for (.., sample) in odd.into_iter().take(MOST_VOTES) {
            if let Some(suspicion) = self.accuse(program, sample)? {
                return self.shrink(program, suspicion).map(Some);
            }
        }
        Ok(None)
    }

    /// Puts `sample` to a vote, and says whether that goes against `program`.
    fn accuse(&self, program: usize, sample: &Sample) -> Result<Option<Suspicion>, Error> {
        let outcome = self.jury.outcome(program, &sample.text)?;
        if matches!(outcome, Outcome::Output(_)) && !self.trust.covers(sample) {
            return Ok(None);
        }
        let tally = self.jury.vote(&sample.text)?;
        let answer = match tally.majority() {
            Some((majority, _)) if majority.programs.contains(&program) => return Ok(None),
            Some((majority, votes)) => majority.output().map(|output| (output.clone(), votes)),
            None if !self.has_quorum && matches!(outcome, Outcome::Failed(_)) => None,
            None => return Ok(None),
        };
        let is_slow = outcome == Outcome::Failed(Verdict::TimeLimit);
        Ok(Some(Suspicion { sample: sample.clone(), answer, is_slow, is_minimal: false }))
    }

    fn shrink(&self, program: usize, suspicion: Suspicion) -> Result<Suspicion, Error> {
        let (jury, Sample { text, origin, .. }) = (&self.jury, suspicion.sample.clone());
        let failed = jury.outcome(program, &text)?;
        let tally = jury.known_tally(&text)?;
        let majority = tally.majority().map(|(group, _)| &group.programs[..]).unwrap_or_default();
        let quickest = majority.iter().copied().min_by_key(|&other| jury.slowest(other));
        let mut smallest = suspicion;
        let finished =
            jury.problem.inputs.shrink_until(&text, self.shrinking_deadline(), |candidate| {
                // Taking values out makes no new ties, and changing them can.
                let words = |text: &str| text.split_whitespace().count();
                let is_plain =
                    smallest.sample.is_plain && words(candidate) < words(&smallest.sample.text);
                let sample = Sample { text: candidate.into(), origin: origin.clone(), is_plain };
                if matches!(failed, Outcome::Output(_)) && !self.trust.covers(&sample) {
                    return Ok(false);
                }
                // Most candidates fall here, after one run or two. Only the rest are worth a vote.
                let outcome = jury.outcome(program, &sample.text)?;
                let fails_alike = match (&failed, &outcome, quickest) {
                    (Outcome::Output(_), Outcome::Output(_), Some(other)) => {
                        !jury.agree(candidate, &outcome, &jury.outcome(other, &sample.text)?)?
                    }
                    _ => failed == outcome,
                };
                let accused = if fails_alike { self.accuse(program, &sample)? } else { None };
                Ok(accused.map(|accused| smallest = accused).is_some())
            })?;
        Ok(Suspicion { is_minimal: finished, ..smallest })
    }

    fn shrinking_deadline(&self) -> Instant {
        Instant::now() + self.budget.time.mul_f64(1.0 - SWEEP_SHARE)
    }

    /// The program's finding under the real limits: its `own`, or a smaller one of another program's that it fails too.
    fn conclude(
        &self,
        program: usize,
        own: Option<&Suspicion>,
        shared: &[&Suspicion],
    ) -> Result<Option<Failure>, Error> {
        let mut best = own.cloned();
        for other in shared {
            if best.as_ref().is_none_or(|best| other.rank() < best.rank()) {
                let accused = self.accuse(program, &other.sample)?;
                best = accused.into_iter().chain(best).min_by(|a, b| a.rank().cmp(&b.rank()));
            }
        }
        let Some(Suspicion { sample, answer, is_minimal, .. }) = best else { return Ok(None) };
        let (expected, votes) = answer.unzip();
        let mut probe = Probe::new(self.jury.problem, self.jury.entrants[program].program);
        let failure = probe.judge(&sample.text, expected.as_deref(), &sample.origin)?;
        match failure.map(|failure| Failure { votes, is_minimal, ..failure }) {
            Some(failure) if !failure.is_slow() => probe.settle(failure),
            confirmed => Ok(confirmed),
        }
    }
}
