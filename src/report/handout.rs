//! The page that goes with the students' copy: how to test, and the rules of each problem.

use super::locale::Locale;
use super::markdown::text;
use super::visible::shell_word;
use super::words::language_name;
use crate::corpus::{Corpus, ProblemSpec};

/// The page, in Markdown. It is given the `copy`, so it can tell nothing that students do not have.
pub fn handout(copy: &Corpus, has_hidden_cases: bool, l: Locale) -> String {
    let mut parts = vec![
        tr!(l, "# Testing your programs", "# Cómo probar los programas"),
        tr!(
            l,
            "cotejo builds and runs your program as the teacher's grader will. Run it in this folder. On Windows, use WSL 2.",
            "cotejo compila y ejecuta el programa igual que el corrector del docente. Se usa desde esta carpeta. En Windows, dentro de WSL 2."
        ),
    ];
    let command = |line: String| format!("    cotejo {line}");
    if let Some(first) = copy.problems.first() {
        parts.push(command(format!("test {}", shell_word(&file_of(first)))));
    }
    parts.push(tr!(
        l,
        "Test the very zip that you will hand in. That checks every problem and every rule:",
        "Conviene probar el mismo zip que se va a entregar. Así se comprueban todos los problemas y todas las reglas:"
    ));
    parts.push(command(tr!(l, "test hand-in.zip", "test entrega.zip")));
    if let Some(spec) = copy.problems.iter().find(|it| it.kind.is_some() || it.input.is_some()) {
        parts.push(match spec.kind {
            Some(_) => tr!(
                l,
                "When every case passes, look for a small input that your program fails:",
                "Si pasan todos los casos, se puede buscar una entrada chica en la que el programa falle:"
            ),
            None => tr!(
                l,
                "When every case passes, look for an input on which your program crashes or hangs. This cannot tell a wrong answer. Check that the statement allows the input that it finds.",
                "Si pasan todos los casos, se puede buscar una entrada en la que el programa se caiga o no termine. Esto no detecta respuestas incorrectas. Hay que revisar que la letra permita la entrada encontrada."
            ),
        });
        parts.push(command(format!("stress {}", shell_word(&file_of(spec)))));
    }
    if has_hidden_cases {
        parts.push(tr!(
            l,
            "The teacher also has hidden cases, so your mark may differ from the one that you see here.",
            "El docente tiene además casos ocultos, así que la nota puede ser distinta de la que se ve aquí."
        ));
    }
    let rules = form(copy, l);
    if !rules.is_empty() {
        parts.extend([tr!(l, "## The hand-in", "## La entrega"), rules.join("\n")]);
    }
    parts.extend([tr!(l, "## The problems", "## Los problemas"), table(copy, l)]);
    parts.extend(copy.languages.iter().filter_map(|(name, spec)| {
        let (language, factor) = (text(language_name(name)), l.decimal(spec.time_factor?));
        Some(tr!(
            l,
            "For {language}, each time is multiplied by {factor}.",
            "Para {language}, cada tiempo se multiplica por {factor}."
        ))
    }));
    parts.join("\n\n") + "\n"
}

/// The name of a file that would be this problem's program.
fn file_of(spec: &ProblemSpec) -> String {
    let extension = match spec.languages.iter().flatten().next().map(String::as_str) {
        Some("python") => "py",
        Some("rust") => "rs",
        Some(same @ ("c" | "java")) => same,
        _ => "cpp",
    };
    match spec.entry.as_ref() {
        Some(entry) if entry.contains('.') => entry.clone(),
        entry => format!("{}.{extension}", entry.unwrap_or(&spec.name)),
    }
}

fn form(copy: &Corpus, l: Locale) -> Vec<String> {
    let Some(form) = &copy.defaults.form else { return Vec::new() };
    let files = form.files.iter().map(|files| {
        let files = text(&files.join(", "));
        tr!(
            l,
            "- It may hold only these files: {files}",
            "- Solo puede contener estos archivos: {files}"
        )
    });
    let top = form.programs_at_top.then(|| {
        tr!(
            l,
            "- Each program must be at its top, not in a folder.",
            "- Cada programa debe estar en la raíz, no en una carpeta."
        )
    });
    files.chain(top).collect()
}

fn table(copy: &Corpus, l: Locale) -> String {
    let head = l.pick(
        "| Problem | Time | Memory | Languages | Libraries |",
        "| Problema | Tiempo | Memoria | Lenguajes | Bibliotecas |",
    );
    let row = |spec: &ProblemSpec| {
        let languages = spec
            .languages
            .as_ref()
            .map(|all| all.iter().map(|it| language_name(it)).collect::<Vec<_>>().join(", "));
        let imports = spec.allowed_imports.as_ref().map(|all| match all.is_empty() {
            true => tr!(l, "none", "ninguna"),
            false => all.join(", "),
        });
        let cells = [
            spec.name.clone(),
            l.duration(spec.limits.time_ms as f64),
            l.decimal(spec.limits.memory),
            languages.unwrap_or_else(|| tr!(l, "any", "cualquiera")),
            imports.unwrap_or_else(|| tr!(l, "any", "cualquiera")),
        ];
        format!("| {} |", cells.map(|cell| text(&cell)).join(" | "))
    };
    let rows = copy.problems.iter().map(row);
    [head.to_owned(), "|---|---|---|---|---|".to_owned()]
        .into_iter()
        .chain(rows)
        .collect::<Vec<_>>()
        .join("\n")
}
