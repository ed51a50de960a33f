//! What `--pending` writes: the marks that wait, shared among files that may already hold the teacher's work.

use std::collections::HashMap;
use std::io;

use super::locale::Locale;
use super::marks_file::{self, Line};
use crate::results::columns::{Column, Columns};
use crate::results::sheet::{Row, Sheet, unguarded};
use crate::results::{LATE, Results, loosely, read_sheet};

/// What stays together when the marks that wait are shared among several files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Split {
    /// One person marks all of a submission.
    #[default]
    Submission,
    /// One person marks a problem for the whole class.
    Problem,
}

/// A row's submission, problem, item and member, however they were typed.
type Key = [String; 4];

fn key(cells: [&str; 4]) -> Key {
    let [submission, problem, item, member] = cells.map(loosely);
    let is_late = problem.is_empty() && LATE.contains(&&*item);
    [submission, problem, if is_late { LATE[0].to_owned() } else { item }, member]
}

fn key_of(line: &Line) -> Key {
    key([line.submission, line.problem, line.item, line.only_for])
}

/// The new bytes of each file. `old` has the text of each one that exists.
///
/// A file that exists keeps every row and column. One new file gets all that was given, and several get only what waits.
pub fn pending(
    results: &Results,
    l: Locale,
    old: &[Option<String>],
    split: Split,
) -> io::Result<Vec<Vec<u8>>> {
    let lines = marks_file::lines(results, l);
    let files: Vec<Option<OldFile>> = old
        .iter()
        .map(|text| text.as_deref().map(OldFile::read).transpose())
        .collect::<Result<_, _>>()?;
    let shares = match &files[..] {
        [None] => vec![lines.iter().collect()],
        files => share(&lines, files, split),
    };
    let written = files.into_iter().zip(shares).map(|(file, lines)| match file {
        Some(file) => file.with(results, &lines, l),
        None => {
            let mut bytes = Vec::new();
            marks_file::write(results, &lines, l, &mut bytes).map(|()| bytes)
        }
    });
    written.collect()
}

/// For each file, its rows that wait, each after the stale rows that it replaces. Work stays in the file that has it.
fn share<'a>(
    lines: &'a [Line<'a>],
    files: &[Option<OldFile>],
    split: Split,
) -> Vec<Vec<&'a Line<'a>>> {
    let unit = |key: &Key| key[usize::from(split == Split::Problem)].clone();
    let (mut by_key, mut by_unit) = (HashMap::new(), HashMap::new());
    for (at, file) in files.iter().enumerate() {
        for key in file.iter().flat_map(|file| &file.keys) {
            by_unit.entry(unit(key)).or_insert(at);
            by_key.entry(key.clone()).or_insert(at);
        }
    }
    let open: Vec<Key> = lines.iter().filter(|line| line.is_open).map(key_of).collect();
    let mut loads = vec![0; files.len()];
    let mut unowned: HashMap<String, (usize, usize)> = HashMap::new();
    for (order, key) in open.iter().enumerate() {
        match by_key.get(key).or_else(|| by_unit.get(&unit(key))) {
            Some(&at) => loads[at] += 1,
            None => unowned.entry(unit(key)).or_insert((order, 0)).1 += 1,
        }
    }
    // The largest first, each to the file that has least.
    let mut unowned: Vec<_> = unowned.into_iter().collect();
    unowned.sort_by_key(|(_, (order, rows))| (std::cmp::Reverse(*rows), *order));
    for (unit, (_, rows)) in unowned {
        let Some(at) = (0..files.len()).min_by_key(|&at| loads[at]) else { return Vec::new() };
        loads[at] += rows;
        by_unit.insert(unit, at);
    }
    let owner = |key: Key| (*by_key.get(&key).unwrap_or_else(|| &by_unit[&unit(&key)]), key);
    let owners: HashMap<Key, usize> =
        open.into_iter().map(owner).map(|(at, key)| (key, at)).collect();
    let mut shares = vec![Vec::new(); files.len()];
    for line in lines.iter().filter(|line| line.is_open || line.is_stale) {
        owners.get(&key_of(line)).into_iter().for_each(|&at| shares[at].push(line));
    }
    shares
}

/// A marks file as the teacher left it.
struct OldFile {
    sheet: Sheet,
    columns: Columns,
    /// For each row.
    keys: Vec<Key>,
}

impl OldFile {
    fn read(text: &str) -> io::Result<Self> {
        let sheet = read_sheet(text).ok_or_else(|| io::Error::other("it is not a marks file"))?;
        let columns = Columns::find(&sheet.header).map_err(io::Error::other)?;
        let key = |row: &Row| {
            let cells = [Column::Submission, Column::Problem, Column::Item, Column::OnlyFor];
            key(cells.map(|column| unguarded(columns.cell(row, column))))
        };
        let keys = sheet.rows.iter().map(key).collect();
        Ok(Self { sheet, columns, keys })
    }

    /// The file with `lines` in it. A blank row that is there already only gets the present code's hash.
    fn with(self, results: &Results, lines: &[&Line], l: Locale) -> io::Result<Vec<u8>> {
        let Self { sheet: Sheet { delimiter, titles, mut header, mut rows }, columns, keys } = self;
        let (mut blank, mut last) = (HashMap::new(), HashMap::new());
        for (at, key) in keys.iter().enumerate() {
            last.extend([(&key[..], at), (&key[..1], at)]);
            if !columns.is_filled_in(&rows[at]) {
                blank.entry(key).or_insert_with(Vec::new).push(at);
            }
        }
        let is_new = |line: &&&Line| line.is_open || !last.contains_key(&key_of(line)[..]);
        let lines: Vec<&Line> = lines.iter().filter(is_new).copied().collect();
        let needed =
            marks_file::columns(results, &lines, l).into_iter().filter(|_| !lines.is_empty());
        let absent = needed.filter(|&column| columns.at(column).is_none());
        header.cells.extend(absent.map(|column| marks_file::heading(column, l).to_owned()));
        let layout: Vec<Option<Column>> =
            header.cells.iter().map(|it| Column::called(it)).collect();
        rows.iter_mut().for_each(|row| row.cells.resize(layout.len(), String::new()));

        // The file's own delimiter tells which decimal sign its spreadsheet reads.
        let numbers = if delimiter == b';' { Locale::Es } else { Locale::En };
        let mut after: Vec<Vec<Vec<String>>> = vec![Vec::new(); rows.len() + 1];
        for line in lines {
            let cell = |column: &Option<Column>| {
                column.map(|it| line.cell(it, numbers)).unwrap_or_default()
            };
            let key = key_of(line);
            let Some(blanks) = blank.get(&key).filter(|_| line.is_open) else {
                let at = last.get(&key[..]).or_else(|| last.get(&key[..1]));
                after[at.map_or(rows.len(), |&at| at)].push(layout.iter().map(cell).collect());
                continue;
            };
            for (at, column) in layout.iter().enumerate() {
                if matches!(column, Some(Column::CodeHash | Column::Max)) {
                    blanks.iter().for_each(|&row| rows[row].cells[at] = cell(column));
                }
            }
        }
        let mut table = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer("\u{FEFF}".as_bytes().to_vec());
        // Under `sep=;`, Excel would not read the file as UTF-8.
        let titles = titles.iter().filter(|row| !row.cell(Some(0)).starts_with("sep="));
        titles.chain([&header]).try_for_each(|row| table.write_record(&row.cells))?;
        for (at, added) in after.iter().enumerate() {
            let kept = rows.get(at).map(|row| &row.cells);
            kept.into_iter().chain(added).try_for_each(|cells| table.write_record(cells))?;
        }
        table.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
