//! `orders` (Comida rápida): keep a restaurant's pending orders, and list them by importance.

mod format;
mod generate;
mod shrink;
mod solve;

use std::io::Write;

pub use solve::{Operation, Order, OrderError, solve};

use super::about::{About, Recipe, Setting, Settings, Values, profiles};
use super::error::{SettingError, SolveError};
use super::kind::{Fails, Kind, Solved};
use crate::units::Complexity;

pub(super) struct Orders;

static ABOUT: About = About {
    name: "orders",
    summary: "List a restaurant's pending orders by priority, to-go first",
    options: &[Setting {
        name: "show_priority",
        values: Values::OneOf(&["true", "false"]),
        help: "Print each order's priority after its id (default: false)",
    }],
    settings: &[Setting {
        name: "operations",
        values: Values::Between(1, 20_000_000),
        help: "The count of operations (default: twice the size, in most profiles)",
    }],
    profiles: &profiles(&generate::PROFILES),
    max_size: format::MOST_ORDERS as u64,
    size_limit: 10_000_000,
    complexity: Complexity::N_LOG_N,
    scale_profile: "random",
};

impl Kind for Orders {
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
        let show_priority = options.get("show_priority").is_some_and(|value| value == "true");
        format::write_answer(&format::pending(input)?, input, show_priority, out)?;
        Ok(Solved { input, bounds: format::bounds })
    }

    fn generate(&self, recipe: &Recipe) -> Result<String, SettingError> {
        self.check_recipe(recipe)?;
        Ok(generate::generate(recipe, &generate::PROFILES[ABOUT.profile(recipe)?].2))
    }

    fn shrink(&self, input: &str, _: &Settings, fails: Fails<'_>) -> String {
        shrink::shrink(self, input, fails)
    }
}
