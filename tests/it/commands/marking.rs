//! Marking by several people: comments, penalties, deadlines, changed code and the roster.

use cotejo::results::Results;

use super::{RIGHT, WRONG, course, scores, words};
use crate::course::{Course, lacks};

const HEADER: &str = "submission,problem,item,points,reason\n";
const STYLE: &str =
    "[problem.add]\nrubric = [{ name = 'Tests' }, { name = 'Style', by = 'manual' }]\n";

fn standings(results: &Results) -> Vec<(f64, f64)> {
    results.submissions.iter().map(|it| (it.score.unwrap(), it.pending)).collect()
}

/// Everything that was written for students into the `--html` folder `site`.
fn students_pages(course: &Course) -> String {
    let pages = std::fs::read_dir(course.path("site/students")).unwrap();
    pages.map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap()).collect()
}

#[test]
fn penalties_add_up_follow_a_regrade_and_come_back_from_pending() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write(
        "a.csv",
        format!("{HEADER}team-02,add,,-1,Globals\nteam-02,add,,-20%,Copied\nteam-03,,,-50%,\n"),
    );
    course.write(
        "b.csv",
        "entrega;problema;puntos;motivo\nteam-02;add;−1,00;Globals\nteam-01;sum;;Prolijo\n",
    );
    assert_eq!(scores(&course, "grade class --marks a.csv --marks b.csv"), [20.0, 8.0, 10.0]);
    course.write("class/team-02/add.py", RIGHT);
    let line =
        "grade class --marks a.csv --marks b.csv --pending all.csv --html site --csv book.csv";
    assert_eq!(scores(&course, line), [20.0, 12.0, 10.0]);
    assert_eq!(scores(&course, "grade class --marks all.csv"), [20.0, 12.0, 10.0]);
    assert!(students_pages(&course).contains("Prolijo"));
    assert!(course.read("book.csv").contains("team-02,7,5,12,20,0,add: Penalty −1: Globals."));

    course.write("b.csv", format!("{HEADER}\nteam-02,add,,-2,Globals\n"));
    let conflict = "b.csv: line 3: line 2 of a.csv already gives this penalty";
    course.run(&words("grade class --marks a.csv --marks b.csv")).expect(2, &[conflict]);
}

#[test]
fn a_mark_waits_again_when_its_code_changes() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", format!("marks = 'marks.csv'\n{STYLE}"));
    course.run(&words("grade class --pending marks.csv")).expect(0, &[]);
    let filled = course.read("marks.csv").replace(",5,,", ",5,4,An AVL");
    let (recorded, _) = filled.trim_end().rsplit_once("code-").unwrap();
    course.write("marks.csv", recorded);
    assert_eq!(scores(&course, "grade class --pending copy.csv"), [19.0, 11.5, 19.0]);
    course.run(&words("grade class --json old.json")).expect(0, &[]);

    course.write("class/team-01/add.py", format!("# a plain tree\n{RIGHT}"));
    course.write("class/team-02/add.py", WRONG.replace('\n', "\r\n"));
    course.write("class/team-03/add.py", format!("# a plain tree\n{RIGHT}"));
    let (ran, results) = course.results(&words("grade class --pending marks.csv --html site"));
    ran.expect(0, &["The code changed after you marked it (1)", "add, Style: Mark 4: An AVL"]);
    assert_eq!(standings(&results), [(15.0, 5.0), (11.5, 0.0), (19.0, 0.0)]);
    assert!(results.for_students().submissions[0].reviews().all(|(.., it)| it.stale.is_empty()));
    let since = course.run(&words("grade class --since old.json"));
    since.expect(0, &["Style: waits again", "team-03: 19 / 20 → 19 / 20", "Style: check this row"]);
    assert!(!since.stdout.contains("team-02"));

    course.write("marks.csv", course.read("marks.csv").replace(",5,,", ",5,-4,A plain tree"));
    assert_eq!(scores(&course, "grade class"), [16.0, 11.5, 19.0]);
}

#[test]
fn results_without_code_hashes_call_nobody_resubmitted() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("marks.csv", format!("{HEADER}team-01,add,,4,\n"));
    course.run(&words("grade class --marks marks.csv --json new.json")).expect(0, &[]);
    let old = course.read("new.json").replace("\"code_hash\"", "\"unknown\"");
    course.write(
        "old.json",
        old.replace(
            "\"language\": \"python\",\n            \"digest\": \"",
            "\"language\": \"python\", \"digest\": \"0",
        ),
    );
    let since = course.run(&words("report new.json --since old.json"));
    since.expect(0, &["No mark changed", "do not record each program's code"]);
    assert!(!since.stdout.contains("team-01"));
}

#[test]
fn assistants_share_the_work_and_keep_their_files() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", STYLE);
    course.write(
        "bo.csv",
        "Week 3\nentrega;problema;ítem;puntos;motivo;mío\nteam-01;sum;;75%;Ok;ask\n",
    );
    let line = "grade class --marks bo.csv --pending al.csv --pending bo.csv";
    course.run(&words(line)).expect(0, &[]);
    let (al, bo) = (course.read("al.csv"), course.read("bo.csv"));
    let teams = |file: &str| {
        file.lines()
            .filter(|it| it.contains("Style"))
            .map(|it| it[..7].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (teams(&al), teams(&bo)),
        (vec!["team-02".to_owned(), "team-03".to_owned()], vec!["team-01".to_owned()])
    );
    assert!(bo.contains("Week 3\r\n") && bo.contains("team-01;sum;;75%;Ok;ask;;\r\n"), "{bo}");
    course.run(&words(line)).expect(2, &["add `--marks al.csv`"]);
    course.run(&words(&format!("{line} --marks al.csv"))).expect(0, &[]);
    assert_eq!((course.read("al.csv"), course.read("bo.csv")), (al, bo));
}

#[test]
fn a_deadline_charges_each_day_begun_and_an_unknown_time_waits() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.pair("sum/1", "1 2\n", "3\n");
    course.write("cotejo.toml", "[late]\ndeadline = 2026-03-01\npenalty = '10%'\n");
    for (name, time) in [("a", "01-23-59-59"), ("b", "02-00-00-00"), ("c", "03-00-00-10")] {
        course.write(&format!("class/Lab_{name}_attempt_2026-03-{time}_sum.py"), RIGHT);
    }
    course.write("class/d_1_11_sum.py", RIGHT).write("class/e_LATE_2_12_sum.py", RIGHT);
    let (ran, results) = course.results(&words("grade class --pending marks.csv"));
    ran.expect(0, &["hand-in time is unknown", "Late by 1 d 1 min, −20%"]);
    assert_eq!(
        standings(&results),
        [(10.0, 0.0), (9.0, 0.0), (8.0, 0.0), (10.0, 0.0), (0.0, 10.0)]
    );
    course.run(&words("grade class --json r.json")).expect(0, &[]);
    course.write(
        "marks.csv",
        course.read("marks.csv").replace("late,,", "late,,-3") + "c,,atraso,,0,Ill\n",
    );
    for line in ["grade class", "report r.json"] {
        assert_eq!(
            scores(&course, &format!("{line} --marks marks.csv")),
            [10.0, 9.0, 10.0, 10.0, 7.0]
        );
    }
    course.write("cotejo.toml", "[late]\ndeadline = '1/3/2026'\npenalty = 1\n");
    course.run(&words("grade class")).expect(2, &["cotejo.toml:2", "year, month, day"]);
}

#[test]
fn a_roster_gives_each_student_a_row_and_keeps_one_members_mark_from_the_others() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course
        .write("roster.csv", "Estudiante;Equipo\nAna Pérez;1\nBo Li;Equipo 1\nCy;team 02\nDi;9\n");
    course.write(
        "marks.csv",
        format!("{HEADER}\"perez, ana\",add,,0,Could not explain it\nCy,,,-1,Alone\n"),
    );
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n\
        Participant 1,Ana Pérez,team-01,,20.00,\nParticipant 2,Bo Li,team-01,,20.00,\n";
    course.write("sheet.csv", sheet);
    course.run(&words("grade class --json r.json")).expect(0, &[]);
    for line in ["grade class", "report r.json"] {
        let flags =
            "--roster roster.csv --marks marks.csv --csv book.csv --html site --moodle sheet.csv";
        course
            .run(&words(&format!("{line} {flags}")))
            .expect(0, &["Handed in nothing (1)", "Ana Pérez: 10 / 20"]);
        let book = course.read("book.csv");
        let expected = [
            "Ana Pérez,team-01,0,10,10,20,0,",
            "Bo Li,team-01,10,10,20,20,0,",
            "Cy,team-02,5,5,9,20,0,Penalty −1: Alone",
            ",team-03,10,10,20,20,0,not on the roster",
            "Di,9,,,,,,handed in nothing",
        ];
        assert_eq!(book.lines().skip(1).collect::<Vec<_>>(), expected);
        assert!(!students_pages(&course).contains("explain it"));
        let filled = course.read("sheet-filled.csv");
        let rows: Vec<_> = filled.lines().collect();
        assert!(rows[1].contains(",10.00,") && rows[1].contains("explain it"), "{filled}");
        assert!(rows[2].contains(",20.00,20.00,") && !rows[2].contains("explain it"), "{filled}");
    }
    course
        .run(&words("report r.json --roster roster.csv --marks marks.csv --pending all.csv"))
        .expect(0, &[]);
    course.run(&words("report r.json --marks all.csv")).expect(2, &["needs --roster"]);
    course
        .run(&words("report r.json --marks all.csv --roster roster.csv"))
        .expect(0, &["Ana Pérez: 10 / 20"]);
}

#[test]
fn a_members_mark_on_changed_code_gets_a_blank_row() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("roster.csv", "student,team\nAna,team-01\nBo,team-01\n");
    course.write(
        "marks.csv",
        "submission,problem,item,points,reason,code_hash\nAna,add,,0,,code-0\n",
    );
    let line =
        "grade class --roster roster.csv --marks marks.csv --pending marks.csv --csv book.csv";
    course.run(&words(line)).expect(0, &[]);
    let file = course.read("marks.csv");
    course.run(&words(line)).expect(0, &[]);
    assert_eq!(course.read("marks.csv"), file);
    assert_eq!(file.matches("team-01,add,,,,code-").count(), 1, "{file}");
    course.write("marks.csv", file.replace("team-01,add,,,,", "team-01,add,,4,,"));
    course.run(&words(line)).expect(0, &[]);
    let book = course.read("book.csv");
    assert!(
        book.contains("Ana,team-01,4,10,14,") && book.contains("Bo,team-01,10,10,20,"),
        "{book}"
    );
}

#[test]
fn the_teacher_accepts_a_near_miss_and_comments_on_a_line() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("class/team-02/add.py", format!("print('Enter two numbers:')\n{RIGHT}"));
    let rows = "submission,problem,reason,near_miss,code_line\nteam-02,add,,prompts,\nteam-02,add,No prompts,,add.py:1\n";
    course.write("marks.csv", rows);
    assert_eq!(scores(&course, "grade class"), [20.0, 5.0, 20.0]);
    assert_eq!(
        scores(&course, "grade class --marks marks.csv --pending all.csv"),
        [20.0, 15.0, 20.0]
    );
    let again = course.run(&words("grade class --marks all.csv --verbose"));
    again.expect(0, &["Comment (add.py:1)", "No prompts", "Total: 15 / 20"]);
}

#[test]
fn use_file_chooses_a_file_of_an_earlier_attempt() {
    if lacks("python3") {
        return;
    }
    let course = Course::new();
    course.pair("add/1", "1 2\n", "3\n").pair("sum/1", "1 2\n", "3\n");
    course.write("class/1-5 - Ana - Mar 1, 2026 915 PM/add.py", "import helper\n");
    course.write("class/1-5 - Ana - Mar 1, 2026 915 PM/helper.py", RIGHT);
    course.write("class/1-5 - Ana - Mar 1, 2026 916 PM/sum.py", RIGHT);
    let ran = course.run(&words("grade class"));
    assert!(
        !ran.expect(0, &["A file is only in an earlier attempt"]).stdout.contains("cannot run")
    );
    course.write("marks.csv", "submission,problem,use_file\nAna,add,add.py\n");
    assert_eq!(scores(&course, "grade class --marks marks.csv"), [20.0]);
}

#[test]
fn each_assistant_can_take_one_problem() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", format!("{STYLE}{}", STYLE.replace("add", "sum")));
    let line = "grade class --pending al.csv --pending bo.csv --split-by problem";
    course.run(&words(line)).expect(0, &[]);
    let rows = |file| [",add,", ",sum,"].map(|problem| course.read(file).matches(problem).count());
    assert_eq!([rows("al.csv"), rows("bo.csv")], [[3, 0], [0, 3]]);
}

#[test]
fn gradescope_gets_the_lowered_mark_and_the_comment() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.run(&words("test class/team-01 --json r.json")).expect(0, &[]);
    course.write("marks.csv", format!("{HEADER}team-01,add,,-25%,Globals\nteam-01,,,,Tidy work\n"));
    let line = "report r.json --marks marks.csv --gradescope -";
    course.run(&words(line)).expect(0, &["\"score\": 17.5", "Globals", "Tidy work"]);
}

#[test]
fn a_penalty_that_one_assistant_reworded_is_not_charged_twice() {
    if lacks("python3") {
        return;
    }
    let course = course();
    let (old, new) = ("team-01,add,,-2,Globals\n", "team-01,add,,-2,Global variables\n");
    course.write("al.csv", format!("{HEADER}{old}")).write("bo.csv", format!("{HEADER}{new}"));
    let line = words("grade class --marks al.csv --marks bo.csv");
    course.run(&line).expect(2, &["al.csv", "bo.csv", "the same penalty"]);
    course.write("bo.csv", format!("{HEADER}{new}{old}"));
    assert_eq!(course.results(&line).1.submissions[0].score, Some(16.0));
}
