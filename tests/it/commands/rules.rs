//! The course's rules: its languages, the form of a hand-in, and its libraries.

use std::io::Write;

use cotejo::results::{Breach, Uncertainty};

use super::{RIGHT, course, words};
use crate::course::{Course, lacks, problem_of};

const SUM: &str = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << std::max(a + b, 0); }";

fn zip(course: &Course, name: &str, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    course.write(name, zip.finish().unwrap().into_inner());
}

#[test]
fn a_language_that_is_not_allowed_earns_nothing_until_the_teacher_says() {
    if lacks("python3") || lacks("g++") {
        return;
    }
    let course = Course::new();
    course.pair("sum/1", "1 2\n", "3\n").write("class/python/sum.py", RIGHT);
    course.write("class/both/sum.py", "input()").write("class/both/sum.cpp", SUM);
    for table in ["", "[defaults]\n", "[problem.sum]\n"] {
        course.write("cotejo.toml", format!("{table}languages = ['C++', 'java']"));
        let (ran, results) = course.results(&words("grade class"));
        ran.expect(0, &["sum.py is in Python, which the course does not allow"]);
        let python = problem_of(&results, "python");
        assert_eq!((python.score, python.pending), (Some(0.0), 10.0));
        assert_eq!(
            python.possible_programs()[0].why,
            Uncertainty::LanguageNotAllowed("python".into())
        );
        assert_eq!(problem_of(&results, "both").score, Some(10.0));
    }
    course.run(&words("test class/python/sum.py --locale es")).expect(1, &["el curso no permite"]);
    course.write("marks.csv", "submission,problem,use_file\npython,sum,sum.py\n");
    let (_, results) = course.results(&words("grade class --marks marks.csv"));
    assert_eq!(problem_of(&results, "python").score, Some(10.0));
}

#[test]
fn a_slip_in_the_rules_is_named() {
    let course = course();
    for (config, message) in [
        ("languages = ['pyhton']", "did you mean `python`"),
        ("languages = []", "allows no language"),
        ("[hand_in]\nfiles = '.cpp, .h'", "one extension, name or pattern in each string"),
        ("[problem.sum]\nrubric = [{ name = 'Form', by = 'hand-in' }]", "needs a [hand_in] table"),
    ] {
        course.write("cotejo.toml", config).run(&words("grade class")).expect(2, &[message]);
    }
}

#[test]
fn a_breach_of_form_is_a_remark_and_costs_only_its_item() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    let form = "[hand_in]\nfiles = ['py', 'Report.pdf']\nprograms_at_top = true\n";
    course.pair("sum/1", "1 2\n", "3\n").write("cotejo.toml", form);
    let tidy = [("sum.py", RIGHT), ("lib/a.PY", ""), ("report.pdf", ""), ("__MACOSX/._sum.py", "")];
    zip(&course, "class/tidy.zip", &tidy);
    zip(&course, "class/wrapped.zip", &[("work/sum.py", RIGHT)]);
    zip(&course, "class/stray.zip", &[("sum.py", RIGHT), ("a.exe", ""), ("tests/1.txt", "")]);
    let graded = |texts: &[&str]| {
        let (ran, results) = course.results(&words("grade class --html pages"));
        ran.expect(0, texts);
        results.submissions
    };
    let all = graded(&["required form (2)", "a.exe, tests/1.txt", "work/sum.py"]);
    assert!(all.iter().all(|it| it.score == Some(10.0)));
    assert!(matches!(all[0].breaches()[..], [Breach::StrayFiles { count: 2, .. }]));
    assert!(all[1].breaches().is_empty());
    assert_eq!(all[2].breaches(), [&Breach::NotAtTop("work/sum.py".into())]);
    let pages = std::fs::read_dir(course.path("pages/students")).unwrap().flatten();
    let pages = pages.map(|page| std::fs::read_to_string(page.path()).unwrap());
    assert_eq!(pages.filter(|page| page.contains("a.exe")).count(), 1);
    course.run(&words("test class/stray.zip")).expect(0, &["only py, Report.pdf", "a.exe"]);
    course.run(&words("test class/wrapped.zip --locale es")).expect(0, &["en la raíz"]);

    let rubric = "rubric = [{ name = 'Tests', weight = 9 }, { name = 'Form', by = 'hand-in' }]";
    course.write("cotejo.toml", format!("{form}[problem.sum]\n{rubric}"));
    let scores: Vec<_> = graded(&[]).iter().map(|it| it.score.unwrap()).collect();
    assert_eq!(scores, [9.0, 10.0, 9.0]);
    course.run(&words("test class/stray.zip")).expect(1, &["9 / 10"]);
    course.write("sum.py", RIGHT).run(&words("test sum.py")).expect(0, &["1 pending"]);
}

#[test]
fn the_teacher_gets_one_line_for_each_header() {
    if lacks("g++") {
        return;
    }
    let course = Course::new();
    let input = "input = { layout = 'a b', values = { a = '1..9', b = '1..9' } }";
    course.write(
        "cotejo.toml",
        format!("[defaults]\nallowed_imports = ['iostream']\n[problem.sum]\n{input}"),
    );
    for problem in ["add", "sum"] {
        course.pair(&format!("{problem}/1"), "1 2\n", "3\n");
        for team in ["one", "two"] {
            course.write(&format!("class/{team}/{problem}.cpp"), SUM);
        }
    }
    let ran = course.run(&words("grade class"));
    let lines: Vec<_> = ran.stdout.lines().filter(|line| line.contains("algorithm")).collect();
    assert_eq!(lines, ["! Forbidden import: algorithm (2): one, two"]);
    let place = "sum.cpp:2: forbidden import (algorithm), which provides max";
    course.run(&words("test class/one")).expect(0, &[place]);
    let ran = course.run(&words("stress class/one --problem sum --seconds 0.1"));
    assert!(!ran.expect(0, &[]).stdout.contains("algorithm"));
}
