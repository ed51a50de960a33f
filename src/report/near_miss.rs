//! What a student is told about the compiler's warnings and about near misses.

use super::feedback::{Block, Section};
use super::locale::Locale;
use super::tone::Tone;
use crate::results::{NearMiss, ProblemInfo, ProblemResult};

pub(super) fn sections<'a>(
    info: &ProblemInfo,
    problem: &'a ProblemResult,
    l: Locale,
) -> Vec<Section<'a>> {
    let mut sections = Vec::new();
    if !problem.warnings.is_empty() {
        let title = l.pick(
            "compiler warnings that may explain the failures",
            "avisos del compilador que pueden explicar los fallos",
        );
        let warnings = problem.warnings.iter();
        let texts = warnings.map(|it| format!("{}:{}: {}", it.file, it.line, it.message));
        sections.push(Section::new(Tone::Plain, &problem.name, title).texts(texts));
    }
    let misses = problem.near_misses(&info.rubric);
    sections.extend(misses.iter().map(|miss| near_miss(info, problem, miss, l)));
    if misses.iter().any(|miss| miss.forgiven > 0.0)
        && let points = info.forgiven_points(problem)
        && points > 0.0
        && let Some(last) = sections.pop()
    {
        let points = l.number(points);
        sections.push(last.text(tr!(
            l,
            "Points in the mark that come from near misses: {points}.",
            "Puntos de la nota que vienen de casos casi correctos: {points}."
        )));
    }
    sections
}

fn near_miss<'a>(
    info: &ProblemInfo,
    problem: &'a ProblemResult,
    miss: &NearMiss<'_>,
    l: Locale,
) -> Section<'a> {
    let title = tr!(l, "near miss: {}", "casi correcto: {}", l.tries(miss.tries));
    let mut section = Section::new(Tone::Plain, &problem.name, title);
    section.blocks.extend(miss.tries.iter().map(|it| Block::Hint(l.advice(*it).to_owned())));
    let cases = l.count(miss.cases.len(), ["more case", "more cases"], ["caso más", "casos más"]);
    // A student's results lack the near misses on hidden cases, so a score from them could be too low.
    let all_known =
        !info.pair(problem).any(|(info, case)| info.hidden && case.verdict.is_failure());
    section = section.text(match info.would_score(problem, miss.tries).filter(|_| all_known) {
        Some(score) => tr!(
            l,
            "With that fixed, it would pass {cases} and score {}.",
            "Con eso corregido, pasaría {cases} y obtendría {}.",
            l.out_of(Some(score), problem.max_score)
        ),
        None => {
            tr!(l, "With that fixed, it would pass {cases}.", "Con eso corregido, pasaría {cases}.")
        }
    });
    section.texts((miss.forgiven > 0.0).then(|| {
        tr!(
            l,
            "The course gives {} of the points that this costs.",
            "El curso otorga el {} de los puntos que esto cuesta.",
            l.share(miss.forgiven)
        )
    }))
}
