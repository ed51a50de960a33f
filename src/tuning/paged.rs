//! An array that grows without moving its items, and with no allocation above a fixed size.

use super::memory::prefetch;

const CACHE_LINE: usize = 64;
/// Items in a page, and pages in a directory.
const FAN_OUT: usize = 1024;

/// Directories of pages of items. Indices have 32 bits, so the list of directories, the one part that is ever copied, stays within 4,096 entries.
pub(super) struct Paged<T> {
    directories: Vec<Vec<Vec<T>>>,
    len: u32,
}

impl<T> Paged<T> {
    pub(super) fn new() -> Self {
        Self { directories: Vec::new(), len: 0 }
    }

    #[inline]
    pub(super) fn at(&mut self, index: u32) -> &mut T {
        let index = index as usize;
        &mut self.directories[index / FAN_OUT / FAN_OUT][index / FAN_OUT % FAN_OUT][index % FAN_OUT]
    }

    /// Says that `count` items of one page, from `index` on, may be used soon. Any `index` is harmless.
    #[inline]
    pub(super) fn prefetch(&mut self, index: u32, count: usize) {
        if index < self.len {
            let first = std::slice::from_ref(self.at(index));
            (0..count)
                .step_by((CACHE_LINE / size_of::<T>().max(1)).max(1))
                .for_each(|at| prefetch(first, at));
        }
    }

    /// Adds `count` items, which must fit in the current page or start a new one, and gives the index of the first.
    #[inline]
    pub(super) fn grow(&mut self, count: u32, fill: impl FnMut() -> T) -> u32 {
        let start = self.len;
        self.len = start.checked_add(count).expect("a queue has fewer than 2^32 slots");
        let page = start as usize / FAN_OUT;
        if (start as usize).is_multiple_of(FAN_OUT) {
            if page.is_multiple_of(FAN_OUT) {
                self.directories.push(Vec::with_capacity(FAN_OUT));
            }
            self.directories[page / FAN_OUT].push(Vec::with_capacity(FAN_OUT));
        }
        self.directories[page / FAN_OUT][page % FAN_OUT]
            .extend(std::iter::repeat_with(fill).take(count as usize));
        start
    }
}

/// Not derived: that would trim the last page to its length, and the next `grow` would move its items.
impl<T: Clone> Clone for Paged<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        for item in self.directories.iter().flatten().flatten() {
            copy.grow(1, || item.clone());
        }
        copy
    }
}
