//! Puts the two halves of each case together.
//!
//! There is one rule: two paths are a case when they differ only in words for "input" and "answer". Such words may also
//! be part of a case's own name, as in `zoom_in.out`. So the closest matches are made first, and each later
//! [`Pass`] lets the paths that are left differ in more.

use std::collections::HashMap;

use rayon::prelude::*;

use super::files::File;
use super::words::{self, Half, Strength, Word};

/// The files of one case. More than one in a half is an error, unless they hold the same text.
#[derive(Debug)]
pub(super) struct Pair<'a> {
    /// The case's name; empty for a case that is the root itself.
    pub name: String,
    /// Whether the case is a folder, as for `tie/input.txt`.
    pub is_folder: bool,
    pub inputs: Vec<&'a File>,
    pub answers: Vec<&'a File>,
}

/// Where the two paths may differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// In the last word of the file's name: `t.in`, `t.out`.
    LastWord,
    /// In the folders' names: `in/1.txt`, `out/1.txt`.
    Folders,
    /// In the file's name: `input1.txt`, `expected_output1.txt`.
    FileName,
    /// Anywhere: `inputs/t.in`, `outputs/t.out`.
    Path,
}

/// One way to match paths.
#[derive(Debug, Clone, Copy)]
struct Pass {
    scope: Scope,
    /// The least strength of the words that count.
    least: Strength,
    /// Whether the input is the file that has no such word: `01`, `01.a`.
    bare_input: bool,
}

const PASSES: [Pass; 13] = {
    use {Scope::*, Strength::*};
    const fn words(scope: Scope, least: Strength) -> Pass {
        Pass { scope, least, bare_input: false }
    }
    const fn bare(scope: Scope, least: Strength) -> Pass {
        Pass { scope, least, bare_input: true }
    }
    [
        words(LastWord, Strong),
        words(Folders, Strong),
        words(FileName, Strong),
        words(Path, Strong),
        bare(LastWord, Strong),
        words(LastWord, Weak),
        bare(LastWord, Weak),
        bare(FileName, Strong),
        words(Folders, Weak),
        words(FileName, Weak),
        words(Path, Weak),
        bare(Path, Strong),
        bare(Path, Weak),
    ]
};

/// A file as one pass sees it.
struct Reading<'a> {
    /// What the two halves must share: `rest` without letter case and separators.
    key: String,
    /// Its path without the words that count.
    rest: String,
    /// Where the first of those words starts.
    place: usize,
    half: Half,
    /// Its place in the list of files.
    index: usize,
    file: &'a File,
}

impl Pass {
    fn counted(self, file: &File) -> Vec<&Word> {
        let own = file.own_words();
        let within = match self.scope {
            Scope::LastWord | Scope::FileName => own,
            Scope::Folders => &file.words[..file.words.len() - own.len()],
            Scope::Path => &file.words,
        };
        let counted = within.iter().filter(|word| word.strength >= self.least);
        match self.scope {
            Scope::LastWord => counted.rev().take(1).collect(),
            _ => counted.collect(),
        }
    }

    fn read<'a>(self, index: usize, file: &'a File) -> Option<Reading<'a>> {
        let mut counted = self.counted(file);
        let mut half = half_of(&counted);
        if self.bare_input && half != Some(Half::Answer) {
            if file.names_its_half() {
                return None;
            }
            (counted, half) = (Vec::new(), Some(Half::Input));
        }
        let (half, place) = (half?, counted.first().map_or(0, |word| word.at.start));
        let rest = words::remove(&file.stem, counted);
        Some(Reading { key: key(&rest), rest, place, half, index, file })
    }
}

/// The half that the last strong word names. Among weak words, one for "answer" decides: `ok/test1` is an answer.
fn half_of(words: &[&Word]) -> Option<Half> {
    let strong = words.iter().rfind(|word| word.strength > Strength::Weak);
    strong.map(|word| word.half).or(words.iter().map(|word| word.half).max())
}

/// The half that a file without a partner seems to be.
pub(super) fn lone_half(file: &File) -> Option<Half> {
    half_of(&Vec::from_iter(&file.words))
}

/// `text` in lower case, with separators only between digits.
fn key(text: &str) -> String {
    let (mut key, mut parted) = (String::with_capacity(text.len()), false);
    for character in text.chars() {
        if words::is_separator(character) {
            parted = true;
            continue;
        }
        let is_digit = |character: char| character.is_ascii_digit();
        if std::mem::take(&mut parted) && is_digit(character) && key.ends_with(is_digit) {
            key.push('.');
        }
        key.extend(character.to_lowercase());
    }
    key
}

/// What a file shares with the others of its case, however they name their halves.
pub(super) fn loose_key(file: &File) -> String {
    key(&without_strong_words(file))
}

/// As [`loose_key`] for an answer, whose extension may be a weak word, as in `1.sol`.
pub(super) fn answer_key(file: &File) -> String {
    let is_gone = |word: &&Word| {
        word.strength > Strength::Weak || word.half == Half::Answer && file.is_extension(word)
    };
    key(&words::remove(&file.stem, file.words.iter().filter(is_gone)))
}

/// The name of the case that a file without a partner was meant for.
pub(super) fn without_strong_words(file: &File) -> String {
    words::remove(&file.stem, file.words.iter().filter(|word| word.strength > Strength::Weak))
}

/// The pairs among `files`, closest matches first, and the files that are left.
pub(super) fn find(mut files: Vec<&File>) -> (Vec<Pair<'_>>, Vec<&File>) {
    let mut pairs = Vec::new();
    for pass in PASSES {
        let read = files.par_iter().enumerate().filter_map(|(index, file)| pass.read(index, file));
        let mut readings: Vec<_> = read.collect();
        readings.par_sort_unstable_by(|a, b| {
            (&a.key, &a.rest, a.place, &a.file.stem, &a.file.path).cmp(&(
                &b.key,
                &b.rest,
                b.place,
                &b.file.stem,
                &b.file.path,
            ))
        });
        let mut is_left = vec![true; files.len()];
        let alike = readings.chunk_by(|a, b| a.key == b.key);
        // `Test1.in` goes with `test1.out`, as on Windows, unless two cases differ only in letter case.
        let cases = alike
            .flat_map(|alike| divide(alike, |a, b| a.rest == b.rest))
            .flat_map(|alike| divide(alike, |a, b| a.place == b.place));
        for case in cases {
            case.iter().for_each(|reading| is_left[reading.index] = false);
            pairs.push(pair(case, pass));
        }
        let mut is_left = is_left.into_iter();
        files.retain(|_| is_left.next() == Some(true));
    }
    add_rival_answers(&mut pairs, &mut files);
    (pairs, files)
}

/// The parts of `readings` that have both halves, or else all of it if that has.
fn divide<'r, 'a>(
    readings: &'r [Reading<'a>],
    is_same: fn(&Reading<'a>, &Reading<'a>) -> bool,
) -> Vec<&'r [Reading<'a>]> {
    let is_whole = |part: &&[Reading<'a>]| part.iter().any(|other| other.half != part[0].half);
    let parts: Vec<_> = readings.chunk_by(is_same).filter(is_whole).collect();
    if parts.is_empty() { Vec::from_iter(Some(readings).filter(is_whole)) } else { parts }
}

fn pair<'a>(readings: &[Reading<'a>], pass: Pass) -> Pair<'a> {
    let files = |half| readings.iter().filter(move |it| it.half == half).map(|it| it.file);
    let (inputs, answers): (Vec<_>, Vec<_>) =
        (files(Half::Input).collect(), files(Half::Answer).collect());
    let name = name(inputs[0], answers[0], pass);
    let is_folder = name.is_empty() || name.ends_with('/');
    Pair { name: name.trim_end_matches('/').to_owned(), is_folder, inputs, answers }
}

/// The input's path without the words that make it an input.
fn name(input: &File, answer: &File, pass: Pass) -> String {
    let common = input.stem.bytes().zip(answer.stem.bytes()).take_while(|(a, b)| a == b).count();
    let shared_folders = input.stem.as_bytes()[..common].iter().rposition(|&byte| byte == b'/');
    let spelled = |file: &File, word: &Word| file.stem[word.at.clone()].to_lowercase();
    let in_answer = |word: &Word| {
        let mut others = answer.words.iter().filter(|other| Some(other.at.start) > shared_folders);
        others.any(|other| spelled(answer, other) == spelled(input, word))
    };
    let mut gone = if pass.bare_input { Vec::new() } else { pass.counted(input) };
    if pass.scope != Scope::LastWord {
        gone.retain(|word| {
            let says_input = word.half == Half::Input && word.strength > Strength::Weak;
            Some(word.at.start) > shared_folders && (says_input || !in_answer(word))
        });
    }
    let name = words::remove(&input.stem, gone);
    // HackerRank's `input/input00.txt` is the case `00`, wherever its answer is.
    let (above, last) = input.folder().rsplit_once('/').unwrap_or(("", input.folder()));
    let is_hackerrank = ["input", "output"].iter().any(|half| half.eq_ignore_ascii_case(last))
        && input.name().to_ascii_lowercase().starts_with("input");
    match name.strip_prefix(&input.stem[..input.start]) {
        Some(number) if is_hackerrank && number.parse::<u64>().is_ok() => {
            format!("{above}/{number}").trim_start_matches('/').to_owned()
        }
        _ => name,
    }
}

/// `1.expected` beside `1.in` and `1.out` means that `1.out` may be a saved run, so the case gets both.
fn add_rival_answers<'a>(pairs: &mut [Pair<'a>], left: &mut Vec<&'a File>) {
    let is_expected = |file: &File| file.words.iter().any(|it| it.strength == Strength::Expected);
    if !left.iter().any(|file| is_expected(file)) {
        return;
    }
    let places: HashMap<_, _> =
        pairs.iter().enumerate().map(|(place, pair)| (loose_key(pair.inputs[0]), place)).collect();
    left.retain(|file| {
        let place = places.get(&loose_key(file)).filter(|_| is_expected(file));
        place.map(|&place| pairs[place].answers.push(file)).is_none()
    });
}
