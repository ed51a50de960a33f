//! `export --students`: gathers what students may have, and writes their copy of the corpus.

use std::io::{self, Write};
use std::path::Path;

use super::{Status, output};
use crate::corpus::snapshot::Snapshots;
use crate::corpus::students::{Sources, StudentsCopy};
use crate::corpus::{Corpus, ProblemSpec};
use crate::problem::{self, Problem};
use crate::report::{self, Locale};
use crate::results::Level;
use crate::run::{self, Context, Options};
use crate::toolchain::LazyTools;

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
    let root = std::path::absolute(&corpus.root)?;
    if std::path::absolute(to)?.starts_with(&root) && root != std::env::current_dir()? {
        return Err(
            "the copy would lie among your cases, and double them; choose another place".into()
        );
    }
    for notice in run::derive_time_limits(&mut corpus, options)? {
        writeln!(io::stderr(), "warning: {}", report::plain(&notice.message))?;
    }
    let corpus = &corpus;
    let tools = Context { corpus, options, events: &|_| {} }.tools(&[]);
    let snapshots = Snapshots::open(corpus)
        .map_err(|error| run::Error::Snapshots(corpus.snapshots.clone(), error))?;

    let mut copy = StudentsCopy::new(corpus, to)?;
    let mut programs = Vec::new();
    for spec in &corpus.problems {
        let (checker, drivers) = judges_of(spec, &tools)?;
        copy.add_problem(spec, &checker, &drivers)?;
        programs.extend(checker.iter().chain(&drivers).map(|(name, _)| name.clone()));
        let problem = Problem::new(spec.clone(), &tools);
        let own = corpus.cases.iter().filter(|case| case.problem == spec.name);
        for case in own.filter(|case| StudentsCopy::takes(case)) {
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
    writeln!(out, "wrote {count} cases to {}, and left out {hidden} hidden", report::plain(&to))?;
    if !programs.is_empty() {
        let programs = report::plain(&programs.join(", ")).to_string();
        writeln!(out, "students need these programs of yours, and can read them: {programs}")?;
    }
    Ok(0)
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
