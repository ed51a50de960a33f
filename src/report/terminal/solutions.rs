//! The part of `check` that shows the teacher's solutions: a table for each problem, and each wrong verdict in full.

use std::io;

use unicode_width::UnicodeWidthStr;

use crate::report::feedback::Section;
use crate::report::findings;
use crate::report::locale::Locale;
use crate::report::screen::{FAINT, PLAIN, STRONG, Screen, padding, style};
use crate::report::tone::Tone;
use crate::report::visible::visible;
use crate::results::{MissingCase, ProblemInfo, Results, SolutionResult, SolutionsCheck};
use crate::units::Bytes;

pub(super) fn solutions(results: &Results, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    for (info, problem) in results.submissions.iter().flat_map(|it| results.problems_of(it)) {
        let Some(check) = problem.solutions.as_deref() else { continue };
        if check.solutions.is_empty() && check.skipped.is_empty() {
            continue;
        }
        screen.line(&[(STRONG, &info.name), (PLAIN, ": "), (PLAIN, &l.time_limit_used(check))])?;
        table(info, check, screen)?;
        if let Some(advice) = check.advice() {
            let fits = advice.limit_ms == Some(check.time_ms);
            let colour = if fits { PLAIN } else { style(Tone::Open) };
            screen.paragraph((PLAIN, "  "), colour, &l.time_advice(advice, check.time_ms))?;
        }
        for alike in check.skipped.chunk_by(|a, b| a.why == b.why) {
            let names: Vec<_> = alike.iter().map(|it| it.name.as_str()).collect();
            let text = format!("{}: {}", l.skip(&alike[0].why), names.join(", "));
            screen.paragraph((PLAIN, "  "), style(Tone::Open), &text)?;
        }
        screen.blank()?;
        for solution in check.solutions.iter().filter(|it| !it.is_as_required()) {
            screen.section(&wrong_verdict(results, info, solution, l))?;
            screen.blank()?;
        }
    }
    Ok(())
}

fn table(info: &ProblemInfo, check: &SolutionsCheck, screen: &mut Screen) -> io::Result<()> {
    let l = screen.locale;
    let heads = [
        l.pick("solution", "solución"),
        l.pick("verdict", "veredicto"),
        l.pick("time", "tiempo"),
        l.pick("slowest case", "caso más lento"),
        l.pick("memory", "memoria"),
    ];
    let cells = |solution: &SolutionResult| {
        let [time, case, memory] = solution.usage.as_ref().map_or_else(Default::default, |usage| {
            let own = usage.slowest_case.strip_prefix(&format!("{}/", info.name));
            [
                l.timed(usage.time),
                visible(own.unwrap_or(&usage.slowest_case)).into_owned(),
                l.decimal(Bytes(usage.memory_kib.saturating_mul(1024))),
            ]
        });
        let verdict = l.verdict(solution.verdict).to_owned();
        [visible(&solution.name).into_owned(), verdict, time, case, memory]
    };
    let rows: Vec<_> =
        [heads.map(String::from)].into_iter().chain(check.solutions.iter().map(cells)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let line = |row: &[String; 5]| -> String {
        row.iter()
            .enumerate()
            .map(|(at, text)| text.clone() + &padding(text, width(at) + 2))
            .collect()
    };
    if !check.solutions.is_empty() {
        screen.line(&[(PLAIN, "    "), (FAINT, line(&rows[0]).trim_end())])?;
    }
    for (solution, row) in check.solutions.iter().zip(&rows[1..]) {
        let tone = if solution.is_as_required() { Tone::Good } else { Tone::Bad };
        screen.line(&[
            (PLAIN, "  "),
            (style(tone), tone.sign()),
            (PLAIN, " "),
            (PLAIN, &line(row)),
        ])?;
    }
    Ok(())
}

fn wrong_verdict<'a>(
    results: &Results,
    info: &ProblemInfo,
    solution: &'a SolutionResult,
    l: Locale,
) -> Section<'a> {
    let mut section = Section::new(Tone::Bad, &solution.file, l.wrong_verdict(solution));
    if !solution.message.is_empty() {
        section = section.quote(l.pick("message", "mensaje"), &solution.message, l);
    }
    if let Some(failure) = &solution.failure
        && let Some((evidence, case)) =
            failure.evidence.as_ref().zip(info.cases.iter().find(|it| it.name == failure.name))
    {
        section = section.evidence(evidence, case.compare, l);
    }
    section = section.texts(solution.missing.iter().map(|missing| l.missing_case(missing)));
    let id = match &solution.missing {
        Some(MissingCase::Failing(found)) => {
            section = section
                .quote(l.pick("input", "entrada"), &found.input, l)
                .quote(l.pick("expected output", "salida esperada"), &found.expected, l)
                .quote(l.pick("actual output", "salida obtenida"), &found.actual, l)
                .texts(l.search_basis(found.basis));
            found.id.as_deref()
        }
        Some(MissingCase::Slower { id, .. }) => id.as_deref(),
        _ => None,
    };
    section.blocks.extend(findings::saving(results, id, None, l));
    section
}
