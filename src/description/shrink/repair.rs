//! Turns an edited list of steps back into an input: values move into their bounds, refused rows go, and counts follow.

use crate::description::formula::{Formula, Number};
use crate::description::model::{Count, Domain, Field, Model, Node};
use crate::description::print;
use crate::description::state::State;
use crate::description::validate::Step;
use crate::description::words::{Words, is_word};

/// A lower count may narrow bounds, which may refuse more rows. That seldom goes on.
const ROUNDS: usize = 3;

/// The text for some steps. It is likely to be valid, and the caller makes sure.
pub(super) fn repair(model: &Model, mut steps: Vec<Step>, words: &Words) -> Option<String> {
    let mut words = words.clone();
    for _ in 0..ROUNDS {
        let (state, written) = (State::for_writing(model, words), vec![0; model.names.len()]);
        let mut repairer = Repairer {
            model,
            state,
            steps: &steps,
            at: 0,
            kept: Vec::new(),
            written,
            out: String::new(),
            recounted: false,
        };
        repairer.block(&model.body)?;
        if !repairer.recounted {
            return Some(repairer.out);
        }
        (words, steps) = (repairer.state.words, repairer.kept);
    }
    None
}

/// The index after the row whose first step is at `start`.
pub(super) fn end_of_row(steps: &[Step], start: usize) -> usize {
    let mut depth = 0;
    let length = steps[start + 1..].iter().position(|step| {
        let ends = depth == 0 && matches!(step, Step::Row | Step::Close);
        depth += i32::from(matches!(step, Step::Open(_))) - i32::from(*step == Step::Close);
        ends
    });
    start + 1 + length.expect("a loop is closed")
}

struct Repairer<'a> {
    model: &'a Model,
    state: State<'a>,
    steps: &'a [Step],
    at: usize,
    kept: Vec<Step>,
    /// Where the latest value of each name is in `kept`.
    written: Vec<usize>,
    out: String,
    /// A count in `kept` has changed since it went into `out`.
    recounted: bool,
}

impl Repairer<'_> {
    fn next(&mut self) -> Step {
        self.at += 1;
        self.steps[self.at - 1]
    }

    fn block(&mut self, nodes: &[Node]) -> Option<()> {
        for node in nodes {
            match *node {
                Node::EndOfLine => self.out.push('\n'),
                Node::Literal(index) => {
                    let literal = &self.model.literals[index];
                    print::word(&mut self.out, literal.joined, &literal.text);
                    self.state.count(literal);
                }
                Node::Field(index) => {
                    let (Step::Value(_, value), field) = (self.next(), &self.model.fields[index])
                    else {
                        return None;
                    };
                    let value = self.fitted(field, value)?;
                    self.state.accept(field, value, 0).ok()?;
                    self.written[field.name] = self.kept.len();
                    self.kept.push(Step::Value(index, value));
                    print::start(&mut self.out, field.joined);
                    print::value(
                        &mut self.out,
                        value,
                        self.model.names[field.name].places,
                        &self.state.words,
                    );
                }
                Node::Menu(index) => {
                    let Step::Branch(taken) = self.next() else { return None };
                    let branch = &self.model.menus[index].branches[taken];
                    branch
                        .guard
                        .as_ref()
                        .is_none_or(|guard| self.state.holds(guard))
                        .then_some(())?;
                    self.kept.push(Step::Branch(taken));
                    self.block(&branch.body)?;
                }
                Node::Loop(index) => self.rows(index)?,
            }
        }
        Some(())
    }

    /// The nearest value that the field allows.
    fn fitted(&mut self, field: &Field, value: Number) -> Option<Number> {
        if self.state.fits(field, value) {
            return Some(value);
        }
        match &field.domain {
            Domain::Choice { ranges, .. } if !is_word(value) => {
                let ranges = ranges
                    .iter()
                    .map(|range| self.state.bounds(range))
                    .filter(|(least, most)| least <= most);
                ranges
                    .map(|(least, most)| value.clamp(least, most))
                    .min_by_key(|near| near.abs_diff(value))
            }
            Domain::Pattern(pattern) => {
                let most = self.state.bounds(pattern.run()?.1).1.max(0) as usize;
                let cut: String = self.state.words.text(value).chars().take(most).collect();
                Some(self.state.words.number(&cut)).filter(|cut| self.state.fits(field, *cut))
            }
            _ => None,
        }
    }

    fn rows(&mut self, index: usize) -> Option<()> {
        let each = &self.model.loops[index];
        let open = self.next();
        self.kept.push(open);
        self.state.start_loop(index);
        let count = match &each.count {
            Count::Formula(count) => Some(self.state.evaluate(count).max(0)),
            Count::Unwritten { .. } => None,
        };
        while self.steps[self.at] == Step::Row {
            let (start, kept, length) = (self.at, self.kept.len(), self.out.len());
            let checkpoint = self.state.checkpoint(each.start.blocks.is_empty());
            self.at += 1;
            self.kept.push(Step::Row);
            let has_room = count.is_none_or(|count| Number::from(self.state.rows[index]) < count);
            if has_room && self.block(&each.body).is_some() {
                self.state.rows[index] += 1;
            } else {
                self.state.go_back(checkpoint);
                self.kept.truncate(kept);
                self.out.truncate(length);
                self.at = end_of_row(self.steps, start);
            }
        }
        let close = self.next();
        self.kept.push(close);
        print::sentinel(&mut self.out, each);
        let rows = self.state.rows[index].into();
        if let Count::Unwritten { field, .. } = each.count {
            self.state.accept(&self.model.fields[field], rows, 0).ok()?;
        } else if count != Some(rows) {
            self.correct(self.model.counter(each)?, rows)?;
        }
        for cap in each.caps.iter().filter(|cap| cap.exact) {
            if let Formula::Value(name) = cap.most {
                self.correct(name, self.state.evaluate(&cap.total))?;
            }
        }
        Some(())
    }

    /// Changes an earlier value that must agree with a loop's rows.
    fn correct(&mut self, name: usize, new: Number) -> Option<()> {
        let Some(Step::Value(_, old)) = self.kept.get_mut(self.written[name]) else { return None };
        self.recounted |= *old != new;
        (*old, self.state.values[name]) = (new, new);
        Some(())
    }
}
