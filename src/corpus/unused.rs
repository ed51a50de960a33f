//! Accounts for the files that no case takes, so that no test is dropped in silence.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use super::document::notice;
use super::files::{File, Sort};
use super::model::Corpus;
use super::pairs;
use super::root::Place;
use super::surroundings::Surroundings;
use super::unanswered::LoneFile;
use super::words::Half;
use crate::results::{Level, Notice};

/// The files of one problem that are named one by one.
const LISTED: usize = 5;
/// How the names of notes and build files start.
const NOTES: [&str; 14] = [
    "readme",
    "leeme",
    "léeme",
    "license",
    "licencia",
    "changelog",
    "notes",
    "notas",
    "statement",
    "enunciado",
    "letra",
    "makefile",
    "cmakelists",
    "requirements",
];

/// A file that looks like a test and is not used.
pub(super) struct Unused {
    /// The case and the problem that it was probably meant for.
    case: String,
    problem: String,
    path: PathBuf,
    sort: Sort,
    warning: Notice,
}

/// Those of the files `left` that look like tests.
pub(super) fn find(left: &[&File], around: &Surroundings<'_>, corpus: &Corpus) -> Vec<Unused> {
    let cases = corpus.cases.iter().take_while(|_| !left.is_empty());
    let tops: HashSet<&str> = cases.filter_map(|case| case.name.split('/').next()).collect();
    let mut namesakes = HashMap::<&str, usize>::new();
    left.iter().for_each(|file| *namesakes.entry(base(file)).or_default() += 1);
    let unused = |file: &&File| {
        let is_alone = file.stem.split_once('/').is_some_and(|(top, _)| !tops.contains(top));
        let why = complaint(file, is_alone || namesakes[base(file)] > 1)?;
        let case = pairs::without_strong_words(file);
        let problem = around.problem((&case, false), &file.path).to_owned();
        let warning = notice(Level::Warning, &file.path, why);
        Some(Unused { case, problem, path: file.path.clone(), sort: file.sort, warning })
    };
    left.iter().filter_map(unused).collect()
}

/// The chosen files that could be inputs. One with arguments or files of its own is not the whole of its input.
pub(super) fn lone_files(
    unused: &[Unused],
    is_chosen: impl Fn(&str, Option<&str>) -> bool,
) -> Vec<LoneFile> {
    let (data, extras): (Vec<_>, Vec<_>) = unused.iter().partition(|it| it.sort == Sort::Data);
    let with_extras: HashSet<&str> =
        extras.iter().map(|it| it.case.trim_end_matches('/')).collect();
    let whole = data.into_iter().filter(|it| !with_extras.contains(it.case.trim_end_matches('/')));
    let chosen = whole.filter(|file| is_chosen(&file.case, Some(&file.problem)));
    chosen.map(|it| LoneFile { problem: it.problem.clone(), path: it.path.clone() }).collect()
}

/// The file's path without its extension.
fn base(file: &File) -> &str {
    file.name().rfind('.').map_or(&file.stem, |dot| &file.stem[..file.start + dot])
}

/// Why the file is not used, unless nothing suggests that it is a test. `is_suspect` says that its neighbours do.
fn complaint(file: &File, is_suspect: bool) -> Option<String> {
    let name = file.name().to_lowercase();
    Some(match (file.sort, pairs::lone_half(file).filter(|_| file.looks_like_half())) {
        (Sort::Packed, _) => "is not read: unpack it, or compress each file with gzip".into(),
        (Sort::Arguments | Sort::WorkFolder, _) => "is not used: no case has its name".into(),
        _ if !file.names_its_half() && NOTES.iter().any(|note| name.starts_with(note)) => return None,
        (_, Some(half)) => {
            let lacks = if half == Half::Input { "answer" } else { "input" };
            format!("is half a pair and was left out: its {lacks} file is missing")
        }
        _ if is_suspect || file.trouble.is_some() || name.contains(|it: char| it.is_ascii_digit()) => {
            "looks like a test and is not used: name each input and its answer alike, as in 1.in and 1.out".into()
        }
        _ => return None,
    })
}

/// The warnings for the chosen cases: a few for each problem, and a count of the rest.
pub(super) fn warnings(
    unused: Vec<Unused>,
    is_chosen: impl Fn(&str, Option<&str>) -> bool,
) -> Vec<Notice> {
    let mut by_problem = BTreeMap::<String, Vec<Notice>>::new();
    for file in unused.into_iter().filter(|file| is_chosen(&file.case, Some(&file.problem))) {
        by_problem.entry(file.problem).or_default().push(file.warning);
    }
    for (problem, warnings) in &mut by_problem {
        warnings.sort_by(|a, b| a.file.cmp(&b.file));
        if warnings.len() > LISTED + 1 {
            let rest = warnings.len() - LISTED - 1;
            warnings.truncate(LISTED + 1);
            warnings[LISTED].message +=
                &format!(". {rest} more files of `{problem}` are not used either");
        }
    }
    by_problem.into_values().flatten().collect()
}

/// What was seen in a corpus without cases, and what would work.
pub(super) fn why_empty(place: &Place, files: &[File]) -> String {
    let shown = |file: &File| {
        file.path.strip_prefix(&place.root).unwrap_or(&file.path).display().to_string()
    };
    let mut seen: Vec<_> = files.iter().take(LISTED + 1).map(shown).collect();
    if files.len() > seen.len() {
        seen.push(format!("and {} more", files.len() - seen.len()));
    }
    let seen = if seen.is_empty() { "no files".to_owned() } else { seen.join(", ") };
    format!(
        "It holds {seen}.
A case is two files whose paths differ only in words for \"input\" and \"answer\":
  suma/1.in and suma/1.out, entrada1.txt and salida1.txt, in/1.txt and out/1.txt, or 01 and 01.a.
A folder with a case.toml, a Kattis package and VPL's vpl_evaluate.cases work too."
    )
}
