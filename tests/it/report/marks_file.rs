//! The teacher's own marks.

use cotejo::report::{self, Locale};
use cotejo::results::*;

use super::render;
use super::sample::*;

const HEADER: &str = "submission,problem,item,points,reason\n";

fn apply(mut results: Results, file: &str) -> Result<Results, MarksError> {
    results.apply(&ManualMarks::parse(file)?)?;
    Ok(results)
}

fn rows(rows: &str) -> Result<Results, MarksError> {
    apply(class(), &format!("{HEADER}{rows}"))
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = rows("team-02,events,style,1.5,Añade poco\n").unwrap();
    let mark = ManualMark { score: 1.5, reason: "Añade poco".to_owned() };
    assert_eq!(clean.submissions[1].problems[0].items[3].manual, Some(mark));
    assert_eq!(
        (clean.submissions[1].problems[0].score, clean.submissions[1].pending),
        (Some(6.5), 1.5)
    );
    for file in [
        "\u{FEFF}Entrega;Problema;Ítem;Puntos;Motivo\r\nteam-02;events;style;1,5;Añade poco\r\n;;;;\r\n",
        "sep=;\nentrega;problema;item;porcentaje;motivo\nteam-02;events;style;7,5E+01;Añade\u{A0}poco",
        "Marks, March\n\nreason\tpoints\titem\tproblem\tsubmission\nAñade poco\t75 %\tStyle\tEVENTS\t Team 02 \n",
        "submission,problem,item,points,reason,notes,\rteam-02,events,style,\"1,50\",\"Añade poco\",mine,\r",
        "submission,problem,item,points,reason\nteam-02,events,style,,\nteam-02,events,style,1.5,Añade poco\n",
    ] {
        assert_eq!(apply(class(), file).as_ref(), Ok(&clean), "{file:?}");
    }
}

#[test]
fn a_mark_overrides_a_problem_or_a_whole_submission() {
    let class = rows(
        "team-04,,,20,By hand\nteam-05,events,,0,\nteam-05,orders,,50%,\nteam-05,streets,,7,\n",
    )
    .unwrap();
    assert_eq!(class.submissions[3].final_score(), Some(20.0));
    assert_eq!(class.submissions[4].final_score(), Some(12.0));
    assert!(
        class.attention().iter().all(|it| !matches!(it.topic, Topic::Unusable | Topic::Ambiguous))
    );
    assert_eq!(rows("team-01,events,style,,\n").unwrap().submissions[0].pending, 2.0);
}

#[test]
fn a_fault_names_its_line_and_value() {
    for (row, message) in [
        ("taem-02,events,style,1,", r#"no submission "taem-02"; the nearest is "team-02""#),
        ("team-02,evnets,style,1,", r#"the nearest is "events""#),
        ("team-02,events,stlye,1,", r#"the nearest is "style""#),
        ("team-02,,style,1,", "needs its problem"),
        ("team-02,events,style,2.5,", r#""2.5" is more than the maximum, 2 points"#),
        ("team-02,events,style,-3,", r#""-3" takes off more than the maximum"#),
        ("team-02,events,style,-120%,", "more than the whole mark"),
        ("team-02,events,style,+1,", "cannot add points"),
        ("team-02,events,style,-1,5", "write -1.5"),
        ("team-02,,late,2,", "not a late penalty"),
        ("team-02,events,style,NaN,", r#""NaN" is not a mark"#),
        ("team-02,events,style,1,5", "write 1.5"),
        ("team-02,events,style,1,Good, but long", "past the last column"),
        ("team-02,events,style,1,\"Good\nteam-03,events,style,2,", "a quote opens"),
        (",events,style,1,", "blank"),
        ("team-01,events,style,2,", "line 2 already gives"),
    ] {
        let error = rows(&format!("team-01,events,style,1,\r\n\r\n{row}\r\n")).unwrap_err();
        assert!(error.line == 4 && error.message.contains(message), "{row}: {error}");
    }
    for (file, message) in [
        ("", "no header row"),
        ("submission,problem,itme,points,reason\n", r#"unknown column "itme""#),
        ("submission,problem\n", "points or percent"),
        ("submission,percent\nteam,0.75\n", "with a % sign"),
        ("submission,points,nota\n", "mean the same"),
    ] {
        assert!(ManualMarks::parse(file).unwrap_err().message.contains(message), "{file}");
    }
}

#[test]
fn an_error_changes_no_mark() {
    let marks = ManualMarks::parse(&format!("{HEADER}team-02,,,1,\nteam-99,,,1,\n")).unwrap();
    let mut results = class();
    assert!(results.apply(&marks).is_err());
    assert_eq!(results, class());
}

#[test]
fn a_run_of_one_problem_can_drop_the_other_marks() {
    let marks = ManualMarks::parse(&format!("{HEADER}007,p,,4,\n7,q,,9,\n007,,,19,\n")).unwrap();
    let mut results = results(Command::Grade, vec![problem("p", 1)], &[("007", "w")]);
    results.setup.partial = true;
    results.apply(&marks).unwrap();
    assert_eq!(results.submissions[0].score, Some(4.0));
}

#[test]
fn the_written_file_keeps_old_marks_and_settles_everything_once_filled() {
    for locale in [Locale::En, Locale::Es] {
        let mut class = class();
        class.submissions[1].name = "=1\u{A0}+ 1".to_owned();
        let file = render(report::marks_file, &class, locale);
        assert_eq!(apply(class.clone(), &file).as_ref(), Ok(&class));
        let filled = fill_in(&file, if locale == Locale::En { ',' } else { ';' });
        let settled = apply(class, &filled).unwrap();
        assert!(settled.submissions.iter().all(|it| it.final_score().is_some()), "{filled}");
    }
}

/// `file` with 50% in each blank `points` cell.
fn fill_in(file: &str, delimiter: char) -> String {
    let fill = |line: &str| {
        let cells = line.split(delimiter).enumerate();
        let cells = cells.map(|(at, cell)| if at == 4 && cell.is_empty() { "50%" } else { cell });
        cells.collect::<Vec<_>>().join(&delimiter.to_string()) + "\n"
    };
    file.lines().map(fill).collect()
}
