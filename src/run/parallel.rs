//! Runs steps on all cores, starting them in the order given.

use rayon::prelude::*;

/// `work` on each of `items`, with the results in the same order.
///
/// A plain parallel iterator splits the list in halves, so the longest run could start last. And a thread that waits
/// for a step would start on a further item, so memory would grow with the class. `par_bridge` does neither.
pub(super) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = items.into_iter();
    if items.size_hint().1.is_some_and(|most| most <= 1) {
        return items.map(work).collect();
    }
    let numbered = items.enumerate().par_bridge();
    let mut results: Vec<_> = numbered.map(|(at, item)| (at, work(item))).collect();
    results.sort_unstable_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
