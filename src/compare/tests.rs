use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

const LINES: Rule = Rule { mode: Mode::Lines, tolerance: None, ignore_case: false, foreign: None };
const EXACT: Rule = Rule { mode: Mode::Exact, ..LINES };
const TOKENS: Rule = Rule { mode: Mode::Tokens, ..LINES };
const UNORDERED: Rule = Rule { mode: Mode::Unordered, ..LINES };

/// The documented rules, as slowly and plainly as they can be written.
fn oracle(expected: &str, actual: &[u8], rule: &Rule) -> bool {
    let Ok(actual) = str::from_utf8(actual) else { return false };
    let split = |text: &str| -> Vec<String> {
        let text = if rule.ignore_case { text.to_lowercase() } else { text.to_owned() };
        let mut lines: Vec<String> = match rule.mode {
            Mode::Exact => return text.split('\n').map(Into::into).collect(),
            Mode::Tokens => return text.split_ascii_whitespace().map(Into::into).collect(),
            _ => text.split('\n').map(|l| l.trim_end_matches([' ', '\t', '\r']).into()).collect(),
        };
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    };
    let same_word = |e: &str, a: &str| match (rule.tolerance, e.parse::<f64>(), a.parse::<f64>()) {
        _ if e == a => true,
        (Some(t), Ok(x), Ok(y)) if e.contains('.') => (x - y).abs() <= t * x.abs().max(1.0) + 1e-12,
        (Some(_), Ok(_), Ok(_)) => a.trim_end_matches('0') == format!("{e}."),
        _ => false,
    };
    let same = |e: &str, a: &str| {
        let gaps = [' ', '\t', '\r'];
        e.matches(gaps).eq(a.matches(gaps))
            && e.split(gaps).zip(a.split(gaps)).all(|(e, a)| same_word(e, a))
    };
    fn any_order(wanted: &[String], found: &[String], same: &dyn Fn(&str, &str) -> bool) -> bool {
        let Some((first, rest)) = wanted.split_first() else { return true };
        (0..found.len()).any(|i| {
            same(first, &found[i])
                && any_order(rest, &[&found[..i], &found[i + 1..]].concat(), same)
        })
    }
    let (wanted, found) = (split(expected), split(actual));
    wanted.len() == found.len()
        && match rule.mode {
            Mode::Unordered => any_order(&wanted, &found, &same),
            _ => wanted.iter().zip(&found).all(|(e, a)| same(e, a)),
        }
}

fn pick<T: Copy>(random: &mut Pcg32, from: &[T]) -> T {
    from[random.next_u32() as usize % from.len()]
}

#[test]
fn agrees_with_the_oracle_and_survives_any_bytes() {
    let text = [
        "\n",
        "\n",
        "\n",
        " ",
        " ",
        "\t",
        "a",
        "A",
        "ñ",
        "Ñ",
        "1",
        "1.0",
        "1.05",
        "x: ",
        "\u{a0}",
        "sixteen-or-more-bytes",
    ];
    let noise: [&[u8]; 9] = [b"\r", b"\r\n", b" \n", b"\n", b" ", b"", b"\xff", b"\xc3", b"\0"];
    let mut random = Pcg32::new(1, 1);
    let mut accepted = 0;
    for _ in 0..60_000 {
        let parts: Vec<_> = (0..random.next_u32() % 9).map(|_| pick(&mut random, &text)).collect();
        let mut actual = Vec::new();
        for part in &parts {
            actual.extend(match random.next_u32() % 12 {
                0 => pick(&mut random, &text).as_bytes(),
                1 => pick(&mut random, &noise),
                _ => part.as_bytes(),
            });
        }
        actual.extend(pick(&mut random, &noise[..6]));
        let expected = parts.concat();
        let rule = Rule {
            tolerance: pick(&mut random, &[None, Some(0.06)]),
            ignore_case: pick(&mut random, &[false, true]),
            ..pick(&mut random, &[LINES, EXACT, TOKENS, UNORDERED])
        };
        let right = oracle(&expected, &actual, &rule);
        let about = || format!("{expected:?} {} {rule:?}", actual.escape_ascii());
        assert_eq!(matches(&expected, &actual, &rule), right, "{}", about());
        match difference(&expected, &actual, &rule) {
            Some(found) => {
                assert!(!right && found.expected.lines != found.actual.lines, "{}", about())
            }
            None => assert!(right, "{}", about()),
        }
        assert!(clues(&expected, &actual, &rule).is_empty() || !right, "{}", about());
        accepted += usize::from(right);
    }
    assert!((15_000..45_000).contains(&accepted), "{accepted}");
}

#[test]
fn unordered_lines_under_a_tolerance_agree_with_the_oracle() {
    let rule = Rule { tolerance: Some(0.1), ..UNORDERED };
    let mut random = Pcg32::new(2, 2);
    let mut accepted = 0;
    for _ in 0..5_000 {
        let [expected, actual] = [(); 2].map(|()| {
            let mut value = || pick(&mut random, &["0.1", "0.2", "0.3"]);
            (0..5).map(|_| format!("{} {}\n", value(), value())).collect::<String>()
        });
        let right = oracle(&expected, actual.as_bytes(), &rule);
        assert_eq!(matches(&expected, actual.as_bytes(), &rule), right, "{expected}\n{actual}");
        accepted += usize::from(right);
    }
    assert!((500..4_500).contains(&accepted), "{accepted}");
}

#[test]
fn a_tolerance_leaves_integers_exact_and_refuses_nan() {
    let rule = Rule { tolerance: Some(1e-6), ..LINES };
    for (expected, actual, right) in [
        ("0.5", "0.500001", true),
        ("0.5", "5e-1", true),
        ("0.5", "0.500002", false),
        ("2000000.0", "2000001", true),
        ("-1e300", "-1.000001e300", true),
        ("0.0", "-0.000001", true),
        ("0.5", "nan", false),
        ("0.5", "inf", false),
        ("1e308", "1e999", false),
        ("1000000000", "1000000001", false),
        ("9007199254740993", "9007199254740992", false),
        ("5", "5.000", true),
        ("0", "-0.00", true),
        ("5", "5.0000001", false),
    ] {
        assert_eq!(matches(expected, actual.as_bytes(), &rule), right, "{expected} {actual}");
        let (expected, actual) = (format!("{expected}\nx"), format!("x\n{actual}"));
        let any_order = Rule { mode: Mode::Unordered, ..rule };
        assert_eq!(matches(&expected, actual.as_bytes(), &any_order), right, "{expected} {actual}");
    }
}

#[test]
fn the_window_shows_a_difference_far_along_a_long_line() {
    let line = |word| format!("1\n2\n3\n{}{word}{}\n5\n", "ñ".repeat(299), "z".repeat(1 << 20));
    let found = difference(&line("á"), line("é").as_bytes(), &LINES).unwrap();
    assert_eq!((found.line, found.column), (4, 300));
    let shown = format!("…{}é{}…", "ñ".repeat(40), "z".repeat(79));
    let lines = ["2", "3", &shown, "5"].map(String::from).to_vec();
    assert_eq!(found.actual, Window { first_line: 2, lines, total_lines: 5 });
}

#[test]
fn the_window_shows_what_the_rule_minds_and_no_more() {
    let shown = |expected, actual: &[u8], rule| {
        let found = difference(expected, actual, &rule).unwrap();
        (found.line, found.expected.lines.join("|"), found.actual.lines.join("|"))
    };
    assert_eq!(shown("3\n", b"3", EXACT), (1, "3↵".into(), "3".into()));
    assert_eq!(shown("3\n", b"3\r\n", EXACT), (1, "3".into(), "3\r".into()));
    assert_eq!(shown("1\n2\n", b"1 \r\n\xff\r\n\r\n", LINES), (2, "1|2".into(), "1|\\xFF".into()));
    assert_eq!(shown("1\n2\n", b"1\n", LINES), (2, "1|2".into(), "1".into()));
    assert_eq!(shown("1\n2\n3\n", b"3\n1\n4\n", UNORDERED), (3, "2".into(), "4".into()));
}

#[test]
fn each_cause_gets_its_clue() {
    let prompt = |text: &str| Clue::Prompt(text.into());
    let overflow = Clue::Overflow { expected: "3000000000".into(), actual: "-1294967296".into() };
    for (expected, actual, clue) in [
        ("1\n", " \n", Clue::NoOutput),
        ("1\n", "1\0\n", Clue::NotText),
        ("1\n2\n", "1\n 2\n", Clue::OnlySpacing(Spacing::LeadingSpace)),
        ("1 2\n", "1\t2\n", Clue::OnlySpacing(Spacing::Tab)),
        ("1 2\n", "1\u{a0}2\n", Clue::OnlySpacing(Spacing::NoBreakSpace)),
        ("1\n", "\u{feff}1\n", Clue::OnlySpacing(Spacing::NoBreakSpace)),
        ("1 2\n", "1 \n2\n", Clue::OnlySpacing(Spacing::LineBreak)),
        ("Total: 5\n", "Total:5\n", Clue::OnlySpacing(Spacing::Spaces)),
        ("año true\n", "AÑO True\n", Clue::OnlyLetterCase),
        ("1\n2\n", "2\r\n1\r\n", Clue::Reordered),
        ("1\n2\n3\n", "1\r\n", Clue::StopsEarly { missing: 2 }),
        ("1\n", "1\ndone\n", Clue::ExtraOutput { extra: 1 }),
        ("5\n", "Ingrese N: Ingrese M: 5\n", prompt("Ingrese N:")),
        ("5\n6\n", "Enter a number\n5\nEnter a number\n6\n", prompt("Enter a number")),
        ("5\n6\n", "n? 5\nn? 6\nn? ", prompt("n?")),
        ("Total: 3000000000\n", "Total: -1294967296\n", overflow),
    ] {
        assert_eq!(clues(expected, actual.as_bytes(), &LINES), [clue], "{expected:?} {actual:?}");
    }
}

#[test]
fn a_plainly_wrong_output_gets_no_clue() {
    for (expected, actual) in [
        ("5\n", "15\n"),
        ("5\n", "4\n5\n"),
        ("found\n", "not found\n"),
        ("30\n", "12:30\n"),
        ("123\n", "12\n"),
        ("12\n", "123\n"),
        ("12 3\n", "1 23\n"),
        ("5\n", "N: 6\n"),
        ("3000000000\n", "-5\n"),
        ("4294967296\n", "0\n"),
    ] {
        assert_eq!(clues(expected, actual.as_bytes(), &LINES), [], "{expected:?} {actual:?}");
    }
}
