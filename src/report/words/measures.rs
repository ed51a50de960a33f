//! What `stress` and `scale` found, in words.

use crate::report::locale::Locale;
use crate::results::{Doubt, Growth, Search};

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
        match growth.bound.map(|bound| self.decimal(bound)) {
            Some(bound) => tr!(self, "{fit}; the bound is {bound}", "{fit}; la cota es {bound}"),
            None => fit,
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
            None => self.pick("The measurement cannot tell.", "La medición no es concluyente."),
        };
        match &growth.doubt {
            Some(doubt) => format!("{call} {}", self.doubt(doubt)),
            None => call.to_owned(),
        }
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
