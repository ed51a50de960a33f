//! The few operations that use a processor's own instructions, each with a portable form.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as x86;

/// Asks for `items[at]` to be brought into the cache, so that a later use does not wait. Any `at` is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        x86::_mm_prefetch::<{ x86::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The offset of the first CR or LF at or after `at`, or else the length.
#[inline(always)]
pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    // Lines are short, so a call to memchr would cost more than its search.
    #[cfg(target_arch = "x86_64")]
    let at = {
        let mut at = at;
        while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
            match line_ends(block) {
                0 => at += block.len(),
                ends => return at + ends.trailing_zeros() as usize,
            }
        }
        at
    };
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end)
}

/// One bit for each CR or LF.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn line_ends(block: &[u8; 64]) -> u64 {
    let mut ends = 0;
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        // SAFETY: every x86-64 processor has SSE2, and the unaligned load reads exactly the 16 bytes of `lane`.
        let bits = unsafe {
            let lane = x86::_mm_loadu_si128(lane.as_ptr().cast());
            let is = |byte: u8| x86::_mm_cmpeq_epi8(lane, x86::_mm_set1_epi8(byte as i8));
            x86::_mm_movemask_epi8(x86::_mm_or_si128(is(b'\n'), is(b'\r')))
        };
        ends |= u64::from(bits as u16) << (16 * index);
    }
    ends
}
