//! An array that grows without moving its items, and with no allocation above a fixed size.

use crate::text::prefetch;

const CACHE_LINE: usize = 64;
/// Items in a page, and pages in a book.
const FAN: usize = 1024;

/// Books of pages of items. Indices have 32 bits, so the list of books, the one part that is ever copied, stays within 4,096 entries.
pub(super) struct Paged<T> {
    books: Vec<Vec<Vec<T>>>,
    len: u32,
}

impl<T> Paged<T> {
    pub(super) fn new() -> Self {
        Self { books: Vec::new(), len: 0 }
    }

    #[inline]
    pub(super) fn at(&mut self, index: u32) -> &mut T {
        let index = index as usize;
        &mut self.books[index / FAN / FAN][index / FAN % FAN][index % FAN]
    }

    /// Says that `count` items of one page, from `index` on, may be used soon. Any `index` is harmless.
    #[inline]
    pub(super) fn expect(&mut self, index: u32, count: usize) {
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
        let page = start as usize / FAN;
        if (start as usize).is_multiple_of(FAN) {
            if page.is_multiple_of(FAN) {
                self.books.push(Vec::with_capacity(FAN));
            }
            self.books[page / FAN].push(Vec::with_capacity(FAN));
        }
        self.books[page / FAN][page % FAN]
            .extend(std::iter::repeat_with(fill).take(count as usize));
        start
    }
}

/// Not derived: that would trim the last page to its length, and the next `grow` would move its items.
impl<T: Clone> Clone for Paged<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        for item in self.books.iter().flatten().flatten() {
            copy.grow(1, || item.clone());
        }
        copy
    }
}
