//! Which other sources a C or C++ program may be linked with, and in what order.

use std::collections::{HashMap, HashSet};

use super::{Sources, copies, paths, scan};

/// Why a source is offered to the linker, the best reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It is `list.cpp` for an included `list.h`, which is usually all that is needed.
    Namesake,
    /// It is there.
    Unrelated,
    /// It is a namesake with a `main`, which an `#ifdef` may leave out.
    HasMain,
    /// It is named as a copy, but of nothing that is there.
    Copy,
}

/// A source that the entry file does not include.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Helper<'a> {
    /// Why it is offered.
    pub claim: Claim,
    /// How far it is from its header or from the entry file, whichever is nearer.
    pub distance: usize,
    /// Its path.
    pub path: &'a str,
    /// Its folded name, as it was before any copying.
    pub name: String,
}

impl Sources {
    /// The sources that `entry` may need, the likeliest first. A copy of one that is there is left out.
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
            let original =
                if headers.contains_key(&stem) { &stem } else { copies::original(&stem) };
            let namesakes = headers.get(original).into_iter().flatten();
            let to_header = namesakes.map(|header| paths::distance(header, path)).min();
            let claim = match (to_header.is_some(), self.has_main(path)) {
                (false, true) => return None,
                _ if original != stem || copies::is_set_aside(entry, path) => Claim::Copy,
                (true, false) => Claim::Namesake,
                (false, false) => Claim::Unrelated,
                (true, true) => Claim::HasMain,
            };
            let distance = paths::distance(entry, path).min(to_header.unwrap_or(usize::MAX));
            let name = format!("{original}.{}", paths::extension(path));
            Some(Helper { claim, distance, path, name })
        });
        let mut helpers: Vec<_> = helpers.collect();
        helpers.sort_unstable();
        let mut names = HashSet::new();
        helpers.retain(|helper| match helper.claim {
            Claim::Copy => !names.contains(&helper.name),
            _ => {
                names.insert(helper.name.clone());
                true
            }
        });
        helpers
    }
}
