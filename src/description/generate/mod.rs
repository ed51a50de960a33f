//! Makes valid inputs.
//!
//! A writer walks the layout and proposes each value in its profile's style. Simple rules narrow the range first; the rest refuse a
//! proposal. After a refusal it tries another value, then another row, then fewer rows, and last another whole input. All of that
//! draws on one budget, so what cannot be met is refused quickly.

mod count;
mod edges;
mod menu;
mod narrow;
mod number;
mod profile;
mod random;
mod sketch;
mod spell;
mod value;
mod writer;

pub use profile::Profile;
pub(super) use profile::{find, profiles};

use super::error::{Mistake, Part, Place};
use super::model::{Count, Domain, Model};
use super::validate;
use profile::Plan;
use random::Random;
use writer::{Stuck, Writer};

/// Attempts that keep to the profile, before styles are mixed.
const FAITHFUL: u64 = 4;
const ATTEMPTS: u64 = 300;
/// Proposals after which no new attempt starts, beside those for the size.
const BUDGET: u64 = 300_000;

pub(super) fn check_size(model: &Model, size: u64) -> Result<(), Mistake> {
    let (least, most) = model.sizes();
    if let Some(name) = model.size.map(|name| &model.names[name])
        && !(least..=most).contains(&size)
    {
        let message = format!(
            "the size is {}, from {least} to {most}; {size} is outside that",
            quoted(&name.name)
        );
        return Place::start(Part::Request).refuse(message);
    }
    Ok(())
}

pub(super) fn generate(
    model: &Model,
    profile: &Profile,
    size: u64,
    seed: u64,
) -> Result<String, Mistake> {
    check_size(model, size)?;
    attempts(model, profile, size, seed, BUDGET + 20 * size.min(1_000_000))
}

/// The least size at which an input comes out.
pub(super) fn least_size(model: &Model, profile: &Profile) -> Result<u64, Mistake> {
    let (least, most) = model.sizes();
    let works = |size| attempts(model, profile, size, 0, BUDGET / 20).map(|_| size);
    let (mut failed, first) = match works(least) {
        Ok(size) => return Ok(size),
        Err(mistake) => (least, mistake),
    };
    for step in (1..=8).chain((4..=12).map(|power| 1 << power)) {
        let mut size = least.saturating_add(step).min(most);
        if size > failed && works(size).is_ok() {
            while size - failed > 1 {
                let middle = failed.midpoint(size);
                *(if works(middle).is_ok() { &mut size } else { &mut failed }) = middle;
            }
            return Ok(size);
        }
        failed = size;
    }
    Err(first)
}

fn attempts(
    model: &Model,
    profile: &Profile,
    size: u64,
    seed: u64,
    budget: u64,
) -> Result<String, Mistake> {
    let (mut random, mut spent, mut first) = (Random::new(seed), 0, None);
    for attempt in 0..ATTEMPTS {
        let plan = Plan::new(model, profile, &mut random, attempt >= FAITHFUL);
        let mut writer = Writer::new(model, plan, Random::new(random.fraction()), size.into());
        let mistake = match writer.input() {
            Ok(()) if !writer.corrected && reads_as_written(model) => return Ok(writer.out),
            Ok(()) => match validate::read(model, &writer.out, None) {
                Ok(_) => return Ok(writer.out),
                Err(fault) => Place::start(Part::Layout).mistake(format!(
                    "no input of size {size} was found that reads back as it was written ({fault})"
                )),
            },
            Err(Stuck::TooLarge) => {
                return Place::start(Part::Request).refuse(format!(
                    "an input of size {size} would pass the limit of 10^8 values or 1 GiB"
                ));
            }
            Err(Stuck::Unmet | Stuck::Spent) => {
                let (text, place) = writer.blame;
                place.mistake(format!("no input of size {size} was found that meets `{text}`; if there is one, write a `generator`"))
            }
        };
        first.get_or_insert(mistake);
        spent += writer.work;
        if spent > budget && attempt > FAITHFUL {
            break;
        }
    }
    Err(first.expect("there was an attempt"))
}

/// Whether the layout leaves no doubt about where each part ends. If it does, what was generated is read back to make sure.
fn reads_as_written(model: &Model) -> bool {
    model.menus.iter().all(|menu| menu.by_first_word)
        && model
            .loops
            .iter()
            .all(|each| matches!(each.count, Count::Formula(_)) && each.sentinel.is_empty())
        && model.fields.iter().all(|field| {
            field.stop == b' '
                && match &field.domain {
                    Domain::Pattern(pattern) => {
                        pattern.run().is_some_and(|(class, [least, most])| {
                            !class.spaced
                                && !class.letters[0].is_whitespace()
                                && model.span(least).0 > 0
                                && model.span(least).1 <= model.span(most).0
                        })
                    }
                    Domain::Choice { words, .. } => words.iter().all(|word| {
                        let text = model.words.text(*word);
                        !text.contains(char::is_whitespace) && text.starts_with(char::is_alphabetic)
                    }),
                    Domain::Among(_) => model.fields.iter().all(|source| !source.open),
                }
        })
}

fn quoted(name: &str) -> String {
    if name.contains(' ') { name.into() } else { format!("`{name}`") }
}
