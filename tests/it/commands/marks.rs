//! The teacher's marks file, the Moodle worksheet and regrades.

use super::{RIGHT, course, scores, words};
use crate::course::{lacks, repository};

const HEADER: &str = "submission,problem,item,points,reason\n";
const SHEET: &str = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,team-02,,100.00\n";

#[test]
fn the_exam_gets_its_marks() {
    if lacks("g++") {
        return;
    }
    let (course, exam) = (course(), repository("examples/exam"));
    let [class, cases] = ["submissions", "cases"].map(|it| exam.join(it).display().to_string());
    let (ran, results) = course.results(&["grade", &class, "--cases", &cases]);
    ran.expect(0, &["memory leak"]);
    let marks: Vec<_> = results.submissions.iter().map(|it| (it.score, it.pending)).collect();
    assert_eq!(marks, [(Some(75.0), 0.0), (Some(110.0), 0.0), (Some(67.5), 25.0)]);
}

#[test]
fn marks_apply_to_a_part_of_the_corpus_and_a_rewrite_from_it_loses_none() {
    if lacks("python3") {
        return;
    }
    let (course, marks) =
        (course(), format!("{HEADER}team-02,add,,8,\nteam-02,sum,,9,\nteam-03,,,1,\n"));
    course.write("cotejo.toml", "marks = 'marks.csv'").write("marks.csv", &marks);
    assert_eq!(scores(&course, "grade class"), [20.0, 17.0, 1.0]);
    for part in ["--problem add", "--filter add/10", "--cases cases/add"] {
        assert_eq!(scores(&course, &format!("grade class {part}")), [10.0, 8.0, 10.0]);
    }
    course.run(&words("grade class --problem add")).expect(0, &["were not applied (2)"]);
    for part in ["--problem add", "--shard 1/2"] {
        let line = format!("grade class {part} --pending marks.csv");
        course.run(&words(&line)).expect(0, &[]);
    }
    course.run(&words("grade class --csv marks.csv")).expect(2, &["no report may replace it"]);
    assert_eq!(course.read("marks.csv"), format!("\u{FEFF}{}", marks.replace('\n', "\r\n")));
}

#[test]
fn a_wrong_or_absent_marks_file_shows_on_every_shard() {
    let course = course();
    course.write("cotejo.toml", "marks = 'marks.csv'");
    course.run(&words("grade class")).expect(2, &["does not exist", "--pending marks.csv"]);
    for (row, message) in [("team-20,add,,1,", "no submission"), ("team-02,add,,11,", "maximum")] {
        course.write("marks.csv", format!("{HEADER}{row}\n"));
        for line in ["grade class", "grade class --shard 1/3"] {
            let ran = course.run(&words(line));
            assert_eq!(ran.expect(2, &["marks.csv: line 2", message]).stdout, "");
        }
    }
}

#[test]
fn pending_marks_go_from_a_blank_file_to_moodle_and_a_regrade_says_why() {
    if lacks("python3") {
        return;
    }
    let course = course();
    let rubric = "rubric = [{ name = 'Tests' }, { name = 'Style', by = 'manual' }]";
    course.write("cotejo.toml", format!("marks = 'marks.csv'\n[problem.add]\n{rubric}"));
    course.run(&words("grade class --pending marks.csv")).expect(0, &["points pending"]);
    course.write("marks.csv", course.read("marks.csv").replace(",5,,", ",5,4,Clear"));
    let sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,team-02,,100.00\nParticipant 2,absent,,100.00\n";
    course.write("sheet.csv", sheet);
    let line = "grade class --json old.json --moodle sheet.csv";
    course.run(&words(line)).expect(0, &["absent", "Submissions with no row (2)"]);
    assert_eq!(course.read("sheet-filled.csv"), sheet.replace("team-02,", "team-02,57.50"));

    course.write("class/team-02/sum.py", RIGHT);
    course.run(&words("grade class --json new.json")).expect(0, &[]);
    let since = course.run(&words("report new.json --since old.json"));
    since.expect(0, &["team-02: 11.5 / 20 → 16.5 / 20", "sum/10: wrong answer → accepted"]);
    assert!(!since.stdout.contains("team-01"));
}

#[test]
fn no_mark_is_given_without_a_case_that_cannot_be_read() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cases/sum/typo/case.toml", "input = ");
    let (ran, results) = course.results(&words("grade class"));
    ran.expect(2, &["typo/case.toml:1"]);
    let marks: Vec<_> = results.submissions[0].problems.iter().map(|it| it.score).collect();
    assert_eq!(marks, [Some(10.0), None]);
    course.write("cases/stray/case.toml", "input = ");
    course.run(&words("grade class")).expect(2, &["stray is broken and may count for any problem"]);
}

#[test]
fn the_teacher_is_told_which_points_were_not_measured() {
    if lacks("python3") || lacks("g++") {
        return;
    }
    let course = course();
    let rubric = "rubric = [{ name = 'Tests', weight = 5 }, { name = 'Leaks', weight = 4, by = 'memory' }, { name = 'Style', by = 'manual' }]";
    let headless = "#include <stdio.h>\nint main() { int a = INT_MAX, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
    course.write("cotejo.toml", format!("[problem.add]\n{rubric}"));
    course.write("class/team-04/add.cpp", headless);
    let english = ["0, would score 5 (+4 not measured)", "memory is checked only in C and C++"];
    course.run(&words("grade class --problem add --json r.json")).expect(0, &english);
    let spanish = ["0, obtendría 5 (+4 sin medir)", "solo se comprueba en programas C y C++"];
    course.run(&words("report r.json --locale es")).expect(0, &spanish);
}

#[test]
fn no_command_writes_a_report_over_the_teachers_marks() {
    if lacks("python3") {
        return;
    }
    let course = course();
    for _ in 0..2 {
        course.run(&words("grade class --json r.json --csv book.csv")).expect(0, &[]);
    }
    let mistyped = "entrega;problema;puntos\r\nteam-02;add;ocho\r\n".to_owned();
    for marks in [format!("{HEADER}team-02,add,,8,\n"), mistyped] {
        course.write("marks.csv", &marks);
        for line in ["report r.json --csv", "test class/team-01 --csv", "check --json"] {
            course.run(&words(&format!("{line} marks.csv"))).expect(2, &["holds marks"]);
        }
        assert_eq!(course.read("marks.csv"), marks);
    }
    course.write("sheet.csv", SHEET);
    let line = "report r.json --moodle sheet.csv --moodle-out sheet.csv";
    course.run(&words(line)).expect(2, &["no report may replace it"]);
}

#[test]
fn part_of_the_work_fills_no_worksheet_by_accident() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("sheet.csv", SHEET).write("other.csv", "name,mark\n");
    for (flags, message) in [
        ("sheet.csv --moodle-out out.csv --filter add/10", "only some cases"),
        ("sheet.csv --moodle-out out.csv --cases cases/add", "only some cases"),
        ("sheet.csv --moodle-out out.csv --shard 1/2", "one shard"),
        ("sheet.csv --problem add", "add `--moodle-out FILE`"),
        ("other.csv", "no column is called Identifier"),
    ] {
        let ran = course.run(&words(&format!("grade class --moodle {flags}")));
        assert_eq!(ran.expect(2, &[message]).stdout, "");
    }
    for (part, message) in [("--filter 10", "only some cases"), ("--problem add", "--moodle-out")] {
        course.run(&words(&format!("grade class {part} --json r.json"))).expect(0, &[]);
        course.run(&words("report r.json --moodle sheet.csv")).expect(2, &[message]);
    }
    assert!(!course.path("out.csv").exists() && !course.path("sheet-filled.csv").exists());
    let line = "grade class --problem add --moodle sheet.csv --moodle-out out.csv";
    course.run(&words(line)).expect(0, &["covers only these problems (1)\n  add\n"]);
    assert_eq!(course.read("out.csv"), SHEET.replace("team-02,", "team-02,50.00"));
}
