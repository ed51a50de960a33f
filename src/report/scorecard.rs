//! One submission's marks, problem by problem and item by item.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::locale::Locale;
use super::screen::{FAINT, PLAIN, STRONG, Screen, padding, style};
use super::tone::Tone;
use crate::results::{ManualMark, ProblemInfo, ProblemResult, Remark, Results, SubmissionResult};

/// One line of a problem's marks.
pub(super) struct MarkLine<'a> {
    pub tone: Tone,
    pub name: String,
    pub mark: String,
    /// The teacher's reason, if they gave one.
    pub reason: &'a str,
}

/// A problem's marks item by item, the teacher's own mark for the whole, and their comments and penalties.
pub(super) fn marks<'a>(
    info: &ProblemInfo,
    problem: &'a ProblemResult,
    l: Locale,
) -> Vec<MarkLine<'a>> {
    let items = info.rubric.items.iter().zip(&problem.items).map(|(item, result)| MarkLine {
        tone: Tone::of_mark(result.score, result.max_score, 0.0),
        name: if item.extra { format!("{} (extra)", item.name) } else { item.name.clone() },
        mark: match result.score {
            Some(_) => l.out_of(result.score, result.max_score),
            None => tr!(l, "pending / {}", "pendiente / {}", l.number(result.max_score)),
        },
        reason: result.manual.as_ref().map_or("", |manual| &manual.reason),
    });
    let whole = problem.manual.as_ref().map(|manual| by_teacher(manual, problem.max_score, l));
    let remarks = problem.remarks().map(|(item, remark)| remark_line(item, remark, l));
    items.chain(whole).chain(remarks).collect()
}

/// What the teacher and the deadline did to a submission as a whole.
pub(super) fn whole(submission: &SubmissionResult, l: Locale) -> Vec<MarkLine<'_>> {
    let manual = submission.manual.iter().map(|it| by_teacher(it, submission.max_score, l));
    let remarks = submission.review.remarks.iter().map(|remark| remark_line(None, remark, l));
    let late = submission.late_penalty.iter().map(|late| {
        let (name, mark) = l.lateness(late);
        MarkLine {
            tone: Tone::Plain,
            name,
            mark,
            reason: late.by_teacher.as_deref().unwrap_or_default(),
        }
    });
    manual.chain(remarks).chain(late).collect()
}

fn remark_line<'a>(item: Option<&str>, remark: &'a Remark, l: Locale) -> MarkLine<'a> {
    let (kind, mark) = l.effect(&remark.effect);
    let at = remark.at.as_ref().map(ToString::to_string);
    let about: Vec<&str> = item.into_iter().chain(at.as_deref()).collect();
    let name =
        if about.is_empty() { kind.to_owned() } else { format!("{kind} ({})", about.join(", ")) };
    MarkLine { tone: Tone::Plain, name, mark, reason: &remark.reason }
}

fn by_teacher(manual: &ManualMark, max: f64, l: Locale) -> MarkLine<'_> {
    MarkLine {
        tone: Tone::Plain,
        name: tr!(l, "Set by the teacher", "Nota puesta por el docente"),
        mark: l.out_of(Some(manual.score), max),
        reason: &manual.reason,
    }
}

/// A submission's marks, problem by problem.
pub(super) fn scorecard(
    results: &Results,
    submission: &SubmissionResult,
    screen: &mut Screen,
) -> io::Result<()> {
    let l = screen.locale;
    let mark = |p: &ProblemResult| l.standing(p.score, p.max_score, p.pending);
    let widest = |text: &dyn Fn(&ProblemResult) -> usize| {
        submission.problems.iter().map(text).max().unwrap_or(0) + 2
    };
    let (name_width, mark_width) = (widest(&|p| p.name.width()), widest(&|p| mark(p).width()));
    for (info, problem) in results.problems_of(submission).filter(|_| submission.unusable.is_none())
    {
        let tone = Tone::of_mark(problem.score, problem.max_score, problem.pending);
        let mark = mark(problem);
        screen.line(&[
            (style(tone), tone.sign()),
            (PLAIN, &format!(" {}{}", problem.name, padding(&problem.name, name_width))),
            (style(tone), &mark),
            (PLAIN, &padding(&mark, mark_width)),
            (FAINT, &l.outcome(problem)),
        ])?;
        mark_lines(&marks(info, problem, l), screen)?;
    }
    let max = submission.max_score;
    mark_lines(&whole(submission, l), screen)?;
    screen.line(&[
        (STRONG, "Total: "),
        (STRONG, &l.standing(submission.score, max, submission.pending)),
    ])
}

fn mark_lines(lines: &[MarkLine], screen: &mut Screen) -> io::Result<()> {
    let width = lines.iter().map(|line| line.name.width()).max().unwrap_or(0);
    for MarkLine { tone, name, mark, reason } in lines {
        let (sign, gap) = (format!("    {} ", tone.sign()), padding(name, width + 2));
        screen.line(&[
            (style(*tone), &sign),
            (PLAIN, name),
            (PLAIN, &gap),
            (style(*tone), mark),
        ])?;
        screen.paragraph((PLAIN, "      "), FAINT, reason)?;
    }
    Ok(())
}
