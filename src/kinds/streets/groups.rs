//! Disjoint sets, also called union-find: which neighbourhoods are joined so far.
//!
//! Each group is a tree, and its root stands for the group. Two members are in the same group when they have the same
//! root. Two habits keep the trees shallow, so that both operations take nearly O(1), amortised:
//!
//! - *Union by size:* the smaller tree goes under the larger.
//! - *Path halving:* on the way to a root, each member that is visited moves up to its grandparent.

pub(super) struct Groups {
    /// For each member, its parent. A root has no parent, so its place holds minus the size of its group.
    pub(super) parents: Vec<i32>,
}

impl Groups {
    /// Each of `0..members` in a group of its own.
    pub(super) fn new(members: usize) -> Self {
        Self { parents: vec![-1; members] }
    }

    /// The member that stands for the group of `member`.
    #[inline]
    pub(super) fn root(&mut self, mut member: usize) -> usize {
        while let Some(parent) = self.parent(member) {
            let Some(grandparent) = self.parent(parent) else { return parent };
            self.parents[member] = grandparent as i32;
            member = grandparent;
        }
        member
    }

    /// Joins the groups of `a` and `b`. Gives `false` if they were one group already.
    #[inline]
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return false;
        }
        let (larger, smaller) = if self.size(a) >= self.size(b) { (a, b) } else { (b, a) };
        self.parents[larger] = -(self.size(a) + self.size(b));
        self.parents[smaller] = larger as i32;
        true
    }

    fn parent(&self, member: usize) -> Option<usize> {
        usize::try_from(self.parents[member]).ok()
    }

    fn size(&self, root: usize) -> i32 {
        -self.parents[root]
    }
}
