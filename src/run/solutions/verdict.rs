//! One solution's verdict, from no more runs than it takes to know it.

use std::path::Path;

use crate::problem;
use crate::results::{
    CaseResult, GAP_TO_SLOW, Required, Skip, SolutionResult, Timed, Usage, Verdict,
};
use crate::run::Context;
use crate::run::cases::{OneByOne, Timing};
use crate::run::prepare::{PreparedCase, PreparedProblem};
use crate::toolchain::{self, Effort, Program, Tools};

/// A slow solution that ends soon after the limit gets this many cases to show that it can be much slower.
const NEAR_TIMEOUTS: usize = 3;

/// How long solutions may run.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// The limit that replaces every case's own.
    pub limit_ms: Option<u64>,
    /// The smallest limit that could be suggested.
    pub least_good_ms: u64,
}

impl Clock {
    /// When a slow solution is stopped: late enough to show that it is well past any limit that will be suggested.
    pub fn patience_ms(self, case_ms: u64) -> u64 {
        let limit = self.limit_ms.unwrap_or(case_ms).max(self.least_good_ms);
        (limit as f64 * GAP_TO_SLOW).ceil() as u64
    }
}

/// The result of the solution at `path`, with its program if that builds; or why it is skipped.
pub(super) fn find(
    context: Context<'_>,
    tools: &Tools,
    problem: &PreparedProblem<'_>,
    path: &Path,
    required: Required,
    clock: Clock,
) -> Result<(SolutionResult, Option<Program>), Skip> {
    let result = |verdict, message| SolutionResult {
        name: String::new(),
        file: path.display().to_string(),
        required,
        verdict,
        message,
        failure: None,
        usage: None,
        missing: None,
    };
    // A reference is a whole program, even where the students' need a driver.
    let is_reference = problem.problem.spec.reference.as_deref() == Some(path);
    let read = match &problem.drivers {
        Ok(drivers) if is_reference || drivers.is_empty() => {
            if problem::is_in_no_language(path, tools) {
                return Err(Skip::Language);
            }
            problem::read_program(path, tools)
        }
        Ok(drivers) => problem::read_with_drivers(path, &problem.problem.spec, drivers, tools),
        Err(message) => Err(message.clone()),
    };
    let program = match read.map(|build| tools.builder.build(&build)) {
        Ok(Ok(Ok(program))) => program,
        Ok(Ok(Err(failure))) => return Ok((result(Verdict::CompileError, failure.log), None)),
        Ok(Err(toolchain::Error::Missing { tool, .. })) => return Err(Skip::Tool(tool)),
        Ok(Err(error)) => return Ok((result(Verdict::GraderError, error.to_string()), None)),
        Err(message) => return Ok((result(Verdict::Missing, message), None)),
    };

    let runs = run(context, tools, problem, &program, required, clock);
    let failures = || runs.iter().map(|(run, _)| run).filter(|it| it.verdict != Verdict::Accepted);
    let failure = failures().find(|it| required.is_met_by(it.verdict)).or(failures().next());
    let slowest = runs.iter().max_by(|a, b| a.1.cpu_ms.total_cmp(&b.1.cpu_ms));
    let usage = slowest.map(|(run, time)| Usage {
        slowest_case: run.name.to_string(),
        time: *time,
        time_factor: program.time_factor(),
        memory_kib: runs.iter().map(|(run, _)| run.memory_kib).max().unwrap_or(0),
    });
    let verdict = match failure {
        Some(case) => case.verdict,
        None if runs.is_empty() => Verdict::Skipped,
        None => Verdict::Accepted,
    };
    let result = result(verdict, String::new());
    Ok((SolutionResult { failure: failure.cloned(), usage, ..result }, Some(program)))
}

/// Runs `program` until its verdict is known: a slow one from the largest input, and any other from the smallest.
fn run(
    context: Context<'_>,
    tools: &Tools,
    problem: &PreparedProblem<'_>,
    program: &Program,
    required: Required,
    clock: Clock,
) -> Vec<(CaseResult, Timed)> {
    let mut cases: Vec<&PreparedCase<'_>> = problem.all();
    cases.retain(|case| case.ready.is_ok());
    cases.sort_by_key(|case| case.input_size());
    if required == Required::TimeLimit {
        cases.reverse();
    }
    let judge = OneByOne::new(context, tools, program);
    let (mut runs, mut timeouts) = (Vec::new(), 0);
    for case in cases {
        let limit_ms = clock.limit_ms.unwrap_or(case.info.limits.time_ms);
        let timing = match required {
            Required::Accepted => Timing { is_plain: true, ..Timing::graded(limit_ms) },
            // The patience is margin enough, so such a run is never repeated.
            Required::TimeLimit => {
                Timing { effort: Effort::Once, ..Timing::graded(clock.patience_ms(limit_ms)) }
            }
            _ => Timing::graded(limit_ms),
        };
        let mut run = judge.case(case, timing);
        let time = timed(program, run.verdict, run.cpu_ms, timing.limit_ms);
        if run.cpu_ms > program.time_limit_ms(limit_ms) as f64 {
            run.verdict = Verdict::TimeLimit;
        }
        timeouts += usize::from(run.verdict == Verdict::TimeLimit);
        let is_known = match run.verdict {
            Verdict::Accepted => false,
            Verdict::TimeLimit => time.stopped || timeouts >= NEAR_TIMEOUTS,
            other => required == Required::Accepted || required.is_met_by(other),
        };
        runs.push((run, time));
        if is_known {
            break;
        }
    }
    runs
}

/// The time of a run that was allowed `allowed_ms`. One that was stopped counts as all of that, even if it only slept.
pub(super) fn timed(program: &Program, verdict: Verdict, cpu_ms: f64, allowed_ms: u64) -> Timed {
    let stopped = verdict == Verdict::TimeLimit;
    Timed {
        cpu_ms: if stopped { program.time_limit_ms(allowed_ms) as f64 } else { cpu_ms },
        stopped,
    }
}
