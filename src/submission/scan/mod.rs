//! Reads just enough of each language to find a `main` and what a file uses. Comments and strings
//! never count. Every scan takes linear time and accepts any text.

mod c;
mod c_library;
mod c_names;
mod c_symbols;
mod java;
mod java_library;
mod python;
mod rust;

pub use c::{Include, is_system_header, opening_includes};
pub use c_library::Origin;
pub use c_symbols::Symbols;
pub use java::{JavaShape, java_shape};
pub use python::SearchPath;

use super::paths;

/// No real header, module or class has a longer name. Ignoring those that do keeps scans linear.
const MAX_NAME: usize = 255;
/// A scan stops after this many names, far above any real file, which bounds its memory.
const MAX_NEEDS: usize = 10_000;

/// What is known of one language.
pub struct Language {
    /// Of its sources and headers.
    extensions: &'static [&'static str],
    pub scan: fn(Place, &str) -> Facts,

    /// Whether, on Windows, it finds a file whatever the letter case.
    pub ignores_case: bool,
    /// The extensions of the file that may implement a header of the same stem.
    pub linked: &'static [&'static str],
}

static LANGUAGES: [&Language; 4] =
    [&c::LANGUAGE, &java::LANGUAGE, &python::LANGUAGE, &rust::LANGUAGE];

/// Where a source lies.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    /// The highest folder in which to look for a module that is named without a path.
    pub floor: &'a str,
}

/// All that is learnt from one source.
#[derive(Debug, Default)]
pub struct Facts {
    pub needs: Vec<Need>,
    /// Whether a program can start here: it has a `main`, or it is a script that does something.
    pub starts: bool,
    pub reads_input: bool,
    /// Whether it uses files whose names are worked out later, as `#include MACRO` does.
    pub has_unseen_needs: bool,
    /// C and C++ only.
    pub symbols: Symbols,
    /// C and C++ only.
    pub names: c_names::Names,
    /// Java only.
    pub java: JavaShape,
    /// Python only.
    pub search_path: SearchPath,
}

/// How to look for a [`Need`] among a submission's files.
#[derive(Debug, Default)]
pub enum Sought {
    /// At the paths in [`Need::files`].
    #[default]
    Path,
    /// By the name in an `#include`.
    Header(Include),
    /// By the names in [`Need::symbols`].
    Class,
    /// As these paths without an extension, the outermost package first, under one folder of the search path.
    Module(Vec<String>),
    /// As a source that defines this symbol.
    Definition(String),
}

/// Something that a source uses, which is either the submission's own or the system's.
#[derive(Debug, Default)]
pub struct Need {
    pub line: usize,
    pub sought: Sought,
    /// The paths at which the submission may have it.
    pub files: Vec<String>,
    /// The names under which a file may declare it, best first.
    pub symbols: Vec<String>,
    /// Its name as an import, if the system may have it.
    pub system: Option<String>,
    /// The full names of what is taken from it, if that is known.
    pub members: Option<Vec<String>>,
}

pub fn language(file: &str) -> Option<&'static Language> {
    let extension = paths::extension(file);
    LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension.as_str()))
}

/// A file with any other extension may be there because a C source includes it.
pub fn language_or_c(file: &str) -> &'static Language {
    language(file).unwrap_or(&c::LANGUAGE)
}

/// The `#include` lines of a file, if its language has them.
pub fn includes(file: &str, text: &str) -> Vec<Include> {
    if std::ptr::eq(language_or_c(file), &c::LANGUAGE) { c::includes(text) } else { Vec::new() }
}

/// Whether any of `tokens` is one of the space-separated `words`.
fn mentions<'a>(mut tokens: impl Iterator<Item = &'a str>, words: &str) -> bool {
    let words: Vec<&str> = words.split(' ').collect();
    tokens.any(|token| words.contains(&token))
}
