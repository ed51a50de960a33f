//! What the teacher said about a submission, a problem or an item, as results keep it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ManualMark, ProblemResult, SecondTry, SubmissionResult};

/// The start of every code hash. With it, no spreadsheet takes the hash for a number or a date.
pub(crate) const HASH_PREFIX: &str = "code-";
/// The code hash of a problem that has no program.
const NO_CODE: &str = "code-none";

/// All that the teacher said about one submission, problem or item, beside its `manual` mark.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Review {
    /// The code that the `manual` mark was given to. Empty if its row did not say.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub code_hash: String,
    /// The comments, penalties and accepted near misses that hold. The student sees them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
    /// What was given to code that has changed since. It does not count, and only the teacher sees it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stale: Vec<Remark>,
    /// Whether the mark waits, because a mark or a penalty is stale and no new one was given.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub waits: bool,
    /// The points that the penalties took off. The score already lacks them.
    #[serde(skip_serializing_if = "is_zero")]
    pub deducted: f64,
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}

/// One row of a marks file, apart from what it is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// What it does to the mark.
    pub effect: Effect,
    /// The teacher's words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// The line of code that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<CodeLine>,
    /// The code that it was given to. Empty if the row did not say.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code_hash: String,
}

/// What a [`Remark`] does to the mark.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Nothing.
    Comment,
    /// Sets it to these points. A mark that holds is stored as `manual`, unless it is one member's.
    Mark(f64),
    /// Lowers it.
    Penalty(Amount),
    /// Counts as passed the cases that need no more than these tries.
    Accept(Vec<SecondTry>),
}

/// How much a penalty takes off. It is never negative.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Amount {
    /// These points.
    Points(f64),
    /// This percentage of the mark that was earned.
    Percent(f64),
}

/// A line of a student's program. It is written `path:line`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeLine {
    /// The file, as a path inside the submission.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

impl fmt::Display for CodeLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// What lateness costs a submission.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LatePenalty {
    /// The minutes after the deadline, rounded up. `None` if the download does not tell.
    pub minutes: Option<u64>,
    /// The penalty. `None` while it waits for the teacher, and the whole mark with it.
    pub amount: Option<Amount>,
    /// The points that it took off. The score already lacks them.
    pub deducted: f64,
    /// The teacher's reason, if their `late` row set the penalty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_teacher: Option<String>,
}

/// A student in a team, from the roster.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The student's name.
    pub name: String,
    /// The rows that name this student alone. Teammates do not see them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<MemberRemark>,
}

/// A row of a marks file that names one member of a team.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MemberRemark {
    /// The problem; empty for the whole submission.
    pub problem: String,
    /// The item; empty for the whole problem, and `late` with no problem for the late penalty.
    pub item: String,
    /// What the row says.
    pub remark: Remark,
}

impl Remark {
    pub(super) fn is_mark(&self) -> bool {
        matches!(self.effect, Effect::Mark(_))
    }

    /// Whether it is a mark or a penalty.
    pub fn moves_the_mark(&self) -> bool {
        matches!(self.effect, Effect::Mark(_) | Effect::Penalty(_))
    }
}

/// What is left of `score` after `penalties`. Each percentage is of the whole `score`.
pub(super) fn lowered(score: f64, penalties: impl IntoIterator<Item = Amount>) -> f64 {
    let cost = |penalty| match penalty {
        Amount::Points(points) => points,
        Amount::Percent(percent) => score * percent / 100.0,
    };
    (score - penalties.into_iter().map(cost).sum::<f64>()).max(0.0)
}

impl Review {
    /// Whether the teacher said nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The sets of second tries that the teacher accepted.
    pub fn accepted(&self) -> impl Iterator<Item = &[SecondTry]> {
        self.remarks.iter().filter_map(|remark| match &remark.effect {
            Effect::Accept(tries) => Some(tries.as_slice()),
            _ => None,
        })
    }

    /// The penalties that hold.
    pub fn penalties(&self) -> impl Iterator<Item = Amount> {
        self.remarks.iter().filter_map(|remark| match remark.effect {
            Effect::Penalty(amount) => Some(amount),
            _ => None,
        })
    }

    /// Every row behind this review and its `manual` mark, the stale ones first.
    pub fn rows(&self, manual: Option<&ManualMark>) -> Vec<Remark> {
        let mark = manual.map(|manual| Remark {
            effect: Effect::Mark(manual.score),
            reason: manual.reason.clone(),
            at: None,
            code_hash: self.code_hash.clone(),
        });
        self.stale.iter().cloned().chain(mark).chain(self.remarks.iter().cloned()).collect()
    }
}

impl ProblemResult {
    /// What a marks file's `code_hash` holds for this problem, such as `code-3fa9c1d07b22`. Empty if that is not known.
    ///
    /// While several files may be the program, it lists the hash of each, so that it still holds after the choice.
    pub fn code_hash(&self) -> String {
        if self.is_missing() {
            return NO_CODE.to_owned();
        }
        let possible = self.possible_programs().iter().map(|it| it.result.as_ref()?.program());
        let programs = self.program().map(Some).into_iter().chain(possible);
        let hashes: Option<Vec<&str>> =
            programs.map(|it| it?.code_hash.strip_prefix(HASH_PREFIX)).collect();
        let hashes = hashes.filter(|hashes| !hashes.is_empty());
        hashes.map_or(String::new(), |hashes| format!("{HASH_PREFIX}{}", hashes.join("-")))
    }

    /// The remarks that hold on the problem and on its items, each with its item's name.
    pub fn remarks(&self) -> impl Iterator<Item = (Option<&str>, &Remark)> {
        let of_items = self.items.iter().flat_map(|item| {
            item.review.remarks.iter().map(|remark| (Some(item.name.as_str()), remark))
        });
        self.review.remarks.iter().map(|remark| (None, remark)).chain(of_items)
    }

    /// This result with nothing from the teacher but these accepted tries. Mark it with `ProblemInfo::mark`.
    pub fn with_only_accepted(&self, accepted: &[&[SecondTry]]) -> Self {
        let accept = |tries: &&[SecondTry]| Remark {
            effect: Effect::Accept(tries.to_vec()),
            reason: String::new(),
            at: None,
            code_hash: String::new(),
        };
        let review = Review { remarks: accepted.iter().map(accept).collect(), ..Review::default() };
        Self { manual: None, items: Vec::new(), review, ..self.clone() }
    }
}

impl SubmissionResult {
    /// What a marks file's `code_hash` holds for the whole submission. Empty if that is not known.
    pub fn code_hash(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for problem in self.problems.iter().filter(|problem| !problem.is_missing()) {
            let hash = problem.code_hash();
            if hash.is_empty() || problem.is_undecided() {
                return String::new();
            }
            hasher.update(hash.as_bytes());
        }
        format!("{HASH_PREFIX}{}", &hasher.finalize().to_hex()[..12])
    }

    /// The review of the whole, of each problem and of each item, after the names of its problem and item.
    pub fn reviews(&self) -> impl Iterator<Item = (&str, &str, &Review)> {
        let parts = self.problems.iter().flat_map(|problem| {
            let items =
                problem.items.iter().map(|item| (&*problem.name, &*item.name, &item.review));
            [(&*problem.name, "", &problem.review)].into_iter().chain(items)
        });
        [("", "", &self.review)].into_iter().chain(parts)
    }

    /// Takes out what is only the teacher's, or only one member's.
    pub(super) fn strip_reviews(&mut self) {
        self.members.clear();
        self.review.stale.clear();
        for problem in &mut self.problems {
            problem.review.stale.clear();
            problem.items.iter_mut().for_each(|item| item.review.stale.clear());
        }
    }
}
