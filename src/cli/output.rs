//! Sends results to the terminal and to every report that was asked for.

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;

use super::flags::{Marks, Reports};
use super::{Status, TROUBLE, guard};
use crate::report::{self, Locale, Split, TerminalOptions};
use crate::results::{self, Results};

type Format = fn(&Results, Locale, &mut dyn Write) -> io::Result<()>;

/// Where one command's results go.
pub(super) struct Output<'a> {
    pub locale: Locale,
    /// Older results to compare with, instead of showing the new ones.
    pub since: Option<Results>,
    reports: &'a Reports,
    pending: Vec<PathBuf>,
    split: Split,
    /// A Moodle worksheet's path and bytes, and where its filled copy goes.
    worksheet: Option<(PathBuf, Vec<u8>, PathBuf)>,
    /// Where the zip of feedback files for that worksheet goes.
    feedback: Option<PathBuf>,
}

impl<'a> Output<'a> {
    /// Checks the paths now, so that a mistake in them shows before the work and not after.
    pub fn new(
        reports: &'a Reports,
        marks: Marks,
        chosen: Option<Locale>,
        configured: Option<&str>,
    ) -> Result<Self, Box<dyn Error>> {
        let locale = locale(chosen, configured);
        guard::keep_apart(reports, &marks)?;
        let feedback = marks.feedback();
        let worksheet = marks.filled().zip(marks.moodle).map(|(filled, path)| {
            let bytes = guard::read(&path)?;
            report::check_worksheet(&bytes)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            Ok::<_, String>((path, bytes, filled))
        });
        let (pending, worksheet) = (marks.pending, worksheet.transpose()?);
        Ok(Self {
            locale,
            since: None,
            reports,
            pending,
            split: marks.split_by,
            worksheet,
            feedback,
        })
    }

    /// Writes everything, and returns the exit status. One report that fails does not stop the others.
    pub fn deliver(&self, results: Results) -> Status {
        let mut failures: Vec<String> = Vec::new();
        let (reports, locale) = (self.reports, self.locale);
        let files: [(&Option<PathBuf>, Format); 5] = [
            (&reports.json, |results, _, out| report::json(results, out)),
            (&reports.junit, report::junit),
            (&reports.csv, report::csv),
            (&reports.markdown, report::markdown),
            (&reports.gradescope, report::gradescope),
        ];
        let mut attempt = |path: &Path, written: io::Result<()>| match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                failures.push(format!("cannot write {}: {error}", path.display()))
            }
            _ => {}
        };
        for (path, format) in files {
            path.iter().for_each(|path| {
                attempt(path, report::save(path, |out| format(&results, locale, out)))
            });
        }
        reports
            .html
            .iter()
            .for_each(|folder| attempt(folder, report::html(&results, locale, folder)));
        if let Some(first) = self.pending.first() {
            match self.pending_files(&results) {
                Ok(all) => self.pending.iter().zip(all).for_each(|(path, bytes)| {
                    attempt(path, report::save(path, |out| out.write_all(&bytes)))
                }),
                Err(error) => attempt(first, Err(error)),
            }
        }
        let filled = self.worksheet.as_ref().map(|(path, bytes, to)| {
            let filled = report::moodle(&results, locale, bytes)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            attempt(to, report::save(to, |out| out.write_all(&filled.bytes)));
            if let Some(zip) = &self.feedback {
                attempt(zip, report::save(zip, |out| out.write_all(&filled.feedback)));
            }
            Ok::<_, String>((filled, to))
        });

        // A report on standard output has it to itself.
        let mut paths = files.iter().flat_map(|(path, _)| *path).chain(&self.pending);
        let is_taken = paths.any(|path| path == "-" || path == "/dev/stdout");
        let screen = screen(is_taken);
        let mut screen = BufWriter::with_capacity(1 << 16, screen);
        let shown = self.show(&results, &mut screen).and_then(|()| {
            if let Some(Ok((filled, to))) = &filled {
                report::moodle_summary(filled, locale, &mut screen)?;
                for file in [*to].into_iter().chain(&self.feedback) {
                    writeln!(screen, "  → {}", report::plain(&file.display().to_string()))?;
                }
                report::moodle_reminder(locale, &mut screen)?;
            }
            screen.flush()
        });
        attempt("to the terminal".as_ref(), shown);

        if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
            attempt(
                "to the log".as_ref(),
                report::github_annotations(&results, locale, &mut screen)
                    .and_then(|()| screen.flush()),
            );
            if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") {
                let summary = File::options().create(true).append(true).open(&path);
                attempt(
                    path.as_ref(),
                    summary.and_then(|mut file| report::markdown(&results, locale, &mut file)),
                );
            }
        }
        failures.extend(filled.and_then(Result::err));
        failures.iter().for_each(|failure| complain(failure));
        let status = if failures.is_empty() { results.status() } else { TROUBLE };
        // Freeing a class's results one by one takes longer than leaving.
        std::mem::forget(results);
        Ok(status)
    }

    /// The files are read again now, so that nothing is lost that was saved in them during the run.
    fn pending_files(&self, results: &Results) -> io::Result<Vec<Vec<u8>>> {
        let is_kept =
            |path: &Path| path.is_file() && !path.starts_with("/dev") && !path.starts_with("/proc");
        let old = self
            .pending
            .iter()
            .map(|path| is_kept(path).then(|| guard::read_text(path)).transpose());
        let old: Vec<_> = old.collect::<Result<_, _>>().map_err(io::Error::other)?;
        report::pending(results, self.locale, &old, self.split)
    }

    fn show(&self, results: &Results, screen: &mut dyn Write) -> io::Result<()> {
        let options = terminal_options(self.locale, self.reports.verbose);
        match &self.since {
            Some(old) => {
                report::changes(&results::changes(old, results), &options, screen)?;
                if !old.records_code() && results.records_code() {
                    writeln!(screen, "{}", report::changes_without_hashes(self.locale))?;
                }
                Ok(())
            }
            None => report::terminal(results, &options, screen),
        }
    }
}

/// The language that the flag chose, or else `cotejo.toml`, or else the system.
pub(super) fn locale(chosen: Option<Locale>, configured: Option<&str>) -> Locale {
    chosen.or_else(|| configured?.parse().ok()).unwrap_or_else(Locale::from_system)
}

/// Standard output, or standard error if a report has taken that.
pub(super) fn screen(is_taken: bool) -> Box<dyn Write> {
    if is_taken { Box::new(anstream::stderr()) } else { Box::new(anstream::stdout().lock()) }
}

pub(super) fn terminal_options(locale: Locale, verbose: bool) -> TerminalOptions {
    let columns = rustix::termios::tcgetwinsize(io::stdout())
        .ok()
        .map(|size| size.ws_col.into())
        .filter(|&columns| columns > 0);
    TerminalOptions { locale, width: columns.unwrap_or(100), verbose }
}

/// Prints an error. It may quote users' text, so no line of it can pass for a command to a terminal or a CI runner.
pub(super) fn complain(error: &dyn Display) {
    let (red, text) = (AnsiColor::Red.on_default().bold(), error.to_string());
    let lines: Vec<String> = text.lines().map(report::plain).collect();
    let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {}", lines.join("\n  "));
}
