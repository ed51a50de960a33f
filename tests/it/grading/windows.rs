//! Tests and sources as Windows saves them, on a machine set to Spanish.

use cotejo::results::Verdict::{Accepted, CompileError};
use cotejo::results::{Hint, Note};

use super::{course, cpp, expect, java, judge};
use crate::course::{Course, lacks, problem_of};

fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(&text.replace('\n', "\r\n")).0.into_owned()
}

fn with_bom(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()
}

#[test]
fn programs_get_clean_text_from_any_test_file() {
    if lacks("g++") {
        return;
    }
    let (course, text) = (Course::new(), "año\n2\n");
    let utf_16: Vec<u8> =
        "\u{feff}año\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    course.write("cotejo.toml", "[defaults]\ncompare = 'exact'");
    for (name, bytes) in [("bom", with_bom(text)), ("ansi", windows_1252(text)), ("wide", utf_16)] {
        course.pair(&format!("p/{name}-input"), &bytes, text);
        course.pair(&format!("p/{name}-answer"), text, &bytes);
    }
    let echo = cpp("", "for (int c; (c = getchar()) != EOF;) putchar(c);");
    judge(&course, &[("echo.cpp", echo, Accepted)]);
}

#[test]
fn every_language_prints_accents_from_any_source_in_any_locale() {
    if ["gcc", "g++", "javac", "python3", "rustc"].into_iter().any(lacks) {
        return;
    }
    let course = Course::new();
    course.pair("p/1", "3.5\n", "año 3.50\n");
    let c = "// año\n#include <stdio.h>\n#include <locale.h>\nint main(void) {\nsetlocale(LC_ALL, \"\");\nprintf(\"año %.2f\\n\", 3.5);\n}\n";
    let in_java =
        java("// año", r#"System.out.printf("año %.2f%n", new Scanner(System.in).nextDouble());"#);
    let sources = [
        ("c", c),
        ("cpp", c),
        ("java", &in_java),
        ("py", "# año\nprint('año %.2f' % float(input()))\n"),
        ("rs", "// año\nfn main() {\nprintln!(\"año {:.2}\", 3.5);\n}\n"),
    ];
    let mut names = Vec::new();
    for (extension, source) in sources {
        for (saved, bytes) in [("bom", with_bom(source)), ("ansi", windows_1252(source))] {
            course.write(&format!("class/{saved}-{extension}/p.{extension}"), bytes);
            names.push((format!("{saved}-{extension}"), Accepted));
        }
    }
    let mut command = course.command(&["grade", "class", "--json", "results.json"]);
    command.env("LC_ALL", "es_UY.ISO-8859-1").env("JAVA_TOOL_OPTIONS", "-Duser.language=es");
    assert!(command.output().unwrap().status.success());
    expect(&cotejo::report::load(&course.path("results.json")).unwrap(), names);
}

#[test]
fn includes_are_respelled_in_a_copy_and_missing_headers_are_named() {
    if lacks("g++") {
        return;
    }
    let course = course("");
    let slashes = cpp(r#"#include "..\util\nums.h""#, "puts(WORD);");
    course.write("class/slashes/util/nums.h", "#define WORD \"ok\"\n");
    course.write("class/capital/list.h", "#define WORD \"ok\"\n");
    let forgetful = "#include <iostream>\nint main() { if (INT_MAX) std::cout << \"ok\"; }";
    let results = judge(
        &course,
        &[
            ("slashes/src/p.cpp", slashes.as_str(), Accepted),
            ("capital/p.cpp", &cpp("#include \"List.h\"", "puts(WORD);"), Accepted),
            ("forgetful.cpp", forgetful, CompileError),
        ],
    );
    for name in ["slashes", "capital"] {
        assert!(matches!(problem_of(&results, name).notes[..], [Note::Include { .. }]), "{name}");
    }
    assert_eq!(course.read("class/slashes/src/p.cpp"), slashes);
    assert_eq!(std::fs::read_dir(course.path("class/slashes/src")).unwrap().count(), 1);
    let failure = problem_of(&results, "forgetful").build_failure().unwrap();
    assert_eq!(failure.hints, [Hint::MissingHeader("climits".into())]);
    assert_eq!(failure.would_pass, Some(vec!["p/1".into()]));
}
