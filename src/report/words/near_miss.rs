//! Second tries and the habits behind them, in words.

use crate::report::locale::Locale;
use crate::results::{Habit, SecondTry};

impl Locale {
    /// What is wrong, in a few words, and what the student should do about it.
    fn second_try(self, second_try: SecondTry) -> [&'static str; 2] {
        let [en, es] = match second_try {
            SecondTry::Spacing => [
                ["spacing", "Print spaces and line breaks exactly as the statement shows them."],
                [
                    "espaciado",
                    "Hay que imprimir los espacios y los saltos de línea tal como los muestra el enunciado.",
                ],
            ],
            SecondTry::LetterCase => [
                ["letter case", "Print capitals and small letters as the statement shows them."],
                [
                    "mayúsculas y minúsculas",
                    "Hay que imprimir las mayúsculas y las minúsculas tal como las muestra el enunciado.",
                ],
            ],
            SecondTry::Prompts => [
                [
                    "prompts",
                    "Print only the answer. Text such as “Enter a number” counts as output.",
                ],
                [
                    "mensajes para el usuario",
                    "Hay que imprimir solo la respuesta. Un texto como «Ingrese un número» cuenta como salida.",
                ],
            ],
            SecondTry::CrashAfterAnswer => [
                [
                    "a crash after the answer",
                    "After it prints the answer, the program must end normally, with status 0.",
                ],
                [
                    "un fallo después de la respuesta",
                    "Después de imprimir la respuesta, el programa debe terminar normalmente, con código 0.",
                ],
            ],
            SecondTry::MissingHeader => [
                [
                    "a missing header",
                    "Include the standard header of every name that the program uses.",
                ],
                [
                    "falta una cabecera",
                    "Hay que incluir la cabecera estándar de cada nombre que usa el programa.",
                ],
            ],
            SecondTry::Windows => [
                [
                    "code for Windows only",
                    "The program relies on Windows. Use only the standard language and its library.",
                ],
                [
                    "código solo para Windows",
                    "El programa depende de Windows. Hay que usar solo el lenguaje estándar y su biblioteca.",
                ],
            ],
            SecondTry::Dialect => [
                [
                    "another dialect",
                    "The program is written in another version of the language. Build it with the course's flags.",
                ],
                [
                    "otro dialecto",
                    "El programa está escrito en otra versión del lenguaje. Conviene compilarlo con las opciones del curso.",
                ],
            ],
            SecondTry::Optimisation => [
                [
                    "fails when optimised",
                    "The program works only without optimisation, so it has undefined behaviour. Look for a missing return, a variable with no value, an overflow or an index out of range. Build it with -O2 -Wall.",
                ],
                [
                    "falla al optimizar",
                    "El programa solo funciona sin optimización, así que tiene comportamiento indefinido. Conviene buscar un return que falta, una variable sin valor, un desbordamiento o un índice fuera de rango, y compilar con -O2 -Wall.",
                ],
            ],
            SecondTry::TypedInput => [
                [
                    "works only with typed input",
                    "The program works when a person types at a console. Here the input and the output are files. Try it with < input.txt > output.txt.",
                ],
                [
                    "solo funciona con entrada por teclado",
                    "El programa funciona cuando una persona escribe en la consola. Aquí la entrada y la salida son archivos. Conviene probarlo con < entrada.txt > salida.txt.",
                ],
            ],
        };
        [0, 1].map(|part| self.pick(en[part], es[part]))
    }

    /// `spacing + prompts`.
    pub(in crate::report) fn tries(self, tries: &[SecondTry]) -> String {
        tries.iter().map(|it| self.second_try(*it)[0]).collect::<Vec<_>>().join(" + ")
    }

    pub(in crate::report) fn advice(self, second_try: SecondTry) -> &'static str {
        self.second_try(second_try)[1]
    }

    /// `80%`.
    pub(in crate::report) fn share(self, share: f64) -> String {
        tr!(self, "{}%", "{} %", self.number(share * 100.0))
    }

    pub(super) fn habit(self, habit: &Habit) -> String {
        match habit {
            Habit::WindowsHeader(header) => tr!(
                self,
                "The header {header} exists only on Windows. Remove it, and what you use from it.",
                "La cabecera {header} solo existe en Windows. Hay que quitarla, junto con lo que se usa de ella."
            ),
            Habit::WindowsName(name) => tr!(
                self,
                "{name} is not in today's standard library. Use what the standard has in its place.",
                "{name} no está en la biblioteca estándar actual. Hay que usar su equivalente estándar."
            ),
            Habit::VoidMain => tr!(
                self,
                "Write int main, not void main. The value that main returns says whether the program failed.",
                "Hay que escribir int main, no void main. El valor que devuelve main indica si el programa falló."
            ),
            Habit::I64Format => tr!(
                self,
                "%I64d works only on Windows. Use %lld.",
                "%I64d solo funciona en Windows. Hay que usar %lld."
            ),
            Habit::FlushStdin => tr!(
                self,
                "fflush(stdin) does not drop the rest of the line here. To skip a line end, put a space before %c in scanf.",
                "Aquí fflush(stdin) no descarta el resto de la línea. Para saltar un fin de línea, se pone un espacio antes de %c en scanf."
            ),
            Habit::OneByteLetters => tr!(
                self,
                "Text here is UTF-8, in which a letter such as ñ takes two bytes. The program counts on one.",
                "Aquí el texto es UTF-8, donde una letra como ñ ocupa dos bytes. El programa supone que ocupa uno."
            ),
            Habit::Standard(standard) => tr!(
                self,
                "It builds as {standard}, which is not the standard that the course uses.",
                "Compila como {standard}, que no es el estándar que usa el curso."
            ),
            Habit::CppInCFile => tr!(
                self,
                "This is C++ in a file that ends in .c. Rename it to end in .cpp.",
                "Es código C++ en un archivo que termina en .c. Su nombre debe terminar en .cpp."
            ),
            Habit::NonStandard => tr!(
                self,
                "Some compilers accept this code, but it is not standard C++.",
                "Algunos compiladores aceptan este código, pero no es C++ estándar."
            ),
            Habit::SeveralReaders => tr!(
                self,
                "Use one Scanner or reader for the whole program. The first one reads ahead, and takes the input of the others.",
                "Hay que usar un solo Scanner o lector en todo el programa. El primero lee por adelantado y se queda con la entrada de los demás."
            ),
            Habit::UnsyncedStreams => tr!(
                self,
                "After sync_with_stdio(false), do not mix cin and cout with scanf and printf. Their text gets out of order.",
                "Después de sync_with_stdio(false), no hay que mezclar cin y cout con scanf y printf. Su texto se desordena."
            ),
        }
    }
}
