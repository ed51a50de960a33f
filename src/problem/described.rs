//! A description of the input as a problem's generator, validator and shrinker.

use std::sync::Arc;
use std::time::Instant;

use super::Error;
use super::inputs::{Generator, Objection, Shrinker, Validator};
use super::teacher_program::Use;
use crate::cache::{Key, KeyBuilder};
use crate::description::{Description, Source};
use crate::kinds::{Fails, Recipe};

/// A bound such as `10^9` says that a count fits in an `int`, more than that a program can read so many rows.
const LARGEST_SEARCHED: u64 = 2_000_000;

pub(super) struct Described(pub Arc<Description>);

impl Described {
    fn key(&self) -> Key {
        let Source { layout, values, rules, size } = self.0.source();
        KeyBuilder::new("description").value(&(layout, values, rules, size)).finish()
    }
}

impl Generator for Described {
    fn generate(&self, recipe: &Recipe, _: Use) -> Result<String, Error> {
        let profile = recipe.profile.as_ref().unwrap_or(&self.0.profiles()[0].name);
        Ok(self.0.generate(profile, recipe.size, recipe.seed)?)
    }

    fn profiles(&self) -> Vec<Option<String>> {
        self.0.profiles().iter().map(|profile| Some(profile.name.clone())).collect()
    }

    fn scale_profiles(&self) -> Vec<Option<String>> {
        let worst_cases = self.0.profiles().iter().filter(|profile| profile.for_scale);
        worst_cases.map(|profile| Some(profile.name.clone())).collect()
    }

    fn min_size(&self) -> u64 {
        *self.0.size_range().start()
    }

    fn max_size(&self) -> Option<u64> {
        let sizes = self.0.size_range();
        Some(LARGEST_SEARCHED.min(*sizes.end()).max(*sizes.start()))
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(self.key())
    }
}

impl Validator for Described {
    fn objection(&self, input: &str) -> Result<Option<Objection>, Error> {
        let fault = self.0.validate(input).err();
        Ok(fault.map(|fault| Objection { line: Some(fault.line), message: fault.message }))
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(self.key())
    }
}

impl Shrinker for Described {
    fn shrink(&self, input: &str, fails: Fails<'_>, deadline: Option<Instant>) -> String {
        let out_of_time = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.0.shrink(input, fails, &out_of_time).0
    }
}
