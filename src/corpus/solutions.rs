//! A problem's `solutions`: the teacher's programs, each with the verdict that it must get.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use super::document::Fault;
use super::kattis::{Expected, Program, Solution};
use super::model::ProblemSpec;
use super::names;
use super::schema::{At, List, slashed};

/// The teacher's programs, by the verdict that `check` requires of them. Each is a file or a folder.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a table such as { accepted = [\"fast.cpp\"], time-limit = [\"slow.cpp\"] }"
)]
pub(in crate::corpus) struct SolutionsTable {
    /// They pass every case.
    accepted: Option<At<List>>,
    /// They give a wrong answer on some case.
    wrong_answer: Option<At<List>>,
    /// They are too slow on some case.
    time_limit: Option<At<List>>,
    /// They crash or run out of memory on some case.
    runtime_error: Option<At<List>>,
}

impl SolutionsTable {
    /// The solutions, with paths from `folder`. Each one that is not there adds a fault to `absent`.
    pub fn validate(self, folder: &Path, absent: &mut Vec<Fault>) -> Result<Vec<Solution>, Fault> {
        let lists = [
            (self.accepted, Expected::Accepted),
            (self.wrong_answer, Expected::WrongAnswer),
            (self.time_limit, Expected::TimeLimit),
            (self.runtime_error, Expected::RuntimeError),
        ];
        let mut all: Vec<Solution> = Vec::new();
        for (list, expected) in lists.into_iter().filter_map(|(list, it)| Some((list?, it))) {
            for written in &list.0 {
                let path = names::resolve(folder, slashed(written).as_ref());
                if all.iter().any(|other| other.program.path == path) {
                    return Err(list.fault(format!("{written} is listed twice")));
                } else if !path.is_dir() {
                    absent.extend(list.require_file(&path).err());
                }
                all.push(Solution { program: Program { path }, expected: expected.clone() });
            }
        }
        Ok(all)
    }
}

impl ProblemSpec {
    /// Those of `cotejo.toml`, and then those of its package that `cotejo.toml` does not list.
    pub fn all_solutions(&self) -> Vec<&Solution> {
        let real = |solution: &Solution| solution.program.path.canonicalize().ok();
        let listed: Vec<_> = self.solutions.iter().map(real).collect();
        let packaged = self.package.iter().flat_map(|package| &package.solutions);
        self.solutions.iter().chain(packaged.filter(|it| !listed.contains(&real(it)))).collect()
    }
}
