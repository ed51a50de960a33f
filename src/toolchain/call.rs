//! One run: what is asked for, and what comes back.

use std::io;
use std::path::Path;

use super::sanitizer;
use crate::results::Finding;
use crate::results::judge::Symptom;
use crate::sandbox::{Facts, Outcome};
use crate::units::Limits;

const STDERR_LINES: usize = 10;
const STDERR_BYTES: usize = 1000;

/// How much care a run's timing gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Enough for a verdict: a near miss is run again alone.
    Fair,
    /// One run, stopped at the time limit.
    Once,
    /// As `Once`, while nothing else runs.
    Alone,
}

/// A run's standard input, or a file that it is given.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// This text.
    Text(&'a str),
    /// A copy of this file.
    File(&'a Path),
}

impl Input<'_> {
    /// Its length in bytes.
    pub(super) fn size(self) -> io::Result<u64> {
        match self {
            Self::Text(text) => Ok(text.len() as u64),
            Self::File(path) => Ok(path.metadata()?.len()),
        }
    }
}

/// One run to make.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    /// What it reads.
    pub input: Input<'a>,
    /// What it may use.
    pub limits: Limits,
    /// How much care its timing gets.
    pub effort: Effort,
    /// Its arguments.
    pub arguments: &'a [String],
    /// The files that it finds in its working folder, each with its relative path there.
    pub files: &'a [(&'a str, Input<'a>)],
    /// A folder that it may read and write, besides its working folder.
    pub exchange: Option<&'a Path>,
    /// Whether its exit status is its answer, as a checker's is. Otherwise any status but 0 is a failure.
    pub status_is_answer: bool,
}

impl<'a> Call<'a> {
    /// A run without arguments or files.
    pub fn on(input: Input<'a>, limits: Limits, effort: Effort) -> Self {
        Self {
            input,
            limits,
            effort,
            arguments: &[],
            files: &[],
            exchange: None,
            status_is_answer: false,
        }
    }
}

/// One finished run.
pub struct Run {
    /// What happened. Any time over the limit is `Stop::Cpu`.
    pub facts: Facts,
    /// Whether it would end the same way on an idle machine, so that its outcome may be cached.
    pub settled: bool,
    /// What the runtime blamed, if the program failed.
    pub symptom: Option<Symptom>,
    /// The last part of standard error, with no path of this machine.
    pub stderr: String,
    pub(super) crash_heading: Option<&'static str>,
    pub(super) outcome: Outcome,
}

impl Run {
    /// All of standard output.
    pub fn stdout(&self) -> io::Result<Vec<u8>> {
        self.outcome.stdout()
    }

    /// What the sanitizers reported, each at its innermost frame in one of `files`.
    pub fn findings(&self, files: &[&str]) -> Vec<Finding> {
        sanitizer::findings(&self.stderr, files)
    }

    /// The few lines of standard error that say most: the start of a crash report, or else the end.
    pub fn stderr_excerpt(&self) -> String {
        let text = self.stderr.trim_end();
        match self.crash_heading.and_then(|heading| text.rfind(heading)) {
            Some(start) => {
                let report = &text[start..text.floor_char_boundary(start + STDERR_BYTES)];
                report.lines().take(STDERR_LINES).collect::<Vec<_>>().join("\n")
            }
            None => {
                let tail =
                    &text[text.ceil_char_boundary(text.len().saturating_sub(STDERR_BYTES))..];
                tail.rmatch_indices('\n')
                    .nth(STDERR_LINES - 1)
                    .map_or(tail, |(at, _)| &tail[at + 1..])
                    .to_owned()
            }
        }
    }
}
