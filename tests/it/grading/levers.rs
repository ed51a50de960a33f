//! Speed never changes a result.

use cotejo::results::Results;
use cotejo::results::Verdict::{Accepted, CompileError, RuntimeError, WrongAnswer};

use super::{C_OK, course, expect, grade, java, judge};
use crate::course::{Course, lacks};

/// Everything that was found, less the measurements.
fn findings(mut results: Results) -> String {
    let problems = results.submissions.iter_mut().flat_map(|submission| &mut submission.problems);
    for case in problems.flat_map(|problem| &mut problem.cases) {
        (case.cpu_ms, case.wall_ms, case.memory_kib) = (0.0, 0.0, 0);
    }
    format!("{:#?}", results.submissions)
}

fn with_cases(count: usize) -> Course {
    let course = course("");
    for case in 2..=count {
        course.pair(&format!("p/{case}"), case.to_string(), "ok");
    }
    course
}

/// Whether some cache entry holds all of `marks`, which shows that a lever engaged.
fn has_cached(course: &Course, marks: &[&str]) -> bool {
    let entries = walkdir::WalkDir::new(course.beside("cache")).into_iter().flatten();
    let holds = |bytes: &[u8], mark: &str| memchr::memmem::find(bytes, mark.as_bytes()).is_some();
    let mut contents = entries.flat_map(|entry| std::fs::read(entry.path()));
    contents.any(|bytes| marks.iter().all(|mark| holds(&bytes, mark)))
}

/// Reads a file larger than stdio's buffer, with every byte value, by turns through `cin` and stdio.
const MIXED_INPUT: &str = r#"
    FILE *file = fopen("bytes", "w");
    for (int i = 0; i < 20000; i++) fputc(i % 256, file);
    fclose(file);
    if (!freopen("bytes", "r", stdin)) return 1;
    for (int i = 0; i < 20000; i++) {
        if (std::cin.peek() != i % 256) return 2;
        if (i % 3 == 0 && (std::cin.get() != i % 256 || !std::cin.unget())) return 3;
        if (i % 7 == 0 && (ungetc('x', stdin) != 'x' || std::cin.peek() != 'x' || std::cin.get() != 'x')) return 4;
        if ((i % 2 ? getchar() : std::cin.get()) != i % 256) return 5;
    }
    if (std::cin.peek() == EOF && std::cin.eof() && feof(stdin)) std::cout << "ok";
"#;

/// Makes the same random calls on `cin` and on a file stream, which no lever touches, over awkward words.
const SAME_AS_A_FILE_STREAM: &str = r#"
#include <iostream>
#include <fstream>
#include <string>
struct Commas : std::numpunct<char> {
    char do_thousands_sep() const { return '7'; }
    std::string do_grouping() const { return "\1"; }
};
std::string trace(std::istream &in) {
    std::locale commas(std::locale::classic(), new Commas);
    std::string seen, word;
    srand(2);
    for (int number = 7; !in.eof(); seen += std::to_string(in.rdstate()) + word + std::to_string(number)) {
        in.clear();
        switch (rand() % 12) {
        case 0: in >> std::hex >> number >> std::dec; break;
        case 1: in.width(2); in >> word; break;
        case 2: std::getline(in, word); break;
        case 3: in >> std::noskipws >> word >> std::skipws; break;
        case 4: if (in >> word && in.good() && word.size() < 9) seen += in.peek(); break;
        case 8: in.imbue(rand() % 2 ? commas : std::locale::classic()); break;
        case 5: case 6: case 7: in >> word; break;
        default: in >> number;
        }
    }
    return seen;
}
int compare() {
    std::string words[] = {"0", "007", "-5", "+5", "12abc", "999999999", "2147483648", "1.5", "año", "-", std::string(200, 'x')};
    std::ofstream out("words");
    for (int i = 0; i < 20000; i++) out << " \t\n\r\v\f  "[rand() % 8] << (i % 5 ? "" : " ") << words[rand() % 11];
    out.close();
    std::ifstream file("words");
    std::string expected = trace(file);
    if (freopen("words", "r", stdin) && expected.size() > 100000 && trace(std::cin) == expected) std::cout << "ok";
    return 0;
}"#;

#[test]
fn in_cpp() {
    if lacks("g++") {
        return;
    }
    let course = with_cases(40);
    let program = |top: &str, main: &str| format!("{top}\nint main() {{ {main} }}\n");
    let (iostream, ok) = ("#include <iostream>", "std::cout << \"ok\";");
    // First in the class, so that it is the one for which the shared header is made.
    course.write("class/a-poisoner/iostream", "#define POISON\n");
    course.write("class/a-poisoner/wchar.h", "#define POISON\n");
    let clean = format!("{iostream}\n#ifdef POISON\n#error poisoned\n#endif");
    let own_strlen = "#include <stdio.h>\nint strlen(char *text) { return 1; }\nint main(void) { puts(\"ok\"); }";
    let early_macro = format!("#define _GLIBCXX_ASSERTIONS\n{iostream}");
    let results = judge(
        &course,
        &[
            ("a-poisoner/p.cpp", program(iostream, ok), Accepted),
            ("clean.cpp", program(&clean, ok), Accepted),
            ("mixes-cin-and-stdio.cpp", program(iostream, MIXED_INPUT), Accepted),
            (
                "reads-like-the-library.cpp",
                program(SAME_AS_A_FILE_STREAM, "return compare();"),
                Accepted,
            ),
            ("forgets.cpp", program(iostream, "return INT_MAX;"), CompileError),
            ("no-iostream.cpp", program("#include <cstdio>", ok), CompileError),
            (
                "macro.cpp",
                program(&early_macro, &format!("std::string s; {ok} return s[9];")),
                RuntimeError,
            ),
            ("own-strlen.c", own_strlen.into(), Accepted),
            ("throws.cpp", program(iostream, "throw std::runtime_error(\"empty\");"), RuntimeError),
            (
                "undefined.cpp",
                program(&format!("{iostream}\nint f();"), "return f();"),
                CompileError,
            ),
            ("wrong.cpp", program(iostream, "std::cout << 1.0 / 3;"), WrongAnswer),
        ],
    );
    assert!(has_cached(&course, &["opening.h.gch"]));
    assert_eq!(has_cached(&course, &["quick_input.o"]), cfg!(target_os = "linux"));
    assert_eq!(has_cached(&course, &["\"standalone\":true"]), cfg!(target_os = "linux"));
    let found = findings(results);
    for flags in [
        ["--without", "precompiling,namespaces", "--jobs", "1"],
        ["--without", "static-linking,scoped-signals", "--jobs", "7"],
        ["--without", "fast-linker,quick-input", "--jobs", "2"],
    ] {
        assert_same(&found, &findings(grade(&course, &flags)), &flags);
    }
}

#[test]
fn in_java() {
    if lacks("javac") {
        return;
    }
    let course = with_cases(5);
    let right = "if (new Scanner(System.in).nextInt() > 0) System.out.println(\"ok\");";
    let results = judge(
        &course,
        &[
            ("right.java", java("", right), Accepted),
            ("throws.java", java("", "new ArrayList<String>().get(0);"), RuntimeError),
            ("wrong.java", java("", "Warm warm;"), CompileError),
        ],
    );
    assert!(has_cached(&course, &["classes.jsa\0"]));
    let flags = ["--without", "precompiling,quick-jit"];
    assert_same(&findings(results), &findings(grade(&course, &flags)), &flags);
}

#[test]
fn many_threads_write_and_start_programs_at_once() {
    if lacks("gcc") {
        return;
    }
    let (course, names) = (course(""), (0..200).map(|team| format!("team-{team}")));
    judge(&course, &[("first/p.c", C_OK, Accepted)]);
    // Copies share the first one's build, so each only writes its program out and starts it.
    for name in names.clone() {
        course.write(&format!("class/{name}/p.c"), C_OK);
    }
    let results = grade(course.pair("p/1", "8", "ok"), &["--jobs", "32"]);
    expect(&results, names.map(|name| (name, Accepted)));
}

#[track_caller]
fn assert_same(with: &str, without: &str, flags: &[&str]) {
    let difference = similar::TextDiff::from_lines(with, without);
    assert!(with == without, "{flags:?}:\n{}", difference.unified_diff());
}
