//! Verdicts into marks and exit statuses.

use cotejo::results::*;

use super::sample::*;

fn one(info: ProblemInfo, letters: &str) -> Results {
    results(Command::Test, vec![info], &[("team", letters)])
}

fn standing(results: &Results) -> (Option<f64>, f64) {
    (results.submissions[0].score, results.submissions[0].pending)
}

fn with(
    by: Criterion,
    letters: &str,
    measure: impl FnOnce(&mut ProblemResult),
) -> (Option<f64>, f64) {
    let mut info = problem("p", 4);
    info.rubric.items = vec![item("only", 1.0, by)];
    let mut results = one(info, letters);
    measure(&mut results.submissions[0].problems[0]);
    standing(&marked(results))
}

#[test]
fn every_pattern_of_verdicts_earns_its_cases_points() {
    let weights = [1.0, 2.0, 0.0, 5.0, 2.0];
    for pattern in 0..32 {
        let mut info = problem("p", 5);
        info.cases.iter_mut().zip(weights).for_each(|(case, points)| case.points = points);
        let passes = |at: &usize| pattern >> at & 1 == 1;
        let letters: String = (0..5).map(|at| if passes(&at) { 'a' } else { 'w' }).collect();
        let expected = (0..5).filter(passes).map(|at| weights[at]).sum();
        assert_eq!(standing(&one(info, &letters)), (Some(expected), 0.0), "{letters}");
    }
}

#[test]
fn thirds_add_up_to_a_whole() {
    let problems = ["p", "q", "r"].map(|name| problem(name, 3)).to_vec();
    assert_eq!(
        standing(&results(Command::Grade, problems, &[("team", "aww aww aww")])),
        (Some(10.0), 0.0)
    );
}

#[test]
fn a_failure_never_rounds_up_to_a_full_mark() {
    let mut info = problem("p", 2);
    info.cases[0].points = 1e9;
    let score = standing(&one(info, "aw")).0.unwrap();
    assert!(score < 10.0);
    assert_eq!(handed_back(score, 10.0), 9.99);
    assert_eq!(handed_back(10.0 / 3.0, 10.0 / 3.0), 3.33);
}

#[test]
fn marking_twice_changes_nothing() {
    assert_eq!(marked(class()), class());
}

#[test]
fn what_was_not_judged_is_never_a_zero() {
    let class = class();
    let [.., unusable, broken] = &class.submissions[..] else { unreachable!() };
    assert_eq!((unusable.score, broken.score), (None, None));
    let parts: Vec<_> = broken.problems.iter().map(|p| (p.score, p.pending)).collect();
    assert_eq!(parts, [(Some(0.0), 2.0), (Some(0.0), 10.0), (None, 0.0)]);
    assert_eq!(
        with(Criterion::Memory, "a", |p| p.state = State::GraderFailed(None, "no g++".to_owned())),
        (None, 0.0)
    );
    assert_eq!(standing(&one(problem("p", 2), "ak")), (Some(10.0), 0.0));
    assert_eq!(standing(&one(problem("p", 0), "a")), (Some(0.0), 10.0));
}

#[test]
fn groups_are_proportional_or_all_or_nothing() {
    assert_eq!(with(group(&["p/1", "p/2"], false), "awww", |_| ()), (Some(5.0), 0.0));
    assert_eq!(with(group(&["p/1", "p/2"], true), "awaa", |_| ()), (Some(0.0), 0.0));
    assert_eq!(with(group(&["p/1", "p/2"], true), "aaww", |_| ()), (Some(10.0), 0.0));
    assert_eq!(with(group(&["p/9"], true), "a", |_| ()), (Some(0.0), 10.0));
}

#[test]
fn a_clean_measurement_counts_only_beside_a_working_program() {
    let clean = |p: &mut ProblemResult| {
        (p.memory, p.imports) = (Some(Vec::new()), Some(Vec::new()));
        (p.growth, p.search) = (Some(growth(1.0, Some(true))), Some(search()));
    };
    for by in [Criterion::Memory, Criterion::Imports, Criterion::Complexity, Criterion::Stress] {
        assert_eq!(with(by.clone(), "aaww", clean), (Some(10.0), 0.0));
        assert_eq!(with(by.clone(), "awww", clean), (Some(0.0), 10.0));
        assert_eq!(with(by.clone(), "w", clean), (Some(0.0), 0.0));
        assert_eq!(with(by.clone(), "a", |_| ()), (Some(0.0), 10.0), "not measured");
        assert_eq!(with(by.clone(), "c", |_| ()), (Some(0.0), 0.0));
        assert_eq!(with(by, "m", |_| ()), (Some(0.0), 0.0));
    }
    assert_eq!(
        with(Criterion::Complexity, "a", |p| p.growth = Some(growth(1.4, None))),
        (Some(0.0), 10.0)
    );
    assert_eq!(
        with(Criterion::Stress, "a", |p| p.counterexample = Some(counterexample())),
        (Some(0.0), 0.0)
    );
}

#[test]
fn extra_credit_goes_on_top() {
    let mut info = problem("p", 2);
    let extra = Item { extra: true, ..item("extra", 10.0, group(&["p/2"], true)) };
    info.rubric.items = vec![item("base", 100.0, group(&["p/1"], true)), extra];
    let results = one(info.clone(), "a");
    assert_eq!(
        (results.submissions[0].score, results.submissions[0].max_score),
        (Some(11.0), 10.0)
    );
    assert_eq!(standing(&one(info, "aw")), (Some(10.0), 0.0));
}

#[test]
fn each_command_has_its_exit_status() {
    use Command::{Check, Grade, Test};
    let status = |command, words| {
        results(command, vec![problem("p", 2), problem("q", 1)], &[("team", words)]).status()
    };
    for (command, words, expected) in [
        (Check, "a k", 0),
        (Check, "aw a", 1),
        (Check, "k k", 2),
        (Check, "aw g", 2),
        (Test, "a a", 0),
        (Test, "a m", 1),
        (Test, "a c", 1),
        (Grade, "w m", 0),
        (Grade, "a g", 2),
    ] {
        assert_eq!(status(command, words), expected, "{command:?} {words}");
    }
    for (level, expected) in [(Level::Warning, 0), (Level::Failure, 1), (Level::Error, 2)] {
        let notices = vec![Notice { level, file: None, line: None, message: "m".to_owned() }];
        assert_eq!(Results { notices, ..one(problem("p", 1), "a") }.status(), expected);
    }
    for command in [Command::Stress, Command::Scale] {
        let mut probes = probes(command);
        assert_eq!(probes.status(), 1);
        probes.submissions.truncate(if command == Command::Scale { 2 } else { 1 });
        assert_eq!(probes.status(), 0);
    }
}

#[test]
fn a_finding_fails_a_test_only_if_it_costs_points() {
    let mut free = one(problem("p", 1), "a");
    free.submissions[0].problems[0].memory = Some(vec![finding(FindingKind::Leak, "leak")]);
    assert_eq!(marked(free.clone()).status(), 0);
    free.problems[0].rubric.items = vec![item("memory", 1.0, Criterion::Memory)];
    assert_eq!(marked(free).status(), 1);
}
