//! Reads an input against a model.

mod cursor;
mod explain;

use cursor::Cursor;

use super::error::Fault;
use super::formula::Number;
use super::model::{Branch, Count, Domain, Field, Literal, Loop, Menu, Model, Node};
use super::state::State;
use super::words::Words;

/// A valid input is a list of these. The shrinker edits it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// A field, and its value.
    Value(usize, Number),
    /// The branch taken in a menu.
    Branch(usize),
    /// A loop starts.
    Open(usize),
    /// One of its rows starts.
    Row,
    /// It ends.
    Close,
}

pub(super) struct Reading {
    pub size: u64,
    /// The words that the steps refer to.
    pub words: Words,
}

pub(super) fn read(
    model: &Model,
    input: &str,
    steps: Option<&mut Vec<Step>>,
) -> Result<Reading, Fault> {
    let mut reader = Reader {
        model,
        cursor: Cursor::new(input),
        state: State::for_reading(model),
        steps,
        size: 0,
    };
    reader.block(&model.body).map_err(|fault| *fault)?;
    if !reader.cursor.at_end_of_input() {
        reader.cursor.seek();
        return Err(*reader.expected("the end of the input"));
    }
    let size = if model.size.is_some() { reader.size.min(u64::MAX.into()) as u64 } else { 1 };
    Ok(Reading { size, words: reader.state.words })
}

/// Boxed, so that success fits in a register.
type Outcome = Result<(), Box<Fault>>;

struct Reader<'a> {
    model: &'a Model,
    cursor: Cursor<'a>,
    state: State<'a>,
    steps: Option<&'a mut Vec<Step>>,
    size: Number,
}

impl<'a> Reader<'a> {
    fn block(&mut self, nodes: &[Node]) -> Outcome {
        let model = self.model;
        for node in nodes {
            match *node {
                Node::Field(index) => self.field(index)?,
                Node::EndOfLine if self.cursor.end_line() => {}
                Node::EndOfLine => return Err(self.expected("the end of the line")),
                Node::Literal(index) if self.literal(&model.literals[index]) => {
                    self.state.count(&model.literals[index])
                }
                Node::Literal(index) => return Err(self.no_literal(&model.literals[index])),
                Node::Loop(index) => self.rows(index)?,
                Node::Menu(index) => self.menu(&model.menus[index])?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn note(&mut self, step: Step) {
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }

    #[inline(always)]
    fn literal(&mut self, literal: &Literal) -> bool {
        self.cursor.seek();
        let seen = self.cursor.sees(&literal.text, (!literal.joins).then_some(b' '));
        self.cursor.at += if seen { literal.text.len() } else { 0 };
        seen
    }

    #[inline(always)]
    fn field(&mut self, index: usize) -> Outcome {
        let (field, before) = (&self.model.fields[index], self.cursor);
        let Some(value) = self.value(field) else { return Err(self.misfit(field, before)) };
        self.note(Step::Value(index, value));
        self.accept(field, value)
    }

    #[inline(always)]
    fn accept(&mut self, field: &Field, value: Number) -> Outcome {
        if self.model.size == Some(field.name) {
            let is_word = self.model.names[field.name].places.is_none();
            self.size = self.size.max(if is_word {
                self.state.words.text(value).chars().count() as Number
            } else {
                value
            });
        }
        self.state.accept(field, value, self.cursor.at).map_err(|duty| self.refused(field, duty))
    }

    /// The next value, if it is one that the field allows.
    #[inline(always)]
    fn value(&mut self, field: &Field) -> Option<Number> {
        let name = &self.model.names[field.name];
        if let Domain::Pattern(pattern) = &field.domain {
            let matches =
                |state: &State, word| pattern.matches(word, &|length| state.evaluate(length));
            let mut word = "";
            if !(field.alone && self.cursor.at_end_of_line() && matches(&self.state, "")) {
                self.cursor.seek();
                word = if field.open {
                    self.cursor.phrase(field.stop)
                } else {
                    self.cursor.word(field.stop)
                };
            }
            let needed = name.tracked || self.steps.is_some();
            return matches(&self.state, word)
                .then(|| if needed { self.state.words.number(word) } else { 0 });
        }
        self.cursor.seek();
        if let Some(places) = name.places
            && let Some(number) = self.cursor.number(places, field.stop)
        {
            return self.state.fits(field, number).then_some(number);
        }
        if let Domain::Choice { words, .. } = &field.domain {
            // The longest words are first.
            let text = |word: Number| self.model.words.text(word);
            let word = words
                .iter()
                .copied()
                .find(|word| self.cursor.sees(text(*word), Some(field.stop)))?;
            self.cursor.at += text(word).len();
            return Some(word);
        }
        let word =
            if field.open { self.cursor.phrase(field.stop) } else { self.cursor.word(field.stop) };
        Some(self.state.words.number(word)).filter(|word| self.state.fits(field, *word))
    }

    fn rows(&mut self, index: usize) -> Outcome {
        let each = &self.model.loops[index];
        self.state.start_loop(index);
        self.note(Step::Open(index));
        let count = match &each.count {
            Count::Formula(count) => Some(self.state.evaluate(count)),
            Count::Unwritten { .. } => None,
        };
        let mut idle = 0;
        while self.goes_on(index, count) {
            let before = self.cursor;
            self.note(Step::Row);
            if let Err(fault) = self.block(&each.body) {
                let ran_out = before.at_end_of_input()
                    || each.is_list && !before.fresh && { before }.at_end_of_line();
                return Err(if ran_out { self.too_few(index, count, before) } else { fault });
            }
            self.state.rows[index] += 1;
            // Rows of no words need no text, so nothing else would stop a huge count of them.
            idle += u32::from(self.cursor.at == before.at);
            if idle > 1000 {
                return Err(self.too_few(index, count, before));
            }
        }
        if count.is_some() && !each.sentinel.is_empty() && !self.ends(each) {
            self.cursor.seek();
            return Err(self.expected(format!("`{}`", each.sentinel.join(" "))));
        }
        self.note(Step::Close);
        self.close(index)
    }

    #[inline(always)]
    fn goes_on(&mut self, index: usize, count: Option<Number>) -> bool {
        match count {
            Some(count) => Number::from(self.state.rows[index]) < count,
            None => !self.ends(&self.model.loops[index]),
        }
    }

    /// Whether the loop ends here. It passes the sentinel.
    fn ends(&mut self, each: &Loop) -> bool {
        if !each.sentinel.is_empty() {
            return self.cursor.take_words(&each.sentinel, !each.is_list);
        }
        // A blank line is an empty list where one is to be expected. Elsewhere it is passed over.
        let may_be_empty = || match each.count {
            Count::Unwritten { field, stated: true } => {
                self.model.names[self.model.fields[field].name].span.0 <= 0
            }
            _ => each.start.loops().next().is_some(),
        };
        if each.is_list && (!self.cursor.fresh || may_be_empty()) {
            return self.cursor.at_end_of_line();
        }
        self.cursor.at_end_of_input()
    }

    fn close(&mut self, index: usize) -> Outcome {
        let each = &self.model.loops[index];
        if let Count::Unwritten { field, stated } = each.count {
            let (field, rows) = (&self.model.fields[field], self.state.rows[index].into());
            if stated && !self.state.fits(field, rows) {
                return Err(self.wrong_count(each, field, rows));
            }
            self.accept(field, rows)?;
        }
        if let Some(check) = self.state.unmet(each) {
            return Err(self.behind(format!("the input up to here {}", self.broken(check))));
        }
        self.state.check_graphs(each).map_err(|flaw| self.flawed(&flaw))
    }

    fn menu(&mut self, menu: &'a Menu) -> Outcome {
        let start = self.cursor;
        let taken = if menu.by_first_word {
            self.cursor.seek();
            menu.branches.iter().position(|branch| match branch.body[0] {
                Node::Literal(index) => {
                    self.cursor.sees(&self.model.literals[index].text, Some(b' '))
                }
                _ => false,
            })
        } else {
            // The first that fits. Failing that, the one that comes nearest explains the fault.
            let fits = menu.branches.iter().map(|branch| self.likeness(branch, start)).enumerate();
            fits.filter(|(_, likeness)| *likeness > 0)
                .min_by_key(|(_, likeness)| !likeness)
                .map(|(index, _)| index)
        };
        self.cursor = start;
        let Some(taken) = taken else { return Err(self.no_branch(menu)) };
        let branch = &menu.branches[taken];
        if let Some(guard) = branch.guard.as_ref().filter(|guard| !self.state.holds(guard)) {
            self.cursor.seek();
            return Err(self.here(format!("this line {}", self.broken(guard))));
        }
        self.note(Step::Branch(taken));
        self.block(&branch.body)
    }

    /// How many words of the line fit the branch, or the greatest number if all do.
    fn likeness(&mut self, branch: &Branch, start: Cursor<'a>) -> usize {
        self.cursor = start;
        for (done, node) in branch.body.iter().enumerate() {
            let fits = match *node {
                Node::Literal(index) => self.literal(&self.model.literals[index]),
                Node::Field(index) => {
                    let field = &self.model.fields[index];
                    self.value(field).map(|value| self.state.values[field.name] = value).is_some()
                }
                Node::EndOfLine if !self.cursor.at_end_of_line() => false,
                _ => break,
            };
            if !fits {
                return done;
            }
        }
        usize::MAX
            - usize::from(branch.guard.as_ref().is_some_and(|guard| !self.state.holds(guard)))
    }
}
