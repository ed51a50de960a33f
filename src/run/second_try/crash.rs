//! Finds the file and line of a crash in C or C++, with one run under the sanitizers.

use std::sync::Arc;

use crate::results::{CaseResult, Exit, Finding, FindingKind, Hint};
use crate::run::grader::Grader;
use crate::run::memory;
use crate::run::prepare::{PreparedCase, PreparedProblem};
use crate::toolchain::{Build, Variant};

/// What AddressSanitizer calls a crash whose cause it does not know.
const BARE_SIGNALS: [&str; 5] = ["SEGV", "FPE", "ABRT", "ILL", "BUS"];
/// Makes it report where an exception that nothing caught was thrown. That is no memory error, so it is off otherwise.
const REPORT_ABORT: &str =
    "\nextern \"C\" const char *__asan_default_options() { return \"handle_abort=1\"; }\n";

/// Adds the place to the first of `verdicts` that is a crash. A student can only be told about an open case, so
/// those come first.
pub(super) fn locate(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    build: &Build,
    cases: &[&PreparedCase<'_>],
    verdicts: &mut [CaseResult],
) -> Option<()> {
    let failures =
        cases.iter().zip(verdicts).filter_map(|(case, it)| Some((case, it.evidence.as_mut()?)));
    // A failed `assert` prints its own place, and a habit that was found is a better hint.
    let crashes = failures.filter(|(_, evidence)| {
        matches!(evidence.exit, Some(Exit::Signal(_)))
            && !evidence.stderr.contains("Assertion ")
            && !evidence.hints.iter().any(|hint| matches!(hint, Hint::Habit(_)))
    });
    let (case, evidence) = crashes.min_by_key(|(case, _)| case.info.hidden)?;
    if !grader.tools.languages.can_sanitize(&build.entry) {
        return None;
    }
    let mut build = build.with(Variant::Sanitized);
    if evidence.stderr.contains("terminate called") {
        *Arc::make_mut(&mut build.sources).files.get_mut(&build.entry)? += REPORT_ABORT;
    }
    let program = grader.tools.builder.build(&build).ok()?.ok()?;
    let findings = memory::findings(grader, problem, &program, &[case]).pop()?.ok()??;
    evidence.hints.push(Hint::CrashSite(cause(findings)?));
    Some(())
}

/// The finding that ended the run, in the most telling words that were used for its line.
fn cause(mut findings: Vec<Finding>) -> Option<Finding> {
    findings.retain(|it| it.kind != FindingKind::Leak && it.file.is_some());
    // AddressSanitizer stops at its first report, whose name is one word. UBSan goes on after its sentences.
    let last = findings.iter().find(|it| !it.what.contains(' ')).or(findings.first())?;
    let at_that_line = findings.iter().filter(|it| (&it.file, it.line) == (&last.file, last.line));
    let mut best = at_that_line.min_by_key(|it| BARE_SIGNALS.contains(&it.what.as_str()))?.clone();
    if BARE_SIGNALS.contains(&best.what.as_str()) {
        best.what.clear();
    }
    Some(best)
}
