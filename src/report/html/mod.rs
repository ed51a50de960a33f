//! Static pages: the class for the teacher, and one page for each submission that is safe to send to its author.

mod class;
mod plot;
mod student;

use std::io;
use std::path::Path;

use askama::Template;

use super::diff::Side;
use super::feedback::{Block, Section};
use super::files::save;
use super::locale::Locale;
use super::visible::visible;
use crate::results::{Results, SubmissionResult, Verdict};

/// Writes `index.html` and the pages of similar programs, which are for the teacher alone, and a page in `students/` for each submission.
pub fn html(results: &Results, locale: Locale, dir: &Path) -> io::Result<()> {
    results.for_each_student(|own, submission| {
        save(&dir.join(page_path(submission)), |out| student_page(own, submission, locale, out))
    })?;
    super::copies::pages(results, locale, dir)?;
    save(&dir.join("index.html"), |out| class::Page::new(results, locale).write_into(out))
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

/// A path that is safe on any system and in a link. The hash keeps namesakes apart, and
/// means that a typing slip does not open a classmate's page.
fn page_path(submission: &SubmissionResult) -> String {
    let words = crate::results::sheet::fold(&submission.name);
    let slug: String =
        words.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).take(40).collect();
    let slug = slug.trim_matches('-');
    let hash = blake3::hash(submission.name.as_bytes()).to_hex();
    format!("students/{}-{}.html", if slug.is_empty() { "x" } else { slug }, &hash[..12])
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
