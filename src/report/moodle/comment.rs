//! A student's feedback comment, and its place beside what the teacher wrote.

use crate::report::feedback;
use crate::report::locale::Locale;
use crate::report::scorecard::{MarkLine, marks, whole};
use crate::report::visible::{markup, markup_lines};
use crate::results::sheet::number;
use crate::results::{Results, SubmissionResult};

/// These mark our part in words, not tags, so that it is still found in a download that drops the HTML.
const OPEN: &str = "[cotejo]";
const CLOSE: &str = "[/cotejo]";
const FAILURES_SHOWN: usize = 10;

/// The marks and the failures' verdicts, on one line of HTML.
pub(super) fn html(results: &Results, submission: &SubmissionResult, l: Locale) -> String {
    let item = |line: MarkLine| match (&*line.mark, line.reason) {
        (text, "") | ("", text) => format!("{}: {text}", line.name),
        (mark, reason) => format!("{}: {mark}. {reason}", line.name),
    };
    let entry = |text: String| format!("<li>{}</li>", markup_lines(&text).replace('\n', "<br>"));
    let max = submission.max_score;
    let mut list: String = whole(submission, l).into_iter().map(item).map(entry).collect();
    list.extend(feedback::remarks(submission, l).map(|it| entry(it.title)));
    for (info, problem) in results.problems_of(submission).filter(|_| submission.unusable.is_none())
    {
        let mark = l.standing(problem.score, problem.max_score, problem.pending);
        list += &format!("<li>{}: {mark} ({})", markup(&problem.name), l.outcome(problem));
        let cases = feedback::failed_cases(info, problem).take(FAILURES_SHOWN);
        let sections = cases.map(|(info, case)| feedback::case(info, case, l));
        let sections = sections.chain(feedback::measurements(info, problem, l));
        let lines = marks(info, problem, l).into_iter().map(item);
        let inner: String = lines.chain(sections.map(|it| it.headline())).map(entry).collect();
        list +=
            &if inner.is_empty() { "</li>".to_owned() } else { format!("<ul>{inner}</ul></li>") };
    }
    let list = list.replace("cotejo]", "cotejo ]");
    format!("{OPEN}<p>Total: {}</p><ul>{list}</ul>{CLOSE}", l.out_of(submission.score, max))
}

/// The grade out of `full` that an earlier run wrote with this comment, if Moodle would show it as `shown`.
pub(super) fn own_grade(comment: &str, shown: f64, decimals: usize, full: f64) -> Option<f64> {
    let (_, ours) = comment.rsplit_once(OPEN)?;
    let (score, rest) = ours.split_once("Total: ")?.1.split_once(" / ")?;
    let max = number(rest.split(|c: char| !c.is_ascii_digit() && !".,".contains(c)).next()?)?;
    let grade = (number(score)? / max).min(1.0) * full;
    // The total and the grade were each rounded to hundredths, and then Moodle may have rounded again.
    let rounding = [0.5, 0.05].get(decimals).unwrap_or(&0.0);
    ((grade - shown).abs() <= 0.011 * (1.0 + full / max) + rounding).then_some(grade)
}

/// The `old` comment with `ours` in place of our earlier part, or else after it.
pub(super) fn beside(old: &str, ours: &str) -> String {
    match old.rsplit_once(OPEN).and_then(|(before, rest)| Some((before, rest.split_once(CLOSE)?.1)))
    {
        Some((before, after)) => format!("{before}{ours}{after}"),
        None if old.trim().is_empty() => ours.to_owned(),
        None => format!("{old}<br>{ours}"),
    }
}
