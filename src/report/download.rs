//! Tells the teacher that a class looks like the download of a course site that cotejo does not know.

use super::locale::Locale;
use crate::sites::Unknown;

/// What was seen, and what to do about it.
pub fn unknown_download(unknown: &Unknown, l: Locale) -> String {
    let seen = match unknown {
        Unknown::Attempts(one, other) | Unknown::Header(one, other) => tr!(
            l,
            "`{one}` and `{other}` seem to be one student's, and would be graded as two students.",
            "`{one}` y `{other}` parecen de un mismo estudiante, y se corregirían como dos."
        ),
        Unknown::Nested(folder) => tr!(
            l,
            "`{folder}` holds a whole download, and would be graded as one student. Grade that folder by itself.",
            "`{folder}` contiene una descarga entera, y se corregiría como un solo estudiante. Conviene corregir esa carpeta por separado."
        ),
        Unknown::Dated(name) | Unknown::RepeatedFiles(name) => tr!(
            l,
            "Each entry, such as `{name}`, is graded as a student of its own. Check the rows before using the marks.",
            "Cada elemento, como `{name}`, se corrige como un estudiante distinto. Conviene revisar las filas antes de usar las notas."
        ),
    };
    tr!(
        l,
        "this class looks like a download that cotejo does not know.\n{seen}\nPut each student's files in a folder of their own, or add --as-listed if every entry really is one student.",
        "esta clase parece una descarga que cotejo no conoce.\n{seen}\nHay que poner los archivos de cada estudiante en su propia carpeta, o agregar --as-listed si cada elemento es de verdad un estudiante."
    )
}
