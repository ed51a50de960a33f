//! What `stress` and `scale` find on generated inputs.

use serde::{Deserialize, Serialize};

use super::{Evidence, Finding, ProblemResult, Results, Verdict};
use crate::units::Complexity;

/// A run must take this much more than the start-up before its growth counts against a program.
const SURE_MS: f64 = 100.0;

/// Where a search's inputs and answers came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    /// What gave the answers.
    pub judged_by: JudgedBy,
    /// Whether the inputs came from a description that cotejo drafted, which may allow more than the statement does.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drafted: bool,
}

/// What gave the right answers to generated inputs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JudgedBy {
    /// The problem's reference.
    #[default]
    Reference,
    /// A vote among the submissions.
    Class,
}

/// How a class voted for an answer. Copies of one program have one vote.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Votes {
    /// The votes for it.
    pub agreeing: usize,
    /// The votes for any answer.
    pub cast: usize,
}

/// An input on which the class splits, or most of it fails.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dispute {
    /// The input.
    pub input: String,
    /// The outcomes, the most common first.
    pub sides: Vec<Side>,
}

/// The submissions with one outcome in a [`Dispute`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// Their names.
    pub submissions: Vec<String>,
    /// What they print, if they end normally.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// How they fail, if they do not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The id with which `cotejo save` makes a case of the input and this output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

/// What the sanitizers found on a generated input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MemoryError {
    /// The input.
    pub input: String,
    /// The error and its place.
    pub finding: Finding,
}

/// How far a stress search went.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// How many inputs were run, shrinking included.
    pub inputs: u64,
    /// The largest size that was generated.
    pub largest_size: u64,
    /// The search's own seed, for `--seed`.
    pub seed: u64,
    /// The time spent.
    pub seconds: f64,
    /// Where the inputs and the answers came from.
    #[serde(flatten)]
    pub basis: Basis,
    /// With no reference, a memory error on an input that gave the same output as the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_error: Option<MemoryError>,
}

/// An input that a program fails.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    /// The input.
    pub input: String,
    /// The reference's output, or the class's. See [`Self::has_answer`].
    pub expected: String,
    /// The program's output.
    pub actual: String,
    /// How it failed.
    pub verdict: Verdict,
    /// Where the inputs and the answers came from.
    #[serde(flatten)]
    pub basis: Basis,
    /// How the class voted for `expected`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub votes: Option<Votes>,
    /// Whether shrinking went on until no step helped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub minimal: bool,
    /// Whether the three texts were cut for their length.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
    /// The generator's profile for the input that was shrunk to this one. Empty for a teacher's generator.
    pub profile: String,
    /// That input's size.
    pub size: u64,
    /// That input's seed.
    pub seed: u64,
    /// Whether the program answered differently on a second run of this input.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unstable: bool,
    /// Whether the input is a hidden case's, as when the teacher saved an earlier finding and hid it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Submissions that fail alike on a problem share this number, from 1.
    pub group: usize,
    /// The id with which `cotejo save` makes it a case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The case that `--save` wrote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
    /// The diff, hints and the rest.
    pub evidence: Evidence,
}

/// How a program's time grows with its input.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Growth {
    /// The fitted power of n. `None` if there was too little to fit.
    pub exponent: Option<f64>,
    /// Whether that fits the bound. `None` if the measurement cannot tell.
    pub within_bound: Option<bool>,
    /// The problem's bound.
    pub bound: Option<Complexity>,
    /// Why it cannot tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
    /// The profile that was measured: the worst of those tried. Empty if the generator has none.
    #[serde(default)]
    pub profile: String,
    /// Whether the inputs came from a description that cotejo drafted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drafted: bool,
    /// The usual power of n in the class, if at least three programs were measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class_exponent: Option<f64>,
    /// Whether most of the class, and at least two programs, were too quick to time at every size.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub class_is_quick: bool,
    /// The CPU time of a tiny input, which the fit leaves out.
    pub startup_ms: f64,
    /// The measurements, by rising size.
    pub points: Vec<Point>,
}

/// One measurement of [`Growth`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The generator's size.
    pub size: u64,
    /// The least CPU time seen, start-up included.
    pub cpu_ms: f64,
}

/// Why a [`Growth`] cannot tell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// Too few sizes took long enough to time.
    TooFewPoints,
    /// The growth is too near the bound, or too uneven, to call.
    Unclear,
    /// The problem states no `complexity`.
    NoBound,
    /// The program failed at this size.
    Failed {
        /// The size.
        size: u64,
        /// How it failed.
        verdict: Verdict,
    },
}

impl Basis {
    /// Whether the teacher supplied both the inputs and the answers. Only then may a finding change a mark or reach a
    /// student.
    pub fn is_teachers(self) -> bool {
        self == Self::default()
    }
}

impl Counterexample {
    /// Whether `expected` is an answer. With no reference and no vote, only the program's own failure is known.
    pub fn has_answer(&self) -> bool {
        self.basis.judged_by == JudgedBy::Reference || self.votes.is_some()
    }
}

impl Growth {
    /// Whether the program grew too fast, or failed while it was measured.
    pub(crate) fn is_failure(&self) -> bool {
        self.within_bound == Some(false) || matches!(self.doubt, Some(Doubt::Failed { .. }))
    }

    /// How the program failed while it was measured, unless a draft may be to blame.
    pub(crate) fn sure_failure(&self) -> Option<Verdict> {
        match self.doubt {
            Some(Doubt::Failed { verdict, .. }) if !self.drafted => Some(verdict),
            _ => None,
        }
    }

    /// Whether the teacher should hear of it among a class's findings.
    pub(crate) fn is_finding(&self) -> bool {
        self.within_bound == Some(false) || self.sure_failure().is_some() || self.stands_out()
    }

    /// The fitted power, if it is well over linear on runs that are long enough to be sure of that.
    pub(crate) fn steep_exponent(&self) -> Option<f64> {
        let is_long = self.points.last().is_some_and(|it| it.cpu_ms - self.startup_ms >= SURE_MS);
        self.exponent.filter(|&power| power >= 1.7 && is_long)
    }

    /// Whether, with no bound to hold it to, it grows far faster than most of the class.
    pub(crate) fn stands_out(&self) -> bool {
        let is_worse =
            |own| self.class_is_quick || self.class_exponent.is_some_and(|it| own >= it + 0.6);
        self.bound.is_none() && self.steep_exponent().is_some_and(is_worse)
    }
}

impl ProblemResult {
    pub(crate) fn memory_error(&self) -> Option<&MemoryError> {
        self.search.as_ref()?.memory_error.as_ref()
    }

    /// Whether `stress` or `scale` found a fault.
    pub(crate) fn was_refuted(&self) -> bool {
        self.counterexample.is_some()
            || self.memory_error().is_some()
            || self.growth.as_ref().is_some_and(Growth::is_failure)
    }

    /// Whether the sanitizers saw anything worse than a leak. Few course programs free their memory.
    pub(crate) fn misuses_memory(&self) -> bool {
        let mut on_cases = self.memory.iter().flatten();
        self.memory_error().is_some() || on_cases.any(|it| it.kind != super::FindingKind::Leak)
    }

    /// Whether anything was found that the cases' verdicts do not show.
    pub(crate) fn has_finding(&self) -> bool {
        self.counterexample.is_some()
            || self.misuses_memory()
            || self.growth.as_ref().is_some_and(Growth::is_finding)
    }

    /// Takes out what rests on a draft, a vote or other submissions.
    pub(super) fn keep_own_findings(&mut self) {
        self.search.take_if(|search| !search.basis.is_teachers());
        self.counterexample.take_if(|found| !found.basis.is_teachers());
        self.counterexample.iter_mut().for_each(|found| found.id = None);
        self.growth.take_if(|growth| growth.drafted);
        self.growth
            .iter_mut()
            .for_each(|it| (it.class_exponent, it.class_is_quick) = (None, false));
    }

    /// Adds the findings of another run on the same program. What can decide a mark is not replaced by what cannot.
    pub(super) fn add_findings(&mut self, theirs: Self) {
        fn merge<T>(ours: &mut Option<T>, theirs: Option<T>, counts: impl Fn(&T) -> bool) {
            if theirs.as_ref().is_some_and(|new| counts(new) || !ours.as_ref().is_some_and(&counts))
            {
                *ours = theirs;
            }
        }
        // A search that finds nothing does not undo an earlier finding.
        merge(&mut self.counterexample, theirs.counterexample, |it| it.basis.is_teachers());
        merge(&mut self.search, theirs.search, |it| it.basis.is_teachers());
        merge(&mut self.growth, theirs.growth, |it| !it.drafted);
    }
}

impl Results {
    /// Gives each measured growth the class's to stand beside: the lower median of at least three.
    pub(super) fn compare_growth(&mut self) {
        for index in 0..self.problems.len() {
            let results = self.submissions.iter_mut().filter_map(|it| it.problems.get_mut(index));
            let class: Vec<&mut Growth> = results.filter_map(|it| it.growth.as_mut()).collect();
            let mut powers: Vec<f64> = class.iter().filter_map(|growth| growth.exponent).collect();
            powers.sort_by(f64::total_cmp);
            let usual = (powers.len() >= 3).then(|| powers[(powers.len() - 1) / 2]);
            let is_quick = |it: &Growth| {
                it.doubt == Some(Doubt::TooFewPoints)
                    && it.points.iter().all(|point| point.cpu_ms - it.startup_ms < SURE_MS)
            };
            let quick = class.iter().filter(|growth| is_quick(growth)).count();
            let is_quick = quick >= 2 && 2 * quick > class.len();
            class
                .into_iter()
                .for_each(|it| (it.class_exponent, it.class_is_quick) = (usual, is_quick));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each program stands out, from its power of n. One with none was too quick to time.
    fn standing_out(powers: &[Option<f64>]) -> Vec<bool> {
        let submission = |exponent: &Option<f64>| {
            let (cpu_ms, doubt) = if exponent.is_some() {
                (900.0, Doubt::NoBound)
            } else {
                (2.0, Doubt::TooFewPoints)
            };
            let points = vec![Point { size: 100_000, cpu_ms }];
            let growth = Some(Growth {
                exponent: *exponent,
                doubt: Some(doubt),
                points,
                ..Growth::default()
            });
            let problems = vec![ProblemResult { growth, ..ProblemResult::default() }];
            crate::results::SubmissionResult { problems, ..Default::default() }
        };
        let json = r#"{"format": 1, "command": "scale", "submissions": [],
            "problems": [{"name": "p", "rubric": {"points": 10}, "cases": []}],
            "setup": {"version": "0", "cases": "cases", "sandbox": [], "languages": {}}}"#;
        let mut results = Results::from_json(json).unwrap();
        results.submissions = powers.iter().map(submission).collect();
        results.mark();
        results.submissions.iter().map(|it| it.problems[0].has_finding()).collect()
    }

    #[test]
    fn a_quadratic_program_stands_out_only_beside_a_class_that_does_better() {
        assert_eq!(standing_out(&[Some(2.0), Some(1.1), Some(1.0)]), [true, false, false]);
        assert_eq!(standing_out(&[Some(2.0), None, None]), [true, false, false]);
        assert_eq!(standing_out(&[Some(2.0), Some(2.1), None]), [false; 3]);
        assert_eq!(standing_out(&[Some(3.3), Some(3.2), Some(3.2)]), [false; 3]);
    }
}
