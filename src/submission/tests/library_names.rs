//! Names of the C and C++ libraries that are used without their header.

use super::{program, sources, strings};

const START: &str = "#include <iostream>\n#include <string>\nusing namespace std;\n";

/// Each finding as `header:name`, for a program that may include `allowed`.
fn found(files: &[(&str, &str)], allowed: &[&str]) -> String {
    let findings = program(sources(files), files[0].0).forbidden(&strings(allowed));
    let mut all: Vec<_> = (findings.into_iter())
        .map(|it| format!("{}:{}", it.what, it.name.unwrap_or_default()))
        .collect();
    all.sort();
    all.join(" ")
}

fn in_course(code: &str) -> String {
    found(&[("a.cpp", &format!("{START}{code}"))], &["iostream", "string", "cstring"])
}

#[test]
fn a_name_counts_as_its_header() {
    for (code, expected) in [
        ("int f(int* a) { return *std::lower_bound(a, a + 3, 1); }", "algorithm:lower_bound"),
        ("void f(int* a) { sort(a, a + 3); }", "algorithm:sort"),
        ("int f(int a) { return 2 * max(a, 1); }", "algorithm:max"),
        ("void f(int a) { if (a > min(a, 1)) g(); }", "algorithm:min"),
        ("void f(int a) { cout << 2 * ::std::max(a, 1); }", "algorithm:max"),
        ("void f(const vector<int>& a);", "vector:vector"),
        ("void f(F g) { while (max(g(1)(2), 1)) { g(); } }", "algorithm:max"),
        ("using std::pair;", "utility:pair"),
        ("void f() { stringstream line; }", "sstream:stringstream"),
        ("int a = INT_MAX; double b = sqrt(2);", "climits:INT_MAX cmath:sqrt"),
        ("int max(int, int); int a = std::max(1, 2);", "algorithm:max"),
    ] {
        assert_eq!(in_course(code), expected, "{code}");
    }
}

#[test]
fn a_students_own_name_is_no_finding() {
    for code in [
        "template <class T> class vector { vector(); ~vector(); }; vector<int> a;",
        "template <class T> struct queue; queue<int>* a;",
        "void sort(int* a); void f() { sort(0); }",
        "Node* find(int key); void f() { find(1); }",
        "List<int> merge(int a); void f() { merge(1); }",
        "template <class T = int> T* find(T key); void f() { find(1); }",
        "template <class T = int> static T* find(T key); void f() { find(1); }",
        "struct A { int& min() { return min(); } };",
        "Node* const merge(Node* a) { return merge(a); }",
        "__attribute__((pure)) static int* search(int (*f)(int)) { return search(f); }",
        "struct A { decltype(a) min() const { return min(); } };",
        "int a = 1, count(0);",
        "void f(bool (*less)(int, int), Fn hash) { less(hash(1), 2); }",
        "void f(Fn& hash) { hash(1); }",
        "auto max = [](int a) { return a; }; int b = max(1);",
        "#define max(a, b) a\nint b = max(1, 2);",
        "typedef int set; set a;",
        "using list = Own; list a;",
        "void f() { a.sort(); b->find(1); Own::merge(2); Own<int>::fill(3); }",
        "const int INT_MAX = 1; int a = INT_MAX;",
        "// sort(a)\nconst char* a = \"std::sort(a)\";\n#if 0\nvector<int> b;\n#endif",
    ] {
        assert_eq!(in_course(code), "", "{code}");
    }
    let main = format!("{START}#include \"own.h\"\nvoid f() {{ queue<int> q; sort(q); }}");
    let own = "template <class T> class queue {};\nvoid sort(queue<int>& q);";
    assert_eq!(found(&[("a.cpp", &main), ("own.h", own)], &["iostream", "string"]), "");
    assert_eq!(found(&[("a.cpp", "void f() { sort(1); }")], &[]), "");
}

#[test]
fn what_an_allowed_header_provides_is_no_finding() {
    let code = "void f(string a) { getline(cin, a); swap(a, a); std::hash<string>()(to_string(strlen(\"\"))); }";
    assert_eq!(in_course(code), "");
    for (code, allowed) in [
        ("std::pair<int, int> a;", "map"),
        ("int a = abs(1);", "<cmath>"),
        ("int a = sqrt(1);", "math.h"),
        ("std::vector<int> a;", "bits/stdc++.h"),
    ] {
        assert_eq!(found(&[("a.cpp", code)], &[allowed]), "", "{code}");
        assert_ne!(found(&[("a.cpp", code)], &["iostream"]), "", "{code}");
    }
}

#[test]
fn a_header_is_reported_once_and_in_the_programs_language() {
    assert_eq!(in_course("#include <vector>\nvector<int> a;"), "vector:");
    assert_eq!(found(&[("a.c", "int main() { qsort(0); sort(0); }")], &[]), "stdlib.h:qsort");
}
