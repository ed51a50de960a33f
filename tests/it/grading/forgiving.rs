//! `forgive`: what a near miss adds to a mark, and what a student learns from it.

use cotejo::results::{Results, SecondTry, Verdict};

use super::grade;
use crate::course::{Course, lacks, problem_of};

/// Four cases. `slips.py` passes the first, misses the next two by a space and by a space and a capital, and fails the last.
fn course(config: &str) -> Course {
    let course = Course::new();
    for case in 1..=4 {
        course.pair(&format!("p/{case}"), case.to_string(), "ok\n");
    }
    course.write("class/slips.py", "print(['ok', ' ok', ' OK', 'no'][int(input()) - 1])");
    course.write("cotejo.toml", config);
    course
}

fn score(results: &Results) -> (f64, f64) {
    let problem = problem_of(results, "slips");
    (problem.score.unwrap(), problem.pending)
}

#[test]
fn a_share_of_what_was_lost_comes_back() {
    if lacks("python3") {
        return;
    }
    let both = "[defaults]\nforgive = { spacing = '80%', letter-case = '50 %' }\n";
    let item = |rest: &str| format!("{both}[[problem.p.rubric]]\nname = 'it'\n{rest}");
    let course = course("");
    for (config, wanted) in [
        (String::new(), (2.5, 0.0)),
        ("[defaults]\nforgive = { spacing = '80%' }".into(), (4.5, 0.0)),
        ("[problem.p]\nforgive = { letter-case = '100%' }".into(), (2.5, 0.0)),
        (both.into(), (5.5, 0.0)),
        (format!("{both}[problem.p]\nforgive = {{ letter-case = '0%' }}"), (4.5, 0.0)),
        (item("cases = ['1', '2', '3']\nall_or_nothing = true"), (4.0, 0.0)),
        (item("all_or_nothing = true"), (0.0, 0.0)),
    ] {
        let results = grade(course.write("cotejo.toml", &config), &[]);
        assert_eq!(score(&results), wanted, "{config}");
        assert_eq!(problem_of(&results, "slips").cases[1].verdict, Verdict::WrongAnswer);
    }
}

#[test]
fn the_student_is_told_in_either_language() {
    if lacks("python3") {
        return;
    }
    let forgive = "[defaults]\nforgive = { spacing = '80%' }";
    let course = course(forgive);
    let said = ["near miss: spacing", "gives 80% of the points", "near misses: 2.", "4.5 / 10"];
    course.run(&["test", "class/slips.py"]).expect(1, &said);
    course.write("cotejo.toml", format!("locale = 'es'\n{forgive}"));
    course.run(&["test", "class/slips.py"]).expect(1, &["casi correcto: espaciado", "el 80 %"]);
}

#[test]
fn a_hidden_case_shows_only_the_near_miss_that_is_part_of_the_mark() {
    if lacks("python3") {
        return;
    }
    let course = course("[problem.p]\nhidden = '*'\nforgive = { spacing = '80%' }");
    let mut shown = grade(&course, &[]).for_students();
    shown.mark();
    assert_eq!(score(&shown), (4.5, 0.0));
    let evidence: Vec<_> =
        problem_of(&shown, "slips").cases.iter().map(|it| &it.evidence).collect();
    let only_tries = cotejo::results::Evidence {
        passes_with: vec![vec![SecondTry::Spacing]],
        ..Default::default()
    };
    assert_eq!(evidence, [&None, &Some(Box::new(only_tries)), &None, &None]);
}

#[test]
fn what_was_never_measured_waits_for_the_teacher() {
    if lacks("g++") {
        return;
    }
    let items = "[[problem.p.rubric]]\nname = 'cases'\n[[problem.p.rubric]]\nname = 'memory'\nby = 'memory'";
    let course =
        super::course(&format!("[defaults]\nforgive = {{ missing-header = '60%' }}\n{items}"));
    course.write("class/slips.cpp", "#include <cstdio>\nint main() { if (INT_MAX) puts(\"ok\"); }");
    assert_eq!(score(&grade(&course, &[])), (3.0, 5.0));
}

#[test]
fn a_wrong_name_or_share_is_refused() {
    for (table, message) in [
        ("optimization = '50%'", "did you mean `optimisation`?"),
        ("spacing = 0.8", "such as \"80%\""),
        ("spacing = '120%'", "such as \"80%\""),
    ] {
        let course = course(&format!("[defaults]\nforgive = {{ {table} }}"));
        course.run(&["grade", "class"]).expect(2, &[message]);
    }
}

#[test]
fn a_results_file_of_the_first_release_keeps_its_near_misses() {
    let stored = Results::from_json(include_str!("../report/format-1.json")).unwrap();
    let problems =
        stored.submissions.iter().flat_map(|it| stored.problems.iter().zip(&it.problems));
    let (info, problem) = problems.clone().find(|(_, it)| it.build_failure().is_some()).unwrap();
    assert_eq!(problem.near_misses(&info.rubric)[0].cases, ["streets/1", "streets/2"]);
    assert_eq!(info.would_score(problem, &[SecondTry::MissingHeader]), Some(10.0));
    let mut tries: Vec<_> = problems
        .flat_map(|(info, it)| it.near_misses(&info.rubric))
        .map(|it| it.tries[0])
        .collect();
    tries.sort();
    assert_eq!(tries, [SecondTry::Spacing, SecondTry::CrashAfterAnswer, SecondTry::MissingHeader]);
}
