//! CSV text as spreadsheets save it, for the marks file, the roster and the Moodle worksheet.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// How many rows of titles may come before the header.
const TITLE_ROWS: usize = 20;

/// A table.
pub(crate) struct Sheet {
    pub delimiter: u8,
    /// The rows above the header.
    pub titles: Vec<Row>,
    pub header: Row,
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    /// The line on which it starts, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The trimmed cell; empty if the row is short or the column absent.
    pub(crate) fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }

    /// In a header, the columns that have one of `names`, which are [`fold`]ed.
    pub(crate) fn columns(&self, names: &[&str]) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&at| names.contains(&&*fold(&self.cells[at])))
    }
}

impl Sheet {
    /// Reads the table whose header has a column with one of `names`. That header also settles the delimiter.
    pub(crate) fn read(text: &str, names: &[&str]) -> Option<Self> {
        let text = text.trim_start_matches('\u{FEFF}');
        b",;\t".iter().find_map(|&delimiter| {
            let mut rows = rows(text, delimiter).peekable();
            let is_header = |row: &Row| row.cells.len() > 1 && row.columns(names).next().is_some();
            let titles = std::iter::from_fn(|| rows.next_if(|row| !is_header(row)));
            let titles = titles.take(TITLE_ROWS - 1).collect();
            let header = rows.next().filter(is_header)?;
            let rows = rows.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
            Some(Self { delimiter, titles, header, rows: rows.collect() })
        })
    }

    /// Refuses a row that a delimiter inside a cell has made too long.
    pub(crate) fn check_width(&self, row: &Row) -> Result<(), String> {
        let mut past = row.cells.iter().skip(self.header.cells.len());
        past.find(|cell| !cell.trim().is_empty()).map_or(Ok(()), |extra| {
            Err(format!(
                "{extra:?} is past the last column: put quotes around a cell that holds {:?}",
                char::from(self.delimiter)
            ))
        })
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter);
    // The reader's own line numbers fall behind on CRLF and on blank lines, so they are counted here.
    let (mut counted, mut line) = (0, 1);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(move |record| {
        let after_last = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
        let passed = &text[counted..start];
        line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        counted = start;
        Row { line, cells: record.iter().map(str::to_owned).collect() }
    })
}

/// A name's words in lower case, without accents or punctuation, as people would call it the same.
pub(crate) fn fold(name: &str) -> String {
    let letters: String = name.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = letters.split(|c: char| !c.is_alphanumeric() && c != '%');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A number without a sign, with a decimal point or comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    let plain = text.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    text.replace(',', ".").parse().ok().filter(|value: &f64| plain && value.is_finite())
}

/// Whether a spreadsheet would run a cell that holds `text`.
pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// `cell` without the apostrophe that keeps a spreadsheet from running it.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}
