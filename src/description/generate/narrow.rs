//! Narrows a range by the rules, so that few proposals are refused.

use super::profile::Style;
use super::writer::Writer;
use crate::description::formula::{Formula, Number, Operator};
use crate::description::model::{Duty, Field, Total};

impl Writer<'_> {
    /// What the comparisons that can be solved leave of a range.
    pub(super) fn narrowed(
        &mut self,
        field: &Field,
        (mut least, mut most): (Number, Number),
    ) -> (Number, Number) {
        for (operator, difference) in &field.limits {
            let [at_zero, at_one] = [0, 1].map(|value| {
                self.state.values[field.name] = value;
                self.state.evaluate(difference)
            });
            let slope = at_one.saturating_sub(at_zero);
            // slope * value <= room, and for an equation also >=.
            let room =
                at_zero.saturating_neg().saturating_sub((*operator == Operator::Less).into());
            let sides = [(slope, room), (slope.saturating_neg(), room.saturating_neg())];
            for (slope, room) in
                sides.into_iter().take(1 + usize::from(*operator == Operator::Equal))
            {
                match slope.signum() {
                    1 => most = most.min(room.div_euclid(slope)),
                    -1 => {
                        least = least.max(room.div_euclid(slope.saturating_neg()).saturating_neg())
                    }
                    _ => {}
                }
            }
        }
        (least, most)
    }

    /// Leaves room for the rows to come, where values are sorted or their sum is bounded.
    pub(super) fn paced(
        &mut self,
        field: &Field,
        mut least: Number,
        mut most: Number,
        style: Style,
    ) -> (Number, Number) {
        let (row, rows) = self.progress(field.within);
        let later = rows - row - 1;
        let greedy = matches!(style, Style::Largest | Style::Extreme);
        for duty in &field.duties {
            match *duty {
                Duty::Sorted { last, descending, .. } => {
                    // In the mirror, a descending list ascends.
                    let mirror = |(least, most): (Number, Number)| {
                        if descending { (-most, -least) } else { (least, most) }
                    };
                    let (low, high) = mirror((least, most));
                    let gap = Number::from(field.is_exclusive());
                    let low = self.state.totals[last]
                        .map_or(low, |last| (mirror((last, last)).0 + gap).clamp(low, high));
                    let high = (high - gap * later).max(low);
                    let stride =
                        (2 * (high - low) + self.random.within(0, later + 1)) / (later + 2);
                    (least, most) =
                        mirror((low, if greedy { high } else { high.min(low + stride) }));
                }
                Duty::Total(total) if self.model.totals[total] == Total::Sum => {
                    let caps =
                        field.within.iter().flat_map(|within| &self.model.loops[*within].caps);
                    for cap in caps.filter(|cap| cap.total == Formula::Total(total)) {
                        let left = self
                            .state
                            .evaluate(&cap.most)
                            .saturating_sub(self.state.evaluate(&cap.total));
                        let highest =
                            left.saturating_sub(later.saturating_mul(least)).clamp(least, most);
                        let share = if greedy {
                            highest
                        } else {
                            highest.min(least + 2 * (highest - least) / (later + 1))
                        };
                        least = if cap.exact {
                            left.saturating_sub(later.saturating_mul(most)).clamp(least, highest)
                        } else {
                            least
                        };
                        most = share.max(least);
                    }
                }
                _ => {}
            }
        }
        (least, most)
    }
}
