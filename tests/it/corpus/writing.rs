//! New cases, exports and the starter corpus.

use std::io::Read;

use cotejo::corpus::{self, ExportFormat, Exported, NewCase, NewInput, WriteError};
use cotejo::kinds::{self, Recipe, Settings};

use super::*;

fn new_case<'a>(
    options: &'a Settings,
    input: NewInput<'a>,
    expected: Option<&'a str>,
) -> NewCase<'a> {
    NewCase {
        kind: Some("orders"),
        problem: Some("ej4"),
        options,
        description: Some("a \"b\"\nc"),
        input,
        expected,
    }
}

#[test]
fn a_written_case_reads_back_the_same() {
    let options = Settings::from([("show_priority".into(), "true".into())]);
    let tree = Tree::new(&[]);
    let samples = ["", "\n a \n", "'''\"\"\"\\n\t\0ñ\\\n", &"long\n".repeat(1000)];
    for (index, text) in samples.into_iter().enumerate() {
        let name = format!("cases/{index}");
        corpus::write_case(
            &tree.path(&name),
            &new_case(&options, NewInput::Text(text), Some(text)),
        )
        .unwrap();
        let case = &tree.load(&name).cases[0];
        assert_eq!((texts(case), &case.options), ((text.into(), text.into()), &options));
        assert_eq!(
            (case.problem.as_str(), case.description.as_deref()),
            ("ej4", Some("a \"b\"\nc"))
        );
        assert_eq!(tree.path(&name).join("input.txt").exists(), text.len() > 100);
    }
    let setting = kinds::find("orders").unwrap().about().settings[0].name;
    let settings = Settings::from([(setting.into(), "20".into())]);
    let recipe = Recipe { size: 10, seed: u64::MAX, profile: Some("random".into()), settings };
    let generated = new_case(&options, NewInput::Recipe(&recipe), None);
    corpus::write_case(&tree.path("cases/new"), &generated).unwrap();
    assert_eq!(tree.load("cases/new").cases[0].input, Input::Generated(recipe.clone()));

    let again = corpus::write_case(&tree.path("cases/0"), &generated);
    assert!(matches!(again, Err(WriteError::Exists(_))), "{again:?}");
    assert_eq!(fs::read_dir(tree.path("cases")).unwrap().count(), 5);
}

fn exported(names: &[&str]) -> Vec<Result<Exported, WriteError>> {
    let case = |name: &&str| Exported {
        name: name.to_string(),
        input: format!("{name}?"),
        answer: format!("{name}!"),
    };
    names.iter().map(case).map(Ok).collect()
}

#[test]
fn exported_pairs_are_a_corpus_and_overwrite_nothing() {
    let tree = Tree::new(&[]);
    let export = |names| corpus::export(&tree.path("out"), ExportFormat::Pairs, exported(names));
    assert_eq!(export(&["p/1.5", "p/2"]).unwrap(), 2);
    assert!(matches!(export(&["p/0", "p/2"]), Err(WriteError::Exists(_))));
    assert!(export(&["../escape"]).is_err());
    let corpus = tree.load("out");
    assert_eq!(listed(&corpus), "p/1.5:p p/2:p");
    assert_eq!(texts(&corpus.cases[1]), ("p/2?".into(), "p/2!".into()));
}

#[test]
fn a_hackerrank_zip_is_flat_and_numbered() {
    let tree = Tree::new(&[]);
    let export =
        || corpus::export(&tree.path("out.zip"), ExportFormat::HackerRank, exported(&["a", "b"]));
    export().unwrap();
    assert!(matches!(export(), Err(WriteError::Exists(_))));
    let mut zip = zip::ZipArchive::new(fs::File::open(tree.path("out.zip")).unwrap()).unwrap();
    let mut text = String::new();
    for name in ["input000.txt", "output000.txt", "input001.txt", "output001.txt"] {
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    }
    assert_eq!((text.as_str(), zip.len()), ("a?a!b?b!", 4));
}

#[test]
fn the_starter_corpus_loads_and_overwrites_nothing() {
    let tree = Tree::new(&[]);
    let first = corpus::init(&tree.path("")).unwrap();
    let corpus = tree.load("cases");
    assert_eq!((corpus.cases.len(), corpus.notices.len()), (4, 0));
    tree.put("cotejo.toml", "# mine");
    let second = corpus::init(&tree.path("")).unwrap();
    assert_eq!((second.written, second.left), (vec![], first.written));
    assert_eq!(fs::read_to_string(tree.path("cotejo.toml")).unwrap(), "# mine");
}
