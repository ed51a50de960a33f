//! What in a class's results needs the teacher, as data for any report.

use std::collections::BTreeMap;

use super::marks::Scheme;
use super::{
    FindingKind, Hint, ProblemResult, Results, SecondTry, State, SubmissionResult, Uncertainty,
    Verdict,
};

/// One matter for the teacher, and whom it concerns.
#[derive(Debug)]
pub struct Attention<'a> {
    /// The matter.
    pub topic: Topic<'a>,
    /// The submissions, in their order.
    pub concerned: Vec<Concerned<'a>>,
}

/// A submission that an [`Attention`] is about.
#[derive(Debug)]
pub struct Concerned<'a> {
    /// The submission.
    pub submission: &'a SubmissionResult,
    /// Its result on the problem in question.
    pub problem: Option<&'a ProblemResult>,
    /// For a near miss, the problem's score without it, and the further points that were never measured.
    pub would_score: Option<(f64, f64)>,
}

/// The matters, most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic<'a> {
    /// Submissions that could not be opened.
    Unusable,
    /// Problems with several possible programs that score differently.
    Ambiguous,
    /// Programs with another name that pass cases of a problem which has no program.
    Misnamed,
    /// Programs that lack a file which only an earlier attempt has.
    EarlierAttempt,
    /// Sources that cotejo cannot run.
    NotRun,
    /// Programs in a language that the course does not allow.
    Language,
    /// The grader failed with this message.
    GraderError(&'a str),
    /// Missing programs that may be in an archive that could not be opened.
    Unopened,
    /// Missing programs that may be files which no problem took, and which were not tried.
    Unclaimed,
    /// Submissions with no program for any problem, which are usually misnamed.
    NoPrograms,
    /// Most programs that ran this case hit a limit.
    HardCase {
        /// The case.
        case: &'a str,
        /// How many programs ran it.
        ran: usize,
    },
    /// Marks that these second tries would recover.
    NearMiss(&'a [SecondTry]),
    /// Programs whose output changes from run to run, so that their marks may be luck.
    Unrepeatable,
    /// This forbidden header or module was used.
    Import(&'a str),
    /// Hand-ins that lack the form that the course asks for.
    Form,
    /// The sanitizers found this sort of fault.
    Memory(FindingKind),
    /// Growth that could not be told from the bound.
    CannotTell,
    /// This item, or with no item the whole problem, waits for a mark.
    Pending {
        /// The problem.
        problem: &'a str,
        /// The item.
        item: Option<&'a str>,
    },
    /// Submissions that Canvas marked late.
    Late,
}

impl Results {
    /// What needs the teacher, leaving out what they have already marked by hand.
    pub fn attention(&self) -> Vec<Attention<'_>> {
        let schemes: Vec<Scheme> = self.problems.iter().map(Scheme::new).collect();
        let mut topics: BTreeMap<Topic, Vec<Concerned>> = BTreeMap::new();
        for submission in &self.submissions {
            let mut add = |topic, problem, would_score| {
                let concerned = Concerned { submission, problem, would_score };
                topics.entry(topic).or_default().push(concerned);
            };
            if submission.late && submission.late_penalty.is_none() {
                add(Topic::Late, None, None);
            }
            if submission.manual.is_some() {
                continue;
            }
            if submission.unusable.is_some() {
                if submission.score.is_none() {
                    add(Topic::Unusable, None, None);
                }
                continue;
            }
            if !submission.breaches().is_empty() {
                add(Topic::Form, None, None);
            }
            if submission.problems.iter().all(|p| p.is_missing() && p.manual.is_none()) {
                add(Topic::NoPrograms, None, None);
            }
            for (scheme, (info, problem)) in schemes.iter().zip(self.problems_of(submission)) {
                if problem.manual.is_none() {
                    topics_of(problem).into_iter().for_each(|t| add(t, Some(problem), None));
                    for miss in problem.near_misses(&info.rubric) {
                        if let Some(score) = scheme.would_score(problem, miss.tries) {
                            add(Topic::NearMiss(miss.tries), Some(problem), Some(score));
                        }
                    }
                }
            }
        }
        for runs in self.most_failed() {
            let hit = runs.failures.iter().filter(|(_, case)| case.verdict.is_limit());
            let hit: Vec<Concerned> = hit
                .map(|&(submission, _)| Concerned { submission, problem: None, would_score: None })
                .collect();
            if hit.len() >= 2 && hit.len() * 2 > runs.ran {
                topics.insert(Topic::HardCase { case: &runs.info.name, ran: runs.ran }, hit);
            }
        }
        topics.into_iter().map(|(topic, concerned)| Attention { topic, concerned }).collect()
    }
}

fn topics_of(problem: &ProblemResult) -> Vec<Topic<'_>> {
    let mut topics = Vec::new();
    match problem.error() {
        Some(error) => topics.push(Topic::GraderError(error)),
        None => {
            let failed = problem.cases.iter().filter(|case| case.verdict == Verdict::GraderError);
            let messages = failed.map(|case| case.evidence.as_ref().map_or("", |e| &e.message));
            topics.extend(messages.map(Topic::GraderError));
        }
    }
    if matches!(&problem.state, State::Missing { unclaimed } if !unclaimed.is_empty()) {
        topics.push(Topic::Unclaimed);
    }
    if problem.cases.iter().any(|case| case.hints().contains(&Hint::Unrepeatable)) {
        topics.push(Topic::Unrepeatable);
    }
    topics.extend(problem.imports.iter().flatten().map(|found| Topic::Import(&found.what)));
    topics.extend(problem.memory.iter().flatten().map(|found| Topic::Memory(found.kind)));
    if problem.pending > 0.0 && problem.is_undecided() {
        topics.extend(problem.possible_programs().iter().map(|file| file.why.topic()));
    } else if problem.pending > 0.0 && problem.score.is_some() {
        if problem.growth.as_ref().is_some_and(|growth| growth.within_bound.is_none()) {
            topics.push(Topic::CannotTell);
        }
        let open = problem.open_items();
        topics.extend(open.map(|item| Topic::Pending { problem: &problem.name, item }));
    }
    topics.sort_unstable();
    topics.dedup();
    topics
}

impl Uncertainty {
    /// The matter under which the teacher finds such a file.
    pub(crate) fn topic(&self) -> Topic<'static> {
        match self {
            Self::Candidate => Topic::Ambiguous,
            Self::Misnamed => Topic::Misnamed,
            Self::Unopened => Topic::Unopened,
            Self::LanguageNotAllowed(_) => Topic::Language,
            Self::EarlierAttempt => Topic::EarlierAttempt,
            Self::Notebook
            | Self::TextFile
            | Self::OtherExtension
            | Self::LanguageNotSetUp(_)
            | Self::NeedsNewer(_) => Topic::NotRun,
        }
    }
}

impl ProblemResult {
    /// The items without a mark; `None` stands for a whole problem that has no items.
    pub(crate) fn open_items(&self) -> impl Iterator<Item = Option<&str>> {
        let open = self.score.is_none() || self.pending > 0.0;
        let items = self.items.iter().filter(|item| item.score.is_none());
        let whole = (self.items.is_empty() || self.review.waits).then_some(None);
        items.map(|item| Some(&*item.name)).chain(whole).filter(move |_| open)
    }
}
