//! Tries one program on one generated input.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::kinds::Recipe;
use crate::problem::{Error, Problem, Use};
use crate::results::{Counterexample, Evidence, Verdict};
use crate::run::prepare::{PreparedProblem, limits_for};
use crate::toolchain::{Call, Effort, Input, Program};
use crate::units::Limits;

/// The most of each text that a counterexample shows. A saved case has all of it.
const SHOWN: usize = 16 << 10;
/// How many more times a finding is run, to tell whether the program always answers alike.
const REPEATS: usize = 3;

/// An input that a program fails.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::run) struct Failure {
    pub input: String,
    pub expected: String,
    actual: String,
    pub verdict: Verdict,
    pub evidence: Evidence,
    /// The profile, size and seed of the input that this one came from.
    pub origin: (String, u64, u64),
    pub unstable: bool,
}

impl Failure {
    pub fn is_slow(&self) -> bool {
        self.verdict == Verdict::TimeLimit
    }

    /// Orders findings from the smallest. Slowness comes last: it takes long to confirm, and to try on others.
    pub fn rank(&self) -> (bool, usize, usize, &str) {
        (self.is_slow(), self.input.lines().count(), self.input.len(), &self.input)
    }

    pub fn counterexample(&self, problem: &PreparedProblem<'_>, group: usize) -> Counterexample {
        let texts = [&self.input, &self.expected, &self.actual];
        let [input, expected, actual] =
            texts.map(|text| text[..text.floor_char_boundary(SHOWN)].to_owned());
        let ((profile, size, seed), truncated) =
            (self.origin.clone(), texts.iter().any(|text| text.len() > SHOWN));
        let (verdict, unstable, evidence) = (self.verdict, self.unstable, self.evidence.clone());
        Counterexample {
            input,
            expected,
            actual,
            verdict,
            truncated,
            profile,
            size,
            seed,
            unstable,
            hidden: problem.hides(&self.input),
            group,
            saved: None,
            evidence,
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

    /// How the program fails `input`, if it does, when it is stopped after `patience`.
    /// A time limit so found is only a suspicion, until it is [confirmed](Self::confirm).
    pub fn test(
        &mut self,
        input: &str,
        recipe: &Recipe,
        patience: Duration,
    ) -> Result<Option<Failure>, Error> {
        let expected = self.problem.solver()?.solve(input, Use::Once)?;
        let limits = self.problem.spec.limits;
        let limits = Limits { time_ms: limits.time_ms.min(patience.as_millis() as u64), ..limits };
        let origin = (recipe.profile.clone().unwrap_or_default(), recipe.size, recipe.seed);
        self.run(input, &expected, origin, limits, Effort::Once)
    }

    /// How the program fails `finding`'s input under the problem's real limits, if it does.
    pub fn confirm(&mut self, finding: &Failure) -> Result<Option<Failure>, Error> {
        self.run(
            &finding.input,
            &finding.expected,
            finding.origin.clone(),
            self.problem.spec.limits,
            Effort::Fair,
        )
    }

    /// The finding as it is to be reported: gone if the program was only slow, and marked if it does not repeat.
    pub fn settle(&mut self, finding: Failure) -> Result<Option<Failure>, Error> {
        if finding.is_slow() {
            return self.confirm(&finding);
        }
        let repeats = if finding.input.len() > SHOWN { 1 } else { REPEATS };
        for _ in 0..repeats {
            let is_alike = |again: Failure| {
                (again.verdict, again.evidence.output_digest)
                    == (finding.verdict, finding.evidence.output_digest.clone())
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
        expected: &str,
        origin: (String, u64, u64),
        limits: Limits,
        effort: Effort,
    ) -> Result<Option<Failure>, Error> {
        self.runs += 1;
        let run = self.program.run(&Call::on(
            Input::Text(input),
            limits_for(limits, expected),
            effort,
        ))?;
        self.last_cpu = run.facts.cpu;
        let Some((verdict, evidence)) =
            self.problem.judge.run(&|| Ok(input.into()), expected, &run)?
        else {
            return Ok(None);
        };
        let printed = run.stdout()?;
        let actual = String::from_utf8_lossy(&printed[..printed.len().min(SHOWN + 1)]).into_owned();
        Ok(Some(Failure {
            input: input.to_owned(),
            expected: expected.to_owned(),
            actual,
            verdict,
            evidence,
            origin,
            unstable: false,
        }))
    }
}
