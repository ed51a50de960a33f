//! The sandbox, as root and as an ordinary user, with namespaces and without.

mod reach;
mod survivors;

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::Command;

use cotejo::results::Results;
use cotejo::results::Verdict::Accepted;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{C_OK, course, expect};
use crate::course::{Course, Ran, lacks};

const PROBE: &str = include_str!("probe.c");
const NOBODY: u32 = 65534;

/// Who runs the grader, and on what sort of system.
#[derive(Debug, Clone, Copy)]
struct Mode {
    /// Whether root gives up its rights first. Any other user has none to give up.
    ordinary: bool,
    /// A system call that the system refuses, as a container does.
    denied: Option<i64>,
    flags: &'static [&'static str],
}

const PLAIN: Mode = Mode { ordinary: false, denied: None, flags: &[] };
const NO_NAMESPACES: Mode = Mode { denied: Some(libc::SYS_unshare), ..PLAIN };
const ORDINARY: Mode = Mode { ordinary: true, ..PLAIN };
const ORDINARY_NO_NAMESPACES: Mode = Mode { ordinary: true, ..NO_NAMESPACES };
const OLD_KERNEL: Mode = Mode { flags: &["--without", "scoped-signals,namespaces"], ..PLAIN };
const UNCONFINED: Mode = Mode { flags: &["--no-sandbox"], ..ORDINARY };

impl Mode {
    fn changes_user(self) -> bool {
        self.ordinary && rustix::process::geteuid().is_root()
    }

    /// `program`, as this mode's user on this mode's system.
    #[allow(unsafe_code)]
    fn program(self, course: &Course, program: impl AsRef<OsStr>) -> Command {
        let mut command = course.program(program);
        if self.changes_user() {
            command.uid(NOBODY).gid(NOBODY);
        }
        if let Some(call) = self.denied {
            let (rules, refuse) =
                ([(call, Vec::new())].into(), SeccompAction::Errno(libc::EPERM as u32));
            let machine = std::env::consts::ARCH.try_into().unwrap();
            let filter = SeccompFilter::new(rules, SeccompAction::Allow, refuse, machine).unwrap();
            let filter = BpfProgram::try_from(filter).unwrap();
            let apply = move || {
                seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
            };
            // SAFETY: applying a finished filter makes two system calls, and neither allocates nor locks.
            unsafe { command.pre_exec(apply) };
        }
        command
    }

    /// Hands the course over to this mode's user, and gives the command that grades `class/`.
    /// The shell runs `prelude` and then becomes the grader, so `$$` is the grader's process id.
    fn grader(self, course: &Course, prelude: &str) -> Command {
        let mut binary = env!("CARGO_BIN_EXE_cotejo").into();
        if self.changes_user() {
            let copy = course.beside("cotejo");
            succeed(course.program("cp").arg(&binary).arg(&copy));
            succeed(course.program("chown").args(["-R", &format!("{NOBODY}:{NOBODY}"), ".."]));
            binary = copy;
        }
        let mut command = self.program(course, "sh");
        command
            .args(["-c", &format!("{prelude}\nexec \"$0\" \"$@\"")])
            .arg::<std::path::PathBuf>(binary);
        command.args(["grade", "class", "--json", "results.json"]).args(self.flags);
        command
    }

    #[track_caller]
    fn grade(self, course: &Course, prelude: &str) -> Results {
        Ran::from(self.grader(course, prelude).output().unwrap()).expect(0, &[]);
        cotejo::report::load(&course.path("results.json")).unwrap()
    }
}

#[track_caller]
fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// A course in which the probe is the compiler of `.probe` files, with `more` in that language's table.
fn probing_course(more: &str) -> Course {
    let course = Course::new();
    course.write("tools/probe.c", PROBE);
    succeed(course.program("gcc").args(["-w", "tools/probe.c", "-o", "tools/probe"]));
    let language = "[language.probe]\nextensions = ['probe']\n\
        build = ['tools/probe', '{source}']\nrun = ['tools/probe', '--run', '{source}']";
    course.write("cotejo.toml", format!("[defaults]\ntime = '60s'\n{language}\n{more}"));
    course
}

#[test]
fn without_landlock_nothing_runs_until_the_teacher_says_so() {
    if lacks("gcc") {
        return;
    }
    let (course, mode) =
        (course(""), Mode { denied: Some(libc::SYS_landlock_create_ruleset), ..PLAIN });
    course.write("class/team.c", C_OK);
    Ran::from(mode.grader(&course, "").output().unwrap()).expect(2, &["Landlock", "--no-sandbox"]);
    assert!(!course.path("results.json").exists());
    let results = Mode { flags: &["--no-sandbox"], ..mode }.grade(&course, "");
    expect(&results, [("team", Accepted)]);
    assert!(results.setup.sandbox.is_empty());
}
