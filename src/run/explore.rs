//! What `stress` and `scale` share: they judge on generated inputs, for a command of their own or for a rubric.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cases::Outcome;
use super::grader::{Checks, Graded, Grader};
use super::listing::{Entries, Listing};
use super::prepare::{self, Answers, PreparedProblem};
use super::{Context, Error};
use crate::cache::KeyBuilder;
use crate::corpus::ProblemSpec;
use crate::kinds;
use crate::problem::{self, Problem};
use crate::results::{Command, Results};
use crate::toolchain::Program;

/// Runs `checks` on every program, with about `runs` runs each. Then `compare` may look at the class as a whole.
pub(super) fn command(
    context: Context<'_>,
    entries: Entries<'_>,
    command: Command,
    runs: usize,
    checks: Checks,
    compare: impl FnOnce(&Grader<'_>, &mut [Graded]),
) -> Result<Results, Error> {
    let lazy_tools = context.tools(runs, entries.paths());
    let mut problems: Vec<_> = problems_in_play(context, entries)?
        .into_iter()
        .map(|spec| Problem::new(spec, &lazy_tools))
        .collect();
    if problems.iter().all(|problem| problem.can_explore().is_err()) {
        problems.iter().try_for_each(Problem::can_explore)?;
    }
    problems.retain(|problem| problem.can_explore().is_ok());
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let listing = Listing::new(context, entries, tools, &[])?;
    let (mut problems, notices) = prepare::prepare(context, tools, problems, Answers::Stated)?;
    problems.iter_mut().for_each(|problem| problem.checks = checks);
    let grader = Grader {
        context,
        tools,
        listing: &listing,
        problems: &problems,
        gives_marks: false,
        evidence_bytes: 0,
    };
    let mut graded = grader.grade_all(&listing.of_this_shard(context, true));
    compare(&grader, &mut graded);
    let infos = problems.iter().map(|prepared| prepared.problem.spec.info()).collect();
    Ok(listing.results(context, command, infos, graded, notices))
}

/// The corpus's problems. The built-in kinds need no corpus, so they stand in where it has none that fits.
fn problems_in_play(context: Context<'_>, entries: Entries<'_>) -> Result<Vec<ProblemSpec>, Error> {
    let corpus = context.corpus;
    let built_in = || kinds::all().iter().filter_map(|kind| corpus.problem_or_kind(kind.name()));
    let mut known = corpus.problems.clone();
    known.extend(built_in().filter(|kind| corpus.problem(&kind.name).is_none()));
    if !context.options.problems.is_empty() {
        let names: Vec<String> = known.iter().map(|spec| spec.name.clone()).collect();
        if let Some(unknown) = context.options.problems.iter().find(|name| !names.contains(name)) {
            return Err(Error::NoSuchProblem(unknown.clone(), names));
        }
        known.retain(|spec| context.options.problems.contains(&spec.name));
        return Ok(known);
    }
    let before = known.len();
    if entries.narrow(&mut known).is_ok() && known.len() < before {
        return Ok(known);
    }
    let mut specs = if corpus.problems.is_empty() { known } else { corpus.problems.clone() };
    entries.narrow(&mut specs).map(|()| specs)
}

/// What `find` gives for this program. Where it decides a mark it is cached, so that a regrade gives the same one.
pub(super) fn find_or_recall<T: Serialize + DeserializeOwned>(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
    find: impl FnOnce() -> Result<Outcome<T>, problem::Error>,
) -> Result<T, String> {
    if let Some(distrust) = &problem.distrust {
        return Err(distrust.clone());
    }
    let (cache, options) = (grader.tools.cache(), grader.context.options);
    let recall = || {
        if !grader.gives_marks {
            return Ok(find()?.value);
        }
        let mut key = KeyBuilder::new(std::any::type_name::<T>());
        key.key(program.identity()).key(problem.problem.identity()?);
        let key = key.value(&(options.seed, options.seconds)).finish();
        if let Some(known) = cache.get(key) {
            return Ok(known);
        }
        let Outcome { value, is_repeatable } = find()?;
        if is_repeatable {
            cache.put(key, &value);
        }
        Ok(value)
    };
    recall().map_err(|error: problem::Error| error.to_string())
}
