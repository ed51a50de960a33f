//! The views of `check` and `test`: each failure in full.

use std::io;

use super::{commands, notices, rerun, solutions, summary};
use crate::report::feedback;
use crate::report::scorecard::scorecard;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, style};
use crate::report::tone::Tone;
use crate::results::{CaseInfo, ProblemInfo, ProblemResult, Results, SubmissionResult, Verdict};
use crate::units::Bytes;

pub(super) fn check(results: &Results, verbose: bool, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    let mut skipped = Vec::new();
    for (info, problem) in results.submissions.iter().flat_map(|s| results.problems_to_tell(s)) {
        let command = |case: &CaseInfo| commands::check(results, case);
        failures(info, problem, verbose, &command, screen)?;
        if problem.cases.iter().any(|case| case.verdict == Verdict::Skipped) {
            skipped.push(&problem.name);
        }
    }
    solutions::solutions(results, screen)?;
    notices(results, screen)?;
    if !skipped.is_empty() {
        let text = tr!(
            l,
            "Skipped, with no reference to check them: the cases of {}. Give a problem a `kind` or a `reference` in cotejo.toml.",
            "Se omitieron, por no tener solución de referencia, los casos de {}. Se indica con `kind` o `reference` en cotejo.toml.",
            l.some_of(&skipped, 10)
        );
        screen.paragraph((PLAIN, ""), style(Tone::Open), &text)?;
    }
    summary(results, screen)
}

pub(super) fn test(results: &Results, verbose: bool, screen: &mut Screen) -> io::Result<()> {
    for submission in &results.submissions {
        if results.submissions.len() > 1 {
            screen.line(&[(FAINT, "── "), (STRONG, &submission.name)])?;
        }
        details(results, submission, verbose, screen)?;
        scorecard(results, submission, screen)?;
        screen.blank()?;
    }
    notices(results, screen)?;
    summary(results, screen)
}

/// Every failure and finding of one submission.
pub(super) fn details(
    results: &Results,
    submission: &SubmissionResult,
    verbose: bool,
    screen: &mut Screen,
) -> io::Result<()> {
    if let Some(section) = feedback::unusable(submission, screen.locale) {
        return screen.section(&section);
    }
    // Beside programs that were found, the scorecard says enough about those that were not.
    let found_any = !submission.problems.iter().all(ProblemResult::is_missing);
    for (info, problem) in results.problems_to_tell(submission) {
        if !(found_any && problem.is_missing()) {
            let command = |case: &CaseInfo| commands::case(results, submission, problem, case);
            failures(info, problem, verbose, &command, screen)?;
        }
    }
    if let Some(section) = feedback::remarks(submission, screen.locale) {
        screen.section(&section)?;
        screen.blank()?;
    }
    Ok(())
}

fn failures(
    info: &ProblemInfo,
    problem: &ProblemResult,
    verbose: bool,
    command: &dyn Fn(&CaseInfo) -> String,
    screen: &mut Screen,
) -> io::Result<()> {
    let l = screen.locale;
    for case in problem.cases.iter().filter(|case| verbose && !case.verdict.is_failure()) {
        let mut title = l.verdict(case.verdict).to_owned();
        if case.memory_kib > 0 {
            let memory = l.decimal(Bytes(case.memory_kib.saturating_mul(1024)));
            title += &format!(" ({}; {memory})", l.duration(case.cpu_ms));
        }
        screen.heading(Tone::of(case.verdict), &case.name, &title)?;
    }
    if let Some(section) = feedback::obstacle(problem, l) {
        screen.section(&section)?;
        screen.blank()?;
    }
    for (info, case) in feedback::failed_cases(info, problem) {
        screen.section(&feedback::case(info, case, l))?;
        if !info.file.is_empty() {
            rerun(&command(info), screen)?;
        }
        screen.blank()?;
    }
    for section in feedback::measurements(info, problem, l) {
        screen.section(&section)?;
        screen.blank()?;
    }
    Ok(())
}
