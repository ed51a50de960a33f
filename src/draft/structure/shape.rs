//! What the lines of one row have in common: fixed fields, a list, keywords or free text.

use super::outline::{Count, Place, Reading};
use crate::draft::lines::{Line, decimals};

/// A row of more words than this is a list.
const MAX_FIELDS: usize = 14;
const MAX_KEYWORDS: usize = 24;
/// Words that end a list.
const SENTINELS: [&str; 9] = ["0", "-1", "#", "*", ".", "$", "END", "FIN", "fin"];

/// The cost of a shape that fits only because it says almost nothing.
const LOOSE: u32 = 45;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::draft) enum Shape<'a> {
    Plain(Words<'a>),
    /// The first word says what follows. It is counted among the `fields`.
    Keywords(Vec<(&'a str, Words<'a>)>),
    Text,
}

/// Some fields, and perhaps a list after them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::draft) struct Words<'a> {
    pub fields: usize,
    pub list: Option<List<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::draft) enum List<'a> {
    Counted(Count),
    Until(&'a str),
    ToTheEnd,
}

/// The lines that a row has read, and the numbers that could be the length of a list in it.
pub(super) struct Row<'r, 'a> {
    pub step: usize,
    pub lines: &'r [Line<'a>],
    pub reading: &'r Reading,
    pub counts: &'r [Place],
    pub is_repeated: bool,
}

impl<'a> Row<'_, 'a> {
    /// The shape of the lines at `seen`, with its cost. `None` if they have nothing in common.
    pub fn shape(&self, seen: &[usize]) -> Option<(Shape<'a>, u32)> {
        // A list with no count would swallow the lines of operations too.
        let plain = self.words(seen, 0).map(|(words, cost)| {
            (Shape::Plain(words), cost + if words.list == Some(List::ToTheEnd) { 8 } else { 0 })
        });
        let text = self.is_text(seen).then_some((Shape::Text, 30));
        let keywords = self.keywords(seen, plain.as_ref().is_some_and(|plain| plain.1 == 0));
        [keywords, plain, text].into_iter().flatten().min_by_key(|(_, cost)| *cost)
    }

    /// The first `skip` words are known to be fields.
    fn words(&self, seen: &[usize], skip: usize) -> Option<(Words<'a>, u32)> {
        let kinds = Kinds::of(self.each(seen), 0);
        let (narrowest, widest) = (kinds.narrowest, kinds.widest);
        let mixed = if kinds.is_mixed() { LOOSE } else { 0 };
        let list = |fields, list, cost| Some((Words { fields, list: Some(list) }, cost));
        let before_list = kinds.before_list().max(skip);
        // Three numbers in each of three rows are more often three fields than a square.
        let may_be_list = narrowest < widest || widest > if self.is_repeated { 6 } else { 2 };
        if may_be_list
            && let Some((fields, count, cost)) = self.length(seen, before_list..=narrowest)
        {
            return list(fields, List::Counted(count), 2 + cost / 2 + mixed / 4);
        }
        if narrowest == widest && widest <= MAX_FIELDS {
            return Some((Words { fields: widest, list: None }, mixed));
        }
        if narrowest == widest {
            let fixed = List::Counted(Count::Fixed(widest - before_list));
            return list(before_list, fixed, 8 + mixed).filter(|_| before_list <= MAX_FIELDS);
        }
        let end = self.lines[seen[0]].last();
        let ends_there = |line: Line| line.last() == end && line.width as usize > skip;
        if SENTINELS.contains(&end) && self.each(seen).all(ends_there) {
            let kinds = Kinds::of(self.each(seen), 1);
            let fields =
                self.fields_before(seen, kinds.before_list().max(skip), kinds.narrowest, 1);
            let is_first = |line: Line| {
                line.words().skip(fields).position(|word| word == end).map(|at| at + fields + 1)
                    == Some(line.width as usize)
            };
            if !kinds.is_mixed() && fields <= kinds.narrowest && self.each(seen).all(is_first) {
                return list(fields, List::Until(end), 6);
            }
        }
        // A few odd lines among many are mistakes, or belong to another row.
        let with_width =
            |width| self.each(seen).filter(|line| line.width as usize == width).count();
        let others = seen.len() - with_width(self.lines[seen[seen.len() / 2]].width as usize);
        if kinds.is_mixed() || before_list > narrowest || others * 20 < seen.len() {
            return None;
        }
        let is_words = kinds.non_numbers >> (widest - 1).min(31) & 1 == 1;
        let cost = if is_words && before_list > skip { 12 } else { LOOSE };
        list(self.fields_before(seen, before_list, narrowest, 0), List::ToTheEnd, cost)
    }

    /// A number of fields, and a count that gives the length of the rest in every line.
    fn length(
        &self,
        seen: &[usize],
        fields: std::ops::RangeInclusive<usize>,
    ) -> Option<(usize, Count, u32)> {
        let candidates = fields.take(4).flat_map(|fields| {
            let own = (0..fields).rev().map(|word| Place { row: self.step, word });
            let places: Vec<_> = own.chain(self.counts.iter().copied()).collect();
            let counts = Count::candidates(&places).into_iter();
            counts.map(move |(count, cost)| (fields, count, cost + 2 * fields as u32))
        });
        let mut candidates: Vec<_> = candidates.collect();
        candidates.sort_by_key(|&(.., cost)| cost);
        let varies = self.each(seen).any(|line| line.width != self.lines[seen[0]].width);
        candidates.into_iter().find(|&(fields, count, cost)| {
            (varies || cost == 0)
                && seen.iter().all(|&at| {
                    count.value(|place| self.reading.number(self.lines, place, at))
                        == Some(self.lines[at].width as usize - fields)
                })
        })
    }

    /// How many words are fields, of the first `most` that every line has: up to the last that is unlike the list.
    fn fields_before(&self, seen: &[usize], least: usize, most: usize, ending: usize) -> usize {
        let most = most.min(MAX_FIELDS);
        let seen = &seen[..seen.len().min(2000)];
        let column = |word| self.each(seen).filter_map(move |line| line.integer(word));
        let listed = self.each(seen).flat_map(|line| {
            line.words().take(line.width as usize - ending).skip(most).take(50).flat_map(str::parse)
        });
        let (low, high) = listed.fold((i64::MAX, i64::MIN), |(l, h), n| (l.min(n), h.max(n)));
        let is_unlike = |&word: &usize| {
            let numbers: Vec<_> = column(word).collect();
            let rises = numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1]));
            let outside = numbers.iter().filter(|n| !(low..=high).contains(n));
            rises.count() * 2 > numbers.len() || outside.count() * 4 > numbers.len()
        };
        // Words that differ in kind come before a list of numbers in a record, such as `id name city`. The number
        // after them is more often one more field than the list's first item, and a field is the safer guess.
        let record =
            if least > 1 && least < most && column(least).next().is_some() { 1 } else { 0 };
        (least..most).rfind(is_unlike).map_or(least + record, |word| word + 1)
    }

    /// `is_uniform` tells that the lines fit one shape, so that keywords need more to be believed.
    fn keywords(&self, seen: &[usize], is_uniform: bool) -> Option<(Shape<'a>, u32)> {
        let mut groups: Vec<(&str, Vec<usize>)> = Vec::new();
        for &at in seen {
            let first = self.lines[at].first();
            match groups.iter().position(|(keyword, _)| *keyword == first) {
                Some(group) => groups[group].1.push(at),
                None if groups.len() == MAX_KEYWORDS => return None,
                None => groups.push((first, vec![at])),
            }
        }
        let numbers = groups.iter().filter(|(keyword, _)| decimals(keyword).is_some()).count();
        let are_codes = numbers == groups.len() && groups.iter().all(|(code, _)| code.len() == 1);
        let lines_for_each = seen.len() as f64 / groups.len() as f64;
        let is_believable = match (numbers, is_uniform) {
            (0, false) => lines_for_each >= 1.5,
            (0, true) => {
                lines_for_each >= 4.0 && groups.len() <= 6 && self.lines[seen[0]].width > 1
            }
            (_, false) => are_codes && lines_for_each >= 2.5,
            (_, true) => false,
        };
        if groups.len() < 2 || !is_believable || (!self.is_repeated && (is_uniform || are_codes)) {
            return None;
        }
        let mut branches = Vec::new();
        let mut cost = if is_uniform {
            0
        } else if are_codes {
            16
        } else {
            6
        };
        for (keyword, seen) in &groups {
            let (words, more) = self.words(seen, 1)?;
            cost += more;
            branches.push((*keyword, words));
        }
        if are_codes {
            branches.sort_by_key(|(code, _)| *code);
        }
        Some((Shape::Keywords(branches), cost))
    }

    /// Nearly every word is made of letters, and nearly every line has some.
    fn is_text(&self, seen: &[usize]) -> bool {
        let (mut words, mut of_letters, mut bare_lines) = (0, 0, 0);
        for line in self.each(seen) {
            let has_letters = |word: &&str| word.chars().any(char::is_alphabetic);
            words += line.words().take(50).count();
            of_letters += line.words().take(50).filter(has_letters).count();
            bare_lines += usize::from(line.non_numbers == 0);
        }
        of_letters * 10 >= words * 8 && bare_lines * 50 <= seen.len()
    }

    fn each(&self, seen: &[usize]) -> impl Iterator<Item = Line<'a>> {
        seen.iter().map(|&at| self.lines[at])
    }
}

/// Where some lines have numbers and where other words, as bits like those of [`Line::non_numbers`].
struct Kinds {
    numbers: u32,
    non_numbers: u32,
    narrowest: usize,
    widest: usize,
}

impl Kinds {
    /// The last `ending` words of each line are left out.
    fn of<'a>(lines: impl Iterator<Item = Line<'a>>, ending: u32) -> Self {
        let mut kinds = Self { numbers: 0, non_numbers: 0, narrowest: usize::MAX, widest: 0 };
        for line in lines {
            let width = line.width - ending;
            let present = u32::MAX.checked_shr(32 - width.min(32)).unwrap_or(0);
            kinds.numbers |= !line.non_numbers & present;
            kinds.non_numbers |= line.non_numbers & present;
            kinds.narrowest = kinds.narrowest.min(width as usize);
            kinds.widest = kinds.widest.max(width as usize);
        }
        kinds
    }

    fn is_mixed(&self) -> bool {
        self.numbers & self.non_numbers != 0
    }

    /// How many words come before the last stretch of words of one kind.
    fn before_list(&self) -> usize {
        if self.widest == 0 || self.is_mixed() {
            return 0;
        }
        let ends_in_words = self.non_numbers >> (self.widest - 1).min(31) & 1 == 1;
        let others = if ends_in_words { self.numbers } else { self.non_numbers };
        32 - others.leading_zeros() as usize
    }
}
