//! Untidy submissions from their files to their marks: which file is judged, and when the mark waits.

use cotejo::results::{Decided, Note, ProblemResult, State, Uncertainty};

use super::{Results, grade};
use crate::course::{Course, lacks, problem_of};

const C: &str = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
const C_TEMPLATE: &str = "#include <stdio.h>\nint main() { puts(\"TODO\"); }";
const PY: &str = "print(sum(map(int, input().split())))";
/// Passes one of the two cases.
const PY_DRAFT: &str = "input()\nprint(3)";
/// Reads its input, and passes no case.
const PY_UNFINISHED: &str = "input()\nprint('TODO')";
const PY_USER: &str = "from calc import add\nprint(add(*map(int, input().split())))";
const PY_CALC: &str = "def add(a, b):\n    return a + b";

/// A course in which each of `problems` adds two numbers, with `files` in `class/`.
fn class(problems: &[&str], files: &[(&str, &str)]) -> Course {
    let course = Course::new();
    for problem in problems {
        course.pair(&format!("{problem}/1"), "1 2\n", "3\n").pair(
            &format!("{problem}/2"),
            "5 6\n",
            "11\n",
        );
    }
    for (path, text) in files {
        course.write(&format!("class/{path}"), text);
    }
    course
}

/// The final mark; or, if it waits, each possible program with what it would score.
fn mark(result: &ProblemResult) -> String {
    if !result.is_undecided() {
        return result.score.map_or("none".to_owned(), |score| score.to_string());
    }
    assert_eq!(result.pending, 10.0);
    let each = result.possible_programs().iter().map(|possible| match &possible.result {
        Some(tried) => format!("{}={}", possible.file, mark(tried)),
        None => format!("{}=?", possible.file),
    });
    each.collect::<Vec<_>>().join(", ")
}

fn first_problem<'a>(results: &'a Results, team: &str) -> &'a ProblemResult {
    &results.submissions.iter().find(|it| it.name == team).unwrap().problems[0]
}

#[track_caller]
fn expect_marks(results: &Results, marks: &[(&str, &str)]) {
    let found: Vec<_> =
        marks.iter().map(|(team, _)| (*team, mark(first_problem(results, team)))).collect();
    assert_eq!(
        found,
        marks.iter().map(|(team, mark)| (*team, (*mark).to_owned())).collect::<Vec<_>>()
    );
}

#[track_caller]
fn expect_full_marks(files: &[(&str, &str)]) {
    let results = grade(&class(&["suma"], files), &[]);
    let teams: Vec<_> =
        files.iter().map(|(path, _)| (path.split('/').next().unwrap(), "10")).collect();
    expect_marks(&results, &teams);
}

#[test]
fn no_old_copy_or_template_takes_a_c_programs_mark() {
    if lacks("gcc") {
        return;
    }
    let user = &*format!("#include <own.h>\n{}", C.replace("a + b", "add(a, b)"));
    let (add, stale) =
        ("int add(int a, int b) { return a + b; }", "int add(int a, int b) { return 0; }");
    expect_full_marks(&[
        ("template-on-top/suma.c", C_TEMPLATE),
        ("template-on-top/entrega/src/suma.c", C),
        ("shallower-backup/old/suma.c", C_TEMPLATE),
        ("shallower-backup/proyecto/src/suma.c", C),
        ("second-download/suma.c", C_TEMPLATE),
        ("second-download/suma (1).c", C),
        ("named-backup/backup/suma.c", C_TEMPLATE),
        ("named-backup/main.c", C),
        ("angle/src/suma.c", user),
        ("angle/include/own.h", add),
        ("angle-case/suma.c", user),
        ("angle-case/Own.h", add),
        ("scratch/suma.c", user),
        ("scratch/own.h", "int add(int, int);"),
        ("scratch/lib/own.c", add),
        ("scratch/prueba.c", stale),
    ]);
}

#[test]
fn java_helpers_and_mains_are_settled_by_running_them() {
    if lacks("javac") {
        return;
    }
    let main = |class: &str, body: &str| {
        format!("class {class} {{ public static void main(String[] x) {{ {body} }} }}\n")
    };
    let adds = "java.util.Scanner s = new java.util.Scanner(System.in); System.out.println(Calc.add(s.nextInt(), s.nextInt()));";
    let calc = "class Calc { static int add(int a, int b) { return a + b; } }\n";
    let (suma, stale) = (&*main("Suma", adds), &*calc.replace("a + b", "0"));
    let packaged = |text: &str| format!("package uy.ort; {text}");
    expect_full_marks(&[
        ("versions/Suma.java", suma),
        ("versions/v1/Calc.java", stale),
        ("versions/v2/Calc.java", calc),
        ("nearer-backup/src/Suma.java", suma),
        ("nearer-backup/src/old/Calc.java", stale),
        ("nearer-backup/lib/Calc.java", calc),
        ("two-mains/Suma.java", &(main("Prueba", "") + &main("Main", adds) + calc)),
        ("self-test/Main.java", &main("Main", adds)),
        ("self-test/Calc.java", &calc.replace("} }", "} public static void main(String[] x) {} }")),
        ("package/src/uy/ort/Suma.java", &packaged(&format!("import unused.*; {suma}"))),
        ("package/src/uy/ort/Calc.java", &packaged(calc)),
        ("package/src/uy/ort/Calc - copia.java", &packaged(stale)),
        ("package/src/unused/List.java", "package unused; public class List { int broken( }"),
        ("package/backup/Suma.java", &main("Suma", "")),
    ]);
}

#[test]
fn no_test_leftover_or_other_module_takes_a_python_programs_mark() {
    if lacks("python3") {
        return;
    }
    let test =
        "import unittest\nfrom calc import add\nif __name__ == '__main__':\n    unittest.main()";
    let inserts = |folder: &str| format!("import os, sys\nsys.path.insert(0, {folder})\n{PY_USER}");
    expect_full_marks(&[
        ("tested/main.py", PY_USER),
        ("tested/calc.py", PY_CALC),
        ("tested/test_calc.py", test),
        ("pycharm/main.py", "if __name__ == '__main__':\n    print('Hi, PyCharm')"),
        ("pycharm/lab1.py", PY),
        ("leftover/main.py", PY),
        ("leftover/tempCodeRunnerFile.py", PY_DRAFT),
        ("backup/suma.py", PY),
        ("backup/old/suma.py", PY_DRAFT),
        ("inserted/suma.py", &inserts("'nuevo'")),
        ("inserted/calc.py", "def add(a, b):\n    return 3"),
        ("inserted/nuevo/calc.py", PY_CALC),
        ("hides-the-library/suma.py", &inserts("'tads'").replace("calc", "queue")),
        ("hides-the-library/tads/queue.py", PY_CALC),
        ("computed/suma.py", &inserts("os.environ.get('TADS', os.curdir)")),
        ("computed/tads/calc.py", PY_CALC),
        ("by-name/suma.py", "import importlib\nimportlib.import_module('otro'[:2])"),
        ("by-name/ot.py", PY),
    ]);
}

#[test]
fn a_doubt_that_running_cannot_settle_waits_for_the_teachers_choice() {
    if lacks("python3") {
        return;
    }
    let course = class(
        &["suma"],
        &[
            ("alike/v1/suma.py", PY),
            ("alike/v2/suma.py", &format!("{PY}\n# again")),
            ("both/suma.py", PY_DRAFT),
            ("both/suma_v2.py", PY),
            ("copied/suma.py", PY_UNFINISHED),
            ("copied/suma - copia.py", PY),
            ("put-aside/suma.py", PY_UNFINISHED),
            ("put-aside/old/suma.py", PY),
        ],
    );
    for version in 1..=8 {
        course.write(&format!("class/many/v{version}/suma.py"), format!("{PY}\n# {version}"));
    }
    let results = grade(&course, &["--pending", "marks.csv"]);
    expect_marks(
        &results,
        &[
            ("alike", "10"),
            ("both", "suma.py=5, suma_v2.py=10"),
            ("copied", "suma - copia.py=10, suma.py=0"),
            ("put-aside", "0"),
        ],
    );
    assert!(matches!(
        problem_of(&results, "alike").notes[..],
        [Note::Chosen { by: Decided::SameScore, .. }]
    ));
    assert!(mark(problem_of(&results, "many")).ends_with("v6/suma.py=10, v7/suma.py=?"));
    assert!(course.read("marks.csv").contains("use_file"));

    let choices = "both,suma,suma_v2.py\nmany,suma,v8/suma.py\nput-aside,suma,old/suma.py\n";
    let rows: String = choices.lines().map(|row| format!("{row},,,\n")).collect();
    course.write("marks.csv", format!("submission,problem,use_file,item,points,reason\n{rows}"));
    let results = grade(&course, &["--marks", "marks.csv"]);
    expect_marks(&results, &[("both", "10"), ("many", "10"), ("put-aside", "10")]);
}

#[test]
fn a_misnamed_program_makes_the_mark_wait_only_if_it_passes_a_case() {
    if lacks("python3") {
        return;
    }
    let course = class(
        &["ejercicio1", "ejercicio2"],
        &[
            ("short/ej1.py", PY),
            ("short/ejercicio2.py", PY),
            ("stub/ejercicio1.py", "pass"),
            ("stub/ej1.py", PY_DRAFT),
            ("unrelated/run_tests.py", "print('running')"),
            ("signed/Ejercicio1_Perez.py", PY),
        ],
    );
    let marks = [
        ("short", "ej1.py=10"),
        ("stub", "ej1.py=5, ejercicio1.py=0"),
        ("unrelated", "0"),
        ("signed", "10"),
    ];
    let results = grade(&course, &[]);
    expect_marks(&results, &marks);
    assert!(first_problem(&results, "unrelated").is_missing());
}

#[test]
fn a_program_that_does_better_than_the_named_one_makes_the_mark_wait() {
    if lacks("python3") {
        return;
    }
    let stale = "def add(a, b):\n    return 3";
    let course = class(
        &["suma"],
        &[
            ("other-name/suma.py", PY_DRAFT),
            ("other-name/solucion.py", PY),
            ("copy/suma.py", PY_DRAFT),
            ("copy/suma - copia.py", PY),
            ("no-better/suma.py", PY_DRAFT),
            ("no-better/otro.py", "input()\nprint(11)"),
            ("folder/suma.py", PY_USER),
            ("folder/calc.py", stale),
            ("folder/corregido/calc.py", PY_CALC),
            ("again/suma.py", PY_USER),
            ("again/calc.py", &stale.replace('3', "0")),
            ("again/calc (1).py", PY_CALC),
            ("put-aside/suma.py", PY_USER),
            ("put-aside/calc.py", stale),
            ("put-aside/old/calc.py", PY_CALC),
        ],
    );
    expect_marks(
        &grade(&course, &[]),
        &[
            ("other-name", "solucion.py=10, suma.py=5"),
            ("copy", "suma - copia.py=10, suma.py=5"),
            ("no-better", "5"),
            ("folder", "suma.py + corregido/calc.py=10, suma.py=5"),
            ("again", "suma.py + calc (1).py=10, suma.py=0"),
            ("put-aside", "5"),
        ],
    );
    course.run(&["test", "class/other-name"]).expect(1, &["wrong answer"]);

    let choices =
        "folder,suma,suma.py + corregido/calc.py\nagain,suma,calc (1).py\ncopy,suma,suma.py";
    let rows: String = choices.lines().map(|row| format!("{row},,,\n")).collect();
    course.write("marks.csv", format!("submission,problem,use_file,item,points,reason\n{rows}"));
    let results = grade(&course, &["--marks", "marks.csv"]);
    expect_marks(&results, &[("folder", "10"), ("again", "10"), ("copy", "5")]);
}

#[test]
fn the_corrected_headers_of_one_folder_are_tried_together() {
    if lacks("gcc") {
        return;
    }
    let user = format!("#include \"one.h\"\n#include \"two.h\"\n{}", C.replace("a + b", "A + B"));
    let course = class(
        &["suma"],
        &[
            ("t/suma.c", &user),
            ("t/one.h", "#define A 1"),
            ("t/two.h", "#define B 2"),
            ("t/fix/one.h", "#define A a"),
            ("t/fix/two.h", "#define B b"),
        ],
    );
    expect_marks(&grade(&course, &[]), &[("t", "suma.c + fix/one.h=10, suma.c=5")]);
}

#[test]
fn a_program_under_a_wrong_name_is_never_a_silent_zero() {
    if lacks("python3") || lacks("gcc") {
        return;
    }
    let subtracts = "a, b = map(int, input().split())\nprint(a - b)";
    let course = class(
        &["a-suma"],
        &[
            ("swapped/a-suma.py", subtracts),
            ("swapped/resta.py", PY),
            ("misfiled/resta/one.py", subtracts),
            ("misfiled/resta/two.py", PY),
            ("prompt/ej1.py", &PY.replace("input()", "input('Enter them: ')")),
            ("windows/ej1.c", &format!("#include <conio.h>\n{C}")),
            ("module/ej1.py", &format!("import absent_module\n{PY}")),
            ("bare/a-suma", PY),
            ("word/A suma.docx", ""),
            ("header/a-suma.h", C),
            ("data/a-suma/1.txt", "1 2"),
            ("data/a-suma.pdf", ""),
        ],
    );
    course.pair("resta/1", "9 2\n", "7\n");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["with a near miss on 2 cases", "not the extension of a program"]);
    expect_marks(
        &results,
        &[
            ("swapped", "resta.py=10, a-suma.py=0"),
            ("misfiled", "resta/two.py=10"),
            ("prompt", "ej1.py=0"),
            ("windows", "ej1.c=0"),
            ("bare", "a-suma=?"),
            ("word", "A suma.docx=?"),
            ("header", "a-suma.h=?"),
            ("data", "0"),
        ],
    );
    let unclaimed = vec!["ej1.py".to_owned()];
    assert_eq!(first_problem(&results, "module").state, State::Missing { unclaimed });
}

#[test]
fn a_source_that_cannot_be_run_is_named_and_never_missing() {
    let files = [
        ("notebook/suma.ipynb", "{}", Uncertainty::Notebook),
        ("kotlin/src/Main.kt", "fun main() {}", Uncertainty::LanguageNotSetUp("Kotlin".into())),
        (
            "compact/src/Main.java",
            "void main() { IO.println(3); }",
            Uncertainty::NeedsNewer("Java 25".into()),
        ),
        ("notepad/suma.c.txt", C, Uncertainty::TextFile),
    ];
    let course = class(&["suma"], &files.each_ref().map(|(path, text, _)| (*path, *text)));
    let (ran, results) = course.results(&["grade", "class"]);
    for (path, _, why) in files {
        let (team, file) = path.split_once('/').unwrap();
        let problem = problem_of(&results, team);
        assert_eq!(
            (mark(problem), &problem.possible_programs()[0].why),
            (format!("{file}=?"), &why)
        );
        ran.expect(0, &[file]);
    }
}

#[test]
fn a_program_is_known_by_its_own_files_alone() {
    if lacks("python3") {
        return;
    }
    let course = class(&["a", "b"], &[("t/a.py", PY), ("t/b.py", PY_USER), ("t/calc.py", PY_CALC)]);
    let digests = || {
        let problems = grade(&course, &[]).submissions.remove(0).problems;
        problems.iter().map(|it| it.program().unwrap().digest.clone()).collect::<Vec<_>>()
    };
    let before = digests();
    course.write("class/t/calc.py", format!("{PY_CALC} + 0"));
    let after = digests();
    assert_eq!((before[0] == after[0], before[1] == after[1]), (true, false));
}
