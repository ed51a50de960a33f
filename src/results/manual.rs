//! Applies the teacher's decisions to results, and sets aside those that were given to other code.

use std::collections::{BTreeSet, HashSet};

use super::decisions::{Given, SubmissionDecisions, TargetRows};
use super::marks::{Scheme, mark_submission};
use super::roster::Teams;
use super::target::{Course, Target};
use super::{
    Decisions, Effect, LatePenalty, Level, ManualMark, ManualMarks, MarksError, Member,
    MemberRemark, Notice, ProblemInfo, ProblemResult, Remark, Results, Review, State,
    SubmissionResult,
};

impl Results {
    /// Applies the teacher's marks and marks again. After an error no manual mark has changed.
    ///
    /// The rows about a submission, problem or item replace what the results hold about it, so a blank mark takes an
    /// earlier one back. A run of part of the corpus passes over, with a warning, the marks of other problems and of
    /// whole submissions.
    pub fn apply(&mut self, marks: &ManualMarks) -> Result<(), MarksError> {
        let mut decisions = Decisions::default();
        if self.command.runs_cases() {
            let names: Vec<&str> = self.submissions.iter().map(|it| &*it.name).collect();
            let members = |it: &SubmissionResult| {
                (it.name.clone(), it.members.iter().map(|member| member.name.clone()).collect())
            };
            let members = self.submissions.iter().map(members).collect();
            let known = Teams { members, absent: self.absent.clone() };
            decisions = marks.resolve_for(&names, &known, &self.problems, self.setup.partial)?;
        }
        self.adopt(&decisions)
    }

    /// Applies decisions that were resolved for these problems, and marks again.
    ///
    /// # Errors
    /// Two rows disagree, and both are about the present code. No manual mark has then changed.
    pub fn adopt(&mut self, decisions: &Decisions) -> Result<(), MarksError> {
        self.mark();
        let (mut warnings, mut changed) = (Vec::new(), Vec::new());
        for (at, submission) in self.submissions.iter().enumerate() {
            let decided = decisions.by_submission.get(&submission.name);
            if decided.is_none() && decisions.teams.is_none() {
                continue;
            }
            let mut submission = submission.clone();
            if let Some(teams) = &decisions.teams {
                let names = teams.members.get(&submission.name).map_or(&[][..], Vec::as_slice);
                warnings.extend(submission.enrol(names));
            }
            if let Some(decided) = decided {
                warnings.extend(submission.adopt(decided, &self.problems)?);
            }
            changed.push((at, submission));
        }
        changed.into_iter().for_each(|(at, submission)| self.submissions[at] = submission);
        if let Some(teams) = &decisions.teams {
            self.absent.clone_from(&teams.absent);
        }
        warnings.extend((decisions.passed_over > 0).then(|| format!(
            "only part of the corpus was run, so your marks for other problems and for whole submissions were not applied ({})",
            decisions.passed_over
        )));
        let warning = |message| Notice { level: Level::Warning, file: None, line: None, message };
        self.add_notices(warnings.into_iter().map(warning));
        self.mark();
        Ok(())
    }

    /// The team's results as they are for one `member`, with the rows that name that student alone.
    pub fn as_member(&self, team: &SubmissionResult, member: &Member) -> SubmissionResult {
        let (course, mut own) = (Course::new(&self.problems), team.clone());
        let targets: Vec<_> =
            member.remarks.iter().map(|it| course.target(&it.problem, &it.item).ok()).collect();
        for target in targets.iter().flatten().collect::<BTreeSet<_>>() {
            let rows =
                member.remarks.iter().zip(&targets).filter(|(_, it)| it.as_ref() == Some(target));
            own.give(*target, rows.map(|(row, _)| row.remark.clone()).collect());
        }
        let schemes: Vec<Scheme> = self.problems.iter().map(Scheme::new).collect();
        mark_submission(&schemes, self.setup.deadline.as_ref(), &mut own);
        own
    }
}

impl SubmissionResult {
    /// Sets the members. Those who stay keep their own rows. Returns a warning for each one whose rows go.
    fn enrol(&mut self, names: &[String]) -> Vec<String> {
        let before = std::mem::take(&mut self.members);
        let member = |name: &String| {
            let old = before.iter().find(|old| old.name == *name).cloned();
            old.unwrap_or(Member { name: name.clone(), remarks: Vec::new() })
        };
        self.members = names.iter().map(member).collect();
        let gone =
            before.iter().filter(|old| !old.remarks.is_empty() && !names.contains(&old.name));
        let warning = |old: &Member| {
            format!(
                "this roster does not have {} in {}, so that student's own marks were dropped",
                old.name, self.name
            )
        };
        gone.map(warning).collect()
    }

    /// Returns warnings about the rows that can do nothing.
    fn adopt(
        &mut self,
        decided: &SubmissionDecisions,
        problems: &[ProblemInfo],
    ) -> Result<Vec<String>, MarksError> {
        let mut warnings = Vec::new();
        for (&index, entry) in &decided.files {
            let problem = &mut self.problems[index];
            if !problem.choose(&entry.file) {
                warnings.push(format!(
                    "{} was not run for {} of {}; grade again with this marks file to use it",
                    entry.file, problem.name, self.name
                ));
            }
        }
        for ((member, target), rows) in &decided.rows {
            let remarks = distinct(rows, *target, &self.code_hash_of(*target))?;
            let Some(name) = member else {
                self.take_back(*target, rows.has_blank || remarks.iter().any(Remark::is_mark));
                self.give(*target, remarks);
                continue;
            };
            let (problem, item) = target.cells(problems);
            for member in self.members.iter_mut().filter(|member| member.name == *name) {
                member.remarks.retain(|old| (&*old.problem, &*old.item) != (problem, item));
                let own = |remark: &Remark| MemberRemark {
                    problem: problem.to_owned(),
                    item: item.to_owned(),
                    remark: remark.clone(),
                };
                member.remarks.extend(remarks.iter().map(own));
            }
        }
        for (info, problem) in problems.iter().zip(&self.problems) {
            for accepted in problem.review.accepted() {
                let misses = problem.near_misses(&info.rubric);
                if !misses.iter().any(|miss| miss.tries.iter().any(|it| accepted.contains(it))) {
                    warnings.push(format!(
                        "{} of {} does not have the near miss that you accepted",
                        problem.name, self.name
                    ));
                }
            }
        }
        Ok(warnings)
    }

    fn code_hash_of(&self, target: Target) -> String {
        match target {
            Target::Submission | Target::Late => self.code_hash(),
            Target::Problem(index) | Target::Item(index, _) => self.problems[index].code_hash(),
        }
    }

    /// The manual mark and the review of `target`. The late penalty has neither.
    fn slots(&mut self, target: Target) -> Option<(&mut Option<ManualMark>, &mut Review)> {
        match target {
            Target::Late => None,
            Target::Submission => Some((&mut self.manual, &mut self.review)),
            Target::Problem(index) => {
                let ProblemResult { manual, review, .. } = &mut self.problems[index];
                Some((manual, review))
            }
            Target::Item(index, item) => {
                let item = &mut self.problems[index].items[item];
                Some((&mut item.manual, &mut item.review))
            }
        }
    }

    /// Forgets the remarks on `target`, and with `mark_too` its manual mark.
    fn take_back(&mut self, target: Target, mark_too: bool) {
        match self.slots(target) {
            None => self.late_penalty = None,
            Some((manual, review)) if mark_too => (*manual, *review) = Default::default(),
            Some((_, review)) => {
                review.remarks.clear();
                review.stale.retain(Remark::is_mark);
                review.waits &= !review.stale.is_empty();
            }
        }
    }

    /// Adds `remarks` to what `target` has.
    fn give(&mut self, target: Target, remarks: Vec<Remark>) {
        let code = self.code_hash_of(target);
        let Some((manual, review)) = self.slots(target) else {
            for Remark { effect, reason, .. } in remarks {
                if let Effect::Penalty(amount) = effect {
                    let (amount, by_teacher) = (Some(amount), Some(reason));
                    self.late_penalty =
                        Some(LatePenalty { amount, by_teacher, ..Default::default() });
                }
            }
            return;
        };
        let (current, stale): (Vec<_>, Vec<_>) =
            remarks.into_iter().partition(|it| holds(it, &code));
        // A row with no code hash may be older than the stale one, so only a mark answers for it.
        let is_answer =
            |it: &Remark| it.is_mark() || it.moves_the_mark() && !it.code_hash.is_empty();
        review.waits |= stale.iter().any(Remark::moves_the_mark);
        review.waits &= !current.iter().any(is_answer);
        review.stale.extend(stale);
        for remark in current {
            if let Effect::Mark(score) = remark.effect {
                *manual = Some(ManualMark { score, reason: remark.reason });
                review.code_hash = remark.code_hash;
            } else {
                review.remarks.push(remark);
            }
        }
    }
}

/// Whether `remark` is about the code that has this hash. One that records no code is about any.
fn holds(remark: &Remark, code_hash: &str) -> bool {
    let recorded: HashSet<&str> = remark.code_hash.split('-').collect();
    remark.code_hash.is_empty() || code_hash.split('-').all(|part| recorded.contains(part))
}

/// The remarks of `rows`, each once. Of two that are equal, the one that records its code stays.
fn distinct(rows: &TargetRows, target: Target, code_hash: &str) -> Result<Vec<Remark>, MarksError> {
    let mut kept: Vec<&Given> = Vec::new();
    'rows: for new in &rows.given {
        let rivals = kept.iter_mut().filter(|old| holds(&old.remark, code_hash));
        for old in rivals.take(if holds(&new.remark, code_hash) { usize::MAX } else { 0 }) {
            if new.repeats(old, target)? {
                *old = if old.remark.code_hash.is_empty() { new } else { *old };
                continue 'rows;
            }
        }
        kept.push(new);
    }
    Ok(kept.into_iter().map(|given| given.remark.clone()).collect())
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
            chosen.review = std::mem::take(&mut self.review);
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
