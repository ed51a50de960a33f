//! The gradebook, as a table for a spreadsheet.

use std::io::{self, Write};

use super::locale::Locale;
use super::visible::visible;
use crate::results::sheet::is_formula;
use crate::results::{Effect, Results, SubmissionResult};

/// Excel takes a file for UTF-8 only after a byte order mark, and in Spanish splits cells at semicolons.
pub(super) fn writer(l: Locale, out: &mut dyn Write) -> io::Result<csv::Writer<&mut dyn Write>> {
    out.write_all("\u{FEFF}".as_bytes())?;
    let delimiter = l.pick(",", ";").as_bytes()[0];
    Ok(csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .from_writer(out))
}

/// A user's text as a cell that no spreadsheet runs.
pub(super) fn text(text: &str) -> String {
    // A no-break space is left alone, so that a name in a marks file still finds its submission.
    let shown =
        |line| if str::contains(line, char::is_control) { visible(line) } else { line.into() };
    let lines: Vec<_> = text.lines().map(shown).collect();
    format!("{}{}", if is_formula(text) { "'" } else { "" }, lines.join("\n"))
}

/// Writes one header row, and a row of marks for each submission, or with a roster for each student. A mark that is
/// not known is blank.
pub fn csv(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let mut table = writer(l, out)?;
    let (marked, with_students) = (results.command.runs_cases(), results.has_roster());
    let with_ids = results.submissions.iter().any(|submission| submission.id.is_some());
    let mut header = Vec::from_iter(with_students.then(|| tr!(l, "student", "estudiante")));
    header.push(tr!(l, "submission", "entrega"));
    header.extend(with_ids.then(|| "id".to_owned()));
    header.extend(results.problems.iter().map(|problem| text(&problem.name)));
    if marked {
        header.extend(
            ["total", l.pick("max", "máximo"), l.pick("pending", "pendiente")].map(str::to_owned),
        );
    }
    header.push(tr!(l, "notes", "observaciones"));
    table.write_record(&header)?;

    let mark = |score: Option<f64>, max, pending| match score {
        Some(score) if score > 0.0 || pending == 0.0 => l.mark(score, max),
        _ => String::new(),
    };
    let row = |student: &str, submission: &SubmissionResult| {
        let SubmissionResult { score, max_score, pending, .. } = *submission;
        let mut row = Vec::from_iter(with_students.then(|| text(student)));
        row.push(text(&submission.name));
        row.extend(with_ids.then(|| text(submission.id.as_deref().unwrap_or_default())));
        row.extend(submission.problems.iter().map(|problem| match marked {
            true => mark(problem.score, problem.max_score, problem.pending),
            false => l.probe_cell(problem),
        }));
        if marked {
            row.extend([mark(score, max_score, pending), l.number(max_score), l.number(pending)]);
        }
        row.push(text(&notes(submission, with_students, l)));
        row
    };
    for team in &results.submissions {
        if team.members.is_empty() {
            table.write_record(row("", team))?;
        }
        for member in &team.members {
            let own = (!member.remarks.is_empty()).then(|| results.as_member(team, member));
            table.write_record(row(&member.name, own.as_ref().unwrap_or(team)))?;
        }
    }
    // Their marks are blank and not 0, since a misspelt team looks the same.
    for absent in &results.absent {
        let mut row = vec![text(&absent.student), text(&absent.team)];
        row.resize(header.len() - 1, String::new());
        row.push(tr!(l, "handed in nothing", "no entregó nada"));
        table.write_record(row)?;
    }
    table.flush()
}

fn notes(submission: &SubmissionResult, has_roster: bool, l: Locale) -> String {
    let mut notes: Vec<String> = submission.unusable.iter().map(|it| l.trouble(it)).collect();
    let open = submission.problems.iter().filter(|p| p.grader_failed() || p.is_undecided());
    notes.extend(open.map(|problem| format!("{}: {}", problem.name, l.outcome(problem))));
    notes.extend(submission.manual.iter().map(|manual| manual.reason.clone()));
    let comments = submission.review.remarks.iter().filter(|it| it.effect == Effect::Comment);
    notes.extend(comments.map(|comment| comment.reason.clone()));
    notes.extend(l.penalties(submission));
    let flags = [
        (submission.late, l.pick("late", "fuera de plazo")),
        (
            submission.waits_for_lateness(),
            l.pick("hand-in time unknown", "hora de entrega desconocida"),
        ),
        (
            submission.reviews().any(|(.., review)| review.waits),
            l.pick(
                "the code changed after it was marked",
                "el código cambió después de calificarlo",
            ),
        ),
        (
            has_roster && submission.members.is_empty(),
            l.pick("not on the roster", "no está en la lista"),
        ),
    ];
    notes.extend(flags.into_iter().filter(|(is_so, _)| *is_so).map(|(_, note)| note.to_owned()));
    notes.retain(|note| !note.is_empty());
    notes.join(". ")
}
