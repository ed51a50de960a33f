//! Quantities that users write with a unit: times, sizes and growth rates.

mod parse;

use serde::{Deserialize, Serialize};

pub use parse::{UnitError, parse_time_ms};

/// A number of bytes, written as `64MiB` or `4 GB`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Bytes(pub u64);

impl Bytes {
    /// `count` kibibytes.
    pub const fn kib(count: u64) -> Self {
        Self(count << 10)
    }

    /// `count` mebibytes.
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    /// `count` gibibytes.
    pub const fn gib(count: u64) -> Self {
        Self(count << 30)
    }
}

impl std::fmt::Display for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (unit, shift) = [("GiB", 30), ("MiB", 20), ("KiB", 10)]
            .into_iter()
            .find(|&(_, shift)| self.0 >> shift > 0)
            .unwrap_or(("B", 0));
        let tenths = (self.0 as f64 / (1u64 << shift) as f64 * 10.0).round();
        write!(f, "{} {unit}", tenths / 10.0)
    }
}

/// A growth rate of the form n^`power` · (log n)^`logs`, written as `n log n` or `n^2`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Complexity {
    /// The power of n.
    pub power: f64,
    /// How many factors of log n.
    pub logs: u8,
}

impl Complexity {
    /// n log n, the bound of most course problems.
    pub const N_LOG_N: Self = Self { power: 1.0, logs: 1 };
}

impl std::fmt::Display for Complexity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let power = match self.power {
            0.0 => None,
            1.0 => Some("n".to_owned()),
            power => Some(format!("n^{power}")),
        };
        let logs = match self.logs {
            0 => None,
            1 => Some("log n".to_owned()),
            logs => Some(format!("log^{logs} n")),
        };
        let factors: Vec<String> = power.into_iter().chain(logs).collect();
        f.write_str(&if factors.is_empty() { "1".to_owned() } else { factors.join(" ") })
    }
}

/// What one run of a program may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, in milliseconds.
    pub time_ms: u64,
    /// Resident memory, the stack included.
    pub memory: Bytes,
    /// Standard output. A case raises it to twice its answer if that is more.
    pub output: Bytes,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_ms: 10_000, memory: Bytes::gib(4), output: Bytes::mib(64) }
    }
}
