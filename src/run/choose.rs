//! Asks a submission for each problem's program.

use std::collections::BTreeSet;
use std::path::Path;

use super::grader::Grader;
use super::prepare::PreparedProblem;
use crate::cache::KeyBuilder;
use crate::results::{HASH_PREFIX, PossibleProgram, ProblemResult, ProgramInfo};
use crate::submission::{Candidate, Choice, Index, Sources, Submission, Wanted};
use crate::toolchain::Build;

/// What one submission holds for the problems in play.
pub(super) struct Programs<'a> {
    index: Index,
    wanted: Vec<Wanted<'a>>,
    /// One for each problem.
    pub choices: Vec<Choice>,
}

impl<'a> Programs<'a> {
    pub fn choose(grader: &'a Grader<'_>, submission: &Submission, sources: Sources) -> Self {
        let index = Index::new(sources);
        let wanted = |problem: &'a PreparedProblem<'_>| Wanted {
            problem: &problem.problem.spec.name,
            entry: problem.problem.spec.entry.as_deref(),
            all_problems: &grader.context.corpus.all_problems,
            alone: grader.problems.len() == 1,
            extensions: grader.listing.extensions(),
            barred: &problem.barred,
            drivers: problem.drivers.as_deref().unwrap_or_default(),
            // An archive is not a program: the usual rule finds the one inside it.
            named: grader
                .chosen_file(submission, problem)
                .filter(|it| !submission.is_earlier_archive(it)),
        };
        let wanted: Vec<Wanted> = grader.problems.iter().map(wanted).collect();
        let choice = |(problem, wanted): (&PreparedProblem<'_>, &Wanted)| match &problem.drivers {
            Ok(_) => index.choose(wanted),
            Err(message) => Choice::Failed(message.clone()),
        };
        let choices = grader.problems.iter().zip(&wanted).map(choice).collect();
        Self { index, wanted, choices }
    }

    /// The program of `problem` with other versions of its helpers, and then the programs that no problem took.
    pub fn rivals(&self, problem: &PreparedProblem<'_>) -> Vec<Candidate> {
        let (own, wanted) = (self.choices[problem.index].candidates(), &self.wanted[problem.index]);
        let mut rivals = self.index.with_other_helpers(own, &self.choices, wanted);
        rivals.extend(self.index.unclaimed(&self.choices, wanted));
        rivals
    }

    /// The programs that start at `entries`, but for those that were candidates for `problem`.
    pub fn borrowed(&self, problem: &PreparedProblem<'_>, entries: &[String]) -> Vec<Candidate> {
        let own = self.choices[problem.index].candidates();
        let others = entries.iter().filter(|entry| own.iter().all(|it| it.entry != **entry));
        let others: Vec<&str> = others.map(String::as_str).collect();
        self.index.borrowed(&others, &self.wanted[problem.index])
    }

    /// The files that have the name of `problem`, and not a program's extension.
    pub fn with_other_extension(&self, problem: &PreparedProblem<'_>) -> Vec<PossibleProgram> {
        self.index.with_other_extension(&self.wanted[problem.index])
    }

    /// The files that cannot be run, and may hold the program for `problem`.
    pub fn unrunnable(&self, problem: &PreparedProblem<'_>) -> Vec<PossibleProgram> {
        self.index.unrunnable(&self.wanted[problem.index])
    }
}

pub(super) fn program_info(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    build: &Build,
) -> ProgramInfo {
    let language = grader.tools.languages.language_of(&build.entry).unwrap_or_default().to_owned();
    let (file, digest) = (build.sources.entry.clone(), build.digest().short());
    ProgramInfo { file, language, digest, code_hash: code_hash(problem, build) }
}

/// The path and text of each file of `build` that is not one of the teacher's drivers.
pub(super) fn own_files<'a>(
    problem: &'a PreparedProblem<'_>,
    build: &'a Build,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let (drivers, entry) = (problem.drivers.as_deref().unwrap_or_default(), &build.sources.entry);
    let is_driver = move |path: &str| {
        let beside_entry = |name| Path::new(entry).with_file_name(name);
        let is_listed = drivers.iter().any(|(name, _)| beside_entry(name) == Path::new(path));
        // The driver that starts the program is built under another name.
        path != entry && (path == build.sources.start || is_listed)
    };
    let files = build.sources.files.iter().map(|(path, text)| (&**path, &**text));
    files.filter(move |(path, _)| !is_driver(path))
}

/// Marks by hand are tied to this hash. So it leaves out the teacher's drivers, the files' paths and the line endings.
fn code_hash(problem: &PreparedProblem<'_>, build: &Build) -> String {
    let texts: BTreeSet<String> =
        own_files(problem, build).map(|(_, text)| text.replace("\r\n", "\n")).collect();
    let mut key = KeyBuilder::new("code");
    texts.iter().for_each(|text| _ = key.bytes(text));
    format!("{HASH_PREFIX}{}", key.finish().short())
}

/// Adds to `result` what was adapted, and the forbidden imports.
pub(super) fn describe(
    problem: &PreparedProblem<'_>,
    program: &Candidate,
    result: &mut ProblemResult,
) {
    let allowed = &problem.problem.spec.allowed_imports;
    result.imports =
        allowed.as_ref().filter(|_| problem.checks.rules).map(|it| program.forbidden(it));
    result.notes.clone_from(&program.notes);
}
