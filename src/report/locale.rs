//! The languages that reports speak, and how each writes numbers.

use std::str::FromStr;

use crate::results::handed_back;

/// Formats a message in the locale's language. It takes both, so a missing translation does not compile.
macro_rules! tr {
    ($locale:expr, $en:literal, $es:literal $(, $argument:expr)* $(,)?) => {
        match $locale {
            $crate::report::locale::Locale::En => format!($en $(, $argument)*),
            $crate::report::locale::Locale::Es => format!($es $(, $argument)*),
        }
    };
}

/// The language of a report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Locale {
    /// English, with decimal points.
    #[default]
    En,
    /// Spanish, with decimal commas.
    Es,
}

/// A language that reports do not speak.
#[derive(Debug, thiserror::Error)]
#[error("unknown locale {0:?}: use en or es")]
pub struct UnknownLocale(String);

impl FromStr for Locale {
    type Err = UnknownLocale;

    /// Reads `en` or `es`, also with a region or an encoding, as in `es_UY.UTF-8`.
    fn from_str(name: &str) -> Result<Self, UnknownLocale> {
        let language = name.split(['_', '-', '.', '@']).next().unwrap_or_default();
        match language.to_ascii_lowercase().as_str() {
            "en" => Ok(Self::En),
            "es" => Ok(Self::Es),
            _ => Err(UnknownLocale(name.to_owned())),
        }
    }
}

impl Locale {
    /// The language of the first of `LC_ALL`, `LC_MESSAGES` and `LANG` that is set; else English.
    pub fn from_system() -> Self {
        ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
            .and_then(|value| value.parse().ok())
            .unwrap_or_default()
    }

    /// One of two fixed texts.
    pub(super) fn pick(self, en: &'static str, es: &'static str) -> &'static str {
        match self {
            Self::En => en,
            Self::Es => es,
        }
    }

    /// A quantity that was formatted with a decimal point, as this language writes it.
    pub(super) fn decimal(self, quantity: impl ToString) -> String {
        quantity.to_string().replace('.', self.pick(".", ","))
    }

    /// A number with at most two decimals.
    pub(super) fn number(self, value: f64) -> String {
        self.mark(value, value)
    }

    /// A mark, which does not look full unless it is.
    pub(super) fn mark(self, score: f64, max: f64) -> String {
        self.decimal(handed_back(score, max))
    }

    /// `7.5 / 10`, with `?` for a mark that is not known.
    pub(super) fn out_of(self, score: Option<f64>, max: f64) -> String {
        let score = score.map_or("?".to_owned(), |score| self.mark(score, max));
        format!("{score} / {}", self.number(max))
    }

    pub(super) fn duration(self, ms: f64) -> String {
        match ms {
            1000.0.. => format!("{} s", self.number(ms / 1000.0)),
            10.0.. => format!("{ms:.0} ms"),
            _ => format!("{} ms", self.number(ms)),
        }
    }

    /// `count` and its noun, given as singular and plural in each language.
    pub(super) fn count(
        self,
        count: usize,
        en: [&'static str; 2],
        es: [&'static str; 2],
    ) -> String {
        let form = usize::from(count != 1);
        format!("{count} {}", self.pick(en[form], es[form]))
    }

    pub(super) fn submissions(self, count: usize) -> String {
        self.count(count, ["submission", "submissions"], ["entrega", "entregas"])
    }

    pub(super) fn lines(self, count: usize) -> String {
        self.count(count, ["line", "lines"], ["línea", "líneas"])
    }
}
