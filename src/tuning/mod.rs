//! What makes the built-in problems fast, kept apart so that their algorithms read plainly.
//!
//! Nothing here changes a result. Each tool stands in for a plain one, and can be read as if it were that one.
//!
//! | Tool | Read it as | Why it is faster |
//! |---|---|---|
//! | [`Sorted`] | A `Vec` after `sort_by_key` | A radix sort of indices, on several threads |
//! | [`IdMap`] | A `HashMap<u32, T>` | Small ids index an array |
//! | [`FifoLists`] | A `Vec<VecDeque<T>>` | The lists share one store, and never move an item |
//! | [`try_pipeline`] | A `for` loop | Other threads prepare the next steps |
//! | [`Prefetch`], [`look_ahead`] | Nothing | Memory is asked for before it is needed |

mod cores;
mod fifo_lists;
mod id_map;
mod memory;
mod paged;
mod pipeline;
mod radix_sort;
pub(crate) mod simd;
mod sorted;

pub(crate) use fifo_lists::FifoLists;
pub(crate) use id_map::IdMap;
pub(crate) use memory::{Prefetch, look_ahead, prefetch, use_huge_pages};
pub use pipeline::limit_threads;
pub(crate) use pipeline::{as_ascii, try_pipeline};
pub(crate) use sorted::Sorted;
