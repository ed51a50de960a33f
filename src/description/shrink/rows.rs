//! Moves that take rows out, with their counts.

use std::ops::Range;

use foldhash::HashMap;

use super::repair::end_of_row;
use super::values::compress;
use super::{Shrinker, Stopped};
use crate::description::formula::{Formula, Number};
use crate::description::graph::Groups;
use crate::description::model::{Count, Domain, Field, Graph, Model, Role};
use crate::description::validate::Step;

/// Up to so many rows, every two are also tried together.
const FEW_ROWS: usize = 12;

/// One time through a loop.
struct Run {
    index: usize,
    /// The steps of each row.
    rows: Vec<Range<usize>>,
    /// The step that holds its count.
    counter: Option<usize>,
}

/// The latest step whose value the formula uses.
fn source(model: &Model, formula: &Formula, latest: &[Option<usize>]) -> Option<usize> {
    (0..model.names.len()).filter(|name| formula.uses(*name)).filter_map(|name| latest[name]).max()
}

/// Every run in the order of its start, and for each one of a graph the step that holds its count of vertices.
fn runs(model: &Model, steps: &[Step]) -> Vec<(Run, Option<usize>)> {
    let (mut runs, mut latest) = (Vec::new(), vec![None; model.names.len()]);
    for (open, step) in steps.iter().enumerate() {
        match *step {
            Step::Value(field, _) => latest[model.fields[field].name] = Some(open),
            Step::Open(index) => {
                let (mut rows, mut start) = (Vec::new(), open + 1);
                while steps[start] == Step::Row {
                    rows.push(start..end_of_row(steps, start));
                    start = rows[rows.len() - 1].end;
                }
                let counter = match &model.loops[index].count {
                    Count::Formula(count) => source(model, count, &latest),
                    Count::Unwritten { .. } => None,
                };
                let vertices = graph_of(model, index)
                    .and_then(|graph| source(model, &graph.vertices, &latest));
                runs.push((Run { index, rows, counter }, vertices));
            }
            _ => {}
        }
    }
    runs
}

fn graph_of(model: &Model, index: usize) -> Option<&Graph> {
    model.graphs.iter().find(|graph| graph.within == index)
}

/// An edit in progress. Steps keep their indexes until it is done.
#[derive(Clone)]
struct Edit {
    steps: Vec<Step>,
    gone: Vec<bool>,
}

impl Edit {
    fn new(steps: &[Step]) -> Self {
        Self { steps: steps.to_vec(), gone: vec![false; steps.len()] }
    }

    fn remove(&mut self, run: &Run, rows: &[usize]) {
        rows.iter()
            .filter_map(|row| run.rows.get(*row))
            .for_each(|row| self.gone[row.clone()].fill(true));
    }

    /// Lowers a count, and takes these rows from every loop that it counts.
    fn lower(&mut self, runs: &[(Run, Option<usize>)], counter: usize, by: usize, rows: &[usize]) {
        if let Step::Value(_, count) = &mut self.steps[counter] {
            *count -= by as Number;
        }
        runs.iter()
            .filter(|(run, _)| run.counter == Some(counter))
            .for_each(|(run, _)| self.remove(run, rows));
    }

    fn finish(self) -> Vec<Step> {
        self.steps
            .into_iter()
            .zip(self.gone)
            .filter(|(_, gone)| !gone)
            .map(|(step, _)| step)
            .collect()
    }
}

impl Shrinker<'_> {
    /// Takes out halves, then quarters and so on, from each run.
    pub(super) fn remove_rows(&mut self) -> Result<(), Stopped> {
        let (mut all, mut nth) = (runs(self.model, &self.steps), 0);
        while let Some((run, _)) = all.get(nth) {
            let mut chunk = run.rows.len();
            while chunk > 0 {
                let mut end = usize::MAX;
                // From the last rows, which no earlier one can depend on.
                while let Some(length) = all
                    .get(nth)
                    .map(|(run, _)| run.rows.len().min(end))
                    .filter(|length| *length > 0)
                {
                    end = length.saturating_sub(chunk);
                    if self.without(&all, nth, &Vec::from_iter(end..length))? {
                        all = runs(self.model, &self.steps);
                    }
                }
                chunk = if chunk == 1 {
                    0
                } else {
                    chunk.min(all.get(nth).map_or(0, |(run, _)| run.rows.len() + 1)).div_ceil(2)
                };
            }
            nth += 1;
        }
        Ok(())
    }

    /// Some faults need an even count of something, or a mean to stay as it is.
    pub(super) fn remove_pairs(&mut self) -> Result<(), Stopped> {
        let all = runs(self.model, &self.steps);
        for (nth, (run, _)) in
            all.iter().enumerate().filter(|(_, (run, _))| run.rows.len() <= FEW_ROWS).take(FEW_ROWS)
        {
            for (first, second) in
                (0..run.rows.len()).flat_map(|second| (0..second).map(move |first| (first, second)))
            {
                if self.without(&all, nth, &[first, second])? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Tries each way to do without some rows of a run.
    fn without(
        &mut self,
        all: &[(Run, Option<usize>)],
        nth: usize,
        rows: &[usize],
    ) -> Result<bool, Stopped> {
        let (run, vertices) = &all[nth];
        let mut edit = Edit::new(&self.steps);
        edit.remove(run, rows);
        let contracted =
            vertices.and_then(|vertices| self.contracted(edit.clone(), all, nth, vertices, rows));
        if let Some(counter) = run.counter {
            edit.lower(all, counter, rows.len(), rows);
        }
        // Values that the count bounds are clamped, or else renumbered so that those which differed still do.
        let renumbered = run.counter.and_then(|counter| self.renumbered(edit.clone(), counter));
        for steps in [renumbered, Some(edit.finish()), contracted].into_iter().flatten() {
            if self.attempt(steps)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For each field, whether its bounds use the value at this step.
    fn bounded_by(&self, step: usize) -> Vec<bool> {
        let Step::Value(count, _) = self.steps[step] else { unreachable!("a count is a value") };
        let (model, count) = (self.model, Formula::Value(self.model.fields[count].name));
        let bounded = |field: &Field| {
            matches!(field.domain, Domain::Choice { .. })
                && model.names[field.name].role != Role::Count
                && field.depends_on(&|operand| *operand == count)
        };
        model.fields.iter().map(bounded).collect()
    }

    fn renumbered(&self, edit: Edit, counter: usize) -> Option<Vec<Step>> {
        let family = Some(self.bounded_by(counter)).filter(|family| family.contains(&true))?;
        let mut steps = edit.finish();
        compress(self.model, &mut steps, &family);
        Some(steps)
    }

    /// Makes the two ends of each of these edges one vertex, which keeps a graph connected.
    fn contracted(
        &self,
        mut edit: Edit,
        all: &[(Run, Option<usize>)],
        nth: usize,
        vertices: usize,
        rows: &[usize],
    ) -> Option<Vec<Step>> {
        let (model, run) = (self.model, &all[nth].0);
        let graph = graph_of(model, run.index)?;
        let end = |row: usize, field: usize| {
            self.steps[run.rows[row].clone()].iter().find_map(|step| match *step {
                Step::Value(found, label) if found == field => Some(label),
                _ => None,
            })
        };
        let edges: Vec<[Number; 2]> = rows
            .iter()
            .filter_map(|row| Some([end(*row, graph.ends[0])?, end(*row, graph.ends[1])?]))
            .collect();
        let mut labels = edges.concat();
        labels.sort_unstable();
        labels.dedup();
        let mut groups = Groups::new(labels.len());
        for edge in &edges {
            let [a, b] = edge.map(|label| labels.partition_point(|other| *other < label) as u32);
            groups.join(a, b);
        }
        let kept = labels
            .iter()
            .enumerate()
            .map(|(at, label)| (*label, labels[groups.find(at as u32) as usize]));
        let merged: HashMap<Number, Number> = kept.filter(|(label, kept)| label != kept).collect();
        let mut family = self.bounded_by(vertices);
        let numbered = family[graph.ends[0]];
        graph.ends.iter().for_each(|end| family[*end] = true);
        for step in &mut edit.steps {
            if let Step::Value(field, label) = step
                && family[*field]
            {
                *label = merged.get(label).copied().unwrap_or(*label);
            }
        }
        let first = model.names[model.fields[graph.ends[0]].name].span.0;
        let places: Vec<usize> = merged
            .keys()
            .filter(|_| numbered)
            .filter_map(|label| usize::try_from(label - first).ok())
            .collect();
        match run.counter {
            Some(counter) if counter == vertices => edit.lower(&[], vertices, merged.len(), &[]),
            Some(counter) => {
                edit.lower(all, counter, rows.len(), rows);
                edit.lower(all, vertices, merged.len(), &places);
            }
            None => edit.lower(all, vertices, merged.len(), &places),
        }
        let mut steps = edit.finish();
        if numbered {
            compress(model, &mut steps, &family);
        }
        Some(steps).filter(|_| !merged.is_empty())
    }
}
