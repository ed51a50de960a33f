//! Finds a name as a person typed it, or as a spreadsheet changed it.

use std::collections::HashMap;

use super::sheet::fold;

pub(super) struct Names<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    loose: HashMap<String, Vec<usize>>,
}

/// Spreadsheets drop the zeros of `007`.
fn loosely(name: &str) -> String {
    name.parse::<u64>().map_or_else(|_| fold(name), |number| number.to_string())
}

impl<'a> Names<'a> {
    pub fn new(what: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<&str> = names.collect();
        let mut loose: HashMap<_, Vec<_>> = HashMap::new();
        names
            .iter()
            .enumerate()
            .for_each(|(at, name)| loose.entry(loosely(name)).or_default().push(at));
        Self { what, names, loose }
    }

    pub fn like(&self, name: &str) -> &[usize] {
        self.loose.get(&loosely(name)).map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, name: &str) -> Result<usize, String> {
        let what = self.what;
        let like = self.like(name);
        let exact = like.iter().find(|&&at| self.names[at] == name);
        match (exact, like) {
            (Some(&at), _) | (None, &[at]) => Ok(at),
            (None, &[first, second, ..]) => Err(format!(
                "the {what} {name:?} may be {:?} or {:?}: write it exactly",
                self.names[first], self.names[second]
            )),
            (None, []) => {
                let nearest = crate::text::nearest(name, self.names.iter().copied());
                let advice = nearest.map_or(String::new(), |it| format!("; the nearest is {it:?}"));
                Err(format!("there is no {what} {name:?}{advice}"))
            }
        }
    }
}
