//! Whether the machine may have decided a run, so that it must be repeated. Pure.
//!
//! Programs run side by side, each with a share of the memory. A neighbour that shares a core or a cache can make a
//! program use half as much CPU time again. So a run gets a margin past its limit, and one that ends within the margin
//! is repeated alone. The margin is small where the facts show that no neighbour could have slowed it.

use std::time::Duration;

use super::call::Effort;
use crate::sandbox::{End, Extension, Facts, Stop};

/// The conditions of one run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    /// The case's time limit.
    pub limit: Duration,
    pub effort: Effort,
    /// Whether it has the machine to itself, so that a repeat could get nothing more.
    pub alone: bool,
    /// Whether it gets less memory than its limit.
    pub rationed: bool,
    /// Whether the machine's cores leave each other's speed alone.
    pub independent_cores: bool,
}

/// What to do with a finished run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Decision {
    /// It would end the same way on an idle machine.
    Settled,
    /// It stands for now, but the machine may have decided it, so it is not cached.
    Doubtful,
    /// It must run again, with the machine to itself.
    RepeatAlone,
    /// It was within its memory limit when the machine had no more to give.
    MachineTooSmall,
}

impl Attempt {
    /// The CPU time at which the program is stopped.
    pub fn cpu_cap(&self) -> (Duration, Extension) {
        if self.effort != Effort::Fair || self.alone {
            return (self.limit, Extension::None);
        }
        let (least, most) = (self.beyond_doubt(false), self.beyond_doubt(true));
        (least, Extension::IfSlowed(most - least))
    }

    /// The CPU time that no neighbour explains.
    fn beyond_doubt(&self, open_to_interference: bool) -> Duration {
        if self.independent_cores && !open_to_interference {
            self.limit + self.limit / 20
        } else {
            self.limit + (self.limit / 2).max(self.limit.min(Duration::from_secs(1)))
        }
    }
}

/// Decides on a run with these `facts`. It `overlapped` if another of the grader's jobs ran meanwhile.
pub(super) fn decide(attempt: &Attempt, facts: &Facts, overlapped: bool) -> Decision {
    if attempt.rationed && matches!(facts.stop, Some(Stop::Memory | Stop::Stack)) {
        return match (attempt.alone, facts.stop) {
            (false, _) => Decision::RepeatAlone,
            (true, Some(Stop::Memory)) => Decision::MachineTooSmall,
            (true, _) => Decision::Doubtful,
        };
    }
    let had_company = overlapped || facts.shared_its_core();
    let in_doubt = match facts.stop {
        None if facts.end == End::Killed => true,
        None if facts.cpu <= attempt.limit => false,
        None | Some(Stop::Cpu) => {
            had_company && facts.cpu < attempt.beyond_doubt(facts.is_open_to_interference())
        }
        // One that was computing may have been starved. One that only slept would sleep on any machine.
        Some(Stop::Wall) => had_company && facts.cpu > attempt.limit / 10,
        Some(_) => false,
    };
    match in_doubt {
        false => Decision::Settled,
        true if attempt.effort == Effort::Fair && !attempt.alone => Decision::RepeatAlone,
        true => Decision::Doubtful,
    }
}

#[cfg(test)]
mod tests {
    use super::Decision::*;
    use super::*;
    use crate::units::Bytes;

    const SHARED: Attempt = Attempt {
        limit: Duration::from_secs(10),
        effort: Effort::Fair,
        alone: false,
        rationed: false,
        independent_cores: false,
    };
    const ALONE: Attempt = Attempt { alone: true, ..SHARED };

    fn ran(stop: Option<Stop>, cpu: u64, waited: u64) -> Facts {
        let [cpu, waited] = [cpu, waited].map(Duration::from_secs);
        let end = if stop.is_some() { End::Killed } else { End::Status(0) };
        Facts { end, stop, cpu, wall: cpu + waited, waited, memory: Bytes::mib(1) }
    }

    #[test]
    fn only_a_fair_run_in_company_gets_a_margin() {
        let cap =
            |ms| Attempt { limit: Duration::from_millis(ms), ..SHARED }.cpu_cap().0.as_millis();
        assert_eq!([100, 1000, 1500, 10_000].map(cap), [200, 2000, 2500, 15_000]);
        assert_eq!(ALONE.cpu_cap().0, ALONE.limit);
        assert_eq!(Attempt { effort: Effort::Once, ..SHARED }.cpu_cap().0, SHARED.limit);
    }

    #[test]
    fn a_near_miss_is_repeated_only_if_something_else_ran() {
        assert_eq!(decide(&SHARED, &ran(None, 11, 0), true), RepeatAlone);
        assert_eq!(decide(&SHARED, &ran(None, 11, 5), false), RepeatAlone);
        assert_eq!(decide(&SHARED, &ran(None, 11, 0), false), Settled);
    }

    #[test]
    fn on_independent_cores_only_a_large_or_waiting_program_is_in_doubt() {
        let attempt = Attempt { independent_cores: true, ..SHARED };
        let (cap, Extension::IfSlowed(more)) = attempt.cpu_cap() else { panic!() };
        assert_eq!([cap, cap + more].map(|time| time.as_millis()), [10_500, 15_000]);
        let slow = ran(None, 11, 0);
        assert_eq!(decide(&attempt, &slow, true), Settled);
        assert_eq!(decide(&attempt, &Facts { memory: Bytes::mib(100), ..slow }, true), RepeatAlone);
        assert_eq!(decide(&attempt, &ran(None, 11, 5), true), RepeatAlone);
        let barely = Facts { cpu: Duration::from_millis(10_100), ..slow };
        assert_eq!(decide(&attempt, &barely, true), RepeatAlone);
    }

    #[test]
    fn load_explains_neither_a_pass_nor_a_wide_miss() {
        assert_eq!(decide(&SHARED, &ran(None, 10, 30), true), Settled);
        assert_eq!(decide(&SHARED, &ran(Some(Stop::Cpu), 15, 30), true), Settled);
        assert_eq!(decide(&SHARED, &ran(Some(Stop::Stdout), 12, 30), true), Settled);
    }

    #[test]
    fn a_timeout_confirmed_alone_is_kept_unless_the_machine_was_busy() {
        assert_eq!(decide(&ALONE, &ran(Some(Stop::Cpu), 10, 0), false), Settled);
        assert_eq!(decide(&ALONE, &ran(Some(Stop::Cpu), 10, 5), false), Doubtful);
    }

    #[test]
    fn a_sleeper_is_settled_and_a_starved_program_is_not() {
        assert_eq!(decide(&SHARED, &ran(Some(Stop::Wall), 0, 0), true), Settled);
        assert_eq!(decide(&SHARED, &ran(Some(Stop::Wall), 4, 0), true), RepeatAlone);
    }

    #[test]
    fn a_kill_from_outside_is_never_settled() {
        let killed = Facts { end: End::Killed, ..ran(None, 1, 0) };
        assert_eq!(decide(&SHARED, &killed, false), RepeatAlone);
        assert_eq!(decide(&ALONE, &killed, false), Doubtful);
    }

    #[test]
    fn a_share_of_the_memory_decides_nothing() {
        let full = ran(Some(Stop::Memory), 1, 0);
        assert_eq!(decide(&SHARED, &full, true), Settled);
        let once = Attempt { rationed: true, effort: Effort::Once, ..SHARED };
        assert_eq!(decide(&once, &full, true), RepeatAlone);
        assert_eq!(decide(&Attempt { rationed: true, ..ALONE }, &full, false), MachineTooSmall);
    }
}
