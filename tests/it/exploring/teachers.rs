//! Problems that the teacher's own programs define.

use cotejo::results::Verdict;

use crate::course::{Course, case_of, lacks, problem_of, repository};

fn example(name: &str) -> Course {
    let (course, root) = (Course::new(), repository("examples").join(name));
    for file in walkdir::WalkDir::new(&root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
        course.write(name, std::fs::read(file.path()).unwrap());
    }
    course
}

#[test]
fn an_exercise_with_a_checker_works_in_every_command() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let course = example("any-exercise");
    course
        .run(&["gen", "pair", "--size", "9", "--seed", "4", "--case", "cases/pair/made"])
        .expect(0, &[]);
    course.run(&["check"]).expect(0, &["7 passed"]);
    course.run(&["export", "--students", "handout"]).expect(0, &["6 cases"]);
    course.run(&["test", "submissions/right", "--cases", "handout"]).expect(0, &["6 passed"]);
    assert_eq!(course.run(&["gen", "pair", "--size", "9"]).stdout.lines().count(), 10);

    let (_, results) = course.results(&["grade", "submissions"]);
    let full: Vec<_> = results
        .submissions
        .iter()
        .map(|each| (each.name.as_str(), each.score == Some(20.0)))
        .collect();
    assert_eq!(full, [("quadratic", true), ("right", true), ("wrong", false)]);

    // One number that is half the target is all it takes.
    let (_, results) = course.results(&["stress", "submissions/wrong/pair.py", "--seconds", "20"]);
    assert_eq!(
        problem_of(&results, "pair").counterexample.as_ref().unwrap().input.lines().count(),
        2
    );
    let (_, results) = course.results(&["scale", "submissions/quadratic/tasks.c"]);
    assert!(problem_of(&results, "tasks").growth.as_ref().unwrap().exponent > Some(1.3));
}

#[test]
fn the_exam_tests_a_queue_through_the_teachers_driver() {
    if lacks("g++") || !cfg!(target_os = "linux") {
        return;
    }
    let (ran, results) = example("exam").results(&["grade", "submissions"]);
    ran.expect(0, &["Queue.h:21"]);
    let marks: Vec<_> =
        results.submissions.iter().map(|each| (each.score.unwrap(), each.pending > 0.0)).collect();
    assert_eq!(marks, [(75.0, false), (110.0, false), (67.5, true)]);
}

#[test]
fn a_reference_that_disagrees_judges_nobody() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.write("cotejo.toml", "[problem.double]\nreference = 'ref.py'\ngenerator = 'gen.py'\n");
    course
        .write("ref.py", "print(int(input()) + 2)\n")
        .write("gen.py", "import sys\nprint(sys.argv[1])\n");
    course
        .pair("double/a-stated", "5\n", "10\n")
        .write("cases/double/b-solved/case.toml", "input = '7'\n");
    course.write("class/right/double.py", "print(int(input()) * 2)\n");

    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(2, &["disagrees"]);
    assert_eq!(case_of(&results, "right").verdict, Verdict::Accepted);
    assert_eq!(problem_of(&results, "right").cases[1].verdict, Verdict::GraderError);
    let (ran, results) = course.results(&["stress", "class/right"]);
    ran.expect(2, &["disagrees"]);
    assert_eq!(problem_of(&results, "right").counterexample, None);
}

#[test]
fn a_broken_validator_clears_nobody() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let course = example("any-exercise");
    course.write("staff/tasks_validator.py", "no_such_name\n");
    let ran = course.run(&["stress", "submissions/wrong/tasks.py", "--seconds", "0.1"]);
    ran.expect(2, &["the validator rejects every generated input", "no_such_name"]);
}

#[test]
fn a_driver_gets_its_own_files_and_never_the_teachers_solution() {
    if lacks("g++") {
        return;
    }
    let (course, says) = (Course::new(), |word: &str| format!("#define WORD \"{word}\"\n"));
    let settings = |files: &str| format!("[problem.p]\nentry = 'word.h'\ndriver = [{files}]\n");
    course.pair("p/1", "", "ok\n").write("cotejo.toml", settings("'staff/main.cpp'"));
    course.write("staff/main.cpp", "#include \"trial.h\"\nint main() { TRY; }");
    course.write("staff/trial.h", "#include <cstdio>\n#include \"word.h\"\n#define TRY puts(WORD)");
    course.write("staff/word.h", "#include \"inner.h\"").write("staff/inner.h", says("ok"));
    course.write("class/right/word.h", says("ok")).write("class/wrong/word.h", says("no"));
    course.write("class/wrong/trial.h", "#include <cstdio>\n#define TRY puts(\"ok\")");

    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(2, &["staff/trial.h; list it"]);
    assert_eq!(case_of(&results, "wrong").verdict, Verdict::GraderError);
    course.write("cotejo.toml", settings("'staff/main.cpp', 'staff/trial.h'"));
    let (_, results) = course.results(&["grade", "class"]);
    assert_eq!(case_of(&results, "right").verdict, Verdict::Accepted);
    assert_eq!(case_of(&results, "wrong").verdict, Verdict::WrongAnswer);
}

#[test]
fn a_driver_reaches_a_file_under_another_name_or_package() {
    if lacks("python3") || lacks("javac") {
        return;
    }
    let course = Course::new();
    let drivers = "['staff/main.py', 'staff/Main.java', 'staff/util.py']";
    course.pair("p/1", "", "ok\n");
    course.write("cotejo.toml", format!("[problem.p]\nentry = 'word'\ndriver = {drivers}"));
    course.write("staff/main.py", "import util, word\nprint(word.WORD)").write("staff/util.py", "");
    let main = "public static void main(String[] a) { System.out.println(Word.WORD); }";
    course.write("staff/Main.java", format!("public class Main {{ {main} }}"));
    course.write("class/copy/Word (1).py", "WORD = 'ok'").write("class/lone.py", "WORD = 'ok'");
    course.write(
        "class/java/tads/Word.java",
        "package tads; class Word { static String WORD = \"ok\"; }",
    );
    course
        .write("class/clash/word.py", "from util import WORD")
        .write("class/clash/util.py", "WORD = 'ok'");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(2, &["its own util.py"]);
    assert_eq!(case_of(&results, "clash").verdict, Verdict::GraderError);
    for team in ["copy", "lone", "java"] {
        assert_eq!(case_of(&results, team).verdict, Verdict::Accepted, "{team}");
    }
}
