//! Attaches each rule to the point of the layout at which it can first be checked.

use super::find_name;
use super::scope::{SUMMARIES, Scope, add_set, add_total, appearances, can_precede, shared_loops};
use super::syntax::{self, Form, Syntax};
use crate::description::error::{Mistake, Part, Place, suggestion};
use crate::description::formula::{Formula, Operator};
use crate::description::model::{
    Cap, Check, Duty, Field, Graph, Key, Model, Position, Quote, Total,
};

const GRAPHS: [&str; 5] = ["connected", "tree", "acyclic", "directed", "undirected"];

pub(super) fn compile(model: &mut Model, rules: &[String]) -> Result<(), Mistake> {
    for (index, text) in rules.iter().enumerate() {
        let place = Place::start(Part::Rule(index));
        let (syntax, quote) =
            (syntax::formula(text, place)?, Quote { text: text.trim().into(), place });
        match &syntax.form {
            Form::Call("unique" | "distinct", arguments) => unique(model, arguments, quote)?,
            Form::Call("sorted", arguments) => sorted(model, arguments, quote)?,
            Form::Call(rule, arguments) if GRAPHS.contains(rule) => {
                graph(model, rule, arguments, quote)?
            }
            _ if syntax.is_condition() => comparison(model, &syntax, &quote)?,
            other => {
                let known = [&["unique", "sorted"][..], &GRAPHS].concat();
                let near = if let Form::Call(rule, _) = other {
                    suggestion(rule, known.clone())
                } else {
                    String::new()
                };
                return place.refuse(format!(
                    "a rule is a comparison, or one of {}{near}",
                    known.join(", ")
                ));
            }
        }
    }
    Ok(())
}

/// Finds the `unique` rules that are about the edges of a graph.
pub(super) fn link_unique_edges(model: &mut Model) {
    for (index, graph) in model.graphs.iter_mut().enumerate() {
        let ends = graph.ends.map(|end| model.fields[end].name);
        for duty in &mut model.fields[graph.ends[0].max(graph.ends[1])].duties {
            if let Duty::Unique { names, either_way, graph: of, .. } = duty
                && (*names == ends || *names == [ends[1], ends[0]])
            {
                (graph.unique, *either_way, *of) = (true, graph.either_way(), Some(index));
            }
        }
    }
}

/// The position just after a field, from which its own value is known.
fn after(position: &Position) -> Position {
    Position { order: position.order + 1, ..position.clone() }
}

fn all_known(model: &Model, names: &[usize], at: &Position) -> bool {
    names.iter().all(|name| model.fields_of(*name).any(|field| field.position.leads_to(at)))
}

/// The fields that complete a group of names.
fn completing(model: &Model, names: &[usize]) -> Vec<usize> {
    let in_group =
        || model.fields.iter().enumerate().filter(|(_, field)| names.contains(&field.name));
    let last = in_group().filter(|(_, field)| {
        let at = &field.position;
        let more = |(_, other): (_, &Field)| {
            other.name != field.name
                && other.position.line == at.line
                && other.position.order > at.order
        };
        !in_group().any(more) && all_known(model, names, &after(at))
    });
    last.map(|(index, _)| index).collect()
}

/// The values that a formula uses as they are, and the words that it takes a total of.
fn mentions<'t>(
    model: &Model,
    syntax: &Syntax<'t>,
    plain: &mut Vec<usize>,
    totalled: &mut Vec<(&'t str, Place)>,
) {
    match &syntax.form {
        Form::Name(name) => {
            plain.extend(find_name(model, name).filter(|name| !plain.contains(name)))
        }
        Form::Call(function, arguments)
            if SUMMARIES.contains(function)
                && let [Syntax { form: Form::Name(word) | Form::Quoted(word), place }] =
                    arguments[..] =>
        {
            totalled.push((word, place));
        }
        Form::Call(_, parts) | Form::Binary(_, parts) => {
            parts.iter().for_each(|part| mentions(model, part, plain, totalled))
        }
        Form::Number(..) | Form::Quoted(_) => {}
    }
}

fn comparison(model: &mut Model, syntax: &Syntax<'_>, quote: &Quote) -> Result<(), Mistake> {
    let (mut plain, mut totalled) = (Vec::new(), Vec::new());
    mentions(model, syntax, &mut plain, &mut totalled);
    let sources: Vec<_> = totalled.iter().map(|(word, _)| appearances(model, word)).collect();
    let ready = |at: &Position| {
        sources
            .iter()
            .all(|each| each.is_empty() || each.iter().any(|source| can_precede(source, at)))
    };
    let mut fields = completing(model, &plain);
    fields.retain(|field| ready(&model.fields[*field].position));
    let loops = sources.iter().filter_map(|each| {
        shared_loops(each).last().copied().or_else(|| each.last()?.loops().next())
    });
    let closes = |index: &usize| {
        ready(&model.loops[*index].end) && all_known(model, &plain, &model.loops[*index].end)
    };
    let closing = loops.filter(closes).max_by_key(|index| model.loops[*index].end.order);

    let check = |model: &mut Model, at: Position| {
        let condition = Scope::new(model, at).condition(syntax)?;
        if model.span(&condition).1 == 0 {
            return quote
                .place
                .refuse(format!("`{}` can never hold within the bounds in `values`", quote.text));
        }
        Ok(Check { condition, quote: quote.clone() })
    };
    for &field in &fields {
        let check = check(model, after(&model.fields[field].position))?;
        let field = &mut model.fields[field];
        field.limits.extend(
            check.condition.conjuncts().into_iter().filter_map(|each| limit(each, field.name)),
        );
        field.duties.push(Duty::Check(check));
    }
    match closing {
        _ if !fields.is_empty() => {}
        Some(index) => {
            let check = check(model, model.loops[index].end.clone())?;
            let caps: Vec<_> = check
                .condition
                .conjuncts()
                .into_iter()
                .filter_map(|each| cap(model, each))
                .collect();
            model.loops[index].caps.extend(caps);
            model.loops[index].checks.push(check);
        }
        None => {
            // An unknown name is the likelier mistake, and compiling the rule anywhere finds it.
            if plain.len() < 2 {
                check(model, Position { order: usize::MAX, ..Position::default() })?;
            }
            return Err(apart(quote));
        }
    }
    Ok(())
}

fn apart(quote: &Quote) -> Mistake {
    quote.place.mistake(format!("no point of the layout has all the values of `{}` together; for those of a whole `repeat`, use a total such as `max(x)`", quote.text))
}

fn limit(condition: &Formula, name: usize) -> Option<(Operator, Formula)> {
    let Formula::Binary(operator @ (Operator::Less | Operator::AtMost | Operator::Equal), sides) =
        condition
    else {
        return None;
    };
    let difference = Formula::Binary(Operator::Subtract, sides.clone());
    (difference.uses(name) && difference.is_linear_in(name)).then_some((*operator, difference))
}

fn cap(model: &Model, condition: &Formula) -> Option<Cap> {
    let Formula::Binary(operator @ (Operator::Less | Operator::AtMost | Operator::Equal), sides) =
        condition
    else {
        return None;
    };
    let is_total = |side: &Formula| matches!(side, Formula::Total(_) | Formula::Distinct(_));
    let exact = *operator == Operator::Equal;
    let side = usize::from(exact && !is_total(&sides[0]));
    let (total, most) = (sides[side].clone(), sides[1 - side].clone());
    let only_grows = match total {
        Formula::Total(index) => match model.totals[index] {
            Total::Sum => model.fields.iter().all(|field| {
                model.names[field.name].span.0 >= 0
                    || !field
                        .duties
                        .iter()
                        .any(|duty| matches!(duty, Duty::Total(fed) if *fed == index))
            }),
            kind => kind != Total::Min,
        },
        _ => is_total(&total),
    };
    let most = if *operator == Operator::Less {
        Formula::binary(Operator::Subtract, most, Formula::Constant(1))
    } else {
        most
    };
    (only_grows && !most.any(&is_total)).then_some(Cap { total, most, exact })
}

/// The names in a rule about many rows, the first loop that holds them, and the fields in it that complete them.
fn series(
    model: &mut Model,
    arguments: &[Syntax<'_>],
    quote: &Quote,
) -> Result<(Vec<usize>, usize, Vec<usize>), Mistake> {
    let mut names = Vec::new();
    for argument in arguments {
        let text = argument
            .name()
            .ok_or_else(|| argument.place.mistake("expected the name of a value here"))?;
        let Some(name) = find_name(model, text) else {
            return Err(Scope::new(model, Position::default()).unknown(text, argument));
        };
        if names.contains(&name) {
            return argument
                .place
                .refuse(format!("`{text}` is here twice; give each value of a line its own name"));
        }
        model.names[name].tracked = true;
        names.push(name);
    }
    let mut fields = completing(model, &names);
    let first =
        fields.iter().map(|field| &model.fields[*field]).find(|field| field.within.is_some());
    let Some(first) = first else {
        return Err(match fields.is_empty() {
            true => apart(quote),
            false => quote
                .place
                .mistake(format!("`{}` needs values that are in a `repeat` or a list", quote.text)),
        });
    };
    let nearest = |name: &usize| {
        model
            .fields_of(*name)
            .filter(|field| field.position.leads_to(&after(&first.position)))
            .last()
    };
    let positions: Vec<_> = names.iter().filter_map(nearest).map(|field| &field.position).collect();
    let within =
        shared_loops(&positions).last().copied().or(first.within).expect("it is in a loop");
    // Looking a key up does not give it a second time.
    let looks_up = |field: &usize| {
        matches!(model.fields[*field].key, Some(Key::Old | Key::Drop)) && names.len() == 1
    };
    fields.retain(|field| model.fields[*field].position.is_in(within) && !looks_up(field));
    Ok((names, within, fields))
}

fn unique(model: &mut Model, arguments: &[Syntax<'_>], quote: Quote) -> Result<(), Mistake> {
    let (names, within, fields) = series(model, arguments, &quote)?;
    let set = add_set(model, Some(within));
    for field in fields {
        model.fields[field].duties.push(Duty::Unique {
            set,
            names: names.clone(),
            either_way: false,
            graph: None,
            quote: quote.clone(),
        });
    }
    Ok(())
}

fn sorted(model: &mut Model, arguments: &[Syntax<'_>], quote: Quote) -> Result<(), Mistake> {
    let descending = match arguments[1..].iter().map(Syntax::name).collect::<Vec<_>>()[..] {
        [] | [Some("ascending")] => false,
        [Some("descending")] => true,
        _ => {
            return arguments[1]
                .place
                .refuse("`sorted` takes one value, and then `descending` if the largest is first");
        }
    };
    let (_, within, fields) = series(model, &arguments[..1], &quote)?;
    let last = add_total(model, Total::Last, Some(within));
    for field in fields {
        model.fields[field].duties.push(Duty::Sorted { last, descending, quote: quote.clone() });
    }
    Ok(())
}

fn graph(
    model: &mut Model,
    rule: &str,
    arguments: &[Syntax<'_>],
    quote: Quote,
) -> Result<(), Mistake> {
    let [vertices, _, _] = arguments else {
        return quote.place.refuse(format!("`{rule}` takes the count of vertices and the two ends of an edge, as in `{rule}(V, u, v)`"));
    };
    let (names, within, fields) = series(model, &arguments[1..], &quote)?;
    let at = after(&model.fields[fields[0]].position);
    let end = |name| {
        model.fields.iter().rposition(|field| field.name == name && field.position.leads_to(&at))
    };
    let ends = [names[0], names[1]].map(|name| end(name).expect("both are known there"));
    let start = model.loops[within].start.clone();
    let vertices = Scope::new(model, start).whole(vertices)?;
    let index = model.graphs.iter().position(|graph| graph.ends == ends).unwrap_or_else(|| {
        let (index, declared) = (model.graphs.len(), Some(quote.clone()));
        let (connected, tree, acyclic) = (None, None, None);
        model.graphs.push(Graph {
            vertices,
            ends,
            within,
            connected,
            tree,
            acyclic,
            declared,
            directed: false,
            unique: false,
        });
        model.loops[within].graphs.push(index);
        fields.iter().for_each(|field| model.fields[*field].duties.push(Duty::Edge(index)));
        index
    });
    let graph = &mut model.graphs[index];
    graph.directed |= rule == "directed" || rule == "acyclic";
    match rule {
        "connected" => graph.connected = Some(quote),
        "tree" => graph.tree = Some(quote),
        "acyclic" => graph.acyclic = Some(quote),
        _ => {}
    }
    Ok(())
}
