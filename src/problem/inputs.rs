//! What makes a problem's inputs, says whether one is valid, and makes a failing one smaller.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use super::teacher_program::{TeacherProgram, Use};
use super::{Error, Given};
use crate::cache::{Key, KeyBuilder};
use crate::kinds::{Fails, Recipe};
use crate::sandbox::End;

/// All that a problem knows about its inputs.
#[derive(Clone, Default)]
pub struct Inputs<'a> {
    pub(super) generator: Option<Arc<dyn Generator + 'a>>,
    /// An input is valid if it passes all of them.
    pub(super) validators: Vec<Arc<dyn Validator + 'a>>,
    pub(super) shrinker: Option<Arc<dyn Shrinker + 'a>>,
    /// The `max_size` of `cotejo.toml`.
    pub(super) max_size: Option<u64>,
}

/// Makes inputs. The same recipe always gives the same bytes.
pub trait Generator: Send + Sync {
    /// The input for `recipe`.
    fn generate(&self, recipe: &Recipe, usage: Use) -> Result<String, Error>;

    /// The profiles that `stress` tries. `None` is a recipe that names no profile.
    fn profiles(&self) -> Vec<Option<String>>;

    /// The profiles that can be a program's worst case, which `scale` measures.
    fn scale_profiles(&self) -> Vec<Option<String>> {
        self.profiles()
    }

    /// The smallest size that a search should ask for.
    fn min_size(&self) -> u64 {
        1
    }

    /// The largest size that the statement allows, if it knows.
    fn max_size(&self) -> Option<u64> {
        None
    }

    /// Whether cotejo drafted it from the cases, so that its inputs may break the statement.
    fn is_draft(&self) -> bool {
        false
    }

    /// Changes whenever its inputs could.
    fn identity(&self) -> Result<Key, Error>;
}

/// Says whether an input keeps to the statement.
pub trait Validator: Send + Sync {
    /// Why `input` is not valid, or `None` if it is.
    fn objection(&self, input: &str) -> Result<Option<Objection>, Error>;

    /// Whether it can run here. One that cannot objects to nothing.
    fn is_set_up(&self) -> bool {
        true
    }

    /// Changes whenever its objections could.
    fn identity(&self) -> Result<Key, Error>;
}

/// Why an input is not valid.
pub struct Objection {
    /// The line to blame, from 1. A teacher's validator names none.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Makes a failing input smaller.
pub trait Shrinker: Send + Sync {
    /// The smallest input found for which `fails` still says yes. One that can work for long without asking also watches the `deadline`.
    fn shrink(&self, input: &str, fails: Fails<'_>, deadline: Option<Instant>) -> String;
}

impl Inputs<'_> {
    /// Why `input` is not valid, or `None` if no validator rejects it.
    pub fn objection(&self, input: &str) -> Result<Option<String>, Error> {
        Ok(self.first_objection(input)?.map(|objection| objection.to_string()))
    }

    /// The same, with its line apart.
    pub fn first_objection(&self, input: &str) -> Result<Option<Objection>, Error> {
        self.validators.iter().find_map(|it| it.objection(input).transpose()).transpose()
    }

    /// Whether anything validates inputs.
    pub fn can_validate(&self) -> bool {
        self.validators.iter().any(|validator| validator.is_set_up())
    }

    /// Whether [`shrink`](Self::shrink) can do anything.
    pub fn can_shrink(&self) -> bool {
        self.shrinker.is_some()
    }

    /// Offers `fails` ever smaller valid inputs. The last one to which it said yes is the smallest found.
    ///
    /// Returns whether shrinking went on until no step helped, and was not cut short by `deadline`.
    pub fn shrink_until(
        &self,
        input: &str,
        deadline: Instant,
        mut fails: impl FnMut(&str) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let Some(shrinker) = &self.shrinker else { return Ok(false) };
        let mut finished = Ok(true);
        shrinker.shrink(
            input,
            &mut |candidate| {
                if Instant::now() >= deadline {
                    finished = Ok(false);
                    return None;
                }
                let answer =
                    self.objection(candidate).and_then(|it| Ok(it.is_none() && fails(candidate)?));
                answer.map_err(|error| finished = Err(error)).ok()
            },
            Some(deadline),
        );
        Ok(finished? && Instant::now() < deadline)
    }

    /// The largest size that the statement allows, if that is known.
    pub fn max_size(&self) -> Option<u64> {
        self.max_size.or_else(|| self.generator.as_ref()?.max_size())
    }

    /// Changes whenever an [objection](Self::objection) could. `None` if there is no validator.
    pub fn validators_identity(&self) -> Result<Option<Key>, Error> {
        let mut key = KeyBuilder::new("validators");
        for validator in &self.validators {
            key.key(validator.identity()?);
        }
        Ok((!self.validators.is_empty()).then(|| key.finish()))
    }

    pub(super) fn identity(&self) -> Result<Key, Error> {
        let mut key = KeyBuilder::new("inputs");
        key.value(&self.generator.as_ref().map(|it| it.identity()).transpose()?);
        Ok(key.value(&(self.validators_identity()?, self.max_size)).finish())
    }
}

/// A teacher's generator. It is called with the size, the seed and, if it has any profiles, one of them.
pub(super) struct OwnGenerator<'a> {
    pub program: Arc<TeacherProgram<'a>>,
    pub profiles: Vec<String>,
}

impl Generator for OwnGenerator<'_> {
    fn generate(&self, recipe: &Recipe, usage: Use) -> Result<String, Error> {
        let mut arguments = vec![recipe.size.to_string(), recipe.seed.to_string()];
        arguments.extend(recipe.profile.as_ref().or(self.profiles.first()).cloned());
        self.program.output(&Given::arguments(&arguments), "", usage)
    }

    fn profiles(&self) -> Vec<Option<String>> {
        if self.profiles.is_empty() {
            vec![None]
        } else {
            self.profiles.iter().cloned().map(Some).collect()
        }
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(KeyBuilder::new("generator").key(self.program.key()?).value(&self.profiles).finish())
    }
}

/// A teacher's validator accepts with status 0, or with 42 as in Kattis packages.
impl Validator for TeacherProgram<'_> {
    fn objection(&self, input: &str) -> Result<Option<Objection>, Error> {
        let run = self.run(&[], input, None)?;
        let rejects = !matches!(run.facts.end, End::Status(0 | 42));
        Ok(rejects.then(|| Objection { line: None, message: run.stderr_excerpt() }))
    }

    fn identity(&self) -> Result<Key, Error> {
        self.key()
    }
}
