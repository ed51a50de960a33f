//! Dates and times as a site writes them for people, once they have been made fit for a file's name.

use jiff::civil::{Date, DateTime, Time};

use super::is_number;
use crate::results::sheet::fold;

/// How each month's name starts, in English, Spanish, Portuguese, French and Dutch.
const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fev",
    "mar maa mrt",
    "apr abr avr",
    "may mai mei",
    "jun juin",
    "jul juil",
    "aug ago aou",
    "sep set",
    "oct out okt",
    "nov",
    "dec dic dez",
];
/// Words that only join the others.
const FILLERS: &str = "de del a la las as at h hs hrs t st nd rd th er";

/// Which comes first in a date that is all numbers and ends with its year.
#[derive(Debug, Clone, Copy)]
pub(super) enum First {
    Day,
    Month,
}

/// Reads `Mar 1, 2026 915 PM`, `1 de marzo de 2026 21_15`, `2026-03-01 21.15`, `01-03-2026 9:15 p. m.` and the like.
pub(super) fn parse(text: &str, first: First) -> Option<DateTime> {
    let mut folded = fold(text);
    if folded.ends_with("a m") || folded.ends_with("p m") {
        folded.remove(folded.len() - 2);
    }
    let (mut numbers, mut month, mut afternoon) = (Vec::new(), None, None);
    for word in words(&folded) {
        match word {
            "am" | "pm" => afternoon = Some(word == "pm"),
            _ if is_number(word) => numbers.push(word),
            _ if FILLERS.split(' ').any(|filler| filler == word) => {}
            // The last one counts, since a weekday such as `martes` comes before the month.
            _ => match month_of(word) {
                Some(found) => month = Some(found),
                None if numbers.is_empty() && month.is_none() => {}
                None => return None,
            },
        }
    }
    let (year, month, day, time) = match (month, numbers.as_slice(), first) {
        (Some(month), [year, day, time @ ..], _) if year.len() == 4 => (year, month, day, time),
        (Some(month), [day, year, time @ ..], _) => (year, month, day, time),
        (None, [year, month, day, time @ ..], _) if year.len() == 4 => {
            (year, month.parse().ok()?, day, time)
        }
        (None, [day, month, year, time @ ..], First::Day)
        | (None, [month, day, year, time @ ..], First::Month) => {
            (year, month.parse().ok()?, day, time)
        }
        _ => return None,
    };
    let year = year.parse().ok().filter(|year| (1990..2200).contains(year))?;
    Some(Date::new(year, month, day.parse().ok()?).ok()?.to_datetime(clock(time, afternoon)?))
}

/// Whether `text` starts with a number, or with a month's short name.
pub(super) fn can_start(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    word.starts_with(|c: char| c.is_ascii_digit())
        || word.len() == 3 && month_of(&word.to_lowercase()).is_some()
}

/// The runs of digits and the runs of letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let digits = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let runs = text.split(' ').flat_map(move |word| word.as_bytes().chunk_by(digits));
    runs.filter_map(|run| str::from_utf8(run).ok())
}

fn month_of(word: &str) -> Option<i8> {
    let fits = |starts: &&str| starts.split(' ').any(|start| word.starts_with(start));
    MONTHS.iter().zip(1..).find(|(starts, _)| fits(starts)).map(|(_, month)| month)
}

fn clock(numbers: &[&str], afternoon: Option<bool>) -> Option<Time> {
    let (hour, minute, second) = match *numbers {
        // The colons were deleted.
        [all] if matches!(all.len(), 3 | 4) => (&all[..all.len() - 2], &all[all.len() - 2..], "0"),
        [all] if matches!(all.len(), 5 | 6) => {
            let (hour, rest) = all.split_at(all.len() - 4);
            (hour, &rest[..2], &rest[2..])
        }
        [hour, minute] => (hour, minute, "0"),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = match (hour.parse::<i8>().ok()?, afternoon) {
        (hour @ 1..=12, Some(afternoon)) => hour % 12 + 12 * i8::from(afternoon),
        (hour, _) => hour,
    };
    Time::new(hour, minute.parse().ok()?, second.parse().ok()?, 0).ok()
}
