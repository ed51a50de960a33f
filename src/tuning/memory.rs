//! Hints to the processor and the system about memory. They change no result, and do nothing where they do not apply.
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

/// Something that can start to load the memory that it will need for an item.
pub(crate) trait Prefetch<T> {
    fn prefetch(&self, item: &T);
}

/// Goes through `items`, and calls `prefetch` on each some steps before its turn.
#[inline(always)]
pub(crate) fn look_ahead<T>(items: &[T], prefetch: impl Fn(&T)) -> impl Iterator<Item = &T> {
    const STEPS: usize = 16;
    items.iter().enumerate().map(move |(at, item)| {
        if let Some(later) = items.get(at + STEPS) {
            prefetch(later);
        }
        item
    })
}

/// Makes this process's next `bytes` of allocations come in huge pages, and keeps freed memory for reuse.
///
/// First touches of small pages take a quarter of a large solve's time. This is for a process that does one large job
/// and exits. It reserves addresses, not memory, and does nothing for a small job or without glibc.
pub(crate) fn use_huge_pages(bytes: usize) {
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
