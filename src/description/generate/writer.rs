//! Walks the layout and writes one input, taking back the rows that the rules refuse.

use std::ops::Range;

use super::edges::Edges;
use super::profile::{Plan, Style};
use super::random::Random;
use super::value::Deck;
use crate::description::error::{Part, Place};
use crate::description::formula::Number;
use crate::description::model::{
    Count, Domain, Field, Loop, MOST_VALUES, Model, Node, Quote, Role,
};
use crate::description::print;
use crate::description::state::State;
use crate::text::MAX_INPUT;

const ROW_TRIES: u32 = 60;
/// A list's row is one value, which has had its own tries.
const LIST_TRIES: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stuck {
    /// Something else may work.
    Unmet,
    /// This attempt has had its share of work.
    Spent,
    TooLarge,
}

pub(super) struct Writer<'a> {
    pub model: &'a Model,
    pub plan: Plan,
    pub random: Random,
    pub size: Number,
    pub state: State<'a>,
    pub out: String,
    /// For each field, whether any value of its one range, or any of its words, is as good as another.
    pub free: Vec<bool>,
    /// The rows that each loop is to have.
    pub lengths: Vec<Number>,
    /// For each field, the values still to try when random ones keep being taken.
    pub decks: Vec<Deck>,
    /// The edges for each loop that is a graph.
    pub edges: Vec<Option<Edges>>,
    /// For each field, the value that the current edge gives it.
    pub forced: Vec<Option<Number>>,
    /// Where the latest value of each name is in `out`.
    pub written: Vec<Range<usize>>,
    /// How many times the current row has been refused.
    pub strain: u32,
    /// The proposals so far.
    pub work: u64,
    /// The latest bound or rule to refuse something.
    pub blame: (&'a str, Place),
    /// Whether a count was changed after it was written, or a graph after it was planned. Then the input must be read back.
    pub corrected: bool,
    pub scratch: String,
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a Model, plan: Plan, random: Random, size: Number) -> Self {
        let is_free = |(index, field): (usize, &Field)| {
            let simple = matches!(&field.domain, Domain::Choice { ranges, .. } if ranges.is_empty())
                || field.range().is_some();
            let unbound = field.duties.is_empty()
                && field.reuse.is_none()
                && model.graphs.iter().all(|graph| !graph.ends.contains(&index));
            let ordinary = field.within.is_some()
                && model.names[field.name].role == Role::Plain
                && model.size != Some(field.name);
            simple && unbound && ordinary && plan.habits[field.name].style == Style::Uniform
        };
        Self {
            model,
            free: model.fields.iter().enumerate().map(is_free).collect(),
            plan,
            random,
            size,
            state: State::for_writing(model, model.words.clone()),
            out: String::new(),
            lengths: vec![0; model.loops.len()],
            decks: model.fields.iter().map(|_| Deck::default()).collect(),
            edges: model.loops.iter().map(|_| None).collect(),
            forced: vec![None; model.fields.len()],
            written: vec![0..0; model.names.len()],
            strain: 0,
            work: 0,
            blame: ("layout", Place::start(Part::Layout)),
            corrected: false,
            scratch: String::new(),
        }
    }

    pub fn input(&mut self) -> Result<(), Stuck> {
        let model = self.model;
        for part in
            model.body.split_inclusive(|node| !matches!(node, Node::Field(_) | Node::Literal(_)))
        {
            // A line is cheap to try again. A loop has tried its own rows again.
            match part.split_last() {
                Some((last @ (Node::Loop(_) | Node::Menu(_)), before)) => {
                    self.retrying(true, ROW_TRIES, |writer| writer.block(before))?;
                    self.block(std::slice::from_ref(last))?;
                }
                _ => self.retrying(true, ROW_TRIES, |writer| writer.block(part))?,
            }
        }
        Ok(())
    }

    pub fn unmet<T>(&mut self, quote: &'a Quote) -> Result<T, Stuck> {
        self.blame = (&quote.text, quote.place);
        Err(Stuck::Unmet)
    }

    pub fn block(&mut self, nodes: &[Node]) -> Result<(), Stuck> {
        for node in nodes {
            match *node {
                Node::Field(index) => self.field(index)?,
                Node::EndOfLine => self.out.push('\n'),
                Node::Literal(index) => {
                    let literal = &self.model.literals[index];
                    print::word(&mut self.out, literal.joined, &literal.text);
                    self.state.count(literal);
                }
                Node::Loop(index) => self.rows(index)?,
                Node::Menu(index) => self.menu(index)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn retrying(
        &mut self,
        outermost: bool,
        tries: u32,
        mut write: impl FnMut(&mut Self) -> Result<(), Stuck>,
    ) -> Result<(), Stuck> {
        let (checkpoint, length, strain) =
            (self.state.checkpoint(outermost), self.out.len(), self.strain);
        let mut outcome = Err(Stuck::Unmet);
        for tried in 0..tries {
            self.strain = strain + tried;
            self.work += 1;
            outcome = if self.work > 100_000 + 30 * self.out.len() as u64 {
                Err(Stuck::Spent)
            } else {
                write(self)
            };
            if outcome != Err(Stuck::Unmet) {
                break;
            }
            self.state.go_back(checkpoint);
            self.out.truncate(length);
        }
        self.strain = strain;
        outcome
    }

    fn rows(&mut self, index: usize) -> Result<(), Stuck> {
        let each = &self.model.loops[index];
        let count = match &each.count {
            Count::Formula(count) => self.state.evaluate(count).max(0),
            Count::Unwritten { field, .. } => self.unwritten_count(*field)?,
        };
        // An inner count that every row shares is known now, and so is the whole.
        let shared = matches!(&each.count, Count::Formula(count) if self.model.is_fixed(count));
        let outer = each.start.loops().filter(|_| shared).map(|outer| self.lengths[outer]);
        if outer.fold(count, Number::saturating_mul) > MOST_VALUES {
            return Err(Stuck::TooLarge);
        }
        self.lengths[index] = count;
        self.state.start_loop(index);
        self.start_decks(index);
        self.edges[index] = self.plan_edges(index, count);
        let (outermost, tries) =
            (each.start.blocks.is_empty(), if each.is_list { LIST_TRIES } else { ROW_TRIES });
        while Number::from(self.state.rows[index]) < count {
            let mut tried = 0;
            let outcome = self.retrying(outermost, tries, |writer| {
                tried += 1;
                writer.row(index, tried - 1)
            });
            match outcome {
                Ok(()) if self.out.len() as u64 > MAX_INPUT => return Err(Stuck::TooLarge),
                Ok(()) => self.state.rows[index] += 1,
                Err(Stuck::Unmet) => break,
                Err(stuck) => return Err(stuck),
            }
        }
        print::sentinel(&mut self.out, each);
        self.settle_count(each, self.state.rows[index].into(), count)?;
        if let Some(check) = self.state.unmet(each) {
            return self.unmet(&check.quote);
        }
        self.state.check_graphs(each).or_else(|flaw| self.unmet(flaw.rule))
    }

    #[inline(always)]
    fn row(&mut self, index: usize, tried: u32) -> Result<(), Stuck> {
        let (each, start) = (&self.model.loops[index], self.out.len());
        self.propose_edge(index, tried)?;
        self.block(&each.body)?;
        if each
            .caps
            .iter()
            .any(|cap| self.state.evaluate(&cap.total) > self.state.evaluate(&cap.most))
        {
            return self.unmet(&each.checks[0].quote);
        }
        if print::is_sentinel(&self.out[start..], each) { self.unmet(&each.quote) } else { Ok(()) }
    }

    /// Makes a loop's count agree with the rows that it got.
    fn settle_count(&mut self, each: &Loop, rows: Number, wanted: Number) -> Result<(), Stuck> {
        let is_size = |name| self.model.size == Some(name) && wanted == self.size;
        if let Count::Unwritten { field, stated } = each.count {
            let field = &self.model.fields[field];
            let allowed =
                rows == wanted || !is_size(field.name) && (!stated || self.state.fits(field, rows));
            return if allowed && self.state.accept(field, rows, 0).is_ok() {
                Ok(())
            } else {
                Err(Stuck::Unmet)
            };
        }
        if rows == wanted {
            return Ok(());
        }
        let name = self
            .model
            .counter(each)
            .filter(|name| !is_size(*name) && rows >= self.model.names[*name].span.0)
            .ok_or(Stuck::Unmet)?;
        let (old, text) = (self.written[name].clone(), rows.to_string());
        // The count may have been taken back since, with the row that held it.
        if self.out.get(old.clone()) != Some(&wanted.to_string()) {
            return Err(Stuck::Unmet);
        }
        self.out.replace_range(old.clone(), &text);
        for later in self.written.iter_mut().filter(|later| later.start >= old.end) {
            *later = later.start + text.len() - old.len()..later.end + text.len() - old.len();
        }
        self.written[name] = old.start..old.start + text.len();
        (self.state.values[name], self.corrected) = (rows, true);
        Ok(())
    }

    /// The row of the innermost loop around something, from 0, and how many there are to be.
    #[inline]
    pub fn progress(&self, within: Option<usize>) -> (Number, Number) {
        within.map_or((0, 1), |index| (self.state.rows[index].into(), self.lengths[index]))
    }
}
