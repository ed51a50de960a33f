//! Python: imports and the `__main__` test.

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

/// `dots` counts those of a relative import, and `members` are the names after `from module import`.
fn need(place: Place, line: usize, dots: usize, module: &str, members: &[String]) -> Need {
    let up = |folder: &&str| -> bool { !folder.is_empty() && (dots > 0 || *folder != place.floor) };
    let folders = std::iter::successors(Some(paths::folder(place.file)), |folder| {
        up(folder).then(|| paths::folder(folder))
    });
    let folders = folders.skip(dots.saturating_sub(1)).take(if dots > 0 { 1 } else { MAX_FOLDERS });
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
    let lines = Lines::new(source);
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
