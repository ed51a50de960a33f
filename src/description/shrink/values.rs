//! Moves that make numbers smaller and words shorter.

use super::{Shrinker, Stopped};
use crate::description::formula::Number;
use crate::description::model::{Domain, Model, Role};
use crate::description::validate::Step;
use crate::description::words::is_word;

/// A word this short is also tried without each letter, and with each letter changed.
const SHORT_WORD: usize = 24;

fn values_of<'a>(
    steps: &'a mut [Step],
    family: &'a [bool],
) -> impl Iterator<Item = &'a mut Number> {
    steps.iter_mut().filter_map(|step| match step {
        Step::Value(field, value) if family[*field] => Some(value),
        _ => None,
    })
}

/// Moves the numbers of some fields next to each other and to zero. Their order, and which of them are equal, stay.
pub(super) fn compress(model: &Model, steps: &mut [Step], family: &[bool]) {
    let mut ranked: Vec<Number> =
        values_of(steps, family).map(|value| *value).filter(|value| !is_word(*value)).collect();
    ranked.sort_unstable();
    ranked.dedup();
    let least = model
        .fields
        .iter()
        .zip(family)
        .filter(|(_, is_in)| **is_in)
        .map(|(field, _)| model.names[field.name].span.0)
        .min();
    let negatives = ranked.partition_point(|value| *value < 0) as Number;
    let first = least.unwrap_or(0).max(-negatives);
    for value in values_of(steps, family).filter(|value| !is_word(**value)) {
        *value = first + ranked.partition_point(|other| *other < *value) as Number;
    }
}

impl Shrinker<'_> {
    /// The fields whose values may refer to each other: those with the same entry in `values`, or that are among them.
    fn family(&self, field: usize) -> Vec<bool> {
        let model = self.model;
        let root = |index: usize| {
            let name = &model.names[model.fields[index].name];
            let source = model.names.iter().find(|source| {
                name.text.strip_prefix("among").map(|rest| rest.trim_matches(['(', ')', ' ']))
                    == Some(&source.name)
            });
            (&source.unwrap_or(name).text, name.role == Role::Count)
        };
        (0..model.fields.len()).map(|other| root(other) == root(field)).collect()
    }

    /// Changes all the values of a name at once.
    pub(super) fn simplify_names(&mut self) -> Result<(), Stopped> {
        for (index, field) in
            self.model.fields.iter().enumerate().filter(|(_, field)| field.within.is_some())
        {
            let own: Vec<bool> =
                self.model.fields.iter().map(|other| other.name == field.name).collect();
            let Some(first) = values_of(&mut self.steps, &own).next().map(|value| *value) else {
                continue;
            };
            if let Some(&simplest) = self.simpler(index, first).first() {
                let mut steps = self.steps.clone();
                values_of(&mut steps, &own).for_each(|value| *value = simplest);
                self.attempt(steps)?;
            }
            for family in [self.family(index), own] {
                let mut steps = self.steps.clone();
                compress(self.model, &mut steps, &family);
                self.attempt(steps)?;
            }
        }
        Ok(())
    }

    /// Changes each value: first together with its equals, so that keys still meet, and then alone.
    pub(super) fn simplify_values(&mut self) -> Result<(), Stopped> {
        let mut at = 0;
        while at < self.steps.len() {
            if let Step::Value(field, _) = self.steps[at] {
                self.simplify(at, field, Some(&self.family(field)))?;
                self.simplify(at, field, None)?;
                self.exchange(at, field)?;
            }
            at += 1;
        }
        Ok(())
    }

    /// Puts two neighbours of one family in order, such as the ends of an edge.
    fn exchange(&mut self, at: usize, field: usize) -> Result<(), Stopped> {
        if let (Some(value), Some(&Step::Value(next, other))) =
            (self.value_at(at, field), self.steps.get(at + 1))
            && other < value
            && self.family(field)[next]
        {
            let mut steps = self.steps.clone();
            (steps[at], steps[at + 1]) = (Step::Value(field, other), Step::Value(next, value));
            self.attempt(steps)?;
        }
        Ok(())
    }

    fn value_at(&self, at: usize, field: usize) -> Option<Number> {
        match self.steps.get(at) {
            Some(&Step::Value(found, value)) if found == field => Some(value),
            _ => None,
        }
    }

    fn simplify(
        &mut self,
        at: usize,
        field: usize,
        family: Option<&[bool]>,
    ) -> Result<(), Stopped> {
        'changed: while let Some(value) = self.value_at(at, field) {
            for simpler in self.simpler(field, value) {
                if self.replace(at, field, simpler, family)? {
                    continue 'changed;
                }
            }
            // Then halves the distance between the value and what is known to be too small.
            let mut passes = 0;
            while let Some(value) = self
                .value_at(at, field)
                .filter(|value| !is_word(*value) && value.abs_diff(passes) > 1)
            {
                let middle = passes + (value - passes) / 2;
                if !self.replace(at, field, middle, family)? {
                    passes = middle;
                }
            }
            break;
        }
        Ok(())
    }

    fn replace(
        &mut self,
        at: usize,
        field: usize,
        new: Number,
        family: Option<&[bool]>,
    ) -> Result<bool, Stopped> {
        let (old, mut steps) = (self.value_at(at, field), self.steps.clone());
        if let Some(family) = family {
            values_of(&mut steps, family)
                .filter(|value| Some(**value) == old)
                .for_each(|value| *value = new);
        }
        steps[at] = Step::Value(field, new);
        self.attempt(steps)
    }

    /// Values to try in place of this one, from the simplest.
    fn simpler(&mut self, field: usize, value: Number) -> Vec<Number> {
        let (model, field) = (self.model, &self.model.fields[field]);
        match &field.domain {
            Domain::Choice { ranges, words } if is_word(value) => {
                let mut words = words.clone();
                words.sort_by_key(|word| (model.words.text(*word).len(), model.words.text(*word)));
                (!ranges.is_empty())
                    .then_some(0)
                    .into_iter()
                    .chain(words.into_iter().take(8))
                    .collect()
            }
            Domain::Pattern(pattern) => {
                let word: Vec<char> = self.words.text(value).chars().collect();
                let (length, simplest) = (word.len(), pattern.simplest());
                let letters = pattern.run().map_or(&['0', '1', 'A', 'a', 'b'][..], |(class, _)| {
                    &class.letters[..class.letters.len().min(2)]
                });
                let mut words: Vec<String> = vec![simplest];
                let halvings = std::iter::successors(Some(length.div_ceil(2)), |chunk| {
                    (*chunk > 1).then(|| chunk.div_ceil(2))
                });
                for chunk in halvings.filter(|chunk| *chunk > 0 && length / chunk <= SHORT_WORD) {
                    for start in (0..length).step_by(chunk) {
                        let (before, after) =
                            (&word[..start], &word[(start + chunk).min(length)..]);
                        words.push(before.iter().chain(after).collect());
                        let filled = |letter| {
                            before
                                .iter()
                                .chain(std::iter::repeat_n(letter, chunk.min(length - start)))
                                .chain(after)
                                .collect::<String>()
                        };
                        words.extend(letters.iter().map(filled));
                    }
                }
                words
                    .iter()
                    .filter(|word| !word.is_empty())
                    .map(|word| self.words.number(word))
                    .collect()
            }
            _ if is_word(value) => Vec::new(),
            _ => {
                let (least, most) = model.names[field.name].span;
                let origin = 0.clamp(least, most);
                let near = [0, 1, -1, 2, 3]
                    .map(|step| origin + step)
                    .into_iter()
                    .filter(|near| (least..=most).contains(near));
                near.chain([-value]).collect()
            }
        }
    }
}
