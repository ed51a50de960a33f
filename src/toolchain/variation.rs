//! Finds out whether a program's output varies from run to run, so that the teacher knows its mark may be luck.

use std::time::{Duration, SystemTime};

use super::build::Build;
use super::call::Run;
use super::error::Error;

/// Only a run shorter than this is worth repeating.
const SHORT: Duration = Duration::from_millis(250);
/// No repeat starts once the repeats have used this much CPU time.
const BUDGET: Duration = Duration::from_millis(150);
const MOST_REPEATS: usize = 12;
/// A program that takes its seed from the clock gets this many repeats, each in a new second.
const MOST_WAITS: usize = 4;

/// Whether `run` is cheap enough to repeat, and ended by itself.
pub(super) fn is_worth_repeating(run: &Run) -> bool {
    run.facts.stop.is_none() && run.facts.cpu < SHORT
}

/// Whether some run from `repeat` prints or ends otherwise than `first`.
pub(super) fn varies(
    build: &Build,
    first: &Run,
    repeat: impl Fn() -> Result<Run, Error>,
) -> Result<bool, Error> {
    let source = build.sources.files.get(&build.entry);
    let is_seeded_by_clock =
        source.is_some_and(|text| text.contains("srand") && text.contains("time("));
    let (printed, mut spent) = (first.stdout()?, Duration::ZERO);
    for _ in 0..if is_seeded_by_clock { MOST_WAITS } else { MOST_REPEATS } {
        if is_seeded_by_clock {
            wait_for_the_next_second();
        }
        let again = repeat()?;
        if again.facts.stop.is_none()
            && (again.facts.end != first.facts.end || again.stdout()? != printed)
        {
            return Ok(true);
        }
        spent += again.facts.cpu;
        if spent > BUDGET {
            break;
        }
    }
    Ok(false)
}

fn wait_for_the_next_second() {
    let past = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_millis();
    // `time` reads a clock that lags by a few milliseconds.
    std::thread::sleep(Duration::from_millis(1020 - u64::from(past)));
}
