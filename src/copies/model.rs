//! What a comparison found. Field names here are the stored format.

use serde::{Deserialize, Serialize};

/// The pairs of a class that stand out, with their evidence. It is for the teacher alone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Copies {
    /// How many of the class's submissions were compared.
    pub submissions: usize,
    /// How many programs they hold.
    pub programs: usize,
    /// How many earlier submissions or known solutions they were compared with.
    pub past: usize,
    /// Those with the most problems that stand out come first, then those with the highest score.
    pub pairs: Vec<Pair>,
    /// Each set of three or more submissions that such pairs join, largest first.
    pub groups: Vec<Vec<String>>,
    /// The programs that are too short to tell.
    pub short: Vec<Short>,
    /// The submissions that were left out, because they could not be opened or hold no program.
    pub left_out: Vec<String>,
    /// The sources of the programs in `pairs`.
    pub listings: Vec<Listing>,
}

impl Copies {
    /// The pairs that stand out in some problem.
    pub fn standing(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| pair.standing().next().is_some())
    }

    /// Keeps only the pairs among `names`, or if there is one name, the pairs that have it.
    pub fn keep_only(&mut self, names: &[String]) {
        let needed = names.len().min(2);
        self.pairs.retain(|pair| {
            [&pair.a, &pair.b].iter().filter(|name| names.contains(name)).count() >= needed
        });
        self.groups.retain(|group| group.iter().filter(|it| names.contains(it)).count() >= needed);
        for short in &mut self.short {
            short.submissions.retain(|name| names.contains(name));
        }
        self.short.retain(|short| !short.submissions.is_empty());
        self.left_out.retain(|name| names.contains(name));
        let all = std::mem::take(&mut self.listings);
        for at in
            self.pairs.iter_mut().flat_map(|it| &mut it.matches).flat_map(|it| &mut it.listings)
        {
            self.listings.push(all[*at].clone());
            *at = self.listings.len() - 1;
        }
    }
}

/// Two submissions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The name of one.
    pub a: String,
    /// The name of the other.
    pub b: String,
    /// Whether `b` is an earlier submission or a known solution.
    pub past: bool,
    /// The highest score of its matches.
    pub score: f64,
    /// One for each problem in which they are alike.
    pub matches: Vec<Match>,
}

impl Pair {
    /// The matches that stand out.
    pub fn standing(&self) -> impl Iterator<Item = &Match> {
        self.matches.iter().filter(|found| found.stands_out)
    }
}

/// Two programs for one problem. Each array has `a`'s value, then `b`'s.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Match {
    /// Empty where whole submissions were compared.
    pub problem: String,
    /// From 0, for nothing in common, to 1.
    pub score: f64,
    /// Whether they share more than the rest of the class explains.
    pub stands_out: bool,
    /// The share of each program's tokens that lies in `passages`.
    pub shares: [f64; 2],
    /// Each program's index in [`Copies::listings`].
    pub listings: [usize; 2],
    /// In the order of the first program.
    pub passages: Vec<Passage>,
    /// The most telling come first.
    pub clues: Vec<Clue>,
}

/// Code that is the same in two programs, apart from names, literals and layout.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// Where it is in each.
    pub spans: [Span; 2],
    /// Its length.
    pub tokens: usize,
    /// Whether other submissions have most of it too.
    pub common: bool,
}

/// Some lines of a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The file's index in its [`Listing`].
    pub file: usize,
    /// The first line, from 1.
    pub first: usize,
    /// The last line.
    pub last: usize,
}

/// A detail that two programs have and the rest of the class lacks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clue {
    /// What it is.
    pub kind: ClueKind,
    /// As the first program writes it.
    pub text: String,
    /// Where each has it first.
    pub spans: [Span; 2],
    /// How many other submissions have it.
    pub others: usize,
}

/// The sorts of [`Clue`], most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClueKind {
    /// The words of a comment.
    Comment,
    /// A string.
    Text,
    /// A number.
    Number,
    /// One word, in comments that differ otherwise. It may be misspelt.
    Word,
    /// The name of a variable, function or class.
    Name,
}

/// The programs of one problem that have so little code of their own that honest ones may be equal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Short {
    /// Empty where whole submissions were compared.
    pub problem: String,
    /// Whose they are.
    pub submissions: Vec<String>,
}

/// The files of one program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// In the order in which they were read.
    pub files: Vec<Source>,
}

/// A source file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Its path in the submission.
    pub path: String,
    /// Its text, with LF line ends.
    pub text: String,
}
