//! Tells from a file's name which case it belongs to, and puts the halves of each pair together.

use std::path::PathBuf;

use super::root::is_half_folder;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// A `case.toml`.
    Description,
    Input,
    Answer,
}

/// A file of a case.
#[derive(Debug)]
pub(super) struct Part {
    /// The case's name; empty for a case that is the root itself.
    pub case: String,
    pub role: Role,
    /// Whether the case is the file's folder, as for `input.txt`.
    pub of_folder: bool,
    pub path: PathBuf,
    /// Why it cannot be read, if the listing shows that.
    pub trouble: Option<String>,
}

const SUFFIXES: [(&str, Role); 6] = [
    (".in", Role::Input),
    (".out", Role::Answer),
    (".ans", Role::Answer),
    (".in.txt", Role::Input),
    (".out.txt", Role::Answer),
    (".ans.txt", Role::Answer),
];

/// The case, the role and [`Part::of_folder`] of the file at `relative`, if its name is that of a case's file.
pub(super) fn classify(relative: &str) -> Option<(String, Role, bool)> {
    // With extensions hidden, Notepad adds a second one.
    let ending = relative.as_bytes().last_chunk::<8>();
    let is_doubled = ending.is_some_and(|ending| ending.eq_ignore_ascii_case(b".txt.txt"));
    let relative = &relative[..relative.len() - if is_doubled { ".txt".len() } else { 0 }];
    let (folder, file) = relative.rsplit_once('/').unwrap_or(("", relative));
    let file = file.to_ascii_lowercase();
    let of_folder = |role| Some((folder.to_owned(), role, true));
    match file.as_str() {
        "case.toml" | "case.toml.txt" => return of_folder(Role::Description),
        "input.txt" => return of_folder(Role::Input),
        "expected.txt" | "output.txt" => return of_folder(Role::Answer),
        _ => {}
    }
    if let Some((suffix, role)) = SUFFIXES.into_iter().find(|(suffix, _)| file.ends_with(suffix)) {
        return Some((relative[..relative.len() - suffix.len()].to_owned(), role, false));
    }
    let (role, number) = [("input", Role::Input), ("output", Role::Answer)]
        .into_iter()
        .find_map(|(start, role)| Some((role, file.strip_prefix(start)?.strip_suffix(".txt")?)))?;
    let number = number.trim_start_matches(['_', '-', ' ']);
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (above, last) = folder.rsplit_once('/').unwrap_or(("", folder));
    let folder = if is_half_folder(last) { above } else { folder };
    let case = if folder.is_empty() { number.to_owned() } else { format!("{folder}/{number}") };
    Some((case, role, false))
}

/// The files of each case, its `case.toml` or else its input first.
///
/// `Test1.in` goes with `test1.out`, as it does on Windows, unless two cases differ only in letter case.
pub(super) fn group(parts: &mut [Part]) -> Vec<&[Part]> {
    parts.sort_by_cached_key(|part| {
        (part.case.to_lowercase(), part.case.clone(), part.role, part.path.clone())
    });
    let mut groups = Vec::new();
    for alike in parts
        .chunk_by_mut(|a, b| a.case == b.case || a.case.to_lowercase() == b.case.to_lowercase())
    {
        if let [first, second] = alike
            && (first.role, second.role) == (Role::Answer, Role::Input)
        {
            std::mem::swap(first, second);
        }
        match &*alike {
            [first, second] if (first.role, second.role) == (Role::Input, Role::Answer) => {
                groups.push(&*alike)
            }
            _ => groups.extend(alike.chunk_by(|a, b| a.case == b.case)),
        }
    }
    groups
}
