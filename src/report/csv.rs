//! Tables for a spreadsheet: the gradebook, and the marks file to fill in.

use std::io::{self, Write};

use super::locale::Locale;
use super::visible::visible;
use crate::results::sheet::is_formula;
use crate::results::{ManualMark, Results, SubmissionResult};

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

/// Writes one header row, and a row of marks for each submission. A mark that is not known is blank.
pub fn csv(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let mut table = writer(l, out)?;
    let marked = results.command.runs_cases();
    let with_ids = results.submissions.iter().any(|submission| submission.id.is_some());
    let mut header = vec![tr!(l, "submission", "entrega")];
    header.extend(with_ids.then(|| "id".to_owned()));
    header.extend(results.problems.iter().map(|problem| text(&problem.name)));
    if marked {
        header.extend(
            ["total", l.pick("max", "máximo"), l.pick("pending", "pendiente")].map(str::to_owned),
        );
    }
    header.push(tr!(l, "notes", "observaciones"));
    table.write_record(header)?;

    let mark = |score: Option<f64>, max, pending| match score {
        Some(score) if score > 0.0 || pending == 0.0 => l.mark(score, max),
        _ => String::new(),
    };
    for submission in &results.submissions {
        let SubmissionResult { score, max_score, pending, .. } = *submission;
        let mut row = vec![text(&submission.name)];
        row.extend(with_ids.then(|| text(submission.id.as_deref().unwrap_or_default())));
        row.extend(submission.problems.iter().map(|problem| match marked {
            true => mark(problem.score, problem.max_score, problem.pending),
            false => l.probe_cell(problem),
        }));
        if marked {
            row.extend([mark(score, max_score, pending), l.number(max_score), l.number(pending)]);
        }
        row.push(text(&notes(submission, l)));
        table.write_record(row)?;
    }
    table.flush()
}

fn notes(submission: &SubmissionResult, l: Locale) -> String {
    let mut notes: Vec<String> = submission.unusable.iter().map(|it| l.trouble(it)).collect();
    let open = submission.problems.iter().filter(|p| p.grader_failed() || p.is_undecided());
    notes.extend(open.map(|problem| format!("{}: {}", problem.name, l.outcome(problem))));
    notes.extend(submission.manual.iter().map(|manual| manual.reason.clone()));
    notes.extend(submission.late.then(|| tr!(l, "late", "fuera de plazo")));
    notes.retain(|note| !note.is_empty());
    notes.join(". ")
}

/// Writes a marks file with a blank row for each mark that waits for the teacher.
///
/// The marks that they have already given are in it too, so it can replace the file that gave them.
pub fn marks_file(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let mut table = writer(l, out)?;
    let mut problems = results.submissions.iter().flat_map(|submission| &submission.problems);
    let has_files = problems.any(|it| it.is_undecided() || it.chosen_file.is_some());
    let columns = if has_files { 7 } else { 6 };
    let header = match l {
        Locale::En => ["submission", "problem", "item", "max", "points", "reason", "use_file"],
        Locale::Es => ["entrega", "problema", "ítem", "máximo", "puntos", "motivo", "usar_archivo"],
    };
    table.write_record(&header[..columns])?;
    for submission in results.submissions.iter().filter(|_| results.command.runs_cases()) {
        let mut row = |problem: &str,
                       item: &str,
                       max,
                       manual: &Option<ManualMark>,
                       open: bool,
                       file: &str| {
            let (points, reason) = match manual {
                Some(manual) => {
                    (l.decimal((manual.score * 1e6).round() / 1e6), text(&manual.reason))
                }
                None if open || !file.is_empty() => Default::default(),
                None => return Ok(()),
            };
            let names = [submission.name.as_str(), problem, item].map(text);
            table.write_record(
                names.into_iter().chain([l.number(max), points, reason, text(file)]).take(columns),
            )
        };
        let unusable = submission.unusable.is_some();
        row(
            "",
            "",
            submission.max_score,
            &submission.manual,
            unusable && submission.score.is_none(),
            "",
        )?;
        for problem in &submission.problems {
            let open: Vec<_> =
                problem.open_items().filter(|_| !unusable && submission.manual.is_none()).collect();
            let is_open = open.contains(&None) || !open.is_empty() && problem.is_undecided();
            let file = problem.chosen_file.as_deref().unwrap_or_default();
            row(&problem.name, "", problem.max_score, &problem.manual, is_open, file)?;
            for item in &problem.items {
                let open = open.contains(&Some(&item.name));
                row(&problem.name, &item.name, item.max_score, &item.manual, open, "")?;
            }
        }
    }
    table.flush()
}
