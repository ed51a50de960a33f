//! Drafts a [description](crate::description) from a problem's inputs. Pure.
//!
//! It works in four steps. `structure` finds which lines repeat and what shape they have. `columns` gathers the values
//! at each place. `facts` finds the bounds and rules that hold of them. `write` puts all that into a description.
//! The description's own validator then checks every input, so a fault here can lose a draft, but not give a false one.
//!
//! ```
//! let draft = cotejo::draft::draft(&["3\n5\n80\n17\n", "4\n40\n12\n12\n99\n", "2\n7\n7\n"])?;
//! assert_eq!(draft.layout, "N\nrepeat N\n  a\n");
//! assert_eq!(draft.source().values, [("N".into(), "1..4".into()), ("a".into(), "5..99".into())]);
//! # Ok::<(), cotejo::draft::NoDraft>(())
//! ```

mod columns;
mod facts;
mod lines;
mod pasting;
mod structure;
#[cfg(test)]
mod tests;

mod write;

use serde::{Deserialize, Serialize};

use crate::description::{Description, Source};
use columns::Table;
use facts::Facts;
use lines::{Lines, MAX_WORDS};
use structure::Structure;

/// The most bytes of input that a draft is made from.
pub const MAX_BYTES: usize = 64 << 20;

/// The search for facts compares each value of the layout with the others.
const MAX_VALUES: usize = 200;

/// A description that accepts the inputs it was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// A line for each line of input.
    pub layout: String,
    /// What each value may be, in the order of the layout.
    pub values: Vec<Value>,
    /// What holds between the values of every input.
    pub rules: Vec<String>,
    /// The value that is the size, where it is not the usual one.
    pub size: Option<String>,
    /// The inputs that do not follow the layout of the others. They are at most one in four.
    pub misfits: Vec<Misfit>,
    /// Why it must not be used to generate inputs as it stands.
    pub obstacle: Option<Obstacle>,
}

/// An entry of a draft's `values`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    /// A made-up name.
    pub name: String,
    /// What it may be.
    pub text: String,
    /// What the inputs had, where `text` only repeats that and the statement may allow more.
    pub observed: Option<String>,
}

/// An input that a draft does not accept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misfit {
    /// Its place among the inputs.
    pub input: usize,
    /// Where it departs from the draft.
    pub fault: String,
}

/// Why the inputs that a draft generates would probably mean nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Obstacle {
    /// Such as the start of a maze.
    #[error("each grid has exactly one `{0}`, which a description cannot say")]
    SingleMark(char),
    /// Words with a grammar.
    #[error("some words look like formulas or nested brackets, which a pattern cannot say")]
    Expressions,
    /// Such as a postfix expression.
    #[error("numbers and words take turns at one place, in an order that is not known")]
    NumbersAndWords,
    /// The generator's own message.
    #[error("no input could be made that keeps to all its rules: {0}")]
    Rules(String),
}

/// Why there is no draft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum NoDraft {
    /// There is nothing to read.
    #[error("it has no inputs, or only empty ones")]
    NoInputs,
    /// Past a limit.
    #[error("its inputs have more than {} MiB or {MAX_WORDS} words in all", MAX_BYTES >> 20)]
    TooLarge,
    /// No layout fits.
    #[error("no layout of counts, lists and keywords fits its inputs")]
    NoStructure,
    /// A layout fits, but the description language refused it or refused an input.
    #[error("its inputs have a layout that a description cannot hold: {0}")]
    Inexpressible(String),
}

/// Drafts a description of `inputs`, whose lines end in LF or CRLF.
///
/// The same inputs in the same order give the same draft. It takes O(n log n) time and O(n) memory, after a search
/// whose steps are limited.
///
/// # Errors
/// Why there is none.
pub fn draft(inputs: &[&str]) -> Result<Draft, NoDraft> {
    if inputs.iter().map(|input| input.len()).sum::<usize>() > MAX_BYTES {
        return Err(NoDraft::TooLarge);
    }
    let lines = Lines::of(inputs)?;
    if lines.all.is_empty() {
        return Err(NoDraft::NoInputs);
    }
    let structure = Structure::find(&lines).ok_or(NoDraft::NoStructure)?;
    let table = Table::of(&structure, &lines);
    if table.columns.len() > MAX_VALUES {
        return Err(NoDraft::Inexpressible(format!("it has more than {MAX_VALUES} values")));
    }
    let write::Written { layout, values, rules, size, obstacle } =
        write::write(&table, &Facts::of(&table));
    let mut draft = Draft { layout, values, rules, size: None, misfits: Vec::new(), obstacle };
    let parse = |draft: &Draft| {
        Description::parse(&draft.source())
            .map_err(|mistake| NoDraft::Inexpressible(mistake.to_string()))
    };
    let mut description = parse(&draft)?;
    if size.is_some() && description.size_name() != size.as_deref() {
        draft.size = size;
        description = parse(&draft)?;
    }
    let faults = inputs.iter().enumerate().filter_map(|(input, text)| {
        description.validate(text).err().map(|fault| Misfit { input, fault: fault.to_string() })
    });
    draft.misfits = faults.collect();
    if let Some(refused) =
        draft.misfits.iter().find(|it| structure.fitting.binary_search(&it.input).is_ok())
    {
        return Err(NoDraft::Inexpressible(refused.fault.clone()));
    }
    if draft.obstacle.is_none() {
        draft.obstacle =
            description.check_generation().err().map(|it| Obstacle::Rules(it.to_string()));
    }
    Ok(draft)
}

impl Draft {
    /// The description, ready for [`Description::parse`].
    pub fn source(&self) -> Source {
        Source {
            layout: self.layout.clone(),
            values: self
                .values
                .iter()
                .map(|value| (value.name.clone(), value.text.clone()))
                .collect(),
            rules: self.rules.clone(),
            size: self.size.clone(),
        }
    }
}
