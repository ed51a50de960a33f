//! The text of `orders`: its input, its output and the statement's bounds.

use std::io::{self, Write};

use super::solve::{Operation, Order, OrderError, PendingOrders};
use crate::kinds::bounds::Breaches;
use crate::kinds::kind::OutOfBounds;
use crate::text::{
    Count, Fault, Keywords, Line, Parse, Records, Scanner, Span, Writer, write_batches,
};
use crate::tuning::{Sorted, look_ahead};

/// The statement's bound on N and on ids.
pub(super) const MOST_ORDERS: u32 = 100_000;
/// No insert, with its line's end, is much shorter than this.
const INSERT_BYTES: usize = 16;

const LETTERS: Keywords<char, 3> =
    Keywords::new("an operation (`I`, `E` or `C`)", [("I", 'I'), ("E", 'E'), ("C", 'C')], &[]);
const TO_GO: Keywords<bool, 2> =
    Keywords::new("`true` or `false`", [("true", true), ("false", false)], &[]);

/// The header's N and O, each with its offset.
pub(super) type Header = [(u32, usize); 2];

pub(super) fn open(input: &str) -> Result<(Header, Records<'_, Operations>), Fault> {
    let mut scanner = Scanner::new(input)?;
    let header =
        [scanner.header("the count of orders", 0)?, scanner.header("the count of operations", 0)?];
    let count = Count { records: header[1].0 as usize, noun: "operation" };
    Ok((header, Records::after(scanner, Some(count), Operations)?))
}

pub(super) struct Operations;

impl Parse for Operations {
    type Record = Operation<Span>;

    #[inline(always)]
    fn parse<L: Line>(&self, line: &mut L) -> Result<Self::Record, L::Error> {
        const ID: &str = "an order's id";
        let letter = line.keyword(&LETTERS)?;
        if letter != 'I' {
            let id = line.unsigned(ID)?;
            return Ok(if letter == 'E' {
                Operation::Deliver(id)
            } else {
                Operation::MakeToGo(id)
            });
        }
        Ok(Operation::Insert(Order {
            id: line.unsigned(ID)?,
            priority: line.signed("a priority")?,
            to_go: line.keyword(&TO_GO)?,
            items: line.rest("the order's items")?,
        }))
    }
}

/// Reads an input and does its operations.
pub(super) fn pending(input: &str) -> Result<Sorted<Order<Span>>, Fault> {
    let ([(orders, _), _], operations) = open(input)?;
    let mut pending = PendingOrders::new((orders as usize + 1).min(input.len() / INSERT_BYTES));
    operations.read(|operation| {
        pending.apply(operation).map_err(|error| match error {
            OrderError::AlreadyPending(_) => format!("a new id ({error})"),
            OrderError::NotPending(_) => format!("the id of a pending order ({error})"),
        })
    })?;
    Ok(pending.into_sorted())
}

pub(super) fn write_answer(
    pending: &Sorted<Order<Span>>,
    input: &str,
    show_priority: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_batches(out, pending.batches(), |batch, writer| {
        for order in look_ahead(&batch.fetch(), |later| later.items.prefetch(input)) {
            writer.number(order.id).text(" ");
            if show_priority {
                writer.signed(order.priority).text(" ");
            }
            writer.boolean(order.to_go).text(" ").span(input, order.items).text("\n");
        }
    })
}

/// Writes one line of an input.
pub(super) fn write_operation(writer: &mut Writer, operation: Operation<&str>) {
    match operation {
        Operation::Insert(Order { id, priority, to_go, items }) => writer
            .text("I ")
            .number(id)
            .text(" ")
            .signed(priority)
            .text(" ")
            .boolean(to_go)
            .text(" ")
            .text(items),
        Operation::Deliver(id) => writer.text("E ").number(id),
        Operation::MakeToGo(id) => writer.text("C ").number(id),
    }
    .text("\n");
}

pub(super) fn bounds(input: &str) -> Result<Vec<OutOfBounds>, Fault> {
    let ([(orders, orders_at), (count, count_at)], operations) = open(input)?;
    let most = u64::from(MOST_ORDERS);
    let mut breaches = Breaches::new(input);
    breaches.range("N", orders, 1..=most, || orders_at);
    breaches.range("O", count, 1..=2 * most, || count_at);
    let mut inserts = 0;
    operations.visit(|operation, at| {
        if let Operation::Insert(order) = operation {
            breaches.range("an id", order.id, 1..=most, at);
            inserts += 1;
            if inserts > orders {
                breaches.note("inserts", at, || {
                    format!("there are more inserts than N, which is {orders}")
                });
            }
        }
    })?;
    Ok(breaches.into_list())
}
