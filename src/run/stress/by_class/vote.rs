//! What a class's outcomes on one input say about the right answer. Pure.

use std::collections::HashSet;
use std::sync::Arc;

use crate::results::{Verdict, Votes};

/// A probable answer needs this many votes.
pub(super) const QUORUM: usize = 3;

/// How one program's run on one input ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It ended normally, and printed this.
    Output(Arc<str>),
    Failed(Verdict),
}

/// Programs with the same outcome.
#[derive(Debug)]
pub(super) struct Group {
    pub outcome: Outcome,
    /// Their places among the programs.
    pub programs: Vec<usize>,
    /// The different authors among them whose programs may vote.
    voters: Vec<usize>,
}

/// The outcomes on one input.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub groups: Vec<Group>,
}

impl Group {
    /// How many may vote. Copies of one program count once.
    pub fn weight(&self) -> usize {
        self.voters.len()
    }

    pub fn output(&self) -> Option<&Arc<str>> {
        if let Outcome::Output(output) = &self.outcome { Some(output) } else { None }
    }
}

impl Tally {
    /// Adds a program's outcome. `voter` is the same for copies, and `None` for a program with no vote.
    pub fn add<E>(
        &mut self,
        program: usize,
        voter: Option<usize>,
        outcome: Outcome,
        mut agree: impl FnMut(&Outcome, &Outcome) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut place = self.groups.iter().position(|group| group.outcome == outcome);
        for (at, group) in self.groups.iter().enumerate() {
            if place.is_none() && agree(&group.outcome, &outcome)? {
                place = Some(at);
            }
        }
        let place = place.unwrap_or_else(|| {
            self.groups.push(Group { outcome, programs: Vec::new(), voters: Vec::new() });
            self.groups.len() - 1
        });
        let group = &mut self.groups[place];
        group.programs.push(program);
        group.voters.extend(voter.filter(|voter| !group.voters.contains(voter)));
        Ok(())
    }

    fn answers(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.output().is_some() && group.weight() > 0)
    }

    /// The votes that were cast. Only a program that ends normally has one.
    pub fn cast(&self) -> usize {
        self.answers().map(Group::weight).sum()
    }

    /// The group whose answer is probable: at least three votes, over half of those cast, and twice the next answer's.
    pub fn majority(&self) -> Option<(&Group, Votes)> {
        let mut answers: Vec<&Group> = self.answers().collect();
        answers.sort_by_key(|group| std::cmp::Reverse(group.weight()));
        let (first, next) = (*answers.first()?, answers.get(1).map_or(0, |group| group.weight()));
        let votes = Votes { agreeing: first.weight(), cast: self.cast() };
        let is_clear = votes.agreeing >= QUORUM.max(2 * next) && 2 * votes.agreeing > votes.cast;
        is_clear.then_some((first, votes))
    }

    /// Whether the teacher should look at the input itself: the class splits on it, or most of the class fails.
    pub fn is_disputed(&self) -> bool {
        let failed: usize = self.groups.iter().map(Group::weight).sum::<usize>() - self.cast();
        let is_open = self.majority().is_none() && (self.answers().count() > 1 || failed > 0);
        self.cast() + failed > 1 && (is_open || failed > self.cast())
    }

    /// Whether programs that end normally give different answers.
    pub fn has_rival_answers(&self) -> bool {
        self.answers().count() > 1
    }

    pub fn group_of(&self, program: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.programs.contains(&program))
    }

    /// Who sides with whom, among those who may vote. Two disputes with the same sides are likely one.
    pub fn sides(&self) -> Vec<(bool, Vec<usize>)> {
        let side = |group: &Group| {
            let mut voters = group.voters.clone();
            voters.sort_unstable();
            (group.output().is_some(), voters)
        };
        let mut sides: Vec<_> = self.groups.iter().filter(|it| it.weight() > 0).map(side).collect();
        sides.sort();
        sides
    }
}

/// Whether the majorities on these inputs can be believed: at least two of the `voters` are never outvoted or matched.
///
/// Where a statement allows several answers, each program breaks ties in its own way. Majorities then form by chance,
/// and every program is sometimes left out of one. Right programs that meet only wrong ones always stay together.
pub(super) fn has_steady_core<'t>(
    voters: &HashSet<usize>,
    tallies: impl Iterator<Item = &'t Tally>,
) -> bool {
    let mut steady = voters.clone();
    for tally in tallies {
        let absent = voters.len().saturating_sub(tally.groups.iter().map(Group::weight).sum());
        for own in tally.answers() {
            let needed = (own.weight() + absent).max(2);
            if tally.answers().any(|other| !std::ptr::eq(other, own) && other.weight() >= needed) {
                own.voters.iter().for_each(|voter| _ = steady.remove(voter));
            }
        }
    }
    steady.len() >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter is an answer and `!` a crash. Each word is one author's copies, and `-` marks one with no vote.
    fn tally(class: &str) -> Tally {
        let mut tally = Tally::default();
        for (author, copies) in class.split(' ').enumerate() {
            let voter = (!copies.starts_with('-')).then_some(author);
            for letter in copies.trim_start_matches('-').chars() {
                let outcome = match letter {
                    '!' => Outcome::Failed(Verdict::RuntimeError),
                    _ => Outcome::Output(letter.to_string().into()),
                };
                tally.add(author, voter, outcome, |_, _| Ok::<_, ()>(false)).unwrap();
            }
        }
        tally
    }

    #[test]
    fn majorities_that_shift_from_input_to_input_are_not_believed() {
        let believed = |inputs: &[&str]| {
            let tallies: Vec<Tally> = inputs.iter().map(|class| tally(class)).collect();
            has_steady_core(&(0..4).collect(), tallies.iter())
        };
        assert!(believed(&["a a a b", "a a b a", "a a b c", "! a a a"]));
        assert!(!believed(&["a a a b", "a a b a", "a b a a"]));
        assert!(!believed(&["a a a b", "a a b b"]));
    }

    #[test]
    fn only_a_clear_majority_of_three_gives_an_answer() {
        let expected = [
            ("a a a", Some("a"), false),
            ("b a a a", Some("a"), false),
            ("a a a b c", Some("a"), false),
            ("a a a a b b", Some("a"), false),
            ("a a a !", Some("a"), false),
            ("a a a ! ! ! ! !", Some("a"), true),
            ("a a a b b", None, true),
            ("a a a b c d", None, true),
            ("a a b", None, true),
            ("a a ! !", None, true),
            ("aaa b", None, true),
            ("a a -a -b", None, false),
            ("a a", None, false),
            ("!", None, false),
        ];
        for (class, answer, is_disputed) in expected {
            let tally = tally(class);
            let probable = tally.majority().and_then(|(group, _)| group.output()).map(|it| &**it);
            assert_eq!((probable, tally.is_disputed()), (answer, is_disputed), "{class}");
        }
    }
}
