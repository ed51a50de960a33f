//! Tells from its name that a file holds a program which cotejo cannot run.

use crate::results::Uncertainty;
use crate::submission::{paths, scan};

/// The languages that students use and that cotejo does not have built in, with their extensions.
const OTHER_LANGUAGES: &str = "Ada:adb Assembly:asm C#:cs Clojure:clj Dart:dart Elixir:ex,exs Erlang:erl F#:fs \
    Fortran:f90,f95 Go:go Groovy:groovy Haskell:hs JavaScript:js,mjs Julia:jl Kotlin:kt,kts Lisp:lisp Lua:lua \
    MATLAB:m Nim:nim OCaml:ml Pascal:pas Perl:pl PHP:php PSeInt:psc R:r Racket:rkt Ruby:rb Scala:scala Scheme:scm \
    Swift:swift TypeScript:ts VB.NET:vb Zig:zig";

/// Why `file`, which is in no language that is set up, cannot be run. `None` if it is no program.
pub fn why_unrunnable(file: &str) -> Option<Uncertainty> {
    // Doxygen and javadoc write scripts beside their pages.
    let is_generated = paths::parts(paths::folder(file))
        .any(|folder| matches!(&*paths::fold(folder), "html" | "doc" | "docs" | "javadoc"));
    match &*paths::extension(file) {
        "ipynb" | "rmd" | "qmd" => Some(Uncertainty::Notebook),
        "txt" if scan::language(paths::stem(file)).is_some() => Some(Uncertainty::TextFile),
        // Not a PDF, which with a problem's name is usually its statement.
        "" | "txt" | "pyw" | "doc" | "docx" | "odt" | "rtf" => Some(Uncertainty::OtherExtension),
        "js" if is_generated => None,
        extension => {
            let mut languages = OTHER_LANGUAGES.split(' ').filter_map(|it| it.split_once(':'));
            let (name, _) = languages.find(|(_, all)| all.split(',').any(|it| it == extension))?;
            Some(Uncertainty::LanguageNotSetUp(name.to_owned()))
        }
    }
}
