//! Which files are cases, and under which names.

use std::os::unix::fs::symlink;

use cotejo::results::Level;

use super::*;

#[test]
fn finds_every_form_of_pair_in_natural_order() {
    let tree = Tree::new(&[]);
    for (input, answer) in [
        ("a/10.in", "a/10.out"),
        ("a/2.in", "a/2.ans"),
        ("a/100.in.txt", "a/100.out.txt"),
        ("a/200.in.txt.txt", "a/200.out.TXT.txt"),
        ("a/Big.IN", "a/big.OUT"),
        ("b/input00.txt", "b/output00.txt"),
        ("b/input/input01.txt", "b/output/output01.txt"),
        ("b/x/input.txt", "b/x/output.txt"),
        ("top.in", "top.out"),
    ] {
        tree.put(&format!("tests/{input}"), "in\n");
        tree.put(&format!("tests/{answer}"), "out\n");
    }
    let corpus = tree.with_pairs(&["tests/__MACOSX/1", "tests/a/._2"]);
    let loaded = corpus.load("tests");
    assert_eq!(
        listed(&loaded),
        "a/2:a a/10:a a/100:a a/200:a a/Big:a b/00:b b/01:b b/x:b top:tests"
    );
    assert!(loaded.notices.is_empty() && loaded.broken.is_empty());
    assert!(loaded.cases.iter().all(|case| texts(case) == ("in\n".into(), "out\n".into())));
}

#[test]
fn a_part_of_a_corpus_gives_the_same_cases_as_the_whole() {
    let tree = Tree::new(&[
        ("cotejo.toml", "[problem.ej4]\nkind = 'orders'\ntime = 2\n"),
        ("tests/ej4/c/case.toml", ""),
        ("tests/ej4/c/input.txt", "1 0\n"),
        ("tests/ej4/input/input0.txt", ""),
        ("tests/ej4/output/output0.txt", ""),
    ])
    .with_pairs(&["tests/ej4/1", "tests/ej5/1"]);
    let all = "ej4/0:ej4 ej4/1:ej4 ej4/c:ej4 ej5/1:ej5";
    for (path, cases) in [
        ("tests", all),
        ("", all),
        ("cotejo.toml", all),
        ("tests/ej5/..", all),
        ("tests/ej4/", "ej4/0:ej4 ej4/1:ej4 ej4/c:ej4"),
        ("tests/ej4/c", "ej4/c:ej4"),
        ("tests/ej4/c/case.toml", "ej4/c:ej4"),
        ("tests/ej4/c/input.txt", "ej4/c:ej4"),
        ("tests/ej4/1.out", "ej4/1:ej4"),
        ("tests/ej4/input", "ej4/0:ej4"),
        ("tests/ej4/output/output0.txt", "ej4/0:ej4"),
    ] {
        let corpus = tree.load(path);
        assert_eq!((listed(&corpus).as_str(), corpus.whole), (cases, cases == all), "{path}");
        assert_eq!((corpus.cases[0].kind, corpus.cases[0].limits.time_ms), (Some("orders"), 2000));
        assert!(
            corpus.snapshots.ends_with("snapshots")
                && !corpus.snapshots.ends_with("tests/snapshots")
        );
    }
}

#[test]
fn the_search_for_a_root_stops_at_a_configuration_or_a_repository() {
    for boundary in ["tests/mine/cotejo.toml", "tests/mine/.git"] {
        let tree = Tree::new(&[(boundary, "")]).with_pairs(&["tests/mine/orders/1"]);
        let corpus = tree.load("tests/mine/orders");
        assert_eq!((listed(&corpus).as_str(), corpus.cases[0].kind), ("1:orders", Some("orders")));
    }
    let lone = Tree::new(&[("one/case.toml", ORDERS)]).load("one");
    assert_eq!((listed(&lone).as_str(), lone.whole), ("one:orders", false));
}

#[test]
fn half_a_pair_is_a_warning_unless_a_case_names_the_file() {
    let tree = Tree::new(&[
        ("cases/a/1.in", ""),
        ("cases/a/shared.in", ""),
        ("cases/b/case.toml", "kind = 'orders'\ninput_file = '..\\a\\shared.in'"),
        ("cases/c/case.toml", "kind = 'orders'\ninput_file = 'x.in'\nexpected_file = 'x.out'"),
    ])
    .with_pairs(&["cases/c/x"]);
    let corpus = tree.load("cases");
    assert_eq!(listed(&corpus), "b:orders c:orders");
    let [half] = &corpus.notices[..] else { panic!("{:?}", corpus.notices) };
    assert_eq!(
        (half.level, half.file.as_deref()),
        (Level::Warning, tree.path("cases/a/1.in").to_str())
    );
}

#[test]
fn two_files_in_one_role_are_not_guessed_between() {
    let tree = Tree::new(&[("cases/p/1.ans", ""), ("cases/p/2/case.toml", ORDERS)]);
    let tree = tree.with_pairs(&["cases/p/1", "cases/p/2", "cases/p/3"]);
    let corpus = tree.load("cases");
    assert_eq!((listed(&corpus).as_str(), corpus.broken.len()), ("p/3:p", 2));
    corpus
        .broken
        .iter()
        .for_each(|case| assert_says(&case.fault.message, "both stand for this case"));
}

#[test]
fn files_saved_on_windows_read_as_clean_ones() {
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").chars().map(|c| c as u8).collect(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for save in forms {
        let tree = Tree::new(&[]);
        tree.put("cotejo.toml", save("[problem.\"año\"]\ntime = '1,5 s'\n"));
        tree.put("cases/an\u{303}o/1.in", save("señal\n"));
        tree.put("cases/an\u{303}o/1.out", save("año\n"));
        tree.put("cases/x/case.toml", save("problem = 'año'\ninput = \"\"\"\nseñal\n\"\"\"\nexpected_file = \"data\\new.txt\"\n"));
        tree.put("cases/x/data/new.txt", save("año\n"));
        let corpus = tree.load("cases");
        assert_eq!(listed(&corpus), "año/1:año x:año");
        for case in &corpus.cases {
            assert_eq!(
                (texts(case), case.limits.time_ms),
                (("señal\n".into(), "año\n".into()), 1500)
            );
        }
    }
}

#[test]
fn loops_fifos_and_dead_links_are_named_and_hang_nothing() {
    let tree = Tree::new(&[("cases/p/2.out", ""), ("cases/p/3.out", ""), ("cases/q/x", "")])
        .with_pairs(&["cases/p/1"]);
    symlink("..", tree.path("cases/p/loop")).unwrap();
    symlink("nowhere", tree.path("cases/p/3.in")).unwrap();
    let mut fifos = std::process::Command::new("mkfifo");
    assert!(
        fifos
            .args([tree.path("cases/p/2.in"), tree.path("cases/q/case.toml")])
            .status()
            .unwrap()
            .success()
    );
    let corpus = tree.load("cases");
    assert_eq!(listed(&corpus), "p/1:p");
    assert_says(&corpus.notices[0].message, "link to a folder above");
    let causes = ["not a regular file", "No such file", "not a regular file"];
    assert_eq!(corpus.broken.len(), causes.len());
    corpus
        .broken
        .iter()
        .zip(causes)
        .for_each(|(case, cause)| assert_says(&case.fault.message, cause));
}

#[test]
fn a_selection_keeps_its_cases_and_sets_their_options() {
    let tree = Tree::new(&[]).with_pairs(&["cases/orders/1", "cases/orders/2", "cases/streets/1"]);
    let select = |problems: &[&str], filter: Option<&str>, set: &[(&str, &str)]| {
        let problems = problems.iter().map(ToString::to_string).collect();
        let options = set.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        tree.select(
            "cases",
            &Selection { incomplete: false, problems, filter: filter.map(Into::into), options },
        )
    };
    let corpus = select(&["orders"], Some("/1"), &[]).unwrap();
    assert_eq!(
        (listed(&corpus).as_str(), corpus.problems.len(), corpus.whole),
        ("orders/1:orders", 1, false)
    );
    let corpus = select(&[], None, &[("show_priority", "true")]).unwrap();
    assert_eq!(corpus.cases.iter().map(|case| case.options.len()).collect::<Vec<_>>(), [1, 1, 0]);
    for (failed, part) in [
        (select(&["ordres"], None, &[]), "did you mean `orders`?"),
        (select(&[], None, &[("show_priorty", "true")]), "did you mean `show_priority`?"),
        (select(&["streets"], None, &[("show_priority", "true")]), "unknown option"),
        (select(&[], None, &[("show_priority", "maybe")]), "not `maybe`"),
    ] {
        assert_says(&failed.unwrap_err().to_string(), part);
    }
    assert_says(&tree.error("absent"), "cannot open the cases at");
}
