//! Decides what is said about a failed case whose input is too long to read.

use super::feedback::Section;
use super::locale::Locale;
use crate::results::{CaseInfo, Narrowed};

/// Adds the case's input: all of it, or else its path, size and first lines.
pub(super) fn input<'a>(section: Section<'a>, info: &CaseInfo, l: Locale) -> Section<'a> {
    match (&info.input, &info.long_input) {
        (Some(input), _) => section.quote(l.pick("input", "entrada"), input, l),
        (None, Some(long)) => {
            let (file, lines, size) = (&info.file, l.lines(long.lines), l.decimal(long.bytes));
            let place = tr!(
                l,
                "The input is {file}: {lines}, {size}.",
                "La entrada es {file}: {lines}, {size}."
            );
            section.text(place).quote(
                l.pick("its first lines", "sus primeras líneas"),
                &long.start,
                l,
            )
        }
        (None, None) => section,
    }
}

/// Adds the part of the input that shows the failure.
pub(super) fn narrowed<'a>(section: Section<'a>, narrowed: &Narrowed, l: Locale) -> Section<'a> {
    match narrowed {
        Narrowed::Line { number, text } => section
            .text(tr!(
                l,
                "The program prints that line when it reads line {number} of the input.",
                "El programa imprime esa línea al leer la línea {number} de la entrada."
            ))
            .quote(l.pick("that input line", "esa línea de la entrada"), text, l),
        Narrowed::Shrunk { input, expected, actual, minimal } => {
            let label = match minimal {
                true => l.pick(
                    "smallest input found that fails alike",
                    "menor entrada encontrada que falla igual",
                ),
                false => l.pick(
                    "a shorter input that fails alike",
                    "una entrada más corta que falla igual",
                ),
            };
            let mut section = section.quote(label, input, l);
            if let Some(expected) = expected {
                section = section
                    .quote(l.pick("expected output", "salida esperada"), expected, l)
                    .quote(l.pick("actual output", "salida obtenida"), actual, l);
            }
            // A draft may have done the cutting, and a reference answers invalid inputs too.
            section.text(l.pick(
                "It was cut from the case's input. Check that the statement allows it.",
                "Se obtuvo recortando la entrada del caso. Conviene comprobar que la letra la permite.",
            ))
        }
    }
}
