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
use super::words::{self, Half};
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

/// Whole names that other graders give to a file of many cases, or to a part of one case that cotejo does not read.
const TEST_NAMES: &str = "tests cases testcases test_cases casos pruebas autograding \
    cmd command argv exitcode exit_code retcode stderr";
/// The extensions, among those that are never read as cases, that such a file may have.
const TEST_EXTENSIONS: [&str; 4] = ["yaml", "yml", "toml", "xlsx"];
/// The extensions of copies that editors and earlier runs leave.
const LEFTOVERS: [&str; 5] = ["bak", "log", "new", "snap", "swp"];

/// A file that looks like a test and is not used.
pub(super) struct Unused {
    /// The case and the problem that it was probably meant for.
    case: String,
    problem: String,
    path: PathBuf,
    sort: Sort,
    warning: Notice,
}

/// The programs, documents and settings among `files` that look like tests all the same: `tests.yaml`,
/// `1.cmd` beside the case `1`, and a numbered pair such as `in2.html` with `out2.html`.
pub(super) fn overlooked(files: &[File], is_case: impl Fn(&str) -> bool) -> Vec<&File> {
    let (mut found, mut bare, mut originals) = (Vec::new(), Vec::new(), HashMap::new());
    for file in files.iter().filter(|file| file.sort == Sort::Other) {
        let extension = file.stem[base(file).len()..].trim_start_matches('.').to_lowercase();
        if TEST_EXTENSIONS.contains(&&*extension) && has_test_name(file)
            || extension == "cmd" && is_case(base(file))
        {
            found.push(file);
        } else if !LEFTOVERS.contains(&&*extension) && !extension.ends_with('~') {
            bare.push(File::new(file.path.clone(), base(file), None));
            originals.insert(&file.path, file);
        }
    }
    let halves = bare.iter().filter(|file| file.names_its_half() && has_digit(file.name()));
    let (pairs, _) = pairs::find(halves.collect());
    let paired = pairs.iter().flat_map(|pair| pair.inputs.iter().chain(&pair.answers));
    found.extend(paired.map(|file| originals[&file.path]));
    found
}

fn has_test_name(file: &File) -> bool {
    TEST_NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(&base(file)[file.start..]))
}

fn has_digit(name: &str) -> bool {
    name.contains(|it: char| it.is_ascii_digit())
}

/// Those of the files `left` that look like tests.
pub(super) fn find(left: &[&File], around: &Surroundings<'_>, corpus: &Corpus) -> Vec<Unused> {
    let cases = corpus.cases.iter().take_while(|_| !left.is_empty());
    let tops: HashSet<&str> = cases.filter_map(|case| case.name.split('/').next()).collect();
    let mut namesakes = HashMap::<&str, usize>::new();
    left.iter().for_each(|file| *namesakes.entry(base(file)).or_default() += 1);
    // `big.txt` and `big-key.txt` may be a pair, with a word for "answer" that cotejo does not know.
    let shortened: HashSet<&str> = left.iter().filter_map(|file| without_last_word(file)).collect();
    let stems: HashSet<&str> = left.iter().map(|file| &*file.stem).collect();
    let has_namesake = |file: &File| {
        namesakes[base(file)] > 1
            || shortened.contains(&*file.stem)
            || without_last_word(file).is_some_and(|stem| stems.contains(stem))
    };
    let unused = |file: &&File| {
        let is_alone = file.stem.split_once('/').is_some_and(|(top, _)| !tops.contains(top));
        let why = complaint(file, is_alone || has_namesake(file) || has_test_name(file))?;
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

fn without_last_word(file: &File) -> Option<&str> {
    file.name().rfind(words::is_separator).map(|at| &file.stem[..file.start + at])
}

/// Why the file is not used, unless nothing suggests that it is a test. `is_suspect` says that its neighbours do.
fn complaint(file: &File, is_suspect: bool) -> Option<String> {
    let name = file.name().to_lowercase();
    Some(match (file.sort, pairs::lone_half(file).filter(|_| file.looks_like_half())) {
        (Sort::Packed, _) => "is not read: unpack it, or compress each file with gzip".into(),
        (Sort::Other, _) => "looks like a test and is not used: cases are not read from this type of file".into(),
        (Sort::Arguments | Sort::WorkFolder, _) => "is not used: no case has its name".into(),
        _ if !file.names_its_half() && NOTES.iter().any(|note| name.starts_with(note)) => return None,
        (_, Some(half)) => {
            let lacks = if half == Half::Input { "answer" } else { "input" };
            format!("is half a pair and was left out: its {lacks} file is missing")
        }
        _ if is_suspect || file.trouble.is_some() || has_digit(&name) => {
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
