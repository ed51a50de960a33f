//! Classes as they are downloaded: archives, usable or not, and awkward names.

use std::io::{Cursor, Write};

use cotejo::results::Verdict::Accepted;
use cotejo::results::{Results, Trouble};
use zip::write::SimpleFileOptions;

use super::{C_OK, course, expect, grade};
use crate::course::{Ran, lacks};

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A RAR 4 archive that stores one file uncompressed.
fn rar(name: &str, text: &str) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let bit = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
        !bytes.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), bit))
    };
    let block = |kind: u8, flags: u16, body: &[u8]| {
        let size = (body.len() as u16 + 7).to_le_bytes();
        let rest = [&[kind][..], &flags.to_le_bytes(), &size, body].concat();
        [&crc(&rest).to_le_bytes()[..2], &rest].concat()
    };
    let (size, sum) = ((text.len() as u32).to_le_bytes(), crc(text.as_bytes()).to_le_bytes());
    let (windows, date, stored, attributes) =
        ([2], [0, 0, 0x21, 0x50], [20, 0x30], [0x20, 0, 0, 0]);
    let length = (name.len() as u16).to_le_bytes();
    let file: [&[u8]; _] =
        [&size, &size, &windows, &sum, &date, &stored, &length, &attributes, name.as_bytes()];
    let (start, end) = (block(0x73, 0, &[0; 6]), block(0x7b, 0x4000, &[]));
    [&b"Rar!\x1a\x07\0"[..], &start, &block(0x74, 0x8000, &file.concat()), text.as_bytes(), &end]
        .concat()
}

#[track_caller]
fn trouble<'a>(results: &'a Results, name: &str) -> &'a Trouble {
    let submission = results.submissions.iter().find(|each| each.name == name).unwrap();
    assert_eq!(submission.score, None);
    submission.unusable.as_ref().unwrap()
}

#[test]
fn a_moodle_download_is_graded_whatever_its_names_and_litter() {
    if lacks("gcc") {
        return;
    }
    let (course, right) = (course(""), C_OK.as_bytes());
    let littered = zip(&[
        ("t/t/main.c", right),
        ("__MACOSX/t/t/._main.c", b"\0\x05\x16\x07"),
        ("t/.DS_Store", b"\0"),
        ("t/t/main.exe", b"MZ"),
    ]);
    let download = zip(&[
        ("Ñandú Pérez_12_assignsubmission_file/ejercicio 1.c", right),
        ("Same Name_13_assignsubmission_file/Entrega.ZIP", &littered),
        ("Same Name_14_assignsubmission_file/-o.c", right),
        ("-rf_15_assignsubmission_file/$(touch x); 'a'/@p.c", right),
    ]);
    let (ran, results) = course.write("all.zip", download).results(&["grade", "all.zip"]);
    ran.expect(0, &[]);
    let names = ["Ñandú Pérez", "Same Name (13)", "Same Name (14)", "-rf"];
    expect(&results, names.map(|name| (name, Accepted)));
}

#[test]
fn an_unusable_archive_is_flagged_and_the_rest_are_graded() {
    if lacks("gcc") {
        return;
    }
    let (course, right) = (course(""), zip(&[("p.c", C_OK.as_bytes())]));
    let mut encrypted = right.clone();
    let directory = memchr::memmem::find(&right, b"PK\x01\x02").unwrap();
    for flags in [6, directory + 8] {
        encrypted[flags] |= 1;
    }
    let mut link = zip::ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("p.c", "../../cases/p/1.out", SimpleFileOptions::default()).unwrap();
    course.write("class/right.zip", &right).write("class/cut.zip", &right[..right.len() / 2]);
    course.write("class/encrypted.zip", encrypted);
    course.write("class/link.zip", link.finish().unwrap().into_inner());
    course.write("class/climbs.zip", zip(&[("../p.c", C_OK.as_bytes())]));
    course.write("class/large.zip", zip(&[("p.c", &vec![b' '; 9 << 20])]));
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["cut", "damaged", "encrypted", "../p.c"]);
    expect(&results, [("right", Accepted)]);
    assert!(matches!(trouble(&results, "cut"), Trouble::Damaged(_)));
    assert!(matches!(trouble(&results, "encrypted"), Trouble::Encrypted));
    assert!(matches!(trouble(&results, "link"), Trouble::Link(_)));
    assert!(matches!(trouble(&results, "climbs"), Trouble::UnsafePath(_)));
    assert!(matches!(trouble(&results, "large"), Trouble::TooLarge(_)));
}

#[test]
fn a_rar_is_unpacked_by_bsdtar_or_else_flagged_with_that_remedy() {
    if ["gcc", "bsdtar"].into_iter().any(lacks) {
        return;
    }
    let (course, right) = (course(""), rar("entrega\\p.c", C_OK));
    course.write("class/right.rar", &right).write("class/renamed.zip", &right);
    course.write("class/cut.rar", &right[..right.len() - 30]);
    course.write("class/climbs.rar", rar("..\\p.c", C_OK));
    let results = grade(&course, &[]);
    expect(&results, [("right", Accepted), ("renamed", Accepted)]);
    assert!(matches!(trouble(&results, "cut"), Trouble::Damaged(_)));
    assert!(matches!(trouble(&results, "climbs"), Trouble::UnsafePath(_)));

    let without = course.command(&["grade", "class"]).env("PATH", course.path("empty")).output();
    Ran::from(without.unwrap()).expect(0, &["right.rar needs bsdtar", "libarchive-tools"]);
}

#[test]
fn a_tar_may_hold_a_whole_virtual_environment() {
    if ["gcc", "bsdtar"].into_iter().any(lacks) {
        return;
    }
    let course = course("");
    course.write("work/p.c", C_OK).write("class/plain.c", C_OK);
    for number in 0..20_000 {
        course.write(&format!("work/.venv/{number}.txt"), "");
    }
    let packed = course.program("bsdtar").args(["-czf", "class/team.tar.gz", "work"]).status();
    assert!(packed.unwrap().success());
    expect(&grade(&course, &[]), [("team", Accepted), ("plain", Accepted)]);
}

#[test]
fn a_zip_in_another_compression_is_not_called_damaged() {
    if lacks("python3") {
        return;
    }
    let course = course("");
    course.write("class/plain.py", "print('ok')");
    let pack =
        "import zipfile as z; z.ZipFile('class/team.zip', 'w', z.ZIP_BZIP2).writestr('p.py', 'x')";
    assert!(course.program("python3").args(["-c", pack]).status().unwrap().success());
    course.run(&["grade", "class"]).expect(0, &["not compressed with Deflate; unpack it"]);
}
