//! `cotejo describe`, and the draft that stands in for a description.

use super::words;
use crate::course::Course;

/// Sums a list. No test has a list of one.
fn course() -> Course {
    let course = Course::new();
    course.pair("sum/1", "3\n50\n8\n17\n", "75\n");
    course.pair("sum/2", "4\r\n40\r\n12\r\n12\r\n99\r\n", "163\n");
    course.pair("sum/3", "\u{FEFF}6\n7\n7\n61\n30\n85\n10", "200\n");
    course
}

fn described(course: &Course, line: &str) -> String {
    let output = course.command(&words(line)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_draft_is_ready_to_paste() {
    let course = course();
    let draft = described(&course, "describe");
    assert!(draft.contains("N = \"1..6\"   # only observed: 3..6\n"), "{draft}");
    course.write("cotejo.toml", draft);
    assert_eq!(described(&course, "gen sum --size 1 --profile smallest"), "1\n7\n");
    course.run(&["check"]).expect(0, &[]);
    course.run(&["describe"]).expect(2, &["name one"]);
}

#[test]
fn hidden_cases_are_read_only_on_request() {
    let course = course();
    course.pair("sum/secret", "2\n424242\n9\n", "424251\n");
    course.write("cotejo.toml", "[problem.sum]\nhidden = ['secret']\n");
    let draft = described(&course, "describe sum");
    assert!(!draft.contains("424242") && draft.contains("--hidden"), "{draft}");
    assert!(described(&course, "describe sum --hidden").contains("7..424242"));
}

#[test]
fn names_a_case_that_is_unlike_the_others() {
    let course = course();
    course.pair("sum/4", "9\n1\n2\n", "3\n");
    assert!(described(&course, "describe").contains("# sum/4 is unlike the others"));
}

#[test]
fn a_problem_with_no_layout_does_not_stop_the_others() {
    let course = course();
    course.pair("calculator/1", "x = 1 + 2\nprint x\n3\n", "3\n");
    course.pair("calculator/2", "if 3 > 2\n7 7\ny = x * 9 - 1\nend 4\n", "7\n");
    course
        .run(&["describe"])
        .expect(1, &["no draft of `calculator`: no layout", "[problem.sum.input]"]);
    course.run(&["describe", "sun"]).expect(2, &["sum"]);
}
