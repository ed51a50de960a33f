//! Course sites' downloads and uploads, end to end.

use std::io::{Cursor, Write};

use cotejo::results::Results;

use super::{RIGHT, WRONG, words};
use crate::course::{Course, Ran, lacks, repository};

fn course() -> Course {
    let course = Course::new();
    course.pair("sum/1", "2 2\n", "4\n");
    course
}

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn rows(results: &Results) -> Vec<String> {
    let rows = results.submissions.iter().map(|it| {
        format!("{} {:?} {}", it.name, it.final_score(), serde_json::json!(it.handed_in))
    });
    rows.map(|row| row.replace('"', "")).collect()
}

/// The rows of a download, which are the same zipped, unzipped, wrapped, and left zipped in a folder.
fn graded(entries: &[(&str, &str)]) -> Vec<String> {
    let course = course();
    course.write("zipped/class.zip", zip(entries));
    for (name, text) in entries {
        course.write(&format!("wrapped/class/{name}"), text);
    }
    let all = ["zipped/class.zip", "zipped", "wrapped/class", "wrapped"];
    let [first, others @ ..] = all.map(|class| rows(&course.results(&["grade", class]).1));
    others.iter().for_each(|other| assert_eq!(*other, first));
    first
}

#[test]
fn each_site_gives_a_row_for_each_student_with_the_latest_attempt() {
    if lacks("python3") {
        return;
    }
    let blackboard = [
        ("L_a1_attempt_2026-03-01-10-15-00_sum.py", WRONG),
        ("L_a1_attempt_2026-03-02-10-15-00_sum.py", RIGHT),
        ("L_a1_attempt_2026-03-02-10-15-00.txt", "Name: Ana Ñ (a1)\n"),
        ("L_a2_attempt_2026-03-01-10-15-00_sum.py", WRONG),
        ("L_a2_attempt_2026-03-01-10-15-00.txt", "Name: Ana Ñ (a2)\n"),
    ];
    assert_eq!(
        graded(&blackboard),
        ["Ana Ñ (a1) Some(10.0) 2026-03-02T10:15:00", "Ana Ñ (a2) Some(0.0) 2026-03-01T10:15:00"]
    );
    let brightspace = [
        ("index.html", ""),
        ("1-5 - Ana - Mar 9, 2026 915 PM/sum.py", WRONG),
        ("1-5 - Ana - Mar 10, 2026 915 PM/src/sum.py", RIGHT),
    ];
    assert_eq!(graded(&brightspace), ["Ana Some(10.0) 2026-03-10T21:15:00"]);
    let metadata =
        "submission_7:\n  :submitters:\n  - :name: Ana\n  :created_at: 2026-03-01 21:15:00 Z\n";
    let gradescope = [("x/submission_metadata.yml", metadata), ("x/submission_7/sum.py", RIGHT)];
    assert_eq!(graded(&gradescope), ["Ana Some(10.0) 2026-03-01T21:15:00Z"]);
    let teams = [
        ("Submitted files/Ana/Lab/Version 2/sum.py", WRONG),
        ("Submitted files/Ana/Lab/Version 10/sum.py", RIGHT),
    ];
    assert_eq!(graded(&teams), ["Ana Some(10.0) null"]);
    let canvas = [
        ("ana_1_99_sum.py", RIGHT),
        ("ana_1_100_sum-1.py", WRONG),
        ("bob_2_98_sum-1.py", WRONG),
        ("bob_2_101_sum-2.py", RIGHT),
    ];
    assert_eq!(graded(&canvas), ["ana Some(0.0) null", "bob Some(10.0) null"]);
}

#[test]
fn a_helper_that_is_sent_afterwards_is_no_zero() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("class/1-5 - Ana - Mar 1, 2026 915 PM - sum.py", RIGHT);
    course.write("class/1-5 - Ana - Mar 1, 2026 916 PM - util.py", "def helper(): pass\n");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["sum.py", "earlier attempt"]);
    assert_eq!(results.submissions[0].final_score(), None);
}

#[test]
fn a_forgiven_near_miss_does_not_wait_for_an_earlier_attempt() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", "[defaults]\nforgive = { prompts = '80%' }");
    course.write("class/1-5 - Ana - Mar 1, 2026 915 PM - main.py", WRONG);
    let prompts = "print(sum(map(int, input('Numbers: ').split())))";
    course.write("class/1-5 - Ana - Mar 1, 2026 916 PM - sum.py", prompts);
    assert_eq!(course.results(&["grade", "class"]).1.submissions[0].final_score(), Some(8.0));
}

#[test]
fn a_program_that_only_an_earlier_attempt_has_is_no_zero() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.pair("add/1", "2 2\n", "4\n");
    course.write("class/1-5 - Ana - Mar 1, 2026 915 PM/add.py", RIGHT);
    course.write("class/1-5 - Ana - Mar 1, 2026 916 PM/sum.py", RIGHT);
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["add.py", "earlier attempt"]);
    let ana = &results.submissions[0];
    assert_eq!((ana.score, ana.pending), (Some(10.0), 10.0));
}

#[test]
fn an_unknown_download_gets_no_marks_until_the_teacher_insists() {
    if lacks("python3") {
        return;
    }
    let course = course();
    for entry in ["ana 2026-03-01 1015", "bob 2026-03-01 1020"] {
        course.write(&format!("class/{entry}/sum.py"), RIGHT);
    }
    course.run(&words("grade class")).expect(0, &["does not know", "total/10"]);
    course.write("class/ana 2026-03-02 0900/sum.py", RIGHT);
    course
        .run(&words("grade class --csv a.csv"))
        .expect(2, &["ana 2026-03-02 0900", "--as-listed"]);
    assert!(!course.path("a.csv").exists());
    assert_eq!(course.results(&words("grade class --as-listed")).1.submissions.len(), 3);
}

#[test]
fn the_feedback_zip_is_no_submission_and_replaces_only_itself() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("class/Ana_7_assignsubmission_file/sum.py", RIGHT);
    course.write(
        "class/sheet.csv",
        "Identifier,Full name,Grade,Maximum grade\nParticipant 7,Ana,,10\n",
    );
    let line = words("grade class --moodle class/sheet.csv");
    for _ in 0..2 {
        let (ran, results) = course.results(&line);
        ran.expect(0, &["class/sheet-feedback.zip"]);
        assert_eq!(results.submissions.len(), 1);
    }
    let file = std::fs::File::open(course.path("class/sheet-feedback.zip")).unwrap();
    assert!(
        zip::ZipArchive::new(file)
            .unwrap()
            .by_name("Ana_7_assignsubmission_file_cotejo.html")
            .is_ok()
    );
    course.write("class/sheet-feedback.zip", "mine").run(&line).expect(2, &["is not a report"]);
    assert_eq!(course.read("class/sheet-feedback.zip"), "mine");
}

#[test]
fn gradescope_gets_a_report_without_a_score_on_every_failure() {
    let course = course();
    course.write("sum.py", RIGHT).write("broken/sum/a/case.toml", "input = SECRET\n");
    for (line, cause) in [
        ("test absent --gradescope r.json", "absent"),
        ("test sum.py --gradescope=r.json --no-such-flag", "did not finish"),
        ("test sum.py --gradescope r.json --cases broken --locale es", "no terminó"),
        ("test sum.py broken --gradescope r.json", "did not finish"),
    ] {
        course.write("r.json", r#"{"score": 10}"#).run(&words(line)).expect(2, &[]);
        let report = course.read("r.json");
        let parsed: serde_json::Value = serde_json::from_str(&report).unwrap();
        assert!(parsed.get("score").is_none() && report.contains(cause), "{line}: {report}");
        assert!(!report.contains("SECRET"));
    }
    course.run(&words("test absent --gradescope sum.py")).expect(2, &[]);
    assert_eq!(course.read("sum.py"), RIGHT);
}

#[test]
fn the_autograder_example_marks_a_submission() {
    if lacks("python3") || !cfg!(target_os = "linux") {
        return;
    }
    let course = Course::new();
    course.write("source/cases/sum/1.in", "1 2\n").write("source/cases/sum/1.out", "3\n");
    course.write("source/cases/sum/2.in", "2 2\n").write("source/cases/sum/2.out", "4\n");
    course.write("submission/sum.py", WRONG);
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_cotejo")).parent().unwrap();
    let mut script = course.program(repository("examples/gradescope/run_autograder"));
    script.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    Ran::from(script.env("AUTOGRADER_ROOT", course.path("")).output().unwrap()).expect(0, &[]);
    assert!(course.read("results/results.json").contains("\"score\": 5.0"));
}
