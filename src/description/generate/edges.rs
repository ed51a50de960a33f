//! Gives the rows of a loop the edges of a graph, and its vertices their labels.

use super::profile::{Shape, Style};
use super::sketch::Sketch;
use super::writer::{Stuck, Writer};
use crate::description::formula::{Formula, Number};
use crate::description::model::{Block, Domain, Duty, Field, Graph};
use crate::description::state::scramble;

/// With more vertices than this for each edge, a graph has no shape to speak of, and its ends are drawn like other values.
const SPARSEST: Number = 20;

/// The edges for the rows of one loop. They meet the rules about their graph by the way they are made, so those are not checked row by row.
pub(super) struct Edges {
    fields: [usize; 2],
    labels: Vec<Number>,
    /// Those still to come, the next one last.
    planned: Vec<[u32; 2]>,
    /// The labels of the next few. Looking many up at once hides the wait for memory.
    next: Vec<[Number; 2]>,
    /// None once they have run out.
    current: Option<[Number; 2]>,
    either_way: bool,
}

impl Edges {
    fn take(&mut self) -> Option<[Number; 2]> {
        if self.next.is_empty() {
            let batch = self.planned.drain(self.planned.len().saturating_sub(256)..);
            self.next.extend(batch.map(|edge| edge.map(|vertex| self.labels[vertex as usize])));
        }
        self.next.pop()
    }
}

impl Writer<'_> {
    /// Sets the ends of a row. An edge that another rule refuses is tried the other way round, and then left out.
    #[inline]
    pub(super) fn propose_edge(&mut self, within: usize, tried: u32) -> Result<(), Stuck> {
        let Some(edges) = &mut self.edges[within] else { return Ok(()) };
        if tried.is_multiple_of(4) {
            self.corrected |= tried > 0;
            edges.current = edges.take();
        } else {
            self.corrected |= !edges.either_way;
            edges.current = edges.current.map(|[from, to]| [to, from]);
        }
        for (field, label) in edges.fields.into_iter().zip(edges.current.ok_or(Stuck::Unmet)?) {
            self.forced[field] = Some(label);
        }
        Ok(())
    }

    /// The edges for a loop that has one in each row.
    pub(super) fn plan_edges(&mut self, within: usize, rows: Number) -> Option<Edges> {
        let (index, graph) =
            self.model.graphs.iter().enumerate().find(|(_, graph)| graph.within == within)?;
        self.state.vouch_for(index, false);
        let (shape, count) = (self.plan.shape, self.state.evaluate(&graph.vertices));
        let ends = graph.ends.map(|end| &self.model.fields[end]);
        let in_each_row =
            ends.iter().all(|end| end.position.blocks.last() == Some(&Block::Loop(within)));
        let shaped = self.plan.plans_edges
            && (graph.declared.is_some() || shape != Shape::Any || graph.unique);
        let connected = graph.connected.is_some() || graph.tree.is_some();
        let can_hold =
            (!connected || rows >= count - 1) && (graph.tree.is_none() || rows == count - 1);
        if !in_each_row || !shaped || !can_hold || count < 1 || count > SPARSEST * rows + 1000 {
            return None;
        }
        let labels = self
            .labels(graph, count)
            .filter(|labels| !connected || labels.len() as Number == count)?;
        let ordered =
            ends.iter().any(|end| !end.limits.is_empty()) || ends[0].range() != ends[1].range();
        let compared =
            ends.iter().flat_map(|end| &end.duties).any(|duty| matches!(duty, Duty::Check(_)));
        let sketch = Sketch {
            vertices: labels.len() as u32,
            edges: rows as usize,
            shape,
            spanning: connected || matches!(shape, Shape::Path | Shape::Star),
            unique: graph.unique,
            both_ways: !graph.either_way() && graph.acyclic.is_none() && !ordered,
            loops: graph.acyclic.is_none() && !ordered && !compared,
            in_order: self.plan.in_order,
            flips: graph.either_way() && !self.plan.in_order,
        };
        let mut planned = sketch.draw(&mut self.random);
        planned.reverse();
        self.state.vouch_for(index, true);
        Some(Edges {
            fields: graph.ends,
            labels,
            planned,
            next: Vec::new(),
            current: None,
            either_way: graph.either_way(),
        })
    }

    /// A label for each vertex, if the ends' ranges are known before the rows start.
    fn labels(&mut self, graph: &Graph, count: Number) -> Option<Vec<Number>> {
        let mut ends = graph.ends.map(|end| &self.model.fields[end]);
        ends.sort_by_key(|end| end.position.order);
        let [first, second] = ends;
        let start = &self.model.loops[graph.within].start;
        let of_row = |operand: &Formula| match operand {
            Formula::Value(name) => {
                !self.model.fields_of(*name).any(|field| field.position.leads_to(start))
            }
            other => matches!(other, Formula::Row(_)),
        };
        let style = self.plan.habits[first.name].style;
        let mut labels = match (&first.domain, first.range()) {
            (Domain::Among(set), _) => {
                let mut seen = foldhash::HashSet::default();
                let set = &self.state.sets[*set];
                set.list
                    .iter()
                    .copied()
                    .filter(|label| set.contains(*label) && seen.insert(*label))
                    .take(count as usize)
                    .collect()
            }
            (_, Some(range)) if !first.depends_on(&of_row) => {
                let (least, mut most) = self.state.bounds(range);
                // With `u = "1..V-1"` and `v = "u+1..V"`, the second end has the last label.
                if let Some([_, top]) = second.range().filter(|[_, top]| !top.any(&of_row)) {
                    most = most.max(self.state.evaluate(top).min(least + count - 1));
                }
                self.spread_labels(least, most, count.min(most - least + 1), style)
            }
            _ => return None,
        };
        // Where a rule orders an edge's ends, an acyclic graph can only follow the labels.
        let ordered_ends =
            graph.acyclic.is_some() && (!second.limits.is_empty() || second.depends_on(&of_row));
        if style == Style::Descending && !ordered_ends {
            labels.reverse();
        } else if !self.plan.in_order && !ordered_ends {
            labels = self.random.shuffled(labels);
        }
        Some(labels).filter(|labels| !labels.is_empty())
    }

    /// So many different labels from a range, in order.
    fn spread_labels(
        &mut self,
        least: Number,
        most: Number,
        count: Number,
        style: Style,
    ) -> Vec<Number> {
        let stride = (most - least + 1) / count.max(1);
        let label = |at: Number| match style {
            Style::Small | Style::Close(_) | Style::Least => least + at,
            Style::Extreme if 2 * at + 1 < count => least + at,
            Style::Extreme | Style::Largest => most - (count - 1 - at),
            Style::Colliding => least + at * (1 << stride.ilog2()),
            _ => {
                least + at * stride + if stride > 1 { self.random.within(0, stride - 1) } else { 0 }
            }
        };
        (0..count).map(label).collect()
    }

    /// For an end that no plan has set: its graph, the value at the other end, and whether the edge points to this one.
    fn unplanned(&self, field: &Field) -> Option<(&Graph, Number, bool)> {
        let graph = field.duties.iter().find_map(|duty| match duty {
            Duty::Edge(graph) => Some(&self.model.graphs[*graph]),
            _ => None,
        })?;
        let [from, to] = graph.ends.map(|end| self.model.fields[end].name);
        Some((graph, self.state.values[if field.name == to { from } else { to }], field.name == to))
    }

    /// In lists of neighbours, or of parents, a first one that gives the graph its shape or keeps it connected.
    pub(super) fn neighbour(&mut self, field: &Field) -> Option<Number> {
        let (graph, other, is_target) = self.unplanned(field)?;
        let spanning = graph.connected.is_some() || graph.tree.is_some();
        let (acyclic, is_first) = (
            graph.acyclic.is_some(),
            field.within == Some(graph.within) || self.progress(field.within).0 == 0,
        );
        let (least, most) = self.state.bounds(field.range().filter(|_| is_first)?);
        // The edges of an acyclic graph go up, and the others' go down to a vertex that is already joined.
        let (near, far) = if acyclic && is_target { (other + 1, most) } else { (other - 1, least) };
        match self.plan.shape {
            _ if !(least..=most).contains(&near) || acyclic && !spanning && !self.plan.in_order => {
                None
            }
            Shape::Path => Some(near),
            Shape::Star => Some(far),
            _ => spanning.then(|| self.random.within(near.min(far), near.max(far))),
        }
    }

    /// Whether an edge that ends at this value keeps an acyclic graph so: it must go up in a hidden order of the vertices.
    #[inline]
    pub(super) fn suits_graph(&self, field: &Field, value: Number) -> bool {
        let Some((graph, other, is_target)) =
            self.unplanned(field).filter(|(graph, ..)| graph.acyclic.is_some())
        else {
            return true;
        };
        let by_label = self.plan.in_order || graph.connected.is_some() || graph.tree.is_some();
        let salt = self.plan.habits[field.name].favourites[0];
        let rank =
            |label: Number| if by_label { label } else { scramble(label as u64 ^ salt).into() };
        value != other && (rank(other) < rank(value)) == is_target
    }
}
