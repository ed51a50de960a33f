//! Questions about results that marking and several reports ask.

use super::{
    CaseInfo, CaseResult, Command, Hint, ProblemInfo, ProblemResult, Results, SubmissionResult,
    Verdict,
};

impl Command {
    /// Whether its results have cases, and so marks.
    pub fn runs_cases(self) -> bool {
        matches!(self, Self::Check | Self::Test | Self::Grade)
    }
}

impl Verdict {
    /// Whether it is anything but `accepted` or `skipped`.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }

    /// Whether a program ran and failed, so that the case has a story of its own.
    pub(crate) fn is_failed_run(self) -> bool {
        self.is_failure() && !matches!(self, Self::Missing | Self::CompileError)
    }

    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

impl Results {
    /// Each problem with what `submission` did on it.
    pub(crate) fn problems_of<'a>(
        &'a self,
        submission: &'a SubmissionResult,
    ) -> impl Iterator<Item = (&'a ProblemInfo, &'a ProblemResult)> {
        self.problems.iter().zip(&submission.problems)
    }

    /// Whether a roster was given.
    pub fn has_roster(&self) -> bool {
        !self.absent.is_empty() || self.submissions.iter().any(|it| !it.members.is_empty())
    }

    /// What everything right is worth.
    pub(crate) fn max_score(&self) -> f64 {
        self.submissions.first().map_or(0.0, |submission| submission.max_score)
    }

    /// Of the final marks, if any submission has one. A mark that waits would count as too low.
    pub(crate) fn mean_and_median(&self) -> Option<(f64, f64)> {
        let mut scores: Vec<f64> =
            self.submissions.iter().filter_map(|s| s.final_score()).collect();
        scores.sort_by(f64::total_cmp);
        let last = scores.len().checked_sub(1)?;
        let median = scores[last / 2].midpoint(scores[last.div_ceil(2)]);
        Some((scores.iter().sum::<f64>() / scores.len() as f64, median))
    }

    /// The mean of the final marks on the problem at `index`, if any submission has one.
    pub(crate) fn mean_on(&self, index: usize) -> Option<f64> {
        let scores =
            || self.submissions.iter().filter_map(|s| s.problems.get(index)?.final_score());
        scores().next().map(|_| scores().sum::<f64>() / scores().count() as f64)
    }

    /// As [`Self::problems_of`], less the problems of which there is nothing to say: all of an
    /// unusable submission's, and those with neither a program nor a case.
    pub(crate) fn problems_to_tell<'a>(
        &'a self,
        submission: &'a SubmissionResult,
    ) -> impl Iterator<Item = (&'a ProblemInfo, &'a ProblemResult)> {
        // A search with no program at all must still say why it found nothing.
        let all_absent =
            !self.command.runs_cases() && submission.problems.iter().all(ProblemResult::is_missing);
        self.problems_of(submission).filter(move |(_, problem)| {
            submission.unusable.is_none()
                && (all_absent || !problem.cases.is_empty() || !problem.is_missing())
        })
    }

    /// Every case of every submission.
    pub(crate) fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.submissions.iter().flat_map(SubmissionResult::cases)
    }
}

impl SubmissionResult {
    pub(crate) fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.problems.iter().flat_map(|problem| &problem.cases)
    }

    /// The mark, once nothing is left to decide.
    pub fn final_score(&self) -> Option<f64> {
        self.score.filter(|_| self.pending == 0.0)
    }
}

impl ProblemInfo {
    /// Each of `result`'s cases with its description. Linear, as both lists have one order.
    pub(crate) fn pair<'a>(
        &'a self,
        result: &'a ProblemResult,
    ) -> impl Iterator<Item = (&'a CaseInfo, &'a CaseResult)> {
        let mut next = 0;
        result.cases.iter().filter_map(move |case| {
            let mut order = (next..self.cases.len()).chain(0..next);
            next = order.find(|&at| self.cases[at].name == case.name)? + 1;
            Some((&self.cases[next - 1], case))
        })
    }
}

impl ProblemResult {
    /// The mark, once nothing is left to decide.
    pub fn final_score(&self) -> Option<f64> {
        self.score.filter(|_| self.pending == 0.0)
    }

    /// Whether the grader or the teacher's files failed on any part.
    pub(crate) fn grader_failed(&self) -> bool {
        self.error().is_some() || self.cases.iter().any(|case| case.verdict == Verdict::GraderError)
    }

    /// How many cases passed, and how many count.
    pub(crate) fn passed(&self) -> (usize, usize) {
        let with = |verdict| self.cases.iter().filter(|case| case.verdict == verdict).count();
        (with(Verdict::Accepted), self.cases.len() - with(Verdict::Skipped))
    }

    /// How many more cases its near misses would pass.
    pub(crate) fn nearly_passed(&self) -> usize {
        self.near_misses(&super::Rubric::default()).iter().map(|miss| miss.cases.len()).sum()
    }
}

impl CaseResult {
    pub(crate) fn hints(&self) -> &[Hint] {
        self.evidence.as_ref().map_or(&[], |evidence| &evidence.hints)
    }
}
