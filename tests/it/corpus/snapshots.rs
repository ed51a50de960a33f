//! Snapshots: faithful to the output, and the same to insta as to us.

use std::collections::HashSet;

use cotejo::corpus::snapshot::{self, Snapshots, State, pin};

use super::*;

fn outputs() -> Vec<String> {
    let long = |middle| format!("{}{middle}\n{}", "1\n".repeat(500), "2\n".repeat(500));
    let short = [
        "", "\n", "a", "a\n", "a \n", "a\n\n", "\na\n", "a\r\n", "a\r\nb\n", "a\nb\n", "---\na\n",
        "\0\n", " a\n",
    ];
    let mut all: Vec<String> = short.map(Into::into).to_vec();
    all.extend([long("x"), long("y"), "ñ".repeat(50_000), pin(&long("x")) + "\n"]);
    all
}

#[test]
fn different_outputs_have_different_short_pins() {
    let pins: HashSet<_> = outputs().iter().map(|output| pin(output)).collect();
    assert_eq!(pins.len(), outputs().len());
    assert!(pins.iter().all(|text| text.len() < 500));
    assert_eq!(pin("1 true Papas\n2 false Pizza\n"), "1 true Papas\n2 false Pizza");
}

#[test]
fn different_cases_have_different_files() {
    let long = "ñ".repeat(200);
    let cases = ["a/b", "a__b", "a_/b", "a/_b", "a\\b", "a-b", "a:b", &long, &format!("{long}x")];
    let names: HashSet<_> = cases.into_iter().map(snapshot::name).collect();
    assert_eq!(names.len(), cases.len());
    assert!(
        names.contains("a__b")
            && names.iter().all(|name| name.len() < 240 && !name.contains(['/', '\\']))
    );
}

#[test]
fn insta_asserts_what_we_write() {
    for output in outputs() {
        let tree = Tree::new(&[("cases/a: b/1.5/case.toml", ORDERS)]);
        let (corpus, pinned) = (tree.load("cases"), pin(&output));
        let case = &corpus.cases[0];
        Snapshots::open(&corpus).unwrap().accept(case, &pinned).unwrap();
        assert_eq!(
            Snapshots::open(&corpus).unwrap().state(case, &pinned),
            State::Matches,
            "{output:?}"
        );
        let mut settings = insta::Settings::new();
        settings.set_prepend_module_to_snapshot(false);
        settings.set_snapshot_path(&corpus.snapshots);
        settings.bind(|| insta::assert_snapshot!(snapshot::name(&case.name), pinned));
    }
}

#[test]
fn a_snapshot_is_proposed_accepted_and_drifts() {
    let tree = Tree::new(&[("cases/a/case.toml", ORDERS)]);
    let corpus = tree.load("cases");
    let (case, open) = (&corpus.cases[0], || Snapshots::open(&corpus).unwrap());
    let pending = open().propose(case, "old").unwrap();
    assert_eq!(
        (open().state(case, "old"), &pending),
        (State::Absent, &tree.path("snapshots/a.snap.new"))
    );
    open().accept(case, "old\ntext").unwrap();
    assert!(!pending.exists());
    assert_eq!(open().state(case, "new"), State::Drifted("old\ntext".into()));
    let checked_out_on_windows =
        fs::read_to_string(open().path(case)).unwrap().replace('\n', "\r\n");
    tree.put("snapshots/a.snap", checked_out_on_windows);
    assert_eq!(open().state(case, "old\ntext"), State::Matches);
    tree.put("snapshots/a.snap", b"---\n\xff");
    assert!(matches!(open().state(case, "old"), State::Unreadable(_)));
}

#[test]
fn only_a_whole_corpus_has_orphans_and_never_its_neighbours() {
    let tree = Tree::new(&[]);
    for case in ["cases/a", "cases/b", "cases/c", "tests/d"] {
        tree.put(&format!("{case}/case.toml"), ORDERS);
        let corpus = tree.load(case);
        Snapshots::open(&corpus).unwrap().accept(&corpus.cases[0], "x").unwrap();
    }
    fs::remove_dir_all(tree.path("cases/b")).unwrap();
    tree.put("cases/c/case.toml", "broken");
    let orphans = |path| Snapshots::open(&tree.load(path)).unwrap().orphans();
    assert_eq!(orphans("cases"), [tree.path("snapshots/b.snap")]);
    assert!(orphans("cases/a").is_empty());
}
