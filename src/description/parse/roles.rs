//! Works out what a description implies: its counts and size, its keys, which operations write, and what looks like a graph.

use super::find_name;
use super::scope::{add_set, home};
use crate::description::error::{Mistake, Part, Place, suggestion};
use crate::description::formula::{Formula, Number, Operator};
use crate::description::model::{
    Block, Count, Domain, Field, Graph, Key, MOST_VALUES, Model, Node, Reuse, Role,
};

pub(super) fn assign(model: &mut Model, size: Option<&str>) -> Result<(), Mistake> {
    least_values(model, &model.body)?;
    likely_graphs(model);
    super::rules::link_unique_edges(model);
    counts(model);
    model.size = match size {
        Some(name) => Some(named_size(model, name.trim())?),
        None => usual_size(model),
    };
    if let Some(size) = model.size {
        model.names[size].tracked = true;
    }
    writers(model);
    (0..model.names.len()).for_each(|name| reuse(model, name));
    Ok(())
}

/// Refuses a layout whose smallest input is too large.
fn least_values(model: &Model, nodes: &[Node]) -> Result<Number, Mistake> {
    nodes.iter().try_fold(0, |sum, node| {
        Ok(sum
            + match *node {
                Node::Loop(index) => {
                    let each = &model.loops[index];
                    let rows = match &each.count {
                        Count::Formula(count) => model.span(count).0,
                        Count::Unwritten { field, .. } => {
                            model.names[model.fields[*field].name].span.0
                        }
                    };
                    let values =
                        rows.max(0).saturating_mul(least_values(model, &each.body)?.max(1));
                    if values > MOST_VALUES {
                        return each.quote.place.refuse(format!(
                            "even the smallest input has more than {MOST_VALUES} values"
                        ));
                    }
                    values
                }
                Node::Menu(index) => {
                    let branches = model.menus[index]
                        .branches
                        .iter()
                        .map(|branch| least_values(model, &branch.body));
                    branches.collect::<Result<Vec<_>, _>>()?.into_iter().min().unwrap_or(0)
                }
                Node::EndOfLine => 0,
                Node::Field(_) | Node::Literal(_) => 1,
            })
    })
}

/// Two neighbours in a row that both run over `1..V` or `0..V-1` are likely an edge, so they get the shapes of graphs.
fn likely_graphs(model: &mut Model) {
    for within in 0..model.loops.len() {
        let each = &model.loops[within];
        let likely = each.body.windows(2).find_map(|pair| {
            let [Node::Field(a), Node::Field(b)] = *pair else { return None };
            let range @ [Formula::Constant(least @ (0 | 1)), most] = model.fields[a].range()?
            else {
                return None;
            };
            let before = |operand: &Formula| match operand {
                Formula::Value(name) => {
                    model.fields_of(*name).all(|field| field.position.order < each.start.order)
                }
                other => matches!(other, Formula::Constant(_)),
            };
            let alike =
                model.fields[b].range() == Some(range) && !matches!(most, Formula::Constant(_));
            (alike && !most.any(&|operand| !before(operand)))
                .then(|| ([a, b], most.clone(), 1 - least))
        });
        if let Some((ends, most, extra)) =
            likely.filter(|_| model.graphs.iter().all(|graph| graph.within != within))
        {
            let vertices = Formula::binary(Operator::Add, most, Formula::Constant(extra));
            let (connected, tree, acyclic, declared) = (None, None, None, None);
            model.graphs.push(Graph {
                vertices,
                ends,
                within,
                connected,
                tree,
                acyclic,
                declared,
                directed: true,
                unique: false,
            });
        }
    }
}

fn counts(model: &mut Model) {
    // From the end, since a value that bounds a count is a count too.
    for index in (0..model.fields.len()).rev() {
        let (name, at) = (model.fields[index].name, &model.fields[index].position);
        let uses = |operand: &Formula| *operand == Formula::Value(name);
        let mut users = model.fields.iter().filter(|user| user.depends_on(&uses));
        let counted = model.loops.iter().any(|each| match &each.count {
            Count::Formula(count) => count.any(&uses),
            Count::Unwritten { field, .. } => *field == index,
        });
        let sizes = |user: &Field| {
            matches!(user.domain, Domain::Pattern(_)) || model.names[user.name].role == Role::Count
        };
        let guards = model
            .menus
            .iter()
            .flat_map(|menu| &menu.branches)
            .filter_map(|branch| branch.guard.as_ref());
        let mut limits = guards
            .map(|guard| &guard.condition)
            .chain(model.loops.iter().flat_map(|each| &each.caps).map(|cap| &cap.most));
        let role = if counted
            || users.clone().any(sizes)
            || model.graphs.iter().any(|graph| graph.vertices.any(&uses))
        {
            Role::Count
        } else if users.any(|user| user.within.is_some_and(|within| !at.is_in(within)))
            || limits.any(|limit| limit.any(&uses))
        {
            Role::Bound
        } else {
            continue;
        };
        if model.names[name].places == Some(0) && model.names[name].role != Role::Count {
            model.names[name].role = role;
        }
    }
}

fn can_be_size(model: &Model, field: &Field) -> bool {
    match &field.domain {
        Domain::Pattern(pattern) => pattern.run().is_some_and(|(_, [least, most])| least != most),
        Domain::Choice { words, .. } => {
            let name = &model.names[field.name];
            words.is_empty() && name.places == Some(0) && name.span.1 > 0
        }
        Domain::Among(_) => false,
    }
}

fn named_size(model: &Model, text: &str) -> Result<usize, Mistake> {
    let place = Place::start(Part::Size);
    let Some(name) = find_name(model, text) else {
        let near = suggestion(text, model.names.iter().map(|known| known.name.as_str()));
        return place
            .refuse(format!("`size` names one of `values`, and `{text}` is not there{near}"));
    };
    if !model.fields_of(name).all(|field| can_be_size(model, field)) {
        return place.refuse(format!("`{text}` cannot be the size, which is a positive whole number or a word such as `[a-z]{{1,1000}}`"));
    }
    Ok(name)
}

/// The first count that can vary. With none, the length of the first word, or a number that is the whole input.
fn usual_size(model: &Model) -> Option<usize> {
    let start = |index: usize| {
        let counted = model
            .loops
            .iter()
            .find(|each| matches!(each.count, Count::Unwritten { field, .. } if field == index));
        counted.map_or(model.fields[index].position.order, |each| each.start.order)
    };
    let candidates = model.fields.iter().enumerate().filter(|(_, field)| {
        let name = &model.names[field.name];
        can_be_size(model, field)
            && name.span.0 < name.span.1
            && (name.role == Role::Count
                || field.position.blocks.is_empty()
                    && (name.places.is_none() || model.fields.len() == 1))
    });
    let rank = |(index, field): &(usize, &Field)| {
        let name = &model.names[field.name];
        (name.role != Role::Count, name.places.is_some(), start(*index))
    };
    candidates.min_by_key(rank).map(|(_, field)| field.name)
}

/// The branches that make keys present write. With no such marks, the first that is named like a write does, or the first with a value.
fn writers(model: &mut Model) {
    for (index, menu) in model.menus.iter_mut().enumerate() {
        let fields = |branch| {
            model
                .fields
                .iter()
                .filter(move |field| field.position.blocks.contains(&Block::Branch(index, branch)))
        };
        for (at, branch) in menu.branches.iter_mut().enumerate() {
            branch.writes = fields(at).any(|field| matches!(field.key, Some(Key::New | Key::Add)));
        }
        if !menu.branches.iter().any(|branch| branch.writes) {
            let first = (0..menu.branches.len()).find(|at| fields(*at).next().is_some());
            let named = menu.branches.iter().position(|branch| {
                let word = branch.quote.text.to_lowercase();
                WRITING_WORDS.iter().any(|known| word.starts_with(known))
            });
            menu.branches[named.or(first).unwrap_or(0)].writes = true;
        }
    }
}

/// How the operations that write usually start, in English and Spanish.
const WRITING_WORDS: [&str; 10] =
    ["add", "ins", "push", "put", "enq", "agreg", "alta", "encol", "apil", "+"];

/// Values with one entry in `values`, in different blocks, are keys that one block puts in and another looks up.
fn reuse(model: &mut Model, name: usize) {
    let text = &model.names[name].text;
    let alike = |field: &Field| {
        let only_words =
            matches!(&field.domain, Domain::Choice { ranges, .. } if ranges.is_empty());
        let is_key = !only_words
            && !matches!(field.domain, Domain::Among(_))
            && model.names[field.name].role == Role::Plain;
        is_key
            && field.within.is_some()
            && field.reuse.is_none()
            && model.names[field.name].text == *text
    };
    let family: Vec<usize> =
        (0..model.fields.len()).filter(|index| alike(&model.fields[*index])).collect();
    let positions: Vec<_> = family.iter().map(|index| &model.fields[*index].position).collect();
    let Some(first) = positions.first().map(|first| first.blocks.clone()) else { return };
    if positions.iter().all(|position| position.blocks == first) {
        return;
    }
    let home = home(&positions, positions[positions.len() - 1]);
    let set = add_set(model, home);
    for index in family {
        let field = &mut model.fields[index];
        let reads = match field.position.blocks.last() {
            Some(&Block::Branch(menu, branch)) => !model.menus[menu].branches[branch].writes,
            _ => field.position.blocks != first,
        };
        field.reuse = Some(Reuse { set, reads });
        model.names[field.name].tracked = true;
    }
}
