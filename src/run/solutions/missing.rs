//! Searches for the case that is missing, when a solution that should fail passes them all.

use super::Tried;
use super::verdict::{self, Clock};
use crate::copies::Copies;
use crate::corpus::ProblemSpec;
use crate::kinds::Recipe;
use crate::problem::{self, Problem, Use};
use crate::results::{
    Level, MissingCase, Notice, ProblemResult, Required, SolutionResult, SolutionsCheck,
    SubmissionResult, Timed, Verdict,
};
use crate::run::grader::{Built, Graded, Grader};
use crate::run::listing::{Entries, Listing};
use crate::run::prepare::{PreparedProblem, limits_for};
use crate::run::save::FoundCase;
use crate::run::{Context, Error, milliseconds, notice, parallel, stress};
use crate::toolchain::{Call, Effort, Input, LazyTools, Program};
use crate::units::Limits;

/// How long the search for one wrong solution lasts, unless the user says otherwise.
const SEARCH_SECONDS: f64 = 5.0;
/// A search that fitted fewer runs in that time, as on a busy machine, is made again this many times as long.
const FEWEST_RUNS: u64 = 50;
const LONGER: f64 = 4.0;
/// The sizes that are tried on a slow solution where the statement's largest is not known.
const LARGE_SIZES: [u64; 3] = [1000, 10_000, 100_000];
/// An input within the limit is worth a case if it takes this many times the slowest case, and this long.
const SLOWER: f64 = 2.0;
const NOTICEABLE_MS: f64 = 150.0;

/// Fills in `missing` for each solution that slips through. Returns what kept a search from its end.
pub(super) fn search<'a>(
    context: Context<'a>,
    lazy_tools: &'a LazyTools,
    problems: &mut [PreparedProblem<'a>],
    tried: &mut [Tried],
) -> Result<Vec<Notice>, Error> {
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let mut wanted = Vec::new();
    for (prepared, Tried { check, programs }) in problems.iter_mut().zip(&mut *tried) {
        // A slow solution that a lower limit would stop needs no new case.
        let has_limit = check.advice().is_some_and(|advice| advice.limit_ms.is_some());
        let before = wanted.len();
        for (at, solution) in check.solutions.iter().enumerate() {
            if solution.slips_through() && !(has_limit && solution.required == Required::TimeLimit)
            {
                wanted.extend(programs[at].take().map(|program| (prepared.index, at, program)));
            }
        }
        if wanted.len() > before {
            let problem = Problem::new(for_search(&prepared.problem, check), lazy_tools);
            prepared.problem = problem.or_drafted(&context.corpus.cases, tools.cache());
        }
    }
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let listing = Listing::new(context, Entries::Named(&[]), tools, &[])?;
    let grader = Grader {
        context,
        tools,
        listing: &listing,
        problems,
        recalls_findings: false,
        keeps_programs: true,
        evidence_bytes: 0,
    };
    let found = parallel::map(wanted, |(index, at, program)| {
        let (problem, check) = (&grader.problems[index], &tried[index].check);
        let solution = &check.solutions[at];
        let missing = if problem.problem.solver.is_none()
            || problem.problem.check_search(&context.corpus.cases).is_err()
        {
            Ok(MissingCase::NoSearch)
        } else if solution.required == Required::TimeLimit {
            slowest_input(&grader, problem, check, solution, &program).map_err(|it| it.to_string())
        } else {
            failing_input(&grader, problem, program)
        };
        (index, at, missing)
    });
    let mut notices = Vec::new();
    for (index, at, missing) in found {
        let solution = &mut tried[index].check.solutions[at];
        match missing {
            Ok(missing) => solution.missing = Some(missing),
            Err(why) => notices.push(notice(
                Level::Warning,
                Some(solution.file.as_ref()),
                format!("the search for a case that it fails stopped: {why}"),
            )),
        }
    }
    Ok(notices)
}

/// The problem under the limit that was used. Without a reference, an accepted solution that passes gives the answers.
fn for_search(problem: &Problem<'_>, check: &SolutionsCheck) -> ProblemSpec {
    let mut spec = ProblemSpec::clone(&problem.spec);
    spec.limits.time_ms = check.time_ms;
    if problem.solver.is_none() && spec.drivers.is_empty() {
        let mut right = check.solutions.iter().filter(|it| it.required == Required::Accepted);
        spec.reference = right.find(|it| it.is_as_required()).map(|it| (&it.file).into());
    }
    spec
}

/// The search of `stress`, on a class of one.
fn failing_input(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: Program,
) -> Result<MissingCase, String> {
    let problems = vec![ProblemResult::default(); problem.index + 1];
    let mut built: Vec<_> = (0..problem.index).map(|_| None).collect();
    built.push(Some(Built { program, seems_right: true, start_up: None }));
    let result = SubmissionResult { problems, ..SubmissionResult::default() };
    let mut class = [Graded { result, built, notices: Vec::new() }];
    let mut search = |seconds| {
        let copies = Copies::default();
        let searched = stress::search_class(grader, problem, &class, &copies, seconds, |_| true)?;
        stress::record(grader, problem, searched, &mut class);
        let result = &mut class[0].result.problems[problem.index];
        Ok(match result.counterexample.take() {
            Some(found) => MissingCase::Failing(Box::new(found)),
            None => MissingCase::NotFound(result.search.as_ref().map_or(0, |it| it.inputs)),
        })
    };
    let chosen = grader.context.options.seconds;
    match search(chosen.unwrap_or(SEARCH_SECONDS)) {
        Ok(MissingCase::NotFound(..FEWEST_RUNS)) if chosen.is_none() => {
            search(SEARCH_SECONDS * LONGER)
        }
        outcome => outcome,
    }
}

/// Tries the largest input of each profile that can be a worst case, until one is well past the limit.
fn slowest_input(
    grader: &Grader<'_>,
    prepared: &PreparedProblem<'_>,
    check: &SolutionsCheck,
    solution: &SolutionResult,
    program: &Program,
) -> Result<MissingCase, problem::Error> {
    let (problem, options) = (&prepared.problem, grader.context.options);
    let generator = problem.generator()?;
    let clock = Clock { limit_ms: None, least_good_ms: check.least_limit_ms().unwrap_or(0) };
    let limits = Limits { time_ms: clock.patience_ms(check.time_ms), ..problem.spec.limits };
    let sizes = problem.inputs.max_size().map_or(LARGE_SIZES.to_vec(), |largest| vec![largest]);
    let recipes = sizes.into_iter().flat_map(|size| {
        let recipe =
            move |profile| Recipe { size, seed: options.seed, profile, ..Recipe::default() };
        generator.scale_profiles().into_iter().map(recipe)
    });

    let on_cases = solution.usage.as_ref().map_or(0.0, |usage| usage.time.cpu_ms);
    let limit_ms = program.time_limit_ms(check.time_ms) as f64;
    let mut to_beat = (on_cases * SLOWER).max(NOTICEABLE_MS).min(limit_ms);
    let (mut inputs, mut slowest): (u64, Option<(Recipe, Timed, FoundCase)>) = (0, None);
    for recipe in recipes {
        let Some((input, answer)) = sample(problem, &recipe)? else { continue };
        let run = program.run(&Call::on(
            Input::Text(&input),
            limits_for(limits, &answer),
            Effort::Once,
        ))?;
        inputs += 1;
        let ended = problem::crash(&run).map_or(Verdict::Accepted, |(verdict, _)| verdict);
        let time = verdict::timed(program, ended, milliseconds(run.facts.cpu), limits.time_ms);
        if time.cpu_ms > to_beat {
            let case = FoundCase { problem: problem.spec.name.clone(), input, answer };
            (to_beat, slowest) = (time.cpu_ms, Some((recipe, time, case)));
        }
        if time.stopped {
            break;
        }
    }
    let Some((Recipe { profile, size, .. }, time, case)) = slowest else {
        return Ok(MissingCase::NotFound(inputs));
    };
    let id = options.cache.then(|| case.keep(grader.tools.cache()));
    Ok(MissingCase::Slower { profile, size, time, id })
}

/// The input for `recipe` and its answer, unless that input is not valid.
fn sample(
    problem: &Problem<'_>,
    recipe: &Recipe,
) -> Result<Option<(String, String)>, problem::Error> {
    let input = match problem.generator()?.generate(recipe, Use::Once) {
        Ok(input) if problem.inputs.objection(&input)?.is_none() => input,
        Err(error) if error.is_of_a_program() => return Err(error),
        _ => return Ok(None),
    };
    match problem.solver()?.solve(&input, Use::Once) {
        Err(error) if error.is_rejected_input() && problem.generator()?.is_draft() => Ok(None),
        solved => Ok(Some((input, solved?))),
    }
}
