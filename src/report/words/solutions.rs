//! The teacher's solutions and the time limit, in words.

use crate::report::locale::Locale;
use crate::results::{
    Level, MissingCase, Notice, Required, Results, Skip, SolutionResult, SolutionsCheck,
    TimeAdvice, Timed, Verdict,
};

impl Locale {
    pub(in crate::report) fn required(self, required: Required) -> &'static str {
        self.verdict(match required {
            Required::Accepted => Verdict::Accepted,
            Required::WrongAnswer => Verdict::WrongAnswer,
            Required::TimeLimit => Verdict::TimeLimit,
            Required::RuntimeError => Verdict::RuntimeError,
            Required::Rejected => return self.pick("any failure", "cualquier fallo"),
        })
    }

    /// What a solution gets, beside what it must.
    pub(in crate::report) fn wrong_verdict(self, solution: &SolutionResult) -> String {
        let (required, verdict) =
            (self.required(solution.required), self.verdict(solution.verdict));
        match &solution.failure {
            Some(case) => tr!(
                self,
                "is listed as {required}, but gets {verdict} on {}",
                "figura como {required}, pero obtiene {verdict} en {}",
                case.name
            ),
            None if solution.slips_through() => tr!(
                self,
                "is listed as {required}, but passes every case",
                "figura como {required}, pero pasa todos los casos"
            ),
            None => tr!(
                self,
                "is listed as {required}, but did not run: {verdict}",
                "figura como {required}, pero no se ejecutó: {verdict}"
            ),
        }
    }

    /// The run's notices, and one for each solution that misses its verdict, for formats with no other place for it.
    pub(in crate::report) fn notices_and_solutions(self, results: &Results) -> Vec<Notice> {
        let wrong = results.solutions().filter(|it| !it.is_as_required()).map(|solution| Notice {
            level: Level::Failure,
            file: Some(solution.file.clone()),
            line: None,
            message: self.wrong_verdict(solution),
        });
        results.notices.iter().cloned().chain(wrong).collect()
    }

    /// The solutions' part of a run's summary.
    pub(in crate::report) fn solution_counts(self, results: &Results) -> Vec<String> {
        let right = results.solutions().filter(|it| it.is_as_required()).count();
        let counts = [
            (
                right,
                ["solution with its verdict", "solutions with their verdicts"],
                ["solución con su veredicto", "soluciones con su veredicto"],
            ),
            (
                results.solutions().count() - right,
                ["solution with another verdict", "solutions with another verdict"],
                ["solución con otro veredicto", "soluciones con otro veredicto"],
            ),
            (
                results.solutions_checks().map(|check| check.skipped.len()).sum(),
                ["program skipped", "programs skipped"],
                ["programa omitido", "programas omitidos"],
            ),
        ];
        counts.into_iter().filter(|it| it.0 > 0).map(|(n, en, es)| self.count(n, en, es)).collect()
    }

    pub(in crate::report) fn timed(self, time: Timed) -> String {
        let duration = self.duration(time.cpu_ms);
        if time.stopped { tr!(self, "over {duration}", "más de {duration}") } else { duration }
    }

    pub(in crate::report) fn skip(self, why: &Skip) -> String {
        match why {
            Skip::Language => tr!(
                self,
                "Skipped, in a language that cotejo.toml does not set up",
                "Se omiten, por estar en un lenguaje que cotejo.toml no define"
            ),
            Skip::Tool(tool) => tr!(
                self,
                "Skipped, because {tool} is not installed",
                "Se omiten, porque {tool} no está instalado"
            ),
            Skip::Folder => tr!(
                self,
                "Skipped, in a folder that names no verdict",
                "Se omiten, por estar en una carpeta que no indica un veredicto"
            ),
        }
    }

    pub(in crate::report) fn time_limit_used(self, check: &SolutionsCheck) -> String {
        let limit = self.duration(check.time_ms as f64);
        match check.derived {
            true => tr!(
                self,
                "time limit {limit}, from the accepted solutions",
                "límite de tiempo de {limit}, según las soluciones correctas"
            ),
            false => tr!(self, "time limit {limit}", "límite de tiempo de {limit}"),
        }
    }

    pub(in crate::report) fn time_advice(self, advice: TimeAdvice, current_ms: u64) -> String {
        let accepted = self.duration(advice.accepted_ms);
        let times = match advice.slow.map(|slow| self.timed(slow)) {
            Some(slow) => tr!(
                self,
                "The accepted solutions need up to {accepted}, and the fastest slow one needs {slow}.",
                "Las soluciones correctas necesitan hasta {accepted}, y la más rápida de las lentas, {slow}."
            ),
            None => tr!(
                self,
                "The accepted solutions need up to {accepted}, and no slow one was timed.",
                "Las soluciones correctas necesitan hasta {accepted}, y no se midió ninguna lenta."
            ),
        };
        let call = match advice.limit_ms {
            Some(limit) if limit == current_ms => {
                tr!(self, "The time limit suits them.", "El límite de tiempo es adecuado.")
            }
            Some(limit) => {
                let key = format!("time = \"{}\"", Self::En.duration(limit as f64));
                tr!(self, "Suggested limit: {key}", "Límite sugerido: {key}")
            }
            None => tr!(
                self,
                "No limit lies well between them: add larger or harder cases.",
                "Ningún límite las separa con margen: hacen falta casos más grandes o más difíciles."
            ),
        };
        format!("{times} {call}")
    }

    pub(in crate::report) fn missing_case(self, missing: &MissingCase) -> String {
        match missing {
            MissingCase::Failing(found) => tr!(
                self,
                "A case is missing. It gets {} on this input.",
                "Falta un caso. Obtiene {} con esta entrada.",
                self.verdict(found.verdict)
            ),
            MissingCase::Slower { profile, size, time, .. } => tr!(
                self,
                "A case is missing. It needs {} on an input of size {size}{}.",
                "Falta un caso. Necesita {} con una entrada de tamaño {size}{}.",
                self.timed(*time),
                profile.as_ref().map(|name| format!(" ({name})")).unwrap_or_default()
            ),
            MissingCase::NotFound(inputs) => tr!(
                self,
                "A search found no case for it in {}. Write one, or see whether the program belongs in that list.",
                "Una búsqueda no halló un caso en {}. Hay que escribir uno, o revisar si el programa corresponde a esa lista.",
                self.count(*inputs as usize, ["run", "runs"], ["ejecución", "ejecuciones"])
            ),
            MissingCase::NoSearch => tr!(
                self,
                "To search for the missing case, give the problem a `reference` and an `input` in cotejo.toml.",
                "Para buscar el caso que falta, el problema necesita `reference` e `input` en cotejo.toml."
            ),
        }
    }
}
