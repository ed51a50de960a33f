//! Hidden cases stay hidden, and users' text stays text, in every format.

use cotejo::report::{self, Locale};
use cotejo::results::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use super::sample::*;
use super::{Format, json, pages, render, terminal};

const STREAMED: [Format; 7] = [
    terminal,
    json,
    report::junit,
    report::csv,
    report::markdown,
    report::github_annotations,
    report::marks_file,
];

fn moodle_comments(results: &Results) -> String {
    let mut results = results.clone();
    results.submissions[0].id = Some("1".to_owned());
    results.submissions[0].manual.get_or_insert_default();
    let sheet = b"Identifier,Grade,Maximum grade,Feedback comments\nParticipant 1,,10,\n";
    let filled = report::moodle(&marked(results), Locale::En, sheet).unwrap();
    assert_eq!(filled.graded, 1);
    String::from_utf8(filled.bytes).unwrap()
}

/// A student's results in which all that is known of the case `p/2` is made of `secret` and `number`.
fn with_hidden_case(secret: &str, number: u32) -> Results {
    let mut info = problem("p", 2);
    info.rubric.items = vec![
        item("cases", 1.0, group(&["p/1", "p/2"], false)),
        item("memory", 1.0, Criterion::Memory),
    ];
    let text = || secret.to_owned();
    let case = &mut info.cases[1];
    (case.hidden, case.input, case.description) = (true, Some(text()), Some(text()));
    (case.digest, case.file) = (text(), text());
    let mut results = results(Command::Test, vec![info], &[("team", "aw")]);
    let problem = &mut results.submissions[0].problems[0];
    let case = &mut problem.cases[1];
    (case.cpu_ms, case.wall_ms, case.memory_kib) = (number.into(), number.into(), number.into());
    case.evidence = Some(Box::new(Evidence {
        exit: Some(Exit::Status(number as i32)),
        stderr: text(),
        message: text(),
        hints: vec![Hint::Output(cotejo::compare::Clue::Prompt(text()))],
        ..wrong(secret, format!("{secret}!").as_bytes())
    }));
    problem.memory =
        Some(vec![Finding { case: Some("p/2".to_owned()), ..finding(FindingKind::Leak, secret) }]);
    problem.counterexample =
        Some(Counterexample { input: text(), expected: text(), hidden: true, ..counterexample() });
    results.notices.push(Notice { level: Level::Warning, file: None, line: None, message: text() });
    marked(results)
}

fn for_the_student(results: &Results) -> Vec<String> {
    let stripped = results.clone().for_students();
    let mut outputs: Vec<_> = STREAMED.map(|format| render(format, &stripped, Locale::En)).into();
    outputs.push(pages(&stripped, Locale::En).0);
    // These three are given the teacher's results, and must strip them by themselves.
    outputs.push(pages(results, Locale::En).1.remove(0).1);
    outputs.push(render(report::gradescope, results, Locale::En));
    outputs.push(moodle_comments(results));
    outputs
}

#[test]
fn nothing_for_a_student_depends_on_a_hidden_case_but_its_verdict() {
    let breakages: [fn(&mut ProblemResult, &str); 3] = [
        |_, _| (),
        |problem, secret| {
            problem.state = State::GraderFailed(None, format!("the reference fails p/2: {secret}"))
        },
        |problem, secret| {
            let passes = (secret == "CANARY").then(|| "p/2".to_owned());
            problem.state = State::NotBuilt(
                ProgramInfo::default(),
                BuildFailure {
                    would_pass: Some(passes.into_iter().collect()),
                    ..Default::default()
                },
            );
        },
    ];
    for breakage in breakages {
        let [one, other] = [("CANARY", 7777), ("another", 99_000)].map(|(secret, number)| {
            let mut results = with_hidden_case(secret, number);
            breakage(&mut results.submissions[0].problems[0], secret);
            marked(results)
        });
        assert!(render(terminal, &one, Locale::En).contains("CANARY"), "the teacher sees it");
        assert_eq!(for_the_student(&one), for_the_student(&other));
        assert!(for_the_student(&one).iter().all(|output| !output.contains("CANARY")));
    }
}

#[test]
fn stripping_keeps_the_verdict_the_marks_and_the_status() {
    let results = with_hidden_case("CANARY", 1);
    let stripped = marked(results.clone().for_students());
    assert_eq!((stripped.submissions[0].score, stripped.status()), (Some(2.5), 1));
    assert!(render(terminal, &stripped, Locale::En).contains("p/2: wrong answer (hidden case)"));
}

/// `results` with `attack` at the start of every text that a user can choose.
fn poisoned(results: &Results, attack: &str) -> Results {
    fn poison(value: &mut Value, key: &str, attack: &str) {
        match value {
            Value::String(text)
                if ![
                    "command",
                    "verdict",
                    "why",
                    "judged_by",
                    "mode",
                    "by",
                    "kind",
                    "level",
                    "unusable",
                    "doubt",
                    "hints",
                    "output",
                    "only-spacing",
                ]
                .contains(&key) =>
            {
                text.insert_str(0, attack)
            }
            Value::Array(values) => values.iter_mut().for_each(|it| poison(it, key, attack)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(key, it)| poison(it, key, attack))
            }
            _ => {}
        }
    }
    let mut results = results.clone();
    results.notices.push(Notice {
        level: Level::Error,
        file: None,
        line: None,
        message: "m".to_owned(),
    });
    let mut value = serde_json::to_value(&results).unwrap();
    poison(&mut value, "", attack);
    Results::from_json(&value.to_string()).unwrap()
}

const ATTACKS: [&str; 6] = [
    "=1+1",
    "::error::x\n  ::warning::y\r::notice::z ##[error]",
    "\"'><evil a=\"]]>&evil;</pre></script>",
    "\u{0}\u{1B}[2J\u{7}\u{9B}\u{202E}\u{FFFF}\u{2028}",
    "1. ```\n````\n[evil](u) ![evil](u) | `evil` _evil_ </details><evil>",
    "\t@SUM(1)",
];

fn each_poisoned(check: impl Fn(&Results)) {
    for results in
        [class(), student(1), student(2), probes(Command::Stress), probes(Command::Scale)]
    {
        ATTACKS.iter().for_each(|attack| check(&poisoned(&results, attack)));
    }
}

fn assert_printable(text: &str) {
    let odd = |c: char| (c.is_control() && c != '\n') || "\u{202E}\u{FFFF}\u{2028}".contains(c);
    assert_eq!(text.lines().find(|line| line.contains(odd)), None);
}

#[test]
fn a_log_holds_no_commands_or_control_characters() {
    each_poisoned(|results| {
        let mut coloured = Vec::new();
        let options = report::TerminalOptions { verbose: true, ..Default::default() };
        report::terminal(results, &options, &mut coloured).unwrap();
        let coloured = String::from_utf8(coloured).unwrap();
        assert_printable(&coloured.replace('\u{1B}', ""));
        assert!(!coloured.contains("\u{1B}[2J"));
        for text in
            [render(terminal, results, Locale::En), render(report::markdown, results, Locale::En)]
        {
            assert_eq!(
                text.lines().find(|it| it.trim_start().starts_with("::") || it.contains("##[")),
                None
            );
        }
        let annotations = render(report::github_annotations, results, Locale::En);
        assert_printable(&annotations);
        let ours = |line: &str| line.starts_with("::error ") || line.starts_with("::warning ");
        assert!(annotations.lines().all(ours) && !annotations.contains("##["), "{annotations}");
    });
}

#[test]
fn xml_and_html_gain_no_elements() {
    each_poisoned(|results| {
        let junit = render(report::junit, results, Locale::En);
        let xml = roxmltree::Document::parse(&junit).unwrap();
        assert!(!xml.descendants().any(|node| node.has_tag_name("evil")));
        let (index, students) = pages(results, Locale::En);
        let comments = results.command.runs_cases().then(|| moodle_comments(results));
        for page in students.into_iter().map(|(_, page)| page).chain([index]).chain(comments) {
            assert_printable(&page);
            assert!(!page.contains("<evil") && !page.contains("&evil;") && !page.contains("\"'>"));
        }
    });
}

#[test]
fn markdown_gains_no_markup() {
    each_poisoned(|results| {
        let text = render(report::markdown, results, Locale::En);
        assert_printable(&text);
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            let foreign = match &event {
                Event::Html(html) | Event::InlineHtml(html) => html.contains("<evil"),
                Event::Start(tag) => matches!(
                    tag,
                    Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis | Tag::List(Some(_))
                ),
                other => matches!(other, Event::Code(_)),
            };
            assert!(!foreign, "{event:?} in {text}");
        }
    });
}

#[test]
fn a_spreadsheet_gains_no_formulas() {
    each_poisoned(|results| {
        for format in [report::csv as Format, report::marks_file] {
            let text = render(format, results, Locale::En);
            for row in
                csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records()
            {
                assert!(
                    !row.unwrap()
                        .iter()
                        .any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])),
                    "{text}"
                );
            }
        }
    });
}

#[test]
fn no_number_in_an_edited_file_makes_a_report_panic() {
    fn set(value: &mut Value, field: &str, number: &Value) {
        match value {
            Value::Array(values) => values.iter_mut().for_each(|it| set(it, field, number)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(key, it)| match it.is_number() && key == field {
                    true => *it = number.clone(),
                    false => set(it, field, number),
                })
            }
            _ => {}
        }
    }
    let fields = "score max_score pending points weight line column first_line total_lines cpu_ms wall_ms memory_kib size exponent startup_ms power";
    let mut opened = 0;
    for (results, field) in
        [class(), student(2)].iter().flat_map(|it| fields.split(' ').map(move |field| (it, field)))
    {
        for number in [Value::from(0), u64::MAX.into(), (-1e308).into(), 1e308.into()] {
            let mut value = serde_json::to_value(results).unwrap();
            set(&mut value, field, &number);
            if let Ok(edited) = Results::from_json(&value.to_string()) {
                STREAMED.iter().for_each(|&format| drop(render(format, &edited, Locale::Es)));
                pages(&marked(edited), Locale::Es);
                opened += 1;
            }
        }
    }
    assert!(opened > 50, "only {opened} edits were read");
}
