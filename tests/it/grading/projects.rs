//! Projects as students leave them: old copies, other exercises, and folders that only their IDE searched.

use cotejo::results::Verdict::{Accepted, CompileError};
use cotejo::results::{Decided, Note};

use super::{course, cpp, java, judge};
use crate::course::{lacks, problem_of};

#[test]
fn no_old_copy_of_a_helper_is_linked() {
    if lacks("g++") {
        return;
    }
    let says = |word: &str| format!("const char *word() {{ return \"{word}\"; }}\n");
    let (course, right, stale) = (course(""), says("ok"), says("stale"));
    let with_a_test = format!("{right}#ifdef TEST\nint main() {{}}\n#endif\n");
    let teams = [
        ("folder", [("src/word.cpp", &*right), ("old/word.cpp", &stale)], Accepted),
        ("copied", [("words.cpp", &right), ("words - copia.cpp", &stale)], Accepted),
        ("numbered", [("word.cpp", &right), ("word (1).cpp", &stale)], Accepted),
        ("broken", [("word.cpp", "int broken("), ("viejo/word.cpp", &right)], CompileError),
        ("tested", [("word.cpp", &with_a_test), ("old/word.cpp", &stale)], Accepted),
        ("same", [("a/word.cpp", &right), ("b/word.cpp", &right)], Accepted),
        ("prefixed", [("impl.cpp", &right), ("Copia de impl.cpp", &stale)], Accepted),
        ("renamed", [("impl.cpp", &right), ("old/word.cpp", &stale)], Accepted),
        ("emptied", [("word.cpp", ""), ("word_backup2.cpp", &right)], CompileError),
        ("farther", [("word.cpp", "int broken("), ("ej2/word.cpp", &right)], CompileError),
        ("drafted", [("draft.cpp", &stale), ("impl.cpp", &right)], Accepted),
        ("replaced", [("word.cpp", "int broken("), ("word_v1.cpp", &right)], Accepted),
        ("tied", [("v1/word.cpp", &stale), ("v2/word.cpp", &right)], Accepted),
    ];
    for (team, helpers, _) in &teams {
        course.write(&format!("class/{team}/word.h"), "const char *word();\n");
        for (path, text) in helpers {
            course.write(&format!("class/{team}/{path}"), text);
        }
    }
    course.write("class/farther/ej2/main.cpp", "int main() {}");
    let entries = teams.each_ref().map(|(team, ..)| format!("{team}/p.cpp"));
    let main = cpp("#include \"word.h\"", "getchar(); puts(word());");
    let programs: Vec<_> =
        entries.iter().zip(&teams).map(|(entry, team)| (&**entry, &main, team.2)).collect();
    let results = judge(&course, &programs);
    let (file, others) = ("p.cpp + v2/word.cpp".into(), vec!["p.cpp + v1/word.cpp".into()]);
    assert_eq!(
        problem_of(&results, "tied").notes[0],
        Note::Chosen { file, others, by: Decided::OnlyOnePasses }
    );
}

#[test]
fn an_include_may_start_at_the_projects_root() {
    if lacks("g++") {
        return;
    }
    let course = course("[problem.p]\nallowed_imports = ['cstdio', 'string.h']");
    let main = |name: &str| {
        format!(
            "#include <cstdio>\n#include \"string.h\"\n#include \"{name}\"\nint main() {{ puts(WORD + strlen(\"\")); }}"
        )
    };
    for header in ["case/tads", "slash/tads", "wrapped/proyecto/tads", "blocks/include"] {
        course.write(&format!("class/{header}/Word.h"), "#define WORD \"ok\"\n");
    }
    course.write("class/blocks/include/string.h", "#error the student's own");
    let results = judge(
        &course,
        &[
            ("case/src/p.cpp", main("tads/word.h"), Accepted),
            ("slash/src/p.cpp", main("tads\\Word.h"), Accepted),
            ("wrapped/proyecto/src/p.cpp", main("tads/Word.h"), Accepted),
            ("blocks/src/p.cpp", main("Word.h"), Accepted),
        ],
    );
    assert!(results.submissions.iter().all(|team| team.problems[0].imports == Some(Vec::new())));
}

#[test]
fn java_takes_the_classes_that_javac_would() {
    if lacks("javac") {
        return;
    }
    let course = course("[problem.p]\nallowed_imports = ['java.io']");
    let word =
        |word: &str| format!("class Word {{ static String get() {{ return \"{word}\"; }} }}");
    course.write("class/backup/Word.java", word("ok"));
    course.write("class/backup/Word - copia.java", word("stale"));
    for (folder, says) in [("tads", "ok"), ("drafts", "stale")] {
        let path = format!("class/package/{folder}/Word.java");
        course.write(
            &path,
            format!("package tads; public {}", word(says).replace("static", "public static")),
        );
    }
    let stack = "class Stack { static String get() { return \"ok\"; } }";
    course.write("class/library/other/Stack.java", stack).write("class/own/tads/Stack.java", stack);
    let alike = "class Stack<T> { String push(T item) { return \"another exercise's\"; } }";
    course.write("class/alike/q/Stack.java", alike).write("class/alike/q/Q.java", java("", ""));
    let main = |class: &str, word: &str| {
        format!(
            "class {class} {{ public static void main(String[] a) {{ System.out.println(\"{word}\"); }} }}\n"
        )
    };
    let generic = "System.out.println(new Stack<String>().push(\"ok\"));";
    let results = judge(
        &course,
        &[
            ("backup/P.java", java("", "System.out.println(Word.get());"), Accepted),
            ("package/P.java", java("", "System.out.println(tads.Word.get());"), Accepted),
            ("two/P.java", main("List", "a test") + &main("P", "ok"), Accepted),
            ("library/p/P.java", java("", generic), Accepted),
            ("alike/p/P.java", java("", generic), Accepted),
            ("own/p/P.java", java("", "System.out.println(Stack.get());"), Accepted),
        ],
    );
    let library = problem_of(&results, "library");
    assert!(library.notes.contains(&Note::LeftOut(vec!["other/Stack.java".into()])));
    assert_eq!(library.imports.as_ref().unwrap()[0].what, "java.util.Stack");
    assert_eq!(problem_of(&results, "own").imports, Some(Vec::new()));
}

#[test]
fn python_finds_its_own_modules_in_other_folders() {
    if lacks("python3") {
        return;
    }
    let course = course("[problem.p]\nallowed_imports = ['sys', 'heapq']");
    for team in ["relative", "nested", "pycharm"] {
        course.write(&format!("class/{team}/tads/word.py"), "WORD = 'ok'");
        course.write(&format!("class/{team}/tads/heapq.py"), "1 / 0");
        course.write(&format!("class/{team}/drafts/word.py"), "import math\nWORD = 'stale'");
    }
    let relative = "import sys\nsys.path.append('..\\\\tads')\nfrom word import WORD\nprint(WORD)";
    let results = judge(
        &course,
        &[
            ("relative/src/p.py", relative, Accepted),
            (
                "nested/src/p.py",
                "from sys import path\npath.insert(0, '..')\nimport tads.word\nprint(tads.word.WORD)",
                Accepted,
            ),
            ("pycharm/src/p.py", "import heapq\nfrom tads.word import WORD\nprint(WORD)", Accepted),
        ],
    );
    assert_eq!(problem_of(&results, "relative").imports, Some(Vec::new()));
    course.run(&["test", "class/relative/src/p.py"]).expect(0, &["1 passed"]);

    // Only an editor's own settings could say which folder is meant, so the teacher decides.
    course.write("class/nested/src/p.py", "from word import WORD\nprint(WORD)");
    course.run(&["test", "class/nested/src/p.py"]).expect(2, &["`word` is not installed"]);
}
