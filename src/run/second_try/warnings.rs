//! Picks out the compiler's warnings that can explain a failure.

use std::collections::BTreeMap;

use crate::results::{CaseResult, Exit, SecondTry, Verdict, Warning};

/// The most that a student is shown.
const MOST: usize = 5;

/// How often a warning marks a real fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    Sure,
    /// Right programs often have it too.
    Doubtful,
}

/// Words of gcc and clang, how sure they are, and whether optimisation changes what such a program does.
const SIGNS: [(&str, Certainty, bool); 17] = [
    ("no return statement", Certainty::Sure, true),
    ("does not return a value [", Certainty::Sure, true),
    ("-Wreturn-type", Certainty::Doubtful, true),
    ("-Wuninitialized", Certainty::Sure, true),
    ("-Wmaybe-uninitialized", Certainty::Doubtful, true),
    ("-Wsometimes-uninitialized", Certainty::Doubtful, true),
    ("-Wreturn-local-addr", Certainty::Sure, true),
    ("-Wreturn-stack-address", Certainty::Sure, true),
    ("-Waggressive-loop-optimizations", Certainty::Sure, true),
    ("-Warray-bounds", Certainty::Doubtful, true),
    ("-Wstringop-overflow", Certainty::Doubtful, true),
    ("-Woverflow", Certainty::Sure, false),
    ("-Winteger-overflow", Certainty::Sure, false),
    ("-Wdiv-by-zero", Certainty::Sure, false),
    ("-Wdivision-by-zero", Certainty::Sure, false),
    ("-Wformat=", Certainty::Sure, false),
    ("-Wformat]", Certainty::Sure, false),
];

/// A warning about something that can make a program fail.
pub(super) struct Suspicious {
    warning: Warning,
    certainty: Certainty,
    pub depends_on_optimisation: bool,
}

/// Those of `lines`, such as `list.h:12:1: warning: …`, that are suspicious and are about one of `files`.
pub(super) fn parse(lines: &[String], files: &BTreeMap<String, String>) -> Vec<Suspicious> {
    let parse = |text: &String| {
        let (place, message) = text.split_once(": warning: ")?;
        let mut parts = place.rsplitn(3, ':').skip(1);
        let (line, path) = (parts.next()?.parse().ok()?, parts.next()?);
        let file = files.get_key_value(&without_dots(path))?.0.clone();
        // `main` may end without a `return`, and a `void main` has a hint of its own.
        let is_fault = |sign: &str| {
            message.contains(sign) && !message.contains("‘main’") && message.ends_with(']')
        };
        let &(_, certainty, depends_on_optimisation) =
            SIGNS.iter().find(|(sign, ..)| is_fault(sign))?;
        let warning = Warning { file, line, message: message.to_owned() };
        Some(Suspicious { warning, certainty, depends_on_optimisation })
    };
    lines.iter().filter_map(parse).collect()
}

/// `ej1/../tads/list.h` as `tads/list.h`.
fn without_dots(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." { _ = parts.pop() } else { parts.push(part) }
    }
    parts.join("/")
}

/// The warnings to show, the surest first. None if every failure has another explanation.
///
/// Students see them, so they are chosen by the results of the `open` cases, and only the verdicts of the `hidden`.
pub(super) fn that_explain(
    mut found: Vec<Suspicious>,
    open: &[&CaseResult],
    hidden: &[Verdict],
) -> Vec<Warning> {
    let mut unexplained = hidden.iter().any(|verdict| verdict.is_failure());
    let mut crashed = hidden.contains(&Verdict::RuntimeError);
    let mut needs_no_optimisation = false;
    for evidence in open.iter().filter_map(|case| case.evidence.as_ref()) {
        let tries = evidence.passes_with.first();
        unexplained |= tries.is_none_or(|tries| tries.contains(&SecondTry::CrashAfterAnswer));
        needs_no_optimisation |=
            tries.is_some_and(|tries| tries.contains(&SecondTry::Optimisation));
        crashed |= matches!(evidence.exit, Some(Exit::Signal(_)));
    }
    found.retain(|it| {
        needs_no_optimisation && it.depends_on_optimisation
            || unexplained
                && (it.certainty == Certainty::Sure || crashed && it.depends_on_optimisation)
    });
    found.sort_by_key(|it| it.certainty);
    let mut shown: Vec<Warning> = Vec::new();
    for Suspicious { warning, .. } in found {
        // A template's warning comes once for each type that it is used with.
        if !shown.iter().any(|it| (&it.file, it.line) == (&warning.file, warning.line)) {
            shown.push(warning);
        }
    }
    shown.truncate(MOST);
    shown
}
