//! Reads times, sizes and growth rates as people type them.

use std::str::FromStr;

use super::{Bytes, Complexity};

/// Why a quantity could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum UnitError {
    /// It is not a time that can be a limit.
    #[error("expected a time from 1 ms to 24 hours, such as \"10s\" or \"500ms\"")]
    Time,
    /// It is not a size that can be a limit.
    #[error("expected a size from 1 B to 1024 GiB, such as \"256MB\" or \"4GiB\"")]
    Size,
    /// It is a size without a unit.
    #[error("a bare number could be bytes, kilobytes or megabytes; add a unit, as in \"256MB\"")]
    NoUnit,
    /// It is written like `1,500`.
    #[error("that separator could mark thousands or decimals; write the number as 1500 or as 1.5")]
    Separator,
    /// It is not a growth rate that can be measured.
    #[error("expected powers of n and of log n, such as \"n\", \"n log n\" or \"n^2\"")]
    Complexity,
}

/// The number, with a decimal point or comma, and the unit in lower case.
fn quantity(text: &str, otherwise: UnitError) -> Result<(f64, String), UnitError> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && !".,_".contains(c)).unwrap_or(text.len());
    let unit = text[end..].trim().trim_end_matches('.').to_lowercase();
    let digits = text[..end].replace('_', "");
    if let Some((whole, fraction)) = digits.split_once(['.', ',']) {
        // Nobody means 1500 seconds by `1.500s`.
        let seconds = digits.contains('.') && (unit.is_empty() || unit.starts_with('s'));
        if fraction.len() == 3 && !whole.trim_start_matches('0').is_empty() && !seconds {
            return Err(UnitError::Separator);
        }
    }
    Ok((digits.replace(',', ".").parse().map_err(|_| otherwise)?, unit))
}

/// Milliseconds from `10s`, `500ms`, `1,5 s` or a bare number of seconds.
///
/// # Errors
/// Anything else, and a time under 1 ms or over a day.
pub fn parse_time_ms(text: &str) -> Result<u64, UnitError> {
    let (number, unit) = quantity(text, UnitError::Time)?;
    let scale = match unit.strip_suffix('s').unwrap_or(&unit) {
        _ if unit == "ms" => 1.0,
        "msec" | "mseg" | "millisecond" | "milisegundo" => 1.0,
        "" | "sec" | "seg" | "second" | "segundo" => 1e3,
        "m" | "min" | "minute" | "minuto" => 6e4,
        "h" | "hour" | "hora" => 3.6e6,
        _ => return Err(UnitError::Time),
    };
    let ms = (number * scale).round() as u64;
    (1..=86_400_000).contains(&ms).then_some(ms).ok_or(UnitError::Time)
}

/// `MB` is read as `MiB`, which is what online judges mean by it.
impl FromStr for Bytes {
    type Err = UnitError;

    fn from_str(text: &str) -> Result<Self, UnitError> {
        let (number, unit) = quantity(text, UnitError::Size)?;
        let shift = match unit.strip_suffix('s').unwrap_or(&unit) {
            _ if unit.is_empty() => return Err(UnitError::NoUnit),
            "b" | "byte" => 0,
            "k" | "kb" | "ki" | "kib" | "kilobyte" => 10,
            "m" | "mb" | "mi" | "mib" | "mega" | "megabyte" if unit != "ms" => 20,
            "g" | "gb" | "gi" | "gib" | "giga" | "gigabyte" => 30,
            _ => return Err(UnitError::Size),
        };
        let bytes = (number * f64::from(1 << shift)).round() as u64;
        (1..=1 << 40).contains(&bytes).then_some(Self(bytes)).ok_or(UnitError::Size)
    }
}

impl FromStr for Complexity {
    type Err = UnitError;

    fn from_str(text: &str) -> Result<Self, UnitError> {
        let mut text: String = text.to_lowercase().split_whitespace().collect();
        for (typed, plain) in [("**", "^"), ("²", "^2"), ("³", "^3"), ("⁴", "^4"), ("√", "sqrt")]
        {
            text = text.replace(typed, plain);
        }
        // Without its brackets, log(n^2) would read as (log n)^2.
        if text.contains("g(n^") {
            return Err(UnitError::Complexity);
        }
        text.retain(|c| !"(){}*·×_₂".contains(c));
        let plain = match text.trim_start_matches(['o', 'θ']) {
            "1" | "constant" | "constante" => return Ok(Self { power: 0.0, logs: 0 }),
            "linear" | "lineal" => "n",
            "quadratic" | "cuadrática" | "cuadrático" => "n^2",
            other => other,
        };
        factors(plain).ok_or(UnitError::Complexity)
    }
}

fn factors(mut rest: &str) -> Option<Complexity> {
    let (mut power, mut logs) = (0.0, 0.0);
    while !rest.is_empty() {
        if eat(&mut rest, &["log2", "log", "lg", "ln"]) {
            let before = exponent(&mut rest)?;
            eat(&mut rest, &["n"]).then_some(())?;
            logs += before * exponent(&mut rest)?;
        } else if eat(&mut rest, &["sqrtn"]) {
            power += 0.5;
        } else {
            eat(&mut rest, &["n"]).then_some(())?;
            power += exponent(&mut rest)?;
        }
    }
    let sensible = power + logs > 0.0 && power <= 10.0 && logs <= 10.0 && logs.fract() == 0.0;
    sensible.then_some(Complexity { power, logs: logs as u8 })
}

fn eat(rest: &mut &str, words: &[&str]) -> bool {
    words.iter().find_map(|word| rest.strip_prefix(word)).map(|after| *rest = after).is_some()
}

/// `^2`, `^1.5` or `^3/2`; 1 if there is none.
fn exponent(rest: &mut &str) -> Option<f64> {
    let marked = eat(rest, &["^"]);
    let end = rest.find(|c: char| !c.is_ascii_digit() && !".,/".contains(c)).unwrap_or(rest.len());
    let number = rest[..end].replace(',', ".");
    *rest = &rest[end..];
    match number.split_once('/') {
        Some((above, below)) if marked => {
            Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
        }
        None if number.is_empty() && !marked => Some(1.0),
        _ => number.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times() {
        for (text, ms) in [
            ("10s", 10_000),
            ("500 MS", 500),
            ("1,5 s", 1500),
            ("2", 2000),
            ("1.250", 1250),
            ("2 seg.", 2000),
            ("1m", 60_000),
        ] {
            assert_eq!(parse_time_ms(text), Ok(ms), "{text}");
        }
        for text in ["", "0", "-1s", "fast", "1e99", "10 MB", "1.2.3s"] {
            assert_eq!(parse_time_ms(text), Err(UnitError::Time), "{text}");
        }
        assert_eq!(parse_time_ms("1.500 ms"), Err(UnitError::Separator));
    }

    #[test]
    fn sizes() {
        for (text, mib) in
            [("256MB", 256), ("4GiB", 4096), ("1,5 gb", 1536), ("64m", 64), ("2048 KB", 2)]
        {
            assert_eq!(text.parse(), Ok(Bytes::mib(mib)), "{text}");
        }
        assert_eq!("256".parse::<Bytes>(), Err(UnitError::NoUnit));
        assert_eq!("1,024 MB".parse::<Bytes>(), Err(UnitError::Separator));
        assert_eq!("0 MB".parse::<Bytes>(), Err(UnitError::Size));
        assert_eq!("500ms".parse::<Bytes>(), Err(UnitError::Size));
    }

    #[test]
    fn growth_rates() {
        for (text, plain) in [
            ("O(N log N)", "n log n"),
            ("n·log₂(n)", "n log n"),
            ("nlgn", "n log n"),
            ("O(N^2)", "n^2"),
            ("n²", "n^2"),
            ("n**2 * log n", "n^2 log n"),
            ("Θ(n (log n)^2)", "n log^2 n"),
            ("n√n", "n^1.5"),
            ("n^(3/2)", "n^1.5"),
            ("O(1)", "1"),
            ("lineal", "n"),
        ] {
            let read: Complexity = text.parse().unwrap();
            assert_eq!(read.to_string(), plain);
            assert_eq!(plain.parse(), Ok(read));
        }
        for text in ["", "2^n", "n!", "n + m", "n log log n", "n^", "log(n^2)", "n^1/0", "n/2"] {
            assert_eq!(text.parse::<Complexity>(), Err(UnitError::Complexity), "{text}");
        }
    }
}
