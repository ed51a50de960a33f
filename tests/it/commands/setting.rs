//! Setting an exercise: `gen --into`, `check --update`, the teacher's solutions and the time limit.

use cotejo::results::{MissingCase, Results, SolutionResult, Verdict};

use super::words;
use crate::course::{Course, lacks};

const READ: &str = "input()\na = list(map(int, input().split()))\n";
const PROBLEM: &str = "[problem.top]\nreference = 'solutions/right.py'\n";
const INPUT: &str =
    "[problem.top.input]\nlayout = \"N\\na[N]\"\nvalues = { N = '1..2000', a = '-50..50' }\n";

/// A problem with no cases yet, whose answer is the largest number. `keys` go in its table.
fn exercise(keys: &str) -> Course {
    let course = Course::new();
    let programs = [
        ("right", "print(max(a))"),
        ("zero", "print(max(a + [0]))"),
        ("crash", "print(max(a[0], max(a[1:])))"),
        ("slow", "while len(a) > 1000: pass\nprint(max(a))"),
    ];
    for (name, end) in programs {
        course.write(&format!("solutions/{name}.py"), format!("{READ}{end}\n"));
    }
    course.write("cotejo.toml", format!("{PROBLEM}{keys}\n{INPUT}"));
    course
}

#[track_caller]
fn solution<'a>(results: &'a Results, name: &str) -> &'a SolutionResult {
    results.solutions().find(|solution| solution.name.ends_with(name)).unwrap()
}

#[test]
fn gen_starts_a_corpus_and_overwrites_nothing() {
    if lacks("python3") {
        return;
    }
    // The pattern matches no case until the second command.
    let course = exercise("hidden = ['*100-*']");
    course
        .run(&words("gen --problem top --size 5 --into tests"))
        .expect(0, &["wrote tests/top/5-random.in"]);
    course.write("tests/top/5-random.out", "mine\n");
    let ran = course.run(&words("gen top --size 5,100 --profile all --into tests"));
    ran.expect(0, &["left as it was: tests/top/5-random.in", "wrote tests/top/100-extremes.in"]);
    assert_eq!(course.read("tests/top/5-random.out"), "mine\n");
    let input = course.read("tests/top/100-extremes.in");
    assert_eq!(
        input.split_whitespace().last(),
        Some(course.read("tests/top/100-extremes.out").trim())
    );
    course.run(&["check"]).expect(1, &["top/5-random", "1 failed"]);

    course.run(&words("gen top --size 7,5000 --into tests")).expect(2, &["2000"]);
    assert!(!course.path("tests/top/7-random.in").exists());
    course.run(&words("gen top --size 5,6")).expect(2, &["--into"]);
}

#[test]
fn new_cases_follow_the_corpus() {
    let layouts: [(&[&str], &str, &str); 7] = [
        (&["orders/1.in.txt", "orders/1.out.txt"], "tests", "orders/3-random.out.txt"),
        (&["orders/in/1.txt", "orders/out/1.txt"], "tests", "orders/out/3-random.txt"),
        (&["suma/entrada1.txt", "suma/salida1.txt"], "tests", "orders/salida3-random.txt"),
        (&["suma/1.in", "suma/1.ans"], "tests/orders/big", "orders/big/3-random.ans"),
        (
            &[
                "public/orders/1.in",
                "public/orders/1.out",
                "private/orders/2.in",
                "private/orders/2.out",
            ],
            "tests",
            "private/orders/3-random.out",
        ),
        (&["orders/1.in", "orders/1.out"], "tests/found", "found/orders-3-random/case.toml"),
        (&["one/case.toml"], "tests", "orders-3-random/case.toml"),
    ];
    for (files, into, expected) in layouts {
        let course = Course::new();
        for file in files {
            course.write(
                &format!("tests/{file}"),
                if file.ends_with("toml") { super::ORDERS } else { "" },
            );
        }
        course.run(&["gen", "orders", "--size", "3", "--into", into]).expect(0, &[]);
        assert!(course.path("tests").join(expected).exists(), "{expected}");
        course.run(&words("check --problem orders --filter 3-random")).expect(0, &["1 passed"]);
    }
}

#[test]
fn gen_writes_no_input_that_the_validator_rejects() {
    if lacks("python3") {
        return;
    }
    let course = exercise("validator = 'valid.py'");
    course.write("valid.py", format!("{READ}assert len(a) < 3 and a[0] < 0, 'not negative'\n"));
    course
        .run(&words("gen top --size 2,3 --into tests"))
        .expect(2, &["3-random was not written", "not negative"]);
    assert!(course.read("tests/top/2-random.in").starts_with("2\n-"));
    assert!(!course.path("tests/top/3-random.in").exists());
}

#[test]
fn update_answers_only_valid_inputs_that_have_none() {
    if lacks("python3") {
        return;
    }
    let course = exercise("");
    course.write("tests/top/Entrada1.txt", "\u{feff}2\r\n4 9\r\n");
    course.run(&words("check --update")).expect(0, &["wrote tests/top/Salida1.txt", "1 passed"]);
    assert_eq!(course.read("tests/top/Salida1.txt"), "9\n");
    course.write("tests/top/Salida1.txt", "8\n").write("tests/top/2.in", "1\n3\n");
    course
        .write("tests/top/3.in", "1\n99\n")
        .write("tests/top/4.in", "1\n3\n")
        .write("tests/top/4.args", "-v");
    course
        .run(&words("check --update"))
        .expect(2, &["3.in: got no answer: the input is not valid"]);
    assert_eq!(
        [course.read("tests/top/Salida1.txt"), course.read("tests/top/2.out")],
        ["8\n", "3\n"]
    );
    assert!(!course.path("tests/top/3.out").exists() && !course.path("tests/top/4.out").exists());
}

#[test]
fn weak_cases_fail_until_the_missing_ones_are_saved() {
    if lacks("python3") {
        return;
    }
    let course = exercise(
        "time = 1\nsolutions = { wrong-answer = 'solutions/zero.py', runtime-error = 'solutions/crash.py', time-limit = 'solutions/slow.py' }",
    );
    course.pair("top/1", "2\n4 9\n", "9\n");
    let (ran, results) = course.results(&words("check --seconds 60 --junit out.xml"));
    ran.expect(1, &["passes every case", "cotejo save ", "3 solutions with another verdict"]);
    assert!(course.read("out.xml").contains("zero.py"));
    let ids =
        ["zero.py", "crash.py", "slow.py"].map(|name| match &solution(&results, name).missing {
            Some(MissingCase::Failing(found)) => found.id.as_deref().unwrap(),
            Some(MissingCase::Slower { id, size: 2000, .. }) => id.as_deref().unwrap(),
            other => panic!("{name}: {other:?}"),
        });
    course.run(&[&["save"], &ids[..]].concat()).expect(0, &["wrote cases/top/stress-"]);
    course.run(&["check"]).expect(0, &["4 solutions with their verdicts", "over "]);
    // A part of the cases says nothing about a solution.
    assert_eq!(course.results(&words("check --filter top/1")).1.solutions().count(), 0);
}

#[test]
fn without_a_description_the_missing_case_comes_from_a_draft() {
    if lacks("python3") {
        return;
    }
    let course = exercise("");
    course.write("cotejo.toml", format!("{PROBLEM}solutions.wrong-answer = 'solutions/zero.py'"));
    course.pair("top/1", "2\n4 -9\n", "4\n").pair("top/2", "3\n-5 7 1\n", "7\n");
    course.pair("top/3", "5\n8 -2 -30 6 11\n", "11\n");
    let (ran, results) = course.results(&words("check --seconds 60"));
    ran.expect(1, &["draft"]);
    let Some(MissingCase::Failing(found)) = &solution(&results, "zero.py").missing else {
        panic!("{}", ran.stdout)
    };
    course.run(&["save", found.id.as_deref().unwrap()]).expect(0, &[]);
    course.run(&["check"]).expect(0, &["4 passed"]);
}

#[test]
fn another_verdict_fails_and_another_language_is_skipped() {
    if lacks("python3") {
        return;
    }
    let course = exercise(
        "solutions = { accepted = ['solutions/zero.py', 'a.cs', 'gone.py'], wrong-answer = 'solutions\\crash.py' }",
    );
    course.write("a.cs", "").pair("top/1", "1\n-4\n", "-4\n");
    let (ran, results) = course.results(&words("check --locale es"));
    ran.expect(1, &["figura como", "no define: a.cs"]);
    let verdicts = ["zero.py", "gone.py", "crash.py"].map(|name| solution(&results, name).verdict);
    assert_eq!(verdicts, [Verdict::WrongAnswer, Verdict::Missing, Verdict::RuntimeError]);

    course.write("ana/top.py", course.read("solutions/right.py")).write("ben/top.py", "");
    std::fs::remove_file(course.path("a.cs")).unwrap();
    let graded = course.results(&words("grade .")).1;
    assert_eq!(Vec::from_iter(graded.submissions.iter().map(|it| &it.name)), ["ana", "ben"]);
}

#[test]
fn a_package_checks_its_submissions_and_validates_its_inputs() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    let files = [
        ("problem.yaml", "name: Sum\n"),
        ("data/secret/1.in", "5 5\n"),
        ("data/secret/1.ans", "10\n"),
        ("input_validators/small.py", "import sys\nsys.exit(42 if len(input()) < 6 else 43)\n"),
        ("input_validators/other.hs", ""),
        ("submissions/accepted/a.py", super::RIGHT),
        ("submissions/wrong_answer/b.py", super::WRONG),
        ("submissions/ideas/c.py", ""),
    ];
    files.iter().for_each(|(name, text)| _ = course.write(&format!("sum/{name}"), text));
    let said =
        ["from the accepted solutions", "input_validators/other.hs", "no verdict: ideas/c.py"];
    course.run(&["check", "sum"]).expect(0, &said).expect(0, &["1 passed, 2 solutions with their"]);
    course.write("sum/data/secret/2.in", "100 100\n").write("sum/data/secret/2.ans", "200\n");
    course.run(&["check", "sum"]).expect(2, &["small.py did not exit with 42"]);
}

#[test]
fn a_time_factor_stretches_the_limit_of_its_language() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.pair("sum/1", "1 2\n", "3\n");
    course.write("sum.py", "import time\nwhile time.process_time() < 0.7: pass\nprint(3)\n");
    let test = |factor: &str| {
        course.write(
            "cotejo.toml",
            format!("[defaults]\ntime = 0.2\n[language.python]\ntime_factor = {factor}\n"),
        );
        course.run(&["test", "sum.py"])
    };
    test("1.5").expect(1, &["The limit for this language is 300 ms."]);
    test("20").expect(0, &["1 passed"]);
    test("0").expect(2, &["from 0.1 to 100"]);
}

#[test]
fn solutions_are_built_against_the_driver_and_a_student_stays_a_student() {
    if lacks("gcc") {
        return;
    }
    let course = Course::new();
    let solutions = "{ accepted = 'class/ana', wrong-answer = 'staff/four.h' }";
    let table =
        format!("[problem.n]\nentry = 'n.h'\ndriver = 'staff/main.c'\nsolutions = {solutions}");
    let main = "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\\n\", n()); }\n";
    course.pair("n/1", "", "3\n").write("cotejo.toml", table).write("staff/main.c", main);
    course.write("staff/four.h", "int n(void) { return 4; }\n");
    course.write("class/ana/n.h", "int n(void) { return 3; }\n");
    course.run(&["check"]).expect(0, &["2 solutions with their verdicts"]);
    assert_eq!(super::scores(&course, "grade class"), [10.0]);
}
