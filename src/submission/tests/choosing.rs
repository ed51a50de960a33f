//! Which files make the program.

use super::*;
use crate::results::{PossibleProgram, Uncertainty};
use crate::submission::{Choice, MAX_CANDIDATES, Wanted};

/// A C++ program that reads its input. Each call gives another text.
fn cpp(before: &str) -> String {
    static CALLS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
    let call = CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    format!("{before}\nint main() {{ getchar(); return {call}; }}\n")
}

fn java(class: &str, body: &str) -> String {
    format!(
        "class {class} {{ public static void main(String[] a) {{ System.in.read(); {body} }} }}\n"
    )
}

struct Asking {
    index: Index,
    problems: Vec<String>,
    extensions: Vec<String>,
}

impl Asking {
    fn new<T: AsRef<str>>(files: &[(&str, T)]) -> Self {
        let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_ref())).collect();
        Self::of(Desk::with(&files).open("").unwrap())
    }

    fn of(sources: Sources) -> Self {
        Self {
            index: Index::new(sources),
            problems: strings(&["ej1", "ej2"]),
            extensions: extensions(),
        }
    }

    fn wanted(&self) -> Wanted<'_> {
        let (all_problems, extensions) = (&self.problems, &self.extensions);
        Wanted {
            barred: &[],
            problem: "ej1",
            entry: None,
            all_problems,
            alone: true,
            extensions,
            drivers: &[],
            named: None,
        }
    }

    fn labels(&self, wanted: Wanted) -> String {
        match self.index.choose(&wanted) {
            Choice::Candidates(all) => labels(&all),
            Choice::Unrunnable(files) => format!("cannot run {}", files[0].file),
            Choice::Failed(message) => message,
            Choice::Missing => "missing".to_owned(),
        }
    }

    #[track_caller]
    fn only(&self, wanted: Wanted) -> Candidate {
        match self.index.choose(&wanted) {
            Choice::Candidates(mut all) if all.len() == 1 => all.remove(0),
            _ => panic!("not one candidate: {}", self.labels(wanted)),
        }
    }
}

fn labels(candidates: &[Candidate]) -> String {
    candidates.iter().map(|it| &*it.label).collect::<Vec<_>>().join(" | ")
}

fn chosen<T: AsRef<str>>(files: &[(&str, T)]) -> String {
    let asking = Asking::new(files);
    asking.labels(asking.wanted())
}

/// The choice among different programs with these names, when other problems are in play too.
fn among(names: &[&str]) -> String {
    let asking = Asking::new(&names.iter().map(|name| (*name, cpp(""))).collect::<Vec<_>>());
    asking.labels(Wanted { alone: false, ..asking.wanted() })
}

#[track_caller]
fn files_of(files: &[(&str, &str)]) -> String {
    let asking = Asking::new(files);
    Vec::from_iter(asking.only(asking.wanted()).files.keys().cloned()).join(" ")
}

#[test]
fn a_file_or_a_folder_names_a_program() {
    for name in
        ["Ej_1.cpp", "Éj01.c", "ej1 (2).c", "ej1_v2.c", "Ej1Final.c", "ej1/src/main.c", "old/ej1.c"]
    {
        assert_eq!(among(&[name, "ej2/main.c", "main.c"]), name);
    }
    for name in ["ej10.c", "ej1-1.c", "ej2.c", "ej2/main.c", "main.c", "ej1.h"] {
        assert_eq!(among(&[name]), "missing", "{name}");
    }
    assert_eq!(among(&["ej1/ej1.c", "ej1/trial.c", "ej2/ej1.c"]), "ej1/ej1.c");
}

#[test]
fn backups_lose_at_any_depth() {
    for backup in [
        "old/ej1.c",
        "Backup2/ej1.c",
        "a - copia/ej1.c",
        "versionVieja/ej1.c",
        "ej1 - copia (2).c",
        "Copia de ej1.c",
        "ej1_old.c",
    ] {
        assert_eq!(among(&[backup, "a/src/ej1.c"]), "a/src/ej1.c", "{backup}");
    }
    assert_eq!(among(&["a - copia/ej1.c", "a - copia/old/ej1.c"]), "a - copia/ej1.c");
}

#[test]
fn versions_are_all_candidates() {
    for other in [
        "a/src/ej1.c",
        "ej1 (1).c",
        "ej1_corregido.c",
        "ej1_bien.c",
        "juan-ej1.c",
        "ej1.cpp",
        "ej1/main.c",
    ] {
        assert_eq!(among(&["ej1.c", other]), format!("ej1.c | {other}"));
    }
    assert_eq!(chosen(&[("backup/ej1.c", cpp("")), ("main.c", cpp(""))]), "main.c | backup/ej1.c");
    assert_eq!(chosen(&[("deep_copy.c", cpp("")), ("gen.c", cpp(""))]), "gen.c | deep_copy.c");
}

#[test]
fn a_template_beats_no_program_that_reads_input() {
    let real = &*cpp("");
    assert_eq!(chosen(&[("ej1.c", MAIN), ("ej1 - copia.c", real)]), "ej1 - copia.c | ej1.c");
    assert_eq!(chosen(&[("ej1.c", MAIN), ("main.c", real)]), "main.c | ej1.c");
    assert_eq!(chosen(&[("ej1.c", real), ("main.c", MAIN)]), "ej1.c");
}

#[test]
fn unit_tests_and_leftovers_lose() {
    let lab = ("lab.py", "def f(): pass\nif __name__ == '__main__':\n    input()");
    for scrap in [
        ("test_lab.py", "import unittest, lab\nunittest.main()"),
        ("checks.py", "import pytest\npytest.main()"),
        ("tempCodeRunnerFile.py", "input("),
        ("notes.py", "def f():\n    print(1)"),
    ] {
        assert_eq!(chosen(&[lab, scrap]), "lab.py");
    }
    assert_eq!(chosen(&[lab, ("test.py", "print(input())")]), "lab.py | test.py");
}

#[test]
fn a_named_part_is_run_from_the_main_that_uses_it() {
    let part = ("Ej1.java", "class Ej1 {}".to_owned());
    assert_eq!(chosen(&[part.clone(), ("Main.java", java("Main", "new Ej1();"))]), "Main.java");
    assert_eq!(chosen(&[part, ("Ej2.java", java("Ej2", "new Ej1();"))]), "Ej1.java");
    assert_eq!(
        chosen(&[("ej1.cpp", cpp("#include \"f/ej1.cpp\"")), ("f/ej1.cpp", "int f() {}".into())]),
        "ej1.cpp"
    );
    assert_eq!(
        chosen(&[("ej1.cpp", "void f() {}".into()), ("main.cpp", cpp("void f();"))]),
        "main.cpp"
    );
    assert_eq!(
        chosen(&[("Calc.java", java("Calc", "")), ("Main.java", java("Main", "Calc.f();"))]),
        "Main.java | Calc.java"
    );
    assert_eq!(chosen(&[("a.cpp", "int mian() {}")]), "a.cpp");
}

#[test]
fn copies_are_merged_and_candidates_are_bounded() {
    assert_eq!(chosen(&[("a/ej1.c", MAIN), ("b/ej1.c", MAIN), ("b/x.c", "")]), "a/ej1.c");
    let names: Vec<String> = (0..30).map(|at| format!("v{at}/ej1.c")).collect();
    let labels = among(&names.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(labels.split(" | ").count(), MAX_CANDIDATES + 1);
}

#[test]
fn a_doubt_about_a_helper_gives_a_candidate_each_in_every_language() {
    let (classes, header) = (java("Ej1", "A.f(); B.f();"), cpp("#include <a.h>"));
    let linking = cpp("int a(); int b();");
    let importing = "import sys\nsys.path.append(folder())\nimport a, b";
    for (entry, text, helpers) in [
        ("Ej1.java", &*classes, [("A.java", "class A {}"), ("B.java", "class B {}")]),
        ("ej1.cpp", &header, [("a.h", "#include \"b.h\"\n"), ("b.h", "")]),
        ("ej1.cpp", &linking, [("a.cpp", "int a() {}"), ("b.cpp", "int b() {}")]),
        ("ej1.py", importing, [("a.py", ""), ("b.py", "")]),
    ] {
        let mut files = vec![(entry.to_owned(), text.to_owned())];
        for folder in ["v1", "v2", "old"] {
            let version =
                |(name, text)| (format!("{folder}/{name}"), format!("{text} '{folder}';"));
            files.extend(helpers.map(version));
        }
        let files: Vec<_> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
        let (asking, [(a, _), (b, _)]) = (Asking::new(&files), helpers);
        let second = format!("{entry} + v2/{a}");
        assert_eq!(asking.labels(asking.wanted()), format!("{entry} + v1/{a} | {second}"));
        let named = asking.only(Wanted { named: Some(&second), ..asking.wanted() });
        assert_eq!(
            asking.only(Wanted { named: Some(&format!("v2/{a}")), ..asking.wanted() }),
            named
        );
        assert_eq!(
            Vec::from_iter(named.files.keys().cloned()),
            [entry.to_owned(), format!("v2/{a}"), format!("v2/{b}")]
        );
    }
}

#[test]
fn a_helper_is_sure_where_the_students_tools_would_take_it() {
    let (main, other) = (&*java("Main", "A.f();"), &*java("Ej2", ""));
    let [one, two] = ["class A {}", "class A { }"];
    assert_eq!(
        files_of(&[("Ej1.java", main), ("A.java", one), ("x/A.java", two), ("A (1).java", two)]),
        "A.java Ej1.java"
    );
    assert_eq!(
        files_of(&[
            ("a/Ej1.java", main),
            ("a/t/A.java", one),
            ("b/t/A.java", two),
            ("b/Ej2.java", other)
        ]),
        "a/Ej1.java a/t/A.java"
    );
    assert_eq!(
        files_of(&[("ej1.c", &cpp("#include \"old/a.h\"")), ("old/a.h", "1"), ("a.h", "2")]),
        "ej1.c old/a.h"
    );
    for (change, expected) in
        [("insert(0, 'new')", "ej1.py new/a.py"), ("append('new')", "a.py ej1.py")]
    {
        let main = format!("import sys\nsys.path.{change}\nimport a");
        assert_eq!(files_of(&[("ej1.py", &main), ("a.py", "1"), ("new/a.py", "2")]), expected);
    }
}

#[test]
fn a_source_is_linked_for_whatever_it_defines() {
    for (header, source) in [
        ("class L { public: L(); };", "L::L() : a{1}, b{2} {}"),
        ("struct L { ~L(); };", "L::~L() = default;"),
        ("struct L { static int count; int size; };", "int L::count = 0;"),
        ("struct L { bool operator<(L) const; };", "bool L::operator<(L) const {}"),
        (
            "class L { friend ostream &operator<<(ostream &, L); };",
            "ostream &operator<<(ostream &o, L) {}",
        ),
        ("template <class T> class L { T get(); };", "template <class T> T L<T>::get() {}"),
        ("namespace n { std::map<int, int> f(int a = 1); }", "std::map<int, int> n::f(int a) {}"),
        ("namespace n { void f(); }", "namespace n { void f() {} }"),
        ("extern \"C\" { struct N *f(void); }", "struct N *f(void) {}"),
        ("extern int a[9], b;", "int c = 1, b = 2;"),
        ("extern L all;", "L all(10);"),
        ("extern const int t[];", "const int t[] = {1, 2};"),
    ] {
        let unused = "static void f() {} struct L { L(); }; L::L() {} int size;";
        let files = [
            ("ej1.cpp", &*cpp("#include \"l.h\"")),
            ("l.h", header),
            ("x/impl.cpp", source),
            ("unused.cpp", unused),
        ];
        assert_eq!(files_of(&files), "ej1.cpp l.h x/impl.cpp", "{header}");
    }
    assert_eq!(files_of(&[("ej1.c", "int main() { f(); }"), ("g.c", "int f() {}")]), "ej1.c g.c");
    let overloads = [
        ("ej1.cpp", &*cpp("#include \"a.h\"\n#include \"b.h\"")),
        ("a.h", "void show(A);"),
        ("b.h", "void show(B);"),
        ("a.cpp", "void show(A) {}"),
        ("b.cpp", "void show(B) {}"),
    ];
    assert_eq!(files_of(&overloads), "a.cpp a.h b.cpp b.h ej1.cpp");
}

#[test]
fn a_second_declaration_does_not_count_against_a_headers_own_source() {
    for (entry, text) in [
        ("ej1.c", "#include \"own.h\"\nint main() { f(); }"),
        ("ej1.cpp", "#include \"also.h\"\n#include \"own.h\"\nint main() {}"),
    ] {
        let headers = [("own.h", "int f();"), ("also.h", "int f();")];
        let files = [(entry, text), ("lib/own.c", "int f() { 1; }"), ("trial.c", "int f() { 0; }")];
        assert_eq!(
            chosen(&[&files[..], &headers].concat()),
            format!("{entry} + trial.c | {entry} + lib/own.c")
        );
    }
}

#[test]
fn includes_are_respelled_and_the_systems_headers_are_not_hidden() {
    let main = "#include <own.h>\n#include <math.h>\n#include \"..\\T\\list.h\"\n#include \"gone/flat.h\"\nint main() {}";
    let headers =
        ["include/Own.h", "include/math.h", "t/List.h", "src/flat.h"].map(|path| (path, ""));
    let asking = Asking::new(&[&[("src/ej1.c", main)], &headers[..]].concat());
    let program = asking.only(asking.wanted());
    assert_eq!(
        program.files["src/ej1.c"],
        "#include \"../include/Own.h\"\n#include <math.h>\n#include \"../t/List.h\"\n#include \"flat.h\"\nint main() {}"
    );
    assert_eq!(program.notes.len(), 3);
    assert_eq!(Vec::from_iter(program.forbidden(&[]).iter().map(|it| &*it.what)), ["math.h"]);
}

#[test]
fn files_that_no_scan_can_see_are_carried() {
    assert_eq!(
        files_of(&[("ej1.py", "__import__(input())"), ("a.py", ""), ("a.c", "")]),
        "a.py ej1.py"
    );
    assert_eq!(files_of(&[("ej1.c", "#include NAME\nint main() {}"), ("a.h", "")]), "a.h ej1.c");
    assert_eq!(files_of(&[("ej1.go", ""), ("a.go", "")]), "a.go ej1.go");
    let main = format!("import t.*; {}", java("Ej1", ""));
    assert_eq!(
        files_of(&[("Ej1.java", &main), ("t/A.java", "package t; class A {}")]),
        "Ej1.java t/A.java"
    );
}

#[test]
fn two_mains_in_one_java_file_are_two_candidates() {
    assert_eq!(
        chosen(&[("Ej1.java", java("A", "") + &java("B", ""))]),
        "Ej1.java (A) | Ej1.java (B)"
    );
    assert_eq!(chosen(&[("Ej1.java", java("A", "") + &java("Ej1", ""))]), "Ej1.java");
}

#[test]
fn what_cannot_be_run_is_named() {
    for (file, text, why) in [
        ("ej1.ipynb", "{}", Uncertainty::Notebook),
        ("tarea.ipynb", "{}", Uncertainty::Notebook),
        ("ej1/Main.kt", "", Uncertainty::LanguageNotSetUp("Kotlin".into())),
        ("ej1.cpp.txt", MAIN, Uncertainty::TextFile),
        ("Ej1.java", "void main() { IO.readln(); }", Uncertainty::NeedsNewer("Java 25".into())),
    ] {
        let asking = Asking::new(&[(file, text), ("ej2.c", MAIN)]);
        let choice = asking.index.choose(&Wanted { alone: false, ..asking.wanted() });
        assert_eq!(
            choice,
            Choice::Unrunnable(vec![PossibleProgram::untried(file.to_owned(), why)])
        );
    }
    assert_eq!(chosen(&[("ej1.ipynb", "{}"), ("ej1.py", "input()")]), "ej1.py");
    assert_eq!(chosen(&[("ej1.ipynb", "{}"), ("ej1.py", "pass")]), "cannot run ej1.ipynb");
    assert_eq!(chosen(&[("plot.r", ""), ("main.py", "print(1)")]), "main.py");
}

#[test]
fn entry_names_any_file_with_or_without_its_extension() {
    let asking = Asking::new(&[
        ("src/Queue.h", ""),
        ("main.cpp", MAIN),
        ("a/x.c", "1"),
        ("b/x.c", "2"),
        ("x.h", ""),
    ]);
    for (entry, found) in [
        ("queue", "src/Queue.h"),
        ("queue.h", "src/Queue.h"),
        ("b/x", "b/x.c"),
        ("x", "a/x.c | b/x.c"),
        ("stack.h", "missing"),
        ("solution.cpp", "main.cpp"),
    ] {
        assert_eq!(
            asking.labels(Wanted { entry: Some(entry), ..asking.wanted() }),
            found,
            "{entry}"
        );
    }
}

#[test]
fn the_teacher_may_name_any_program() {
    let asking = Asking::new(&[("ej1.c", cpp("")), ("old/x.c", cpp(""))]);
    assert_eq!(asking.labels(Wanted { named: Some("old\\x.c"), ..asking.wanted() }), "old/x.c");
    assert_eq!(
        asking.labels(Wanted { named: Some("y.c"), ..asking.wanted() }),
        "the marks file chooses y.c, and this submission has no such program"
    );
}

#[test]
fn a_lone_file_is_its_own_entry() {
    let desk = Desk::with(&[
        ("a.cpp", "#include \"ej1.cpp\"\n#include \"q.h\"\n"),
        ("ej1.cpp", MAIN),
        ("q.h", ""),
        ("ej2.c", MAIN),
    ]);
    let [lone, other] = ["a.cpp", "ej2.c"].map(|file| Asking::of(desk.open(file).unwrap()));
    assert_eq!(lone.labels(lone.wanted()), "a.cpp");
    assert_eq!(lone.labels(Wanted { entry: Some("q.h"), ..lone.wanted() }), "q.h");
    assert_eq!(other.labels(other.wanted()), "missing");
}

#[test]
fn unclaimed_programs_come_likeliest_first() {
    let names =
        ["a.c", "e3.c", "problema_1.c", "old/problema_1.c", "ej2.c", "tempCodeRunnerFile.c"];
    let asking = Asking::new(&names.map(|name| (name, cpp(""))));
    let wanted = Wanted { alone: false, ..asking.wanted() };
    assert_eq!(labels(&asking.index.unclaimed(&[], &wanted)), "problema_1.c | e3.c | a.c");
}

#[test]
fn each_version_gets_the_driver_and_its_own_imports() {
    let asking = Asking::new(&[
        ("q.h", "#include <map>"),
        ("q (1).h", "#include <set>"),
        ("main.cpp", MAIN),
    ]);
    let drivers = [("main.cpp".to_owned(), cpp("#include <list>\n#include \"q.h\""))];
    let wanted = Wanted { entry: Some("q.h"), drivers: &drivers, ..asking.wanted() };
    assert_eq!(asking.labels(wanted), "q.h | q (1).h");
    let second = asking.only(Wanted { named: Some("q (1).h"), ..wanted });
    assert_eq!((&*second.start, &*second.files["q.h"]), ("cotejo_main.cpp", "#include <set>"));
    assert_eq!(Vec::from_iter(second.forbidden(&[]).iter().map(|it| &*it.what)), ["set"]);
}
