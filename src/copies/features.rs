//! The features of a program. Each disguise changes some sorts of feature and leaves the others.

use foldhash::HashMap;

use super::hash;
use super::normal::{Atom, NAME, NUMBER, QUOTED};
use super::program::Program;

/// One sort of feature.
pub(super) struct Sort {
    /// What one feature counts for. Sorts of which a program has few features count for more.
    pub weight: u64,
    /// Adds a program's features, as hashes that may repeat.
    pub find: fn(&Program, &mut Vec<u64>),
}

pub(super) const SORTS: [Sort; 9] = [
    Sort { weight: 1, find: |program, out| out.extend(runs(&program.atoms, 4)) },
    Sort { weight: 1, find: |program, out| out.extend(runs(&program.atoms, 8)) },
    Sort { weight: 1, find: |program, out| out.extend(runs(&program.atoms, 12)) },
    Sort { weight: 1, find: returning_names },
    Sort { weight: 3, find: successive_uses },
    Sort { weight: 20, find: |program, out| texts(program, &[NUMBER, QUOTED], out) },
    Sort { weight: 3, find: |program, out| texts(program, &[NAME], out) },
    Sort { weight: 2, find: comment_words },
    Sort { weight: 3, find: lines },
];

/// The shapes of each run of `length` tokens.
pub(super) fn runs(atoms: &[Atom], length: usize) -> impl Iterator<Item = u64> {
    atoms.windows(length).map(|run| hash::all(run.iter().map(|atom| atom.shape)))
}

/// The order in which recent names come back, as in `a b a c b`. Renaming leaves it as it is.
fn returning_names(program: &Program, out: &mut Vec<u64>) {
    const RECENT: usize = 8;
    /// The last five ranks, of four bits each.
    const PATTERN: u32 = 0xF_FFFF;
    let (mut recent, mut pattern) = ([0; RECENT], 0);
    for atom in program.atoms.iter().filter(|atom| atom.shape == NAME) {
        let rank = recent.iter().position(|name| *name == atom.text).unwrap_or(RECENT);
        recent.copy_within(..rank.min(RECENT - 1), 1);
        recent[0] = atom.text;
        pattern = (pattern << 4 | rank as u32) & PATTERN;
        out.push(hash::all([pattern]));
    }
}

/// The surroundings of each use of a name, with those of its use before. Moving other statements leaves them.
fn successive_uses(program: &Program, out: &mut Vec<u64>) {
    let mut last_use: HashMap<u32, u64> = HashMap::default();
    for around in program.atoms.windows(5).filter(|around| around[2].shape == NAME) {
        let shapes = around.iter().map(|atom| atom.shape);
        let before = last_use.insert(around[2].text, hash::all(shapes.clone()));
        out.push(shapes.fold(before.unwrap_or(0), hash::then));
    }
}

fn texts(program: &Program, shapes: &[u32], out: &mut Vec<u64>) {
    let atoms = program.atoms.iter().filter(|atom| shapes.contains(&atom.shape));
    out.extend(atoms.map(|atom| hash::all([atom.text])));
}

fn comment_words(program: &Program, out: &mut Vec<u64>) {
    for comment in &program.comments {
        out.extend(words(comment).map(|word| hash::all(lower_case(word))));
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub(super) fn lower_case(word: &str) -> impl Iterator<Item = u32> {
    word.bytes().map(|byte| byte.to_ascii_lowercase().into())
}

/// Each line of code as it was typed, apart from its indentation.
fn lines(program: &Program, out: &mut Vec<u64>) {
    let mut atoms = program.atoms.iter().peekable();
    for (source, before) in &program.files {
        for (text, line) in source.text.lines().zip(*before..) {
            while atoms.next_if(|atom| atom.line < line).is_some() {}
            if atoms.peek().is_some_and(|atom| atom.line == line) {
                out.push(hash::all([hash::text(text.trim_ascii())]));
            }
        }
    }
}
