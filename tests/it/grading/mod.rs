//! Real programs through the binary: verdicts, limits, languages, the cache and the sandbox.

mod archives;
mod cache;
mod choosing;
mod corpora;
mod example_class;
mod finding;
mod forgiving;
mod habits;
mod languages;
mod large_cases;
mod limits;
#[cfg(target_os = "linux")]
mod machine;
mod near_misses;
mod optimisations;
mod outputs;
mod projects;
#[cfg(target_os = "linux")]
mod sandbox;
mod troubles;
mod windows;

use std::time::{Duration, Instant};

use cotejo::results::{Evidence, Results, Verdict};

use crate::course::{Course, case_of, problem_of};

/// A C program that passes the case of [`course`].
const C_OK: &str = "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n";

/// A course with this `cotejo.toml` and one problem, `p`, whose one case gives `7` and expects `ok`.
fn course(config: &str) -> Course {
    let course = Course::new();
    course.write("cotejo.toml", config).pair("p/1", "7\n", "ok\n");
    course
}

/// A C++ program with the usual headers.
fn cpp(globals: &str, main: &str) -> String {
    let headers = ["cassert", "cstdio", "cstdlib", "cstring", "unistd.h"];
    let includes = headers.map(|header| format!("#include <{header}>\n")).concat();
    format!("{includes}{globals}\nint main() {{ {main} }}\n")
}

/// A Java program whose `main` is `main`.
fn java(members: &str, main: &str) -> String {
    format!(
        "import java.io.*;\nimport java.util.*;\npublic class Main {{ {members}\n\
         public static void main(String[] arguments) throws Exception {{ {main} }} }}\n"
    )
}

/// Grades `class/`, which must leave the grader with no complaint.
#[track_caller]
fn grade(course: &Course, flags: &[&str]) -> Results {
    let (ran, results) = course.results(&[&["grade", "class"], flags].concat());
    ran.expect(0, &[]);
    results
}

/// Adds `programs` to `class/`, grades it, and asserts each one's verdict on every case.
#[track_caller]
fn judge<T: AsRef<[u8]>>(course: &Course, programs: &[(&str, T, Verdict)]) -> Results {
    for (path, source, _) in programs {
        course.write(&format!("class/{path}"), source);
    }
    let results = grade(course, &[]);
    let name = |path: &'_ str| path.split(['/', '.']).next().unwrap().to_owned();
    expect(&results, programs.iter().map(|(path, _, verdict)| (name(path), *verdict)));
    results
}

/// Asserts each submission's verdict on every case, and shows all that differ.
#[track_caller]
fn expect(results: &Results, verdicts: impl IntoIterator<Item = (impl AsRef<str>, Verdict)>) {
    let mut surprises = String::new();
    for (name, verdict) in verdicts {
        let (name, problem) = (name.as_ref(), problem_of(results, name.as_ref()));
        assert!(!problem.cases.is_empty());
        for case in problem.cases.iter().filter(|case| case.verdict != verdict) {
            surprises += &format!("{name} is not {verdict:?}: {case:?} {:?}\n", problem.state);
        }
    }
    assert!(surprises.is_empty(), "{surprises}");
}

/// Why a submission failed its first case.
#[track_caller]
fn evidence<'a>(results: &'a Results, submission: &str) -> &'a Evidence {
    case_of(results, submission).evidence.as_ref().expect("a failure has evidence")
}

/// Waits for something that takes moments on an idle machine.
#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
