//! What `cotejo.toml` gives to problems and cases.

use cotejo::compare::{Mode, Rule};
use cotejo::corpus::Stated;
use cotejo::results::Criterion;
use cotejo::units::{Bytes, Limits};

use super::*;

#[test]
fn a_case_beats_its_problem_which_beats_the_defaults() {
    let config = "[defaults]\ntime = 1\nmemory = '1GB'\noutput = '1MB'\ncompare = 'tokens'\n\
        [problem.ej4]\nkind = 'orders'\noptions = { show_priority = true }\ntime = 2\ntolerance = 1e-6\n";
    let own = "kind = 'orders'\ntime = '3s'\noptions.show_priority = false\ninput = '''\n1 0\n'''\nerror = 'x'";
    let tree = Tree::new(&[("cotejo.toml", config), ("cases/ej4/2/case.toml", own)]);
    let corpus = tree.with_pairs(&["cases/ej4/1", "cases/other/1"]).load("cases");
    assert_eq!(listed(&corpus), "ej4/1:ej4 ej4/2:ej4 other/1:other");
    let [pair, own, other] = &corpus.cases[..] else { unreachable!() };
    for (case, time_ms) in [(other, 1000), (pair, 2000), (own, 3000)] {
        assert_eq!(case.limits, Limits { time_ms, memory: Bytes::gib(1), output: Bytes::mib(1) });
    }
    assert_eq!(own.compare, Rule { mode: Mode::Tokens, tolerance: Some(1e-6), ..Rule::default() });
    assert_eq!([&pair.options["show_priority"], &own.options["show_priority"]], ["true", "false"]);
    assert_eq!(own.input, Input::Stated(Stated::Inline { text: "1 0\n".into(), line: 5 }));
    assert!(own.reference_only && !pair.reference_only);
}

#[test]
fn patterns_pick_hidden_cases_and_rubric_groups() {
    let config = "[problem.ej1]\nhidden = 'Secret'\nrubric = [{ name = 'all' }, { name = 'ones', cases = ['*1'] }]";
    let own = "input = ''\nexpected = ''\nhidden = false\nreference_only = true";
    let tree = Tree::new(&[("cotejo.toml", config), ("cases/ej1/secret/own/case.toml", own)]);
    let tree = tree.with_pairs(&["cases/ej1/1", "cases/ej1/2", "cases/ej1/secret/1"]);
    let groups = |corpus: &Corpus| -> Vec<String> {
        let names = |by: &Criterion| match by {
            Criterion::Cases { names, .. } => names.join(" "),
            other => panic!("{other:?}"),
        };
        corpus.problems[0].rubric.items.iter().map(|item| names(&item.by)).collect()
    };
    let corpus = tree.load("cases");
    assert_eq!(
        corpus.cases.iter().map(|case| case.hidden).collect::<Vec<_>>(),
        [false, false, true, false]
    );
    assert_eq!(groups(&corpus), ["ej1/1 ej1/2 ej1/secret/1", "ej1/1 ej1/secret/1"]);
    assert_eq!(groups(&tree.load("cases/ej1/2.in")), ["ej1/2", ""]);
    assert!(tree.load("cases/ej1/secret/1.in").cases[0].hidden);
}

#[test]
fn settings_need_no_cases() {
    let config = "locale = 'es_UY'\nmarks = 'marks.csv'\n[defaults]\ntime = 3\n[language.cpp]\nflags = ['-O1']\n\
        [problem.events]\nkind = 'none'\ndriver = ['staff\\a.cpp', 'staff/A.java']\n";
    let tree = Tree::new(&[("cotejo.toml", config)]);
    let corpus = Corpus::settings(&tree.path("not/yet/cases")).unwrap();
    assert_eq!(
        (corpus.locale.as_deref(), &corpus.marks),
        (Some("es"), &Some(tree.path("marks.csv")))
    );
    assert_eq!(corpus.languages["cpp"].flags, Some(vec!["-O1".into()]));
    let own = corpus.problem_or_kind("events").unwrap();
    assert_eq!(
        (own.kind, own.drivers),
        (None, vec![tree.path("staff/a.cpp"), tree.path("staff/A.java")])
    );
    let built_in = corpus.problem_or_kind("orders").unwrap();
    assert_eq!(
        (built_in.kind, built_in.limits.time_ms, built_in.rubric.points),
        (Some("orders"), 3000, 10.0)
    );
    assert!(corpus.problem_or_kind("other").is_none());
}
