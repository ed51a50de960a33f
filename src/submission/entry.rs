//! Chooses a submission's program for a problem.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Sources, names, paths, platform, scan};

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

/// Whether the file's whole stem is the problem's name, letter case, separators, accents and a copy's number aside.
pub fn is_named_for(file: &Path, problem: &str) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = platform::moodle(&name).map_or(&*name, |label| label.file);
    resembles(paths::stem(name), problem)
}

/// Whether `name` is `problem`, perhaps with other accents or with the ` (1)` of a second download.
pub(super) fn resembles(name: &str, problem: &str) -> bool {
    let plain =
        |name: &str| key(&name.nfd().filter(|c| !is_combining_mark(*c)).collect::<String>());
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let original = numbered.filter(|(_, number)| number.parse::<u32>().is_ok());
    let problem = plain(problem);
    plain(name) == problem || original.is_some_and(|(name, _)| plain(name) == problem)
}

/// The problem of the innermost folder above `file` that is named for one.
fn folder_problem<'a>(file: &str, problems: &'a [String]) -> Option<&'a str> {
    paths::parts(paths::folder(file)).rev().find_map(|folder| {
        let name = names::archive_stem(folder).unwrap_or(folder);
        let exact = problems.iter().find(|problem| key(name) == key(problem));
        exact
            .or_else(|| problems.iter().find(|problem| resembles(name, problem)))
            .map(String::as_str)
    })
}

/// Whether the file may run from its first line, and is not a test or a package's marker.
fn is_script(file: &str) -> bool {
    let stem = paths::fold(paths::stem(file));
    scan::language(file).is_none_or(|language| language.runs_without_main)
        && !(stem == "__init__" || stem.starts_with("test_") || stem.ends_with("_test"))
}

/// Whether a Python file visibly reads, prints or calls `main` outside any definition.
fn acts_on_its_own(text: &str) -> bool {
    text.lines().filter(|line| line.starts_with(char::is_alphabetic)).any(|line| {
        ["print(", "main("].iter().any(|start| line.starts_with(start))
            || (!line.starts_with("def ")
                && ["input()", "stdin.read()", "in sys.stdin"].iter().any(|it| line.contains(it)))
    })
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
    /// Failing that, the program in a folder named for it. Failing that, if the problem is `alone` in play, the only one with a `main` that is not named for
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
        let is_free = |file: &str| self.is_free(file, Some(problem), all_problems);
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
        if named.is_empty() {
            let wanted = entry.map_or(problem, paths::stem);
            let is_other = |file: &str| {
                all_problems.iter().any(|other| other != problem && is_for(file, other))
            };
            let extension = entry.map(paths::extension).filter(|extension| !extension.is_empty());
            named.extend(files().filter(|file| {
                extension.as_ref().map_or(can_start(file), |it| *it == paths::extension(file))
                    && entry.is_none_or(|entry| paths::parts(entry).count() == 1)
                    && lone.is_none_or(|lone| lone == *file)
                    && self.names(file).any(|name| resembles(paths::stem(name), wanted))
                    && !is_other(file)
            }));
        }
        if named.iter().any(|file| can_start(file)) {
            named.retain(|file| can_start(file));
        }
        let depth = |file: &str| (Some(file) != lone, paths::parts(file).count());
        let least = named.iter().map(|file| depth(file)).min();
        named.retain(|file| Some(depth(file)) == least);

        // A `main` is no stand-in for a header that a driver needs.
        let wants_header =
            entry.is_some_and(|entry| scan::language(entry).is_some() && !can_start(entry));
        if !named.is_empty() || wants_header {
            return self.choose(named);
        }
        let in_folder = |file: &&str| {
            can_start(file) && folder_problem(file, all_problems) == Some(problem) && is_free(file)
        };
        let housed: Vec<&str> = files().filter(|_| lone.is_none()).filter(in_folder).collect();
        let housed = if housed.is_empty() { housed } else { self.programs(&housed) };
        if !housed.is_empty() || !alone {
            return self.choose(housed);
        }
        let pool = files().filter(|file| can_start(file) && is_free(file));
        self.choose(match lone {
            Some(lone) => pool.filter(|file| *file == lone).collect(),
            None => self.programs(&pool.collect::<Vec<_>>()),
        })
    }

    /// Where the program starts, given that `file` was chosen for `problem`: at `file`, unless that only
    /// defines things for a `main` elsewhere.
    pub fn start_of(
        &self,
        file: &str,
        problem: &str,
        all_problems: &[String],
        extensions: &[String],
    ) -> Entry {
        let itself = Entry::Found(file.to_owned());
        let Some(language) = scan::language(file) else { return itself };
        let runs = self.has_main(file)
            || (language.runs_without_main && acts_on_its_own(&self.files[file]));
        if runs || self.lone.is_some() {
            return itself;
        }
        let can_start = |other: &str| extensions.contains(&paths::extension(other));
        let own = self.used_by(file);
        // In C, an included `main` is the file's own.
        if !language.linked.is_empty() && own.iter().any(|used| self.has_main(used)) {
            return itself;
        }
        let stands_for_it = |used: &String| {
            used == file
                || (!can_start(used)
                    && key(paths::stem(used)) == key(paths::stem(file))
                    && (own.contains(used) || paths::folder(used) == paths::folder(file)))
        };
        let pool: Vec<&str> = self
            .files
            .keys()
            .map(String::as_str)
            .filter(|other| {
                *other != file
                    && can_start(other)
                    && self.is_free(other, Some(problem), all_problems)
            })
            .collect();
        let mut users =
            if language.runs_without_main { self.scripts(&pool) } else { self.mains(&pool) };
        users.retain(|user| self.used_by(user).iter().any(stands_for_it));
        if users.is_empty() || (language.runs_without_main && users.len() > 1) {
            itself
        } else {
            self.choose(users)
        }
    }

    /// The programs that are named for no problem, and are no part of any of `entries`.
    pub fn unclaimed(
        &self,
        entries: &[Entry],
        all_problems: &[String],
        extensions: &[String],
    ) -> Vec<String> {
        let mut pool: Vec<&str> = self
            .files
            .keys()
            .map(String::as_str)
            .filter(|file| {
                self.lone.is_none()
                    && extensions.contains(&paths::extension(file))
                    && self.is_free(file, None, all_problems)
            })
            .collect();
        for entry in entries {
            match entry {
                Entry::Found(found) if !pool.is_empty() => {
                    let used = self.used_by(found);
                    pool.retain(|file| !used.contains(*file));
                }
                Entry::Ambiguous(files) => pool.retain(|file| !files.iter().any(|it| it == file)),
                _ => {}
            }
        }
        let scripts = self.scripts(&pool);
        pool.retain(|file| scripts.contains(file) || self.has_main(file));
        pool.into_iter().map(str::to_owned).collect()
    }

    /// Whether neither the file nor its folder is named for a problem other than `own`.
    fn is_free(&self, file: &str, own: Option<&str>, all_problems: &[String]) -> bool {
        let is_for =
            |problem: &str| self.names(file).any(|name| resembles(paths::stem(name), problem));
        folder_problem(file, all_problems).is_none_or(|problem| Some(problem) == own)
            && !all_problems.iter().any(|other| Some(other.as_str()) != own && is_for(other))
    }

    fn mains<'a>(&self, pool: &[&'a str]) -> Vec<&'a str> {
        pool.iter().copied().filter(|file| self.has_main(file)).collect()
    }

    /// The scripts of `pool` that no other script imports.
    fn scripts<'a>(&self, pool: &[&'a str]) -> Vec<&'a str> {
        let importers: Vec<&str> =
            self.files.keys().map(String::as_str).filter(|file| is_script(file)).collect();
        let imported = self.used_directly(&importers);
        pool.iter().copied().filter(|file| is_script(file) && !imported.contains(file)).collect()
    }

    fn names<'a>(&'a self, file: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::once(file).chain(self.aliases.get(file).map(String::as_str))
    }

    /// The files of `pool` that a program could start from.
    fn programs<'a>(&self, pool: &[&'a str]) -> Vec<&'a str> {
        let (mains, scripts) = (self.mains(pool), self.scripts(pool));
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
