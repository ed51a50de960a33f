//! Tries one program on one generated input.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::kinds::Recipe;
use crate::problem::{Error, Problem, Use};
use crate::results::{Counterexample, Evidence, Verdict, Votes};
use crate::run::prepare::{PreparedProblem, limits_for};
use crate::toolchain::{Call, Effort, Input, Program};
use crate::units::Limits;

/// The most of each text that a finding shows. A saved case has all of it.
const SHOWN: usize = 16 << 10;
/// How many more times a finding is run, to tell whether the program always answers alike.
const REPEATS: usize = 3;

/// An input that a program fails.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::run) struct Failure {
    pub input: String,
    /// `None` if there is no reference, and too few programs to vote.
    pub expected: Option<String>,
    /// How the class voted for `expected`, if it comes from the class.
    pub votes: Option<Votes>,
    pub actual: String,
    pub verdict: Verdict,
    pub evidence: Evidence,
    pub origin: Origin,
    /// Whether shrinking went on until no step helped.
    pub is_minimal: bool,
    pub unstable: bool,
}

/// The generated input that a finding was shrunk from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::run) struct Origin {
    pub profile: String,
    pub size: u64,
    pub seed: u64,
}

impl From<&Recipe> for Origin {
    fn from(recipe: &Recipe) -> Self {
        Self {
            profile: recipe.profile.clone().unwrap_or_default(),
            size: recipe.size,
            seed: recipe.seed,
        }
    }
}

/// As much of `text` as a finding shows.
pub(super) fn shown(text: &str) -> String {
    text[..text.floor_char_boundary(SHOWN)].to_owned()
}

/// Orders inputs from the smallest.
pub(super) fn by_size(input: &str) -> (usize, usize, &str) {
    (input.lines().count(), input.len(), input)
}

/// `limits`, with the time cut to `patience`.
pub(super) fn within(limits: Limits, patience: Duration) -> Limits {
    let patience = u64::try_from(patience.as_millis()).unwrap_or(u64::MAX);
    Limits { time_ms: limits.time_ms.min(patience.max(1)), ..limits }
}

impl Failure {
    pub fn is_slow(&self) -> bool {
        self.verdict == Verdict::TimeLimit
    }

    /// Orders findings from the smallest. Slowness comes last: it takes long to confirm, and to try on others.
    pub fn rank(&self) -> (bool, usize, usize, &str) {
        let (lines, bytes, text) = by_size(&self.input);
        (self.is_slow(), lines, bytes, text)
    }

    pub fn counterexample(&self, problem: &PreparedProblem<'_>) -> Counterexample {
        let texts = [&self.input, self.expected.as_deref().unwrap_or_default(), &self.actual];
        let [input, expected, actual] = texts.map(shown);
        let Origin { profile, size, seed } = self.origin.clone();
        Counterexample {
            input,
            expected,
            actual,
            verdict: self.verdict,
            basis: super::basis(&problem.problem),
            votes: self.votes,
            truncated: texts.iter().any(|text| text.len() > SHOWN),
            minimal: self.is_minimal,
            profile,
            size,
            seed,
            unstable: self.unstable,
            hidden: problem.hides(&self.input),
            group: 1,
            id: None,
            saved: None,
            evidence: self.evidence.clone(),
        }
    }
}

/// One program under test.
pub(super) struct Probe<'a> {
    pub problem: &'a Problem<'a>,
    program: &'a Program,
    /// How many times it has run.
    pub runs: u64,
    /// The CPU time of its last run.
    pub last_cpu: Duration,
}

impl<'a> Probe<'a> {
    pub fn new(problem: &'a Problem<'a>, program: &'a Program) -> Self {
        Self { problem, program, runs: 0, last_cpu: Duration::ZERO }
    }

    /// How the program fails `input` by the reference's answer, when it is stopped after `patience`.
    /// A time limit so found is only a suspicion, until it is [confirmed](Self::confirm).
    pub fn test(
        &mut self,
        input: &str,
        recipe: &Recipe,
        patience: Duration,
    ) -> Result<Option<Failure>, Error> {
        let expected = self.problem.solver()?.solve(input, Use::Once)?;
        let limits = within(self.problem.spec.limits, patience);
        self.run(input, Some(&expected), &recipe.into(), limits, Effort::Once)
    }

    /// How the program fails `input` under the problem's real limits. With no answer, only a crash or a limit counts.
    pub fn judge(
        &mut self,
        input: &str,
        expected: Option<&str>,
        origin: &Origin,
    ) -> Result<Option<Failure>, Error> {
        // No load makes a few lines take a whole time limit, so only a large input gets a margin and a repeat.
        let effort = if input.len() > SHOWN { Effort::Fair } else { Effort::Once };
        self.run(input, expected, origin, self.problem.spec.limits, effort)
    }

    /// How the program fails the input of `finding`, which may be another program's.
    pub fn confirm(&mut self, finding: &Failure) -> Result<Option<Failure>, Error> {
        let failure = self.judge(&finding.input, finding.expected.as_deref(), &finding.origin)?;
        Ok(failure.map(|failure| Failure { votes: finding.votes, ..failure }))
    }

    /// The finding as it is to be reported: gone if the program was only slow, and marked if it does not repeat.
    pub fn settle(&mut self, finding: Failure) -> Result<Option<Failure>, Error> {
        if finding.is_slow() {
            let confirmed = self.confirm(&finding)?;
            return Ok(confirmed.map(|it| Failure { is_minimal: finding.is_minimal, ..it }));
        }
        let repeats = if finding.input.len() > SHOWN { 1 } else { REPEATS };
        for _ in 0..repeats {
            let is_alike = |again: Failure| {
                again.verdict == finding.verdict
                    && again.evidence.output_digest == finding.evidence.output_digest
            };
            if !self.confirm(&finding)?.is_some_and(is_alike) {
                return Ok(Some(Failure { unstable: true, ..finding }));
            }
        }
        Ok(Some(finding))
    }

    fn run(
        &mut self,
        input: &str,
        expected: Option<&str>,
        origin: &Origin,
        limits: Limits,
        effort: Effort,
    ) -> Result<Option<Failure>, Error> {
        self.runs += 1;
        let limits = limits_for(limits, expected.unwrap_or_default());
        let call = Call::on(Input::Text(input), limits, effort);
        let run = self.program.run(&call)?;
        let failure = match expected {
            Some(expected) => self.problem.judge.run(&|| Ok(input.into()), expected, &run)?,
            None => crate::problem::crash(&run),
        };
        self.last_cpu = run.facts.cpu;
        let Some((verdict, evidence)) = failure else { return Ok(None) };
        let printed = run.stdout()?;
        Ok(Some(Failure {
            input: input.to_owned(),
            expected: expected.map(str::to_owned),
            votes: None,
            actual: String::from_utf8_lossy(&printed[..printed.len().min(SHOWN + 1)]).into_owned(),
            verdict,
            evidence,
            origin: origin.clone(),
            is_minimal: false,
            unstable: false,
        }))
    }
}
