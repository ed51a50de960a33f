//! What the scanners find in each language.

use super::*;
use crate::submission::{JavaShape, java_shape, opening_includes};

/// `name:line` for each import of the first file and its helpers that `allowed` does not cover.
fn forbidden(files: &[(&str, &str)], allowed: &[&str]) -> String {
    let findings = program(sources(files), files[0].0).forbidden(&strings(allowed));
    let shown: Vec<_> =
        findings.iter().map(|found| format!("{}:{}", found.what, found.line.unwrap())).collect();
    shown.join(" ")
}

#[test]
fn only_a_real_main_counts() {
    for (file, text, expected) in [
        ("a.c", "int\nmain(int argc, char **argv)\n{}", true),
        ("a.cpp", "int n = 1'000; auto main() -> int {}", true),
        ("a.cpp", "#ifdef A\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint main() {}", true),
        ("a.cpp", "#if 0\nit's\n#else\nint main() {}\n#endif", true),
        ("a.cpp", "#if 0\n#if 1\n#endif\nint main() {}\n#endif", false),
        ("a.cpp", "// x \\\nint main() {}", false),
        ("a.cpp", "auto s = R\"x()\"\nint main() {})x\"; /* int main() {} */", false),
        ("a.cpp", "int main(); struct A { void main() {} }; void B::main() {}", false),
        ("A.java", "class A { static public void main(final String... a) {} }", true),
        (
            "A.java",
            "class A { String s = \"\"\"\n\" static void main(String[] a) {}\"\"\"; void main(int x) {} }",
            false,
        ),
        ("a.py", "if __name__==\"__main__\": f()", true),
        ("a.py", "'''\nif __name__ == \"__main__\":\n'''", false),
        ("a.rs", "fn f<'a>(x: &'a str) -> char { '{' } fn main() {}", true),
        ("a.rs", "/* /* */ fn main() {} */ const S: &str = r#\"\" fn main() {}\"#;", false),
    ] {
        assert_eq!(starts(file, text), expected, "{text}");
    }
}

#[test]
fn c_headers_are_judged_in_the_files_that_are_used() {
    let main = "#include <iostream>\n/*\n#include <set>\n*/ # include \\\n<map>\n#include \"vector\"\n#include \"t/list.h\"\n\
                #ifdef _WIN32\n#include <windows.h>\n#endif\n#include <string.h>\nauto s = \"\\\n#include <deque>\";\n";
    let files = [
        ("a.cpp", main),
        ("t/list.h", "#include<queue>\n#include \"../a.cpp\""),
        ("unused.h", "#include <stack>"),
    ];
    assert_eq!(forbidden(&files, &["<iostream>", "string"]), "map:5 vector:6 string.h:11 queue:1");
}

#[test]
fn a_java_wildcard_is_judged_by_what_is_used() {
    let main = "import java.util.*;\nimport java.io.*;\nimport static java.lang.Math.max;\nclass A {\nScanner in; Stack own; // TreeMap\n\
                ArrayList<String> a;\nObject b = new java.util.HashMap<>(), c = java.util.Arrays.asList();\nReader r; }";
    let files = [("A.java", main), ("Stack.java", "import java.util.Vector;\nclass Stack {}")];
    assert_eq!(
        forbidden(&files, &["java.util.Scanner", "java.io"]),
        "java.util.ArrayList:6 java.util.HashMap:7 java.util.Arrays:7 java.util.Vector:1"
    );
    assert_eq!(forbidden(&files, &["java.util.*", "java.io.Reader"]), "");
    let files = [("A.java", "import java.time.*;\nimport java.text.*;")];
    assert_eq!(forbidden(&files, &["java.time.Duration"]), "java.text.*:2");
}

#[test]
fn java_classes_are_found_by_package_and_nearness() {
    let sources = sources(&[
        ("one/Main.java", "import tads.Heap; class Main { Node n; Heap h; util.Io io; Aux aux; }"),
        ("one/Node.java", "class Node {}"),
        ("two/Node.java", "class Node {}"),
        ("one/More.java", "class Aux {}"),
        ("Heap.java", "package tads; public class Heap { Cell c; }"),
        ("Cell.java", "package tads; class Cell {}"),
        ("one/Heap.java", "class Heap {}"),
        ("util/Io.java", "package util; public class Io {}"),
    ]);
    let used = Vec::from_iter(program(sources, "one/Main.java").files.keys().cloned()).join(" ");
    assert_eq!(used, "Cell.java Heap.java one/Main.java one/More.java one/Node.java util/Io.java");
}

#[test]
fn python_modules_are_the_systems_unless_the_submission_has_them() {
    let main = "import sys, os.path as p, heap # import re\nfrom collections import (deque,\n  Counter as C)\n\
                s = 'import json'\ndef f():\n    yield from g\n    import bisect\nfrom math import *\n__import__('queue')";
    let files = [("a.py", main), ("heap.py", "from __future__ import annotations\nimport heapq")];
    assert_eq!(
        forbidden(&files, &["sys", "os", "collections.deque"]),
        "collections:2 bisect:7 math:8 queue:9 heapq:2"
    );
    assert_eq!(forbidden(&[("a.py", "from collections import deque")], &["collections.deque"]), "");
}

#[test]
fn rust_paths_are_expanded() {
    let main = "use std::{io::{self, Read}, collections::{\nHashMap as M, BTreeSet,}};\nmod b;\n\
                fn main() { std::mem::size_of::<u8>(); } // std::fs";
    let files = [("a.rs", main), ("b.rs", "fn f() { std::collections::BinaryHeap::<u8>::new(); }")];
    assert_eq!(
        forbidden(&files, &["std::io", "std::collections::BTreeSet"]),
        "std::collections::HashMap:2 std::mem::size_of:4 std::collections::BinaryHeap:1"
    );
}

#[test]
fn opening_includes_stop_at_anything_else() {
    for (source, expected) in [
        (
            "/* a\n*/\n#include <iostream> // b\n\n # include<bits/stdc++.h>\nint x;\n#include <map>",
            "iostream bits/stdc++.h",
        ),
        ("#define NDEBUG\n#include <cassert>", ""),
        ("#include <a>\n#include \"b\"\n#include <c>", "a"),
        ("#include <a>\n// \\\n#include <b>\n", "a"),
        ("#include <a> int x;\n", ""),
        ("#include </a>\n", ""),
        ("#include <a/../../b>\n", ""),
    ] {
        assert_eq!(opening_includes(source).join(" "), expected, "{source}");
    }
}

#[test]
fn java_shape_prefers_the_public_types_main() {
    let source = "package ej1.a; // package b;\nclass First { public static void main(String[] a) { class Local {} } }\n\
                  public @SuppressWarnings({\"x\"}) final class Outer<T> { Object o = Outer.class; enum E { A {}, B }\n\
                  static class Inner { public static void main(String args[]) {} } }\nrecord P(int x) {} interface I {}";
    let expected = JavaShape {
        package: Some("ej1.a".into()),
        public_type: Some("Outer".into()),
        types: strings(&["First", "Outer", "P", "I"]),
        main_class: Some("Outer$Inner".into()),
        ..JavaShape::default()
    };
    assert_eq!(java_shape(source, "First.java"), expected);
    assert_eq!(
        java_shape("class A { public class B {} }", "A.java"),
        JavaShape { types: strings(&["A"]), ..JavaShape::default() }
    );
}
