//! Folders such as `public` and `private`, which divide a problem's cases and are no problems themselves.

use std::collections::BTreeSet;

use super::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Visible,
    Hidden,
}

/// Words that may stand beside a group's, apart or joined to it. Each may also end in `s`.
const FILLERS: [&str; 9] =
    ["testcase", "test", "case", "data", "set", "prueba", "caso", "dato", "de"];

/// What one word of a folder's name says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Says {
    Group(Group),
    Not,
    Nothing,
    /// Something that has nothing to do with groups.
    Other,
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

fn of_word(word: &str) -> Option<Group> {
    match singular(word) {
        "public" | "sample" | "example" | "visible" | "open" | "pretest" | "publico"
        | "publica" | "público" | "pública" | "ejemplo" | "muestra" | "abierto" | "abierta" => {
            Some(Group::Visible)
        }
        "private" | "secret" | "hidden" | "invisible" | "privado" | "privada" | "secreto"
        | "secreta" | "oculto" | "oculta" | "escondido" | "escondida" => Some(Group::Hidden),
        _ => None,
    }
}

fn says(word: &str) -> Says {
    let is_filler = |word: &str| FILLERS.contains(&singular(word));
    // As in `hiddentests` and `casosocultos`.
    let joined = || {
        let mut cuts = word.char_indices().map(|(at, _)| word.split_at(at));
        cuts.find_map(|(left, right)| {
            of_word(left)
                .filter(|_| is_filler(right))
                .or(of_word(right).filter(|_| is_filler(left)))
        })
    };
    match of_word(word).or_else(joined) {
        Some(group) => Says::Group(group),
        None if matches!(word, "no" | "not" | "non") => Says::Not,
        None if is_filler(word) || words::is_half_folder(word) => Says::Nothing,
        None => Says::Other,
    }
}

/// The one group that a name speaks of, and whether it speaks of nothing else.
fn mentioned(name: &str) -> Option<(Group, bool)> {
    let (mut group, mut is_all, mut last) = (None, true, Says::Nothing);
    for run in words::runs(name) {
        let word = says(&name[run].to_lowercase());
        is_all &= word != Says::Other;
        if let Says::Group(found) = word {
            let is_hidden = (found == Group::Hidden) != (last == Says::Not);
            let found = if is_hidden { Group::Hidden } else { Group::Visible };
            if group.replace(found).is_some_and(|other| other != found) {
                return None;
            }
        }
        last = word;
    }
    Some((group?, is_all))
}

/// The group that a folder of this name holds, as `secret`, `hidden_tests` and `casos de ejemplo 2` do.
pub(super) fn of_folder(name: &str) -> Option<Group> {
    mentioned(name).filter(|(_, is_all)| *is_all).map(|(group, _)| group)
}

/// `suma` and its group, for a folder named `suma_private` or `suma-casos-ocultos`.
fn of_problem_folder(name: &str) -> Option<(&str, Group)> {
    // A number belongs to the problem, as in `ej_1_private`.
    let cuts =
        name.match_indices(words::is_separator).map(|(at, _)| (&name[..at], &name[at + 1..]));
    cuts.filter(|(_, rest)| rest.starts_with(char::is_alphabetic)).find_map(|(problem, rest)| {
        let problem = problem.trim_end_matches(words::is_separator);
        // These agree with the noun before them, as in `clave_privada`, and so are part of the problem's name.
        let describes_it = ["publica", "pública", "privada"].contains(&&*rest.to_lowercase())
            && !problem.ends_with(char::is_numeric);
        Some((problem, of_folder(rest).filter(|_| !describes_it)?))
    })
}

/// Whether the top folders beside this one may hold the rest of its problem's cases.
pub(super) fn may_have_siblings(name: &str) -> bool {
    of_folder(name).is_some() || of_problem_folder(name).is_some()
}

/// A case's name, and whether the case is the folder of that name.
pub(super) type Named<'a> = (&'a str, bool);

/// The folders that a case lies in, from the top.
fn folders((name, _): Named<'_>) -> impl Iterator<Item = &str> {
    name.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/'))
}

/// Whether a case of `problem` lies in a hidden group. A folder for which `is_problem` holds is no group.
pub(super) fn is_hidden(
    case: Named<'_>,
    root: &str,
    problem: &str,
    is_problem: impl Fn(&str) -> bool,
) -> bool {
    let own = case.0.rsplit('/').next().filter(|_| case.1);
    let all = [root].into_iter().chain(folders(case)).chain(own);
    let groups: Vec<_> = all.filter(|it| !is_problem(it)).filter_map(of_folder).collect();
    if !groups.is_empty() {
        return groups.contains(&Group::Hidden);
    }
    // `secret_code` may be a problem, but `hidden_large` among a problem's own cases is meant to be hidden.
    folders(case).enumerate().any(|(depth, folder)| {
        folder != problem
            && (depth > 0 || folder.starts_with(problem))
            && !is_problem(folder)
            && mentioned(folder).is_some_and(|(group, _)| group == Group::Hidden)
    })
}

/// How a corpus's top folders divide its cases among problems.
#[derive(Debug, Default)]
pub(super) struct Layout {
    /// The top folders that are groups.
    groups: BTreeSet<String>,
    /// Whether those hold a folder for each problem, as in `private/suma/1`.
    has_problems_inside: bool,
    /// The top folders that are named for a problem and a group, as `suma_public` and `suma_private` are.
    halves: BTreeSet<String>,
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
        let plain = others.iter().filter_map(|(top, _)| top.filter(|top| !is_problem(top)));
        let named: Vec<_> = plain.filter_map(|top| Some((top, of_problem_folder(top)?))).collect();
        let seen: BTreeSet<_> = named.iter().map(|(_, parts)| *parts).collect();
        // Without its other half, `mensaje_secreto` is a problem.
        let halves = named.iter().filter(|(_, (problem, _))| {
            [Group::Visible, Group::Hidden].iter().all(|&group| seen.contains(&(*problem, group)))
        });
        Self {
            groups: tops.map(Into::into).collect(),
            has_problems_inside,
            halves: halves.map(|(top, _)| (*top).to_owned()).collect(),
        }
    }

    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// The folder that names a case's problem; `None` if it is the root.
    pub fn problem<'a>(&self, case: Named<'a>) -> Option<&'a str> {
        let mut folders = folders(case);
        let top = folders.next()?;
        if self.halves.contains(top) {
            return of_problem_folder(top).map(|(problem, _)| problem);
        } else if !self.groups.contains(top) {
            return Some(top);
        }
        folders.next().filter(|_| self.has_problems_inside)
    }
}
