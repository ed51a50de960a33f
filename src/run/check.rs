//! `check`: validates every case, solves it with its reference, and compares with the stated answer and the snapshot.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Instant;

use rayon::prelude::*;

use super::{
    Context, Error, Event, Found, broken_case_info, case_info, milliseconds, notice, show_input,
    solutions, texts,
};
use crate::cache::KeyBuilder;
use crate::compare::{self, Mode, Rule};
use crate::corpus::snapshot::{self, Snapshots, State};
use crate::corpus::{Answer, Case, Input, ProblemSpec, Stated};
use crate::problem::{self, Problem, Use};
use crate::results::{self, CaseInfo, CaseResult, Command, Evidence, Hint, Level, Notice};
use crate::results::{ProblemInfo, ProblemResult, Results, Rubric, SubmissionResult, Verdict};
use crate::text::natural_order;

/// Checks this shard's cases.
pub fn check(context: Context<'_>) -> Result<Results, Error> {
    let corpus = context.corpus;
    let snapshots = Snapshots::open(corpus)
        .map_err(|error| Error::Snapshots(corpus.snapshots.clone(), error))?;
    let tools = match corpus.problems.iter().any(solutions::has_any) {
        true => solutions::tools(context),
        false => context.tools(&[]),
    };
    let problems: HashMap<&str, Problem<'_>> = corpus
        .problems
        .iter()
        .map(|spec| (spec.name.as_str(), Problem::new(spec.clone(), &tools)))
        .collect();
    (context.events)(Event::Planned(corpus.cases.len()));
    let check_case = |(at, case): (usize, &Case)| {
        let problem = &problems[case.problem.as_str()].for_case(case);
        let mut check = CaseCheck {
            context,
            snapshots: &snapshots,
            problem,
            case,
            info: case_info(case),
            notices: Vec::new(),
        };
        if context.options.shard.is_some() {
            check.info.digest = digest(case);
        }
        let result = context.owns(at).then(|| check.result());
        (context.events)(Event::Done(1));
        (check.info, result, check.notices)
    };
    // One case at a time, since a few may be a million times the size of the rest.
    let checked: Vec<_> = corpus
        .cases
        .par_iter()
        .enumerate()
        .with_max_len(corpus.cases.len() / 256 + 1)
        .map(check_case)
        .collect();

    // On a part of the cases a wrong solution may rightly pass, so solutions need them all.
    let has_solutions = |spec: &&ProblemSpec| {
        let mut cases = corpus.cases.iter().filter(|case| !case.reference_only);
        !corpus.filtered && solutions::has_any(spec) && cases.any(|case| case.problem == spec.name)
    };
    let specs = corpus.problems.iter().filter(|_| context.owns(0)).filter(has_solutions);
    let with_solutions = specs.clone().map(|spec| problems[spec.name.as_str()].clone()).collect();
    let (checks, mut notices) = solutions::check(context, &tools, with_solutions)?;
    let mut checks: HashMap<_, _> = specs.map(|spec| spec.name.as_str()).zip(checks).collect();

    let mut by_problem: HashMap<&str, (Vec<CaseInfo>, Vec<CaseResult>)> = HashMap::new();
    for (case, (info, result, found)) in corpus.cases.iter().zip(checked) {
        let (infos, results) = by_problem.entry(&case.problem).or_default();
        infos.push(info);
        results.extend(result);
        notices.extend(found);
    }
    for case in &corpus.broken {
        let (infos, results) =
            by_problem.entry(case.problem.as_deref().unwrap_or(UNKNOWN_PROBLEM)).or_default();
        infos.push(CaseInfo { hidden: false, ..broken_case_info(case) });
        if context.owns(0) {
            results.push(CaseResult::unmeasured(case.name.clone(), Verdict::GraderError));
            notices.push(case.fault.clone());
        }
    }
    for spec in corpus.problems.iter().filter(|_| context.owns(0)) {
        let problem = &problems[spec.name.as_str()];
        let has_cases = by_problem.contains_key(spec.name.as_str());
        if checks.get(spec.name.as_str()).is_some_and(|it| it.slowest_accepted().is_some()) {
            // An accepted solution has given every answer, as a reference would.
            let cases = by_problem.get_mut(spec.name.as_str()).into_iter().flat_map(|it| &mut it.1);
            let unchecked = cases.filter(|case| case.verdict == Verdict::Skipped);
            unchecked.for_each(|case| case.verdict = Verdict::Accepted);
        } else if has_cases && problem.solver.is_none() && problem.inputs.can_validate() {
            let message = format!(
                "`{}` has no reference, so its inputs were checked and its answers were not",
                spec.name
            );
            notices.push(notice(Level::Warning, None, message));
        }
    }
    for orphan in snapshots.orphans().iter().filter(|_| context.owns(0)) {
        notices.push(notice(
            doubt(context),
            Some(orphan),
            "this snapshot has no case: delete it, or restore the case",
        ));
    }

    let mut by_problem: Vec<_> = by_problem.into_iter().collect();
    by_problem.sort_by(|a, b| natural_order(a.0, b.0));
    let describe = |(name, (mut infos, mut cases)): (&str, (Vec<CaseInfo>, Vec<CaseResult>))| {
        if !corpus.broken.is_empty() {
            infos.sort_by(|a, b| natural_order(&a.name, &b.name));
            cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        }
        let rubric = Rubric {
            points: corpus.problem(name).unwrap_or(&corpus.defaults).rubric.points,
            ..Rubric::default()
        };
        (
            ProblemInfo { name: name.to_owned(), rubric, cases: infos, disputes: Vec::new() },
            ProblemResult {
                name: name.to_owned(),
                state: results::State::Reference,
                solutions: checks.remove(name).map(Box::new),
                cases,
                ..Default::default()
            },
        )
    };
    let (infos, results) = by_problem.into_iter().map(describe).unzip();
    let reference =
        SubmissionResult { name: "reference".to_owned(), problems: results, ..Default::default() };
    let tools = LazyLock::get(&tools).and_then(|tools| tools.as_ref().ok());
    Ok(context.results(
        Command::Check,
        Found { problems: infos, submissions: vec![reference], notices },
        tools,
        &[],
    ))
}

/// Stands for the problem of a case whose file is too broken to name one.
const UNKNOWN_PROBLEM: &str = "unreadable";

/// The level of something that is allowed, but probably not meant.
fn doubt(context: Context<'_>) -> Level {
    if context.options.strict { Level::Failure } else { Level::Warning }
}

/// Tells whether another shard has the same case, without generating or solving it.
fn digest(case: &Case) -> String {
    let mut key = KeyBuilder::new("stated case");
    key.value(&(case.kind, &case.options, case.reference_only));
    match &case.input {
        Input::Stated(stated) => key.value(&stated.read().ok()),
        Input::Generated(it) => key.value(&(it.size, it.seed, &it.profile, &it.settings)),
    };
    match &case.answer {
        Answer::Stated(stated) => key.value(&("expected", stated.read().ok())),
        Answer::Error(text) => key.value(&("error", text)),
        Answer::Reference => &mut key,
    };
    key.finish().short()
}

/// One case being checked.
struct CaseCheck<'a> {
    context: Context<'a>,
    snapshots: &'a Snapshots<'a>,
    problem: &'a Problem<'a>,
    case: &'a Case,
    info: CaseInfo,
    notices: Vec<Notice>,
}

impl CaseCheck<'_> {
    fn result(&mut self) -> CaseResult {
        let (name, started) = (self.case.name.clone(), Instant::now());
        if self.problem.solver.is_none() && !self.problem.inputs.can_validate() {
            return CaseResult::unmeasured(name, Verdict::Skipped);
        }
        let (verdict, evidence) = match self.fault() {
            Ok(None) => (Verdict::Accepted, None),
            Ok(Some(evidence)) => (Verdict::WrongAnswer, Some(evidence)),
            Err(message) => {
                (Verdict::GraderError, Some(Evidence { message, ..Evidence::default() }))
            }
        };
        let wall_ms = milliseconds(started.elapsed());
        CaseResult {
            wall_ms,
            evidence: evidence.map(Box::new),
            ..CaseResult::unmeasured(name, verdict)
        }
    }

    /// `None` if the case passes. An error is a broken case or an invalid input.
    fn fault(&mut self) -> Result<Option<Evidence>, String> {
        let (case, problem) = (self.case, self.problem);
        let input = texts::input(problem, case)?;
        // Before solving, so that a reference which crashes on an invalid input does not hide the cause.
        if !matches!(case.answer, Answer::Error(_)) {
            self.validate(&input)?;
        }
        let Some(solver) = &problem.solver else { return Ok(None) };
        // A kind's own generator keeps to the bounds up to the statement's size, and that is tested.
        let is_in_bounds = matches!(&case.input, Input::Generated(recipe) if recipe.settings.is_empty() && Some(recipe.size) <= problem.inputs.max_size());
        // No student gets a case that is only for the reference, so the bounds do not apply to it.
        let is_in_bounds = is_in_bounds || case.reference_only;
        let mut bounds = Vec::new();
        let solved = match is_in_bounds {
            true => solver.solve(&input, Use::Again),
            false => solver.solve_and_check(&input, Use::Again).map(|(answer, broken)| {
                bounds = broken;
                answer
            }),
        };
        for bound in bounds {
            let (file, line) = self.place(bound.line);
            let message = format!("outside the statement's bounds: {}", bound.message);
            self.notices.push(Notice {
                level: doubt(self.context),
                file: Some(file),
                line,
                message,
            });
        }
        let failure = |message: String| Some(Evidence { message, ..Evidence::default() });
        let (fault, output) = match (solved, &case.answer) {
            (Ok(_), Answer::Error(wanted)) => (
                failure(format!("expected an error with `{wanted}`, but the input was solved")),
                String::new(),
            ),
            (
                Err(error @ (problem::Error::Input(_) | problem::Error::Refused { .. })),
                Answer::Error(wanted),
            ) => {
                let said = match error {
                    problem::Error::Refused { said, .. } => said,
                    _ => error.to_string(),
                };
                let fault = if said.contains(wanted) {
                    None
                } else {
                    failure(format!("expected an error with `{wanted}`, but it is: {said}"))
                };
                (fault, format!("error: {said}\n"))
            }
            (Err(problem::Error::Input(error)), _) => {
                return Err(match self.place(error.line) {
                    (file, Some(line)) => format!("{file}:{line}: {}", error.message()),
                    (file, None) => format!("{file}: {error}"),
                });
            }
            (Err(error), _) => return Err(error.to_string()),
            (Ok(output), answer) => {
                let Answer::Stated(stated) = answer else { return self.pin(&input, &output) };
                let fault = problem.judge.output(
                    &|| Ok(input.as_str().into()),
                    &texts::read(stated)?,
                    output.as_bytes(),
                );
                (fault.map_err(|error| error.to_string())?, output)
            }
        };
        if fault.is_none() {
            return self.pin(&input, &output);
        }
        show_input(&mut self.info, &input);
        Ok(fault)
    }

    fn validate(&self, input: &str) -> Result<(), String> {
        let objection =
            self.problem.inputs.first_objection(input).map_err(|error| error.to_string())?;
        let Some(objection) = objection else { return Ok(()) };
        Err(match objection.line.map(|line| self.place(line)) {
            Some((file, Some(line))) => format!("{file}:{line}: {}", objection.message),
            Some((file, None)) => format!("{file}: {objection}"),
            None => format!("the validator rejects the input: {objection}"),
        })
    }

    /// The file and line that hold this line of the input.
    fn place(&self, line: usize) -> (String, Option<usize>) {
        let (file, line) = match &self.case.input {
            Input::Stated(Stated::Inline { line: first, .. }) => {
                (&self.case.file, Some(first + line - 1))
            }
            Input::Stated(Stated::File(path)) => (path, Some(line)),
            Input::Stated(Stated::Member(member)) => (&member.path, Some(line)),
            Input::Generated(_) => (&self.case.file, None),
        };
        (file.display().to_string(), line)
    }

    /// Compares `output` with the snapshot, or under `--update` makes it the snapshot.
    fn pin(&mut self, input: &str, output: &str) -> Result<Option<Evidence>, String> {
        let (case, snapshots, update) = (self.case, self.snapshots, self.context.options.update);
        // A pair's answer is already a file, so `--update` does not double it.
        let is_wanted = case.answer == Answer::Reference
            || update && case.file.extension().is_some_and(|it| it == "toml");
        if !is_wanted && !snapshots.has(case) {
            return Ok(None);
        }
        let pinned = snapshot::pin(output);
        let evidence = match snapshots.state(case, &pinned) {
            State::Matches => {
                return snapshots
                    .clear_pending(case)
                    .map(|()| None)
                    .map_err(|error| error.to_string());
            }
            _ if update => {
                return snapshots
                    .accept(case, &pinned)
                    .map(|()| None)
                    .map_err(|error| error.to_string());
            }
            State::Unreadable(cause) => {
                return Err(format!("cannot read {}: {cause}", snapshots.path(case).display()));
            }
            State::Absent => Evidence { hints: vec![Hint::NoSnapshot], ..Evidence::default() },
            State::Drifted(old) => {
                let difference = compare::difference(
                    &old,
                    pinned.as_bytes(),
                    &Rule { mode: Mode::Exact, ..Rule::default() },
                );
                Evidence { difference, hints: vec![Hint::SnapshotDrift], ..Evidence::default() }
            }
        };
        if let Err(error) = snapshots.propose(case, &pinned) {
            self.notices.push(notice(Level::Warning, None, error));
        }
        show_input(&mut self.info, input);
        Ok(Some(evidence))
    }
}
