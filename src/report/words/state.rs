//! Which file was taken as the program, or why none was, in words.

use crate::report::locale::Locale;
use crate::results::{Decided, PossibleProgram, Uncertainty};

impl Locale {
    /// Why the mark waits, in a few words.
    pub(in crate::report) fn undecided(self, files: &[PossibleProgram]) -> &'static str {
        match files.first().map(|file| &file.why) {
            Some(Uncertainty::Candidate) | None => {
                self.pick("more than one program", "más de un programa")
            }
            Some(Uncertainty::Misnamed) => {
                self.pick("a program with another name", "un programa con otro nombre")
            }
            Some(Uncertainty::Unopened) => {
                self.pick("an archive does not open", "un archivo comprimido no se abre")
            }
            Some(Uncertainty::EarlierAttempt) => {
                self.pick("a file in an earlier attempt", "un archivo en un intento anterior")
            }
            Some(Uncertainty::LanguageNotAllowed(_)) => {
                self.pick("a language that is not allowed", "un lenguaje no permitido")
            }
            Some(_) => self.pick("a source that was not run", "un archivo fuente sin ejecutar"),
        }
    }

    /// The file, with its score or the reason that it has none.
    pub(in crate::report) fn possible_program(self, possible: &PossibleProgram) -> String {
        let fate = match (&possible.result, &possible.why) {
            (Some(result), _) => {
                let mark = self.standing(result.score, result.max_score, result.pending);
                match result.nearly_passed() {
                    0 => tr!(self, "would score {mark}", "obtendría {mark}"),
                    count => {
                        let cases = self.count(count, ["case", "cases"], ["caso", "casos"]);
                        tr!(
                            self,
                            "would score {mark}, with a near miss on {cases}",
                            "obtendría {mark}, y casi pasa {cases}"
                        )
                    }
                }
            }
            (None, Uncertainty::Candidate | Uncertainty::Misnamed) => {
                tr!(self, "was not tried", "no se probó")
            }
            (None, Uncertainty::Unopened) => {
                tr!(self, "is damaged or encrypted", "está dañado o tiene contraseña")
            }
            (None, Uncertainty::EarlierAttempt) => {
                tr!(self, "is only in an earlier attempt", "solo está en un intento anterior")
            }
            (None, Uncertainty::Notebook) => tr!(
                self,
                "is a notebook, which cotejo does not run",
                "es un notebook, y cotejo no los ejecuta"
            ),
            (None, Uncertainty::TextFile) => tr!(
                self,
                "is a source that was saved as a text file",
                "es un archivo fuente guardado como texto"
            ),
            (None, Uncertainty::OtherExtension) => tr!(
                self,
                "has the problem's name, but not the extension of a program",
                "tiene el nombre del problema, pero no la extensión de un programa"
            ),
            (None, Uncertainty::LanguageNotSetUp(language)) => tr!(
                self,
                "is in {language}, which is not set up for this course",
                "está en {language}, que no está configurado en este curso"
            ),
            (None, Uncertainty::LanguageNotAllowed(language)) => tr!(
                self,
                "is in {}, which the course does not allow",
                "está en {}, que el curso no permite",
                super::language_name(language)
            ),
            (None, Uncertainty::NeedsNewer(version)) => {
                tr!(self, "needs {version} or later", "necesita {version} o posterior")
            }
        };
        format!("{} {fate}", possible.file)
    }

    /// How a doubt between `file` and `others` was settled.
    pub(super) fn chosen(self, file: &str, others: &[String], by: Decided) -> String {
        let others = self.some_of(others, 5);
        match by {
            Decided::SameScore => tr!(
                self,
                "{file} was judged. The score is the same with {others}.",
                "Se evaluó {file}. La nota es la misma con {others}."
            ),
            Decided::OnlyOnePasses => tr!(
                self,
                "{file} was judged, because no case passes with {others}.",
                "Se evaluó {file}, porque con {others} no pasa ningún caso."
            ),
        }
    }
}
