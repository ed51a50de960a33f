//! The columns of a marks file, and their names.

use super::sheet::{Row, fold};

/// A column of a marks file. They are written in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Column {
    Submission,
    Problem,
    Item,
    Max,
    Points,
    Percent,
    Reason,
    UseFile,
    CodeLine,
    NearMiss,
    OnlyFor,
    CodeHash,
}

impl Column {
    pub const ALL: [Self; 12] = [
        Self::Submission,
        Self::Problem,
        Self::Item,
        Self::Max,
        Self::Points,
        Self::Percent,
        Self::Reason,
        Self::UseFile,
        Self::CodeLine,
        Self::NearMiss,
        Self::OnlyFor,
        Self::CodeHash,
    ];

    /// Its heading in English, its heading in Spanish, and then the other names that are read.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Submission => {
                &["submission", "entrega", "student", "team", "estudiante", "equipo"]
            }
            Self::Problem => &["problem", "problema", "exercise", "ejercicio"],
            Self::Item => &["item", "ítem", "criterion", "criterio"],
            Self::Max => &["max", "máximo"],
            Self::Points => &["points", "puntos", "mark", "score", "nota", "puntaje"],
            Self::Percent => &["percent", "porcentaje", "%"],
            Self::Reason => &["reason", "motivo", "comment", "comentario"],
            Self::UseFile => &["use_file", "usar_archivo"],
            Self::CodeLine => &["code_line", "línea_de_código"],
            Self::NearMiss => &["near_miss", "casi_correcto"],
            Self::OnlyFor => &["only_for", "solo_para"],
            Self::CodeHash => &["code_hash", "huella_del_código"],
        }
    }

    /// The column that has this heading.
    pub fn called(heading: &str) -> Option<Self> {
        let heading = fold(heading);
        Self::ALL.into_iter().find(|it| it.names().iter().any(|name| fold(name) == heading))
    }
}

/// Where one file has each column.
#[derive(Debug, Default)]
pub(crate) struct Columns([Option<usize>; Column::ALL.len()]);

impl Columns {
    pub fn find(header: &Row) -> Result<Self, String> {
        let (mut columns, mut other) = (Self::default(), None);
        for (at, heading) in header.cells.iter().enumerate() {
            match Column::called(heading) {
                Some(column) => {
                    let earlier = columns.0[column as usize].replace(at);
                    if earlier.is_some() && column != Column::Max {
                        return Err(format!(
                            "the columns {:?} and {:?} mean the same: rename one",
                            header.cell(earlier),
                            heading.trim()
                        ));
                    }
                }
                None if fold(heading).is_empty() => {}
                None => other = other.or(Some(heading)),
            }
        }
        let has = |column: &Column| columns.at(*column).is_some();
        let saying =
            [Column::Points, Column::Percent, Column::UseFile, Column::NearMiss, Column::Reason];
        if !saying.iter().any(has) {
            return Err("no column is called points or percent".to_owned());
        }
        // A misspelt `item` would turn an item's mark into the whole problem's, and a misspelt `points` into a comment.
        let is_complete = [Column::Problem, Column::Item, Column::Reason].iter().all(has)
            && saying[..3].iter().any(has);
        match other {
            Some(name) if !is_complete => Err(format!(
                "unknown column {name:?}: other columns are ignored only beside all of problem, item, points and reason"
            )),
            _ => Ok(columns),
        }
    }

    pub fn at(&self, column: Column) -> Option<usize> {
        self.0[column as usize]
    }

    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        row.cell(self.at(column))
    }

    /// Whether the row holds a mark, a reason or a choice.
    pub fn is_filled_in(&self, row: &Row) -> bool {
        [Column::Points, Column::Percent, Column::Reason, Column::UseFile, Column::NearMiss]
            .into_iter()
            .any(|column| !self.cell(row, column).is_empty())
    }
}
