//! Makes a failing input of `orders` smaller.

use std::collections::HashMap;
use std::ops::Range;

use super::format::{open, write_operation};
use super::solve::{Operation, Order};
use crate::kinds::kind::{Fails, Kind};
use crate::kinds::search::{Draft, Search, rank};
use crate::text::Writer;

/// Up to this many orders, trying every pair of them is affordable.
const FEW: usize = 32;

/// An input in which operations name their order by its place, so that one change reaches them all.
#[derive(Clone)]
struct Day<'a> {
    orders: Vec<Order<&'a str>>,
    /// The priorities, moved up so that the least is 0. They stand in for those of `orders`.
    priorities: Vec<u32>,
    steps: Vec<(Step, usize)>,
    /// Whether N must cover the ids, as it did at first: or else any fault could turn into that of a table of size N.
    ids_within_count: bool,
    /// Whether ids follow their ranks as orders go.
    renumber: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Insert,
    Deliver,
    MakeToGo,
}

/// What a priority of 0 is among [`Day::priorities`].
const ZERO: u32 = i32::MIN.unsigned_abs();

pub(super) fn shrink(kind: &dyn Kind, input: &str, fails: Fails<'_>) -> String {
    Search::run(kind, input, Day::read(input), fails, |search| {
        search.attempt(|day| day.renumber = true);
        search.cut(|day| day.orders.len(), Day::remove_orders);
        search.cut(|day| day.later_steps().len(), Day::remove_later_steps);
        search.each(|day| day.steps.len(), Day::fold_change);
        simplify(search);
        // The steps that cost many runs wait until the cheap ones gain nothing.
        if !search.gained() && search.best.orders.len() <= FEW {
            hasten(search);
            remove_a_pair(search);
        }
        if !search.gained() {
            lower(search);
        }
    })
}

fn simplify(search: &mut Search<'_, Day<'_>>) {
    search.level(ZERO, |day| day.priorities.iter_mut().collect());
    if !search.attempt(|day| day.orders.iter_mut().for_each(|order| order.items = "a")) {
        search.each(
            |day| day.orders.len(),
            |day, at| day.orders[at].items = shorter(day.orders[at].items),
        );
    }
    if !search.attempt(|day| day.orders.iter_mut().for_each(|order| order.to_go = false)) {
        search.each(|day| day.orders.len(), |day, at| day.orders[at].to_go = false);
    }
    search.attempt(|day| day.orders.iter_mut().zip(1..).for_each(|(order, id)| order.id = id));
}

/// Moves each delivery and change ahead of as many inserts as it can, which often lets other orders go.
fn hasten(search: &mut Search<'_, Day<'_>>) {
    for from in search.best.later_steps() {
        let steps = &search.best.steps;
        let passable = (0..from).rev().take_while(|at| steps[*at].1 != steps[from].1);
        let inserts: Vec<usize> = passable.filter(|at| steps[*at].0 == Step::Insert).collect();
        inserts
            .into_iter()
            .rev()
            .any(|to| search.attempt(|day| day.steps[to..=from].rotate_right(1)));
    }
}

/// In a heap, taking out one order moves the rest, so a fault may need two to go at once.
fn remove_a_pair(search: &mut Search<'_, Day<'_>>) {
    let mut pairs = (1..search.best.orders.len())
        .rev()
        .flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.any(|(first, second)| {
        search.attempt(|day| {
            day.remove_orders(second..second + 1);
            day.remove_orders(first..first + 1);
        })
    });
}

fn lower(search: &mut Search<'_, Day<'_>>) {
    search.lower(ZERO, |day| day.priorities.iter_mut().collect());
    if !search.best.renumber {
        search.lower(1, |day| day.orders.iter_mut().map(|order| &mut order.id).collect());
    }
}

fn shorter(items: &str) -> &str {
    let half = items[..items.floor_char_boundary(items.len() / 2)].trim_end_matches([' ', '\t']);
    if half.is_empty() { items } else { half }
}

impl<'a> Day<'a> {
    fn read(input: &'a str) -> Option<Self> {
        let ([(count, _), _], operations) = open(input).ok()?;
        let (mut orders, mut steps, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for operation in operations.collect().ok()? {
            steps.push(match operation {
                Operation::Insert(Order { id, priority, to_go, items }) => {
                    places.insert(id, orders.len());
                    orders.push(Order { id, priority, to_go, items: &input[items.range()] });
                    (Step::Insert, orders.len() - 1)
                }
                Operation::Deliver(id) => (Step::Deliver, *places.get(&id)?),
                Operation::MakeToGo(id) => (Step::MakeToGo, *places.get(&id)?),
            });
        }
        let priorities = orders.iter().map(|order| order.priority.abs_diff(i32::MIN)).collect();
        let ids_within_count = orders.iter().all(|order| order.id <= count);
        Some(Self { orders, priorities, steps, ids_within_count, renumber: false })
    }

    fn remove_orders(&mut self, range: Range<usize>) {
        self.orders.drain(range.clone());
        self.priorities.drain(range.clone());
        self.steps.retain(|(_, order)| !range.contains(order));
        for (_, order) in self.steps.iter_mut().filter(|(_, order)| *order >= range.end) {
            *order -= range.len();
        }
    }

    /// The places of the steps that are not inserts.
    fn later_steps(&self) -> Vec<usize> {
        (0..self.steps.len()).filter(|at| self.steps[*at].0 != Step::Insert).collect()
    }

    fn remove_later_steps(&mut self, range: Range<usize>) {
        let later = self.later_steps();
        let doomed = later[range.start]..=later[range.end - 1];
        let kept = self
            .steps
            .iter()
            .enumerate()
            .filter(|(at, step)| step.0 == Step::Insert || !doomed.contains(at));
        self.steps = kept.map(|(_, step)| *step).collect();
    }

    /// Drops a `C`, and makes its order to-go from the start.
    fn fold_change(&mut self, at: usize) {
        if let (Step::MakeToGo, order) = self.steps[at] {
            self.orders[order].to_go = true;
            self.steps.remove(at);
        }
    }
}

impl Draft for Day<'_> {
    fn render(&self) -> String {
        let mut ids: Vec<u32> = self.orders.iter().map(|order| order.id).collect();
        if self.renumber {
            rank(ids.iter_mut().collect(), 1);
        }
        let highest = ids.iter().copied().max().filter(|_| self.ids_within_count).unwrap_or(0);
        let mut writer = Writer::default();
        writer
            .number(highest.max(ids.len() as u32))
            .text("\n")
            .number(self.steps.len() as u64)
            .text("\n");
        for &(step, at) in &self.steps {
            let (id, priority) = (ids[at], i32::MIN.wrapping_add_unsigned(self.priorities[at]));
            let operation = match step {
                Step::Insert => Operation::Insert(Order { id, priority, ..self.orders[at] }),
                Step::Deliver => Operation::Deliver(id),
                Step::MakeToGo => Operation::MakeToGo(id),
            };
            write_operation(&mut writer, operation);
        }
        writer.into_string()
    }
}
