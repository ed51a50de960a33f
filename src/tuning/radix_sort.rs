//! A stable radix sort by a key of several numbers, the first the most important.
//!
//! Real keys use few of their bits: a distance needs five, not 32. So each item becomes one word, with the first 32
//! bits of its key that vary above its index, and the words are sorted. Items that tie on those bits are sorted again,
//! by the next ones. The items themselves never move.

use super::pipeline::pipeline;

/// Up to this many items, comparing is faster than counting.
const FEW: usize = 96;
/// Items that one thread takes at a time. More than twice as many are first split into buckets that fit in the cache.
const PIECE: usize = 1 << 15;

/// The indices `0..len` in the order of their keys. Those with equal keys keep their order. O(n).
pub(super) fn sorted_indices<const K: usize>(
    len: u32,
    key: &(impl Fn(u32) -> [u32; K] + Sync),
) -> Vec<u32> {
    if len as usize > 2 * PIECE {
        return sort_in_buckets(len, key);
    }
    let mut words: Vec<u64> = (0..len.into()).collect();
    sort(&mut words, &mut Vec::new(), key);
    words.iter().map(|word| *word as u32).collect()
}

/// The least and the greatest value of each part of some keys.
#[derive(Clone, Copy)]
struct KeyRange<const K: usize>([u32; K], [u32; K]);

impl<const K: usize> Default for KeyRange<K> {
    fn default() -> Self {
        Self([u32::MAX; K], [0; K])
    }
}

impl<const K: usize> KeyRange<K> {
    fn of(keys: impl Iterator<Item = [u32; K]>) -> Self {
        keys.fold(Self::default(), |range, key| range.join(Self(key, key)))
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
    let range = KeyRange::of(words.iter().map(|word| key(*word as u32)));
    if range.0 != range.1 {
        let pack = range.packer();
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
        counting_sort(words, scratch, 32, width);
        counting_sort(scratch, words, 32 + width, width);
        counting_sort(words, scratch, 32 + 2 * width, width);
        words.copy_from_slice(scratch);
    }
    for tied in words.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
        sort(tied, scratch, key);
    }
}

/// One pass of counting sort, on the `width` bits from `shift` up. Gives the end of each digit's words.
fn counting_sort(from: &[u64], to: &mut [u64], shift: u32, width: u32) -> Vec<u32> {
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

/// Splits each piece of the items by its words' top bits, and then sorts each bucket. Every step is parallel.
fn sort_in_buckets<const K: usize>(len: u32, key: &(impl Fn(u32) -> [u32; K] + Sync)) -> Vec<u32> {
    let pieces =
        || (0..len).step_by(PIECE).map(|start| start..len.min(start.saturating_add(PIECE as u32)));
    let mut range = KeyRange::default();
    pipeline(
        pieces(),
        |piece, part| *part = KeyRange::of(piece.map(key)),
        |part| range = range.join(*part),
    );

    let pack = range.packer();
    let top = (len.ilog2() - 13).min(11);
    let mut bucketed = vec![0; len as usize];
    let mut ends: Vec<Vec<u32>> = Vec::new();
    pipeline(
        pieces().zip(bucketed.chunks_mut(PIECE)),
        |(piece, to), (words, ends): &mut (Vec<u64>, Vec<u32>)| {
            words.clear();
            words.extend(piece.map(|index| pack(key(index), index)));
            *ends = counting_sort(words, to, 64 - top, top);
        },
        |(_, piece_ends)| ends.push(std::mem::take(piece_ends)),
    );

    let mut order = Vec::with_capacity(len as usize);
    pipeline(
        0..1usize << top,
        |bucket, (words, scratch): &mut (Vec<u64>, Vec<u64>)| {
            words.clear();
            for (piece, ends) in bucketed.chunks(PIECE).zip(&ends) {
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
    use rand_pcg::Pcg64Mcg;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    #[test]
    fn agrees_with_a_stable_comparison_sort() {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        for len in [0, 1, FEW, FEW + 1, 3000, 2 * PIECE + 1] {
            for most in [[0, 0, 0], [2, 0, 5], [1, u32::MAX, 3], [u32::MAX; 3]] {
                let mut keys: Vec<_> = (0..len)
                    .map(|_| most.map(|most| (random.next_u64() % (u64::from(most) + 1)) as u32))
                    .collect();
                // One far value makes all the others tie on their first 32 bits.
                keys.extend(random.next_u32().is_multiple_of(2).then_some([u32::MAX; 3]));
                let mut expected: Vec<u32> = (0..keys.len() as u32).collect();
                expected.sort_by_key(|index| keys[*index as usize]);
                assert!(
                    sorted_indices(keys.len() as u32, &|index| keys[index as usize]) == expected,
                    "{len} keys up to {most:?}"
                );
            }
        }
    }
}
