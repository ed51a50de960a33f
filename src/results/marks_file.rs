//! Reads the teacher's own marks from CSV text.

use super::sheet::{Row, Sheet, fold, is_formula, number};

const SUBMISSION: &[&str] = &["submission", "student", "team", "entrega", "estudiante", "equipo"];
const PROBLEM: &[&str] = &["problem", "exercise", "problema", "ejercicio"];
const ITEM: &[&str] = &["item", "criterion", "criterio"];
const POINTS: &[&str] = &["points", "mark", "score", "puntos", "nota", "puntaje"];
const PERCENT: &[&str] = &["percent", "porcentaje", "%"];
const REASON: &[&str] = &["reason", "comment", "motivo", "comentario"];
const FILE: &[&str] = &["use file", "usar archivo"];
const MAX: &[&str] = &["max", "maximo"];

/// The teacher's marks, not yet matched to any results. See [`Results::apply`](super::Results::apply).
#[derive(Debug, Clone, Default)]
pub struct ManualMarks {
    pub(super) entries: Vec<Entry>,
    has_other_columns: bool,
}

/// One row. An empty `item` means the whole problem, and with an empty `problem` too, the whole submission.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub line: usize,
    pub submission: String,
    pub problem: String,
    pub item: String,
    /// `None` for a blank mark.
    pub amount: Option<Amount>,
    /// The mark as it was typed.
    pub written: String,
    pub reason: String,
    /// The file to judge as the problem's program, or nothing.
    pub file: String,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Amount {
    Points(f64),
    Percent(f64),
}

/// What is wrong with a marks file, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct MarksError {
    /// The line, from 1.
    pub line: usize,
    /// The fault, the value and the remedy.
    pub message: String,
}

struct Columns {
    submission: Option<usize>,
    problem: Option<usize>,
    item: Option<usize>,
    points: Option<usize>,
    percent: Option<usize>,
    reason: Option<usize>,
    file: Option<usize>,
}

impl ManualMarks {
    /// Reads rows of `submission,problem,item,points,reason`, as Excel saves them in English or Spanish.
    ///
    /// ```
    /// let file = "entrega;problema;ítem;puntos;motivo\nteam-07;events;estilo;7,5;Nombres poco claros\n";
    /// assert!(cotejo::results::ManualMarks::parse(file).is_ok());
    /// ```
    pub fn parse(text: &str) -> Result<Self, MarksError> {
        let sheet = Sheet::read(text, SUBMISSION).ok_or_else(|| MarksError {
            line: 1,
            message: "no header row: a marks file is CSV that starts with submission,problem,item,points,reason".to_owned(),
        })?;
        let at = |row: &Row| {
            let line = row.line;
            move |message| MarksError { line, message }
        };
        let columns = Columns::find(&sheet.header).map_err(at(&sheet.header))?;
        let entries = sheet.rows.iter().map(|row| columns.entry(row, &sheet).map_err(at(row)));
        let has_other_columns = other_column(&sheet.header).is_some();
        Ok(Self { entries: entries.collect::<Result<_, _>>()?, has_other_columns })
    }

    /// Whether `text` is a marks file with something typed in it, be that a mark, a reason or a mistake.
    pub fn is_filled_in(text: &str) -> bool {
        let Some(sheet) = Sheet::read(text, SUBMISSION) else { return false };
        Columns::find(&sheet.header).is_ok_and(
            |Columns { points, percent, reason, file, .. }| {
                let is_typed = |row: &Row| {
                    [points, percent, reason, file].iter().any(|&at| !row.cell(at).is_empty())
                };
                sheet.rows.iter().any(is_typed)
            },
        )
    }

    /// Whether the file says more than results keep: a column of the teacher's own, or a reason without a mark.
    pub fn has_notes(&self) -> bool {
        self.has_other_columns
            || self.entries.iter().any(|entry| entry.amount.is_none() && !entry.reason.is_empty())
    }
}

fn other_column(header: &Row) -> Option<&String> {
    let known = [SUBMISSION, PROBLEM, ITEM, POINTS, PERCENT, REASON, FILE, MAX, &[""]].concat();
    header.cells.iter().find(|cell| !known.contains(&&*fold(cell)))
}

impl Columns {
    fn find(header: &Row) -> Result<Self, String> {
        let column = |names: &[&str]| {
            let mut found = header.columns(names);
            match (found.next(), found.next()) {
                (first, None) => Ok(first),
                (first, second) => Err(format!(
                    "the columns {:?} and {:?} mean the same: rename one",
                    header.cell(first),
                    header.cell(second)
                )),
            }
        };
        let columns = Self {
            submission: column(SUBMISSION)?,
            problem: column(PROBLEM)?,
            item: column(ITEM)?,
            points: column(POINTS)?,
            percent: column(PERCENT)?,
            reason: column(REASON)?,
            file: column(FILE)?,
        };
        if columns.points.or(columns.percent).or(columns.file).is_none() {
            return Err("no column is called points or percent".to_owned());
        }
        // A misspelt `item` would turn an item's mark into the whole problem's.
        match (other_column(header), columns.problem.and(columns.item).and(columns.reason)) {
            (Some(name), None) => Err(format!(
                "unknown column {name:?}: other columns are ignored only beside all of problem, item and reason"
            )),
            _ => Ok(columns),
        }
    }

    fn entry(&self, row: &Row, sheet: &Sheet) -> Result<Entry, String> {
        let (points, percent) = (row.cell(self.points), row.cell(self.percent));
        let written = if points.is_empty() { percent } else { points };
        let column = if points.is_empty() { self.percent } else { self.points };
        let is_whole = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
        let next = column.map(|column| column + 1);
        if sheet.delimiter == b','
            && is_whole(written)
            && is_whole(row.cell(next).trim_end_matches(['%', ' ']))
            && !MAX.contains(&&*fold(sheet.header.cell(next)))
        {
            let decimals = row.cell(next);
            return Err(format!(
                "{written},{decimals} may be one number or two cells: write {written}.{decimals}, or give the reason in words"
            ));
        }
        if let Some(extra) =
            row.cells.iter().skip(sheet.header.cells.len()).find(|c| !c.trim().is_empty())
        {
            return Err(format!(
                "{extra:?} is past the last column: put quotes around a cell that holds {:?}",
                char::from(sheet.delimiter)
            ));
        }
        let holds_a_row = |cell: &String| {
            let delimiters = |line: &str| line.bytes().filter(|&b| b == sheet.delimiter).count();
            let least = self.points.or(self.percent).unwrap_or(0);
            let mark =
                |line: &str| line.split(char::from(sheet.delimiter)).nth(least).and_then(number);
            cell.lines().skip(1).any(|line| delimiters(line) >= least && mark(line).is_some())
        };
        if row.cells.iter().any(holds_a_row) {
            return Err("a quote opens here and takes in the rows below: close it".to_owned());
        }
        if !points.is_empty() && !percent.is_empty() {
            return Err(format!("both {points:?} points and {percent:?} percent: keep one"));
        }
        let text = |column| {
            let cell = row.cell(column);
            cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell).to_owned()
        };
        if row.cell(self.submission).is_empty() {
            return Err("the submission is blank".to_owned());
        }
        Ok(Entry {
            line: row.line,
            submission: text(self.submission),
            problem: text(self.problem),
            item: text(self.item),
            amount: amount(written, points.is_empty())?,
            written: written.to_owned(),
            reason: text(self.reason).replace(['\u{A0}', '\t'], " "),
            file: text(self.file).replace('\\', "/"),
        })
    }
}

fn amount(written: &str, is_percent: bool) -> Result<Option<Amount>, String> {
    if written.is_empty() {
        return Ok(None);
    }
    let digits = written.strip_suffix('%').map(str::trim_end);
    match number(digits.unwrap_or(written)) {
        Some(value) if is_percent && digits.is_none() && value > 0.0 && value <= 1.0 => {
            Err(format!("{written:?} may be a fraction or a percentage: write it with a % sign"))
        }
        Some(value) if is_percent || digits.is_some() => Ok(Some(Amount::Percent(value))),
        Some(value) => Ok(Some(Amount::Points(value))),
        None => Err(format!(
            "{written:?} is not a mark: write points from 0 up, such as 7.5, or a share, such as 75%, or leave it blank"
        )),
    }
}
