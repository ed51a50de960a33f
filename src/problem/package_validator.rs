//! The input validators of a Kattis package. One in a language that is not set up objects to nothing, and is listed.

use std::path::Path;
use std::sync::Arc;

use super::inputs::{Objection, Validator};
use super::teacher_program::TeacherProgram;
use super::{Error, Problem};
use crate::cache::{Key, KeyBuilder};
use crate::corpus::{self, ValidatorArguments};
use crate::results::Skip;
use crate::sandbox::End;

/// The format's status for a valid input.
const VALID: End = End::Status(42);

#[derive(Clone)]
pub(super) struct PackageValidator<'a> {
    pub listed: corpus::Program,
    pub program: Arc<TeacherProgram<'a>>,
    pub arguments: ValidatorArguments,
}

impl Validator for PackageValidator<'_> {
    fn objection(&self, input: &str) -> Result<Option<Objection>, Error> {
        if !self.is_set_up() {
            return Ok(None);
        }
        let run = self.program.run(self.arguments.input(&self.listed), input, None)?;
        Ok((run.facts.end != VALID).then(|| {
            let said = Some(run.stderr_excerpt()).filter(|said| !said.is_empty());
            let silent = || format!("{} did not exit with 42", self.listed.path.display());
            Objection { line: None, message: said.unwrap_or_else(silent) }
        }))
    }

    fn is_set_up(&self) -> bool {
        self.program.skip().is_none()
    }

    fn identity(&self) -> Result<Key, Error> {
        let program = self.is_set_up().then(|| self.program.key()).transpose()?;
        let arguments = self.arguments.input(&self.listed);
        Ok(KeyBuilder::new("package's validator").value(&(program, arguments)).finish())
    }
}

impl Problem<'_> {
    /// The package's validators that cannot run here.
    pub fn skipped_validators(&self) -> Vec<(&Path, Skip)> {
        let all = self.teachers.package_validators.iter();
        all.filter_map(|it| Some((it.listed.path.as_path(), it.program.skip()?))).collect()
    }
}
