//! `stress`: searches generated inputs for one that a program fails, shrinks it, and groups programs that fail alike.
//!
//! The reference judges if there is one. Otherwise the class does.

mod by_class;
mod by_reference;
mod probe;
mod record;
mod sanitized;
mod schedule;
mod search;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cases::Outcome;
use super::grader::{Checks, Graded, Grader};
use super::listing::Entries;
use super::prepare::PreparedProblem;
use super::{Context, Error, Event, copies, explore, parallel};
use crate::cache::KeyBuilder;
use crate::copies::Copies;
use crate::problem::Problem;
use crate::results::{
    Basis, CaseInfo, Command, Counterexample, JudgedBy, Results, Search, State, Verdict,
};
use crate::toolchain::Program;
use probe::{Failure, Probe};
pub(super) use record::record;
use search::Budget;

/// How long a search lasts unless the user says otherwise.
const SEARCH_SECONDS: f64 = 5.0;
/// A search that decides a mark tries this many inputs, however short its time or busy the machine.
const FEWEST_FOR_A_MARK: usize = 12;
/// The steps of progress that one program's search counts for.
const STEPS: usize = 40;

/// Searches each program for `--seconds`.
pub fn stress(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    let checks = |problem: &Problem<'_>| Checks {
        every_case: problem.solver.is_none(),
        ..Checks::default()
    };
    explore::command(context, entries, Command::Stress, checks, |grader, class, infos| {
        let seconds = context.options.seconds.unwrap_or(SEARCH_SECONDS);
        let specs: Vec<_> = grader.problems.iter().map(|it| &*it.problem.spec).collect();
        let copies = copies::of_class(context, grader.tools, grader.listing, &specs);
        let searched = parallel::map(grader.problems, |problem| {
            search_class(grader, problem, class, &copies, seconds, |_| true)
        });
        for ((problem, info), searched) in grader.problems.iter().zip(infos).zip(searched) {
            match searched {
                Ok(searched) => info.disputes = record(grader, problem, searched, class),
                Err(error) => {
                    let results = class.iter_mut().map(|it| &mut it.result.problems[problem.index]);
                    for result in results.filter(|it| matches!(it.state, State::Ran(_))) {
                        result.state =
                            State::GraderFailed(result.program().cloned(), error.clone());
                    }
                }
            }
        }
    })
}

/// Searches one program for a rubric. It gets no other's findings, so that its mark does not depend on the class.
pub(super) fn for_mark(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    program: &Program,
) -> Result<(Search, Option<Counterexample>), String> {
    let options = grader.context.options;
    let time = Duration::from_secs_f64(options.seconds.unwrap_or(SEARCH_SECONDS));
    let budget = Budget { time, fewest_inputs: FEWEST_FOR_A_MARK, seed: options.seed };
    let (search, failure) =
        explore::find_or_recall(grader, problem, "search", program.identity(), || {
            let (search, failure) = search::search(Probe::new(&problem.problem, program), budget)?;
            let is_repeatable = !failure.as_ref().is_some_and(Failure::is_slow);
            Ok(Outcome { value: (search, failure), is_repeatable })
        })?;
    Ok((search, failure.map(|failure| failure.counterexample(problem))))
}

/// One of a problem's programs in a search of the class. Submissions with the very same program share one.
struct Entrant<'a> {
    program: &'a Program,
    /// Equal for copies of one program. `None` if it gave a wrong answer on a case, and so has no vote.
    voter: Option<usize>,
    /// Its shortest time on a case.
    start_up: Option<Duration>,
}

/// What a search of the class found on one problem.
#[derive(Serialize, Deserialize)]
struct Found {
    /// One for each entrant.
    programs: Vec<(Search, Option<Failure>)>,
    /// Each disputed input, with its sides.
    disputes: Vec<(String, Vec<Side>)>,
}

/// The entrants that have one outcome on a disputed input.
#[derive(Serialize, Deserialize)]
struct Side {
    outcome: Result<String, Verdict>,
    programs: Vec<usize>,
}

/// What was [`Found`], with the submissions that each entrant stands for, by their place in the class.
pub(super) struct Searched {
    found: Found,
    submissions: Vec<Vec<usize>>,
}

/// Searches the programs of the `wanted` submissions for `seconds` each.
pub(super) fn search_class(
    grader: &Grader<'_>,
    problem: &PreparedProblem<'_>,
    class: &[Graded],
    copies: &Copies,
    seconds: f64,
    wanted: impl Fn(&Graded) -> bool,
) -> Result<Searched, String> {
    let authors = authors(copies, &problem.info.name, class);
    let (mut entrants, mut submissions) = (Vec::<Entrant<'_>>::new(), Vec::<Vec<usize>>::new());
    for (member, graded) in class.iter().enumerate().filter(|(_, graded)| wanted(graded)) {
        let Some(built) = &graded.built[problem.index] else { continue };
        match entrants.iter().position(|it| it.program.identity() == built.program.identity()) {
            Some(same) => submissions[same].push(member),
            None => {
                let voter = built.seems_right.then_some(authors[member]);
                entrants.push(Entrant { program: &built.program, voter, start_up: built.start_up });
                submissions.push(vec![member]);
            }
        }
    }
    if entrants.is_empty() {
        return Ok(Searched {
            found: Found { programs: Vec::new(), disputes: Vec::new() },
            submissions,
        });
    }
    let lines = |case: &CaseInfo| {
        case.input
            .as_ref()
            .map(|it| it.lines().count())
            .or(case.long_input.as_ref().map(|it| it.lines))
    };
    let shortest_case = problem.info.cases.iter().filter_map(lines).min().unwrap_or(0);
    let seed = grader.context.options.seed;
    let budget = Budget { time: Duration::from_secs_f64(seconds), fewest_inputs: 1, seed };
    let who: Vec<_> = entrants.iter().map(|it| (it.program.identity(), it.voter)).collect();
    let who = KeyBuilder::new("entrants").value(&who).finish();
    grader.context.announce(Event::Planned(STEPS * entrants.len()));
    let found = explore::find_or_recall(grader, problem, "search of the class", who, || {
        let value = match problem.problem.solver {
            Some(_) => by_reference::search(&problem.problem, &entrants, budget)?,
            None => {
                by_class::search(&problem.problem, grader.tools, &entrants, budget, shortest_case)?
            }
        };
        Ok(Outcome { value, is_repeatable: true })
    });
    grader.context.announce(Event::Done(STEPS * entrants.len()));
    Ok(Searched { found: found?, submissions })
}

/// A number for each submission, equal among those whose programs for `problem` stand out as alike.
fn authors(copies: &Copies, problem: &str, class: &[Graded]) -> Vec<usize> {
    let mut authors: Vec<usize> = (0..class.len()).collect();
    let place = |name: &str| class.iter().position(|graded| graded.result.name == name);
    for pair in copies.standing().filter(|pair| pair.standing().any(|it| it.problem == problem)) {
        if let Some((a, b)) = place(&pair.a).zip(place(&pair.b)) {
            let (kept, replaced) = (authors[a], authors[b]);
            authors.iter_mut().filter(|author| **author == replaced).for_each(|it| *it = kept);
        }
    }
    authors
}

/// Where the inputs and the answers of a search on `problem` come from.
fn basis(problem: &Problem<'_>) -> Basis {
    let judged_by = if problem.solver.is_some() { JudgedBy::Reference } else { JudgedBy::Class };
    Basis { judged_by, drafted: problem.generator().is_ok_and(|generator| generator.is_draft()) }
}

fn summary(
    problem: &Problem<'_>,
    inputs: u64,
    largest_size: u64,
    budget: Budget,
    spent: Duration,
) -> Search {
    let seconds = (spent.as_secs_f64() * 100.0).round() / 100.0;
    Search {
        inputs,
        largest_size,
        seed: budget.seed,
        seconds,
        basis: basis(problem),
        memory_error: None,
    }
}
