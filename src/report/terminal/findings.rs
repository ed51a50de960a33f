//! The view of `grade --deep`: a table of what the cases missed, and then each distinct finding once.

use std::io;

use super::table::{self, Column};
use crate::report::findings;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, style};
use crate::report::tone::Tone;
use crate::results::{ProblemResult, Results, SubmissionResult};

pub(super) fn findings(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    screen.line(&[(STRONG, l.pick("What the cases miss", "Lo que los casos no detectan"))])?;
    let rows = || results.submissions.iter();
    let names = Column::of_names(results, l, l.pick("findings", "hallazgos"));
    let columns = results.problems.iter().enumerate().map(|(index, info)| {
        let cells = rows().map(|submission| {
            let problem = &submission.problems[index];
            (if problem.has_finding() { style(Tone::Bad) } else { FAINT }, l.finding_cell(problem))
        });
        let count = rows().filter(|it| it.problems[index].has_finding()).count();
        Column::new(&info.name, cells, count.to_string())
    });
    let count = |it: &SubmissionResult| it.problems.iter().filter(|it| it.has_finding()).count();
    let all: usize = rows().map(count).sum();
    let totals =
        Column::new("total", rows().map(|it| (STRONG, count(it).to_string())), all.to_string());
    table::draw(names, columns.collect(), totals, &l.findings_legend(results), screen)?;

    for section in findings::of_class(results, l) {
        screen.section(&section)?;
        screen.blank()?;
    }
    let searches =
        rows().flat_map(|it| &it.problems).filter_map(|it: &ProblemResult| it.search.as_ref());
    let mut caveats: Vec<String> = searches.flat_map(|it| l.search_basis(it.basis)).collect();
    caveats.sort();
    caveats.dedup();
    if !caveats.is_empty() {
        caveats.push(tr!(
            l,
            "Such findings change no mark and reach no student until you make them a case.",
            "Esos hallazgos no cambian notas ni llegan a los estudiantes hasta que se agregan como caso."
        ));
        screen.paragraph((PLAIN, ""), FAINT, &caveats.join(" "))?;
        screen.blank()?;
    }
    Ok(())
}
