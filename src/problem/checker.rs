//! Calls a teacher's checker by the Kattis or the testlib convention.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::Error;
use super::judge::{Decider, Output};
use super::teacher_program::TeacherProgram;
use crate::cache::{Key, KeyBuilder};
use crate::compare::Rule;
use crate::corpus::Protocol;
use crate::results::{Evidence, Hint};
use crate::sandbox::End;
use crate::text;
use crate::toolchain::Run;

/// The most of a checker's message that is kept.
const MESSAGE_BYTES: usize = 1000;

#[derive(Clone)]
pub(super) struct Checker<'a> {
    pub program: Arc<TeacherProgram<'a>>,
    pub protocol: Protocol,
    /// A package's flags, which follow the three paths of the Kattis convention.
    pub arguments: Vec<String>,
}

impl Decider for Checker<'_> {
    fn rejection(&self, output: &Output<'_, '_>, _: &Rule) -> Result<Option<Evidence>, Error> {
        let folder = self.program.tools()?.scratch().folder()?;
        let path = |name: &str| folder.path().join(name);
        fs::write(path("input"), &*(output.input)()?)?;
        fs::write(path("answer"), output.expected)?;
        fs::write(path("output"), output.actual)?;
        fs::create_dir(path("feedback"))?;
        let call = |names: [&str; 3], flags: &[String]| {
            let paths = names.map(|name| path(name).display().to_string());
            let arguments = [&paths, flags].concat();
            self.program.run_on_file(&arguments, &path("output"), folder.path())
        };
        let rejection = match self.protocol {
            Protocol::Kattis => self.kattis(
                &call(["input", "answer", "feedback/"], &self.arguments)?,
                &path("feedback"),
            ),
            Protocol::Testlib => self.testlib(&call(["input", "output", "answer"], &[])?),
        };
        Ok(rejection?.map(|evidence| Evidence { hints: vec![Hint::OtherAnswers], ..evidence }))
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(KeyBuilder::new("checker")
            .value(&(self.protocol, &self.arguments))
            .key(self.program.key()?)
            .finish())
    }
}

impl Checker<'_> {
    fn kattis(&self, run: &Run, feedback: &Path) -> Result<Option<Evidence>, Error> {
        let read = |name: &str| {
            let bytes = text::read(&feedback.join(name)).unwrap_or_default();
            let message = text::clean(&bytes);
            message[..message.floor_char_boundary(MESSAGE_BYTES)].trim().to_owned()
        };
        match run.facts.end {
            End::Status(42) => Ok(None),
            End::Status(43) => Ok(Some(Evidence {
                message: read("teammessage.txt"),
                teacher_message: read("judgemessage.txt"),
                ..Evidence::default()
            })),
            _ => Err(self.program.refused(run)),
        }
    }

    fn testlib(&self, run: &Run) -> Result<Option<Evidence>, Error> {
        // An uncaught exception also ends with status 1, and must not pass for "wrong answer".
        let crashed = ["Traceback (most recent call last)", "Exception in thread"]
            .iter()
            .any(|sign| run.stderr.contains(sign));
        // `_pc(n)` exits with status n, so only its message tells it from the other outcomes.
        let partial = run.stderr.lines().find_map(|it| it.strip_prefix("partially correct ("));
        let rejected = Ok(Some(Evidence { message: run.stderr_excerpt(), ..Evidence::default() }));
        match (run.facts.end, partial) {
            (_, Some(points)) if points.starts_with("0)") => rejected,
            (_, Some(_)) => Err(self.program.unusable(
                "gives part of a case's points, and a case can only pass or fail".to_owned(),
            )),
            (End::Status(0), None) => Ok(None),
            (End::Status(1 | 2 | 4 | 8), None) if !crashed => rejected,
            _ => Err(self.program.refused(run)),
        }
    }
}
