//! Tells a C or C++ file's uses of the library's names from the names that a student declared.
//!
//! There is no parser, so doubt favours the student: a bare name that occurs even once in a way that could declare it is
//! their own, in the whole program.

use std::collections::{BTreeMap, BTreeSet};

use super::c_library::Origin;
use crate::lexer::Token;

/// The words that may come right before a use. After any other word, a name is being declared.
const LEADS: [&str; 23] = [
    "and",
    "case",
    "catch",
    "const",
    "constexpr",
    "delete",
    "do",
    "else",
    "extern",
    "friend",
    "inline",
    "mutable",
    "new",
    "not",
    "or",
    "private",
    "protected",
    "public",
    "return",
    "static",
    "throw",
    "typedef",
    "typename",
];

/// What one file does with the names that the library has.
#[derive(Debug, Default)]
pub struct Names {
    /// The line of the first use of each, and whether that use has `std::`.
    pub used: BTreeMap<(&'static str, bool), usize>,
    /// Those that the file may declare.
    pub own: BTreeSet<&'static str>,
    /// Whether it has `using namespace std`.
    pub opens_std: bool,
}

/// Each word whose parentheses are followed by a body. That is a definition, however its return type is written.
fn defined_functions<'a>(code: &[(Token<'a>, usize)]) -> Vec<&'a str> {
    let (mut open, mut defined) = (Vec::new(), Vec::new());
    for tokens in code.windows(2) {
        match (tokens[0].0.text, tokens[1].0.text) {
            (")", "{" | "const" | "noexcept") => defined.extend(open.pop()),
            (")", next) => {
                open.pop();
                open.extend((next == "(").then_some(")"));
            }
            (before, "(") => open.push(before),
            _ => {}
        }
    }
    defined
}

/// Reads `code`, a file without its directives. `macros` are the names that it defines.
pub fn scan(code: &[(Token, usize)], macros: &[&str], line_of: impl Fn(usize) -> usize) -> Names {
    let defined = macros.iter().copied().chain(defined_functions(code));
    let own = defined.filter_map(|name| Some(Origin::of(name)?.0)).collect();
    let mut names = Names { own, ..Names::default() };
    let token = |at: usize| code.get(at).map(|(token, _)| *token).unwrap_or_default();
    // In an expression, `*`, `&` and `>` are operators. Elsewhere they may end a type.
    let (mut in_expression, mut parentheses) = (false, 0_usize);
    for (at, (current, _)) in code.iter().enumerate() {
        let back = |steps: usize| token(at.wrapping_sub(steps));
        match current.text {
            ";" | "{" | "}" => (in_expression, parentheses) = (false, 0),
            "(" => (in_expression, parentheses) = (true, parentheses + 1),
            ")" => parentheses = parentheses.saturating_sub(1),
            "=" | "return" => in_expression = true,
            "<" if back(1).text == "<" => in_expression = true,
            "template" => in_expression = false,
            // The `=` was a template's default, as in `template <class T = int> T* find(T key)`.
            ">" if parentheses == 0 && token(at + 1).is_word() && token(at + 2).text != "(" => {
                in_expression = false;
            }
            "std" if back(1).text == "namespace" && back(2).text == "using" => {
                names.opens_std = true
            }
            _ => {}
        }
        let Some((name, _)) = current.is_word().then(|| Origin::of(current.text)).flatten() else {
            continue;
        };
        let (before, after) = (back(1), token(at + 1));
        let is_scoped = before.text == ":" && back(2).text == ":";
        let has_std = is_scoped && back(3).text == "std";
        let has_other_scope = is_scoped
            && (back(3).text == ">" || back(3).is_word() && !LEADS.contains(&back(3).text));
        let is_member = before.text == "." || before.text == ">" && back(2).text == "-";
        if is_member || has_other_scope && !has_std {
            continue;
        }
        let may_declare = match before.text {
            "*" | "&" | ">" => !in_expression,
            "," => parentheses == 0,
            "~" => true,
            word => before.is_word() && !LEADS.contains(&word),
        };
        let is_constant = name.starts_with(char::is_uppercase) && after.text != "=";
        let is_applied = matches!(after.text, "(" | "<" | "&") || after.is_word();
        if has_std || !may_declare && (is_applied || is_constant) {
            names.used.entry((name, has_std)).or_insert_with(|| line_of(current.at));
        } else if may_declare || !is_constant {
            names.own.insert(name);
        }
    }
    names
}
