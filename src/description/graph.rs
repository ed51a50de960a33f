//! Checks the rules about a graph, once all of its edges are known.

use foldhash::HashMap;

use super::formula::Number;
use super::model::{Graph, Quote};

#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub ends: [i64; 2],
    /// Its offset in the input.
    pub at: usize,
}

/// How a graph breaks a rule.
pub(super) struct Flaw<'a> {
    pub rule: &'a Quote,
    pub what: String,
    /// The offset of the edge to blame, if one is.
    pub at: Option<usize>,
}

/// Disjoint sets of vertices.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least vertex of its group.
    pub fn find(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    /// Whether they were apart.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

pub(super) fn check<'a>(
    graph: &'a Graph,
    vertices: Number,
    edges: &[Edge],
) -> Result<(), Flaw<'a>> {
    let Some(declared) = &graph.declared else { return Ok(()) };
    let (count, numbered) = renumber(edges);
    if count as Number > vertices {
        let what = format!("the edges name {count} vertices, not {vertices}");
        return Err(Flaw { rule: declared, what, at: None });
    }
    if let Some(rule) = graph.tree.as_ref().or(graph.connected.as_ref()) {
        let (mut groups, mut pieces) = (Groups::new(count), vertices);
        for (edge, &[a, b]) in edges.iter().zip(&numbered) {
            if groups.join(a, b) {
                pieces -= 1;
            } else if graph.tree.is_some() {
                return Err(Flaw {
                    rule,
                    what: "this edge closes a cycle".into(),
                    at: Some(edge.at),
                });
            }
        }
        if pieces > 1 {
            return Err(Flaw { rule, what: format!("the graph is in {pieces} pieces"), at: None });
        }
    }
    if let Some(rule) = &graph.acyclic
        && let Some(index) = edge_on_cycle(count, &numbered)
    {
        return Err(Flaw {
            rule,
            what: "this edge is on a cycle".into(),
            at: Some(edges[index].at),
        });
    }
    Ok(())
}

/// Numbers the vertices that the edges name from 0. Memory follows the edges, never a label or a claimed count.
fn renumber(edges: &[Edge]) -> (usize, Vec<[u32; 2]>) {
    let labels = edges.iter().flat_map(|edge| edge.ends);
    let least = labels.clone().min().unwrap_or(0);
    let width = labels.max().unwrap_or(0).abs_diff(least);
    let mut table =
        vec![u32::MAX; if width <= 4 * edges.len() as u64 { width as usize + 1 } else { 0 }];
    let (mut sparse, mut count) = (HashMap::default(), 0);
    let mut number = |label: i64| {
        let known = match table.get_mut(label.abs_diff(least) as usize) {
            Some(known) => known,
            None => sparse.entry(label).or_insert(u32::MAX),
        };
        if *known == u32::MAX {
            (*known, count) = (count, count + 1);
        }
        *known
    };
    let numbered = edges.iter().map(|edge| edge.ends.map(&mut number)).collect();
    (count as usize, numbered)
}

/// A depth-first search with its own stack, since a path may be a million long.
fn edge_on_cycle(count: usize, edges: &[[u32; 2]]) -> Option<usize> {
    const NONE: u32 = u32::MAX;
    let (mut first, mut next) = (vec![NONE; count], vec![NONE; edges.len()]);
    for (index, &[from, _]) in edges.iter().enumerate().rev() {
        next[index] = std::mem::replace(&mut first[from as usize], index as u32);
    }
    let (mut on_path, mut path) = (vec![false; count], Vec::new());
    for root in 0..count {
        path.push(root);
        while let Some(&vertex) = path.last() {
            let index = first[vertex];
            on_path[vertex] = index != NONE;
            if index == NONE {
                path.pop();
                continue;
            }
            first[vertex] = next[index as usize];
            let to = edges[index as usize][1] as usize;
            if on_path[to] {
                return Some(index as usize);
            }
            path.push(to);
        }
    }
    None
}
