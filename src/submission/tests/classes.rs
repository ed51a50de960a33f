//! Who is in a class, and under which name.

use super::*;
use crate::submission::{Choice, Wanted, named};

/// `name: files` for each submission. A folder and a zip of the same entries must agree.
fn roll(entries: &[&str]) -> Vec<String> {
    let desk = Desk::new();
    let content =
        |name: &str| if name.ends_with(".zip") { zip(&[("t/in.cpp", MAIN)]) } else { MAIN.into() };
    let entries: Vec<_> = entries.iter().map(|name| (*name, content(name))).collect();
    for (name, content) in &entries {
        desk.write(&format!("class/{name}"), content);
    }
    desk.write("class.ZIP", zip(&entries));
    let [folder, zipped] = ["class", "class.ZIP"].map(|class| roll_of(&desk, class));
    assert_eq!(folder, zipped);
    folder
}

fn roll_of(desk: &Desk, class: &str) -> Vec<String> {
    let line = |submission: &Submission| {
        assert_eq!(submission.lone_file(), None);
        let files = submission.open(&desk.opener()).map(|sources| paths(&sources).join(" "));
        let late = if submission.late { " late" } else { "" };
        format!(
            "{}{late}: {}",
            submission.name,
            files.unwrap_or_else(|trouble| trouble.to_string())
        )
    };
    let mut class = desk.class(class).unwrap();
    let problems = strings(&["ej1", "ej2"]).into();
    class.iter_mut().for_each(|submission| submission.set_problems(&problems));
    class.iter().map(line).collect()
}

#[test]
fn files_folders_and_zips_come_in_natural_order_without_litter() {
    let class = roll(&[
        "team-10.zip",
        "team-2.cpp",
        "team-1.5/src/a.py",
        "team-1.5/.git/hooks/b.py",
        "team-3.pdf",
        "-x.c",
        "__MACOSX/._team-2.cpp",
        ".DS_Store",
        "Thumbs.db",
        "README.txt",
        "worksheet.csv",
    ]);
    assert_eq!(
        class,
        ["-x: -x.c", "team-1.5: src/a.py", "team-2: team-2.cpp", "team-3: ", "team-10: t/in.cpp"]
    );
}

#[test]
fn moodle_has_three_shapes_and_namesakes_stay_apart() {
    let class = roll(&[
        "Nin\u{303}o Uno_12_assignsubmission_file/ejercicio 1.cpp",
        "Nin\u{303}o Uno_12_assignsubmission_onlinetext/onlinetext.html",
        "Same Name_3_assignsubmission_file_/Entrega.zip",
        "Same Name_4_assignsubmission_file_my_main.cpp",
        "Same Name_4_assignsubmission_file_list.h",
        "Only_Notes_5_assignsubmission_file_notes.md",
    ]);
    let expected = [
        "Niño Uno: ejercicio 1.cpp",
        "Only_Notes: ",
        "Same Name (3): t/in.cpp",
        "Same Name (4): list.h my_main.cpp",
    ];
    assert_eq!(class, expected);
    assert_eq!(roll(&["One_7_assignsubmission_file/a.cpp"]), ["One: a.cpp"]);
}

#[test]
fn canvas_files_of_one_user_are_one_submission() {
    let class = roll(&[
        "studenta_101_9001_Main-1.java",
        "studenta_LATE_101_9002_my_list.java",
        "studentb_102_9003_work-2.zip",
        "studentc_103_9004_ej-1.cpp",
        "studentc_103_9005_ej-2.cpp",
    ]);
    assert_eq!(
        class,
        [
            "studenta late: Main.java my_list.java",
            "studentb: t/in.cpp",
            "studentc: ej-1.cpp ej-2.cpp"
        ]
    );
}

#[test]
fn a_suffix_on_canvas_may_be_the_students_own() {
    let desk =
        Desk::with(&[("c/a_1_11_ej-1.cpp", "#include \"part-1.h\"\n"), ("c/a_1_12_part-1.h", "")]);
    let submission = &desk.class("c").unwrap()[0];
    assert_eq!(submission.id.as_deref(), Some("1"));
    let sources = submission.open(&desk.opener()).unwrap();
    let wanted = Wanted {
        problem: "ej1",
        entry: None,
        all_problems: &[],
        alone: false,
        extensions: &extensions(),
        barred: &[],
        drivers: &[],
        named: None,
    };
    let Choice::Candidates(found) = Index::new(sources).choose(&wanted) else { panic!() };
    assert!(found[0].files.contains_key("part-1.h"));
}

#[test]
fn numbers_in_a_courses_own_names_join_nobody() {
    assert_eq!(
        roll(&["lab_2_1041_a.zip", "lab_2_1042_b.zip"]),
        ["lab_2_1041_a: t/in.cpp", "lab_2_1042_b: t/in.cpp"]
    );
    assert_eq!(roll(&["lab_2024_1_a.c", "lab_2024_1_b.c"]).len(), 2);
    assert_eq!(roll(&["123456_234567_345678_v2.zip"]), ["123456_234567_345678_v2: t/in.cpp"]);
}

#[test]
fn namesakes_without_ids_keep_their_extensions() {
    assert_eq!(roll(&["a.zip", "a/x.c", "a.py"]), ["a: x.c", "a.py: a.py", "a.zip: t/in.cpp"]);
}

#[test]
fn a_class_zip_may_have_a_wrapper_and_names_from_windows() {
    let desk = Desk::new();
    let entries = [
        ("all\\NuXez\\a.cpp", MAIN),
        ("all/bad/../../x.cpp", MAIN),
        ("all/marks.csv", ""),
        ("__MACOSX/all/x", ""),
    ];
    desk.write("class.zip", patch(zip(&entries), b"NuXez", b"Nu\xA4ez"));
    assert_eq!(
        roll_of(&desk, "class.zip"),
        ["Nuñez: a.cpp", "bad: the entry all/bad/../../x.cpp points outside the archive"]
    );
}

#[test]
fn spanish_windows_writes_names_in_its_own_code_page() {
    let desk = Desk::new();
    desk.write("c/a.zip", patch(zip(&[("Xrbol.h", "")]), b"Xrbol", b"\xB5rbol"));
    assert_eq!(roll_of(&desk, "c"), ["a: Árbol.h"]);
}

#[test]
fn the_teachers_files_are_in_no_submission() {
    let mut desk =
        Desk::with(&[("c/cases/a.cpp", MAIN), ("c/t/a.cpp", MAIN), ("c/t/staff/a.cpp", MAIN)]);
    desk.exclude = vec![desk.path("c/cases"), desk.path("c/t/staff")];
    assert_eq!(roll_of(&desk, "c"), ["t: a.cpp"]);
    assert_eq!(paths(&desk.open("c/t/staff").unwrap()), ["a.cpp"]);
}

#[test]
fn what_is_no_class_is_an_error() {
    let desk = Desk::with(&[("a.cpp", MAIN), ("cut.zip", "PK"), ("empty/.keep", "")]);
    assert!(matches!(desk.class("a.cpp"), Err(Error::NotAClass(_))));
    assert!(matches!(desk.class("cut.zip"), Err(Error::Archive { .. })));
    assert!(matches!(desk.class("empty"), Err(Error::Empty(_))));
    assert!(matches!(desk.class("absent"), Err(Error::Unreadable { .. })));
}

#[test]
fn named_paths_have_unique_names() {
    let desk = Desk::with(&[("a/main.cpp", MAIN), ("b/main.cpp", MAIN), ("c/x.py", "")]);
    let listed =
        named(&["c", "b/main.cpp", "a/main.cpp", "a/../c"].map(|path| desk.path(path))).unwrap();
    assert_eq!(listed.len(), 3);
    assert!(listed[0].name.ends_with("a/main.cpp") && listed[1].name.ends_with("b/main.cpp"));
    assert_eq!(listed[0].lone_file(), Some(&*desk.path("a/main.cpp")));
    assert_eq!((&*listed[2].name, listed[2].lone_file()), ("c", None));
}
