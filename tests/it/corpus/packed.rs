//! Cases compressed with gzip, and a corpus in a zip.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    packed.finish().unwrap()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn either_half_may_be_compressed() {
    let tree = Tree::new(&[("tests/p/big.out", "5\n"), ("tests/p/cut.out", "")]);
    tree.put("tests/p/big.in.gz", gzip("2 3\r\n"));
    tree.put("tests/p/cut.in.gz", &gzip("2 3\n")[..15]);
    let corpus = tree.load("tests");
    assert_eq!(listed(&corpus), "p/big:p p/cut:p");
    assert_eq!(texts(&corpus.cases[0]), ("2 3\n".into(), "5\n".into()));
    let Input::Stated(cut) = &corpus.cases[1].input else { panic!() };
    assert_says(&cut.read().unwrap_err().to_string(), "not a whole gzip file");
}

#[test]
fn a_zip_is_read_as_its_folder_would_be() {
    for (name, inside, wanted) in [
        ("tests.zip", "", "1:tests"),
        ("tests.zip", "suma/", "suma/1:suma!"),
        ("suma.ZIP", "./", "1:suma!"),
        ("Pruebas.zip", "Pruebas\\suma\\", "suma/1:suma!"),
        ("course.zip", "term/tests/suma/", "suma/1:suma!"),
    ] {
        let tree = Tree::new(&[("cotejo.toml", "[problem.suma]\nhidden = '1'")]);
        let [input, answer, half] = ["1.in", "1.out", "2.in"].map(|file| format!("{inside}{file}"));
        tree.put(name, zip(&[(&input, "a"), (&answer, "b"), (&half, ""), ("__MACOSX/1.in", "")]));
        let corpus = tree.load(name);
        assert_eq!(listed_with_hidden(&corpus), wanted);
        assert_eq!(texts(&corpus.cases[0]), ("a".into(), "b".into()));
        assert!(corpus.cases[0].file.starts_with(tree.path(name)));
        assert_says(corpus.notices[0].file.as_ref().unwrap(), name);
        let root = corpus.root.clone();
        drop(corpus);
        assert!(!root.exists());
    }
}

#[test]
fn a_zip_from_spanish_windows_keeps_its_accents() {
    let mut bytes = zip(&[("@@rbol/1.in", "a"), ("@@rbol/1.out", "b")]);
    while let Some(at) = bytes.windows(6).position(|name| name == b"@@rbol") {
        // `Á` in code page 850.
        bytes[at..at + 2].copy_from_slice(b"_\xB5");
    }
    let tree = Tree::new(&[]);
    tree.put("tests.zip", bytes);
    assert_eq!(listed(&tree.load("tests.zip")), "_Árbol/1:_Árbol");
}

#[test]
fn a_zip_that_cannot_be_trusted_is_refused() {
    let stating = |size: u32| {
        let mut bytes = zip(&[("case.toml", &"7".repeat(5000))]);
        let directory = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    for (bytes, cause) in [
        (zip(&[("../1.in", "")]), "leads out of the zip"),
        (stating(3 << 30), "more than the limit of 1 GiB"),
        (stating(10), "case.toml: "),
        (zip(&[("1.in", "")])[..20].to_vec(), "cannot open the cases at"),
    ] {
        let tree = Tree::new(&[]);
        tree.put("tests.zip", bytes);
        assert_says(&tree.error("tests.zip"), cause);
    }
}
