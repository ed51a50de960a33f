//! Which file is the program.

use super::*;
use crate::submission::{Entry, is_named_for};

fn entry_of(sources: &Sources, entry: Option<&str>, alone: bool) -> String {
    match sources.entry("ej1", entry, &strings(&["ej1", "ej2"]), alone, &extensions()) {
        Entry::Found(file) => file,
        Entry::Ambiguous(files) => files.join(" or "),
        Entry::Missing => "missing".to_owned(),
    }
}

fn entry(files: &[(&str, &str)]) -> String {
    entry_of(&sources(files), None, true)
}

#[test]
fn the_whole_stem_names_the_problem() {
    for name in [
        "x/Ejercicio_1.java",
        "ejercicio 1.cpp",
        "EJERCICIO-1.py",
        "A_1_assignsubmission_file_ejercicio1.c",
    ] {
        assert!(is_named_for(Path::new(name), "ejercicio1"), "{name}");
    }
    for name in ["ejercicio10.cpp", "ejercicio1_old.cpp", "ejercicio1/main.cpp"] {
        assert!(!is_named_for(Path::new(name), "ejercicio1"), "{name}");
    }
    assert!(!is_named_for(Path::new("ejercicio1-1.cpp"), "ejercicio11"));
}

#[test]
fn the_shallowest_wins_and_equals_are_reported() {
    assert_eq!(
        entry(&[("a/old/ej1.cpp", ""), ("a/Ej_1.cpp", ""), ("ej1.h", ""), ("main.cpp", MAIN)]),
        "a/Ej_1.cpp"
    );
    assert_eq!(entry(&[("ej1.cpp", ""), ("ej1.py", "")]), "ej1.cpp or ej1.py");
    assert_eq!(entry(&[("a/ej1.cpp", MAIN), ("b/ej1.cpp", MAIN)]), "a/ej1.cpp");
    assert_eq!(
        entry(&[("a/ej1.cpp", MAIN), ("b/ej1.cpp", MAIN), ("b/x.cpp", "")]),
        "a/ej1.cpp or b/ej1.cpp"
    );
}

#[test]
fn a_main_serves_only_with_one_problem_in_play() {
    let files = [("main.cpp", MAIN), ("list.cpp", "// int main() {}"), ("gen.py", "print(1)")];
    assert_eq!(entry(&files), "main.cpp");
    assert_eq!(entry_of(&sources(&files), None, false), "missing");
    assert_eq!(entry(&[("ej2.cpp", MAIN)]), "missing");
    assert_eq!(entry(&[("a.cpp", MAIN), ("b.rs", "fn main() {}")]), "a.cpp or b.rs");
    assert_eq!(entry(&[("a.go", "")]), "a.go");
}

#[test]
fn a_python_program_is_the_file_that_nothing_imports() {
    let guarded = "if __name__ == '__main__':\n    pass\n";
    assert_eq!(
        entry(&[("run.py", "import heap"), ("heap.py", guarded), ("pkg/__init__.py", "")]),
        "run.py"
    );
    assert_eq!(
        entry(&[("run.py", guarded), ("test_run.py", "import run"), ("notes.py", "")]),
        "run.py"
    );
    assert_eq!(entry(&[("a.py", "1"), ("b.py", "2")]), "a.py or b.py");
}

#[test]
fn entry_names_any_file_with_or_without_its_extension() {
    let files = sources(&[
        ("src/Queue.h", ""),
        ("main.cpp", MAIN),
        ("a/x.c", "1"),
        ("b/x.c", "2"),
        ("x.h", ""),
    ]);
    for (wanted, found) in [
        ("queue", "src/Queue.h"),
        ("queue.h", "src/Queue.h"),
        ("b/x", "b/x.c"),
        ("x", "a/x.c or b/x.c"),
        ("stack.h", "missing"),
        ("solution.cpp", "main.cpp"),
    ] {
        assert_eq!(entry_of(&files, Some(wanted), true), found, "{wanted}");
    }
}

#[test]
fn a_lone_file_is_its_own_entry() {
    let desk = Desk::with(&[
        ("a.cpp", "#include \"ej1.cpp\"\n#include \"q.h\"\n"),
        ("ej1.cpp", MAIN),
        ("q.h", ""),
        ("ej2.c", MAIN),
    ]);
    let lone = desk.open("a.cpp").unwrap();
    assert_eq!(entry_of(&lone, None, true), "a.cpp");
    assert_eq!(entry_of(&lone, Some("q.h"), true), "q.h");
    assert_eq!(entry_of(&desk.open("ej2.c").unwrap(), None, true), "missing");
}

#[test]
fn accents_a_copys_number_and_a_folder_name_a_program_too() {
    let among = |files: &[&str]| {
        let files: Vec<_> = files.iter().map(|file| (*file, MAIN)).collect();
        entry_of(&sources(&files), None, false)
    };
    assert_eq!(among(&["Éj1.c"]), "Éj1.c");
    assert_eq!(among(&["ej1 (2).c"]), "ej1 (2).c");
    assert_eq!(among(&["ej1 (2).c", "ej1.c"]), "ej1.c");
    assert_eq!(among(&["ej1/src/main.c", "ej2/main.c"]), "ej1/src/main.c");
    assert_eq!(entry(&[("ej2/main.c", MAIN)]), "missing");
}

#[test]
fn a_class_without_a_main_starts_at_its_user_unless_that_is_another_problems() {
    let start = |user: &str| {
        let main =
            format!("class {user} {{ public static void main(String[] a) {{ new Ej1(); }} }}");
        let files = sources(&[("Ej1.java", "class Ej1 {}"), (&format!("{user}.java"), &main)]);
        files.start_of("Ej1.java", "ej1", &strings(&["ej1", "ej2"]), &extensions())
    };
    assert_eq!(start("Main"), Entry::Found("Main.java".to_owned()));
    assert_eq!(start("Ej2"), Entry::Found("Ej1.java".to_owned()));
}
