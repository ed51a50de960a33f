//! The set of levels that hold an item. It finds its least member without looking at every level.
//!
//! It is a tree of bits. The bottom row has a bit for each level. Each row above has a bit for each word of the row
//! below, which is set when that word is not zero. With words of 4 bits in place of 64, the set {6, 13} is:
//!
//! ```text
//! top        0    1    0    1
//! bottom   0000 0010 0000 0100
//! ```

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub(super) struct Occupied {
    /// From the bottom row to the top one, which is a single word.
    rows: Vec<Vec<u64>>,
}

impl Occupied {
    /// The empty set, with room for `0..levels`.
    pub(super) fn new(levels: usize) -> Self {
        let mut words = levels.div_ceil(WORD_BITS).max(1);
        let mut rows = vec![vec![0; words]];
        while words > 1 {
            words = words.div_ceil(WORD_BITS);
            rows.push(vec![0; words]);
        }
        Self { rows }
    }

    /// Sets the level's bit, and the bit above it in every row.
    pub(super) fn insert(&mut self, level: usize) {
        let mut bit = level;
        for row in &mut self.rows {
            let word = bit / WORD_BITS;
            row[word] |= 1 << (bit % WORD_BITS);
            bit = word;
        }
    }

    /// Clears the level's bit, and goes up for as long as that leaves a word at zero.
    pub(super) fn remove(&mut self, level: usize) {
        let mut bit = level;
        for row in &mut self.rows {
            let word = bit / WORD_BITS;
            row[word] &= !(1 << (bit % WORD_BITS));
            if row[word] != 0 {
                break;
            }
            bit = word;
        }
    }

    /// The least member. From the top down, the lowest bit that is set names the word to read in the next row.
    pub(super) fn first(&self) -> Option<usize> {
        let mut word = 0;
        for row in self.rows.iter().rev() {
            if row[word] == 0 {
                return None;
            }
            word = word * WORD_BITS + row[word].trailing_zeros() as usize;
        }
        Some(word)
    }
}
