//! Keeps the students' files of each program that is built, if a report will show them.

use std::sync::{Mutex, PoisonError};

use super::Options;
use super::choose::own_files;
use super::prepare::PreparedProblem;
use crate::results::{Code, ProgramInfo};
use crate::toolchain::Build;

/// `None` if no report needs the code.
pub(super) struct KeptCode(Option<Mutex<Code>>);

impl KeptCode {
    pub fn new(options: &Options) -> Self {
        // Comments on lines reach students beside their code.
        Self((options.keep_code || options.marks.has_line_comments()).then(Mutex::default))
    }

    /// The teacher's drivers are left out: they may hold hidden checks, and students see this code.
    pub fn add(&self, problem: &PreparedProblem<'_>, program: &ProgramInfo, build: &Build) {
        let Some(code) = &self.0 else { return };
        let mut code = code.lock().unwrap_or_else(PoisonError::into_inner);
        code.add(&program.digest, own_files(problem, build));
    }

    pub fn take(&self) -> Code {
        let code = self.0.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        code.map(|mut code| std::mem::take(&mut *code)).unwrap_or_default()
    }
}
