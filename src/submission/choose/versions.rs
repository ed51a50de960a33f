//! Builds a program again with another version of its helpers, such as `fixed/list.h` or `list (1).h` for `list.h`.
//!
//! The compiler would never take such a file, but a student who uploads a correction means it to count.

use std::collections::BTreeMap;

use super::candidate::distinct;
use super::entries::MAX_ENTRIES;
use super::index::{File, Index};
use super::{Candidate, Choice, MAX_CANDIDATES, Wanted, naming};
use crate::submission::paths;

/// A helper, and the file that stands in its place.
type Swap<'a> = (&'a File, &'a File);

impl Index {
    /// Each of `programs` with other versions of its helpers. A file that a program of `choices` uses is no such version.
    pub fn with_other_helpers(
        &self,
        programs: &[Candidate],
        choices: &[Choice],
        wanted: &Wanted,
    ) -> Vec<Candidate> {
        let is_used = |file: &File| {
            let mut all = choices.iter().flat_map(Choice::candidates).chain(programs);
            all.any(|it| it.files.contains_key(&file.path))
        };
        let all = programs.iter().flat_map(|program| {
            let sets = self.other_versions(program, is_used).into_iter().take(MAX_CANDIDATES);
            sets.filter_map(|swaps| self.swapped(program, &swaps, wanted))
        });
        distinct(all, MAX_CANDIDATES)
    }

    /// The sets of files that could replace helpers of `program`. Those with one folder and one ending go together,
    /// as `list_v2.h` and `list_v2.cpp` do.
    fn other_versions(
        &self,
        program: &Candidate,
        is_used: impl Fn(&File) -> bool,
    ) -> Vec<Vec<Swap<'_>>> {
        let mut sets: BTreeMap<(&str, String), Vec<Swap>> = BTreeMap::new();
        let helpers = program.files.keys().filter(|path| **path != program.entry);
        for helper in helpers.filter_map(|path| self.file(path)) {
            let name = &helper.name.keys[0];
            let versions = self.by_name.get(name).take(MAX_ENTRIES).filter(|file| {
                paths::extension(&file.path) == paths::extension(&helper.path)
                    && file.text != helper.text
                    && !is_used(file)
                    && !naming::is_put_aside(&file.path)
                    && !self.lies_with_another_program(&program.entry, &file.path)
            });
            for file in versions {
                let ending = file.name.keys[0].replacen(name, "", 1);
                sets.entry((paths::folder(&file.path), ending)).or_default().push((helper, file));
            }
        }
        sets.into_values().collect()
    }

    fn swapped(
        &self,
        program: &Candidate,
        swaps: &[Swap<'_>],
        wanted: &Wanted,
    ) -> Option<Candidate> {
        let mut files = self.files.clone();
        for (helper, version) in swaps {
            files.remove(&version.path);
            files.insert(helper.path.clone(), File::new(helper.path.clone(), version.text.clone()));
        }
        let index = Self::of_files(files, self.sources.clone());
        let mut all = index.candidates(index.file(&program.entry)?, &[], wanted).ok()?;
        let at = all.iter().position(|it| it.label == program.label).unwrap_or(0);
        let label = format!("{} + {}", program.label, swaps.first()?.1.path);
        (at < all.len()).then(|| Candidate { label, ..all.swap_remove(at) })
    }
}
