//! A set of levels that finds its least member without a scan.

/// Rows of bits. The first has a bit for each level, and each other a bit for each word of the row before that is not zero.
#[derive(Clone)]
pub(super) struct Occupied(Vec<Vec<u64>>);

impl Occupied {
    pub(super) fn new(levels: usize) -> Self {
        let lengths = std::iter::successors(Some(levels.div_ceil(64).max(1)), |&n| {
            (n > 1).then(|| n.div_ceil(64))
        });
        Self(lengths.map(|words| vec![0; words]).collect())
    }

    pub(super) fn insert(&mut self, mut at: usize) {
        for row in &mut self.0 {
            row[at / 64] |= 1 << (at % 64);
            at /= 64;
        }
    }

    pub(super) fn remove(&mut self, mut at: usize) {
        for row in &mut self.0 {
            row[at / 64] &= !(1 << (at % 64));
            at /= 64;
            if row[at] != 0 {
                break;
            }
        }
    }

    pub(super) fn first(&self) -> Option<usize> {
        self.0.iter().rev().try_fold(0, |at, row| {
            (row[at] != 0).then(|| at * 64 + row[at].trailing_zeros() as usize)
        })
    }
}
