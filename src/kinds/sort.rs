//! A stable radix sort by a key of several numbers, the first the most important.
//!
//! Real keys use few of their bits: a distance needs five, not 32. So each item becomes one word, with the first 32
//! bits of its key that vary above its index, and the words are sorted. Items that tie on those bits are sorted again,
//! by the next ones. The items themselves never move.

use crate::text::pipeline;

/// Up to this many items, comparing is faster than counting.
const FEW: usize = 96;
/// Items in one thread's turn. More than two turns' worth are first dealt into buckets that fit in the cache.
const PIECE: usize = 1 << 15;
/// Items in one batch of [`Ranked::batches`].
const BATCH: usize = 2048;

/// Items, and an order over some or all of them.
#[derive(Debug)]
pub(super) struct Ranked<T> {
    pub(super) items: Vec<T>,
    /// Indices into `items`.
    pub(super) order: Vec<u32>,
}

impl<T: Copy + Sync> Ranked<T> {
    /// Sorts by `key`; equal items keep their order. O(n).
    pub(super) fn by_key<const K: usize>(
        items: Vec<T>,
        key: impl Fn(&T) -> [u32; K] + Sync,
    ) -> Self {
        let key = |index: u32| key(&items[index as usize]);
        let order = if items.len() > 2 * PIECE {
            sort_in_buckets(items.len() as u32, &key)
        } else {
            let mut words: Vec<u64> = (0..items.len() as u64).collect();
            sort(&mut words, &mut Vec::new(), &key);
            words.iter().map(|word| *word as u32).collect()
        };
        Self { items, order }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = T> {
        self.order.iter().map(|index| self.items[*index as usize])
    }

    /// The items in order, a batch at a time.
    pub(super) fn batches(&self) -> impl ExactSizeIterator<Item = Batch<'_, T>> + Send {
        self.order.chunks(BATCH).map(|order| Batch { items: &self.items, order })
    }
}

/// A stretch of a [`Ranked`] order, for one thread.
pub(super) struct Batch<'a, T> {
    items: &'a [T],
    order: &'a [u32],
}

impl<T: Copy> Batch<'_, T> {
    /// Copies its items out. In a loop that does nothing else, the waits for memory overlap.
    pub(super) fn fetch(self) -> Vec<T> {
        self.order.iter().map(|index| self.items[*index as usize]).collect()
    }
}

/// The least and the greatest value of each part of some keys.
#[derive(Clone, Copy)]
struct Extent<const K: usize>([u32; K], [u32; K]);

impl<const K: usize> Default for Extent<K> {
    fn default() -> Self {
        Self([u32::MAX; K], [0; K])
    }
}

impl<const K: usize> Extent<K> {
    fn of(keys: impl Iterator<Item = [u32; K]>) -> Self {
        keys.fold(Self::default(), |extent, key| extent.join(Self(key, key)))
    }

    #[inline]
    fn join(self, other: Self) -> Self {
        Self(
            std::array::from_fn(|at| self.0[at].min(other.0[at])),
            std::array::from_fn(|at| self.1[at].max(other.1[at])),
        )
    }

    /// Makes an item's word from its key and its index.
    fn packer(self) -> impl Fn([u32; K], u32) -> u64 + Sync {
        let mut used = 0;
        // For each part: the shift that puts its top bit at the top of a word, and then below the parts before it.
        let shifts: [(u32, u32); K] = std::array::from_fn(|at| {
            let unused = (self.1[at] - self.0[at]).leading_zeros();
            let shifts = ((32 + unused).min(63), used.min(63));
            used += 32 - unused;
            shifts
        });
        move |key, index| {
            let part = |at: usize| u64::from(key[at] - self.0[at]) << shifts[at].0 >> shifts[at].1;
            (0..K).fold(0, |word, at| word | part(at)) & !0xFFFF_FFFF | u64::from(index)
        }
    }
}

/// Sorts words whose low halves are rising indices.
fn sort<const K: usize>(words: &mut [u64], scratch: &mut Vec<u64>, key: &impl Fn(u32) -> [u32; K]) {
    if words.len() <= FEW {
        return words.sort_by_cached_key(|word| key(*word as u32));
    }
    let extent = Extent::of(words.iter().map(|word| key(*word as u32)));
    if extent.0 != extent.1 {
        let pack = extent.packer();
        for word in words.iter_mut() {
            *word = pack(key(*word as u32), *word as u32);
        }
        sort_packed(words, 32, scratch, key);
    }
}

/// Sorts packed words whose high halves differ only in their lowest `bits`.
fn sort_packed<const K: usize>(
    words: &mut [u64],
    bits: u32,
    scratch: &mut Vec<u64>,
    key: &impl Fn(u32) -> [u32; K],
) {
    let width = bits.div_ceil(3);
    if words.len() < (1 << width) / 2 {
        words.sort_unstable();
    } else {
        scratch.resize(words.len(), 0);
        deal(words, scratch, 32, width);
        deal(scratch, words, 32 + width, width);
        deal(words, scratch, 32 + 2 * width, width);
        words.copy_from_slice(scratch);
    }
    for tied in words.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
        sort(tied, scratch, key);
    }
}

/// One pass of counting sort, on the `width` bits from `shift` up. Gives the end of each digit's words.
fn deal(from: &[u64], to: &mut [u64], shift: u32, width: u32) -> Vec<u32> {
    let mut places = vec![0u32; 1 << width];
    let mask = places.len() - 1;
    let digit = |word: u64| (word >> shift) as usize & mask;
    for &word in from {
        places[digit(word)] += 1;
    }
    let mut before = 0;
    for place in &mut places {
        before += std::mem::replace(place, before);
    }
    for &word in from {
        let place = &mut places[digit(word)];
        to[*place as usize] = word;
        *place += 1;
    }
    places
}

/// Deals each piece of the items by its words' top bits, and then sorts each bucket. Every step is parallel.
fn sort_in_buckets<const K: usize>(len: u32, key: &(impl Fn(u32) -> [u32; K] + Sync)) -> Vec<u32> {
    let pieces =
        || (0..len).step_by(PIECE).map(|start| start..len.min(start.saturating_add(PIECE as u32)));
    let mut extent = Extent::default();
    pipeline(
        pieces(),
        |piece, part| *part = Extent::of(piece.map(key)),
        |part| extent = extent.join(*part),
    );

    let pack = extent.packer();
    let top = (len.ilog2() - 13).min(11);
    let mut dealt = vec![0; len as usize];
    let mut ends: Vec<Vec<u32>> = Vec::new();
    pipeline(
        pieces().zip(dealt.chunks_mut(PIECE)),
        |(piece, to), (words, ends): &mut (Vec<u64>, Vec<u32>)| {
            words.clear();
            words.extend(piece.map(|index| pack(key(index), index)));
            *ends = deal(words, to, 64 - top, top);
        },
        |(_, piece_ends)| ends.push(std::mem::take(piece_ends)),
    );

    let mut order = Vec::with_capacity(len as usize);
    pipeline(
        0..1usize << top,
        |bucket, (words, scratch): &mut (Vec<u64>, Vec<u64>)| {
            words.clear();
            for (piece, ends) in dealt.chunks(PIECE).zip(&ends) {
                let start = bucket.checked_sub(1).map_or(0, |before| ends[before]);
                words.extend_from_slice(&piece[start as usize..ends[bucket] as usize]);
            }
            sort_packed(words, 32 - top, scratch, key);
        },
        |(words, _)| order.extend(words.iter().map(|word| *word as u32)),
    );
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::random::Random;

    #[test]
    fn agrees_with_a_stable_comparison_sort() {
        let mut random = Random::new(1);
        for len in [0, 1, FEW, FEW + 1, 3000, 2 * PIECE + 1] {
            for most in [[0, 0, 0], [2, 0, 5], [1, u32::MAX, 3], [u32::MAX; 3]] {
                let mut keys: Vec<_> =
                    (0..len).map(|_| most.map(|most| random.between(0, most))).collect();
                // One far value makes all the others tie on their first 32 bits.
                keys.extend(random.one_in(2).then_some([u32::MAX; 3]));
                let mut expected: Vec<u32> = (0..keys.len() as u32).collect();
                expected.sort_by_key(|index| keys[*index as usize]);
                assert!(
                    Ranked::by_key(keys, |key| *key).order == expected,
                    "{len} keys up to {most:?}"
                );
            }
        }
    }
}
