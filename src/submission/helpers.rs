//! Which other sources a C or C++ program may be linked with, and which of them are only old copies.

use std::collections::HashMap;

use super::{Sources, paths, scan};

/// What file managers and students call a copy, in a folder's name or at the end of a file's.
const COPY: &str = "copia copy backup bak respaldo old viejo vieja viejos viejas anterior";

/// Why a source is offered to the linker, the best reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It is `list.cpp` for an included `list.h`, which is usually all that is needed.
    Namesake,
    /// It is there.
    Unrelated,
    /// It is a namesake with a `main`, which an `#ifdef` may leave out.
    HasMain,
}

/// A source that the entry file does not include.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Helper<'a> {
    /// Why it is offered.
    pub claim: Claim,
    /// Whether it is named as a copy, then how far it is from its header and from the entry file.
    rank: (bool, usize, usize),
    /// Its path.
    pub path: &'a str,
    /// The folded stem that it had before it was copied.
    original: String,
}

impl Helper<'_> {
    /// Whether this is another version of `other`, and less likely to be the one that the student meant.
    pub fn yields_to(&self, other: &Self) -> bool {
        self.is_version_of(other) && self.rank > other.rank
    }

    fn is_version_of(&self, other: &Self) -> bool {
        self.original == other.original
            && paths::extension(self.path) == paths::extension(other.path)
    }
}

impl Sources {
    /// The sources that `entry` may need, the likeliest first.
    pub fn helpers(&self, entry: &str) -> Vec<Helper<'_>> {
        let included = self.used_by(entry);
        let mut headers: HashMap<String, Vec<&str>> = HashMap::new();
        for header in &included {
            headers.entry(paths::fold(paths::stem(header))).or_default().push(header);
        }
        let linked = scan::language_or_c(entry).linked;
        let sources = self.files.keys().filter(|path| {
            linked.contains(&paths::extension(path).as_str()) && !included.contains(*path)
        });
        let helpers = sources.filter_map(|path| {
            let stem = paths::fold(paths::stem(path));
            let original = if headers.contains_key(&stem) { &stem } else { before_copying(&stem) };
            let namesakes = headers.get(original).into_iter().flatten();
            let to_header = namesakes.map(|header| paths::distance(header, path)).min();
            let claim = match (to_header.is_some(), self.has_main(path)) {
                (true, false) => Claim::Namesake,
                (false, false) => Claim::Unrelated,
                (true, true) => Claim::HasMain,
                (false, true) => return None,
            };
            let mut folders = paths::parts(paths::folder(path)).skip(paths::shared(entry, path));
            let is_copy = original != stem
                || folders.any(|folder| paths::fold(folder).split(is_mark).any(names_a_copy));
            let rank = (is_copy, to_header.unwrap_or(usize::MAX), paths::distance(entry, path));
            Some(Helper { claim, rank, path, original: original.to_owned() })
        });
        let mut helpers: Vec<_> = helpers.collect();
        helpers.sort_unstable();
        helpers
    }

    /// One of the `linked` helpers and its other versions, if only their names' order chose between them.
    pub fn rival_helpers(&self, entry: &str, linked: &[String]) -> Vec<String> {
        let (taken, left): (Vec<_>, Vec<_>) = (self.helpers(entry).into_iter())
            .partition(|helper| linked.iter().any(|path| path == helper.path));
        // One that lies beside its header is that header's, whatever other folders hold.
        let mut doubtful = taken.iter().filter(|helper| helper.rank.1 > 0);
        let rivals = doubtful.find_map(|helper| {
            let rivals = left.iter().filter(|other| {
                other.is_version_of(helper)
                    && (other.claim, other.rank) == (helper.claim, helper.rank)
                    && self.files[other.path] != self.files[helper.path]
            });
            let paths = [helper].into_iter().chain(rivals).map(|each| each.path.to_owned());
            Some(paths.collect::<Vec<_>>()).filter(|paths| paths.len() > 1)
        });
        rivals.unwrap_or_default()
    }
}

fn is_mark(letter: char) -> bool {
    !letter.is_alphabetic()
}

fn names_a_copy(word: &str) -> bool {
    COPY.split(' ').any(|copy| copy == word)
}

/// `lista` for `lista - copia (2)`, `lista (1)` or `lista_old`.
fn before_copying(stem: &str) -> &str {
    let numbered = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let stem = numbered.map_or(stem, |(name, _)| name.trim_end());
    match stem.rsplit_once([' ', '_', '-', '.']) {
        Some((name, last)) if names_a_copy(last) => name.trim_end_matches([' ', '-']),
        _ => stem,
    }
}
