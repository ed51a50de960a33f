//! Gathers a class's sources for `copies` to compare. Builds nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::listing::{Entries, Listing};
use super::{Context, Error, parallel};
use crate::cache::KeyBuilder;
use crate::copies::{Class, Copies, Source, Work, compare};
use crate::corpus::ProblemSpec;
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

/// Reads all that `request` names.
pub fn gather(context: Context<'_>, request: &Request<'_>) -> Result<Class, Error> {
    let tools = context.tools(0, &[]);
    let tools = tools.as_ref().map_err(Clone::clone)?;
    let list = |entries| Listing::new(context, entries, tools, &[]);
    let problems: Vec<&ProblemSpec> = request.problems.iter().collect();

    let listing = list(Entries::Class(request.class))?;
    let mut students = listing.of_this_shard(context, false);
    // The template or an earlier term may lie in the class's folder.
    let given = request.past.iter().chain(request.templates);
    let given: Vec<PathBuf> = given.filter_map(|path| path.canonicalize().ok()).collect();
    students.retain(|it| {
        given.is_empty() || !it.path.canonicalize().is_ok_and(|it| given.contains(&it))
    });
    let mut class = read_class(context, &listing, &students, &problems);

    for path in request.past {
        let listing = list_past(context, path, tools)?;
        let earlier = listing.of_this_shard(context, false);
        let works = read_class(context, &listing, &earlier, &problems).works;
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
    Ok(class)
}

/// What stands out in a class that has just been graded. A regrade of the same sources reads it from the cache.
pub(super) fn of_class(
    context: Context<'_>,
    tools: &Tools,
    listing: &Listing<'_>,
    problems: &[&ProblemSpec],
) -> Copies {
    let students = listing.of_this_shard(context, false);
    let mut key = KeyBuilder::new("copies");
    key.value(&context.corpus.all_problems).value(&listing.extensions());
    for problem in problems {
        key.value(&(&problem.name, &problem.entry));
        problem.drivers.iter().for_each(|it| _ = key.bytes(std::fs::read(it).unwrap_or_default()));
    }
    for (student, digest) in students.iter().zip(parallel::map(&students, |it| listing.digest(it)))
    {
        key.bytes(&student.name).key(digest);
    }
    tools.cache().get(key.finish()).unwrap_or_else(|| {
        let copies = compare(&read_class(context, listing, &students, problems), |_| {});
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
    problems: &[&ProblemSpec],
) -> Class {
    let works = parallel::map(submissions, |submission| {
        let sources = listing.open(submission).unwrap_or_default();
        let files = sources.files.clone();
        let programs = match problems {
            [] => vec![files.keys().cloned().collect()],
            _ => program_files(context, listing, sources, problems),
        };
        work(submission.name.clone(), files, programs)
    });
    let mut names: Vec<String> = problems.iter().map(|problem| problem.name.clone()).collect();
    names.extend(names.is_empty().then(String::new));
    Class { problems: names, works, ..Class::default() }
}

/// The paths of each problem's program.
fn program_files(
    context: Context<'_>,
    listing: &Listing<'_>,
    sources: Sources,
    problems: &[&ProblemSpec],
) -> Vec<BTreeSet<String>> {
    let index = Index::new(sources);
    let files = |spec: &&ProblemSpec| {
        let wanted = Wanted {
            problem: &spec.name,
            entry: spec.entry.as_deref(),
            all_problems: &context.corpus.all_problems,
            alone: problems.len() == 1,
            extensions: listing.extensions(),
            drivers: &[],
            named: None,
        };
        match index.choose(&wanted) {
            Choice::Candidates(all) => {
                all.into_iter().flat_map(|it| it.files.into_keys()).collect()
            }
            Choice::Unrunnable(all) => all.into_iter().map(|it| it.file).collect(),
            Choice::Missing | Choice::Failed(_) => BTreeSet::new(),
        }
    };
    problems.iter().map(files).collect()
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
    let files: Vec<Source> = files.into_iter().map(|(path, text)| Source { path, text }).collect();
    let indices = |paths: &BTreeSet<String>| {
        paths
            .iter()
            .filter_map(|path| files.binary_search_by_key(&path, |it| &it.path).ok())
            .collect()
    };
    Work { name, past: false, programs: programs.iter().map(indices).collect(), files }
}
