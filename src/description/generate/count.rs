//! Chooses counts, so that they grow with the size and the whole input stays in proportion to it.

use super::profile::{Counts, Shape};
use super::writer::{Stuck, Writer};
use crate::description::formula::{Formula, Number};
use crate::description::model::{Count, Field, Graph, Loop};

/// Up to this size counts vary widely, to reach corners. Above it they follow the size alone, so that times can be compared.
pub(super) const SMALL: Number = 32;
/// About the most values that counts which multiply each other may make.
const AREA: Number = 4_000_000;
const DENSE_EDGES: Number = 1_000_000;

impl Writer<'_> {
    pub(super) fn unwritten_count(&mut self, index: usize) -> Result<Number, Stuck> {
        let field = &self.model.fields[index];
        let name = &self.model.names[field.name];
        let range = self.state.bounds(field.range().expect("an unwritten count is a range"));
        let (least, most) = self.narrowed(field, range);
        (least.max(0) <= most).then(|| self.count(index, least.max(0), most)).flatten().ok_or_else(
            || {
                self.blame = (&name.text, name.place);
                Stuck::Unmet
            },
        )
    }

    /// A count in `least..=most`. There is none if it is the size, and that is outside.
    pub(super) fn count(&mut self, index: usize, least: Number, most: Number) -> Option<Number> {
        let (model, field, size) = (self.model, &self.model.fields[index], self.size);
        // Of the counts in the rows of a loop only the first is large, or the input would grow as the square of its size.
        let first = field.position.loops().all(|each| self.state.rows[each] == 0);
        if model.size == Some(field.name) && first {
            return (least..=most).contains(&size).then_some(size);
        }
        let counted =
            || model.loops.iter().enumerate().filter(|(_, each)| is_counted_by(each, field, index));
        let graph = counted()
            .find_map(|(within, _)| model.graphs.iter().find(|graph| graph.within == within));
        let graph = graph.filter(|graph| {
            graph.ends.iter().all(|end| model.fields[*end].within == Some(graph.within))
        });
        let (least, most) =
            graph.map_or((least, most), |graph| self.edge_counts(graph, field, least, most));
        let holds_size = |within| {
            model
                .size
                .is_some_and(|size| model.fields_of(size).any(|field| field.position.is_in(within)))
        };
        let wanted = match self.plan.counts {
            _ if model.size == Some(field.name) => {
                self.random.within(least.min(size), size.min(SMALL).max(least.min(size)))
            }
            Counts::Least if self.strain == 0 => least,
            _ if counted().any(|(within, _)| holds_size(within)) => {
                if size <= SMALL {
                    self.random.within(1, 3)
                } else {
                    1
                }
            }
            _ if graph.is_some() && self.plan.shape == Shape::Dense && first => {
                (size * size).clamp(3 * size, DENSE_EDGES.max(3 * size))
            }
            _ if graph.is_some() && self.plan.shape != Shape::Any && first => size - 1,
            _ if field.within.is_some() => self.inner_count(field, first),
            Counts::Most if size <= SMALL => 3 * size + 2,
            _ if size <= SMALL => {
                let top = if graph.is_some() {
                    3 * size
                } else {
                    self.random.choose(&[1, 1, 2, 3]) * size + 1
                };
                // Far fewer than the size is a corner worth a visit, but most faults need enough rows.
                let floor = if self.random.chance(1, 6) { 0 } else { size };
                let bottom = least.max(floor.min(most / 2)).clamp(0, top);
                self.random.within(bottom, most.clamp(bottom, top))
            }
            _ => self.large_count(field, graph.is_some(), most),
        };
        Some(wanted.clamp(least, most))
    }

    /// A count that each row of a loop has.
    fn inner_count(&mut self, field: &Field, first: bool) -> Number {
        let (size, rows) = (self.size, self.progress(field.within).1);
        // Several inputs in one file: this count stands beside the size.
        let beside = self
            .model
            .size
            .filter(|size| self.model.fields_of(*size).any(|other| other.within == field.within));
        let size = beside.map_or(size, |name| self.state.values[name].clamp(1, size.max(1)));
        let listed = self.model.graphs.iter().find(|graph| Some(graph.within) == field.within);
        let least = Number::from(
            listed.is_some_and(|graph| graph.connected.is_some() || graph.tree.is_some()),
        );
        match self.plan.shape {
            Shape::Dense if listed.is_some() => size.min(DENSE_EDGES / rows.max(1)),
            Shape::Path if listed.is_some() => 1,
            _ if listed.is_some_and(|graph| graph.tree.is_some()) => 1,
            _ if size > SMALL && first => size,
            _ if size > SMALL => self.random.within(least, 5),
            _ => self.random.within(least, size + 1),
        }
    }

    /// As many times the size as the two upper bounds suggest, from one to three.
    fn large_count(&self, field: &Field, is_edges: bool, most: Number) -> Number {
        let model = self.model;
        let fixed = field.range().is_some_and(|[_, most]| matches!(most, Formula::Constant(_)));
        let times = if is_edges {
            3
        } else {
            most / if fixed { model.sizes().1.max(1).into() } else { self.size }
        };
        let uses = |operand: &Formula| *operand == Formula::Value(field.name);
        let counted =
            |each: &&Loop| matches!(&each.count, Count::Formula(count) if count.any(&uses));
        // It multiplies the size if it is used in rows, or if its own rows hold the size's.
        let depth_inside =
            model.loops.iter().filter(counted).map(|each| each.start.loops().count());
        let in_words =
            model.fields.iter().filter(|user| user.range().is_none() && user.depends_on(&uses));
        let by_size = |inner: &Loop| matches!(&inner.count, Count::Formula(count) if model.size.is_some_and(|size| count.uses(size)));
        let around =
            model.loops.iter().filter(|inner| by_size(inner)).flat_map(|inner| inner.start.loops());
        let around = around.filter(|outer| counted(&&model.loops[*outer])).map(|_| 1);
        let depth = depth_inside
            .chain(in_words.map(|user| user.position.loops().count()))
            .chain(around)
            .max()
            .unwrap_or(0);
        let wanted = self.size * times.clamp(1, 3);
        if depth == 0 {
            wanted
        } else {
            self.size.min(AREA / self.size.saturating_pow(depth as u32)).max(1)
        }
    }

    /// What a graph's rules leave of the range for its count of edges, if its vertices are known by now.
    fn edge_counts(
        &self,
        graph: &Graph,
        field: &Field,
        least: Number,
        most: Number,
    ) -> (Number, Number) {
        let later = |operand: &Formula| match operand {
            Formula::Value(name) => {
                !self.model.fields_of(*name).any(|known| known.position.leads_to(&field.position))
            }
            other => !matches!(other, Formula::Constant(_)),
        };
        if graph.vertices.any(&later) {
            return (least, most);
        }
        let vertices = self.state.evaluate(&graph.vertices).clamp(0, 1 << 40);
        let one_way = graph.either_way() || graph.acyclic.is_some();
        let (fewest, room) = match (&graph.tree, graph.unique) {
            (Some(_), _) => (vertices - 1, vertices - 1),
            (None, unique) => {
                let pairs = vertices * (vertices - 1) / if one_way { 2 } else { 1 };
                (
                    if graph.connected.is_some() { vertices - 1 } else { 0 },
                    if unique { pairs } else { most },
                )
            }
        };
        (fewest.clamp(least, most), room.clamp(fewest.clamp(least, most), most))
    }
}

fn is_counted_by(each: &Loop, field: &Field, index: usize) -> bool {
    match &each.count {
        Count::Formula(count) => *count == Formula::Value(field.name),
        Count::Unwritten { field, .. } => *field == index,
    }
}
