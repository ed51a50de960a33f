//! Makes inputs for `streets`: connected cities with no loops and no parallel streets.

use super::city::Street;
use super::format::{HIGHEST_LABEL, LONGEST, MOST_FLOW, WORST_CONDITION, pairs, write_street};
use crate::kinds::about::{Recipe, count};
use crate::kinds::error::SettingError;
use crate::kinds::random::Random;
use crate::text::Writer;

/// `complete` stops at this many streets, so that it works at every size.
const DENSE_STREETS: u64 = 1_000_000;

/// What sets a profile apart.
pub(super) struct Plan {
    /// The count of streets for a size, before it is held to the count of pairs.
    streets: fn(u64) -> u64,
    /// The earlier neighbourhood that a given one is sure to have a street to. Those streets form a tree.
    parent: fn(&mut Random, u32) -> u32,
    /// A street's distance, flow and condition, given the neighbourhood that it ties to that tree, if it is one of those.
    values: fn(&mut Random, Option<u32>) -> [u32; 3],
    /// Whether labels, streets and their ends come in random order.
    shuffled: bool,
    ids: Ids,
    /// Whether labels go up to the statement's bound whatever the size.
    sparse: bool,
}

enum Ids {
    Rising,
    Falling,
    Shuffled,
}

const RANDOM: Plan = Plan {
    streets: |size| 3 * size,
    parent: |random, child| random.between(0, child - 1),
    values: |random, _| [LONGEST, MOST_FLOW, WORST_CONDITION].map(|most| random.between(1, most)),
    shuffled: true,
    ids: Ids::Shuffled,
    sparse: false,
};
const TIES: Plan = Plan { values: |_, _| [10, 500, 5], ..RANDOM };
const TREE: Plan = Plan { streets: |size| size - 1, shuffled: false, ids: Ids::Rising, ..TIES };

pub(super) const PROFILES: [(&str, &str, Plan); 12] = [
    ("random", "Three streets for each neighbourhood, with values from their whole ranges", RANDOM),
    ("ties", "Equal streets, so the id decides", TIES),
    (
        "distance-ties",
        "One distance, so the lower condition decides",
        Plan {
            values: |random, _| {
                [10, random.between(1, MOST_FLOW), random.between(1, WORST_CONDITION)]
            },
            ..RANDOM
        },
    ),
    (
        "condition-ties",
        "One distance and one condition, so the higher flow decides",
        Plan { values: |random, _| [10, random.between(1, MOST_FLOW), 5], ..RANDOM },
    ),
    (
        "near-ties",
        "Every value is 1 or 2, for a tie at each level of the comparison",
        Plan { values: |random, _| [(); 3].map(|()| random.between(1, 2)), ..RANDOM },
    ),
    (
        "reversed-ids",
        "Equal streets whose ids run against the input's order",
        Plan { ids: Ids::Falling, ..TIES },
    ),
    (
        "path",
        "One long chain: the worst case of a plain union-find",
        Plan { parent: |_, child| child - 1, ..TREE },
    ),
    ("star", "Every street meets at one neighbourhood", Plan { parent: |_, _| 0, ..TREE }),
    (
        "complete",
        "A street for every pair, up to a million streets or three for each neighbourhood",
        Plan { streets: |size| DENSE_STREETS.max(3 * size), ..RANDOM },
    ),
    (
        "sparse-labels",
        "Labels and ids up to 1,000,000 whatever B is",
        Plan { sparse: true, ..RANDOM },
    ),
    (
        "exact-half",
        "A mean condition that ends in .5 when B is odd, and just above it otherwise",
        Plan { values: halves, ..RANDOM },
    ),
    (
        "extremes",
        "Values at the ends of their ranges",
        Plan {
            values: |random, _| {
                [LONGEST, MOST_FLOW, WORST_CONDITION].map(|most| random.extreme(1, most))
            },
            ..RANDOM
        },
    ),
];

/// Makes the tree's streets the shortest, so that they are the answer, with conditions of 5 and 4 by turns.
fn halves(random: &mut Random, child: Option<u32>) -> [u32; 3] {
    let flow = random.between(1, MOST_FLOW);
    match child {
        Some(child) => [random.between(1, LONGEST / 2), flow, 4 + child % 2],
        None => {
            [random.between(LONGEST / 2 + 1, LONGEST), flow, random.between(1, WORST_CONDITION)]
        }
    }
}

/// Checks that a city of the recipe's size can have the streets that it asks for.
pub(super) fn check_street_count(recipe: &Recipe) -> Result<(), SettingError> {
    let (least, most) = (recipe.size - 1, pairs(recipe.size));
    match count(&recipe.settings, "streets") {
        Some(asked) if !(least..=most).contains(&asked) => {
            Err(SettingError::outside("streets", asked, least, most))
        }
        _ => Ok(()),
    }
}

pub(super) fn generate(recipe: &Recipe, plan: &Plan) -> String {
    let size = recipe.size as u32;
    let usual = (plan.streets)(recipe.size).min(pairs(recipe.size));
    let total = count(&recipe.settings, "streets").unwrap_or(usual) as u32;
    let mut random = Random::new(recipe.seed);
    let highest = |count: u32| if plan.sparse { count.max(HIGHEST_LABEL) } else { count };
    let labels =
        if plan.shuffled { random.distinct(size, highest(size)) } else { (1..=size).collect() };
    let mut links = links(&mut random, &labels, total, plan);
    if plan.shuffled {
        random.shuffle(&mut links);
    }
    let ids = match plan.ids {
        Ids::Rising => (1..=total).collect(),
        Ids::Falling => (1..=total).rev().collect(),
        Ids::Shuffled => random.distinct(total, highest(total)),
    };

    let mut writer = Writer::default();
    writer.number(size).text("\n").number(total).text("\n");
    for ([from, to, child], id) in links.into_iter().zip(ids) {
        let (from, to) = std::hint::select_unpredictable(
            plan.shuffled && random.one_in(2),
            (to, from),
            (from, to),
        );
        let [distance, flow, condition] = (plan.values)(&mut random, (child > 0).then_some(child));
        write_street(&mut writer, &Street { from, to, id, distance, flow, condition });
    }
    writer.into_string()
}

/// `total` different pairs of labels that join them all, each with the place of the label that it ties to the tree, or 0.
fn links(random: &mut Random, labels: &[u32], total: u32, plan: &Plan) -> Vec<[u32; 3]> {
    let size = labels.len() as u32;
    let mut links = Vec::with_capacity(total as usize);
    let mut last_linked_to = vec![0; labels.len()];
    for child in 1..size {
        let share = (total - links.len() as u32).div_ceil(size - child).min(child);
        let parent = (plan.parent)(random, child);
        links.push([labels[parent as usize], labels[child as usize], child]);
        // Floyd's sampling of the rest of its share, among the earlier neighbourhoods other than the parent.
        for most in child - share..child - 1 {
            let drawn = random.between(0, most);
            let fresh = if last_linked_to[drawn as usize] == child { most } else { drawn };
            last_linked_to[fresh as usize] = child;
            links.push([
                labels[(fresh + u32::from(fresh >= parent)) as usize],
                labels[child as usize],
                0,
            ]);
        }
    }
    links
}
