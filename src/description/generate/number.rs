//! Draws a number from a range, in a style.

use super::profile::{Habit, Style};
use super::random::{Random, along};
use crate::description::formula::Number;

/// Where a value stands.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub row: Number,
    pub rows: Number,
    pub size: Number,
    /// 1, in units of its last decimal place.
    pub unit: Number,
    /// It must differ from the others.
    pub exclusive: bool,
}

/// Multiples of these share a slot in tables of many usual sizes.
const STRIDES: [Number; 6] = [720_720, 65_536, 30_030, 1024, 1000, 16];

pub(super) fn draw(
    random: &mut Random,
    style: Style,
    habit: &Habit,
    least: Number,
    most: Number,
    at: &Setting,
) -> Number {
    let origin = 0.clamp(least, most);
    let near = |random: &mut Random, centre: Number, reach: Number| {
        random.within(least.max(centre - reach), most.min(centre + reach))
    };
    // Values that must all differ need room to.
    let crowd = if at.exclusive { 2 * at.rows } else { 0 };
    match style {
        Style::Uniform => random.within(least, most),
        Style::Small => near(
            random,
            origin,
            ((along(1, 4, habit.favourites[0]) * at.size / 2).max(1) * at.unit).max(crowd),
        ),
        Style::Spread => {
            let reach = 1 << random.within(0, (most - least).max(1).ilog2() as Number + 1);
            near(random, origin, reach)
        }
        Style::Few(_) if at.exclusive => random.within(least, most),
        Style::Few(count) => along(least, most, habit.favourites[random.index(count)]),
        Style::Close(count) => near(random, origin, (count as Number - 1).max(crowd)),
        Style::Least => near(random, least, crowd / 2),
        Style::Largest => near(
            random,
            most,
            if at.row == 0 {
                0
            } else {
                crowd.max(along(0, 2, habit.favourites[0]) / 2 * (most - least) / 16)
            },
        ),
        Style::Extreme => {
            let end = random.choose(&[least, least, most, most, most, origin]);
            let reach = random.choose(&[0, 0, 1, crowd.max(1)]);
            near(random, end, reach)
        }
        Style::Ascending => least + rising(random, most - least + 1, at),
        Style::Descending => most - rising(random, most - least + 1, at),
        Style::Colliding => {
            let own = [at.size, 2 * at.size, 2 * at.size + 1];
            let strides =
                STRIDES.iter().chain(&own).cycle().skip(along(0, 8, habit.favourites[0]) as usize);
            let stride = strides
                .take(9)
                .find(|stride| **stride > 0 && (most - origin) / **stride >= at.rows)
                .map_or(1, |stride| *stride);
            let offset = if habit.favourites[1] & 1 == 0 {
                0
            } else {
                along(0, stride - 1, habit.favourites[1])
            };
            let first = (origin + stride - 1).div_euclid(stride);
            (random.within(first, (first + 4 * at.rows).min(most.div_euclid(stride)).max(first))
                * stride
                + offset)
                .clamp(least, most)
        }
    }
}

/// An offset that grows with the row. It is uneven, or evenly spaced keys would collide in a hash table by accident.
fn rising(random: &mut Random, width: Number, at: &Setting) -> Number {
    match width / at.rows {
        0 if at.exclusive => at.row % width,
        0 => at.row * width / at.rows,
        stride => at.row * stride + random.within(0, stride - 1),
    }
}
