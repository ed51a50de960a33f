//! Folders such as `public` and `private`, which divide a problem's cases and are no problems themselves.

use std::collections::BTreeSet;

use super::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Visible,
    Hidden,
}

/// The group that a folder of this name holds, as `secret`, `hidden_tests` and `casos de ejemplo 2` do.
pub(super) fn of_folder(name: &str) -> Option<Group> {
    let mut group = None;
    for run in words::runs(name) {
        let word = name[run].to_lowercase();
        let found = match word.strip_suffix('s').unwrap_or(&word) {
            "public" | "sample" | "example" | "visible" | "open" | "pretest" | "publico"
            | "publica" | "público" | "pública" | "ejemplo" | "muestra" | "abierto" | "abierta" => {
                Group::Visible
            }
            "private" | "secret" | "hidden" | "privado" | "privada" | "secreto" | "secreta"
            | "oculto" | "oculta" | "escondido" | "escondida" => Group::Hidden,
            "test" | "testcase" | "case" | "data" | "set" | "prueba" | "caso" | "dato" | "de" => {
                continue;
            }
            _ if words::is_half_folder(&word) => continue,
            _ => return None,
        };
        if group.replace(found).is_some_and(|other| other != found) {
            return None;
        }
    }
    group
}

/// A case's name, and whether the case is the folder of that name.
pub(super) type Named<'a> = (&'a str, bool);

/// The folders that a case lies in, from the top.
fn folders((name, _): Named<'_>) -> impl Iterator<Item = &str> {
    name.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/'))
}

/// Whether a case lies in a hidden group. A folder for which `is_problem` holds is no group.
pub(super) fn is_hidden(case: Named<'_>, root: &str, is_problem: impl Fn(&str) -> bool) -> bool {
    let own = case.0.rsplit('/').next().filter(|_| case.1);
    let mut all = [root].into_iter().chain(folders(case)).chain(own);
    all.any(|folder| of_folder(folder) == Some(Group::Hidden) && !is_problem(folder))
}

/// How a corpus's top folders divide its cases among problems.
#[derive(Debug, Default)]
pub(super) struct Layout {
    /// The top folders that are groups.
    groups: BTreeSet<String>,
    /// Whether those hold a folder for each problem, as in `private/suma/1`.
    has_problems_inside: bool,
}

impl Layout {
    pub fn new<'a>(
        cases: impl Iterator<Item = Named<'a>>,
        root: &str,
        is_problem: impl Fn(&str) -> bool,
    ) -> Self {
        // Each case's first two folders.
        let starts: BTreeSet<_> = cases.map(folders).map(|mut it| (it.next(), it.next())).collect();
        let group = |folder: Option<&str>| of_folder(folder.filter(|name| !is_problem(name))?);
        // A package's `data/secret`, without the rest of the package.
        let kind = |(top, second): (Option<&str>, Option<&str>)| match top {
            Some(top @ "data") if !is_problem(top) => group(second),
            _ => group(top),
        };
        let (grouped, others): (Vec<_>, Vec<_>) =
            starts.iter().copied().partition(|&start| kind(start).is_some());
        let kinds: BTreeSet<_> = grouped.iter().map(|&start| kind(start)).collect();
        let is_flat = |&(top, second): &(Option<&str>, Option<&str>)| {
            second.is_none() || top == Some("data") || group(second).is_some()
        };
        let has_problems_inside = root != "data" && !grouped.iter().any(is_flat);
        // One such folder beside other problems, as `examples` beside `suma`, is a problem too.
        let is_problem_too =
            kinds.len() == 1 && !has_problems_inside && others.iter().any(|(top, _)| top.is_some());
        let tops = grouped.iter().filter(|_| !is_problem_too).filter_map(|(top, _)| *top);
        Self { groups: tops.map(Into::into).collect(), has_problems_inside }
    }

    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// The folder that names a case's problem; `None` if it is the root.
    pub fn problem<'a>(&self, case: Named<'a>) -> Option<&'a str> {
        let mut folders = folders(case);
        let top = folders.next()?;
        if !self.groups.contains(top) {
            return Some(top);
        }
        folders.next().filter(|_| self.has_problems_inside)
    }
}
