//! What is read from a submission, what is refused, and what is adapted.

use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use super::*;
use crate::results::Note;
use crate::submission::named;
use crate::units::Bytes;

fn open_zip(bytes: &[u8]) -> Result<Sources, Trouble> {
    let desk = Desk::new();
    desk.write("Entrega.ZIP", bytes);
    desk.open("Entrega.ZIP")
}

#[test]
fn only_sources_and_what_they_include_are_read() {
    let bytes = zip(&[
        ("t/t/main.cpp", "#include \"Table.txt\"\n"),
        ("t/t/table.txt", "#include \"more.def\"\n"),
        ("t/t/more.def", ""),
        ("t\\t\\list.HPP", ""),
        ("t/bin/tool.rs", ""),
        ("t/a.exe", ""),
        ("t/A.class", ""),
        ("t/tests/1.in.txt", ""),
        ("__MACOSX/t/._main.cpp", ""),
        ("t/venv/x.py", ""),
        ("t/build/CMakeFiles/id.cpp", ""),
    ]);
    let expected =
        ["t/bin/tool.rs", "t/t/list.HPP", "t/t/main.cpp", "t/t/more.def", "t/t/table.txt"];
    assert_eq!(paths(&open_zip(&bytes).unwrap()), expected);
}

#[test]
fn a_large_source_is_refused_and_a_large_test_file_is_not_read() {
    let large = vec![b' '; (8 << 20) + 1];
    assert_eq!(open_zip(&zip(&[("a.cpp", &large)])), Err(Trouble::TooLarge(Bytes::mib(8))));
    let several = ["a.c", "b.c", "c.c", "d.c", "e.c"].map(|name| (name, &large[1..]));
    assert_eq!(open_zip(&zip(&several)), Err(Trouble::TooLarge(Bytes::mib(32))));
    assert_eq!(paths(&open_zip(&zip(&[("1.in", &large[..]), ("a.c", b"")])).unwrap()), ["a.c"]);
}

#[test]
fn unusable_archives_name_their_cause() {
    let good = zip(&[("main.cpp", MAIN)]);
    assert!(matches!(open_zip(&good[..good.len() - 30]), Err(Trouble::Damaged(_))));
    assert!(matches!(open_zip(b""), Err(Trouble::Damaged(_))));
    let mut corrupt = good.clone();
    corrupt[41] ^= 0x55;
    assert!(matches!(open_zip(&corrupt), Err(Trouble::Damaged(_))));

    let mut encrypted = good.clone();
    encrypted[6] |= 1;
    encrypted[memchr::memmem::find(&good, b"PK\x01\x02").unwrap() + 8] |= 1;
    assert_eq!(open_zip(&encrypted), Err(Trouble::Encrypted));

    for name in ["../a.txt", "a\\..\\..\\a.cpp", "/a.cpp", "C:\\a.cpp"] {
        assert_eq!(open_zip(&zip(&[(name, MAIN)])), Err(Trouble::UnsafePath(name.to_owned())));
    }
    assert!(matches!(open_zip(&zip(&[("in.zip/C:/a.c", MAIN)])), Err(Trouble::UnsafePath(_))));
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("venv/python", "elsewhere", SimpleFileOptions::default()).unwrap();
    writer.add_symlink("a.h", "elsewhere", SimpleFileOptions::default()).unwrap();
    assert_eq!(
        open_zip(&writer.finish().unwrap().into_inner()),
        Err(Trouble::Link("a.h".to_owned()))
    );
}

#[test]
fn archives_nest_five_deep() {
    let nested =
        |depth| (1..depth).fold(zip(&[("a.c", MAIN)]), |inner, _| zip(&[("in.zip", inner)]));
    assert_eq!(paths(&open_zip(&nested(5)).unwrap()), ["a.c"]);
    assert_eq!(open_zip(&nested(6)), Err(Trouble::TooDeep(5)));
}

#[test]
fn an_inner_archive_replaces_nothing_and_can_be_included_from() {
    let desk = Desk::with(&[("t/a.cpp", "#include \"tads/list.h\"\n")]);
    desk.write("t/old.zip", zip(&[("a.cpp", "old"), ("tads/list.h", "")]));
    let sources = desk.open("t").unwrap();
    assert_eq!(paths(&sources), ["a.cpp", "old.zip/a.cpp", "old.zip/tads/list.h"]);
    assert_eq!(program(sources, "a.cpp").files["a.cpp"], "#include \"old.zip/tads/list.h\"\n");
}

#[test]
fn other_archives_go_to_the_callers_tool() {
    let desk = Desk::with(&[
        ("a.rar", "Rar!a.cpp"),
        ("renamed.zip", "Rar!b.cpp"),
        ("link.rar", "Rar!link"),
    ]);
    assert_eq!(paths(&desk.open("a.rar").unwrap()), ["a.cpp"]);
    assert_eq!(paths(&desk.open("renamed.zip").unwrap()), ["b.cpp"]);
    assert_eq!(desk.open("link.rar"), Err(Trouble::Link("link.rar/link".to_owned())));
    assert_eq!(open_zip(&zip(&[("x/in.7z", "7z")])), Err(Trouble::NeedsBsdtar("in.7z".to_owned())));
}

#[test]
fn links_stay_inside_and_special_files_are_passed_over() {
    let desk = Desk::with(&[
        ("t/a.cpp", "#include \"out.h\"\n"),
        ("t/lib/b.h", ""),
        ("secret/s.h", "secret"),
        ("u/x.txt", ""),
    ]);
    for (target, link) in [
        ("../secret/s.h", "t/out.h"),
        ("../secret", "t/out"),
        (".", "t/loop"),
        ("gone", "t/gone.h"),
        ("lib", "t/in"),
        ("../t/a.cpp", "u/a.cpp"),
    ] {
        symlink(target, desk.path(link)).unwrap();
    }
    let _special = UnixListener::bind(desk.path("t/special.h")).unwrap();
    assert_eq!(paths(&desk.open("t").unwrap()), ["a.cpp", "in/b.h", "lib/b.h"]);
    assert_eq!(paths(&desk.open("t/a.cpp").unwrap()), ["a.cpp"]);
    assert_eq!(desk.open("u"), Err(Trouble::Link("a.cpp".to_owned())));
    assert!(matches!(desk.open("t/special.h"), Err(Trouble::Link(_))));
}

#[test]
fn includes_from_windows_are_rewritten_in_the_copy_only() {
    let source = "#include <bits\\stdc++.h>\r\n#include \"..\\Util\\nums.h\" // x\r\n#include \"an\u{303}o.h\"\r\n\
                  #include \"List.h\"\r\n// #include \"LIST.h\"\r\n#include \"list.h\"\r\n#include <Math.h>\r\n#include \"a\\b.h\"\r\n";
    let desk = Desk::with(&[
        ("t/ej/a.cpp", source),
        ("t/util/nums.h", ""),
        ("t/ej/list.h", ""),
        ("t/ej/año.h", ""),
    ]);
    let sources = program(desk.open("t").unwrap(), "ej/a.cpp");
    let expected = "#include <bits/stdc++.h>\n#include \"../util/nums.h\" // x\n#include \"año.h\"\n\
                    #include \"list.h\"\n// #include \"LIST.h\"\n#include \"list.h\"\n#include <math.h>\n#include \"a\\b.h\"\n";
    assert_eq!(sources.files["ej/a.cpp"], expected);
    assert_eq!(sources.notes.len(), 5);
    let (file, written, found) =
        ("ej/a.cpp".into(), "..\\Util\\nums.h".into(), "util/nums.h".into());
    assert_eq!(sources.notes[1], Note::Include { file, line: 2, written, found });
    assert_eq!(fs::read_to_string(desk.path("t/ej/a.cpp")).unwrap(), source);
}

#[test]
fn python_declares_the_encoding_that_it_now_has() {
    let sources = open_zip(&zip(&[(
        "a.py",
        b"#!/bin/python\r\n# -*- coding: latin-1 -*-\r\nprint('a\xF1o')\r\n",
    )]))
    .unwrap();
    assert_eq!(sources.files["a.py"], "#!/bin/python\n# -*- coding: utf-8 -*-\nprint('año')\n");
}

#[test]
fn a_lone_source_brings_the_helpers_that_it_reaches() {
    let mut desk = Desk::with(&[
        (
            "c/ej/a.cpp",
            "#include \"..\\Util\\X.h\"\n#include \"b.cpp\"\n#include \"1.out\"\n#include \"../staff/s.h\"\n",
        ),
        ("c/util/x.h", ""),
        ("c/util/x.cpp", "#include \"y.h\"\n"),
        ("c/util/y.h", ""),
        ("c/util/z.h", ""),
        ("c/ej/b.cpp", ""),
        ("c/ej/1.out", ""),
        ("c/ej/a.c", ""),
        ("c/staff/s.h", ""),
        ("j/ej/A.java", "package ej; import tads.*; class A { B b; Heap h; }"),
        ("j/ej/B.java", "package ej; class B {}"),
        ("j/ej/C.java", ""),
        ("j/tads/Heap.java", "package tads; class Heap {}"),
        ("j/tads/Tree.java", ""),
        ("p/a.py", "import sys, b\nfrom tads import heap\n"),
        ("p/b.py", ""),
        ("p/c.py", ""),
        ("sys.py", ""),
        ("p/tads/heap.py", "from . import node\n"),
        ("p/tads/node.py", ""),
        ("r/a.rs", "mod b;"),
        ("r/b/mod.rs", "pub mod c;"),
        ("r/b/c.rs", ""),
        ("r/d.rs", ""),
    ]);
    desk.exclude = vec![desk.path("c/staff")];
    let files = |path| paths(&desk.open(path).unwrap()).join(" ");
    assert_eq!(files("c/ej/a.cpp"), "ej/a.cpp ej/b.cpp util/x.cpp util/x.h util/y.h");
    assert_eq!(files("j/ej/A.java"), "ej/A.java ej/B.java tads/Heap.java");
    assert_eq!(files("p/a.py"), "a.py b.py tads/heap.py tads/node.py");
    assert_eq!(files("r/a.rs"), "a.rs b/c.rs b/mod.rs");
    let both = named(&[desk.path("p/a.py"), desk.path("p/b.py")]).unwrap();
    assert!(!both[0].open(&desk.opener()).unwrap().files.contains_key("b.py"));
}

#[test]
fn too_many_entries_are_refused() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..=100_000 {
        writer.add_directory(number.to_string(), SimpleFileOptions::default()).unwrap();
    }
    let bytes = writer.finish().unwrap().into_inner();
    assert_eq!(open_zip(&bytes), Err(Trouble::TooManyEntries(100_000)));
}
