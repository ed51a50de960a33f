//! What `stress` and `scale` found, in words.

use super::code;
use crate::report::locale::Locale;
use crate::results::{
    Basis, Doubt, Growth, JudgedBy, ProblemResult, Results, Search, Verdict, Votes,
};

impl Locale {
    pub(in crate::report) fn clean_search(self, search: &Search) -> String {
        let Search { inputs, largest_size, seed, .. } = search;
        let time = self.duration(search.seconds * 1000.0);
        tr!(
            self,
            "no failure in {inputs} inputs up to size {largest_size} ({time}, seed {seed})",
            "ningún fallo en {inputs} entradas de tamaño hasta {largest_size} ({time}, semilla {seed})"
        )
    }

    /// Why a search's findings are only probable.
    pub(in crate::report) fn search_basis(self, basis: Basis) -> Vec<String> {
        let by_class = self.pick(
            "With no reference, answers are checked only where three programs agree.",
            "Sin solución de referencia, las respuestas solo se comprueban cuando tres programas coinciden.",
        );
        let reasons =
            [(basis.drafted, self.drafted()), (basis.judged_by == JudgedBy::Class, by_class)];
        reasons.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned()).collect()
    }

    pub(in crate::report) fn drafted(self) -> &'static str {
        self.pick(
            "The inputs follow a description drafted from the cases; `cotejo describe` shows it.",
            "Las entradas siguen una descripción deducida de los casos; `cotejo describe` la muestra.",
        )
    }

    pub(in crate::report) fn votes(self, Votes { agreeing, cast }: Votes) -> String {
        tr!(
            self,
            "{agreeing} of the {cast} programs that voted give this answer.",
            "{agreeing} de los {cast} programas que votaron dan esta respuesta."
        )
    }

    /// How one side of a dispute fails. A slow program is not given its whole time limit there.
    pub(in crate::report) fn unfinished(self, verdict: Option<Verdict>) -> &'static str {
        match verdict {
            Some(Verdict::TimeLimit) | None => {
                self.pick("still running after 2 s", "sigue ejecutando después de 2 s")
            }
            Some(verdict) => self.verdict(verdict),
        }
    }

    /// What `--deep` found in a program, in a table's cell.
    pub(in crate::report) fn finding_cell(self, problem: &ProblemResult) -> String {
        let growth = problem.growth.as_ref();
        let while_measured = growth.and_then(Growth::sure_failure);
        let verdict = problem.counterexample.as_ref().map(|found| found.verdict).or(while_measured);
        let power = growth.and_then(|it| {
            it.steep_exponent().or(it.exponent.filter(|_| it.within_bound == Some(false)))
        });
        let mut signs: Vec<String> = verdict.map(|it| code(it).to_owned()).into_iter().collect();
        signs.extend(power.map(|power| self.decimal(format!("n^{power:.1}"))));
        signs.extend((signs.is_empty() && problem.misuses_memory()).then(|| "mem".to_owned()));
        let was_examined = problem.search.is_some() || growth.is_some() || problem.memory.is_some();
        if signs.is_empty() {
            if was_examined { "ok" } else { "·" }.to_owned()
        } else {
            signs.join(" ")
        }
    }

    /// The signs that those cells use.
    pub(in crate::report) fn findings_legend(self, results: &Results) -> String {
        let verdicts = [
            Verdict::WrongAnswer,
            Verdict::RuntimeError,
            Verdict::TimeLimit,
            Verdict::MemoryLimit,
            Verdict::OutputLimit,
        ];
        let others = [
            ("n^", self.pick("how its time grows", "cómo crece su tiempo")),
            ("mem", self.pick("memory error", "error de memoria")),
            ("ok", self.pick("nothing found", "sin hallazgos")),
            ("·", self.pick("not examined", "sin examinar")),
        ];
        let problems = results.submissions.iter().flat_map(|submission| &submission.problems);
        let cells: String = problems.map(|problem| self.finding_cell(problem) + " ").collect();
        let signs = verdicts.map(|it| (code(it), self.verdict(it))).into_iter().chain(others);
        let used = signs.filter(|(sign, _)| cells.contains(sign));
        used.map(|(sign, meaning)| format!("{sign} {meaning}")).collect::<Vec<_>>().join("   ")
    }

    pub(in crate::report) fn alike(self, problem: &str, count: usize) -> String {
        tr!(self, "{problem}: {count} fail alike", "{problem}: {count} fallan igual")
    }

    /// The fitted growth beside the bound.
    pub(in crate::report) fn growth(self, growth: &Growth) -> String {
        let fit = match growth.exponent {
            Some(power) => {
                let power = self.decimal(format!("{power:.1}"));
                tr!(self, "grows like n^{power}", "crece como n^{power}")
            }
            None => tr!(self, "growth not measured", "crecimiento sin medir"),
        };
        let usual = growth.class_exponent.map(|power| self.decimal(format!("{power:.1}")));
        match (growth.bound.map(|bound| self.decimal(bound)), usual) {
            (Some(bound), _) => {
                tr!(self, "{fit}; the bound is {bound}", "{fit}; la cota es {bound}")
            }
            (None, Some(usual)) => {
                tr!(self, "{fit}; the class, like n^{usual}", "{fit}; la clase, como n^{usual}")
            }
            (None, None) => fit,
        }
    }

    /// What the measurement does and does not show.
    pub(in crate::report) fn growth_call(self, growth: &Growth) -> String {
        let call = match growth.within_bound {
            Some(true) => self.pick(
                "That fits the bound. Timing cannot see a factor of log n: n and n log n look alike.",
                "Es compatible con la cota. Medir tiempos no distingue un factor log n: n y n log n se ven iguales.",
            ),
            Some(false) => self.pick("That is over the bound.", "Eso supera la cota."),
            None if growth.stands_out() => self.pick("That is far worse than most of the class.", "Es mucho peor que la mayoría de la clase."),
            None if growth.doubt == Some(Doubt::NoBound) => "",
            None => self.pick("The measurement cannot tell.", "La medición no es concluyente."),
        };
        let profile = &growth.profile;
        let profile = (!profile.is_empty()).then(|| {
            tr!(
                self,
                "The inputs have the profile `{profile}`.",
                "Las entradas tienen el perfil `{profile}`."
            )
        });
        let sentences =
            [Some(call.to_owned()), growth.doubt.as_ref().map(|it| self.doubt(it)), profile];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    pub(super) fn doubt(self, doubt: &Doubt) -> String {
        match doubt {
            Doubt::TooFewPoints => tr!(
                self,
                "Too few sizes took long enough to time.",
                "Muy pocos tamaños tardaron lo suficiente para medirlos."
            ),
            Doubt::Unclear => tr!(
                self,
                "The growth is too near the bound, or too uneven.",
                "El crecimiento está muy cerca de la cota o es muy irregular."
            ),
            Doubt::NoBound => {
                tr!(self, "The problem states no bound.", "El problema no indica una cota.")
            }
            Doubt::Failed { size, verdict } => tr!(
                self,
                "The program failed at size {size}: {}.",
                "El programa falló con tamaño {size}: {}.",
                self.verdict(*verdict)
            ),
        }
    }
}
