//! Keeps a launcher small, because a program's peak memory is never reported as less than its launcher's.

use rustix::param::page_size;

/// The pages that the launcher's code comes in.
const PIECE: usize = 2;

/// On a fault the kernel maps many neighbouring pages of a file, but never past the end of a mapping. So this cuts
/// the mappings of code into small ones, by setting a flag that changes nothing else on every other piece.
pub(super) fn map_code_sparingly() {
    let (maps, piece) = (std::fs::read("/proc/self/maps").unwrap_or_default(), PIECE * page_size());
    let code = |line: &str| {
        let (start, end) = line.split_once(" r-xp ")?.0.split_once('-')?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    };
    for range in String::from_utf8_lossy(&maps).lines().filter_map(code) {
        for start in (range.start..range.end.saturating_sub(piece)).step_by(2 * piece) {
            // SAFETY: this advice only leaves the pages out of a core dump.
            unsafe { libc::madvise(start as *mut _, piece, libc::MADV_DONTDUMP) };
        }
    }
}
