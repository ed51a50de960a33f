//! Each site's forms, on downloads that are only lists of paths.

use std::collections::BTreeMap;

use super::dates::{self, First};
use super::*;

/// An entry, and each path below it with its text.
#[derive(Debug, Clone)]
struct Fake(String, Vec<(String, String)>);

impl Entry for Fake {
    fn name(&self) -> &str {
        &self.0
    }

    fn kind(&self) -> Kind {
        match self.0.rsplit('.').next() {
            _ if self.1.iter().any(|(below, _)| !below.is_empty()) => Kind::Folder,
            Some("zip") => Kind::Archive,
            Some("py" | "c" | "cpp" | "h") => Kind::Source,
            _ => Kind::Other,
        }
    }

    fn children(&self) -> Vec<Self> {
        let mut children: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for (path, text) in self.1.iter().filter(|(path, _)| !path.is_empty()) {
            let (name, below) = path.split_once('/').unwrap_or((path, ""));
            children.entry(name).or_default().push((below.to_owned(), text.clone()));
        }
        children.into_iter().map(|(name, below)| Self(name.to_owned(), below)).collect()
    }

    fn text(&self, _: Bytes) -> Result<String, String> {
        Ok(self.1[0].1.clone())
    }
}

/// A class from lines of `path` or `path=text`.
fn class(wrapper: &str, entries: &[&str]) -> Fake {
    let entries = entries.iter().map(|entry| entry.split_once('=').unwrap_or((entry, "")));
    let entries = entries.map(|(path, text)| (format!("{wrapper}{path}"), text.to_owned()));
    Fake("class".to_owned(), entries.collect())
}

/// A line for each student, then the other entries. Wrapping the download changes nothing.
fn roll(entries: &[&str]) -> Vec<String> {
    let lines = |wrapper| {
        let Download { students, others } = read(&class(wrapper, entries)).unwrap();
        let lines = students.iter().map(|student| {
            let mut line = format!("{} [{}]", student.name, student.id.as_deref().unwrap_or(""));
            line += if student.late { " late" } else { "" };
            student
                .handed_in
                .iter()
                .for_each(|time| line += &format!(" {}", serde_json::json!(time)));
            for (name, entry) in &student.files {
                for (below, text) in &entry.1 {
                    line += &format!(" {}", format!("{name}/{below}").trim_matches('/'));
                    line += &if text.is_empty() { String::new() } else { format!("={text}") };
                }
            }
            student.left_behind.iter().for_each(|(file, _)| line += &format!(" -{file}"));
            line.replace('"', "")
        });
        lines.chain(others.iter().map(|entry| entry.0.clone())).collect::<Vec<_>>()
    };
    assert_eq!(lines(""), lines("Downloads/week 1/"));
    lines("")
}

#[test]
fn blackboard_takes_names_from_receipts_and_the_latest_code() {
    let class = roll(&[
        "Lab_1_ana_p_attempt_2026-03-01-10-15-00_suma.py=old",
        "Lab_1_ana_p_attempt_2026-03-01-10-15-00_resta.py",
        "Lab_1_ana_p_attempt_2026-03-02-09-00-07.txt=Name: Ana (Anita) P (ana_p)\r\n",
        "Lab_1_ana_p_attempt_2026-03-02-09-00-07_suma.py=new",
        "Lab_1_ana_p_attempt_2026-03-03-08-00-00_report.pdf",
        "Lab_1_b.n_intento_2026-03-01-23-59-59.txt=Nombre: Bob Ñ (b.n)\n\nArchivos:\n\tNombre original: ../Árbol.h\n\tNombre: Lab_1_b.n_intento_2026-03-01-23-59-59_c381rbol.h\n",
        "Lab_1_b.n_intento_2026-03-01-23-59-59_c381rbol.h",
        "Lab_1_no_receipt_attempt_2026-03-01-10-15-00_my_notes.txt",
        "Lab_1_text_attempt_2026-03-01-10-15-00.txt=Name: Only Text (text)",
        "by-mail.zip",
    ]);
    let expected = [
        "Ana (Anita) P [ana_p] 2026-03-02T09:00:07 suma.py=new -resta.py",
        "Bob Ñ [b.n] 2026-03-01T23:59:59 Árbol.h",
        "no_receipt [no_receipt] 2026-03-01T10:15:00 my_notes.txt",
        "Only Text [text] 2026-03-01T10:15:00",
        "by-mail.zip",
    ];
    assert_eq!(class, expected);
    assert_eq!(
        roll(&["L_1_a_b_attempt_2026-03-01-10-15-00_x.c", "L_1_c_attempt_2026-03-01-10-15-00_x.c"]),
        ["a_b [a_b] 2026-03-01T10:15:00 x.c", "c [c] 2026-03-01T10:15:00 x.c"]
    );
}

#[test]
fn brightspace_orders_attempts_by_time_and_not_by_name() {
    let class = roll(&[
        "index.html",
        "1-50 - Ana-Luz A - Mar 9, 2026 915 PM/suma.py=old",
        "1-50 - Ana-Luz A - Mar 10, 2026 1205 AM/suma.py=new",
        "2-50 - Ana-Luz A- 1 de marzo de 2026 21_15 - a - b.cpp",
        "2-50 - Ana-Luz A- 1 de marzo de 2026 21_15 - calc.h",
        "3-50 - Group 1 - May Mar - Mar 1, 2026 1159 AM/a.py=old",
        "3-50 - Group 1 - Bob B - Mar 1, 2026 1200 PM/a.py=new",
    ]);
    let expected = [
        "Ana-Luz A [1] 2026-03-10T00:05:00 suma.py=new",
        "Ana-Luz A [2] 2026-03-01T21:15:00 a - b.cpp calc.h",
        "Group 1 [3] 2026-03-01T12:00:00 a.py=new",
    ];
    assert_eq!(class, expected);
}

#[test]
fn a_date_that_reads_two_ways_decides_nothing() {
    let [a, b] = ["1-5 - A - 02-03-2026 1000/a.c=a", "1-5 - A - 01-04-2026 1000/a.c=b"];
    assert_eq!(roll(&[a]), ["A [1] a.c=a"]);
    assert!(matches!(read(&class("", &[a, b])), Err(Error::DayOrMonth(_))));
    assert_eq!(
        roll(&[a, b, "2-5 - B - 13-03-2026 1000/a.c"])[0],
        "A [1] 2026-04-01T10:00:00 a.c=b"
    );
    assert!(matches!(
        read(&class("", &[a, "1-5 - A - 1 Luty 2026 1000/a.c"])),
        Err(Error::Date(_))
    ));
}

#[test]
fn dates_are_read_in_the_forms_that_sites_write() {
    let forms = "Mar 1, 2026 915 PM|March 1, 2026 9:15\u{202F}PM|1 March, 2026 9_15 pm|1 mar. 2026 915 p. m.|\
        martes, 1 de marzo de 2026 a las 21.15|2026-03-01 2115|1 mars 2026 21 h 15|01_03_2026 211500";
    for form in forms.split('|') {
        let time = dates::parse(form, First::Day).map(|time| time.to_string());
        assert_eq!(time.as_deref(), Some("2026-03-01T21:15:00"), "{form}");
    }
    let time = dates::parse("31 dic 2026 1230 a.\u{A0}m.", First::Day).unwrap();
    assert_eq!(time.to_string(), "2026-12-31T00:30:00");
    for wrong in ["Feb 30, 2026 915 PM", "Mar 1, 2026", "Mar 1, 2026 2515", "Ana 2026", ""] {
        assert_eq!(dates::parse(wrong, First::Day), None, "{wrong}");
    }
}

#[test]
fn gradescope_takes_names_and_times_from_its_metadata() {
    let metadata = "submission_metadata.yml=---
submission_9:
  :submitters:
  - :name: \"Ana P\\xE9rez\"
    :sid: 0123
  - :name: Bob B
    :sid:
    :email: b@example.org
  :created_at: 2026-03-01 21:15:00.000000000 -03:00
  :score: 1.0
  :history:
  - :submitters:
    - :name: Somebody Else
    :created_at: 2026-02-01 10:00:00 Z
submission_10:
  :submitters: []
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-03-01 10:00:00.500000000 Z
    time: *1
";
    let class = roll(&[metadata, "submission_9/a.py", "submission_10/b.py", "submission_11/c.py"]);
    let expected = [
        "Ana Pérez, Bob B [0123, b@example.org] 2026-03-02T00:15:00Z a.py",
        "submission_10 [10] 2026-03-01T10:00:00.5Z b.py",
        "submission_11",
    ];
    assert_eq!(class, expected);
}

#[test]
fn damaged_metadata_is_refused() {
    let read = read(&class("", &["submission_metadata.yml=a: [", "submission_1/a.py"]));
    assert!(matches!(read, Err(Error::Metadata(..))));
}

#[test]
fn teams_takes_the_highest_version_and_no_draft() {
    let class = roll(&[
        "Archivos enviados/Ana A/Lab 1/Versión 9/a.py=old",
        "Archivos enviados/Ana A/Lab 1/Versión 10/a.py=new",
        "Archivos de trabajo/Ana A/Lab 1/a.py=draft",
    ]);
    assert_eq!(class, ["Ana A [] a.py=new"]);
    let class = roll(&["A/L1/Version 1/a.py", "A/L2/Version 1/b.py", "B/L2/Version 3/b.py"]);
    assert_eq!(class, ["A [] L1/a.py L2/b.py", "B [] L2/b.py"]);
    let own = read(&self::class("", &["a/p/Version 1/a.py", "b/p/a.py"])).unwrap();
    assert!(own.students.is_empty());
}

#[test]
fn canvas_has_anonymous_text_quiz_and_group_forms() {
    let class = roll(&[
        "LATE_anon_qw7Zk_9005_util.h",
        "LATE_anon_qw7Zk_904_a.cpp",
        "anon_12345_9006_text.cpp",
        "2b_101_9001_a.cpp",
        "7_LATE_102_9002_a.cpp",
        "grupo_1_103_9003_a.cpp",
        "núñezana_104_9004_1_question_2_3_a.cpp",
        "typed_LATE_105_text.html",
        "quizzed106_question_77_9007_a.cpp",
    ]);
    let expected = [
        "2b [101] a.cpp",
        "7 [102] late a.cpp",
        "anon_12345 [12345] text.cpp",
        "anon_qw7Zk [qw7Zk] late a.cpp util.h",
        "grupo_1 [103] a.cpp",
        "núñezana [104] 1_question_2_3_a.cpp",
        "quizzed [106] a.cpp",
        "typed [105] late text.html",
    ];
    assert_eq!(class, expected);
}

#[test]
fn a_courses_own_numbering_is_not_one_student_of_canvas() {
    for own in [["hw_1_1001_ana.py", "hw_1_1002_bob.py"], ["hw_2026_1_ana.py", "hw_2026_2_bob.py"]]
    {
        assert!(read(&class("", &own)).unwrap().students.is_empty(), "{own:?}");
    }
    assert_eq!(roll(&["ana_101_9001_a.py", "ana_101_9002_b.py"]), ["ana [101] a.py b.py"]);
    let parts = ["ana_2041_1_main.c", "ana_2041_2_list.c", "ana_2041_3_list.h"];
    assert_eq!(roll(&parts), ["ana [2041] main.c list.c list.h"]);
    assert!(read(&class("", &["hw_1_1_ana.h", "hw_1_2_bob.h"])).unwrap().students.is_empty());
}

#[test]
fn moodle_writes_group_names_its_own_way() {
    assert_eq!(roll(&["Default group_assignsubmission_file/a.py"]), ["Default group [] a.py"]);
    assert_eq!(moodle::group_as_written("D'A_1/2 & <3"), "DA 12 amp; lt;3");
    assert_eq!(
        moodle::feedback_entry(".a_b/", "7", "f.html"),
        "a b_7_assignsubmission_file_f.html"
    );
}

#[test]
fn an_unknown_download_is_noticed_and_a_plain_class_is_not() {
    let of =
        |entries: &str| unknown(&class("", &entries.split('|').collect::<Vec<_>>()).children());
    for split in [
        "ana 2026-03-01 1015/a.c|ana 2026-03-02 0900/a.c|bob 2026-03-01 1015/a.c",
        "ana_20260301101500_a.py|ana_20260301101500_b.py|bob_20260301101600_a.py",
        "L_ana_próba_2026-03-01-10-15-00.txt|L_ana_próba_2026-03-01-10-15-00_a.py|L_b_próba_2026-03-01-10-15-00_a.py",
        "hw1-ana-main.cpp|hw1-ana-list.h|hw1-bob-main.cpp",
    ] {
        assert!(of(split).is_some_and(|it| it.spoils_marks()), "{split}");
    }
    for decorated in [
        "ana 2026-03-01 1015.c|bob 2026-03-01 1015.c",
        "a_x.py|a_y.py|b_x.py|b_y.py",
        "suma - Ana P.py|util - Ana P.py|suma - Bob B.py",
        "10-5 - Ana A - suma.py|10-5 - Ana A - util.py|11-5 - Bob B - suma.py",
        "ana_attempt1/a.py|ana_attempt2/a.py|bob_attempt1/a.py",
        "ana 2026-03-01.zip|ana 2026-03-02.zip|bob 2026-03-01.zip",
        "P_Ana_101_9001_suma.py|P_Ana_101_9002_util.py|B_Bob_102_9003_suma.py",
    ] {
        assert!(of(decorated).is_some_and(|it| !it.spoils_marks()), "{decorated}");
    }
    let nested = "one/A_1_assignsubmission_file/a.c|one/B_2_assignsubmission_file/a.c|two/a.c";
    assert_eq!(of(nested), Some(Unknown::Nested("one".to_owned())));
    for plain in [
        "team-01.py|team-02.c|list.h",
        "team-1.c|team-2.c|team-list.h",
        "ana_suma.py|bob_suma.py",
        "201234_201567_2026.zip|202012_198765_2026.zip",
        "ana_2026-03-01.zip|bob_2026-03-01.zip",
        "Grupo A - Ana.py|Grupo A - Bob.py|Grupo B - Cy.py",
        "entrega_1.zip|entrega_2.zip|entrega_3.py",
        "ana.py|ana_v2.py|ana_v3.py|bob.py|cy_v2.py|di.py",
        "Lab_2026_1041_ana.py|Lab_2026_1042_bob.py",
    ] {
        assert_eq!(of(plain), None, "{plain}");
    }
}
