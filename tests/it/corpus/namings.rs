//! The one rule that pairs files, groups of cases, and the files that are left over.

use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

/// An input's path, its answer's, and the case's name. `#` stands for the case's number.
const NAMINGS: [(&str, &str, &str); 49] = [
    ("p/#.in", "p/#.out", "p/#"),
    ("p/in#.txt", "p/out#.txt", "p/#"),
    ("p/input#a.txt", "p/output#a.txt", "p/#a"),
    ("p/input_big#.txt", "p/output_big#.txt", "p/big#"),
    ("p/input#.txt", "p/expected_output#.txt", "p/#"),
    ("p/input#.txt", "p/expectedoutput#.txt", "p/#"),
    ("p/t#_input.txt", "p/t#_output.txt", "p/t#"),
    ("p/test#-in.txt", "p/test#-expected-out.txt", "p/test#"),
    ("p/test#Input.txt", "p/test#ExpectedOutput.txt", "p/test#"),
    ("p/in/#.txt", "p/out/#.txt", "p/#"),
    ("p/in/#", "p/out/#", "p/#"),
    ("in/p/#.txt", "out/p/#.txt", "p/#"),
    ("p/inputs/t#.in", "p/outputs/t#.out", "p/t#"),
    ("p/inputs/t#.in", "p/solutions/t#.sol", "p/t#"),
    ("p/input/test#.txt", "p/expected/test#.txt", "p/test#"),
    ("p/in/ok/#.txt", "p/out/ok/#.txt", "p/ok/#"),
    ("p/test_inputs/#.txt", "p/test_outputs/#.txt", "p/test/#"),
    ("p/x.in.#", "p/x.out.#", "p/x.#"),
    ("p/0#", "p/0#.a", "p/0#"),
    ("p/t#.inp", "p/t#.cor", "p/t#"),
    ("p/t#.stdin", "p/t#.stdout", "p/t#"),
    ("p/t#.in", "p/t#.expected", "p/t#"),
    ("p/t#.in", "p/t#.exp", "p/t#"),
    ("p/t#.in", "p/t#.sol", "p/t#"),
    ("p/t#.in", "p/t#.ok", "p/t#"),
    ("p/#.in", "p/#.in.out", "p/#"),
    ("p/#.in", "p/#.out.expected", "p/#"),
    ("p/#.dat", "p/#.ans", "p/#"),
    ("p/test#.txt", "p/test#.out", "p/test#"),
    ("p/test#.txt", "p/test#_result.txt", "p/test#"),
    ("p/test#.txt", "p/answer#.txt", "p/#"),
    ("p/q#.txt", "p/a#.txt", "p/#"),
    ("p/I.#", "p/O.#", "p/#"),
    ("p/y.i#", "p/y.o#", "p/y.#"),
    ("p/z.in#", "p/z.ou#", "p/z.#"),
    ("p/sumain#.txt", "p/sumaout#.txt", "p/suma#"),
    ("p/in#.csv", "p/out#.txt", "p/#"),
    ("p/#/in", "p/#/out", "p/#"),
    ("p/#/stdin.txt", "p/#/expected_stdout.txt", "p/#"),
    ("p/entrada#.txt", "p/salida#.txt", "p/#"),
    ("p/Entrada (#).TXT", "p/Salida Esperada (#).TXT", "p/(#)"),
    ("p/caso#_entrada.txt", "p/caso#_solución.txt", "p/caso#"),
    ("p/entradas/prueba #.txt", "p/salidas esperadas/prueba #.txt", "p/prueba #"),
    ("p/datos#.txt", "p/resultado#.txt", "p/#"),
    ("p/#.ent", "p/#.sal", "p/#"),
    ("p/zoom_in#.in", "p/zoom_in#.out", "p/zoom_in#"),
    ("p/#_out.in", "p/#_out.ans", "p/#_out"),
    ("salida/in#.txt", "salida/expected_out#.txt", "salida/#"),
    ("p/input/input0#.txt", "p/input/output0#.txt", "p/0#"),
];

fn numbered(path: &str, number: u32) -> String {
    path.replace('#', &number.to_string())
}

/// The files that warnings name, from `tests`.
fn warned(tree: &Tree, corpus: &Corpus) -> Vec<String> {
    let files = corpus.notices.iter().map(|notice| Path::new(notice.file.as_ref().unwrap()));
    files.map(|file| file.strip_prefix(tree.path("tests")).unwrap().display().to_string()).collect()
}

#[test]
fn every_naming_is_read_and_can_be_written() {
    for (input, answer, name) in NAMINGS {
        let tree = Tree::new(&[]);
        for number in [1, 2, 3] {
            tree.put(&numbered(&format!("tests/{input}"), number), format!("in {number}"));
            tree.put(&numbered(&format!("tests/{answer}"), number), format!("out {number}"));
        }
        let corpus = tree.load("tests");
        assert!(corpus.notices.is_empty(), "{input}: {:?}", corpus.notices);
        let found: Vec<_> =
            corpus.cases.iter().map(|it| (it.name.to_string(), texts(it))).collect();
        let wanted =
            [1, 2, 3].map(|n| (numbered(name, n), (format!("in {n}"), format!("out {n}"))));
        assert_eq!(found, wanted, "{input}");
        let alone = tree.load(&numbered(&format!("tests/{answer}"), 2));
        assert_eq!(alone.cases.iter().map(|it| &*it.name).collect::<Vec<_>>(), [numbered(name, 2)]);

        let problem = &corpus.cases[0].problem;
        let naming = corpus.naming(problem, false).unwrap_or_else(|| panic!("{input}"));
        let (new_input, new_answer) = naming.paths("random-1000");
        tree.put(new_input.to_str().unwrap(), "new in");
        tree.put(new_answer.to_str().unwrap(), "new out");
        let corpus = tree.load("tests");
        let new = corpus.cases.iter().find(|case| case.name.contains("random-1000")).expect(input);
        assert_eq!((texts(new), &new.problem), (("new in".into(), "new out".into()), problem));
    }
}

#[test]
fn a_new_pair_is_named_like_the_others() {
    let tree = Tree::new(&[("tests/a/inputs/t1.in", ""), ("tests/a/outputs/t1.out", "")])
        .with_pairs(&["tests/b/sample/1", "tests/b/secret/1"]);
    let corpus = tree.load("tests");
    let paths = |problem, hidden| corpus.naming(problem, hidden).unwrap().paths("x");
    assert_eq!(
        paths("a", true),
        (tree.path("tests/a/inputs/x.in"), tree.path("tests/a/outputs/x.out"))
    );
    assert_eq!(paths("b", true).1, tree.path("tests/b/secret/x.out"));
    assert_eq!(paths("b", false).1, tree.path("tests/b/sample/x.out"));
}

#[test]
fn mixed_namings_never_cross_and_no_half_goes_unreported() {
    let mut random = Pcg32::new(1, 1);
    for _ in 0..60 {
        let (tree, mut whole, mut halves) = (Tree::new(&[]), 0, Vec::new());
        for number in 11..30 {
            let (input, answer, _) = NAMINGS[random.next_u32() as usize % NAMINGS.len()];
            let mut files = vec![(input, "in"), (answer, "out")];
            if halves.len() < 5 && random.next_u32().is_multiple_of(5) {
                files.remove(random.next_u32() as usize % 2);
                halves.push(numbered(files[0].0, number));
            }
            whole += files.len() - 1;
            for (path, text) in files {
                tree.put(&numbered(&format!("tests/{path}"), number), format!("{text} {number}"));
            }
        }
        let corpus = tree.load("tests");
        for (input, answer) in corpus.cases.iter().map(texts) {
            assert_eq!(input.replace("in", "out"), answer);
        }
        let mut warned = warned(&tree, &corpus);
        warned.sort();
        halves.sort();
        assert_eq!((corpus.cases.len(), warned), (whole, halves));
    }
}

#[test]
fn a_case_may_be_named_with_the_words_themselves() {
    let names = ["a", "ans", "in", "input", "ok", "out", "test", "zoom_in", "zoom_out"];
    let paths = names.map(|name| format!("tests/p/{name}"));
    let tree = Tree::new(&[]).with_pairs(&paths.each_ref().map(String::as_str));
    let corpus = tree.load("tests");
    assert_eq!(listed(&corpus), names.map(|name| format!("p/{name}:p")).join(" "));
    assert!(corpus.cases.iter().all(|case| texts(case) == ("in\n".into(), "out\n".into())));
}

#[test]
fn two_pairs_with_one_name_both_count() {
    let tree = Tree::new(&[("tests/p/in1.txt", ""), ("tests/p/out1.txt", "")]);
    assert_eq!(listed(&tree.with_pairs(&["tests/p/1"]).load("tests")), "p/1:p p/in1:p");
}

#[test]
fn a_saved_run_never_passes_for_the_answer() {
    let tree = Tree::new(&[
        ("tests/p/1.expected", "another\n"),
        ("tests/p/expected/2.out", "out\r\n"),
        ("tests/q/c/case.toml", ORDERS),
        ("tests/q/c/out.txt", ""),
    ])
    .with_pairs(&["tests/p/1", "tests/p/2"]);
    let corpus = tree.load("tests");
    assert_eq!(listed(&corpus), "p/2:p q/c:orders");
    assert_eq!(corpus.cases[1].answer, Answer::Reference);
    assert_says(&corpus.broken[0].fault.message, "both stand for this case");
}

#[test]
fn only_what_looks_like_a_test_gets_a_warning() {
    let suspects = ["p/7.args", "p/big.in.bz2", "p/caso3.txt", "p/x.ein", "p/x.aus", "q/small.txt"];
    let others =
        ["p/README.txt", "p/gen2.py", "p/input.cpp", "p/output.cpp", "p/nums.txt", "p/1.png"];
    let tree = Tree::new(&[]).with_pairs(&["tests/p/1"]);
    suspects.iter().chain(&others).for_each(|name| tree.put(&format!("tests/{name}"), ""));
    let (mut found, mut wanted) = (warned(&tree, &tree.load("tests")), suspects);
    found.sort();
    wanted.sort();
    assert_eq!(found, wanted);

    (0..100).for_each(|number| tree.put(&format!("tests/r/{number}.in"), ""));
    let corpus = tree.load("tests/r");
    assert_says(&corpus.notices[5].message, "94 more files of `r`");
    assert_says(corpus.why_empty.as_ref().unwrap(), "r/0.in, r/1.in");
}

#[test]
fn tests_in_a_form_that_is_not_read_get_a_warning() {
    for (files, wanted) in [
        (&["p/tests.json"][..], &["p/tests.json"][..]),
        (&["p/tests.yaml", "p/tests.py"], &["p/tests.yaml"]),
        (&["p/1.cmd", "p/run.cmd"], &["p/1.cmd"]),
        (&["p/t/in", "p/t/out", "p/t/exitcode"], &["p/t/exitcode"]),
        (&["p/in2.html", "p/out2.html"], &["p/in2.html", "p/out2.html"]),
        (&["p/big-key.txt", "p/big.txt"], &["p/big-key.txt", "p/big.txt"]),
        (&["p/.hidden/1.in", "p/.git/1.in"], &["p/.hidden"]),
        (&["p/1.in.bak", "p/1.out.bak", "p/1.in~", "p/1.out~"], &[]),
    ] {
        let tree = Tree::new(&[]).with_pairs(&["tests/p/1"]);
        files.iter().for_each(|name| tree.put(&format!("tests/{name}"), ""));
        let mut found = warned(&tree, &tree.load("tests"));
        found.sort();
        assert_eq!(found, wanted);
    }
}

#[test]
fn groups_belong_to_one_problem_and_private_ones_are_hidden() {
    for (path, cases, wanted) in [
        ("tests", &["public/1", "private/1"][..], "private/1:tests! public/1:tests"),
        ("tests", &["1", "Hidden_Tests/1"], "1:tests Hidden_Tests/1:tests!"),
        ("tests", &["p/ejemplos/1", "p/casos ocultos/1"], "p/casos ocultos/1:p! p/ejemplos/1:p"),
        ("tests", &["public/p/1", "private/q/1"], "private/q/1:q! public/p/1:p"),
        ("tests", &["p/1", "secret/p/1"], "p/1:p secret/p/1:p!"),
        (
            "tests",
            &["examples/1", "secret-code/1"],
            "examples/1:examples secret-code/1:secret-code",
        ),
        ("tests", &["publictests/1", "hiddentests/1"], "hiddentests/1:tests! publictests/1:tests"),
        ("tests", &["p/visibles/1", "p/no_visibles/1"], "p/no_visibles/1:p! p/visibles/1:p"),
        ("tests", &["p/big/1", "p/hidden_big/1"], "p/big/1:p p/hidden_big/1:p!"),
        ("tests", &["p/public/secret_word/1"], "p/public/secret_word/1:p"),
        (
            "tests",
            &["ip_publica/1", "ip_privada/1"],
            "ip_privada/1:ip_privada ip_publica/1:ip_publica",
        ),
        ("tests", &["e_1_public/1", "e_1_private/1"], "e_1_private/1:e_1! e_1_public/1:e_1"),
        ("tests", &["s_publico/1", "s_privado/1"], "s_privado/1:s! s_publico/1:s"),
        ("tests", &["m/1", "m_secreto/1"], "m/1:m m_secreto/1:m_secreto"),
        ("suma/data", &["sample/1", "secret/big/1"], "sample/1:suma secret/big/1:suma!"),
        ("suma", &["data/sample/1", "data/secret/1"], "data/sample/1:suma data/secret/1:suma!"),
    ] {
        let tree = Tree::new(&[]);
        let tree =
            cases.iter().fold(tree, |tree, case| tree.with_pairs(&[&format!("{path}/{case}")]));
        assert_eq!(listed_with_hidden(&tree.load(path)), wanted);
    }
    let tree = Tree::new(&[]).with_pairs(&["tests/sample/1", "tests/secret/big/1"]);
    assert_eq!(listed_with_hidden(&tree.load("tests/secret")), "secret/big/1:tests!");
    tree.put("cotejo.toml", "[problem.tests]\nhidden = []");
    assert_eq!(listed_with_hidden(&tree.load("tests/secret")), "secret/big/1:tests");
}

#[test]
fn a_case_has_arguments_and_files() {
    let tree = Tree::new(&[
        ("tests/p/1.args", "\u{feff}-n 2 \"a b\" '' datos\\x.txt #3\r\n"),
        ("tests/p/1.files/sub/in1.txt", "1\r\n"),
        ("tests/p/1.files/raw.bin", "1\r\n"),
        ("tests/p/2.args", "alone"),
        ("tests/p/2.sol", "out"),
        (
            "tests/p/3/case.toml",
            "args = ['x y', 7]\nfiles = ['d/a1.txt', '..\\in9.txt']\nexpected = ''",
        ),
        ("tests/p/3/d/a1.txt", ""),
        ("tests/p/in9.txt", ""),
        ("tests/p/4.args", "it's"),
    ])
    .with_pairs(&["tests/p/1", "tests/p/4"]);
    let corpus = tree.load("tests");
    let [first, second, third] = &corpus.cases[..] else { panic!("{corpus:?}") };
    assert_eq!(first.arguments, ["-n", "2", "a b", "", "datos\\x.txt", "#3"]);
    let files = |case: &Case| -> Vec<_> {
        case.files.iter().map(|file| (file.name.clone(), file.read().unwrap())).collect()
    };
    assert_eq!(
        files(first),
        [("raw.bin".into(), b"1\r\n".into()), ("sub/in1.txt".into(), b"1\n".into())]
    );
    assert_eq!((&second.arguments[0], texts(second)), (&"alone".into(), ("".into(), "out".into())));
    assert_eq!(third.arguments, ["x y", "7"]);
    assert_eq!(files(third), [("d/a1.txt".into(), vec![]), ("in9.txt".into(), vec![])]);
    assert_says(&corpus.broken[0].fault.message, "is not closed");
    assert!(corpus.notices.is_empty(), "{:?}", corpus.notices);
}
