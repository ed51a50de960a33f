//! Takes out of results what students may not see: everything about a hidden case but its verdict.

use std::collections::{HashMap, HashSet};

use super::{
    CaseResult, Code, Counterexample, Criterion, Notice, ProblemInfo, ProblemResult, Results,
    State, SubmissionResult,
};

impl Results {
    /// These results with only the name, points and verdict of each hidden case. The marks stay as they are.
    ///
    /// A message that might quote a hidden case is emptied; reports then point to `cotejo check`.
    pub fn for_students(mut self) -> Self {
        let secrets = Secrets::new(&self.problems);
        self.submissions.iter_mut().for_each(|submission| secrets.strip(submission));
        self.notices.iter_mut().for_each(|notice| secrets.strip_notice(notice));
        strip_cases(&mut self.problems);
        self.copies = None;
        self.absent.clear();
        self.code = Code::default();
        self
    }

    /// For each submission in turn, results that hold it alone and are safe to send to its author.
    pub fn for_each_student<E>(
        &self,
        each: impl FnMut(&Results, &SubmissionResult) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_of(&self.submissions, each)
    }

    /// As [`Self::for_each_student`], for these `submissions`, such as what [`Self::as_member`] returns.
    pub fn for_each_of<'a, E>(
        &self,
        submissions: impl IntoIterator<Item = &'a SubmissionResult>,
        mut each: impl FnMut(&Results, &SubmissionResult) -> Result<(), E>,
    ) -> Result<(), E> {
        let secrets = Secrets::new(&self.problems);
        let mut own = Results {
            setup: self.setup.clone(),
            shard: None,
            problems: self.problems.clone(),
            submissions: Vec::new(),
            absent: Vec::new(),
            notices: Vec::new(),
            copies: None,
            code: Code::default(),
            ..*self
        };
        strip_cases(&mut own.problems);
        for submission in submissions {
            let mut submission = submission.clone();
            secrets.strip(&mut submission);
            for found in submission.problems.iter_mut().flat_map(|p| &mut p.counterexample) {
                (found.group, found.saved) = (0, None);
            }
            own.code = self.code.of(&submission);
            own.submissions = vec![submission];
            each(&own, &own.submissions[0])?;
        }
        Ok(())
    }
}

fn strip_cases(problems: &mut [ProblemInfo]) {
    problems.iter_mut().for_each(|problem| problem.disputes.clear());
    for case in problems.iter_mut().flat_map(|problem| &mut problem.cases).filter(|c| c.hidden) {
        (case.description, case.input, case.long_input) = (None, None, None);
        (case.flaw, case.objection) = (None, None);
        (case.arguments, case.files) = (Vec::new(), Vec::new());
        case.file.clear();
        case.digest.clear();
    }
}

fn strip_teacher_messages(problem: &mut ProblemResult) {
    problem.tried_mut().for_each(strip_teacher_messages);
    let of_cases = problem.cases.iter_mut().filter_map(|case| case.evidence.as_deref_mut());
    for evidence in of_cases.chain(problem.counterexample.iter_mut().map(|it| &mut it.evidence)) {
        evidence.teacher_message.clear();
    }
}

/// What identifies the hidden cases.
struct Secrets<'a> {
    problems: &'a [ProblemInfo],
    names: HashSet<&'a str>,
}

impl<'a> Secrets<'a> {
    fn new(problems: &'a [ProblemInfo]) -> Self {
        let hidden = problems.iter().flat_map(|problem| &problem.cases).filter(|c| c.hidden);
        Self { problems, names: hidden.map(|case| &*case.name).collect() }
    }

    fn strip(&self, submission: &mut SubmissionResult) {
        submission.strip_reviews();
        for (info, problem) in self.problems.iter().zip(&mut submission.problems) {
            strip_teacher_messages(problem);
            problem.keep_own_findings();
            if info.cases.iter().any(|case| case.hidden) {
                self.strip_problem(info, problem);
            }
        }
    }

    fn strip_problem(&self, info: &ProblemInfo, problem: &mut ProblemResult) {
        // A one-line remedy, such as a compiler to install, is what a student needs to go on.
        let censor = |message: &mut String| {
            let mut hidden = info.cases.iter().filter(|case| case.hidden);
            if message.trim().contains('\n') || hidden.any(|case| message.contains(&*case.name)) {
                message.clear();
            }
        };
        problem.tried_mut().for_each(|tried| self.strip_problem(info, tried));
        if let State::GraderFailed(_, message) = &mut problem.state {
            censor(message);
        }
        // A near miss that was forgiven is part of the mark, so it stays like the verdict.
        let misses = problem.near_misses(&info.rubric);
        let forgiven: HashMap<String, Vec<_>> = misses
            .iter()
            .filter(|miss| miss.forgiven > 0.0)
            .flat_map(|miss| miss.cases.iter().map(|&case| (case.to_owned(), miss.tries.to_vec())))
            .collect();
        for case in &mut problem.cases {
            if self.names.contains(&*case.name) {
                let evidence = forgiven.get(&*case.name).map(|tries| {
                    Box::new(super::Evidence {
                        passes_with: vec![tries.to_vec()],
                        ..Default::default()
                    })
                });
                *case = CaseResult {
                    evidence,
                    ..CaseResult::unmeasured(case.name.clone(), case.verdict)
                };
            } else if case.verdict == super::Verdict::GraderError {
                case.evidence.iter_mut().for_each(|evidence| censor(&mut evidence.message));
            }
        }
        if let State::NotBuilt(_, failure) = &mut problem.state
            && let Some(names) = &mut failure.would_pass
        {
            names.retain(|name| !self.names.contains(name.as_str()));
        }
        if let Some(findings) = &mut problem.memory {
            let before = findings.len();
            findings.retain(|found| !found.case.as_deref().is_some_and(|c| self.names.contains(c)));
            let marked = info.rubric.items.iter().any(|item| item.by == Criterion::Memory);
            problem.memory_withheld |= marked && before > 0 && findings.is_empty();
        }
        problem
            .counterexample
            .iter_mut()
            .filter(|found| found.hidden)
            .for_each(Counterexample::withhold);
    }

    /// A case too broken to read may be a hidden one, so a quoted line goes even if no case is known to be.
    fn strip_notice(&self, notice: &mut Notice) {
        let in_settings = notice.file.as_ref().is_some_and(|file| file.ends_with("cotejo.toml"));
        // It quotes no case, and its remedy is the student's to apply.
        let of_the_cache = notice.message.starts_with("cannot write the cache in ");
        if !in_settings && !of_the_cache && (!self.names.is_empty() || notice.line.is_some()) {
            notice.message.clear();
        }
    }
}

impl Counterexample {
    fn withhold(&mut self) {
        for text in [&mut self.input, &mut self.expected, &mut self.actual, &mut self.profile] {
            text.clear();
        }
        (self.size, self.seed, self.saved) = (0, 0, None);
        self.evidence = super::Evidence::default();
    }

    /// Whether it is a hidden case's input, of which only the verdict is left.
    pub(crate) fn is_withheld(&self) -> bool {
        self.input.is_empty() && self.expected.is_empty() && self.actual.is_empty()
    }
}
