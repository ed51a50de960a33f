//! Sorts the files of a corpus into cases, by their names alone.

use std::collections::{HashMap, HashSet};

use super::files::{File, Sort};
use super::groups::Named;
use super::pairs::{self, Pair};
use super::words::Half;

/// The files of one case.
#[derive(Debug, Default)]
pub(super) struct Entry<'a> {
    /// Empty for a case that is the root itself.
    pub name: String,
    /// Whether the case is the folder of that name.
    pub is_folder: bool,
    /// Its `case.toml`, and then whatever else claims to be this case.
    pub descriptions: Vec<&'a File>,
    pub inputs: Vec<&'a File>,
    pub answers: Vec<&'a File>,
    /// Its `NAME.args` and `NAME.files`.
    pub extras: Vec<&'a File>,
}

impl<'a> Entry<'a> {
    pub fn named(&self) -> Named<'_> {
        (&self.name, self.is_folder)
    }

    /// The file that stands for the case comes first.
    pub fn files(&self) -> impl Iterator<Item = &'a File> {
        [&self.descriptions, &self.inputs, &self.answers, &self.extras]
            .into_iter()
            .flatten()
            .copied()
    }

    pub fn first(&self) -> &'a File {
        self.files().next().expect("a case has a file")
    }
}

/// The cases among `files`, and the files that no case takes. VPL's files are in neither.
pub(super) fn gather(files: &[File]) -> (Vec<Entry<'_>>, Vec<&File>) {
    let of_sort = |sorts: &'static [Sort]| files.iter().filter(|file| sorts.contains(&file.sort));
    let (mut entries, mut described) = (Vec::<Entry<'_>>::new(), HashMap::new());
    for file in of_sort(&[Sort::Description]) {
        let place = *described.entry(file.folder()).or_insert(entries.len());
        if place == entries.len() {
            entries.push(Entry { name: file.folder().into(), is_folder: true, ..Entry::default() });
        }
        entries[place].descriptions.push(file);
    }

    let mut loose = Vec::new();
    for file in of_sort(&[Sort::Data]) {
        match described.get(file.folder()).and_then(|&place| Some((place, described_half(file)?))) {
            Some((place, Half::Input)) => entries[place].inputs.push(file),
            Some((place, Half::Answer)) => entries[place].answers.push(file),
            None => loose.push(file),
        }
    }
    let (mut pairs, mut left) = pairs::find(loose);
    pairs.sort_by_key(|pair| !pair.inputs[0].is_usual_input());
    let mut taken: HashSet<String> = described.keys().map(|&name| name.to_owned()).collect();
    for Pair { mut name, is_folder, inputs, answers } in pairs {
        match described.get(name.as_str()) {
            Some(_) if is_folder => left.extend(inputs.into_iter().chain(answers)),
            Some(&place) if inputs[0].is_usual_input() => {
                entries[place].descriptions.extend(inputs)
            }
            _ => {
                // `1.in` and `in1.txt` would both be the case `1`, so the second keeps its word.
                if taken.contains(&name) {
                    name = unique(inputs[0].stem.clone(), &taken);
                }
                taken.insert(name.clone());
                entries.push(Entry { name, is_folder, inputs, answers, ..Entry::default() });
            }
        }
    }
    let extras: Vec<_> = of_sort(&[Sort::Arguments, Sort::WorkFolder]).collect();
    if !extras.is_empty() {
        attach(extras, &mut entries, &mut left, &taken);
    }
    left.extend(of_sort(&[Sort::Packed]));
    (entries, left)
}

/// `name`, with a number after it if it is taken.
pub(super) fn unique(name: String, taken: &HashSet<String>) -> String {
    if taken.contains(&name) { unique(format!("{name}-{}", taken.len() + 1), taken) } else { name }
}

/// Beside a `case.toml` only these two names count, because `output.txt` there is somebody's saved run.
fn described_half(file: &File) -> Option<Half> {
    let name = file.path.file_name()?.to_str()?.to_ascii_lowercase();
    match name.trim_end_matches(".gz").strip_suffix(".txt")?.trim_end_matches(".txt") {
        "input" => Some(Half::Input),
        "expected" => Some(Half::Answer),
        _ => None,
    }
}

/// Gives each `NAME.args` and `NAME.files` to its case. With an answer that has no input, it makes a case.
fn attach<'a>(
    extras: Vec<&'a File>,
    entries: &mut Vec<Entry<'a>>,
    left: &mut Vec<&'a File>,
    taken: &HashSet<String>,
) {
    // `NAME` is the case's name or its input's, and failing that differs from them only as two halves do.
    let (mut exact, mut loose) = (HashMap::new(), HashMap::new());
    for (place, entry) in entries.iter().enumerate() {
        exact.insert(entry.name.clone(), place);
        exact.entry(entry.first().stem.clone()).or_insert(place);
        loose.entry(pairs::loose_key(entry.first())).or_insert(place);
    }
    let answers = left.iter().filter(|file| pairs::lone_half(file) == Some(Half::Answer));
    let mut lone = HashMap::<_, Vec<_>>::new();
    answers.for_each(|&file| lone.entry(pairs::answer_key(file)).or_default().push(file));
    let mut used = HashSet::new();
    for extra in extras {
        let (own, key) = (extra.stem.trim_end_matches('/'), pairs::loose_key(extra));
        if let Some(&place) = exact.get(own).or(loose.get(&key)) {
            entries[place].extras.push(extra);
        } else if let Some(answers) = lone.remove(&key) {
            let name = pairs::without_strong_words(extra);
            used.extend(answers.iter().map(|file| &file.path));
            loose.insert(key, entries.len());
            entries.push(Entry {
                is_folder: extra.name().is_empty(),
                name: unique(name.trim_end_matches('/').to_owned(), taken),
                answers,
                extras: vec![extra],
                ..Entry::default()
            });
        } else {
            left.push(extra);
        }
    }
    left.retain(|file| !used.contains(&file.path));
}
