//! What each command prints when it ends.

mod cases;
mod class;
mod findings;
mod probes;
mod solutions;
mod table;

use std::io::{self, BufWriter, Write};

use super::commands;
use super::locale::Locale;
use super::screen::{FAINT, PLAIN, Screen, style};
use super::tone::Tone;
use crate::results::{Command, Level, Results};

/// How [`terminal`] lays results out.
#[derive(Debug, Clone, Copy)]
pub struct TerminalOptions {
    /// The language.
    pub locale: Locale,
    /// The terminal's columns.
    pub width: usize,
    /// Whether to list passed cases too, and in a class every failure.
    pub verbose: bool,
}

impl Default for TerminalOptions {
    fn default() -> Self {
        Self { locale: Locale::En, width: 100, verbose: false }
    }
}

/// Writes the view that suits the results' command, in colours that `anstream` strips where it should.
pub fn terminal(
    results: &Results,
    options: &TerminalOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let screen = &mut Screen::new(&mut out, options.locale, options.width);
    match results.command {
        Command::Check => cases::check(results, options.verbose, screen)?,
        Command::Test => cases::test(results, options.verbose, screen)?,
        Command::Grade => class::class(results, options.verbose, screen)?,
        Command::Stress | Command::Scale => probes::probes(results, screen)?,
    }
    if let Some(shard) = &results.shard {
        let part = format!("{}/{}", shard.index, shard.count);
        let text = tr!(
            options.locale,
            "This is shard {part}; `cotejo report` merges the parts.",
            "Esta es la parte {part}; `cotejo report` une las partes."
        );
        screen.line(&[(FAINT, &text)])?;
    }
    out.flush()
}

fn notices(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    for notice in &results.notices {
        let tone = if notice.level == Level::Warning { Tone::Open } else { Tone::Bad };
        let mut lead = format!("{}: ", l.level(notice.level));
        // Not wrapped: a notice may quote a line and point into it.
        for line in l.notice(notice).lines() {
            screen.line(&[(style(tone).bold(), &lead), (PLAIN, line)])?;
            lead = "  ".to_owned();
        }
    }
    if results.notices.is_empty() { Ok(()) } else { screen.blank() }
}

/// The last line: the run's one-line summary, coloured by its exit status.
fn summary(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let tone = if results.status() == 0 { Tone::Good } else { Tone::Bad };
    screen.line(&[(style(tone).bold(), &screen.locale.summary(results))])
}

fn rerun(command: &str, screen: &mut Screen) -> io::Result<()> {
    screen.line(&[(FAINT, screen.locale.pick("  rerun: ", "  repetir: ")), (PLAIN, command)])
}
