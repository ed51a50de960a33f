//! Makes each problem's cases ready to judge with, and checks its reference against the stated answers.

use std::collections::HashSet;

use rayon::prelude::*;

use super::grader::Checks;
use super::scale::Samples;
use super::text_store::{Text, TextStore};
use super::{Context, Error, Event, broken_case_info, case_info, notice, show_input, texts};
use crate::cache::{Journal, Key, KeyBuilder};
use crate::corpus::snapshot::Snapshots;
use crate::corpus::{Answer, Case};
use crate::problem::{self, Given, Judge, Problem, Use};
use crate::results::{
    CaseInfo, CaseResult, Flaw, Level, Notice, ProblemInfo, ProblemResult, State, Verdict,
};
use crate::text::natural_order;
use crate::toolchain::Tools;
use crate::units::{Bytes, Limits};

/// A problem, as submissions meet it.
pub(super) struct PreparedProblem<'a> {
    /// Its place among the problems in play.
    pub index: usize,
    pub problem: Problem<'a>,
    pub info: ProblemInfo,
    /// In natural order.
    pub cases: Vec<PreparedCase<'a>>,
    /// Why its reference judges nobody, if it disagrees with a stated answer.
    pub distrust: Option<String>,
    /// The names and texts of its drivers' files, or why they cannot be used.
    pub drivers: Result<Vec<(String, String)>, String>,
    pub checks: Checks,
    /// The extensions that its programs may not have, each with the name of its language.
    pub barred: Vec<(String, String)>,
    /// The inputs that `scale` has made for it.
    pub samples: Samples<'a>,
}

/// A case, as submissions meet it.
pub(super) struct PreparedCase<'a> {
    pub info: CaseInfo,
    /// Or why nobody can be judged on it.
    pub ready: Result<Ready<'a>, String>,
    /// Whether the results list it. Any case may be run to choose between candidates.
    pub is_reported: bool,
}

/// A case that can judge.
pub(super) struct Ready<'a> {
    pub case: &'a Case,
    pub input: Text,
    pub input_size: u64,
    pub answer: Text,
    pub given: Given,
    pub limits: Limits,
    pub judge: Judge<'a>,
    /// Changes with anything that could change a program's verdict on it.
    pub identity: Key,
}

/// Which cases to prepare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answers {
    Any,
    /// Only those whose answer needs no reference.
    Stated,
}

impl<'a> PreparedProblem<'a> {
    pub fn all(&self) -> Vec<&PreparedCase<'a>> {
        self.cases.iter().collect()
    }

    pub fn reported(&self) -> Vec<&PreparedCase<'a>> {
        self.cases.iter().filter(|case| case.is_reported).collect()
    }

    /// A result with no cases yet.
    pub fn blank(&self, state: State) -> ProblemResult {
        ProblemResult { name: self.info.name.clone(), state, ..ProblemResult::default() }
    }

    /// The result when nothing ran. Every case has the verdict that stands for `state`.
    pub fn unrun(&self, state: State) -> ProblemResult {
        let verdict = match state {
            State::GraderFailed(..) => Verdict::GraderError,
            State::NotBuilt(..) => Verdict::CompileError,
            _ => Verdict::Missing,
        };
        let unrun = |case: &CaseInfo| CaseResult::unmeasured(case.name.clone(), verdict);
        ProblemResult { cases: self.info.cases.iter().map(unrun).collect(), ..self.blank(state) }
    }

    /// Takes out of `result` the cases that are not reported.
    pub fn keep_reported(&self, result: &mut ProblemResult) {
        let others = self.cases.iter().filter(|case| !case.is_reported);
        let others: HashSet<&str> = others.map(|case| &*case.info.name).collect();
        result.cases.retain(|case| !others.contains(&*case.name));
    }

    /// Whether a hidden case has this input, blanks around it aside.
    pub fn hides(&self, input: &str) -> bool {
        let hidden = self.cases.iter().filter(|case| case.info.hidden);
        let mut alike = hidden
            .flat_map(|case| &case.ready)
            .filter(|ready| ready.input_size <= 2 * input.len() as u64 + 64);
        alike.any(|ready| ready.input.read().ok().is_none_or(|own| own.trim() == input.trim()))
    }
}

impl PreparedCase<'_> {
    pub fn input_size(&self) -> u64 {
        self.ready.as_ref().map_or(0, |ready| ready.input_size)
    }
}

/// `limits`, with room for twice `answer`.
pub(super) fn limits_for(limits: Limits, answer: &str) -> Limits {
    Limits { output: limits.output.max(Bytes(2 * answer.len() as u64)), ..limits }
}

/// Prepares `problems`, with no checks yet. Also returns what is wrong with their cases.
pub(super) fn prepare<'a>(
    context: Context<'a>,
    tools: &'a Tools,
    problems: Vec<Problem<'a>>,
    answers: Answers,
) -> Result<(Vec<PreparedProblem<'a>>, Vec<Notice>), Error> {
    let corpus = context.corpus;
    let snapshots = Snapshots::open(corpus)
        .map_err(|error| Error::Snapshots(corpus.snapshots.clone(), error))?;
    let store = TextStore::new(tools);
    let in_play = |name: &String| problems.iter().any(|problem| problem.spec.name == *name);
    let broken = corpus.broken.iter().filter(|case| case.problem.as_ref().is_none_or(in_play));
    let mut notices: Vec<Notice> = broken.map(|case| case.fault.clone()).collect();

    let prepare = |(index, problem): (usize, Problem<'a>)| {
        let name = KeyBuilder::new("agreements").bytes(&problem.spec.name).finish();
        let agreements = tools.cache().journal(name);
        let preparer = Preparer {
            context,
            tools,
            problem: &problem,
            snapshots: &snapshots,
            store: &store,
            agreements,
        };
        let (cases, distrust, notices) = preparer.cases(answers);
        let infos = cases.iter().map(|case| case.info.clone()).collect();
        let info = ProblemInfo { cases: infos, ..problem.spec.info() };
        let (checks, samples) = (Checks::default(), Samples::new(tools));
        let drivers = problem::read_drivers(&problem.spec, tools);
        (
            PreparedProblem {
                barred: Vec::new(),
                drivers,
                index,
                problem,
                info,
                cases,
                distrust,
                checks,
                samples,
            },
            notices,
        )
    };
    let (prepared, found): (_, Vec<Vec<Notice>>) =
        problems.into_par_iter().enumerate().map(prepare).unzip();
    notices.extend(found.concat());
    Ok((prepared, notices))
}

/// Prepares one problem's cases.
struct Preparer<'p, 'a> {
    context: Context<'a>,
    tools: &'a Tools,
    problem: &'p Problem<'a>,
    snapshots: &'p Snapshots<'p>,
    store: &'p TextStore<'p>,
    /// The cases on which the reference is known to give the stated answer.
    agreements: Journal<'p>,
}

fn is_stated(case: &Case) -> bool {
    matches!(case.answer, Answer::Stated(_))
}

impl<'a> Preparer<'_, 'a> {
    /// The cases, why the reference is not trusted, and what to tell the teacher.
    fn cases(&self, answers: Answers) -> (Vec<PreparedCase<'a>>, Option<String>, Vec<Notice>) {
        let (corpus, name) = (self.context.corpus, &self.problem.spec.name);
        let wanted: Vec<&Case> = (corpus.cases.iter())
            .filter(|case| case.problem == *name && !case.reference_only)
            .filter(|case| answers == Answers::Any || is_stated(case))
            .collect();
        self.context.announce(Event::Planned(wanted.len()));
        let (mut cases, disagreements): (Vec<_>, Vec<_>) =
            wanted.par_iter().map(|case| self.case(case)).unzip();

        let mut notices = Vec::new();
        let mut error = |case: &CaseInfo, message: &str| {
            notices.push(notice(Level::Error, Some(case.file.as_ref()), message));
        };
        let count = disagreements.iter().flatten().count();
        let first =
            cases.iter().zip(&disagreements).find_map(|(case, how)| Some((case, how.as_ref()?)));
        let distrust = first.map(|(case, how)| {
            error(&case.info, &format!(
                "the reference of `{name}` disagrees with {count} of its stated answers, so it judges nobody. On {}, {how}. Run `cotejo check` to see the difference",
                case.info.name
            ));
            format!("the reference of `{name}` disagrees with its stated answers; run `cotejo check`")
        });
        for case in &mut cases {
            match (&case.ready, &distrust) {
                (Ok(ready), Some(why)) if !is_stated(ready.case) => case.ready = Err(why.clone()),
                (Err(fault), _) => error(&case.info, fault),
                _ => {}
            }
        }
        let broken = corpus.broken.iter().filter(|case| case.problem.as_ref() == Some(name));
        cases.extend(broken.map(|case| PreparedCase {
            info: broken_case_info(case),
            ready: Err("the case cannot be read".to_owned()),
            is_reported: false,
        }));
        cases.sort_by(|a, b| natural_order(&a.info.name, &b.info.name));
        (cases, distrust, notices)
    }

    /// The case, and how the reference disagrees with its stated answer.
    fn case(&self, case: &'a Case) -> (PreparedCase<'a>, Option<String>) {
        let problem = self.problem.for_case(case);
        let (mut info, mut disagreement) = (case_info(case), None);
        let ready = texts(self.problem, case, self.snapshots).and_then(|(input, answer)| {
            let given = Given::new(&case.arguments, &case.files, self.tools);
            let given = given.map_err(|error| error.to_string())?;
            let content =
                given.add_to(KeyBuilder::new("case").bytes(&input).bytes(&answer)).finish();
            // What a checker's answer file holds is its own business.
            info.flaw = Flaw::of(&input, &answer).filter(|_| problem.spec.checker.is_none());
            let limits = limits_for(case.limits, &answer);
            (info.digest, info.limits) = (content.short(), limits);
            show_input(&mut info, &input);
            let judging = problem.judge.identity().map_err(|error| error.to_string())?;
            let identity =
                KeyBuilder::new("prepared case").key(content).key(judging).value(&limits).finish();
            if is_stated(case) {
                disagreement = self
                    .disagreement(&problem, identity, &input, &answer)
                    .unwrap_or_else(|error| Some(format!("it has no answer: {error}")));
            }
            let keep = |text| self.store.keep(text).map_err(|error| error.to_string());
            let (input_size, judge) = (input.len() as u64, problem.judge.clone());
            let (input, answer) = (keep(input)?, keep(answer)?);
            Ok(Ready { case, input, input_size, answer, given, limits, judge, identity })
        });
        self.context.announce(Event::Done(1));
        (PreparedCase { info, ready, is_reported: false }, disagreement)
    }

    fn disagreement(
        &self,
        problem: &Problem<'_>,
        case: Key,
        input: &str,
        answer: &str,
    ) -> Result<Option<String>, problem::Error> {
        let Some(solver) = &problem.solver else { return Ok(None) };
        let key = KeyBuilder::new("agreement").key(case).key(solver.identity()?).finish();
        if self.agreements.get::<bool>(key).is_none() {
            let output = solver.solve(input, Use::Once)?;
            if problem.judge.output(&|| Ok(input.into()), answer, output.as_bytes())?.is_some() {
                return Ok(Some("it prints another output".to_owned()));
            }
            self.agreements.put(key, &true);
        }
        Ok(None)
    }
}
