//! `export --students`: gathers what students may have, and writes their copy of the corpus.

use std::io::{self, Write};
use std::path::Path;

use super::{Status, output};
use crate::corpus::snapshot::Snapshots;
use crate::corpus::students::{Sources, StudentsCopy};
use crate::corpus::{Case, Corpus, Input, ProblemSpec};
use crate::problem::{self, Problem};
use crate::report::{self, Locale};
use crate::results::Level;
use crate::run::{self, Context, Options};
use crate::toolchain::LazyTools;

/// Students can try every seed below this one.
const UNGUESSABLE_SEED: u64 = 1_000_000;

pub(super) fn export(
    mut corpus: Corpus,
    options: &Options,
    to: &Path,
    locale: Option<Locale>,
) -> Status {
    if let Some(fault) = corpus.notices.iter().find(|notice| notice.level == Level::Error) {
        return Err(
            format!("{}: {}", fault.file.as_deref().unwrap_or_default(), fault.message).into()
        );
    } else if corpus.cases.is_empty() {
        return Err(corpus.no_cases(&options.cases).into());
    } else if !corpus.cases.iter().any(StudentsCopy::takes) {
        return Err("every case is hidden, so students would have nothing to test with".into());
    }
    for notice in run::derive_time_limits(&mut corpus, options)? {
        writeln!(io::stderr(), "warning: {}", report::plain(&notice.message))?;
    }
    let corpus = &corpus;
    let tools = Context { corpus, options, events: &|_| {} }.tools(&[]);
    let snapshots = Snapshots::open(corpus)
        .map_err(|error| run::Error::Snapshots(corpus.snapshots.clone(), error))?;

    // `--problem` leaves out exercises that are still to be published, and their programs are secret too.
    let settings = Corpus::settings(&options.cases)?;
    let left_out = settings.problems.iter().filter(|spec| corpus.problem(&spec.name).is_none());
    let course: Vec<_> = corpus.problems.iter().chain(left_out).collect();
    let mut copy = StudentsCopy::new(corpus, &course, to)?;
    if corpus.problems.iter().any(|spec| spec.checker.is_some()) {
        note_helpers(&mut copy, &course, &tools)?;
    }
    let mut programs = Vec::new();
    for spec in &corpus.problems {
        let own = corpus.cases.iter().filter(|case| case.problem == spec.name);
        let visible: Vec<_> = own.filter(|case| StudentsCopy::takes(case)).collect();
        // Students could not test it, and it may be an exam's.
        if visible.is_empty() {
            writeln!(
                io::stderr(),
                "warning: left out `{}`, which has no visible case; to publish it, put a case where it is not hidden",
                report::plain(&spec.name)
            )?;
            continue;
        }
        let (checker, drivers) = judges_of(spec, &tools)?;
        copy.add_problem(spec, &checker, &drivers)?;
        programs.extend(checker.iter().chain(&drivers).map(|(name, _)| name.clone()));
        let problem = Problem::new(spec.clone(), &tools);
        for case in visible {
            let (input, answer) = run::texts(&problem, case, &snapshots)
                .map_err(|error| format!("{}: {error}", case.name))?;
            copy.add_case(case, &input, &answer)?;
        }
    }
    let chosen = locale.map(|locale| if locale == Locale::Es { "es" } else { "en" });
    let written = copy.finish(chosen.or(corpus.locale.as_deref()))?;
    let hidden = corpus.cases.iter().filter(|case| case.hidden && !case.reference_only).count();
    copy.keep(&report::handout(
        &written,
        hidden > 0,
        output::locale(locale, corpus.locale.as_deref()),
    ))?;

    let (mut out, to) = (io::stdout(), to.display().to_string());
    let count = written.cases.len();
    let cases = if count == 1 { "case" } else { "cases" };
    writeln!(out, "wrote {count} {cases} to {}, and left out {hidden} hidden", report::plain(&to))?;
    if !programs.is_empty() {
        let programs = report::plain(&programs.join(", ")).to_string();
        writeln!(out, "students need these programs of yours, and can read them: {programs}")?;
    }
    let guessable: Vec<_> = corpus
        .cases
        .iter()
        .filter(|case| can_be_guessed(corpus, case))
        .map(|it| &*it.name)
        .collect();
    if !guessable.is_empty() {
        writeln!(
            io::stderr(),
            "warning: students can generate these hidden cases again; give each a random `seed` of ten digits: {}",
            report::plain(&guessable.join(", "))
        )?;
    }
    Ok(0)
}

/// Whether `case` is hidden, yet a kind or a description, which students have, makes it from a small seed.
fn can_be_guessed(corpus: &Corpus, case: &Case) -> bool {
    let has_own_generator = corpus.problem(&case.problem).is_some_and(|it| it.generator.is_some());
    let has_small_seed = matches!(&case.input, Input::Generated(it) if it.seed < UNGUESSABLE_SEED);
    case.hidden && !case.reference_only && has_small_seed && !has_own_generator
}

/// Tells `copy` the files that each reference and solution is built from.
fn note_helpers(
    copy: &mut StudentsCopy<'_>,
    course: &[&ProblemSpec],
    tools: &LazyTools,
) -> Result<(), String> {
    let tools = tools.as_ref().map_err(ToString::to_string)?;
    for spec in course {
        let solutions = spec.all_solutions().into_iter().map(|solution| &solution.program.path);
        for path in spec.reference.iter().chain(solutions) {
            // One in a language that is not set up shares nothing with a checker that is.
            let Ok(build) = problem::read_program(path, tools) else { continue };
            build.sources.files.values().for_each(|text| copy.note_helper(path, text));
        }
    }
    Ok(())
}

/// The sources of a problem's checker, the one that it starts at first, and those of its drivers.
fn judges_of(spec: &ProblemSpec, tools: &LazyTools) -> Result<(Sources, Sources), String> {
    if spec.checker.is_none() && spec.drivers.is_empty() {
        return Ok(Default::default());
    }
    let tools = tools.as_ref().map_err(ToString::to_string)?;
    let mut checker = Sources::new();
    if let Some((path, _)) = &spec.checker {
        let build = problem::read_program(path, tools)
            .map_err(|cause| format!("cannot read the checker {}: {cause}", path.display()))?;
        checker.extend(build.sources.files.clone());
        checker.sort_by_key(|(name, _)| *name != build.sources.start);
    }
    Ok((checker, problem::read_drivers(spec, tools)?))
}
