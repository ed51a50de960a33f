//! A summary in GitHub's Markdown, small enough for a job summary.

use std::io::{self, Write};

use super::feedback::{self, Section};
use super::locale::Locale;
use super::screen::{PLAIN, Screen};
use super::tone::Tone;
use super::visible::{markup, visible};
use crate::results::{Command, Results, SubmissionResult};

/// GitHub drops a summary of more than 1 MiB whole; this leaves room for the step's other text.
const BUDGET: usize = 900 << 10;
const ENTRIES_SHOWN: usize = 30;

/// Writes the summary, the marks, and then what needs attention in a class, or else each failure.
pub fn markdown(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let mut room = BUDGET;
    for piece in pieces(results, l) {
        let Some(left) = room.checked_sub(piece.len()) else {
            let note = l
                .pick("The rest is left out for its length.", "El resto se omite por su longitud.");
            return writeln!(out, "\n*{note}*");
        };
        room = left;
        out.write_all(piece.as_bytes())?;
    }
    Ok(())
}

/// The summary in pieces, after any of which it can end.
fn pieces(results: &Results, l: Locale) -> impl Iterator<Item = String> {
    let tone = if results.status() == 0 { Tone::Good } else { Tone::Bad };
    let title = format!("## {} {}\n\n", tone.sign(), text(&l.summary(results)));
    let notices = l.notices_and_solutions(results).into_iter().map(move |notice| {
        let lines = Screen::capture(l, |screen| {
            l.notice(&notice).lines().try_for_each(|line| screen.line(&[(PLAIN, line)]))
        });
        format!("**{}**\n\n{}", l.level(notice.level), fenced(&lines))
    });
    let is_class = results.command == Command::Grade;
    let matters = if is_class { attention(results, l) } else { Vec::new() };
    let failures =
        results.submissions.iter().filter(move |_| !is_class).flat_map(move |submission| {
            let owner = (results.submissions.len() > 1).then_some(&*submission.name);
            feedback::submission(results, submission, l)
                .map(move |section| details(owner, &section, l))
        });
    [title].into_iter().chain(notices).chain(table(results, l)).chain(matters).chain(failures)
}

fn table(results: &Results, l: Locale) -> Vec<String> {
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let head = |cells: Vec<String>| {
        let rule = format!("|:--|{}\n", "--:|".repeat(cells.len() - 1));
        row(cells) + &rule
    };
    let marked = results.command.runs_cases();
    let total =
        |s: &SubmissionResult| format!("**{}**", l.standing(s.score, s.max_score, s.pending));
    let mut rows = Vec::new();
    match (results.command, &results.submissions[..]) {
        (Command::Check, _) | (_, []) => return rows,
        (Command::Test, [only]) => {
            rows.push(head(vec![
                tr!(l, "Problem", "Problema"),
                tr!(l, "Cases", "Casos"),
                tr!(l, "Mark", "Nota"),
            ]));
            rows.extend(only.problems.iter().map(|p| {
                row(vec![text(&p.name), l.outcome(p), l.standing(p.score, p.max_score, p.pending)])
            }));
            rows.push(row(vec!["**Total**".to_owned(), String::new(), total(only)]));
        }
        (_, submissions) => {
            let mut cells = vec![tr!(l, "Submission", "Entrega")];
            cells.extend(results.problems.iter().map(|problem| text(&problem.name)));
            cells.extend(marked.then(|| "Total".to_owned()));
            rows.push(head(cells));
            rows.extend(submissions.iter().map(|submission| {
                let cell = |p| text(&if marked { l.cell(p) } else { l.probe_cell(p) });
                let mut cells = vec![text(&submission.name)];
                cells.extend(submission.problems.iter().map(cell));
                cells.extend(marked.then(|| total(submission)));
                row(cells)
            }));
            let legend = l.legend(results);
            rows.extend((marked && !legend.is_empty()).then(|| format!("\n{}\n", text(&legend))));
        }
    }
    rows.push("\n".to_owned());
    rows
}

fn attention(results: &Results, l: Locale) -> Vec<String> {
    let matters = l.matters(results).into_iter().map(|matter| {
        let mut piece = format!("**{}**\n\n", text(&matter.title));
        for line in matter.message.lines() {
            piece += &format!("> {}\n", text(line));
        }
        if matter.only_names() {
            return piece + &format!("- {}\n\n", text(&l.some_of(&matter.names(), ENTRIES_SHOWN)));
        }
        for (name, detail) in matter.entries.iter().take(ENTRIES_SHOWN) {
            piece += &format!("- {}\n", text(&format!("{name}: {detail}")));
        }
        if let more @ 1.. = matter.entries.len().saturating_sub(ENTRIES_SHOWN) {
            piece += &tr!(l, "- and {more} more\n", "- y {more} más\n");
        }
        piece + "\n"
    });
    matters.collect()
}

fn details(owner: Option<&str>, section: &Section, l: Locale) -> String {
    let owner = owner.map_or(String::new(), |owner| format!("{owner} · "));
    let title = format!("{} {owner}{}", section.tone.sign(), section.headline());
    match Screen::body(l, section) {
        body if body.is_empty() => format!("{}\n\n", text(&title)),
        body => format!(
            "<details><summary>{}</summary>\n\n{}</details>\n\n",
            markup(&title).replace('[', "&#91;"),
            fenced(&body)
        ),
    }
}

/// A user's text with no power as Markdown or HTML, wherever on a line it stands.
pub(super) fn text(text: &str) -> String {
    let mut escaped = String::new();
    let mut opening = true;
    for c in visible(text).trim().chars() {
        match c {
            '<' | '>' | '&' => escaped += &markup(c.encode_utf8(&mut [0; 4])),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            '-' | '+' | '=' | ':' if escaped.is_empty() => escaped.extend(['\\', c]),
            '/' if escaped.ends_with(':') => escaped.extend(['\\', c]),
            ' ' if opening && escaped.ends_with(['.', ')']) => escaped += "&#32;",
            c => escaped.push(c),
        }
        // What may still be the number of a list item.
        opening &= c.is_ascii_digit() || c == '.' || c == ')';
    }
    escaped
}

/// `lines` in a fence longer than any run of backticks in them.
fn fenced(lines: &str) -> String {
    let longest = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{lines}{fence}\n\n")
}
