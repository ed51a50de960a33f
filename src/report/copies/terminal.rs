//! What `cotejo copies` prints.

use std::io::{self, Write};

use super::Table;
use crate::copies::{Aliases, Copies};
use crate::report::TerminalOptions;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, style};
use crate::report::tone::Tone;
use crate::results::Trouble;

const PAIRS_SHOWN: usize = 30;
const NAMES_SHOWN: usize = 30;

/// Lists the groups and pairs that stand out, and what could not be compared.
pub fn terminal(copies: &Copies, options: &TerminalOptions, out: &mut dyn Write) -> io::Result<()> {
    let (l, open) = (options.locale, style(Tone::Open));
    let screen = &mut Screen::new(out, l, options.width);
    let most = |usual| if options.verbose { usize::MAX } else { usual };
    for group in &copies.groups {
        screen.paragraph((open, "! "), STRONG, &l.group(group, most(NAMES_SHOWN)))?;
    }
    if !copies.groups.is_empty() {
        screen.paragraph((PLAIN, "  "), FAINT, l.group_hint())?;
        screen.blank()?;
    }
    for pair in copies.standing().take(most(PAIRS_SHOWN)) {
        screen.line(&[(open, "! "), (STRONG, &l.pair_title(pair))])?;
        for found in pair.standing() {
            screen.paragraph((PLAIN, "  "), PLAIN, &l.match_summary(found))?;
        }
    }
    let count = copies.standing().count();
    if let more @ 1.. = count.saturating_sub(most(PAIRS_SHOWN)) {
        let text = tr!(l, "and {more} more; -v lists them", "y {more} más; -v los muestra");
        screen.line(&[(FAINT, &text)])?;
    }
    if count > 0 {
        screen.blank()?;
        screen.paragraph((PLAIN, ""), FAINT, l.caution())?;
    }
    for gap in l.copies_gaps(copies) {
        screen.paragraph((FAINT, "· "), PLAIN, &gap)?;
    }
    let tone = if count == 0 { Tone::Good } else { Tone::Open };
    screen.line(&[(style(tone).bold(), &l.copies_summary(copies))])
}

/// Says why each of these submissions could not be opened.
pub fn unopened(
    troubles: &[(String, Trouble)],
    options: &TerminalOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let screen = &mut Screen::new(out, options.locale, options.width);
    troubles.iter().try_for_each(|(name, trouble)| {
        screen.heading(Tone::Open, name, &options.locale.trouble(trouble))
    })
}

/// Lists every score of the table.
pub fn all_pairs(table: &Table, options: &TerminalOptions, out: &mut dyn Write) -> io::Result<()> {
    let screen = &mut Screen::new(out, options.locale, options.width);
    for row in table.rows() {
        let score = options.locale.similarity(row.score);
        screen.line(&[
            (STRONG, &score),
            (PLAIN, &format!("  {}  {}  ", row.a, row.b)),
            (FAINT, row.problem),
        ])?;
    }
    screen.blank()
}

/// Says which label stands for each submission that has evidence.
pub fn key(
    copies: &Copies,
    aliases: &Aliases,
    options: &TerminalOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let screen = &mut Screen::new(out, options.locale, options.width);
    let names = copies.pairs.iter().flat_map(|pair| [&pair.a, &pair.b]);
    let names: std::collections::BTreeSet<&String> = names.collect();
    names
        .iter()
        .try_for_each(|name| screen.line(&[(FAINT, &format!("  {} = {name}", aliases.of(name)))]))
}
