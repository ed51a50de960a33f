//! What the terminal shows.

use cotejo::report::{self, Locale, TerminalOptions};
use cotejo::results::*;
use insta::assert_snapshot;

use super::sample::*;
use super::{render, terminal};

#[test]
fn check() {
    let mut results = results(
        Command::Check,
        vec![problem("orders", 5), problem("other", 1)],
        &[("reference", "awwwa k")],
    );
    let numbers = |skipped| {
        (1..=200_000).filter(|&n| n != skipped).map(|n| format!("{n}\n")).collect::<String>()
    };
    let evidence = [
        wrong(&numbers(0), numbers(99_999).as_bytes()),
        wrong("año 1 2\nb\n", "año\u{A0}1 2\n\nb\n".as_bytes()),
        wrong("ok\n", b"\xFF\x00\x1B[2J\n"),
    ];
    for (case, evidence) in results.submissions[0].problems[0].cases[1..].iter_mut().zip(evidence) {
        case.evidence = Some(Box::new(evidence));
    }
    results.problems[0].cases.iter_mut().for_each(|case| case.input = None);
    results.problems[0].cases[1].file = "-my course/cases/it's/case.toml".to_owned();
    let (file, message) = (Some("cases/7.in".to_owned()), "it has no answer".to_owned());
    results.notices.push(Notice { level: Level::Warning, file, line: None, message });
    assert_snapshot!(render(terminal, &results, Locale::En));
}

#[test]
fn test_in_each_language() {
    assert_snapshot!("test_en", render(terminal, &student(2), Locale::En));
    assert_snapshot!("test_es", render(terminal, &student(1), Locale::Es));
}

#[test]
fn grade_in_each_language() {
    assert_snapshot!("grade_en", render(terminal, &class(), Locale::En));
    assert_snapshot!("grade_es", render(terminal, &class(), Locale::Es));
}

#[test]
fn stress_and_scale() {
    assert_snapshot!("stress", render(terminal, &probes(Command::Stress), Locale::En));
    assert_snapshot!("scale", render(terminal, &probes(Command::Scale), Locale::En));
}

#[test]
fn a_large_class_fits_in_80_columns() {
    let mut class = crowd(300);
    class.submissions[0].name = "A name that goes on for far longer than a column 01".to_owned();
    let text = render(terminal, &class, Locale::Es);
    let table: Vec<&str> = text.lines().take_while(|line| !line.is_empty()).collect();
    assert!(table.iter().all(|line| line.chars().count() <= 80), "{text}");
    assert_eq!(table.iter().filter(|line| line.starts_with("team-")).count(), 299);
    assert_snapshot!(table[..5].join("\n"));
}

#[test]
fn verbose_lists_passes_and_a_classs_failures() {
    let verbose = |results: &Results| {
        let mut out = anstream::StripStream::new(Vec::new());
        report::terminal(
            results,
            &TerminalOptions { verbose: true, ..Default::default() },
            &mut out,
        )
        .unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    };
    assert!(verbose(&student(0)).contains("orders/1: accepted (1.25 ms; 3.3 MiB)"));
    assert!(verbose(&class()).contains("orders/2: wrong answer"));
}

#[test]
fn locales_are_read_as_systems_write_them() {
    assert_eq!("es_UY.UTF-8".parse::<Locale>().unwrap(), Locale::Es);
    assert_eq!("EN".parse::<Locale>().unwrap(), Locale::En);
    assert!("estonian".parse::<Locale>().unwrap_err().to_string().contains("use en or es"));
}
