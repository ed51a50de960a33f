//! Draws a graph on the vertices 0, 1, 2…: a tree that gives it its shape and keeps it connected, and then other edges.

use super::profile::Shape;
use super::random::Random;

/// With fewer pairs of vertices than this, listing them all is cheap.
const FEW_PAIRS: u64 = 4096;

pub(super) struct Sketch {
    pub vertices: u32,
    pub edges: usize,
    pub shape: Shape,
    /// It has a spanning tree, as far as its edges go.
    pub spanning: bool,
    pub unique: bool,
    /// An edge may go down as well as up. If none does, the graph is acyclic.
    pub both_ways: bool,
    pub loops: bool,
    /// The tree's edges come first, from its root.
    pub in_order: bool,
    /// Edges have no direction, and are given either way round.
    pub flips: bool,
}

impl Sketch {
    /// Its edges, or as many as there is room for.
    pub fn draw(&self, random: &mut Random) -> Vec<[u32; 2]> {
        let mut edges = Vec::with_capacity(self.edges);
        let reach = random.choose(&[3, u32::MAX, u32::MAX]);
        edges.extend((1..self.vertices).take(if self.spanning { self.edges } else { 0 }).map(
            |child| match self.shape {
                Shape::Path => [child - 1, child],
                Shape::Star => [0, child],
                _ => [child - 1 - random.index(child.min(reach) as usize) as u32, child],
            },
        ));
        let tree = edges.len();
        let pairs: u64 = (0..self.vertices).map(|vertex| u64::from(self.slots(vertex))).sum();
        if !self.unique {
            self.add_any(&mut edges, random, pairs);
        } else if pairs <= FEW_PAIRS.max(3 * self.edges as u64) {
            let all = (0..self.vertices).flat_map(|vertex| {
                (0..self.slots(vertex)).map(move |slot| self.edge(vertex, slot))
            });
            let others = random.shuffled(
                all.filter(|edge| edges.get((edge[1] as usize).wrapping_sub(1)) != Some(edge)),
            );
            edges.extend(others.into_iter().take(self.edges - tree));
        } else {
            self.add_different(&mut edges, random, pairs);
        }
        random.shuffle(&mut edges[if self.in_order { tree } else { 0 }..]);
        for edge in edges.iter_mut().filter(|_| self.flips) {
            let first = random.index(2);
            *edge = [edge[first], edge[1 - first]];
        }
        edges
    }

    /// How many edges have this as their highest vertex.
    fn slots(&self, vertex: u32) -> u32 {
        vertex * (1 + u32::from(self.both_ways)) + u32::from(self.loops)
    }

    /// Those that come up to the vertex are first, then any that go down from it, and last its loop.
    fn edge(&self, vertex: u32, slot: u32) -> [u32; 2] {
        if slot < vertex {
            [slot, vertex]
        } else if self.both_ways {
            [vertex, slot - vertex]
        } else {
            [vertex; 2]
        }
    }

    fn add_any(&self, edges: &mut Vec<[u32; 2]>, random: &mut Random, pairs: u64) {
        while edges.len() < self.edges && pairs > 0 {
            let [a, b] = [(); 2].map(|()| random.index(self.vertices as usize) as u32);
            if a != b || self.loops {
                edges.push(if self.both_ways { [a, b] } else { [a.min(b), a.max(b)] });
            }
        }
    }

    /// Each vertex takes its share of the edges that are left. So a repeat can only be among that share, and no table of edges is needed.
    fn add_different(&self, edges: &mut Vec<[u32; 2]>, random: &mut Random, pairs: u64) {
        let tree = edges.len();
        let (mut free, mut taken_by) =
            (pairs - tree as u64, vec![u32::MAX; self.slots(self.vertices) as usize]);
        for vertex in 0..self.vertices {
            let parent = edges[..tree].get((vertex as usize).wrapping_sub(1)).map(|edge| edge[0]);
            let (room, left) = (
                u64::from(self.slots(vertex) - u32::from(parent.is_some())),
                (self.edges - edges.len()) as u64,
            );
            if room == 0 {
                continue;
            }
            let share = (left * room + random.index(free as usize) as u64) / free;
            free -= room;
            for _ in 0..share {
                let mut slots =
                    std::iter::repeat_with(|| random.index(self.slots(vertex) as usize) as u32);
                let slot = slots
                    .find(|slot| Some(*slot) != parent && taken_by[*slot as usize] != vertex)
                    .expect("a share fits its room");
                taken_by[slot as usize] = vertex;
                edges.push(self.edge(vertex, slot));
            }
        }
    }
}
