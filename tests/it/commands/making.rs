//! `solve`, `gen`, `init` and `export`.

use std::process::Stdio;

use super::words;
use crate::course::{Course, Ran, lacks};

#[test]
fn solve_reads_a_file_or_standard_input_and_names_a_fault() {
    let course = Course::new();
    course
        .write("good", "1\r\n1\r\nI 1 5 true Pizza\r\n")
        .write("bad", "2\n2\nI 1 5 true A\nE 9\n");
    assert_eq!(course.run(&words("solve orders good")).stdout, "1 true Pizza\n");
    let input = std::fs::File::open(course.path("good")).unwrap();
    let piped: Ran = course.command(&words("solve orders")).stdin(input).output().unwrap().into();
    assert_eq!(piped.stdout, "1 true Pizza\n");
    assert_eq!(course.run(&words("solve orders bad")).expect(2, &["bad:4:", "9"]).stdout, "");
    course.run(&words("solve order good")).expect(2, &["did you mean `orders`"]);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let course = Course::new();
    let mut command = course.command(&words("gen orders --size 20000"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).expect(0, &[]).stderr, "");
}

#[test]
fn gen_repeats_itself_and_writes_cases_that_pass() {
    let course = Course::new();
    let made = |flags: &str| course.run(&words(&format!("gen orders --size 50 {flags}"))).stdout;
    assert!(made("--seed 3").starts_with("50\n100\n"));
    assert_eq!(made("--seed 3 --jobs 1"), made("--seed 3 --jobs 4"));
    assert_ne!(made("--seed 3"), made("--seed 4"));
    for line in ["streets --size 9 --case cases/small", "orders --size 20000 --case cases/large"] {
        course.run(&words(&format!("gen {line}"))).expect(0, &[]);
        course.run(&words(&format!("gen {line}"))).expect(2, &["already exists"]);
    }
    course.run(&words("check --strict")).expect(0, &["2 passed"]);
    course.run(&words("gen orders --size 20000 --case exam/large")).expect(0, &[]);
    course.run(&words("check exam")).expect(0, &["1 passed"]);
}

#[test]
fn the_starter_course_checks_clean() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.run(&["init"]).expect(0, &[]);
    course.run(&words("check --strict")).expect(0, &["4 passed"]);
}

#[test]
fn init_overwrites_nothing_and_its_cases_export() {
    let course = Course::new();
    course.write("cotejo.toml", "[problem.ranking]\nhidden = ['one']\n");
    course.run(&["init"]).expect(0, &["left as it was: cotejo.toml"]);
    course.run(&words("export open")).expect(0, &["left out 2 hidden"]);
    assert!(
        course.path("open/ranking/tie.out").exists()
            && !course.path("open/ranking/one.in").exists()
    );
    course.run(&words("export all.zip --hidden")).expect(0, &[]);
    let zip = zip::ZipArchive::new(std::fs::File::open(course.path("all.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 8);
    course.run(&words("export all.zip")).expect(2, &["already exists"]);
}

#[test]
fn set_applies_without_a_corpus() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    let expected = |line: &str| {
        let (_, results) = course.results(&words(line));
        let found = results.submissions[0].problems[0].counterexample.clone().unwrap();
        course.write("found", &found.input);
        found.expected
    };
    course.write("orders.py", "");
    let found = expected("stress orders.py --set show_priority=true");
    assert_eq!(found, course.run(&words("solve orders found --set show_priority=true")).stdout);
    assert_ne!(found, course.run(&words("solve orders found")).stdout);
    course.run(&words("stress orders.py --set show=true")).expect(2, &["show_priority"]);
}

#[test]
fn export_refuses_an_answer_that_left_its_snapshot() {
    let course = Course::new();
    let case = |items: &str| format!("kind = 'orders'\ninput = \"1\\n1\\nI 1 5 true {items}\"");
    course.write("cases/a/case.toml", case("Pizza")).run(&words("check --update")).expect(0, &[]);
    course.write("cases/a/case.toml", case("Papas"));
    course.run(&words("export open")).expect(2, &["not the snapshot's"]);
    assert!(!course.path("open").exists());
}
