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

/// Whether some cache entry holds all of `marks`, which shows that an optimisation was used.
fn has_cached(course: &Course, marks: &[&str]) -> bool {
    let entries = walkdir::WalkDir::new(course.beside("cache")).into_iter().flatten();
    let holds = |bytes: &[u8], mark: &str| memchr::memmem::find(bytes, mark.as_bytes()).is_some();
    let mut contents = entries.flat_map(|entry| std::fs::read(entry.path()));
    contents.any(|bytes| marks.iter().all(|mark| holds(&bytes, mark)))
}

fn links_statically() -> bool {
    cfg!(target_os = "linux") && ["ld.gold", "ld.mold"].iter().any(|it| which::which(it).is_ok())
}

/// Programs that can tell how they were linked or started, as one with a memory error can.
#[cfg(target_os = "linux")]
fn sensitive_programs() -> [(&'static str, String); 4] {
    let when = |holds: &str| {
        super::cpp("#include <sys/auxv.h>", &format!("puts({holds} ? \"ok\" : \"no\");"))
    };
    let own_strlen =
        "#include <iostream>\nint strlen;\nint main() { std::cin >> strlen; std::cout << \"ok\"; }";
    [
        ("needs-dynamic", when("getauxval(AT_BASE)")),
        ("needs-small-pages", when("!getenv(\"GLIBC_TUNABLES\")")),
        ("own-strlen", own_strlen.to_owned()),
        ("needs-static", when("!getauxval(AT_BASE)")),
    ]
}

#[test]
#[cfg(target_os = "linux")]
fn what_passes_the_plain_command_passes_whatever_the_filter_jobs_or_cache() {
    if lacks("g++") {
        return;
    }
    let (course, mut verdicts) = (with_cases(41), Vec::new());
    for (name, source) in sensitive_programs() {
        course.write(&format!("class/{name}.cpp"), source);
        let script =
            format!("g++ -O2 -std=c++17 -w class/{name}.cpp -o plain && ./plain < cases/p/1.in");
        let plain = course.program("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(plain.stdout.trim_ascii() == b"ok", name != "needs-static");
        verdicts.push((
            name,
            if name != "needs-static" || links_statically() { Accepted } else { WrongAnswer },
        ));
    }
    for flags in [
        &["--filter", "p/7"][..],
        &["--jobs", "5"],
        &[],
        &["--no-cache", "--jobs", "1"],
        &["--no-cache", "--filter", "p/7"],
    ] {
        expect(&grade(&course, flags), verdicts.clone());
    }
}

#[test]
fn java_joins_strings_and_compiles_as_the_plain_command_does() {
    if lacks("javac") {
        return;
    }
    // Which list is printed depends on how javac joins strings.
    let main = "List<Integer> list = new ArrayList<>(Arrays.asList(1, 2));\
        System.out.println(list + \" \" + list.remove(0));\
        System.out.println(System.getProperty(\"java.vm.info\").contains(\"emulated-client\"));";
    let course = course("");
    course.write("class/team/Main.java", java("", main));
    let script = "mkdir plain && javac -d plain class/team/Main.java && java -cp plain Main";
    let plain = course.program("sh").args(["-c", script]).output().unwrap();
    assert!(plain.status.success());
    expect(&grade(course.pair("p/1", "", plain.stdout), &[]), [("team", Accepted)]);
}

#[test]
fn in_cpp() {
    if lacks("g++") {
        return;
    }
    let course = with_cases(3);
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
    assert_eq!(has_cached(&course, &["\"standalone\":true"]), links_statically());
    let found = findings(results);
    for flags in [
        ["--without", "precompiling,namespaces", "--jobs", "1"],
        ["--without", "static-linking,scoped-signals", "--jobs", "7"],
        ["--without", "fast-linker,huge-pages", "--jobs", "2"],
    ] {
        assert_same(&found, &findings(grade(&course, &flags)), &flags);
    }
}

#[test]
fn in_java() {
    if lacks("javac") {
        return;
    }
    let course = with_cases(2);
    // Enough submissions for the compiler's classes to be worth preparing.
    for empty in 0..12 {
        course.write(&format!("class/empty-{empty}/notes.txt"), "");
    }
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
