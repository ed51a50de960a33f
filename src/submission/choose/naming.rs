//! What a file's name says: whose version or backup it is, and which problem it is for.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::sites::moodle;
use crate::submission::{names, paths};

/// What file managers call a copy. The student may have gone on working in either.
const COPY: &str = "copia copy";
/// Those, and what students call a copy that they put aside.
const BACKUP: &str = "copia copy copias backup backups bak bkp respaldo respaldos old viejo vieja viejos viejas \
    anterior anteriores antiguo antigua borrador borradores draft drafts";
/// What they call another version, which may be the older or the newer.
const VERSION: &str = "v ver version final new nuevo nueva fix fixed corregido corregida arreglado arreglada \
    definitivo definitiva ultimo ultima mejorado mejorada bis ok original orig template plantilla";
const TEST: &str = "test tests tester unittest prueba pruebas";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// `ejercicio`, `1`, `final` and `(2` for `Ejercicio01Final (2)`: in lower case, without accents or leading zeros.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in name.nfd().filter(|c| !is_combining_mark(*c)) {
        if !" _-.)".contains(c) {
            let continues = !" _-.)".contains(last)
                && c != '('
                && (last == '(' || c.is_ascii_digit() == last.is_ascii_digit())
                && !(last.is_lowercase() && c.is_uppercase());
            match words.last_mut().filter(|_| continues) {
                Some(word) if word == "0" => *word = c.into(),
                Some(word) => word.extend(c.to_lowercase()),
                None => words.push(c.to_lowercase().collect()),
            }
        }
        last = c;
    }
    words
}

/// A separator between two numbers stays: exercise `1-1` is not `11`.
fn join(words: &[String]) -> String {
    let mut key = String::new();
    for word in words {
        if key.ends_with(|c: char| c.is_ascii_digit()) && is_number(word) {
            key.push('-');
        }
        key += word;
    }
    key
}

/// A name without letter case, accents or separators.
pub fn key(name: &str) -> String {
    join(&words(name))
}

/// A file's stem or a folder's name, read as a version of other names.
#[derive(Debug, Default)]
pub struct Name {
    /// Its own [`key`], and then that of each name it may be a version of: `suma` for `suma_v2`.
    pub keys: Vec<String>,
    /// The key of what it calls itself a backup of.
    pub backup_of: Option<String>,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let words = words(name);
        let mut name = Self { keys: vec![join(&words)], backup_of: None };
        let mut rest = &words[..];
        loop {
            let (word, shorter) = match rest {
                [word, of, _, ..] if is_in(BACKUP, word) && is_in("de of", of) => {
                    (word, &rest[2..])
                }
                [.., before, word]
                    if is_in(BACKUP, word)
                        || is_in(VERSION, word)
                        || word.strip_prefix('(').is_some_and(is_number)
                        || is_number(word) && !is_number(before) =>
                {
                    (word, &rest[..rest.len() - 1])
                }
                _ => return name,
            };
            rest = shorter;
            name.keys.push(join(rest));
            if is_in(BACKUP, word) {
                name.backup_of = Some(join(rest));
            }
        }
    }
}

/// Whether `name` is `problem` or a version of it, whatever the letter case, separators and accents.
pub fn resembles(name: &str, problem: &str) -> bool {
    Name::new(name).keys.contains(&key(problem))
}

/// Whether the stem of `file` [`resembles`] `problem`.
pub fn is_named_for(file: &Path, problem: &str) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = moodle::label(&name).map_or(&*name, |label| label.file);
    resembles(paths::stem(name), problem)
}

/// The course's problems, ready to be compared with names.
pub struct Problems<'a>(Vec<(String, &'a str)>);

impl<'a> Problems<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.map(|name| (key(name), name)).collect())
    }

    /// The problem that `name` is nearest to. Accents decide only between problems that differ in nothing else.
    pub fn named_by(&self, name: &str) -> Option<&'a str> {
        Name::new(name).keys.iter().find_map(|key| {
            let alike =
                self.0.iter().filter(|(other, _)| other == key).map(|(_, problem)| *problem);
            alike.max_by_key(|problem| paths::fold(name).starts_with(&paths::fold(problem)))
        })
    }

    /// The problem of the innermost folder above `file` that is named for one.
    pub fn of_folder(&self, file: &str) -> Option<&'a str> {
        folders(file).rev().find_map(|folder| self.named_by(folder))
    }
}

/// The folders above `file`. An archive's has no extension.
fn folders(file: &str) -> impl DoubleEndedIterator<Item = &str> {
    paths::parts(paths::folder(file)).map(|folder| names::archive_stem(folder).unwrap_or(folder))
}

/// The folders above `file` that are called backups, such as `old` or `entrega - copia.zip`.
pub fn backup_folders(file: &str) -> impl Iterator<Item = &str> {
    folders(file).filter(|folder| words(folder).iter().any(|word| is_in(BACKUP, word)))
}

/// Whether a folder of this name holds a version of some work, as `v2`, `intento 3` and `old` do.
pub fn is_called_a_version(folder: &str) -> bool {
    let lists = [BACKUP, VERSION, "attempt intento try"];
    words(folder).iter().any(|word| lists.iter().any(|list| is_in(list, word)))
}

/// Whether the student called `file` a backup, in a word that no file manager would have put there.
pub fn is_put_aside(file: &str) -> bool {
    let mut words = paths::parts(file).flat_map(words);
    words.any(|word| is_in(BACKUP, &word) && !is_in(COPY, &word))
}

/// Whether the stem of `file` has `problem` among its words, as `ejercicio1_juan` has `ejercicio1`.
pub fn mentions(file: &str, problem: &str) -> bool {
    let (words, wanted) = (words(paths::stem(file)), key(problem));
    (0..words.len()).any(|start| {
        let mut runs =
            (start + 1..=words.len()).map(|end| (join(&words[start..end]), words.get(end)));
        let run = runs.find(|(run, _)| run.len() >= wanted.len());
        run.is_some_and(|(run, next)| run == wanted && !next.is_some_and(|it| is_number(it)))
    })
}

/// Whether an editor made this file.
pub fn is_leftover(file: &str) -> bool {
    let stem = paths::fold(paths::stem(file));
    stem.starts_with(['#', '~'])
        || ["tempcoderunnerfile", "autosave", "-checkpoint", "_flymake"]
            .iter()
            .any(|it| stem.contains(it))
}

/// Whether the file's name calls it a test.
pub fn is_called_a_test(file: &str) -> bool {
    words(paths::stem(file)).iter().any(|word| is_in(TEST, word))
}

/// Whether `file` ends with the folders and name of `entry`, which may lack the extension.
pub fn answers_to(file: &str, entry: &str) -> bool {
    let mut wanted = paths::parts(entry).rev();
    let Some(name) = wanted.next() else { return false };
    let keys = Name::new(paths::stem(file)).keys;
    let has_extension = paths::extension(file) == paths::extension(name);
    let mut above = folders(file).rev();
    (keys.contains(&key(name)) || has_extension && keys.contains(&key(paths::stem(name))))
        && wanted.all(|folder| above.next().map(key) == Some(key(folder)))
}

/// How much `file` looks like a misspelling of `problem`, as `ej1.py` does of `ejercicio1`. More is likelier.
pub fn likeness(file: &str, problem: &str) -> (bool, usize) {
    let numbers =
        |name: &str| words(name).into_iter().filter(|word| is_number(word)).collect::<Vec<_>>();
    let wanted = numbers(problem);
    let mut names = folders(file).chain([paths::stem(file)]);
    let similarity = strsim::jaro_winkler(&key(paths::stem(file)), &key(problem));
    (
        !wanted.is_empty() && names.any(|name| numbers(name).ends_with(&wanted)),
        (similarity * 100.0) as usize,
    )
}
