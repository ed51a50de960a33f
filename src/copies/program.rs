//! One program, ready to compare: the code that it uses and that the teacher did not give out.

use std::ops::Range;

use foldhash::HashSet;

use super::normal::{self, Atom};
use super::{Listing, Source, Span, Work, hash, unused};
use crate::lexer::Syntax;

/// With fewer tokens than this, about eight lines, honest programs are often equal.
pub(super) const FEWEST_TOKENS: usize = 80;

/// A run of this many tokens that the template has, letter for letter, is the template's.
const TEMPLATE_RUN: usize = 8;

/// What the teacher gave out.
#[derive(Default)]
pub(super) struct Template {
    runs: HashSet<u64>,
    /// The text of each of its tokens, comments included.
    pub texts: HashSet<u32>,
}

impl Template {
    pub fn new(files: &[Source]) -> Self {
        let mut template = Self::default();
        for file in files {
            let (atoms, comments) = normal::read(&file.text, Syntax::of(&file.path), 0);
            template.runs.extend(normal::simplify(&atoms).windows(TEMPLATE_RUN).map(spelling));
            template.texts.extend(atoms.iter().map(|atom| atom.text));
            template.texts.extend(comments.iter().map(|comment| hash::text(comment)));
        }
        template
    }

    fn remove(&self, atoms: &mut Vec<Atom>, comments: &mut Vec<&str>) {
        if self.texts.is_empty() {
            return;
        }
        let is_given = |run| self.runs.contains(&spelling(run));
        let given = covered(atoms.windows(TEMPLATE_RUN).map(is_given), TEMPLATE_RUN);
        let mut given = given.collect::<Vec<_>>().into_iter();
        atoms.retain(|_| given.next() != Some(true));
        comments.retain(|comment| !self.texts.contains(&hash::text(comment)));
    }
}

fn spelling(run: &[Atom]) -> u64 {
    hash::all(run.iter().map(|atom| atom.text))
}

/// For each token, whether a chosen run holds it. `chosen` tells that of each run of `length` tokens, by its start.
pub(super) fn covered(
    chosen: impl Iterator<Item = bool>,
    length: usize,
) -> impl Iterator<Item = bool> {
    chosen.chain(std::iter::repeat_n(false, length - 1)).scan(0_usize, move |left, is_chosen| {
        *left = if is_chosen { length } else { left.saturating_sub(1) };
        Some(*left > 0)
    })
}

pub(super) struct Program<'a> {
    pub work: &'a Work,
    /// The index of its work.
    pub owner: usize,
    /// Each file, with the number of lines before it.
    pub files: Vec<(&'a Source, u32)>,
    pub atoms: Vec<Atom>,
    pub comments: Vec<&'a str>,
}

impl<'a> Program<'a> {
    pub fn new(owner: usize, work: &'a Work, problem: usize, template: &Template) -> Self {
        let (mut atoms, mut comments, mut files) = (Vec::new(), Vec::new(), Vec::new());
        let (mut lines, mut is_python) = (0, false);
        let mut seen = HashSet::default();
        let sources = work.programs[problem].iter().map(|&file| &work.files[file]);
        for source in sources.filter(|source| seen.insert(&source.text)) {
            let syntax = Syntax::of(&source.path);
            let read = normal::read(&source.text, syntax, lines);
            atoms.extend(read.0);
            comments.extend(read.1);
            files.push((source, lines));
            lines += 1 + memchr::memchr_iter(b'\n', source.text.as_bytes()).count() as u32;
            is_python |= syntax == Syntax::Python;
        }
        let mut atoms = normal::simplify(&unused::without(&atoms, is_python));
        template.remove(&mut atoms, &mut comments);
        atoms.shrink_to_fit();
        Self { work, owner, files, atoms, comments }
    }

    /// The index of the file that holds a line.
    pub fn file_of(&self, line: u32) -> usize {
        self.files.partition_point(|(_, before)| *before <= line) - 1
    }

    /// The lines of some atoms, which are in one file.
    pub fn span(&self, atoms: Range<usize>) -> Span {
        let lines = || self.atoms[atoms.clone()].iter().map(|atom| atom.line);
        self.lines(lines().min().unwrap_or(0), lines().max().unwrap_or(0))
    }

    pub fn lines(&self, first: u32, last: u32) -> Span {
        let file = self.file_of(first);
        let [first, last] = [first, last].map(|line| (line - self.files[file].1) as usize + 1);
        Span { file, first, last }
    }

    pub fn listing(&self) -> Listing {
        Listing { files: self.files.iter().map(|(source, _)| (*source).clone()).collect() }
    }
}
