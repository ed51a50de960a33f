//! Results into an exit status.

use super::{Command, Criterion, Level, ProblemResult, Results, SubmissionResult, Verdict};

impl Results {
    /// The exit status: 0 if all passed, 1 if something failed, 2 on trouble. Call it after [`Self::mark`].
    pub fn status(&self) -> u8 {
        let worst = self.notices.iter().map(|notice| notice.level).max();
        let mut problems = self.submissions.iter().flat_map(|submission| &submission.problems);
        if worst == Some(Level::Error)
            || problems.any(ProblemResult::grader_failed)
            || self.solutions().any(|solution| solution.verdict == Verdict::GraderError)
            || self.judged_nothing()
        {
            return 2;
        }
        u8::from(worst == Some(Level::Failure) || self.submissions.iter().any(|s| self.fails(s)))
    }

    /// Whether the run had nothing to judge. One shard of a small job may rightly be empty.
    pub(crate) fn judged_nothing(&self) -> bool {
        let nothing = match self.command {
            Command::Check | Command::Test => self.cases().all(|c| c.verdict == Verdict::Skipped),
            Command::Grade | Command::Stress | Command::Scale => {
                self.submissions.is_empty() || self.problems.is_empty()
            }
        };
        nothing && self.shard.is_none()
    }

    fn fails(&self, submission: &SubmissionResult) -> bool {
        let problems = &submission.problems;
        match self.command {
            Command::Grade => false,
            Command::Check => {
                submission.cases().any(|case| case.verdict.is_failure())
                    || self.solutions().any(|solution| !solution.is_as_required())
            }
            Command::Test => {
                submission.cases().any(|case| case.verdict.is_failure())
                    || self.loses_a_measured_item(submission)
            }
            Command::Stress | Command::Scale => {
                problems.iter().all(ProblemResult::is_missing)
                    || problems
                        .iter()
                        .any(|p| p.was_refuted() || p.build_failure().is_some() || p.is_undecided())
            }
        }
    }

    /// A finding is only advice, unless the rubric gives points for its absence.
    fn loses_a_measured_item(&self, submission: &SubmissionResult) -> bool {
        self.problems_of(submission)
            .flat_map(|(info, problem)| info.rubric.items.iter().zip(&problem.items))
            .filter(|(item, _)| !item.extra && item.by != Criterion::Manual)
            .any(|(_, mark)| {
                mark.manual.is_none() && mark.score.is_some_and(|s| s < mark.max_score)
            })
    }
}
