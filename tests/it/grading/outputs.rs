//! What a program prints, and how it ends.

use cotejo::results::Verdict::{Accepted, RuntimeError, WrongAnswer};
use cotejo::results::{Exit, Hint};

use super::{course, cpp, evidence, judge};
use crate::course::{Course, lacks};

/// A C program that prints this string literal.
fn printing(literal: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ fwrite(\"{literal}\", 1, sizeof \"{literal}\" - 1, stdout); }}"
    )
}

#[test]
fn only_line_ends_are_forgiven_and_invisible_differences_are_named() {
    if lacks("gcc") {
        return;
    }
    let course = Course::new();
    course.pair("p/1", "", "1 2\n");
    let programs = [
        ("crlf.c", r"1 2\r\n", Accepted),
        ("trailing.c", r"1 2 \n", Accepted),
        ("unended.c", "1 2", Accepted),
        ("blank.c", r"1 2\n\n", Accepted),
        ("split.c", r"1\n2\n", WrongAnswer),
        ("more.c", r"1 2\nmore\n", WrongAnswer),
        ("leading.c", r" 1 2\n", WrongAnswer),
        ("tab.c", r"1\t2\n", WrongAnswer),
        ("nobreak.c", r"1\302\2402\n", WrongAnswer),
        ("prompt.c", r"Ingrese n: 1 2\n", WrongAnswer),
    ];
    let results = judge(&course, &programs.map(|(name, text, is)| (name, printing(text), is)));
    for name in ["leading", "tab", "nobreak", "prompt"] {
        let found = evidence(&results, name);
        assert!(found.difference.is_some(), "{name}");
        assert!(matches!(found.hints[..], [Hint::Output(_), ..]), "{name}: {found:?}");
    }
    course.run(&["test", "class/leading.c"]).expect(1, &["·1"]);
}

#[test]
fn huge_and_far_differences_give_a_short_diff_at_the_right_place() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    let many: String = (0..200_000).map(|line| format!("{line}\n")).collect();
    course.pair("p/column", "1", format!("{}EXPECTED\n", "x".repeat(299)));
    course.pair("p/lines", "2", many).pair("p/long", "3", "a".repeat(10 << 20));
    let program = "print(['x' * 299 + 'PRINTED', 'no\\n' * 200000, 'a' * (5 << 20) + 'b' * (5 << 20)][int(input()) - 1])";
    judge(&course, &[("wrong.py", program, WrongAnswer)]);
    let ran = course.run(&["test", "class/wrong.py"]);
    ran.expect(1, &["EXPECTED", "PRINTED", "ab"]);
    assert!(ran.stdout.len() < 8000, "{}", ran.stdout.len());
}

#[test]
fn a_tolerance_admits_neither_nan_nor_another_integer() {
    if lacks("gcc") {
        return;
    }
    let course = Course::new();
    course.write("cotejo.toml", "[defaults]\ntolerance = 1e-6").pair("p/1", "", "0.5 1000000000");
    let programs = [
        ("near.c", "0.5000001 1000000000", Accepted),
        ("nan.c", "nan 1000000000", WrongAnswer),
        ("inf.c", "inf 1000000000", WrongAnswer),
        ("integer.c", "0.5 1000000001", WrongAnswer),
    ];
    judge(&course, &programs.map(|(name, text, is)| (name, printing(text), is)));
}

#[test]
fn a_crash_after_the_answer_is_named() {
    if lacks("g++") {
        return;
    }
    let then = |end: &str| cpp("", &format!("puts(\"ok\"); fflush(stdout); {end}"));
    let results = judge(
        &course(""),
        &[
            ("aborts.cpp", then("abort();"), RuntimeError),
            ("exits.cpp", then("return 3;"), RuntimeError),
        ],
    );
    for (name, exit) in [("aborts", Exit::Signal("SIGABRT".into())), ("exits", Exit::Status(3))] {
        assert_eq!(evidence(&results, name).exit, Some(exit));
        assert_eq!(evidence(&results, name).hints, [Hint::RightThenCrash]);
    }
}

#[test]
fn large_streams_never_block_a_program() {
    if lacks("g++") {
        return;
    }
    let (course, text) = (Course::new(), "123456789\n".repeat(500_000));
    course.pair("p/1", &text, &text);
    let echo = "for (int c; (c = getchar()) != EOF;) putchar(c);";
    let noise = "static char noise[1 << 20]; fwrite(noise, 1, sizeof noise, stderr);";
    let deaf = "for (int i = 0; i < 500000; i++) puts(\"123456789\");";
    judge(
        &course,
        &[
            ("echoes.cpp", cpp("", echo), Accepted),
            ("noisy.cpp", cpp("", &format!("{noise} {echo}")), Accepted),
            ("deaf.cpp", cpp("", deaf), Accepted),
        ],
    );
}

#[test]
fn binary_output_and_markup_stay_text_in_every_report() {
    if lacks("gcc") {
        return;
    }
    let course = course("");
    let hostile = printing(r"::error::x\n<b>y</b>\377\000\033[2J\n");
    judge(&course, &[("=1+1.c", &hostile, WrongAnswer), ("<b>x.c", &hostile, WrongAnswer)]);
    let reports = "grade class -v --csv r.csv --junit r.xml --markdown r.md --html site";
    let mut command = course.command(&reports.split(' ').collect::<Vec<_>>());
    let log = command.env("GITHUB_ACTIONS", "true").output().unwrap();
    let log = String::from_utf8([log.stdout, log.stderr].concat()).unwrap();
    assert!(log.contains("<b>y</b>") && !log.contains(['\0', '\x1b']), "{log}");
    assert!(!log.lines().any(|line| line.trim_start().starts_with("::error::x")), "{log}");

    let sheet = course.read("r.csv");
    let rows: Vec<_> = csv::Reader::from_reader(sheet.as_bytes()).into_records().collect();
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| !row.as_ref().unwrap()[0].starts_with('=')), "{sheet}");
    let xml = course.read("r.xml");
    assert!(!roxmltree::Document::parse(&xml).unwrap().descendants().any(|n| n.has_tag_name("b")));
    for event in pulldown_cmark::Parser::new(&course.read("r.md")) {
        if let pulldown_cmark::Event::Html(tag) | pulldown_cmark::Event::InlineHtml(tag) = event {
            assert!(!tag.contains("<b>"), "{tag}");
        }
    }
    let site = walkdir::WalkDir::new(course.path("site")).into_iter().flatten();
    let pages: String = site.flat_map(|page| std::fs::read_to_string(page.path())).collect();
    assert!(pages.contains("=1+1") && !pages.contains("<b>x") && !pages.contains("<b>y"));
}
