//! What needs the teacher, with a link from each entry to its evidence.

use super::Card;
use crate::report::findings;
use crate::report::locale::Locale;
use crate::report::words::Matter;
use crate::results::{Attention, Results, Topic};

/// A [`Matter`], with entries that link.
pub(super) struct Linked<'a> {
    pub matter: Matter<'a>,
    pub entries: Vec<Entry<'a>>,
}

impl Linked<'_> {
    /// Whether the entries are bare names, which fit in one paragraph.
    pub(super) fn only_names(&self) -> bool {
        self.entries.iter().all(|entry| entry.detail.is_empty())
    }
}

pub(super) struct Entry<'a> {
    pub name: &'a str,
    /// Empty if there is nothing to open.
    pub link: String,
    pub detail: String,
}

/// The address of one submission on the desk, on a problem and at a case if they are given.
pub(super) fn link(name: &str, problem: Option<&str>, case: Option<&str>) -> String {
    let mut link = String::from("#");
    for (key, value) in [("team=", Some(name)), ("&problem=", problem), ("&case=", case)] {
        let Some(value) = value else { continue };
        link += key;
        for byte in value.bytes() {
            match byte.is_ascii_alphanumeric() || b"-_./".contains(&byte) {
                true => link.push(byte.into()),
                false => link += &format!("%{byte:02X}"),
            }
        }
    }
    link
}

/// The problem that has `case`.
pub(super) fn problem_of<'a>(results: &'a Results, case: &str) -> Option<&'a str> {
    let mut problems = results.problems.iter();
    problems.find(|info| info.cases.iter().any(|it| *it.name == *case)).map(|info| &*info.name)
}

pub(super) fn matters(results: &Results, l: Locale) -> Vec<Linked<'_>> {
    // The matters about submissions come first, in the order of `attention`.
    let attention = results.attention();
    let matters = l.matters(results).into_iter().enumerate();
    let matters = matters.map(|(at, matter)| match attention.get(at) {
        Some(attention) => linked(results, attention, matter, l),
        None => of_others(results, matter),
    });
    let mut all: Vec<Linked> = matters.collect();
    let blocking = all.iter().take_while(|it| it.matter.blocking).count();
    all.splice(blocking..blocking, with_findings(results, l));
    all.extend(results.failing_alike().into_iter().map(|(problem, names)| {
        let entry = |name| Entry { name, link: link(name, Some(problem), None), detail: "".into() };
        plain(l.alike(problem, names.len()), names.into_iter().map(entry).collect())
    }));
    all
}

fn linked<'a>(
    results: &'a Results,
    attention: &Attention<'a>,
    mut matter: Matter<'a>,
    l: Locale,
) -> Linked<'a> {
    let case = if let Topic::HardCase { case, .. } = attention.topic { Some(case) } else { None };
    let of_case = case.and_then(|case| problem_of(results, case));
    let entries = attention.concerned.iter().map(|who| {
        let (name, problem) = (&*who.submission.name, who.problem.map(|it| &*it.name));
        let mut detail = l.detail(attention.topic, who);
        if detail.is_empty() && !matches!(attention.topic, Topic::Pending { .. }) {
            detail.extend(problem);
        }
        Entry { name, link: link(name, problem.or(of_case), case), detail }
    });
    if matches!(attention.topic, Topic::Ambiguous | Topic::Misnamed) {
        // The advice is about the marks file, and here a click chooses the file.
        matter.message = "";
    }
    Linked { matter, entries: entries.collect() }
}

/// A matter about cases, or one with a page of its own.
fn of_others<'a>(results: &Results, matter: Matter<'a>) -> Linked<'a> {
    let entries = matter.entries.iter().cloned().map(|(name, detail)| {
        let is_team = results.submissions.iter().any(|it| it.name == name);
        let link = match matter.link {
            Some((page, _)) => page.to_owned(),
            None if is_team => link(name, None, None),
            None => String::new(),
        };
        Entry { name, link, detail }
    });
    Linked { entries: entries.collect(), matter }
}

/// The programs in which searches and measurements found what the cases do not show.
fn with_findings(results: &Results, l: Locale) -> Option<Linked<'_>> {
    let entries = results.submissions.iter().flat_map(|submission| {
        let found = submission.problems.iter().filter(|it| it.has_finding());
        found.map(|problem| Entry {
            name: &submission.name,
            link: link(&submission.name, Some(&problem.name), None),
            detail: format!("{}: {}", problem.name, l.finding_cell(problem)),
        })
    });
    let entries: Vec<Entry> = entries.collect();
    let title = tr!(
        l,
        "Faults that the cases do not show ({})",
        "Fallos que los casos no muestran ({})",
        entries.len()
    );
    (!entries.is_empty()).then(|| plain(title, entries))
}

fn plain(title: String, entries: Vec<Entry<'_>>) -> Linked<'_> {
    let matter = Matter { title, blocking: false, message: "", link: None, entries: Vec::new() };
    Linked { matter, entries }
}

/// Each distinct failing input, slow program and dispute of the class.
pub(super) fn findings(results: &Results, l: Locale) -> Vec<Card<'_>> {
    let sections = findings::of_class(results, l).into_iter();
    sections.map(|section| Card { l, section, open: false }).collect()
}
