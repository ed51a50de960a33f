//! Decides what is said about a program, and in what order, for every format to lay out.

use super::diff::{self, Row};
use super::locale::Locale;
use super::tone::Tone;
use super::visible::{clip, visible};
use crate::compare::Rule;
use crate::results::{
    BuildFailure, CaseInfo, CaseResult, Evidence, Growth, ProblemInfo, ProblemResult, Results,
    State, SubmissionResult, Topic, Verdict,
};

const QUOTED_LINES: usize = 40;
const QUOTED_COLUMNS: usize = 300;

/// One thing to say: a failed case, a failed build, a measurement.
pub(super) struct Section<'a> {
    pub tone: Tone,
    /// The case or the problem.
    pub subject: &'a str,
    pub title: String,
    pub blocks: Vec<Block<'a>>,
}

pub(super) enum Block<'a> {
    Text(String),
    Hint(String),
    /// A label, and visible lines of a user's text.
    Quote(&'static str, Vec<String>),
    /// Where the outputs first differ, and the lines around it.
    Diff(String, Vec<Row>),
    Plot(&'a Growth),
    /// A label, and a command or path that must stay on one line.
    Command(&'static str, String),
}

impl<'a> Section<'a> {
    /// The subject and the title.
    pub(super) fn headline(&self) -> String {
        format!("{}: {}", self.subject, self.title)
    }

    pub(super) fn new(tone: Tone, subject: &'a str, title: impl Into<String>) -> Self {
        Self { tone, subject, title: title.into(), blocks: Vec::new() }
    }

    fn of(verdict: Verdict, subject: &'a str, l: Locale) -> Self {
        Self::new(Tone::of(verdict), subject, l.verdict(verdict))
    }

    pub(super) fn text(mut self, text: impl Into<String>) -> Self {
        self.blocks.push(Block::Text(text.into()));
        self
    }

    pub(super) fn texts(mut self, texts: impl IntoIterator<Item = String>) -> Self {
        self.blocks.extend(texts.into_iter().map(Block::Text));
        self
    }

    pub(super) fn quote(mut self, label: &'static str, text: &str, l: Locale) -> Self {
        let show = |line: &str| visible(&clip(line, QUOTED_COLUMNS)).into_owned();
        let mut lines: Vec<String> = text.lines().take(QUOTED_LINES).map(show).collect();
        match text.lines().count() - lines.len() {
            0 if lines.is_empty() => lines.push(tr!(l, "(nothing)", "(nada)")),
            0 => {}
            more => lines.push(tr!(l, "… {} more", "… {} más", l.lines(more))),
        }
        self.blocks.push(Block::Quote(label, lines));
        self
    }

    pub(super) fn evidence(mut self, evidence: &Evidence, rule: Rule, l: Locale) -> Self {
        if let Some(difference) = &evidence.difference {
            let (line, column) = (difference.line, difference.column);
            let place = tr!(
                l,
                "first difference at line {line}, column {column}",
                "primera diferencia en la línea {line}, columna {column}"
            );
            self.blocks.push(Block::Diff(place, diff::rows(difference, rule)));
        }
        self = self.texts(evidence.exit.iter().map(|exit| l.exit(exit)));
        if let Some(narrowed) = &evidence.narrowed {
            self = super::large_case::narrowed(self, narrowed, l);
        }
        let label = l.pick("whole output", "salida completa");
        self.blocks.extend(evidence.saved_output.clone().map(|path| Block::Command(label, path)));
        if !evidence.message.is_empty() {
            self = self.quote(l.pick("message", "mensaje"), &evidence.message, l);
        }
        if !evidence.teacher_message.is_empty() {
            let label = l.pick("message for the teacher", "mensaje para el docente");
            self = self.quote(label, &evidence.teacher_message, l);
        }
        if !evidence.stderr.is_empty() {
            let lines: Vec<&str> = evidence.stderr.lines().collect();
            let end = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n");
            self = self.quote(l.pick("standard error", "salida de error"), &end, l);
        }
        self.blocks.extend(evidence.hints.iter().map(|hint| Block::Hint(l.hint(hint))));
        self
    }
}

pub(super) fn unusable(submission: &SubmissionResult, l: Locale) -> Option<Section<'_>> {
    let title = l.pick("could not be opened", "no se pudo abrir");
    let trouble = l.trouble(submission.unusable.as_ref()?);
    Some(Section::new(Tone::Open, &submission.name, title).text(trouble))
}

/// What is wrong with the form of the hand-in.
pub(super) fn remarks(submission: &SubmissionResult, l: Locale) -> Option<Section<'_>> {
    let title = l.pick(
        "the hand-in does not have the required form",
        "la entrega no tiene el formato pedido",
    );
    let remarks = Some(l.remarks(submission, 10)).filter(|remarks| !remarks.is_empty())?;
    Some(Section::new(Tone::Open, &submission.name, title).texts(remarks))
}

/// Everything to say about one problem. Its cases are worded only as they are asked for.
pub(super) fn problem<'a>(
    info: &'a ProblemInfo,
    problem: &'a ProblemResult,
    l: Locale,
) -> impl Iterator<Item = Section<'a>> {
    let cases = failed_cases(info, problem).map(move |(info, result)| case(info, result, l));
    obstacle(problem, l).into_iter().chain(cases).chain(measurements(info, problem, l))
}

/// Everything to say about one submission.
pub(super) fn submission<'a>(
    results: &'a Results,
    submission: &'a SubmissionResult,
    l: Locale,
) -> impl Iterator<Item = Section<'a>> {
    let problems = results.problems_to_tell(submission);
    let problems = problems.flat_map(move |(info, result)| problem(info, result, l));
    unusable(submission, l).into_iter().chain(remarks(submission, l)).chain(problems)
}

/// The cases that failed each in its own way, and not for the problem's one [`obstacle`].
pub(super) fn failed_cases<'a>(
    info: &'a ProblemInfo,
    problem: &'a ProblemResult,
) -> impl Iterator<Item = (&'a CaseInfo, &'a CaseResult)> {
    info.pair(problem).filter(|(_, case)| match case.verdict {
        Verdict::GraderError => problem.error().is_none(),
        Verdict::CompileError => problem.build_failure().is_none(),
        verdict => verdict.is_failed_run(),
    })
}

/// Why no case could run: said once, not for each case.
pub(super) fn obstacle(problem: &ProblemResult, l: Locale) -> Option<Section<'_>> {
    let name = problem.name.as_str();
    match &problem.state {
        State::Ran(_) | State::Reference => None,
        State::GraderFailed(_, error) => {
            let section = Section::of(Verdict::GraderError, name, l);
            Some(section.quote(l.pick("message", "mensaje"), l.grader_message(error), l))
        }
        State::Undecided(files) => {
            let why = if files.iter().all(|it| it.why.topic() == Topic::Language) {
                l.pick(
                    "The program was not run, and the mark waits for the teacher.",
                    "El programa no se ejecutó, y la nota espera al docente.",
                )
            } else {
                l.pick(
                    "cotejo cannot know which program to judge, so the mark waits for the teacher.",
                    "cotejo no puede saber qué programa evaluar, así que la nota espera al docente.",
                )
            };
            let section = Section::new(Tone::Open, name, l.undecided(files)).text(why);
            Some(section.texts(files.iter().map(|file| l.possible_program(file) + ".")))
        }
        State::NotBuilt(_, failure) => Some(build_failure(name, failure, l)),
        State::Missing { .. } => Some(Section::of(Verdict::Missing, name, l).text(l.pick(
            "No source file is named for this problem.",
            "Ningún archivo fuente lleva el nombre de este problema.",
        ))),
    }
}

fn build_failure<'a>(name: &'a str, build: &BuildFailure, l: Locale) -> Section<'a> {
    let mut section = Section::of(Verdict::CompileError, name, l);
    section = section.quote(l.pick("compiler", "compilador"), &build.log, l);
    section.blocks.extend(build.hints.iter().map(|hint| Block::Hint(l.hint(hint))));
    section
}

pub(super) fn case<'a>(info: &CaseInfo, case: &'a CaseResult, l: Locale) -> Section<'a> {
    let mut section = Section::of(case.verdict, &case.name, l);
    if info.hidden {
        section.title += l.pick(" (hidden case)", " (caso oculto)");
    }
    let limit = match case.verdict {
        Verdict::TimeLimit => Some(l.duration(info.limits.time_ms as f64)),
        Verdict::MemoryLimit => Some(l.decimal(info.limits.memory)),
        Verdict::OutputLimit => Some(l.decimal(info.limits.output)),
        _ => None,
    };
    let limit = limit.filter(|_| !info.hidden);
    section = section.texts(info.description.clone());
    let own_ms = case.evidence.as_ref().and_then(|evidence| evidence.language_time_ms);
    section = section.texts(limit.map(|it| match own_ms.map(|ms| l.duration(ms as f64)) {
        Some(own) => tr!(
            l,
            "The limit for this language is {own}.",
            "El límite para este lenguaje es {own}."
        ),
        None => tr!(l, "The limit is {it}.", "El límite es {it}."),
    }));
    if !info.arguments.is_empty() {
        let words: Vec<_> =
            info.arguments.iter().map(|word| super::visible::shell_word(word)).collect();
        section = section.quote(l.pick("arguments", "argumentos"), &words.join(" "), l);
    }
    if !info.files.is_empty() {
        let label = l.pick("files in the working folder", "archivos en la carpeta de trabajo");
        section = section.quote(label, &l.some_of(&info.files, 10), l);
    }
    section = super::large_case::input(section, info, l);
    match &case.evidence {
        Some(evidence) => section.evidence(evidence, info.compare, l),
        None => section,
    }
}

/// What was found beside the verdicts.
pub(super) fn measurements<'a>(
    info: &ProblemInfo,
    problem: &'a ProblemResult,
    l: Locale,
) -> Vec<Section<'a>> {
    let new = |tone, title: &str| Section::new(tone, &problem.name, title);
    let mut sections = super::near_miss::sections(info, problem, l);
    if !problem.notes.is_empty() {
        let title = l.pick("how it was built", "cómo se compiló");
        sections.push(new(Tone::Plain, title).texts(problem.notes.iter().map(|n| l.note(n))));
    }
    if let Some(found) = problem.imports.as_ref().filter(|found| !found.is_empty()) {
        let title = l.pick("forbidden imports", "bibliotecas no permitidas");
        sections.push(new(Tone::Bad, title).texts(found.iter().map(|f| l.finding(f))));
    }
    sections.extend(problem.memory.as_ref().map(|found| {
        if problem.memory_withheld {
            new(
                Tone::Bad,
                l.pick("memory errors on a hidden case", "errores de memoria en un caso oculto"),
            )
        } else if !found.is_empty() {
            let title = l.pick("memory errors", "errores de memoria");
            new(Tone::Bad, title).texts(found.iter().map(|f| l.finding(f)))
        } else if info.cases.iter().any(|case| case.hidden) {
            new(
                Tone::Good,
                l.pick(
                    "no memory errors on the open cases",
                    "sin errores de memoria en los casos visibles",
                ),
            )
        } else {
            new(Tone::Good, l.pick("no memory errors", "sin errores de memoria"))
        }
    }));
    sections.extend(super::findings::of_program(info, problem, l));
    sections
}
