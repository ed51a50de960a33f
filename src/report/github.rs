//! Workflow commands that GitHub Actions shows as annotations.

use std::io::{self, Write};
use std::path::Path;

use super::feedback::{self, Section};
use super::locale::Locale;
use super::screen::Screen;
use super::tone::Tone;
use super::visible::visible;
use crate::results::{Command, Level, ProblemInfo, ProblemResult, Results, SubmissionResult};

/// GitHub shows this many errors, and as many warnings, for a step.
const MOST: usize = 10;

struct Annotation {
    is_error: bool,
    file: Option<String>,
    line: Option<usize>,
    title: String,
    message: String,
}

/// Writes an annotation for each of the first failures; for a class, for what needs attention.
pub fn github_annotations(results: &Results, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let mut all: Vec<Annotation> = (l.notices_and_solutions(results).iter())
        .map(|notice| Annotation {
            is_error: notice.level != Level::Warning,
            file: notice.file.clone(),
            line: notice.line,
            title: "cotejo".to_owned(),
            message: l.notice(notice),
        })
        .collect();
    if results.command == Command::Grade {
        all.extend(l.matters(results).into_iter().map(|matter| Annotation {
            is_error: false,
            file: None,
            line: None,
            message: format!("{}\n{}", l.some_of(&matter.names(), 30), matter.message),
            title: matter.title,
        }));
    } else {
        for submission in &results.submissions {
            all.extend(feedback::unusable(submission, l).map(|section| failure(&section, None, l)));
            all.extend(feedback::remarks(submission, l).map(|section| failure(&section, None, l)));
            for (info, problem) in results.problems_to_tell(submission) {
                all.extend(of_problem(results.command, submission, info, problem, l));
            }
        }
    }
    for is_error in [true, false] {
        let chosen = all.iter().filter(|annotation| annotation.is_error == is_error);
        chosen.take(MOST).try_for_each(|annotation| write(annotation, out))?;
    }
    Ok(())
}

fn of_problem(
    command: Command,
    submission: &SubmissionResult,
    info: &ProblemInfo,
    problem: &ProblemResult,
    l: Locale,
) -> Vec<Annotation> {
    let inside = |file: &str| match Path::new(&submission.path) {
        path if path.ends_with(file) => submission.path.clone(),
        path => path.join(file).to_string_lossy().into_owned(),
    };
    let program = problem.program().map(|program| inside(&program.file));
    let mut all: Vec<_> =
        feedback::obstacle(problem, l).iter().map(|it| failure(it, program.clone(), l)).collect();
    all.extend(feedback::failed_cases(info, problem).take(MOST).map(|(info, case)| {
        let file =
            if command == Command::Check { Some(info.file.clone()) } else { program.clone() };
        failure(&feedback::case(info, case, l), file, l)
    }));
    if problem.was_refuted() {
        let sections = super::findings::of_program(info, problem, l);
        all.extend(
            sections
                .iter()
                .filter(|it| it.tone == Tone::Bad)
                .map(|it| failure(it, program.clone(), l)),
        );
    }
    let near_misses = super::near_miss::sections(info, problem, l);
    all.extend(
        near_misses
            .iter()
            .map(|it| Annotation { is_error: false, ..failure(it, program.clone(), l) }),
    );
    all.extend(problem.imports.iter().chain(&problem.memory).flatten().map(|found| Annotation {
        is_error: false,
        file: found.file.as_deref().map(inside),
        line: found.line,
        title: l.finding_kind(found.kind).to_owned(),
        message: l.finding(found),
    }));
    all
}

fn failure(section: &Section, file: Option<String>, l: Locale) -> Annotation {
    let message = format!("{}\n{}", section.headline(), Screen::body(l, section));
    Annotation { is_error: true, file, line: None, title: section.headline(), message }
}

fn write(annotation: &Annotation, out: &mut dyn Write) -> io::Result<()> {
    let data = |text: &str| {
        let escape = |line| visible(line).replace('%', "%25").replace("##[", "##\\[");
        text.trim_end().lines().map(escape).collect::<Vec<_>>().join("%0A")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    write!(out, "::{} ", if annotation.is_error { "error" } else { "warning" })?;
    if let Some(file) = annotation.file.as_deref().filter(|file| !file.is_empty()) {
        write!(out, "file={},", property(file.trim_start_matches("./")))?;
        annotation.line.iter().try_for_each(|line| write!(out, "line={line},"))?;
    }
    writeln!(out, "title={}::{}", property(&annotation.title), data(&annotation.message))
}
