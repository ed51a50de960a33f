//! Chooses a submission's program for a problem.

use std::path::Path;

use super::{Sources, paths, platform, scan};

/// More equal candidates than this are not compared to see whether they are copies.
const MAX_COPIES: usize = 8;

/// The file that a program starts from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    /// This one.
    Found(String),
    /// These have an equal claim.
    Ambiguous(Vec<String>),
    /// There is none.
    Missing,
}

/// Whether the file's whole stem is the problem's name, letter case and separators aside.
pub fn is_named_for(file: &Path, problem: &str) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = platform::moodle(&name).map_or(&*name, |label| label.file);
    key(paths::stem(name)) == key(problem)
}

/// A name without letter case or separators. One between two digits stays: exercise `1-1` is not `11`.
fn key(name: &str) -> String {
    let mut key = String::new();
    for word in paths::fold(name).split([' ', '_', '-', '.']).filter(|word| !word.is_empty()) {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push('-');
        }
        key += word;
    }
    key
}

/// Whether `file` ends with the folders and name of `wanted`, which may lack the extension.
fn answers_to(file: &str, wanted: &str) -> bool {
    let mut parts = paths::parts(file).rev();
    let mut wanted = paths::parts(wanted).rev().map(key);
    let (Some(name), Some(wanted_name)) = (parts.next(), wanted.next()) else { return false };
    let is_whole_name = key(name) == wanted_name;
    (is_whole_name || key(paths::stem(name)) == wanted_name)
        && wanted.all(|folder| parts.next().map(key) == Some(folder))
}

impl Sources {
    /// The program for `problem`: the shallowest source named for it, or for `entry` if that is given.
    /// Failing that, if the problem is `alone` in play, the only one with a `main` that is not named for
    /// another of `all_problems`. Only files with one of `extensions` count, unless `entry` names another.
    pub fn entry(
        &self,
        problem: &str,
        entry: Option<&str>,
        all_problems: &[String],
        alone: bool,
        extensions: &[String],
    ) -> Entry {
        let can_start = |file: &str| extensions.contains(&paths::extension(file));
        let files = || self.files.keys().map(String::as_str);
        let is_for = |file: &str, problem: &str| {
            self.names(file).any(|name| key(paths::stem(name)) == key(problem))
        };
        let is_free =
            |file: &str| !all_problems.iter().any(|other| other != problem && is_for(file, other));
        let lone = self.lone.as_deref();

        let mut named: Vec<&str> = match entry {
            Some(entry) => files()
                .filter(|file| self.names(file).any(|name| answers_to(name, entry)))
                .collect(),
            None => files()
                .filter(|file| {
                    can_start(file)
                        && is_for(file, problem)
                        && lone.is_none_or(|lone| lone == *file)
                })
                .collect(),
        };
        if named.iter().any(|file| can_start(file)) {
            named.retain(|file| can_start(file));
        }
        let depth = |file: &str| (Some(file) != lone, paths::parts(file).count());
        let least = named.iter().map(|file| depth(file)).min();
        named.retain(|file| Some(depth(file)) == least);

        // A `main` is no stand-in for a header that a driver needs.
        let wants_header =
            entry.is_some_and(|entry| scan::language(entry).is_some() && !can_start(entry));
        if !named.is_empty() || !alone || wants_header {
            return self.choose(named);
        }
        let pool = files().filter(|file| can_start(file) && is_free(file));
        self.choose(match lone {
            Some(lone) => pool.filter(|file| *file == lone).collect(),
            None => self.programs(&pool.collect::<Vec<_>>()),
        })
    }

    fn names<'a>(&'a self, file: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::once(file).chain(self.aliases.get(file).map(String::as_str))
    }

    /// The files of `pool` that a program could start from.
    fn programs<'a>(&self, pool: &[&'a str]) -> Vec<&'a str> {
        let mains: Vec<&str> = pool.iter().copied().filter(|file| self.has_main(file)).collect();
        let is_script = |file: &&str| {
            let stem = paths::fold(paths::stem(file));
            scan::language(file).is_none_or(|language| language.runs_without_main)
                && !(stem == "__init__" || stem.starts_with("test_") || stem.ends_with("_test"))
        };
        let importers: Vec<&str> =
            self.files.keys().map(String::as_str).filter(is_script).collect();
        let imported = self.used_directly(&importers);
        let scripts: Vec<&str> = pool
            .iter()
            .copied()
            .filter(|file| is_script(file) && !imported.contains(file))
            .collect();
        // A helper's `__main__` block only tries the helper out.
        let leads_all = |script: &str| {
            let used = self.used_by(script);
            mains.iter().all(|main| used.contains(*main))
        };
        match scripts.as_slice() {
            [only] if leads_all(only) => scripts,
            _ if mains.is_empty() => scripts,
            _ => mains,
        }
    }

    /// Exact copies of one program, as in a folder and its zip, are one candidate.
    fn choose(&self, candidates: Vec<&str>) -> Entry {
        let texts = |entry: &str| {
            let used = self.used_by(entry);
            (paths::extension(entry), used.iter().map(|file| &self.files[file]).collect::<Vec<_>>())
        };
        let is_copy = |a: &str, b: &str| {
            self.files[a] == self.files[b]
                && texts(a) == texts(b)
                && self.neighbours(a) == self.neighbours(b)
        };
        match candidates.as_slice() {
            [] => Entry::Missing,
            [first, rest @ ..]
                if rest.len() < MAX_COPIES && rest.iter().all(|other| is_copy(first, other)) =>
            {
                Entry::Found((*first).to_owned())
            }
            _ => Entry::Ambiguous(candidates.into_iter().map(str::to_owned).collect()),
        }
    }

    /// The texts of the files beside and below `entry`, which the linker may be given too.
    fn neighbours(&self, entry: &str) -> Vec<&String> {
        let folder = paths::folder(entry);
        let depth = paths::parts(folder).count();
        self.files
            .iter()
            .filter(|(file, _)| paths::shared(folder, file) == depth)
            .map(|(_, text)| text)
            .collect()
    }
}
