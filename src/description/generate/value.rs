//! Proposes values for a field until the rules accept one, and writes it.

use super::count::SMALL;
use super::number::{self, Setting};
use super::profile::Style;
use super::random::along;
use super::writer::{Stuck, Writer};
use crate::description::formula::Number;
use crate::description::model::{Domain, Duty, Field, Key, Role};
use crate::description::print;

/// Proposals in the profile's style, and in all.
const STYLED_TRIES: u32 = 3;
const TRIES: u32 = 10;
const REMEMBERED: usize = 4096;

/// The values of a crowded range that have not been tried, in random order.
#[derive(Default)]
pub(super) struct Deck {
    range: Option<(Number, Number)>,
    left: Vec<u32>,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub(super) fn field(&mut self, index: usize) -> Result<(), Stuck> {
        let field = &self.model.fields[index];
        let name = &self.model.names[field.name];
        let value = match self.plainly(index, field) {
            Some(value) => value,
            None => self.choose(index, field)?,
        };
        print::start(&mut self.out, field.joined);
        let start = self.out.len();
        match field.domain {
            Domain::Pattern(_) if !name.tracked => self.out.push_str(&self.scratch),
            _ => print::value(&mut self.out, value, name.places, &self.state.words),
        }
        self.written[field.name] = start..self.out.len();
        Ok(())
    }

    /// Most values are any number of a range, or any word of a choice, and no rule looks at them.
    #[inline(always)]
    fn plainly(&mut self, index: usize, field: &Field) -> Option<Number> {
        let value = match &field.domain {
            Domain::Choice { ranges, words } if self.free[index] => match ranges
                .first()
                .map(|range| self.state.bounds(range))
            {
                Some((least, most)) => (least <= most).then(|| self.random.within(least, most))?,
                None => self.random.choose(words),
            },
            _ => return None,
        };
        self.state.values[field.name] = value;
        Some(value)
    }

    #[inline(always)]
    fn choose(&mut self, index: usize, field: &'a Field) -> Result<Number, Stuck> {
        if let Some(value) = self.forced[index].take() {
            return if self.state.fits(field, value) && self.offer(field, value) {
                Ok(value)
            } else {
                Err(Stuck::Unmet)
            };
        }
        if !field.duties.is_empty()
            && let Some(value) = self.neighbour(field)
            && self.state.fits(field, value)
            && self.offer(field, value)
        {
            return Ok(value);
        }
        for tried in 0..TRIES {
            self.work += 1;
            match self.propose(index, field, tried)? {
                Some(value) if self.suits_graph(field, value) && self.offer(field, value) => {
                    return Ok(value);
                }
                Some(_) => {}
                None => {
                    let name = &self.model.names[field.name];
                    self.blame = (&name.text, name.place);
                }
            }
        }
        self.deal(index, field)
    }

    #[inline(always)]
    fn offer(&mut self, field: &'a Field, value: Number) -> bool {
        match self.state.accept(field, value, 0) {
            Ok(()) => {
                if let Some(reuse) = field.reuse.filter(|reuse| !reuse.reads) {
                    self.remember(reuse.set, field, value);
                }
                return true;
            }
            Err(Duty::Check(check)) => self.blame = (&check.quote.text, check.quote.place),
            Err(Duty::Unique { quote, .. } | Duty::Sorted { quote, .. }) => {
                self.blame = (&quote.text, quote.place)
            }
            Err(_) => {
                self.blame =
                    (&self.model.names[field.name].text, self.model.names[field.name].place)
            }
        }
        false
    }

    #[inline(always)]
    fn propose(
        &mut self,
        index: usize,
        field: &Field,
        tried: u32,
    ) -> Result<Option<Number>, Stuck> {
        let style = match &self.plan.habits[field.name] {
            _ if tried + self.strain / 2 >= STYLED_TRIES => Style::Uniform,
            habit
                if field.within.is_none()
                    && self.size <= SMALL
                    && !matches!(field.domain, Domain::Pattern(_)) =>
            {
                habit.lone
            }
            habit => habit.style,
        };
        if (field.key.is_some() || field.reuse.is_some())
            && let Some(key) = self.earlier_key(field, style, tried)
        {
            return Ok(Some(key).filter(|key| self.state.fits(field, *key)));
        }
        Ok(match &field.domain {
            Domain::Among(set) => self.member(*set, field, style),
            Domain::Pattern(pattern) => self.word(field, pattern, style)?,
            Domain::Choice { ranges, words } => {
                let options = (ranges.len() + words.len()) as Number;
                let option = if options == 1 { 0 } else { self.draw_option(field, style, options) };
                match ranges.get(option) {
                    Some(range) => {
                        self.number(index, field, self.state.bounds(range), style, tried)
                    }
                    None => Some(words[option - ranges.len()]),
                }
            }
        })
    }

    #[inline(always)]
    fn draw(&mut self, field: &Field, style: Style, least: Number, most: Number) -> Number {
        if style == Style::Uniform {
            return self.random.within(least, most);
        }
        let (row, rows) = self.progress(field.within);
        let unit = 10_i128.pow(self.model.names[field.name].places.unwrap_or(0).min(1));
        let setting = Setting { row, rows, size: self.size, unit, exclusive: field.is_exclusive() };
        number::draw(&mut self.random, style, &self.plan.habits[field.name], least, most, &setting)
    }

    /// Options have no order that matters, so only the styles that repeat one apply.
    fn draw_option(&mut self, field: &Field, style: Style, options: Number) -> usize {
        let style = match style {
            // A flag that never changed would hide the tie-break that it decides.
            Style::Few(count) if 2 * (count as Number) < options => style,
            Style::Least => style,
            _ => Style::Uniform,
        };
        self.draw(field, style, 0, options - 1) as usize
    }

    #[inline(always)]
    fn number(
        &mut self,
        index: usize,
        field: &Field,
        range: (Number, Number),
        style: Style,
        tried: u32,
    ) -> Option<Number> {
        let plain = field.duties.is_empty();
        let (least, most) = if plain { range } else { self.narrowed(field, range) };
        if least > most {
            return None;
        }
        let (role, is_size) =
            (self.model.names[field.name].role, self.model.size == Some(field.name));
        let large = self.size > SMALL && tried + self.strain < STYLED_TRIES;
        let at_ends = matches!(style, Style::Extreme | Style::Largest | Style::Least);
        if is_size || role == Role::Count || role == Role::Bound && large && !at_ends {
            let count = self.count(index, least, most)?;
            // After a refusal, a count near the first.
            return Some(if tried == 0 || is_size && count == self.size {
                count
            } else {
                self.random.within(least, most.min(count + 3))
            });
        }
        if field.within.is_none() && large && !at_ends {
            return Some(along(least, most, self.plan.habits[field.name].favourites[0]));
        }
        let (least, most) =
            if plain { (least, most) } else { self.paced(field, least, most, style) };
        Some(self.draw(field, style, least, most))
    }

    /// Keeps an even sample of the keys so far, which stays in the processor's cache however many there are.
    fn remember(&mut self, set: usize, field: &Field, key: Number) {
        let (row, list) = (self.progress(field.within).0 as usize, &mut self.state.sets[set].list);
        if list.len() < REMEMBERED {
            list.push(key);
        } else if let Some(old) = list.get_mut(self.random.index(row + 1)) {
            *old = key;
        }
    }

    /// A key that was used before, if the field needs one or chance says so.
    fn earlier_key(&mut self, field: &Field, style: Style, tried: u32) -> Option<Number> {
        let needed = field.duties.iter().find_map(|duty| match duty {
            Duty::Key(Key::Old | Key::Drop, set) => Some(*set),
            _ => None,
        });
        if let Some(set) = needed {
            return self.member(set, field, style);
        }
        let reuse = field.reuse.filter(|_| tried == 0)?;
        let ordered = matches!(style, Style::Ascending | Style::Descending);
        let eighths = match (reuse.reads, ordered) {
            (true, true) => 7,
            (true, false) => 6,
            (false, true) => 0,
            (false, false) => 1,
        };
        let earlier = &self.state.sets[reuse.set].list;
        (!earlier.is_empty() && self.random.chance(eighths, 8)).then(|| self.random.choose(earlier))
    }

    /// A member of a set. Those that have left are struck from its list as they turn up.
    fn member(&mut self, set: usize, field: &Field, style: Style) -> Option<Number> {
        loop {
            let last = self.state.sets[set].list.len().checked_sub(1)?;
            let at = self.draw_option(field, style, last as Number + 1);
            let set = &mut self.state.sets[set];
            if set.contains(set.list[at]) {
                return Some(set.list[at]);
            }
            set.list.swap_remove(at);
        }
    }

    pub(super) fn start_decks(&mut self, within: usize) {
        if !self.model.loops[within].sets.is_empty() {
            let fields = self.model.fields.iter().zip(&mut self.decks);
            fields
                .filter(|(field, _)| field.position.is_in(within))
                .for_each(|(_, deck)| deck.range = None);
        }
    }

    /// Goes through a narrow range, or a short list of earlier values, once random tries have failed.
    #[cold]
    fn deal(&mut self, index: usize, field: &'a Field) -> Result<Number, Stuck> {
        let (least, most) = match (&field.domain, field.range()) {
            _ if self.model.size == Some(field.name) => return Err(Stuck::Unmet),
            (_, Some(range)) => self.narrowed(field, self.state.bounds(range)),
            (Domain::Among(set), _) => (0, self.state.sets[*set].list.len() as Number - 1),
            (Domain::Choice { ranges, words }, _) if ranges.is_empty() => {
                (0, words.len() as Number - 1)
            }
            _ => return Err(Stuck::Unmet),
        };
        // A value that had to be new and was not never will be, so one deck serves a whole loop.
        let lasts = field.is_exclusive() && most - least > 64;
        if least > most || most - least > if lasts { 8 * self.progress(field.within).1 } else { 64 }
        {
            return Err(Stuck::Unmet);
        }
        if !lasts || self.decks[index].range != Some((least, most)) {
            self.work += (most - least) as u64 / 4;
            self.decks[index] = Deck {
                range: Some((least, most)),
                left: self.random.shuffled(0..=(most - least) as u32),
            };
        }
        while let Some(offset) = self.decks[index].left.pop() {
            let value = match &field.domain {
                Domain::Among(set) => self.state.sets[*set].list[offset as usize],
                Domain::Choice { ranges, words } if ranges.is_empty() => words[offset as usize],
                _ => least + Number::from(offset),
            };
            if self.state.fits(field, value)
                && self.suits_graph(field, value)
                && self.offer(field, value)
            {
                return Ok(value);
            }
        }
        Err(Stuck::Unmet)
    }
}
