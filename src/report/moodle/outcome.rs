//! What came of filling in a worksheet, and how the teacher is told.

use std::io::{self, Write};

use crate::report::locale::Locale;
use crate::report::screen::{PLAIN, Screen, style};
use crate::report::tone::Tone;

/// A worksheet ready to upload, and what the teacher should look at first.
#[derive(Debug, Default)]
pub struct Filled {
    /// The worksheet, in UTF-8.
    pub bytes: Vec<u8>,
    /// The zip of feedback files: a page for each row that has a submission.
    pub feedback: Vec<u8>,
    /// How many rows were given a grade.
    pub graded: usize,
    /// The problems that the grades cover, if the run chose only some.
    pub only: Vec<String>,
    /// The rows for which there is no submission, left as they were.
    pub unmatched_rows: Vec<String>,
    /// The submissions for which there is no row.
    pub unmatched_submissions: Vec<String>,
    /// The rows of a team in which one member has a mark of their own, and whose name is not on the roster. They are
    /// left as they were.
    pub unknown_members: Vec<String>,
    /// The submissions whose mark is pending or unknown. Their rows are left as they were.
    pub unmarked: Vec<String>,
    /// The rows whose grade no comment of cotejo's accounts for. They were graded by hand, and are left as they were.
    pub by_hand: Vec<String>,
    /// The rows whose grade Moodle will not change, each with the grade that it would get. They are left as they were.
    pub locked: Vec<String>,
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
            &filled.unknown_members,
            l.pick(
                "Not on the roster by this name, and a member has a mark of their own, so left as they were",
                "No figuran así en la lista y un integrante tiene nota propia; quedan como estaban",
            ),
        ),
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
        (
            &filled.locked,
            l.pick(
                "Locked or overridden in Moodle's gradebook, so left as they were",
                "Bloqueadas o modificadas en el libro de calificaciones de Moodle; quedan como estaban",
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

/// Names the option without which Moodle skips rows in silence.
pub fn moodle_reminder(l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let text = l.pick(
        "When you upload the worksheet, tick the option that allows updating records modified more recently.",
        "Al subir la hoja, hay que marcar la opción que permite actualizar los registros modificados más recientemente.",
    );
    writeln!(out, "  {text}")
}
