//! Typed facts into sentences, in each language.

mod attention;
mod cases;
mod evidence;
mod measures;
mod near_miss;
mod review;
mod rules;
mod solutions;
mod state;
mod summary;
mod table;

use super::locale::Locale;
use crate::results::{Level, Notice, ProblemResult, State, Verdict};

pub(super) use attention::Matter;
pub(super) use rules::language_name;

/// A verdict's short form, the same in every language.
pub(super) fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "OK",
        Verdict::WrongAnswer => "WA",
        Verdict::TimeLimit => "TL",
        Verdict::MemoryLimit => "ML",
        Verdict::OutputLimit => "OL",
        Verdict::RuntimeError => "RE",
        Verdict::CompileError => "CE",
        Verdict::Missing => "–",
        Verdict::GraderError => "!",
        Verdict::Skipped => "·",
    }
}

/// `file:line`, or as much of it as is known.
pub(super) fn place(file: Option<&str>, line: Option<usize>) -> Option<String> {
    file.map(|file| line.map_or(file.to_owned(), |line| format!("{file}:{line}")))
}

impl Locale {
    pub(super) fn verdict(self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Accepted => self.pick("accepted", "aceptado"),
            Verdict::WrongAnswer => self.pick("wrong answer", "respuesta incorrecta"),
            Verdict::TimeLimit => self.pick("time limit", "límite de tiempo"),
            Verdict::MemoryLimit => self.pick("memory limit", "límite de memoria"),
            Verdict::OutputLimit => self.pick("output limit", "límite de salida"),
            Verdict::RuntimeError => self.pick("runtime error", "error de ejecución"),
            Verdict::CompileError => self.pick("compile error", "error de compilación"),
            Verdict::Missing => self.pick("missing", "sin entregar"),
            Verdict::GraderError => self.pick("grader error", "error del corrector"),
            Verdict::Skipped => self.pick("skipped", "omitido"),
        }
    }

    pub(super) fn level(self, level: Level) -> &'static str {
        match level {
            Level::Warning => self.pick("warning", "aviso"),
            Level::Failure => self.pick("failure", "fallo"),
            Level::Error => "error",
        }
    }

    /// A message about the grader, or what stands for one that students may not see.
    pub(super) fn grader_message(self, message: &str) -> &str {
        if message.is_empty() {
            self.pick(
                "The details are for the teacher, who can see them with `cotejo check`.",
                "Los detalles son para el docente, que puede verlos con `cotejo check`.",
            )
        } else {
            message
        }
    }

    /// A notice with its place, which its message may already give.
    pub(super) fn notice(self, notice: &Notice) -> String {
        let message = self.grader_message(&notice.message);
        match place(notice.file.as_deref(), notice.line) {
            Some(place) if !message.contains(&place) => format!("{place}: {message}"),
            _ => message.to_owned(),
        }
    }

    /// `7.5 / 10`, and what is still pending.
    pub(super) fn standing(self, score: Option<f64>, max: f64, pending: f64) -> String {
        let mark = self.out_of(score, max);
        if score.is_none() {
            tr!(self, "not marked", "sin calificar")
        } else if pending > 0.0 {
            tr!(self, "{mark} ({} pending)", "{mark} ({} por calificar)", self.number(pending))
        } else {
            mark
        }
    }

    pub(super) fn passed(self, (passed, of): (usize, usize)) -> String {
        let of = self.count(of, ["case", "cases"], ["caso", "casos"]);
        tr!(self, "{passed} of {of} passed", "pasa {passed} de {of}")
    }

    /// How a problem went, in a few words.
    pub(super) fn outcome(self, problem: &ProblemResult) -> String {
        let verdict = match &problem.state {
            State::Undecided(files) => return self.undecided(files).to_owned(),
            State::Ran(_) | State::Reference if !problem.grader_failed() => {
                return self.passed(problem.passed());
            }
            State::Ran(_) | State::Reference | State::GraderFailed(..) => Verdict::GraderError,
            State::NotBuilt(..) => Verdict::CompileError,
            State::Missing { .. } => Verdict::Missing,
        };
        self.verdict(verdict).to_owned()
    }

    /// The first `most` of `names`, and how many more there are.
    pub(super) fn some_of<S: AsRef<str>>(self, names: &[S], most: usize) -> String {
        let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
        match names.len().saturating_sub(most) {
            0 => shown.join(", "),
            more => tr!(self, "{} and {more} more", "{} y {more} más", shown.join(", ")),
        }
    }
}
