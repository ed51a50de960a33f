//! Makes inputs for `events`.

use super::event::{Event, KeyboardEvent, MouseEvent, Timestamp};
use super::format::{MOST_LEVELS, write_arrival};
use crate::kinds::about::{Recipe, count};
use crate::kinds::random::Random;
use crate::text::Writer;

/// What sets a profile apart.
pub(super) struct Plan {
    /// The count of levels for a size.
    levels: fn(u32) -> u32,
    /// A priority up to the last level, given also the level that is as far along as the input is.
    priority: fn(&mut Random, u32, u32) -> u32,
    /// Draws each part of a timestamp, and each code, from its range.
    draw: fn(&mut Random, u32, u32) -> u32,
    coordinate: fn(&mut Random) -> i32,
}

const RANDOM: Plan = Plan {
    levels: |_| 10,
    priority: |random, last, _| random.between(0, last),
    draw: Random::between,
    coordinate: |random| random.between(0, 2000) as i32 - 80,
};
const MANY: Plan = Plan { levels: |size| size.min(MOST_LEVELS), ..RANDOM };

pub(super) const PROFILES: [(&str, &str, Plan); 8] = [
    ("random", "Ten levels, and timestamps in no order", RANDOM),
    (
        "one-level",
        "A single level, so only the order of arrival counts",
        Plan { levels: |_| 1, ..RANDOM },
    ),
    (
        "ties",
        "Two levels, which a heap or a sort that is not stable mixes up",
        Plan { levels: |_| 2, ..RANDOM },
    ),
    ("many-levels", "As many levels as events: the worst case of a scan of the levels", MANY),
    (
        "ascending",
        "Each event is the least urgent so far",
        Plan { priority: |_, _, along| along, ..MANY },
    ),
    (
        "descending",
        "Each event is the most urgent so far",
        Plan { priority: |_, last, along| last - along, ..MANY },
    ),
    (
        "sparse-levels",
        "A million levels whatever the size, with only the first and last few in use",
        Plan {
            levels: |_| MOST_LEVELS,
            priority: |random, last, _| random.extreme(0, last),
            ..RANDOM
        },
    ),
    (
        "extremes",
        "The first and last level, date and printable code, and coordinates at the ends of 32 bits",
        Plan {
            priority: |random, last, _| random.extreme(0, last),
            draw: Random::extreme,
            coordinate: |random| random.pick(&[i32::MIN, -100_000, -1, 0, 1, 100_000, i32::MAX]),
            ..RANDOM
        },
    ),
];

pub(super) fn generate(recipe: &Recipe, plan: &Plan) -> String {
    let levels = count(&recipe.settings, "levels")
        .map_or((plan.levels)(recipe.size as u32), |levels| levels as u32);
    let mut random = Random::new(recipe.seed);
    let mut writer = Writer::default();
    writer.number(levels).text("\n");
    for nth in 0..recipe.size {
        let priority = (plan.priority)(
            &mut random,
            levels - 1,
            (nth * u64::from(levels) / recipe.size) as u32,
        );
        let mut value = 0;
        for (least, most) in [(0, 99), (1, 12), (1, 31), (0, 23), (0, 59), (0, 59)] {
            value = value * 100 + u64::from((plan.draw)(&mut random, least, most));
        }
        let timestamp = Timestamp::new(value).expect("each part is within its range");
        let event = if random.one_in(2) {
            Event::Keyboard(KeyboardEvent {
                timestamp,
                code: (plan.draw)(&mut random, 32, 126) as u8,
            })
        } else {
            Event::Mouse(MouseEvent {
                timestamp,
                x: (plan.coordinate)(&mut random),
                y: (plan.coordinate)(&mut random),
            })
        };
        write_arrival(&mut writer, (priority, event));
    }
    writer.into_string()
}
