//! Marks in the few characters of a table's cell, and the legend to them.

use super::code;
use crate::report::locale::Locale;
use crate::results::{ProblemResult, Results, SubmissionResult, Verdict};

impl Locale {
    /// A mark, with `?` while part of it is pending and `*` if the teacher set or lowered it.
    fn short_mark(self, score: Option<f64>, max: f64, pending: f64, manual: bool) -> String {
        match score {
            None => "!".to_owned(),
            Some(0.0) if pending > 0.0 => "?".to_owned(),
            Some(score) if pending > 0.0 => self.mark(score, max) + "?",
            Some(score) if manual => self.mark(score, max) + "*",
            Some(score) => self.mark(score, max),
        }
    }

    pub(in crate::report) fn total_cell(self, submission: &SubmissionResult) -> String {
        let SubmissionResult { score, max_score, pending, .. } = *submission;
        let late = submission.late_penalty.as_ref().map_or(0.0, |late| late.deducted);
        let is_lowered = submission.review.deducted + late > 0.0;
        self.short_mark(score, max_score, pending, submission.manual.is_some() || is_lowered)
    }

    /// The class's mean on the problem at an index, or on the whole.
    pub(in crate::report) fn mean_cell(self, results: &Results, problem: Option<usize>) -> String {
        let (mean, max) = match problem {
            Some(index) => (results.mean_on(index), results.problems[index].rubric.points),
            None => (results.mean_and_median().map(|(mean, _)| mean), results.max_score()),
        };
        mean.map_or(String::new(), |mean| self.mark(mean, max))
    }

    /// A problem's mark, or the reason for a zero when nothing ran.
    pub(in crate::report) fn cell(self, problem: &ProblemResult) -> String {
        let ProblemResult { score, max_score, pending, manual, .. } = problem;
        let plain_zero = *score == Some(0.0) && *pending == 0.0 && manual.is_none();
        if plain_zero && problem.build_failure().is_some() {
            code(Verdict::CompileError).to_owned()
        } else if plain_zero && problem.is_missing() {
            code(Verdict::Missing).to_owned()
        } else {
            self.short_mark(
                *score,
                *max_score,
                *pending,
                manual.is_some() || problem.review.deducted > 0.0,
            )
        }
    }

    /// What `stress` or `scale` made of a problem.
    pub(in crate::report) fn probe_cell(self, problem: &ProblemResult) -> String {
        if let Some(found) = &problem.counterexample {
            self.verdict(found.verdict).to_owned()
        } else if let Some(growth) = &problem.growth {
            let call = match growth.within_bound {
                _ if growth.is_failure() => self.pick("failed", "falla"),
                Some(_) => self.pick("within the bound", "dentro de la cota"),
                None => self.pick("cannot tell", "no concluyente"),
            };
            let power = growth.exponent.map(|power| self.decimal(format!(" (n^{power:.1})")));
            format!("{call}{}", power.unwrap_or_default())
        } else if problem.search.is_some() {
            tr!(self, "no failure found", "sin fallos")
        } else {
            self.outcome(problem)
        }
    }

    /// The signs that the class's cells use.
    pub(in crate::report) fn legend(self, results: &Results) -> String {
        let mut signs = [
            (code(Verdict::CompileError), self.verdict(Verdict::CompileError), false),
            (code(Verdict::Missing), self.verdict(Verdict::Missing), false),
            ("?", self.pick("points pending", "puntos por calificar"), false),
            ("!", self.pick("not marked", "sin calificar"), false),
            (
                "*",
                self.pick("set or lowered by the teacher", "nota puesta o rebajada por el docente"),
                false,
            ),
        ];
        for s in &results.submissions {
            let total = self.total_cell(s);
            for cell in s.problems.iter().map(|problem| self.cell(problem)).chain([total]) {
                signs.iter_mut().for_each(|(sign, _, used)| *used |= cell.ends_with(*sign));
            }
        }
        let used = signs.iter().filter(|(.., used)| *used);
        used.map(|(sign, meaning, _)| format!("{sign} {meaning}")).collect::<Vec<_>>().join("   ")
    }
}
