//! A whole run in one line.

use crate::report::locale::Locale;
use crate::results::{Command, Level, ProblemResult, Results, Verdict};

impl Locale {
    pub(in crate::report) fn summary(self, results: &Results) -> String {
        let mut parts = match results.command {
            Command::Check | Command::Test => self.case_counts(results),
            Command::Grade => self.class_figures(results),
            Command::Stress | Command::Scale => self.program_counts(results),
        };
        parts.extend(self.solution_counts(results));
        let errors = results.notices.iter().filter(|n| n.level != Level::Warning).count();
        if errors > 0 {
            parts.push(self.count(
                errors,
                ["other error", "other errors"],
                ["error más", "errores más"],
            ));
        }
        if results.judged_nothing() {
            parts.push(tr!(self, "nothing was checked", "no se comprobó nada"));
        }
        parts.join(if results.command == Command::Grade { "; " } else { ", " })
    }

    fn case_counts(self, results: &Results) -> Vec<String> {
        let with = |verdict| results.cases().filter(|case| case.verdict == verdict).count();
        let (passed, broken) = (with(Verdict::Accepted), with(Verdict::GraderError));
        let (skipped, missing) = (with(Verdict::Skipped), with(Verdict::Missing));
        let failed = results.cases().count() - passed - broken - skipped - missing;
        let others = [
            (failed, ["failed"; 2], ["fallido", "fallidos"]),
            (missing, ["without a program"; 2], ["sin programa"; 2]),
            (broken, ["not judged"; 2], ["sin evaluar"; 2]),
            (skipped, ["skipped"; 2], ["omitido", "omitidos"]),
        ];
        let mut parts = vec![self.count(passed, ["passed"; 2], ["correcto", "correctos"])];
        parts.extend(
            others.into_iter().filter(|it| it.0 > 0).map(|(n, en, es)| self.count(n, en, es)),
        );
        parts
    }

    fn class_figures(self, results: &Results) -> Vec<String> {
        let mut parts = vec![self.submissions(results.submissions.len())];
        if let Some((mean, median)) = results.mean_and_median() {
            let max = results.max_score();
            let (mean, median) = (self.out_of(Some(mean), max), self.mark(median, max));
            parts.push(tr!(
                self,
                "mean {mean}; median {median}",
                "promedio {mean}; mediana {median}"
            ));
        }
        let open = results.submissions.iter().filter(|s| s.final_score().is_none()).count();
        if open > 0 {
            parts.push(tr!(self, "{open} without a final mark", "{open} sin nota final"));
        }
        parts
    }

    fn program_counts(self, results: &Results) -> Vec<String> {
        let count = |chosen: fn(&ProblemResult) -> bool| {
            results.submissions.iter().flat_map(|s| &s.problems).filter(|p| chosen(p)).count()
        };
        let tried = |p: &ProblemResult| p.search.is_some() || p.growth.is_some() || p.was_refuted();
        let (tried, failed) = (count(tried), count(ProblemResult::was_refuted));
        let unclear = count(|p| {
            p.growth.as_ref().is_some_and(|g| g.within_bound.is_none() && !g.is_failure())
        });
        let untried = count(|p| !p.is_missing()) - tried;
        let mut parts = vec![
            self.count(
                tried,
                ["program tried", "programs tried"],
                ["programa probado", "programas probados"],
            ),
            tr!(self, "{failed} failed", "{failed} con fallos"),
        ];
        if unclear > 0 {
            parts.push(tr!(self, "{unclear} unclear", "{unclear} sin conclusión"));
        }
        if untried > 0 {
            parts.push(tr!(self, "{untried} could not be run", "{untried} sin ejecutar"));
        }
        parts
    }
}
