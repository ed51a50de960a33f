//! Good news, bad news or an open question: what every format colours by.

use crate::results::{ProblemResult, Verdict};

/// Whether something is good or bad news.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Bad,
    /// It waits for the teacher, or is only a warning.
    Open,
    Plain,
}

impl Tone {
    pub(super) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Good,
            Verdict::GraderError => Self::Open,
            Verdict::Skipped => Self::Plain,
            _ => Self::Bad,
        }
    }

    pub(super) fn of_mark(score: Option<f64>, max: f64, pending: f64) -> Self {
        match score {
            Some(score) if pending == 0.0 && score >= max => Self::Good,
            Some(_) if pending == 0.0 => Self::Bad,
            _ => Self::Open,
        }
    }

    /// How a program came out of `stress` or `scale`.
    pub(super) fn of_probe(problem: &ProblemResult) -> Self {
        let unclear = problem.growth.as_ref().is_some_and(|growth| growth.within_bound.is_none());
        if problem.was_refuted() || problem.build_failure().is_some() || problem.is_undecided() {
            Self::Bad
        } else if problem.grader_failed() || unclear {
            Self::Open
        } else if problem.is_missing() {
            Self::Plain
        } else {
            Self::Good
        }
    }

    /// Its class in the pages' style sheet.
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Open => "open",
            Self::Plain => "plain",
        }
    }

    /// What tells the tones apart without colour.
    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Good => "✓",
            Self::Bad => "✗",
            Self::Open => "!",
            Self::Plain => "·",
        }
    }
}
