//! Whether generated inputs are like a problem's cases. If they are not, right programs would fail on them.

use super::{Error, Problem};
use crate::corpus::{Answer, Case, Input};

impl Problem<'_> {
    /// Checks that it has a generator whose inputs can stand for its own `cases`, which may be a whole corpus's.
    ///
    /// # Errors
    /// Why no program may be searched or measured. It quotes no case, since that may be hidden.
    pub fn check_search(&self, cases: &[Case]) -> Result<(), Error> {
        let spec = &self.spec;
        let is_own = |case: &&Case| {
            case.problem == spec.name
                && case.kind == spec.kind
                && !matches!(case.answer, Answer::Error(_))
        };
        let own: Vec<&Case> = cases.iter().filter(is_own).collect();
        let unlike = |why| Err(Error::UnlikeCases { problem: spec.name.clone(), why });
        let is_plain = |case: &&Case| case.arguments.is_empty() && case.files.is_empty();
        if !own.is_empty() && !own.iter().any(is_plain) {
            return unlike("all its cases have arguments or files, and a generated input has none");
        }
        if let Some(description) = &spec.input {
            let stated = own.iter().filter_map(|case| match &case.input {
                Input::Stated(input) => input.read().ok(),
                Input::Generated(_) => None,
            });
            let mut accepted = stated.map(|input| description.validate(&input).is_ok()).peekable();
            if accepted.peek().is_some() && !accepted.any(|is_valid| is_valid) {
                return unlike("its description accepts none of its cases; run `cotejo check`");
            }
        }
        self.generator().map(drop)
    }
}
