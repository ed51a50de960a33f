//! Reads a results file back, refusing one that reports could not trust.

use std::collections::HashSet;

use serde::Deserialize;

use super::{Command, FORMAT, Results, State};

/// Why a text is not usable as results.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    /// It is not JSON of the right shape.
    #[error("not a results file as `cotejo --json` writes them: {0}")]
    Shape(#[from] serde_json::Error),
    /// Another version of cotejo wrote it.
    #[error("these results have format {0}, and this cotejo reads format {FORMAT}: update cotejo")]
    Version(u32),
    /// Its parts contradict each other.
    #[error("the results were changed after cotejo wrote them: {0}")]
    Inconsistent(String),
}

impl Results {
    /// Parses and checks the text of a results file.
    pub fn from_json(json: &str) -> Result<Self, FormatError> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        // The version is read alone because a later format may have another shape.
        let Head { format } = serde_json::from_str(json)?;
        if format != FORMAT {
            return Err(FormatError::Version(format));
        }
        let mut results: Self = serde_json::from_str(json)?;
        if results.command == Command::Check {
            let problems = results.submissions.iter_mut().flat_map(|it| &mut it.problems);
            problems.for_each(|problem| problem.state = State::Reference);
        }
        results.validate().map_err(FormatError::Inconsistent)?;
        Ok(results)
    }

    fn validate(&self) -> Result<(), String> {
        distinct("submission", self.submissions.iter().map(|s| &*s.name))?;
        distinct("problem", self.problems.iter().map(|p| &*p.name))?;
        if let Some(shard) = self.shard.as_ref().filter(|s| !(1..=s.count).contains(&s.index)) {
            return Err(format!("there is no shard {}/{}", shard.index, shard.count));
        }
        for submission in &self.submissions {
            let names = submission.problems.iter().map(|problem| &problem.name);
            if !names.eq(self.problems.iter().map(|problem| &problem.name)) {
                return Err(format!("{:?} does not list each problem, in order", submission.name));
            }
        }
        for (index, info) in self.problems.iter().enumerate() {
            let cases = distinct("case", info.cases.iter().map(|case| &*case.name))?;
            let weights = info.rubric.items.iter().map(|item| item.weight);
            let points = info.cases.iter().map(|case| case.points).chain([info.rubric.points]);
            if let Some(bad) = points.chain(weights).find(|value| !(0.0..1e12).contains(value)) {
                return Err(format!("{:?} has {bad} for points or a weight", info.name));
            }
            if let Some(bad) = info.rubric.forgive.values().find(|it| !(0.0..=1.0).contains(*it)) {
                return Err(format!("{:?} forgives a share of {bad}", info.name));
            }
            for submission in &self.submissions {
                let own = submission.problems[index].cases.iter().map(|case| &*case.name);
                if let Some(name) = distinct("case", own)?.difference(&cases).min() {
                    return Err(format!("{name:?} is not a case of {:?}", info.name));
                }
            }
        }
        Ok(())
    }
}

fn distinct<'a>(
    what: &str,
    mut names: impl Iterator<Item = &'a str>,
) -> Result<HashSet<&'a str>, String> {
    let mut seen = HashSet::new();
    match names.find(|name| !seen.insert(*name)) {
        Some(name) => Err(format!("the {what} {name:?} is listed twice")),
        None => Ok(seen),
    }
}
