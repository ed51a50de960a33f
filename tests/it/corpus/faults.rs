//! Each way in which a TOML file can be wrong, and what the user is told.

use super::*;

#[test]
fn a_fault_is_shown_at_its_place() {
    let tree = Tree::new(&[("cases/a/case.toml", "kind = 'orders'\n  expectd = '1'\n")]);
    let broken = &tree.load("cases").broken[0];
    let file = tree.path("cases/a/case.toml");
    let shown = format!(
        "unknown key `expectd`; did you mean `expected`?\n --> {}:2:3\n2 |   expectd = '1'\n  |   ^^^^^^^",
        file.display()
    );
    assert_eq!((&broken.fault.message, broken.fault.line), (&shown, Some(2)));
    assert_eq!(broken.problem.as_deref(), Some("orders"));
}

/// What follows `kind` and `input` in a case, and what its message says. Each is a fault in line 3.
const CASE_FAULTS: &[(&str, &str)] = &[
    ("output = '1'", "did you mean `expected`?"),
    ("compare = 'token'", "did you mean `tokens`?"),
    ("description = “tie”", "curly quotes"),
    ("points\u{a0}= 1", "no-break"),
    ("expected_file = \"data\\salida.txt\"", "backslash"),
    ("expected_file = \"C:\\Users\\x\"", "backslash"),
    ("points = 1,5", "decimal point"),
    ("points = -1", "a number from 0"),
    ("points = nan", "a number from 0"),
    ("points = inf", "a number from 0"),
    ("tolerance = 2", "under 1"),
    ("time = 'soon'", "expected a time"),
    ("memory = 256", "add a unit"),
    ("hidden = 'yes'", "expected a boolean"),
    ("input = 'again'", "duplicate key"),
    ("input_file = 'case.toml'", "not both"),
    ("generate = { size = 1 }", "already has an input"),
    ("generate = { size = -1 }", "whole number"),
    ("generate = { seed = 1 }", "missing key `size`"),
    ("expected_file = 'absent'", "No such file"),
    ("expected_file = '.'", "not a regular file"),
    ("error = 'x'\nexpected = ''", "both an output and an error"),
    ("options = { show_priorty = true }", "did you mean `show_priority`?"),
    ("options.show_priority = 3", "not `3`"),
    ("problem = '../x'", "a problem's name"),
];

#[test]
fn a_broken_case_names_its_fault_and_spares_the_others() {
    let in_line_3 =
        CASE_FAULTS.iter().map(|(rest, part)| (format!("{ORDERS}{rest}"), *part, Some(3)));
    let others = [
        ("kind = 'ordres'", "did you mean `orders`?", Some(1)),
        ("kind = 'orders'\nproblem = 'streets'", "has the kind `streets`", Some(1)),
        (
            "kind = 'orders'\n[generate]\nsize = 5\nprofile = 'randon'",
            "did you mean `random`?",
            Some(2),
        ),
        ("problem = 'p'\ngenerate.size = 5", "no `kind`, `input` or `generator`", Some(2)),
        ("problem = 'p'\noptions = { a = 1 }", "only a built-in kind has options", Some(2)),
        ("kind = 'orders'", "has no input", None),
        ("input = ''\nexpected = ''", "names no problem", None),
        ("problem = 'p'\ninput = ''", "needs `expected`", None),
    ];
    for (text, part, line) in
        in_line_3.chain(others.map(|(text, part, line)| (text.into(), part, line)))
    {
        let corpus = Tree::new(&[("cases/bad/case.toml", &text), ("cases/good/case.toml", ORDERS)])
            .load("cases");
        assert_eq!(listed(&corpus), "good:orders", "{text}");
        assert_says(&corpus.broken[0].fault.message, part);
        assert_eq!(corpus.broken[0].fault.line, line, "{text}");
    }
}

#[test]
fn a_wrong_configuration_is_refused_at_its_place() {
    for (text, part) in [
        ("[default]", "did you mean `defaults`?"),
        ("locale = 'fr'", "\"en\" or \"es\""),
        ("[language.cpp]\nflag = []", "did you mean `flags`?"),
        ("[problem.p]\ncomplexity = '2^n'", "powers of n"),
        ("[problem.p]\nchecker = 'check.cpp'", "protocol = \"testlib\""),
        ("[problem.p]\nchecker = { program = 'check.cpp' }", "missing key `protocol`"),
        ("[problem.p]\nmax_size = 0", "1 or more"),
        ("[problem.p]\nhidden = ['secrte*']", "matches none of this problem's cases"),
        ("[problem.p]\nrubric = [{ name = 'a', cases = '9' }]", "such as `p/1`"),
        ("[problem.p]\nrubric = [{ name = 'a', cases = [] }]", "names no case"),
        ("[problem.p]\nrubric = [{ name = 'a' }, { name = 'A' }]", "has this name"),
        ("[problem.p]\nrubric = [{ name = 'a', weight = -1 }]", "a number from 0"),
        ("[problem.p]\nrubric = [{ name = 'a', extra = true }]", "is not `extra`"),
        ("[problem.p]\nrubric = [{ name = 'a', by = 'manual', cases = '1' }]", "go only with"),
        ("[problem.p]\nrubric = [{ name = 'a', by = 'stress' }]", "`generator`"),
        ("[problem.p]\ngenerator = 'g'\nrubric = [{ name = 'a', by = 'stress' }]", "`reference`"),
        (
            "[problem.p]\ngenerator = 'g'\nrubric = [{ name = 'a', by = 'complexity' }]",
            "`complexity`",
        ),
        (
            "[problem.p]\ngenerator = 'g'\ncomplexity = 'n'\nrubric = [{ name = 'a', by = 'complexity' }]",
            "`reference`",
        ),
        ("[problem.p]\nrubric = [{ name = 'a', by = 'imports' }]", "`allowed_imports`"),
    ] {
        let message = Tree::new(&[("cotejo.toml", text)]).with_pairs(&["cases/p/1"]).error("cases");
        assert_says(&message, part);
        assert_says(&message, &format!("cotejo.toml:{}:", text.lines().count()));
    }
}

#[test]
fn probable_slips_in_the_configuration_are_warnings() {
    let config = "[problem.ejercico4]\n[problem.ejercicio5]\nreference = 'absent.cpp'\n";
    let corpus =
        Tree::new(&[("cotejo.toml", config)]).with_pairs(&["cases/ejercicio4/1"]).load("cases");
    let [slip, absent] = &corpus.notices[..] else { panic!("{:?}", corpus.notices) };
    assert_says(&slip.message, "did you mean `ejercicio4`?");
    assert_says(&absent.message, "absent.cpp: No such file");
}

#[test]
fn a_huge_toml_file_is_refused_unread() {
    let tree = Tree::new(&[("cases/a/case.toml", "")]);
    fs::File::create(tree.path("cases/a/case.toml")).unwrap().set_len(1 << 29).unwrap();
    assert_says(&tree.load("cases").broken[0].fault.message, "limit of 16 MiB");
}

#[test]
fn a_case_cut_short_anywhere_is_read_or_reported() {
    let text = "kind = \"orders\"\ndescription = 'año “x”'\ngenerate = { size = 5, seed = 1 }\nexpected = \"\"\"\nñ\\t\n\"\"\"\n";
    let tree = Tree::new(&[]);
    (0..=text.len())
        .for_each(|end| tree.put(&format!("cases/{end}/case.toml"), &text.as_bytes()[..end]));
    let corpus = tree.load("cases");
    // Valid after `generate` and after `expected`, with or without the line's end, and at `expected = ""`.
    assert_eq!((corpus.cases.len(), corpus.cases.len() + corpus.broken.len()), (5, text.len() + 1));
}
