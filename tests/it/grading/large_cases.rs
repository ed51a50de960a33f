//! A failure on a long input still tells the student where to look.

use cotejo::results::{LongInput, Narrowed, Results};

use crate::course::{Course, case_of, lacks};

const ROWS: usize = 5000;
/// The row that the wrong programs fail on, from 1.
const ODD_ROW: usize = 3210;

/// The exercise: print each number's double. Only one number in the long case is negative.
fn course(hidden: bool) -> Course {
    let number = |row: usize| if row == ODD_ROW { -77 } else { (row * 37 % 1000) as i64 };
    let lines = |factor: i64| {
        (1..=ROWS).map(|row| format!("{}\n", factor * number(row))).collect::<String>()
    };
    let course = Course::new();
    course.pair("twice/long", format!("{ROWS}\n{}", lines(1)), lines(2)).pair(
        "twice/short",
        "2\n5\n1\n",
        "10\n2\n",
    );
    course.write("cotejo.toml", if hidden { "[problem.twice]\nhidden = ['long']\n" } else { "" });
    for (name, step) in
        [("wrong", "x = abs(x);"), ("crashes", "if (x < 0) abort();"), ("staff", "")]
    {
        course.write(
            &format!("{name}/twice.c"),
            format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int n, x; scanf(\"%d\", &n);\nwhile (n--) {{ scanf(\"%d\", &x); {step} printf(\"%d\\n\", 2 * x); }} }}\n"),
        );
    }
    course
}

fn narrowed(results: &Results, name: &str) -> Narrowed {
    *case_of(results, name).evidence.clone().unwrap().narrowed.expect("it was narrowed")
}

#[test]
fn a_wrong_line_is_traced_to_its_input_line_and_the_output_can_be_saved() {
    if lacks("gcc") {
        return;
    }
    let course = course(false);
    let (ran, results) = course.results(&["test", "wrong", "--save-output", "printed"]);
    ran.expect(
        1,
        &["The input is cases/twice/long.in: 5001 lines", "line 3211 of the input", "printed"],
    );
    assert_eq!(
        narrowed(&results, "wrong"),
        Narrowed::Line { number: ODD_ROW + 1, text: "-77".into() }
    );
    let LongInput { start, .. } = results.problems[0].cases[0].long_input.clone().unwrap();
    assert!(start.starts_with("5000\n37\n74\n"));
    let printed = course.read("printed/wrong/twice/long.txt");
    assert_eq!((printed.lines().count(), printed.lines().nth(ODD_ROW - 1)), (ROWS, Some("154")));
    course.run(&["test", "wrong", "--save-output", "cases"]).expect(2, &["cases"]);
}

#[test]
fn a_crash_is_shrunk_and_so_is_a_wrong_answer_with_a_reference() {
    if lacks("gcc") {
        return;
    }
    let course = course(false);
    let shrunk = |name: &str| match narrowed(&course.results(&["test", name]).1, name) {
        Narrowed::Shrunk { input, expected, .. } => (input, expected),
        other => panic!("{other:?}"),
    };
    assert_eq!(shrunk("crashes"), ("1\n-1\n".to_owned(), None));
    course.write("cotejo.toml", "[problem.twice]\nreference = 'staff/twice.c'\n");
    assert_eq!(shrunk("wrong"), ("1\n-1\n".to_owned(), Some("-2\n".to_owned())));
}

#[test]
fn none_of_it_applies_to_a_hidden_case() {
    if lacks("gcc") {
        return;
    }
    let course = course(true);
    let (ran, results) = course.results(&["test", "wrong", "--save-output", "printed"]);
    assert!(!ran.stdout.contains("5001") && !course.path("printed").exists());
    assert_eq!(
        (&results.problems[0].cases[0].long_input, &case_of(&results, "wrong").evidence),
        (&None, &None)
    );
}
