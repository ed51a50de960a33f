//! Fills in the grade and comment cells of a downloaded Moodle grading worksheet, and zips the students' pages.

mod columns;
mod comment;
mod matching;
mod members;
mod outcome;
mod pages;

use std::collections::HashSet;
use std::io;

pub use outcome::{Filled, WorksheetError, moodle_reminder, moodle_summary};

use super::locale::Locale;
use crate::results::Results;
use crate::results::sheet::Sheet;

const IN_MEMORY: &str = "writing to memory cannot fail";

/// Gives each row its submission's mark, scaled to the row's maximum grade, and a comment that is safe for the student.
pub fn moodle(results: &Results, l: Locale, worksheet: &[u8]) -> Result<Filled, WorksheetError> {
    let is_part = results.shard.is_some() || results.setup.filtered;
    if !results.command.runs_cases() || is_part || results.max_score() <= 0.0 {
        return Err(WorksheetError::NoMarks);
    }
    let (mut sheet, columns) = columns::read(worksheet)?;
    let people: Vec<_> = sheet.rows.iter().map(|row| columns.person(row)).collect();

    let only = results.problems.iter().filter(|_| results.setup.partial);
    let mut filled = Filled { only: only.map(|it| it.name.clone()).collect(), ..Filled::default() };
    let mut rows_of = vec![Vec::new(); results.submissions.len()];
    for (at, found) in
        matching::submissions_of(&people, &results.submissions).into_iter().enumerate()
    {
        match found {
            Some(submission) => rows_of[submission].push(at),
            None => {
                filled.unmatched_rows.push(people[at].label());
                columns.keep(&mut sheet.rows[at])?;
            }
        }
    }
    let mut shares = Vec::new();
    for (submission, rows) in results.submissions.iter().zip(rows_of) {
        if rows.is_empty() {
            filled.unmatched_submissions.push(submission.name.clone());
        }
        let (own, in_doubt) = members::shares(results, submission, &rows, &people);
        shares.extend(own);
        for at in in_doubt {
            filled.unknown_members.push(people[at].label());
            columns.keep(&mut sheet.rows[at])?;
        }
    }
    let (mut rows_of, mut pages) = (shares.iter().map(|it| &it.rows[..]), pages::Pages::new());
    let mut served = HashSet::new();
    results.for_each_of(shares.iter().map(|it| &*it.results), |results, submission| {
        let rows = rows_of.next().unwrap_or_default();
        let name = submission.name.clone();
        let mut page = Vec::new();
        super::html::student_page(results, submission, l, &mut page).expect(IN_MEMORY);
        for person in rows.iter().map(|&at| &people[at]) {
            if !person.participant().is_empty() && served.insert(person.participant()) {
                pages.add(person, &page).expect(IN_MEMORY);
            }
        }
        let Some(score) = submission.final_score() else {
            filled.unmarked.push(name);
            return rows.iter().try_for_each(|&at| columns.keep(&mut sheet.rows[at]));
        };
        filled.capped.extend((score > submission.max_score).then_some(name));
        let share = (score / submission.max_score).min(1.0);
        let comment = comment::html(results, submission, l);
        rows.iter().try_for_each(|&at| {
            columns.fill(&mut sheet.rows[at], &people[at].label(), share, &comment, &mut filled)
        })
    })?;
    filled.bytes = encode(&sheet, worksheet).expect(IN_MEMORY);
    filled.feedback = pages.finish().expect(IN_MEMORY);
    Ok(filled)
}

/// Finds what [`moodle`] would refuse in the worksheet itself, before there are results.
pub fn check_worksheet(worksheet: &[u8]) -> Result<(), WorksheetError> {
    let (sheet, columns) = columns::read(worksheet)?;
    sheet.rows.iter().try_for_each(|row| columns.maximum(row).map(drop))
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
