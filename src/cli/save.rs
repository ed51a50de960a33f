//! The command `save`: makes findings into cases.

use std::io::{self, Write};

use super::Status;
use super::flags::Source;
use crate::cache::{self, Cache};
use crate::report;
use crate::run::FoundCase;

pub(super) fn save(ids: &[String], source: &Source) -> Status {
    let corpus = source.corpus_if_any(&Default::default())?;
    let cache = Cache::location().map(|it| Cache::at(&it, cache::CAPACITY)).unwrap_or_default();
    let find = |id: &String| {
        let found = FoundCase::find(&cache, id).ok_or_else(|| {
            format!("this machine has no finding `{id}`; run the command that printed it again")
        })?;
        let spec = corpus.problem_or_kind(&found.problem).ok_or_else(|| {
            format!(
                "`{id}` is a finding on `{}`, which these cases do not have; pass --cases",
                found.problem
            )
        })?;
        Ok((found, spec))
    };
    for (found, spec) in ids.iter().map(find).collect::<Result<Vec<_>, String>>()? {
        let path = found.write(&spec, &source.options().cases)?;
        writeln!(io::stdout(), "wrote {}", report::plain(&path.display().to_string()))?;
    }
    Ok(0)
}
