//! Drafts of inputs whose description is known.

use super::{Draft, NoDraft, Obstacle, draft};
use crate::description::{Description, Source};

const SIZES: [u64; 7] = [4, 7, 12, 25, 40, 90, 200];

fn description(layout: &str, values: &str, rules: &[&str]) -> Description {
    let values = values.split("; ").map(|entry| entry.split_once(" = ").unwrap());
    let source = Source {
        layout: layout.into(),
        values: values.map(|(name, text)| (name.into(), text.into())).collect(),
        rules: rules.iter().map(|&rule| rule.into()).collect(),
        size: None,
    };
    Description::parse(&source).unwrap()
}

/// Tests as a teacher makes them: random, and of growing size.
fn tests_of(description: &Description, seed: u64) -> Vec<String> {
    let range = description.size_range();
    let sizes = SIZES.map(|size| size.clamp(*range.start(), *range.end()));
    (seed * 100..)
        .zip(sizes)
        .map(|(seed, size)| description.generate("random", size, seed).unwrap())
        .collect()
}

fn drafted(inputs: &[impl AsRef<str>]) -> Result<Draft, NoDraft> {
    draft(&inputs.iter().map(AsRef::as_ref).collect::<Vec<_>>())
}

fn compiled(draft: &Draft) -> Description {
    Description::parse(&draft.source()).unwrap()
}

/// The draft accepts the tests, and the statement allows all that the draft generates.
#[track_caller]
fn recovers(layout: &str, values: &str, rules: &[&str]) -> Description {
    let statement = description(layout, values, rules);
    let mut last = None;
    for seed in 1..=3 {
        let tests = tests_of(&statement, seed);
        let draft = drafted(&tests).unwrap();
        let shown = draft.to_toml("p");
        assert_eq!((&draft.misfits[..], &draft.obstacle), (&[][..], &None), "{shown}");
        let draft = last.insert(compiled(&draft));
        assert!(tests.iter().all(|test| draft.validate(test).is_ok()), "{shown}");
        for profile in draft.profiles() {
            for more in [0, 1, 3, 15] {
                let size = (draft.size_range().start() + more).min(*draft.size_range().end());
                let input = draft
                    .generate(&profile.name, size, seed)
                    .unwrap_or_else(|it| panic!("{it}\n{shown}"));
                assert_eq!(statement.validate(&input), Ok(()), "\n{shown}\n{input}");
            }
        }
    }
    last.unwrap()
}

#[test]
fn lists_and_the_numbers_around_them() {
    let ids = "N = 1..500; id = 1..N; price = 1..1000; K = 1..distinct(id)";
    let draft = recovers("N\nrepeat N\n  id price\nK", ids, &[]);
    assert_eq!(*draft.size_range().start(), 1);
    recovers("N\nK\nrepeat N\n  a", "N = 1..500; K = 1..N; a = 1000..9000", &[]);
    recovers("N\nrepeat N\n  a\nK", "N = 1..500; K = 1..N; a = 1000..9000", &[]);
    recovers(
        "N\nrepeat N\n  a\nM\nrepeat M\n  b",
        "N = 1..500; M = 1..500; a = 1..99; b = -5..5",
        &[],
    );
    recovers("N\nrepeat N\n  name\n  age", "N = 1..500; name = [A-Z][a-z]{2,9}; age = 0..99", &[]);
    recovers(
        "N\nrepeat N\n  x y",
        "N = 1..500; x = -9.99..9.99; y = -9.99..9.99",
        &["unique(x, y)"],
    );
}

#[test]
fn arrays_grids_and_several_inputs_in_a_file() {
    let values = "N = 1..500; Q = 1..500; a = 1..9999; l = 1..N; r = 1..N";
    recovers("N Q\na[N]\nrepeat Q\n  l r", values, &["sorted(a)", "l <= r"]);
    recovers("N\np[N]", "N = 1..500; p = 1..N", &["unique(p)"]);
    recovers("N\nrepeat N\n  k a[k]", "N = 1..500; k = 1..8; a = 10..99", &[]);
    recovers("R C\nrepeat R\n  a[C]", "R = 1..30; C = 1..20; a = -9..9", &[]);
    recovers("R C\nrepeat R\n  cells", "R = 1..30; C = 1..20; cells = [.#]{C}", &[]);
    recovers("R C\nrepeat R\n  cells", "R = 1..30; C = 1..12; cells = [01]{C}", &[]);
    recovers("T\nrepeat T\n  N K\n  a[N]", "T = 1..9; N = 1..40; K = 1..N; a = 100..999", &[]);
    recovers(
        "T\nrepeat T\n  N\n  repeat N\n    a b",
        "T = 1..9; N = 1..20; a = 1..99; b = 1..9",
        &[],
    );
}

#[test]
fn lists_with_no_count() {
    recovers("repeat 1..500 until end\n  name n", "name = [a-z]{3,9}; n = 1..9999", &[]);
    recovers("repeat 1..500 until 0 0\n  a b", "a = 1..9999; b = 1..9999", &[]);
    recovers("repeat 1..9 until 0\n  N\n  a[N]", "N = 1..30; a = 100..999", &[]);
    recovers("N\nrepeat N\n  stop[1..9 until 0]", "N = 1..500; stop = 1..9999", &[]);
    recovers("N\nrepeat N\n  line", "N = 1..500; line = [a-z ]{1,60}", &[]);
}

#[test]
fn graphs() {
    let (layout, ends) = ("V E\nrepeat E\n  u v w", "u = 1..V; v = 1..V; w = 1000..9999");
    let connected = ["u != v", "unique(u, v)", "connected(V, u, v)"];
    recovers(layout, &format!("V = 2..500; E = V-1..3*V+9000; {ends}"), &connected);
    recovers(layout, &format!("V = 2..500; E = 1..900; {ends}"), &["acyclic(V, u, v)"]);
    recovers("V\nrepeat V-1\n  u v", "V = 1..500; u = 0..V-1; v = 0..V-1", &["tree(V, u, v)"]);
    let named = "V = 2..500; E = 1..900; city = [a-z]{3,9}; u = among(city); v = among(city)";
    recovers("V\nrepeat V\n  city\nE\nrepeat E\n  u v", named, &["unique(city)", "u != v"]);
    let tasks = "N = 1..500; id = row; name = [a-z]{3,9}; next = 1..N";
    recovers("N\nrepeat N\n  id name next[0..4 until 0]", tasks, &["acyclic(N, id, next)"]);
}

#[test]
fn operations_keep_what_they_need_present() {
    let layout = "N\nrepeat N\n  one of\n    PUT new(id) dish\n    ASK old(id)\n    SERVE drop(id)";
    recovers(layout, "N = 1..500; id = 1..10^6; dish = [a-z]{3,9}", &[]);
    let guard = "if count(POP) < count(PUSH)";
    let layout =
        format!("N\nrepeat N\n  one of\n    PUSH x\n    POP {guard}\n    TOP {guard}\n    SIZE");
    recovers(&layout, "N = 1..500; x = 1..999", &[]);
    let layout = "N\nM\nrepeat M\n  one of\n    I new(id) x\n    E drop(id)";
    recovers(layout, "N = 1..500; M = N..2*N; id = 1..N; x = 1000..9999", &["count(I) == N"]);
    recovers(
        "N\nrepeat N\n  one of\n    1 x y\n    2 x\n    3",
        "N = 1..500; x = 100..999; y = 10..20",
        &[],
    );
}

#[test]
fn chance_does_not_forbid_a_key_that_comes_again() {
    let operations = |count: u64| {
        let lines = (1..=count).map(|n| match n % 4 {
            0 => format!("FIND {}\n", (n - 1) * 7_654_321 % 99_999_989),
            1 if n > 1 => format!("FIND {}\n", n * 1_234_567 % 99_999_989),
            _ => format!("ADD {} {}\n", n * 7_654_321 % 99_999_989, n * 13 % 50),
        });
        format!("{count}\n{}COUNT\n", lines.take(count as usize - 1).collect::<String>())
    };
    let draft = compiled(&drafted(&[10, 50, 200].map(operations)).unwrap());
    assert_eq!(draft.validate("3\nCOUNT\nADD 50000000 7\nADD 50000000 8\n"), Ok(()));

    let numbers = ["3\n900 17000 5200\n", "5\n31000 40 777 12345 8000\n", "2\n6000 50\n"];
    assert_eq!(compiled(&drafted(&numbers).unwrap()).validate("2\n900 900\n"), Ok(()));
}

#[test]
fn ids_before_their_count_bound_it() {
    let values = "N = 1..500; home = 1..900; M = max(home)..900; name = [a-z]{5}";
    let statement = description("N\nrepeat N\n  home\nM\nrepeat M\n  name", values, &[]);
    let input = |(people, homes): (u64, u64)| {
        let ids: String = (0..people).map(|n| format!("{}\n", n * 7 % homes + 1)).collect();
        format!("{people}\n{ids}{homes}\n{}", "hello\nworld\n".repeat(homes as usize / 2))
    };
    let draft = compiled(&drafted(&[(5, 12), (9, 40), (60, 20)].map(input)).unwrap());
    for seed in 0..20 {
        assert_eq!(statement.validate(&draft.generate("random", 4, seed).unwrap()), Ok(()));
    }
}

#[test]
fn an_empty_list_has_no_line() {
    let draft = drafted(&["2\n5 6\n70\n", "0\n\n80\n", "3\n7 8 9\n90\n"]).unwrap();
    assert_eq!(draft.layout, "N\na[N]\nK\n");
}

#[test]
fn a_broken_test_is_named_and_does_not_bend_the_draft() {
    let statement = description("N\nrepeat N\n  a b", "N = 1..500; a = 1..99; b = 1..9", &[]);
    for broken in [0, 3, 6] {
        let mut tests = tests_of(&statement, 1);
        tests[broken] += "5 5\n";
        let draft = drafted(&tests).unwrap();
        assert_eq!(draft.layout, "N\nrepeat N\n  a b\n");
        assert_eq!(draft.misfits.iter().map(|it| it.input).collect::<Vec<_>>(), [broken]);
    }
}

#[test]
fn says_so_where_it_would_generate_nonsense() {
    assert_eq!(draft(&[]), Err(NoDraft::NoInputs));
    assert_eq!(draft(&["", " \n"]), Err(NoDraft::NoInputs));
    let programs = ["x = 1 + 2\nprint x\n3\n", "if 3 > 2\n7 7\ny = x * 9 - 1\nend 4\n", "4 a\n"];
    assert_eq!(draft(&programs), Err(NoDraft::NoStructure));
    let uneven = |count: usize| format!("{count}\n{}", "815\n".repeat(count * 3 / 2));
    assert_eq!(drafted(&[4, 9, 30, 50].map(uneven)), Err(NoDraft::NoStructure));

    let obstacle = |inputs: &[&str]| draft(inputs).unwrap().obstacle;
    let mazes = ["3 4\nS..#\n.#..\n#...\n", "4 5\n..#..\n.S..#\n#....\n..#..\n"];
    assert_eq!(obstacle(&mazes), Some(Obstacle::SingleMark('S')));
    assert_eq!(obstacle(&["(1+2)*3\n", "4*(5-1)/2\n", "7+8\n"]), Some(Obstacle::Expressions));
}

#[test]
fn line_ends_and_blanks_change_nothing() {
    let tests = ["2\nana 15\nluis 30\n", "3\nsol 7\nnoé 12\npaz 9\n"];
    let untidy = tests.map(|test| test.replace(' ', " \t").replace('\n', " \r\n\r\n"));
    assert_eq!(drafted(&untidy).unwrap(), draft(&tests).unwrap());
}

#[test]
fn words_of_the_inputs_stay_text_in_the_toml() {
    let lines = "repeat 5\n\"x 1\n''' 2\nN 3\n\\ 4\n\u{1b}[2J 5\n".repeat(4);
    let draft = drafted(&[format!("24\n{lines}"), "2\nN 1\nN 2\n".into()]).unwrap();
    let text = draft.to_toml("a b");
    assert!(!text.contains('\u{1b}'));
    let read: toml::Table = text.parse().unwrap();
    assert_eq!(read["problem"]["a b"]["input"]["layout"].as_str(), Some(draft.layout.as_str()));
}

#[test]
fn any_text_gives_a_draft_that_accepts_it_or_a_reason() {
    const WORDS: [&str; 16] = [
        "0",
        "1",
        "2",
        "2",
        "3",
        "-1",
        "07",
        "1.5",
        "9223372036854775807",
        "-9223372036854775807",
        "A",
        "B",
        "é",
        "#",
        "(",
        "end",
    ];
    let mut state = 1u64;
    let mut below = |limit: u64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    let mut drafts = 0;
    for _ in 0..150 {
        let (kinds, width) = (2 + below(15), 1 + below(3));
        let mut inputs = vec![String::new(); 1 + below(3) as usize];
        for input in &mut inputs {
            for _ in 0..below(12) {
                *input += WORDS[below(kinds) as usize];
                input.push(if below(width) == 0 { '\n' } else { ' ' });
            }
        }
        if let Ok(draft) = drafted(&inputs) {
            let description = compiled(&draft);
            assert!(inputs.iter().all(|input| description.validate(input).is_ok()), "{inputs:?}");
            drafts += 1;
        }
    }
    assert!(drafts > 30, "{drafts}");
}

#[test]
fn a_length_may_be_a_formula() {
    let draft = drafted(&["2\naB\n", "4\nbAcCaB\n", "3\ncAbC\n"]).unwrap();
    assert_eq!(draft.values[1].text, "([a-c][A-C]){N-1}");
}

#[test]
fn a_short_test_does_not_turn_a_counted_list_into_one_with_no_count() {
    let draft =
        drafted(&["3\n50\n8\n17\n", "4\n40\n12\n12\n99\n", "2\n7\n61\n", "9\n1\n2\n"]).unwrap();
    assert_eq!((draft.layout.as_str(), draft.misfits[0].input), ("N\nrepeat N\n  a\n", 3));
}
