//! Lays text out in lines, for a terminal or a log. Every line passes through [`Screen::line`], which keeps it inert.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::diff::{Row, Side};
use super::feedback::{Block, Section};
use super::locale::Locale;
use super::tone::Tone;
use super::visible::visible;
use crate::results::Growth;

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
const HINT: Style = AnsiColor::Cyan.on_default();

pub(super) fn style(tone: Tone) -> Style {
    match tone {
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Open => AnsiColor::Yellow.on_default(),
        Tone::Plain => PLAIN,
    }
}

/// One line of users' text, as a terminal or a CI log can show it without obeying any of it.
pub fn plain(text: &str) -> String {
    let line = Screen::capture(Locale::En, |screen| screen.line(&[(Style::new(), text)]));
    line.trim_end_matches('\n').to_owned()
}

/// The spaces that bring `text` up to `width` columns.
pub(super) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

pub(super) struct Screen<'a> {
    out: &'a mut dyn Write,
    pub locale: Locale,
    pub width: usize,
    coloured: bool,
}

impl<'a> Screen<'a> {
    pub(super) fn new(out: &'a mut dyn Write, locale: Locale, width: usize) -> Self {
        Self { out, locale, width: width.clamp(40, 400), coloured: true }
    }

    /// What `draw` writes, as text without colour.
    pub(super) fn capture(l: Locale, draw: impl FnOnce(&mut Screen) -> io::Result<()>) -> String {
        let mut bytes = Vec::new();
        let mut screen = Screen { coloured: false, ..Screen::new(&mut bytes, l, 100) };
        draw(&mut screen).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Writes one line. A CI runner obeys a line that starts with `::` or holds `##[` or `##vso[`,
    /// so a backslash breaks those up, also where they straddle two pieces.
    pub(super) fn line(&mut self, pieces: &[(Style, &str)]) -> io::Result<()> {
        let (mut line, mut plain) = (String::new(), String::new());
        for (style, text) in pieces.iter().filter(|(_, text)| !text.is_empty()) {
            let style = if self.coloured { *style } else { PLAIN };
            if style != PLAIN {
                line += &style.render().to_string();
            }
            for c in visible(text).chars() {
                let is_command = match c {
                    ':' => plain.trim_start() == ":",
                    '[' => plain.ends_with("##") || plain.ends_with("##vso"),
                    _ => false,
                };
                line.extend(is_command.then_some('\\').into_iter().chain([c]));
                plain.push(c);
            }
            if style != PLAIN {
                line += &style.render_reset().to_string();
            }
        }
        writeln!(self.out, "{}", line.trim_end_matches(' '))
    }

    pub(super) fn blank(&mut self) -> io::Result<()> {
        writeln!(self.out)
    }

    /// Wraps `text` after `lead`, with later lines indented as far.
    pub(super) fn paragraph(
        &mut self,
        lead: (Style, &str),
        style: Style,
        text: &str,
    ) -> io::Result<()> {
        let indent = padding("", lead.1.width());
        let room = self.width.saturating_sub(indent.len()).max(20);
        let mut lead = (lead.0, lead.1);
        for source in text.lines() {
            let (mut line, mut used) = (String::new(), 0);
            for word in source.split_inclusive(' ') {
                if used > 0 && used + word.trim_end().width() > room {
                    self.line(&[lead, (style, line.trim_end())])?;
                    (line, used, lead) = (String::new(), 0, (PLAIN, indent.as_str()));
                }
                line += word;
                used += word.width();
            }
            self.line(&[lead, (style, &line)])?;
            lead = (PLAIN, &indent);
        }
        Ok(())
    }

    pub(super) fn heading(&mut self, tone: Tone, subject: &str, title: &str) -> io::Result<()> {
        let colour = style(tone);
        self.line(&[
            (colour, tone.sign()),
            (PLAIN, " "),
            (STRONG, subject),
            (PLAIN, ": "),
            (colour, title),
        ])
    }

    pub(super) fn section(&mut self, section: &Section) -> io::Result<()> {
        self.heading(section.tone, section.subject, &section.title)?;
        section.blocks.iter().try_for_each(|block| self.block(block))
    }

    /// A section's blocks as text without colour, for a format that has its own place for the title.
    pub(super) fn body(l: Locale, section: &Section) -> String {
        Self::capture(l, |screen| section.blocks.iter().try_for_each(|block| screen.block(block)))
    }

    fn block(&mut self, block: &Block) -> io::Result<()> {
        match block {
            Block::Text(text) => self.paragraph((PLAIN, "  "), PLAIN, text),
            Block::Hint(text) => {
                self.paragraph((HINT, self.locale.pick("  hint: ", "  pista: ")), PLAIN, text)
            }
            Block::Quote(label, lines) => {
                self.line(&[(PLAIN, "  "), (FAINT, label)])?;
                lines.iter().try_for_each(|line| self.line(&[(FAINT, "  │ "), (PLAIN, line)]))
            }
            Block::Diff(place, rows) => self.diff(place, rows),
            Block::Command(label, text) => {
                self.line(&[(FAINT, &format!("  {label}: ")), (PLAIN, text)])
            }
            Block::Plot(growth) => self.plot(growth),
        }
    }

    fn diff(&mut self, place: &str, rows: &[Row]) -> io::Result<()> {
        let (expected, actual) = (style(Tone::Good), style(Tone::Bad));
        self.line(&[
            (expected, self.locale.pick("  - expected", "  - esperado")),
            (actual, self.locale.pick("  + actual", "  + obtenido")),
            (FAINT, &format!("  {place}")),
        ])?;
        let digits = rows.iter().map(|row| row.number.to_string().len()).max().unwrap_or(1);
        let mut pointed = false;
        for row in rows {
            let colour = match row.side {
                Side::Both => PLAIN,
                Side::Expected => expected,
                Side::Actual => actual,
            };
            let gutter = format!("  {} {:>digits$} │ ", row.side.sign(), row.number);
            let mut pieces = vec![(colour.dimmed(), gutter.as_str())];
            let marked = |differs| if differs { colour.bold().invert() } else { colour };
            pieces.extend(row.pieces.iter().map(|(differs, text)| (marked(*differs), &**text)));
            self.line(&pieces)?;
            // Logs lose colour, so the first wrong words are also pointed at.
            if !pointed && row.side == Side::Actual && row.pieces.iter().any(|piece| piece.0) {
                let under = |(differs, text): &(bool, String)| {
                    if *differs { "^" } else { " " }.repeat(text.width())
                };
                let carets: String = row.pieces.iter().map(under).collect();
                self.line(&[
                    (FAINT, &format!("    {:digits$} │ ", "")),
                    (colour, carets.trim_end()),
                ])?;
                pointed = true;
            }
        }
        Ok(())
    }

    /// A bar for each size, with the factor by which the time rose.
    fn plot(&mut self, growth: &Growth) -> io::Result<()> {
        let l = self.locale;
        let own = |cpu_ms: f64| (cpu_ms - growth.startup_ms).max(0.0);
        let longest = growth.points.iter().map(|point| own(point.cpu_ms)).fold(1e-9, f64::max);
        let room = (self.width - 34).min(40) as f64;
        let startup = l.duration(growth.startup_ms);
        let caption = tr!(
            l,
            "CPU time, less {startup} of start-up",
            "tiempo de CPU, menos {startup} de arranque"
        );
        self.line(&[(FAINT, &format!("  {:>10}  {caption}", "n"))])?;
        let mut before = 0.0;
        for point in &growth.points {
            let time = own(point.cpu_ms);
            let factor = if before >= 1.0 {
                l.decimal(format!("×{:.1}", time / before))
            } else {
                String::new()
            };
            let bar = "█".repeat((time / longest * room).round() as usize);
            let figures = format!("  {:>10} {:>9} {factor:>6} ", point.size, l.duration(time));
            self.line(&[(PLAIN, &figures), (FAINT, "│"), (HINT, &bar)])?;
            before = time;
        }
        Ok(())
    }
}
