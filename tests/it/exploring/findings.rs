use cotejo::results::{Finding, FindingKind, Verdict};

use crate::course::{Course, case_of, lacks, problem_of};

fn places(findings: &Option<Vec<Finding>>) -> Vec<(FindingKind, &str, usize)> {
    let findings = findings.as_ref().expect("they were looked for");
    findings
        .iter()
        .map(|found| (found.kind, found.file.as_deref().unwrap(), found.line.unwrap()))
        .collect()
}

#[test]
fn memory_errors_have_the_students_file_and_line_and_change_no_verdict() {
    if lacks("g++") || lacks("python3") || !cfg!(target_os = "linux") {
        return;
    }
    let course = Course::new();
    course.pair("one/1", "", "1\n");
    let main = "#include <cstdio>\n#include \"..\\util\\Box.h\"\nint main() { std::printf(\"%d\\n\", one()); }\n";
    for (name, body) in [
        ("clean", "int *p = new int(1), n = *p; delete p; return n;"),
        ("leaks", "for (int i = 0; i < 9; i++) new int(i); return 1;"),
        ("dangles", "int *p = new int(1); delete p; volatile int n = *p; return 1;"),
        ("overflows", "volatile int n = 2147483647; n = n + 1; return 1;"),
    ] {
        course.write(&format!("class/{name}/src/one.cpp"), main);
        course.write(
            &format!("class/{name}/util/box.h"),
            format!("inline int one() {{\n{body}\n}}\n"),
        );
    }
    course.write("class/in-c/one.c", "#include <stdio.h>\nint main() {\n  int a[2] = {1, 1}; volatile int i = 2, *p = a;\n  i = p[i]; puts(\"1\");\n}\n");
    course.write("class/in-python/one.py", "print(1)\n");

    let (ran, results) = course.results(&["grade", "class", "--sanitize"]);
    ran.expect(0, &["util/box.h:2"]);
    let memory = |name| places(&problem_of(&results, name).memory);
    assert_eq!(memory("clean"), []);
    assert_eq!(memory("leaks"), [(FindingKind::Leak, "util/box.h", 2)]);
    assert_eq!(memory("dangles"), [(FindingKind::InvalidAccess, "util/box.h", 2)]);
    assert_eq!(memory("overflows"), [(FindingKind::Undefined, "util/box.h", 2)]);
    assert_eq!(memory("in-c"), [(FindingKind::InvalidAccess, "one.c", 4)]);
    assert_eq!(problem_of(&results, "in-python").memory, None);
    assert!(
        results
            .submissions
            .iter()
            .all(|each| case_of(&results, &each.name).verdict == Verdict::Accepted)
    );
}

#[test]
fn forbidden_imports_are_found_in_the_helpers_that_a_program_uses() {
    if lacks("g++") {
        return;
    }
    let course = Course::new();
    course
        .pair("one/1", "", "1\n")
        .write("cotejo.toml", "[defaults]\nallowed_imports = ['cstdio']\n");
    course.write(
        "class/team/one.cpp",
        "#include <cstdio>\n// #include <map>\n#include \"box.h\"\nint main() { puts(one()); }\n",
    );
    course.write("class/team/box.h", "const char *one();\n#include <vector>\n");
    course.write(
        "class/team/box.cpp",
        "#include <list>\nconst char *one() { return \"1\\0#include <set>\"; }\n",
    );
    course.write("class/team/unused.h", "#include <queue>\n");
    let (ran, results) = course.results(&["grade", "class"]);
    ran.expect(0, &["vector", "list"]);
    let forbidden = FindingKind::ForbiddenImport;
    assert_eq!(
        places(&problem_of(&results, "team").imports),
        [(forbidden, "box.cpp", 1), (forbidden, "box.h", 2)]
    );
    assert_eq!(results.submissions[0].score, Some(10.0));
}

#[test]
fn a_rubric_runs_the_search_that_it_needs_and_a_regrade_keeps_it() {
    if lacks("g++") {
        return;
    }
    let course = super::course_with(&["orders-heap-cpp", "orders-second-c-flips-back"]);
    course.pair("orders/1", "1\n1\nI 1 1 true a\n", "1 true a\n");
    let rubric = "[{ name = 'cases', weight = 7 }, { name = 'stress', weight = 3, by = 'stress' }]";
    course.write("cotejo.toml", format!("[problem.orders]\nrubric = {rubric}\n"));
    let grade = || course.results(&["grade", "class", "--seconds", "3"]).1;
    let results = grade();
    assert_eq!(
        results.submissions.iter().map(|each| each.score).collect::<Vec<_>>(),
        [Some(10.0), Some(7.0)]
    );
    assert_eq!(grade(), results);
}
