//! What `stress` and `scale` share: they judge on generated inputs, for a command of their own or for a rubric.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cases::Outcome;
use super::grader::{Checks, Graded, Grader};
use super::listing::{Entries, Listing};
use super::prepare::{self, Answers, PreparedProblem};
use super::{Context, Error, notice};
use crate::cache::{Key, KeyBuilder};
use crate::corpus::ProblemSpec;
use crate::kinds;
use crate::problem::{self, Problem};
use crate::results::{Command, Level, ProblemInfo, Results};

/// Runs `checks` on every program. Then `compare` may look at the class as a whole.
pub(super) fn command(
    context: Context<'_>,
    entries: Entries<'_>,
    command: Command,
    checks: impl Fn(&Problem<'_>) -> Checks,
    compare: impl FnOnce(&Grader<'_>, &mut [Graded], &mut [ProblemInfo]),
) -> Result<Results, Error> {
    let lazy_tools = context.tools(entries.paths());
    let specs = problems_in_play(context, entries)?;
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let mut problems: Vec<_> = specs
        .into_par_iter()
        .map(|spec| {
            Problem::new(spec, &lazy_tools).or_drafted(&context.corpus.cases, tools.cache())
        })
        .collect();
    let mut refusals = Vec::new();
    problems.retain(|problem| {
        problem.check_search(&context.corpus.cases).map_err(|why| refusals.push(why)).is_ok()
    });
    if problems.is_empty() && !refusals.is_empty() {
        return Err(refusals.remove(0).into());
    }
    let left_out = refusals.into_iter().map(|why| notice(Level::Warning, None, why));
    let listing = Listing::new(context, entries, tools, &[])?;
    let (mut problems, mut notices) = prepare::prepare(context, tools, problems, Answers::Stated)?;
    problems.iter_mut().for_each(|problem| problem.checks = checks(&problem.problem));
    let grader = Grader {
        context,
        tools,
        listing: &listing,
        problems: &problems,
        recalls_findings: false,
        keeps_programs: command == Command::Stress,
        evidence_bytes: 0,
    };
    let mut graded = grader.grade_all(&listing.of_this_shard(context, true));
    let mut infos: Vec<_> = problems.iter().map(|prepared| prepared.problem.spec.info()).collect();
    compare(&grader, &mut graded, &mut infos);
    notices.extend(left_out);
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

/// What `find` gives for these `programs`, or gave before if the grader recalls findings.
pub(super) fn find_or_recall<T: Serialize + DeserializeOwned>(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    purpose: &str,
    programs: Key,
    find: impl FnOnce() -> Result<Outcome<T>, problem::Error>,
) -> Result<T, String> {
    if let Some(distrust) = &problem.distrust {
        return Err(distrust.clone());
    }
    let (cache, options) = (grader.tools.cache(), grader.context.options);
    let recall = || {
        if !grader.recalls_findings {
            return Ok(find()?.value);
        }
        let mut key = KeyBuilder::new(purpose);
        key.key(programs).key(problem.problem.identity()?);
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
