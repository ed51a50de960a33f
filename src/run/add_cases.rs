//! New cases with the reference's answers: generated ones for `gen --into`, and lone inputs for `check --update`.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use super::{Context, notice, parallel, texts};
use crate::corpus::{self, Destination, LoneFile, ProblemSpec, Stated, WriteError};
use crate::kinds::Recipe;
use crate::problem::{self, Problem, Use};
use crate::results::{Level, Notice};
use crate::text;

/// How many seeds are tried for one case before the validator is believed.
const SEEDS: u64 = 20;

/// What became of one case that was asked for.
#[derive(Debug)]
pub enum Added {
    /// It was written here.
    Wrote(PathBuf),
    /// This was in its way, and was left as it is.
    Kept(PathBuf),
    /// The case of this label has the same input.
    Same(String),
    /// No valid input could be made, for this reason.
    Invalid(String),
}

/// Why no more cases were added.
#[derive(Debug, thiserror::Error)]
pub enum AddError {
    /// One of the teacher's programs failed.
    #[error("{0}: {1}")]
    Problem(String, problem::Error),
    /// The disk did.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Makes a case of each of `recipes`, which share a size. Returns each one's label and outcome, in their order.
pub fn generate_cases(
    problem: &Problem<'_>,
    recipes: &[Recipe],
    to: &Destination<'_>,
) -> Vec<(String, Result<Added, AddError>)> {
    let salt = salt(&problem.spec);
    let inputs = parallel::map(recipes, |recipe| {
        let salted = Recipe { seed: recipe.seed ^ salt, ..recipe.clone() };
        (label(recipe), valid_input(problem, &salted))
    });
    let mut first_with = HashMap::new();
    for (label, input) in &inputs {
        if let Ok(Ok(input)) = input {
            first_with.entry(input).or_insert(label);
        }
    }
    parallel::map(&inputs, |(label, input)| {
        let failed = |error| AddError::Problem(label.clone(), error);
        let add = || {
            let input = match input.as_ref().map_err(|error| failed(error.clone()))? {
                Ok(input) if first_with[input] == label => input,
                Ok(input) => return Ok(Added::Same(first_with[input].clone())),
                Err(why) => return Ok(Added::Invalid(why.clone())),
            };
            if let Some(path) = to.taken(label) {
                return Ok(Added::Kept(path));
            }
            Ok(match answer(problem, input).map_err(failed)? {
                Ok(answer) => Added::Wrote(to.add(label, "Made by cotejo gen", input, &answer)?),
                Err(why) => Added::Invalid(why),
            })
        };
        (label.clone(), add())
    })
}

/// A part of the seed that students cannot know: it comes from the reference's source, or else from chance.
///
/// They do have the description or the kind, and the name of a hidden case tells its size, profile and seed.
fn salt(spec: &ProblemSpec) -> u64 {
    // Students lack the teacher's own generator, which may read its seed as a small integer.
    if spec.generator.is_some() {
        return 0;
    }
    let Some(source) = spec.reference.as_ref().and_then(|path| text::read(path).ok()) else {
        return RandomState::new().hash_one(&spec.name);
    };
    let hash = blake3::hash(text::clean(&source).as_bytes());
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

/// `1000-random`, or `1000-random-seed7` for a seed other than the default.
fn label(recipe: &Recipe) -> String {
    let profile = recipe.profile.as_deref().unwrap_or("random");
    let seed = (recipe.seed != 1).then(|| format!("seed{}", recipe.seed));
    let settings = recipe.settings.iter().map(|(key, value)| format!("{key}-{value}"));
    let parts =
        [recipe.size.to_string(), profile.to_owned()].into_iter().chain(settings).chain(seed);
    // A profile may be named for an operation such as `+`, which is no part of a portable file name.
    let spell = |it: char| match it {
        _ if it.is_alphanumeric() || it == '-' || it == '_' => it.to_string(),
        _ => format!("x{:x}", u32::from(it)),
    };
    parts.collect::<Vec<_>>().join("-").chars().map(spell).collect()
}

/// The input for `recipe`, or for a later seed if a validator rejects that one; or why there is none.
fn valid_input(
    problem: &Problem<'_>,
    recipe: &Recipe,
) -> Result<Result<String, String>, problem::Error> {
    let mut why = String::new();
    for attempt in 0..SEEDS {
        // Far from the seeds that people type, so that `--seed 2` does not repeat an input of `--seed 1`.
        let recipe =
            Recipe { seed: recipe.seed.wrapping_add(attempt * 1_000_003), ..recipe.clone() };
        match problem.generator()?.generate(&recipe, Use::Once) {
            Ok(input) => match problem.inputs.objection(&input)? {
                None => return Ok(Ok(input)),
                Some(objection) => why = format!("the validator rejects it: {objection}"),
            },
            Err(error) if error.is_of_a_program() => return Err(error),
            Err(error) => return Ok(Err(error.to_string())),
        }
    }
    Ok(Err(why))
}

/// The reference's answer, or the bound of the statement that `input` breaks.
fn answer(problem: &Problem<'_>, input: &str) -> Result<Result<String, String>, problem::Error> {
    let (answer, broken) = problem.solver()?.solve_and_check(input, Use::Again)?;
    let outside =
        broken.first().map(|it| format!("outside the statement's bounds: {}", it.message));
    Ok(outside.map_or(Ok(answer), Err))
}

/// Writes the answer of each valid input that has none. Returns the new files, and why the others got none.
pub fn answer_lone_inputs(context: Context<'_>) -> (Vec<PathBuf>, Vec<Notice>) {
    let (corpus, tools) = (context.corpus, context.tools(&[]));
    let mut problems = HashMap::new();
    let mut lone = Vec::new();
    for file in &corpus.lone_files {
        let Some(answer_file) = corpus.answer_file(file) else { continue };
        let Some(spec) = corpus.problem_or_kind(&file.problem) else { continue };
        problems.entry(&file.problem).or_insert_with(|| Problem::new(spec, &tools));
        lone.push((file, answer_file));
    }
    let outcomes = parallel::map(lone, |(LoneFile { problem, path }, answer_file)| {
        let problem = &problems[problem];
        let level = if problem.solver.is_some() { Level::Error } else { Level::Warning };
        let write = || -> Result<(), Box<dyn std::error::Error>> {
            let (solver, input) = (problem.solver()?, texts::read(&Stated::File(path.clone()))?);
            if let Some(objection) = problem.inputs.objection(&input)? {
                return Err(format!("the input is not valid: {objection}").into());
            }
            Ok(corpus::write_new(&answer_file, &solver.solve(&input, Use::Again)?)?)
        };
        match write() {
            Ok(()) => Ok(answer_file),
            Err(why) => Err(notice(level, Some(path), format!("got no answer: {why}"))),
        }
    });
    let (mut written, mut notices) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(file) => written.push(file),
            Err(notice) => notices.push(notice),
        }
    }
    (written, notices)
}
