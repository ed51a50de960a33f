//! Lists of edges: two neighbours in a row that both name one of the same things.

use super::series::order;
use super::{Facts, Role, Rule, Term, all_differ, distinct};
use crate::draft::columns::{Kind, Table};
use crate::draft::structure::Count;

/// One run through a list of edges, with its vertices numbered from 0.
struct Graph {
    vertices: i64,
    /// How many numbers the edges use.
    numbered: usize,
    edges: Vec<(u32, u32)>,
}

pub(super) fn edges(table: &Table, facts: &mut Facts) {
    for (to, column) in table.columns.iter().enumerate() {
        let is_taken =
            |other: usize| table.columns[other].is_beside(column) && facts.is_edge_end(other);
        if column.branch.is_some() || column.blocks.is_empty() || (0..to).any(is_taken) {
            continue;
        }
        let Some(vertices) = vertices_of(table, facts, to) else {
            if let Some(vertices) = count_of_names(table, facts, to) {
                facts.about[to].like = Some(to - 1);
                describe(table, facts, vertices, [to - 1, to]);
            }
            continue;
        };
        // A list of neighbours belongs to the id that opens its line.
        let from = if column.is_list { to - column.place.word } else { to.saturating_sub(1) };
        let is_edge = from < to
            && table.columns[from].is_beside(column)
            && vertices_of(table, facts, from) == Some(vertices)
            && (!column.is_list || facts.about[from].numbered.is_some());
        if is_edge {
            describe(table, facts, vertices, [from, to]);
        }
    }
}

/// The count of the things that `column` names.
fn vertices_of(table: &Table, facts: &Facts, column: usize) -> Option<usize> {
    let about = &facts.about[column];
    let count = match about.among {
        Some(names) => table.counter_of(&table.columns[names])?,
        None => about.ceiling.filter(|_| table.columns[column].least >= 0)?.of,
    };
    let is_outside = table.columns[count].blocks.len() < table.columns[column].blocks.len();
    (is_outside && !about.role.is_count()).then_some(count)
}

/// The number that says how many different names a column and the one before it use, where no list gives the names.
fn count_of_names(table: &Table, facts: &Facts, to: usize) -> Option<usize> {
    let ends = [to.checked_sub(1)?, to];
    let [from, to] = ends.map(|end| &table.columns[end]);
    let is_free =
        |&end: &usize| facts.about[end].among.is_none() && facts.about[end].like.is_none();
    if !from.is_beside(to)
        || to.is_list
        || (from.kind, to.kind) != (Kind::Word, Kind::Word)
        || !ends.iter().all(is_free)
    {
        return None;
    }
    let spans = table.spans(to.blocks.last().copied());
    let names = |span| {
        distinct(&[&from.values[from.within(span)], &to.values[to.within(span)]].concat()).len()
            as i64
    };
    let names: Vec<_> = spans.iter().map(names).collect();
    table.numbers_before(from).into_iter().find(|&number| {
        let counts = || {
            spans
                .iter()
                .map(|span| table.columns[number].at(span.start.saturating_sub(1)))
                .zip(&names)
        };
        Some(number) != table.counter_of(to)
            && table.columns[number].blocks.len() < to.blocks.len()
            && counts().all(|(count, &names)| names <= count)
            && counts().filter(|&(count, &names)| names * 10 >= count * 8).count() * 2
                >= spans.len()
    })
}

fn describe(table: &Table, facts: &mut Facts, vertices: usize, ends: [usize; 2]) {
    let [from, to] = ends.map(|end| &table.columns[end]);
    let pairs: Vec<_> = to.after(from).collect();
    let graphs: Vec<_> = (table.spans(to.blocks.last().copied()).iter())
        .map(|span| {
            Graph::of(
                table.columns[vertices].at(span.start.saturating_sub(1)),
                &pairs[to.within(span)],
            )
        })
        .collect();
    let always = |holds: fn(&Graph) -> bool| graphs.iter().all(holds);
    let order = order(from, to, true).filter(|_| facts.about[ends[0]].among.is_none());
    let has_loops = pairs.iter().any(|(from, to)| from == to);
    let is_simple =
        always(|graph| all_differ(graph.edges.iter().map(|&(a, b)| (a.min(b), a.max(b)))));
    let is_unique = is_simple || always(|graph| all_differ(&graph.edges));
    let is_connected = !to.is_list && always(Graph::is_connected);
    let is_tree = is_connected && always(|graph| graph.edges.len() as i64 == graph.vertices - 1);
    let is_acyclic = !is_tree && order.is_none() && pairs.len() >= 6 && always(Graph::is_acyclic);

    share_range(table, facts, ends);
    if facts.about[ends[1]].like == Some(ends[0]) {
        // A later name of a vertex needs the range of both ends.
        let likes = facts.about.iter_mut().filter_map(|about| about.like.as_mut());
        likes.filter(|like| **like == ends[1]).for_each(|like| *like = ends[0]);
    }
    facts.about[ends[0]].role = Role::From;
    facts.about[ends[1]].role = Role::To;
    facts.about[vertices].role = Role::Vertices;
    let sign = order.or((!has_loops && !is_tree && !is_acyclic).then_some("!="));
    facts.rules.extend(sign.map(|sign| Rule::Compare(ends[0], sign, ends[1])));
    let is_unique = is_unique && !is_tree && !to.is_list;
    facts.rules.extend(is_unique.then(|| Rule::Unique(ends.into())));
    let properties = [
        ("tree", is_tree),
        ("connected", is_connected && !is_tree),
        ("acyclic", is_acyclic),
        (
            "directed",
            (is_unique && !is_simple) || (!is_unique && !is_connected && to.kind == Kind::Word),
        ),
        ("undirected", is_unique && is_simple && !is_connected && !is_acyclic && order.is_none()),
    ];
    let properties = properties.into_iter().filter(|(_, holds)| *holds);
    facts.rules.extend(properties.map(|(property, _)| Rule::Graph { property, vertices, ends }));

    let is_derived = matches!(table.count_of(to), Some(Count::Linear { plus: -1, .. }));
    if !has_loops && !to.is_list && !is_derived {
        facts.need(vertices, 2);
    }
    let Some(count) = table.counter_of(to).filter(|&count| count != vertices && !to.is_list) else {
        return;
    };
    let about = &mut facts.about[count];
    about.role = Role::Edges;
    about.at_least.extend(is_connected.then_some(Term::plus(vertices, -1)));
    about.at_most.extend(is_tree.then_some(Term::plus(vertices, -1)));
    about.at_most.extend(is_unique.then_some(Term::Pairs {
        vertices,
        is_directed: !is_simple,
        has_loops,
    }));
}

/// Gives both ends one range. With `u < v`, no `u` is the last vertex and no `v` the first, but the rule says that.
fn share_range(table: &Table, facts: &mut Facts, ends: [usize; 2]) {
    let least = ends.iter().map(|&end| table.columns[end].least).min().map(|least| least.min(1));
    let reaches = |&end: &usize| {
        let ceiling = facts.about[end].ceiling?;
        Some(
            table.columns[end]
                .after(&table.columns[ceiling.of])
                .any(|(limit, value)| value == limit),
        )
    };
    let Some(reach) = ends.iter().map(reaches).collect::<Option<Vec<_>>>() else { return };
    let plus = -i64::from(least == Some(0) && !reach.contains(&true));
    for end in ends {
        facts.about[end].least = least;
        facts.about[end].ceiling.iter_mut().for_each(|ceiling| ceiling.plus = plus);
    }
}

impl Graph {
    fn of(vertices: i64, pairs: &[(i64, i64)]) -> Self {
        let mut numbers = foldhash::HashMap::default();
        let mut number = |vertex: i64| {
            let next = numbers.len() as u32;
            *numbers.entry(vertex).or_insert(next)
        };
        let edges = pairs.iter().map(|&(from, to)| (number(from), number(to))).collect();
        Self { vertices, numbered: numbers.len(), edges }
    }

    /// By union-find.
    fn is_connected(&self) -> bool {
        let mut parent: Vec<_> = (0..self.numbered as u32).collect();
        let mut joined = 0;
        for &(from, to) in &self.edges {
            let [from, to] = [from, to].map(|mut vertex| {
                while parent[vertex as usize] != vertex {
                    parent[vertex as usize] = parent[parent[vertex as usize] as usize];
                    vertex = parent[vertex as usize];
                }
                vertex
            });
            parent[from as usize] = to;
            joined += i64::from(from != to);
        }
        joined == self.vertices - 1 && self.numbered as i64 <= self.vertices
    }

    /// By taking away vertices that no edge enters.
    fn is_acyclic(&self) -> bool {
        let mut edges = self.edges.clone();
        edges.sort_unstable();
        let mut entering = vec![0u32; self.numbered];
        edges.iter().for_each(|&(_, to)| entering[to as usize] += 1);
        let mut free: Vec<_> =
            (0..self.numbered as u32).filter(|&v| entering[v as usize] == 0).collect();
        while let Some(vertex) = free.pop() {
            let leaving = &edges[edges.partition_point(|&(from, _)| from < vertex)..];
            for &(_, to) in leaving.iter().take_while(|&&(from, _)| from == vertex) {
                entering[to as usize] -= 1;
                free.extend((entering[to as usize] == 0).then_some(to));
            }
        }
        entering.iter().all(|&edges| edges == 0)
    }
}
