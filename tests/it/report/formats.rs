//! The reports that other programs read.

use cotejo::report::{self, Locale};
use cotejo::results::*;
use insta::assert_snapshot;

use super::sample::*;
use super::{pages, render};

#[test]
fn csv_opens_in_excel_in_each_language() {
    for (name, locale) in [("csv_en", Locale::En), ("csv_es", Locale::Es)] {
        assert_snapshot!(
            name,
            render(report::csv, &class(), locale).strip_prefix('\u{FEFF}').unwrap()
        );
    }
}

#[test]
fn markdown() {
    assert_snapshot!("markdown_class", render(report::markdown, &class(), Locale::En));
    let student = results(Command::Test, vec![problem("orders", 2)], &[("team", "aw")]);
    assert_snapshot!("markdown_student", render(report::markdown, &student, Locale::En));
}

#[test]
fn markdown_stays_under_what_github_takes() {
    let student = results(Command::Test, vec![problem("p", 4000)], &[("team", "w")]);
    let text = render(report::markdown, &student, Locale::En);
    assert!(
        text.len() < 1 << 20
            && text.ends_with("</details>\n\n\n*The rest is left out for its length.*\n")
    );
}

#[test]
fn junit_counts_what_it_lists() {
    for (results, expected) in [(class(), [45, 26, 2]), (probes(Command::Stress), [3, 2, 0])] {
        let text = render(report::junit, &results, Locale::En);
        let xml = roxmltree::Document::parse(&text).unwrap();
        let listed = ["testcase", "failure", "error"]
            .map(|tag| xml.descendants().filter(|n| n.has_tag_name(tag)).count());
        let stated = ["tests", "failures", "errors"]
            .map(|name| xml.root_element().attribute(name).unwrap().parse().unwrap());
        assert_eq!((listed, stated), (expected, expected));
    }
    let small = results(Command::Test, vec![problem("p", 4)], &[("team", "awgk")]);
    assert_snapshot!(render(report::junit, &small, Locale::En));
}

#[test]
fn annotations_point_at_files_and_stop_at_ten() {
    assert_snapshot!(render(report::github_annotations, &student(2), Locale::En));
    let many =
        results(Command::Check, vec![problem("p", 9), problem("q", 9)], &[("reference", "w w")]);
    let text = render(report::github_annotations, &many, Locale::En);
    assert_eq!(text.lines().filter(|line| line.starts_with("::error file=cases/")).count(), 10);
}

#[test]
fn gradescope_has_no_score_when_the_grader_failed() {
    let report = |letters| {
        let results = results(Command::Test, vec![problem("p", 2)], &[("team", letters)]);
        render(report::gradescope, &results, Locale::En)
    };
    assert_snapshot!(report("at"));
    assert!(!report("ag").contains("score"));
    assert!(report::gradescope(&class(), Locale::En, &mut Vec::new()).is_err());
}

#[test]
fn a_students_page_stands_alone() {
    let (index, students) = pages(&class(), Locale::Es);
    assert_eq!(students.len(), 5);
    for (number, (file, page)) in students.iter().enumerate() {
        assert!(index.contains(&format!("href=\"students/{file}\"")));
        assert_eq!(
            page.matches("team-").count(),
            page.matches(&format!("team-0{}", number + 1)).count()
        );
        assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
        assert!(!page.contains("src=") && !page.contains("<script") && !page.contains("url("));
    }
    for text in ["respuesta incorrecta", "One long function", "1,5 / 2", "<svg", "C 1\n", "<mark>"]
    {
        assert!(students[2].1.contains(text), "{text}");
    }
}

#[test]
fn every_name_gets_its_own_plain_file() {
    let names = ["../index", "Team", "team", "CON", "名前", "名字", &"x".repeat(400)];
    let class: Vec<_> = names.iter().map(|&name| (name, "a")).collect();
    let (_, students) = pages(&results(Command::Grade, vec![problem("p", 1)], &class), Locale::En);
    assert_eq!(students.len(), names.len());
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
    assert!(students.iter().all(|(file, _)| file.chars().all(plain) && file.len() < 64));
}

#[test]
fn a_problem_with_no_case_in_this_run_is_not_a_failure() {
    let results =
        results(Command::Check, vec![problem("p", 1), problem("q", 0)], &[("reference", "a m")]);
    assert_eq!(render(report::github_annotations, &results, Locale::En), "");
    assert_eq!(render(report::markdown, &results, Locale::En), "## ✓ 1 passed\n\n");
    assert_eq!(render(super::terminal, &results, Locale::En), "1 passed\n");
}
