//! Comments, penalties, stale marks and the roster, in words.

use super::Matter;
use crate::report::locale::Locale;
use crate::results::{Amount, Effect, LatePenalty, Remark, Results, SubmissionResult};

/// `problem, item`, or as much of it as there is.
fn about(problem: &str, item: &str) -> String {
    [problem, item].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}

/// `head: text`, or whichever of the two is not empty.
fn labelled(head: &str, text: &str) -> String {
    [head, text].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(": ")
}

impl Locale {
    /// `−4` or `−20%`.
    pub(in crate::report) fn penalty(self, amount: Amount) -> String {
        match amount {
            Amount::Points(0.0) | Amount::Percent(0.0) => "0".to_owned(),
            Amount::Points(points) => format!("−{}", self.number(points)),
            Amount::Percent(percent) => tr!(self, "−{}%", "−{} %", self.number(percent)),
        }
    }

    /// What kind of remark it is, and the figure that goes with it, which may be nothing.
    pub(in crate::report) fn effect(self, effect: &Effect) -> (&'static str, String) {
        match effect {
            Effect::Comment => (self.pick("Comment", "Comentario"), String::new()),
            Effect::Mark(score) => (self.pick("Mark", "Nota"), self.number(*score)),
            Effect::Penalty(amount) => (self.pick("Penalty", "Descuento"), self.penalty(*amount)),
            Effect::Accept(tries) => {
                (self.pick("Accepted near miss", "Casi correcto, aceptado"), self.tries(tries))
            }
        }
    }

    /// A remark in one line: `Penalty −2 (main.cpp:12): Uses globals`.
    pub(in crate::report) fn remark(self, remark: &Remark) -> String {
        let (kind, figure) = self.effect(&remark.effect);
        let mut head = format!("{kind} {figure}").trim_end().to_owned();
        head.extend(remark.at.iter().map(|at| format!(" ({at})")));
        labelled(&head, &remark.reason)
    }

    /// How late, and what that costs.
    pub(in crate::report) fn lateness(self, late: &LatePenalty) -> (String, String) {
        let when = match late.minutes {
            None | Some(0) if late.amount.is_some() => {
                tr!(self, "Late penalty", "Descuento por atraso")
            }
            None | Some(0) => tr!(self, "Hand-in time unknown", "Hora de entrega desconocida"),
            Some(minutes) => {
                let parts =
                    [(minutes / 1440, "d"), (minutes / 60 % 24, "h"), (minutes % 60, "min")];
                let parts = parts.iter().filter(|(count, _)| *count > 0);
                let time: Vec<_> = parts.map(|(count, unit)| format!("{count} {unit}")).collect();
                tr!(self, "Late by {}", "Atraso de {}", time.join(" "))
            }
        };
        let cost = late.amount.map_or(tr!(self, "pending", "pendiente"), |it| self.penalty(it));
        (when, cost)
    }

    /// Each penalty of a submission, the late one last.
    pub(in crate::report) fn penalties(self, submission: &SubmissionResult) -> Vec<String> {
        let mut lines = Vec::new();
        for (problem, item, review) in submission.reviews() {
            let penalties =
                review.remarks.iter().filter(|it| matches!(it.effect, Effect::Penalty(_)));
            lines.extend(penalties.map(|it| labelled(&about(problem, item), &self.remark(it))));
        }
        lines.extend(submission.late_penalty.iter().filter(|it| it.amount.is_some()).map(|late| {
            let (when, cost) = self.lateness(late);
            labelled(&format!("{when}, {cost}"), late.by_teacher.as_deref().unwrap_or_default())
        }));
        lines
    }

    /// The rows that were given to other code, and that no new mark has replaced.
    fn stale(self, submission: &SubmissionResult) -> Vec<String> {
        let open = submission.reviews().flat_map(|(problem, item, review)| {
            let rows = review.stale.iter().filter(|it| review.waits || !it.moves_the_mark());
            rows.map(move |it| labelled(&about(problem, item), &self.remark(it)))
        });
        open.collect()
    }

    /// What the teacher should know about their own marks, the deadline and the roster.
    pub(super) fn review_matters(self, results: &Results) -> Vec<Matter<'_>> {
        let each = |details: &dyn Fn(&SubmissionResult) -> Vec<String>| -> Vec<(&str, String)> {
            let all = results.submissions.iter().map(|it| (it.name.as_str(), details(it)));
            all.flat_map(|(name, details)| details.into_iter().map(move |it| (name, it))).collect()
        };
        let those = |is_one: &dyn Fn(&SubmissionResult) -> bool| {
            each(&|it| is_one(it).then(String::new).into_iter().collect())
        };
        let own_marks = |team: &SubmissionResult| {
            let members = team.members.iter().filter(|member| !member.remarks.is_empty());
            let marks = members.map(|member| {
                let own = results.as_member(team, member);
                let stale =
                    self.stale(&own).into_iter().skip_while(|_| own.final_score().is_some());
                let mark = self.standing(own.score, own.max_score, own.pending);
                let details: Vec<String> = [mark].into_iter().chain(stale).collect();
                labelled(&member.name, &details.join("; "))
            });
            marks.collect()
        };
        let absent = results.absent.iter().map(|it| (it.student.as_str(), it.team.clone()));
        let matters = [
            (
                self.pick("The code changed after you marked it", "El código cambió después de calificarlo"),
                true,
                self.pick(
                    "these rows no longer count; --pending adds a blank row for each mark that waits again",
                    "estas filas ya no cuentan; --pending agrega una fila en blanco por cada nota que vuelve a esperar",
                ),
                each(&|it| self.stale(it)),
            ),
            (
                self.pick("The hand-in time is unknown, so the mark waits", "No se sabe la hora de entrega, así que la nota espera"),
                true,
                self.pick(
                    "write 0 or a penalty in the `late` row that --pending makes; Gradescope's times need time_zone in [late]",
                    "se escribe 0 o un descuento en la fila `atraso` que crea --pending; las horas de Gradescope necesitan time_zone en [late]",
                ),
                those(&SubmissionResult::waits_for_lateness),
            ),
            (self.pick("Penalties", "Descuentos"), false, "", each(&|it| self.penalties(it))),
            (self.pick("Members with a mark of their own", "Integrantes con nota propia"), false, "", each(&own_marks)),
            (self.pick("Handed in nothing", "No entregaron nada"), false, "", absent.collect()),
            (
                self.pick("No student on the roster has this submission", "Ningún estudiante de la lista tiene esta entrega"),
                false,
                "",
                those(&|it| results.has_roster() && it.members.is_empty()),
            ),
        ];
        let found = matters.into_iter().filter(|(.., entries)| !entries.is_empty());
        let matter = |(title, blocking, message, entries): (&str, _, _, Vec<_>)| Matter {
            title: format!("{title} ({})", entries.len()),
            blocking,
            message,
            link: None,
            entries,
        };
        found.map(matter).collect()
    }
}
