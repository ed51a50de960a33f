//! A teacher's description of an input, and what comes from it: a validator, a generator and a shrinker. Pure.
//!
//! `parse` compiles the text into a `model`, in which every name is an index. `validate`, `generate` and `shrink` each walk that
//! model, and share one `state` that knows what the rules allow next. So the three cannot disagree about a rule.
//!
//! ```
//! use cotejo::description::{Description, Source};
//!
//! let values = [("N", "1..100"), ("a", "-N..N")].map(|(name, range)| (name.into(), range.into()));
//! let source = Source { layout: "N\na[N]".into(), values: values.into(), ..Source::default() };
//! let description = Description::parse(&source)?;
//! assert!(description.validate(&description.generate("ties", 20, 1)?).is_ok());
//! assert_eq!(description.validate("2\n1 3\n").unwrap_err().to_string(), "line 2: `a` is 3, outside `-N..N` (here -2..2)");
//! # Ok::<(), cotejo::description::Mistake>(())
//! ```

mod error;
mod formula;
mod generate;
mod graph;
mod model;
mod parse;
mod pattern;
mod print;
mod shrink;
mod state;
#[cfg(test)]
mod tests;
mod validate;
mod words;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

pub use error::{Fault, Mistake, Part};
pub use generate::Profile;

/// A description as the teacher wrote it. `docs/describing-inputs.md` gives the syntax.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Source {
    /// A line for each line of input.
    pub layout: String,
    /// Each value's name, and what it may be.
    pub values: Vec<(String, String)>,
    /// What must hold between values.
    pub rules: Vec<String>,
    /// The value that is the input's size, if not the first count.
    pub size: Option<String>,
}

/// A description, compiled.
#[derive(Debug)]
pub struct Description {
    source: Source,
    model: model::Model,
    profiles: Vec<Profile>,
    least_size: OnceLock<Result<u64, Mistake>>,
}

impl Description {
    /// Compiles a description.
    ///
    /// # Errors
    /// Its first mistake: bad syntax, a range or rule that can never hold, or a description too deep or too large.
    pub fn parse(source: &Source) -> Result<Self, Mistake> {
        let model = parse::parse(source)?;
        let profiles = generate::profiles(&model);
        Ok(Self { source: source.clone(), model, profiles, least_size: OnceLock::new() })
    }

    /// The text that it was compiled from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Checks an input, in linear time and memory.
    ///
    /// # Errors
    /// The first place at which the input departs from the description.
    pub fn validate(&self, input: &str) -> Result<(), Fault> {
        validate::read(&self.model, input, None).map(drop)
    }

    /// The size of an input, if it is valid. With several inputs in one file, that of the largest.
    pub fn size_of(&self, input: &str) -> Option<u64> {
        validate::read(&self.model, input, None).ok().map(|reading| reading.size)
    }

    /// The profiles that apply to this description. The first is `random`.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// The name of the value that is the size, as the teacher wrote it.
    pub fn size_name(&self) -> Option<&str> {
        self.model.size.map(|name| self.model.names[name].name.as_str())
    }

    /// The sizes to ask [`Description::generate`] for. Rules may still exclude some of them.
    pub fn size_range(&self) -> RangeInclusive<u64> {
        let (least, most) = self.model.sizes();
        self.least_size().as_ref().map_or(least, |found| *found)..=most
    }

    /// Checks that inputs can be generated, by making a small one.
    ///
    /// # Errors
    /// The bound or rule that could not be met. Validation works all the same.
    pub fn check_generation(&self) -> Result<(), Mistake> {
        self.least_size().clone().map(drop)
    }

    /// Checks a profile, if one is named, and a size, without generating anything.
    ///
    /// # Errors
    /// An unknown profile, or a size outside the bounds.
    pub fn check_request(&self, profile: Option<&str>, size: u64) -> Result<(), Mistake> {
        profile.map(|name| generate::find(&self.profiles, name)).transpose()?;
        generate::check_size(&self.model, size)
    }

    /// Makes a valid input: the same bytes for the same arguments, on any machine and in any release.
    ///
    /// # Errors
    /// An unknown profile, a size outside the bounds, too large an input, or the bound or rule that could not be met at this size.
    pub fn generate(&self, profile: &str, size: u64, seed: u64) -> Result<String, Mistake> {
        generate::generate(&self.model, generate::find(&self.profiles, profile)?, size, seed)
    }

    /// Makes a failing input smaller, and says whether it went on until no single step helped.
    ///
    /// `still_fails` sees only valid inputs, none twice, and answers `None` to stop. `out_of_time` is asked before each candidate,
    /// valid or not. An input that is not valid comes back as it is, unfinished.
    pub fn shrink(
        &self,
        input: &str,
        still_fails: &mut dyn FnMut(&str) -> Option<bool>,
        out_of_time: &dyn Fn() -> bool,
    ) -> (String, bool) {
        shrink::shrink(&self.model, input, still_fails, out_of_time)
    }

    fn least_size(&self) -> &Result<u64, Mistake> {
        self.least_size.get_or_init(|| generate::least_size(&self.model, &self.profiles[0]))
    }
}

impl PartialEq for Description {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}
