//! The functions and variables that a C or C++ file declares and defines, which tell what must be linked with it.
//!
//! A symbol is a name with its innermost class or namespace, such as `List::add`. Overloads share one.

use std::collections::BTreeSet;

use super::{MAX_NAME, MAX_NEEDS};
use crate::lexer::{Lexer, Syntax, Token};

/// What one file offers the linker and asks of it.
#[derive(Debug, Default)]
pub struct Symbols {
    /// Declared without a body.
    pub declared: BTreeSet<String>,
    /// Defined for any file to use.
    pub exported: BTreeSet<String>,
    /// Defined only for the file that includes this one: `static`, `inline` or inside a class.
    pub private: BTreeSet<String>,
}

/// A namespace, a class or an `extern "C"` block.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    name: &'a str,
    is_class: bool,
}

const BASIC_TYPES: [&str; 7] = ["void", "int", "long", "bool", "char", "float", "double"];

/// Reads `code`, whose tokens come with their depth in braces. C may call a function that it never declared.
pub fn scan(code: &[(Token, usize)], is_c: bool) -> Symbols {
    let mut symbols = Symbols::default();
    let (mut scopes, mut statement) = (Vec::<Scope>::new(), Vec::new());
    let text = |at: usize| code.get(at).map_or("", |(token, _)| token.text);
    for (at, &(token, depth)) in code.iter().enumerate() {
        scopes.truncate(depth);
        if depth > scopes.len() {
            let is_function = token.is_word() && text(at + 1) == "(";
            if is_function && (is_c || BASIC_TYPES.contains(&text(at.wrapping_sub(1))))
                || text(at.wrapping_sub(2)) == "extern"
            {
                insert(&mut symbols.declared, "", token.text);
            }
            continue;
        }
        match token.text {
            "{" => match opened_scope(&statement, scopes.last()) {
                Some(scope) => scopes.push(scope),
                None => symbols.record(&statement, &scopes, true),
            },
            ";" => symbols.record(&statement, &scopes, false),
            ":" if matches!(statement[..], ["public" | "private" | "protected"]) => {}
            "}" => {}
            word => {
                statement.push(word);
                continue;
            }
        }
        statement.clear();
    }
    symbols
}

fn insert(set: &mut BTreeSet<String>, scope: &str, name: &str) {
    if set.len() < MAX_NEEDS && scope.len() + name.len() <= MAX_NAME && is_word(name) {
        set.insert(if scope.is_empty() { name.to_owned() } else { format!("{scope}::{name}") });
    }
}

fn is_word(text: &str) -> bool {
    Lexer::new(text, Syntax::C).next().is_some_and(|token| token.is_word())
}

/// `statement` as far as its parameters or its value, without template arguments; and the rest of it.
fn split<'a, 'b>(statement: &'b [&'a str]) -> (Vec<&'a str>, &'b [&'a str]) {
    let (mut head, mut nesting) = (Vec::new(), 0_usize);
    for (at, &word) in statement.iter().enumerate() {
        match word {
            "operator" => return ([head, vec![word]].concat(), &["("]),
            "<" | "[" => nesting += 1,
            ">" | "]" => nesting = nesting.saturating_sub(1),
            "(" if nesting > 0 || head.last() == Some(&"__attribute__") => nesting += 1,
            ")" if nesting > 0 => nesting -= 1,
            _ if nesting > 0 => {}
            "(" | "=" => return (head, &statement[at..]),
            _ => head.push(word),
        }
    }
    (head, &[])
}

fn opened_scope<'a>(statement: &[&'a str], outer: Option<&Scope<'a>>) -> Option<Scope<'a>> {
    let (head, rest) = split(statement);
    match head[..] {
        _ if !rest.is_empty() => None,
        ["namespace"] | ["extern", "\"C\"" | "\"C++\""] => Some(outer.copied().unwrap_or_default()),
        ["namespace", .., name] => Some(Scope { name, is_class: false }),
        _ => {
            let at = head.iter().position(|word| matches!(*word, "class" | "struct" | "union"))?;
            Some(Scope { name: head.get(at + 1).copied().unwrap_or_default(), is_class: true })
        }
    }
}

impl Symbols {
    fn record(&mut self, statement: &[&str], scopes: &[Scope], has_body: bool) {
        let (head, rest) = split(statement);
        let has = |word| head.contains(&word);
        let is_a_type =
            matches!(head[..], ["class" | "struct", _] | ["enum", ..]) && rest.is_empty();
        if is_a_type || has("typedef") || has("using") || head.first() == Some(&",") {
            return;
        }
        let scope = scopes.iter().rfind(|scope| !(scope.is_class && has("friend")));
        let scope = scope.copied().unwrap_or_default();
        let ending = statement.last_chunk().filter(|[sign, _]| *sign == "=");
        // `List all(10);` is a variable.
        let is_function = matches!(rest, ["("])
            || matches!(rest, ["(", first, ..] if is_word(first) || matches!(*first, ")" | "." | ":"));
        let is_declaration = match is_function {
            true => !has_body && ending.is_none(),
            false => (has("extern") || scope.is_class) && rest.is_empty() && !has_body,
        };
        let set = match is_declaration {
            true if scope.is_class && !is_function && !has("static") => return,
            true => &mut self.declared,
            false if scope.is_class || has("static") || has("inline") => &mut self.private,
            false => &mut self.exported,
        };
        // The variables after the first that has a value: `int a = 1, b = 2;`.
        let later = rest.windows(3).filter(|it| !is_function && it[0] == "," && it[2] == "=");
        later.for_each(|words| insert(set, scope.name, words[1]));
        for declarator in head.split(|word| *word == ",") {
            match declarator {
                [.., owner, ":", ":", "~", name] | [.., owner, ":", ":", name] => {
                    insert(set, owner, name);
                }
                [.., name] => insert(set, scope.name, name),
                [] => {}
            }
        }
    }
}
