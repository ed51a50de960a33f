//! The inputs that `scale` times programs on. Each is made once for the whole class.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::kinds::Recipe;
use crate::problem::{Error, Problem, Use};
use crate::run::text_store::{Text, TextStore};
use crate::toolchain::Tools;

/// An input, with its answer if the problem has a reference.
pub(super) struct Sample {
    pub input: Text,
    pub answer: Option<Text>,
}

/// `None` where no valid input could be made.
type Made = Result<Option<Arc<Sample>>, Error>;
type ProfileAndSize = (Option<String>, u64);

/// One problem's inputs.
pub(in crate::run) struct Samples<'a> {
    store: TextStore<'a>,
    made: Mutex<HashMap<ProfileAndSize, Arc<OnceLock<Made>>>>,
}

impl<'a> Samples<'a> {
    pub fn new(tools: &'a Tools) -> Self {
        Self { store: TextStore::new(tools), made: Mutex::default() }
    }

    /// The input for `recipe`, whose seed must always be the same.
    pub(super) fn get(&self, problem: &Problem<'_>, recipe: &Recipe) -> Made {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let sample = made.entry((recipe.profile.clone(), recipe.size)).or_default().clone();
        drop(made);
        sample.get_or_init(|| self.make(problem, recipe)).clone()
    }

    fn make(&self, problem: &Problem<'_>, recipe: &Recipe) -> Made {
        let input = match problem.generator()?.generate(recipe, Use::Again) {
            Ok(input) if problem.inputs.objection(&input)?.is_none() => input,
            Err(error) if error.is_of_a_program() => return Err(error),
            _ => return Ok(None),
        };
        let answer = match problem.solver.as_ref().map(|it| it.solve(&input, Use::Again)) {
            Some(Err(error)) if error.is_rejected_input() && problem.generator()?.is_draft() => {
                return Ok(None);
            }
            solved => solved.transpose()?,
        };
        let answer = answer.map(|answer| self.store.keep(answer)).transpose()?;
        Ok(Some(Arc::new(Sample { input: self.store.keep(input)?, answer })))
    }
}
