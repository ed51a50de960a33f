//! Makes a failing input smaller, and keeps it valid.
//!
//! An input is read into steps. Each move edits them freely, `repair` mends what the edit broke, and the validator has the last word.
//! A candidate must be smaller than the best so far, so shrinking ends.

mod repair;
mod rows;
mod values;

use std::hash::BuildHasher;

use super::model::Model;
use super::validate::{self, Step};
use super::words::Words;

/// Time is up.
struct Stopped;

struct Shrinker<'a> {
    model: &'a Model,
    /// The smallest input that fails, and what it is made of.
    text: String,
    steps: Vec<Step>,
    words: Words,
    /// Hashes of the candidates so far.
    seen: foldhash::HashSet<u64>,
    /// How many have been kept.
    gains: usize,
    still_fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    out_of_time: &'a dyn Fn() -> bool,
}

pub(super) fn shrink(
    model: &Model,
    input: &str,
    still_fails: &mut dyn FnMut(&str) -> Option<bool>,
    out_of_time: &dyn Fn() -> bool,
) -> (String, bool) {
    let mut steps = Vec::new();
    let Ok(reading) = validate::read(model, input, Some(&mut steps)) else {
        return (input.into(), false);
    };
    let (text, words, seen) = (input.into(), reading.words, foldhash::HashSet::default());
    let mut shrinker =
        Shrinker { model, text, steps, words, seen, gains: 0, still_fails, out_of_time };
    let finished = shrinker.run().is_ok();
    (shrinker.text, finished)
}

impl Shrinker<'_> {
    /// Rows first, since fewer rows make every later candidate cheaper.
    fn run(&mut self) -> Result<(), Stopped> {
        let moves =
            [Self::remove_rows, Self::simplify_names, Self::remove_pairs, Self::simplify_values];
        loop {
            let before = self.gains;
            for each in moves {
                each(self)?;
            }
            if self.gains == before {
                return Ok(());
            }
        }
    }

    /// Keeps what these steps come to, if it is valid, smaller and still fails.
    fn attempt(&mut self, steps: Vec<Step>) -> Result<bool, Stopped> {
        if (self.out_of_time)() {
            return Err(Stopped);
        }
        let Some(text) = repair::repair(self.model, steps, &self.words) else { return Ok(false) };
        let mut steps = Vec::new();
        let Ok(reading) = validate::read(self.model, &text, Some(&mut steps)) else {
            return Ok(false);
        };
        let smaller =
            (steps.len(), text.len(), &text) < (self.steps.len(), self.text.len(), &self.text);
        if !smaller
            || !self.seen.insert(self.seen.hasher().hash_one(&text))
            || !(self.still_fails)(&text).ok_or(Stopped)?
        {
            return Ok(false);
        }
        (self.text, self.steps, self.words) = (text, steps, reading.words);
        self.gains += 1;
        Ok(true)
    }
}
