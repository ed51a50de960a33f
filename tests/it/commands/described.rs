//! A described input, through `check`, `gen` and `stress`.

use crate::course::{Course, lacks, problem_of};

const TOTAL: &str = r#"[problem.total.input]
layout = """
N
repeat N
  price
"""
values = { N = "1..1000", price = "1..10^9" }
"#;
const RIGHT: &str = "n, *prices = map(int, open(0).read().split())\nprint(sum(prices))\n";

fn course(keys: &str) -> Course {
    let course = Course::new();
    course.write("cotejo.toml", format!("[problem.total]\n{keys}\n{TOTAL}"));
    course.write("staff/total.py", RIGHT).pair("total/1", "2\r\n1\r\n2\r\n", "3\n");
    course
}

#[test]
fn check_validates_cases_without_a_reference() {
    let course = course("");
    course.run(&["check"]).expect(0, &["1 passed", "its answers were not"]);
    course.pair("total/2", "2\n5\n0\n", "5\n");
    course.run(&["check"]).expect(2, &["total/2", ":3: `price` is 0, outside `1..10^9`"]);
}

#[test]
fn a_mistake_is_shown_at_its_line_and_column() {
    let course = Course::new();
    let mistakes = [
        (TOTAL.replace("repeat N", "repeat n"), ":4:8", "did you mean `N`?"),
        (TOTAL.replace('\n', "\r\n").replace("10^9", "2*M"), ":7:41", "`M` is not in `values`"),
        (TOTAL.replace("  price", "  precio"), ":7:27", "`price` is not in the layout"),
        (
            format!("{TOTAL}rules = ['N > 0', \"\\u004E <\\t año\"]"),
            ":8:31",
            "`año` is not in `values`",
        ),
        (format!("{TOTAL}rules = ['sum(price) < N']"), ":8:11", "that meets `sum(price) < N`"),
        (format!("{TOTAL}size = 'M'"), ":8:9", "`size` names one of `values`"),
    ];
    for (config, place, said) in mistakes {
        course.write("cotejo.toml", config).pair("total/1", "1\n1\n", "1\n");
        course.run(&["check"]).expect(2, &[&format!("cotejo.toml{place}\n"), said]);
    }
}

#[test]
fn gen_prints_an_input_and_a_case_can_store_its_recipe() {
    let course = course("reference = 'staff/total.py'");
    assert_eq!(
        course.run(&["gen", "total", "--size", "2", "--profile", "smallest"]).stdout,
        "2\n1\n1\n"
    );
    course.run(&["gen", "total", "--size", "1001"]).expect(2, &["`N`, from 1 to 1000"]);
    course
        .run(&["gen", "total", "--size", "5", "--profile", "extreme"])
        .expect(2, &["did you mean `extremes`?"]);
    if lacks("python3") {
        return;
    }
    course
        .run(&[
            "gen",
            "total",
            "--size",
            "3",
            "--profile",
            "smallest",
            "--case",
            "cases/total/least",
        ])
        .expect(0, &[]);
    assert!(
        course
            .read("cases/total/least/case.toml")
            .contains("generate = { size = 3, seed = 1, profile = \"smallest\" }")
    );
    course.run(&["check"]).expect(0, &["2 passed"]);
}

#[test]
fn stress_shrinks_through_the_description_and_the_validator() {
    if lacks("python3") {
        return;
    }
    let course = course("reference = 'staff/total.py'\nvalidator = 'staff/valid.py'");
    course.write("staff/valid.py", "import sys\nsys.exit(int(input()) < 3)\n");
    course.write("ana/total.py", RIGHT.replace("sum(prices)", "sum(set(prices))"));
    let (_, results) = course.results(&["stress", "ana", "--seconds", "20"]);
    assert_eq!(problem_of(&results, "ana").counterexample.as_ref().unwrap().input, "3\n1\n1\n1\n");
}

#[test]
fn a_generator_replaces_generation_and_may_have_profiles() {
    if lacks("python3") {
        return;
    }
    let course = course("generator = 'staff/make.py'\nprofiles = ['flat', 'steep']");
    course.write("staff/make.py", "import sys\nprint(*sys.argv[1:])\n");
    assert_eq!(course.run(&["gen", "total", "--size", "4"]).stdout, "4 1 flat\n");
    assert_eq!(
        course.run(&["gen", "total", "--size", "4", "--profile", "steep"]).stdout,
        "4 1 steep\n"
    );
    course
        .run(&["gen", "total", "--size", "4", "--profile", "step"])
        .expect(2, &["did you mean `steep`?"]);
}
