//! C and C++: includes and `main`, outside the branches that the preprocessor is sure to drop.

use std::ops::Range;

use super::{Facts, Language, MAX_NAME, MAX_NEEDS, Need, Place, Sought, c_names, c_symbols, paths};
use crate::lexer::{Kind, Lexer, Lines, Syntax, Token, Tokens};

pub static LANGUAGE: Language = Language {
    extensions: &[
        "c", "cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "h++", "tpp", "tcc", "txx", "ipp",
        "inl", "inc",
    ],
    scan,
    ignores_case: true,
    linked: &["c", "cpp", "cc", "cxx", "c++"],
};

/// The headers with an extension that the system has, so that a student's namesake elsewhere does not hide them.
const SYSTEM_HEADERS: &str = "assert complex ctype errno fcntl fenv float inttypes iso646 limits locale malloc math \
    memory pthread setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string strings tgmath \
    threads time uchar unistd wchar wctype";

const READERS: &str =
    "cin wcin scanf scanf_s stdin getchar getchar_unlocked gets gets_s read ifstream fopen";

/// Whether the system has a header of exactly this name.
pub fn is_system_header(name: &str) -> bool {
    !name.contains(['.', '/'])
        || ["sys/", "bits/"].iter().any(|folder| name.starts_with(folder))
        || SYSTEM_HEADERS.split(' ').any(|header| name.strip_suffix(".h") == Some(header))
}

/// One `#include` line.
#[derive(Debug)]
pub struct Include {
    pub name: String,
    pub quoted: bool,
    pub line: usize,
    /// Where the name is in the source.
    pub span: Range<usize>,
}

impl Include {
    /// The system's header that Windows finds for this one, as `math.h` for `<Math.h>`.
    pub fn system_spelling(&self) -> Option<String> {
        let name = self.name.replace('\\', "/").to_ascii_lowercase();
        // In quotes, `"Queue"` or `"String.h"` is more likely a file that the student forgot to send.
        (is_system_header(&name) && (!self.quoted || name.contains("bits/"))).then_some(name)
    }
}

/// A source whose continued lines are joined.
struct Spliced {
    text: String,
    /// For each joint, its offset in `text` and the bytes removed up to there.
    joints: Vec<(usize, usize)>,
}

impl Spliced {
    fn new(source: &str) -> Self {
        let mut spliced = Self { text: String::with_capacity(source.len()), joints: Vec::new() };
        let mut read = 0;
        for line in source.split_inclusive('\n') {
            read += line.len();
            let continued = line.trim_ascii_end().strip_suffix('\\');
            spliced.text += continued.unwrap_or(line);
            if continued.is_some() {
                spliced.joints.push((spliced.text.len(), read - spliced.text.len()));
            }
        }
        spliced
    }

    fn original(&self, offset: usize) -> usize {
        let passed = self.joints.partition_point(|(at, _)| *at <= offset);
        offset + self.joints[..passed].last().map_or(0, |(_, removed)| *removed)
    }
}

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    /// Whether its remaining branches are sure to be dropped.
    settled: bool,
    live_outside: bool,
    depth_outside: usize,
}

/// The value of a condition, where it is the same on every machine that cotejo runs on.
fn known(directive: &str, condition: &[&str]) -> Option<bool> {
    match (directive, condition) {
        ("else", _) | ("if" | "elif", ["1" | "true"]) => Some(true),
        ("if" | "elif", ["0" | "false"] | ["(", "0", ")"]) => Some(false),
        ("ifdef", [name]) | ("if", ["defined", name] | ["defined", "(", name, ")"])
            if matches!(*name, "_WIN32" | "_WIN64" | "_MSC_VER") =>
        {
            Some(false)
        }
        _ => None,
    }
}

/// A source without its directives and dropped branches.
#[derive(Default)]
struct Preprocessed<'a> {
    /// The header names, with their delimiters.
    headers: Vec<Token<'a>>,
    includes_a_macro: bool,
    /// The names that it defines.
    macros: Vec<&'a str>,
    /// Each token, with the number of braces that are open before it.
    code: Vec<(Token<'a>, usize)>,
}

fn preprocess(text: &str) -> Preprocessed<'_> {
    let mut kept = Preprocessed::default();
    let mut open: Vec<Conditional> = Vec::new();
    let (mut live, mut depth, mut starts_line) = (true, 0_usize, true);
    let mut lexer = Lexer::new(text, Syntax::C);
    while let Some(token) = lexer.next() {
        if !(starts_line && token.text == "#") {
            starts_line = token.text == "\n";
            if live && !starts_line {
                kept.code.push((token, depth));
                depth = (depth + usize::from(token.text == "{"))
                    .saturating_sub(usize::from(token.text == "}"));
            }
            continue;
        }
        let Some(directive) = lexer.next().map(|token| token.text).filter(|text| *text != "\n")
        else {
            continue;
        };
        if matches!(directive, "include" | "include_next" | "import") {
            let header = header_name(&mut lexer);
            kept.includes_a_macro |= live && header.is_none();
            kept.headers.extend(header.filter(|_| live));
        }
        let rest: Vec<&str> =
            lexer.by_ref().map(|token| token.text).take_while(|text| *text != "\n").collect();
        kept.macros.extend(rest.first().filter(|_| directive == "define"));
        if directive.starts_with("if") {
            open.push(Conditional { settled: !live, live_outside: live, depth_outside: depth });
        }
        if directive == "endif" {
            live = open.pop().is_none_or(|conditional| conditional.live_outside);
        } else if let Some(conditional) = open.last_mut()
            && (directive.starts_with("if") || directive.starts_with("el"))
        {
            let value = known(directive, &rest);
            live = !conditional.settled && value != Some(false);
            conditional.settled |= value == Some(true);
            if live {
                depth = conditional.depth_outside;
            }
        }
    }
    kept
}

/// A header's name is no string: its backslashes escape nothing.
fn header_name<'a>(lexer: &mut Lexer<'a>) -> Option<Token<'a>> {
    let rest = lexer.rest();
    let closer = match rest.chars().next()? {
        '<' => '>',
        '"' => '"',
        _ => return None,
    };
    let end = 1 + rest[1..].find([closer, '\n']).filter(|at| *at <= MAX_NAME)?;
    let token = rest[end..].starts_with(closer).then(|| Token {
        kind: Kind::Quoted,
        text: &rest[..=end],
        at: lexer.at,
    })?;
    lexer.at += token.text.len();
    Some(token)
}

pub fn includes(source: &str) -> Vec<Include> {
    let spliced = Spliced::new(source);
    located(source, &spliced, &preprocess(&spliced.text).headers)
}

fn located(source: &str, spliced: &Spliced, headers: &[Token]) -> Vec<Include> {
    let lines = Lines::new(source);
    let include = |&Token { text, at, .. }: &Token| Include {
        name: text[1..text.len() - 1].to_owned(),
        quoted: text.starts_with('"'),
        line: lines.of(spliced.original(at)),
        span: spliced.original(at) + 1..spliced.original(at + text.len() - 1),
    };
    headers.iter().take(MAX_NEEDS).map(include).collect()
}

fn scan(place: Place, source: &str) -> Facts {
    let spliced = Spliced::new(source);
    let Preprocessed { headers, includes_a_macro, macros, code } = preprocess(&spliced.text);
    let lines = Lines::new(source);
    let symbols = c_symbols::scan(&code, paths::extension(place.file) == "c");
    let header = |include: Include| {
        let beside = paths::resolve(paths::folder(place.file), &include.name);
        Need {
            line: include.line,
            files: Vec::from_iter(
                beside.filter(|_| include.quoted || !is_system_header(&include.name)),
            ),
            system: include.system_spelling().or_else(|| Some(include.name.clone())),
            sought: Sought::Header(include),
            ..Need::default()
        }
    };
    let definition =
        |symbol: &String| Need { sought: Sought::Definition(symbol.clone()), ..Need::default() };
    let headers = located(source, &spliced, &headers).into_iter().map(header);
    Facts {
        needs: headers.chain(symbols.declared.iter().map(definition)).collect(),
        starts: has_main(&code),
        reads_input: super::mentions(code.iter().map(|(token, _)| token.text), READERS),
        has_unseen_needs: includes_a_macro,
        names: c_names::scan(&code, &macros, |at| lines.of(spliced.original(at))),
        symbols,
        ..Facts::default()
    }
}

fn has_main(code: &[(Token, usize)]) -> bool {
    const LONGEST_PARAMETERS: usize = 32;
    let tokens = Tokens::new(code.iter().filter(|(_, depth)| *depth == 0).map(|(token, _)| *token));
    (0..tokens.len()).any(|at| {
        tokens.matches(at, &["main", "("])
            && !matches!(tokens.before(at), ":" | ".")
            && (at..at + LONGEST_PARAMETERS)
                .find(|end| tokens.text(*end) == ")")
                .is_some_and(|end| !matches!(tokens.text(end + 1), ";" | "," | ""))
    })
}

/// The headers, without their brackets, of the `#include <...>` lines that a source opens with.
/// Only blanks and comments may come before or between them.
pub fn opening_includes(source: &str) -> Vec<&str> {
    // A continued line, also by a trigraph, could hide what follows it: look no further than the first.
    let mut plain = 0;
    for line in source.split_inclusive('\n') {
        if line.trim_ascii_end().ends_with('\\') || line.contains("??/") || line.contains('\r') {
            break;
        }
        plain += line.len();
    }
    let mut lexer = Lexer::new(&source[..plain], Syntax::C);
    let mut headers = Vec::new();
    while lexer.find(|token| token.text != "\n").is_some_and(|token| token.text == "#")
        && lexer.next().is_some_and(|token| token.text == "include")
        && let Some(header) = header_name(&mut lexer)
        && let Some(name) = header.text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'))
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_./+-".contains(&byte))
        && !name.contains("..")
        && lexer.next().is_none_or(|token| token.text == "\n")
    {
        headers.push(name);
    }
    headers
}
