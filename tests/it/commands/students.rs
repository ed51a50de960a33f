//! `export --students`: the copy works as it is, and holds nothing that is the teacher's alone.

use std::io::Read;

use cotejo::corpus::{Corpus, Selection};

use super::{RIGHT, words};
use crate::course::{Course, lacks};

const CONFIG: &str = r#"# SECRET: a comment
locale = "es"
marks = "SECRET-marks.csv"
languages = ["python"]

[hand_in]
files = ["*.py"]

[language.python]
time_factor = 2.5

[defaults]
time = "1500ms"   # SECRET
forgive = { spacing = "70%" }

[problem.sum]
reference = "staff/SECRET-sum.py"
solutions = { wrong-answer = ["staff/SECRET-wrong.py"] }
validator = "staff/SECRET-validator.py"
hidden = ["SECRET*"]
complexity = "n"
input = { layout = "N\na[N]", values = { N = "1..1000", a = "0..9" } }
rubric = [
  { name = "Open", cases = ["open", "made"] },
  { name = "Closed", cases = "SECRET*" },
  { name = "Search", by = "stress" },
  { name = "Form", by = "hand-in" },
]

[problem.echo]
checker = { program = "staff/check.py", protocol = "testlib" }

[problem.word]
driver = "staff/main.py"
"#;

fn course() -> Course {
    let course = Course::new();
    course.write("cotejo.toml", CONFIG).write("SECRET-marks.csv", "submission,mark\nSECRET,1\n");
    course.write("staff/SECRET-sum.py", format!("# SECRET\ninput()\n{RIGHT}"));
    course
        .write("staff/SECRET-wrong.py", "print('SECRET')")
        .write("staff/SECRET-validator.py", "# SECRET");
    course.pair("sum/open", "2\n1 2\n", "3\n").pair("sum/SECRET-1", "1\n7\n", "7\n");
    course.pair("echo/private/1", "SECRET\n", "SECRET\n").write("cases/notes.md", "SECRET");
    course.write("cases/sum/made/case.toml", "# SECRET\ngenerate = { size = 5 }\npoints = 2");
    course.write(
        "cases/sum/staff-only/case.toml",
        "input = '8'\ndescription = 'SECRET'\nreference_only = true",
    );
    course.write(
        "cases/echo/file/case.toml",
        "args = ['d/a b.txt']\nfiles = ['d']\nexpected = 'HI'\nmemory = '100000KiB'",
    );
    course.write("cases/echo/file/d/a b.txt", "hi");
    course.write("staff/check.py", "import sys, same\nsys.exit(not same.same(*sys.argv[2:4]))");
    course.write(
        "staff/same.py",
        "def same(a, b): return open(a).read().upper().split() == open(b).read().split()",
    );
    course.pair("word/1", "", "ok\n").write("staff/main.py", "import word\nprint(word.WORD)");
    course.write("staff/word.py", "WORD = 'ok' # SECRET");
    course
}

/// The names and bytes of all that a folder holds.
fn contents(course: &Course, folder: &str) -> Vec<(String, String)> {
    let root = course.path(folder);
    let files = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
    let read = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(&root).unwrap().display().to_string();
        (name, std::fs::read_to_string(file.path()).unwrap())
    };
    files.filter(|file| file.file_type().is_file()).map(read).collect()
}

#[test]
fn the_copy_holds_no_secret_as_a_folder_or_as_a_zip() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.run(&words("export --students copy")).expect(0, &["4 cases", "2 hidden", "check.py"]);
    course.run(&words("export --students copy.zip")).expect(0, &[]);
    let files = contents(&course, "copy");
    for (name, text) in &files {
        assert!(!format!("{name}{text}").contains("SECRET"), "{name}:\n{text}");
        assert!(!text.contains(course.path("").to_str().unwrap()), "{name}:\n{text}");
    }
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(course.path("copy.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), files.len());
    for (name, text) in &files {
        let mut packed = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut packed).unwrap();
        assert_eq!(packed, *text);
    }
    let page = course.read("copy/README.md");
    assert!(
        page.contains("casos ocultos") && page.contains("| sum | 1,5 s | 4 GiB | Python |"),
        "{page}"
    );
    assert!(page.contains("Para Python, cada tiempo se multiplica por 2,5."), "{page}");
    for to in ["copy", "copy.zip"] {
        course.run(&["export", "--students", to]).expect(2, &["already exists"]);
    }
    course.run(&words("export --students cases/copy")).expect(2, &["among your cases"]);
}

#[test]
fn the_copy_tests_and_stresses_with_nothing_else() {
    if lacks("python3") {
        return;
    }
    let (teacher, student) = (course(), Course::new());
    teacher.run(&words("export --students copy")).expect(0, &[]);
    teacher.run(&words("export --students copy.zip")).expect(0, &[]);
    contents(&teacher, "copy").iter().for_each(|(name, text)| _ = student.write(name, text));
    std::fs::copy(teacher.path("copy.zip"), student.beside("copy.zip")).unwrap();
    drop(teacher);

    student.write("work/sum.py", format!("input()\n{RIGHT}")).write("work/word.py", "WORD = 'ok'");
    student.write("work/echo.py", "import sys\nprint(open(sys.argv[1]).read())");
    for line in ["test work", "test work --cases ../copy.zip"] {
        let (ran, results) = student.results(&words(line));
        ran.expect(0, &[]);
        let marks: Vec<_> =
            results.submissions[0].problems.iter().map(|it| (it.score, it.pending)).collect();
        assert_eq!(marks, [(Some(10.0), 0.0), (Some(5.0), 5.0), (Some(10.0), 0.0)]);
    }
    student.write("sum.py", "input()\na = input().split()\na[1]\nprint(sum(map(int, a)))");
    let (ran, results) = student.results(&words("stress sum.py --seconds 20"));
    ran.expect(1, &[]);
    assert!(
        results.submissions[0].problems[0]
            .counterexample
            .as_ref()
            .unwrap()
            .input
            .starts_with("1\n")
    );
}

#[test]
fn a_hidden_cases_name_does_not_give_its_input() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    for line in ["init", "gen ranking --size 10 --into cases", "export --students copy"] {
        course.run(&words(line)).expect(0, &[]);
    }
    let guess = course.run(&words("gen ranking --size 10 --cases copy/cases"));
    assert!(guess.expect(0, &[]).stdout.starts_with("10\n"));
    assert_ne!(guess.stdout, course.read("cases/ranking/secret/10-random.in"));
}

#[test]
fn a_kinds_hidden_cases_cannot_be_made_again_unnoticed() {
    let course = Course::new();
    course.run(&words("gen orders --size 30 --into cases")).expect(0, &[]);
    let guess = course.run(&words("gen orders --size 30"));
    assert_ne!(guess.expect(0, &[]).stdout, course.read("cases/orders/30-random.in"));

    for (name, seed) in [("easy", 7), ("hard", 4_817_263_559_u64)] {
        let recipe = format!("generate = {{ size = 5, seed = {seed} }}");
        course.write(&format!("cases/orders/secret/{name}/case.toml"), recipe);
    }
    course.run(&words("export --students copy")).expect(0, &["digits: orders/secret/easy\n"]);
}

#[test]
fn a_checker_takes_no_part_of_any_solution_to_students() {
    let course = Course::new();
    let checker = "checker = { program = 'check.py', protocol = 'testlib' }";
    let tables = format!("[problem.sum]\n{checker}\n[problem.later]\nreference = 'later.py'");
    course.write("cotejo.toml", tables).pair("sum/1", "1 2\n", "3\n").pair("later/1", "", "1\n");
    course.write("later.py", "import heap\nprint(heap.TOP)").write("heap.py", "TOP = 1");
    let export = |source: &str| {
        course.write("check.py", source).run(&words("export --students copy --problem sum"))
    };
    export("import later").expect(2, &["later.py, which students may not see"]);
    export("import heap").expect(2, &["heap.py, which is also part of later.py"]);
    course.write("same.py", "SAME = 1");
    export("import same").expect(0, &["check.py, same.py"]);
}

#[test]
fn a_copy_never_becomes_part_of_the_cases() {
    let course = Course::new();
    course.write("sum/1.in", "1 2\n").write("sum/1.out", "3\n");
    for to in ["copy", "copy.zip", "../course/sum/copy"] {
        course.run(&["export", "--cases", ".", "--students", to]).expect(2, &["among your cases"]);
    }
    course.run(&words("export --cases . --students ../copy")).expect(0, &["wrote 1 case to"]);
}

#[test]
fn a_problem_with_no_visible_case_stays_out() {
    let course = Course::new();
    course.write("cotejo.toml", "[problem.exam]\ndriver = 'main.py'").write("main.py", "# exam");
    course.pair("sum/1", "1 2\n", "3\n").pair("exam/secret/1", "", "1\n");
    course.run(&words("export --students copy")).expect(0, &["left out `exam`"]);
    for (name, text) in contents(&course, "copy") {
        assert!(!format!("{name}{text}").contains("exam"), "{name}:\n{text}");
    }
}

#[test]
fn a_checker_that_holds_the_reference_is_refused() {
    let course = Course::new();
    let checker = "checker = { program = 'check.py', protocol = 'testlib' }";
    course.write("cotejo.toml", format!("[problem.sum]\nreference = 'answer.py'\n{checker}"));
    course
        .pair("sum/1", "1 2\n", "3\n")
        .write("answer.py", RIGHT)
        .write("check.py", "import answer");
    course
        .run(&words("export --students copy"))
        .expect(2, &["answer.py, which students may not see"]);
    assert_eq!(std::fs::read_dir(course.path("")).unwrap().count(), 4);
}

#[test]
fn cases_of_other_judges_keep_their_comparisons() {
    let course = Course::new();
    course.write(
        "cases/area/problem.yaml",
        "validator_flags: float_relative_tolerance 1e-3\nlimits:\n  time_limit: 2\n",
    );
    course.pair("area/data/sample/1", "1\n", "3.14\n").pair("area/data/secret/1", "2\n", "12.57\n");
    course.write(
        "cases/greet/vpl_evaluate.cases",
        "case = one\ninput = 1\noutput = 1 2\ncase = two\noutput = \"hi\"\n",
    );
    course.run(&words("export --students copy")).expect(0, &["3 cases", "1 hidden"]);
    let rules = |path: &str| {
        let corpus = Corpus::load(&course.path(path), &Selection::default()).unwrap();
        corpus
            .cases
            .iter()
            .filter(|it| !it.hidden)
            .map(|it| (it.compare, it.limits))
            .collect::<Vec<_>>()
    };
    assert!(rules("cases").iter().all(|(rule, _)| rule.foreign.is_some()));
    assert_eq!(rules("copy/cases"), rules("cases"));
}
