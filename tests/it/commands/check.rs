//! `check`, and the project's own corpus.

use cotejo::corpus::{Answer, Corpus, Input, Selection, snapshot};
use cotejo::kinds::{self, SolveError};

use super::{ORDERS, RIGHT, words};
use crate::course::{Course, lacks, repository};

#[test]
fn every_case_matches_its_snapshot_through_insta() {
    let corpus = Corpus::load(&repository("cases"), &Selection::default()).unwrap();
    assert!(corpus.broken.is_empty() && corpus.cases.len() > 30);
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    let _bound = settings.bind_to_scope();
    for case in &corpus.cases {
        let kind = kinds::find(case.kind.unwrap()).unwrap();
        let input = match &case.input {
            Input::Stated(stated) => stated.read().unwrap(),
            Input::Generated(recipe) => kind.generate(recipe).unwrap(),
        };
        let mut printed = Vec::new();
        let output = match (kind.solve(&input, &case.options, &mut printed), &case.answer) {
            (Err(SolveError::Input(error)), Answer::Error(_)) => format!("error: {error}\n"),
            (solved, _) => solved.map(|_| String::from_utf8(printed).unwrap()).unwrap(),
        };
        let output = snapshot::pin(&output);
        insta::assert_snapshot!(snapshot::name(&case.name), output);
    }
}

#[test]
fn a_snapshot_is_asked_for_drifts_and_is_accepted() {
    let course = Course::new();
    course.write("cases/one/case.toml", ORDERS);
    course.run(&["check"]).expect(1, &["--update"]);
    course.run(&["check", "--update"]).expect(0, &[]);
    course.write("cases/one/case.toml", ORDERS.replace("Pizza", "Sopa"));
    course.run(&["check"]).expect(1, &["1 false Pizza", "1 false Sopa"]);
    assert!(course.read("snapshots/one.snap.new").contains("Sopa"));
    course.run(&["check", "--update"]).expect(0, &[]);
    assert!(!course.path("snapshots/one.snap.new").exists());
    course.run(&["check"]).expect(0, &["1 passed"]);

    std::fs::rename(course.path("cases/one"), course.path("cases/two")).unwrap();
    course.run(&["check", "--update"]).expect(0, &["one.snap", "has no case"]);
    course.run(&["check", "--strict"]).expect(1, &["has no case"]);
}

#[test]
fn update_never_rewrites_a_stated_answer() {
    let (course, case) = (Course::new(), format!("{ORDERS}expected = '1 true Pizza'\n"));
    course.write("cases/one/case.toml", &case);
    course.run(&["check", "--update"]).expect(1, &["wrong answer"]);
    assert_eq!(course.read("cases/one/case.toml"), case);
    assert!(!course.path("snapshots/one.snap").exists());
}

#[test]
fn a_broken_case_stops_no_other_and_the_order_is_the_same_at_any_jobs() {
    let course = Course::new();
    for number in 1..=20 {
        let answer = if number % 3 == 0 { "wrong" } else { "1 false Pizza" };
        course.pair(&format!("orders/{number}"), "1\n1\nI 1 5 false Pizza\n", answer);
    }
    course.write("cases/typo/case.toml", format!("{ORDERS}expectd = ''\n"));
    course.pair("orders/bad", "1\n1\nI x\n", "");
    let one = course.run(&words("check --jobs 1"));
    one.expect(2, &["cases/typo/case.toml:3:1", "cases/orders/bad.in:3", "14 passed"]);
    assert_eq!(one.stdout, course.run(&words("check --jobs 7")).stdout);
}

#[test]
fn a_teachers_file_is_found_as_windows_would_find_it() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.write("staff/reference.py", RIGHT).write("cases/sum/a/data/in.dat", "1 2");
    course.write("cases/sum/a/case.toml", "input_file = 'Data\\IN.dat'\nexpected = '3'");
    course.write("cotejo.toml", "[problem.sum]\nreference = \"Staff\\reference.PY\"");
    course.run(&["check"]).expect(0, &["1 passed"]);
    course.write("cotejo.toml", "[problem.Sum]\npoints = 5");
    course.pair("sum/1", "1 2", "3").run(&["check"]).expect(2, &["did you mean `sum`"]);
}
