//! One libFuzzer binary for every parser of users' text. `FUZZ_TARGET` chooses which.

#![no_main]

mod description;
mod draft;

use std::io::Write;
use std::sync::LazyLock;

use cotejo::compare::{self, Mode, Rule};
use cotejo::kinds::{self, Settings};
use cotejo::submission::{self, Candidate, Opener};
use cotejo::text;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("set FUZZ_TARGET"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    "compare" => comparison(bytes),
    "description" => description::described(bytes),
    "draft" => draft::drafted(bytes),
    "names" => names(bytes),
    "imports" => imports(bytes),
    kind => solver(kind, bytes),
});

/// An invalid input writes nothing, and line ends never change the outcome.
fn solver(kind: &str, bytes: &[u8]) {
    let kind = kinds::find(kind).expect("a known target");
    let solve = |input: &str| {
        let mut answer = Vec::new();
        let notes = kind.solve(input, &Settings::new(), &mut answer).map(|solved| solved.out_of_bounds());
        assert!(notes.is_ok() || answer.is_empty());
        (notes.map_err(|error| error.to_string()), String::from_utf8(answer).expect("answers are text"))
    };
    let outcome = solve(&text::decode(bytes));
    assert_eq!(outcome, solve(&text::clean(bytes)));
    kind.variants(&outcome.1, &Settings::new());
    kind.variants(&text::clean(bytes), &Settings::new());
}

/// The first byte is the rule, and 0xFF parts the answer from the output.
fn comparison(bytes: &[u8]) {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let mode = [Mode::Lines, Mode::Exact, Mode::Tokens, Mode::Unordered][usize::from(choice % 4)];
    let rule = Rule { mode, tolerance: (choice & 4 != 0).then_some(1e-3), ignore_case: choice & 8 != 0, foreign: None };
    let (expected, actual) = rest.split_at(rest.iter().position(|&byte| byte == 0xFF).unwrap_or(0));
    let (expected, actual) = (text::clean(expected), actual.get(1..).unwrap_or_default());
    assert!(compare::matches(&expected, expected.as_bytes(), &rule));
    assert_eq!(compare::matches(&expected, actual, &rule), compare::difference(&expected, actual, &rule).is_none());
    compare::clues(&expected, actual, &rule);
}

/// Each line names an entry of a class's zip. Names come out unique, and no file lands outside its submission.
fn names(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("class.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).expect("a temporary file"));
    for name in String::from_utf8_lossy(bytes).lines().take(12) {
        if zip.start_file(name, zip::write::SimpleFileOptions::default()).is_ok() {
            zip.write_all(b"#include \"A.h\"\nint main() {}\n").expect("room for a few bytes");
        }
    }
    zip.finish().expect("room for a few bytes");
    let extensions = ["cpp", "java", "py"].map(String::from);
    let opener = Opener { extensions: &extensions, unpack: &|_, _| Ok(()), scratch: folder.path(), exclude: &[] };
    let class = submission::class(&path, &opener).unwrap_or_default();
    let unique: std::collections::HashSet<_> = class.iter().map(|each| &each.name).collect();
    assert_eq!(unique.len(), class.len());
    for sources in class.iter().filter_map(|each| each.open(&opener).ok()) {
        assert!(sources.files.keys().flat_map(|file| file.split('/')).all(|part| !["", ".", ".."].contains(&part)));
        sources.entry("orders", None, &[], true, &extensions);
    }
}

/// The text is a source in every language. Adapting it never moves a line.
fn imports(bytes: &[u8]) {
    let text = text::clean(bytes);
    submission::opening_includes(&text);
    submission::java_shape(&text, "Main.java");
    for name in ["src/a.cpp", "src/A.java", "src/a.py", "src/a.rs"] {
        let program = Candidate::of_text(name, &text);
        assert_eq!(program.files[name].matches('\n').count(), text.matches('\n').count());
        let findings = program.forbidden(&["iostream".to_owned(), "java.util.Scanner".to_owned()]);
        assert!(findings.iter().all(|finding| finding.line <= Some(text.matches('\n').count() + 1)));
    }
}
