//! Gives each different word a number, so that rules treat words and numbers alike.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use foldhash::HashMap;

use super::formula::Number;

/// The first word's number. It is above every number that an input may hold.
const FIRST: Number = 1 << 100;

#[derive(Debug, Clone, Default)]
pub(super) struct Words {
    text: String,
    ends: Vec<usize>,
    /// From a word's hash to its index. Of two words with one hash, the later takes the next free key.
    indexes: HashMap<u64, usize>,
}

pub(super) fn is_word(value: Number) -> bool {
    value >= FIRST
}

impl Words {
    pub fn number(&mut self, word: &str) -> Number {
        let mut key = self.indexes.hasher().hash_one(word);
        loop {
            let value = match self.indexes.entry(key) {
                Entry::Occupied(taken) => FIRST + *taken.get() as Number,
                Entry::Vacant(free) => {
                    self.text.push_str(word);
                    let index = *free.insert(self.ends.len());
                    self.ends.push(self.text.len());
                    return FIRST + index as Number;
                }
            };
            if self.text(value) == word {
                return value;
            }
            key = key.wrapping_add(1);
        }
    }

    /// The word with this number, or nothing if it is not a word's.
    #[inline]
    pub fn text(&self, value: Number) -> &str {
        let index = (value.wrapping_sub(FIRST)) as usize;
        match self.ends.get(index) {
            Some(&end) if is_word(value) => {
                &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end]
            }
            _ => "",
        }
    }
}
