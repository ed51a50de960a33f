//! Takes each submission from its files to a program for each problem, and holds what is learnt about it.

use std::sync::{Arc, Mutex};

use super::queue::{Priority, Queue, lock};
use super::roster::Roster;
use super::{Context, Event, Found, driver};
use crate::problem::Problem;
use crate::results::{
    BuildFailure, Command, Note, Notice, PossibleProgram, ProblemInfo, ProblemResult, ProgramInfo,
    Results, State, SubmissionResult, Uncertainty,
};
use crate::submission::{Entry, Sources, Submission};
use crate::text;
use crate::toolchain::{Build, Program, Tools, Variant};

/// This shard's submissions, by the problems in play.
pub(super) struct Class<'a> {
    pub context: Context<'a>,
    pub tools: &'a Tools,
    pub problems: &'a [Problem<'a>],
    roster: &'a Roster<'a>,
    members: Vec<(&'a Submission, Mutex<SubmissionResult>)>,
    notices: Mutex<Vec<Notice>>,
}

/// One submission on one problem.
#[derive(Clone, Copy)]
pub(super) struct Seat<'c> {
    /// The submission's place in the class.
    pub member: usize,
    /// The problem's place among those in play.
    pub problem: usize,
    result: &'c Mutex<SubmissionResult>,
}

impl Seat<'_> {
    pub fn update<T>(&self, change: impl FnOnce(&mut ProblemResult) -> T) -> T {
        change(&mut lock(self.result).problems[self.problem])
    }

    /// Records that the grader could not go on with this program.
    pub fn fail(&self, error: impl ToString) {
        self.update(|result| {
            result.state = State::GraderFailed(result.program().cloned(), error.to_string())
        });
    }
}

/// One pass over the class's programs.
pub(super) trait Pass<'c>: Sync {
    /// The steps of progress that one program takes on this problem. With `None`, the problem is passed over.
    fn steps(&self, problem: usize) -> Option<usize>;

    /// Takes a program that built. It must report its steps as done.
    fn built(&'c self, queue: &Queue<'c>, seat: Seat<'c>, program: Program);

    /// Takes one that did not. Its steps are already counted.
    fn unbuilt(
        &'c self,
        _queue: &Queue<'c>,
        _seat: Seat<'c>,
        _build: Build,
        _failure: &BuildFailure,
    ) {
    }
}

fn undecided(files: &[String], why: Uncertainty) -> State {
    State::Undecided(
        files.iter().map(|file| PossibleProgram::untried(file.clone(), why.clone())).collect(),
    )
}

impl<'a> Class<'a> {
    /// With `split`, only this shard's share of the submissions.
    pub fn new(
        context: Context<'a>,
        tools: &'a Tools,
        roster: &'a Roster<'a>,
        problems: &'a [Problem<'a>],
        split: bool,
    ) -> Self {
        let own = roster.all.iter().enumerate().filter(|&(at, _)| !split || context.owns(at));
        let members = own.map(|(_, submission)| {
            let blank = |problem: &Problem<'_>| ProblemResult {
                name: problem.spec.name.clone(),
                ..Default::default()
            };
            let result = SubmissionResult {
                name: submission.name.clone(),
                path: submission.path.display().to_string(),
                id: submission.id.clone(),
                late: submission.late,
                problems: problems.iter().map(blank).collect(),
                ..Default::default()
            };
            (submission, Mutex::new(result))
        });
        let members: Vec<_> = members.collect();
        tools.builder.expect(members.len() * problems.len());
        Self { context, tools, problems, roster, members, notices: Mutex::default() }
    }

    /// Builds every program, and hands it to `pass`. Returns when all that `pass` queued is done too.
    pub fn visit<'c>(&'c self, pass: &'c dyn Pass<'c>) {
        let chosen: Vec<(usize, usize)> =
            (0..self.problems.len()).filter_map(|at| Some((at, pass.steps(at)? + 1))).collect();
        let (chosen, queue) = (Arc::<[_]>::from(chosen), Queue::default());
        for (member, (submission, result)) in
            self.members.iter().enumerate().filter(|_| !chosen.is_empty())
        {
            let (chosen, all_steps) = (chosen.clone(), chosen.iter().map(|(_, steps)| steps).sum());
            self.announce(Event::Planned(all_steps));
            queue.add(Priority::Open, move |queue| {
                match self.roster.with_opener(|opener| submission.open(opener)) {
                    Ok(sources) => {
                        let entries = self.entries(&sources, result);
                        let sources = Arc::new(sources);
                        for &(problem, steps) in chosen.iter() {
                            let (seat, sources) =
                                (Seat { member, problem, result }, sources.clone());
                            let entry = entries[problem].clone();
                            queue.add(Priority::Build, move |queue| {
                                let program = self.build(queue, pass, seat, sources, entry);
                                self.announce(Event::Done(if program.is_some() {
                                    1
                                } else {
                                    steps
                                }));
                                program
                                    .into_iter()
                                    .for_each(|program| pass.built(queue, seat, program));
                            });
                        }
                    }
                    Err(trouble) => {
                        lock(result).unusable = Some(trouble);
                        self.announce(Event::Done(all_steps));
                    }
                }
            });
        }
        if !chosen.is_empty() {
            queue.run();
        }
    }

    /// Each problem's program. Where there is none, records the files in which it may be.
    fn entries(&self, sources: &Sources, result: &Mutex<SubmissionResult>) -> Vec<Entry> {
        let (names, extensions) = (&self.context.corpus.all_problems, self.roster.extensions());
        let find = |problem: &Problem<'_>| {
            let (spec, alone) = (&problem.spec, self.problems.len() == 1);
            match sources.entry(&spec.name, spec.entry.as_deref(), names, alone, extensions) {
                Entry::Found(file) if spec.entry.is_none() && spec.drivers.is_empty() => {
                    sources.start_of(&file, &spec.name, names, extensions)
                }
                entry => entry,
            }
        };
        let entries: Vec<Entry> = self.problems.iter().map(find).collect();
        if entries.contains(&Entry::Missing) {
            let unclaimed = sources.unclaimed(&entries, names, extensions);
            for (problem, entry) in lock(result).problems.iter_mut().zip(&entries) {
                if *entry == Entry::Missing {
                    problem.state = match &sources.unopened[..] {
                        [] => State::Missing { unclaimed: unclaimed.clone() },
                        files => undecided(files, Uncertainty::Unopened),
                    };
                }
            }
        }
        entries
    }

    fn build<'c>(
        &'c self,
        queue: &Queue<'c>,
        pass: &'c dyn Pass<'c>,
        seat: Seat<'c>,
        sources: Arc<Sources>,
        entry: Entry,
    ) -> Option<Program> {
        let spec = &self.problems[seat.problem].spec;
        let entry = match entry {
            Entry::Found(entry) => entry,
            Entry::Ambiguous(candidates) => {
                seat.update(|result| result.state = undecided(&candidates, Uncertainty::Candidate));
                return None;
            }
            Entry::Missing => return None,
        };
        let mut own_files = sources.used_by(&entry);
        let own = Build { sources, entry, variant: Variant::Plain };
        let build =
            driver::around(&own, spec, self.tools).map_err(|error| seat.fail(error)).ok()?;
        let built = self.tools.builder.build(&build);
        if let Ok(Ok(program)) = &built
            && !program.rivals().is_empty()
        {
            seat.update(|result| {
                result.state = undecided(program.rivals(), Uncertainty::Candidate)
            });
            return None;
        }

        let mut notes = build.sources.notes.clone();
        notes.extend(built.iter().flatten().flat_map(|program| program.notes().to_vec()));
        own_files.extend(
            build.sources.used_by(&build.entry).into_iter().filter(|file| *file != build.entry),
        );
        let mut built_from = own.sources.clone();
        for note in &notes {
            match note {
                Note::Linked(files) => {
                    own_files.extend(files.iter().flat_map(|file| own.sources.used_by(file)));
                }
                Note::LeftOut(files) => {
                    Arc::make_mut(&mut built_from).files.retain(|file, _| !files.contains(file))
                }
                Note::Include { .. } | Note::Chosen { .. } => {}
            }
        }
        notes.retain(
            |note| !matches!(note, Note::Include { file, .. } if !own_files.contains(file)),
        );
        let language =
            self.tools.languages.language_of(&build.entry).unwrap_or_default().to_owned();
        let info = ProgramInfo { file: own.entry.clone(), language, digest: own.digest().short() };
        let imports =
            spec.allowed_imports.as_ref().map(|allowed| built_from.forbidden(&own_files, allowed));
        seat.update(|result| {
            if result.is_missing() {
                result.state = State::Ran(info.clone());
            }
            (result.notes, result.imports) = (notes, imports)
        });

        match built {
            Ok(Ok(program)) => return Some(program),
            Ok(Err(failure)) => {
                // An earlier pass may have added to it.
                seat.update(|result| {
                    if result.build_failure().is_none() {
                        result.state = State::NotBuilt(info, failure.clone())
                    }
                });
                pass.unbuilt(queue, seat, build, &failure);
            }
            Err(error) => seat.fail(error),
        }
        None
    }

    pub fn announce(&self, event: Event) {
        (self.context.events)(event);
    }

    /// Tells the teacher something, once however often it is found.
    pub fn notify(&self, notice: Notice) {
        let mut notices = lock(&self.notices);
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    /// The command's results. `complete` fills in what was never reached in each problem's result.
    pub fn results(
        &self,
        command: Command,
        problems: Vec<ProblemInfo>,
        complete: impl Fn(usize, &mut ProblemResult),
    ) -> Results {
        let mut submissions: Vec<_> =
            self.members.iter().map(|(_, result)| std::mem::take(&mut *lock(result))).collect();
        for submission in &mut submissions {
            submission
                .problems
                .iter_mut()
                .enumerate()
                .for_each(|(at, result)| complete(at, result));
        }
        if command != Command::Grade {
            self.roster.join_lone_files(&mut submissions);
        }
        let mut notices = std::mem::take(&mut *lock(&self.notices));
        notices.sort_by(|a, b| {
            text::natural_order(a.file.as_deref().unwrap_or(""), b.file.as_deref().unwrap_or(""))
                .then(a.message.cmp(&b.message))
        });
        let names: Vec<&str> =
            self.roster.all.iter().map(|submission| submission.name.as_str()).collect();
        self.context.results(
            command,
            Found { problems, submissions, notices },
            Some(self.tools),
            &names,
        )
    }
}
