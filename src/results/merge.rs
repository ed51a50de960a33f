//! Several results into one: the shards of a run, and measurements added to marks.

use std::collections::HashMap;

use super::{Command, Level, Notice, ProblemInfo, ProblemResult, Results, State, SubmissionResult};

/// Why results do not belong together.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// There are none.
    #[error("there are no results to merge")]
    Nothing,
    /// The shard with this index, of this many, was not given.
    #[error("shard {0}/{1} is missing: give the results of every shard")]
    Missing(u32, u32),
    /// The shard with this index, of this many, was given twice.
    #[error("shard {0}/{1} is given twice")]
    Repeated(u32, u32),
    /// They differ in this way.
    #[error("the results are not parts of one run: {0}")]
    Mismatched(String),
}

fn mismatched<T>(how: impl Into<String>) -> Result<T, MergeError> {
    Err(MergeError::Mismatched(how.into()))
}

impl Results {
    /// Joins every shard of a run, in any order, into the results of the whole.
    ///
    /// Results of `stress` and `scale` add what they measured to those of `grade` or `test` on the same programs.
    pub fn merge(mut parts: Vec<Results>) -> Result<Results, MergeError> {
        let mut runs = Vec::new();
        for command in
            [Command::Check, Command::Test, Command::Grade, Command::Stress, Command::Scale]
        {
            let shards: Vec<Results> =
                parts.extract_if(.., |part| part.command == command).collect();
            if !shards.is_empty() {
                runs.push(join_shards(shards)?);
            }
        }
        let mut runs = runs.into_iter();
        let mut whole = runs.next().ok_or(MergeError::Nothing)?;
        for run in runs {
            whole.add_measurements(run)?;
        }
        whole.mark();
        Ok(whole)
    }

    fn absorb_shard(&mut self, other: Results) -> Result<(), MergeError> {
        if self.setup.version != other.setup.version {
            return mismatched(format!(
                "cotejo {} and {} made them",
                self.setup.version, other.setup.version
            ));
        }
        let same = |a: &ProblemInfo, b: &ProblemInfo| {
            let cases = |info: &'_ ProblemInfo| {
                let cases = info.cases.iter();
                cases.map(|c| (c.name.clone(), c.points, c.hidden, c.compare)).collect::<Vec<_>>()
            };
            a.name == b.name && a.rubric == b.rubric && cases(a) == cases(b)
        };
        if self.problems.len() != other.problems.len()
            || !self.problems.iter().zip(&other.problems).all(|(a, b)| same(a, b))
        {
            return mismatched("their problems, cases or rubrics differ");
        }
        self.add_disputes(&other.problems);
        // A shard may describe in full only the cases that it ran.
        let theirs = other.problems.into_iter().flat_map(|problem| problem.cases);
        for (ours, theirs) in self.problems.iter_mut().flat_map(|p| &mut p.cases).zip(theirs) {
            if ours.digest.is_empty() && !theirs.digest.is_empty() {
                *ours = theirs;
            } else if !theirs.digest.is_empty() && ours.digest != theirs.digest {
                return mismatched(format!("the case {:?} differs", ours.name));
            } else if ours.input.is_none() && ours.long_input.is_none() {
                (ours.input, ours.long_input) = (theirs.input, theirs.long_input);
            }
        }
        for (language, theirs) in other.setup.languages {
            let ours = self.setup.languages.entry(language.clone()).or_insert(theirs.clone());
            if ours.flags != theirs.flags {
                return mismatched(format!("their flags for {language} differ"));
            }
            if ours.version != theirs.version {
                let message =
                    format!("the shards used both {} and {}", ours.version, theirs.version);
                self.add_notices([Notice {
                    level: Level::Warning,
                    file: None,
                    line: None,
                    message,
                }]);
            }
        }
        self.setup.sandbox.retain(|protection| other.setup.sandbox.contains(protection));
        self.add_notices(other.notices);
        self.code.absorb(other.code);
        self.submissions.extend(other.submissions);
        Ok(())
    }

    pub(super) fn add_notices(&mut self, notices: impl IntoIterator<Item = Notice>) {
        let fresh: Vec<_> = notices.into_iter().filter(|it| !self.notices.contains(it)).collect();
        self.notices.extend(fresh);
    }

    fn add_disputes(&mut self, problems: &[ProblemInfo]) {
        for ours in &mut self.problems {
            let theirs = problems.iter().filter(|it| it.name == ours.name);
            ours.disputes.extend(theirs.flat_map(|it| it.disputes.clone()));
        }
    }

    fn add_measurements(&mut self, run: Results) -> Result<(), MergeError> {
        if run.command.runs_cases() {
            return mismatched("different commands made them");
        }
        self.add_notices(run.notices);
        self.add_disputes(&run.problems);
        for submission in run.submissions {
            let name = submission.name;
            let Some(at) = self.submissions.iter().position(|ours| ours.name == name) else {
                return mismatched(format!("the submission {name:?} is not in all of them"));
            };
            for theirs in submission.problems {
                let problems = &mut self.submissions[at].problems;
                let Some(ours) = problems.iter_mut().find(|ours| ours.name == theirs.name) else {
                    return mismatched(format!(
                        "the problem {:?} is not in all of them",
                        theirs.name
                    ));
                };
                if theirs.program().is_some() && ours.program() != theirs.program() {
                    return mismatched(format!("{name:?} changed its program for {:?}", ours.name));
                }
                let error = theirs.error().map(str::to_owned);
                ours.add_findings(theirs);
                let failure =
                    |message| Notice { level: Level::Error, file: None, line: None, message };
                self.add_notices(error.map(failure));
            }
        }
        Ok(())
    }
}

fn join_shards(mut parts: Vec<Results>) -> Result<Results, MergeError> {
    parts.sort_by_key(|part| part.shard.as_ref().map(|shard| shard.index));
    check_shards(&parts)?;
    let mut parts = parts.into_iter();
    let mut whole = parts.next().ok_or(MergeError::Nothing)?;
    if whole.shard.take().is_none() {
        return Ok(whole);
    }
    parts.try_for_each(|part| whole.absorb_shard(part))?;
    if whole.command == Command::Grade && whole.copies.is_none() {
        let message = "these shards did not look for similar programs; `cotejo copies` does".into();
        whole.add_notices([Notice { level: Level::Warning, file: None, line: None, message }]);
    }
    let mut all = std::mem::take(&mut whole.submissions);
    all.sort_by(|a, b| crate::text::natural_order(&a.name, &b.name));
    let by_case = matches!(whole.command, Command::Check | Command::Test);
    for submission in all {
        match whole.submissions.last_mut().filter(|last| last.name == submission.name) {
            Some(last) if by_case => join_submission(last, submission)?,
            Some(last) => return mismatched(format!("{:?} is in two shards", last.name)),
            None => whole.submissions.push(submission),
        }
    }
    if by_case {
        order_cases(&mut whole)?;
    }
    Ok(whole)
}

/// Checks that `parts`, sorted by index, are one whole run or each shard of one.
fn check_shards(parts: &[Results]) -> Result<(), MergeError> {
    let shards: Vec<_> = parts.iter().filter_map(|part| part.shard.as_ref()).collect();
    if shards.len() < parts.len() && parts.len() > 1 {
        return mismatched("one of them is already a whole run");
    }
    let Some(first) = shards.first() else { return Ok(()) };
    if let Some(other) = shards.iter().find(|it| (it.count, &it.job) != (first.count, &first.job)) {
        return mismatched(format!(
            "shards {}/{} and {}/{} come from different cases, submissions or settings",
            first.index, first.count, other.index, other.count
        ));
    }
    if let Some(pair) = shards.windows(2).find(|pair| pair[0].index == pair[1].index) {
        return Err(MergeError::Repeated(pair[0].index, first.count));
    }
    let given = |index: u32| shards.get(index as usize - 1).is_some_and(|it| it.index == index);
    (1..=first.count)
        .find(|&index| !given(index))
        .map_or(Ok(()), |index| Err(MergeError::Missing(index, first.count)))
}

fn join_submission(
    ours: &mut SubmissionResult,
    theirs: SubmissionResult,
) -> Result<(), MergeError> {
    for (problem, other) in ours.problems.iter_mut().zip(theirs.problems) {
        if problem.program().zip(other.program()).is_some_and(|(ours, theirs)| ours != theirs) {
            return mismatched(format!(
                "{:?} changed its program for {:?}",
                ours.name, problem.name
            ));
        }
        join_problem(problem, other);
    }
    Ok(())
}

fn join_problem(ours: &mut ProblemResult, theirs: ProblemResult) {
    fn fill<T>(ours: &mut Option<T>, theirs: Option<T>) {
        *ours = ours.take().or(theirs);
    }
    fn unite<T: PartialEq>(ours: &mut Vec<T>, mut theirs: Vec<T>) {
        theirs.retain(|it| !ours.contains(it));
        ours.append(&mut theirs);
    }
    ours.cases.extend(theirs.cases);
    ours.memory_withheld |= theirs.memory_withheld;
    unite(&mut ours.notes, theirs.notes);
    unite(&mut ours.warnings, theirs.warnings);
    if let Some(found) = theirs.memory {
        unite(ours.memory.get_or_insert_default(), found);
    }
    match (&mut ours.state, theirs.state) {
        (State::NotBuilt(_, build), State::NotBuilt(_, other)) => {
            if let Some(names) = other.would_pass {
                build.would_pass.get_or_insert_default().extend(names);
            }
        }
        (state, failed @ State::GraderFailed(..)) => *state = failed,
        _ => {}
    }
    fill(&mut ours.form, theirs.form);
    fill(&mut ours.imports, theirs.imports);
    fill(&mut ours.search, theirs.search);
    fill(&mut ours.counterexample, theirs.counterexample);
    fill(&mut ours.growth, theirs.growth);
}

/// Puts the cases back in their problem's order, and checks that each is there once.
fn order_cases(whole: &mut Results) -> Result<(), MergeError> {
    for (index, info) in whole.problems.iter().enumerate() {
        let places: HashMap<&str, usize> = info.cases.iter().map(|c| &*c.name).zip(0..).collect();
        for problem in whole.submissions.iter_mut().filter_map(|s| s.problems.get_mut(index)) {
            problem.cases.sort_by_key(|case| places.get(&*case.name));
            if !problem.cases.iter().map(|c| &c.name).eq(info.cases.iter().map(|c| &c.name)) {
                return mismatched(format!("they do not hold each case of {:?} once", info.name));
            }
            if let State::NotBuilt(_, failure) = &mut problem.state
                && let Some(names) = &mut failure.would_pass
            {
                names.sort_by_key(|name| places.get(name.as_str()));
            }
        }
    }
    Ok(())
}
