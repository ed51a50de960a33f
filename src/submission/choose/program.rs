//! Grows an entry file into whole programs: one for each way of settling the doubts about its helpers.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::index::{File, Index};
use super::providers::Provider;
use crate::submission::paths;
use crate::submission::scan::{Need, Sought};

/// The most programs that are grown from one entry. Nearly all of so many are exact copies, or are never tried.
const MAX_PROGRAMS: usize = 64;

/// When a need is settled. Doubts come late, because a sure choice may settle them. Linking comes last, because an
/// included file may define what is declared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Use,
    DoubtfulUse,
    Link,
    DoubtfulLink,
}

/// An entry file, and the helpers that have been chosen for it.
#[derive(Clone)]
pub struct Program<'a> {
    pub entry: &'a File,
    pub files: BTreeMap<&'a str, &'a File>,
    /// The needs that a file of the submission meets, by their user and their place among its needs.
    pub met: BTreeMap<(&'a str, usize), &'a File>,
    /// The sources that are compiled apart.
    pub linked: Vec<&'a File>,
    /// The symbols that `files` define.
    pub defined: HashSet<&'a str>,
    /// The sources that lost to another version of themselves, and so are not linked for any other symbol.
    pub replaced: HashSet<&'a str>,
    /// The folder in which each Python module or package was found.
    pub module_folders: BTreeMap<&'a str, String>,
    /// The files that change Python's search path.
    pub path_changers: Vec<&'a File>,
    /// The helpers that were taken although another could have been.
    pub doubtful: Vec<&'a str>,
    /// The classes that were passed over for the library's own.
    pub left_out: BTreeSet<&'a str>,
    /// Each unsettled need: its turn, its user's place in the order of arrival, and its own place.
    waiting: BTreeSet<(Turn, usize, usize)>,
    arrivals: Vec<&'a File>,
}

impl<'a> Program<'a> {
    fn new(entry: &'a File) -> Self {
        let mut program = Self {
            entry,
            files: BTreeMap::new(),
            met: BTreeMap::new(),
            linked: Vec::new(),
            defined: HashSet::new(),
            replaced: HashSet::new(),
            module_folders: BTreeMap::new(),
            path_changers: Vec::new(),
            doubtful: Vec::new(),
            left_out: BTreeSet::new(),
            waiting: BTreeSet::new(),
            arrivals: Vec::new(),
        };
        program.add(entry);
        program
    }

    pub fn has(&self, file: &File) -> bool {
        self.files.contains_key(&*file.path)
    }

    pub fn reads_input(&self) -> bool {
        self.files.values().any(|file| file.facts.reads_input)
    }

    fn add(&mut self, file: &'a File) {
        if self.files.insert(&file.path, file).is_some() {
            return;
        }
        let symbols = &file.facts.symbols;
        self.defined.extend(symbols.exported.iter().chain(&symbols.private).map(String::as_str));
        self.path_changers.extend(file.facts.search_path.is_changed.then_some(file));
        for (at, need) in file.facts.needs.iter().enumerate() {
            let turn =
                if matches!(need.sought, Sought::Definition(_)) { Turn::Link } else { Turn::Use };
            self.waiting.insert((turn, self.arrivals.len(), at));
        }
        self.arrivals.push(file);
    }

    fn take(&mut self, user: &'a File, at: usize, provider: Provider<'a>) {
        let need: &'a Need = &user.facts.needs[at];
        self.replaced.extend(provider.replaces.iter().map(|file| &*file.path));
        let Some(first) = provider.files.first() else {
            return self.left_out.extend(provider.replaces.iter().map(|file| &*file.path));
        };
        self.met.insert((&user.path, at), first);
        match (&need.sought, provider.folder) {
            (Sought::Definition(_), _) if !self.has(first) => self.linked.push(first),
            (Sought::Module(modules), Some(folder)) => {
                drop(self.module_folders.insert(&modules[0], folder))
            }
            _ => {}
        }
        provider.files.into_iter().for_each(|file| self.add(file));
    }

    /// Drops the providers that an earlier choice rules out: `v2/A` goes with `v2/B`, not with `v1/B`.
    fn keep_consistent(&self, providers: &mut Vec<Provider<'a>>) {
        let is_taken = |file: &File| self.has(file);
        let lies_with_a_choice = |file: &File| {
            self.doubtful.iter().any(|chosen| paths::folder(chosen) == paths::folder(&file.path))
        };
        for prefers in [&is_taken as &dyn Fn(&File) -> bool, &lies_with_a_choice] {
            let is_preferred =
                |provider: &Provider| provider.files.first().is_some_and(|file| prefers(file));
            if providers.iter().any(is_preferred) {
                providers.retain(is_preferred);
            }
        }
    }
}

impl Index {
    /// The programs that start at `entry`, the likeliest first. There is at least one.
    pub(super) fn programs<'a>(&'a self, entry: &'a File) -> impl Iterator<Item = Program<'a>> {
        let mut unfinished = vec![Program::new(entry)];
        let next = move || {
            let mut program = unfinished.pop()?;
            while let Some((turn, arrival, at)) = program.waiting.pop_first() {
                let user = program.arrivals[arrival];
                let mut providers = self.providers(&program, user, &user.facts.needs[at]);
                program.keep_consistent(&mut providers);
                match (providers.len(), turn) {
                    (0 | 1, _) => {
                        providers.into_iter().for_each(|only| program.take(user, at, only))
                    }
                    (_, Turn::Use) => program.waiting.extend([(Turn::DoubtfulUse, arrival, at)]),
                    (_, Turn::Link) => program.waiting.extend([(Turn::DoubtfulLink, arrival, at)]),
                    _ => {
                        for provider in providers.into_iter().take(MAX_PROGRAMS).rev() {
                            let mut branch = program.clone();
                            branch.doubtful.extend(provider.files.last().map(|file| &*file.path));
                            branch.take(user, at, provider);
                            unfinished.push(branch);
                        }
                        // Only the top of the stack is ever reached.
                        unfinished.drain(..unfinished.len().saturating_sub(MAX_PROGRAMS));
                        program = unfinished.pop()?;
                    }
                }
            }
            Some(program)
        };
        std::iter::from_fn(next).take(MAX_PROGRAMS)
    }

    /// The likeliest program that starts at `entry`.
    pub(super) fn likeliest<'a>(&'a self, entry: &'a File) -> Program<'a> {
        self.programs(entry).next().unwrap_or_else(|| Program::new(entry))
    }
}
