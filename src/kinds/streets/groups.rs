//! Disjoint sets (union-find): which neighbourhoods are joined so far.

use crate::text::prefetch;

/// Each group is a tree. An entry is its member's parent, or for a root minus the group's size.
pub(super) struct Groups(Vec<i32>);

impl Groups {
    /// Each of `0..members` alone.
    pub(super) fn new(members: usize) -> Self {
        Self(vec![-1; members])
    }

    /// The member that stands for a group. On the way, each member that is passed moves up to its grandparent.
    #[inline]
    pub(super) fn root(&mut self, mut member: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.0[member]) {
            let Ok(grandparent) = usize::try_from(self.0[parent]) else { return parent };
            self.0[member] = grandparent as i32;
            member = grandparent;
        }
        member
    }

    /// Makes one group of two, and says whether they were two. Nearly O(1), amortised.
    #[inline]
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            // The smaller tree goes under the larger, which keeps both shallow.
            let (larger, smaller) =
                std::hint::select_unpredictable(self.0[a] <= self.0[b], (a, b), (b, a));
            self.0[larger] += self.0[smaller];
            self.0[smaller] = larger as i32;
        }
        a != b
    }

    /// Says that `member` will be asked about soon.
    #[inline]
    pub(super) fn expect(&self, member: usize) {
        prefetch(&self.0, member);
    }
}
