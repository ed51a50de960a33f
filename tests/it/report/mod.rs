//! Marks and reports, on results that are built by hand so that no clock or compiler is involved.

mod browser;
mod files;
mod formats;
mod marks;
mod marks_file;
mod merge;
mod moodle;
mod pages;
mod safety;
mod sample;
mod views;

use std::io::{self, Write};

use cotejo::report::{self, Locale, TerminalOptions};
use cotejo::results::Results;

type Format = fn(&Results, Locale, &mut dyn Write) -> io::Result<()>;

fn render(format: Format, results: &Results, locale: Locale) -> String {
    let mut bytes = Vec::new();
    format(results, locale, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn json(results: &Results, _: Locale, out: &mut dyn Write) -> io::Result<()> {
    report::json(results, out)
}

/// The terminal's view at 80 columns, without colour.
fn terminal(results: &Results, locale: Locale, out: &mut dyn Write) -> io::Result<()> {
    let options = TerminalOptions { locale, width: 80, verbose: false };
    let mut plain = anstream::StripStream::new(Vec::new());
    report::terminal(results, &options, &mut plain)?;
    out.write_all(&plain.into_inner())
}

/// The index, and each student's page with its file name.
fn pages(results: &Results, locale: Locale) -> (String, Vec<(String, String)>) {
    let dir = tempfile::tempdir().unwrap();
    report::html(results, locale, dir.path()).unwrap();
    let entries = std::fs::read_dir(dir.path().join("students")).into_iter().flatten();
    let mut students: Vec<_> = (entries.map(Result::unwrap))
        .map(|it| {
            (it.file_name().into_string().unwrap(), std::fs::read_to_string(it.path()).unwrap())
        })
        .collect();
    students.sort();
    (std::fs::read_to_string(dir.path().join("index.html")).unwrap(), students)
}
