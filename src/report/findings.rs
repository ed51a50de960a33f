//! Decides what is said about searches and measurements: for one program, and once for a whole class.

use super::feedback::{Block, Section};
use super::locale::Locale;
use super::tone::Tone;
use crate::results::{
    Counterexample, Dispute, Finding, Growth, MemoryError, ProblemInfo, ProblemResult, Results,
};

/// What `stress` and `scale` found in one program.
pub(super) fn of_program<'a>(
    info: &ProblemInfo,
    problem: &'a ProblemResult,
    l: Locale,
) -> Vec<Section<'a>> {
    let name = &problem.name;
    let searched = match (&problem.counterexample, problem.memory_error(), &problem.search) {
        (Some(found), ..) => Some(counterexample(info, name, found, l)),
        (None, Some(error), _) => Some(memory_error(name, error, l)),
        (None, None, Some(search)) => {
            let tone = if search.inputs > 0 { Tone::Good } else { Tone::Open };
            Some(
                Section::new(tone, name, l.clean_search(search))
                    .texts(l.search_basis(search.basis)),
            )
        }
        (None, None, None) => None,
    };
    searched.into_iter().chain(problem.growth.iter().map(|it| growth(name, it, l))).collect()
}

fn growth<'a>(name: &'a str, growth: &'a Growth, l: Locale) -> Section<'a> {
    let tone = match growth.within_bound {
        _ if growth.is_failure() || growth.stands_out() => Tone::Bad,
        Some(_) => Tone::Good,
        None => Tone::Open,
    };
    let mut section = Section::new(tone, name, l.growth(growth)).text(l.growth_call(growth));
    section = section.texts(growth.drafted.then(|| l.drafted().to_owned()));
    section.blocks.extend(growth.exponent.map(|_| Block::Plot(growth)));
    section
}

fn memory_error<'a>(name: &'a str, error: &MemoryError, l: Locale) -> Section<'a> {
    let title =
        l.pick("memory error on a generated input", "error de memoria con una entrada generada");
    let section =
        Section::new(Tone::Bad, name, title).quote(l.pick("input", "entrada"), &error.input, l);
    section.text(l.finding(&error.finding))
}

fn counterexample<'a>(
    info: &ProblemInfo,
    name: &'a str,
    found: &Counterexample,
    l: Locale,
) -> Section<'a> {
    let verdict = l.verdict(found.verdict);
    let title = tr!(l, "{verdict} on a generated input", "{verdict} con una entrada generada");
    let mut section = Section::new(Tone::Bad, name, title);
    if found.is_withheld() {
        return section;
    }
    let rule = info.cases.first().map(|case| case.compare).unwrap_or_default();
    section = input_and_answer(section, found, l)
        .quote(l.pick("actual output", "salida obtenida"), &found.actual, l)
        .evidence(&found.evidence, rule, l);
    if found.unstable {
        section.blocks.push(Block::Hint(tr!(
            l,
            "The program answers differently each time on this input. Look for a variable that is never set, or memory used after it is freed.",
            "El programa responde distinto cada vez con esta entrada. Conviene buscar una variable sin inicializar o memoria usada después de liberarla."
        )));
    }
    section.texts(l.search_basis(found.basis))
}

fn input_and_answer<'a>(section: Section<'a>, found: &Counterexample, l: Locale) -> Section<'a> {
    let label = match found.minimal {
        true => l.pick("smallest failing input found", "menor entrada con fallo encontrada"),
        false => l.pick("failing input", "entrada con fallo"),
    };
    let mut section = section.quote(label, &found.input, l);
    if let Some(votes) = found.votes {
        section =
            section.quote(l.pick("probable answer", "respuesta probable"), &found.expected, l);
        section = section.text(l.votes(votes));
    } else if found.has_answer() {
        section = section.quote(l.pick("expected output", "salida esperada"), &found.expected, l);
    }
    section.texts(found.truncated.then(|| {
        tr!(
            l,
            "These texts were cut for their length.",
            "Estos textos se recortaron por su longitud."
        )
    }))
}

/// Each distinct finding in a class, once, with the submissions that it is about.
pub(super) fn of_class(results: &Results, l: Locale) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    for (index, info) in results.problems.iter().enumerate() {
        let class = || results.submissions.iter().map(|it| (&*it.name, &it.problems[index]));
        let mut found: Vec<_> =
            class().filter_map(|(who, it)| Some((who, it.counterexample.as_ref()?))).collect();
        found.sort_by_key(|(_, it)| (it.input.len(), &it.input, it.group));
        for same_input in found.chunk_by(|(_, a), (_, b)| a.input == b.input) {
            sections.push(shared_input(results, &info.name, same_input, l));
        }
        for (who, problem) in class() {
            // What the cases show too is listed with the other memory errors.
            let is_new = |error: &&MemoryError| {
                let Finding { file, line, .. } = &error.finding;
                !problem.memory.iter().flatten().any(|it| (&it.file, &it.line) == (file, line))
            };
            let error =
                problem.memory_error().filter(is_new).map(|it| memory_error(&info.name, it, l));
            let slow = problem.growth.as_ref().filter(|it| it.is_finding());
            let slow = slow.map(|it| {
                Section::new(Tone::Bad, &info.name, l.growth(it)).text(l.growth_call(it))
            });
            for mut section in error.into_iter().chain(slow) {
                section.title = format!("{who}: {}", section.title);
                sections.push(section);
            }
        }
        sections.extend(disputes(results, info, l));
    }
    sections
}

/// One input, and how each group of submissions fails it.
fn shared_input<'a>(
    results: &Results,
    name: &'a str,
    found: &[(&str, &Counterexample)],
    l: Locale,
) -> Section<'a> {
    let first =
        found.iter().map(|(_, it)| *it).max_by_key(|it| it.minimal).expect("a chunk is not empty");
    let programs = l.count(
        found.len(),
        ["program fails", "programs fail"],
        ["programa falla", "programas fallan"],
    );
    let title = tr!(l, "{programs} this input", "{programs} con esta entrada");
    let mut section = input_and_answer(Section::new(Tone::Bad, name, title), first, l);
    for alike in found.chunk_by(|(_, a), (_, b)| a.group == b.group) {
        let (names, failure): (Vec<&str>, _) =
            (alike.iter().map(|(who, _)| *who).collect(), alike[0].1);
        section =
            section.text(format!("{}: {}", l.some_of(&names, 20), l.verdict(failure.verdict)));
        section = section.texts(failure.evidence.exit.iter().map(|exit| l.exit(exit)));
        if failure.evidence.difference.is_some() {
            section = section.quote(l.pick("actual output", "salida obtenida"), &failure.actual, l);
        }
    }
    section.blocks.extend(saving(results, first.id.as_deref(), first.saved.as_deref(), l));
    section
}

/// The inputs of one problem on which the class does not agree.
pub(super) fn disputes<'a>(
    results: &Results,
    info: &'a ProblemInfo,
    l: Locale,
) -> Vec<Section<'a>> {
    let dispute = |Dispute { input, sides }: &Dispute| {
        let title = l
            .pick("the class does not agree on this input", "la clase no coincide en esta entrada");
        let mut section = Section::new(Tone::Open, &info.name, title).text(l.pick(
            "The input may be invalid, the statement unclear, or the mistake common.",
            "Puede que la entrada no sea válida, que la letra no sea clara o que el error sea común.",
        ));
        section = section.quote(l.pick("input", "entrada"), input, l);
        for side in sides {
            let names = l.some_of(&side.submissions, 20);
            section = match (&side.output, side.verdict) {
                (Some(output), _) => {
                    section.text(names + ":").quote(l.pick("output", "salida"), output, l)
                }
                (None, verdict) => section.text(format!("{names}: {}", l.unfinished(verdict))),
            };
            section.blocks.extend(saving(results, side.id.as_deref(), None, l));
        }
        section
    };
    info.disputes.iter().map(dispute).collect()
}

/// Where a finding was saved, or else the command that saves it.
pub(super) fn saving(
    results: &Results,
    id: Option<&str>,
    saved: Option<&str>,
    l: Locale,
) -> Option<Block<'static>> {
    let label = l.pick("make it a case", "agregar como caso");
    let command = id.map(|id| Block::Command(label, super::commands::save(results, id)));
    saved.map(|path| Block::Command(l.pick("saved as", "guardada en"), path.to_owned())).or(command)
}
