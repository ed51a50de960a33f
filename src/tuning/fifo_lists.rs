//! Many first-in, first-out lists that share one store.
//!
//! Each list is a linked list of small blocks of slots. The blocks come from a store that grows a page at a time, so no
//! item is ever moved. A block that empties goes to a free list, to be used again.

use super::paged::Paged;

/// A block holds at most this many bytes, unless one item is larger.
const BLOCK_BYTES: usize = 1024;
/// With many lists, blocks shrink until one for each list takes at most this many slots, or as many as the items expected.
const IDLE_SLOTS: usize = 1 << 16;
const NO_BLOCK: u32 = u32::MAX;

/// Like a `Vec<VecDeque<T>>`, with every operation O(1) in the worst case.
#[derive(Clone)]
pub(crate) struct FifoLists<T> {
    /// For each list, the slot of its first item and the one after its last; zeros when it is empty.
    ends: Vec<[u32; 2]>,
    slots: Paged<Option<T>>,
    /// For each block, the first slot of the next one in its list or in the free list.
    links: Paged<u32>,
    /// The first slot of the first free block, or `NO_BLOCK`.
    free: u32,
    /// A block has 2^`block_bits` slots.
    block_bits: u32,
}

impl<T> FifoLists<T> {
    /// So many empty lists. `expected_items` only chooses the size of a block.
    pub(crate) fn new(lists: usize, expected_items: usize) -> Self {
        let block = (BLOCK_BYTES / size_of::<Option<T>>().max(16))
            .min(IDLE_SLOTS.max(expected_items) / lists.max(1));
        Self {
            ends: vec![[0; 2]; lists],
            slots: Paged::new(),
            links: Paged::new(),
            free: NO_BLOCK,
            block_bits: block.max(1).ilog2(),
        }
    }

    /// How many lists there are.
    pub(crate) fn lists(&self) -> usize {
        self.ends.len()
    }

    /// Adds an item, and says whether it is the only one in its list.
    #[inline]
    pub(crate) fn push_back(&mut self, list: usize, item: T) -> bool {
        let [_, mut tail] = self.ends[list];
        let mut was_empty = false;
        if self.starts_block(tail) {
            was_empty = tail == 0;
            tail = self.add_block(list);
        }
        *self.slots.at(tail) = Some(item);
        self.ends[list][1] = tail + 1;
        was_empty
    }

    /// Takes the first item of a list that is not empty, and says whether it was the last.
    #[inline]
    pub(crate) fn pop_front(&mut self, list: usize) -> (T, bool) {
        let [head, tail] = self.ends[list];
        let mut was_last = false;
        if head + 1 == tail || self.starts_block(head + 1) {
            was_last = self.free_first_block(list);
        } else {
            self.ends[list][0] = head + 1;
        }
        (self.slots.at(head).take().expect("the slots between a list's ends are full"), was_last)
    }

    fn starts_block(&self, slot: u32) -> bool {
        slot & ((1 << self.block_bits) - 1) == 0
    }

    /// Adds a block to a list, and gives its first slot.
    fn add_block(&mut self, list: usize) -> u32 {
        let mut start = self.free;
        if start == NO_BLOCK {
            start = self.slots.grow(1 << self.block_bits, || None);
            self.links.grow(1, || NO_BLOCK);
        } else {
            self.free = *self.links.at(start >> self.block_bits);
        }
        let [_, tail] = self.ends[list];
        if tail == 0 {
            self.ends[list][0] = start;
        } else {
            *self.links.at((tail - 1) >> self.block_bits) = start;
        }
        start
    }

    /// Frees the first block of a list, as its last item leaves. Says whether that empties the list.
    #[cold]
    fn free_first_block(&mut self, list: usize) -> bool {
        let [head, tail] = self.ends[list];
        let block = head >> self.block_bits;
        let next = std::mem::replace(self.links.at(block), self.free);
        self.free = block << self.block_bits;
        if head + 1 == tail {
            self.ends[list] = [0; 2];
        } else {
            self.ends[list][0] = next;
            // A list's blocks lie apart, so ask for the one after the next while the next is served.
            let after = *self.links.at(next >> self.block_bits);
            self.slots.prefetch(after, 1 << self.block_bits);
        }
        head + 1 == tail
    }
}
