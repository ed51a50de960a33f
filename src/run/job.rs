//! The hash that all shards of one job share, on any machine and wherever the course's folder is.

use super::Context;
use crate::cache::KeyBuilder;
use crate::corpus::LanguageSpec;
use crate::results::{Command, ProblemInfo};
use crate::text;

/// `names` are those of all shards' submissions.
pub(super) fn hash(
    Context { corpus, options, .. }: Context<'_>,
    command: Command,
    problems: &[ProblemInfo],
    names: &[&str],
) -> String {
    let mut job = KeyBuilder::new("job");
    job.value(&(
        command,
        names,
        options.sanitize,
        options.deep,
        options.seed,
        options.seconds,
        &corpus.options,
    ));
    for (name, language) in &corpus.languages {
        job.value(&(name, LanguageSpec { read: None, ..language.clone() }));
    }
    for problem in problems {
        job.value(&(&problem.name, &problem.rubric));
        if let Some(spec) = corpus.problem(&problem.name) {
            job.value(&(spec.kind, &spec.options, &spec.entry, &spec.allowed_imports));
            job.value(&(&spec.languages, &spec.form));
            job.value(&(spec.limits, spec.compare, spec.complexity, spec.max_size));
            for program in spec.programs() {
                job.bytes(&*text::clean(&text::read(program).unwrap_or_default()));
            }
        }
        for case in &problem.cases {
            job.value(&(&case.name, case.points, case.hidden, case.limits, case.compare));
            job.bytes(&case.digest);
        }
    }
    job.finish().short()
}
