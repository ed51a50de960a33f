//! What the desk needs to give marks, as data inside the teacher's page.
//!
//! The desk edits the rows of a marks file. It adds up totals, but judges nothing: the automatic scores of every
//! choice that it offers are worked out here.

use std::io;

use serde::Serialize;

use super::folder::{desk_path, page_path};
use crate::report::locale::Locale;
use crate::report::visible::visible;
use crate::results::sheet::Sheet;
use crate::results::{
    Amount, Command, Criterion, PossibleProgram, ProblemInfo, ProblemResult, Results, SecondTry,
    SubmissionResult, Uncertainty,
};

/// The near misses of one program that can be accepted on the page. Each doubles the scores to work out.
const NEAR_MISSES_OFFERED: usize = 6;

/// `Desk` in `templates/desk/types.d.ts`, which describes the fields of all these types.
#[derive(Serialize)]
struct Desk<'a> {
    marking: bool,
    partial: bool,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    problems: Vec<Problem<'a>>,
    teams: Vec<Team<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    name: &'a str,
    worth: f64,
    items: Vec<Item<'a>>,
}

#[derive(Serialize)]
struct Item<'a> {
    name: &'a str,
    worth: f64,
    manual: bool,
}

#[derive(Serialize)]
struct Team<'a> {
    name: &'a str,
    label: String,
    page: String,
    script: String,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    late: Option<String>,
    problems: Vec<Vec<Version<'a>>>,
}

#[derive(Serialize)]
struct Version<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<(&'a str, String)>,
    code: &'a str,
    hash: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    misses: Vec<(String, String)>,
    scores: Vec<Vec<Score>>,
}

/// What cotejo gives one item, or a problem that has none.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Score {
    Pending,
    Unjudged,
    #[serde(untagged)]
    Points(f64),
}

/// The results that a problem can be read as: its own, then one for each file that the teacher may choose.
///
/// A file that was not tried has the problem's own result, which waits until the next grading runs it.
pub(super) fn versions(
    problem: &ProblemResult,
) -> impl Iterator<Item = (Option<&PossibleProgram>, &ProblemResult)> {
    let files = problem.possible_programs().iter().filter(|it| {
        it.result.is_some() || matches!(it.why, Uncertainty::Candidate | Uncertainty::Misnamed)
    });
    let files = files.map(move |it| (Some(it), it.result.as_deref().unwrap_or(problem)));
    std::iter::once((None, problem)).chain(files)
}

pub(super) fn digest(problem: &ProblemResult) -> &str {
    problem.program().map_or("", |program| &program.digest)
}

/// The data, as JSON.
pub(super) fn data(results: &Results, l: Locale) -> io::Result<String> {
    let mut file = Vec::new();
    crate::report::marks_file(results, Locale::En, &mut file)?;
    let sheet = Sheet::read(&String::from_utf8_lossy(&file), &["submission"])
        .ok_or_else(|| io::Error::other("the marks file has no header"))?;
    let desk = Desk {
        marking: results.command == Command::Grade,
        partial: results.setup.partial || results.shard.is_some(),
        columns: sheet.header.cells,
        rows: sheet.rows.into_iter().map(|row| row.cells).collect(),
        problems: results.problems.iter().map(problem).collect(),
        teams: results.submissions.iter().map(|it| team(results, it, l)).collect(),
    };
    script_json(&desk)
}

/// JSON in which no text can end a `script` element or pass for markup.
pub(super) fn script_json(value: &impl Serialize) -> io::Result<String> {
    let json = serde_json::to_string(value)?;
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if matches!(c, ' '..='~') && !"<>&'".contains(c) {
            safe.push(c);
        } else {
            safe.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    Ok(safe)
}

fn problem(ProblemInfo { name, rubric, .. }: &ProblemInfo) -> Problem<'_> {
    let items = rubric.items.iter().map(|it| Item {
        name: &it.name,
        worth: rubric.worth(it),
        manual: it.by == Criterion::Manual,
    });
    Problem { name, worth: rubric.points, items: items.collect() }
}

fn team<'a>(results: &'a Results, submission: &'a SubmissionResult, l: Locale) -> Team<'a> {
    let problems = results.problems_of(submission).map(|(info, problem)| {
        let version = |(file, result): (Option<&'a PossibleProgram>, &'a ProblemResult)| {
            let plain = result.with_only_accepted(&[]);
            let misses = plain.near_misses(&info.rubric);
            let open = misses.iter().filter(|miss| miss.forgiven < 1.0);
            let tries: Vec<_> = open.map(|miss| miss.tries).take(NEAR_MISSES_OFFERED).collect();
            let scores = (0..1 << tries.len()).map(|chosen: usize| {
                let accepted = tries.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
                let accepted: Vec<&[SecondTry]> = accepted.map(|(_, it)| *it).collect();
                scores(info, result, &accepted, submission.unusable.is_some())
            });
            let name = |tries: &[SecondTry]| tries.iter().map(|it| it.name()).collect::<Vec<_>>();
            Version {
                choice: file.map(|it| match it.result {
                    Some(_) => (&*it.file, l.outcome(result)),
                    None => (
                        &*it.file,
                        tr!(l, "the next grading runs it", "se ejecutará al volver a corregir"),
                    ),
                }),
                code: digest(result),
                hash: result.code_hash(),
                scores: scores.collect(),
                misses: tries.iter().map(|it| (name(it).join("+"), l.tries(it))).collect(),
            }
        };
        versions(problem).map(version).collect()
    });
    let deadline = results.setup.deadline.as_ref();
    let by_deadline = deadline.map_or(Some(Amount::Points(0.0)), |it| it.penalty_of(submission));
    Team {
        name: &submission.name,
        label: visible(&submission.name).into_owned(),
        page: page_path(submission),
        script: desk_path(submission),
        hash: submission.code_hash(),
        late: submission.late_penalty.as_ref().map(|_| match by_deadline {
            Some(Amount::Points(0.0) | Amount::Percent(0.0)) => "0".to_owned(),
            Some(Amount::Points(points)) => format!("-{points}"),
            Some(Amount::Percent(percent)) => format!("-{percent}%"),
            None => String::new(),
        }),
        problems: problems.collect(),
    }
}

/// The scores with nothing from the teacher but the `accepted` tries.
fn scores(
    info: &ProblemInfo,
    result: &ProblemResult,
    accepted: &[&[SecondTry]],
    unusable: bool,
) -> Vec<Score> {
    let mut result = result.with_only_accepted(accepted);
    info.mark(&mut result);
    let score = |score: Option<f64>, by_hand: bool| match score {
        _ if unusable => Score::Unjudged,
        Some(points) => Score::Points(points),
        None if by_hand || result.score.is_some() => Score::Pending,
        None => Score::Unjudged,
    };
    if result.items.is_empty() {
        return vec![score(result.final_score(), false)];
    }
    let items = info.rubric.items.iter().zip(&result.items);
    items.map(|(item, it)| score(it.score, item.by == Criterion::Manual)).collect()
}
