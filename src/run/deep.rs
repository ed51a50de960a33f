//! `grade --deep`: looks for what the cases miss, in each program that they found nothing wrong with.
//!
//! It runs after marking, and adds only what no rubric asked for. So nothing here changes a mark, and its failures
//! are warnings.

use super::grader::{Built, Graded, Grader};
use super::prepare::PreparedProblem;
use super::{Event, memory, notice, parallel, scale, stress};
use crate::copies::Copies;
use crate::results::{Dispute, Finding, FindingKind, Growth, Level, Notice, ProblemResult};

/// How long each program is searched, unless the user says otherwise.
const SEARCH_SECONDS: f64 = 3.0;
/// A case that takes longer or more memory than this is not run again under the sanitizers.
const SANITIZED_MS: f64 = 100.0;
const SANITIZED_KIB: u64 = 256 << 10;
/// The steps of progress that one program's measurements count for.
const STEPS: usize = 40;

/// Adds its findings to `class`. Returns each problem's disputes, and what could not be done.
pub(super) fn look_deeper(
    grader: &Grader<'_>,
    class: &mut [Graded],
    copies: &Copies,
) -> (Vec<Vec<Dispute>>, Vec<Notice>) {
    let seconds = grader.context.options.seconds.unwrap_or(SEARCH_SECONDS);
    let found = parallel::map(grader.problems, |problem| {
        let inputs = problem.problem.check_search(&grader.context.corpus.cases);
        let has_inputs = inputs.is_ok();
        let searched = (!problem.checks.stress).then(|| {
            inputs.map_err(|error| error.to_string())?;
            stress::search_class(grader, problem, class, copies, seconds, |it| {
                wanted(it, problem).is_some()
            })
        });
        grader.context.announce(Event::Planned(STEPS * class.len()));
        let measured = parallel::map(class.iter(), |graded| {
            let result = &graded.result.problems[problem.index];
            let measured =
                wanted(graded, problem).map(|it| measure(grader, problem, it, result, has_inputs));
            grader.context.announce(Event::Done(STEPS));
            measured
        });
        (searched, measured)
    });

    let (mut disputes, mut notices) = (Vec::new(), Vec::new());
    for (problem, (searched, measured)) in grader.problems.iter().zip(found) {
        let mut warn = |why: String| {
            let message = format!("--deep could not finish on `{}`: {why}", problem.info.name);
            notices.push(notice(Level::Warning, None, message));
        };
        let searched = searched.and_then(|it| it.map_err(&mut warn).ok());
        disputes.push(searched.map_or(Vec::new(), |it| stress::record(grader, problem, it, class)));
        for (graded, measured) in class.iter_mut().zip(measured) {
            let result = &mut graded.result.problems[problem.index];
            if let Some(Measured { memory, growth }) =
                measured.and_then(|it| it.map_err(&mut warn).ok())
            {
                result.memory = result.memory.take().or(memory);
                result.growth = result.growth.take().or(growth);
            }
        }
    }
    (disputes, notices)
}

/// The submission's program, if it is worth a deeper look. One that fails a case has its finding already.
fn wanted<'g>(graded: &'g Graded, problem: &PreparedProblem<'_>) -> Option<&'g Built> {
    graded.built[problem.index].as_ref().filter(|built| built.seems_right)
}

struct Measured {
    memory: Option<Vec<Finding>>,
    growth: Option<Growth>,
}

fn measure(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    Built { program, .. }: &Built,
    result: &ProblemResult,
    has_inputs: bool,
) -> Result<Measured, String> {
    let mut measured = Measured { memory: None, growth: None };
    if !problem.checks.memory {
        let cheap = problem.cases.iter().zip(&result.cases);
        let cheap =
            cheap.filter(|(_, it)| it.cpu_ms <= SANITIZED_MS && it.memory_kib <= SANITIZED_KIB);
        let (cases, verdicts): (Vec<_>, Vec<_>) =
            cheap.map(|(case, it)| (case, it.clone())).unzip();
        measured.memory = match memory::examine(grader, problem, program, &cases, &verdicts) {
            // Few course programs free their memory, so leaks are listed only where they are asked for.
            Ok(findings) => findings
                .map(|all| all.into_iter().filter(|it| it.kind != FindingKind::Leak).collect()),
            Err(
                memory::Error::NoSanitizers(Notice { message, .. }) | memory::Error::Run(message),
            ) => {
                return Err(message);
            }
        };
    }
    if has_inputs && !problem.checks.scale {
        measured.growth = Some(scale::examine(grader, problem, program)?);
    }
    Ok(measured)
}
