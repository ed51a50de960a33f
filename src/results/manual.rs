//! Matches the teacher's marks to submissions, problems and items, and applies them.

use std::collections::{BTreeMap, HashMap};

use super::marks_file::{Amount, Entry};
use super::sheet::fold;
use super::{Level, ManualMark, ManualMarks, MarksError, Notice, Results, handed_back};

/// What a row marks, by position: a submission, perhaps one problem of it, perhaps one item of that.
type Target = (usize, Option<usize>, Option<usize>);

impl Results {
    /// Applies the teacher's marks and marks again. After an error no manual mark has changed.
    ///
    /// A blank mark takes back an earlier manual one. A run of part of the corpus passes over, with a warning,
    /// the marks of other problems and of whole submissions.
    pub fn apply(&mut self, marks: &ManualMarks) -> Result<(), MarksError> {
        self.mark();
        if !self.command.runs_cases() {
            return Ok(());
        }
        let submissions = Names::new("submission", self.submissions.iter().map(|s| &*s.name));
        let mut decided: BTreeMap<Target, (&Entry, Option<ManualMark>)> = BTreeMap::new();
        let mut passed_over = 0;
        for entry in &marks.entries {
            let at_line = |message| MarksError { line: entry.line, message };
            let submission = submissions.find(&entry.submission).map_err(at_line)?;
            if self.setup.partial && !self.covers(entry) {
                passed_over += usize::from(entry.amount.is_some());
                continue;
            }
            let target = self.target(submission, entry).map_err(at_line)?;
            let mark = self.manual_mark(target, entry).map_err(at_line)?;
            match decided.get(&target) {
                Some((earlier, Some(old))) if mark.as_ref().is_some_and(|new| new != old) => {
                    return Err(at_line(format!(
                        "line {} already gives this mark, as {:?}: keep one of the two",
                        earlier.line, earlier.written
                    )));
                }
                Some((_, Some(_))) => {}
                _ => _ = decided.insert(target, (entry, mark)),
            }
        }
        for ((submission, problem, item), (_, mark)) in decided {
            let submission = &mut self.submissions[submission];
            match (problem, item) {
                (Some(problem), Some(item)) => {
                    submission.problems[problem].items[item].manual = mark
                }
                (Some(problem), None) => submission.problems[problem].manual = mark,
                (None, _) => submission.manual = mark,
            }
        }
        let message = format!(
            "only part of the corpus was run, so your marks for other problems and for whole submissions were not applied ({passed_over})"
        );
        let warning = Notice { level: Level::Warning, file: None, line: None, message };
        self.add_notices((passed_over > 0).then_some(warning));
        self.mark();
        Ok(())
    }

    /// Takes the manual marks and the notices of `marked`, which has the same problems and at least these submissions.
    pub fn adopt_marks(&mut self, marked: Results) {
        self.add_notices(marked.notices);
        let mut given: HashMap<_, _> =
            marked.submissions.into_iter().map(|it| (it.name.clone(), it)).collect();
        for ours in &mut self.submissions {
            let Some(theirs) = given.remove(&ours.name) else { continue };
            ours.manual = theirs.manual;
            for (ours, theirs) in ours.problems.iter_mut().zip(theirs.problems) {
                // Marking keeps only the manual part of an item.
                (ours.manual, ours.items) = (theirs.manual, theirs.items);
            }
        }
        self.mark();
    }

    /// Whether the row is for a problem that these results have.
    fn covers(&self, entry: &Entry) -> bool {
        let names = Names::new("problem", self.problems.iter().map(|p| &*p.name));
        if entry.problem.is_empty() {
            !entry.item.is_empty()
        } else {
            !names.like(&entry.problem).is_empty()
        }
    }

    fn target(&self, submission: usize, entry: &Entry) -> Result<Target, String> {
        let problem = match (&*entry.problem, &*entry.item) {
            ("", "") => return Ok((submission, None, None)),
            ("", _) if self.problems.len() == 1 => 0,
            ("", item) => return Err(format!("the item {item:?} needs its problem")),
            (name, _) => {
                Names::new("problem", self.problems.iter().map(|p| &*p.name)).find(name)?
            }
        };
        let items =
            Names::new("item", self.problems[problem].rubric.items.iter().map(|i| &*i.name));
        let item = (!entry.item.is_empty()).then(|| items.find(&entry.item)).transpose()?;
        Ok((submission, Some(problem), item))
    }

    fn manual_mark(&self, target: Target, entry: &Entry) -> Result<Option<ManualMark>, String> {
        let submission = &self.submissions[target.0];
        let with_extra = |index: usize| {
            let problem = &submission.problems[index];
            problem.items.iter().map(|item| item.max_score).sum::<f64>().max(problem.max_score)
        };
        let (worth, most) = match target {
            (_, Some(problem), Some(item)) => {
                let worth = submission.problems[problem].items[item].max_score;
                (worth, worth)
            }
            (_, Some(problem), None) => {
                (submission.problems[problem].max_score, with_extra(problem))
            }
            _ => (submission.max_score, (0..submission.problems.len()).map(with_extra).sum()),
        };
        let written = &entry.written;
        let score = match entry.amount {
            None => return Ok(None),
            Some(Amount::Percent(percent)) => worth * percent / 100.0,
            Some(Amount::Points(points)) => {
                let grouped =
                    written.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3);
                if grouped && points >= 1.0 && points * 1000.0 <= most {
                    return Err(format!(
                        "{written:?} may have decimals or thousands: write it without one of them"
                    ));
                }
                // A third of 10 is shown as 3.33, and a teacher who types that means all of it.
                if points == handed_back(worth, worth) { worth } else { points }
            }
        };
        if score > most + 0.005 {
            return Err(format!(
                "{written:?} is more than the maximum, {} points",
                handed_back(most, most)
            ));
        }
        Ok(Some(ManualMark { score: score.min(most), reason: entry.reason.clone() }))
    }
}

/// Finds a name as a person typed it, or as a spreadsheet changed it.
struct Names<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    loose: HashMap<String, Vec<usize>>,
}

/// Spreadsheets drop the zeros of `007`.
fn loosely(name: &str) -> String {
    name.parse::<u64>().map_or_else(|_| fold(name), |number| number.to_string())
}

impl<'a> Names<'a> {
    fn new(what: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<&str> = names.collect();
        let mut loose: HashMap<_, Vec<_>> = HashMap::new();
        names
            .iter()
            .enumerate()
            .for_each(|(at, name)| loose.entry(loosely(name)).or_default().push(at));
        Self { what, names, loose }
    }

    fn like(&self, name: &str) -> &[usize] {
        self.loose.get(&loosely(name)).map_or(&[], Vec::as_slice)
    }

    fn find(&self, name: &str) -> Result<usize, String> {
        let what = self.what;
        let like = self.like(name);
        let exact = like.iter().find(|&&at| self.names[at] == name);
        match (exact, like) {
            (Some(&at), _) | (None, &[at]) => Ok(at),
            (None, &[first, second, ..]) => Err(format!(
                "the {what} {name:?} may be {:?} or {:?}: write it exactly",
                self.names[first], self.names[second]
            )),
            (None, []) => {
                let nearest = crate::text::nearest(name, self.names.iter().copied());
                let advice = nearest.map_or(String::new(), |it| format!("; the nearest is {it:?}"));
                Err(format!("there is no {what} {name:?}{advice}"))
            }
        }
    }
}
