//! Python: imports and the `__main__` test.

use std::collections::BTreeSet;

use super::lexer::{self, Lexer, Lines, Span, Tokens};
use super::{Language, MAX_NAME, MAX_NEEDS, Need, Place, paths};

pub static LANGUAGE: Language = Language {
    extensions: &["py"],
    has_main,
    needs,
    declares: |_| Vec::new(),
    runs_without_main: true,
    ignores_case: false,
    linked: &[],
};

/// Each imported name is looked for in this many folders at most.
const MAX_FOLDERS: usize = 8;

fn syntax(text: &str) -> Option<Span> {
    match text.as_bytes() {
        [b'#', ..] => Some(Span::Ignored(lexer::line_length(text))),
        [b'\\', b'\n', ..] => Some(Span::Ignored(2)),
        _ => lexer::quoted(text, "\"\"\"", true)
            .or_else(|| lexer::quoted(text, "'''", true))
            .or_else(|| lexer::simple_literal(text)),
    }
}

fn has_main(source: &str) -> bool {
    let tokens = Tokens::free_form(source, syntax);
    (0..tokens.len()).any(|at| {
        ["\"__main__\"", "'__main__'"].iter().any(|main| {
            tokens.matches(at, &["__name__", "=", "=", main])
                || tokens.matches(at, &[main, "=", "=", "__name__"])
        })
    })
}

/// The names in `a.b as c, d` or `(a,\n b)`, from `at`, and the index after them.
fn name_list(tokens: &Tokens, mut at: usize) -> (Vec<String>, usize) {
    let in_parentheses = tokens.text(at) == "(";
    at += usize::from(in_parentheses);
    let mut names = Vec::new();
    loop {
        match tokens.text(at) {
            "," => at += 1,
            "\n" if in_parentheses => at += 1,
            "as" => at += 2,
            _ => {
                let (words, end) = tokens.dotted(at);
                if words.is_empty() {
                    names.retain(|name: &String| name.len() <= MAX_NAME);
                    names.truncate(MAX_NEEDS);
                    return (names, at);
                }
                names.push(words.join("."));
                at = end;
            }
        }
    }
}

/// The folders that the file may add to `sys.path`: on each line about a path, its strings are taken for one.
fn added_folders(file: &str, tokens: &Tokens) -> Vec<String> {
    let changes_path = |at| {
        [[".", "append"], [".", "insert"], [".", "extend"], ["+", "="]]
            .iter()
            .any(|change| tokens.text(at) == "path" && tokens.matches(at + 1, change))
    };
    if !(0..tokens.len()).any(changes_path) {
        return Vec::new();
    }
    let words: Vec<&str> = (0..tokens.len()).map(|at| tokens.text(at)).collect();
    let lines = words.split(|word| *word == "\n");
    let lines = lines.filter(|line| line.iter().any(|word| word.eq_ignore_ascii_case("path")));
    let named = lines.map(|line| {
        let strings = line.iter().filter(|word| word.starts_with(['"', '\'']));
        strings.map(|it| it.trim_matches(['"', '\'', '/'])).collect::<Vec<_>>().join("/")
    });
    let named: BTreeSet<String> = named.filter(|name| name.len() <= MAX_NAME).collect();
    let from_each_home =
        |name| paths::upwards(file, "").take(3).filter_map(move |home| paths::resolve(home, name));
    named.iter().flat_map(|name| from_each_home(name)).take(2 * MAX_FOLDERS).collect()
}

/// `dots` counts those of a relative import, and `members` are the names after `from module import`.
fn need(
    (place, added): (Place, &[String]),
    line: usize,
    dots: usize,
    module: &str,
    members: &[String],
) -> Need {
    let folders: Vec<&str> = match dots {
        0 => paths::upwards(place.file, place.floor)
            .take(MAX_FOLDERS)
            .chain(added.iter().map(String::as_str))
            .collect(),
        _ => paths::upwards(place.file, "").skip(dots - 1).take(1).collect(),
    };
    let path = module.replace('.', "/");
    let mut modules: Vec<String> =
        path.match_indices('/').take(MAX_FOLDERS).map(|(at, _)| path[..at].to_owned()).collect();
    modules.extend(members.iter().map(|member| paths::child(&path, member)));
    modules.push(path);
    let mut files = Vec::new();
    for folder in folders {
        for module in &modules {
            let base = paths::child(folder, module);
            files.push(paths::child(&base, "__init__.py"));
            files.extend((!module.is_empty()).then(|| base + ".py"));
        }
    }
    Need {
        line,
        files,
        system: (dots == 0 && !matches!(module, "" | "__future__")).then(|| module.to_owned()),
        members: (!members.is_empty())
            .then(|| members.iter().map(|member| format!("{module}.{member}")).collect()),
        ..Need::default()
    }
}

fn needs(place: Place, source: &str) -> Vec<Need> {
    let tokens = Tokens::new(Lexer::new(source, syntax));
    let (lines, added) = (Lines::new(source), added_folders(place.file, &tokens));
    let place = (place, added.as_slice());
    let mut needs = Vec::new();
    let (mut next, mut names) = (0, 0);
    while next < tokens.len() && names + needs.len() < MAX_NEEDS {
        let at = next;
        next += 1;
        let line = || lines.of(tokens.get(at).at);
        match tokens.text(at) {
            "import" => {
                let modules;
                (modules, next) = name_list(&tokens, next);
                needs.extend(modules.iter().map(|module| need(place, line(), 0, module, &[])));
            }
            "from" => {
                let dots = (next..).take_while(|at| tokens.text(*at) == ".").count();
                next += dots;
                let mut words = Vec::new();
                if tokens.text(next) != "import" {
                    (words, next) = tokens.dotted(next);
                }
                let module = words.join(".");
                if tokens.text(next) == "import" && module.len() <= MAX_NAME {
                    let members;
                    (members, next) = name_list(&tokens, next + 1);
                    names += members.len();
                    needs.push(need(place, line(), dots, &module, &members));
                }
            }
            "__import__" | "import_module" if tokens.text(next) == "(" => {
                let literal = tokens.text(next + 1);
                if literal.starts_with(['"', '\'']) && literal.len() <= MAX_NAME {
                    needs.push(need(place, line(), 0, literal.trim_matches(['"', '\'', '.']), &[]));
                }
            }
            _ => {}
        }
    }
    needs
}
