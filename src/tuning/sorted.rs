//! Items in sorted order. Only their indices are sorted, so a large item costs no more than a small one.

use super::memory::Prefetch;
use super::pipeline::pipeline;
use super::radix_sort::sorted_indices;

/// Items in one of [`Sorted::batches`].
const BATCH: usize = 2048;

/// Like a `Vec` after a stable `sort_by_key`.
#[derive(Debug)]
pub(crate) struct Sorted<T> {
    items: Vec<T>,
    /// Indices into `items`.
    order: Vec<u32>,
}

impl<T: Copy + Send + Sync> Sorted<T> {
    /// Sorts by `key`, whose first number matters most. Equal items keep their order. O(n).
    pub(crate) fn by_key<const K: usize>(
        items: Vec<T>,
        key: impl Fn(&T) -> [u32; K] + Sync,
    ) -> Self {
        let order = sorted_indices(items.len() as u32, &|index| key(&items[index as usize]));
        Self { items, order }
    }

    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = T> {
        self.order.iter().map(|index| self.items[*index as usize])
    }

    /// Every item that was given, in the order in which they were given.
    pub(crate) fn unsorted(&self) -> &[T] {
        &self.items
    }

    /// Goes through the items in order, and keeps those for which `keep(state, &view(item))` is true.
    ///
    /// Other threads run `view` on the next items meanwhile, and `state` is told of each a little early.
    pub(crate) fn retain<S: Prefetch<T>>(
        &mut self,
        view: impl Fn(T) -> T + Sync,
        state: &mut S,
        mut keep: impl FnMut(&mut S, &T) -> bool,
    ) {
        const EARLY: usize = 12;
        let fetch = |batch: Batch<'_, T>, views: &mut Vec<T>| {
            *views = batch.fetch();
            views.iter_mut().for_each(|item| *item = view(*item));
        };
        let mut kept = Vec::with_capacity(self.order.len());
        let mut indices = self.order.chunks(BATCH);
        pipeline(self.batches(), fetch, |views| {
            for (at, (item, index)) in views.iter().zip(indices.next().unwrap_or(&[])).enumerate() {
                if let Some(later) = views.get(at + EARLY) {
                    state.prefetch(later);
                }
                if keep(state, item) {
                    kept.push(*index);
                }
            }
        });
        self.order = kept;
    }

    /// The items in order, a batch at a time.
    pub(crate) fn batches(&self) -> impl ExactSizeIterator<Item = Batch<'_, T>> + Send {
        self.order.chunks(BATCH).map(|order| Batch { items: &self.items, order })
    }
}

/// Consecutive items of a [`Sorted`], for one thread.
pub(crate) struct Batch<'a, T> {
    items: &'a [T],
    order: &'a [u32],
}

impl<T: Copy> Batch<'_, T> {
    /// Copies its items out. In a loop that does nothing else, the waits for memory overlap.
    pub(crate) fn fetch(self) -> Vec<T> {
        self.order.iter().map(|index| self.items[*index as usize]).collect()
    }
}
