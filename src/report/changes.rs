//! A regrade's changes, for the terminal.

use std::io::{self, BufWriter, Write};

use super::locale::Locale;
use super::screen::{FAINT, PLAIN, STRONG, Screen, style};
use super::terminal::TerminalOptions;
use super::tone::Tone;
use crate::results::{Cause, Change, Mark};

const VERDICTS_SHOWN: usize = 5;

/// Lists whose marks changed and why, from [`crate::results::changes`].
pub fn changes(
    changes: &[Change],
    options: &TerminalOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let l = options.locale;
    let mut out = BufWriter::new(out);
    let screen = &mut Screen::new(&mut out, l, options.width);
    let most = if options.verbose { usize::MAX } else { VERDICTS_SHOWN };
    for change in changes {
        movement("", change.submission, change.before, change.after, screen)?;
        for why in &change.causes {
            screen.paragraph((PLAIN, "  "), PLAIN, &cause(why, l))?;
        }
        for problem in &change.problems {
            movement("  ", problem.problem, problem.before, problem.after, screen)?;
            for why in &problem.causes {
                screen.paragraph((PLAIN, "    "), PLAIN, &cause(why, l))?;
            }
            for (case, before, after) in problem.verdicts.iter().take(most) {
                let text = format!("    {case}: {} → {}", l.verdict(*before), l.verdict(*after));
                screen.line(&[(FAINT, &text)])?;
            }
            if let more @ 1.. = problem.verdicts.len().saturating_sub(most) {
                screen.line(&[(FAINT, &tr!(l, "    and {more} more", "    y {more} más"))])?;
            }
        }
        screen.blank()?;
    }
    let summary = match changes.iter().filter(|change| change.has_moved()).count() {
        0 => tr!(l, "No mark changed.", "No cambió ninguna nota."),
        count => {
            tr!(l, "The marks of {} changed.", "Cambiaron las notas de {}.", l.submissions(count))
        }
    };
    screen.line(&[(STRONG, &summary)])?;
    out.flush()
}

fn movement(
    indent: &str,
    name: &str,
    before: Option<Mark>,
    after: Option<Mark>,
    screen: &mut Screen,
) -> io::Result<()> {
    let l = screen.locale;
    let text = |mark: Option<Mark>| match mark {
        Some(mark) => l.standing(mark.score, mark.max, mark.pending),
        None => tr!(l, "absent", "ausente"),
    };
    let tone = match (before.and_then(|mark| mark.score), after.and_then(|mark| mark.score)) {
        (Some(before), Some(after)) if after > before => Tone::Good,
        (Some(before), Some(after)) if after < before => Tone::Bad,
        _ => Tone::Open,
    };
    let name_style = if indent.is_empty() { STRONG } else { PLAIN };
    let arrow = format!("{} → {}", text(before), text(after));
    screen.line(&[(PLAIN, indent), (name_style, name), (PLAIN, ": "), (style(tone), &arrow)])
}

fn cause(cause: &Cause, l: Locale) -> String {
    let list = |names: &[&str]| l.some_of(names, VERDICTS_SHOWN);
    let of = |item: &Option<&str>, what: String| {
        item.map_or(what.clone(), |item| format!("{item}: {what}"))
    };
    match cause {
        Cause::MaybeResubmitted => {
            tr!(l, "the submission may have changed", "puede haber cambiado la entrega")
        }
        Cause::Remarks(item) => of(
            item,
            tr!(
                l,
                "the teacher's penalties or accepted near misses changed",
                "cambiaron los descuentos o los casi correctos que aceptó el docente"
            ),
        ),
        Cause::Lateness(None) => tr!(l, "no longer late", "ya no tiene atraso"),
        Cause::Lateness(Some(late)) => {
            let (when, cost) = l.lateness(late);
            format!("{when}: {cost}")
        }
        Cause::Stale(item, remark) => of(
            item,
            tr!(
                l,
                "waits again; the old code had: {}",
                "vuelve a esperar; el código anterior tenía: {}",
                l.remark(remark)
            ),
        ),
        Cause::Unrecorded(item, remark) => of(
            item,
            tr!(
                l,
                "check this row, which may be about the old code: {}",
                "conviene revisar esta fila, que puede ser del código anterior: {}",
                l.remark(remark)
            ),
        ),
        Cause::Resubmitted => tr!(l, "the submission changed", "cambió la entrega"),
        Cause::Toolchain => {
            tr!(l, "the compiler or its flags changed", "cambió el compilador o sus opciones")
        }
        Cause::Rubric => tr!(l, "the rubric changed", "cambió la rúbrica"),
        Cause::CasesAdded(names) => tr!(l, "cases added: {}", "casos nuevos: {}", list(names)),
        Cause::CasesRemoved(names) => {
            tr!(l, "cases removed: {}", "casos quitados: {}", list(names))
        }
        Cause::CasesEdited(names) => {
            tr!(l, "cases edited: {}", "casos modificados: {}", list(names))
        }
        Cause::Limits(names) => {
            tr!(l, "limits changed: {}", "límites modificados: {}", list(names))
        }
        Cause::Measured(item) => tr!(l, "{item}: measured again", "{item}: se volvió a medir"),
        Cause::Teacher { item, reason } => {
            let what = match reason {
                None => {
                    tr!(l, "the teacher's mark was taken back", "se retiró la nota del docente")
                }
                Some("") => tr!(l, "marked by the teacher", "nota puesta por el docente"),
                Some(why) => {
                    tr!(l, "marked by the teacher: {why}", "nota puesta por el docente: {why}")
                }
            };
            of(item, what)
        }
    }
}

/// Says what a comparison with results of the first release cannot show.
pub fn changes_without_hashes(l: Locale) -> &'static str {
    l.pick(
        "The older results do not record each program's code, so a change of code shows only if a verdict changed.",
        "Los resultados anteriores no registran el código de cada programa, así que un cambio de código solo se ve si cambió un veredicto.",
    )
}
