//! The few operations that depend on the processor or the system, each with a portable form.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as x86;

/// One in each byte of a word.
pub(super) const EACH: u64 = u64::MAX / 255;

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

/// One bit for each byte of `block` that is at most the ASCII code `limit`. The block has 16, 32, 48 or 64 bytes.
#[inline(always)]
pub(super) fn at_most(block: &[u8], limit: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    let lane_bits = by_vector;
    #[cfg(not(target_arch = "x86_64"))]
    let lane_bits = by_words;
    let lanes = block.as_chunks().0.iter().enumerate();
    lanes.fold(0, |bits, (at, lane)| bits | u64::from(lane_bits(lane, limit)) << (16 * at))
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn by_vector(lane: &[u8; 16], limit: u8) -> u16 {
    // SAFETY: every x86-64 processor has SSE2, and the unaligned load reads exactly the 16 bytes of `lane`.
    unsafe {
        let lane = x86::_mm_loadu_si128(lane.as_ptr().cast());
        let capped = x86::_mm_min_epu8(lane, x86::_mm_set1_epi8(limit as i8));
        x86::_mm_movemask_epi8(x86::_mm_cmpeq_epi8(capped, lane)) as u16
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn by_words(lane: &[u8; 16], limit: u8) -> u16 {
    let bits = |word: u64| {
        let above = ((word & (EACH * 0x7F)) + EACH * u64::from(0x7F - limit)) | word;
        // The multiplication gathers the top bit of each byte into the highest byte.
        ((!above & (EACH * 0x80)).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
    };
    let lane = u128::from_le_bytes(*lane);
    bits(lane as u64) | bits((lane >> 64) as u64) << 8
}

/// Makes this process's next `bytes` of allocations come in huge pages, and keeps freed memory for reuse.
///
/// First touches of small pages take a quarter of a large solve's time. This is for a process that does one large job
/// and exits. It reserves addresses, not memory, and does nothing for a small job or without glibc.
pub fn use_huge_pages(bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    if bytes < HUGE_PAGE {
        return;
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these calls only tune glibc's allocator, and advise on and write within a block that is ours.
    unsafe {
        const USUAL_MAPPINGS: libc::c_int = 65_536;
        // Grow the one heap that all threads share, instead of mapping the block apart from it.
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
        libc::mallopt(libc::M_MMAP_MAX, 0);
        let block = libc::malloc(bytes.saturating_add(2 * HUGE_PAGE));
        libc::mallopt(libc::M_MMAP_MAX, USUAL_MAPPINGS);
        if !block.is_null() {
            let gap = block.align_offset(HUGE_PAGE);
            let first = block.add(gap);
            libc::madvise(first, bytes + HUGE_PAGE, libc::MADV_HUGEPAGE);
            // Where the kernel must first compact memory, or a hypervisor must supply it, huge pages cost more than they save.
            let start = std::time::Instant::now();
            first.cast::<u8>().write_volatile(0);
            if start.elapsed() > std::time::Duration::from_millis(1) {
                libc::madvise(first.add(HUGE_PAGE), bytes, libc::MADV_NOHUGEPAGE);
            }
            // Give back all but the part before the first huge page, which stays untouched.
            std::hint::black_box(libc::realloc(block, gap));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_mark_the_same_bytes_as_a_plain_comparison() {
        for (first, limit) in (0..=u8::MAX).flat_map(|first| [(first, b'\r'), (first, b' ')]) {
            let lane: [u8; 16] = std::array::from_fn(|at| first.wrapping_add((at * at * 29) as u8));
            let expected = (0..16).filter(|at| lane[*at] <= limit).map(|at| 1 << at).sum();
            assert_eq!(
                (at_most(&lane, limit), by_words(&lane, limit).into()),
                (expected, expected)
            );
        }
    }
}
