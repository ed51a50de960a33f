//! A map from ids to values that hashes only the large ids. Its memory follows the input's size, not the ids'.

use foldhash::HashMap;

/// Like a `HashMap<u32, T>`. Each id also has a small index, for tables that the caller keeps.
#[derive(Debug)]
pub(crate) struct IdMap<T> {
    /// An id below this is its own index.
    small_ids: u32,
    /// The indices of the other ids, from `small_ids` up. The hash is seeded at random, so no pattern of ids is slow.
    large_ids: HashMap<u32, u32>,
    /// By index.
    values: Vec<Option<T>>,
}

impl<T: Clone> IdMap<T> {
    /// Ids below `small_ids` are the fastest to find, and each takes room whether it is used or not.
    pub(crate) fn new(small_ids: usize) -> Self {
        let small_ids = small_ids.min(1 << 31);
        let values = vec![None; small_ids];
        Self { small_ids: small_ids as u32, large_ids: HashMap::default(), values }
    }

    /// A map for about `count` ids, which are likely to be below `usual_limit`.
    pub(crate) fn for_ids(count: usize, usual_limit: usize) -> Self {
        // A few unused places for each id are cheap, and spare most ids the hashing.
        Self::new(usual_limit.max(1 << 20).min(2 * count) + 1)
    }

    /// Gives the value that `id` had before, if any.
    #[inline]
    pub(crate) fn insert(&mut self, id: u32, value: T) -> Option<T> {
        self.slot(id).replace(value)
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: u32) -> Option<T> {
        self.slot(id).take()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.slot(id).as_mut()
    }

    pub(crate) fn into_values(self) -> Vec<T> {
        #[expect(
            clippy::filter_map_identity,
            reason = "unlike `flatten`, this is sure to reuse the table's memory"
        )]
        self.values.into_iter().filter_map(|value| value).collect()
    }

    /// One more than the highest index.
    pub(crate) fn index_limit(&self) -> usize {
        self.values.len()
    }

    /// The index of an id that was inserted.
    #[inline]
    pub(crate) fn index(&self, id: u32) -> u32 {
        if id < self.small_ids { id } else { self.large_ids[&id] }
    }

    #[inline]
    fn slot(&mut self, id: u32) -> &mut Option<T> {
        let index = if id < self.small_ids { id } else { self.index_large(id) };
        &mut self.values[index as usize]
    }

    #[inline(never)]
    fn index_large(&mut self, id: u32) -> u32 {
        *self.large_ids.entry(id).or_insert_with(|| {
            self.values.push(None);
            self.values.len() as u32 - 1
        })
    }
}
