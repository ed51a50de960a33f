//! The algorithm. Nobody asks for the most important order until the end, so no heap is needed: a table by id follows
//! the operations, and one sort orders what is left.

use crate::tuning::{IdMap, Sorted};

/// A customer's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Order<T> {
    /// Its id, which no other pending order has.
    pub id: u32,
    /// A lower number goes first.
    pub priority: i32,
    /// Whether it is to go, and so comes before eat-in orders of its priority.
    pub to_go: bool,
    /// What was ordered.
    pub items: T,
}

impl<T> Order<T> {
    /// The lower key goes first: the priority, then to-go before eat-in, then the id.
    fn key(&self) -> [u32; 3] {
        // The distance from the lowest `i32` is never negative, and keeps the order of priorities.
        [self.priority.abs_diff(i32::MIN), u32::from(!self.to_go), self.id]
    }
}

/// One line of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation<T> {
    /// `I`: a new order.
    Insert(Order<T>),
    /// `E`: the order with this id is delivered.
    Deliver(u32),
    /// `C`: the order with this id is to go from now on, whatever it was.
    MakeToGo(u32),
}

/// An operation that cannot be done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum OrderError {
    /// An insert of an id that is pending.
    #[error("order {0} is already pending")]
    AlreadyPending(u32),
    /// A delivery or a change of an id that is not pending.
    #[error("order {0} is not pending")]
    NotPending(u32),
}

/// The orders that are pending after `operations`, the most important first. O(n) on average.
///
/// # Errors
/// The first operation that cannot be done.
///
/// ```
/// use cotejo::kinds::orders::{Operation, Order, solve};
///
/// let order = |id, items| Operation::Insert(Order { id, priority: 5, to_go: false, items });
/// let pending = solve(&[order(1, "BigORT"), order(2, "Papas"), Operation::MakeToGo(2)])?;
/// assert_eq!(pending.iter().map(|order| order.items).collect::<Vec<_>>(), ["Papas", "BigORT"]);
/// # Ok::<(), cotejo::kinds::orders::OrderError>(())
/// ```
pub fn solve<T: Copy + Send + Sync>(
    operations: &[Operation<T>],
) -> Result<Vec<Order<T>>, OrderError> {
    let mut pending = PendingOrders::new(operations.len() + 1);
    for operation in operations {
        pending.apply(*operation)?;
    }
    Ok(pending.into_sorted().iter().collect())
}

/// The orders that were inserted and not yet delivered.
pub(super) struct PendingOrders<T> {
    by_id: IdMap<Order<T>>,
}

impl<T: Copy + Send + Sync> PendingOrders<T> {
    /// No orders yet. Most ids are expected to be below `usual_ids`.
    pub(super) fn new(usual_ids: usize) -> Self {
        Self { by_id: IdMap::new(usual_ids) }
    }

    /// O(1) on average.
    #[inline]
    pub(super) fn apply(&mut self, operation: Operation<T>) -> Result<(), OrderError> {
        match operation {
            Operation::Insert(order) => {
                if self.by_id.insert(order.id, order).is_some() {
                    return Err(OrderError::AlreadyPending(order.id));
                }
            }
            Operation::Deliver(id) => {
                self.by_id.remove(id).ok_or(OrderError::NotPending(id))?;
            }
            Operation::MakeToGo(id) => {
                let order = self.by_id.get_mut(id).ok_or(OrderError::NotPending(id))?;
                order.to_go = true;
            }
        }
        Ok(())
    }

    /// The most important first. O(n).
    pub(super) fn into_sorted(self) -> Sorted<Order<T>> {
        Sorted::by_key(self.by_id.into_values(), Order::key)
    }
}
