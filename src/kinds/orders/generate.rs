//! Makes inputs for `orders`.

use super::format::{MOST_ORDERS, write_operation};
use super::solve::{Operation, Order};
use crate::kinds::about::{Recipe, count};
use crate::kinds::random::Random;
use crate::text::Writer;

const MENU: [&str; 8] = [
    "BigORT",
    "ORTastySignature",
    "PapasChicas",
    "PapasGrandes",
    "Ensalada",
    "Agua",
    "Helado",
    "Cafe",
];
/// The statement gives no bound. This one leaves a program room to double a priority in 32 bits.
const HIGHEST_PRIORITY: u32 = 1_000_000_000;

/// What sets a profile apart.
pub(super) struct Plan {
    /// The priority of the order with a given place among a given count.
    priority: fn(&mut Random, u32, u32) -> u32,
    ids: Ids,
    /// Deliveries for every four orders.
    deliveries: u64,
    changes: Changes,
    /// Whether every insert comes before any other operation.
    inserts_first: bool,
    /// The most dishes in one order.
    dishes: u32,
}

enum Ids {
    Rising,
    Shuffled,
    /// Anywhere up to the statement's bound.
    Sparse,
    /// Multiples of a power of two, which collide in a careless hash table.
    Strided,
}

/// Which orders get a `C`.
#[derive(PartialEq)]
enum Changes {
    None,
    /// Eat-in orders, while there are any, so that a program which mishandles a second `C` can still be timed.
    EatIn,
    Any,
}

const RANDOM: Plan = Plan {
    priority: |random, _, size| random.between(0, 3 * size),
    ids: Ids::Shuffled,
    deliveries: 2,
    changes: Changes::EatIn,
    inserts_first: false,
    dishes: 3,
};
const NEAR_TIES: Plan = Plan { priority: |random, _, _| random.between(0, 2), ..RANDOM };

pub(super) const PROFILES: [(&str, &str, Plan); 12] = [
    ("random", "An even mix of operations, with half of the orders left pending", RANDOM),
    (
        "ties",
        "One priority, so to-go and then the id decide",
        Plan { priority: |_, _, _| 1, ..RANDOM },
    ),
    ("near-ties", "Priorities 0 to 2, for a tie at each level of the comparison", NEAR_TIES),
    (
        "ascending",
        "Rising ids and priorities: the worst case of an unbalanced tree",
        Plan { priority: |_, nth, _| nth, ids: Ids::Rising, ..RANDOM },
    ),
    (
        "descending",
        "Each order is the most important so far: the worst case of a heap",
        Plan { priority: |_, nth, size| size - 1 - nth, ids: Ids::Rising, ..RANDOM },
    ),
    (
        "deliver-all",
        "Every order is delivered, so the answer is empty",
        Plan { deliveries: 4, ..RANDOM },
    ),
    (
        "repeated-c",
        "`C` on orders that are already to-go, which must stay so",
        Plan { deliveries: 1, changes: Changes::Any, ..NEAR_TIES },
    ),
    (
        "late-changes",
        "All inserts and then `C`, which must move an order past its equals",
        Plan { deliveries: 1, inserts_first: true, ..NEAR_TIES },
    ),
    (
        "middle-deletes",
        "All inserts and then deliveries from the middle of a heap, which must sift both ways",
        Plan {
            priority: lopsided_heap,
            deliveries: 1,
            changes: Changes::None,
            inserts_first: true,
            ..RANDOM
        },
    ),
    ("sparse-ids", "Ids up to 100,000 whatever N is", Plan { ids: Ids::Sparse, ..RANDOM }),
    (
        "colliding-ids",
        "Ids that are multiples of a power of two, for hash tables",
        Plan { ids: Ids::Strided, ..RANDOM },
    ),
    (
        "extremes",
        "Priorities next to 0 and to 10^9, and long lists of items",
        Plan { priority: |random, _, _| random.extreme(0, HIGHEST_PRIORITY), dishes: 12, ..RANDOM },
    ),
];

/// Priorities that, as they arrive, form a binary heap whose subtrees go later the farther they are from its last place.
///
/// The heap's last order then has to move up from most holes that it fills. With random priorities that seldom shows.
fn lopsided_heap(_: &mut Random, nth: u32, size: u32) -> u32 {
    let (depth, height) = ((nth + 1).ilog2(), size.ilog2());
    let apart = (nth + 1) ^ (size >> (height - depth));
    (apart << (height - depth)) * (height + 1) + depth
}

pub(super) fn generate(recipe: &Recipe, plan: &Plan) -> String {
    let size = recipe.size as u32;
    let deliveries = (recipe.size * plan.deliveries + 1) / 4;
    let usual =
        if plan.changes == Changes::None { recipe.size + deliveries } else { 2 * recipe.size };
    let total = count(&recipe.settings, "operations").unwrap_or(usual);
    let mut random = Random::new(recipe.seed);
    let ids = ids(&mut random, size, &plan.ids);
    // Millions of long orders would pass the limit on an input's size.
    let dishes = if size > 10 * MOST_ORDERS { RANDOM.dishes } else { plan.dishes };

    let inserts = recipe.size.min(total) as usize;
    let others = total as usize - inserts;
    let mut left = Left { inserts, others, deliveries: others.min(deliveries as usize) };
    let mut pending = Pending::default();
    let mut items = String::new();
    let mut writer = Writer::default();
    writer.number(size).text("\n").number(total).text("\n");
    for _ in 0..total {
        let operation = left.other(&mut pending, &mut random, plan).unwrap_or_else(|| {
            let nth = inserts - left.inserts;
            left.inserts -= 1;
            items.clear();
            for _ in 0..random.between(1, dishes) {
                items.push('_');
                items.push_str(random.pick(&MENU));
            }
            let (id, to_go) = (ids[nth], random.one_in(3));
            if to_go { &mut pending.to_go } else { &mut pending.eat_in }.push(id);
            let priority = (plan.priority)(&mut random, nth as u32, size) as i32;
            Operation::Insert(Order { id, priority, to_go, items: &items[1..] })
        });
        write_operation(&mut writer, operation);
    }
    writer.into_string()
}

fn ids(random: &mut Random, size: u32, ids: &Ids) -> Vec<u32> {
    let most = if size > MOST_ORDERS { size * 128 } else { MOST_ORDERS };
    match ids {
        Ids::Rising => (1..=size).collect(),
        Ids::Shuffled => random.distinct(size, size),
        Ids::Sparse => random.distinct(size, most),
        Ids::Strided => {
            random.distinct(size, size).iter().map(|id| id << (most / size).ilog2()).collect()
        }
    }
}

/// The ids of the pending orders.
#[derive(Default)]
struct Pending {
    eat_in: Vec<u32>,
    to_go: Vec<u32>,
}

/// The operations still to make.
struct Left {
    inserts: usize,
    others: usize,
    /// How many of the others should be deliveries.
    deliveries: usize,
}

impl Left {
    /// The next operation, unless it is to be an insert.
    fn other<'a>(
        &mut self,
        pending: &mut Pending,
        random: &mut Random,
        plan: &Plan,
    ) -> Option<Operation<&'a str>> {
        let (eat_in, all) = (pending.eat_in.len(), pending.eat_in.len() + pending.to_go.len());
        let turn = random.below(self.inserts + self.others);
        let mut deliver = turn < self.deliveries;
        let no_change = !deliver && eat_in == 0 && plan.changes != Changes::Any;
        if self.inserts > 0 && (turn >= self.others || all == 0 || plan.inserts_first || no_change)
        {
            return None;
        }
        // The last order stays while there are operations that need one.
        deliver = (deliver || no_change && self.others <= all)
            && (all > 1 || self.inserts > 0 || self.others == 1);
        self.others -= 1;
        self.deliveries = self.deliveries.saturating_sub(usize::from(deliver)).min(self.others);
        let at = random.below(if deliver || eat_in == 0 || plan.changes == Changes::Any {
            all
        } else {
            eat_in
        });
        let id = if at < eat_in {
            pending.eat_in.swap_remove(at)
        } else {
            pending.to_go.swap_remove(at - eat_in)
        };
        if deliver {
            return Some(Operation::Deliver(id));
        }
        pending.to_go.push(id);
        Some(Operation::MakeToGo(id))
    }
}
