//! The teacher's shell, libraries and luck never decide a mark.

use cotejo::results::Verdict::{Accepted, CompileError, GraderError, RuntimeError, WrongAnswer};
use cotejo::results::{Hint, Results};

use super::{course, cpp, evidence, expect, grade, judge};
use crate::course::{Course, Ran, lacks, problem_of, skip};

const DEEP: &str =
    "int f(int n) { volatile char b[64]; b[0] = 0; return n ? f(n - 1) + b[0] : 0; }";

/// Runs cotejo from a shell that has first run `prelude`.
fn after(course: &Course, prelude: &str, arguments: &[&str]) -> Ran {
    let mut shell = course.program("sh");
    shell.args(["-c", &format!("{prelude} && exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_cotejo")]);
    shell.args(arguments).output().unwrap().into()
}

fn grade_after(course: &Course, prelude: &str) -> (Ran, Results) {
    let ran = after(course, prelude, &["grade", "class", "--json", "results.json"]);
    (ran, cotejo::report::load(&course.path("results.json")).unwrap())
}

#[test]
fn a_limit_of_the_shell_is_lifted_or_named_and_is_never_cached() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let course = course("");
    course.write("class/deep.cpp", cpp(DEEP, "puts(\"ok\" + f(500000));"));
    course.write("class/wrong.cpp", cpp("", "puts(\"no\");"));
    course.write(
        "class/thread.py",
        "import threading\nthreading.Thread(target=print, args=['ok']).start()",
    );

    let (ran, results) = grade_after(&course, "ulimit -s 8192");
    ran.expect(2, &["stack size of 8 MiB", "ulimit -s"]);
    expect(&results, [("deep", GraderError), ("thread", Accepted), ("wrong", WrongAnswer)]);
    after(&course, "ulimit -s 8192", &["doctor"]).expect(2, &["stack size of 8 MiB"]);

    for prelude in ["true", "ulimit -S -s 8192 && ulimit -S -v 4000000", "ulimit -v 8000000"] {
        let (ran, results) = grade_after(&course, prelude);
        ran.expect(0, &[]);
        expect(&results, [("deep", Accepted), ("thread", Accepted), ("wrong", WrongAnswer)]);
    }
}

#[test]
fn memory_that_the_shell_denies_is_not_the_students_failure() {
    if lacks("g++") {
        return;
    }
    let course = course("");
    let reserves = "char *volatile table = new char[3ull << 30]; table[0] = 1; puts(\"ok\");";
    course.write("class/table.cpp", cpp("", reserves));
    let (ran, results) = grade_after(&course, "ulimit -v 3000000");
    ran.expect(2, &["ulimit -v"]);
    expect(&results, [("table", GraderError)]);
    expect(&grade(&course, &[]), [("table", Accepted)]);
}

#[test]
fn a_cpp_library_that_cannot_be_found_is_nobodys_compile_error() {
    if lacks("g++") {
        return;
    }
    let course = course("[language.cpp]\nflags = ['-O2', '-nostdinc++']");
    course.write("class/team.cpp", "#include <iostream>\nint main() { std::cout << \"ok\"; }");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(2, &["toolchain does not work", "iostream"]);
    expect(&results, [("team", GraderError)]);
}

#[test]
fn a_module_that_is_not_installed_waits_for_the_teacher() {
    if lacks("python3") {
        return;
    }
    let course = course("");
    course.write("class/needs.py", "import absent_module.part as it\nprint('ok')");
    course.write("class/leaks.py", "__import__('secret' + input())");
    course.write("class/own/p.py", "import heap.missing").write("class/own/heap/__init__.py", "");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(2, &["`absent_module` is not installed"]);
    expect(&results, [("needs", GraderError), ("leaks", RuntimeError), ("own", RuntimeError)]);
    assert_eq!(problem_of(&results, "needs").score, None);
}

#[test]
fn a_runtime_can_learn_the_size_of_its_stack() {
    if lacks("g++") {
        return;
    }
    // As Python does from 3.14 on. glibc reads `/proc/self/maps` for it.
    let asks = "pthread_attr_t it; if (!pthread_getattr_np(pthread_self(), &it)) puts(\"ok\");";
    judge(&course(""), &[("team.cpp", cpp("#include <pthread.h>", asks), Accepted)]);
}

#[test]
fn a_linker_is_told_that_space_cannot_be_reserved() {
    if lacks("gcc") {
        return;
    }
    // As Go's does: it carries on only after this error.
    let course = course(
        "[language.own]\nextensions = ['own']\nbuild = ['tools/link']\nrun = ['cat', '{source}']",
    );
    course.write(
        "tools/link.c",
        "#define _GNU_SOURCE\n#include <errno.h>\n#include <fcntl.h>\n\
         int main(void) { return fallocate(creat(\"out\", 0600), 0, 0, 9) && errno != EOPNOTSUPP; }",
    );
    assert!(
        course
            .program("gcc")
            .args(["tools/link.c", "-o", "tools/link"])
            .status()
            .unwrap()
            .success()
    );
    judge(&course, &[("team.own", "ok", Accepted)]);
}

#[test]
fn a_program_gets_the_same_addresses_on_every_run() {
    if lacks("g++") {
        return;
    }
    let course = course("");
    if !course.run(&["doctor"]).stdout.contains("the same on every run") {
        return eprintln!("this system keeps addresses random");
    }
    let prints =
        "int local; printf(\"%p %p %p\", (void *) &local, (void *) new int, (void *) &puts);";
    let first = judge(&course, &[("team.cpp", cpp("", prints), WrongAnswer)]);
    let second = grade(&course, &["--no-cache", "--jobs", "3"]);
    assert_eq!(evidence(&first, "team"), evidence(&second, "team"));
    assert!(!evidence(&first, "team").hints.contains(&Hint::Unrepeatable));
}

#[test]
fn a_program_whose_output_varies_is_listed() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let course = course("");
    course.write("class/dice.py", "import random\nprint(random.random())");
    course.write(
        "class/clock.cpp",
        cpp("#include <ctime>", "srand(time(0)); printf(\"%d\", rand());"),
    );
    course.write("class/steady.py", "print('no')");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["The output changes from run to run, so the mark may be luck (2)"]);
    let varies = |name| evidence(&results, name).hints.contains(&Hint::Unrepeatable);
    assert_eq!(["dice", "clock", "steady"].map(varies), [true, true, false]);
}

#[test]
fn clang_builds_and_explains_as_gcc_does() {
    if which::which("clang++").is_err() {
        return skip("it needs clang++ (apt-get install clang)");
    }
    let course = course("[language.cpp]\ncompiler = 'clang++'\nflags = ['-O2', '-Werror']");
    let results = judge(
        &course,
        &[
            ("right.cpp", cpp("", "puts(\"ok\");"), Accepted),
            ("forgets.cpp", cpp("", "std::vector<int> v; puts(\"ok\");"), CompileError),
        ],
    );
    let hints = &problem_of(&results, "forgets").build_failure().unwrap().hints;
    assert!(hints.contains(&Hint::MissingHeader("vector".into())), "{hints:?}");

    course.write("class/leaks.cpp", "#include <cstdio>\nint main() {\n  for (int i = 0; i < 9; i++) *new int = i;\n  puts(\"ok\");\n}");
    let results = grade(&course, &["--sanitize"]);
    let leak = &problem_of(&results, "leaks").memory.as_ref().unwrap()[0];
    assert_eq!((leak.file.as_deref(), leak.line), (Some("leaks.cpp"), Some(3)));
}
