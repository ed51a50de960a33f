//! Turns ids of any size into small indices, so that tables by id follow the input's size and not the ids'.

use foldhash::HashMap;

/// An id below `direct` is its own index. The others get the indices from `direct` up, in order of appearance.
#[derive(Debug)]
pub(super) struct Numbering {
    direct: u32,
    /// Its hash is seeded at random, so no pattern of ids is slow. Nothing depends on its order.
    others: HashMap<u32, u32>,
}

impl Numbering {
    pub(super) fn new(direct: usize) -> Self {
        Self { direct: direct.min(1 << 31) as u32, others: HashMap::default() }
    }

    /// One more than the highest index that may be in use.
    pub(super) fn len(&self) -> usize {
        self.direct as usize + self.others.len()
    }

    /// The index of `id`, which gets one if it has none.
    #[inline]
    pub(super) fn assign(&mut self, id: u32) -> usize {
        if id < self.direct { id as usize } else { self.assign_other(id) }
    }

    /// The index of `id`, if it has one.
    #[inline]
    pub(super) fn get(&self, id: u32) -> Option<usize> {
        if id < self.direct {
            Some(id as usize)
        } else {
            self.others.get(&id).map(|index| *index as usize)
        }
    }

    #[inline(never)]
    fn assign_other(&mut self, id: u32) -> usize {
        let next = self.len() as u32;
        *self.others.entry(id).or_insert(next) as usize
    }
}
