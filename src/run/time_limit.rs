//! Works out the time limit of a Kattis package that states none, from its accepted solutions.

use std::path::Path;

use super::prepare::{self, Answers, PreparedProblem, Ready};
use super::{Context, Error, Options, milliseconds, notice, parallel};
use crate::cache::KeyBuilder;
use crate::corpus::{Corpus, Expected, Package, ProblemSpec, Selection, TimeLimit, Timing};
use crate::problem::{self, Problem};
use crate::results::{Level, Notice};
use crate::toolchain::{Call, Effort, Tools};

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
fn slowest_solution<'p>(
    corpus: &Corpus,
    options: &Options,
    spec: &ProblemSpec,
    package: &'p Package,
) -> Result<Option<(&'p Path, f64)>, Error> {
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
    let lazy_tools = chosen.tools(&[]);
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let problem = Problem::new(spec.clone(), &lazy_tools);
    let (prepared, _) = prepare::prepare(context, tools, vec![problem], Answers::Stated)?;

    let accepted = package.solutions.iter().filter(|it| it.expected == Expected::Accepted);
    let timed = parallel::map(accepted, |solution| {
        let path = solution.program.path.as_path();
        // One that cannot be built or run here says nothing about the limit.
        Some((path, slowest_case(path, &prepared[0], tools).ok()??))
    });
    Ok(timed.into_iter().flatten().max_by(|a, b| a.1.total_cmp(&b.1)))
}

/// `None` if the solution fails a case. The cache keeps the outcome, so that a regrade has the same limit.
fn slowest_case(
    solution: &Path,
    problem: &PreparedProblem<'_>,
    tools: &Tools,
) -> Result<Option<f64>, problem::Error> {
    let Ok(build) = problem::read_program(solution, tools) else { return Ok(None) };
    let Ok(program) = tools.builder.build(&build)? else { return Ok(None) };
    let cases: Vec<&Ready<'_>> = problem.cases.iter().flat_map(|case| &case.ready).collect();
    let journal = tools.cache().journal(KeyBuilder::new("timing").key(program.identity()).finish());
    let mut all = KeyBuilder::new("timed cases");
    let key = cases.iter().fold(&mut all, |key, case| key.key(case.identity)).finish();
    if let Some(known) = journal.get(key) {
        return Ok(known);
    }
    let mut slowest = None;
    for case in cases {
        let call = Call::on(case.input.as_input(), case.limits, Effort::Once);
        let run = case.given.with(call, |call| program.run(call))?;
        if case.judge.run(&|| case.input.read(), &case.answer.read()?, &run)?.is_some() {
            slowest = None;
            break;
        }
        slowest = Some(milliseconds(run.facts.cpu).max(slowest.unwrap_or(0.0)));
    }
    journal.put(key, &slowest);
    Ok(slowest)
}
