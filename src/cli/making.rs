//! The commands that make text or files: `solve`, `gen`, `export`, `init` and `schema`.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::path::Path;

use super::args::{Export, ExportAs, Generate, SchemaOf, Solve};
use super::flags::Source;
use super::{Status, generate};
use crate::corpus::{
    self, Corpus, ExportFormat, Exported, NewCase, NewInput, ProblemSpec, Selection,
};
use crate::kinds::{self, Recipe, Settings, SolveError};
use crate::problem::{Problem, Use};
use crate::report;
use crate::run::{self, Context, Options};
use crate::text;

/// A generated case states an answer up to this long. A longer one is pinned by a snapshot.
const STATED_ANSWER: usize = 64 << 10;

pub(super) fn solve(Solve { kind, file, set, source }: Solve) -> Status {
    let file = file.filter(|file| file != "-");
    let name = file.as_ref().map_or("<stdin>".into(), |file| file.display().to_string());
    let (corpus, mut spec) = find(&kind, &source)?;
    spec.options.extend(set);
    let built_in = spec.kind.filter(|_| spec.reference.is_none()).and_then(kinds::find);
    built_in.map(|kind| kind.check_options(&spec.options)).transpose()?;
    let bytes = file
        .as_deref()
        .map_or_else(text::Source::stdin, text::Source::open)
        .map_err(|error| format!("cannot read {name}: {error}"))?;
    let Some(built_in) = built_in else {
        let answer = with_problem(&corpus, &source, spec, |problem| {
            Ok(problem.solver()?.solve(&text::clean(&bytes), Use::Once)?)
        })?;
        return print(answer.as_bytes());
    };
    let solved =
        built_in.solve(&text::decode(&bytes), &spec.options, &mut unbuffered_stdout()?).map(drop);
    // Leaving unmaps it faster.
    std::mem::forget(bytes);
    match solved {
        Ok(()) => Ok(0),
        Err(SolveError::Input(fault)) => {
            Err(format!("{name}:{}: {}", fault.line, fault.message()).into())
        }
        Err(SolveError::Options(fault)) => Err(fault.into()),
        Err(SolveError::Write(fault)) => Err(fault.into()),
    }
}

pub(super) fn generate(
    Generate { kind, problem, size, seed, mut profile, into, set, case, mut source }: Generate,
) -> Status {
    source.cases = source.cases.or(into.clone());
    let (corpus, mut spec) = find(&kind.or(problem).unwrap_or_default(), &source)?;
    let built_in = spec.kind.and_then(kinds::find);
    let is_option = |(key, _): &(String, String)| {
        built_in.is_some_and(|kind| kind.about().options.iter().any(|option| option.name == key))
    };
    let (options, settings): (Settings, Settings) = set.into_iter().partition(is_option);
    spec.options.extend(options);
    built_in.map(|kind| kind.check_options(&spec.options)).transpose()?;
    let recipe = Recipe { size: size[0], seed, profile: None, settings };
    if let Some(folder) = into {
        let add =
            |problem: &Problem<'_>| generate::into(&folder, problem, &recipe, &size, &profile);
        return with_problem(&corpus, &source, spec, add);
    } else if size.len() > 1
        || profile.len() > 1
        || profile == [generate::ALL] && !spec.profiles.contains(&profile[0])
    {
        return Err(
            "several sizes or profiles make several cases; say where with --into DIR".into()
        );
    }
    let recipe = Recipe { profile: profile.pop(), ..recipe };
    spec.check_recipe(&recipe)?;
    with_problem(&corpus, &source, spec, |problem| {
        let input = problem.generator()?.generate(&recipe, Use::Once)?;
        let Some(folder) = case else { return print(input.as_bytes()) };
        let (spec, answer) = (&problem.spec, problem.solver()?.solve(&input, Use::Once)?);
        // Outside `cases` or `tests`, nothing says where the corpus starts, and so where its snapshots go.
        let root = Corpus::settings(&folder)?.root;
        let has_root =
            std::path::absolute(root)?.file_name() != std::path::absolute(&folder)?.file_name();
        let expected =
            Some(answer.as_str()).filter(|answer| answer.len() <= STATED_ANSWER || !has_root);
        let input = NewInput::Recipe(&recipe);
        corpus::write_case(
            &folder,
            &NewCase {
                kind: spec.kind,
                problem: Some(&spec.name),
                options: &spec.options,
                description: None,
                input,
                expected,
            },
        )?;
        say("wrote", &folder)?;
        if expected.is_none() {
            let corpus = Corpus::load(&folder, &Selection::default())?;
            let snapshots = corpus::snapshot::Snapshots::open(&corpus)?;
            for case in &corpus.cases {
                snapshots.accept(case, &corpus::snapshot::pin(&answer))?;
                say("wrote", &snapshots.path(case))?;
            }
        }
        Ok(0)
    })
}

pub(super) fn export(
    Export { to, students, format, hidden, selection, source }: Export,
    locale: Option<report::Locale>,
) -> Status {
    let options = source.options();
    let corpus = Corpus::load(&options.cases, &selection.resolve())?;
    if let Some(broken) = corpus.broken.first() {
        return Err(format!("the case {} cannot be read; run `cotejo check`", broken.name).into());
    }
    if students {
        warn(&corpus)?;
        return super::students::export(corpus, &options, &to, locale);
    }
    let (cases, left_out): (Vec<_>, Vec<_>) = corpus
        .cases
        .iter()
        .filter(|case| !case.reference_only)
        .partition(|case| hidden || !case.hidden);
    let is_zip = to.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let format = if format.map_or(is_zip, |format| format == ExportAs::Hackerrank) {
        ExportFormat::HackerRank
    } else {
        ExportFormat::Pairs
    };
    let first = match cases.first() {
        None if !left_out.is_empty() => {
            return Err("every case is hidden; --hidden exports them".into());
        }
        first => first.ok_or_else(|| corpus.no_cases(&options.cases))?,
    };
    if let Some(case) = cases.iter().find(|it| !it.arguments.is_empty() || !it.files.is_empty()) {
        return Err(format!(
            "the case {} has arguments or files, which an export would lose",
            case.name
        )
        .into());
    }
    warn(&corpus)?;
    if format == ExportFormat::HackerRank && cases.iter().any(|case| case.problem != first.problem)
    {
        return Err(format!(
            "a HackerRank zip holds one problem; pass --problem with one of: {}",
            corpus.all_problems.join(", ")
        )
        .into());
    }
    let tools = context(&corpus, &options).tools(&[]);
    let problems: Vec<_> =
        corpus.problems.iter().map(|spec| Problem::new(spec.clone(), &tools)).collect();
    let snapshots = corpus::snapshot::Snapshots::open(&corpus)
        .map_err(|error| run::Error::Snapshots(corpus.snapshots.clone(), error))?;
    let exported = cases.iter().map(|case| -> Result<Exported, Box<dyn Error>> {
        let problem = problems
            .iter()
            .find(|problem| problem.spec.name == case.problem)
            .expect("every case has its problem");
        let (input, answer) = run::texts(problem, case, &snapshots)
            .map_err(|error| format!("{}: {error}", case.name))?;
        // A pair's problem is its top folder.
        let folder = format!("{}/", case.problem);
        Ok(Exported {
            name: format!("{folder}{}", case.name.strip_prefix(&folder).unwrap_or(&case.name)),
            input,
            answer,
        })
    });
    let count = corpus::export(&to, format, exported)?;
    say(&format!("wrote {count} cases to"), &to)?;
    if !left_out.is_empty() {
        writeln!(io::stdout(), "left out {} hidden; --hidden exports them too", left_out.len())?;
    }
    Ok(0)
}

pub(super) fn init(folder: &Path) -> Status {
    let started = corpus::init(folder)?;
    started.written.iter().try_for_each(|file| say("wrote", file))?;
    started.left.iter().try_for_each(|file| say("left as it was:", file))?;
    print(b"\nNext, in that folder:\n  cotejo check\n  cotejo export --students handout.zip\n  cotejo grade submissions\n")
}

pub(super) fn schema(file: SchemaOf) -> Status {
    let schema = match file {
        SchemaOf::Case => corpus::schema::case(),
        SchemaOf::Config => corpus::schema::config(),
    };
    print(format!("{schema:#}\n").as_bytes())
}

/// A kind by its own name needs no file read, and no file can change what it does.
fn find(name: &str, source: &Source) -> Result<(Corpus, ProblemSpec), Box<dyn Error>> {
    if let Some(kind) = kinds::find(name).filter(|_| source.cases.is_none()) {
        return Ok((
            Corpus::default(),
            ProblemSpec {
                name: name.to_owned(),
                kind: Some(kind.name()),
                ..ProblemSpec::default()
            },
        ));
    }
    let corpus = Corpus::settings(&source.options().cases)?;
    warn(&corpus)?;
    match corpus.problem_or_kind(name) {
        Some(spec) => Ok((corpus, spec)),
        None => {
            let known = kinds::all()
                .iter()
                .map(|kind| kind.name().to_owned())
                .chain(corpus.problems.into_iter().map(|spec| spec.name));
            Err(corpus::LoadError::UnknownProblem { name: name.to_owned(), known: known.collect() }
                .into())
        }
    }
}

/// Shows what is wrong with the corpus, for a command that has no report to say it in.
fn warn(corpus: &Corpus) -> io::Result<()> {
    corpus.notices.iter().try_for_each(|notice| {
        let file = report::plain(notice.file.as_deref().unwrap_or_default());
        writeln!(io::stderr(), "warning: {file}: {}", report::plain(&notice.message))
    })
}

fn context<'a>(corpus: &'a Corpus, options: &'a Options) -> Context<'a> {
    Context { corpus, options, events: &|_| {} }
}

fn with_problem<T>(
    corpus: &Corpus,
    source: &Source,
    spec: ProblemSpec,
    work: impl FnOnce(&Problem<'_>) -> Result<T, Box<dyn Error>>,
) -> Result<T, Box<dyn Error>> {
    let tools = context(corpus, &source.options()).tools(&[]);
    work(&Problem::new(spec, &tools))
}

/// The standard one looks for line ends in everything that it is given.
fn unbuffered_stdout() -> io::Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

fn print(bytes: &[u8]) -> Status {
    Ok(unbuffered_stdout()?.write_all(bytes).map(|()| 0)?)
}

pub(super) fn say(what: &str, path: &Path) -> io::Result<()> {
    writeln!(
        io::stdout(),
        "{what} {}",
        report::plain(&path.strip_prefix(".").unwrap_or(path).display().to_string())
    )
}
