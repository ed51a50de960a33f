//! Gathers a class's sources for `copies` to compare. Builds nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::listing::{Entries, Listing};
use super::{Context, Error, parallel};
use crate::cache::KeyBuilder;
use crate::copies::{Class, Copies, Source, Work, compare};
use crate::corpus::ProblemSpec;
use crate::problem::read_drivers;
use crate::results::Trouble;
use crate::submission::{Choice, Index, Sources, Submission, Wanted, is_named_for};
use crate::toolchain::Tools;
use crate::units::Bytes;

/// The most source that is compared for one submission, far above any course's.
const MOST_SOURCE: Bytes = Bytes::mib(4);

/// What `cotejo copies` is asked to compare.
pub struct Request<'a> {
    /// A folder or zip of submissions.
    pub class: &'a PathBuf,
    /// Earlier classes and known solutions.
    pub past: &'a [PathBuf],
    /// Files, folders and archives of code that the teacher gave out.
    pub templates: &'a [PathBuf],
    /// The problems to compare. With none, whole submissions are.
    pub problems: &'a [ProblemSpec],
}

/// A problem, with its drivers' files. Where it has any, a student's program may be a file without `main`.
struct Problem<'a> {
    spec: &'a ProblemSpec,
    drivers: Vec<(String, String)>,
}

fn with_drivers<'a>(
    specs: impl Iterator<Item = &'a ProblemSpec>,
    tools: &Tools,
) -> Vec<Problem<'a>> {
    // A driver that cannot be read is for `check` and `grade` to report.
    specs
        .map(|spec| Problem { spec, drivers: read_drivers(spec, tools).unwrap_or_default() })
        .collect()
}

/// The name of a submission that could not be opened, and why.
pub type Unopened = (String, Trouble);

/// Reads all that `request` names.
pub fn gather(
    context: Context<'_>,
    request: &Request<'_>,
) -> Result<(Class, Vec<Unopened>), Error> {
    let tools = context.tools(&[]);
    let tools = tools.as_ref().map_err(Clone::clone)?;
    let list = |entries| Listing::new(context, entries, tools, &[]);
    let problems = with_drivers(request.problems.iter(), tools);

    let listing = list(Entries::Class(request.class))?;
    let mut students = listing.of_this_shard(context, false);
    // The template or an earlier term may lie in the class's folder.
    let given = request.past.iter().chain(request.templates);
    let given: Vec<PathBuf> = given.filter_map(|path| path.canonicalize().ok()).collect();
    students.retain(|it| {
        given.is_empty() || !it.path.canonicalize().is_ok_and(|it| given.contains(&it))
    });
    let (mut class, mut unopened) = read_class(context, &listing, &students, &problems);

    for path in request.past {
        let listing = list_past(context, path, tools)?;
        let earlier = listing.of_this_shard(context, false);
        let (Class { works, .. }, troubles) = read_class(context, &listing, &earlier, &problems);
        unopened.extend(
            troubles.into_iter().map(|(name, why)| (path.join(name).display().to_string(), why)),
        );
        if works.iter().all(|work| work.programs.iter().all(Vec::is_empty)) {
            return Err(Error::Nothing(format!(
                "{} holds no program to compare with",
                path.display()
            )));
        }
        for (work, submission) in works.into_iter().zip(earlier) {
            // Its path, since a student who repeats the course has one name in both terms.
            let name = if submission.path == *path { path.clone() } else { path.join(&work.name) };
            let name = name.display().to_string();
            if class.works.iter().all(|other| other.name != name) {
                class.works.push(Work { name, past: true, ..work });
            }
        }
    }
    for path in request.templates {
        let listing = list(Entries::Named(std::slice::from_ref(path)))?;
        let unusable = |why: String| {
            Error::Nothing(format!("cannot use the template {}: {why}", path.display()))
        };
        for template in listing.of_this_shard(context, false) {
            let files = listing.open(template).map_err(|it| unusable(it.to_string()))?.files;
            if files.is_empty() {
                return Err(unusable("it holds no source file".to_owned()));
            }
            class.template.extend(files.into_iter().map(|(path, text)| Source { path, text }));
        }
    }
    Ok((class, unopened))
}

/// What stands out in a class that has just been graded. A regrade of the same sources reads it from the cache.
pub(super) fn of_class(
    context: Context<'_>,
    tools: &Tools,
    listing: &Listing<'_>,
    specs: &[&ProblemSpec],
) -> Copies {
    let problems = &with_drivers(specs.iter().copied(), tools);
    let students = listing.of_this_shard(context, false);
    let mut key = KeyBuilder::new("copies");
    key.value(&context.corpus.all_problems).value(&listing.extensions());
    for problem in problems {
        key.value(&(&problem.spec.name, &problem.spec.entry, &problem.drivers));
    }
    for (student, digest) in students.iter().zip(parallel::map(&students, |it| listing.digest(it)))
    {
        let chosen = (0..problems.len()).map(|at| listing.decisions.file(&student.name, at));
        key.bytes(&student.name).key(digest).value(&chosen.collect::<Vec<_>>());
    }
    tools.cache().get(key.finish()).unwrap_or_else(|| {
        let copies = compare(&read_class(context, listing, &students, problems).0, |_| {});
        tools.cache().put(key.finish(), &copies);
        copies
    })
}

/// `path` is a class, unless it is one file or has files named after the problems at its top.
fn list_past<'a>(
    context: Context<'_>,
    path: &PathBuf,
    tools: &'a Tools,
) -> Result<Listing<'a>, Error> {
    let is_zip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    if path.is_dir() || is_zip {
        let listing = Listing::new(context, Entries::Class(path), tools, &[])?;
        let is_a_problem =
            |entry: &Path| context.corpus.all_problems.iter().any(|it| is_named_for(entry, it));
        if !listing.of_this_shard(context, false).iter().any(|entry| is_a_problem(&entry.path)) {
            return Ok(listing);
        }
    }
    Listing::new(context, Entries::Named(std::slice::from_ref(path)), tools, &[])
}

fn read_class(
    context: Context<'_>,
    listing: &Listing<'_>,
    submissions: &[&Submission],
    problems: &[Problem<'_>],
) -> (Class, Vec<Unopened>) {
    let read = parallel::map(submissions, |submission| {
        let opened = listing.open(submission);
        let trouble = opened.as_ref().err().map(|why| (submission.name.clone(), why.clone()));
        let sources = opened.unwrap_or_default();
        let files = sources.files.clone();
        let programs = match problems {
            [] => vec![files.keys().cloned().collect()],
            _ => program_files(context, listing, submission, sources, problems),
        };
        (work(submission.name.clone(), files, programs), trouble)
    });
    let (works, troubles): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let mut names: Vec<String> = problems.iter().map(|problem| problem.spec.name.clone()).collect();
    names.extend(names.is_empty().then(String::new));
    (Class { problems: names, works, ..Class::default() }, troubles.into_iter().flatten().collect())
}

/// The paths of each problem's program.
fn program_files(
    context: Context<'_>,
    listing: &Listing<'_>,
    submission: &Submission,
    sources: Sources,
    problems: &[Problem<'_>],
) -> Vec<BTreeSet<String>> {
    let index = Index::new(sources);
    let files = |(at, Problem { spec, drivers }): (usize, &Problem<'_>)| {
        let wanted = Wanted {
            barred: &[],
            problem: &spec.name,
            entry: spec.entry.as_deref(),
            all_problems: &context.corpus.all_problems,
            alone: problems.len() == 1,
            extensions: listing.extensions(),
            drivers,
            named: listing.decisions.file(&submission.name, at),
        };
        match index.choose(&wanted) {
            Choice::Candidates(all) => {
                all.into_iter().flat_map(|it| it.files.into_keys()).collect()
            }
            Choice::Unrunnable(all) => all.into_iter().map(|it| it.file).collect(),
            Choice::Missing | Choice::Failed(_) => BTreeSet::new(),
        }
    };
    problems.iter().enumerate().map(files).collect()
}

/// Past [`MOST_SOURCE`], only the programs' files are kept, and past that none.
fn work(
    name: String,
    mut files: BTreeMap<String, String>,
    programs: Vec<BTreeSet<String>>,
) -> Work {
    let is_large = |files: &BTreeMap<String, String>| {
        files.values().map(String::len).sum::<usize>() as u64 > MOST_SOURCE.0
    };
    if is_large(&files) {
        files.retain(|path, _| programs.iter().any(|program| program.contains(path)));
    }
    if is_large(&files) {
        files.clear();
    }
    // An accent typed on a Mac may be stored apart from its letter.
    let composed =
        |text: String| if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() };
    let files: Vec<Source> =
        files.into_iter().map(|(path, text)| Source { path, text: composed(text) }).collect();
    let indices = |paths: &BTreeSet<String>| {
        paths
            .iter()
            .filter_map(|path| files.binary_search_by_key(&path, |it| &it.path).ok())
            .collect()
    };
    Work { name, past: false, programs: programs.iter().map(indices).collect(), files }
}
