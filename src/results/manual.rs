//! Matches the rows of a marks file to submissions, problems and items, and applies them.

use std::collections::{BTreeMap, HashMap};

use super::marks_file::{Amount, Entry};
use super::names::Names;
use super::{
    Level, ManualMark, ManualMarks, MarksError, Notice, ProblemInfo, ProblemResult, Results, State,
    handed_back,
};

/// What a row marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Submission,
    /// The problem at this index.
    Problem(usize),
    /// A problem's index, and the index of an item in its rubric.
    Item(usize, usize),
}

/// What a marks file decides, checked against the names of a class and the rubrics. It needs no verdicts, so that a
/// mistake in the file shows before any work is done.
#[derive(Debug, Default)]
pub struct Decisions {
    by_submission: HashMap<String, SubmissionDecisions>,
    /// How many marks are for parts of the corpus that are not in play.
    passed_over: usize,
}

/// The decisions on one submission, each with the row that made it.
#[derive(Debug, Default)]
struct SubmissionDecisions {
    /// `None` takes an earlier mark back.
    marks: BTreeMap<Target, (Entry, Option<ManualMark>)>,
    /// The file to judge, by the problem's index.
    files: BTreeMap<usize, Entry>,
}

impl ManualMarks {
    /// Finds what each row is about. With `partial`, the rows for other problems and for whole submissions are
    /// passed over.
    pub fn resolve(
        &self,
        submissions: &[&str],
        problems: &[ProblemInfo],
        partial: bool,
    ) -> Result<Decisions, MarksError> {
        let submission_names = Names::new("submission", submissions.iter().copied());
        let course = Course {
            problems,
            names: Names::new("problem", problems.iter().map(|problem| &*problem.name)),
        };
        let mut decisions = Decisions::default();
        for entry in &self.entries {
            let at_line = |message| MarksError { line: entry.line, message };
            let name = submissions[submission_names.find(&entry.submission).map_err(at_line)?];
            if partial && !course.covers(entry) {
                decisions.passed_over += usize::from(entry.amount.is_some());
                continue;
            }
            let decided = decisions.by_submission.entry(name.to_owned()).or_default();
            decided.add(entry, &course).map_err(at_line)?;
        }
        Ok(decisions)
    }
}

impl SubmissionDecisions {
    fn add(&mut self, entry: &Entry, course: &Course<'_>) -> Result<(), String> {
        if !entry.file.is_empty() {
            let earlier = self.files.entry(course.problem(entry)?).or_insert_with(|| entry.clone());
            if earlier.file != entry.file {
                let Entry { line, file, .. } = earlier;
                return Err(format!("line {line} already chooses {file:?}: keep one of the two"));
            }
        }
        let target = course.target(entry)?;
        let mark = course.mark(target, entry)?;
        match self.marks.get(&target) {
            Some((earlier, Some(old))) if mark.as_ref().is_some_and(|new| new != old) => {
                return Err(format!(
                    "line {} already gives this mark, as {:?}: keep one of the two",
                    earlier.line, earlier.written
                ));
            }
            Some((_, Some(_))) => {}
            _ => _ = self.marks.insert(target, (entry.clone(), mark)),
        }
        Ok(())
    }
}

impl Decisions {
    /// The file that the teacher chose as this submission's program for the problem at `index`.
    pub fn file(&self, submission: &str, index: usize) -> Option<&str> {
        Some(&self.by_submission.get(submission)?.files.get(&index)?.file)
    }
}

impl Results {
    /// Applies the teacher's marks and marks again. After an error no manual mark has changed.
    ///
    /// A blank mark takes back an earlier manual one. A run of part of the corpus passes over, with a warning,
    /// the marks of other problems and of whole submissions.
    pub fn apply(&mut self, marks: &ManualMarks) -> Result<(), MarksError> {
        let mut decisions = Decisions::default();
        if self.command.runs_cases() {
            let names: Vec<&str> = self.submissions.iter().map(|it| &*it.name).collect();
            decisions = marks.resolve(&names, &self.problems, self.setup.partial)?;
        }
        self.adopt(&decisions);
        Ok(())
    }

    /// Applies decisions that were resolved for these problems, and marks again.
    pub fn adopt(&mut self, decisions: &Decisions) {
        self.mark();
        let mut warnings = Vec::new();
        for submission in &mut self.submissions {
            let Some(decided) = decisions.by_submission.get(&submission.name) else { continue };
            for (&index, Entry { file, .. }) in &decided.files {
                let problem = &mut submission.problems[index];
                if !problem.choose(file) {
                    warnings.push(format!(
                        "{file} was not run for {} of {}; grade again with this marks file to use it",
                        problem.name, submission.name
                    ));
                }
            }
            for (&target, (_, mark)) in &decided.marks {
                let problems = &mut submission.problems;
                *match target {
                    Target::Submission => &mut submission.manual,
                    Target::Problem(index) => &mut problems[index].manual,
                    Target::Item(index, item) => &mut problems[index].items[item].manual,
                } = mark.clone();
            }
        }
        warnings.extend((decisions.passed_over > 0).then(|| format!(
            "only part of the corpus was run, so your marks for other problems and for whole submissions were not applied ({})",
            decisions.passed_over
        )));
        let warning = |message| Notice { level: Level::Warning, file: None, line: None, message };
        self.add_notices(warnings.into_iter().map(warning));
        self.mark();
    }
}

impl ProblemResult {
    /// Takes the result of `file` as the problem's. Returns whether these results have it.
    fn choose(&mut self, file: &str) -> bool {
        if self.chosen_file.as_deref() == Some(file) {
            return true;
        }
        let tried = self.possible_programs().iter().find(|possible| possible.file == file);
        if let Some(mut chosen) = tried.and_then(|possible| possible.result.clone()) {
            chosen.manual = self.manual.take();
            chosen.items = std::mem::take(&mut self.items);
            *self = *chosen;
        } else if !matches!(&self.state, State::Ran(it) | State::NotBuilt(it, _) if it.file == file)
        {
            return false;
        }
        self.chosen_file = Some(file.to_owned());
        true
    }
}

/// The problems in play, as a row names them.
struct Course<'a> {
    problems: &'a [ProblemInfo],
    names: Names<'a>,
}

impl Course<'_> {
    /// Whether the row is for a problem in play.
    fn covers(&self, entry: &Entry) -> bool {
        if entry.problem.is_empty() {
            !entry.item.is_empty()
        } else {
            !self.names.like(&entry.problem).is_empty()
        }
    }

    fn problem(&self, entry: &Entry) -> Result<usize, String> {
        match &*entry.problem {
            "" if self.problems.len() == 1 => Ok(0),
            "" if entry.item.is_empty() => {
                Err(format!("the file {:?} needs its problem", entry.file))
            }
            "" => Err(format!("the item {:?} needs its problem", entry.item)),
            name => self.names.find(name),
        }
    }

    fn target(&self, entry: &Entry) -> Result<Target, String> {
        if entry.problem.is_empty() && entry.item.is_empty() {
            return Ok(Target::Submission);
        }
        let index = self.problem(entry)?;
        if entry.item.is_empty() {
            return Ok(Target::Problem(index));
        }
        let items = self.problems[index].rubric.items.iter().map(|item| &*item.name);
        Ok(Target::Item(index, Names::new("item", items).find(&entry.item)?))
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
            Target::Submission => (0..self.problems.len())
                .map(|index| self.worth(Target::Problem(index)))
                .fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1)),
        }
    }

    fn mark(&self, target: Target, entry: &Entry) -> Result<Option<ManualMark>, String> {
        let ((worth, most), written) = (self.worth(target), &entry.written);
        let score = match entry.amount {
            None => return Ok(None),
            Some(Amount::Percent(percent)) => worth * percent / 100.0,
            Some(Amount::Points(points)) => {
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
        if score > most + 0.005 {
            return Err(format!(
                "{written:?} is more than the maximum, {} points",
                handed_back(most, most)
            ));
        }
        Ok(Some(ManualMark { score: score.min(most), reason: entry.reason.clone() }))
    }
}
