//! Tells the file that a student meant from their old copies of it.

use super::paths;

/// What file managers and students call a copy, in a folder's name or at the end of a file's.
const WORDS: &str = "copia copy backup bak respaldo old viejo vieja viejos viejas anterior";

fn names_a_copy(word: &str) -> bool {
    WORDS.split(' ').any(|copy| copy == word)
}

/// `lista` for the folded stem `lista - copia (2)`, `copia de lista`, `lista (1)` or `lista_old2`.
pub fn original(stem: &str) -> &str {
    let prefixed = ["copia de ", "copy of "].iter().find_map(|start| stem.strip_prefix(start));
    let stem = prefixed.unwrap_or(stem);
    let numbered = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let stem = numbered.map_or(stem, |(name, _)| name.trim_end());
    match stem.trim_end_matches(|c: char| !c.is_alphabetic()).rsplit_once([' ', '_', '-', '.']) {
        Some((name, last)) if names_a_copy(last) => name.trim_end_matches([' ', '-']),
        _ => stem,
    }
}

/// Whether `file` is in a folder such as `old`, which `user` is not in.
pub fn is_set_aside(user: &str, file: &str) -> bool {
    let mut folders = paths::parts(paths::folder(file)).skip(paths::shared(user, file));
    folders.any(|folder| paths::fold(folder).split(|c: char| !c.is_alphabetic()).any(names_a_copy))
}

/// Orders the files that declare one `class`, such as `tads.Lista`: the least is the one that `user` means.
///
/// Where several exercises each have their own, that is the nearest. Then it is the one that `javac` would find.
pub fn preference(user: &str, file: &str, class: &str) -> impl Ord + use<> {
    let (package, name) = class.rsplit_once('.').unwrap_or(("", class));
    let mut folders = paths::parts(paths::folder(file)).rev();
    let is_in_place = package.rsplit_terminator('.').all(|part| folders.next() == Some(part));
    (
        std::cmp::Reverse(paths::shared(paths::folder(user), paths::folder(file))),
        !is_in_place,
        is_set_aside(user, file),
        paths::parts(file).count(),
        !paths::stem(file).eq_ignore_ascii_case(name),
    )
}
