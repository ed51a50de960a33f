//! A worksheet's columns, and what may be written in one row of them.

use super::outcome::{Filled, WorksheetError};
use super::{comment, matching};
use crate::results::handed_back;
use crate::results::sheet::{Row, Sheet, fold, number};

const ID: &[&str] = &["identifier", "identificador"];
const NAME: &[&str] = &["full name", "nombre completo"];
const GROUP: &[&str] = &["group", "grupo"];
const GRADE: &[&str] = &["grade", "calificacion"];
const MAX: &[&str] = &["maximum grade", "calificacion maxima"];
const COMMENT: &[&str] = &["feedback comments", "comentarios de retroalimentacion"];

/// Where a worksheet has each thing, and how it writes grades.
pub(super) struct Columns {
    count: usize,
    id: Option<usize>,
    name: Option<usize>,
    group: Option<usize>,
    grade: usize,
    max: usize,
    changeable: Option<usize>,
    comment: Option<usize>,
    /// The gradebook's decimals. Moodle stores more, and rounds what it shows.
    decimals: usize,
}

pub(super) fn read(worksheet: &[u8]) -> Result<(Sheet, Columns), WorksheetError> {
    let text = crate::text::decode(worksheet);
    let sheet = Sheet::read(&text, ID).ok_or(WorksheetError::NoColumn("Identifier"))?;
    let column = |names| sheet.header.columns(names).next();
    let grade = column(GRADE).ok_or(WorksheetError::NoColumn("Grade"))?;
    let max = column(MAX).ok_or(WorksheetError::NoColumn("Maximum grade"))?;
    // Each Spanish language pack words this one its own way.
    let is_changeable =
        |header: String| header == "grade can be changed" || header.contains("puede");
    // A spreadsheet saves `10.00` as `10`, but the grades then still show their decimals.
    let cells = sheet.rows.iter().flat_map(|row| [row.cell(Some(max)), row.cell(Some(grade))]);
    let decimals = cells.filter_map(|cell| Some(cell.rsplit_once(['.', ','])?.1.len())).max();
    let columns = Columns {
        count: sheet.header.cells.len(),
        id: column(ID),
        name: column(NAME),
        group: column(GROUP),
        grade,
        max,
        changeable: sheet.header.cells.iter().position(|header| is_changeable(fold(header))),
        comment: column(COMMENT),
        decimals: decimals.unwrap_or(0),
    };
    Ok((sheet, columns))
}

impl Columns {
    pub(super) fn person(&self, row: &Row) -> matching::Person {
        let [id, name, group] = [self.id, self.name, self.group].map(|it| row.cell(it).to_owned());
        matching::Person { id, name, group }
    }

    pub(super) fn maximum(&self, row: &Row) -> Result<f64, WorksheetError> {
        let cell = row.cell(Some(self.max));
        decimal(cell)
            .filter(|&max| max > 0.0)
            .ok_or_else(|| WorksheetError::BadMaximum(row.line, cell.to_owned()))
    }

    /// The row's grade before Moodle rounded it, if an earlier run gave it.
    fn own_grade(&self, row: &Row, full: f64) -> Option<f64> {
        let shown = decimal(row.cell(Some(self.grade)))?;
        comment::own_grade(row.cell(self.comment), shown, self.decimals, full)
    }

    fn is_locked(&self, row: &Row) -> bool {
        row.cell(self.changeable).eq_ignore_ascii_case("no")
    }

    /// Keeps the row's grade in Moodle, where uploading the rounded 7 would replace an earlier 6.67.
    pub(super) fn keep(&self, row: &mut Row) -> Result<(), WorksheetError> {
        let full = self.maximum(row)?;
        if let Some(grade) = self.own_grade(row, full).filter(|_| self.decimals < 2) {
            let grade = format!("{:.2}", handed_back(grade, full));
            if decimal(&grade) != decimal(row.cell(Some(self.grade))) && !self.is_locked(row) {
                row.cells[self.grade] = grade;
            }
        }
        Ok(())
    }

    /// Gives the row `share` of its maximum and our comment, unless its grade is not ours to change.
    pub(super) fn fill(
        &self,
        row: &mut Row,
        label: &str,
        share: f64,
        comment: &str,
        filled: &mut Filled,
    ) -> Result<(), WorksheetError> {
        let full = self.maximum(row)?;
        let grade = handed_back(share * full, full);
        let (old, new) = (row.cell(Some(self.grade)), format!("{grade:.2}"));
        if self.is_locked(row) {
            filled.locked.push(format!(
                "{label}: {} (cotejo: {new})",
                if old.is_empty() { "-" } else { old }
            ));
            return Ok(());
        }
        if !old.is_empty() && decimal(old) != decimal(&new) {
            if self.comment.is_some() && self.own_grade(row, full).is_none() {
                filled.by_hand.push(format!("{label}: {old} (cotejo: {new})"));
                return Ok(());
            }
            let scale = 10f64.powi(self.decimals.min(2) as i32);
            if decimal(old) != Some((grade * scale).round() / scale) {
                filled.changed.push(format!("{label}: {old} → {new}"));
            }
        }
        row.cells.resize(row.cells.len().max(self.count), String::new());
        row.cells[self.grade] = new;
        if let Some(column) = self.comment {
            row.cells[column] = comment::beside(&row.cells[column], comment);
        }
        filled.graded += 1;
        Ok(())
    }
}

/// Moodle prints decimals, so an earlier separator groups thousands.
fn decimal(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.split_at(cell.rfind(['.', ',']).unwrap_or(0));
    number(&(whole.replace(['.', ','], "") + decimals))
}
