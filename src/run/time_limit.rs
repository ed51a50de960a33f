//! Works out the time limit of a Kattis package that states none, from its accepted solutions.

use std::path::{Path, PathBuf};

use super::prepare::{self, Answers};
use super::{Context, Error, Options, notice, solutions};
use crate::corpus::{Corpus, Package, ProblemSpec, Selection, TimeLimit, Timing};
use crate::problem::Problem;
use crate::results::{Level, Notice};

/// Gives each such problem of `corpus` its limit, and returns what to tell the teacher about it.
pub fn derive_time_limits(corpus: &mut Corpus, options: &Options) -> Result<Vec<Notice>, Error> {
    let mut notices = Vec::new();
    for spec in corpus.problems.clone() {
        let Some(package) = &spec.package else { continue };
        let TimeLimit::Derived(timing) = package.time else { continue };
        if !corpus.cases.iter().any(|case| case.problem == spec.name) {
            continue;
        }
        let slowest = slowest_solution(corpus, options, &spec, package)?;
        let slowest = slowest.as_ref().map(|(path, cpu_ms)| (path.as_path(), *cpu_ms));
        let time_ms = slowest.map_or(spec.limits.time_ms, |(_, cpu_ms)| timing.limit_ms(cpu_ms));
        corpus.set_time_limit(&spec.name, time_ms);
        let message = explanation(&spec.name, time_ms, timing, slowest);
        notices.push(notice(Level::Warning, None, message));
    }
    Ok(notices)
}

fn explanation(name: &str, time_ms: u64, timing: Timing, slowest: Option<(&Path, f64)>) -> String {
    let why = match slowest {
        None => "it has no accepted solution that passes here".to_owned(),
        Some((path, cpu_ms)) => format!(
            "{} times the {:.2} s of {}, rounded up",
            timing.multiplier,
            cpu_ms / 1000.0,
            path.file_name().unwrap_or_default().display()
        ),
    };
    let seconds = time_ms as f64 / 1000.0;
    format!(
        "`{name}` states no time limit, so it has {seconds} s: {why}. Set `time` in cotejo.toml to choose it yourself"
    )
}

/// The slowest of the accepted solutions that pass every case here, and the CPU time of its slowest case.
///
/// The cache keeps the runs, so that a regrade has the same limit, and so has `check`.
fn slowest_solution(
    corpus: &Corpus,
    options: &Options,
    spec: &ProblemSpec,
    package: &Package,
) -> Result<Option<(PathBuf, f64)>, Error> {
    // A run on some of the cases must get the same limit as a run on all.
    let is_part = corpus.filtered || corpus.root.starts_with(package.folder.join("data"));
    let load = || {
        let start =
            if package.folder.starts_with(&corpus.root) { &corpus.root } else { &package.folder };
        let selection = Selection { problems: vec![spec.name.clone()], ..Selection::default() };
        Corpus::load(&start.join("."), &selection).map_err(|it| Error::Nothing(it.to_string()))
    };
    let whole = is_part.then(load).transpose()?;
    let chosen = Context { corpus, options, events: &|_| {} };
    let context = Context { corpus: whole.as_ref().unwrap_or(corpus), ..chosen };
    let lazy_tools = solutions::tools(chosen);
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let problem = Problem::new(spec.clone(), &lazy_tools);
    let (prepared, _) = prepare::prepare(context, tools, vec![problem], Answers::Stated)?;

    let check = solutions::accepted(context, tools, &prepared[0]);
    Ok(check.slowest_accepted().map(|(solution, cpu_ms)| ((&solution.file).into(), cpu_ms)))
}
