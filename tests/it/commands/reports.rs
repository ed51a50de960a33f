//! The reports that a command writes, and the commands that they print.

use std::io::Write;

use super::{ORDERS, RIGHT, WRONG, course, words};
use crate::course::{Course, Ran, lacks};

/// Runs `line`, then the last command that it prints, as a shell would read it.
fn rerun(course: &Course, line: &str) -> Ran {
    let first = course.run(&words(line));
    let printed =
        first.stdout.lines().filter_map(|it| it.strip_prefix("  rerun: cotejo ")).next_back();
    let script = format!("\"$0\" {}", printed.unwrap_or_else(|| panic!("{first:#?}")));
    course
        .program("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_cotejo")])
        .output()
        .unwrap()
        .into()
}

#[test]
fn a_printed_check_repeats_its_failure() {
    let course = Course::new();
    let case = format!("{ORDERS}expected = '1 false Pizza'");
    course.write("cases/it's one/case.toml", &case);
    rerun(&course, "check --set show_priority=true").expect(1, &["0 passed, 1 failed"]);
    course.pair("../exam/orders/deep/1", "1\n0\n", "x").pair(
        "../exam/orders/deep/10",
        "1\n0\n",
        "",
    );
    rerun(&course, "check exam").expect(1, &["0 passed, 1 failed"]);
}

#[test]
fn a_printed_test_repeats_its_failure() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("add.py", RIGHT).write("other/sum.py", "print(10)\n");
    rerun(&course, "test add.py other/sum.py").expect(1, &["sum/1:", "0 passed, 1 failed"]);
    rerun(&course, "grade class -v").expect(1, &["sum/10:", "0 passed, 1 failed"]);

    let mut zip = zip::ZipWriter::new(std::fs::File::create(course.path("class.zip")).unwrap());
    for (name, program) in [("team 1/sum.py", RIGHT), ("team 2/sum.py", WRONG)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(program.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    rerun(&course, "grade class.zip -v").expect(0, &["sum/10: wrong answer"]);
}

#[test]
fn report_writes_what_the_run_would_have_in_either_language() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", "locale = 'es'\n[defaults]\npoints = 5");
    let flags =
        |to: &str| format!("--csv {to}/a.csv --junit {to}/a.xml --markdown {to}/a.md --html {to}");
    let graded = course.run(&words(&format!("grade class -v --json r.json {}", flags("now"))));
    graded.expect(0, &["respuesta incorrecta"]);
    let later = course.run(&words(&format!("report r.json -v {}", flags("later"))));
    assert_eq!(graded.stdout, later.stdout);
    for file in ["a.csv", "a.xml", "a.md", "index.html"] {
        assert_eq!(course.read(&format!("now/{file}")), course.read(&format!("later/{file}")));
    }
    assert!(course.read("now/a.csv").contains("team-02;2,5;2,5;5;10"));
    course.run(&words("report r.json --locale en --csv -")).expect(0, &["team-02,2.5,2.5,5,10"]);
    course.run(&words("report r.json --csv r.json")).expect(2, &["no report may replace it"]);
    course.run(&words("report r.json --csv x --junit ./x")).expect(2, &["both be written"]);
}

#[test]
fn a_report_that_fails_keeps_the_old_file_and_stops_no_other() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("g.json", "old");
    let line = "grade class --gradescope g.json --csv a.csv";
    course.run(&words(line)).expect(2, &["cannot write g.json", "one submission"]);
    assert_eq!(course.read("g.json"), "old");
    assert!(course.read("a.csv").contains("team-03"));
    let mut files = course.path("").read_dir().unwrap();
    assert!(!files.any(|file| file.unwrap().file_name().to_string_lossy().starts_with('.')));
}

#[test]
fn no_report_replaces_work() {
    let course = course();
    for (line, file) in [
        ("test --json try/a.py try/b.py", "try/a.py"),
        ("grade --csv a.zip b.zip", "a.zip"),
        ("check --markdown other.toml", "other.toml"),
        ("check --html site", "site/index.html"),
    ] {
        course.write(file, "mine").run(&words(line)).expect(2, &["is not a report"]);
        assert_eq!(course.read(file), "mine");
    }
    course.pair("sum/kept", "1 1", "2");
    for line in ["grade class --csv cases/sum/kept.out", "grade class --html class"] {
        course.run(&words(line)).expect(2, &["is read by this command"]);
    }
}
