//! Kattis problem packages.

use cotejo::compare::{Rule, matches};
use cotejo::corpus::{Expected, Protocol, TimeLimit};
use cotejo::units::Bytes;

use super::*;

/// A package in `contest/NAME` with one sample and one secret case, and `files`.
fn add_package(tree: &Tree, name: &str, yaml: &str, files: &[(&str, &str)]) {
    let cases = ["sample/1.in", "sample/1.ans", "secret/g/1.in", "secret/g/1.ans"];
    cases.iter().for_each(|file| tree.put(&format!("contest/{name}/data/{file}"), "1\n"));
    tree.put(&format!("contest/{name}/problem.yaml"), yaml);
    files.iter().for_each(|(file, text)| tree.put(&format!("contest/{name}/{file}"), text));
}

fn package(yaml: &str, files: &[(&str, &str)]) -> Tree {
    let tree = Tree::new(&[]);
    add_package(&tree, "orders", yaml, files);
    tree
}

#[test]
fn a_package_is_one_problem_from_wherever_it_is_named() {
    let tree = package(
        "# nothing but a comment\n",
        &[
            ("data/sample/1.out", "shown in the statement"),
            ("data/invalid_input/1.in", ""),
            ("attachments/tests/1.in", ""),
            ("submissions/accepted/a.py", ""),
            ("submissions/time_limit_exceeded/slow/main.cpp", ""),
            ("input_validators/check.py", ""),
        ],
    );
    for (path, cases) in [
        ("contest", "orders/data/sample/1:orders orders/data/secret/g/1:orders!"),
        ("contest/orders", "data/sample/1:orders data/secret/g/1:orders!"),
        ("contest/orders/data", "sample/1:orders secret/g/1:orders!"),
        ("contest/orders/data/secret/g/1.in", "1:orders!"),
    ] {
        let corpus = tree.load(path);
        assert_eq!((listed_with_hidden(&corpus).as_str(), &corpus.notices[..]), (cases, &[][..]));
        let spec = &corpus.problems[0];
        assert!(spec.kind.is_none() && matches("Yes 1\n", b"YES\n1", &corpus.cases[0].compare));
        let package = spec.package.as_ref().unwrap();
        let verdicts: Vec<_> = package.solutions.iter().map(|it| it.expected.clone()).collect();
        assert_eq!(verdicts, [Expected::Accepted, Expected::TimeLimit]);
        assert_eq!(package.input_validators[0].name(), "check");
    }
}

#[test]
fn limits_come_from_the_table_then_the_package_then_the_defaults() {
    let time = |yaml, files: &[_], config| {
        let tree = package(yaml, files);
        tree.put("cotejo.toml", config);
        let corpus = tree.load("contest");
        (corpus.cases[0].limits.time_ms, corpus.problems[0].package.as_ref().unwrap().time)
    };
    let stated = |ms| (ms, TimeLimit::Stated(ms));
    let newer = "problem_format_version: 2025-09\nlimits:\n  time_limit: 1.5\n  memory: 512";
    assert_eq!(time(newer, &[], "defaults.time = 4"), stated(1500));
    assert_eq!(time(newer, &[], "problem.orders.time = 4"), stated(4000));
    assert_eq!(time("", &[], "defaults.time = 4"), stated(4000));
    assert_eq!(time("", &[(".timelimit", "2.5\n")], ""), stated(2500));
    assert_eq!(time("", &[("domjudge-problem.ini", "name = x\ntimelimit='3'")], ""), stated(3000));
    let (_, TimeLimit::Derived(timing)) = time("limits: {time_multiplier: 3}", &[], "") else {
        panic!()
    };
    assert_eq!([0.0, 330.0, 340.0].map(|slowest| timing.limit_ms(slowest)), [1000, 1000, 2000]);
    assert_eq!(package(newer, &[]).load("contest").cases[0].limits.memory, Bytes::mib(512));
}

#[test]
fn flags_reach_the_default_comparison_or_the_packages_validator() {
    let group = ("data/secret/testdata.yaml", "output_validator_flags: case_sensitive");
    let own = ("data/secret/g/1.yaml", "args: [-n, 3]\ndescription: Big");
    let tree = package("validator_flags: float_absolute_tolerance 0.5", &[group, own]);
    let corpus = tree.load("contest");
    let passes = |output: &str| -> Vec<bool> {
        corpus.cases.iter().map(|case| matches("a 1", output.as_bytes(), &case.compare)).collect()
    };
    assert_eq!(
        [passes("a 1.4"), passes("A 1"), passes("a 2")],
        [[true; 2], [true, false], [false; 2]]
    );
    assert_eq!(corpus.cases[1].arguments, ["-n", "3"]);
    tree.put("cotejo.toml", "problem.orders.compare = 'lines'");
    assert!(tree.load("contest").cases.iter().all(|case| case.compare == Rule::default()));

    let tree = package(
        "validation: custom\nvalidator_flags: x",
        &[group, ("output_validators/v/a.cc", "")],
    );
    let corpus = tree.load("contest");
    let validator = tree.path("contest/orders/output_validators/v");
    assert_eq!(corpus.problems[0].checker, Some((validator, Protocol::Kattis)));
    assert_eq!(corpus.cases[1].validator_arguments.output, ["x", "case_sensitive"]);
}

#[test]
fn what_is_not_supported_breaks_only_its_own_problem() {
    let validator = ("output_validators/v.cc", "");
    for (yaml, files, cause) in [
        ("validation: custom interactive", &[validator][..], "interactive problems"),
        ("problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]", &[], "multi-pass"),
        ("type: scoring", &[], "scoring problems"),
        ("", &[("graders/g.py", "")], "scoring graders"),
        ("", &[("include/cpp/main.cpp", "")], "`include`"),
        ("problem_format_version: 2031-01", &[], "version `2031-01`"),
        ("validation: custom", &[], "output_validators is empty"),
        ("", &[validator], "not `validation: custom`"),
        ("validator_flags: float_tolerence 1", &[], "did you mean `float_tolerance`?"),
        (
            "",
            &[("data/testdata.yaml", "output_validator_flags: float_tolerance")],
            "needs a number",
        ),
        ("limits:\n  memory: 1GB", &[], "with no unit"),
        ("limits: [", &[], "not valid YAML"),
    ] {
        let tree = package(yaml, files);
        add_package(&tree, "fine", "", &[]);
        let corpus = tree.load("contest");
        assert_eq!(listed(&corpus), "fine/data/sample/1:fine fine/data/secret/g/1:fine", "{cause}");
        assert_eq!(corpus.broken[0].problem.as_deref(), Some("orders"));
        assert_says(&corpus.broken[0].fault.message, cause);
    }
}
