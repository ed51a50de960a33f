//! Programs that work on the student's machine: each gets a hint that names the cause, and its near miss.

use cotejo::results::SecondTry::{self, *};
use cotejo::results::{Habit, Hint, ProblemResult, Results, Rubric};

use super::grade;
use crate::course::{Course, Ran, lacks, problem_of};

const CPP: &str = "#include <iostream>\nusing namespace std;\n";
const C: &str = "#include <stdio.h>\n";
const C_SUM: &str = r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#;

/// A course whose problem, `p`, is to add two numbers.
fn sums(config: &str) -> Course {
    let course = Course::new();
    course.write("cotejo.toml", config).pair("p/1", "2\n3\n", "5\n").pair("p/2", "40\n2\n", "42\n");
    course
}

fn graded(course: &Course, programs: &[(&str, String)]) -> Results {
    for (path, source) in programs {
        course.write(&format!("class/{path}"), source);
    }
    grade(course, &[])
}

fn hints(problem: &ProblemResult) -> Vec<Hint> {
    match problem.build_failure() {
        Some(failure) => failure.hints.clone(),
        None => problem.cases[0].evidence.as_ref().unwrap().hints.clone(),
    }
}

/// Asserts that a submission scores 0 and would score 10 with exactly `tries`, and gives its hints.
#[track_caller]
fn near_miss(results: &Results, name: &str, tries: &[SecondTry]) -> Vec<Hint> {
    let problem = problem_of(results, name);
    let misses = problem.near_misses(&Rubric::default());
    assert_eq!(misses.iter().map(|miss| miss.tries).collect::<Vec<_>>(), [tries], "{problem:#?}");
    assert_eq!(problem.score, Some(0.0), "{name}");
    assert_eq!(results.problems[0].would_score(problem, tries), Some(10.0), "{name}");
    hints(problem)
}

fn header(name: &str) -> Hint {
    Hint::Habit(Habit::WindowsHeader(name.into()))
}

fn name(name: &str) -> Hint {
    Hint::Habit(Habit::WindowsName(name.into()))
}

#[test]
fn c_written_for_windows() {
    if lacks("gcc") {
        return;
    }
    let sized = r#"char a[9], b[9]; int n; scanf_s("%8s %d", a, 9, &n);
        strcpy_s(b, 9, a); puts(itoa(atoi(b) + n, a, 10));"#;
    let wide = r#"long long a = 0, b = 0; scanf("%I64d %I64d", &a, &b); printf("%I64d\n", a + b);"#;
    let flush = r#"int a, b; char c; fflush(stdin); scanf("%d", &a); fflush (stdin); scanf("%c", &c);
        ungetc(c, stdin); scanf("%d", &b); printf("%d\n", c == '\n' ? 0 : a + b);"#;
    let libraries = "#include <stdlib.h>\n#include <string.h>\n";
    let results = graded(
        &sums(""),
        &[
            ("conio.c", format!("{C}#include <conio.h>\nint main() {{ {C_SUM} getch(); }}")),
            ("sized.c", format!("{C}{libraries}int main() {{ {sized} }}")),
            ("void.c", format!("{C}void main() {{ {C_SUM} }}")),
            ("wide.c", format!("{C}int main() {{ {wide} }}")),
            ("flush.c", format!("{C}int main() {{ {flush} }}")),
        ],
    );
    assert_eq!(near_miss(&results, "conio", &[Windows]), [header("conio.h")]);
    let sized = near_miss(&results, "sized", &[Windows]);
    assert!(
        ["scanf_s", "strcpy_s", "itoa"].iter().all(|it| sized.contains(&name(it))),
        "{sized:?}"
    );
    for (submission, habit) in
        [("void", Habit::VoidMain), ("wide", Habit::I64Format), ("flush", Habit::FlushStdin)]
    {
        assert_eq!(near_miss(&results, submission, &[Windows]), [Hint::Habit(habit)]);
    }
}

#[test]
fn cpp_written_for_windows() {
    if lacks("g++") {
        return;
    }
    let lines = "#include <cstdio>\n#include <cstdlib>\n#include <Windows.h>\nvoid main(int, char **) { \
        char a[9], b[9]; gets(a); gets(b); Sleep(9); printf(\"%d\", atoi(a) + atoi(b)); return; }";
    let studio = "#include \"stdafx.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    let contest = format!(
        "{C}int main() {{\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n{C_SUM} }}"
    );
    let results = graded(
        &sums(""),
        &[
            ("lines.cpp", lines.into()),
            ("studio/P/P/P.cpp", studio.into()),
            (
                "studio/P/P/stdafx.h",
                "#include \"targetver.h\"\n#include <stdio.h>\n#include <tchar.h>\n".into(),
            ),
            ("studio/P/P/targetver.h", "#include <SDKDDKVer.h>\n".into()),
            ("studio/P/P/stdafx.cpp", "#include \"stdafx.h\"\n".into()),
            ("contest.cpp", contest),
        ],
    );
    let wanted = [header("Windows.h"), name("gets"), Hint::Habit(Habit::VoidMain)];
    assert_eq!(near_miss(&results, "lines", &[Windows]), wanted);
    assert_eq!(
        near_miss(&results, "studio", &[Windows]),
        [header("SDKDDKVer.h"), header("tchar.h")]
    );
    assert_eq!(problem_of(&results, "contest").score, Some(10.0));
}

#[test]
fn letters_in_windows_1252() {
    if lacks("g++") {
        return;
    }
    let course = Course::new();
    course.pair("p/1", "", "año\n");
    course.write(
        "class/mixed.cpp",
        b"// c\xF3digo\n#include <cstdio>\nint main() { puts(\"a\xC3\xB1o\"); }",
    );
    course.write(
        "class/array.cpp",
        b"#include <cstdio>\nint main() { char s[4] = \"a\xF1o\"; puts(s); }",
    );
    let results = grade(&course, &[]);
    assert_eq!(problem_of(&results, "mixed").score, Some(10.0));
    assert_eq!(near_miss(&results, "array", &[Windows]), [Hint::Habit(Habit::OneByteLetters)]);
}

#[test]
fn other_dialects() {
    if ["gcc", "g++"].into_iter().any(lacks) {
        return;
    }
    let older = "int data[2], size = 2;\nint main() { for (int i = 0; i < size; i++) cin >> data[i]; cout << data[0] + data[1]; }";
    let newer = r#"int main() { int a, b; cin >> a >> b; if (string("ab").starts_with("a")) cout << a + b; }"#;
    let lenient = "struct S { int S::add(int a, int b) { return a + b; } };\nint main() { int a, b; cin >> a >> b; cout << S().add(a, b); }";
    let results = graded(
        &sums(""),
        &[
            ("named.c", format!("{CPP}int main() {{ int a, b; cin >> a >> b; cout << a + b; }}")),
            ("older.cpp", format!("{CPP}{older}")),
            ("newer.cpp", format!("{CPP}{newer}")),
            ("lenient.cpp", format!("{CPP}{lenient}")),
        ],
    );
    for (submission, habit) in [
        ("named", Habit::CppInCFile),
        ("older", Habit::Standard("C++14".into())),
        ("newer", Habit::Standard("C++20".into())),
        ("lenient", Habit::NonStandard),
    ] {
        assert_eq!(near_miss(&results, submission, &[Dialect]), [Hint::Habit(habit)]);
    }
}

#[test]
fn input_and_output_that_work_at_a_console() {
    if ["g++", "javac", "python3"].into_iter().any(lacks) {
        return;
    }
    let java = |main: &str| {
        super::java("static int next() { return new Scanner(System.in).nextInt(); }", main)
    };
    let mixed = r#"int main() { ios::sync_with_stdio(false); int a, b = 0; cin >> a; scanf("%d", &b); cout << a + b; }"#;
    let judged = r#"if (System.getProperty("ONLINE_JUDGE") == null) return;
        Scanner in = new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt());"#;
    let results = graded(
        &sums(""),
        &[
            ("scanners.java", java("System.out.println(next() + next());")),
            ("contest.java", java(judged)),
            ("streams.cpp", format!("{C}{CPP}{mixed}")),
            ("asks.py", "print(int(input('First: ')) + int(input('Second: ')))".into()),
            ("waits.py", "print(int(input()) + int(input()))\ninput()".into()),
            (
                "both.py",
                "print(int(input('a: ')) + int(input('b: ')))\ninput('Press Enter')".into(),
            ),
        ],
    );
    assert_eq!(
        near_miss(&results, "scanners", &[TypedInput]),
        [Hint::Habit(Habit::SeveralReaders)]
    );
    assert_eq!(problem_of(&results, "contest").score, Some(10.0));
    assert_eq!(
        near_miss(&results, "streams", &[TypedInput]),
        [Hint::Habit(Habit::UnsyncedStreams)]
    );
    near_miss(&results, "asks", &[Prompts]);
    assert_eq!(near_miss(&results, "waits", &[CrashAfterAnswer]), [Hint::ReadPastEnd]);
    assert_eq!(near_miss(&results, "both", &[Prompts, CrashAfterAnswer]), [Hint::ReadPastEnd]);
}

#[test]
fn printf_beside_an_unsynced_cout_is_not_blamed_on_ties() {
    if lacks("g++") {
        return;
    }
    let course = Course::new();
    course.pair("p/1", "", "sum\n5\n");
    let main = r#"int main() { ios::sync_with_stdio(false); printf("sum\n"); cout << "5\n"; }"#;
    let results = graded(&course, &[("streams.cpp", format!("{C}{CPP}{main}"))]);
    assert_eq!(
        near_miss(&results, "streams", &[TypedInput]),
        [Hint::Habit(Habit::UnsyncedStreams)]
    );
}

#[test]
fn second_tries_combine_and_a_regrade_repeats_none() {
    if lacks("g++") {
        return;
    }
    let fragile = "#ifdef __OPTIMIZE__\n*(volatile int *)0 = 0;\n#endif\n";
    let main = format!(
        r#"int main() {{ int a = INT_MAX, b; cin >> a >> b;
        {fragile} cout << " " << a + b; }}"#
    );
    let silent = "int show(int n) { cout << n << endl; }\nint main() { int a, b; cin >> a >> b; show(a + b); }";
    let course = sums("[defaults]\ntime = '1s'");
    let results = graded(
        &course,
        &[("all.cpp", format!("{CPP}{main}")), ("silent.cpp", format!("{CPP}{silent}"))],
    );
    let hints = near_miss(&results, "all", &[Spacing, MissingHeader, Optimisation]);
    assert_eq!(hints, [Hint::MissingHeader("climits".into())]);
    let [warning] = &problem_of(&results, "silent").warnings[..] else { panic!("{results:#?}") };
    assert_eq!((warning.line, warning.message.contains("return")), (3, true));

    // Every build and every run adds to the cache.
    let cache = || {
        let files = walkdir::WalkDir::new(course.beside("cache")).sort_by_file_name();
        let files = files.into_iter().flatten().filter(|it| it.file_type().is_file());
        files.map(|it| (it.metadata().unwrap().len(), it.into_path())).collect::<Vec<_>>()
    };
    let before = cache();
    assert_eq!(grade(&course, &[]).submissions, results.submissions);
    assert_eq!(cache(), before);
}

#[test]
fn a_crash_gets_its_line_and_no_false_hint() {
    if lacks("g++") {
        return;
    }
    let read = "int main() { int a, b; cin >> a >> b;\n";
    let results = graded(
        &sums(""),
        &[
            ("null.cpp", format!("{CPP}{read}int *p = a ? nullptr : &b;\ncout << *p; }}")),
            ("thrown.cpp", format!("{CPP}{read}string s;\ncout << s.at(a); }}")),
            ("typo.cpp", format!("#include <iostream>\n{}", "int main() { return find(1); }")),
        ],
    );
    for submission in ["null", "thrown"] {
        let problem = problem_of(&results, submission);
        let [Hint::CrashSite(site)] = &hints(problem)[..] else { panic!("{problem:#?}") };
        assert_eq!((site.file.clone(), site.line), (Some(format!("{submission}.cpp")), Some(5)));
        assert_eq!(problem.near_misses(&Rubric::default()), []);
    }
    // `<algorithm>` has a `find`, but including it fixes nothing.
    assert_eq!(hints(problem_of(&results, "typo")), []);
}

#[test]
fn the_string_functions_of_windows() {
    if lacks("gcc") {
        return;
    }
    let checks = r#"char s[] = "aB1z"; if (strcmp(strupr(strrev(s)), "Z1BA") || strcmp(strlwr(s), "z1ba")) return 0;"#;
    let source = format!("{C}#include <string.h>\nint main() {{ {checks} {C_SUM} }}");
    let results = graded(&sums(""), &[("strings.c", source)]);
    assert!(near_miss(&results, "strings", &[Windows]).contains(&name("strrev")));
}

#[test]
fn python_knows_that_it_is_judged() {
    if lacks("python3") {
        return;
    }
    let source =
        "import os\nif 'ONLINE_JUDGE' in os.environ:\n    print(int(input()) + int(input()))";
    let results = graded(&sums(""), &[("contest.py", source.into())]);
    assert_eq!(problem_of(&results, "contest").score, Some(10.0));
}

#[test]
fn a_forgiven_optimisation_is_tried_without_a_warning_or_a_crash() {
    if lacks("gcc") {
        return;
    }
    let source = format!("{C}int main() {{\n#ifndef __OPTIMIZE__\n{C_SUM}\n#endif\n}}");
    let course = sums("[defaults]\nforgive = { optimisation = '50%' }");
    assert_eq!(problem_of(&graded(&course, &[("quiet.c", source)]), "quiet").score, Some(5.0));
}

#[test]
fn reports_for_ci_tell_of_near_misses() {
    if lacks("python3") {
        return;
    }
    let course = sums("");
    course.write("p.py", "print(int(input('Enter a: ')) + int(input()))");
    let mut command = course.command(&["test", "p.py", "--junit", "junit.xml"]);
    let ran: Ran = command.env("GITHUB_ACTIONS", "true").output().unwrap().into();
    ran.expect(1, &["::warning file=p.py,title=p%3A near miss"]);
    assert_eq!(course.read("junit.xml").matches("near miss: prompts").count(), 1);
}
