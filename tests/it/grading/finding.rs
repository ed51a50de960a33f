//! Who is in the class, and which of their files is judged, when names and folders are untidy.

use cotejo::results::Verdict::Accepted;

use super::*;
use crate::course::lacks;

const OK: &str = "print('ok')\n";

fn class(config: &str, files: &[(&str, &str)]) -> Course {
    let course = course(config);
    for (path, text) in files {
        course.write(&format!("class/{path}"), text);
    }
    course
}

fn names(results: &Results) -> Vec<&str> {
    results.submissions.iter().map(|submission| &*submission.name).collect()
}

#[test]
fn a_named_file_without_a_main_is_run_from_the_main_that_uses_it() {
    if ["gcc", "python3"].into_iter().any(lacks) {
        return;
    }
    let course = class(
        "",
        &[
            ("c/p.h", "void say(void);\n"),
            ("c/p.c", "#include <stdio.h>\nvoid say(void) { puts(\"ok\"); }\n"),
            ("c/main.c", "#include \"p.h\"\nint main(void) { say(); }\n"),
            ("py/p.py", "def say():\n    print('ok')\n"),
            ("py/main.py", "import p\np.say()\n"),
            ("script/p.py", OK),
            ("script/trial.py", "import p\nprint(1)\n"),
        ],
    );
    expect(&grade(&course, &[]), ["c", "py", "script"].map(|name| (name, Accepted)));
}

#[test]
fn a_missing_problem_names_the_files_that_may_hold_it() {
    if lacks("python3") {
        return;
    }
    let course = class(
        "",
        &[
            ("a/p.py", OK),
            ("a/second.py", OK),
            ("b/p.py", OK),
            ("b/old/backup.zip", ""),
            ("c/old/only.zip", ""),
        ],
    );
    course.pair("q/1", "7\n", "ok\n");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["second.py would score", "q: old/backup.zip", "damaged: old/only.zip"]);
    expect(&results, [("a", Accepted), ("b", Accepted)]);
}

#[test]
fn a_wrapping_folder_is_opened_but_a_lone_team_is_not() {
    if lacks("python3") {
        return;
    }
    let roll = |files: &[(&str, &str)]| names(&grade(&class("", files), &[])).join(" ");
    assert_eq!(roll(&[("team/first/p.py", OK), ("team/second/p.py", "1")]), "team");
    assert_eq!(roll(&[("all/A_1_assignsubmission_file/p.py", OK)]), "A");
    assert_eq!(roll(&[("team/src/p.py", OK), ("team/tools/gen.py", "1")]), "team");
    assert_eq!(roll(&[("team/p.py", OK), ("team/old/p.py", "1")]), "team");
    let three = |files: [&str; 3]| roll(&files.map(|file| (file, OK)));
    assert_eq!(three(["all/ana/p.py", "all/bob/src/P.py", "all/cy/p/main.py"]), "ana bob cy");
    assert_eq!(three(["team/cpp/p.cpp", "team/c/p.c", "team/python/p.py"]), "team");
    assert_eq!(three(["team/a/p.py", "team/b/p.py", "team/heads/p.h"]), "team");
    assert_eq!(three(["team/v1/p.py", "team/v2/p.py", "team/entrega/p.py"]), "team");
    assert_eq!(three(["team/a/main.py", "team/b/main.py", "team/c/main.py"]), "team");
}

#[test]
fn the_references_author_is_graded_but_staff_and_reports_are_not() {
    if lacks("python3") {
        return;
    }
    let config = "[problem.p]\nreference = 'class/a/p.py'\ngenerator = 'class/staff/gen.py'\n";
    let course = class(config, &[("a/p.py", OK), ("staff/gen.py", "print(7)\n")]);
    grade(&course, &["--html", "class/feedback"]);
    let results = grade(&course, &[]);
    assert_eq!(names(&results), ["a"]);
    expect(&results, [("a", Accepted)]);
}
