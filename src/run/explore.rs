//! What `stress` and `scale` share: they judge on generated inputs, for a command of their own or for a rubric.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::class::Class;
use super::roster::{Entries, Roster};
use super::trials::{self, Trials};
use super::{Context, Error};
use crate::cache::KeyBuilder;
use crate::corpus::ProblemSpec;
use crate::kinds;
use crate::problem::{self, Problem};
use crate::results::{Command, Results};
use crate::toolchain::Program;

/// Sets up the class for `work`, which makes about `runs` runs of each program.
pub(super) fn command(
    context: Context<'_>,
    entries: Entries<'_>,
    command: Command,
    runs: usize,
    work: impl FnOnce(&Class<'_>, &[Trials<'_>]),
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
    let roster = Roster::new(context, entries, tools)?;
    let class = Class::new(context, tools, &roster, &problems, true);
    work(&class, &trials::prepare(&class, true)?);
    Ok(class.results(command, problems.iter().map(|it| it.spec.info()).collect(), |_, _| {}))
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

/// What `find` gave for this program and problem before, so that a regrade repeats neither the work nor its chance.
///
/// `find` also says whether its outcome may be kept.
pub(super) fn remembered<T: Serialize + DeserializeOwned>(
    class: &Class<'_>,
    problem: &Problem<'_>,
    program: &Program,
    find: impl FnOnce() -> Result<(T, bool), problem::Error>,
) -> Result<T, problem::Error> {
    let (cache, options) = (class.tools.cache(), class.context.options);
    let mut key = KeyBuilder::new(std::any::type_name::<T>());
    let key = key
        .key(program.identity())
        .key(problem.exploring_identity()?)
        .value(&(options.seed, options.seconds))
        .finish();
    if let Some(known) = cache.get(key) {
        return Ok(known);
    }
    let (found, keep) = find()?;
    if keep {
        cache.put(key, &found);
    }
    Ok(found)
}
