//! Why something failed, in words.

use super::place;
use crate::compare::{Clue, Spacing};
use crate::report::locale::Locale;
use crate::results::{Exit, Finding, FindingKind, Hint, Note, Trouble};

impl Locale {
    pub(in crate::report) fn hint(self, hint: &Hint) -> String {
        match hint {
            Hint::Output(clue) => self.clue(clue),
            Hint::OtherAnswers => tr!(
                self,
                "The expected output is one right answer. Others may be right too, but this one is not.",
                "La salida esperada es una respuesta correcta. Puede haber otras, pero esta no lo es."
            ),
            Hint::TruncatedMean => tr!(
                self,
                "A mean was truncated instead of rounded. Integer division drops the decimals.",
                "Un promedio se truncó en vez de redondearse. La división entera descarta los decimales."
            ),
            Hint::RightThenCrash => tr!(
                self,
                "The output was right, and the program failed afterwards. Look at what runs after the last print, and at the exit status.",
                "La salida era correcta y el programa falló después. Conviene revisar lo que se ejecuta después de la última impresión y el código de salida."
            ),
            Hint::ReadPastEnd => tr!(
                self,
                "The output was right, and then the program read past the end of the input. Remove any last read that waits for a key.",
                "La salida era correcta y después el programa leyó más allá del final de la entrada. Hay que quitar la última lectura, que espera una tecla."
            ),
            Hint::CrashSite(finding) => {
                tr!(self, "Where it went wrong: {}.", "Dónde falló: {}.", self.finding(finding))
            }
            Hint::Habit(habit) => self.habit(habit),
            Hint::StackOverflow => tr!(
                self,
                "The stack overflowed: a recursion never ends, or goes too deep.",
                "Se desbordó la pila: una recursión no termina o es demasiado profunda."
            ),
            Hint::Idle => tr!(
                self,
                "The program was waiting, not computing: it may be sleeping or deadlocked.",
                "El programa estaba esperando, no calculando: puede estar dormido o bloqueado."
            ),
            Hint::StderrFlood => tr!(
                self,
                "It wrote too much to standard error. Remove the debugging messages.",
                "Escribió demasiado en la salida de error. Hay que quitar los mensajes de depuración."
            ),
            Hint::DiskFull => tr!(
                self,
                "The files that it wrote passed the disk limit.",
                "Los archivos que escribió superaron el límite de disco."
            ),
            Hint::Unrepeatable => tr!(
                self,
                "The output changes from one run to the next on the same input. Look for random numbers, the clock, threads, or the order of a hash table.",
                "La salida cambia de una ejecución a otra con la misma entrada. Conviene revisar los números aleatorios, el reloj, los hilos o el orden de una tabla de hash."
            ),
            Hint::TooManyThreads => {
                tr!(self, "It started too many threads.", "Creó demasiados hilos.")
            }
            Hint::MissingHeader(header) => tr!(
                self,
                "Add #include <{}>. Some compilers bring it in unasked; this one does not.",
                "Falta #include <{}>. Algunos compiladores lo incluyen por su cuenta; este no.",
                header.trim_matches(['<', '>'])
            ),
            Hint::BuildLimit => tr!(
                self,
                "The build passed its time or memory limit.",
                "La compilación superó su límite de tiempo o de memoria."
            ),
            Hint::SnapshotDrift => tr!(
                self,
                "The output is not the snapshot's. If it is right, accept it with --update.",
                "La salida no coincide con la instantánea. Si es correcta, se acepta con --update."
            ),
            Hint::NoSnapshot => tr!(
                self,
                "The case has no answer and no snapshot. Write one with --update.",
                "El caso no tiene respuesta ni instantánea. Se crea una con --update."
            ),
        }
    }

    fn clue(self, clue: &Clue) -> String {
        match clue {
            Clue::NoOutput => tr!(
                self,
                "Nothing was printed. A program must read standard input and write standard output.",
                "No se imprimió nada. El programa debe leer la entrada estándar y escribir en la salida estándar."
            ),
            Clue::OnlySpacing(spacing) => tr!(
                self,
                "Only the spacing differs: {}.",
                "Solo difiere el espaciado: {}.",
                self.spacing(*spacing)
            ),
            Clue::OnlyLetterCase => {
                tr!(self, "Only letter case differs.", "Solo difieren las mayúsculas y minúsculas.")
            }
            Clue::Reordered => tr!(
                self,
                "These are the right lines in another order. Look at how ties are broken.",
                "Son las líneas correctas en otro orden. Conviene revisar cómo se resuelven los empates."
            ),
            Clue::StopsEarly { missing } => tr!(
                self,
                "The output is right as far as it goes, but stops early by {}.",
                "La salida es correcta hasta donde llega, pero termina {} antes.",
                self.lines(*missing)
            ),
            Clue::ExtraOutput { extra } => tr!(
                self,
                "The whole answer is there, and then {} too many.",
                "La respuesta está completa, pero después hay {} de más.",
                self.lines(*extra)
            ),
            Clue::Prompt(prompt) => tr!(
                self,
                "The answer comes after “{prompt}”, which looks like a prompt. Print only the answer.",
                "La respuesta viene después de «{prompt}», que parece un mensaje para el usuario. Hay que imprimir solo la respuesta."
            ),
            Clue::Overflow { expected, actual } => tr!(
                self,
                "Probably an overflow: {expected} becomes {actual} in an integer that is too small. Use a wider type.",
                "Parece un desbordamiento: {expected} se convierte en {actual} en un entero demasiado pequeño. Hace falta un tipo más grande."
            ),
            Clue::NotText => tr!(
                self,
                "The output has bytes that are not text, perhaps from memory that was never set.",
                "La salida tiene bytes que no son texto, quizá de memoria sin inicializar."
            ),
        }
    }

    fn spacing(self, spacing: Spacing) -> &'static str {
        match spacing {
            Spacing::LeadingSpace => {
                self.pick("a line starts with a space", "una línea empieza con un espacio")
            }
            Spacing::Tab => self.pick(
                "a tab stands for a space, or the reverse",
                "hay un tabulador en lugar de un espacio, o al revés",
            ),
            Spacing::NoBreakSpace => self.pick(
                "there is a no-break space or another invisible character",
                "hay un espacio de no separación u otro carácter invisible",
            ),
            Spacing::LineBreak => self.pick(
                "a line break is extra, missing or misplaced",
                "sobra o falta un salto de línea",
            ),
            Spacing::Spaces => {
                self.pick("there are too many or too few spaces", "sobran o faltan espacios")
            }
        }
    }

    pub(in crate::report) fn exit(self, exit: &Exit) -> String {
        let signal = match exit {
            Exit::Status(status) => {
                return tr!(
                    self,
                    "It exited with status {status}.",
                    "Terminó con código {status}."
                );
            }
            Exit::Signal(signal) => signal.as_str(),
        };
        let meaning = match signal {
            "SIGSEGV" | "SIGBUS" => self.pick(
                ": it used memory that is not its own",
                ": accedió a memoria que no le pertenece",
            ),
            "SIGABRT" => self.pick(
                ": a failed assert, an uncaught exception or a bad free",
                ": un assert fallido, una excepción sin capturar o una liberación inválida",
            ),
            "SIGFPE" => {
                self.pick(": usually a division by zero", ": suele ser una división entre cero")
            }
            _ => "",
        };
        tr!(self, "It was ended by {signal}{meaning}.", "Terminó por la señal {signal}{meaning}.")
    }

    pub(in crate::report) fn note(self, note: &Note) -> String {
        match note {
            Note::Include { file, line, written, found } => tr!(
                self,
                "{file}:{line}: the include \"{written}\" was read as \"{found}\".",
                "{file}:{line}: el include \"{written}\" se leyó como \"{found}\"."
            ),
            Note::Chosen { file, others, by } => self.chosen(file, others, *by),
            Note::LeftOut(files) => {
                tr!(self, "It was built without {}.", "Se compiló sin {}.", files.join(", "))
            }
            Note::Linked(files) => {
                tr!(self, "It was linked with {}.", "Se enlazó con {}.", files.join(", "))
            }
        }
    }

    pub(in crate::report) fn trouble(self, trouble: &Trouble) -> String {
        match self {
            Self::En => trouble.to_string(),
            Self::Es => match trouble {
                Trouble::Damaged(why) => format!("el archivo comprimido está dañado: {why}"),
                Trouble::Encrypted => "el archivo comprimido tiene contraseña".to_owned(),
                Trouble::UnsafePath(entry) => {
                    format!("la entrada {entry} apunta fuera del archivo comprimido")
                }
                Trouble::Link(entry) => format!("{entry} es un enlace o un archivo especial"),
                Trouble::TooLarge(size) => {
                    format!("descomprimido ocupa más de {}", self.decimal(size))
                }
                Trouble::TooManyEntries(most) => format!("tiene más de {most} archivos"),
                Trouble::TooDeep(most) => {
                    format!("tiene más de {most} niveles de archivos comprimidos")
                }
                Trouble::NeedsBsdtar(file) => {
                    format!("{file} requiere bsdtar: hay que instalar libarchive-tools")
                }
                Trouble::Unreadable(why) => format!("no se puede leer: {why}"),
            },
        }
    }

    pub(in crate::report) fn finding_kind(self, kind: FindingKind) -> &'static str {
        match kind {
            FindingKind::Leak => self.pick("memory leak", "fuga de memoria"),
            FindingKind::InvalidAccess => {
                self.pick("invalid memory access", "acceso inválido a memoria")
            }
            FindingKind::Undefined => self.pick("undefined behaviour", "comportamiento indefinido"),
            FindingKind::ForbiddenImport => {
                self.pick("forbidden import", "biblioteca no permitida")
            }
        }
    }

    pub(in crate::report) fn finding(self, finding: &Finding) -> String {
        let mut text =
            place(finding.file.as_deref(), finding.line).map_or(String::new(), |p| p + ": ");
        text += self.finding_kind(finding.kind);
        if !finding.what.is_empty() {
            text += &format!(" ({})", finding.what);
        }
        if let Some(name) = &finding.name {
            text += &tr!(self, ", which provides {name}", ", de donde viene {name}");
        }
        if let Some(case) = &finding.case {
            text += &tr!(self, ", on {case}", ", en {case}");
        }
        text
    }
}
