//! A priority queue with a fixed number of levels, first in first out within each.
//!
//! Each level is a linked list of small blocks of slots. All levels draw their blocks from one store that grows a page
//! at a time and never moves an item. A tree of bits tells which level is the first that holds anything.

mod occupied;
mod paged;

use occupied::Occupied;
use paged::Paged;

/// A block holds at most this many bytes, unless one item is larger.
const BLOCK_BYTES: usize = 1024;
/// With many levels, blocks shrink until one for each level takes at most this many slots, or as many as the items expected.
const IDLE_SLOTS: usize = 1 << 16;

/// [`PriorityQueue::enqueue`] was given a level that the queue does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there is no priority {priority} in a queue of {levels} levels")]
pub struct NoSuchLevel {
    /// The priority that was asked for.
    pub priority: usize,
    /// How many levels the queue has.
    pub levels: usize,
}

/// [`PriorityQueue::dequeue`] was called on an empty queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the queue is empty")]
pub struct Empty;

/// A queue whose items leave by level, 0 first, and in order of arrival within a level.
///
/// Like a `Vec`, it keeps the memory of items that have left for those to come.
///
/// ```
/// use cotejo::queue::{Empty, PriorityQueue};
///
/// let mut queue = PriorityQueue::new(3);
/// queue.enqueue("later", 2)?;
/// queue.enqueue("first", 0)?;
/// queue.enqueue("second", 0)?;
/// assert!(queue.enqueue("never", 3).is_err());
/// assert_eq!(queue.count(), 3);
/// assert_eq!(queue.dequeue(), Ok("first"));
/// assert_eq!(queue.dequeue(), Ok("second"));
/// assert_eq!(queue.dequeue(), Ok("later"));
/// assert_eq!(queue.dequeue(), Err(Empty));
/// # Ok::<(), cotejo::queue::NoSuchLevel>(())
/// ```
#[derive(Clone)]
pub struct PriorityQueue<T> {
    /// For each level, the slot of its first item and the one after its last; zeros when it is empty.
    ends: Vec<[u32; 2]>,
    occupied: Occupied,
    /// The most urgent level that holds anything, or `usize::MAX`.
    first: usize,
    slots: Paged<Option<T>>,
    /// For each block, the first slot of the next one in its level or in the free list.
    links: Paged<u32>,
    /// The first slot of the first free block, or `NO_BLOCK`.
    free: u32,
    /// A block has 2^`block_bits` slots.
    block_bits: u32,
    count: usize,
}

const NO_BLOCK: u32 = u32::MAX;

impl<T> PriorityQueue<T> {
    /// An empty queue with the priorities `0..levels`. O(`levels`).
    pub fn new(levels: usize) -> Self {
        Self::expecting(levels, 0)
    }

    /// The same as [`new`](Self::new), but faster with very many levels if about `items` do come. It reserves nothing for them.
    pub fn expecting(levels: usize, items: usize) -> Self {
        let block = (BLOCK_BYTES / size_of::<Option<T>>().max(16))
            .min(IDLE_SLOTS.max(items) / levels.max(1));
        Self {
            ends: vec![[0; 2]; levels],
            occupied: Occupied::new(levels),
            first: usize::MAX,
            slots: Paged::new(),
            links: Paged::new(),
            free: NO_BLOCK,
            block_bits: block.max(1).ilog2(),
            count: 0,
        }
    }

    /// How many levels it has. O(1).
    pub fn levels(&self) -> usize {
        self.ends.len()
    }

    /// How many items it holds. O(1).
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether it holds nothing. O(1).
    pub fn empty(&self) -> bool {
        self.count == 0
    }

    /// The same as [`count`](Self::count).
    pub fn len(&self) -> usize {
        self.count()
    }

    /// The same as [`empty`](Self::empty).
    pub fn is_empty(&self) -> bool {
        self.empty()
    }

    /// Adds an item behind the others of its level. O(1) in the worst case: no item is ever moved.
    ///
    /// # Errors
    /// If the queue has no such level.
    ///
    /// # Panics
    /// Past about 2^32 items at once.
    #[inline]
    pub fn enqueue(&mut self, item: T, priority: usize) -> Result<(), NoSuchLevel> {
        let levels = self.levels();
        let [_, mut tail] = *self.ends.get(priority).ok_or(NoSuchLevel { priority, levels })?;
        if self.starts_block(tail) {
            tail = self.extend_level(priority);
        }
        *self.slots.at(tail) = Some(item);
        self.ends[priority][1] = tail + 1;
        self.count += 1;
        Ok(())
    }

    /// Takes the oldest item of the most urgent level.
    ///
    /// O(1), or O(log₆₄ levels) when that empties the level: four steps for a million levels, whatever the count.
    ///
    /// # Errors
    /// If the queue is empty.
    #[inline]
    pub fn dequeue(&mut self) -> Result<T, Empty> {
        let [head, tail] = *self.ends.get(self.first).ok_or(Empty)?;
        if head + 1 == tail || self.starts_block(head + 1) {
            self.leave_block();
        } else {
            self.ends[self.first][0] = head + 1;
        }
        self.count -= 1;
        Ok(self.slots.at(head).take().expect("the slots between a level's ends are full"))
    }

    fn starts_block(&self, slot: u32) -> bool {
        slot & ((1 << self.block_bits) - 1) == 0
    }

    /// Adds a block to a level, and gives its first slot.
    fn extend_level(&mut self, level: usize) -> u32 {
        let mut start = self.free;
        if start == NO_BLOCK {
            start = self.slots.grow(1 << self.block_bits, || None);
            self.links.grow(1, || NO_BLOCK);
        } else {
            self.free = *self.links.at(start >> self.block_bits);
        }
        match self.ends[level] {
            [_, 0] => {
                self.ends[level][0] = start;
                self.occupied.insert(level);
                self.first = self.first.min(level);
            }
            [_, tail] => *self.links.at((tail - 1) >> self.block_bits) = start,
        }
        start
    }

    /// Frees the first block of the first level, whose last item is leaving.
    fn leave_block(&mut self) {
        let [head, tail] = self.ends[self.first];
        let block = head >> self.block_bits;
        let next = std::mem::replace(self.links.at(block), self.free);
        self.free = block << self.block_bits;
        if head + 1 == tail {
            self.ends[self.first] = [0; 2];
            self.occupied.remove(self.first);
            self.first = self.occupied.first().unwrap_or(usize::MAX);
        } else {
            self.ends[self.first][0] = next;
            // The level's blocks lie apart, so ask for the one after this while this one is served.
            let after = *self.links.at(next >> self.block_bits);
            self.slots.expect(after, 1 << self.block_bits);
        }
    }
}

impl<T> std::fmt::Debug for PriorityQueue<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PriorityQueue")
            .field("levels", &self.levels())
            .field("count", &self.count)
            .finish()
    }
}
