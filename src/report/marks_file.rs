//! Results into the rows of a marks file: what the teacher gave, and a blank row for each mark that waits.

use std::io::{self, Write};

use super::csv::{text, writer};
use super::locale::Locale;
use crate::results::columns::Column;
use crate::results::{
    Amount, Effect, LATE, ManualMark, Member, MemberRemark, Remark, Results, Review,
    SubmissionResult,
};

/// One row of a marks file.
#[derive(Clone, Default)]
pub(super) struct Line<'a> {
    pub submission: &'a str,
    pub problem: &'a str,
    pub item: &'a str,
    pub only_for: &'a str,
    max: Option<f64>,
    use_file: &'a str,
    remark: Option<Remark>,
    /// In a row with no remark, the code that waits for a mark.
    code_hash: String,
    /// Whether it is the blank row of a mark that waits.
    pub is_open: bool,
    /// Whether it was given to code that has changed.
    pub is_stale: bool,
}

impl Line<'_> {
    pub(super) fn cell(&self, column: Column, l: Locale) -> String {
        let remark = self.remark.as_ref();
        let number = |value: f64| l.decimal((value * 1e6).round() / 1e6);
        match (column, remark.map(|remark| &remark.effect)) {
            (Column::Submission, _) => text(self.submission),
            (Column::Problem, _) => text(self.problem),
            (Column::Item, _) => text(self.item),
            (Column::OnlyFor, _) => text(self.only_for),
            (Column::UseFile, _) => text(self.use_file),
            (Column::Max, _) => self.max.map(|max| l.number(max)).unwrap_or_default(),
            (Column::Points, Some(Effect::Mark(score))) => number(*score),
            // A spreadsheet reads these as numbers, so they need no guard. It would turn `-0` into the mark 0.
            (Column::Points, Some(Effect::Penalty(amount))) => match *amount {
                Amount::Points(0.0) | Amount::Percent(0.0) if self.max.is_none() => "0".to_owned(),
                Amount::Points(0.0) | Amount::Percent(0.0) => "'-0".to_owned(),
                Amount::Points(points) => format!("-{}", number(points)),
                Amount::Percent(percent) => format!("-{}%", number(percent)),
            },
            (Column::NearMiss, Some(Effect::Accept(tries))) => {
                tries.iter().map(|it| it.name()).collect::<Vec<_>>().join("+")
            }
            (Column::Points | Column::Percent | Column::NearMiss, _) => String::new(),
            (Column::Reason, _) => remark.map(|it| text(&it.reason)).unwrap_or_default(),
            (Column::CodeLine, _) => remark
                .and_then(|it| it.at.as_ref())
                .map(|at| text(&at.to_string()))
                .unwrap_or_default(),
            (Column::CodeHash, _) => text(remark.map_or(&self.code_hash, |it| &it.code_hash)),
        }
    }
}

/// Writes a marks file with a blank row for each mark that waits for the teacher.
///
/// All that they have already given is in it too, so it can replace the files that gave it.
pub fn marks_file(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let lines = lines(results, l);
    write(results, &lines.iter().collect::<Vec<_>>(), l, out)
}

pub(super) fn write(
    results: &Results,
    lines: &[&Line],
    l: Locale,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut table, columns) = (writer(l, out)?, columns(results, lines, l));
    table.write_record(columns.iter().map(|&column| heading(column, l)))?;
    for line in lines {
        table.write_record(columns.iter().map(|&column| line.cell(column, l)))?;
    }
    table.flush()
}

pub(super) fn heading(column: Column, l: Locale) -> &'static str {
    l.pick(column.names()[0], column.names()[1])
}

/// The columns that every file has, and those that `lines` need.
pub(super) fn columns(results: &Results, lines: &[&Line], l: Locale) -> Vec<Column> {
    let mut problems = results.submissions.iter().flat_map(|submission| &submission.problems);
    let has_a_choice = problems.any(|problem| problem.is_undecided());
    let is_needed = |column: &Column| match column {
        Column::Submission | Column::Problem | Column::Item => true,
        Column::Max | Column::Points | Column::Reason => true,
        Column::UseFile if has_a_choice => true,
        _ => lines.iter().any(|line| !line.cell(*column, l).is_empty()),
    };
    Column::ALL.into_iter().filter(is_needed).collect()
}

pub(super) fn lines(results: &Results, l: Locale) -> Vec<Line<'_>> {
    let submissions = results.submissions.iter().filter(|_| results.command.runs_cases());
    let mut lines = Vec::new();
    for team in submissions {
        lines.extend(of_submission(team, l));
        let members = team.members.iter().filter(|member| !member.remarks.is_empty());
        lines.extend(members.flat_map(|member| of_member(results, team, member)));
    }
    lines
}

fn of_submission(submission: &SubmissionResult, l: Locale) -> Vec<Line<'_>> {
    let whole = Line { submission: &submission.name, ..Line::default() };
    let unusable = submission.unusable.is_some();
    let about = Line {
        max: Some(submission.max_score),
        code_hash: submission.code_hash(),
        is_open: submission.review.waits || unusable && submission.score.is_none(),
        ..whole.clone()
    };
    let mut lines = of_target(about, submission.manual.as_ref(), &submission.review);

    let late = Line { item: l.pick(LATE[0], LATE[1]), ..whole.clone() };
    lines.extend(submission.waits_for_lateness().then(|| Line { is_open: true, ..late.clone() }));
    lines.extend(submission.late_penalty.iter().find_map(|penalty| {
        let (effect, reason) = (Effect::Penalty(penalty.amount?), penalty.by_teacher.clone()?);
        let remark = Remark { effect, reason, at: None, code_hash: String::new() };
        Some(Line { remark: Some(remark), ..late.clone() })
    }));

    for problem in &submission.problems {
        let open: Vec<_> =
            problem.open_items().filter(|_| !unusable && submission.manual.is_none()).collect();
        let about =
            Line { problem: &problem.name, code_hash: problem.code_hash(), ..whole.clone() };
        let own = Line {
            max: Some(problem.max_score),
            use_file: problem.chosen_file.as_deref().unwrap_or_default(),
            is_open: open.contains(&None) || !open.is_empty() && problem.is_undecided(),
            ..about.clone()
        };
        lines.extend(of_target(own, problem.manual.as_ref(), &problem.review));
        for item in &problem.items {
            let is_open = open.contains(&Some(&item.name));
            let own =
                Line { item: &item.name, max: Some(item.max_score), is_open, ..about.clone() };
            lines.extend(of_target(own, item.manual.as_ref(), &item.review));
        }
    }
    lines
}

/// The rows that name `member` alone, and a blank one for each of their own marks that waits again.
fn of_member<'a>(
    results: &Results,
    team: &'a SubmissionResult,
    member: &'a Member,
) -> Vec<Line<'a>> {
    let (own, mut lines) = (results.as_member(team, member), Vec::new());
    for rows in member.remarks.chunk_by(|a, b| a.problem == b.problem && a.item == b.item) {
        let (problem, item) = (&*rows[0].problem, &*rows[0].item);
        let review = own.reviews().find(|it| it.0 == problem && it.1 == item).map(|it| it.2);
        let is_stale = |row: &MemberRemark| review.is_some_and(|it| it.stale.contains(&row.remark));
        let result = team.problems.iter().find(|it| it.name == problem);
        let blank = Line {
            submission: &team.name,
            only_for: &member.name,
            problem,
            item,
            max: max_of(team, problem, item),
            code_hash: result.map_or_else(|| team.code_hash(), |it| it.code_hash()),
            ..Line::default()
        };
        lines.extend(rows.iter().map(|row| Line {
            remark: Some(row.remark.clone()),
            is_stale: is_stale(row),
            ..blank.clone()
        }));
        let waits = review.is_some_and(|it| it.waits)
            && rows.iter().any(|row| is_stale(row) && row.remark.moves_the_mark());
        lines.extend(waits.then_some(Line { is_open: true, ..blank }));
    }
    lines
}

/// What a row's problem and item are worth. The late penalty is worth nothing.
fn max_of(submission: &SubmissionResult, problem: &str, item: &str) -> Option<f64> {
    let Some(problem) = submission.problems.iter().find(|it| it.name == problem) else {
        return item.is_empty().then_some(submission.max_score);
    };
    Some(
        problem
            .items
            .iter()
            .find(|it| it.name == item)
            .map_or(problem.max_score, |it| it.max_score),
    )
}

/// The rows of one submission, problem or item. `blank` is its row with no remark, which comes last if it is needed.
fn of_target<'a>(blank: Line<'a>, manual: Option<&ManualMark>, review: &Review) -> Vec<Line<'a>> {
    let line = |(at, remark)| Line {
        remark: Some(remark),
        use_file: "",
        is_open: false,
        is_stale: at < review.stale.len(),
        ..blank.clone()
    };
    let mut lines: Vec<Line> = review.rows(manual).into_iter().enumerate().map(line).collect();
    lines.extend((blank.is_open || !blank.use_file.is_empty()).then_some(blank));
    lines
}
