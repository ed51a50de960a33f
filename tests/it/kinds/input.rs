//! Inputs as people type them, inputs with no answer, and inputs damaged at random.

use cotejo::kinds;

use super::{answer, breaches, dice, generate, kind};

#[test]
fn spacing_and_line_ends_never_change_the_answer() {
    // Long enough for chunks to start in the middle of a line, of its indent and of a run of blank lines.
    let wide = " ".repeat(300_000);
    for kind in kinds::all() {
        let input = generate(*kind, "random", 3000, 1);
        let expected = answer(*kind, &input);
        for (name, typed) in [
            ("CRLF", input.replace('\n', "\r\n")),
            ("CR", input.replace('\n', "\r")),
            ("tabs", input.replace(' ', "\t")),
            (
                "spaces",
                input.replace(' ', "   ").replace('\n', "  \t\n \n\n                      "),
            ),
            ("wide gaps", input.replacen(' ', &wide, 2)),
            ("wide margins", input.replacen('\n', &format!("{wide}\n{wide}"), 4)),
            ("mark", format!("\u{feff}\n{}", input.trim_end())),
            (
                "case",
                input
                    .replace("I ", "i ")
                    .replace("true", "TRUE")
                    .replace("false", "False")
                    .replace("mouse", "RATÓN"),
            ),
        ] {
            assert!(answer(*kind, &typed) == expected, "{kind:?} with {name}");
        }
    }
}

#[test]
fn a_fault_names_its_line_and_its_text() {
    for (name, input, line, found, expected) in [
        ("orders", "", 1, "the end of the input", "the count of orders"),
        ("orders", "1 1 I 1 1 true a", 1, "`I`", "the end of the line"),
        ("orders", "1 1\r\n\r\nIn 1 1 true a", 3, "`In`", "an operation"),
        ("orders", "1 1\rI 4294967296 1 true a", 2, "`4294967296`", "an order's id"),
        ("orders", "1 1\nI 1 2147483648 true a", 2, "`2147483648`", "a priority"),
        ("orders", "1 1\nI 1 1x true a", 2, "`1x`", "a priority"),
        ("orders", "1 1\nI 1\u{a0}1 true a", 2, "`1\\u{a0}1`", "an order's id"),
        ("orders", "1 1\nI 1 1 truer a", 2, "`truer`", "`true` or `false`"),
        ("orders", "1 1\nI 1 1 true \na", 2, "the end of the line `I 1 1 true`", "items"),
        ("orders", "1 2\nE 7\n?", 2, "`E 7`", "order 7 is not pending"),
        ("orders", "1 1\nI 1 1 true a\n? ?", 3, "`? ?`", "the end of the input"),
        ("events", "0", 1, "`0`", "the count of levels"),
        ("events", "2\nmouse -1 101000000 0 0", 2, "`-1`", "from 0 to 1"),
        ("events", "2\nkeyboard 0 101000000 \u{1b}[0m", 2, "`\\u{1b}[0m`", "an ASCII code"),
        ("events", "2\nkeyboard 0 101000000 65 66", 2, "`66`", "the end of the line"),
        ("streets", "2 1\n1 2 1 1 1\n1", 2, "the end of the line `1 2 1 1 1`", "sixth"),
        (
            "streets",
            "4 2\n1 2 1 1 1 1\n\n3 4 2 1 1 1",
            4,
            "`3 4 2 1 1 1`",
            "no route joins neighbourhoods 1 and 3",
        ),
        ("streets", "4000000000 0", 1, "`4000000000`", "reach only 0"),
    ] {
        // Near the end of an input the scanner takes its plain path, so try both.
        for input in [input.to_owned(), format!("{input}{:80}", "")] {
            let error = answer(kind(name), &input).unwrap_err();
            assert_eq!((error.line, error.found.as_str()), (line, found), "{input}");
            assert!(error.expected.contains(expected), "{error}");
        }
    }
}

#[test]
fn a_header_that_claims_too_much_is_an_error_and_not_an_allocation() {
    for (name, noun) in [("orders", "operation"), ("streets", "street")] {
        let error = answer(kind(name), "4294967295 4294967295\n").unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("line 2: expected {noun} 1 of 4294967295, found the end of the input")
        );
    }
}

#[test]
fn a_long_word_is_cut_short() {
    let error = answer(kind("events"), &"ñ".repeat(100_000)).unwrap_err();
    assert_eq!(error.found, format!("`{}…`", "ñ".repeat(60)));
}

#[test]
fn each_part_of_a_timestamp_is_checked() {
    let valid = |stamp: &str| {
        answer(kind("events"), &format!("1\nkeyboard 0 {stamp} 65\n{:20}", "")).is_ok()
    };
    for stamp in
        ["101000000", "000101000000", "991231235959", "190231000000", "00000000000000101000000"]
    {
        assert!(valid(stamp), "{stamp}");
    }
    for stamp in [
        "0",
        "190011090000",
        "191311090000",
        "191200090000",
        "191232090000",
        "191211240000",
        "191211096000",
    ] {
        assert!(!valid(stamp), "{stamp}");
    }
    for stamp in
        ["191211090060", "1001211090000", "20191211090000", "-191211090000", "4294967397000000"]
    {
        assert!(!valid(stamp), "{stamp}");
    }
}

/// Tabs for spaces keep the scanner off its fast path, so the two readings check each other.
#[test]
fn damaged_inputs_never_panic_and_read_the_same_on_both_paths() {
    let pieces = [
        "",
        "0",
        "9",
        "-",
        "+",
        " ",
        "\n",
        "\r",
        "\0",
        "\u{b}",
        "/",
        ":",
        "ó",
        "4294967295",
        "99999999",
        "E",
        "true",
    ];
    let mut roll = dice(7);
    for kind in kinds::all() {
        let mut valid = 0;
        for seed in 0..3000 {
            let profiles = kind.about().profiles;
            let mut input =
                generate(*kind, profiles[roll(profiles.len())].name, 1 + roll(5) as u64, seed);
            for _ in 0..=roll(2) {
                let start = input.floor_char_boundary(roll(input.len() + 1));
                let end = input.floor_char_boundary(start + roll(3));
                input.replace_range(start..end, pieces[roll(pieces.len())]);
            }
            let read = |input: &str| {
                answer(*kind, input)
                    .map(|text| text.replace('\t', " "))
                    .map_err(|error| (error.line, error.expected))
            };
            let result = read(&input);
            assert_eq!(result, read(&input.replace(' ', "\t")), "{input:?}");
            if result.is_ok() {
                valid += 1;
                breaches(*kind, &input);
                let mut asked = 0..5;
                kind.shrink(&input, &Default::default(), &mut |_| {
                    asked.next().map(|nth| nth % 2 == 0)
                });
            }
        }
        assert!((100..2900).contains(&valid), "{valid} inputs of {kind:?} stayed valid");
    }
}
