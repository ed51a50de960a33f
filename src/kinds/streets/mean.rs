//! The mean condition: how it is rounded, and what it means when a program prints another.

use crate::kinds::kind::{Meaning, Variant};

/// How a mean becomes an integer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearest, and an exact half to the even neighbour: 2.5 gives 2, and 3.5 gives 4.
    #[default]
    HalfEven,
    /// To the nearest, and an exact half upwards, as C's `round` does.
    HalfUp,
    /// Downwards, as integer division does.
    Down,
}

impl Rounding {
    /// `sum / count`, or 0 if `count` is.
    pub(super) fn divide(self, sum: u64, count: u64) -> u64 {
        let Some(whole) = sum.checked_div(count) else { return 0 };
        let twice_rest = 2 * (sum % count);
        let up = match self {
            Self::HalfEven => twice_rest > count || (twice_rest == count && whole % 2 == 1),
            Self::HalfUp => twice_rest >= count,
            Self::Down => false,
        };
        whole + u64::from(up)
    }
}

/// `expected` with each other mean that has a meaning; `None` if it is no answer to this problem.
pub(super) fn variants(expected: &str, demanded: Option<Rounding>) -> Option<Vec<Variant>> {
    let text = expected.trim_end();
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let stated: u64 = text[before.len()..].parse().ok()?;
    let (mut sum, mut count) = (0, 0);
    for street in before.lines().rev().filter(|line| !line.trim().is_empty()).skip(2) {
        sum += u64::from(street.split_ascii_whitespace().next_back()?.parse::<u32>().ok()?);
        count += 1;
    }
    let [down, nearest] =
        [Rounding::Down, Rounding::HalfUp].map(|rounding| rounding.divide(sum, count));
    let either_is_right = demanded.is_none() && count > 0 && 2 * (sum % count) == count;
    let (mean, meaning) = match stated {
        _ if down == nearest => return None,
        _ if either_is_right && stated == down => (nearest, Meaning::AlsoRight),
        _ if stated != nearest => return None,
        _ if either_is_right => (down, Meaning::AlsoRight),
        _ => (down, Meaning::TruncatedMean),
    };
    Some(vec![Variant { output: format!("{before}{mean}{}", &expected[text.len()..]), meaning }])
}
