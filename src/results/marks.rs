//! Verdicts and measurements into marks.

use std::collections::HashSet;

use super::review::lowered;
use super::{
    Amount, CaseInfo, Criterion, Deadline, Effect, Item, ItemResult, ManualMark, ProblemInfo,
    ProblemResult, Results, Review, SecondTry, State, SubmissionResult, Verdict,
};

/// Stored marks are whole millionths, which hides the noise of binary fractions.
const STORED: f64 = 1e6;

/// `score` in the hundredths that people are given. It reaches `max` only if it already did.
pub fn handed_back(score: f64, max: f64) -> f64 {
    round_below(score, max, 100.0)
}

fn round(value: f64, per_point: f64) -> f64 {
    // Adding zero turns the -0.0 of an empty sum into 0.0.
    (value * per_point).round() / per_point + 0.0
}

fn round_below(score: f64, max: f64, per_point: f64) -> f64 {
    let (rounded, full) = (round(score, per_point), round(max, per_point));
    if rounded >= full && score < max * (1.0 - 1e-12) {
        round(full - 1.0 / per_point, per_point).max(0.0)
    } else {
        rounded
    }
}

impl Results {
    /// Works out every score from the verdicts, the measurements and the teacher's marks. Idempotent.
    pub fn mark(&mut self) {
        if self.setup.deep || self.command == super::Command::Scale {
            self.compare_growth();
        }
        let schemes: Vec<Scheme> = self.problems.iter().map(Scheme::new).collect();
        for submission in &mut self.submissions {
            if self.command.runs_cases() {
                mark_submission(&schemes, self.setup.deadline.as_ref(), submission);
            } else {
                mark_out_of_nothing(submission);
            }
        }
    }
}

impl ProblemInfo {
    /// Works out the scores of one program's `result`, as [`Results::mark`] does for a class.
    pub fn mark(&self, result: &mut ProblemResult) {
        Scheme::new(self).mark(result, false);
    }
}

pub(super) fn mark_submission(
    schemes: &[Scheme],
    deadline: Option<&Deadline>,
    submission: &mut SubmissionResult,
) {
    let unusable = submission.unusable.is_some();
    let (mut score, mut max, mut pending) = (Some(0.0), 0.0, 0.0);
    for (scheme, problem) in schemes.iter().zip(&mut submission.problems) {
        let tally = scheme.mark(problem, unusable);
        score = score.zip(tally.score).map(|(sum, part)| sum + part);
        max += scheme.info.rubric.points;
        pending += tally.pending;
    }
    let mut tally = Tally { score, pending };
    tally.review(submission.manual.as_ref(), &mut submission.review, max);
    submission.judge_lateness(deadline);
    if let Some(late) = &mut submission.late_penalty {
        match late.amount {
            Some(amount) => late.deducted = tally.lower([amount]),
            None => tally.wait(tally.score.unwrap_or(0.0) + tally.pending),
        }
    }
    let Tally { score, pending } = tally;
    submission.score = score.map(|score| round_below(score, max, STORED));
    submission.max_score = round(max, STORED);
    submission.pending = round(pending, STORED);
}

/// `stress` and `scale` give no marks, but `null` still means that something could not be judged.
fn mark_out_of_nothing(submission: &mut SubmissionResult) {
    let usable = submission.unusable.is_none();
    for problem in &mut submission.problems {
        problem.score = (usable && !problem.grader_failed()).then_some(0.0);
    }
    submission.score = submission.problems.iter().map(|problem| problem.score).sum();
    submission.score = submission.score.filter(|_| usable).map(f64::abs);
}

/// A problem's mark before rounding, so that totals gather no rounding errors.
struct Tally {
    score: Option<f64>,
    pending: f64,
}

impl Tally {
    /// Applies what the teacher said about something that is worth `max`.
    fn review(&mut self, manual: Option<&ManualMark>, review: &mut Review, max: f64) {
        if review.waits {
            self.wait(max);
        } else if let Some(manual) = manual {
            *self = Self { score: Some(manual.score), pending: 0.0 };
        }
        review.deducted = self.lower(review.penalties());
    }

    /// Gives no points yet, and leaves `points` to the teacher.
    fn wait(&mut self, points: f64) {
        *self = Self { score: self.score.map(|_| 0.0), pending: points };
    }

    /// Returns the points that `penalties` took off.
    fn lower(&mut self, penalties: impl IntoIterator<Item = Amount>) -> f64 {
        let Some(score) = &mut self.score else { return 0.0 };
        let before = std::mem::replace(score, lowered(*score, penalties));
        round(before - *score, STORED)
    }
}

/// What a program made of one part of a rubric.
#[derive(Clone, Copy)]
enum Outcome {
    /// This fraction of it.
    Earned(f64),
    /// The teacher must decide.
    Pending,
    /// The grader failed, or could not open the submission.
    Unjudged,
}

impl ProblemInfo {
    /// The points of `problem`'s score that come from forgiven near misses.
    pub fn forgiven_points(&self, problem: &ProblemResult) -> f64 {
        let mut strict = self.clone();
        strict.rubric.forgive.clear();
        let mut unforgiven = problem.clone();
        unforgiven.review.remarks.retain(|it| !matches!(it.effect, Effect::Accept(_)));
        let without = Scheme::new(&strict).score(unforgiven);
        problem.score.zip(without).map_or(0.0, |(with, (without, _))| round(with - without, STORED))
    }

    /// The score of `problem` if the cases that need no more than `tries` had passed. `None` if that gains nothing.
    pub fn would_score(&self, problem: &ProblemResult, tries: &[SecondTry]) -> Option<f64> {
        Scheme::new(self).would_score(problem, tries).map(|(score, _)| score)
    }
}

/// A rubric, ready to apply to many submissions.
pub(super) struct Scheme<'a> {
    info: &'a ProblemInfo,
    /// The names of each item's cases.
    groups: Vec<HashSet<&'a str>>,
}

impl<'a> Scheme<'a> {
    pub(super) fn new(info: &'a ProblemInfo) -> Self {
        let groups = info.rubric.items.iter().map(|item| match &item.by {
            Criterion::Cases { names, .. } => names.iter().map(String::as_str).collect(),
            _ => HashSet::new(),
        });
        Self { info, groups: groups.collect() }
    }

    /// The score that `problem` would have, and its pending points.
    pub(super) fn score(&self, mut problem: ProblemResult) -> Option<(f64, f64)> {
        self.mark(&mut problem, false);
        problem.score.map(|score| (score, problem.pending))
    }

    fn mark(&self, problem: &mut ProblemResult, unusable: bool) -> Tally {
        let rubric = &self.info.rubric;
        problem.tried_mut().for_each(|tried| _ = self.mark(tried, false));
        let outcomes = self.forgiving_outcomes(problem, unusable);
        let of = |outcome, worth: f64| match outcome {
            Outcome::Earned(share) => Tally { score: Some(share * worth), pending: 0.0 },
            Outcome::Pending => Tally { score: Some(0.0), pending: worth },
            Outcome::Unjudged => Tally { score: None, pending: 0.0 },
        };
        let first = if rubric.items.is_empty() { outcomes[0] } else { Outcome::Earned(0.0) };
        let mut tally = of(first, rubric.points);
        let mut before = std::mem::take(&mut problem.items);
        for (item, outcome) in rubric.items.iter().zip(outcomes) {
            let worth = rubric.worth(item);
            let old = before.iter_mut().find(|old| old.name == item.name);
            let ItemResult { manual, mut review, .. } = old.map(std::mem::take).unwrap_or_default();
            let outcome = match item.by {
                // Nothing is measured here, so a penalty comes off the full mark.
                Criterion::Manual if review.penalties().next().is_some() => Outcome::Earned(1.0),
                Criterion::Manual if !unusable => Outcome::Pending,
                _ => outcome,
            };
            let waits = review.waits || manual.is_none() && matches!(outcome, Outcome::Pending);
            let mut own = of(outcome, worth);
            own.review(manual.as_ref(), &mut review, worth);
            tally.score = tally.score.zip(own.score).map(|(sum, part)| sum + part);
            tally.pending += own.pending;
            let score = own.score.filter(|_| !waits).map(|score| round_below(score, worth, STORED));
            let (name, max_score) = (item.name.clone(), round(worth, STORED));
            problem.items.push(ItemResult { name, score, max_score, manual, review });
        }
        tally.review(problem.manual.as_ref(), &mut problem.review, rubric.points);
        problem.score = tally.score.map(|score| round_below(score, rubric.points, STORED));
        problem.max_score = rubric.points;
        problem.pending = round(tally.pending, STORED);
        tally
    }

    /// The outcome of each item, or of the whole problem if it has none.
    fn outcomes(&self, problem: &ProblemResult, unusable: bool) -> Vec<Outcome> {
        let forced = self.forced(problem, unusable);
        let overall = self.share(problem, |_| true);
        if self.groups.is_empty() {
            return vec![forced.or(overall.map(Outcome::Earned)).unwrap_or(Outcome::Pending)];
        }
        let outcome = |(item, group): (&Item, _)| {
            forced.unwrap_or_else(|| self.measured(&item.by, group, overall, problem))
        };
        self.info.rubric.items.iter().zip(&self.groups).map(outcome).collect()
    }

    /// The [`Self::outcomes`], each raised by the forgiven share of what the near misses would add to it.
    ///
    /// The near miss that is forgiven most comes first. So an item that needs two of them gets the smaller share.
    fn forgiving_outcomes(&self, problem: &ProblemResult, unusable: bool) -> Vec<Outcome> {
        let mut outcomes = self.outcomes(problem, unusable);
        if self.info.rubric.forgive.is_empty() && problem.review.accepted().next().is_none() {
            return outcomes;
        }
        let mut misses = problem.near_misses(&self.info.rubric);
        misses.retain(|miss| miss.forgiven > 0.0);
        misses.sort_by(|a, b| b.forgiven.total_cmp(&a.forgiven));
        let mut before = outcomes.clone();
        for (index, miss) in misses.iter().enumerate() {
            let after = self.outcomes(&problem.as_if_passed(&misses[..=index]), unusable);
            for ((outcome, before), after) in outcomes.iter_mut().zip(&before).zip(&after) {
                *outcome = match (*outcome, *before, *after) {
                    (Outcome::Earned(now), Outcome::Earned(before), Outcome::Earned(after)) => {
                        Outcome::Earned(now + miss.forgiven * (after - before).max(0.0))
                    }
                    // What was never measured, because the program failed, is for the teacher to mark.
                    (Outcome::Earned(_), _, Outcome::Pending) => Outcome::Pending,
                    (outcome, ..) => outcome,
                };
            }
            before = after;
        }
        outcomes
    }

    /// The score of `problem` if the cases that need no more than `tries` had passed, and the further points that
    /// would then wait to be measured. `None` if that gains nothing.
    pub(super) fn would_score(
        &self,
        problem: &ProblemResult,
        tries: &[SecondTry],
    ) -> Option<(f64, f64)> {
        let misses = problem.near_misses(&self.info.rubric);
        let covered = misses.iter().filter(|miss| miss.tries.iter().all(|it| tries.contains(it)));
        let (score, pending) = self.score(problem.as_if_passed(covered))?;
        // What waits for the teacher either way is not the near miss's doing.
        let unmeasured = (pending - problem.pending).max(0.0);
        (score + unmeasured > problem.score?).then_some((score, unmeasured))
    }

    /// The outcome of every automatic item, when no program ran as it should.
    fn forced(&self, problem: &ProblemResult, unusable: bool) -> Option<Outcome> {
        let all_listed = self.info.pair(problem).count() == problem.cases.len();
        if unusable || problem.grader_failed() || !all_listed {
            return Some(Outcome::Unjudged);
        }
        match problem.state {
            State::Ran(_) | State::Reference => None,
            State::Missing { .. } | State::NotBuilt(..) => Some(Outcome::Earned(0.0)),
            State::Undecided(_) => Some(Outcome::Pending),
            State::GraderFailed(..) => Some(Outcome::Unjudged),
        }
    }

    /// The passed fraction of the chosen cases, by their points. `None` if none of them ran.
    fn share(&self, problem: &ProblemResult, chosen: impl Fn(&CaseInfo) -> bool) -> Option<f64> {
        let (mut earned, mut points, mut passed, mut count) = (0.0, 0.0, 0.0, 0.0);
        for (info, case) in self.info.pair(problem) {
            if case.verdict != Verdict::Skipped && chosen(info) {
                points += info.points;
                count += 1.0;
                if case.verdict == Verdict::Accepted {
                    earned += info.points;
                    passed += 1.0;
                }
            }
        }
        (count > 0.0).then(|| if points > 0.0 { earned / points } else { passed / count })
    }

    fn measured(
        &self,
        by: &Criterion,
        group: &HashSet<&str>,
        overall: Option<f64>,
        problem: &ProblemResult,
    ) -> Outcome {
        let whole = |met: bool| Outcome::Earned(f64::from(met));
        let clean = match by {
            Criterion::Cases { all_or_nothing, .. } => {
                let mut own = problem.cases.iter().filter(|case| group.contains(&*case.name));
                return match self.share(problem, |case| group.contains(&*case.name)) {
                    None => Outcome::Pending,
                    Some(_) if *all_or_nothing => whole(own.all(|case| !case.verdict.is_failure())),
                    Some(share) => Outcome::Earned(share),
                };
            }
            Criterion::Manual => return Outcome::Pending,
            Criterion::Stress if problem.counterexample.iter().any(|it| it.basis.is_teachers()) => {
                Some(false)
            }
            Criterion::Stress => problem
                .search
                .as_ref()
                .filter(|it| it.inputs > 0 && it.basis.is_teachers())
                .map(|_| true),
            Criterion::Complexity => {
                problem.growth.as_ref().filter(|it| !it.drafted).and_then(|it| it.within_bound)
            }
            Criterion::Memory if problem.memory_withheld => Some(false),
            Criterion::Memory => problem.memory.as_ref().map(Vec::is_empty),
            Criterion::HandIn => problem.form.as_ref().map(Vec::is_empty),
            Criterion::Imports => problem.imports.as_ref().map(Vec::is_empty),
        };
        // An empty `main` is fast, leaks nothing and imports nothing, so a clean measurement
        // counts only beside a program that mostly works.
        match (clean, overall) {
            (Some(false), _) | (_, Some(0.0)) => whole(false),
            (Some(true), Some(share)) if share >= 0.5 - 1e-9 => whole(true),
            _ => Outcome::Pending,
        }
    }
}
