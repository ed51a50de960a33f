//! Looks for memory errors, by running a program's cases again under the sanitizers. No verdict depends on it.

use std::collections::BTreeMap;

use super::cases::run_cases;
use super::class::{Class, Seat};
use super::queue::{Priority, Queue};
use super::trials::{Ready, Trial};
use super::{Event, notice};
use crate::results::{Finding, Level};
use crate::toolchain::{Build, Call, Effort, Program, Variant};
use crate::units::{Bytes, Limits};

/// The most findings kept for one program.
const MOST: usize = 20;

/// Queues the work. Where it cannot be done the result says nothing, and a rubric's item goes to the teacher.
pub(super) fn examine<'c>(
    class: &'c Class<'c>,
    queue: &Queue<'c>,
    seat: Seat<'c>,
    build: Build,
    trials: Vec<&'c Trial<'c>>,
) {
    if trials.is_empty() || !class.tools.languages.can_sanitize(&build.entry) {
        return;
    }
    queue.add(Priority::Build, move |queue| {
        let built = class
            .tools
            .builder
            .verify_sanitizers(&build.entry)
            .and_then(|()| class.tools.builder.build(&build.with(Variant::Sanitized)));
        let program = match built {
            Ok(Ok(program)) => program,
            Ok(Err(_)) => return,
            Err(error) => return class.notify(notice(Level::Error, None, error)),
        };
        // A fault under the teacher's driver is placed in the student's code where it can be.
        let driver = (!class.problems[seat.problem].spec.drivers.is_empty()).then_some(build.entry);
        let run = move |program: &Program, ready: &Ready<'_>| {
            let run = program.run(&Call::on(
                ready.input.as_input(),
                with_room(ready.limits),
                Effort::Once,
            ))?;
            let files =
                program.build().sources.files.keys().filter(|file| Some(*file) != driver.as_ref());
            let findings = run.findings(&files.map(String::as_str).collect::<Vec<_>>());
            // A run that was stopped never looked for leaks.
            Ok((
                (run.facts.stop.is_none() || !findings.is_empty()).then_some(findings),
                run.facts.stop.is_none(),
            ))
        };
        class.announce(Event::Planned(trials.len()));
        run_cases(class, queue, program, trials.clone(), run, move |_, outcomes| {
            let mut examined: Vec<(&Trial<'_>, Vec<Finding>)> = Vec::new();
            for (trial, outcome) in trials.into_iter().zip(outcomes) {
                match outcome {
                    Ok(findings) => examined.extend(findings.map(|findings| (trial, findings))),
                    Err(error) => return seat.fail(error),
                }
            }
            examined.sort_by_key(|(trial, _)| trial.info.hidden);
            let mut first_cases = BTreeMap::new();
            for (trial, findings) in &examined {
                for finding in findings {
                    first_cases.entry(finding).or_insert(&trial.info.name);
                }
            }
            let findings = first_cases
                .into_iter()
                .map(|(finding, case)| Finding { case: Some(case.to_string()), ..finding.clone() });
            seat.update(|result| {
                result.memory = (!examined.is_empty()).then(|| findings.take(MOST).collect())
            });
        });
    });
}

/// An unoptimised, instrumented program is several times slower and larger.
fn with_room(limits: Limits) -> Limits {
    let memory = Bytes(limits.memory.0.saturating_mul(3).saturating_add(Bytes::mib(512).0));
    Limits {
        time_ms: limits.time_ms.saturating_mul(3).max(5000),
        memory,
        output: limits.output.max(Bytes::mib(16)),
    }
}
