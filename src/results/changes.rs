//! A regrade beside the run before it: whose marks changed, and why.

use std::collections::HashMap;

use super::{
    CaseInfo, LanguageInfo, LatePenalty, ManualMark, ProblemInfo, ProblemResult, Remark, Results,
    Review, SubmissionResult, Verdict,
};

/// A mark at one time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mark {
    /// The points so far; `None` if it could not be marked.
    pub score: Option<f64>,
    /// What everything right is worth.
    pub max: f64,
    /// The points that wait for the teacher.
    pub pending: f64,
}

/// One submission whose marks changed.
#[derive(Debug, PartialEq)]
pub struct Change<'a> {
    /// Its name.
    pub submission: &'a str,
    /// Its old mark; `None` if it is new.
    pub before: Option<Mark>,
    /// Its new mark; `None` if it is gone.
    pub after: Option<Mark>,
    /// What changed for the submission as a whole.
    pub causes: Vec<Cause<'a>>,
    /// The problems whose marks changed.
    pub problems: Vec<ProblemChange<'a>>,
}

/// One problem whose mark changed.
#[derive(Debug, PartialEq)]
pub struct ProblemChange<'a> {
    /// Its name.
    pub problem: &'a str,
    /// Its old mark; `None` if it is new.
    pub before: Option<Mark>,
    /// Its new mark; `None` if it is gone.
    pub after: Option<Mark>,
    /// What changed that bears on it.
    pub causes: Vec<Cause<'a>>,
    /// The cases whose verdict changed, with the old and the new one.
    pub verdicts: Vec<(&'a str, Verdict, Verdict)>,
}

/// A difference between two runs that can move a mark.
#[derive(Debug, PartialEq)]
pub enum Cause<'a> {
    /// The student's files.
    Resubmitted,
    /// Perhaps the student's files. One of the two results is of the first release, which hashed them another way.
    MaybeResubmitted,
    /// The compiler or its flags.
    Toolchain,
    /// The points, the items, or a case's weight.
    Rubric,
    /// These cases are new.
    CasesAdded(Vec<&'a str>),
    /// These cases are gone.
    CasesRemoved(Vec<&'a str>),
    /// These cases have another input, answer or comparison.
    CasesEdited(Vec<&'a str>),
    /// These cases have other limits.
    Limits(Vec<&'a str>),
    /// The teacher's mark, for this item or the whole, with their reason.
    Teacher {
        /// The item.
        item: Option<&'a str>,
        /// The reason; `None` if the mark was taken back.
        reason: Option<&'a str>,
    },
    /// The teacher's penalties or accepted near misses, for this item or the whole.
    Remarks(Option<&'a str>),
    /// The late penalty, which is now this one.
    Lateness(Option<&'a LatePenalty>),
    /// This row, for this item or the whole, was given to the old code and no longer counts.
    Stale(Option<&'a str>, &'a Remark),
    /// The code changed, and this row still counts because it does not record its code.
    Unrecorded(Option<&'a str>, Remark),
    /// This item's mark moved with nothing else to explain it: it was measured again.
    Measured(&'a str),
}

impl Cause<'_> {
    /// Whether it is listed even if no mark moved.
    fn is_warning(&self) -> bool {
        matches!(self, Self::Stale(..) | Self::Unrecorded(..))
    }
}

impl Change<'_> {
    /// Whether any of its marks is not what it was.
    pub fn has_moved(&self) -> bool {
        self.before != self.after || self.problems.iter().any(|it| it.before != it.after)
    }
}

impl Results {
    /// Whether each program has a code hash. Those of the first release have none.
    pub fn records_code(&self) -> bool {
        let mut problems = self.submissions.iter().flat_map(|it| &it.problems);
        problems.all(|problem| problem.program().is_none_or(|it| !it.code_hash.is_empty()))
    }
}

/// The submissions whose total, or mark on any problem, is not what it was, or whose code changed under a mark by hand:
/// `new`'s in order, then those gone.
pub fn changes<'a>(old: &'a Results, new: &'a Results) -> Vec<Change<'a>> {
    let mut olds: HashMap<&str, _> = old.submissions.iter().map(|s| (&*s.name, s)).collect();
    let total =
        |s: &SubmissionResult| Mark { score: s.score, max: s.max_score, pending: s.pending };
    let bare = |submission, before, after| Change {
        submission,
        before,
        after,
        causes: Vec::new(),
        problems: Vec::new(),
    };
    let mut changes = Vec::new();
    for now in &new.submissions {
        let then = olds.remove(&*now.name);
        let mut change = bare(&*now.name, then.map(total), Some(total(now)));
        if let Some(then) = then {
            change.problems = problem_changes(&parts(old, then), &parts(new, now));
            let is_new_code =
                pairs(then, now).any(|(then, now)| code_changed(then, now) == Some(true));
            let reviews = [then, now].map(|it| (it.manual.as_ref(), &it.review));
            change.causes = by_teacher(None, reviews, is_new_code);
            let cost = |it: &SubmissionResult| it.late_penalty.as_ref().map(|late| late.amount);
            let late = (cost(then) != cost(now)).then_some(now.late_penalty.as_ref());
            change.causes.extend(late.map(Cause::Lateness));
        }
        if change.has_moved()
            || !change.problems.is_empty()
            || change.causes.iter().any(Cause::is_warning)
        {
            changes.push(change);
        }
    }
    let gone = old.submissions.iter().filter(|then| olds.contains_key(&*then.name));
    changes.extend(gone.map(|then| bare(&then.name, Some(total(then)), None)));
    changes
}

/// One submission's problem in one run.
struct Part<'a> {
    info: &'a ProblemInfo,
    result: &'a ProblemResult,
    toolchain: Option<&'a LanguageInfo>,
}

impl Part<'_> {
    fn mark(&self) -> Mark {
        Mark { score: self.result.score, max: self.result.max_score, pending: self.result.pending }
    }
}

fn parts<'a>(results: &'a Results, submission: &'a SubmissionResult) -> Vec<Part<'a>> {
    let part = |(info, result): (_, &'a ProblemResult)| {
        let toolchain = result.program().and_then(|p| results.setup.languages.get(&p.language));
        Part { info, result, toolchain }
    };
    results.problems_of(submission).map(part).collect()
}

fn problem_changes<'a>(olds: &[Part<'a>], news: &[Part<'a>]) -> Vec<ProblemChange<'a>> {
    let find = |parts: &[Part], name: &str| parts.iter().position(|part| part.info.name == name);
    let gone = olds.iter().filter(|part| find(news, &part.info.name).is_none());
    let changes = news.iter().chain(gone).filter_map(|part| {
        let problem = part.info.name.as_str();
        let (then, now) =
            (find(olds, problem).map(|at| &olds[at]), find(news, problem).map(|at| &news[at]));
        let (before, after) = (then.map(Part::mark), now.map(Part::mark));
        let mut change =
            ProblemChange { problem, before, after, causes: Vec::new(), verdicts: Vec::new() };
        if let (Some(then), Some(now)) = (then, now) {
            explain(then, now, &mut change);
        }
        (before != after || change.causes.iter().any(Cause::is_warning)).then_some(change)
    });
    changes.collect()
}

fn explain<'a>(then: &Part<'a>, now: &Part<'a>, change: &mut ProblemChange<'a>) {
    let mut olds: HashMap<&str, (&CaseInfo, Verdict)> = then
        .info
        .pair(then.result)
        .map(|(info, case)| (&*info.name, (info, case.verdict)))
        .collect();
    let (mut added, mut edited, mut limits) = (Vec::new(), Vec::new(), Vec::new());
    let mut reweighed = false;
    for (info, case) in now.info.pair(now.result) {
        let name = &*info.name;
        let Some((old, verdict)) = olds.remove(name) else {
            added.push(name);
            continue;
        };
        reweighed |= old.points != info.points;
        if verdict != case.verdict {
            change.verdicts.push((name, verdict, case.verdict));
            edited
                .extend((old.digest != info.digest || old.compare != info.compare).then_some(name));
            limits.extend((old.limits != info.limits).then_some(name));
        }
    }
    let removed: Vec<&str> =
        then.info.cases.iter().map(|case| &*case.name).filter(|it| olds.contains_key(it)).collect();
    let weights = |part: &Part<'a>| {
        let items = part.info.rubric.items.iter();
        items.map(|item| (&item.name, item.weight, item.extra)).collect::<Vec<_>>()
    };
    // An item lists its cases, so a new case alters it without anyone having edited the rubric.
    let same_cases = added.is_empty() && removed.is_empty();
    reweighed |= then.info.rubric.points != now.info.rubric.points
        || weights(then) != weights(now)
        || (same_cases && then.info.rubric != now.info.rubric);

    let causes = &mut change.causes;
    let resubmitted = code_changed(then.result, now.result);
    causes.extend((resubmitted == Some(true)).then_some(Cause::Resubmitted));
    let retooled = then.toolchain.zip(now.toolchain).is_some_and(|(old, new)| old != new);
    causes.extend(retooled.then_some(Cause::Toolchain));
    causes.extend(reweighed.then_some(Cause::Rubric));
    let mut list = |names: Vec<&'a str>, cause: fn(Vec<&'a str>) -> Cause<'a>| {
        causes.extend((!names.is_empty()).then(|| cause(names)));
    };
    list(added, Cause::CasesAdded);
    list(removed, Cause::CasesRemoved);
    list(edited, Cause::CasesEdited);
    list(limits, Cause::Limits);
    let is_suspect = resubmitted.is_none() && causes.is_empty() && !change.verdicts.is_empty();
    causes.extend(is_suspect.then_some(Cause::MaybeResubmitted));
    let is_new_code = is_suspect || resubmitted == Some(true);
    let unexplained = causes.is_empty() && change.verdicts.is_empty();
    for item in &now.result.items {
        let old = then.result.items.iter().find(|old| old.name == item.name);
        let before = old.map_or((None, &NO_REVIEW), |old| (old.manual.as_ref(), &old.review));
        let own = by_teacher(
            Some(&item.name),
            [before, (item.manual.as_ref(), &item.review)],
            is_new_code,
        );
        if own.is_empty() && unexplained && old.is_some_and(|old| old.score != item.score) {
            causes.push(Cause::Measured(&item.name));
        }
        causes.extend(own);
    }
    let reviews = [then, now].map(|it| (it.result.manual.as_ref(), &it.result.review));
    causes.extend(by_teacher(None, reviews, is_new_code));
}

static NO_REVIEW: Review = Review {
    code_hash: String::new(),
    remarks: Vec::new(),
    stale: Vec::new(),
    waits: false,
    deducted: 0.0,
};

/// What the teacher's rows about one item or whole did, given its manual mark and review before and after.
fn by_teacher<'a>(
    item: Option<&'a str>,
    [(old_mark, old), (mark, new)]: [(Option<&'a ManualMark>, &'a Review); 2],
    is_new_code: bool,
) -> Vec<Cause<'a>> {
    let stale =
        new.stale.iter().filter(|it| new.waits && it.moves_the_mark() && !old.stale.contains(it));
    let mut causes: Vec<Cause> = stale.map(|remark| Cause::Stale(item, remark)).collect();
    if causes.is_empty() {
        let reason = mark.map(|mark| &*mark.reason);
        causes.extend((old_mark != mark).then_some(Cause::Teacher { item, reason }));
        let same = old.penalties().eq(new.penalties()) && old.accepted().eq(new.accepted());
        causes.extend((!same).then_some(Cause::Remarks(item)));
    }
    if is_new_code {
        // A row that came with the new code was given to it.
        let (before, mut rows) = (old.rows(old_mark), new.rows(mark));
        rows.retain(|it| it.code_hash.is_empty() && before.contains(it));
        causes.extend(rows.into_iter().map(|remark| Cause::Unrecorded(item, remark)));
    }
    causes
}

/// Each problem that both have.
fn pairs<'a>(
    then: &'a SubmissionResult,
    now: &'a SubmissionResult,
) -> impl Iterator<Item = (&'a ProblemResult, &'a ProblemResult)> {
    now.problems
        .iter()
        .filter_map(|new| Some((then.problems.iter().find(|it| it.name == new.name)?, new)))
}

/// Whether the student's code differs. `None` if the results cannot tell.
fn code_changed(then: &ProblemResult, now: &ProblemResult) -> Option<bool> {
    match (then.program(), now.program()) {
        (Some(old), Some(new)) => match (&*old.code_hash, &*new.code_hash) {
            ("", "") => Some(old != new),
            ("", _) | (_, "") => (old.file != new.file).then_some(true),
            (old, new) => Some(old != new),
        },
        // The teacher chose one of the files that were there.
        (None, Some(_)) if then.is_undecided() && now.chosen_file.is_some() => Some(false),
        (old, new) => Some(old != new),
    }
}
