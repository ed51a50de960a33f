//! The built-in problems: parse, solve, generate and shrink. Nothing here opens a file or prints.

use std::collections::BTreeMap;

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
