//! `grade` and `test`: every program on every case, then whatever else the rubrics need.

use serde::{Deserialize, Serialize};

use super::cases::run_cases;
use super::class::{Class, Pass, Seat};
use super::queue::Queue;
use super::roster::{Entries, Roster};
use super::trials::{self, Ready, Trial, Trials};
use super::{Context, Error, Event, memory, milliseconds, rehearsal, scale, stress};
use crate::problem::{Problem, Terms};
use crate::results::{
    BuildFailure, CaseResult, Command, Criterion, Evidence, Hint, Level, ProblemInfo,
    ProblemResult, Results, Verdict,
};
use crate::toolchain::{Build, Call, Effort, Program, Variant};

/// In a class, the diffs and logs kept for one submission. Failures past it keep their verdict and hints.
const EVIDENCE_BYTES: usize = 96 << 10;
/// A compiler may name one missing header only once another is there.
const HEADER_ROUNDS: usize = 3;

/// Judges a class as `grade` does, or named submissions as `test` does.
pub fn grade(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    let (corpus, is_class) = (context.corpus, matches!(entries, Entries::Class(_)));
    let cases_of = |name: &String| {
        let broken = corpus.broken.iter().filter(|case| case.problem.as_ref() == Some(name));
        corpus.cases.iter().filter(|case| case.problem == *name && !case.reference_only).count()
            + broken.count()
    };
    // A folder that cannot be listed may hold cases, and marks given without them would be wrong.
    if let Some(fault) = corpus.notices.iter().find(|notice| notice.level == Level::Error) {
        let folder = fault.file.as_deref().unwrap_or_default();
        return Err(Error::Nothing(format!("{folder}: {}", fault.message)));
    }
    if let Some(case) = corpus.broken.iter().find(|case| is_class && case.problem.is_none()) {
        return Err(Error::Nothing(format!(
            "the case {} is broken and may count for any problem; run `cotejo check`",
            case.name
        )));
    }
    let mut specs = corpus.problems.clone();
    // A problem without cases can still be marked by hand or by measurement, unless a filter is what left it none.
    specs.retain(|spec| cases_of(&spec.name) > 0 || corpus.whole && !spec.rubric.items.is_empty());
    if specs.is_empty() {
        return Err(Error::Nothing(format!(
            "{} has no cases to judge with{}",
            context.options.cases.display(),
            if corpus.whole { "" } else { " among those chosen" }
        )));
    }
    entries.narrow(&mut specs)?;

    let explores =
        specs.iter().flat_map(|spec| &spec.rubric.items).any(|item| item.by == Criterion::Stress);
    let runs = specs.iter().map(|spec| cases_of(&spec.name)).sum::<usize>() / specs.len();
    let lazy_tools = context.tools(if explores { stress::RUNS } else { runs }, entries.paths());
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let roster = Roster::new(context, entries, tools)?;
    let marked = rehearsal::rehearse(context, &roster, &specs)?;
    let problems: Vec<_> = specs.into_iter().map(|spec| Problem::new(spec, &lazy_tools)).collect();
    let class = Class::new(context, tools, &roster, &problems, is_class);
    let trials = trials::prepare(&class, false)?;

    // `grade` is split by submission, and `test` by case.
    let mut numbers = 0..;
    let mut is_own =
        |_: &&Trial<'_>| is_class || numbers.next().is_some_and(|number| context.owns(number));
    let own: Vec<Vec<&Trial<'_>>> =
        trials.iter().map(|trials| trials.all.iter().filter(&mut is_own).collect()).collect();
    let evidence_bytes = if is_class { EVIDENCE_BYTES / problems.len() } else { usize::MAX };
    class.visit(&Judging { class: &class, own: &own, evidence_bytes });

    let wanting = |criterion: Criterion| -> Vec<bool> {
        let wants = |problem: &Problem<'_>| {
            // A students' copy may lack the programs, which leaves the item pending.
            problem.can_explore().is_ok()
                && problem.spec.rubric.items.iter().any(|item| item.by == criterion)
        };
        problems.iter().map(|problem| wants(problem) && (is_class || context.owns(0))).collect()
    };
    stress::for_rubric(&class, &trials, &wanting(Criterion::Stress));
    scale::for_rubric(&class, &trials, &wanting(Criterion::Complexity));

    let infos = problems
        .iter()
        .zip(&trials)
        .map(|(problem, trials)| problem_info(problem, trials))
        .collect();
    let command = if is_class { Command::Grade } else { Command::Test };
    let mut results =
        class.results(command, infos, |problem, result| fill_unrun(result, &own[problem]));
    results.adopt(&marked);
    Ok(results)
}

fn problem_info(problem: &Problem<'_>, trials: &Trials<'_>) -> ProblemInfo {
    let cases = trials.all.iter().map(|trial| trial.info.clone()).collect();
    ProblemInfo { cases, ..problem.spec.info() }
}

/// Every case has an entry, also when nothing ran.
fn fill_unrun(result: &mut ProblemResult, trials: &[&Trial<'_>]) {
    if result.cases.is_empty() {
        let verdict = match (result.error(), result.build_failure()) {
            (Some(_), _) => Verdict::GraderError,
            (None, Some(_)) => Verdict::CompileError,
            (None, None) => Verdict::Missing,
        };
        result.cases = trials
            .iter()
            .map(|trial| CaseResult::unmeasured(trial.info.name.clone(), verdict))
            .collect();
    }
}

struct Judging<'c> {
    class: &'c Class<'c>,
    /// For each problem, this shard's cases.
    own: &'c [Vec<&'c Trial<'c>>],
    evidence_bytes: usize,
}

/// What the cache keeps of one run on one case.
#[derive(Serialize, Deserialize)]
struct Judged {
    failure: Option<(Verdict, Box<Evidence>)>,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
}

impl<'c> Pass<'c> for Judging<'c> {
    fn steps(&self, problem: usize) -> Option<usize> {
        Some(self.own[problem].len())
    }

    fn built(&'c self, queue: &Queue<'c>, seat: Seat<'c>, program: Program) {
        let build = program.build().clone();
        self.judge(queue, seat, program, move |queue, mut cases| {
            let rubric = &self.class.problems[seat.problem].spec.rubric;
            if self.class.context.options.sanitize
                || rubric.items.iter().any(|item| item.by == Criterion::Memory)
            {
                // A run that passed a limit would only do so again, more slowly.
                let ended = |case: &CaseResult| {
                    matches!(
                        case.verdict,
                        Verdict::Accepted | Verdict::WrongAnswer | Verdict::RuntimeError
                    )
                };
                let trials =
                    self.own[seat.problem].iter().zip(&cases).filter(|(_, case)| ended(case));
                memory::examine(
                    self.class,
                    queue,
                    seat,
                    build,
                    trials.map(|(trial, _)| *trial).collect(),
                );
            }
            trim_evidence(&mut cases, self.evidence_bytes);
            seat.update(|result| result.cases = cases);
        });
    }

    /// Finds out what a program that only lacks standard headers would score.
    fn unbuilt(&'c self, queue: &Queue<'c>, seat: Seat<'c>, build: Build, failure: &BuildFailure) {
        let (mut headers, mut failure) = (Vec::new(), failure.clone());
        for _ in 0..HEADER_ROUNDS {
            let known = headers.len();
            for hint in failure.hints {
                if let Hint::MissingHeader(header) = hint
                    && !headers.contains(&header)
                {
                    headers.push(header);
                }
            }
            let again = (headers.len() > known).then(|| {
                self.class.tools.builder.build(&build.with(Variant::WithHeaders(headers.clone())))
            });
            let program = match again {
                Some(Ok(Ok(program))) => program,
                Some(Ok(Err(next))) => {
                    failure = next;
                    continue;
                }
                _ => return,
            };
            self.class.announce(Event::Planned(self.own[seat.problem].len()));
            return self.judge(queue, seat, program, move |_, cases| {
                let passed = cases
                    .iter()
                    .filter(|case| case.verdict == Verdict::Accepted)
                    .map(|case| case.name.to_string());
                let (would_pass, hints) = (
                    Some(passed.collect()),
                    headers.into_iter().map(Hint::MissingHeader).collect(),
                );
                seat.update(|result| {
                    if let crate::results::State::NotBuilt(_, failure) = &mut result.state {
                        (failure.would_pass, failure.hints) = (would_pass, hints);
                    }
                });
            });
        }
    }
}

impl<'c> Judging<'c> {
    fn judge(
        &'c self,
        queue: &Queue<'c>,
        seat: Seat<'c>,
        program: Program,
        then: impl FnOnce(&Queue<'c>, Vec<CaseResult>) + Send + 'c,
    ) {
        let (problem, trials) = (&self.class.problems[seat.problem], &self.own[seat.problem]);
        let run = move |program: &Program, ready: &Ready<'_>| {
            let call = Call::on(ready.input.as_input(), ready.limits, Effort::Fair);
            let (run, failure) = program.run_and_judge(&call, |run| {
                let input = || ready.input.read();
                problem.judge(Terms::of(ready.case), &input, &ready.answer.read()?, run)
            })?;
            let (facts, failure) =
                (run.facts, failure.map(|(verdict, evidence)| (verdict, Box::new(evidence))));
            let (cpu_ms, wall_ms) = (milliseconds(facts.cpu), milliseconds(facts.wall));
            Ok((Judged { failure, cpu_ms, wall_ms, memory_kib: facts.memory.0 >> 10 }, run.settled))
        };
        run_cases(self.class, queue, program, trials.clone(), run, move |queue, outcomes| {
            then(
                queue,
                trials
                    .iter()
                    .zip(outcomes)
                    .map(|(trial, outcome)| case_result(trial, outcome))
                    .collect(),
            );
        });
    }
}

fn case_result(trial: &Trial<'_>, outcome: Result<Judged, String>) -> CaseResult {
    let name = trial.info.name.clone();
    match outcome {
        Ok(Judged { failure, cpu_ms, wall_ms, memory_kib }) => {
            let (verdict, evidence) = failure.unzip();
            CaseResult {
                name,
                verdict: verdict.unwrap_or(Verdict::Accepted),
                cpu_ms,
                wall_ms,
                memory_kib,
                evidence,
            }
        }
        Err(message) => {
            let evidence = Some(Box::new(Evidence { message, ..Evidence::default() }));
            CaseResult { evidence, ..CaseResult::unmeasured(name, Verdict::GraderError) }
        }
    }
}

/// Keeps the first failure whole, and the next ones while they fit in `budget`.
fn trim_evidence(cases: &mut [CaseResult], budget: usize) {
    let mut spent = 0;
    for evidence in cases.iter_mut().filter_map(|case| case.evidence.as_mut()) {
        if spent > budget {
            (evidence.difference, evidence.stderr) = (None, String::new());
        }
        let lines = evidence
            .difference
            .iter()
            .flat_map(|diff| diff.expected.lines.iter().chain(&diff.actual.lines));
        spent += evidence.stderr.len() + lines.map(|line| line.len() + 40).sum::<usize>();
    }
}
