//! What needs the teacher, in words.

use super::place;
use crate::report::locale::Locale;
use crate::results::{Attention, Concerned, Criterion, Finding, Hint, Results, State, Topic};

/// One [`Attention`], ready to lay out.
pub(in crate::report) struct Matter<'a> {
    pub title: String,
    /// Whether some mark cannot be given until it is settled.
    pub blocking: bool,
    /// A message of the grader's, which may span lines.
    pub message: &'a str,
    /// A page in the folder of reports that tells more, and the words of the link to it.
    pub link: Option<(&'static str, &'static str)>,
    /// Each submission's name, and what is particular to it, which may be nothing.
    pub entries: Vec<(&'a str, String)>,
}

impl Matter<'_> {
    /// Whether the entries are bare names, which fit in one paragraph.
    pub(in crate::report) fn only_names(&self) -> bool {
        self.entries.iter().all(|(_, detail)| detail.is_empty())
    }

    pub(in crate::report) fn names(&self) -> Vec<&str> {
        self.entries.iter().map(|(name, _)| *name).collect()
    }
}

impl Locale {
    pub(in crate::report) fn matters(self, results: &Results) -> Vec<Matter<'_>> {
        let copies = results.copies.as_ref().and_then(|copies| self.copies_matter(copies));
        results
            .attention()
            .iter()
            .map(|it| self.matter(results, it))
            .chain(self.review_matters(results))
            .chain(self.doubtful_cases(results))
            .chain(copies)
            .collect()
    }

    fn matter<'a>(self, results: &Results, attention: &Attention<'a>) -> Matter<'a> {
        let topic = attention.topic;
        let entry = |who: &Concerned<'a>| match topic {
            // One header is in most programs of a team, so each team is named once.
            Topic::Import(_) => (&*who.submission.name, String::new()),
            _ => (&*who.submission.name, self.detail(topic, who)),
        };
        let mut entries: Vec<_> = attention.concerned.iter().map(entry).collect();
        entries.dedup();
        Matter {
            title: self.topic(topic, entries.len()),
            blocking: matches!(
                topic,
                Topic::Unusable
                    | Topic::Ambiguous
                    | Topic::Misnamed
                    | Topic::EarlierAttempt
                    | Topic::NotRun
                    | Topic::Language
                    | Topic::Unopened
                    | Topic::GraderError(_)
            ),
            message: if let Topic::GraderError(text) = topic {
                self.grader_message(text)
            } else if matches!(topic, Topic::Ambiguous | Topic::Misnamed | Topic::EarlierAttempt) {
                self.pick(
                    "to choose a file, write its name under use_file in the marks file that --pending makes",
                    "para elegir un archivo, se escribe su nombre en usar_archivo, en el archivo de notas que crea --pending",
                )
            } else if topic == Topic::Language {
                self.pick(
                    "give a mark in the marks file, or write the file's name under use_file to judge it all the same",
                    "se pone la nota en el archivo de notas, o el nombre del archivo en usar_archivo para evaluarlo igual",
                )
            } else if waits_for_sanitizers(results, attention) {
                self.pick(
                    "memory is checked only in C and C++ programs that also build and finish without optimisation",
                    "la memoria solo se comprueba en programas C y C++ que también compilan y terminan sin optimización",
                )
            } else {
                ""
            },
            link: None,
            entries,
        }
    }

    fn topic(self, topic: Topic, count: usize) -> String {
        let title = match topic {
            Topic::Unusable => tr!(
                self,
                "Could not be opened, so not marked",
                "Sin calificar porque no se pudo abrir"
            ),
            Topic::Ambiguous => tr!(
                self,
                "More than one program for a problem: choose one",
                "Hay más de un programa para un problema: hay que elegir uno"
            ),
            Topic::Misnamed => tr!(
                self,
                "A program with another name passes cases of a missing problem",
                "Un programa con otro nombre pasa casos de un problema que falta"
            ),
            Topic::EarlierAttempt => tr!(
                self,
                "A file is only in an earlier attempt: choose it, or give a mark",
                "Un archivo solo está en un intento anterior: hay que elegirlo o poner una nota"
            ),
            Topic::NotRun => tr!(
                self,
                "A source that cotejo cannot run",
                "Un archivo fuente que cotejo no puede ejecutar"
            ),
            Topic::Language => tr!(
                self,
                "A program in a language that the course does not allow",
                "Un programa en un lenguaje que el curso no permite"
            ),
            Topic::Form => tr!(
                self,
                "The hand-in does not have the required form",
                "La entrega no tiene el formato pedido"
            ),
            Topic::GraderError(_) => tr!(
                self,
                "The grader failed, so not marked",
                "Sin calificar por un error del corrector"
            ),
            Topic::Unopened => tr!(
                self,
                "No program for a problem, and an archive is damaged or encrypted",
                "Falta el programa de un problema y hay un archivo comprimido dañado o con contraseña"
            ),
            Topic::Unclaimed => tr!(
                self,
                "No program for a problem, but one with another name was not judged",
                "Falta el programa de un problema, pero hay uno con otro nombre sin evaluar"
            ),
            Topic::NoPrograms => tr!(
                self,
                "No program found for any problem: look at the file names",
                "No se encontró ningún programa: conviene revisar los nombres de los archivos"
            ),
            Topic::HardCase { case, ran } => {
                return tr!(
                    self,
                    "{count} of {ran} programs hit a limit on {case}: is the limit fair?",
                    "{count} de {ran} programas superan un límite en {case}: ¿es razonable el límite?"
                );
            }
            Topic::NearMiss(tries) => {
                tr!(self, "Near miss: {}", "Casi correcto: {}", self.tries(tries))
            }
            Topic::Import(name) => {
                tr!(self, "Forbidden import: {name}", "Biblioteca no permitida: {name}")
            }
            Topic::Memory(kind) => {
                tr!(self, "Found: {}", "Se detectó: {}", self.finding_kind(kind))
            }
            Topic::Unrepeatable => tr!(
                self,
                "The output changes from run to run, so the mark may be luck",
                "La salida cambia de una ejecución a otra, así que la nota puede depender del azar"
            ),
            Topic::CannotTell => tr!(
                self,
                "The measured growth cannot tell",
                "El crecimiento medido no es concluyente"
            ),
            Topic::Pending { problem, item } => {
                let what = item.map_or(problem.to_owned(), |item| format!("{problem}, {item}"));
                tr!(self, "To mark by hand: {what}", "Para calificar a mano: {what}")
            }
            Topic::Late => tr!(self, "Late", "Fuera de plazo"),
        };
        format!("{title} ({count})")
    }

    pub(in crate::report) fn detail(self, topic: Topic, who: &Concerned) -> String {
        if topic == Topic::Form {
            return self.remarks(who.submission, 3).join(" ");
        }
        let Some(problem) = who.problem else {
            let trouble = who.submission.unusable.as_ref().filter(|_| topic == Topic::Unusable);
            return trouble.map_or(String::new(), |trouble| self.trouble(trouble));
        };
        let places = |findings: &Option<Vec<Finding>>, chosen: &dyn Fn(&Finding) -> bool| {
            let chosen = findings.iter().flatten().filter(|finding| chosen(finding));
            let places: Vec<_> = chosen.filter_map(|f| place(f.file.as_deref(), f.line)).collect();
            self.some_of(&places, 3)
        };
        let detail = match topic {
            Topic::Ambiguous
            | Topic::Misnamed
            | Topic::EarlierAttempt
            | Topic::NotRun
            | Topic::Language
            | Topic::Unopened => {
                let files = problem.possible_programs().iter().filter(|it| it.why.topic() == topic);
                files.map(|file| self.possible_program(file)).collect::<Vec<_>>().join("; ")
            }
            Topic::Unclaimed => match &problem.state {
                State::Missing { unclaimed } => unclaimed.join(", "),
                _ => String::new(),
            },
            Topic::NearMiss(_) => {
                let mark = |score: f64| self.mark(score, problem.max_score);
                let (then, unmeasured) = who.would_score.unwrap_or_default();
                let (now, then) = (mark(problem.score.unwrap_or(0.0)), mark(then));
                let mut text = tr!(self, "{now}, would score {then}", "{now}, obtendría {then}");
                if unmeasured > 0.0 {
                    let more = mark(unmeasured);
                    text += &tr!(self, " (+{more} not measured)", " (+{more} sin medir)");
                }
                for hint in problem.build_failure().into_iter().flat_map(|build| &build.hints) {
                    if let Hint::MissingHeader(header) = hint {
                        text += &format!(" <{}>", header.trim_matches(['<', '>']));
                    }
                }
                text
            }
            Topic::Import(name) => places(&problem.imports, &|finding| finding.what == name),
            Topic::Memory(kind) => places(&problem.memory, &|finding| finding.kind == kind),
            Topic::CannotTell => {
                let doubt = problem.growth.as_ref().and_then(|growth| growth.doubt.as_ref());
                doubt.map_or(String::new(), |doubt| self.doubt(doubt))
            }
            _ => return String::new(),
        };
        if detail.is_empty() { problem.name.clone() } else { format!("{}: {detail}", problem.name) }
    }
}

/// Whether this is a `memory` item, pending for some program that the sanitizers never ran.
fn waits_for_sanitizers(results: &Results, attention: &Attention) -> bool {
    let Topic::Pending { problem, item: Some(item) } = attention.topic else { return false };
    let infos = results.problems.iter().filter(|info| info.name == problem);
    let mut programs = attention.concerned.iter().filter_map(|who| who.problem);
    infos
        .flat_map(|info| &info.rubric.items)
        .any(|it| it.name == item && it.by == Criterion::Memory)
        && programs.any(|program| program.memory.is_none())
}
