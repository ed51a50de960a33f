//! The deadline, and what missing it costs.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Amount, HandIn, LatePenalty, SubmissionResult};

/// The `[late]` table of `cotejo.toml`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deadline {
    /// The last minute that is on time, on the course's clock.
    pub due: DateTime,
    /// The course's time zone, such as `America/Montevideo`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    /// What each period costs.
    pub penalty: Amount,
    /// The length of a period. One that has begun counts in full.
    pub per: Period,
}

/// How often a late penalty is charged.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    /// For each day that has begun.
    #[default]
    Day,
    /// For each hour that has begun.
    Hour,
    /// Once, however late.
    Once,
}

impl Deadline {
    /// The whole minutes after the deadline. `None` if the download does not tell.
    fn minutes_late(&self, submission: &SubmissionResult) -> Option<u64> {
        let Some(handed_in) = submission.handed_in else {
            return submission.on_time.then_some(0);
        };
        // The grading machine's zone is never used: it is often not the course's.
        let zone = match handed_in {
            HandIn::Local(_) => TimeZone::UTC,
            HandIn::Instant(_) => TimeZone::get(self.time_zone.as_ref()?).ok()?,
        };
        Some(handed_in.in_zone(&zone).duration_since(self.due).as_mins().try_into().unwrap_or(0))
    }

    /// What this deadline takes off `submission`, whatever the teacher set. `None` if the download does not tell.
    pub fn penalty_of(&self, submission: &SubmissionResult) -> Option<Amount> {
        self.minutes_late(submission).map(|minutes| self.cost(minutes))
    }

    fn cost(&self, minutes: u64) -> Amount {
        let periods = match self.per {
            Period::Day => minutes.div_ceil(24 * 60),
            Period::Hour => minutes.div_ceil(60),
            Period::Once => minutes.min(1),
        } as f64;
        match self.penalty {
            Amount::Points(points) => Amount::Points(points * periods),
            Amount::Percent(percent) => Amount::Percent((percent * periods).min(100.0)),
        }
    }
}

impl SubmissionResult {
    /// Sets `late_penalty` from the deadline. One that the teacher set stays.
    pub(super) fn judge_lateness(&mut self, deadline: Option<&Deadline>) {
        let minutes = deadline.and_then(|deadline| deadline.minutes_late(self));
        self.late_penalty = match self.late_penalty.take().filter(|it| it.by_teacher.is_some()) {
            Some(set) => Some(LatePenalty { minutes, ..set }),
            None => deadline.filter(|_| minutes != Some(0)).map(|deadline| LatePenalty {
                minutes,
                amount: minutes.map(|minutes| deadline.cost(minutes)),
                ..LatePenalty::default()
            }),
        };
    }

    /// Whether the whole mark waits for the teacher to say what lateness costs.
    pub fn waits_for_lateness(&self) -> bool {
        self.late_penalty.as_ref().is_some_and(|it| it.amount.is_none())
            && self.final_score().is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_in_utc_counts_only_on_the_courses_clock() {
        let handed_in = Some(HandIn::Instant("2026-03-02T04:00:00Z".parse().unwrap()));
        let mut submission = SubmissionResult { handed_in, ..Default::default() };
        let mut cost = |zone: Option<&str>, per| {
            let (due, time_zone) = ("2026-03-01T23:59".parse().unwrap(), zone.map(Into::into));
            let deadline = Deadline { due, time_zone, penalty: Amount::Points(1.5), per };
            submission.judge_lateness(Some(&deadline));
            submission.late_penalty.as_ref().map(|late| late.amount)
        };
        assert_eq!(cost(None, Period::Day), Some(None));
        assert_eq!(cost(Some("America/Mexico_City"), Period::Day), None);
        assert_eq!(cost(Some("America/Montevideo"), Period::Hour), Some(Some(Amount::Points(3.0))));
        assert_eq!(cost(Some("UTC"), Period::Once), Some(Some(Amount::Points(1.5))));
    }
}
