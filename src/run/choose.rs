//! Asks a submission for each problem's program.

use std::sync::Arc;

use super::driver;
use super::grader::Grader;
use super::prepare::PreparedProblem;
use crate::results::{Note, PossibleProgram, ProblemResult, ProgramInfo, State, Uncertainty};
use crate::submission::{Entry, Sources, Submission};
use crate::toolchain::{Build, Variant};

/// A whole program that may be the one that the student meant.
pub(super) struct Candidate {
    pub label: String,
    pub build: Build,
    own: Build,
}

/// What a submission holds for a problem.
pub(super) enum Choice {
    /// One or more, the likeliest first.
    Candidates(Vec<Candidate>),
    Unrunnable(Vec<PossibleProgram>),
    Missing,
    /// The teacher's files do not fit the submission, for this reason.
    Failed(String),
}

/// The choice for each problem, and the programs that no problem took.
pub(super) fn choose(
    grader: &Grader<'_>,
    submission: &Submission,
    sources: &Arc<Sources>,
) -> (Vec<Choice>, Vec<Candidate>) {
    let (names, extensions) = (&grader.context.corpus.all_problems, grader.listing.extensions());
    let find = |problem: &PreparedProblem<'_>| {
        let (spec, alone) = (&problem.problem.spec, grader.problems.len() == 1);
        if let Some(file) = grader.chosen_file(submission, problem) {
            return Entry::Found(file.to_owned());
        }
        match sources.entry(&spec.name, spec.entry.as_deref(), names, alone, extensions) {
            Entry::Found(file) if spec.entry.is_none() && spec.drivers.is_empty() => {
                sources.start_of(&file, &spec.name, names, extensions)
            }
            entry => entry,
        }
    };
    let entries: Vec<Entry> = grader.problems.iter().map(find).collect();
    let candidate = |entry: String| {
        let own = Build { sources: sources.clone(), entry, variant: Variant::Plain };
        Candidate { label: own.entry.clone(), build: own.clone(), own }
    };
    let mut unclaimed = Vec::new();
    if entries.contains(&Entry::Missing) {
        unclaimed.extend(sources.unclaimed(&entries, names, extensions).into_iter().map(candidate));
    }
    let choice = |(problem, entry): (&PreparedProblem<'_>, Entry)| {
        let files = match entry {
            Entry::Found(file) if !sources.files.contains_key(&file) => {
                return Choice::Failed(format!(
                    "the marks file chooses {file}, and this submission has no such program"
                ));
            }
            Entry::Found(file) => vec![file],
            Entry::Ambiguous(files) => files,
            Entry::Missing if sources.unopened.is_empty() => return Choice::Missing,
            Entry::Missing => {
                let unopened =
                    |it: &String| PossibleProgram::untried(it.clone(), Uncertainty::Unopened);
                return Choice::Unrunnable(sources.unopened.iter().map(unopened).collect());
            }
        };
        let with_driver = |it: Candidate| {
            let build = driver::around(&it.own, &problem.problem.spec, grader.tools)?;
            Ok(Candidate { build, ..it })
        };
        let candidates: Result<_, _> = files.into_iter().map(candidate).map(with_driver).collect();
        candidates.map_or_else(Choice::Failed, Choice::Candidates)
    };
    (grader.problems.iter().zip(entries).map(choice).collect(), unclaimed)
}

pub(super) fn program_info(grader: &Grader<'_>, candidate: &Candidate) -> ProgramInfo {
    let Candidate { own, build, .. } = candidate;
    let language = grader.tools.languages.language_of(&build.entry).unwrap_or_default().to_owned();
    ProgramInfo { file: own.entry.clone(), language, digest: own.digest().short() }
}

/// Adds to `result` what was adapted, and the forbidden imports.
pub(super) fn describe(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    Candidate { own, build, .. }: &Candidate,
    result: &mut ProblemResult,
) {
    let program = grader.tools.builder.build(build).ok().and_then(Result::ok);
    if let Some(rivals) = program.as_ref().map(|it| it.rivals()).filter(|it| !it.is_empty()) {
        let rival = |it: &String| PossibleProgram::untried(it.clone(), Uncertainty::Candidate);
        *result = problem.unrun(State::Undecided(rivals.iter().map(rival).collect()));
        return;
    }
    let mut own_files = own.sources.used_by(&own.entry);
    let mut notes = build.sources.notes.clone();
    notes.extend(program.iter().flat_map(|program| program.notes().to_vec()));
    own_files.extend(
        build.sources.used_by(&build.entry).into_iter().filter(|file| *file != build.entry),
    );
    let mut built_from = own.sources.clone();
    for note in &notes {
        match note {
            Note::Linked(files) => {
                own_files.extend(files.iter().flat_map(|file| own.sources.used_by(file)))
            }
            Note::LeftOut(files) => {
                Arc::make_mut(&mut built_from).files.retain(|file, _| !files.contains(file))
            }
            Note::Include { .. } | Note::Chosen { .. } => {}
        }
    }
    notes.retain(|note| !matches!(note, Note::Include { file, .. } if !own_files.contains(file)));
    let allowed = problem.problem.spec.allowed_imports.as_ref();
    result.imports = allowed.map(|allowed| built_from.forbidden(&own_files, allowed));
    result.notes = notes;
}
