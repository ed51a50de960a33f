//! A priority queue with a fixed number of levels, first in first out within each.
//!
//! Each level is a first-in, first-out list. To enqueue, add the item at the back of its level's list. To dequeue, take
//! the front of the first list that is not empty. No two items are ever compared, which is why this is faster than a heap.
//!
//! The one hard step is to find the next list when the first one empties. Looking at each would take O(levels), so the
//! queue keeps the set of levels that hold an item: see `occupied.rs`.

mod occupied;

use occupied::Occupied;

use crate::tuning::FifoLists;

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
    /// One list for each level.
    lists: FifoLists<T>,
    /// The levels whose list is not empty.
    occupied: Occupied,
    /// The least of those, which is the most urgent.
    first: Option<usize>,
    count: usize,
}

impl<T> PriorityQueue<T> {
    /// An empty queue with the priorities `0..levels`. O(`levels`).
    pub fn new(levels: usize) -> Self {
        Self::expecting(levels, 0)
    }

    /// The same as [`new`](Self::new), but faster with very many levels if about `items` do come. It reserves nothing for them.
    pub fn expecting(levels: usize, items: usize) -> Self {
        let lists = FifoLists::new(levels, items);
        Self { lists, occupied: Occupied::new(levels), first: None, count: 0 }
    }

    /// How many levels it has. O(1).
    pub fn levels(&self) -> usize {
        self.lists.lists()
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
        if priority >= levels {
            return Err(NoSuchLevel { priority, levels });
        }
        let was_empty = self.lists.push_back(priority, item);
        if was_empty {
            self.occupy(priority);
        }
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
        let level = self.first.ok_or(Empty)?;
        let (item, was_last) = self.lists.pop_front(level);
        if was_last {
            self.vacate(level);
        }
        self.count -= 1;
        Ok(item)
    }

    /// Notes that the most urgent level is now empty, and finds the next one.
    fn vacate(&mut self, level: usize) {
        self.occupied.remove(level);
        self.first = self.occupied.first();
    }

    /// Notes that an empty level now holds an item.
    fn occupy(&mut self, level: usize) {
        self.occupied.insert(level);
        self.first = Some(self.first.map_or(level, |first| first.min(level)));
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
