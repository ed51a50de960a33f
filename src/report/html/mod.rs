//! Pages that open from disk: the class and the desk for the teacher, and one page for each submission that is safe to
//! send to its author.
//!
//! The class and the desk are one page, because browsers keep the storage of each file apart.

mod attention;
mod class;
mod commented;
mod evidence;
mod folder;
mod listing;
mod marking;
mod plot;
mod student;

use std::io;
use std::path::Path;

use askama::Template;
use rayon::prelude::*;

use super::diff::Side;
use super::feedback::{Block, Section};
use super::files::save;
use super::locale::Locale;
use super::visible::visible;
use crate::results::{Results, SubmissionResult, Verdict};

/// Writes a page in `students/` for each submission. `index.html`, `teacher/` and the pages of similar programs are for
/// the teacher alone.
pub fn html(results: &Results, locale: Locale, dir: &Path) -> io::Result<()> {
    folder::remove_outdated(results, dir)?;
    let for_students = || {
        results.for_each_student(|own, submission| {
            let path = dir.join(folder::page_path(submission));
            save(&path, |out| student_page(own, submission, locale, out))
        })
    };
    let for_teacher = || {
        results.submissions.par_iter().try_for_each(|submission| {
            let path = dir.join(folder::desk_path(submission));
            save(&path, |out| evidence::write(results, submission, locale, out))
        })
    };
    let (for_students, for_teacher) = rayon::join(for_students, for_teacher);
    for_students.and(for_teacher)?;
    super::copies::pages(results, locale, dir)?;
    save(&dir.join("index.html"), |out| class::Page::new(results, locale)?.write_into(out))
}

/// One self-contained page. `own` and `submission` come from [`Results::for_each_student`].
pub(super) fn student_page(
    own: &Results,
    submission: &SubmissionResult,
    locale: Locale,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    student::Page::new(own, submission, locale).write_into(out)
}

/// Why the marks on a page are not the whole grading, if they are not.
fn partial(results: &Results, l: Locale) -> Option<&'static str> {
    (results.setup.partial || results.setup.filtered).then(|| {
        l.pick(
            "Partial results: only some problems or cases were run, so these marks are not final.",
            "Resultados parciales: solo se ejecutaron algunos problemas o casos, así que estas notas no son finales.",
        )
    })
}

/// One section, as both kinds of page show it.
#[derive(Template)]
#[template(path = "section.html")]
struct Card<'a> {
    l: Locale,
    section: Section<'a>,
    /// Whether it starts unfolded.
    open: bool,
}

impl askama::filters::HtmlSafe for Card<'_> {}

/// A verdict's class in the style sheet.
fn verdict_class(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "ok",
        Verdict::WrongAnswer => "wa",
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => "lim",
        Verdict::RuntimeError | Verdict::CompileError => "err",
        Verdict::Missing | Verdict::GraderError | Verdict::Skipped => "none",
    }
}
