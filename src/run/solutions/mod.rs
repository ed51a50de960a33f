//! Tests the tests: runs each of the teacher's solutions as a student's, and sees that it gets its verdict.

mod missing;
mod verdict;

use std::path::Path;

use super::prepare::{self, Answers, PreparedProblem};
use super::{Context, Error, parallel};
use crate::corpus::{Expected, ProblemSpec, TimeLimit};
use crate::problem::Problem;
use crate::results::{Notice, Required, Skip, Skipped, SolutionResult, SolutionsCheck};
use crate::toolchain::{Feature, LazyTools, Program, Tools};
use verdict::Clock;

/// One solution to try.
#[derive(Clone, Copy)]
struct Listed<'a> {
    path: &'a Path,
    /// `None` for a package's folder whose name is not known.
    required: Option<Required>,
}

/// One problem's check, with the program of each solution that built.
#[derive(Default)]
struct Tried {
    check: SolutionsCheck,
    programs: Vec<Option<Program>>,
}

/// Whether `check` has more to say of a problem than what its cases show.
pub(super) fn has_any(spec: &ProblemSpec) -> bool {
    !spec.all_solutions().is_empty()
        || spec.package.as_ref().is_some_and(|package| !package.input_validators.is_empty())
}

/// The tools for running solutions. Nearly every solution needs a plain run, so a static link would be a second one.
pub(super) fn tools(context: Context<'_>) -> LazyTools {
    let mut options = context.options.clone();
    options.without.push(Feature::StaticLinking);
    Context { options: &options, ..context }.tools(&[])
}

/// The check of each of `problems`, and what went wrong in searching for their missing cases.
pub(super) fn check<'a>(
    context: Context<'a>,
    lazy_tools: &'a LazyTools,
    problems: Vec<Problem<'a>>,
) -> Result<(Vec<SolutionsCheck>, Vec<Notice>), Error> {
    if problems.is_empty() {
        return Ok(Default::default());
    }
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    tools.builder.expect(problems.iter().map(|it| it.spec.all_solutions().len()).sum());
    // What is wrong with the cases themselves has been said already.
    let (mut problems, _) = prepare::prepare(context, tools, problems, Answers::Any)?;
    let mut tried = parallel::map(&problems, |problem| try_all(context, tools, problem));
    let notices = missing::search(context, lazy_tools, &mut problems, &mut tried)?;
    Ok((tried.into_iter().map(|it| it.check).collect(), notices))
}

/// The accepted solutions of `problem`, on its cases as they stand.
pub(super) fn accepted(
    context: Context<'_>,
    tools: &Tools,
    problem: &PreparedProblem<'_>,
) -> SolutionsCheck {
    try_accepted(context, tools, problem).check
}

fn try_accepted(context: Context<'_>, tools: &Tools, problem: &PreparedProblem<'_>) -> Tried {
    let spec = &problem.problem.spec;
    let mut tried = Tried::default();
    tried.check.time_ms = spec.limits.time_ms;
    let accepted = listed(spec).into_iter().filter(|it| it.required == Some(Required::Accepted));
    tried.add(context, tools, problem, accepted.collect(), Clock::default());
    tried
}

/// The accepted solutions go first, since the others' time may follow from theirs.
fn try_all(context: Context<'_>, tools: &Tools, problem: &PreparedProblem<'_>) -> Tried {
    let spec = &problem.problem.spec;
    let mut tried = try_accepted(context, tools, problem);
    let check = &mut tried.check;
    if let Some(TimeLimit::Derived(timing)) = spec.package.as_ref().map(|package| package.time)
        && let Some((_, slowest_ms)) = check.slowest_accepted()
    {
        (check.time_ms, check.derived) = (timing.limit_ms(slowest_ms), true);
    }
    let clock = Clock {
        limit_ms: check.derived.then_some(check.time_ms),
        least_good_ms: check.least_limit_ms().unwrap_or(0),
    };
    let others = listed(spec).into_iter().filter(|it| it.required != Some(Required::Accepted));
    tried.add(context, tools, problem, others.collect(), clock);
    let validators = problem.problem.skipped_validators().into_iter();
    tried
        .check
        .skipped
        .extend(validators.map(|(path, why)| Skipped { name: name(spec, path), why }));
    tried
}

impl Tried {
    fn add(
        &mut self,
        context: Context<'_>,
        tools: &Tools,
        problem: &PreparedProblem<'_>,
        solutions: Vec<Listed<'_>>,
        clock: Clock,
    ) {
        let outcomes = parallel::map(&solutions, |solution| {
            let required = solution.required.ok_or(Skip::Folder)?;
            verdict::find(context, tools, problem, solution.path, required, clock)
        });
        for (solution, outcome) in solutions.iter().zip(outcomes) {
            let name = name(&problem.problem.spec, solution.path);
            match outcome {
                Ok((result, program)) => {
                    self.check.solutions.push(SolutionResult { name, ..result });
                    self.programs.push(program);
                }
                Err(why) => self.check.skipped.push(Skipped { name, why }),
            }
        }
    }
}

/// The problem's solutions. If there are some and none is an accepted one, the reference stands in.
fn listed(spec: &ProblemSpec) -> Vec<Listed<'_>> {
    let mut all = Vec::new();
    for solution in spec.all_solutions() {
        let required = match &solution.expected {
            Expected::Accepted => Some(Required::Accepted),
            Expected::WrongAnswer => Some(Required::WrongAnswer),
            Expected::TimeLimit => Some(Required::TimeLimit),
            Expected::RuntimeError => Some(Required::RuntimeError),
            Expected::Other(folder) => (folder == "rejected").then_some(Required::Rejected),
        };
        all.push(Listed { path: &solution.program.path, required });
    }
    let required = Some(Required::Accepted);
    if !all.is_empty() && all.iter().all(|it| it.required != required) {
        all.extend(spec.reference.as_deref().map(|path| Listed { path, required }));
    }
    all
}

/// How reports call one of the teacher's programs.
fn name(spec: &ProblemSpec, path: &Path) -> String {
    let package = spec.package.iter().map(|package| &package.folder);
    let folders = package.flat_map(|folder| [folder.join("submissions"), folder.clone()]);
    let inner = folders.chain([".".into()]).find_map(|folder| path.strip_prefix(folder).ok());
    inner.unwrap_or(path).display().to_string()
}
