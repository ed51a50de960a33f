//! The `late` table: the deadline, and what missing it costs.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{At, Scalar};
use crate::corpus::document::Fault;
use crate::results::sheet::number;
use crate::results::{Amount, Deadline, Period};

/// The deadline, and what `grade` takes off for missing it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(in crate::corpus) struct Late {
    /// The last minute that is on time, such as "2026-03-01 23:59". A date alone means the end of that day.
    #[schemars(with = "String")]
    deadline: At<toml::Value>,
    /// The course's time zone, such as "America/Montevideo". Gradescope's hand-in times need it.
    time_zone: Option<At<String>>,
    /// What each period costs: points, such as 2, or a share of the mark earned, such as "10%".
    penalty: At<Scalar>,
    /// The length of a period; a day by default.
    per: Option<Period>,
}

impl Late {
    pub fn validate(self) -> Result<Deadline, Fault> {
        let written = match &*self.deadline {
            toml::Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        let due = due(&written).map_err(|why| self.deadline.fault(why))?;
        let penalty = penalty(&self.penalty.0).ok_or_else(|| {
            self.penalty
                .fault(r#"expected points, such as 2, or a share up to "100%", such as "10%""#)
        })?;
        if let Some(zone) = self.time_zone.as_ref().filter(|zone| TimeZone::get(zone).is_err()) {
            return Err(zone.fault(
                r#"this machine knows no such time zone; write one such as "America/Montevideo""#,
            ));
        }
        let time_zone = self.time_zone.map(At::into_inner);
        Ok(Deadline { due, time_zone, penalty, per: self.per.unwrap_or_default() })
    }
}

fn due(written: &str) -> Result<DateTime, &'static str> {
    if written.parse::<Timestamp>().is_ok() {
        return Err(
            "write the time on the course's clock, with no offset, and name its `time_zone`",
        );
    }
    let time: DateTime = written
        .parse()
        .map_err(|_| r#"expected the year, month, day and time, such as "2026-03-01 23:59""#)?;
    let is_date = written.len() <= "2026-03-01".len();
    let (hour, minute) = if is_date { (23, 59) } else { (time.hour(), time.minute()) };
    Ok(time.date().at(hour, minute, 0, 0))
}

fn penalty(written: &str) -> Option<Amount> {
    let size = written.trim().trim_start_matches('-');
    match size.strip_suffix('%') {
        Some(digits) => number(digits.trim()).filter(|it| *it <= 100.0).map(Amount::Percent),
        None => number(size).map(Amount::Points),
    }
}
