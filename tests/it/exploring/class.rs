//! The class as the judge, and `grade --deep`, on a folder that has only tests.

use cotejo::results::{FindingKind, JudgedBy, Results, Verdict};

use crate::course::{Course, lacks, problem_of};

/// The exercise: print the largest of N numbers. No test has a single number, or only negative ones.
fn course() -> Course {
    let course = Course::new();
    course.pair("top/1", "3\n4\n-7\n9\n", "9\n").pair("top/2", "4\n-90\n80\n2\n2\n", "80\n");
    course.pair("top/3", "6\n5\n-1\n33\n0\n-20\n7\n", "33\n");
    course
}

fn hand_in(course: &Course, team: &str, body: &str) {
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\nint n; scanf(\"%d\", &n);\n\
         int *a = malloc(n * sizeof *a);\nfor (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n{body}\n}}\n"
    );
    course.write(&format!("class/{team}/top.c"), source);
}

const RIGHT: [&str; 3] = [
    "int m = a[0]; for (int i = 1; i < n; i++) if (a[i] > m) m = a[i]; printf(\"%d\\n\", m);",
    "while (--n) if (a[n] > a[n - 1]) a[n - 1] = a[n]; printf(\"%d\\n\", *a);",
    "int *p = a, *end = a + n; for (int *q = a; q != end; ++q) p = *q > *p ? q : p; printf(\"%d\\n\", *p);",
];
const STARTS_AT_ZERO: &str =
    "int m = 0; for (int i = 0; i < n; i++) if (a[i] > m) m = a[i]; printf(\"%d\\n\", m);";
const NEEDS_TWO: &str = "if (n < 2) abort(); int m = a[n - 1]; do { n -= 1; m = m < a[n] ? a[n] : m; } while (n); printf(\"%d\\n\", m);";

fn right_class(course: &Course) {
    RIGHT.iter().enumerate().for_each(|(at, body)| hand_in(course, &format!("right-{at}"), body));
}

fn deep(course: &Course, more: &[&str]) -> (crate::course::Ran, Results) {
    course.results(&[&["grade", "class", "--deep", "--seconds", "1"], more].concat())
}

#[test]
fn a_majority_finds_what_the_tests_miss_and_only_the_teacher_hears_of_it() {
    if lacks("gcc") {
        return;
    }
    let course = course();
    right_class(&course);
    hand_in(&course, "zero", STARTS_AT_ZERO);
    hand_in(&course, "two", NEEDS_TWO);
    course.run(&["grade", "class"]).expect(0, &["Add --deep"]);

    let (ran, results) = deep(&course, &["--html", "site"]);
    assert!(results.submissions.iter().all(|it| it.final_score() == Some(10.0)));
    let found = |team| problem_of(&results, team).counterexample.as_ref();
    assert_eq!(["right-0", "right-1", "right-2"].map(found), [None; 3]);
    let (zero, two) = (found("zero").unwrap(), found("two").unwrap());
    assert_eq!((zero.verdict, two.verdict), (Verdict::WrongAnswer, Verdict::RuntimeError));
    assert_eq!((&*zero.input, &*zero.expected, &*zero.actual), ("1\n-1\n", "-1\n", "0\n"));
    assert!(zero.basis.judged_by == JudgedBy::Class && zero.basis.drafted && zero.minimal);
    let id = zero.id.as_deref().unwrap();
    ran.expect(0, &["probable answer", &format!("cotejo save {id}")]);
    let sent = results.clone().for_students();
    assert!(sent.submissions.iter().all(|it| it.problems[0].counterexample.is_none()));
    let pages: Vec<_> = std::fs::read_dir(course.path("site/students")).unwrap().collect();
    assert_eq!(pages.len(), 5);
    for page in pages {
        assert!(
            !std::fs::read_to_string(page.unwrap().path()).unwrap().contains("generated input")
        );
    }
    assert_eq!(deep(&course, &[]).1, results, "a second run recalls the first");

    course.run(&["save", id]).expect(0, &["wrote"]);
    let marks = course.results(&["grade", "class"]).1;
    assert_eq!(
        ["right-0", "zero"].map(|team| problem_of(&marks, team).score),
        [Some(10.0), Some(7.5)]
    );
    course.run(&["save", "12345678"]).expect(2, &["no finding `12345678`"]);
}

#[test]
fn copies_have_one_vote_and_a_split_class_accuses_nobody() {
    if lacks("gcc") {
        return;
    }
    let course = course();
    hand_in(&course, "right", RIGHT[0]);
    for team in ["copy-1", "copy-2", "copy-3"] {
        hand_in(&course, team, &format!("/* {team} */ {STARTS_AT_ZERO}"));
    }
    let (ran, results) = deep(&course, &[]);
    ran.expect(0, &["the class does not agree"]);
    assert!(results.submissions.iter().all(|it| it.problems[0].counterexample.is_none()));
    let [dispute] = &results.problems[0].disputes[..] else { panic!("{ran:#?}") };
    let sides: Vec<_> =
        dispute.sides.iter().map(|it| (it.submissions.len(), it.output.as_deref())).collect();
    assert_eq!(
        (&*dispute.input, &sides[..]),
        ("1\n-1\n", &[(3, Some("0\n")), (1, Some("-1\n"))][..])
    );
    assert_eq!(results.for_students().problems[0].disputes, []);
}

#[test]
fn a_single_program_still_gets_its_crashes_hangs_and_memory_errors() {
    if lacks("gcc") || !cfg!(target_os = "linux") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", "[defaults]\ntime = '1s'\n");
    hand_in(&course, "crashes", NEEDS_TWO);
    hand_in(&course, "hangs", &format!("for (volatile int k = n; k == 2;); {}", RIGHT[0]));
    hand_in(
        &course,
        "overruns",
        &format!("if (n == 3) {{ volatile int past = a[n]; }} {}", RIGHT[0]),
    );
    hand_in(&course, "right", RIGHT[0]);
    let alone = |team: &str, status| {
        let (ran, results) =
            course.results(&["stress", &format!("class/{team}"), "--seconds", "2"]);
        ran.expect(status, &[]);
        problem_of(&results, team).clone()
    };
    let crash = alone("crashes", 1).counterexample.unwrap();
    assert_eq!(
        (crash.verdict, crash.has_answer(), crash.input.lines().count()),
        (Verdict::RuntimeError, false, 2)
    );
    let hang = alone("hangs", 1).counterexample.unwrap();
    assert_eq!((hang.verdict, hang.input.lines().count()), (Verdict::TimeLimit, 3));
    let overrun = alone("overruns", 1).search.unwrap().memory_error.unwrap().finding;
    assert_eq!((overrun.kind, overrun.line), (FindingKind::InvalidAccess, Some(7)));
    assert_eq!(alone("right", 0).counterexample, None);
}

#[test]
fn a_finding_from_a_draft_changes_no_mark_even_when_merged_in() {
    if lacks("gcc") {
        return;
    }
    let course = course();
    hand_in(&course, "zero", STARTS_AT_ZERO);
    hand_in(&course, "right", RIGHT[1]);
    course.write("staff/top.c", course.read("class/right/top.c"));
    course.write("cotejo.toml", "[problem.top]\nreference = 'staff/top.c'\n");
    let (_, mut results) = deep(&course, &[]);
    let found = problem_of(&results, "zero").counterexample.clone().unwrap();
    assert!(found.basis.judged_by == JudgedBy::Reference && found.basis.drafted);

    let item = cotejo::results::Item {
        name: "stress".into(),
        weight: 1.0,
        extra: false,
        by: cotejo::results::Criterion::Stress,
    };
    results.problems[0].rubric.items = vec![item];
    results.mark();
    assert!(results.submissions.iter().all(|it| it.pending == 10.0));
}

#[test]
fn inputs_that_are_unlike_the_cases_accuse_nobody_and_decide_no_mark() {
    if lacks("gcc") {
        return;
    }
    let with_layout = |course: &Course, layout: &str| {
        hand_in(course, "zero", STARTS_AT_ZERO);
        hand_in(course, "right", RIGHT[1]);
        course.write("staff/top.c", course.read("class/right/top.c"));
        course.write(
            "cotejo.toml",
            format!(
                "[problem.top]\nreference = 'staff/top.c'\n[[problem.top.rubric]]\nname = 'search'\nby = 'stress'\n\
                 [problem.top.input]\nlayout = \"{layout}\"\nvalues = {{ N = '1..9', x = '-99..99' }}\n"
            ),
        );
    };
    let is_left_out = |course: &Course, why: &str| {
        course.run(&["stress", "class/zero"]).expect(2, &[why]);
        course.run(&["scale", "class/zero"]).expect(2, &[why]);
        let (ran, results) = deep(course, &[]);
        assert!(format!("{}{}", ran.stdout, ran.stderr).contains("not tried on"), "{ran:#?}");
        let zero = problem_of(&results, "zero");
        assert!(zero.search.is_none() && zero.growth.is_none());
        assert_eq!(zero.pending, 10.0);
    };

    let mistaken = course();
    with_layout(&mistaken, "N\\nrepeat N\\n  x y");
    is_left_out(&mistaken, "accepts none of its cases");

    let with_arguments = course();
    with_layout(&with_arguments, "N\\nrepeat N\\n  x");
    with_arguments.write("cases/top/1.args", "-v").write("cases/top/2.args", "-v");
    let results = deep(&with_arguments, &[]).1;
    assert!(problem_of(&results, "zero").counterexample.is_some(), "one case has no arguments");
    with_arguments.write("cases/top/3.args", "-v");
    is_left_out(&with_arguments, "arguments or files");
}

#[test]
fn scale_reports_the_worst_profile_so_a_plain_search_tree_is_over_the_bound() {
    if lacks("g++") {
        return;
    }
    let course = Course::new();
    course.pair("keys/1", "2\n5\n5\n", "1\n").write(
        "cotejo.toml",
        "[problem.keys]\ncomplexity = 'n log n'\n[problem.keys.input]\nlayout = \"N\\nrepeat N\\n  key\"\n\
         values = { N = '1..10^5', key = '1..10^9' }\n",
    );
    course.write(
        "plain/keys.cpp",
        "#include <cstdio>\nstruct Node { int key; Node *side[2]; };\nint main() {\nint n, key, count = 0; scanf(\"%d\", &n); Node *root = 0;\n\
         while (n--) { scanf(\"%d\", &key); Node **at = &root;\nwhile (*at && (*at)->key != key) at = &(*at)->side[key > (*at)->key];\n\
         if (!*at) *at = new Node{key, {}}, count++; }\nprintf(\"%d\\n\", count); }\n",
    );
    let (ran, results) = course.results(&["scale", "plain"]);
    let growth = problem_of(&results, "plain").growth.as_ref().unwrap();
    assert!(["ascending", "descending"].contains(&&*growth.profile), "{ran:#?}");
    assert_ne!(growth.within_bound, Some(true));
}
