//! What an input has said so far, and what the rules therefore allow next.

use foldhash::HashSet;

use super::formula::{Formula, LARGEST, Number};
use super::graph::{self, Edge, Flaw};
use super::model::{Check, Domain, Duty, Field, Key, Literal, Loop, Model, Total};
use super::words::{Words, is_word};

#[derive(Debug, Default)]
pub(super) struct Set {
    members: HashSet<u64>,
    /// For the generator to pick from. It may also hold values that have left.
    pub list: Vec<Number>,
}

impl Set {
    pub fn len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn contains(&self, value: Number) -> bool {
        self.members.contains(&fingerprint(value))
    }
}

/// Tells apart any two numbers of a 64-bit range, and any two words.
#[inline]
fn fingerprint(value: Number) -> u64 {
    (value as u64)
        .wrapping_add(((value >> 100) as u64 & u64::from(value > 0)) * 0x9E37_79B9_7F4A_7C15)
}

/// Mixes bits one to one. Generated inputs depend on it.
#[inline]
pub(super) fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 32)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    let bits = (bits ^ (bits >> 32)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    bits ^ (bits >> 32)
}

/// How to take back one change.
#[derive(Debug, Clone, Copy)]
enum Undo {
    Total(usize, Option<Number>),
    Inserted(usize, u64),
    Removed(usize, Number),
    Edge(usize),
}

pub(super) struct State<'a> {
    model: &'a Model,
    pub words: Words,
    /// The latest value of each name.
    pub values: Vec<Number>,
    /// The rows that each loop has finished.
    pub rows: Vec<u64>,
    pub totals: Vec<Option<Number>>,
    pub sets: Vec<Set>,
    edges: Vec<Vec<Edge>>,
    /// The graphs that the generator has made to meet their rules.
    vouched: Vec<bool>,
    /// Kept only by those who write an input, and may have to take a row back.
    journal: Option<Vec<Undo>>,
}

impl<'a> State<'a> {
    pub fn for_reading(model: &'a Model) -> Self {
        Self { journal: None, ..Self::for_writing(model, model.words.clone()) }
    }

    pub fn for_writing(model: &'a Model, words: Words) -> Self {
        Self {
            model,
            words,
            values: vec![0; model.names.len()],
            rows: vec![0; model.loops.len()],
            totals: vec![None; model.totals.len()],
            sets: (0..model.sets).map(|_| Set::default()).collect(),
            edges: vec![Vec::new(); model.graphs.len()],
            vouched: vec![false; model.graphs.len()],
            journal: Some(Vec::new()),
        }
    }

    #[inline(always)]
    pub fn evaluate(&self, formula: &Formula) -> Number {
        match formula {
            Formula::Constant(value) => *value,
            Formula::Value(name) => self.values[*name],
            other => self.work_out(other),
        }
    }

    fn work_out(&self, formula: &Formula) -> Number {
        match formula {
            Formula::Binary(operator, sides) => {
                operator.apply(self.evaluate(&sides[0]), self.evaluate(&sides[1]))
            }
            Formula::Length(name) => self.words.text(self.values[*name]).chars().count() as Number,
            Formula::Total(index) => self.totals[*index].unwrap_or(0),
            Formula::Distinct(set) => self.sets[*set].len() as Number,
            Formula::Row(index) => Number::from(self.rows[*index]) + 1,
            Formula::Constant(_) | Formula::Value(_) => self.evaluate(formula),
        }
    }

    #[inline(always)]
    pub fn bounds(&self, [least, most]: &[Formula; 2]) -> (Number, Number) {
        (
            self.evaluate(least).clamp(-LARGEST, LARGEST + 1),
            self.evaluate(most).clamp(-LARGEST - 1, LARGEST),
        )
    }

    #[inline]
    pub fn holds(&self, check: &Check) -> bool {
        self.evaluate(&check.condition) != 0
    }

    /// Whether a value is one of those that its entry in `values` allows.
    #[inline(always)]
    pub fn fits(&self, field: &Field, value: Number) -> bool {
        match &field.domain {
            Domain::Choice { words, .. } if is_word(value) => words.contains(&value),
            Domain::Choice { ranges, .. } => ranges
                .iter()
                .any(|[least, most]| self.evaluate(least) <= value && value <= self.evaluate(most)),
            Domain::Pattern(pattern) => {
                pattern.matches(self.words.text(value), &|length| self.evaluate(length))
            }
            Domain::Among(set) => self.sets[*set].contains(value),
        }
    }

    /// Takes the field's value, unless one of its duties refuses it.
    #[inline(always)]
    pub fn accept<'f>(
        &mut self,
        field: &'f Field,
        value: Number,
        at: usize,
    ) -> Result<(), &'f Duty> {
        self.values[field.name] = value;
        if field.duties.is_empty() { Ok(()) } else { self.perform(field, value, at) }
    }

    fn perform<'f>(&mut self, field: &'f Field, value: Number, at: usize) -> Result<(), &'f Duty> {
        if let Some(refusal) = field.duties.iter().find(|duty| !self.allows(duty, value)) {
            return Err(refusal);
        }
        for duty in &field.duties {
            match duty {
                Duty::Check(_) | Duty::Key(Key::Old, _) => {}
                Duty::Edge(graph) | Duty::Unique { graph: Some(graph), .. }
                    if self.vouched[*graph] => {}
                Duty::Total(index) | Duty::Sorted { last: index, .. } => self.add(*index, value),
                Duty::Key(Key::New | Key::Add, set) => {
                    if self.insert(*set, fingerprint(value)) && self.journal.is_some() {
                        self.sets[*set].list.push(value);
                    }
                }
                Duty::Key(Key::Drop, set) => {
                    self.sets[*set].members.remove(&fingerprint(value));
                    self.note(Undo::Removed(*set, value));
                }
                Duty::Unique { set, names, either_way, .. } => {
                    self.insert(*set, self.group(names, *either_way));
                }
                Duty::Edge(graph) => {
                    let ends =
                        self.model.graphs[*graph].ends.map(|end| self.model.fields[end].name);
                    let ends = ends.map(|name| fingerprint(self.values[name]) as i64);
                    self.edges[*graph].push(Edge { ends, at });
                    self.note(Undo::Edge(*graph));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn allows(&self, duty: &Duty, value: Number) -> bool {
        match duty {
            Duty::Total(_) | Duty::Edge(_) | Duty::Key(Key::Add, _) => true,
            Duty::Unique { graph: Some(graph), .. } if self.vouched[*graph] => true,
            Duty::Check(check) => self.holds(check),
            Duty::Key(key, set) => self.sets[*set].contains(value) != (*key == Key::New),
            Duty::Unique { set, names, either_way, .. } => {
                !self.sets[*set].members.contains(&self.group(names, *either_way))
            }
            Duty::Sorted { last, descending, .. } => self.totals[*last].is_none_or(|last| {
                let order = (self.words.text(last), last).cmp(&(self.words.text(value), value));
                if *descending { order.is_ge() } else { order.is_le() }
            }),
        }
    }

    /// The fingerprint of several values. In a million rows, two different groups share one once in thirty million inputs.
    #[inline]
    fn group(&self, names: &[usize], either_way: bool) -> u64 {
        let next = |sum: u64, value| {
            scramble(sum ^ 0xA076_1D64_78BD_642F).wrapping_add(fingerprint(value))
        };
        match *names {
            [a, b] if either_way && self.values[a] > self.values[b] => {
                next(next(0, self.values[b]), self.values[a])
            }
            _ => names.iter().fold(0, |sum, name| next(sum, self.values[*name])),
        }
    }

    #[inline]
    fn insert(&mut self, set: usize, member: u64) -> bool {
        let new = self.sets[set].members.insert(member);
        if new {
            self.note(Undo::Inserted(set, member));
        }
        new
    }

    fn add(&mut self, index: usize, value: Number) {
        let before = self.totals[index];
        self.note(Undo::Total(index, before));
        self.totals[index] = Some(match self.model.totals[index] {
            Total::Sum => before.unwrap_or(0).saturating_add(value),
            Total::Count => before.unwrap_or(0) + 1,
            Total::Min => before.map_or(value, |least| least.min(value)),
            Total::Max => before.map_or(value, |most| most.max(value)),
            Total::Last => value,
        });
    }

    #[inline]
    pub fn count(&mut self, literal: &Literal) {
        for index in &literal.counts {
            self.add(*index, 1);
        }
    }

    pub fn start_loop(&mut self, index: usize) {
        let each = &self.model.loops[index];
        self.rows[index] = 0;
        each.totals.iter().for_each(|total| self.totals[*total] = None);
        each.graphs.iter().for_each(|graph| self.edges[*graph].clear());
        for set in &each.sets {
            // Clearing costs a set's capacity, which one long input would leave to every later one in the file.
            let set = &mut self.sets[*set];
            set.members.clear();
            set.members.shrink_to(64);
            set.list.clear();
        }
    }

    /// The first of the loop's closing checks that fails.
    pub fn unmet<'l>(&self, each: &'l Loop) -> Option<&'l Check> {
        each.checks.iter().find(|check| !self.holds(check))
    }

    pub fn vouch_for(&mut self, graph: usize, vouched: bool) {
        self.vouched[graph] = vouched;
    }

    pub fn check_graphs(&self, each: &Loop) -> Result<(), Flaw<'a>> {
        each.graphs.iter().filter(|index| !self.vouched[**index]).try_for_each(|&index| {
            let graph = &self.model.graphs[index];
            graph::check(graph, self.evaluate(&graph.vertices), &self.edges[index])
        })
    }

    #[inline]
    fn note(&mut self, undo: Undo) {
        if let Some(journal) = &mut self.journal {
            journal.push(undo);
        }
    }

    /// A point to go back to. One that is `outermost` forgets the earlier ones.
    #[inline]
    pub fn checkpoint(&mut self, outermost: bool) -> usize {
        let journal = self.journal.get_or_insert_default();
        if outermost {
            journal.clear();
        }
        journal.len()
    }

    pub fn go_back(&mut self, checkpoint: usize) {
        let Some(journal) = &mut self.journal else { return };
        for undo in journal.drain(checkpoint..).rev() {
            match undo {
                Undo::Total(index, before) => self.totals[index] = before,
                Undo::Inserted(set, member) => drop(self.sets[set].members.remove(&member)),
                Undo::Removed(set, value) => {
                    self.sets[set].members.insert(fingerprint(value));
                    self.sets[set].list.push(value);
                }
                Undo::Edge(graph) => drop(self.edges[graph].pop()),
            }
        }
    }
}
