//! The facts of a run into a verdict, before its output is looked at.

use super::{Evidence, Exit, Hint, Verdict};
use crate::sandbox::{End, Facts, Stop};

/// A cause of failure that a runtime reports in its own words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symptom {
    /// An allocation failed.
    OutOfMemory,
    /// Recursion went too deep.
    StackOverflow,
}

/// How a run failed, or `None` if it ended well and its output decides.
///
/// Limits come before signals, because the sandbox's own kill looks like a crash.
pub(crate) fn failure(facts: &Facts, symptom: Option<Symptom>) -> Option<(Verdict, Evidence)> {
    let (verdict, hint) = match (facts.stop, symptom) {
        (Some(Stop::Cpu), _) => (Verdict::TimeLimit, None),
        (Some(Stop::Wall), _) => (Verdict::TimeLimit, Some(Hint::Idle)),
        (Some(Stop::Stack), _) => (Verdict::MemoryLimit, Some(Hint::StackOverflow)),
        (Some(Stop::Stdout), _) => (Verdict::OutputLimit, None),
        (Some(Stop::Stderr), _) => (Verdict::OutputLimit, Some(Hint::StderrFlood)),
        (Some(Stop::Disk), _) => (Verdict::OutputLimit, Some(Hint::DiskFull)),
        (Some(Stop::Threads), _) => (Verdict::RuntimeError, Some(Hint::TooManyThreads)),
        (Some(Stop::Memory | Stop::Allocation), _) => (Verdict::MemoryLimit, None),
        (None, _) if facts.succeeded() => return None,
        (None, Some(Symptom::OutOfMemory)) => (Verdict::MemoryLimit, None),
        (None, Some(Symptom::StackOverflow)) => (Verdict::RuntimeError, Some(Hint::StackOverflow)),
        (None, None) => (Verdict::RuntimeError, None),
    };
    let exit = (facts.stop.is_none() && verdict == Verdict::RuntimeError).then(|| exit(facts.end));
    Some((verdict, Evidence { exit, hints: hint.into_iter().collect(), ..Evidence::default() }))
}

fn exit(end: End) -> Exit {
    match end {
        End::Status(status) => Exit::Status(status),
        _ => Exit::Signal(end.signal().unwrap_or_default()),
    }
}
