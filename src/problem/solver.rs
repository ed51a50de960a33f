//! What gives the right answer to an input.

use super::teacher_program::{TeacherProgram, Use};
use super::{Error, Given};
use crate::cache::Key;
use crate::kinds::OutOfBounds;

/// A problem's reference.
pub trait Solver: Send + Sync {
    /// The answer to `input`.
    fn solve(&self, input: &str, usage: Use) -> Result<String, Error>;

    /// The answer, and each bound of the statement that the input is known to break.
    fn solve_and_check(
        &self,
        input: &str,
        usage: Use,
    ) -> Result<(String, Vec<OutOfBounds>), Error> {
        Ok((self.solve(input, usage)?, Vec::new()))
    }

    /// Changes whenever its answers could.
    fn identity(&self) -> Result<Key, Error>;
}

impl Solver for TeacherProgram<'_> {
    fn solve(&self, input: &str, usage: Use) -> Result<String, Error> {
        self.output(&Given::default(), input, usage)
    }

    fn identity(&self) -> Result<Key, Error> {
        self.key()
    }
}
