//! Cases made ready to judge with: their inputs and answers as clean text, and their reference cross-examined.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use tempfile::{NamedTempFile, TempPath};

use super::class::Class;
use super::{Error, Event, broken_case_info, case_info, notice, short_input};
use crate::cache::{Journal, Key, KeyBuilder};
use crate::corpus::snapshot::{self, Snapshots, State};
use crate::corpus::{Answer, Case, Input, Stated};
use crate::problem::{Problem, Terms, Use};
use crate::results::{CaseInfo, Level};
use crate::toolchain::{self, Tools};
use crate::units::{Bytes, Limits};

/// The text that is kept in memory, over all cases. The rest waits in the scratch folder.
const IN_MEMORY: Bytes = Bytes::mib(32);

/// Text that many runs will need.
pub(super) enum Text {
    Held(String),
    Spilled(TempPath),
}

impl Text {
    pub fn read(&self) -> io::Result<Cow<'_, str>> {
        match self {
            Self::Held(text) => Ok(text.into()),
            Self::Spilled(path) => std::fs::read_to_string(path).map(Into::into),
        }
    }

    pub fn as_input(&self) -> toolchain::Input<'_> {
        match self {
            Self::Held(text) => toolchain::Input::Text(text),
            Self::Spilled(path) => toolchain::Input::File(path),
        }
    }
}

/// Decides where each [`Text`] is kept.
pub(super) struct Shelf<'a> {
    tools: &'a Tools,
    used: AtomicU64,
}

impl<'a> Shelf<'a> {
    pub fn new(tools: &'a Tools) -> Self {
        Self { tools, used: AtomicU64::new(0) }
    }

    pub fn keep(&self, mut text: String) -> Result<Text, toolchain::Error> {
        let fits = |used: u64| Some(used + text.len() as u64).filter(|&used| used <= IN_MEMORY.0);
        if self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).is_ok() {
            text.shrink_to_fit();
            return Ok(Text::Held(text));
        }
        let mut file = NamedTempFile::new_in(self.tools.scratch().path())?;
        file.write_all(text.as_bytes())?;
        Ok(Text::Spilled(file.into_temp_path()))
    }
}

/// One case, as submissions meet it.
pub(super) struct Trial<'a> {
    pub info: CaseInfo,
    /// Or why nobody can be judged on it.
    pub ready: Result<Ready<'a>, String>,
}

/// A case that can judge.
pub(super) struct Ready<'a> {
    pub case: &'a Case,
    pub input: Text,
    pub input_size: u64,
    pub answer: Text,
    pub limits: Limits,
    /// Changes with anything that could change a program's verdict on it.
    pub identity: Key,
}

/// One problem's cases.
pub(super) struct Trials<'a> {
    /// In natural order.
    pub all: Vec<Trial<'a>>,
    /// Why its reference judges nobody, if it disagrees with a stated answer.
    pub distrust: Option<String>,
}

impl Trials<'_> {
    /// Whether a hidden case has this input, blanks around it aside.
    pub fn hides(&self, input: &str) -> bool {
        let hidden = self.all.iter().filter(|trial| trial.info.hidden);
        let mut alike = hidden
            .flat_map(|trial| &trial.ready)
            .filter(|ready| ready.input_size <= 2 * input.len() as u64 + 64);
        alike.any(|ready| ready.input.read().ok().is_none_or(|own| own.trim() == input.trim()))
    }
}

/// `limits`, with room for twice `answer`.
pub(super) fn limits_for(limits: Limits, answer: &str) -> Limits {
    Limits { output: limits.output.max(Bytes(2 * answer.len() as u64)), ..limits }
}

pub(super) fn read(stated: &Stated) -> Result<String, String> {
    stated.read().map_err(|error| match stated {
        Stated::File(path) => format!("cannot read {}: {error}", path.display()),
        Stated::Inline { .. } => error.to_string(),
    })
}

pub(super) fn input(problem: &Problem<'_>, case: &Case) -> Result<String, String> {
    match &case.input {
        Input::Stated(stated) => read(stated),
        Input::Generated(recipe) => {
            problem.generate(Terms::of(case), recipe, Use::Again).map_err(|error| error.to_string())
        }
    }
}

/// A case's input and answer: the stated one, or else the reference's if its snapshot agrees.
pub fn texts(
    problem: &Problem<'_>,
    case: &Case,
    snapshots: &Snapshots<'_>,
) -> Result<(String, String), String> {
    let input = input(problem, case)?;
    if let Answer::Stated(stated) = &case.answer {
        return Ok((input, read(stated)?));
    }
    let answer =
        problem.solve(Terms::of(case), &input, Use::Again).map_err(|error| error.to_string())?;
    if snapshots.has(case) && snapshots.state(case, &snapshot::pin(&answer)) != State::Matches {
        return Err("the reference's output is not the snapshot's; run `cotejo check`".to_owned());
    }
    Ok((input, answer))
}

/// Prepares the cases of every problem in play. With `only_stated`, those that need the reference are left out.
pub(super) fn prepare<'a>(class: &Class<'a>, only_stated: bool) -> Result<Vec<Trials<'a>>, Error> {
    let corpus = class.context.corpus;
    let snapshots = Snapshots::open(corpus)
        .map_err(|error| Error::Snapshots(corpus.snapshots.clone(), error))?;
    let shelf = Shelf::new(class.tools);
    let prepare = |problem: &Problem<'_>| {
        let name = &problem.spec.name;
        let is_stated = |case: &Case| matches!(case.answer, Answer::Stated(_));
        let cases: Vec<&Case> = corpus
            .cases
            .iter()
            .filter(|case| case.problem == *name && !case.reference_only)
            .collect();
        class.announce(Event::Planned(cases.len()));
        let agreements =
            class.tools.cache().journal(KeyBuilder::new("agreements").bytes(name).finish());
        let preparer = Preparer { problem, snapshots: &snapshots, shelf: &shelf, agreements };
        let wanted = cases
            .par_iter()
            .inspect(|_| class.announce(Event::Done(1)))
            .filter(|case| !only_stated || is_stated(case));
        let (mut all, disagreements): (Vec<_>, Vec<_>) =
            wanted.map(|case| preparer.trial(case)).unzip();

        let disagreements: Vec<_> =
            all.iter().zip(disagreements).filter_map(|(trial, how)| Some((trial, how?))).collect();
        let distrust = disagreements.first().map(|(trial, how)| {
            let (count, first) = (disagreements.len(), &trial.info);
            let message = format!(
                "the reference of `{name}` disagrees with {count} of its stated answers, so it judges nobody. On {}, {how}. Run `cotejo check` to see the difference",
                first.name
            );
            class.notify(notice(Level::Error, Some(first.file.as_ref()), message));
            format!("the reference of `{name}` disagrees with its stated answers; run `cotejo check`")
        });
        for trial in &mut all {
            match (&trial.ready, &distrust) {
                (Ok(ready), Some(distrust)) if !is_stated(ready.case) => {
                    trial.ready = Err(distrust.clone())
                }
                (Err(fault), _) => {
                    class.notify(notice(Level::Error, Some(trial.info.file.as_ref()), fault))
                }
                _ => {}
            }
        }
        let broken = corpus.broken.iter().filter(|case| case.problem.as_ref() == Some(name));
        all.extend(broken.map(|case| Trial {
            info: broken_case_info(case),
            ready: Err("the case cannot be read".to_owned()),
        }));
        all.sort_by(|a, b| crate::text::natural_order(&a.info.name, &b.info.name));
        Trials { all, distrust }
    };
    let in_play = |name: &String| class.problems.iter().any(|problem| problem.spec.name == *name);
    for case in corpus.broken.iter().filter(|case| case.problem.as_ref().is_none_or(in_play)) {
        class.notify(case.fault.clone());
    }
    Ok(class.problems.iter().map(prepare).collect())
}

struct Preparer<'p> {
    problem: &'p Problem<'p>,
    snapshots: &'p Snapshots<'p>,
    shelf: &'p Shelf<'p>,
    /// The cases on which the reference is known to give the stated answer.
    agreements: Journal<'p>,
}

impl Preparer<'_> {
    /// The trial, and how the reference disagrees with its stated answer.
    fn trial<'a>(&self, case: &'a Case) -> (Trial<'a>, Option<String>) {
        let (mut info, mut disagreement) = (case_info(case), None);
        let ready = texts(self.problem, case, self.snapshots).and_then(|(input, answer)| {
            let content = KeyBuilder::new("case").bytes(&input).bytes(&answer).finish();
            let limits = limits_for(case.limits, &answer);
            (info.input, info.digest, info.limits) = (short_input(&input), content.short(), limits);
            let judging = self
                .problem
                .judging_identity(Terms::of(case))
                .map_err(|error| error.to_string())?;
            let identity =
                KeyBuilder::new("trial").key(content).key(judging).value(&limits).finish();
            if let Answer::Stated(_) = case.answer {
                disagreement = self.disagreement(case, identity, &input, &answer);
            }
            let (input_size, keep) = (input.len() as u64, |text| {
                self.shelf.keep(text).map_err(|error| error.to_string())
            });
            Ok(Ready {
                case,
                input: keep(input)?,
                input_size,
                answer: keep(answer)?,
                limits,
                identity,
            })
        });
        (Trial { info, ready }, disagreement)
    }

    fn disagreement(&self, case: &Case, trial: Key, input: &str, answer: &str) -> Option<String> {
        let terms = Terms::of(case);
        let examine = || {
            let key = KeyBuilder::new("agreement")
                .key(trial)
                .value(&self.problem.solving_identity()?)
                .finish();
            if self.agreements.get::<bool>(key).is_some() {
                return Ok(None);
            }
            let output = self.problem.solve(terms, input, Use::Once)?;
            let fault =
                self.problem.fault(terms, &|| Ok(input.into()), answer, output.as_bytes())?;
            if fault.is_none() {
                self.agreements.put(key, &true);
            }
            Ok(fault.map(|_| "it prints another output".to_owned()))
        };
        let failed = |error: crate::problem::Error| Some(format!("it has no answer: {error}"));
        self.problem.has_reference(terms).then(|| examine().unwrap_or_else(failed)).flatten()
    }
}
