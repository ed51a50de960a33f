//! C and C++: includes and `main`, outside the branches that the preprocessor is sure to drop.

use std::ops::Range;

use super::lexer::{self, Lexer, Lines, Span, Token, Tokens};
use super::{Language, MAX_NAME, MAX_NEEDS, Need, Place, paths};

pub static LANGUAGE: Language = Language {
    extensions: &[
        "c", "cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "h++", "tpp", "tcc", "txx", "ipp",
        "inl", "inc",
    ],
    has_main,
    needs,
    declares: |_| Vec::new(),
    runs_without_main: false,
    ignores_case: true,
    linked: &["c", "cpp", "cc", "cxx", "c++"],
};

/// One `#include` line.
#[derive(Debug)]
pub struct Include {
    pub name: String,
    pub quoted: bool,
    pub line: usize,
    /// Where the name is in the source.
    pub span: Range<usize>,
}

fn syntax(text: &str) -> Option<Span> {
    lexer::slash_comment(text)
        .or_else(|| lexer::simple_literal(text))
        .or_else(|| raw_string(text))
        .or_else(|| number(text))
}

fn raw_string(text: &str) -> Option<Span> {
    let inside =
        ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""].iter().find_map(|open| text.strip_prefix(open))?;
    let delimiter = &inside[..inside.bytes().take(17).position(|byte| byte == b'(')?];
    let length = || lexer::through(text, text.len() - inside.len(), &format!("){delimiter}\""));
    (!delimiter.contains(['"', ' ', '\n'])).then(|| Span::Literal(length()))
}

/// The apostrophes of `1'000'000` open no character.
fn number(text: &str) -> Option<Span> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'\'';
    text.starts_with(|c: char| c.is_ascii_digit())
        .then(|| Span::Literal(text.bytes().take_while(is_part).count()))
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

/// The header names with their delimiters, and the tokens outside all braces.
fn preprocess(text: &str) -> (Vec<Token<'_>>, Vec<Token<'_>>) {
    let (mut headers, mut outer) = (Vec::new(), Vec::new());
    let mut open: Vec<Conditional> = Vec::new();
    let (mut live, mut depth, mut starts_line) = (true, 0_usize, true);
    let mut lexer = Lexer::new(text, syntax);
    while let Some(token) = lexer.next() {
        if !(starts_line && token.text == "#") {
            starts_line = token.text == "\n";
            if live && !starts_line {
                outer.extend((depth == 0).then_some(token));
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
            headers.extend(header_name(&mut lexer).filter(|_| live));
        }
        let rest: Vec<&str> =
            lexer.by_ref().map(|token| token.text).take_while(|text| *text != "\n").collect();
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
    (headers, outer)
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
    let token =
        rest[end..].starts_with(closer).then(|| Token { text: &rest[..=end], at: lexer.at })?;
    lexer.at += token.text.len();
    Some(token)
}

pub fn includes(source: &str) -> Vec<Include> {
    let spliced = Spliced::new(source);
    let lines = Lines::new(source);
    let include = |Token { text, at }: Token| Include {
        name: text[1..text.len() - 1].to_owned(),
        quoted: text.starts_with('"'),
        line: lines.of(spliced.original(at)),
        span: spliced.original(at) + 1..spliced.original(at + text.len() - 1),
    };
    preprocess(&spliced.text).0.into_iter().take(MAX_NEEDS).map(include).collect()
}

fn needs(place: Place, source: &str) -> Vec<Need> {
    let need = |Include { name, quoted, line, .. }| {
        let own = paths::resolve(paths::folder(place.file), &name).filter(|_| quoted);
        Need { line, files: own.into_iter().collect(), system: Some(name), ..Need::default() }
    };
    includes(source).into_iter().map(need).collect()
}

fn has_main(source: &str) -> bool {
    const LONGEST_PARAMETERS: usize = 32;
    let spliced = Spliced::new(source);
    let tokens = Tokens::new(preprocess(&spliced.text).1.into_iter());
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
    let mut lexer = Lexer::new(&source[..plain], syntax);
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
