//! A throwaway course folder, and the real binary run inside it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cotejo::results::{CaseResult, ProblemResult, Results};
use tempfile::TempDir;

/// The repository's own files.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether `tool` is missing, so that the calling test must return. Under CI nothing may be skipped.
pub fn lacks(tool: &str) -> bool {
    let missing = which::which(tool).is_err();
    if missing {
        let package = match tool {
            "javac" => "default-jdk-headless",
            "bsdtar" => "libarchive-tools",
            other => other,
        };
        skip(&format!("it needs {tool} (apt-get install {package})"));
    }
    missing
}

/// Says that the calling test is skipped, and why.
#[allow(clippy::explicit_write)]
pub fn skip(why: &str) {
    let message = format!("skipped {}: {why}", std::thread::current().name().unwrap_or("a test"));
    assert!(std::env::var_os("CI").is_none(), "{message}");
    // Written past the harness, which would swallow `eprintln!`.
    writeln!(std::io::stderr(), "{message}").unwrap();
}

/// `course/` to work in, with its own `cache/` and `tmp/` beside it.
pub struct Course(TempDir);

impl Course {
    pub fn new() -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        for folder in [course.path(""), course.beside("tmp")] {
            std::fs::create_dir(folder).unwrap();
        }
        course
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.beside("course").join(name)
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A pair such as `sum/1` under `cases/`.
    pub fn pair(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("cases/{name}.in"), input).write(&format!("cases/{name}.out"), answer)
    }

    /// `program`, to be run in the course's folder, in English and outside any CI service.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("LC_ALL", "C.UTF-8");
        command.env("COTEJO_CACHE_DIR", self.beside("cache")).env("TMPDIR", self.beside("tmp"));
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_cotejo"));
        command.args(arguments);
        if !cfg!(target_os = "linux")
            && ["test", "grade", "stress", "scale", "copies"].contains(&arguments[0])
        {
            command.arg("--no-sandbox");
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a command with `--json`, and reads what it wrote.
    pub fn results(&self, arguments: &[&str]) -> (Ran, Results) {
        let file = self.beside("results.json");
        let _ = std::fs::remove_file(&file);
        let ran: Ran = self.command(arguments).arg("--json").arg(&file).output().unwrap().into();
        let results =
            cotejo::report::load(&file).unwrap_or_else(|error| panic!("{error}\n{ran:#?}"));
        (ran, results)
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("cotejo prints only UTF-8");
        let status = output.status.code().expect("no signal ends cotejo");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    /// Asserts the exit status, and that each of `texts` was printed.
    #[track_caller]
    pub fn expect(&self, status: i32, texts: &[&str]) -> &Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{printed}");
        texts.iter().for_each(|text| assert!(printed.contains(text), "no `{text}` in:\n{printed}"));
        self
    }
}

/// A submission's result on its first problem that has a program, or else on its first.
#[track_caller]
pub fn problem_of<'a>(results: &'a Results, submission: &str) -> &'a ProblemResult {
    let found = results.submissions.iter().find(|each| each.name == submission);
    let problems = &found.unwrap_or_else(|| panic!("no submission {submission}")).problems;
    problems.iter().find(|problem| problem.program().is_some()).unwrap_or(&problems[0])
}

/// Its result on that problem's first case.
#[track_caller]
pub fn case_of<'a>(results: &'a Results, submission: &str) -> &'a CaseResult {
    &problem_of(results, submission).cases[0]
}
