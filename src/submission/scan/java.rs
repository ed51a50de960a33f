//! Java: a file's package, types and `main`, and the classes that it mentions.

use std::collections::HashSet;

use super::{Facts, Language, MAX_NAME, MAX_NEEDS, Need, Place, Sought, java_library, paths};
use crate::lexer::{Lines, Syntax, Tokens};

pub static LANGUAGE: Language =
    Language { extensions: &["java"], scan, ignores_case: false, linked: &[] };

/// Each name is looked for in each imported package, so they are bounded, far above any real file.
const MAX_WILDCARDS: usize = 32;
/// More classes with a `main` than are ever tried.
const MAX_MAINS: usize = 16;

/// What a Java source declares.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct JavaShape {
    /// Such as `ej1.tads`.
    pub package: Option<String>,
    /// The public top-level type, after which the file must be named.
    pub public_type: Option<String>,
    /// Every top-level type.
    pub types: Vec<String>,
    /// The class with `main`, without its package, as `Outer$Inner` if nested. The public type's comes first, then the one named like the file.
    pub main_class: Option<String>,
    /// The other classes whose `main` has as good a claim.
    pub other_mains: Vec<String>,
    /// Whether its `main` is outside any class, as Java 25 allows.
    pub is_compact: bool,
}

/// The name of the type whose declaration starts at `at`.
fn declared_type<'a>(tokens: &Tokens<'a>, at: usize) -> Option<&'a str> {
    let declares = match tokens.text(at) {
        "class" | "interface" | "enum" => tokens.before(at) != ".",
        "record" => matches!(tokens.text(at + 2), "(" | "<"),
        _ => false,
    };
    let name = tokens.get(at + 1);
    (declares && name.is_word() && name.text.len() <= MAX_NAME).then_some(name.text)
}

/// Reads the package, types and main class of the Java source at `path`.
pub fn java_shape(source: &str, path: &str) -> JavaShape {
    shape(&Tokens::free_form(source, Syntax::Java), paths::stem(path))
}

fn shape(tokens: &Tokens, stem: &str) -> JavaShape {
    let mut shape = JavaShape::default();
    let mut enclosing: Vec<&str> = Vec::new();
    let mut opening = None;
    // Method bodies and parentheses hold nothing that can be started, so they are only counted.
    let (mut blocks, mut parentheses) = (0_usize, 0_usize);
    let (mut is_public, mut is_static) = (false, false);
    let mut best = None;
    for at in 0..tokens.len() {
        match tokens.text(at) {
            "{" if blocks > 0 => blocks += 1,
            "}" if blocks > 0 => blocks -= 1,
            _ if blocks > 0 => {}
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            _ if parentheses > 0 => {}
            mark @ ("{" | "}" | ";") => {
                match (mark, opening.take()) {
                    ("{", Some(name)) => enclosing.push(name),
                    ("{", None) => blocks = 1,
                    ("}", _) => drop(enclosing.pop()),
                    _ => {}
                }
                (is_public, is_static) = (false, false);
            }
            "public" => is_public = true,
            "static" => is_static = true,
            "package" if shape.package.is_none() => {
                shape.package = Some(tokens.dotted(at + 1).0.join("."))
            }
            "void" if enclosing.is_empty() => {
                shape.is_compact |= tokens.matches(at + 1, &["main", "("])
            }
            "void" if tokens.matches(at + 1, &["main", "("]) => {
                let parameters: Vec<&str> = (at + 3..at + 20)
                    .map(|at| tokens.text(at))
                    .take_while(|text| *text != ")")
                    .collect();
                let takes_arguments = parameters.contains(&"String")
                    && (parameters.contains(&"[") || parameters.contains(&"."))
                    && !parameters.contains(&",");
                let in_public = shape.public_type.as_deref() == Some(enclosing[0]);
                let is_namesake = enclosing[0].eq_ignore_ascii_case(stem);
                // Newer Java also starts a `main` that is not static or takes nothing.
                let rank = Some((
                    is_static && takes_arguments,
                    in_public,
                    is_namesake,
                    enclosing.len() == 1,
                ));
                if !(takes_arguments || parameters.is_empty()) {
                    continue;
                }
                if rank > best {
                    best = rank;
                    shape.main_class = Some(enclosing.join("$"));
                    shape.other_mains.clear();
                } else if rank == best && shape.other_mains.len() < MAX_MAINS {
                    shape.other_mains.push(enclosing.join("$"));
                }
            }
            _ => {
                let Some(name) = declared_type(tokens, at) else { continue };
                opening = Some(name);
                if enclosing.is_empty() {
                    shape.types.push(name.to_owned());
                    if is_public {
                        shape.public_type.get_or_insert_with(|| name.to_owned());
                    }
                }
            }
        }
    }
    shape.package.take_if(|name| name.is_empty() || name.len() > MAX_NAME);
    shape
}

fn qualified(package: &str, name: &str) -> String {
    if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") }
}

fn is_library(words: &[&str]) -> bool {
    matches!(words, ["java" | "javax" | "jdk" | "sun", _, _, ..] | ["com", "sun", _, ..])
}

/// A use of the library's class or package with this full name.
fn library_need(words: &[&str], line: usize) -> Need {
    let class = words.iter().position(|word| word.starts_with(char::is_uppercase));
    let words = &words[..class.map_or(words.len(), |at| at + 1)];
    let name = words.join(".");
    // `java.lang` needs no import, and a known package's wildcard is judged by the classes that are used.
    let is_free = matches!(words, ["java", "lang", _])
        || name.strip_suffix(".*").is_some_and(java_library::is_known);
    Need { line, system: Some(name), members: is_free.then(Vec::new), ..Need::default() }
}

impl JavaShape {
    /// The full name of `class`, if this file declares it.
    pub fn full_name(&self, class: &str) -> String {
        qualified(self.package.as_deref().unwrap_or(""), class)
    }
}

fn scan(place: Place, source: &str) -> Facts {
    let tokens = Tokens::free_form(source, Syntax::Java);
    let java = shape(&tokens, paths::stem(place.file));
    let reads = |at| {
        tokens.matches(at, &["System", ".", "in"])
            || matches!(tokens.text(at), "readln" | "console" | "FileReader")
    };
    Facts {
        needs: needs(place, &tokens, &Lines::new(source), java.package.clone().unwrap_or_default()),
        starts: java.main_class.is_some() || java.is_compact,
        reads_input: (0..tokens.len()).any(reads),
        java,
        ..Facts::default()
    }
}

fn needs(place: Place, tokens: &Tokens, lines: &Lines, package: String) -> Vec<Need> {
    let folder = paths::folder(place.file);
    let root = folder
        .strip_suffix(&package.replace('.', "/"))
        .map_or(folder, |root| root.trim_end_matches('/'));
    let path_of = |symbol: &String| paths::child(root, &(symbol.replace('.', "/") + ".java"));

    // A type that the file declares or imports by name hides every other of that name.
    let mut settled: HashSet<&str> =
        (0..tokens.len()).filter_map(|at| declared_type(tokens, at)).collect();
    let mut seen = HashSet::new();
    let (mut own_wildcards, mut library_wildcards) = (Vec::new(), Vec::new());
    let mut needs = Vec::new();
    let mut next = 0;
    while next < tokens.len() && needs.len() < MAX_NEEDS {
        let at = next;
        let (words, end) = tokens.dotted(at);
        next = end.max(at + 1);
        let name = words.join(".");
        let before = tokens.before(at);
        let is_import =
            before == "import" || (before == "static" && tokens.before(at - 1) == "import");
        let is_call = words.len() == 1 && tokens.text(end) == "(" && !matches!(before, "new" | "@");
        if words.is_empty()
            || is_call
            || matches!(before, "." | "package")
            || name.len() > MAX_NAME
            || !seen.insert(name.clone())
        {
            continue;
        }
        let line = lines.of(tokens.get(at).at);
        if is_import {
            let wildcards =
                if is_library(&words) { &mut library_wildcards } else { &mut own_wildcards };
            match name.strip_suffix(".*") {
                Some(package) if wildcards.len() < MAX_WILDCARDS => {
                    wildcards.push(package.to_owned())
                }
                _ => settled.extend(words.last()),
            }
        }
        if is_library(&words) {
            needs.push(library_need(&words, line));
            continue;
        }
        let mut need = Need { line, sought: Sought::Class, ..Need::default() };
        if !is_import && settled.insert(words[0]) {
            let packages = std::iter::once(&package).chain(&own_wildcards);
            need.symbols.extend(packages.map(|package| qualified(package, words[0])));
            need.files.push(paths::child(folder, &format!("{}.java", words[0])));
            let library =
                library_wildcards.iter().find(|package| java_library::has(package, words[0]));
            need.system = library.map(|package| qualified(package, words[0]));
        }
        need.symbols.extend((2..=words.len().min(8)).map(|length| words[..length].join(".")));
        need.files.extend(need.symbols.iter().map(path_of));
        needs.push(need);
    }
    needs
}
