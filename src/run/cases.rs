//! Runs one program on many cases, except those whose outcome the cache knows.

use std::cmp::Reverse;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::grader::Grader;
use super::prepare::{PreparedCase, Ready};
use super::{Context, Event, milliseconds, parallel};
use crate::cache::{Journal, KeyBuilder};
use crate::problem;
use crate::results::{CaseResult, Evidence, Hint, Verdict};
use crate::sandbox::Stop;
use crate::toolchain::{Call, Effort, Program, Run, Tools};
use crate::units::Limits;

/// The outcome of one run.
pub(super) struct Outcome<T> {
    pub value: T,
    /// Whether another run would end the same way, so that the cache may keep it.
    pub is_repeatable: bool,
}

/// What `run` gives for `program` on each of `cases`, in their order. The largest inputs start first.
///
/// The cache tells the outcomes of one `purpose` from those of another. It never keeps an error.
pub(super) fn run_each<T: Serialize + DeserializeOwned + Send>(
    grader: &Grader<'_>,
    purpose: &str,
    program: &Program,
    cases: &[&PreparedCase<'_>],
    run: impl Fn(&Ready<'_>) -> Result<Outcome<T>, problem::Error> + Sync,
) -> Vec<Result<T, String>> {
    let name = KeyBuilder::new("runs").bytes(purpose).key(program.identity()).finish();
    let journal = grader.tools.cache().journal(name);
    let (mut outcomes, mut unknown) = (Vec::new(), Vec::new());
    for (at, case) in cases.iter().enumerate() {
        match case.ready.as_ref().map(|ready| (ready, journal.get(ready.identity))) {
            Ok((ready, None)) => unknown.push((at, ready)),
            Ok((_, Some(known))) => outcomes.push((at, Ok(known))),
            Err(fault) => outcomes.push((at, Err(fault.clone()))),
        }
    }
    unknown.sort_by_key(|(_, ready)| Reverse(ready.input_size));
    grader.context.announce(Event::Planned(unknown.len()));
    outcomes.extend(parallel::map(unknown, |(at, ready)| {
        let outcome = run(ready).map_err(|error| error.to_string());
        if let Ok(Outcome { value, is_repeatable: true }) = &outcome {
            journal.put(ready.identity, value);
        }
        grader.context.announce(Event::Done(1));
        (at, outcome.map(|outcome| outcome.value))
    }));
    outcomes.sort_unstable_by_key(|(at, _)| *at);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}

/// What the cache keeps of one judged run.
#[derive(Serialize, Deserialize)]
struct Judged {
    failure: Option<(Verdict, Box<Evidence>)>,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
}

/// The verdict of `program` on each of `cases`.
pub(super) fn judge(
    grader: &Grader<'_>,
    program: &Program,
    cases: &[&PreparedCase<'_>],
) -> Vec<CaseResult> {
    let outcomes = run_each(grader, "verdicts", program, cases, |case| {
        judge_run(program, case, Timing::graded(case.limits.time_ms))
    });
    cases.iter().zip(outcomes).map(|(case, outcome)| case_result(case, outcome)).collect()
}

/// How one run is timed.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub limit_ms: u64,
    pub effort: Effort,
    /// Whether no optimised run is tried. A limit that follows from one could be too short for a plain run.
    pub is_plain: bool,
}

impl Timing {
    /// As a student's program is.
    pub fn graded(limit_ms: u64) -> Self {
        Self { limit_ms, effort: Effort::Fair, is_plain: false }
    }
}

fn judge_run(
    program: &Program,
    case: &Ready<'_>,
    timing: Timing,
) -> Result<Outcome<Judged>, problem::Error> {
    let limits = Limits { time_ms: timing.limit_ms, ..case.limits };
    let call = Call::on(case.input.as_input(), limits, timing.effort);
    let judge = |run: &Run| case.judge.run(&|| case.input.read(), &case.answer.read()?, run);
    let (run, mut failure) = case.given.with(call, |call| {
        if !timing.is_plain {
            return program.run_and_judge(call, judge);
        }
        let run = program.run(call)?;
        judge(&run).map(|failure| (run, failure))
    })?;
    if let Some((verdict, evidence)) = &mut failure {
        if !timing.is_plain && case.given.with(call, |call| program.varies(call, &run))? {
            evidence.hints.push(Hint::Unrepeatable);
        }
        let own_ms = program.time_limit_ms(limits.time_ms);
        evidence.language_time_ms =
            (*verdict == Verdict::TimeLimit && own_ms != limits.time_ms).then_some(own_ms);
    }
    let value = Judged {
        failure: failure.map(|(verdict, evidence)| (verdict, Box::new(evidence))),
        cpu_ms: milliseconds(run.facts.cpu),
        wall_ms: milliseconds(run.facts.wall),
        memory_kib: run.facts.memory.0 >> 10,
    };
    // A limit that is tried only once has its own margin, so a run that reaches it needs no repeat.
    let is_past_margin = timing.effort == Effort::Once && run.facts.stop == Some(Stop::Cpu);
    Ok(Outcome { value, is_repeatable: run.settled || is_past_margin })
}

/// Judges one program a case at a time, for a caller that stops once it knows enough.
pub(super) struct OneByOne<'a> {
    context: Context<'a>,
    program: &'a Program,
    journal: Journal<'a>,
}

impl<'a> OneByOne<'a> {
    pub fn new(context: Context<'a>, tools: &'a Tools, program: &'a Program) -> Self {
        let name = KeyBuilder::new("timed runs").key(program.identity()).finish();
        Self { context, program, journal: tools.cache().journal(name) }
    }

    pub fn case(&self, case: &PreparedCase<'_>, timing: Timing) -> CaseResult {
        let judged = |ready: &Ready<'_>| {
            let how = (timing.limit_ms, timing.effort == Effort::Fair, timing.is_plain);
            let key = KeyBuilder::new("timed run").key(ready.identity).value(&how).finish();
            if let Some(known) = self.journal.get(key) {
                return Ok(known);
            }
            self.context.announce(Event::Planned(1));
            let outcome = judge_run(self.program, ready, timing);
            self.context.announce(Event::Done(1));
            let Outcome { value, is_repeatable } = outcome.map_err(|error| error.to_string())?;
            if is_repeatable {
                self.journal.put(key, &value);
            }
            Ok(value)
        };
        case_result(case, case.ready.as_ref().map_err(Clone::clone).and_then(judged))
    }
}

fn case_result(case: &PreparedCase<'_>, outcome: Result<Judged, String>) -> CaseResult {
    let name = case.info.name.clone();
    match outcome {
        Ok(Judged { failure, cpu_ms, wall_ms, memory_kib }) => {
            let (verdict, evidence) = failure.unzip();
            CaseResult {
                name,
                verdict: verdict.unwrap_or(Verdict::Accepted),
                cpu_ms,
                wall_ms,
                memory_kib,
                evidence,
            }
        }
        Err(message) => {
            let evidence = Some(Box::new(Evidence { message, ..Evidence::default() }));
            CaseResult { evidence, ..CaseResult::unmeasured(name, Verdict::GraderError) }
        }
    }
}

/// Keeps the first failure whole, and the next ones while they fit in `budget`.
pub(super) fn trim_evidence(cases: &mut [CaseResult], budget: usize) {
    let mut spent = 0;
    for evidence in cases.iter_mut().filter_map(|case| case.evidence.as_mut()) {
        if spent > budget {
            (evidence.difference, evidence.stderr) = (None, String::new());
        }
        let lines = evidence
            .difference
            .iter()
            .flat_map(|diff| diff.expected.lines.iter().chain(&diff.actual.lines));
        spent += evidence.stderr.len() + lines.map(|line| line.len() + 40).sum::<usize>();
    }
}
