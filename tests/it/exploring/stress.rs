//! Searches end once a finding is short, so their generous `--seconds` only matter on a busy machine.

use cotejo::results::Verdict;

use super::course_with;
use crate::course::{Course, lacks, problem_of};

#[test]
fn a_second_c_shrinks_to_two_operations_and_becomes_a_case() {
    if lacks("g++") {
        return;
    }
    let course = course_with(&["orders-second-c-flips-back"]);
    let program = "class/orders-second-c-flips-back/orders.cpp";
    let (ran, results) = course.results(&["stress", program, "--seconds", "60", "--save", "cases"]);
    ran.expect(1, &["smallest failing input", "--seed 1 --seconds 60"]);
    let found = problem_of(&results, "orders").counterexample.as_ref().unwrap();
    let operations: Vec<_> = found.input.lines().skip(2).map(|line| &line[..1]).collect();
    assert_eq!(
        (operations, found.verdict, found.unstable),
        (vec!["I", "C"], Verdict::WrongAnswer, false)
    );
    assert!(found.expected.contains("true") && found.actual.contains("false"));

    course.run(&["check"]).expect(0, &["1 passed"]);
    course.run(&["test", program]).expect(1, &["orders/stress-"]);
}

#[test]
fn a_heap_that_does_not_sift_up_shrinks_to_about_ten() {
    if lacks("g++") {
        return;
    }
    let course = course_with(&["orders-no-sift-up-after-delete"]);
    let (_, results) =
        course.results(&["stress", "class/orders-no-sift-up-after-delete", "--seconds", "6"]);
    let found =
        results.submissions[0].problems.iter().find_map(|problem| problem.counterexample.as_ref());
    assert!((6..=14).contains(&(found.unwrap().input.lines().count() - 2)), "{found:?}");
}

#[test]
fn faults_are_found_in_every_kind_and_language() {
    if lacks("g++") || lacks("javac") || lacks("python3") {
        return;
    }
    let faults = [
        "events-code-not-character",
        "events-space-key-lost",
        "streets-sets-sized-by-b",
        "streets-truncated-mean",
    ];
    let course = course_with(&faults);
    let paths = faults.map(|name| format!("class/{name}"));
    let (_, results) = course.results(
        &[&["stress", "--seconds", "8"], &paths.each_ref().map(String::as_str)[..]].concat(),
    );
    for name in faults {
        assert!(problem_of(&results, name).counterexample.is_some(), "{name}");
    }
}

#[test]
fn right_programs_are_not_accused_even_when_slow() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let names = ["orders-hash-cpp", "streets-prim-cpp", "orders-list-of-ids"];
    let paths = names.map(|name| format!("class/{name}"));
    let (ran, results) = course_with(&names).results(
        &[&["stress", "--seconds", "2"], &paths.each_ref().map(String::as_str)[..]].concat(),
    );
    ran.expect(0, &[]);
    for name in names {
        assert!(problem_of(&results, name).search.as_ref().unwrap().inputs > 0);
    }
}

#[test]
fn programs_that_fail_alike_share_a_group() {
    if lacks("g++") {
        return;
    }
    let course = course_with(&["orders-second-c-flips-back", "orders-eat-in-first"]);
    let flipping = course.read("class/orders-second-c-flips-back/orders.cpp");
    course.write("class/twin/orders.cpp", flipping + "int unused = 1;\n");
    let names = ["orders-second-c-flips-back", "twin", "orders-eat-in-first"];
    let paths = names.map(|name| format!("class/{name}"));
    let (_, results) = course.results(
        &[&["stress", "--seconds", "60"], &paths.each_ref().map(String::as_str)[..]].concat(),
    );
    let [first, twin, other] =
        names.map(|name| problem_of(&results, name).counterexample.as_ref().unwrap().group);
    assert!(first == twin && first != other);
}

#[test]
fn a_program_that_varies_or_loops_is_reported_as_such() {
    if lacks("gcc") {
        return;
    }
    let course = Course::new();
    course.write("cotejo.toml", "[defaults]\ntime = '300ms'\n");
    let varying = "#include <stdio.h>\n#include <time.h>\nint main() { struct timespec t; timespec_get(&t, TIME_UTC); printf(\"%ld\\n\", t.tv_nsec); }";
    course
        .write("varies/events.c", varying)
        .write("loops/events.c", "int main() { for (volatile int i;;) i++; }");
    let (_, results) = course.results(&["stress", "varies", "loops", "--seconds", "1"]);
    let [varies, loops] =
        ["varies", "loops"].map(|name| problem_of(&results, name).counterexample.as_ref().unwrap());
    assert_eq!((varies.unstable, loops.unstable, loops.verdict), (true, false, Verdict::TimeLimit));
}
