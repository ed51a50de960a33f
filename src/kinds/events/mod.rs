//! `events` (Cola de eventos): put keyboard and mouse events through a [`PriorityQueue`](crate::queue::PriorityQueue).

mod event;
mod format;
mod generate;
mod shrink;
mod solve;

use std::io::Write;

pub use event::{Event, EventError, KeyboardEvent, MouseEvent, Timestamp};
pub use solve::solve;

use super::about::{About, Recipe, Setting, Settings, Values, profiles};
use super::error::{SettingError, SolveError};
use super::kind::{Fails, Kind, Solved};
use crate::units::Complexity;

pub(super) struct Events;

static ABOUT: About = About {
    name: "events",
    summary: "Print keyboard and mouse events by priority, in order of arrival within each",
    options: &[],
    settings: &[Setting {
        name: "levels",
        values: Values::Between(1, format::MOST_LEVELS as u64),
        help: "The count of priority levels (default: 10, in most profiles)",
    }],
    profiles: &profiles(&generate::PROFILES),
    max_size: 1_000_000,
    size_limit: 10_000_000,
    complexity: Complexity::N_LOG_N,
    scale_profile: "random",
};

impl Kind for Events {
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
        format::write_answer(format::queue(input)?, out)?;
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
