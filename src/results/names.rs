//! Finds a name as a person typed it, or as a spreadsheet changed it.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::sheet::fold;

/// Words that people put before a team's number, or leave out.
const TEAM_WORDS: [&str; 4] = ["team", "group", "equipo", "grupo"];

pub(crate) struct Names<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    loose: HashMap<String, Vec<usize>>,
    /// By each name's [`words`], sorted.
    reworded: OnceCell<HashMap<Vec<String>, Vec<usize>>>,
}

/// Spreadsheets drop the zeros of `007`.
pub(crate) fn loosely(name: &str) -> String {
    name.parse::<u64>().map_or_else(|_| fold(name), |number| number.to_string())
}

/// The words and the numbers in the name of a person or a team.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = fold(name).chars().collect();
    let runs = letters.chunk_by(|a, b| (a.is_numeric(), *a == ' ') == (b.is_numeric(), *b == ' '));
    let words = runs.map(|run| loosely(&String::from_iter(run)));
    words.filter(|word| !word.is_empty() && !TEAM_WORDS.contains(&word.as_str())).collect()
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.sort_unstable();
    words
}

impl<'a> Names<'a> {
    pub fn new(what: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<&str> = names.collect();
        let mut loose: HashMap<_, Vec<_>> = HashMap::new();
        names
            .iter()
            .enumerate()
            .for_each(|(at, name)| loose.entry(loosely(name)).or_default().push(at));
        Self { what, names, loose, reworded: OnceCell::new() }
    }

    pub fn like(&self, name: &str) -> &[usize] {
        self.loose.get(&loosely(name)).map_or(&[], Vec::as_slice)
    }

    /// As [`Self::find`], but `Pérez, Ana` also finds `Ana Pérez` or Canvas's `perezana`, and `3` finds `team-03`.
    pub fn find_reworded(&self, name: &str) -> Result<Option<usize>, String> {
        let words = words(name);
        if words.is_empty() {
            return Ok(self.names.iter().position(|it| *it == name));
        }
        if !self.like(name).is_empty() {
            return self.find(name).map(Some);
        }
        let reworded = self.reworded.get_or_init(|| {
            let mut all: HashMap<_, Vec<_>> = HashMap::new();
            for (at, name) in self.names.iter().enumerate() {
                all.entry(sorted(self::words(name))).or_default().push(at);
            }
            all
        });
        // Canvas joins the surnames and then the given names, which are four at most.
        let is_person = words.iter().all(|word| word.chars().all(char::is_alphabetic));
        let joined = (0..words.len().min(5)).filter(|_| is_person);
        let joined = joined.map(|given| vec![words[given..].concat() + &words[..given].concat()]);
        let mut keys = [sorted(words.clone())].into_iter().chain(joined);
        match keys.find_map(|key| reworded.get(&key)).map_or(&[][..], Vec::as_slice) {
            [] => Ok(None),
            &[at] => Ok(Some(at)),
            &[first, second, ..] => Err(self.either(name, first, second)),
        }
    }

    fn either(&self, name: &str, first: usize, second: usize) -> String {
        let (what, first, second) = (self.what, self.names[first], self.names[second]);
        format!("the {what} {name:?} may be {first:?} or {second:?}: write it exactly")
    }

    pub fn find(&self, name: &str) -> Result<usize, String> {
        let what = self.what;
        let like = self.like(name);
        let exact = like.iter().find(|&&at| self.names[at] == name);
        match (exact, like) {
            (Some(&at), _) | (None, &[at]) => Ok(at),
            (None, &[first, second, ..]) => Err(self.either(name, first, second)),
            (None, []) => {
                let nearest = crate::text::nearest(name, self.names.iter().copied());
                let advice = nearest.map_or(String::new(), |it| format!("; the nearest is {it:?}"));
                Err(format!("there is no {what} {name:?}{advice}"))
            }
        }
    }
}
