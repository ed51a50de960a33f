//! Fills in the grade and comment cells of a downloaded Moodle grading worksheet.

mod comment;
mod matching;

use std::io::{self, Write};

use super::locale::Locale;
use super::screen::{PLAIN, Screen, style};
use super::tone::Tone;
use crate::results::sheet::{Row, Sheet, number};
use crate::results::{Results, handed_back};

const ID: &[&str] = &["identifier", "identificador"];
const NAME: &[&str] = &["full name", "nombre completo"];
const GROUP: &[&str] = &["group", "grupo"];
const GRADE: &[&str] = &["grade", "calificacion"];
const MAX: &[&str] = &["maximum grade", "calificacion maxima"];
const COMMENT: &[&str] = &["feedback comments", "comentarios de retroalimentacion"];

/// A worksheet ready to upload, and what the teacher should look at first.
#[derive(Debug, Default)]
pub struct Filled {
    /// The worksheet, in UTF-8.
    pub bytes: Vec<u8>,
    /// How many rows were given a grade.
    pub graded: usize,
    /// The problems that the grades cover, if the run chose only some.
    pub only: Vec<String>,
    /// The rows for which there is no submission, left as they were.
    pub unmatched_rows: Vec<String>,
    /// The submissions for which there is no row.
    pub unmatched_submissions: Vec<String>,
    /// The submissions whose mark is pending or unknown. Their rows are left as they were.
    pub unmarked: Vec<String>,
    /// The rows whose grade no comment of cotejo's accounts for. They were graded by hand, and are left as they were.
    pub by_hand: Vec<String>,
    /// The rows that had another grade, each with the old one and the new.
    pub changed: Vec<String>,
    /// The submissions whose extra credit was cut at the maximum, above which Moodle ignores a grade.
    pub capped: Vec<String>,
}

/// Why a worksheet cannot be filled in.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WorksheetError {
    /// It lacks this column.
    #[error(
        "no column is called {0}: download the grading worksheet, as CSV and in English or Spanish, from an assignment that is graded in points"
    )]
    NoColumn(&'static str),
    /// On this line, this is the maximum grade.
    #[error("line {0}: the maximum grade {1:?} is not a number above 0")]
    BadMaximum(usize, String),
    /// The results are not the marks of a whole run.
    #[error("a worksheet takes the marks of a whole `grade` run, worth more than 0 points")]
    NoMarks,
}

/// Gives each row its submission's mark, scaled to the row's maximum grade, and a comment that is safe for the student.
pub fn moodle(results: &Results, l: Locale, worksheet: &[u8]) -> Result<Filled, WorksheetError> {
    let is_part = results.shard.is_some() || results.setup.filtered;
    if !results.command.runs_cases() || is_part || results.max_score() <= 0.0 {
        return Err(WorksheetError::NoMarks);
    }
    let (mut sheet, grade, max) = read(worksheet)?;
    let column = |names| sheet.header.columns(names).next();
    let (id, name, group, comment) = (column(ID), column(NAME), column(GROUP), column(COMMENT));
    let people: Vec<_> = (sheet.rows.iter())
        .map(|row| matching::Person {
            id: row.cell(id),
            name: row.cell(name),
            group: row.cell(group),
        })
        .collect();

    let labels: Vec<String> = people.iter().map(matching::Person::label).collect();

    let only = results.problems.iter().filter(|_| results.setup.partial);
    let mut filled = Filled { only: only.map(|it| it.name.clone()).collect(), ..Filled::default() };
    let mut rows_of = vec![Vec::new(); results.submissions.len()];
    for (at, found) in
        matching::submissions_of(&people, &results.submissions).into_iter().enumerate()
    {
        match found {
            Some(submission) => rows_of[submission].push(at),
            None => filled.unmatched_rows.push(labels[at].clone()),
        }
    }
    let mut rows_of = rows_of.into_iter();
    results.for_each_student(|results, submission| {
        let rows = rows_of.next().unwrap_or_default();
        let name = submission.name.clone();
        let Some(score) = submission.final_score().filter(|_| !rows.is_empty()) else {
            if rows.is_empty() { &mut filled.unmatched_submissions } else { &mut filled.unmarked }
                .push(name);
            return Ok(());
        };
        filled.capped.extend((score > submission.max_score).then_some(name));
        let ours = comment::html(results, submission, l);
        for at in rows {
            let row = &mut sheet.rows[at];
            let full = maximum(row, max)?;
            row.cells.resize(row.cells.len().max(sheet.header.cells.len()), String::new());
            let scaled = handed_back((score / submission.max_score).min(1.0) * full, full);
            let (old, new) = (row.cell(Some(grade)), format!("{scaled:.2}"));
            if !old.is_empty() && decimal(old) != decimal(&new) {
                let is_ours = |old| comment::accounts_for(row.cell(comment), old, full);
                if comment.is_some() && !decimal(old).is_some_and(is_ours) {
                    filled.by_hand.push(format!("{}: {old} (cotejo: {new})", labels[at]));
                    continue;
                }
                filled.changed.push(format!("{}: {old} → {new}", labels[at]));
            }
            row.cells[grade] = new;
            if let Some(column) = comment {
                row.cells[column] = comment::beside(&row.cells[column], &ours);
            }
            filled.graded += 1;
        }
        Ok(())
    })?;
    filled.bytes = encode(&sheet, worksheet).expect("writing to memory cannot fail");
    Ok(filled)
}

/// Finds what [`moodle`] would refuse in the worksheet itself, before there are results.
pub fn check_worksheet(worksheet: &[u8]) -> Result<(), WorksheetError> {
    let (sheet, _, max) = read(worksheet)?;
    sheet.rows.iter().try_for_each(|row| maximum(row, max).map(drop))
}

/// The sheet, and its columns for the grade and for the maximum grade.
fn read(worksheet: &[u8]) -> Result<(Sheet, usize, usize), WorksheetError> {
    let text = crate::text::decode(worksheet);
    let sheet = Sheet::read(&text, ID).ok_or(WorksheetError::NoColumn("Identifier"))?;
    let column = |names| sheet.header.columns(names).next();
    let grade = column(GRADE).ok_or(WorksheetError::NoColumn("Grade"))?;
    let max = column(MAX).ok_or(WorksheetError::NoColumn("Maximum grade"))?;
    Ok((sheet, grade, max))
}

fn maximum(row: &Row, column: usize) -> Result<f64, WorksheetError> {
    let cell = row.cell(Some(column));
    decimal(cell)
        .filter(|&max| max > 0.0)
        .ok_or_else(|| WorksheetError::BadMaximum(row.line, cell.to_owned()))
}

/// Moodle prints decimals, so an earlier separator groups thousands.
fn decimal(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.split_at(cell.rfind(['.', ',']).unwrap_or(0));
    number(&(whole.replace(['.', ','], "") + decimals))
}

/// The sheet with the original's delimiter and line ends, and a byte order mark if it had one.
fn encode(sheet: &Sheet, original: &[u8]) -> io::Result<Vec<u8>> {
    let bom = encoding_rs::Encoding::for_bom(original).map_or("", |_| "\u{FEFF}");
    let crlf = original.contains(&b'\r');
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .delimiter(sheet.delimiter)
        .terminator(if crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
        .from_writer(bom.as_bytes().to_vec());
    for row in [&sheet.header].into_iter().chain(&sheet.rows) {
        writer.write_record(&row.cells)?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Says how many rows were graded, and lists everything that was not.
pub fn moodle_summary(filled: &Filled, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let screen = &mut Screen::new(out, l, 100);
    let rows = l.count(filled.graded, ["row", "rows"], ["fila", "filas"]);
    screen.line(&[(
        PLAIN,
        &tr!(l, "Moodle worksheet: graded {rows}.", "Hoja de Moodle: {rows} con calificación."),
    )])?;
    let lists = [
        (
            &filled.only,
            l.pick(
                "The grade covers only these problems",
                "La calificación solo abarca estos problemas",
            ),
        ),
        (&filled.unmatched_rows, l.pick("Rows with no submission", "Filas sin entrega")),
        (&filled.unmatched_submissions, l.pick("Submissions with no row", "Entregas sin fila")),
        (
            &filled.unmarked,
            l.pick(
                "No final mark yet, so left as they were",
                "Aún sin nota final; quedan como estaban",
            ),
        ),
        (
            &filled.by_hand,
            l.pick(
                "Graded by hand, so left as they were; empty the grade to have it filled",
                "Calificadas a mano; quedan como estaban. Si la calificación está vacía, se completa",
            ),
        ),
        (&filled.changed, l.pick("Grades that changed", "Calificaciones que cambiaron")),
        (
            &filled.capped,
            l.pick(
                "Extra credit cut at the maximum grade",
                "Puntos extra recortados a la calificación máxima",
            ),
        ),
    ];
    for (names, title) in lists.into_iter().filter(|(names, _)| !names.is_empty()) {
        screen.line(&[(style(Tone::Open), &format!("! {title} ({})", names.len()))])?;
        names.iter().try_for_each(|name| screen.line(&[(PLAIN, "  "), (PLAIN, name)]))?;
    }
    Ok(())
}
