//! Hidden cases, through everything that a student is given.

use super::{RIGHT, course, words};
use crate::course::{Course, Ran, lacks};

const SECRET: &str = "7654";
const ECHO: &str = "import sys\nline = input()\nprint(line)\nsys.exit(line)\n";

fn with_a_secret(settings: &str) -> Course {
    let course = course();
    course.pair("sum/secret", "7654000 1\n", "7654001\n").write("class/team-02/sum.py", ECHO);
    course.write("cotejo.toml", format!("[problem.sum]\nhidden = ['secret*']\n{settings}"));
    course
}

/// All that `test` writes, and what `grade` writes for students.
fn given_to_students(course: &Course) -> String {
    let line = "test class/team-02 -v --json t.json --junit t.xml --markdown t.md --csv t.csv --gradescope g.json --html own";
    let mut test = course.command(&words(line));
    test.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md");
    let ran: Ran = test.output().unwrap().into();
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,team-02,,100.00,\n";
    // `grade` may refuse to start.
    course.write("sheet-filled.csv", "").write("site/students/none.html", "");
    course.write("sheet.csv", sheet).run(&words("grade class --html site --moodle sheet.csv"));
    let files = "t.json t.xml t.md t.csv g.json summary.md own/index.html sheet-filled.csv";
    let mut all: String = words(files).into_iter().map(|file| course.read(file)).collect();
    for page in ["own", "site"]
        .map(|it| course.path(it).join("students").read_dir().unwrap())
        .into_iter()
        .flatten()
    {
        all += &std::fs::read_to_string(page.unwrap().path()).unwrap();
    }
    assert!(ran.stdout.contains("::error") && all.contains("sum/secret"), "{ran:#?}");
    all + &ran.stdout + &ran.stderr
}

#[test]
fn only_the_verdict_reaches_a_student_whatever_goes_wrong() {
    if lacks("python3") {
        return;
    }
    let tells = "import sys\nline = open(sys.argv[1]).read()\nprint(line, file=sys.stderr)\n";
    let checker = "checker = { program = 'staff.py', protocol = 'testlib' }";
    let broken = "input = '7654000 1' 7654\nhidden = true\n";
    let troubles = [
        ("", "notes.txt", String::new()),
        ("", "cases/sum/secret-2/case.toml", broken.to_owned()),
        ("", "cases/stray/case.toml", broken.to_owned()),
        (checker, "staff.py", format!("{tells}sys.exit(1)")),
        (checker, "staff.py", format!("{tells}sys.exit(3)")),
        (
            "reference = 'staff.py'",
            "staff.py",
            ECHO.replace("sys.exit(line)", "sys.exit(line if len(line) > 5 else 0)"),
        ),
    ];
    for (settings, file, text) in troubles {
        let course = with_a_secret(settings);
        course.write(file, &text);
        if !settings.is_empty() {
            course.write("class/team-02/sum.py", "print(input())\n");
        }
        let given = given_to_students(&course);
        for secret in [format!("{SECRET}000"), format!("{SECRET}001")] {
            assert!(!given.contains(&secret), "{file}: {text}");
        }
        if text.is_empty() {
            course.run(&words("grade class -v")).expect(0, &[SECRET]);
        }
    }
}

#[test]
fn a_students_copy_works_without_the_hidden_cases_and_the_teachers_programs() {
    if lacks("python3") {
        return;
    }
    let course = course();
    let config = "marks = 'marks.csv'\n[problem.sum]\nhidden = ['secret*']\nreference = 'staff/sum.py'\n\
        generator = 'staff/generate.py'\ncomplexity = 'n'\nrubric = [{ name = 'Open', cases = '1*' }, \
        { name = 'Hidden', cases = 'secret*' }, { name = 'Search', by = 'stress' }, { name = 'Speed', by = 'complexity' }]";
    course.write("cotejo.toml", config).write("sum.py", RIGHT);
    // Unless the copy says what it is, the pattern may be a slip that would show a hidden case.
    for line in ["check", "grade class", "test sum.py"] {
        course.run(&words(line)).expect(2, &["`secret*` matches none", "students_copy = true"]);
    }
    course.write("cotejo.toml", format!("students_copy = true\n{config}"));
    course.run(&words("test sum.py")).expect(0, &["2.5 / 10 (7.5 pending)", "are not here"]);
}

#[test]
fn a_student_is_told_of_a_cache_that_cannot_be_written() {
    if lacks("python3") {
        return;
    }
    let course = with_a_secret("");
    std::fs::write(course.beside("cache"), "").unwrap();
    course.run(&words("test class/team-01")).expect(0, &["cannot write the cache in"]);
}

#[test]
fn a_slip_in_hidden_is_refused_in_any_part_of_its_problem() {
    if lacks("python3") {
        return;
    }
    let course = with_a_secret("");
    course.run(&words("grade class --cases cases/sum/1.in")).expect(0, &[]);
    course.write("cotejo.toml", "[problem.sum]\nhidden = ['secreto*']");
    for part in ["cases/sum", "cases/sum/secret.in"] {
        let line = format!("grade class --cases {part} --html site");
        course.run(&words(&line)).expect(2, &["`secreto*` matches none"]);
    }
    assert!(!course.path("site").exists());
    course.run(&words("grade class --cases cases/add")).expect(0, &[]);
}

#[test]
fn a_search_that_finds_a_long_hidden_input_does_not_show_it() {
    if lacks("python3") {
        return;
    }
    let (course, input) = (Course::new(), format!("{SECRET}000\n").repeat(300));
    course.write("gen.py", format!("print({input:?}, end='')")).write("ref.py", "print(1)");
    course.write("class/team-02/sum.py", "print(2)");
    let settings = "[problem.sum]\nreference = 'ref.py'\ngenerator = 'gen.py'\nmax_size = 2\n\
        rubric = [{ name = 'search', weight = 1, by = 'stress' }]\n";
    let shown = || course.run(&words("test class/team-02 --seconds 1 --json -")).stdout;
    course.pair("sum/secret", "another\n", "1\n");
    course.write("cotejo.toml", format!("{settings}hidden = ['secret']"));
    assert!(shown().contains(&format!("{SECRET}000")));
    course.pair("sum/secret", &input, "1\n");
    assert!(!shown().contains(&format!("{SECRET}000")));
}
