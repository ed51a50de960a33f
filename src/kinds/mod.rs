//! The built-in problems: parse, solve, generate and shrink. Nothing here opens a file or prints.
//!
//! | Problem | Algorithm | Where to read it |
//! |---|---|---|
//! | [`events`] | A priority queue with a fixed number of levels | `events/solve.rs` and [`crate::queue`] |
//! | [`orders`] | A map by id, and one sort | `orders/solve.rs` |
//! | [`streets`] | Kruskal's, with disjoint sets | `streets/kruskal.rs` and `streets/groups.rs` |
//!
//! ```
//! use cotejo::kinds::{self, Settings};
//!
//! let orders = kinds::find("orders").unwrap();
//! let mut answer = Vec::new();
//! orders.solve("2 2\nI 1 5 false BigORT\nI 2 5 true Papas\n", &Settings::new(), &mut answer)?;
//! assert_eq!(answer, b"2 true Papas\n1 false BigORT\n");
//! # Ok::<(), kinds::SolveError>(())
//! ```

pub mod events;
pub mod orders;
pub mod streets;

mod about;
mod bounds;
mod error;
mod kind;
mod random;
mod search;

pub use crate::text::InputError;
pub use about::{About, Profile, Recipe, Setting, Settings, Values};
pub use error::{SettingError, SolveError};
pub use kind::{Fails, Kind, Meaning, OutOfBounds, Solved, Variant};

/// Every built-in kind, by name.
pub fn all() -> &'static [&'static dyn Kind] {
    &[&events::Events, &orders::Orders, &streets::Streets]
}

/// The kind of that name.
pub fn find(name: &str) -> Option<&'static dyn Kind> {
    all().iter().copied().find(|kind| kind.name() == name)
}
