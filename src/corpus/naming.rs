//! How a problem's pairs are named, so that a new one can be named alike.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::files::File;
use super::model::{Answer, Case, Corpus, Input, Stated};
use super::{names, pairs};

/// The paths of a pair, with a gap in each for a case's label.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Naming {
    root: PathBuf,
    /// What stands before and after the label, in the input's path and in the answer's.
    halves: [(String, String); 2],
}

impl Naming {
    /// The paths of the input and the answer of a case labelled, say, `7` or `random-1000`. They may exist already.
    pub fn paths(&self, label: &str) -> (PathBuf, PathBuf) {
        // In `q1.txt` and `a1.txt`, the letters count only before a number.
        let label = if self.works(label) { label.to_owned() } else { format!("0-{label}") };
        let [input, answer] = self.relative(&label).map(|path| self.root.join(path));
        (input, answer)
    }

    fn relative(&self, label: &str) -> [String; 2] {
        // `in1.txt` gives `in7.txt` and `in_big.txt`, since `inbig` is one word.
        let joint = |left: &str, right: &str| {
            let is_letter = char::is_alphabetic;
            if left.ends_with(is_letter) && right.starts_with(is_letter) { "_" } else { "" }
        };
        self.halves.each_ref().map(|(before, after)| {
            [before, joint(before, label), label, joint(label, after), after].concat()
        })
    }

    /// Whether a pair named so is read as one case, with its halves the right way round.
    fn works(&self, label: &str) -> bool {
        let [input, answer] = self.relative(label);
        is_pair(&input, &answer)
    }

    /// `LABEL.in` in `folder`, with an answer that has this extension.
    pub(super) fn usual(folder: &Path, answer: &str) -> Self {
        let halves = ["in", answer].map(|extension| (String::new(), format!(".{extension}")));
        Self { root: folder.to_owned(), halves }
    }

    /// The same file names in `folder`, if they alone tell the cases and the halves apart.
    pub(super) fn moved_to(&self, folder: &Path) -> Option<Self> {
        let own = |(before, after): (String, String)| {
            (before.rsplit('/').next().unwrap_or_default().to_owned(), after)
        };
        let moved = Self { root: folder.to_owned(), halves: self.halves.clone().map(own) };
        moved.works("907").then_some(moved)
    }

    /// The same paths for the problem `new`, if these have a folder named for `old`.
    pub(super) fn for_problem(&self, old: &str, new: &str) -> Option<Self> {
        let [input, answer] = self.halves.clone().map(|(before, after)| {
            let (path, folder) = (format!("/{before}"), format!("/{old}/"));
            let renamed = path.replacen(&folder, &format!("/{new}/"), 1);
            path.contains(&folder).then(|| (renamed[1..].to_owned(), after))
        });
        Some(Self { root: self.root.clone(), halves: [input?, answer?] })
    }

    /// The answer of the input at this path from the root, if that is named in this way.
    pub(super) fn answer_of(&self, input: &str) -> Option<String> {
        let [(before, after), answer] = &self.halves;
        let label = input.strip_prefix(before)?.strip_suffix(after)?;
        // Where inputs have no mark of their own, as in `01` and `01.a`, only a bare name is one.
        let is_label = !(label.contains('/') || after.is_empty() && label.contains('.'));
        is_label.then(|| [&answer.0, label, &answer.1].concat())
    }

    fn of(case: &Case, root: &Path) -> Option<Self> {
        let (Input::Stated(Stated::File(input)), Answer::Stated(Stated::File(answer))) =
            (&case.input, &case.answer)
        else {
            return None;
        };
        if *input != case.file {
            return None;
        }
        let relative = |path: &Path| {
            let path = names::of_path(path.strip_prefix(root).ok()?);
            Some(path.strip_suffix(".gz").map(Into::into).unwrap_or(path))
        };
        let (input, answer) = (relative(input)?, relative(answer)?);
        let own = case.name.rsplit('/').next()?;
        // The name of `x.in.1` is `x.1`, which neither path holds, so there the number is the label.
        let number = own.rsplit(|it: char| !it.is_ascii_digit()).find(|run| !run.is_empty());
        let cut = |path: &str, at: Range<usize>| (path[..at.start].into(), path[at.end..].into());
        [own].into_iter().chain(number).find_map(|label| {
            let both = places(&input, label).into_iter().flat_map(|first| {
                places(&answer, label).into_iter().map(move |second| (first.clone(), second))
            });
            both.map(|(first, second)| [cut(&input, first), cut(&answer, second)])
                .map(|halves| Self { root: root.to_owned(), halves })
                .find(|naming| naming.works("907"))
        })
    }
}

/// Whether two paths from the root are read as one case, with its halves the right way round.
pub(super) fn is_pair(input: &str, answer: &str) -> bool {
    let files = [input, answer].map(|path| File::new(path.into(), path, None));
    let (found, _) = pairs::find(files.iter().collect());
    found.first().is_some_and(|pair| pair.inputs[0].path == files[0].path)
}

/// Where `label` stands in `path` as a whole word or number: in the file's name first, and then up its folders.
fn places(path: &str, label: &str) -> Vec<Range<usize>> {
    let joins = |left: &str, right: &str| {
        let tests: [fn(char) -> bool; 2] = [char::is_numeric, char::is_lowercase];
        tests.into_iter().any(|test| left.ends_with(test) && right.starts_with(test))
    };
    let (folded, label) = (path.to_ascii_lowercase(), label.to_ascii_lowercase());
    let mut all: Vec<_> =
        folded.match_indices(&label).map(|(at, _)| at..at + label.len()).collect();
    all.retain(|at| [at.start, at.end].iter().all(|&end| !joins(&path[..end], &path[end..])));
    all.sort_by_key(|at| path[at.end..].matches('/').count());
    all
}

impl Corpus {
    /// How the pairs of `problem` are named. If it has hidden cases and visible ones, `hidden` says which to follow.
    ///
    /// A problem without pairs, such as one of `case.toml` folders or one in a zip, has none.
    pub fn naming(&self, problem: &str, hidden: bool) -> Option<Naming> {
        let mut own: Vec<_> = self.cases.iter().filter(|case| case.problem == problem).collect();
        own.sort_by_key(|case| (case.hidden != hidden, case.name.matches('/').count()));
        own.into_iter().find_map(|case| Naming::of(case, &self.root))
    }
}
