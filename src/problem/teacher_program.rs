//! One of the teacher's own programs, built and run in the sandbox like any other.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Error, Given};
use crate::cache::{Key, KeyBuilder};
use crate::corpus::ProblemSpec;
use crate::results::{Skip, Trouble};
use crate::sandbox::{End, Stop};
use crate::submission::{self, Choice, Index, Opener, Wanted};
use crate::text;
use crate::toolchain::{self, Build, Call, Effort, Input, LazyTools, Program, Run, Tools};
use crate::units::{Bytes, Limits};

/// A teacher's program is not what is being graded, so it gets at least this much whatever the students get.
const LEAST: Limits =
    Limits { time_ms: 30_000, memory: Bytes::gib(4), output: Bytes(text::MAX_INPUT) };

/// Whether what a teacher's program prints is worth keeping in the cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// It is for a case, and will be asked for again.
    Again,
    /// It is for one step of a search.
    Once,
}

pub(super) struct TeacherProgram<'a> {
    role: &'static str,
    path: PathBuf,
    limits: Limits,
    tools: &'a LazyTools,
    program: OnceLock<Result<Program, Error>>,
}

impl<'a> TeacherProgram<'a> {
    pub fn new(role: &'static str, path: PathBuf, students: Limits, tools: &'a LazyTools) -> Self {
        let limits = Limits {
            time_ms: students.time_ms.max(LEAST.time_ms),
            memory: students.memory.max(LEAST.memory),
            ..LEAST
        };
        Self { role, path, limits, tools, program: OnceLock::new() }
    }

    pub fn tools(&self) -> Result<&'a Tools, Error> {
        self.tools.as_ref().map_err(|error| error.clone().into())
    }

    /// Changes with the program and its runtime.
    pub fn key(&self) -> Result<Key, Error> {
        Ok(self.program()?.identity())
    }

    /// Why it cannot run here, if that is no fault of its own.
    pub fn skip(&self) -> Option<Skip> {
        match self.program() {
            Ok(_) => None,
            Err(Error::Tools(toolchain::Error::Missing { tool, .. })) => {
                Some(Skip::Tool(tool.clone()))
            }
            Err(_) => is_in_no_language(&self.path, self.tools().ok()?).then_some(Skip::Language),
        }
    }

    /// Runs it to its own end, whatever its status.
    pub fn run(
        &self,
        arguments: &[String],
        input: &str,
        exchange: Option<&Path>,
    ) -> Result<Run, Error> {
        self.call(&Call {
            arguments,
            exchange,
            ..Call::on(Input::Text(input), self.limits, Effort::Once)
        })
    }

    /// As [`run`](Self::run), reading a file.
    pub fn run_on_file(
        &self,
        arguments: &[String],
        input: &Path,
        exchange: &Path,
    ) -> Result<Run, Error> {
        self.call(&Call {
            arguments,
            exchange: Some(exchange),
            status_is_answer: true,
            ..Call::on(Input::File(input), self.limits, Effort::Once)
        })
    }

    fn call(&self, call: &Call<'_>) -> Result<Run, Error> {
        let run = self.program()?.run(call)?;
        let limit = match run.facts.stop {
            None => return Ok(run),
            Some(Stop::Cpu | Stop::Wall) => "time",
            Some(Stop::Memory | Stop::Stack | Stop::Allocation) => "memory",
            Some(Stop::Stdout | Stop::Stderr | Stop::Disk) => "output",
            Some(Stop::Threads) => "thread",
        };
        Err(self.unusable(format!("passed its {limit} limit")))
    }

    /// What it prints, as clean text. It must end with status 0.
    pub fn output(&self, given: &Given, input: &str, usage: Use) -> Result<String, Error> {
        let cache = self.tools()?.cache();
        let mut key = KeyBuilder::new("teacher's program's output");
        let key = given.add_to(key.key(self.key()?).bytes(input)).finish();
        if let Some(known) = (usage == Use::Again).then(|| cache.bytes(key)).flatten() {
            return Ok(text::clean(&known).into_owned());
        }
        let call = Call::on(Input::Text(input), self.limits, Effort::Once);
        let run = given.with(call, |call| self.call(call))?;
        if !run.facts.succeeded() {
            return Err(self.refused(&run));
        }
        let printed = run.stdout()?;
        if usage == Use::Again {
            cache.put_bytes(key, &printed);
        }
        Ok(text::clean(&printed).into_owned())
    }

    /// The error for a run that ended in a way that it should not have.
    pub fn refused(&self, run: &Run) -> Error {
        let how = match run.facts.end {
            End::Status(status) => format!("exit status {status}"),
            end => format!("signal {}", end.signal().unwrap_or_default()),
        };
        Error::Refused { role: self.role, path: self.path.clone(), how, said: run.stderr_excerpt() }
    }

    fn program(&self) -> Result<&Program, Error> {
        self.program.get_or_init(|| self.build()).as_ref().map_err(Error::clone)
    }

    fn build(&self) -> Result<Program, Error> {
        let tools = self.tools()?;
        let build = read_program(&self.path, tools)
            .map_err(|cause| self.unusable(format!("cannot be read: {cause}")))?;
        tools.builder.build(&build)?.map_err(|failure| {
            self.unusable(format!("does not build:\n{}", failure.log.trim_end()))
        })
    }

    pub fn unusable(&self, fault: String) -> Error {
        Error::Unusable { role: self.role, path: self.path.clone(), fault }
    }
}

/// The program in a file or a folder of the teacher's.
pub(crate) fn read_program(path: &Path, tools: &Tools) -> Result<Build, String> {
    with_opener(tools, |opener| submission::read_program(path, opener)).map(|it| Build::of(&it))
}

/// Whether `path` exists, and no file in it is in a language that is set up.
pub(crate) fn is_in_no_language(path: &Path, tools: &Tools) -> bool {
    let is_known = |file: walkdir::DirEntry| {
        tools.languages.language_of(&file.file_name().to_string_lossy()).is_some()
    };
    path.exists() && !walkdir::WalkDir::new(path).into_iter().flatten().any(is_known)
}

/// The program that `drivers` make of a file or a folder of the teacher's, as they would of a student's.
pub(crate) fn read_with_drivers(
    path: &Path,
    spec: &ProblemSpec,
    drivers: &[(String, String)],
    tools: &Tools,
) -> Result<Build, String> {
    let listed = submission::named(&[path.to_owned()]).map_err(|error| error.to_string())?;
    with_opener(tools, |opener| {
        let mut sources = listed[0].open(opener).map_err(|trouble| trouble.to_string())?;
        // The driver asks for the students' name, which only one of the solutions in a folder can have.
        sources.rename_lone(spec.entry.as_ref().unwrap_or(&spec.name));
        let wanted = Wanted {
            barred: &[],
            problem: &spec.name,
            entry: spec.entry.as_deref(),
            all_problems: &[],
            alone: true,
            extensions: opener.extensions,
            drivers,
            named: None,
        };
        match Index::new(sources).choose(&wanted) {
            Choice::Candidates(all) if all.len() == 1 => Ok(Build::of(&all[0])),
            Choice::Failed(message) => Err(message),
            _ => Err("it must hold one program that fits the problem's driver".to_owned()),
        }
    })
}

/// The names and texts of the problem's drivers, and of the files that they use.
pub(crate) fn read_drivers(
    spec: &ProblemSpec,
    tools: &Tools,
) -> Result<Vec<(String, String)>, String> {
    let stem = |entry| Path::new(entry).file_stem()?.to_str();
    let students_name = spec.entry.as_ref().and_then(stem).unwrap_or(&spec.name);
    with_opener(tools, |opener| submission::read_drivers(&spec.drivers, students_name, opener))
}

fn with_opener<T>(tools: &Tools, read: impl FnOnce(&Opener<'_>) -> T) -> T {
    read(&Opener {
        extensions: &tools.languages.extensions(),
        unpack: &|_, _| Err(Trouble::Unreadable("it must be a source file".to_owned())),
        scratch: tools.scratch().path(),
        exclude: &[],
    })
}
