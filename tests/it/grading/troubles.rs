//! The teacher's and the grader's own failures, which are never a student's zero and are never kept.

use cotejo::results::Verdict::{Accepted, GraderError};

use super::{C_OK, course, expect, grade, java};
use crate::course::{Course, lacks, problem_of};

#[track_caller]
fn expect_trouble(course: &Course, students: &[&str], remedy: &str) {
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(2, &[remedy]);
    expect(&results, students.iter().map(|name| (name, GraderError)));
    assert!(students.iter().all(|name| problem_of(&results, name).score.is_none()));
}

#[test]
fn a_missing_compiler_is_named_until_it_is_installed() {
    if lacks("gcc") {
        return;
    }
    let course = course("");
    course.write("class/team.c", C_OK);
    let mut command = course.command(&["grade", "class"]);
    crate::course::Ran::from(command.env("PATH", course.path("empty")).output().unwrap())
        .expect(2, &["gcc is not on the PATH", "apt install gcc"]);
    expect(&grade(&course, &[]), [("team", Accepted)]);
}

#[test]
fn wrong_flags_are_nobodys_compile_error() {
    if ["gcc", "javac", "python3", "rustc"].into_iter().any(lacks) {
        return;
    }
    let tables = ["c", "java", "python", "rust"]
        .map(|name| format!("[language.{name}]\nflags = ['--nonsense']\n"));
    let course = course(&tables.concat());
    course.write("class/c.c", C_OK).write("class/java.java", java("", ""));
    course.write("class/python.py", "print('ok')").write("class/rust.rs", "fn main() {}");
    expect_trouble(&course, &["c", "java", "python", "rust"], "check its flags");
}

#[test]
fn a_broken_checker_judges_nobody_until_it_is_mended() {
    if lacks("gcc") {
        return;
    }
    let course =
        course("[problem.p]\nchecker = { program = 'staff/check.c', protocol = 'kattis' }");
    course.write("class/team.c", C_OK);
    for broken in ["int main(void) { return 7; }", "int main(void) {"] {
        expect_trouble(course.write("staff/check.c", broken), &["team"], "check.c");
    }
    course.write("staff/check.c", "int main(void) { return 42; }");
    expect(&grade(&course, &[]), [("team", Accepted)]);
}

#[test]
fn a_compiler_that_the_system_kills_is_not_the_students_error() {
    if lacks("gcc") {
        return;
    }
    // gcc starts each of its passes through this script, which dies as one does when memory runs out.
    let course = course("");
    let wrapper = course.path("tools/wrapper");
    let flags = format!("flags = ['-wrapper', '/bin/sh,{}']", wrapper.display());
    course.write("cotejo.toml", format!("[language.c]\n{flags}\nread = ['tools']"));
    course.write("tools/wrapper", "case \"$*\" in *team.c*) kill -KILL $$;; esac\nexec \"$@\"");
    course.write("class/team.c", C_OK);
    let (ran, results) = course.results(&["grade", "class", "--no-sandbox"]);
    ran.expect(2, &["out of memory"]);
    expect(&results, [("team", GraderError)]);
}
