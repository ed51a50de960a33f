//! What `check` found about the teacher's solutions, and the time limit that their times suggest.

use serde::{Deserialize, Serialize};

use super::{CaseResult, Counterexample, Results, Verdict};

/// A good limit is at least this many times the slowest accepted run.
pub const ROOM_FOR_ACCEPTED: f64 = 2.0;
/// Each slow solution needs at least this many times a good limit.
pub const GAP_TO_SLOW: f64 = 1.5;
/// The limits that are suggested, in milliseconds.
const ROUND_LIMITS: [u64; 15] = [
    100, 200, 300, 500, 1000, 1500, 2000, 3000, 4000, 5000, 10_000, 15_000, 20_000, 30_000, 60_000,
];

/// One problem's solutions, checked against their verdicts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SolutionsCheck {
    /// The problem's time limit.
    pub time_ms: u64,
    /// Whether that was worked out from the accepted solutions of a package.
    pub derived: bool,
    /// The solutions that were tried, the accepted ones first.
    pub solutions: Vec<SolutionResult>,
    /// The solutions and validators that were not.
    pub skipped: Vec<Skipped>,
}

/// One of the teacher's programs that cannot be used here.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    /// Its file or folder, from its package if it has one.
    pub name: String,
    /// Why.
    pub why: Skip,
}

/// Why one of the teacher's programs is not used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skip {
    /// No language that is set up has its extension.
    Language,
    /// This compiler or interpreter is not installed.
    Tool(String),
    /// Its folder in a package stands for no verdict that cotejo knows.
    Folder,
}

/// The verdict that a solution must get.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Required {
    /// It passes every case.
    Accepted,
    /// A wrong or endless output on some case.
    WrongAnswer,
    /// Too slow on some case.
    TimeLimit,
    /// A crash, or too much memory, on some case.
    RuntimeError,
    /// Any of those failures.
    Rejected,
}

impl Required {
    /// Whether a solution with this verdict is as it should be.
    pub fn is_met_by(self, verdict: Verdict) -> bool {
        let class = match verdict {
            Verdict::Accepted => return self == Self::Accepted,
            Verdict::WrongAnswer | Verdict::OutputLimit => Self::WrongAnswer,
            Verdict::TimeLimit => Self::TimeLimit,
            Verdict::RuntimeError | Verdict::MemoryLimit => Self::RuntimeError,
            _ => return false,
        };
        self == class || self == Self::Rejected
    }
}

/// One solution.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SolutionResult {
    /// Its file or folder, from its package if it has one.
    pub name: String,
    /// The same, as a path from where cotejo ran.
    pub file: String,
    /// What it must get.
    pub required: Required,
    /// What it gets.
    pub verdict: Verdict,
    /// Why it cannot be read or built, or how the grader failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The case that gave it its verdict, unless it passes them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<CaseResult>,
    /// What it used on the cases that it ran. It runs no more of them than its verdict needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// If it passes every case and should not: what the search for the missing case found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<MissingCase>,
}

/// The most that a solution used.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// The case that took longest.
    pub slowest_case: String,
    /// Its time there.
    pub time: Timed,
    /// Its language's time factor.
    pub time_factor: f64,
    /// Its peak resident memory on any case.
    pub memory_kib: u64,
}

/// The CPU time of one run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Timed {
    /// In milliseconds.
    pub cpu_ms: f64,
    /// Whether the run was stopped then, so that it needs more.
    pub stopped: bool,
}

/// The outcome of a search for a case that a wrong solution fails.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MissingCase {
    /// It fails this input.
    Failing(Box<Counterexample>),
    /// It is much slower on this generated input than on any case.
    Slower {
        /// The input's profile, if it has one.
        profile: Option<String>,
        /// The input's size.
        size: u64,
        /// The solution's time on it.
        time: Timed,
        /// What `cotejo save` takes. `None` without the cache.
        id: Option<String>,
    },
    /// None among this many inputs.
    NotFound(u64),
    /// Nothing makes the problem's inputs, or nothing gives their answers.
    NoSearch,
}

/// What the solutions' times say about the time limit. Each time is divided by its language's factor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimeAdvice {
    /// The slowest run of an accepted solution.
    pub accepted_ms: f64,
    /// The slowest run of the fastest solution that should be too slow.
    pub slow: Option<Timed>,
    /// A limit well between the two: the problem's own if that is one.
    pub limit_ms: Option<u64>,
}

impl SolutionResult {
    /// Whether it gets the verdict that it must.
    pub fn is_as_required(&self) -> bool {
        self.required.is_met_by(self.verdict)
    }

    /// Whether the cases let it through.
    pub fn slips_through(&self) -> bool {
        self.verdict == Verdict::Accepted && self.required != Required::Accepted
    }

    /// Its slowest run, in the time of a language without a factor.
    fn slowest(&self) -> Option<Timed> {
        let Usage { time, time_factor, .. } = self.usage.as_ref()?;
        Some(Timed { cpu_ms: time.cpu_ms / time_factor, ..*time })
    }
}

impl SolutionsCheck {
    /// The slowest of the accepted solutions that pass, and its time.
    pub fn slowest_accepted(&self) -> Option<(&SolutionResult, f64)> {
        let right = self.solutions.iter().filter(|it| it.required == Required::Accepted);
        let timed = right.filter(|it| it.is_as_required());
        let timed = timed.filter_map(|it| Some((it, it.slowest()?.cpu_ms)));
        timed.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The smallest round limit that leaves the accepted solutions room.
    pub fn least_limit_ms(&self) -> Option<u64> {
        let least = self.slowest_accepted()?.1 * ROOM_FOR_ACCEPTED;
        ROUND_LIMITS.into_iter().find(|&limit| limit as f64 >= least)
    }

    /// `None` while the time of the accepted solutions is not known: none passes, or one was stopped.
    pub fn advice(&self) -> Option<TimeAdvice> {
        let of = |required| self.solutions.iter().filter(move |it| it.required == required);
        if of(Required::Accepted).any(|it| it.verdict == Verdict::TimeLimit) {
            return None;
        }
        let slow = of(Required::TimeLimit).filter(|it| it.is_as_required() || it.slips_through());
        let slow = slow.filter_map(SolutionResult::slowest);
        let slow = slow.min_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
        let accepted_ms = self.slowest_accepted()?.1;
        let limit_ms = limit_between(accepted_ms, slow.map(|it| it.cpu_ms), self.time_ms);
        Some(TimeAdvice { accepted_ms, slow, limit_ms })
    }
}

/// `current` if it lies well between the two times, or else the round limit nearest to their geometric mean.
fn limit_between(accepted_ms: f64, slow_ms: Option<f64>, current: u64) -> Option<u64> {
    let fits = |limit: &u64| {
        // A run that was stopped at exactly the gap may have lost a millisecond to rounding.
        let clears = |slow_ms: f64| *limit as f64 * GAP_TO_SLOW <= slow_ms + 1.0;
        *limit as f64 >= accepted_ms * ROOM_FOR_ACCEPTED && slow_ms.is_none_or(clears)
    };
    // The time of a very quick solution says little about that of a student's right one.
    let middle = (accepted_ms.max(ROUND_LIMITS[0] as f64) * slow_ms.unwrap_or(1.0)).sqrt();
    let distance = |limit: &u64| (*limit as f64 / middle).ln().abs();
    let round = ROUND_LIMITS.into_iter().filter(fits);
    Some(current).filter(fits).or(round.min_by(|a, b| distance(a).total_cmp(&distance(b))))
}

impl Results {
    /// The checks of every problem's solutions.
    pub fn solutions_checks(&self) -> impl Iterator<Item = &SolutionsCheck> {
        let problems = self.submissions.iter().flat_map(|submission| &submission.problems);
        problems.filter_map(|problem| problem.solutions.as_deref())
    }

    /// Every solution that was tried.
    pub fn solutions(&self) -> impl Iterator<Item = &SolutionResult> {
        self.solutions_checks().flat_map(|check| &check.solutions)
    }
}

#[cfg(test)]
mod tests {
    use super::limit_between;

    #[test]
    fn a_limit_leaves_room_on_both_sides() {
        assert_eq!(limit_between(40.0, Some(15_000.0), 10_000), Some(10_000));
        assert_eq!(limit_between(40.0, Some(9000.0), 10_000), Some(1000));
        assert_eq!(limit_between(700.0, Some(2250.0), 1000), Some(1500));
        assert_eq!(limit_between(700.0, Some(2000.0), 1000), None);
        assert_eq!(limit_between(2.0, Some(20.0), 1000), None);
        assert_eq!(limit_between(900.0, None, 1000), Some(2000));
    }
}
