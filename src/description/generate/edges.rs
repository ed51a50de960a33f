//! Gives a graph its shape: a tree that keeps it connected, and then other edges.

use super::profile::{Shape, Style};
use super::random::Random;
use super::writer::Writer;
use crate::description::formula::{Formula, Number};
use crate::description::model::{Block, Domain, Duty, Field, Graph};
use crate::description::state::scramble;

/// With more vertices than this for each edge, a graph has no shape to speak of, and its ends are drawn like other values.
const SPARSEST: Number = 20;

/// The edges for the rows of one loop. Vertices are numbered so that each edge of the tree, and of an acyclic graph, goes up.
pub(super) struct Edges {
    fields: [usize; 2],
    labels: Vec<Number>,
    /// The tree's edges still to come, the next one last.
    tree: Vec<[u32; 2]>,
    /// Every pair still to come, if most are needed.
    pairs: Option<Vec<[u32; 2]>>,
    rows_left: usize,
    current: [u32; 2],
    is_of_tree: bool,
    acyclic: bool,
    /// Whether the tree's edges come first, and each edge's ends in order.
    in_order: bool,
    /// Whether they may be given either way round.
    flips: bool,
}

impl Edges {
    /// Sets the ends of the next row. An edge that is refused is tried the other way round before another is.
    #[inline]
    pub fn propose(&mut self, tried: u32, random: &mut Random, forced: &mut [Option<Number>]) {
        let keep = tried % 2 == 1 || self.is_of_tree && (1..4).contains(&tried);
        if tried == 0 {
            self.is_of_tree = !self.tree.is_empty()
                && (self.in_order || random.chance(self.tree.len(), self.rows_left));
            self.rows_left -= 1;
        }
        if !keep {
            let of_tree = if tried == 0 && self.is_of_tree { self.tree.pop() } else { None };
            let any =
                |random: &mut Random| [(); 2].map(|()| random.index(self.labels.len()) as u32);
            self.current =
                of_tree.or_else(|| self.pairs.as_mut()?.pop()).unwrap_or_else(|| any(random));
            if self.acyclic {
                self.current.sort_unstable();
            } else if self.flips && random.chance(1, 2) {
                self.current.reverse();
            }
            // A loop would be refused at the end, with the whole graph.
            if self.acyclic && self.current[0] == self.current[1] {
                self.current = [
                    self.current[0].saturating_sub(1),
                    self.current[0].max(1).min(self.labels.len() as u32 - 1),
                ];
            }
        } else if !self.acyclic {
            self.current.reverse();
        }
        for (field, vertex) in self.fields.into_iter().zip(self.current) {
            forced[field] = Some(self.labels[vertex as usize]);
        }
    }
}

impl Writer<'_> {
    /// The edges for a loop that has one in each row.
    pub(super) fn plan_edges(&mut self, within: usize, rows: Number) -> Option<Edges> {
        let graph = self.model.graphs.iter().find(|graph| graph.within == within)?;
        let (shape, in_order) = (self.plan.shape, self.plan.in_order);
        let count = self.state.evaluate(&graph.vertices);
        let in_each_row = graph.ends.iter().all(|end| {
            self.model.fields[*end].position.blocks.last() == Some(&Block::Loop(within))
        });
        let shaped = graph.declared.is_some() || shape != Shape::Any || graph.unique;
        if !in_each_row || !shaped || count < 1 || count > SPARSEST * rows + 1000 {
            return None;
        }
        let labels = self.labels(graph, count)?;
        let (count, rows) = (labels.len() as u32, rows as usize);
        let spanning = graph.connected.is_some()
            || graph.tree.is_some()
            || matches!(shape, Shape::Path | Shape::Star);
        let reach = self.random.choose(&[3, u32::MAX, u32::MAX]);
        let tree = (1..count).take(if spanning { rows } else { 0 }).map(|child| match shape {
            Shape::Path => [child - 1, child],
            Shape::Star => [0, child],
            _ => [child - 1 - self.random.index(child.min(reach) as usize) as u32, child],
        });
        let mut tree: Vec<_> = tree.collect();
        tree.reverse();
        if !in_order {
            tree = self.random.shuffled(tree);
        }
        let one_way = graph.either_way() || graph.acyclic.is_some();
        let crowded = graph.unique && u64::from(count).pow(2) <= 6 * rows as u64;
        let all = (0..count)
            .flat_map(|to| (0..if one_way { to } else { count }).map(move |from| [from, to]));
        let pairs = crowded.then(|| self.random.shuffled(all));
        let (acyclic, flips) = (graph.acyclic.is_some(), graph.either_way() && !in_order);
        Some(Edges {
            fields: graph.ends,
            labels,
            tree,
            pairs,
            rows_left: rows,
            current: [0; 2],
            is_of_tree: false,
            acyclic,
            in_order,
            flips,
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
