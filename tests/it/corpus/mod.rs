//! Reading and writing corpora, on folders made for each test.

mod discovery;
mod faults;
mod namings;
mod packages;
mod packed;
mod settings;
mod snapshots;
mod vpl;
mod writing;

use std::fs;
use std::path::PathBuf;

use cotejo::corpus::{Answer, Case, Corpus, Input, LoadError, Selection};

const ORDERS: &str = "kind = 'orders'\ninput = \"1 1\\nI 1 1 true Papas\\n\"\n";

/// A scratch repository, so that the search for a root stops at its top.
struct Tree(tempfile::TempDir);

impl Tree {
    fn new(files: &[(&str, &str)]) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        tree.put(".git", "");
        files.iter().for_each(|(name, text)| tree.put(name, text));
        tree
    }

    /// Adds `NAME.in` and `NAME.out` for each name.
    fn with_pairs(self, names: &[&str]) -> Self {
        for name in names {
            self.put(&format!("{name}.in"), "in\n");
            self.put(&format!("{name}.out"), "out\n");
        }
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn select(&self, name: &str, selection: &Selection) -> Result<Corpus, LoadError> {
        Corpus::load(&self.path(name), selection)
    }

    fn load(&self, name: &str) -> Corpus {
        self.select(name, &Selection::default()).unwrap()
    }

    fn error(&self, name: &str) -> String {
        self.select(name, &Selection::default()).unwrap_err().to_string()
    }
}

/// Each case as `name:problem`.
fn listed(corpus: &Corpus) -> String {
    let each = corpus.cases.iter().map(|case| format!("{}:{}", case.name, case.problem));
    each.collect::<Vec<_>>().join(" ")
}

/// As [`listed`], with `!` after each hidden case.
fn listed_with_hidden(corpus: &Corpus) -> String {
    let mark = |case: &Case| if case.hidden { "!" } else { "" };
    let each =
        corpus.cases.iter().map(|case| format!("{}:{}{}", case.name, case.problem, mark(case)));
    each.collect::<Vec<_>>().join(" ")
}

fn texts(case: &Case) -> (String, String) {
    let (Input::Stated(input), Answer::Stated(answer)) = (&case.input, &case.answer) else {
        panic!("{case:?} does not state both");
    };
    (input.read().unwrap(), answer.read().unwrap())
}

#[track_caller]
fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "expected {part:?} in:\n{message}");
}

#[test]
fn the_shipped_corpora_load_cleanly() {
    for folder in ["cases", "examples/exam/cases", "examples/any-exercise/cases"] {
        let corpus = Corpus::load(folder.as_ref(), &Selection::default()).unwrap();
        assert!(
            corpus.broken.is_empty() && corpus.notices.is_empty(),
            "{:#?} {:#?}",
            corpus.broken,
            corpus.notices
        );
        assert!(corpus.whole && !corpus.cases.is_empty() && corpus.root == *folder, "{folder}");
    }
}

/// `UPDATE_SCHEMA=1` rewrites them.
#[test]
fn the_committed_schemas_are_current() {
    use cotejo::corpus::schema;
    for (file, schema) in
        [("schema/case.json", schema::case()), ("schema/cotejo.json", schema::config())]
    {
        let text = format!("{schema:#}\n");
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            fs::write(file, &text).unwrap();
        }
        assert!(
            fs::read_to_string(file).unwrap() == text,
            "run the tests with UPDATE_SCHEMA=1 to update {file}"
        );
    }
}

#[test]
fn the_manuals_examples_load() {
    let manual =
        [include_str!("../../../docs/cases.md"), include_str!("../../../docs/configuration.md")]
            .concat();
    let blocks: Vec<_> =
        manual.split("```toml\n# ").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        let (file, text) = block.split_once('\n').unwrap();
        let tree = Tree::new(&[(file, text)])
            .with_pairs(&["cases/ejercicio7/secret1", "cases/ejercicio7/big1"]);
        let corpus = tree.load("cases");
        assert!(corpus.broken.is_empty(), "{:#?}", corpus.broken);
    }
}
