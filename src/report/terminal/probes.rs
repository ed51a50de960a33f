//! The views of `stress` and `scale`: what was found for each program.

use std::io;

use super::{commands, notices, rerun, summary};
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, style};
use crate::report::tone::Tone;
use crate::report::{feedback, findings};
use crate::results::{Counterexample, ProblemResult, Results, SubmissionResult};

pub(super) fn probes(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    for submission in &results.submissions {
        if results.submissions.len() > 1 {
            screen.line(&[(FAINT, "── "), (STRONG, &submission.name)])?;
        }
        feedback::unusable(submission, l).iter().try_for_each(|it| screen.section(it))?;
        for (info, problem) in results.problems_to_tell(submission) {
            feedback::problem(info, problem, l).try_for_each(|it| screen.section(&it))?;
            if let Some(found) = &problem.counterexample {
                origin(results, submission, problem, found, screen)?;
            }
        }
        screen.blank()?;
    }
    groups(results, screen)?;
    for section in results.problems.iter().flat_map(|info| findings::disputes(results, info, l)) {
        screen.section(&section)?;
        screen.blank()?;
    }
    notices(results, screen)?;
    summary(results, screen)
}

/// Where a counterexample came from, and how to get it again.
fn origin(
    results: &Results,
    submission: &SubmissionResult,
    problem: &ProblemResult,
    found: &Counterexample,
    screen: &mut Screen,
) -> io::Result<()> {
    let l = screen.locale;
    let Counterexample { profile, size, seed, .. } = found;
    let mut text = tr!(
        l,
        "  shrunk from size {size}, seed {seed}",
        "  reducida desde tamaño {size}, semilla {seed}"
    );
    if !profile.is_empty() {
        text += &tr!(l, ", profile {profile}", ", perfil {profile}");
    }
    screen.line(&[(FAINT, &text)])?;
    if let Some(saved) = &found.saved {
        screen.line(&[(FAINT, l.pick("  saved as: ", "  guardada en: ")), (PLAIN, saved)])?;
    }
    if let Some(id) = found.id.as_ref().filter(|_| found.saved.is_none()) {
        let label = l.pick("  make it a case: ", "  agregar como caso: ");
        screen.line(&[(FAINT, label), (PLAIN, &commands::save(results, id))])?;
    }
    // One program alone could not repeat the class's vote.
    problem.search.iter().filter(|_| found.votes.is_none()).try_for_each(|search| {
        let command = commands::stress(results, submission, problem);
        let seconds = results.setup.seconds.map_or(String::new(), |it| format!(" --seconds {it}"));
        rerun(&format!("{command} --seed {}{seconds}", search.seed), screen)
    })
}

fn groups(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    let groups = results.failing_alike();
    for (problem, names) in &groups {
        screen.paragraph(
            (style(Tone::Open), "! "),
            style(Tone::Open).bold(),
            &l.alike(problem, names.len()),
        )?;
        screen.paragraph((PLAIN, "  "), PLAIN, &names.join(", "))?;
    }
    if groups.is_empty() { Ok(()) } else { screen.blank() }
}
