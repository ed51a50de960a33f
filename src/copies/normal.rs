//! One file's tokens in a normal form, where code that differs only by a cheap disguise is equal.

use super::hash;
use super::vocabulary::{self, Role};
use crate::lexer::{Kind, Lexer, Syntax, Token};

pub(super) const NAME: u32 = hash::text("a name");
pub(super) const TYPE: u32 = hash::text("a type");
pub(super) const NUMBER: u32 = hash::text("a number");
pub(super) const QUOTED: u32 = hash::text("a string");
pub(super) const END: u32 = hash::text(";");
pub(super) const OPEN: u32 = hash::text("(");
pub(super) const CLOSE: u32 = hash::text(")");
pub(super) const BEGIN_BLOCK: u32 = hash::text("{");
pub(super) const END_BLOCK: u32 = hash::text("}");
pub(super) const DOT: u32 = hash::text(".");
const FOR: u32 = hash::text("for");
const WHILE: u32 = hash::text("while");
const ELSE: u32 = hash::text("else");
pub(super) const PLUS: u32 = hash::text("+");
pub(super) const MINUS: u32 = hash::text("-");
pub(super) const EQUALS: u32 = hash::text("=");

/// A token of code.
#[derive(Debug, Clone, Copy)]
pub(super) struct Atom {
    /// What is left of it after renaming: the hash of a keyword or a mark, or [`NAME`], [`TYPE`] and so on.
    pub shape: u32,
    /// The hash of its text.
    pub text: u32,
    /// Its line, from 0, counted through all the files of its program.
    pub line: u32,
}

/// Reads a file whose first line is `line`: its code, and its comments.
///
/// Imports and modifiers are left out. Python gets the braces and semicolons that its layout stands for.
pub(super) fn read(source: &str, syntax: Syntax, mut line: u32) -> (Vec<Atom>, Vec<&str>) {
    let roles = vocabulary::roles(syntax);
    let (mut atoms, mut comments) = (Vec::with_capacity(source.len() / 4), Vec::new());
    let mut layout = Layout::default();
    // The token that ends the import which is being passed.
    let mut import_end = None;
    let mut previous = Token { text: "\n", ..Token::default() };
    let mut read = 0;
    for token in Lexer::new(source, syntax).with_comments() {
        if syntax == Syntax::Python && token.at > read {
            // A continued line has no token for its end.
            line += source[read..token.at].matches('\n').count() as u32;
        }
        read = token.at + token.text.len();
        let first_line = line;
        if matches!(token.kind, Kind::Comment | Kind::Quoted) {
            line += token.text.matches('\n').count() as u32;
        }
        if token.kind == Kind::Comment {
            comments.push(token.text.trim_end());
            continue;
        }
        let before = std::mem::replace(&mut previous, token);
        if syntax == Syntax::Python {
            layout.note(token, before, first_line, &mut atoms);
        }
        line += u32::from(token.kind == Kind::LineEnd);
        if let Some(end) = import_end {
            import_end = (token.text != end).then_some(end);
            continue;
        }
        let text = hash::text(token.text);
        let shape = match token.kind {
            Kind::LineEnd | Kind::Comment => continue,
            Kind::Number => NUMBER,
            // A string that starts a line of Python is documentation.
            Kind::Quoted if syntax == Syntax::Python && layout.starts_statement => continue,
            Kind::Quoted => QUOTED,
            Kind::Mark => text,
            Kind::Word => {
                import_end = end_of_import(syntax, before.text, token.text);
                if import_end.is_some() {
                    atoms.pop_if(|_| before.text == "#");
                    continue;
                }
                match roles.get(token.text) {
                    None => NAME,
                    Some(Role::Keyword) => text,
                    Some(Role::Type) if atoms.last().is_some_and(|it| it.shape == TYPE) => continue,
                    Some(Role::Type) => TYPE,
                    Some(Role::Modifier) => continue,
                }
            }
        };
        atoms.push(Atom { shape, text, line: first_line });
        drop_qualifier(&mut atoms);
    }
    layout.indent(0, line, &mut atoms);
    (atoms, comments)
}

fn end_of_import(syntax: Syntax, before: &str, word: &str) -> Option<&'static str> {
    match (syntax, before, word) {
        (Syntax::C, "#", "include" | "pragma" | "ifndef" | "ifdef" | "endif")
        | (Syntax::Python, "\n", "import" | "from") => Some("\n"),
        (Syntax::C, _, "using")
        | (Syntax::Java, "\n" | ";", "import" | "package")
        | (Syntax::Rust, _, "use") => Some(";"),
        _ => None,
    }
}

/// Removes a final `std::`, `this.` or `this->`, and makes any other `->` a dot.
fn drop_qualifier(atoms: &mut Vec<Atom>) {
    const COLON: u32 = hash::text(":");
    const GREATER: u32 = hash::text(">");
    const STD: u32 = hash::text("std");
    const THIS: u32 = hash::text("this");
    if let [.., dash @ Atom { text: MINUS, .. }, Atom { text: GREATER, .. }] = &mut atoms[..] {
        (dash.shape, dash.text) = (DOT, DOT);
        atoms.pop();
    }
    let length = match atoms[..] {
        [.., Atom { text: STD, .. }, Atom { text: COLON, .. }, Atom { text: COLON, .. }] => 3,
        [.., Atom { text: THIS, .. }, Atom { text: DOT, .. }] => 2,
        _ => 0,
    };
    atoms.truncate(atoms.len() - length);
}

/// Follows Python's indentation.
#[derive(Default)]
struct Layout {
    indents: Vec<usize>,
    brackets: usize,
    starts_statement: bool,
}

impl Layout {
    fn note(&mut self, token: Token, before: Token, line: u32, atoms: &mut Vec<Atom>) {
        const COLON: u32 = hash::text(":");
        self.starts_statement = self.brackets == 0 && before.text == "\n";
        let is_open = |last: &Atom| !matches!(last.shape, COLON | END | BEGIN_BLOCK | END_BLOCK);
        if token.kind != Kind::LineEnd && self.starts_statement {
            self.indent(token.at.saturating_sub(before.at + 1), line, atoms);
        }
        match token.text {
            "(" | "[" | "{" => self.brackets += 1,
            ")" | "]" | "}" => self.brackets = self.brackets.saturating_sub(1),
            "\n" if self.brackets == 0 && atoms.last().is_some_and(is_open) => {
                atoms.push(mark(END, line))
            }
            _ => {}
        }
    }

    fn indent(&mut self, width: usize, line: u32, atoms: &mut Vec<Atom>) {
        let line = atoms.last().map_or(line, |last| last.line);
        while self.indents.pop_if(|open| *open > width).is_some() {
            atoms.push(mark(END_BLOCK, line));
        }
        if width > self.indents.last().copied().unwrap_or(0) {
            self.indents.push(width);
            atoms.push(mark(BEGIN_BLOCK, line));
        }
    }
}

fn mark(shape: u32, line: u32) -> Atom {
    Atom { shape, text: shape, line }
}

/// For each opening bracket, the index of the one that closes it, or else of the last atom.
pub(super) fn closers(atoms: &[Atom]) -> Vec<usize> {
    let mut closers = vec![atoms.len().saturating_sub(1); atoms.len()];
    // Two stacks, so that a missing parenthesis does not unbalance the braces.
    let (mut parentheses, mut braces) = (Vec::new(), Vec::new());
    for (at, atom) in atoms.iter().enumerate() {
        match atom.shape {
            OPEN => parentheses.push(at),
            BEGIN_BLOCK => braces.push(at),
            CLOSE => parentheses.pop().into_iter().for_each(|open| closers[open] = at),
            END_BLOCK => braces.pop().into_iter().for_each(|open| closers[open] = at),
            _ => {}
        }
    }
    closers
}

/// Writes each `for (a; b; c) d` as `a; while (b) d c;`, spells each increment one way, and drops the braces.
pub(super) fn simplify(atoms: &[Atom]) -> Vec<Atom> {
    let closers = closers(atoms);
    let mut out = Vec::with_capacity(atoms.len());
    // Each open loop's step, and the index at which its body ends: with none, at the next statement's end.
    let mut steps: Vec<(&[Atom], Option<usize>, usize)> = Vec::new();
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&atom) = atoms.get(at) {
        if let Some([start, condition, step]) = loop_header(atoms, at, &closers) {
            out.extend(start);
            out.extend((!start.is_empty()).then(|| mark(END, atom.line)));
            out.extend([mark(WHILE, atom.line), atoms[at + 1]]);
            out.extend(condition);
            at = closers[at + 1];
            out.push(atoms[at]);
            at += 1;
            let is_block = atoms.get(at).is_some_and(|next| next.shape == BEGIN_BLOCK);
            steps.push((step, is_block.then(|| closers[at]), depth));
            continue;
        }
        match atom.shape {
            BEGIN_BLOCK => depth += 1,
            END_BLOCK => depth = depth.saturating_sub(1),
            END => end_statement(&mut out, atom),
            _ => out.push(atom),
        }
        let ends = matches!(atom.shape, END | END_BLOCK)
            && atoms.get(at + 1).is_none_or(|next| next.shape != ELSE);
        while let Some((step, ..)) =
            steps.pop_if(|(_, end, outside)| end.map_or(ends && depth <= *outside, |end| end <= at))
        {
            if !step.is_empty() {
                // On its own line, the step would stretch a passage over the whole loop.
                out.extend(step.iter().map(|moved| Atom { line: atom.line, ..*moved }));
                end_statement(&mut out, mark(END, atom.line));
            }
        }
        at += 1;
    }
    out
}

/// The three parts of the `for (a; b; c)` at `at`.
fn loop_header<'a>(atoms: &'a [Atom], at: usize, closers: &[usize]) -> Option<[&'a [Atom]; 3]> {
    /// Keeps the work linear where parentheses do not close.
    const LONGEST: usize = 200;
    if atoms[at].shape != FOR || atoms.get(at + 1)?.shape != OPEN {
        return None;
    }
    let header = atoms.get(at + 2..closers[at + 1]).filter(|header| header.len() <= LONGEST)?;
    let mut parts = header.split(|atom| atom.shape == END);
    Some([parts.next()?, parts.next()?, parts.next()?])
}

/// Ends a statement, with `x = x + y` written as `x += y`, and both `x += 1` and `++x` as `x++`.
fn end_statement(out: &mut Vec<Atom>, end: Atom) {
    const ONE: u32 = hash::text("1");
    let is_sign = |atom: Atom| matches!(atom.shape, PLUS | MINUS);
    if let [.., x, equals, again, sign, y] = out[..]
        && (x.shape, x.text, equals.shape) == (NAME, again.text, EQUALS)
        && is_sign(sign)
    {
        out.splice(out.len() - 4.., [sign, equals, y]);
    }
    match out[..] {
        [.., sign, Atom { shape: EQUALS, .. }, Atom { text: ONE, .. }] if is_sign(sign) => {
            out.splice(out.len() - 2.., [sign]);
        }
        [.., sign, again, x] if is_sign(sign) && again.shape == sign.shape && x.shape == NAME => {
            out.splice(out.len() - 3.., [x, sign, again]);
        }
        _ => {}
    }
    out.extend(out.last().is_some_and(|last| last.shape != END).then_some(end));
}
