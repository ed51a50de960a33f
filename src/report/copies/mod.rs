//! Similar programs, for the teacher alone. The words say what is alike, and never why.

mod page;
mod table;
mod terminal;
mod words;

pub(super) use page::pages;
pub use page::{PAGE, page};
pub use table::{Table, csv, json};
pub use terminal::{all_pairs, key, terminal, unopened};
