//! The path from a submission to its marks: open, choose, build, run, judge, mark.
//!
//! `grade`, `test`, `stress` and `scale` all take this path. They differ only in its [`Checks`]. Each step returns what
//! it found, and no step changes another's result.

use std::time::Duration;

use super::choose::{self, Programs};
use super::listing::Listing;
use super::prepare::{PreparedCase, PreparedProblem};
use super::{
    Context, Event, attempts, cases, large_case, memory, outputs, parallel, rivals, rules, scale,
    second_try, settle, stress,
};
use crate::results::{CaseResult, Notice, ProblemResult, State, SubmissionResult, Verdict};
use crate::submission::{Candidate, Choice, Submission};
use crate::toolchain::{Build, Program, Tools};

/// The steps of progress that a program counts for before its runs are known.
const STEPS_PER_PROGRAM: usize = 20;

/// What is looked for in each program of a problem, besides its verdicts on the cases.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Checks {
    /// Whether it runs the cases that the results do not list, too.
    pub every_case: bool,
    /// Whether failures are explained, by second tries and by narrowing down a long input.
    pub explanations: bool,
    /// Whether the course's rules apply: its languages, its imports and the form of a hand-in.
    pub rules: bool,
    /// Whether other programs are tried against one that passes only some cases. They always are if it passes none.
    pub rivals: bool,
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
    /// Whether searches and measurements are cached, so that a regrade is quick and changes no mark.
    pub recalls_findings: bool,
    /// Whether each built program is kept, for a later look at the class as a whole.
    pub keeps_programs: bool,
    /// The diffs and logs that are kept of one program. Failures past it keep their verdict and hints.
    pub evidence_bytes: usize,
}

/// What was found about one submission.
pub(super) struct Graded {
    pub result: SubmissionResult,
    /// Its program for each problem, if programs are kept.
    pub built: Vec<Option<Built>>,
    pub notices: Vec<Notice>,
}

/// What was found about one submission on one problem.
#[derive(Default)]
pub(super) struct Examined {
    pub result: ProblemResult,
    pub built: Option<Built>,
    pub notices: Vec<Notice>,
}

/// A program that is kept for a search of the class.
pub(super) struct Built {
    pub program: Program,
    /// Whether it passes cases, and fails none but for its time or memory.
    pub seems_right: bool,
    /// Its shortest time on a case that it passes.
    pub start_up: Option<Duration>,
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
        let mut sources = match self.listing.open(submission) {
            Ok(sources) => sources,
            Err(trouble) => {
                self.context.announce(Event::Done(self.problems.len() * STEPS_PER_PROGRAM));
                let nothing = self.problems.iter().map(|it| it.unrun(State::default()).into());
                let mut graded = Graded::new(submission, nothing.collect());
                graded.result.unusable = Some(trouble);
                return graded;
            }
        };
        let stray = rules::stray_files(self, &std::mem::take(&mut sources.handed_in));
        let programs = Programs::choose(self, submission, sources);
        let judged = parallel::map(self.problems, |problem| {
            self.judge_choice(problem, &programs.choices[problem.index])
        });
        let useless: Vec<_> = judged.iter().flat_map(|it| rivals::useless(&it.result)).collect();
        let examined =
            parallel::map(self.problems.iter().zip(judged), |(problem, mut examined)| {
                examined.result.chosen_file = self.chosen_file(submission, problem).map(Into::into);
                // Before lost marks stand, the program is looked for under other names and in earlier attempts.
                if let Some(state) =
                    rivals::look_for(self, problem, &examined.result, &programs, &useless)
                {
                    examined = problem.unrun(state).into();
                }
                if let Some(state) =
                    attempts::look_back(self, problem, &examined.result, submission)
                {
                    examined = problem.unrun(state).into();
                }
                rules::note_form(problem, submission, stray.as_ref(), &mut examined.result);
                problem.keep_reported(&mut examined.result);
                if let Some(folder) = &self.context.options.save_output {
                    outputs::save(folder, submission, problem, &mut examined);
                }
                self.context.announce(Event::Done(STEPS_PER_PROGRAM));
                examined
            });
        Graded::new(submission, examined)
    }

    /// One problem: examine each file that could be its program, and settle on one if that is safe.
    fn judge_choice(&self, problem: &PreparedProblem<'_>, choice: &Choice) -> Examined {
        let state = match choice {
            Choice::Candidates(candidates) => {
                let (tried, untried) = settle::within_bound(candidates);
                // All shards must settle a doubt alike, so each runs every case.
                let runs_all = tried.len() > 1 || problem.checks.every_case;
                let cases = if runs_all { problem.all() } else { problem.reported() };
                let examined = parallel::map(tried, |it| self.examine(problem, it, &cases));
                return settle::settle(problem, tried, examined, untried);
            }
            Choice::Unrunnable(files) => State::Undecided(files.clone()),
            Choice::Missing => State::default(),
            Choice::Failed(error) => State::GraderFailed(None, error.clone()),
        };
        problem.unrun(state).into()
    }

    /// One program: build it, run and judge it on `cases`, look further, and mark it.
    pub fn examine(
        &self,
        problem: &PreparedProblem<'_>,
        candidate: &Candidate,
        cases: &[&PreparedCase<'_>],
    ) -> Examined {
        let build = Build::of(candidate);
        let info = choose::program_info(self, problem, &build);
        self.listing.code.add(problem, &info, &build);
        let mut warnings = Vec::new();
        let mut examined: Examined = match self.tools.builder.build(&build) {
            Err(error) => problem.unrun(State::GraderFailed(Some(info), error.to_string())).into(),
            Ok(Err(failure)) => problem.unrun(State::NotBuilt(info, failure)).into(),
            Ok(Ok(program)) => {
                warnings = program.warnings().to_vec();
                let mut verdicts = cases::judge(self, &program, cases);
                if problem.checks.explanations {
                    large_case::narrow(self, problem, &program, cases, &mut verdicts);
                }
                let result = ProblemResult { cases: verdicts, ..problem.blank(State::Ran(info)) };
                self.look_further(problem, program, cases, result)
            }
        };
        let result = &mut examined.result;
        choose::describe(problem, candidate, result);
        if problem.checks.explanations {
            second_try::explain(self, problem, &build, &warnings, cases, result);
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
        let mut notices = Vec::new();
        let mut look = || -> Result<(), String> {
            if problem.checks.memory {
                match memory::examine(self, problem, &program, cases, &result.cases) {
                    Ok(findings) => result.memory = findings,
                    Err(memory::Error::NoSanitizers(notice)) => notices.push(notice),
                    Err(memory::Error::Run(message)) => return Err(message),
                }
            }
            if problem.checks.stress {
                let (search, found) = stress::for_mark(self, problem, &program)?;
                (result.search, result.counterexample) = (Some(search), found);
            }
            if problem.checks.scale {
                result.growth = Some(scale::examine(self, problem, &program)?);
            }
            Ok(())
        };
        if let Err(message) = look() {
            result.state = State::GraderFailed(result.program().cloned(), message);
        }
        let is_kept = self.keeps_programs || self.context.options.save_output.is_some();
        let built = is_kept.then(|| Built::new(program, &result.cases));
        Examined { result, built, notices }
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

impl Built {
    fn new(program: Program, cases: &[CaseResult]) -> Self {
        let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted);
        let start_up = passed.map(|case| Duration::from_secs_f64(case.cpu_ms / 1000.0)).min();
        let is_wrong = |case: &CaseResult| {
            matches!(
                case.verdict,
                Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::OutputLimit
            )
        };
        let seems_right = (cases.is_empty() || start_up.is_some()) && !cases.iter().any(is_wrong);
        Self { program, seems_right, start_up }
    }
}

impl Graded {
    fn new(submission: &Submission, problems: Vec<Examined>) -> Self {
        let result = SubmissionResult {
            name: submission.name.clone(),
            path: submission.path.display().to_string(),
            id: submission.id.clone(),
            late: submission.late,
            on_time: submission.is_on_time(),
            handed_in: submission.handed_in,
            left_behind: submission.left_behind.clone(),
            ..SubmissionResult::default()
        };
        let mut graded = Self { result, built: Vec::new(), notices: Vec::new() };
        for Examined { result, built, notices } in problems {
            graded.result.problems.push(result);
            graded.built.push(built);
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
