//! Works on a lane of 16 bytes at once: with SSE2, which every x86-64 processor has, and elsewhere with plain words.

#[cfg(target_arch = "x86_64")]
use vectors as native;
#[cfg(not(target_arch = "x86_64"))]
use words as native;

/// A word with a 1 in each byte. Multiplying by it repeats a byte eight times.
pub(crate) const EACH_BYTE: u64 = u64::MAX / 255;

/// One bit for each byte of `block` that is at most the ASCII code `limit`. The block has 16, 32, 48 or 64 bytes.
#[inline(always)]
pub(crate) fn at_most(block: &[u8], limit: u8) -> u64 {
    let lanes = block.as_chunks().0.iter().enumerate();
    lanes.fold(0, |bits, (at, lane)| bits | u64::from(native::at_most(lane, limit)) << (16 * at))
}

/// The number that the last `len` bytes of `lane` spell, if they are from 1 to 16 digits.
#[inline(always)]
pub(crate) fn last_digits(lane: &[u8; 16], len: usize) -> Option<u64> {
    /// The 16 bytes from `len` on keep the last `len` bytes of a lane.
    const KEEP: [[u8; 16]; 2] = [[0; 16], [0xFF; 16]];
    if !(1..=16).contains(&len) {
        return None;
    }
    let [high, low] = native::digits(lane, KEEP.as_flattened()[len..].first_chunk()?)?;
    Some(high * 100_000_000 + low)
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod vectors {
    use std::arch::x86_64::*;

    #[inline(always)]
    pub(super) fn at_most(lane: &[u8; 16], limit: u8) -> u16 {
        // SAFETY: the processor has SSE2, and the unaligned load reads exactly the 16 bytes of `lane`.
        unsafe {
            let lane = _mm_loadu_si128(lane.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(lane, _mm_set1_epi8(limit as i8)), lane))
                as u16
        }
    }

    #[inline(always)]
    pub(super) fn digits(lane: &[u8; 16], keep: &[u8; 16]) -> Option<[u64; 2]> {
        // SAFETY: the processor has SSE2, and each unaligned load reads exactly the 16 bytes of its array.
        unsafe {
            let ones =
                _mm_xor_si128(_mm_loadu_si128(lane.as_ptr().cast()), _mm_set1_epi8(b'0' as i8));
            let ones = _mm_and_si128(ones, _mm_loadu_si128(keep.as_ptr().cast()));
            if _mm_movemask_epi8(_mm_adds_epu8(ones, _mm_set1_epi8(0x76))) != 0 {
                return None;
            }
            let pairs = _mm_srli_epi16::<8>(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)));
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let eights =
                _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000));
            let both = _mm_cvtsi128_si64(eights) as u64;
            Some([both & 0xFFFF_FFFF, both >> 32])
        }
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod words {
    use super::EACH_BYTE;

    #[inline(always)]
    pub(super) fn at_most(lane: &[u8; 16], limit: u8) -> u16 {
        let [first, second] = halves(lane).map(|word| {
            let above = ((word & (EACH_BYTE * 0x7F)) + EACH_BYTE * u64::from(0x7F - limit)) | word;
            // The multiplication gathers the top bit of each byte into the highest byte.
            ((!above & (EACH_BYTE * 0x80)).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
        });
        first | second << 8
    }

    /// The values of the first and the last eight bytes, if all those that `keep` marks are digits.
    #[inline(always)]
    pub(super) fn digits(lane: &[u8; 16], keep: &[u8; 16]) -> Option<[u64; 2]> {
        let half = |at: usize| {
            let ones = (halves(lane)[at] ^ (EACH_BYTE * u64::from(b'0'))) & halves(keep)[at];
            // Adding 0x76 sets the top bit of any byte above 9.
            if (ones.wrapping_add(EACH_BYTE * 0x76) | ones) & (EACH_BYTE * 0x80) != 0 {
                return None;
            }
            // Join neighbours: into pairs, fours and all eight.
            let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
            let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
            Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
        };
        Some([half(0)?, half(1)?])
    }

    #[inline(always)]
    fn halves(lane: &[u8; 16]) -> [u64; 2] {
        let lane = u128::from_le_bytes(*lane);
        [lane as u64, (lane >> 64) as u64]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_agree_with_a_byte_at_a_time() {
        for (place, byte) in (0..16).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte)))
        {
            let mut lane = *b"9081726354999909";
            lane[place] = byte;
            for limit in [b'\r', b' '] {
                let expected = u16::from(byte <= limit) << place;
                assert_eq!(
                    [native::at_most(&lane, limit), words::at_most(&lane, limit)],
                    [expected; 2]
                );
            }
            for len in 1..=16 {
                let add = |value: u64, byte: &u8| {
                    Some(value * 10 + u64::from(char::from(*byte).to_digit(10)?))
                };
                assert_eq!(last_digits(&lane, len), lane[16 - len..].iter().try_fold(0, add));
                let keep = std::array::from_fn(|at| if at < 16 - len { 0 } else { 0xFF });
                assert_eq!(words::digits(&lane, &keep), native::digits(&lane, &keep));
            }
        }
    }
}
