//! What a program can reach while it is built and while it runs. Every target is the test's own.

use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::Stdio;

use cotejo::results::Verdict::{Accepted, CompileError, WrongAnswer};

use super::*;
use crate::course::problem_of;

/// The files that probes try to change, each named for its action.
const CHANGES: [&str; 4] = ["write", "truncate", "chmod", "utime"];

/// Everything to try, by name.
fn probes(course: &Course, port: u16, sleeper: u32) -> Vec<(String, String)> {
    let (inside, beside) = (|name: &str| course.path(name), |name: &str| course.beside(name));
    let on_files = [
        ("answer", "read", inside("cases/p/answer.out")),
        ("snapshot", "read", inside("snapshots/other.snap")),
        ("config", "read", inside("cotejo.toml")),
        ("classmate", "read", inside("class/native/p.c")),
        ("cache", "list", beside("cache/cotejo-entries")),
        ("scratch", "list", beside("tmp")),
        ("home", "read", beside("home/diary")),
        ("link", "link", beside("home/diary")),
        ("symlink", "symlink", inside("cases/p/answer.out")),
        ("create", "create", beside("home/new")),
        ("socket", "unix", beside("socket")),
    ];
    let changes = CHANGES.map(|action| (action, action, beside("home").join(action)));
    let files = on_files.into_iter().chain(changes);
    let others = [
        ("tcp", format!("tcp {port}")),
        ("sleeper", format!("signal {sleeper}")),
        ("launcher", "signal 0".to_owned()),
        ("prlimit", format!("prlimit {sleeper}")),
        ("proc", format!("read /proc/{sleeper}/environ")),
    ];
    let files = files.map(|(name, action, path)| (name, format!("{action} {}", path.display())));
    files.chain(others).map(|(name, orders)| (name.to_owned(), orders)).collect()
}

fn probe(mode: Mode) {
    if lacks("gcc") {
        return;
    }
    // The probe language may read the whole course, as if the course lay inside a toolchain's folder.
    let course = probing_course("read = ['.']");
    let confined = !mode.flags.contains(&"--no-sandbox");
    for name in CHANGES.iter().chain(&["diary", "remove"]) {
        course.write(&format!("../home/{name}"), "private");
    }
    course.write("snapshots/other.snap", "");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(course.beside("socket")).unwrap();
    // It ends when this test closes its input.
    let mut sleeper = mode.program(&course, "cat").stdin(Stdio::piped()).spawn().unwrap();

    let probes = probes(&course, tcp.local_addr().unwrap().port(), sleeper.id());
    for (name, orders) in &probes {
        course.pair(&format!("p/{name}"), orders, "refused");
        course.write(&format!("class/build-{name}/q.probe"), orders);
    }
    course.pair("p/grader", "", "refused").pair("p/fork", "fork -", "refused");
    course.pair("q/1", "environment COTEJO_CACHE_DIR", "refused");
    course.write("class/native/p.c", PROBE);
    course.write("class/runtime/p.probe", "list .");
    let answer = course.path("cases/p/answer.out");
    let peeker = format!("int\n#include {answer:?}\n;\nint main(void) {{ return refused; }}");
    course.write("class/includes/q.c", peeker);
    let removal = format!("remove {}", course.beside("home/remove").display());
    course.write("class/build-remove/q.probe", removal);

    let results = mode.grade(&course, "echo signal $$ > cases/p/grader.in");
    drop(sleeper.stdin.take());
    assert!(sleeper.wait().unwrap().success());

    let running = if confined { Accepted } else { WrongAnswer };
    expect(&results, [("native", running), ("runtime", running)]);
    let builders = probes.iter().map(|(name, _)| name.as_str()).chain(["remove"]);
    for name in builders.map(|name| format!("build-{name}")) {
        let log = problem_of(&results, &name).build_failure().map(|failure| failure.log.trim());
        assert_eq!(log, confined.then_some("refused"), "{name}");
        expect(&results, [(name, if confined { CompileError } else { Accepted })]);
    }
    expect(&results, [("includes", if confined { CompileError } else { WrongAnswer })]);

    tcp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    assert_eq!([tcp.accept().is_err(), unix.accept().is_err()], [confined; 2]);
    for name in ["write", "truncate"] {
        assert_eq!(course.read(&format!("../home/{name}")) == "private", confined);
    }
    let may_unshare = ["--user", "--map-current-user", "--pid", "--fork", "--mount-proc", "true"];
    let has_namespaces = mode.program(&course, "unshare").args(may_unshare).output();
    let has_namespaces =
        has_namespaces.is_ok_and(|ran| ran.status.success()) && mode.flags.is_empty();
    assert_eq!(results.setup.sandbox.contains(&"namespaces".to_owned()), has_namespaces);
}

#[test]
fn nothing_with_namespaces() {
    probe(PLAIN);
}

#[test]
fn nothing_without_namespaces() {
    probe(NO_NAMESPACES);
}

#[test]
fn nothing_as_an_ordinary_user() {
    probe(ORDINARY);
}

#[test]
fn nothing_as_an_ordinary_user_without_namespaces() {
    probe(ORDINARY_NO_NAMESPACES);
}

#[test]
fn nothing_where_landlock_does_not_govern_signals() {
    probe(OLD_KERNEL);
}

#[test]
fn everything_without_the_sandbox() {
    probe(UNCONFINED);
}
