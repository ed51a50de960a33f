//! Grading with arguments and files, Kattis packages, zips, and cases that are wrong themselves.

use cotejo::results::{Results, Verdict};

use crate::course::{Course, case_of, lacks};

const SUM: &str = "print(sum(map(int, input().split())))\n";

fn score(results: &Results, name: &str) -> Option<f64> {
    results.submissions.iter().find(|it| it.name == name).unwrap().score
}

#[test]
fn arguments_and_files_reach_programs_the_reference_the_cache_and_the_report() {
    if lacks("python3") {
        return;
    }
    let program = "import sys\nprint(sys.argv[1] + open('d/n.txt', newline='').read(), end='')\n";
    let course = Course::new();
    course.write("cotejo.toml", "problem.p.reference = 'ref.py'").write("ref.py", program);
    course.write("class/ana.py", program).write("cases/p/1.out", "a b7\n");
    course.write("cases/p/1.args", "'a b'").write("cases/p/1.files/d/n.txt", "7\r\n");
    course.run(&["check"]).expect(0, &[]);
    assert_eq!(score(&course.results(&["grade", "class"]).1, "ana"), Some(10.0));

    course.write("cotejo.toml", "");
    for (arguments, file) in [("'a c'", "7\n"), ("'a b'", "8\n")] {
        course.write("cases/p/1.args", arguments).write("cases/p/1.files/d/n.txt", file);
        course.run(&["test", "class/ana.py"]).expect(1, &[arguments, "d/n.txt"]);
    }
    course.write("cotejo.toml", "problem.p.hidden = '1'");
    let (ran, results) = course.results(&["test", "class/ana.py"]);
    let case = &results.problems[0].cases[0];
    assert!(case.arguments.is_empty() && case.files.is_empty() && !ran.stdout.contains("a b"));
}

#[test]
fn a_package_is_judged_by_its_own_validator_and_a_derived_limit() {
    if lacks("python3") || lacks("g++") {
        return;
    }
    let course = Course::new();
    let validator = "#include <cstdio>\n#include <cstdlib>\n#include \"status.h\"\nlong first(FILE*);\n\
        int main(int, char** a) { return labs(first(stdin) - first(fopen(a[2], \"r\"))) <= atol(a[4]) ? AC : WA; }";
    for (file, text) in [
        (
            "problem.yaml",
            "validation: custom\nvalidator_flags: 1\nlimits: {time_resolution: 3, time_multiplier: 1}",
        ),
        ("output_validators/near/check.cc", validator),
        ("output_validators/near/status.h", "enum { AC = 42, WA };"),
        (
            "output_validators/near/a.cc",
            "#include <cstdio>\nlong first(FILE* f) { long n = -9; fscanf(f, \"%ld\", &n); return n; }",
        ),
        ("data/secret/1.in", "2 3\n"),
        ("data/secret/1.ans", "5\n"),
        ("submissions/accepted/sum.py", SUM),
        ("submissions/accepted/other.cs", ""),
    ] {
        course.write(&format!("suma/{file}"), text);
    }
    course.write("class/near.py", "print(6)").write("class/far.py", "print(7)");
    for cases in ["suma", "suma/data/secret/1.in"] {
        let (ran, results) = course.results(&["grade", "class", "--cases", cases, "--strict"]);
        ran.expect(0, &["has 3 s", "sum.py"]);
        let verdicts = ["near", "far"].map(|name| case_of(&results, name).verdict);
        assert_eq!(verdicts, [Verdict::Accepted, Verdict::WrongAnswer]);
        assert_eq!(results.problems[0].cases[0].limits.time_ms, 3000);
    }
}

#[test]
fn the_teacher_sees_the_cases_that_nobody_passes_and_those_that_are_not_valid() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.write("class/ana.py", SUM).write("class/bob.py", SUM);
    for (name, answer) in
        [("ok", "5\n"), ("e", ""), ("z", "5\r\n\x1a"), ("u", "5\0\n\0"), ("w", "6\n")]
    {
        course
            .write(&format!("cases/p/{name}.in"), "2 3\n")
            .write(&format!("cases/p/{name}.out"), answer);
    }
    course.write("cases/p/big.in", "200 3\n").write("cases/p/big.out", "203\n");
    course.write("cotejo.toml", "problem.p.validator = 'valid.py'");
    course.write("valid.py", "assert int(input().split()[0]) < 100, 'too large'");
    let causes = [
        "nobody passes (4)",
        "is empty",
        "Ctrl-Z",
        "UTF-16",
        "all 2 programs",
        "rejects (1)",
        "too large",
    ];
    course.run(&["grade", "class"]).expect(0, &causes);
    course.write("cotejo.toml", "problem.p.validator = 'absent.py'");
    let (ran, results) = course.results(&["grade", "class"]);
    assert!(ran.stdout.contains("were not validated") && score(&results, "ana").is_some());
}

#[test]
fn every_command_tells_of_a_test_that_is_not_used() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.write("class/ana.py", SUM).write("tests/orders/caso1.txt", "");
    for command in [&["check"][..], &["grade", "class"], &["export", "pairs"]] {
        let ran = course.run(command);
        assert!(
            ran.status == 2 && ran.stderr.contains("It holds orders/caso1.txt"),
            "{}",
            ran.stderr
        );
    }
    course.write("tests/orders/1.in", "1 1\nI 1 1 true Papas\n").write("tests/orders/1.out", "");
    for command in
        [&["check"][..], &["grade", "class"], &["test", "class/ana.py"], &["export", "pairs"]]
    {
        let ran = course.run(command);
        assert!((ran.stdout + &ran.stderr).contains("caso1.txt"), "{command:?}");
    }
    assert_eq!(course.run(&["grade", "class", "--strict"]).status, 2);
}

#[test]
fn the_working_folders_configuration_is_used_or_stops_the_run() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.write("class/ana.py", SUM).write("cotejo.toml", "problem.p.hidden = '1'");
    course
        .write("other/.git", "")
        .write("other/cases/p/1.in", "2 3\n")
        .write("other/cases/p/1.out", "5\n");
    let grade = ["grade", "class", "--cases", "other/cases"];
    assert!(course.results(&grade).1.problems[0].cases[0].hidden);
    course.write("other/cotejo.toml", "");
    let ran = course.run(&grade);
    assert!(ran.status == 2 && ran.stderr.contains("hides cases of `p`"), "{}", ran.stderr);
    course.write("cotejo.toml", "locale = 'es'");
    course.run(&grade).expect(0, &["is not read"]);
}

#[test]
fn stress_takes_a_packages_derived_limit_too() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.write("suma/problem.yaml", "limits: {time_resolution: 0.5, time_multiplier: 1}");
    course.write("suma/data/secret/1.in", "2 3\n").write("suma/data/secret/1.ans", "5\n");
    course.write("suma/submissions/accepted/sum.py", SUM).write("gen.py", "print(2, 3)");
    let table = "generator = 'gen.py'\nreference = 'suma/submissions/accepted/sum.py'";
    course.write("cotejo.toml", format!("[problem.suma]\n{table}"));
    course.write("slow.py", "import time\nwhile time.process_time() < 3: pass\nprint(5)");
    course
        .run(&["stress", "slow.py", "--cases", "suma", "--seconds", "1"])
        .expect(1, &["time limit"]);
}
