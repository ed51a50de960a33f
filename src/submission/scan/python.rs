//! Python: imports, changes to `sys.path`, and whether a file does anything when it is run.

use std::collections::BTreeSet;

use super::{Facts, Language, MAX_NAME, MAX_NEEDS, Need, Place, Sought, paths};
use crate::lexer::{Lexer, Lines, Syntax, Token, Tokens};

pub static LANGUAGE: Language =
    Language { extensions: &["py"], scan, ignores_case: false, linked: &[] };

/// Each imported name is looked for in this many folders at most.
const MAX_FOLDERS: usize = 8;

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

/// What a file does to `sys.path`.
#[derive(Debug, Default)]
pub struct SearchPath {
    pub is_changed: bool,
    /// Whether some folder is put before the program's own.
    pub is_overridden: bool,
    /// The folders that `sys.path.insert(0, ...)` plainly names, each with its line.
    pub first: Vec<(String, usize)>,
    /// The folders that it may add: on each line about a path, its strings are taken for one.
    pub added: Vec<String>,
}

fn search_path(file: &str, tokens: &Tokens, lines: &Lines) -> SearchPath {
    let changes = |ways: &[[&str; 2]]| {
        let is_change = |at: usize| ways.iter().any(|way| tokens.matches(at + 1, way));
        (0..tokens.len()).any(|at| tokens.text(at) == "path" && is_change(at))
    };
    let is_overridden = changes(&[[".", "insert"], ["=", "["], ["[", ":"], ["[", "0"]]);
    if !is_overridden && !changes(&[[".", "append"], [".", "extend"], ["+", "="]]) {
        return SearchPath::default();
    }
    let all: Vec<Token> = (0..tokens.len()).map(|at| tokens.get(at)).collect();
    let (mut named, mut first) = (BTreeSet::new(), Vec::new());
    for line in all.split(|token| token.text == "\n") {
        let words: Vec<&str> = line.iter().map(|token| token.text).collect();
        let strings = words.iter().filter(|word| word.starts_with(['"', '\'']));
        let name =
            strings.map(|it| it.trim_matches(['"', '\'', '/'])).collect::<Vec<_>>().join("/");
        if name.len() > MAX_NAME || !words.iter().any(|word| word.eq_ignore_ascii_case("path")) {
            continue;
        }
        if !name.is_empty() && words.windows(5).any(|it| it == ["path", ".", "insert", "(", "0"]) {
            let folder = paths::resolve(paths::folder(file), &name);
            first.extend(folder.map(|folder| (folder, lines.of(line[0].at))));
        }
        named.insert(name);
    }
    first.truncate(MAX_FOLDERS);
    let from_each_home =
        |name| paths::upwards(file, "").take(3).filter_map(move |home| paths::resolve(home, name));
    let added = named.iter().flat_map(|name| from_each_home(name)).take(2 * MAX_FOLDERS).collect();
    SearchPath { is_changed: true, is_overridden, first, added }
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
    modules.push(path.clone());
    modules.extend(members.iter().map(|member| paths::child(&path, member)));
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
        sought: if dots == 0 { Sought::Module(modules) } else { Sought::Path },
        files,
        system: (dots == 0 && !matches!(module, "" | "__future__")).then(|| module.to_owned()),
        members: (!members.is_empty())
            .then(|| members.iter().map(|member| format!("{module}.{member}")).collect()),
        ..Need::default()
    }
}

fn scan(place: Place, source: &str) -> Facts {
    let (tokens, lines) = (Tokens::new(Lexer::new(source, Syntax::Python)), Lines::new(source));
    let words = || (0..tokens.len()).map(|at| tokens.text(at));
    let search_path = search_path(place.file, &tokens, &lines);
    let loads_by_name = |at| {
        matches!(tokens.text(at), "__import__" | "import_module")
            && !(tokens.text(at + 2).starts_with(['"', '\'']) && tokens.text(at + 3) == ")")
    };
    Facts {
        needs: needs((place, &search_path.added), &tokens, &lines),
        starts: acts(source, &tokens),
        reads_input: super::mentions(words(), "input raw_input stdin fileinput open"),
        has_unseen_needs: (0..tokens.len()).any(loads_by_name)
            || super::mentions(words(), "exec runpy pkgutil spec_from_file_location __all__"),
        search_path,
        ..Facts::default()
    }
}

/// Whether anything is called outside the file's functions and classes.
fn acts(source: &str, tokens: &Tokens) -> bool {
    let mut is_inert = true;
    (0..tokens.len()).any(|at| {
        let token = tokens.get(at);
        let is_unindented = token.at == 0 || source.as_bytes()[token.at - 1] == b'\n';
        if is_unindented && (token.is_word() || matches!(token.text, "@" | "[" | "(")) {
            is_inert = matches!(token.text, "def" | "class" | "async" | "import" | "from" | "@");
        }
        !is_inert && matches!(token.text, "(" | "print")
    })
}

fn needs(place: (Place, &[String]), tokens: &Tokens, lines: &Lines) -> Vec<Need> {
    let mut needs = Vec::new();
    let (mut next, mut names) = (0, 0);
    while next < tokens.len() && names + needs.len() < MAX_NEEDS {
        let at = next;
        next += 1;
        let line = || lines.of(tokens.get(at).at);
        match tokens.text(at) {
            "import" => {
                let modules;
                (modules, next) = name_list(tokens, next);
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
                    (members, next) = name_list(tokens, next + 1);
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
