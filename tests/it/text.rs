//! Reading and decoding users' files.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::process::Command;

use cotejo::text::{self, MAX_INPUT, Source};

#[test]
fn every_usual_encoding_gives_the_same_text() {
    for padding in [0, 100_000] {
        let text = "I 1 1 true x\n".repeat(padding) + "I 2 1 true Ñoquis_con_jamón\n";
        let windows = text.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        for bytes in [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.chars().map(|letter| letter as u8).collect(),
            text.replace('\n', "\r").into_bytes(),
        ] {
            assert!(text::clean(&bytes) == text, "{:?}", &bytes[bytes.len() - 20..]);
        }
    }
}

#[test]
fn a_file_reads_the_same_mapped_or_copied() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    for size in [0, 10, 200_000] {
        let bytes: Vec<u8> = (0..size).map(|nth| nth as u8).collect();
        fs::write(&path, &bytes).unwrap();
        assert!(text::read(&path).unwrap() == bytes && *Source::open(&path).unwrap() == bytes);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_INPUT + 1).unwrap();
    assert_eq!(text::read(file.path()).unwrap_err().kind(), ErrorKind::FileTooLarge);
    assert_eq!(Source::open(file.path()).unwrap_err().kind(), ErrorKind::FileTooLarge);
}

#[test]
fn a_fifo_is_a_source_but_not_a_file_to_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fifo");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    assert_eq!(text::read(&path).unwrap_err().kind(), ErrorKind::InvalidInput);
    std::thread::scope(|scope| {
        scope.spawn(|| std::io::copy(&mut &b"1 2"[..], &mut File::create(&path).unwrap()));
        assert_eq!(&*Source::open(&path).unwrap(), b"1 2");
    });
}
