//! The algorithm: everything into the queue, and everything out.

use super::event::Event;
use crate::queue::{NoSuchLevel, PriorityQueue};

/// Events, each given with its priority, in the order in which a queue of `levels` levels serves them. O(n + `levels`).
///
/// # Errors
/// The first priority that is not below `levels`.
///
/// ```
/// use cotejo::kinds::events::{Event, MouseEvent, Timestamp, solve};
///
/// let click = |x| Event::Mouse(MouseEvent { timestamp: Timestamp::MIN, x, y: 0 });
/// assert_eq!(solve(2, [(1, click(10)), (0, click(20)), (1, click(30))])?, [click(20), click(10), click(30)]);
/// # Ok::<(), cotejo::queue::NoSuchLevel>(())
/// ```
pub fn solve(
    levels: usize,
    events: impl IntoIterator<Item = (usize, Event)>,
) -> Result<Vec<Event>, NoSuchLevel> {
    let mut queue = PriorityQueue::new(levels);
    for (priority, event) in events {
        queue.enqueue(event, priority)?;
    }
    Ok(serve(&mut queue, usize::MAX))
}

/// The next events of the queue, `most` at most.
pub(super) fn serve(queue: &mut PriorityQueue<Event>, most: usize) -> Vec<Event> {
    (0..most.min(queue.count()))
        .map(|_| queue.dequeue().expect("the queue counted this event"))
        .collect()
}
