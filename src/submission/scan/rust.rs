//! Rust: `mod` declarations, paths into the standard library, and `main`.

use super::{Facts, Language, MAX_NAME, MAX_NEEDS, Need, Place, paths};
use crate::lexer::{Lines, Syntax, Tokens};

pub static LANGUAGE: Language =
    Language { extensions: &["rs"], scan, ignores_case: false, linked: &[] };

fn scan(place: Place, source: &str) -> Facts {
    let tokens = Tokens::free_form(source, Syntax::Rust);
    // A `mod a;` inside `mod b { }`, or in a macro, lies in a folder that this scan does not work out.
    let mut depth = 0_usize;
    let has_unseen_needs = (0..tokens.len()).any(|at| {
        depth = (depth + usize::from(tokens.text(at) == "{"))
            .saturating_sub(usize::from(tokens.text(at) == "}"));
        depth > 0 && tokens.text(at) == "mod" && tokens.text(at + 2) == ";"
            || tokens.text(at) == "include_str"
    });
    Facts {
        needs: needs(place, source),
        starts: has_main(source),
        reads_input: (0..tokens.len()).any(|at| tokens.text(at) == "stdin"),
        has_unseen_needs,
        ..Facts::default()
    }
}

fn has_main(source: &str) -> bool {
    let tokens = Tokens::free_form(source, Syntax::Rust);
    let mut depth = 0_usize;
    (0..tokens.len()).any(|at| {
        depth = (depth + usize::from(tokens.text(at) == "{"))
            .saturating_sub(usize::from(tokens.text(at) == "}"));
        depth == 0 && tokens.matches(at, &["fn", "main", "("])
    })
}

fn needs(place: Place, source: &str) -> Vec<Need> {
    let tokens = Tokens::free_form(source, Syntax::Rust);
    let lines = Lines::new(source);
    let folder = paths::folder(place.file);
    let mut needs = Vec::new();
    let mut at = 0;
    while at < tokens.len() && needs.len() < MAX_NEEDS {
        let line = lines.of(tokens.get(at).at);
        let mut files = Vec::new();
        if matches!(tokens.text(at), "std" | "core" | "alloc")
            && tokens.matches(at + 1, &[":", ":"])
        {
            at = library_paths(&tokens, at, |name, offset| {
                let need = Need { line: lines.of(offset), system: Some(name), ..Need::default() };
                needs.extend((needs.len() < MAX_NEEDS).then_some(need));
            });
            continue;
        } else if tokens.text(at) == "mod" && tokens.text(at + 2) == ";" {
            // The crate's root and a `mod.rs` keep modules beside them; other files, in a folder of their name.
            for folder in [folder.to_owned(), paths::child(folder, paths::stem(place.file))] {
                let base = paths::child(&folder, tokens.text(at + 1));
                files.extend([format!("{base}.rs"), format!("{base}/mod.rs")]);
            }
        } else if tokens.matches(at, &["[", "path", "="])
            || tokens.matches(at, &["include", "!", "("])
        {
            files.extend(paths::resolve(folder, tokens.text(at + 3).trim_matches('"')));
        }
        if !files.is_empty() {
            needs.push(Need { line, files, ..Need::default() });
        }
        at += 1;
    }
    needs
}

/// Reports each path of `std::a::{self, B as C, d::*}`, as far as its first type, and returns the index after it.
fn library_paths(tokens: &Tokens, mut at: usize, mut report: impl FnMut(String, usize)) -> usize {
    let mut path = String::new();
    let mut groups: Vec<(usize, bool)> = Vec::new();
    let mut has_type = false;
    loop {
        let token = tokens.get(at);
        if token.text == "{" {
            groups.push((path.len(), has_type));
            at += 1;
            continue;
        }
        if token.is_word() || token.text == "*" {
            if !has_type && token.text != "self" && path.len() + token.text.len() <= MAX_NAME {
                path += if path.is_empty() { "" } else { "::" };
                path += token.text;
                has_type = token.text.starts_with(char::is_uppercase);
            }
            at += 1;
            if tokens.matches(at, &[":", ":"]) && tokens.text(at + 2) != "<" {
                at += 2;
                continue;
            }
            report(path.clone(), token.at);
            at += if tokens.text(at) == "as" { 2 } else { 0 };
        }
        while tokens.text(at) == "}" && groups.pop().is_some() {
            at += 1;
        }
        match groups.last() {
            Some(&(length, had_type)) if tokens.text(at) == "," => {
                path.truncate(length);
                has_type = had_type;
                at += 1;
            }
            _ => return at,
        }
    }
}
