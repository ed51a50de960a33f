//! Leaves out code that does nothing: what is never called, never entered or never read.
//!
//! Such code is padding that hides a copy, or a personal library that honest programs share. Names are
//! all that is followed, so where two things have one name, both are kept.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::hash;
use super::normal::{
    self, Atom, BEGIN_BLOCK, CLOSE, DOT, END, END_BLOCK, EQUALS, MINUS, NAME, OPEN, PLUS, TYPE,
};

const MAIN: u32 = hash::text("main");

/// What the language or its library calls without the program naming it.
const IMPLICIT: &str = "compare compareTo equals hashCode toString run call iterator hasNext next \
    begin end cmp partial_cmp eq fmt drop __init__ __lt__ __eq__ __hash__ __len__ __iter__ \
    __next__ __str__ __repr__ __getitem__ __setitem__ __contains__";

struct Definition {
    name: u32,
    atoms: Range<usize>,
}

pub(super) fn without(atoms: &[Atom], runs_without_main: bool) -> Vec<Atom> {
    without_unread(&without_uncalled(&without_unentered(atoms), runs_without_main))
}

/// Leaves out each block such as `if (false) { … }`.
fn without_unentered(atoms: &[Atom]) -> Vec<Atom> {
    const STARTS: [u32; 2] = [hash::text("if"), hash::text("while")];
    const NEVER: [u32; 3] = [hash::text("0"), hash::text("false"), hash::text("False")];
    const COLON: u32 = hash::text(":");
    let (closers, mut kept, mut at) = (normal::closers(atoms), Vec::with_capacity(atoms.len()), 0);
    while let Some(&atom) = atoms.get(at) {
        let text = |step: usize| atoms.get(at + step).map_or(0, |atom| atom.text);
        let block = match STARTS.contains(&atom.text).then(|| [1, 2, 3, 4].map(text)) {
            Some([OPEN, value, CLOSE, BEGIN_BLOCK]) => Some((value, at + 4)),
            Some([value, COLON, BEGIN_BLOCK, _]) => Some((value, at + 3)),
            Some([value, BEGIN_BLOCK, ..]) => Some((value, at + 2)),
            _ => None,
        };
        match block.map(|(value, open)| (NEVER.contains(&value), closers[open])) {
            Some((true, end)) if atoms[end].shape == END_BLOCK => at = end,
            _ => kept.push(atom),
        }
        at += 1;
    }
    kept
}

/// Leaves out the statements that only declare or set a variable which no other statement mentions.
fn without_unread(atoms: &[Atom]) -> Vec<Atom> {
    let statements = || {
        let all = atoms.split_inclusive(|atom| matches!(atom.shape, END | BEGIN_BLOCK | END_BLOCK));
        all.map(|statement| (statement, assigned(statement)))
    };
    let mut read = HashSet::default();
    for (statement, target) in statements() {
        let names = statement.iter().filter(|atom| atom.shape == NAME).map(|atom| atom.text);
        read.extend(names.filter(|name| Some(*name) != target));
    }
    let kept = statements().filter(|(_, target)| target.is_none_or(|name| read.contains(&name)));
    kept.flat_map(|(statement, _)| statement).copied().collect()
}

/// The variable of a statement such as `int x;`, `x = y + 1;` or `x++;`, which calls nothing.
fn assigned(statement: &[Atom]) -> Option<u32> {
    const LET: u32 = hash::text("let");
    const COMMA: u32 = hash::text(",");
    let declares = matches!(statement.first()?.shape, TYPE | LET);
    let [name, rest @ .., Atom { shape: END, .. }] = &statement[usize::from(declares)..] else {
        return None;
    };
    let sets = match rest {
        [] => declares,
        [Atom { shape: EQUALS, .. }, ..] => true,
        [sign, next, ..] => {
            matches!(sign.shape, PLUS | MINUS) && [sign.shape, EQUALS].contains(&next.shape)
        }
        _ => false,
    };
    let does_more = rest.iter().any(|atom| matches!(atom.shape, OPEN | COMMA));
    (name.shape == NAME && sets && !does_more).then_some(name.text)
}

/// Leaves out the functions and classes that are never mentioned. With no `main`, someone else is the caller, so all are kept.
fn without_uncalled(atoms: &[Atom], runs_without_main: bool) -> Vec<Atom> {
    let definitions = definitions(atoms);
    // The innermost definition of each atom, counted from 1.
    let mut owners = vec![0; atoms.len()];
    let mut open: Vec<usize> = Vec::new();
    let mut mentions = vec![Vec::new(); definitions.len() + 1];
    let mut by_name: HashMap<u32, Vec<usize>> = HashMap::default();
    let mut next = 0;
    for (at, atom) in atoms.iter().enumerate() {
        while open.pop_if(|it| definitions[*it - 1].atoms.end <= at).is_some() {}
        while let Some(definition) = definitions.get(next).filter(|it| it.atoms.start <= at) {
            next += 1;
            by_name.entry(definition.name).or_default().push(next);
            // A class is in use if one of its methods is.
            mentions[next].extend(open.last().map(|outer| definitions[outer - 1].name));
            open.push(next);
        }
        owners[at] = open.last().copied().unwrap_or(0);
        mentions[owners[at]].extend((atom.shape == NAME).then_some(atom.text));
    }
    let has_start = by_name.contains_key(&MAIN)
        || runs_without_main && mentions[0].iter().any(|name| by_name.contains_key(name));
    if !has_start {
        return atoms.to_vec();
    }
    let mut used = vec![false; definitions.len() + 1];
    used[0] = true;
    let mut pending = std::mem::take(&mut mentions[0]);
    pending.push(MAIN);
    pending.extend(IMPLICIT.split(' ').map(hash::text));
    let mut seen = HashSet::default();
    while let Some(name) = pending.pop() {
        for &owner in by_name.get(&name).filter(|_| seen.insert(name)).into_iter().flatten() {
            used[owner] = true;
            pending.append(&mut mentions[owner]);
        }
    }
    atoms.iter().zip(owners).filter(|(_, owner)| used[*owner]).map(|(atom, _)| *atom).collect()
}

/// Every named block, in the order in which they start.
fn definitions(atoms: &[Atom]) -> Vec<Definition> {
    let closers = normal::closers(atoms);
    let (mut definitions, mut start) = (Vec::new(), 0);
    for (at, atom) in atoms.iter().enumerate() {
        // A block that never closes could swallow the rest of the program.
        if atom.shape == BEGIN_BLOCK && atoms[closers[at]].shape == END_BLOCK {
            let name = defined_name(&atoms[start..at]);
            definitions.extend(name.map(|name| Definition { name, atoms: start..closers[at] + 1 }));
        }
        if matches!(atom.shape, BEGIN_BLOCK | END_BLOCK | END) {
            start = at + 1;
        }
    }
    definitions
}

/// The class or function that the atoms before a block declare.
fn defined_name(header: &[Atom]) -> Option<u32> {
    const CLASS: u32 = hash::text("class");
    const DEFINE: u32 = hash::text("define");
    const NEW: u32 = hash::text("new");
    // A macro has no semicolon, so it is taken for the start of the header that follows it.
    if header.iter().any(|atom| atom.text == DEFINE) {
        return header.iter().any(|atom| atom.text == MAIN).then_some(MAIN);
    }
    if let [.., Atom { shape: EQUALS, .. }, _] = header {
        // An arm of Rust's `match`.
        return None;
    }
    let parameters = header.iter().position(|atom| atom.shape == OPEN);
    match header[..parameters.unwrap_or(header.len())] {
        [Atom { shape: CLASS, .. }, Atom { shape: NAME, text, .. }, ..] => Some(text),
        // With nothing before its name it is a constructor, or a macro that stands for a loop.
        [ref start @ .., before, Atom { shape: NAME, text, .. }]
            if header.iter().any(|atom| atom.shape == CLOSE)
                && !matches!(before.shape, DOT | NEW)
                && !start.iter().chain([&before]).any(is_statement) =>
        {
            Some(text)
        }
        _ => None,
    }
}

fn is_statement(atom: &Atom) -> bool {
    const WORDS: [u32; 12] = [
        hash::text("let"),
        EQUALS,
        hash::text("if"),
        hash::text("elif"),
        hash::text("else"),
        hash::text("for"),
        hash::text("while"),
        hash::text("with"),
        hash::text("match"),
        hash::text("case"),
        hash::text("return"),
        hash::text("operator"),
    ];
    WORDS.contains(&atom.shape)
}
