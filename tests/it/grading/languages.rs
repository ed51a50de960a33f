//! Programs of several files in each language, flags, and languages that a teacher adds.

use cotejo::results::Note;
use cotejo::results::Verdict::{Accepted, CompileError, RuntimeError};

use super::{course, cpp, java, judge};
use crate::course::{lacks, problem_of};

#[test]
fn c_and_cpp_link_the_helpers_that_they_need() {
    if ["gcc", "g++"].into_iter().any(lacks) {
        return;
    }
    let (course, word) = (course(""), "const char *word(void) { return \"ok\"; }\n");
    let user = "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(word()); }";
    for (team, extension) in [("c", "c"), ("cpp", "cpp")] {
        course.write(&format!("class/{team}/word.h"), "const char *word(void);\n");
        course.write(&format!("class/{team}/word.{extension}"), word);
        course.write(&format!("class/{team}/unfinished.{extension}"), "int broken(");
        course.write(&format!("class/{team}/other.{extension}"), "int main(void) { return 1; }");
    }
    course.write("class/included/word.cpp", word).write("class/unrelated/lib/misc.cpp", word);
    course.write("class/mixed/word.c", word).write("class/c-as-cpp/word.c", word);
    let results = judge(
        &course,
        &[
            ("c/p.c", user, Accepted),
            ("cpp/p.cpp", user, Accepted),
            ("included/p.cpp", &cpp("#include \"word.cpp\"", "puts(word());"), Accepted),
            ("unrelated/p.cpp", &cpp("const char *word();", "puts(word());"), Accepted),
            ("mixed/p.cpp", &cpp("extern \"C\" const char *word();", "puts(word());"), Accepted),
            ("c-as-cpp/p.cpp", &cpp("const char *word();", "puts(word());"), Accepted),
            ("undefined.cpp", &cpp("const char *word();", "puts(word());"), CompileError),
        ],
    );
    assert_eq!(problem_of(&results, "cpp").notes, [Note::Linked(vec!["word.cpp".into()])]);
}

#[test]
fn java_is_built_from_source_whatever_its_shape() {
    if lacks("javac") {
        return;
    }
    let (course, word) =
        (course(""), "class Word { public static String get() { return \"ok\"; } }");
    course.write("class/packages/src/tads/Word.java", format!("package tads; public {word}"));
    course
        .write("class/stray/Helpers.java", word)
        .write("class/stray/Broken.java", "class Broken {");
    course.write("class/stray/Word.class", "stale").write("class/stray/Main.class", "stale");
    let packaged = format!("package ej1;\n{}", java("", "System.out.println(tads.Word.get());"));
    let results = judge(
        &course,
        &[
            ("packages/src/ej1/P.java", packaged, Accepted),
            ("stray/p.java", java("", "System.out.println(Word.get());"), Accepted),
            ("wrong/p.java", java("", "int n = \"\";"), CompileError),
        ],
    );
    assert!(problem_of(&results, "wrong").build_failure().unwrap().log.starts_with("p.java:4"));
}

#[test]
fn python_and_rust_find_their_modules() {
    if ["python3", "rustc"].into_iter().any(lacks) {
        return;
    }
    let course = course("");
    course.write("class/python/tads/word.py", "WORD = 'o'").write("class/python/k.py", "K = 'k'");
    course.write("class/rust/tads/mod.rs", "pub mod word;");
    course.write("class/rust/tads/word.rs", "pub const WORD: &str = \"ok\";");
    judge(
        &course,
        &[
            ("python/p.py", "from tads.word import WORD\nimport k\nprint(WORD + k.K)", Accepted),
            ("rust/p.rs", "mod tads;\nfn main() { println!(\"{}\", tads::word::WORD); }", Accepted),
            ("syntax.py", "print 'ok'", CompileError),
            ("raises.py", "1 / 0", RuntimeError),
        ],
    );
}

#[test]
fn flags_replace_the_defaults() {
    if lacks("g++") {
        return;
    }
    let results = judge(
        &course("[language.cpp]\nflags = ['-std=c++11', '-DWORD=\"ok\"']"),
        &[
            ("old.cpp", cpp("", "puts(WORD);"), Accepted),
            ("new.cpp", cpp("#include <optional>", "std::optional<int> n;"), CompileError),
        ],
    );
    assert_eq!(results.setup.languages["cpp"].flags[0], "-std=c++11");
}

#[test]
fn a_language_is_added_by_its_commands() {
    if ["perl", "gcc"].into_iter().any(lacks) {
        return;
    }
    let course = course(
        "[language.perl]\nextensions = ['.pl']\nbuild = ['perl', '-c', '{source}']\nrun = ['perl', '{source}']\n\
         [language.ansi]\nextensions = ['ansi']\nrun = ['{program}']\n\
         build = ['gcc', '-x', 'c', '{source}', '-o', '{program}']",
    );
    judge(
        &course,
        &[
            (
                "right/p.pl",
                "use strict; use List::Util 'sum'; print 'ok' if sum(<STDIN>) == 7;",
                Accepted,
            ),
            ("syntax/p.pl", "print (;", CompileError),
            ("dies/p.pl", "die;", RuntimeError),
            ("compiled/p.ansi", super::C_OK, Accepted),
        ],
    );
}

#[test]
fn node_runs_in_the_sandbox() {
    if lacks("node") {
        return;
    }
    let course = course("[language.node]\nextensions = ['js']\nrun = ['node', '{source}']");
    course.write("class/lines/word.js", "module.exports = 'ok';");
    let lines = "require('readline').createInterface({input: process.stdin}).on('line', () => console.log(require('./word')));";
    let whole = "if (require('fs').readFileSync('/dev/stdin', 'utf8') == 7) console.log('ok');";
    judge(&course, &[("lines/p.js", lines, Accepted), ("whole.js", whole, Accepted)]);
}

#[test]
fn a_language_table_that_cannot_work_is_an_error_at_its_place() {
    for (table, complaint) in [
        ("[language.ruby]\nextensions = ['rb']", "needs `extensions` and `run`"),
        ("[language.ruby]\nrun = ['ruby']", "needs `extensions` and `run`"),
        ("[language.cpp]\nbuild = ['make']", "takes only `flags`"),
        ("[language.cpp]\nextensions = ['cp']", "takes only `flags`"),
        ("[language.cpp]\ncompiler = ''", "`compiler` is empty"),
        ("[language.ruby]\nextensions = ['rb']\nrun = []", "`run` is empty"),
        ("[language.ruby]\nextensions = ['rb']\nrun = ['ruby']\nbuild = ['']", "`build` is empty"),
        ("[language.ruby]\nextensions = []\nrun = ['ruby']", "`extensions` is empty"),
        ("[language.ruby]\nextensions = ['rb']\nrun = ['ruby {source}']", "one word"),
        ("[language.ruby]\nextensions = ['rb']\nrun = ['ruby', '{src}']", "`{source}`"),
        ("[language.ruby]\nextensions = ['rb']\nrun = ['{program}']", "needs a `build`"),
        ("[language.ruby]\nextensions = ['rb']\nrun = ['{source}']\ncompiler = 'x'", "`compiler`"),
    ] {
        course(table).run(&["grade", "class"]).expect(2, &[complaint, "cotejo.toml:1:"]);
    }
    for (name, meant) in [("'c++'", "did you mean `cpp`?"), ("pyhton", "did you mean `python`?")] {
        course(&format!("[language.{name}]\nflags = []"))
            .run(&["grade", "class"])
            .expect(2, &[meant, "cotejo.toml"]);
    }
}
