//! The text of the programs that were built, for the pages to show.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ProgramInfo, SubmissionResult};

/// The students' files behind each program. A text that many programs share is stored once.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// By [`ProgramInfo::digest`], each file's path and its key in `texts`.
    programs: BTreeMap<String, BTreeMap<String, String>>,
    /// Each distinct text, by its hash.
    texts: BTreeMap<String, Arc<str>>,
}

impl Code {
    /// Whether no program was kept, as in results that no page was asked of.
    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }

    /// Keeps the path and text of each file of the program with this digest.
    pub fn add<'a>(&mut self, digest: &str, files: impl IntoIterator<Item = (&'a str, &'a str)>) {
        let keys = files.into_iter().map(|(path, text)| {
            let key = blake3::hash(text.as_bytes()).to_hex()[..32].to_owned();
            self.texts.entry(key.clone()).or_insert_with(|| text.into());
            (path.to_owned(), key)
        });
        self.programs.insert(digest.to_owned(), keys.collect());
    }

    /// The path and text of each file of `program`, its entry first.
    pub fn files(&self, program: &ProgramInfo) -> Vec<(&str, &str)> {
        let keys = self.programs.get(&program.digest).into_iter().flatten();
        let mut files: Vec<(&str, &str)> =
            keys.filter_map(|(path, key)| Some((&**path, &**self.texts.get(key)?))).collect();
        files.sort_by_key(|(path, _)| *path != program.file);
        files
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.programs.extend(other.programs);
        self.texts.extend(other.texts);
    }

    /// The code of the programs that were judged for `submission`, and no other.
    pub(super) fn of(&self, submission: &SubmissionResult) -> Self {
        let judged = submission.problems.iter().filter_map(|problem| problem.program());
        let programs = judged.filter_map(|program| self.programs.get_key_value(&program.digest));
        let programs: BTreeMap<_, _> =
            programs.map(|(digest, keys)| (digest.clone(), keys.clone())).collect();
        let keys = programs.values().flat_map(BTreeMap::values);
        let texts = keys.filter_map(|key| Some((key.clone(), self.texts.get(key)?.clone())));
        Self { texts: texts.collect(), programs }
    }
}
