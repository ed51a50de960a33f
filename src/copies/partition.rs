//! Union-find, for families and groups.

/// Disjoint sets of indices.
pub(super) struct Partition(Vec<usize>);

impl Partition {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b;
    }

    /// The members of each set, in order.
    pub fn sets(mut self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.0.len()];
        (0..sets.len()).for_each(|at| sets[self.root(at)].push(at));
        sets.retain(|members| !members.is_empty());
        sets
    }
}
