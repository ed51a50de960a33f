//! What a row of a marks file is about, and what it does there.

use super::marks_file::Entry;
use super::names::Names;
use super::sheet::fold;
use super::{Amount, Effect, ProblemInfo, Remark, handed_back};

/// The item that stands for the late penalty, in English and in Spanish.
pub(crate) const LATE: [&str; 2] = ["late", "atraso"];

/// What a row marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Submission,
    /// The submission's late penalty.
    Late,
    /// The problem at this index.
    Problem(usize),
    /// A problem's index, and the index of an item in its rubric.
    Item(usize, usize),
}

impl Target {
    /// The cells `problem` and `item` of a row about it.
    pub fn cells(self, problems: &[ProblemInfo]) -> (&str, &str) {
        match self {
            Self::Submission => ("", ""),
            Self::Late => ("", LATE[0]),
            Self::Problem(at) => (&problems[at].name, ""),
            Self::Item(at, item) => (&problems[at].name, &problems[at].rubric.items[item].name),
        }
    }
}

/// The problems in play, as a row names them.
pub(super) struct Course<'a> {
    problems: &'a [ProblemInfo],
    names: Names<'a>,
}

impl<'a> Course<'a> {
    pub fn new(problems: &'a [ProblemInfo]) -> Self {
        Self { problems, names: Names::new("problem", problems.iter().map(|it| &*it.name)) }
    }

    /// Whether the row is for a problem in play.
    pub fn covers(&self, entry: &Entry) -> bool {
        if entry.problem.is_empty() {
            !entry.item.is_empty()
        } else {
            !self.names.like(&entry.problem).is_empty()
        }
    }

    /// The problem called `name`. `what` is the part of the row that needs one.
    pub fn problem(&self, name: &str, what: &str) -> Result<usize, String> {
        match name {
            "" if self.problems.len() == 1 => Ok(0),
            "" => Err(format!("{what} needs its problem")),
            name => self.names.find(name),
        }
    }

    pub fn target(&self, problem: &str, item: &str) -> Result<Target, String> {
        if item.is_empty() && problem.is_empty() {
            return Ok(Target::Submission);
        }
        let index = self.problem(problem, &format!("the item {item:?}"));
        if item.is_empty() {
            return index.map(Target::Problem);
        }
        let in_rubric = index.and_then(|index| {
            let items = self.problems[index].rubric.items.iter().map(|item| &*item.name);
            Ok(Target::Item(index, Names::new("item", items).find(item)?))
        });
        match in_rubric {
            Err(_) if problem.is_empty() && LATE.contains(&&*fold(item)) => Ok(Target::Late),
            target => target,
        }
    }

    /// All that a row says, each with its target. `None` is a blank mark, which takes an earlier one back.
    pub fn read(&self, entry: &Entry) -> Result<Vec<(Target, Option<Remark>)>, String> {
        let mut target = self.target(&entry.problem, &entry.item)?;
        if let Some(at) = &entry.at {
            let index = self.problem(&entry.problem, &format!("the line {:?}", at.to_string()))?;
            if entry.reason.is_empty() && !entry.is_penalty {
                return Err(format!(
                    "the line {:?} has no comment: write it as the reason",
                    at.to_string()
                ));
            }
            target = if target == Target::Submission { Target::Problem(index) } else { target };
        }
        let remark = |effect, has_words: bool| Remark {
            effect,
            reason: if has_words { entry.reason.clone() } else { String::new() },
            at: entry.at.clone().filter(|_| has_words),
            code_hash: entry.code_hash.clone(),
        };
        let mut said = Vec::new();
        let effect = self.effect(target, entry)?;
        // A mark has no line, so the words on a line stand beside it as a comment.
        let is_comment = match effect {
            Some(Effect::Mark(_)) => entry.at.is_some(),
            Some(_) => false,
            None => entry.accepted.is_empty() && !entry.reason.is_empty(),
        };
        if !entry.accepted.is_empty() {
            let problem = Target::Problem(self.problem(&entry.problem, "the near miss")?);
            let accept = Effect::Accept(entry.accepted.clone());
            said.push((problem, Some(remark(accept, effect.is_none()))));
        }
        if effect.is_some() || entry.at.is_none() && entry.accepted.is_empty() {
            said.push((target, effect.map(|effect| remark(effect, !is_comment))));
        }
        if is_comment {
            let target = if target == Target::Late { Target::Submission } else { target };
            said.push((target, Some(remark(Effect::Comment, true))));
        }
        Ok(said)
    }

    /// What the target is worth, and the most that it can get with extra credit.
    fn worth(&self, target: Target) -> (f64, f64) {
        match target {
            Target::Item(index, item) => {
                let rubric = &self.problems[index].rubric;
                let worth = rubric.worth(&rubric.items[item]);
                (worth, worth)
            }
            Target::Problem(index) => {
                let rubric = &self.problems[index].rubric;
                let items: f64 = rubric.items.iter().map(|item| rubric.worth(item)).sum();
                (rubric.points, items.max(rubric.points))
            }
            Target::Submission | Target::Late => (0..self.problems.len())
                .map(|index| self.worth(Target::Problem(index)))
                .fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1)),
        }
    }

    /// What the row's `points` do.
    fn effect(&self, target: Target, entry: &Entry) -> Result<Option<Effect>, String> {
        let ((worth, most), written) = (self.worth(target), &entry.written);
        let Some(amount) = entry.amount else { return Ok(None) };
        let size = match amount {
            Amount::Percent(percent) if entry.is_penalty && percent > 100.0 => {
                return Err(format!("{written:?} takes off more than the whole mark"));
            }
            Amount::Percent(percent) => worth * percent / 100.0,
            Amount::Points(points) => {
                let grouped =
                    written.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3);
                if grouped && points >= 1.0 && points * 1000.0 <= most {
                    return Err(format!(
                        "{written:?} may have decimals or thousands: write it without one of them"
                    ));
                }
                // A third of 10 is shown as 3.33, and a teacher who types that means all of it.
                if points == handed_back(worth, worth) { worth } else { points }
            }
        };
        match target {
            Target::Late if entry.is_penalty || size == 0.0 => Ok(Some(Effect::Penalty(amount))),
            Target::Late => Err(format!(
                "{written:?} is not a late penalty: write 0 for none, or what it takes off, such as -2 or -10%"
            )),
            _ if size > most + 0.005 => Err(format!(
                "{written:?} {} the maximum, {} points",
                if entry.is_penalty { "takes off more than" } else { "is more than" },
                handed_back(most, most)
            )),
            _ if entry.is_penalty => Ok(Some(Effect::Penalty(amount))),
            _ => Ok(Some(Effect::Mark(size.min(most)))),
        }
    }
}
