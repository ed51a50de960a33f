//! `cotejo describe`. The comments on the arguments are the text of `--help`.

use std::io::{self, Write};

use clap::Args;
use rayon::prelude::*;

use super::flags::Source;
use super::{Status, output};
use crate::corpus::{Case, Corpus, Selection};
use crate::problem::Examples;
use crate::report::plain;

pub(super) const EXAMPLES: &str = "\
Examples:
  cotejo describe --cases tests
  cotejo describe ejercicio3 >> cotejo.toml

Exit status: 0 every problem has a draft, 1 one has none, 2 trouble.";

/// How many cases a comment names.
const NAMED: usize = 5;

#[derive(Args)]
pub(super) struct Arguments {
    /// The problem [default: each one that has no kind, description or generator]
    problem: Option<String>,
    /// Also read hidden cases. The draft then repeats some of their words and numbers
    #[arg(long)]
    hidden: bool,
    /// Only cases whose name holds TEXT
    #[arg(long, value_name = "TEXT", help_heading = "Cases")]
    filter: Option<String>,
    #[command(flatten)]
    source: Source,
}

pub(super) fn describe(Arguments { problem, hidden, filter, source }: Arguments) -> Status {
    let is_named = problem.is_some();
    let selection =
        Selection { problems: problem.into_iter().collect(), filter, ..Selection::default() };
    let corpus = Corpus::load(&source.options().cases, &selection)?;
    if corpus.cases.is_empty() {
        return Err(corpus.why_empty.unwrap_or_else(|| "there are no cases to read".into()).into());
    }
    let wanted = corpus.problems.iter().filter(|spec| {
        is_named || (spec.kind.is_none() && spec.input.is_none() && spec.generator.is_none())
    });
    let names: Vec<_> = wanted.map(|spec| spec.name.as_str()).collect();
    if names.is_empty() {
        return Err(
            "every problem has a kind, a description or a generator; name one to draft it anyway"
                .into(),
        );
    }
    let drafts: Vec<_> = names.par_iter().map(|name| text(&corpus, name, hidden)).collect();
    for draft in &drafts {
        match draft {
            // The blank line comes first, for a file that does not end its last line.
            Ok(text) => write!(io::stdout(), "\n{text}")?,
            Err(why) => output::complain(why),
        }
    }
    Ok(u8::from(drafts.iter().any(Result::is_err)))
}

/// One problem's draft under its comments, or why it has none.
fn text(corpus: &Corpus, problem: &str, with_hidden: bool) -> Result<String, String> {
    let cases = corpus.cases.iter().filter(|case| case.problem == problem);
    let (cases, hidden): (Vec<&Case>, Vec<_>) = cases.partition(|case| with_hidden || !case.hidden);
    let examples = Examples::read(cases);
    let about_hidden =
        format!("Hidden cases were not read ({}). Pass --hidden to read them too.", hidden.len());
    let draft = examples.draft().map_err(|why| {
        let next = if hidden.is_empty() {
            "Write its description from the statement."
        } else {
            &about_hidden
        };
        format!("no draft of `{problem}`: {why}\n{next}")
    })?;
    let count = examples.cases.len() - draft.misfits.len();
    let inputs = if count == 1 { "input" } else { "inputs" };
    let mut comments = vec![format!(
        "Drafted from {count} {inputs}. Compare it with the statement, and give the values their names."
    )];
    comments.extend((!hidden.is_empty()).then_some(about_hidden));
    if examples.cases.iter().any(|case| case.hidden) {
        comments.push(
            "It repeats words and numbers of hidden cases. Replace them before students see it."
                .into(),
        );
    }
    let unread = examples
        .unread
        .iter()
        .map(|case| format!("{} was not read: it is unreadable or too large.", case.name));
    let misfits = draft.misfits.iter().map(|misfit| {
        format!(
            "{} is unlike the others, and is not accepted: {}",
            examples.cases[misfit.input].name, misfit.fault
        )
    });
    let left_out: Vec<_> = unread.chain(misfits).collect();
    comments.extend(left_out.iter().take(NAMED).cloned());
    comments.extend(
        (left_out.len() > NAMED)
            .then(|| format!("{} more cases were left out.", left_out.len() - NAMED)),
    );
    comments.extend(
        draft
            .obstacle
            .iter()
            .map(|why| format!("It can check inputs, but do not generate from it: {why}.")),
    );
    let comments: String =
        comments.iter().map(|comment| format!("# {}\n", plain(comment))).collect();
    Ok(comments + &draft.to_toml(problem))
}
