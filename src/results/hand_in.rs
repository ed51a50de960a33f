//! When a submission was handed in.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// A hand-in time, with as much as the course site tells. It is stored as ISO 8601 text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum HandIn {
    /// The site gave its time zone: `2026-03-02T00:15:00Z`.
    Instant(Timestamp),
    /// What the site's own clock showed: `2026-03-01T21:15:00`.
    Local(DateTime),
}

impl HandIn {
    /// The date and time to compare with a deadline that was set in `zone`, the course's.
    pub fn in_zone(self, zone: &TimeZone) -> DateTime {
        match self {
            Self::Instant(instant) => zone.to_datetime(instant),
            Self::Local(time) => time,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_time_with_a_zone_moves_to_the_courses_clock() {
        let zone = TimeZone::fixed(jiff::tz::offset(-3));
        for stored in ["\"2026-03-02T00:15:00Z\"", "\"2026-03-01T21:15:00\""] {
            let time: HandIn = serde_json::from_str(stored).unwrap();
            assert_eq!(time.in_zone(&zone).to_string(), "2026-03-01T21:15:00");
            assert_eq!(serde_json::to_string(&time).unwrap(), stored);
        }
    }
}
