//! Patterns for words: regular expressions whose lengths may be formulas, which is why no library serves.

use std::collections::BTreeSet;

use super::formula::{Formula, Number};

/// The characters allowed at one place.
#[derive(Debug)]
pub(super) struct Class {
    ranges: Vec<(char, char)>,
    negated: bool,
    ascii: [bool; 128],
    /// Those that the generator uses, in order. Never empty.
    pub letters: Vec<char>,
    /// It names the space, so generated text has some.
    pub spaced: bool,
}

impl Class {
    /// `None` if it allows nothing that could be generated.
    pub fn new(ranges: Vec<(char, char)>, negated: bool) -> Option<Self> {
        let listed = |c: char| ranges.iter().any(|&(first, last)| (first..=last).contains(&c));
        let ascii: [bool; 128] = std::array::from_fn(|code| listed(code as u8 as char) != negated);
        let allowed = |test: fn(&char) -> bool| -> Vec<char> {
            ('!'..='~').filter(|c| ascii[*c as usize] && test(c)).collect()
        };
        let others =
            ranges.iter().filter(|_| !negated).flat_map(|&(first, last)| (first..=last).take(64));
        let letters = [
            if negated { allowed(char::is_ascii_alphabetic) } else { Vec::new() },
            allowed(|_| true),
            others.filter(|c| !c.is_control()).collect::<BTreeSet<_>>().into_iter().collect(),
        ];
        let letters = letters.into_iter().find(|letters| !letters.is_empty())?;
        Some(Self { spaced: !negated && listed(' '), ranges, negated, ascii, letters })
    }

    #[inline]
    fn allows(&self, c: char) -> bool {
        match self.ascii.get(c as usize) {
            Some(allowed) => *allowed,
            None => {
                self.ranges.iter().any(|&(first, last)| (first..=last).contains(&c)) != self.negated
            }
        }
    }
}

#[derive(Debug)]
pub(super) enum Pattern {
    Class(Box<Class>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    /// From the least to the most times.
    Repeat(Box<Pattern>, [Formula; 2]),
}

type Evaluate<'a> = &'a dyn Fn(&Formula) -> Number;

impl Pattern {
    /// Its class and lengths, if it is one class repeated.
    pub fn run(&self) -> Option<(&Class, &[Formula; 2])> {
        match self {
            Self::Repeat(inner, times) => match &**inner {
                Self::Class(class) => Some((class, times)),
                _ => None,
            },
            _ => None,
        }
    }

    /// A short word that fits, if the lengths are plain numbers.
    pub fn simplest(&self) -> String {
        match self {
            Self::Class(class) => class.letters[0].into(),
            Self::Sequence(parts) => parts.iter().map(Self::simplest).collect(),
            Self::Either(parts) => {
                parts.iter().map(Self::simplest).min_by_key(String::len).unwrap_or_default()
            }
            Self::Repeat(inner, [Formula::Constant(least @ 0..=100), _]) => {
                inner.simplest().repeat(*least as usize)
            }
            Self::Repeat(inner, _) => inner.simplest(),
        }
    }

    pub fn allows_spaces(&self) -> bool {
        match self {
            Self::Class(class) => class.allows(' '),
            Self::Sequence(parts) | Self::Either(parts) => parts.iter().any(Self::allows_spaces),
            Self::Repeat(inner, _) => inner.allows_spaces(),
        }
    }

    pub fn any_length(&self, test: &impl Fn(&Formula) -> bool) -> bool {
        match self {
            Self::Class(_) => false,
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().any(|part| part.any_length(test))
            }
            Self::Repeat(inner, times) => {
                times.iter().any(|each| each.any(test)) || inner.any_length(test)
            }
        }
    }

    #[inline]
    pub fn matches(&self, word: &str, evaluate: Evaluate<'_>) -> bool {
        self.greedy(word, 0, evaluate) == Some(word.len())
            || self.run().is_none()
                && self.ends(word, BTreeSet::from([0]), evaluate).contains(&word.len())
    }

    /// Where one match from `at` ends, found with no second thoughts and no memory. It settles nearly every valid word.
    fn greedy(&self, word: &str, mut at: usize, evaluate: Evaluate<'_>) -> Option<usize> {
        if let Some((class, [least, most])) = self.run() {
            let most = evaluate(most).clamp(0, word.len() as Number) as usize;
            let taken = word[at..].chars().take(most).take_while(|c| class.allows(*c));
            let (times, end) =
                taken.fold((0_u64, at), |(times, end), c| (times + 1, end + c.len_utf8()));
            return (Number::from(times) >= evaluate(least)).then_some(end);
        }
        match self {
            Self::Class(class) => {
                word[at..].chars().next().filter(|c| class.allows(*c)).map(|c| at + c.len_utf8())
            }
            Self::Sequence(parts) => {
                parts.iter().try_fold(at, |at, part| part.greedy(word, at, evaluate))
            }
            Self::Either(parts) => parts.iter().find_map(|part| part.greedy(word, at, evaluate)),
            Self::Repeat(inner, [least, most]) => {
                let (mut times, most) = (0, evaluate(most));
                while times < most
                    && let Some(end) = inner.greedy(word, at, evaluate).filter(|end| *end > at)
                {
                    (times, at) = (times + 1, end);
                }
                (times >= evaluate(least)).then_some(at)
            }
        }
    }

    /// Every place at which a match from one of `starts` can end. Unlike backtracking, it never takes exponential time in the word.
    fn ends(&self, word: &str, starts: BTreeSet<usize>, evaluate: Evaluate<'_>) -> BTreeSet<usize> {
        match self {
            _ if starts.is_empty() => starts,
            Self::Class(_) => {
                starts.into_iter().filter_map(|at| self.greedy(word, at, evaluate)).collect()
            }
            Self::Sequence(parts) => {
                parts.iter().fold(starts, |starts, part| part.ends(word, starts, evaluate))
            }
            Self::Either(parts) => {
                parts.iter().flat_map(|part| part.ends(word, starts.clone(), evaluate)).collect()
            }
            Self::Repeat(inner, [least, most]) => {
                let (least, most) = (evaluate(least).max(0), evaluate(most));
                if least > most {
                    return BTreeSet::new();
                }
                let mut latest = starts;
                for _ in 0..least {
                    let next = inner.ends(word, latest.clone(), evaluate);
                    if next == latest {
                        break;
                    }
                    latest = next;
                }
                let mut all = latest.clone();
                for _ in least..most {
                    latest = inner.ends(word, latest, evaluate);
                    latest.retain(|end| all.insert(*end));
                    if latest.is_empty() {
                        break;
                    }
                }
                all
            }
        }
    }
}
