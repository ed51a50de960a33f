//! Notices a download whose rules cotejo lacks, before each of its entries is graded as a student.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::dates::{self, First};
use super::{Entry, Kind, is_header, is_number, read_folder, stem};
use crate::results::sheet::fold;

const SEPARATORS: [char; 3] = ['_', '-', ' '];
/// The words that come before the number of an attempt.
const ATTEMPT: &str = "attempt intento try submission entrega envio version v";
/// The longest date and time that is looked for in a name.
const MAX_DATE: usize = 48;

/// Why a class's entries may not be one for each student.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unknown {
    /// These two names have dates, and seem to be files or attempts of one student.
    Attempts(String, String),
    /// This source and this header seem to be one student's.
    Header(String, String),
    /// This folder holds a whole download.
    Nested(String),
    /// Most names have a date and a time, as this one does, but no two are clearly one student's.
    Dated(String),
    /// The names follow a scheme, by which this one and another may be one student's.
    RepeatedFiles(String),
}

impl Unknown {
    /// Whether grading each entry as a student would almost surely give wrong marks.
    pub fn spoils_marks(&self) -> bool {
        matches!(self, Self::Attempts(..) | Self::Header(..) | Self::Nested(_))
    }

    /// Whether the sign is in dates. The other signs are common among one team's own files.
    pub fn is_dated(&self) -> bool {
        matches!(self, Self::Attempts(..) | Self::Dated(_))
    }
}

/// What is odd about `entries`, those of a class that no site took.
pub fn unknown<E: Entry>(entries: &[E]) -> Option<Unknown> {
    let holds_class = |folder: &&E| {
        folder.kind() == Kind::Folder
            && read_folder(*folder, folder.children()).is_ok_and(|inside| {
                inside.students.iter().filter(|it| it.id.is_some() && !it.numbers_copies).count()
                    > 1
            })
    };
    if let Some(folder) = entries.iter().find(holds_class) {
        return Some(Unknown::Nested(folder.name().to_owned()));
    }
    let stamped: Vec<_> =
        entries.iter().filter_map(|it| Some((it.name(), stamp(it.name())?))).collect();
    let is_stamped = stamped.len() > 1 && stamped.len() * 2 >= entries.len();
    if is_stamped
        && let Some((one, other)) =
            same_but_for_time(&stamped).or_else(|| same_up_to_time(&stamped))
    {
        return Some(Unknown::Attempts(one.to_owned(), other.to_owned()));
    }
    let sources: Vec<_> =
        entries.iter().filter(|it| it.kind() == Kind::Source).map(E::name).collect();
    match loose_header(&sources) {
        Some((source, header)) => Some(Unknown::Header(source.to_owned(), header.to_owned())),
        None if is_stamped => Some(Unknown::Dated(stamped[0].0.to_owned())),
        None => {
            let work = entries.iter().filter(|it| it.kind() != Kind::Other);
            let work: Vec<_> = work.map(E::name).collect();
            (repeated_files(&sources).or_else(|| dashed(&sources)))
                .or_else(|| repeated_owner(&work, without_attempt))
                .or_else(|| repeated_owner(&work, before_upload_number))
                .map(|name| Unknown::RepeatedFiles(name.to_owned()))
        }
    }
}

/// Where a name has a date with a time.
fn stamp(name: &str) -> Option<Range<usize>> {
    let is_edge = |&at: &usize| {
        let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
        name.is_char_boundary(at)
            && is_word(name[..at].chars().next_back()) != is_word(name[at..].chars().next())
    };
    let is_time = |text: &str| {
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        let is_packed = digits.len() == 14 && text.len() <= 15;
        if is_packed {
            return jiff::civil::DateTime::strptime("%Y%m%d%H%M%S", digits).is_ok();
        }
        digits.contains("20")
            && text.ends_with(|c: char| c.is_ascii_digit() || c.eq_ignore_ascii_case(&'m'))
            && [First::Day, First::Month].iter().any(|&it| dates::parse(text, it).is_some())
    };
    let edges: Vec<_> = (0..=name.len().min(255)).filter(is_edge).collect();
    let mut starts = edges.iter().filter(|&&at| dates::can_start(&name[at..]));
    starts.find_map(|&start| {
        let mut ends = edges.iter().rev().filter(|&&end| end > start && end - start <= MAX_DATE);
        ends.find(|&&end| is_time(&name[start..end])).map(|&end| start..end)
    })
}

/// The first two names that have one key.
fn twins<'a, Key: Ord>(names: impl Iterator<Item = (Key, &'a str)>) -> Option<(&'a str, &'a str)> {
    let mut seen = BTreeMap::new();
    names.into_iter().find_map(|(key, name)| Some((seen.insert(key, name)?, name)))
}

/// Two attempts: `ana 2026-03-01 1015` and `ana 2026-03-02 0900`.
fn same_but_for_time<'a>(stamped: &[(&'a str, Range<usize>)]) -> Option<(&'a str, &'a str)> {
    let keys = stamped.iter().map(|(name, at)| ((&name[..at.start], &name[at.end..]), *name));
    let owners: BTreeSet<_> = keys.clone().map(|(key, _)| key).collect();
    // With only one such name, the time is all that tells students apart.
    twins(keys).filter(|_| owners.len() > 1)
}

/// Two files of one attempt: `ana 2026-03-01 1015 main.c` and `ana 2026-03-01 1015 notes.txt`.
fn same_up_to_time<'a>(stamped: &[(&'a str, Range<usize>)]) -> Option<(&'a str, &'a str)> {
    let owners: BTreeSet<_> = stamped.iter().map(|(name, at)| &name[..at.start]).collect();
    twins(stamped.iter().map(|(name, at)| (&name[..at.end], *name))).filter(|_| owners.len() > 1)
}

/// Each way to cut a name in two at a separator.
fn cuts(name: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    name.match_indices(SEPARATORS).map(|(at, _)| (&name[..at], &name[at + 1..]))
}

/// A header is nobody's whole work, so `ana_list.h` goes with `ana_main.cpp`.
fn loose_header<'a>(sources: &[&'a str]) -> Option<(&'a str, &'a str)> {
    let programs = sources.iter().copied().filter(|name| !is_header(name));
    let mut owners: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for name in programs.clone() {
        cuts(name).for_each(|(owner, _)| owners.entry(owner).or_default().push(name));
    }
    // What every program's name starts with is the assignment's name, and no student's.
    let count = programs.count();
    sources.iter().copied().filter(|name| is_header(name)).find_map(|header| {
        let own = cuts(header).rev().find_map(|(owner, _)| owners.get(owner))?;
        (own.len() * 2 <= count + 1).then_some((own[0], header))
    })
}

/// A name such as `ana_suma.py`, where several owners have one file and some owner has two such files.
fn repeated_files<'a>(sources: &[&'a str]) -> Option<&'a str> {
    let starts_with_letter = |(_, file): &(&str, &str)| file.starts_with(char::is_alphabetic);
    let ends =
        sources.iter().filter_map(|name| Some((cuts(name).rfind(starts_with_letter)?, *name)));
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    ends.clone().for_each(|((_, file), _)| *uses.entry(file).or_default() += 1);
    let shared = ends.filter(|((_, file), _)| uses[file] > 1);
    twins(shared.map(|((owner, _), name)| (owner, name))).map(|(name, _)| name)
}

/// A name such as `suma - Ana Pérez.py`, which shares one side with `util - Ana Pérez.py` and the other with
/// `suma - Bob B.py`. Either side may be the student.
fn dashed<'a>(sources: &[&'a str]) -> Option<&'a str> {
    let sides = sources.iter().filter_map(|name| Some((stem(name).rsplit_once(" - ")?, *name)));
    let mut uses: [BTreeMap<&str, usize>; 2] = Default::default();
    for ((left, right), _) in sides.clone() {
        *uses[0].entry(left).or_default() += 1;
        *uses[1].entry(right).or_default() += 1;
    }
    let mut shared = sides.filter(|((left, right), _)| uses[0][left] > 1 && uses[1][right] > 1);
    shared.next().map(|(_, name)| name)
}

/// A name whose `owner` is another's too, if most names have an owner and there are several.
fn repeated_owner<'a>(names: &[&'a str], owner: fn(&str) -> Option<String>) -> Option<&'a str> {
    let owned: Vec<_> = names.iter().filter_map(|name| Some((owner(name)?, *name))).collect();
    let is_scheme = owned.len() * 2 > names.len() && owned.iter().any(|it| it.0 != owned[0].0);
    twins(owned.into_iter()).filter(|_| is_scheme).map(|(name, _)| name)
}

/// What is left of `ana_attempt2.py` or `ana 2026-03-01.py` without the numbers that tell attempts apart.
fn without_attempt(name: &str) -> Option<String> {
    let (is_file, name) = (name.contains('.'), fold(name));
    let mut words: Vec<_> = dates::words(&name).collect();
    let is_date = |it: &[&str]| {
        it.iter().map(|word| word.len()).eq([4, 2, 2]) && it.iter().all(|word| is_number(word))
    };
    let is_counted = |it: &[&str]| ATTEMPT.split(' ').any(|word| word == it[0]) && is_number(it[1]);
    let date = words.windows(3).position(is_date).map(|at| at..at + 3);
    words.drain(date.or_else(|| words.windows(2).position(is_counted).map(|at| at..at + 2))?);
    // `entrega_1.zip` and `entrega_2.zip` name no student.
    (words.len() > usize::from(is_file)).then(|| words.join(" "))
}

/// `Pérez_Ana_101` for `Pérez_Ana_101_9001_suma.py`, where a site numbers each student and then each file.
fn before_upload_number(name: &str) -> Option<String> {
    let words: Vec<_> = name.split('_').collect();
    let is_id = |word: &&str| is_number(word) && word.len() >= 3;
    let at = words.windows(3).position(|it| it[..2].iter().all(is_id))?;
    Some(words[..=at].join("_"))
}
