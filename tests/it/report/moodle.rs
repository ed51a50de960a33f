//! Filling in a Moodle worksheet.

use cotejo::report::{self, Filled, Locale, WorksheetError};
use cotejo::results::*;

use super::sample::*;

const HEADER: &str = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n";

/// A class from each submission's name, id and letters.
fn graded(class: &[(&str, &str, &str)]) -> Results {
    let runs: Vec<_> = class.iter().map(|&(name, _, letters)| (name, letters)).collect();
    let mut results = results(Command::Grade, vec![problem("p", 3)], &runs);
    for (submission, (_, id, _)) in results.submissions.iter_mut().zip(class) {
        submission.id = (!id.is_empty()).then(|| id.to_string());
    }
    results
}

fn fill(results: &Results, rows: &str) -> Filled {
    report::moodle(results, Locale::En, format!("{HEADER}{rows}").as_bytes()).unwrap()
}

fn column(filled: &Filled, at: usize) -> Vec<String> {
    csv::Reader::from_reader(&*filled.bytes)
        .records()
        .map(|row| row.unwrap()[at].to_owned())
        .collect()
}

#[test]
fn ids_decide_and_everything_left_over_is_listed() {
    let class =
        graded(&[("Student A", "11", "aaw"), ("Student B", "12", "g"), ("Student C", "13", "a")]);
    let rows = "Participant 11,Student A,,,100.00,\nParticipant 12,Student B,,4.00,100.00,Keep\nParticipant 14,Student C,,,100.00,\n";
    let filled = fill(&class, rows);
    assert_eq!(column(&filled, 3), ["66.67", "4.00", ""]);
    assert_eq!(column(&filled, 5)[1..], ["Keep", ""]);
    let mut out = anstream::StripStream::new(Vec::new());
    report::moodle_summary(&filled, Locale::En, &mut out).unwrap();
    insta::assert_snapshot!(String::from_utf8([filled.bytes, out.into_inner()].concat()).unwrap());
}

#[test]
fn a_group_id_is_not_taken_for_a_participant() {
    let class = graded(&[("Group 1", "12", "a"), ("Group 2", "11", "w"), ("Renamed", "14", "a")]);
    let rows = "Participant 11,A,Group 1,,10,\nParticipant 12,B,Group 2,,10,\nParticipant 13,C,Group 1,,10,\nParticipant 14,Student D,Group 3,,10,\n";
    assert_eq!(column(&fill(&class, rows), 3), ["10.00", "0.00", "10.00", ""]);
}

#[test]
fn a_name_decides_only_if_one_person_has_it() {
    let class = graded(&[("alumno_nunez", "", "a"), ("Student A", "", "a")]);
    let rows = "Participant 1,Alumno Núñez,,,10,\nParticipant 2,Student A,,,10,\nParticipant 3,Student A,,,10,\n";
    let filled = fill(&class, rows);
    assert_eq!(column(&filled, 3), ["10.00", "", ""]);
    assert_eq!(filled.unmatched_submissions, ["Student A"]);
}

#[test]
fn a_regrade_replaces_our_comment_and_keeps_the_teachers() {
    let first = fill(&graded(&[("A", "1", "w")]), "Participant 1,A,,,10,\"See me,\nplease\"\n");
    let second = report::moodle(&graded(&[("A", "1", "a")]), Locale::En, &first.bytes).unwrap();
    let comment = &column(&second, 5)[0];
    assert!(comment.starts_with("See me,\nplease<br>[cotejo]<p>Total: 10 / 10"), "{comment}");
    assert_eq!(comment.matches("Total").count(), 1);
}

#[test]
fn a_spanish_worksheet_keeps_its_shape() {
    let sheet = "\u{FEFF}Identificador;\"Nombre completo\";Calificación;\"Calificación máxima\"\r\nParticipante1;Ñ;;1.000,00\r\n";
    let filled =
        report::moodle(&graded(&[("Ñ", "1", "aww")]), Locale::Es, sheet.as_bytes()).unwrap();
    assert_eq!(
        String::from_utf8(filled.bytes).unwrap(),
        sheet.replace('"', "").replace(";;", ";333.33;")
    );
}

#[test]
fn extra_credit_stops_at_the_maximum() {
    let mut class = graded(&[("A", "1", "a")]);
    class.submissions[0].manual = Some(ManualMark { score: 11.0, reason: String::new() });
    let filled = fill(&marked(class), "Participant 1,A,,,20,\n");
    assert_eq!(
        (column(&filled, 3), filled.capped),
        (vec!["20.00".to_owned()], vec!["A".to_owned()])
    );
}

#[test]
fn another_file_is_refused() {
    let error = |sheet: &str| {
        report::moodle(&graded(&[("A", "1", "a")]), Locale::En, sheet.as_bytes()).unwrap_err()
    };
    assert_eq!(error("name,mark\n"), WorksheetError::NoColumn("Identifier"));
    assert_eq!(error("Identifier,Grade,Scale\n"), WorksheetError::NoColumn("Maximum grade"));
    assert_eq!(
        error(&format!("{HEADER}Participant 1,A,,,-,\n")),
        WorksheetError::BadMaximum(2, "-".to_owned())
    );
}

#[test]
fn a_grade_given_by_hand_stays_and_a_changed_one_is_listed() {
    let class = graded(&[("A", "1", "w"), ("B", "2", "w"), ("C", "3", "a")]);
    let rows = "Participant 1,A,,\"9,00\",10,By mail\nParticipant 2,B,,4.00,10,[cotejo]Total: 8 / 20 p: 8[/cotejo]\nParticipant 3,C,,\"10,00\",10,\n";
    let filled = fill(&class, rows);
    assert_eq!(column(&filled, 3), ["9,00", "0.00", "10.00"]);
    assert_eq!(column(&filled, 5)[0], "By mail");
    assert!(matches!(&filled.by_hand[..], [row] if row.ends_with("9,00 (cotejo: 0.00)")));
    assert!(matches!(&filled.changed[..], [row] if row.ends_with("4.00 → 0.00")));

    let first = fill(&graded(&[("A", "1", "aww")]), "Participant 1,A,,,100.00,\n").bytes;
    let raised = String::from_utf8(first.clone()).unwrap().replace(",33.33,", ",35.00,");
    for (sheet, grade) in [(&first[..], "0.00"), (raised.as_bytes(), "35.00")] {
        assert_eq!(column(&report::moodle(&class, Locale::Es, sheet).unwrap(), 3), [grade]);
    }
}

#[test]
fn groups_are_matched_as_moodle_writes_their_names() {
    let class = graded(&[
        ("Pérez amp; Gómez", "7", "aaa"),
        ("Los DAngelo", "1", "aaw"),
        ("Equipo 12", "9", "aww"),
        ("Default group", "", "www"),
        ("C++", "20", "aaa"),
        ("C#", "21", "aww"),
        ("AB", "22", "aaa"),
    ]);
    let groups = "Pérez & Gómez|Los D'Angelo|Equipo 1/2|Default group|C++|C#|A/B|A:B";
    let rows =
        groups.split('|').zip(1..).map(|(group, id)| format!("Participant {id},,{group},,3,\n"));
    let grades = column(&fill(&class, &rows.collect::<String>()), 3);
    assert_eq!(grades, ["3.00", "2.00", "1.00", "0.00", "3.00", "1.00", "", ""]);
}

#[test]
fn an_id_counts_only_with_a_name_that_fits() {
    let class = graded(&[
        ("Renamed", "1", "a"),
        ("G-Ana DAngelo", "2", "a"),
        ("G-Participant (3)", "3", "a"),
    ]);
    let rows = "Participant 1,,G,,10,\nParticipant 2,Ana D'Angelo,G,,10,\nParticipant 3,,G,,10,\n";
    assert_eq!(column(&fill(&class, rows), 3), ["", "10.00", "10.00"]);
    assert_eq!(column(&fill(&class, "Participant 1,Ana A,,,10,\n"), 3), [""]);
}

#[test]
fn a_grade_that_moodle_rounded_is_still_ours() {
    let class = graded(&[("A", "1", "a"), ("B", "2", "a"), ("C", "3", "aaw"), ("D", "4", "g")]);
    let row = |id, name, grade| {
        format!("Participant {id},{name},,{grade},10,[cotejo]Total: 6.67 / 10[/cotejo]\n")
    };
    let filled =
        fill(&class, &[row(1, "A", 7), row(2, "B", 8), row(3, "C", 7), row(4, "D", 7)].concat());
    assert_eq!(column(&filled, 3), ["10.00", "8", "6.67", "6.67"]);
    assert_eq!((filled.changed.len(), filled.by_hand.len()), (1, 1));
    let two_decimals = row(1, "A", 7).replace(",7,10,", ",7.00,10.00,");
    assert_eq!(column(&fill(&class, &two_decimals), 3), ["7.00"]);
}

#[test]
fn a_locked_grade_is_left_and_listed() {
    for header in ["Grade can be changed", "La calificación puede ser cambiada"] {
        let sheet = format!(
            "Identifier,Grade,Maximum grade,{header}\nParticipant 1,,10,No\nParticipant 2,,10,Sí\n"
        );
        let class = graded(&[("A", "1", "a"), ("B", "2", "a")]);
        let filled = report::moodle(&class, Locale::En, sheet.as_bytes()).unwrap();
        assert_eq!(column(&filled, 1), ["", "10.00"]);
        assert_eq!(filled.locked, ["Participant 1: - (cotejo: 10.00)"]);
    }
}

#[test]
fn every_member_gets_their_own_groups_page() {
    let class = graded(&[("Red", "3", "a"), ("Blue", "1", "w")]);
    let rows = "Participant 1,A_a,Red,,10,\nParticipant 2,,Red,,10,\nParticipant 3,C,Blue,,10,\nParticipant 4,D,Green,,10,\n";
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(fill(&class, rows).feedback)).unwrap();
    assert_eq!(zip.len(), 3);
    for (owner, own, other) in
        [("A a_1", "Red", "Blue"), ("Participant_2", "Red", "Blue"), ("C_3", "Blue", "Red")]
    {
        let entry = zip.by_name(&format!("{owner}_assignsubmission_file_cotejo.html")).unwrap();
        let page = std::io::read_to_string(entry).unwrap();
        assert!(
            page.contains(&format!(">{own}")) && !page.contains(&format!(">{other}")),
            "{owner}"
        );
    }
}
