//! Paths inside a submission: text with `/` between its parts, never absolute.

use unicode_normalization::UnicodeNormalization;

/// The longest path and the longest name that every system can create under a scratch folder.
const MAX_PATH: usize = 768;
const MAX_NAME: usize = 255;

pub fn nfc(text: &str) -> String {
    text.nfc().collect()
}

/// A name as Windows and macOS compare it.
pub fn fold(text: &str) -> String {
    nfc(text).to_lowercase()
}

/// The parts of a path that may have come from Windows.
pub fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

fn is_drive(part: &str) -> bool {
    matches!(part.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic())
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || parts(path).next().is_some_and(is_drive)
}

/// Whether unpacking `path` would leave the folder that it is unpacked in.
pub fn escapes(path: &str) -> bool {
    is_absolute(path) || parts(path).any(|part| part == "..")
}

pub fn can_be_created(path: &str) -> bool {
    path.len() <= MAX_PATH
        && !path.contains('\0')
        && parts(path).all(|part| part.len() <= MAX_NAME && !is_drive(part))
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folder of `file`, and each one above it as far as `floor`.
pub fn upwards<'a>(file: &'a str, floor: &'a str) -> impl Iterator<Item = &'a str> {
    std::iter::successors(Some(folder(file)), move |inner| {
        (!inner.is_empty() && *inner != floor).then(|| folder(inner))
    })
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case; empty if there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map(|(_, end)| end.to_ascii_lowercase()).unwrap_or_default()
}

/// `name` inside `folder`. Either may be empty.
pub fn child(folder: &str, name: &str) -> String {
    let separator = if folder.is_empty() || name.is_empty() { "" } else { "/" };
    format!("{folder}{separator}{name}")
}

/// Where `relative` leads from `folder`, unless that is outside the submission.
pub fn resolve(folder: &str, relative: &str) -> Option<String> {
    if is_absolute(relative) {
        return None;
    }
    let mut path: Vec<&str> = parts(folder).collect();
    for part in parts(relative) {
        match part {
            ".." => drop(path.pop()?),
            _ => path.push(part),
        }
    }
    Some(path.join("/"))
}

/// How many leading parts two paths have in common.
pub fn shared(a: &str, b: &str) -> usize {
    parts(a).zip(parts(b)).take_while(|(a, b)| a == b).count()
}

/// `path` without its first `count` parts.
pub fn skip(path: &str, count: usize) -> String {
    parts(path).skip(count).collect::<Vec<_>>().join("/")
}

/// The way from the folder `from` to the file `to`.
pub fn relative(from: &str, to: &str) -> String {
    let common = shared(from, folder(to));
    "../".repeat(parts(from).count() - common) + &skip(to, common)
}

/// How far the file `to` is from the file `from` in a submission's folders: less is nearer.
pub fn distance(from: &str, to: &str) -> usize {
    let common = shared(folder(from), folder(to));
    let beyond = |path: &str| parts(folder(path)).count() - common;
    // Going up counts for more than going down.
    beyond(from) * 100 + beyond(to)
}
