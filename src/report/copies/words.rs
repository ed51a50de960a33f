//! What is alike, in each language.

use crate::copies::{ClueKind, Copies, Match, Pair, Short};
use crate::report::locale::Locale;
use crate::report::words::Matter;

const NAMES_SHOWN: usize = 12;

pub(super) fn percent(share: f64) -> String {
    // Rounded down, so that 100% means all of it.
    format!("{:.0}%", (share * 100.0 + 1e-6).floor())
}

impl Locale {
    pub(super) fn similarity(self, score: f64) -> String {
        self.decimal(format!("{score:.2}"))
    }

    /// How much was compared, and how many pairs stand out.
    pub(super) fn copies_summary(self, copies: &Copies) -> String {
        let mut compared = self.submissions(copies.submissions);
        if copies.past > 0 {
            compared += &tr!(self, ", and {} from before", ", y {} de antes", copies.past);
        }
        match copies.standing().count() {
            0 => tr!(self, "{compared}: no pair stands out", "{compared}: ningún par se destaca"),
            1 => tr!(self, "{compared}: 1 pair stands out", "{compared}: se destaca 1 par"),
            n => tr!(self, "{compared}: {n} pairs stand out", "{compared}: se destacan {n} pares"),
        }
    }

    pub(super) fn caution(self) -> &'static str {
        self.pick(
            "Similar code can have a fair cause, such as lecture code or permitted teamwork. Read both programs, and hear their authors.",
            "El código parecido puede tener una causa legítima, como código dado en clase o trabajo conjunto permitido. Conviene leer ambos programas y escuchar a sus autores.",
        )
    }

    /// The second name of a pair.
    pub(super) fn partner(self, pair: &Pair) -> String {
        if pair.past {
            tr!(self, "{} (from before)", "{} (de antes)", pair.b)
        } else {
            pair.b.clone()
        }
    }

    pub(super) fn pair_title(self, pair: &Pair) -> String {
        tr!(self, "{} and {}", "{} y {}", pair.a, self.partner(pair))
    }

    pub(super) fn match_summary(self, found: &Match) -> String {
        let ([a, b], score) = (found.shares.map(percent), self.similarity(found.score));
        let figures = tr!(
            self,
            "score {score}; {a} of one and {b} of the other match",
            "similitud {score}; coincide el {a} de uno y el {b} del otro"
        );
        about(&found.problem, figures)
    }

    pub(super) fn group(self, members: &[String], most: usize) -> String {
        let names = self.some_of(members, most);
        tr!(self, "A group of {}: {names}", "Un grupo de {}: {names}", members.len())
    }

    pub(super) fn group_hint(self) -> &'static str {
        self.pick(
            "A group may share code that you gave out. If so, name that code with --template.",
            "Un grupo puede compartir código dado por el docente. Si es así, se indica con --template.",
        )
    }

    /// What could not be compared, a sentence each.
    pub(super) fn copies_gaps(self, copies: &Copies) -> Vec<String> {
        let short = |Short { problem, submissions }: &Short| {
            let count =
                self.count(submissions.len(), ["program", "programs"], ["programa", "programas"]);
            about(
                problem,
                tr!(
                    self,
                    "too short to tell, once the code that most of the class has is left out: {count}",
                    "muy poco código para saberlo, sin contar el que tiene casi toda la clase: {count}"
                ),
            )
        };
        let mut gaps: Vec<String> = copies.short.iter().map(short).collect();
        gaps.extend((!copies.left_out.is_empty()).then(|| {
            tr!(
                self,
                "not compared, as no program could be read: {}",
                "sin comparar, porque no se pudo leer ningún programa: {}",
                self.some_of(&copies.left_out, NAMES_SHOWN)
            )
        }));
        gaps
    }

    pub(super) fn clue_kind(self, kind: ClueKind) -> &'static str {
        match kind {
            ClueKind::Comment => self.pick("Comment", "Comentario"),
            ClueKind::Text => self.pick("String", "Cadena"),
            ClueKind::Number => self.pick("Number", "Número"),
            ClueKind::Word => self.pick("Word in a comment", "Palabra de un comentario"),
            ClueKind::Name => self.pick("Name", "Nombre"),
        }
    }

    pub(super) fn other_holders(self, others: usize) -> String {
        match others {
            0 => tr!(self, "nobody else", "nadie más"),
            1 => tr!(self, "1 other", "1 más"),
            _ => tr!(self, "{others} others", "{others} más"),
        }
    }

    /// The pairs that stand out, for the teacher's list of what needs attention.
    pub(in crate::report) fn copies_matter(self, copies: &Copies) -> Option<Matter<'_>> {
        let detail = |pair: &Pair| {
            let each = |it: &Match| format!("{} {}", it.problem, self.similarity(it.score));
            let problems: Vec<String> = pair.standing().map(each).collect();
            tr!(self, "with {} ({})", "con {} ({})", self.partner(pair), problems.join("; "))
        };
        let entries: Vec<_> = copies.standing().map(|pair| (&*pair.a, detail(pair))).collect();
        (!entries.is_empty()).then(|| Matter {
            title: tr!(
                self,
                "Pairs with very similar programs ({})",
                "Pares con programas muy parecidos ({})",
                entries.len()
            ),
            blocking: false,
            message: self.pick(
                "No mark was changed. --html shows the programs side by side.",
                "No se cambió ninguna nota. --html muestra los programas lado a lado.",
            ),
            link: Some((super::PAGE, self.pick("See the evidence", "Ver la evidencia"))),
            entries,
        })
    }
}

fn about(problem: &str, text: String) -> String {
    if problem.is_empty() { text } else { format!("{problem}: {text}") }
}
