//! What a kind says about itself, and the checking of options and recipes against that.

use std::collections::BTreeMap;

use super::error::SettingError;
use crate::units::Complexity;

/// Options of a kind or settings of a generator, as `--set KEY=VALUE` spells them.
pub type Settings = BTreeMap<String, String>;

/// Everything that decides a generated input's bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Recipe {
    /// How large: the count of orders, events or neighbourhoods.
    pub size: u64,
    /// The seed of the random stream.
    pub seed: u64,
    /// The named shape of the input; `None` is the kind's first, `random`.
    pub profile: Option<String>,
    /// The generator's own settings.
    pub settings: Settings,
}

/// The description of a kind.
#[derive(Debug)]
pub struct About {
    /// Its name.
    pub name: &'static str,
    /// The problem, in a line.
    pub summary: &'static str,
    /// What changes the answer.
    pub options: &'static [Setting],
    /// What changes a generated input.
    pub settings: &'static [Setting],
    /// The shapes of generated inputs. The first is the default.
    pub profiles: &'static [Profile],
    /// The largest size that the statement allows.
    pub max_size: u64,
    /// The largest size that the generator accepts.
    pub size_limit: u64,
    /// The statement's bound on time.
    pub complexity: Complexity,
    /// The profile on which growth is measured.
    pub scale_profile: &'static str,
}

/// An option of a kind, or a setting of its generator.
#[derive(Debug)]
pub struct Setting {
    /// Its key.
    pub name: &'static str,
    /// What it may be.
    pub values: Values,
    /// What it does, in a line.
    pub help: &'static str,
}

/// What a [`Setting`] may be.
#[derive(Debug)]
pub enum Values {
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// A whole number, from the first to the second.
    Between(u64, u64),
}

/// A named shape of generated input.
#[derive(Debug)]
pub struct Profile {
    /// Its name.
    pub name: &'static str,
    /// The mistake or worst case that it aims at, in a line.
    pub aim: &'static str,
}

/// Lists the profiles of a table that pairs each with its generator's plan.
pub(super) const fn profiles<P, const N: usize>(
    table: &[(&'static str, &'static str, P); N],
) -> [Profile; N] {
    let mut profiles = [const { Profile { name: "", aim: "" } }; N];
    let mut at = 0;
    while at < N {
        profiles[at] = Profile { name: table[at].0, aim: table[at].1 };
        at += 1;
    }
    profiles
}

impl About {
    pub(super) fn check_options(&self, options: &Settings) -> Result<(), SettingError> {
        check("option", self.options, options)
    }

    pub(super) fn check_recipe(&self, recipe: &Recipe) -> Result<(), SettingError> {
        if !(1..=self.size_limit).contains(&recipe.size) {
            return Err(SettingError::outside("size", recipe.size, 1, self.size_limit));
        }
        self.profile(recipe)?;
        check("generator setting", self.settings, &recipe.settings)
    }

    /// The place of the recipe's profile among the kind's.
    pub(super) fn profile(&self, recipe: &Recipe) -> Result<usize, SettingError> {
        let Some(wanted) = &recipe.profile else { return Ok(0) };
        let names = || self.profiles.iter().map(|profile| profile.name);
        names()
            .position(|name| name == wanted)
            .ok_or_else(|| SettingError::unknown("profile", wanted, names()))
    }
}

fn check(what: &'static str, known: &[Setting], given: &Settings) -> Result<(), SettingError> {
    for (key, value) in given {
        let Some(setting) = known.iter().find(|setting| setting.name == key) else {
            return Err(SettingError::unknown(what, key, known.iter().map(|setting| setting.name)));
        };
        match setting.values {
            Values::OneOf(words) if !words.contains(&value.as_str()) => {
                let expected = format!("one of {}", words.join(", "));
                return Err(SettingError::Value {
                    name: setting.name,
                    value: value.clone(),
                    expected,
                });
            }
            Values::Between(least, most)
                if !count(given, key).is_some_and(|n| (least..=most).contains(&n)) =>
            {
                return Err(SettingError::outside(setting.name, value, least, most));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The value of a numeric setting, if it is given.
pub(super) fn count(settings: &Settings, name: &str) -> Option<u64> {
    settings.get(name)?.replace('_', "").parse().ok()
}
