//! Matches the rows of marks files to submissions, members, problems and items, and finds the rows that disagree.

use std::collections::{BTreeMap, HashMap};

use super::marks_file::{Entry, Place};
use super::names::Names;
use super::roster::Teams;
use super::target::{Course, Target};
use super::{Effect, ManualMarks, MarksError, ProblemInfo, Remark};

/// What the marks files decide, checked against the names of a class and the rubrics. It needs no verdicts, so that a
/// mistake in a file shows before any work is done.
#[derive(Debug, Default)]
pub struct Decisions {
    pub(super) by_submission: HashMap<String, SubmissionDecisions>,
    /// `None` if no roster was given.
    pub(super) teams: Option<Teams>,
    /// How many marks are for parts of the corpus that are not in play.
    pub(super) passed_over: usize,
}

/// The decisions on one submission.
#[derive(Debug, Default)]
pub(super) struct SubmissionDecisions {
    /// By the member that they are for, if any, and their target.
    pub rows: BTreeMap<(Option<String>, Target), TargetRows>,
    /// The file to judge, by the problem's index.
    pub files: BTreeMap<usize, Entry>,
}

/// The rows about one target.
#[derive(Debug, Default)]
pub(super) struct TargetRows {
    pub given: Vec<Given>,
    /// Whether a row has a blank mark.
    pub has_blank: bool,
}

/// A remark, and the row that made it.
#[derive(Debug)]
pub(super) struct Given {
    pub remark: Remark,
    place: Place,
    written: String,
    /// The rows that say the same again.
    repeated_at: Vec<Place>,
}

impl TargetRows {
    /// Assistants' files start from the same rows. If one rewords a penalty, adding up both would charge it twice.
    fn refuse_reworded_penalties(&self) -> Result<(), MarksError> {
        let penalties: Vec<_> =
            self.given.iter().filter(|it| matches!(it.remark.effect, Effect::Penalty(_))).collect();
        for (at, new) in penalties.iter().enumerate() {
            let may_be_it = |old: &&&Given| {
                let (a, b) = (&old.remark, &new.remark);
                (&a.effect, &a.at, &a.code_hash) == (&b.effect, &b.at, &b.code_hash)
                    && !old.places().any(|one| new.places().any(|other| one.file == other.file))
            };
            if let Some(old) = penalties[..at].iter().find(may_be_it) {
                return Err(new.place.error(format!(
                    "{} gives the same penalty with another reason: delete one, or put both in one file to charge both",
                    old.place.seen_from(&new.place)
                )));
            }
        }
        Ok(())
    }
}

impl Given {
    fn places(&self) -> impl Iterator<Item = &Place> {
        std::iter::once(&self.place).chain(&self.repeated_at)
    }

    /// Whether this repeats `earlier`, which is about the same `target`. It is an error if only one can hold.
    pub fn repeats(&self, earlier: &Self, target: Target) -> Result<bool, MarksError> {
        let (new, old) = (&self.remark, &earlier.remark);
        let same_words = (&new.reason, &new.at) == (&old.reason, &old.at);
        let (what, is_same) = match (&new.effect, &old.effect) {
            // A written file has six decimals.
            (Effect::Mark(new), Effect::Mark(old)) => ("mark", (new - old).abs() < 1e-6),
            // Penalties for different faults add up.
            (Effect::Penalty(new), Effect::Penalty(old))
                if same_words || target == Target::Late =>
            {
                ("penalty", new == old)
            }
            (new, old) => return Ok(new == old && same_words),
        };
        if is_same && same_words {
            return Ok(true);
        }
        Err(self.place.error(format!(
            "{} already gives this {what}, as {:?}{}: keep one of the two",
            earlier.place.seen_from(&self.place),
            earlier.written,
            if is_same { " with another reason" } else { "" }
        )))
    }
}

impl ManualMarks {
    /// Finds what each row is about. With `partial`, the rows for other problems and for whole submissions are
    /// passed over.
    pub fn resolve(
        &self,
        submissions: &[&str],
        problems: &[ProblemInfo],
        partial: bool,
    ) -> Result<Decisions, MarksError> {
        self.resolve_for(submissions, &Teams::default(), problems, partial)
    }

    /// As [`Self::resolve`]. The `known` teams serve if there is no roster.
    pub(super) fn resolve_for(
        &self,
        submissions: &[&str],
        known: &Teams,
        problems: &[ProblemInfo],
        partial: bool,
    ) -> Result<Decisions, MarksError> {
        let teams = self.roster.as_ref().map(|roster| roster.teams(submissions)).transpose()?;
        let class = Class::new(submissions, teams.as_ref().unwrap_or(known));
        let course = Course::new(problems);
        let mut decisions = Decisions::default();
        for entry in &self.entries {
            let (name, member) = class.owner(entry).map_err(|why| entry.place.error(why))?;
            if partial && !course.covers(entry) {
                decisions.passed_over += usize::from(entry.amount.is_some());
                continue;
            }
            let decided = decisions.by_submission.entry(name.to_owned()).or_default();
            decided.add(entry, member, &course)?;
        }
        for name in submissions {
            let mut rows =
                decisions.by_submission.get(*name).into_iter().flat_map(|it| it.rows.values());
            rows.try_for_each(TargetRows::refuse_reworded_penalties)?;
        }
        Ok(Decisions { teams, ..decisions })
    }
}

impl SubmissionDecisions {
    fn add(
        &mut self,
        entry: &Entry,
        member: Option<&str>,
        course: &Course<'_>,
    ) -> Result<(), MarksError> {
        let fault = |message| entry.place.error(message);
        if !entry.file.is_empty() {
            if member.is_some() {
                return Err(fault(
                    "a file is chosen for the whole team, not for one member".to_owned(),
                ));
            }
            let what = format!("the file {:?}", entry.file);
            let problem = course.problem(&entry.problem, &what).map_err(fault)?;
            let Entry { place, file, .. } =
                self.files.entry(problem).or_insert_with(|| entry.clone());
            if *file != entry.file {
                let place = place.seen_from(&entry.place);
                return Err(fault(format!(
                    "{place} already chooses {file:?}: keep one of the two"
                )));
            }
        }
        for (target, remark) in course.read(entry).map_err(fault)? {
            let rows = self.rows.entry((member.map(str::to_owned), target)).or_default();
            let Some(mut remark) = remark else {
                rows.has_blank = true;
                continue;
            };
            if target == Target::Late {
                remark.code_hash.clear();
            }
            let new = Given {
                remark,
                place: entry.place.clone(),
                written: entry.written.clone(),
                repeated_at: Vec::new(),
            };
            if rows.given.len() == MAX_ROWS {
                return Err(fault(format!("more than {MAX_ROWS} rows are about the same thing")));
            }
            // Rows about other code are compared once the code is known.
            let mut is_repeat = false;
            for old in
                rows.given.iter_mut().filter(|old| old.remark.code_hash == new.remark.code_hash)
            {
                if new.repeats(old, target)? {
                    is_repeat = true;
                    old.repeated_at.push(new.place.clone());
                }
            }
            rows.given.extend((!is_repeat).then_some(new));
        }
        Ok(())
    }
}

/// The most rows about one submission's problem or item. Each is compared with all the others.
const MAX_ROWS: usize = 1000;

impl Decisions {
    /// The file that the teacher chose as this submission's program for the problem at `index`.
    pub fn file(&self, submission: &str, index: usize) -> Option<&str> {
        Some(&self.by_submission.get(submission)?.files.get(&index)?.file)
    }
}

/// The submissions and the students, as a row names them.
struct Class<'a> {
    submissions: &'a [&'a str],
    submission_names: Names<'a>,
    teams: &'a Teams,
    /// Each student who has a submission, after that submission's name.
    students: Vec<(&'a str, &'a str)>,
    student_names: Names<'a>,
}

impl<'a> Class<'a> {
    fn new(submissions: &'a [&'a str], teams: &'a Teams) -> Self {
        let members = |team: &&'a str| {
            let team = *team;
            teams.members.get(team).into_iter().flatten().map(move |it| (team, it.as_str()))
        };
        let students: Vec<_> = submissions.iter().flat_map(members).collect();
        let absent = teams.absent.iter().map(|it| it.student.as_str());
        Self {
            submissions,
            submission_names: Names::new("submission", submissions.iter().copied()),
            teams,
            student_names: Names::new("student", students.iter().map(|it| it.1).chain(absent)),
            students,
        }
    }

    /// The row's submission, and the one member that it is for.
    fn owner(&self, entry: &Entry) -> Result<(&'a str, Option<&'a str>), String> {
        let (team, mut member) = match self.submission_names.find(&entry.submission) {
            Ok(at) => (self.submissions[at], None),
            Err(why) => match self.student_names.find_reworded(&entry.submission)? {
                Some(at) => self.student(at, &entry.submission).map(|it| (it.0, Some(it.1)))?,
                None => return Err(why),
            },
        };
        if !entry.only_for.is_empty() {
            let name = &entry.only_for;
            if self.students.is_empty() {
                return Err(format!("a row only for {name:?} needs --roster"));
            }
            let found = self.student_names.find_reworded(name)?;
            let at = found.map_or_else(|| self.student_names.find(name), Ok)?;
            let (own, student) = self.student(at, name)?;
            if own != team {
                return Err(format!("{student:?} is in {own:?}, not in {team:?}"));
            }
            member = Some(student);
        }
        // A student who works alone has nobody to keep a mark from.
        Ok((team, member.filter(|_| self.teams.members[team].len() > 1)))
    }

    fn student(&self, at: usize, name: &str) -> Result<(&'a str, &'a str), String> {
        self.students.get(at).copied().ok_or_else(|| {
            format!(
                "{name:?} handed in nothing: to give a mark, add a folder of that name to the class"
            )
        })
    }
}
