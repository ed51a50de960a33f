//! The path from a submission to its marks: open, choose, build, run, judge, mark.
//!
//! `grade`, `test`, `stress` and `scale` all take this path. They differ only in its [`Checks`]. Each step returns what
//! it found, and no step changes another's result.

use super::choose::{self, Candidate, Programs};
use super::listing::Listing;
use super::prepare::{PreparedCase, PreparedProblem};
use super::stress::Searched;
use super::{
    Context, Event, attempts, cases, memory, misnamed, parallel, scale, second_try, settle, stress,
};
use crate::results::{Notice, ProblemResult, State, SubmissionResult};
use crate::submission::{Choice, Submission};
use crate::toolchain::{Program, Tools};

/// The steps of progress that a program counts for before its runs are known.
const STEPS_PER_PROGRAM: usize = 20;

/// What is looked for in each program of a problem, besides its verdicts on the cases.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Checks {
    pub second_tries: bool,
    pub memory: bool,
    pub stress: bool,
    pub scale: bool,
}

/// All that the submissions of one command share.
pub(super) struct Grader<'a> {
    pub context: Context<'a>,
    pub tools: &'a Tools,
    pub listing: &'a Listing<'a>,
    pub problems: &'a [PreparedProblem<'a>],
    /// Whether the outcomes decide marks. Searches and measurements are then cached, so that a regrade changes none.
    /// Otherwise each searched program is kept, to be tried on the others' findings.
    pub gives_marks: bool,
    /// The diffs and logs that are kept of one program. Failures past it keep their verdict and hints.
    pub evidence_bytes: usize,
}

/// What was found about one submission.
pub(super) struct Graded {
    pub result: SubmissionResult,
    /// For each problem, its program and its failure, if they are kept.
    pub searched: Vec<Option<Searched>>,
    pub notices: Vec<Notice>,
}

/// What was found about one submission on one problem.
#[derive(Default)]
pub(super) struct Examined {
    pub result: ProblemResult,
    pub searched: Option<Searched>,
    pub notices: Vec<Notice>,
}

impl Grader<'_> {
    pub fn grade_all(&self, submissions: &[&Submission]) -> Vec<Graded> {
        let programs = submissions.len() * self.problems.len();
        self.tools.builder.expect(programs);
        self.context.announce(Event::Planned(programs * STEPS_PER_PROGRAM));
        parallel::map(submissions, |submission| self.grade(submission))
    }

    /// One submission, from its files to its mark on each problem.
    fn grade(&self, submission: &Submission) -> Graded {
        let sources = match self.listing.open(submission) {
            Ok(sources) => sources,
            Err(trouble) => {
                self.context.announce(Event::Done(self.problems.len() * STEPS_PER_PROGRAM));
                let nothing = self.problems.iter().map(|it| it.unrun(State::default()).into());
                let mut graded = Graded::new(submission, nothing.collect());
                graded.result.unusable = Some(trouble);
                return graded;
            }
        };
        let programs = Programs::choose(self, submission, sources);
        let examined =
            parallel::map(self.problems.iter().zip(&programs.choices), |(problem, choice)| {
                let mut examined = match choice {
                    Choice::Candidates(candidates) => {
                        let candidates = Candidate::all(candidates);
                        let (tried, untried) = settle::within_bound(&candidates);
                        // All shards must settle a doubt alike, so each runs every case.
                        let cases =
                            if tried.len() > 1 { problem.all() } else { problem.reported() };
                        let examined = parallel::map(tried, |it| self.examine(problem, it, &cases));
                        settle::settle(problem, tried, examined, untried)
                    }
                    Choice::Unrunnable(files) => {
                        problem.unrun(State::Undecided(files.clone())).into()
                    }
                    Choice::Missing => problem.unrun(State::default()).into(),
                    Choice::Failed(error) => {
                        problem.unrun(State::GraderFailed(None, error.clone())).into()
                    }
                };
                examined.result.chosen_file = self.chosen_file(submission, problem).map(Into::into);
                if let Some(state) = misnamed::look_for(self, problem, &examined.result, &programs)
                {
                    examined = problem.unrun(state).into();
                }
                if let Some(state) =
                    attempts::look_back(self, problem, &examined.result, submission)
                {
                    examined = problem.unrun(state).into();
                }
                problem.keep_reported(&mut examined.result);
                self.context.announce(Event::Done(STEPS_PER_PROGRAM));
                examined
            });
        Graded::new(submission, examined)
    }

    /// One program: build it, run and judge it on `cases`, look further, and mark it.
    pub fn examine(
        &self,
        problem: &PreparedProblem<'_>,
        candidate: &Candidate,
        cases: &[&PreparedCase<'_>],
    ) -> Examined {
        let info = choose::program_info(self, candidate);
        let mut warnings = Vec::new();
        let mut examined: Examined = match self.tools.builder.build(&candidate.build) {
            Err(error) => problem.unrun(State::GraderFailed(Some(info), error.to_string())).into(),
            Ok(Err(failure)) => problem.unrun(State::NotBuilt(info, failure)).into(),
            Ok(Ok(program)) => {
                warnings = program.warnings().to_vec();
                let verdicts = cases::judge(self, &program, cases);
                let result = ProblemResult { cases: verdicts, ..problem.blank(State::Ran(info)) };
                self.look_further(problem, program, cases, result)
            }
        };
        let result = &mut examined.result;
        choose::describe(problem, candidate, result);
        if problem.checks.second_tries {
            second_try::explain(self, problem, &candidate.build, &warnings, cases, result);
        }
        cases::trim_evidence(&mut result.cases, self.evidence_bytes);
        problem.info.mark(result);
        examined
    }

    /// Adds to `result` what the cases cannot show: memory errors, a failing input, and growth.
    fn look_further(
        &self,
        problem: &PreparedProblem<'_>,
        program: Program,
        cases: &[&PreparedCase<'_>],
        mut result: ProblemResult,
    ) -> Examined {
        let (mut notices, mut failure) = (Vec::new(), None);
        let mut look = || -> Result<(), String> {
            if problem.checks.memory {
                match memory::examine(self, problem, &program, cases, &result.cases) {
                    Ok(findings) => result.memory = findings,
                    Err(memory::Error::NoSanitizers(notice)) => notices.push(notice),
                    Err(memory::Error::Run(message)) => return Err(message),
                }
            }
            if problem.checks.stress {
                let (search, found) = stress::examine(self, problem, &program)?;
                result.search = Some(search);
                result.counterexample = found.as_ref().map(|it| it.counterexample(problem, 1));
                failure = found;
            }
            if problem.checks.scale {
                result.growth = Some(scale::examine(self, problem, &program)?);
            }
            Ok(())
        };
        if let Err(message) = look() {
            result.state = State::GraderFailed(result.program().cloned(), message);
        }
        let is_kept = result.search.is_some() && !self.gives_marks;
        Examined { result, searched: is_kept.then_some(Searched { program, failure }), notices }
    }

    /// The file that the teacher's marks name as this submission's program for `problem`.
    pub fn chosen_file(
        &self,
        submission: &Submission,
        problem: &PreparedProblem<'_>,
    ) -> Option<&str> {
        self.listing.decisions.file(&submission.name, problem.index)
    }
}

impl Graded {
    fn new(submission: &Submission, problems: Vec<Examined>) -> Self {
        let result = SubmissionResult {
            name: submission.name.clone(),
            path: submission.path.display().to_string(),
            id: submission.id.clone(),
            late: submission.late,
            handed_in: submission.handed_in,
            left_behind: submission.left_behind.clone(),
            ..SubmissionResult::default()
        };
        let mut graded = Self { result, searched: Vec::new(), notices: Vec::new() };
        for Examined { result, searched, notices } in problems {
            graded.result.problems.push(result);
            graded.searched.push(searched);
            graded.notices.extend(notices);
        }
        graded
    }
}

impl From<ProblemResult> for Examined {
    fn from(result: ProblemResult) -> Self {
        Self { result, ..Self::default() }
    }
}
