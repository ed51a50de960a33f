//! `streets` (Mejora de calles IMM): choose the streets to repair so that the whole city is joined at the least distance.
//!
//! The algorithm is in `kruskal.rs`, and the disjoint sets that it uses are in `groups.rs`.

mod city;
mod format;
mod generate;
mod groups;
mod kruskal;
mod mean;
mod shrink;

use std::io::Write;

pub use city::{CityError, Street};
pub use kruskal::{Repairs, solve};
pub use mean::Rounding;

use super::about::{About, Recipe, Setting, Settings, Values, profiles};
use super::error::{SettingError, SolveError};
use super::kind::{Fails, Kind, Solved, Variant};
use crate::units::Complexity;

pub(super) struct Streets;

static ABOUT: About = About {
    name: "streets",
    summary: "Choose the streets to repair: a minimum spanning tree with three tie-breaks",
    options: &[Setting {
        name: "rounding",
        values: Values::OneOf(&["half-even", "half-up", "down"]),
        help: "Demand one rule for the mean (default: half-even, with either neighbour of an exact half accepted)",
    }],
    settings: &[Setting {
        name: "streets",
        values: Values::Between(0, 30_000_000),
        help: "The count of streets (default: three times the size, in most profiles)",
    }],
    profiles: &profiles(&generate::PROFILES),
    max_size: format::HIGHEST_LABEL as u64,
    size_limit: 10_000_000,
    complexity: Complexity::N_LOG_N,
    scale_profile: "random",
};

impl Kind for Streets {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn solve<'a>(
        &self,
        input: &'a str,
        options: &Settings,
        out: &mut dyn Write,
    ) -> Result<Solved<'a>, SolveError> {
        self.check_options(options)?;
        format::write_answer(&format::repairs(input)?, rounding(options).unwrap_or_default(), out)?;
        Ok(Solved { input, bounds: format::bounds })
    }

    fn check_recipe(&self, recipe: &Recipe) -> Result<(), SettingError> {
        ABOUT.check_recipe(recipe)?;
        generate::check_street_count(recipe)
    }

    fn generate(&self, recipe: &Recipe) -> Result<String, SettingError> {
        self.check_recipe(recipe)?;
        Ok(generate::generate(recipe, &generate::PROFILES[ABOUT.profile(recipe)?].2))
    }

    fn shrink(&self, input: &str, _: &Settings, fails: Fails<'_>) -> String {
        shrink::shrink(self, input, fails)
    }

    fn variants(&self, expected: &str, options: &Settings) -> Vec<Variant> {
        mean::variants(expected, rounding(options)).unwrap_or_default()
    }
}

fn rounding(options: &Settings) -> Option<Rounding> {
    Some(match options.get("rounding")?.as_str() {
        "half-up" => Rounding::HalfUp,
        "down" => Rounding::Down,
        _ => Rounding::HalfEven,
    })
}
