//! The algorithm. Nobody asks for the most important order until the end, so no heap is needed: a table by id follows
//! the operations, and one sort orders what is left.

use crate::kinds::numbering::Numbering;
use crate::kinds::sort::Ranked;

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
pub fn solve<T: Copy + Sync>(operations: &[Operation<T>]) -> Result<Vec<Order<T>>, OrderError> {
    let mut kitchen = Kitchen::new(operations.len() + 1);
    for operation in operations {
        kitchen.apply(*operation)?;
    }
    Ok(kitchen.into_pending().iter().collect())
}

/// The pending orders, by id.
pub(super) struct Kitchen<T> {
    ids: Numbering,
    orders: Vec<Option<Order<T>>>,
}

impl<T: Copy + Sync> Kitchen<T> {
    /// Ids below `usual_ids` are the fastest to find, and each takes room whether it is used or not.
    pub(super) fn new(usual_ids: usize) -> Self {
        let ids = Numbering::new(usual_ids);
        Self { orders: vec![None; ids.len()], ids }
    }

    #[inline]
    pub(super) fn apply(&mut self, operation: Operation<T>) -> Result<(), OrderError> {
        match operation {
            Operation::Insert(order) => match self.place(order.id) {
                Some(_) => return Err(OrderError::AlreadyPending(order.id)),
                free => *free = Some(order),
            },
            Operation::Deliver(id) => {
                _ = self.place(id).take().ok_or(OrderError::NotPending(id))?
            }
            Operation::MakeToGo(id) => {
                self.place(id).as_mut().ok_or(OrderError::NotPending(id))?.to_go = true
            }
        }
        Ok(())
    }

    pub(super) fn into_pending(self) -> Ranked<Order<T>> {
        #[expect(
            clippy::filter_map_identity,
            reason = "unlike `flatten`, this is sure to reuse the table's memory"
        )]
        let pending = self.orders.into_iter().filter_map(|order| order).collect();
        Ranked::by_key(pending, Order::key)
    }

    #[inline]
    fn place(&mut self, id: u32) -> &mut Option<Order<T>> {
        let index = self.ids.assign(id);
        if index == self.orders.len() {
            self.orders.push(None);
        }
        &mut self.orders[index]
    }
}
