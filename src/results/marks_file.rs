//! Reads the teacher's own marks from CSV text.

use std::sync::Arc;

use super::columns::{Column, Columns};
use super::sheet::{Row, Sheet, fold, number, unguarded};
use super::{Amount, CodeLine, HASH_PREFIX, Roster, SecondTry};

/// What keyboards, word processors and spreadsheets write for a minus sign.
const MINUS: [char; 4] = ['-', '−', '–', '－'];

/// The teacher's marks, not yet matched to any results. See [`Results::apply`](super::Results::apply).
#[derive(Debug, Clone, Default)]
pub struct ManualMarks {
    pub(super) entries: Vec<Entry>,
    /// Who is in each team.
    pub roster: Option<Roster>,
}

/// One row. An empty `item` means the whole problem, and with an empty `problem` too, the whole submission.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub place: Place,
    pub submission: String,
    /// The one member of the team that it is for, or nothing.
    pub only_for: String,
    pub problem: String,
    pub item: String,
    /// `None` for a blank mark.
    pub amount: Option<Amount>,
    /// Whether the amount has a minus sign.
    pub is_penalty: bool,
    /// The mark as it was typed.
    pub written: String,
    pub reason: String,
    /// The file to judge as the problem's program, or nothing.
    pub file: String,
    pub at: Option<CodeLine>,
    pub accepted: Vec<SecondTry>,
    pub code_hash: String,
}

/// Where a row is.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn error(&self, message: String) -> MarksError {
        MarksError { file: self.file.to_string(), line: self.line, message }
    }

    /// This place, in a message about a row at `other`.
    pub fn seen_from(&self, other: &Self) -> String {
        match self.file == other.file {
            true => format!("line {}", self.line),
            false => format!("line {} of {}", self.line, self.file),
        }
    }
}

/// What is wrong with a marks file or a roster, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}line {line}: {message}", if .file.is_empty() { "" } else { ": " })]
pub struct MarksError {
    /// The file's name, if it was given.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The fault, the value and the remedy.
    pub message: String,
}

/// The table in the text of a marks file.
pub(crate) fn read_sheet(text: &str) -> Option<Sheet> {
    Sheet::read(text, Column::Submission.names())
}

impl ManualMarks {
    /// Reads rows of `submission,problem,item,points,reason`, as Excel saves them in English or Spanish.
    ///
    /// ```
    /// let file = "entrega;problema;ítem;puntos;motivo\nteam-07;events;estilo;7,5;Nombres poco claros\n";
    /// assert!(cotejo::results::ManualMarks::parse(file).is_ok());
    /// ```
    pub fn parse(text: &str) -> Result<Self, MarksError> {
        let mut marks = Self::default();
        marks.add_file("", text).map(|()| marks)
    }

    /// Adds the rows of one more file. Messages call it `name`.
    pub fn add_file(&mut self, name: &str, text: &str) -> Result<(), MarksError> {
        let file: Arc<str> = name.into();
        let place = |line| Place { file: file.clone(), line };
        let sheet = read_sheet(text).ok_or_else(|| {
            let message = "no header row: a marks file is CSV that starts with submission,problem,item,points,reason";
            place(1).error(message.to_owned())
        })?;
        let columns =
            Columns::find(&sheet.header).map_err(|why| place(sheet.header.line).error(why))?;
        for row in &sheet.rows {
            let entry = check_shape(row, &columns, &sheet)
                .and_then(|()| entry(row, &columns, place(row.line)));
            self.entries.push(entry.map_err(|why| place(row.line).error(why))?);
        }
        Ok(())
    }

    /// Whether any row is about a line of code.
    pub fn has_line_comments(&self) -> bool {
        self.entries.iter().any(|entry| entry.at.is_some())
    }

    /// Whether `text` is a marks file with something typed in it, be that a mark, a reason or a mistake.
    pub fn is_filled_in(text: &str) -> bool {
        let Some(sheet) = read_sheet(text) else { return false };
        Columns::find(&sheet.header)
            .is_ok_and(|columns| sheet.rows.iter().any(|row| columns.is_filled_in(row)))
    }
}

/// Refuses a row whose cells are not the ones that its author meant.
fn check_shape(row: &Row, columns: &Columns, sheet: &Sheet) -> Result<(), String> {
    let (points, percent) = (columns.at(Column::Points), columns.at(Column::Percent));
    let column = if row.cell(points).is_empty() { percent } else { points };
    let (written, next) = (row.cell(column), column.map(|column| column + 1));
    let is_whole = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
    if sheet.delimiter == b','
        && is_whole(written.trim_start_matches(MINUS))
        && is_whole(row.cell(next).trim_end_matches(['%', ' ']))
        && next != columns.at(Column::Max)
    {
        let decimals = row.cell(next);
        return Err(format!(
            "{written},{decimals} may be one number or two cells: write {written}.{decimals}, or give the reason in words"
        ));
    }
    sheet.check_width(row)?;
    let holds_a_row = |cell: &String| {
        let Some(at) = points.or(percent) else { return false };
        let mark = |line: &str| {
            number(line.split(char::from(sheet.delimiter)).nth(at)?.trim_start_matches(MINUS))
        };
        cell.lines().skip(1).any(|line| mark(line).is_some())
    };
    if row.cells.iter().any(holds_a_row) {
        return Err("a quote opens here and takes in the rows below: close it".to_owned());
    }
    Ok(())
}

fn entry(row: &Row, columns: &Columns, place: Place) -> Result<Entry, String> {
    let text = |column| unguarded(columns.cell(row, column));
    let (points, percent) = (text(Column::Points), text(Column::Percent));
    if !points.is_empty() && !percent.is_empty() {
        return Err(format!("both {points:?} points and {percent:?} percent: keep one"));
    }
    if text(Column::Submission).is_empty() {
        return Err("the submission is blank".to_owned());
    }
    let written = if points.is_empty() { percent } else { points };
    Ok(Entry {
        place,
        submission: text(Column::Submission).to_owned(),
        only_for: text(Column::OnlyFor).to_owned(),
        problem: text(Column::Problem).to_owned(),
        item: text(Column::Item).to_owned(),
        amount: amount(written, points.is_empty())?,
        is_penalty: written.starts_with(MINUS),
        written: written.to_owned(),
        reason: text(Column::Reason).replace(['\u{A0}', '\t'], " ").replace("\r\n", "\n"),
        file: text(Column::UseFile).replace('\\', "/"),
        at: code_line(text(Column::CodeLine))?,
        accepted: tries(text(Column::NearMiss))?,
        code_hash: code_hash(text(Column::CodeHash))?,
    })
}

/// The size of a mark or of a penalty.
fn amount(written: &str, is_percent: bool) -> Result<Option<Amount>, String> {
    if written.is_empty() {
        return Ok(None);
    }
    if written.starts_with('+') {
        return Err(format!(
            "{written:?} cannot add points, because a spreadsheet drops the sign: write the whole mark"
        ));
    }
    let size = written.strip_prefix(MINUS).map_or(written, str::trim_start);
    let digits = size.strip_suffix('%').map(str::trim_end);
    match number(digits.unwrap_or(size)) {
        Some(value) if is_percent && digits.is_none() && value > 0.0 && value <= 1.0 => {
            Err(format!("{written:?} may be a fraction or a percentage: write it with a % sign"))
        }
        Some(value) if is_percent || digits.is_some() => Ok(Some(Amount::Percent(value))),
        Some(value) => Ok(Some(Amount::Points(value))),
        None => Err(format!(
            "{written:?} is not a mark: write points, such as 7.5, a share, such as 75%, or a penalty, such as -2 or -20%, or leave it blank"
        )),
    }
}

fn code_line(cell: &str) -> Result<Option<CodeLine>, String> {
    let read = || {
        let (file, line) = cell.rsplit_once(':').filter(|(file, _)| !file.is_empty())?;
        let line = line.trim().parse().ok().filter(|&line| line > 0)?;
        Some(CodeLine { file: file.trim().replace('\\', "/"), line })
    };
    match read() {
        None if !cell.is_empty() => {
            Err(format!("{cell:?} is not a line of code: write it as main.cpp:12"))
        }
        line => Ok(line),
    }
}

fn tries(cell: &str) -> Result<Vec<SecondTry>, String> {
    let named = |name: &str| {
        SecondTry::ALL.into_iter().find(|it| fold(it.name()) == fold(name)).ok_or_else(|| {
            let known = SecondTry::ALL.map(SecondTry::name).join(", ");
            format!("there is no near miss {:?}; there are: {known}", name.trim())
        })
    };
    let names = cell.split(['+', ',', ';']).filter(|name| !name.trim().is_empty());
    names.map(named).collect::<Result<Vec<_>, _>>().map(SecondTry::together)
}

fn code_hash(cell: &str) -> Result<String, String> {
    let hash = cell.to_ascii_lowercase();
    let is_hash =
        |rest: &str| rest == "none" || rest.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    if cell.is_empty() || hash.strip_prefix(HASH_PREFIX).is_some_and(is_hash) {
        return Ok(hash);
    }
    Err(format!("{cell:?} is not a code hash: keep the one that cotejo wrote, or leave it blank"))
}
